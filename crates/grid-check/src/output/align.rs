//! Aligns a series of grids or counts with the steps of a run.
//!
//! An output does not say which steps it shows, so every [`StepMapping`] and [`Quantity`] is tried,
//! and the alignment with the most evidence wins. Evidence is in bits: an item that matches adds its
//! surprisal, and a mismatch has a penalty. An alignment has the evidence of its best prefix, so a
//! run that diverges is still recognized by its start.

use std::ops::RangeInclusive;

use grid_core::job::RuleId;
use itertools::{chain, iproduct};

use super::series::Series;
use crate::expected::{AnswerKey, ExpectedResult, Quantity, StateHistory};

/// A series with this much evidence shows a run. An unrelated one reaches it once in 128 times.
pub const MIN_EVIDENCE: f32 = 7.0;

/// The evidence from a matching grid, which does not happen by chance.
const GRID_BITS: f32 = 30.0;

/// One count never reaches [`MIN_EVIDENCE`], since it may be the number of cells of some kind.
const MAX_COUNT_BITS: f32 = 6.0;

/// Step numbers add this to the mapping that takes them literally, and subtract it from the others.
const STEP_NUMBER_BITS: f32 = 3.5;

/// The penalty for a mismatch, as a fraction of the most that an item can add.
const MISMATCH_PENALTY: f32 = 1.0 / 3.0;

/// An alignment is abandoned once its score is this many items' evidence below its maximum.
const MAX_SCORE_DROP_ITEMS: f32 = 5.0;

/// How many steps past the end of the last job an unnumbered grid is searched.
const GRID_SEARCH_STEPS: u64 = 1000;

/// How many steps an unnumbered series of counts may skip at once. More would match anything.
const COUNT_SEARCH_STEPS: u64 = 100;

/// The step that each item of a series shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepMapping {
    /// Its printed step number, plus this offset.
    Numbered(i64),
    /// Every step, starting with this one.
    Consecutive(u64),
    /// Any step after that of the previous item.
    Increasing,
}

/// In order of preference for equal evidence.
const STEP_MAPPINGS: [StepMapping; 6] = {
    use StepMapping::{Consecutive, Increasing, Numbered};
    [Numbered(0), Numbered(1), Numbered(-1), Consecutive(1), Consecutive(0), Increasing]
};

/// An `item` of a series that differs from the `expected` value after `step`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemMismatch {
    pub item: usize,
    pub step: u64,
    pub expected: u128,
}

/// The result of searching a run for one item.
enum Lookup {
    FoundAt(u64),
    Absent,
    LimitReached,
}

/// One interpretation of a series.
#[derive(Clone)]
pub struct Alignment<'a> {
    /// The items up to the end of the run.
    pub series: Series<'a>,
    pub rule: RuleId,
    pub quantity: Quantity,
    pub mapping: StepMapping,
    pub evidence: f32,
    pub match_count: usize,
    /// The steps that match before `mismatch`.
    pub matching_steps: Option<RangeInclusive<u64>>,
    /// The first mismatch.
    pub mismatch: Option<ItemMismatch>,
    /// The first item whose step is beyond the work limit.
    pub unchecked_item: Option<usize>,
}

/// Returns the best alignment of `series` with `history`, a run of `rule`.
pub fn align_series<'a>(
    key: &AnswerKey<'_>,
    series: Series<'a>,
    rule: RuleId,
    history: &mut StateHistory,
) -> Alignment<'a> {
    let is_numbered = (0..series.len().min(2)).any(|item| series.find_step_number(item).is_some());
    let mappings = STEP_MAPPINGS
        .into_iter()
        .filter(|it| is_numbered || !matches!(it, StepMapping::Numbered(_)));
    let quantities: &[Quantity] =
        if series.has_grids() { &[Quantity::Grid] } else { &[Quantity::Count, Quantity::Delta] };
    let alignments = iproduct!(mappings, quantities).map(|(mapping, &quantity)| {
        let evidence = match mapping {
            StepMapping::Numbered(0) => STEP_NUMBER_BITS,
            _ if is_numbered => -STEP_NUMBER_BITS,
            _ => 0.0,
        };
        let alignment = Alignment {
            series,
            rule,
            quantity,
            mapping,
            evidence,
            match_count: 0,
            matching_steps: None,
            mismatch: None,
            unchecked_item: None,
        };
        alignment.compare_items(key, history)
    });
    alignments.reduce(Alignment::select_best).expect("two mappings need no step numbers")
}

