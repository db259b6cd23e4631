//! Runs the cases of a plan, and investigates the first failure.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use itertools::{Itertools, chain};

use super::causes::{Cause, find_cause, is_square};
use super::locate::{LocateResult, guess_answer, locate_answer};
use super::mistakes::{find_divergence, find_mistakes};
use super::record::{RunRecord, Target};
use super::shrink::{SHORT_STEP_COUNTS, blank_cells, shrink_case};
use super::{FailureKind, Grade, Plan, RunOutput, RunRequest, TestCase};
use crate::expected::MistakeInfo;
use crate::output::Outcome;

/// Once the runs after the grade have taken this long, the smallest failure so far is reported.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(20);

/// Those runs time out after this many times the slowest that ended, or if none did, this
/// fraction of the plan's timeout. They have at least `MIN_TIMEOUT`.
const TIMEOUT_FACTOR: u32 = 5;
const MIN_TIMEOUT: Duration = Duration::from_secs(1);

/// The number of further graded inputs that test an explanation. Each exact match is strong evidence.
const CONFIRMATION_COUNT: usize = 2;

pub struct Grader<'a, R, E> {
    plan: &'a Plan<'a>,
    run_solution: R,
    /// The graded runs in order, and then the others.
    records: Vec<RunRecord>,
    /// The index in `records` of each case that ran after the grade.
    cache: HashMap<TestCase, usize>,
    /// The runs on inputs that lack a property of real ones, which say nothing about a mistake.
    unrealistic: HashSet<usize>,
    slowest_run: Option<Duration>,
    shrinking_time: Duration,
    /// The front end's error in a run after the grade, which ends those runs.
    error: Option<E>,
}

impl<'a, E, R: AsyncFnMut(RunRequest) -> Result<RunOutput, E>> Grader<'a, R, E> {
    pub fn new(plan: &'a Plan<'a>, run_solution: R) -> Self {
        let (records, cache, unrealistic, slowest_run, shrinking_time, error) = Default::default();
        Self { plan, run_solution, records, cache, unrealistic, slowest_run, shrinking_time, error }
    }

    pub async fn grade(mut self) -> Result<Grade, E> {
        let all_cases = self.plan.list_all_cases();
        let cases =
            all_cases.iter().filter(|case| self.plan.create_key(case).is_some()).collect_vec();
        for &case in &cases {
            self.run_case(case, self.plan.timeout, true).await?;
            let record = &self.records[self.records.len() - 1];
            let kind = record.find_failed_job().map(|_| record.get_failure_kind(Target::default()));
            if kind.is_some_and(|it| {
                !self.plan.counts_passes || matches!(it, FailureKind::Timeout | FailureKind::Load)
            }) {
                break;
            }
        }
        let mut grade = Grade {
            outcome: if cases.is_empty() { Outcome::Unreadable } else { Outcome::Match },
            failure: None,
            mistakes: Vec::new(),
            divergence: None,
            answer_lines: Vec::new(),
            cause: None,
            case_count: cases.len(),
            passed_count: self.records.iter().filter(|it| it.find_failed_job().is_none()).count(),
            skipped_count: all_cases.len() - cases.len(),
            run_count: 0,
            slowest_run: self.slowest_run,
        };
        if let Some((index, target)) = self.find_failure(&mut grade) {
            grade.outcome = Outcome::Difference;
            self.investigate(index, target, &cases[self.records.len()..], &mut grade).await;
        }
        grade.run_count = self.records.len();
        self.error.map_or(Ok(grade), Err)
    }

    /// Returns the index and the target of the first failed run. If there is none, it records in
    /// `grade` where a program's answers are, or that they cannot be located.
    fn find_failure(&self, grade: &mut Grade) -> Option<(usize, Target)> {
        let records = &self.records[..];
        if let Some((index, job_index)) =
            records.iter().enumerate().find_map(|(index, it)| Some((index, it.find_failed_job()?)))
        {
            let answer = guess_answer(&records[index], &records[..index], job_index);
            return Some((index, Target { job_index, location: answer.map(|it| it.locations[0]) }));
        }
        let example = records
            .iter()
            .rfind(|it| it.case.text == records[0].case.text && self.plan.function.is_none())?;
        for job_index in 0..example.job_count {
            match locate_answer(records, job_index) {
                LocateResult::Found(location) => grade
                    .answer_lines
                    .extend(example.find_candidate(location).map(|it| it.line.clone())),
                LocateResult::Contradicted(index, location) => {
                    grade.passed_count = index;
                    return Some((index, Target { job_index, location: Some(location) }));
                }
                LocateResult::Ambiguous(index) => {
                    grade.outcome = Outcome::Incomplete;
                    grade.failure.get_or_insert(
                        records[index].to_failure(Target { job_index, location: None }),
                    );
                }
            }
        }
        None
    }

