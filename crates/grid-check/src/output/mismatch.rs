//! Decides which unrecognized values and diverging series are certainly incorrect.
//!
//! Only this stage declares a value incorrect. If in doubt, a value stays unrecognized.

use grid_core::job::Part;
use itertools::Itertools;

use super::align::{Alignment, ItemMismatch, MIN_EVIDENCE};
use super::classify::{COLUMN_MARGIN, Class, Classification, Position};
use super::parse::{LineContext, ParsedValue, Role};
use crate::expected::{Alphabet, ExpectedResult, Scope};

/// A `value` that stands in place of the answer to one of `results`.
pub struct AnswerMismatch<'a> {
    pub value: &'a ParsedValue,
    pub results: Vec<ExpectedResult>,
}

/// What the first mismatch of a series means.
#[derive(Clone, Copy, PartialEq)]
pub enum SeriesStatus {
    Incorrect,
    Ambiguous,
    /// The series does not show the run.
    Unrelated,
}

/// Whether the last unrecognized number is meant as an answer, and why. The first row that applies
/// decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerHeuristic {
    /// Yes: it follows a word such as `answer`.
    Labelled,
    /// No: rows of cells that make no grid follow it, or it may be one of them.
    InPartialGrid,
    /// No: it is in a long column, or a run follows it.
    InTable,
    /// No: it is not an integer, and other lines are unrecognized too.
    NonInteger,
    /// Yes: the only other line with its template holds a correct answer.
    PairedWithAnswer,
    /// Yes: it is alone on its line, after all correct answers.
    LastBareNumber,
    /// Yes: the user selected its part, and no run ends in an answer.
    PartSelected,
    /// Yes: the output has no correct answer and no run.
    OnlyCandidate,
    /// No: it may be a statistic.
    Other,
}

impl AnswerHeuristic {
    fn implies_answer(self) -> bool {
        !matches!(self, Self::InPartialGrid | Self::InTable | Self::NonInteger | Self::Other)
    }
}

pub struct MismatchFinder<'a> {
    classification: &'a Classification<'a>,
    /// The jobs whose answer is not printed anywhere, or is contradicted by a label.
    missing: Vec<ExpectedResult>,
    /// The numbers that a correct program may print besides its answers.
    allowed_numbers: Vec<u128>,
}

impl<'a> MismatchFinder<'a> {
    pub fn new(classification: &'a Classification<'a>) -> Self {
        let Classification { key, runs, completed, .. } = classification;
        let mut allowed_numbers =
            key.results.iter().filter_map(|it| it.answer.number()).collect_vec();
        for run in runs {
            let is_in_job = |(rule, step)| key.results.iter().any(|it| it.covers(rule, step));
            if run.get_end_if_matching().is_some_and(is_in_job) {
                allowed_numbers.extend(run.series.last_number());
            }
        }
        if !completed.is_empty() {
            allowed_numbers.extend(key.list_metadata());
            allowed_numbers.extend(key.results.iter().filter_map(|it| key.solve_example(it)));
        }
        let is_missing = |it: &ExpectedResult| {
            !classification.is_printed(it) || classification.is_contradicted(it)
        };
        let missing = key.results.iter().copied().filter(is_missing).collect();
        Self { classification, missing, allowed_numbers }
    }

