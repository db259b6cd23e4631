//! Locates an incorrect grid, count or answer, and finds the mistakes that reproduce it.

use grid_core::job::RuleId;
use grid_core::{Grid, Point, threads};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::mistakes::{
    MistakeCandidate, get_max_work, is_too_large, list_candidates, solve_candidates,
};
use super::pattern::Pattern;
use crate::expected::{
    AnswerKey, ExpectedResult, Explanation, MistakeInfo, Quantity, StateHistory,
};
use crate::output::align::{Alignment, ItemMismatch, MIN_EVIDENCE, StepMapping, align_series};
use crate::output::mismatch::AnswerMismatch;

/// An incorrect answer is searched among the counts up to this step.
const MAX_SEARCHED_STEP: u64 = 1000;

/// The numbers within this distance of an incorrect answer estimate the chance of a false match.
const NEIGHBOURHOOD_RADIUS: u128 = 50;

/// A mistake is certain if at most one in this many of those numbers is the answer of any mistake.
const MIN_NUMBERS_PER_MISTAKE: u128 = 12;

/// An incorrect grid, count or answer, with its likely causes.
#[derive(Debug, Serialize)]
pub struct Diagnosis {
    /// The job that it belongs to.
    pub result: ExpectedResult,
    /// Its line in the output.
    pub line: u32,
    /// The step of a grid or a count.
    pub step: Option<u64>,
    /// What differs.
    pub mismatch: Mismatch,
    /// The mistakes that reproduce it exactly.
    pub mistakes: Vec<MistakeInfo>,
    /// How reliable `mistakes` is.
    pub confidence: Confidence,
    /// A hint, if the mismatch precedes the first step.
    pub initial_state_hint: Option<String>,
    /// What the wrong cells share, if no mistake is certain.
    pub pattern: Option<Pattern>,
}

/// The actual and the expected value. `actual` is `None` for anything but a non-negative integer.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Mismatch {
    /// A grid differs.
    Grid(GridMismatch),
    /// A `quantity` other than the grid differs.
    Count { actual: Option<u128>, expected: u128, quantity: Quantity },
    /// The answer differs. With `is_for_either_part`, the output does not say which part it answers.
    Answer { actual: Option<u128>, is_for_either_part: bool, observations: Vec<Observation> },
}

/// A property of an incorrect answer, which may be a coincidence.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Observation {
    /// It differs from the expected answer by 1.
    OffByOne,
    /// It is the count after each step from the first to the second of these.
    CountAfter(usize, usize),
    /// It is an answer for the exercise's example.
    ExampleAnswer,
    /// It is the number of lines in the input.
    LineCount,
}

/// A printed grid that differs from the expected one.
#[derive(Debug, Serialize)]
pub struct GridMismatch {
    /// The printed grid.
    #[serde(serialize_with = "serialize_grid")]
    pub actual: Grid,
    /// The expected grid.
    #[serde(serialize_with = "serialize_grid")]
    pub expected: Grid,
    /// The cells that differ, in reading order. There is at least one.
    pub wrong_cells: Vec<Point>,
    /// The rule, applied to the first of `wrong_cells`. Step 0 has none.
    pub explanation: Option<Explanation>,
}

fn serialize_grid<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(grid)
}

/// The reliability of a list of mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Confidence {
    /// A match by chance is unlikely.
    High,
    /// The mistakes may match by chance.
    Low,
    /// The input is too large to simulate mistakes on.
    NotTried,
}

impl Diagnosis {
    /// Takes the `mistakes` that reproduce `mismatch`. `is_certain` says that this is no coincidence.
    fn new(
        key: &AnswerKey<'_>,
        (result, line, step): (ExpectedResult, u32, Option<u64>),
        mismatch: Mismatch,
        mistakes: Vec<MistakeInfo>,
        is_certain: bool,
    ) -> Self {
        let confidence = match mistakes[..] {
            [] if is_too_large(key, &result) => Confidence::NotTried,
            [_, ..] if !is_certain => Confidence::Low,
            _ => Confidence::High,
        };
        let is_initial = step.unwrap_or(result.last_step) == 0;
        let initial_state_hint =
            is_initial.then(|| key.exercise.diagnostics.explain_initial_state(key.text)).flatten();
        let mistakes = mistakes.into_iter().unique().collect();
        Self {
            result,
            line,
            step,
            mismatch,
            mistakes,
            confidence,
            initial_state_hint,
            pattern: None,
        }
    }