    /// Fills in `grade` for the failed run at `original`. `unused_cases` are the graded ones that did not run.
    async fn investigate(
        &mut self,
        original: usize,
        target: Target,
        unused_cases: &[&TestCase],
        grade: &mut Grade,
    ) {
        let (mut index, mut graded_indices) = (original, Vec::from_iter(0..self.records.len()));
        let kind = self.records[index].get_failure_kind(target);
        // Calls that share a process also share its output, so a function's failure is repeated alone.
        if self.plan.function.is_some()
            && kind != FailureKind::Load
            && (index > 0 || kind != FailureKind::Timeout)
            && let Some(repeat) = self.rerun_case(self.records[index].case.clone()).await
        {
            grade.cause =
                (index > 0 && !self.records[repeat].fails(target)).then_some(Cause::EarlierCall);
            if self.records[repeat].fails_like(&self.records[index], target) {
                index = repeat;
            }
        }
        if kind == FailureKind::Load || grade.cause.is_some() {
            grade.failure = Some(self.records[index].to_failure(target));
            return;
        }
        if self.plan.shrinks {
            index = self.shrink_failure(index, target).await;
        }
        let mistakes = self.find_mistakes(index, target);
        // An explanation that fits so far is tested on further graded inputs.
        let fails_non_square =
            self.plan.exercise.alphabet.is_some() && !is_square(&self.records[original].case);
        let squares = unused_cases.iter().filter(|case| fails_non_square && is_square(case));
        if kind != FailureKind::Timeout || !mistakes.is_empty() {
            for &case in
                unused_cases.iter().take(CONFIRMATION_COUNT).chain(squares.take(CONFIRMATION_COUNT))
            {
                graded_indices.extend(self.rerun_case(case.clone()).await);
            }
        }
        if self.plan.shrinks && self.plan.exercise.test_inputs.allows_any_state {
            index = self.skip_steps(index, target, mistakes.first()).await;
        }
        grade.mistakes =
            if mistakes.is_empty() { mistakes } else { self.find_mistakes(index, target) };
        let (failure, graded) =
            (&self.records[index], graded_indices.iter().map(|&it| &self.records[it]));
        grade.divergence =
            grade.mistakes.first().and_then(|it| find_divergence(self.plan, failure, target, it));
        // A variant of a mistake may differ from it only on the artificial inputs of shrinking.
        if grade.mistakes.is_empty() && self.plan.shrinks && graded.len() > CONFIRMATION_COUNT {
            grade.mistakes =
                find_mistakes(self.plan, &self.records[original], graded.clone(), target);
        }
        grade.cause = find_cause(self.plan, &self.records, &graded.collect_vec(), failure, target);
        grade.failure = Some(failure.to_failure(target));
    }

    /// Runs `case`, which must have an answer, and appends its record. Returns the time that it took.
    async fn run_case(
        &mut self,
        case: &TestCase,
        timeout: Duration,
        is_graded: bool,
    ) -> Result<Duration, E> {
        let output =
            (self.run_solution)(RunRequest { case: case.clone(), timeout, is_graded }).await?;
        let (duration, key) =
            (output.duration, self.plan.create_key(case).expect("the case has an answer"));
        if !output.end.is_stopped() {
            self.slowest_run = self.slowest_run.max(Some(duration));
        }
        self.records.push(RunRecord::new(&key, case.clone(), output, self.plan.function.is_some()));
        Ok(duration)
    }

    fn may_rerun(&self) -> bool {
        self.error.is_none() && self.shrinking_time < MAX_SHRINKING_TIME
    }