    /// Pairs each missing answer with the value that has its label, or else with the last number.
    pub fn find_answer_mismatches(&self) -> Vec<AnswerMismatch<'a>> {
        let Classification { key, output, .. } = self.classification;
        let (mut mismatches, mut unlabelled) = (Vec::new(), Vec::new());
        for &result in self.missing.iter().filter(|it| key.selected_results().contains(it)) {
            let mut unexplained = self.list_disallowed_numbers(&result).map(|(_, value)| value);
            let on_label_line =
                || unexplained.rfind(|value| value.part.is_some() && value.part == result.part);
            match self.classification.find_labelled(&result).or_else(on_label_line) {
                Some(value) => mismatches.push(AnswerMismatch { value, results: vec![result] }),
                None => unlabelled.push(result),
            }
        }
        let Some(first_result) = unlabelled.first() else { return mismatches };
        let mut indices = self.list_disallowed_numbers(first_result).map(|(index, _)| index).rev();
        let last =
            indices.next().filter(|&index| self.select_answer_heuristic(index).implies_answer());
        // If both answers are missing, a column of two rows holds them in the order of the parts.
        if let Some(pair) = indices.next().zip(last).map(<[usize; 2]>::from)
            && output.columns.contains(&pair.map(|index| index as u32).to_vec())
            && self.missing.len() == 2
            && mismatches.is_empty()
        {
            let pair_result = |&result: &ExpectedResult| AnswerMismatch {
                value: &output.values[pair[usize::from(result.part != Some(Part::One))]],
                results: vec![result],
            };
            return unlabelled.iter().map(pair_result).collect();
        }
        let value =
            last.map(|index| &output.values[index]).or_else(|| self.find_other_part_answer());
        mismatches.extend(value.map(|value| AnswerMismatch { value, results: unlabelled.clone() }));
        mismatches
    }

    /// Returns the unrecognized numbers that are not allowed. An output with an error has none.
    fn list_disallowed_numbers(
        &self,
        result: &ExpectedResult,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a ParsedValue)> {
        self.classification.list_unrecognized(result).filter(|(_, value)| {
            let is_allowed = value.number().is_some_and(|it| self.allowed_numbers.contains(&it));
            !is_allowed && self.classification.output.error_line.is_none()
        })
    }

    /// Returns the first [`AnswerHeuristic`] that applies to the value at `index`.
    pub fn select_answer_heuristic(&self, index: usize) -> AnswerHeuristic {
        let Classification { key, output, runs, positions, classes, answers, .. } =
            self.classification;
        let value = &output.values[index];
        let column = output.columns.iter().find(|column| column.contains(&(index as u32)));
        let column = column.into_iter().flatten().map(|&other| other as usize).collect_vec();
        let is_table_cell =
            |&it: &usize| positions[it] == Position::InTable && classes[it] == Class::Unrecognized;
        let is_partial_grid = |it: &ParsedValue| it.role == Role::Grid && it.number().is_none();
        // A truncated row of digits looks like a number, so the value before it counts too.
        let partial_grid_start =
            index.saturating_sub(usize::from(key.exercise.alphabet == Some(Alphabet::Digits)));

        if value.role == Role::Answer {
            AnswerHeuristic::Labelled
        } else if output.values[partial_grid_start..].iter().any(is_partial_grid) {
            AnswerHeuristic::InPartialGrid
        } else if column.get(COLUMN_MARGIN).is_some_and(is_table_cell)
            || positions[index..].contains(&Position::InRun)
        {
            AnswerHeuristic::InTable
        } else if value.number().is_none()
            && self.classification.list_unrecognized_lines().len() > 1
        {
            AnswerHeuristic::NonInteger
        } else if column.len() == 2 && column.iter().any(|&it| classes[it] == Class::Answer) {
            AnswerHeuristic::PairedWithAnswer
        } else if value.context == LineContext::Alone && !classes[index..].contains(&Class::Answer)
        {
            AnswerHeuristic::LastBareNumber
        } else if key.scope != Scope::Either
            && !runs.iter().any(|run| key.is_answer(run.series.last_number()))
        {
            AnswerHeuristic::PartSelected
        } else if answers.is_empty() && runs.is_empty() {
            AnswerHeuristic::OnlyCandidate
        } else {
            AnswerHeuristic::Other
        }
    }

    /// With one job in scope, an output that has only the unlabelled answer to the other is incorrect.
    fn find_other_part_answer(&self) -> Option<&'a ParsedValue> {
        let Classification { key, output, runs, answers, .. } = self.classification;
        let value = &output.values[answers.first()?.1];
        let is_only_result = runs.is_empty() && output.error_line.is_none();
        (matches!(key.scope, Scope::Only(_)) && value.part.is_none() && is_only_result)
            .then_some(value)
    }

    /// Interprets `mismatch`, the first of `alignment`.
    pub fn get_series_status(
        &self,
        alignment: &Alignment<'_>,
        mismatch: ItemMismatch,
    ) -> SeriesStatus {
        let Alignment { series, rule, match_count, evidence, .. } = *alignment;
        let key = self.classification.key;
        let covers = |result: &ExpectedResult| result.covers(rule, mismatch.step);
        let is_out_of_scope =
            matches!(key.scope, Scope::Only(_)) && !key.selected_results().iter().any(covers);
        let is_only_mismatch = match_count + 1 == series.len();
        // If the expected grid comes later, this one is an extra from the middle of the step.
        let mut later = (mismatch.item..series.len()).map(|item| series.get_number(item));
        let is_mid_step =
            series.has_grids() && !is_only_mismatch && later.contains(&Some(mismatch.expected));
        if is_out_of_scope || is_mid_step {
            return SeriesStatus::Unrelated;
        }
        let has_answer =
            |it: &ExpectedResult| !self.missing.contains(it) || it.matches(series.last_number());
        let is_incorrect = if key.results.iter().any(|result| covers(result) && has_answer(result))
        {
            // An error in the simulation would have changed the answer, so only a misprint is certain.
            evidence >= MIN_EVIDENCE && is_only_mismatch
        } else {
            evidence >= MIN_EVIDENCE || self.is_only_run(alignment)
        };
        let mostly_matches = alignment.is_numbered()
            && 2 * match_count >= series.len()
            && !key.is_answer(series.get_number(mismatch.item));
        if is_incorrect {
            SeriesStatus::Incorrect
        } else if alignment.shows_run() || series.has_grids() || mostly_matches {
            SeriesStatus::Ambiguous
        } else {
            SeriesStatus::Unrelated
        }
    }

    /// Whether a series without evidence has the form of a run, and the output shows no other.
    fn is_only_run(&self, alignment: &Alignment<'_>) -> bool {
        let (series, Classification { key, runs, answers, .. }) =
            (alignment.series, self.classification);
        // Two lines that are numbered 1 and 2 are more likely answers.
        let has_step_numbers = alignment.is_numbered() && series.len() != 2;
        let starts_correctly = alignment.matching_steps.is_some()
            && series.get_number(0) > Some(0)
            && series.len() > 2 * COLUMN_MARGIN;
        (series.has_grids() || has_step_numbers || starts_correctly)
            && runs.iter().all(|run| run.last_matching_step() < Some(1))
            && key
                .results
                .iter()
                .all(|result| result.last_step == 0 || self.missing.contains(result))
            && answers.iter().all(|&(_, index)| index < series.indices[series.len() - 1] as usize)
    }
}