impl Alignment<'_> {
    /// Returns the better of two alignments, or `self` for a tie.
    pub fn select_best(self, other: Self) -> Self {
        let rank = |it: &Self| (it.evidence, it.mismatch.is_none(), it.matching_steps.is_some());
        if rank(&other) > rank(&self) { other } else { self }
    }

    fn matches_fully(&self) -> bool {
        self.mismatch.is_none() && self.unchecked_item.is_none()
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.mapping, StepMapping::Numbered(_))
    }

    /// Whether the series shows this run, with or without errors, and not something unrelated.
    pub fn shows_run(&self) -> bool {
        let is_predicted_sequence =
            self.mapping != StepMapping::Increasing && self.match_count > 1 && self.evidence > 0.0;
        let is_significant = self.series.has_grids() || self.is_numbered() || is_predicted_sequence;
        self.evidence >= MIN_EVIDENCE || self.matches_fully() && is_significant
    }

    pub fn last_matching_step(&self) -> Option<u64> {
        self.matching_steps.as_ref().map(|steps| *steps.end())
    }

    /// The rule and the last step, if every item matches.
    pub fn get_end_if_matching(&self) -> Option<(RuleId, u64)> {
        Some((self.rule, self.last_matching_step().filter(|_| self.matches_fully())?))
    }

    /// Returns the first mismatch of the same mapping against another run, `history`.
    pub fn find_mismatch(
        &self,
        key: &AnswerKey<'_>,
        history: &mut StateHistory,
    ) -> Option<ItemMismatch> {
        let reset =
            Self { evidence: 0.0, match_count: 0, matching_steps: None, mismatch: None, ..*self };
        reset.compare_items(key, history).mismatch
    }

    /// Compares each item with `history`, and accumulates the evidence.
    fn compare_items(mut self, key: &AnswerKey<'_>, history: &mut StateHistory) -> Self {
        let max_bits = if self.series.has_grids() { GRID_BITS } else { MAX_COUNT_BITS };
        let (mut previous_step, mut score) = (None, self.evidence);
        for item in 0..self.series.len() {
            let step = self.predict_step(item, previous_step);
            let expected = history.get(self.quantity, step);
            let (expected, found_step) =
                match (expected, self.find_item_step(key, history, item, step)) {
                    (Some(expected), Lookup::FoundAt(step)) => (expected, Some(step)),
                    (Some(expected), Lookup::Absent) => (expected, None),
                    _ => return Self { unchecked_item: Some(item), ..self },
                };
            // The answer may follow the last count, even where the next count would be the same.
            let is_answer = |result: &ExpectedResult| {
                result.job.steps() == previous_step && result.matches(self.series.get_number(item))
            };
            let may_end = found_step.is_none() || key.results.iter().any(is_answer);
            if may_end && previous_step.is_some_and(|it| self.is_past_end(key, history, item, it)) {
                return Self { series: self.series.slice(0..item), ..self };
            }
            if let Some(found_step) = found_step {
                score +=
                    self.get_surprisal(key, item, found_step, found_step == step).min(max_bits);
                self.evidence = self.evidence.max(score);
                self.match_count += 1;
                if self.mismatch.is_none() {
                    let first_step = self.matching_steps.map_or(found_step, |steps| *steps.start());
                    self.matching_steps = Some(first_step..=found_step);
                }
            } else {
                self.mismatch.get_or_insert(ItemMismatch { item, step, expected });
                score -= MISMATCH_PENALTY * max_bits;
                let is_abandoned = score < self.evidence - MAX_SCORE_DROP_ITEMS * max_bits;
                if self.mapping == StepMapping::Increasing || is_abandoned {
                    break;
                }
            }
            previous_step = Some(found_step.unwrap_or(step));
        }
        self
    }

    /// Returns the step of `item` under `self.mapping`, or the earliest if that allows several.
    fn predict_step(&self, item: usize, previous_step: Option<u64>) -> u64 {
        let next_step = previous_step.map(|step| step.saturating_add(1));
        match self.mapping {
            StepMapping::Numbered(offset) => match self.series.find_step_number(item) {
                Some(step) => step.saturating_add_signed(offset),
                None => next_step.unwrap_or(0),
            },
            StepMapping::Consecutive(first_step) => next_step.unwrap_or(first_step),
            StepMapping::Increasing => next_step.unwrap_or(1),
        }
    }

    /// Returns the evidence from `item`, which matches `step`. The input, a repeat and an answer give
    /// none, nor does a count that was found by searching (without `is_predicted`).
    fn get_surprisal(
        &self,
        key: &AnswerKey<'_>,
        item: usize,
        step: u64,
        is_predicted: bool,
    ) -> f32 {
        let number = self.series.get_number(item);
        let is_repeat = item > 0 && number == self.series.get_number(item - 1);
        match self.quantity {
            _ if step == 0 || is_repeat || key.is_answer(number) => 0.0,
            Quantity::Grid => GRID_BITS,
            _ if is_predicted => (number.unwrap_or(0) as f32 + 1.0).log2(),
            _ => 0.0,
        }
    }

    /// Searches `history` for `item`: at `step`, and at any other that `self.mapping` allows.
    fn find_item_step(
        &self,
        key: &AnswerKey<'_>,
        history: &mut StateHistory,
        item: usize,
        step: u64,
    ) -> Lookup {
        let number = self.series.get_number(item);
        let solved = key.results.iter().filter(|result| result.is_solvable());
        let job_end = solved.map(|result| result.last_step).max().unwrap_or(0);
        // The input may be echoed and a grid printed twice, but a third copy means a stalled run.
        let is_new_grid = || item < 2 || number != self.series.get_number(item - 2);
        let allows_previous_step = self.mapping == StepMapping::Increasing
            && (item == 0 || self.series.has_grids() && is_new_grid());
        let max_step = match (self.mapping, self.quantity) {
            (StepMapping::Increasing, Quantity::Grid) => job_end.max(step) + GRID_SEARCH_STEPS,
            (StepMapping::Increasing, _) => job_end.min(step + COUNT_SEARCH_STEPS),
            _ => step,
        };
        for candidate in chain!(
            [step],
            allows_previous_step.then(|| step - 1),
            step.saturating_add(1)..=max_step
        ) {
            match history.get(self.quantity, candidate) {
                None if candidate > job_end => break,
                None => return Lookup::LimitReached,
                expected if expected == number => return Lookup::FoundAt(candidate),
                _ => {}
            }
        }
        Lookup::Absent
    }

    /// Whether the run ended after `last_step`, so that `item` is an answer or starts another run.
    fn is_past_end(
        &self,
        key: &AnswerKey<'_>,
        history: &mut StateHistory,
        item: usize,
        last_step: u64,
    ) -> bool {
        let mut shows_step = |item, step| {
            self.series
                .get_number(item)
                .is_some_and(|it| history.get(self.quantity, step) == Some(it))
        };
        let number = self.series.get_number(item);
        // An incorrect run may alternate between the input and its first step, which is no restart.
        let restarts =
            last_step >= 2 && number > Some(0) && (shows_step(item, 0) || shows_step(item, 1));
        let is_job_done = key.results.iter().any(|result| result.ends_at(self.rule, last_step));
        let continues = shows_step(item + 1, last_step.saturating_add(2))
            || self.is_numbered() && self.series.find_step_number(item).is_some();
        self.match_count > 0 && !continues && (is_job_done || restarts || key.is_answer(number))
    }
}