    /// Runs `case` after the grade, at most once, and returns the index of its record. It skips an
    /// input on which a part has no answer, since a program that solves both would never end.
    async fn rerun_case(&mut self, case: TestCase) -> Option<usize> {
        let case = TestCase { text: self.plan.line_format.apply(&case.text), ..case };
        if !self.cache.contains_key(&case) && self.may_rerun() {
            let key = self.plan.create_key(&case)?;
            let is_solvable = key.results.iter().all(|result| result.is_solvable());
            (is_solvable || self.plan.function.is_some()).then_some(())?;
            let timeout = self
                .slowest_run
                .map_or(self.plan.timeout / TIMEOUT_FACTOR, |it| it * TIMEOUT_FACTOR);
            let timeout = timeout.max(MIN_TIMEOUT).min(self.plan.timeout);
            let result = self.run_case(&case, timeout, false).await;
            self.shrinking_time += result.map_err(|error| self.error = Some(error)).ok()?;
            self.cache.insert(case.clone(), self.records.len() - 1);
        }
        self.cache.get(&case).copied()
    }

    /// Whether the solution fails on a blank grid of the size of `text`, with these `steps`.
    async fn fails_on_blank(
        &mut self,
        text: &str,
        steps: Option<u64>,
        target: Target,
    ) -> Option<bool> {
        let text = blank_cells(self.plan.exercise.alphabet?, text, 0..text.len());
        let index = self.rerun_case(TestCase { text, steps }).await?;
        self.unrealistic.insert(index);
        Some(self.records[index].fails(target))
    }

    /// Runs `case`, and returns the index of its record if it fails like the run at `original`.
    async fn reproduce_failure(
        &mut self,
        case: TestCase,
        original: usize,
        target: Target,
    ) -> Option<usize> {
        let index = self.rerun_case(case).await?;
        let (record, result) =
            (&self.records[index], self.records[index].results[target.job_index]);
        // A search may start where part one ends, since no real input has its answer earlier.
        let is_too_early = |steps: u64| {
            result.last_step <= steps && record.get_actual(target) > Some(steps.into())
        };
        if result.job.steps().is_none()
            && self.plan.exercise.parts[0].steps().is_some_and(is_too_early)
        {
            self.unrealistic.insert(index);
            return None;
        }
        record.fails_like(&self.records[original], target).then_some(index)
    }

    /// Returns the index of the smallest run found that fails like the one at `original`.
    async fn shrink_failure(&mut self, original: usize, target: Target) -> usize {
        let (first, mut smallest) = (self.records[original].case.clone(), original);
        // If a blank grid passes at this size but not at another, the solution needs this size.
        let checks_size =
            self.fails_on_blank(&first.text, first.steps, target).await == Some(false);
        shrink_case(self.plan.exercise, first.clone(), async |case| {
            self.may_rerun().then_some(())?;
            if checks_size
                && self.fails_on_blank(&case.text, first.steps, target).await == Some(true)
            {
                return Some(false);
            }
            let index = self.reproduce_failure(case.clone(), original, target).await;
            smallest = index.unwrap_or(smallest);
            Some(index.is_some())
        })
        .await;
        smallest
    }

    /// Replaces the input of the run at `index` with a later state of its correct run that still fails:
    /// just before the end of a search, before `mistake` shows, or before the count first changes.
    async fn skip_steps(
        &mut self,
        index: usize,
        target: Target,
        mistake: Option<&MistakeInfo>,
    ) -> usize {
        let record = &self.records[index];
        let (case, result) = (record.case.clone(), record.results[target.job_index]);
        let Some(key) = self.plan.create_key(&case) else { return index };
        let near_end =
            SHORT_STEP_COUNTS[1..].iter().filter_map(|&steps| result.last_step.checked_sub(steps));
        let divergence = mistake.and_then(|it| find_divergence(self.plan, record, target, it));
        let starts = chain!(
            near_end.filter(|_| result.job.steps().is_none()),
            divergence.map(|divergence| divergence.step.saturating_sub(1)),
            [key.count_idle_steps(&result)],
        );
        for start in starts.filter(|&start| start > 0) {
            let Some(grid) = key.simulate_grid(result.job.rule, start) else { continue };
            let later = TestCase {
                text: grid.to_string(),
                steps: case.steps.map(|it| it.saturating_sub(start)),
            };
            if let Some(later_index) = self.reproduce_failure(later, index, target).await {
                return later_index;
            }
        }
        index
    }

    fn find_mistakes(&self, index: usize, target: Target) -> Vec<MistakeInfo> {
        let indices =
            (0..self.records.len()).filter(|it| *it != index && !self.unrealistic.contains(it));
        find_mistakes(self.plan, &self.records[index], indices.map(|it| &self.records[it]), target)
    }
}
