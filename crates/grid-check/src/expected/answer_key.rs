//! An input, the jobs to check, and their expected results.

use grid_core::job::{Answer, Goal, Input, Job, Part, RuleId, Run, Solution, solve_job};
use grid_core::text::split_lines;
use grid_core::{Grid, Limit};
use itertools::Itertools;
use serde::Serialize;

use super::history::get_cell_count;
use super::{Exercise, Quantity, StateHistory};

/// The limit in cell updates for an expected run that may never end. It takes under a second.
const MAX_EXPECTED_WORK: u64 = 400_000_000;

/// A search step on any smaller grid takes as long as on one of this many cells.
const MIN_SEARCH_CELLS: usize = 200;

/// A grid of up to this many cells is cheap enough to hash at every step, which detects cycles.
const MAX_HASHED_CELLS: u64 = 10_000;

/// [`MAX_EXPECTED_WORK`] is raised to cover a job's own steps: up to `STEPS_PER_GRID` for each printed grid,
/// or up to `MAX_COUNTED_STEPS` if grids are not hashed.
const STEPS_PER_GRID: u64 = 128;
const MAX_COUNTED_STEPS: u64 = 100_000;

/// A loop that waits for a step without change may print the settled state this many more times.
const SETTLED_REPEATS: u64 = 2;

/// The jobs that a solution is checked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Either part suffices, unless the output may hold a wrong answer to the other.
    Either,
    /// This job, whatever else is printed.
    Only(Job),
    /// Both parts.
    Both,
}

impl Scope {
    /// Takes one job, or the jobs of both parts.
    pub fn from_jobs(jobs: &[Job]) -> Self {
        if let [job] = *jobs { Self::Only(job) } else { Self::Both }
    }
}

/// A job and its correct solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ExpectedResult {
    /// The question.
    pub job: Job,
    /// The part that `job` belongs to, if any.
    pub part: Option<Part>,
    /// The correct answer.
    pub answer: Answer,
    /// The step on which the run stops.
    pub last_step: u64,
    /// The count after `last_step`.
    pub count: u128,
}

impl ExpectedResult {
    /// Solves `job` on `run`. An unbounded search for a step is limited to [`MAX_EXPECTED_WORK`].
    pub(crate) fn solve(exercise: &Exercise, run: Box<dyn Run>, job: Job) -> Result<Self, Limit> {
        let mut bounded_job = job;
        if job.goal == (Goal::StepWhenFound { within: None }) {
            let cell_count = run.bounds().width * run.bounds().height;
            bounded_job =
                job.with_steps(MAX_EXPECTED_WORK / cell_count.max(MIN_SEARCH_CELLS) as u64);
        }
        let Solution { answer, last_step, count } = solve_job(run, bounded_job)?;
        Ok(Self { job, part: exercise.find_part(job), answer, last_step, count })
    }

    /// Whether the job has an answer.
    pub(crate) fn is_solvable(&self) -> bool {
        self.answer.number().is_some()
    }

    /// Whether `number` is the answer.
    pub(crate) fn matches(&self, number: Option<u128>) -> bool {
        number.is_some() && number == self.answer.number()
    }

    /// Whether `number` is a step beyond the bound of a search that found nothing.
    pub(crate) fn is_beyond_search(&self, number: Option<u128>) -> bool {
        self.answer == Answer::NotFound && number > Some(self.last_step.into())
    }

    /// The last step that a correct solution of this job may print.
    pub(crate) fn max_printed_step(&self) -> u64 {
        self.last_step + if self.job.goal == Goal::CountWhenFound { SETTLED_REPEATS } else { 0 }
    }

    /// Whether a run of `rule` that stops after `step` has completed exactly this job.
    pub(crate) fn ends_at(&self, rule: RuleId, step: u64) -> bool {
        self.job.rule == rule && (self.last_step..=self.max_printed_step()).contains(&step)
    }

    /// Whether the state after `step` under `rule` belongs to this job.
    pub(crate) fn covers(&self, rule: RuleId, step: u64) -> bool {
        self.job.rule == rule && (step <= self.last_step || self.job.goal == Goal::CountWhenFound)
    }
}

/// The expected results for one input.
pub struct AnswerKey<'a> {
    pub(crate) exercise: &'a Exercise,
    pub(crate) text: &'a str,
    /// The parsed input.
    pub input: Box<dyn Input>,
    pub(crate) scope: Scope,
    /// The jobs in `scope`. If that is one part, the other follows, since a solution may print it too.
    pub(crate) results: Vec<ExpectedResult>,
    /// The grid's width and height, or `None` if it is unbounded.
    pub(crate) size: Option<(usize, usize)>,
}