    /// Diagnoses `first`, the first mismatch of `alignment`.
    pub(super) fn for_series(
        key: &AnswerKey<'_>,
        alignment: &Alignment<'_>,
        first: ItemMismatch,
    ) -> Self {
        let Alignment { series, rule, evidence, .. } = *alignment;
        let has_strong_evidence = |matches: &[(MistakeInfo, Alignment<'_>)]| {
            matches.iter().any(|(_, with_mistake)| with_mistake.evidence - evidence >= MIN_EVIDENCE)
        };
        let mut matches_by_rule = (key.selected_results().iter())
            .sorted_by_key(|result| (result.job.rule != rule, !result.covers(rule, first.step)))
            .unique_by(|result| result.job.rule)
            .map(|&result| (result, find_matching_mistakes(key, result, alignment, first.item)));
        let mut best = matches_by_rule.next().expect("a scope has a job");
        // A certain mistake also shows which rule was meant, and how the steps are numbered.
        if best.1.is_empty() {
            best =
                matches_by_rule.find(|(_, matches)| has_strong_evidence(matches)).unwrap_or(best);
        }
        let (result, matches) = best;
        let (rule, is_certain) = (result.job.rule, has_strong_evidence(&matches));
        let alignment = if is_certain { &matches[0].1 } else { alignment };
        let mut history =
            key.create_history(rule, if series.has_grids() { series.len() } else { 0 });
        let ItemMismatch { item, step, expected } =
            alignment.find_mismatch(key, &mut history).unwrap_or(first);

        let (actual, quantity) = (series.get_number(item), alignment.quantity);
        let grids = series.get_grid(item).and_then(|actual| compare_grids(key, rule, actual, step));
        let mismatch = grids.map_or(Mismatch::Count { actual, expected, quantity }, Mismatch::Grid);
        let needs_pattern = series.has_grids() && !is_certain;
        let pattern = needs_pattern.then(|| Pattern::find(key, rule, series, step)).flatten();
        let location = (result, series.get_value(item).line, Some(step));
        let mistakes = matches.into_iter().map(|(info, _)| info).collect();
        Self { pattern, ..Self::new(key, location, mismatch, mistakes, is_certain) }
    }

    /// Diagnoses `value`, for the one of `results` that a mistake or else the magnitude suggests.
    pub(super) fn for_answer(
        key: &AnswerKey<'_>,
        AnswerMismatch { value, results }: &AnswerMismatch<'_>,
    ) -> Self {
        let actual = value.number();
        let diagnosable = results.iter().filter(|_| actual.is_some());
        let mut candidates =
            diagnosable.flat_map(|&result| list_candidates(key, result)).collect_vec();
        solve_candidates(key, &mut candidates);
        let matches =
            candidates.iter().filter(|candidate| candidate.answer == actual).collect_vec();
        let get_percent_ratio = |result: &ExpectedResult| {
            let (actual, expected) = actual.zip(result.answer.number())?;
            Some(actual.max(expected).saturating_mul(100) / actual.min(expected).max(1))
        };
        let nearest = results.iter().min_by_key(|it| get_percent_ratio(it).unwrap_or(u128::MAX));
        let result = matches.first().map_or(*nearest.unwrap_or(&results[0]), |it| it.result);

        let centre = actual.unwrap_or(0);
        let radius = NEIGHBOURHOOD_RADIUS.min(centre / 2);
        let answers = candidates.iter().filter_map(|candidate| candidate.answer).unique();
        let nearby =
            answers.filter(|&it| it.abs_diff(centre) <= radius && !result.matches(Some(it)));
        let is_certain = nearby.count() as u128 * MIN_NUMBERS_PER_MISTAKE <= 2 * radius + 1;
        let observations = actual.map_or_default(|actual| list_observations(key, &result, actual));
        let mismatch =
            Mismatch::Answer { actual, is_for_either_part: results.len() > 1, observations };
        let mistakes = matches.iter().map(|candidate| candidate.info.clone()).collect();
        Self::new(key, (result, value.line, None), mismatch, mistakes, is_certain)
    }
}

fn list_observations(
    key: &AnswerKey<'_>,
    result: &ExpectedResult,
    actual: u128,
) -> Vec<Observation> {
    let mut history = key.create_history(result.job.rule, 0);
    let mut counts = (0..=MAX_SEARCHED_STEP).map_while(|step| history.get(Quantity::Count, step));
    let first_step = counts.position(|count| count == actual);
    let repeat_count = counts.take_while(|&count| count == actual).count();
    let is_off_by_one =
        result.answer.number().is_some_and(|expected| expected.abs_diff(actual) == 1);
    let is_example_answer =
        |it: &ExpectedResult| key.solve_example(it) == Some(actual) && !it.matches(Some(actual));
    let observations = [
        is_off_by_one.then_some(Observation::OffByOne),
        first_step.map(|step| Observation::CountAfter(step, step + repeat_count)),
        key.results.iter().any(is_example_answer).then_some(Observation::ExampleAnswer),
        (actual == key.line_count() as u128).then_some(Observation::LineCount),
    ];
    observations.into_iter().flatten().collect()
}

/// Compares `actual` with the expected grid after `step`, and returns `None` if they are equal.
fn compare_grids(
    key: &AnswerKey<'_>,
    rule: RuleId,
    actual: &Grid,
    step: u64,
) -> Option<GridMismatch> {
    let expected = key.simulate_grid(rule, step)?;
    let wrong_cells = actual.points().filter(|&cell| actual[cell] != expected[cell]).collect_vec();
    let first_cell = *wrong_cells.first()?;
    let before = step.checked_sub(1).and_then(|step| key.simulate_grid(rule, step));
    let explanation = before.map(|it| key.exercise.diagnostics.explain_cell(rule, &it, first_cell));
    Some(GridMismatch { actual: actual.clone(), expected, wrong_cells, explanation })
}

/// Returns the mistakes in the job of `result` whose runs match the series of `alignment` beyond
/// `mismatched_item`, each with that better alignment.
fn find_matching_mistakes<'a>(
    key: &AnswerKey<'_>,
    result: ExpectedResult,
    &Alignment { series, rule, .. }: &Alignment<'a>,
    mismatched_item: usize,
) -> Vec<(MistakeInfo, Alignment<'a>)> {
    let has_counts = !series.has_grids();
    let align = |candidate: &mut MistakeCandidate| {
        let run = candidate.take_run()?;
        let mut history = StateHistory::new(run, key.size, key.size.is_some(), get_max_work(key));
        let alignment = align_series(key, series, rule, &mut history);
        // The last of a column of counts may be the incorrect answer.
        let is_answer = |ItemMismatch { item, .. }| {
            has_counts && item + 1 == series.len() && item > mismatched_item + 1
        };
        let is_exact =
            alignment.unchecked_item.is_none() && alignment.mismatch.is_none_or(is_answer);
        let skips_counts = has_counts && alignment.mapping == StepMapping::Increasing;
        (is_exact && !skips_counts && alignment.series.len() > mismatched_item).then_some(alignment)
    };
    let mut tasks = list_candidates(key, result).into_iter().map(|it| (it, None)).collect_vec();
    threads::for_each(&mut tasks, |(candidate, alignment)| *alignment = align(candidate));
    tasks
        .into_iter()
        .filter_map(|(candidate, alignment)| Some((candidate.info, alignment?)))
        .collect()
}