impl<'a> AnswerKey<'a> {
    /// Solves the jobs in `scope` on `input`, which was parsed from `text`.
    pub fn new(
        exercise: &'a Exercise,
        text: &'a str,
        input: Box<dyn Input>,
        scope: Scope,
    ) -> Result<Self, Limit> {
        let mut jobs = exercise.parts.to_vec();
        if let Scope::Only(job) = scope {
            let part = exercise.find_part(job);
            jobs.retain(|&other| part.is_some_and(|part| exercise.get_job(part) != other));
            jobs.insert(0, job);
        }
        let solve = |job: Job| ExpectedResult::solve(exercise, input.start_run(job.rule), job);
        let results = jobs.into_iter().map(solve).try_collect()?;
        let run = input.start_run(RuleId::default());
        let size = (!run.is_unbounded()).then(|| (run.bounds().width, run.bounds().height));
        Ok(Self { exercise, text, input, scope, results, size })
    }

    /// The results of the jobs in `scope`.
    pub(crate) fn selected_results(&self) -> &[ExpectedResult] {
        if let Scope::Only(_) = self.scope { &self.results[..1] } else { &self.results }
    }

    /// Whether `number` is the answer to any job.
    pub(crate) fn is_answer(&self, number: Option<u128>) -> bool {
        self.results.iter().any(|result| result.matches(number))
    }

    /// Returns the expected run of `rule`, for an output that has `grid_count` grids.
    pub(crate) fn create_history(&self, rule: RuleId, grid_count: usize) -> StateHistory {
        let hashes_grids = self.size.is_some()
            && (grid_count > 0 || get_cell_count(self.size, 0) <= MAX_HASHED_CELLS);
        let max_steps =
            if hashes_grids { STEPS_PER_GRID * grid_count as u64 } else { MAX_COUNTED_STEPS };
        let solved = self.selected_results().iter().filter(|it| it.answer != Answer::NotFound);
        let job_work =
            solved.map(|it| get_cell_count(self.size, it.count) * it.last_step.min(max_steps));
        let max_work = MAX_EXPECTED_WORK + job_work.max().unwrap_or(0);
        StateHistory::new(self.input.start_run(rule), self.size, hashes_grids, max_work)
    }

    /// Returns the expected grid after `step` under `rule`.
    pub(crate) fn simulate_grid(&self, rule: RuleId, step: u64) -> Option<Grid> {
        let mut run = self.input.start_run(rule);
        run.advance(step).and_then(|()| run.grid()).ok()
    }

    /// Returns the number of steps before the count of the job of `result` first changes, or 0 if it never does.
    pub(crate) fn count_idle_steps(&self, result: &ExpectedResult) -> u64 {
        let mut history = self.create_history(result.job.rule, 0);
        let steps = 1..=result.last_step.min(MAX_COUNTED_STEPS);
        let mut deltas = steps.map_while(|step| history.get(Quantity::Delta, step));
        deltas.position(|delta| delta > 0).unwrap_or(0) as u64
    }

    /// The number of lines in the input, without surrounding blank ones.
    pub(crate) fn line_count(&self) -> usize {
        split_lines(self.text.trim()).count()
    }

    /// Returns the nonzero input sizes, last steps, final counts and date, which a program may print.
    pub(crate) fn list_metadata(&self) -> Vec<u128> {
        let (width, height) = self.size.unwrap_or_default();
        let byte_counts = [self.text.len(), self.text.trim().len()];
        let sizes =
            [width, height, width * height, self.line_count()].into_iter().chain(byte_counts);
        let mut numbers = sizes.map(|size| size as u128).collect_vec();
        for result in &self.results {
            numbers.extend((result.last_step..=result.max_printed_step()).map(u128::from));
            numbers.push(result.count);
        }
        numbers.extend(self.exercise.date.map(u128::from));
        numbers.retain(|&number| number > 0);
        numbers
    }

    /// Returns the answer to the part of `result` on the example, which many programs print first.
    pub(crate) fn solve_example(&self, result: &ExpectedResult) -> Option<u128> {
        let example = (self.exercise.parse)(self.exercise.example).ok()?;
        let job = self.exercise.get_job(result.part?);
        ExpectedResult::solve(self.exercise, example.start_run(job.rule), job).ok()?.answer.number()
    }
}
