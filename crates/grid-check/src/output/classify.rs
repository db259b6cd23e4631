//! Gives every value of an output one [`Class`], by the table in [`Classification::classify_value`].
//!
//! This stage searches for the expected answers. It never infers which other number was meant as one.

use grid_core::job::{Goal, Part};
use itertools::Itertools;

use super::align::Alignment;
use super::parse::{LineContext, ParsedOutput, ParsedValue, Role};
use crate::expected::{AnswerKey, ExpectedResult};

/// A series with fewer counts is indistinguishable from answers with their step numbers.
const MIN_RUN_COUNTS: usize = 3;

/// In a column that follows no run, an answer is among this many first or last rows. A number further
/// in matches by chance.
pub const COLUMN_MARGIN: usize = 2;

/// What a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// The expected answer to a job.
    Answer,
    /// A grid or a count of a run.
    Intermediate,
    /// A step number, a date, a size, or the label of a correct part.
    Ignored,
    /// Anything else, which may be an incorrect answer.
    Unrecognized,
}

/// Where a value stands in the structure of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// In a series that shows a run.
    InRun,
    /// In a series of fewer than [`MIN_RUN_COUNTS`] counts, or a labelled correct answer in any series.
    InRunOrAnswer,
    /// Inside a long column that shows no run.
    InTable,
    Standalone,
}

/// The values of an output with their classes, and the jobs that they complete.
pub struct Classification<'a> {
    pub key: &'a AnswerKey<'a>,
    pub output: &'a ParsedOutput,
    /// The series that show a run.
    pub runs: Vec<&'a Alignment<'a>>,
    /// One for each of `output.values`.
    pub positions: Vec<Position>,
    /// One for each of `output.values`.
    pub classes: Vec<Class>,
    /// The jobs whose answer is printed, each with the index of that value.
    pub answers: Vec<(ExpectedResult, usize)>,
    /// The jobs whose answer or whole run is printed.
    pub completed: Vec<ExpectedResult>,
}

/// The facts about a whole output that the classification table consults.
struct OutputFacts {
    metadata: Vec<u128>,
    max_step: Option<u128>,
    has_step_goal: bool,
}

impl<'a> Classification<'a> {
    pub fn new(
        key: &'a AnswerKey<'a>,
        output: &'a ParsedOutput,
        alignments: &'a [Alignment<'a>],
    ) -> Self {
        let runs = alignments.iter().filter(|alignment| alignment.shows_run()).collect_vec();
        let positions = find_positions(key, output, &runs);
        let (classes, answers, completed) = Default::default();
        let mut this = Self { key, output, runs, positions, classes, answers, completed };
        key.results.iter().for_each(|result| this.record_completed_job(result));

        let last_matching_steps = this.runs.iter().filter_map(|run| run.last_matching_step());
        let job_steps = this.completed.iter().map(ExpectedResult::max_printed_step);
        let asks_for_step = |it: &ExpectedResult| matches!(it.job.goal, Goal::StepWhenFound { .. });
        let facts = OutputFacts {
            metadata: key.list_metadata(),
            max_step: last_matching_steps
                .map(|it| it.saturating_add(1))
                .chain(job_steps)
                .max()
                .map(u128::from),
            has_step_goal: key.results.iter().any(asks_for_step),
        };
        this.classes =
            Vec::from_fn(output.values.len(), |index| this.classify_value(index, &facts));

        // A run alone does not complete its job if a number follows that may be an incorrect answer.
        let run_end = this.positions.iter().rposition(|&it| it == Position::InRun).unwrap_or(0);
        let is_complete = |result: &ExpectedResult| {
            this.has_accepted_answer(result)
                || this.list_unrecognized(result).all(|(index, _)| index < run_end)
        };
        this.completed = this.completed.iter().copied().filter(is_complete).collect();
        this
    }

    /// The classification table. The first row that matches the value at `index` applies.
    fn classify_value(&self, index: usize, facts: &OutputFacts) -> Class {
        let values = &self.output.values;
        let value = &values[index];
        let is_metadata = value.number().is_some_and(|number| facts.metadata.contains(&number));
        let is_beside_answer = self.answers.iter().any(|&(_, it)| values[it].line == value.line);
        let is_step_heading = value.context == LineContext::WithNumbers
            || self.positions.get(index + 1) == Some(&Position::InRun);
        let is_completed_part = |it: &ExpectedResult| it.part.is_none() || it.part == value.part;

        match (self.positions[index], value.role, value.number()) {
            _ if self.is_answer_index(index) => Class::Answer,
            (Position::InRun | Position::InRunOrAnswer, ..) => Class::Intermediate,
            (_, Role::Label, _) if self.completed.iter().any(is_completed_part) => Class::Ignored,
            (_, Role::Answer | Role::Diagnostic | Role::Grid, _) | (.., None) => {
                Class::Unrecognized
            }
            // The number of a part, or one of `facts.metadata`, on the line of an answer.
            (.., Some(1 | 2)) if is_beside_answer => Class::Ignored,
            (_, role, _) if is_metadata && (is_beside_answer || role == Role::Metadata) => {
                Class::Ignored
            }
            (_, Role::NamedStep, _) if facts.has_step_goal && !is_step_heading => {
                Class::Unrecognized
            }
            (_, Role::NamedStep | Role::StepIndex, step) if step <= facts.max_step => {
                Class::Ignored
            }
            _ => Class::Unrecognized,
        }
    }

    /// Records the job of `result` as completed if its answer is printed, or a run that stops at its
    /// last step. If any value has the part's label, only a labelled answer counts.
    fn record_completed_job(&mut self, result: &ExpectedResult) {
        let has_label = self.find_labelled(result).is_some();
        let is_answer = |&(index, value): &(usize, &ParsedValue)| {
            let is_eligible =
                value.role.can_be_answer() && self.positions[index] != Position::InTable;
            result.matches(value.number()) && is_eligible && (!has_label || value.part.is_some())
        };
        let answers = self.list_candidates(result).filter(is_answer);
        let answer = answers.min_by_key(|(_, value)| value.part.is_none());
        self.answers.extend(answer.map(|(index, _)| (*result, index)));
        let mut run_ends = self.runs.iter().filter_map(|run| run.get_end_if_matching());
        let has_whole_run = run_ends.any(|(rule, step)| result.ends_at(rule, step));
        if answer.is_some() || has_whole_run && !has_label && result.is_solvable() {
            self.completed.push(*result);
        }
    }

    fn is_answer_index(&self, index: usize) -> bool {
        self.answers.iter().any(|&(_, answer_index)| answer_index == index)
    }

    /// Returns the values, with their indices, that belong to no run, no answer and no other part
    /// than that of `result`.
    fn list_candidates(
        &self,
        result: &ExpectedResult,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a ParsedValue)> {
        self.output.values.iter().enumerate().filter(move |&(index, value)| {
            self.positions[index] != Position::InRun
                && !self.is_answer_index(index)
                && value.part.zip(result.part).is_none_or(|(label, part)| label == part)
        })
    }

    /// Returns the last candidate that directly follows the label of the part of `result`.
    pub fn find_labelled(&self, result: &ExpectedResult) -> Option<&'a ParsedValue> {
        let mut candidates = self.list_candidates(result).map(|(_, value)| value);
        candidates.rfind(|value| {
            value.role == Role::Answer && value.part.is_some() && value.part == result.part
        })
    }

    /// Returns the numbers, with their indices, that may be an incorrect answer for `result`.
    pub fn list_unrecognized(
        &self,
        result: &ExpectedResult,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a ParsedValue)> {
        self.list_candidates(result).filter(|&(index, value)| {
            value.role.can_be_answer() && self.classes[index] == Class::Unrecognized
        })
    }

    fn has_accepted_answer(&self, result: &ExpectedResult) -> bool {
        self.answers.iter().any(|(answered, _)| answered == result)
    }

    /// Whether the answer of `result` is printed at all, even where it does not count as the answer.
    pub fn is_printed(&self, result: &ExpectedResult) -> bool {
        let has_error = self.output.error_line.is_some();
        let values = self.list_candidates(result).map(|(_, value)| value).rev();
        let mut numbers = values
            .filter(|it| it.number().is_some() && !(has_error && it.role == Role::Diagnostic));
        // A step index counts only if no other number follows it.
        self.has_accepted_answer(result)
            || numbers.next().is_some_and(|last| result.matches(last.number()))
            || numbers.any(|value| result.matches(value.number()) && value.role != Role::StepIndex)
    }

    /// Whether the label of the part of `result` is on one line with an incorrect answer, and never
    /// with the correct one. Metadata or the example's answer is no incorrect answer.
    pub fn is_contradicted(&self, result: &ExpectedResult) -> bool {
        let is_incorrect = |value: &ParsedValue| {
            let mut allowed =
                self.key.list_metadata().into_iter().chain(self.key.solve_example(result));
            value.context != LineContext::Alone && !allowed.any(|it| Some(it) == value.number())
        };
        !self.has_accepted_answer(result) && self.find_labelled(result).is_some_and(is_incorrect)
    }

    /// Returns the line of an unrecognized answer that follows the unlabelled answer to a selected job.
    pub fn find_competing_answer(&self) -> Option<u32> {
        let selected = self.answers.iter().filter(|it| self.key.selected_results().contains(&it.0));
        let unlabelled = selected.filter(|it| self.output.values[it.1].part.is_none());
        unlabelled.filter(|it| self.output.values[it.1].role != Role::Answer).find_map(
            |(result, index)| {
                let mut later = self.list_unrecognized(result).filter(|(other, _)| other > index);
                let is_competitor =
                    |it: &ParsedValue| it.role == Role::Answer && !self.key.is_answer(it.number());
                later.find(|(_, value)| is_competitor(value)).map(|(_, value)| value.line)
            },
        )
    }

    /// Returns the line of part one's answer, if it follows part two's in one column without labels.
    pub fn find_swapped_answers(&self) -> Option<u32> {
        let by_part =
            self.answers.iter().sorted_by_key(|(result, _)| result.part.map(Part::number));
        let (first, second) = by_part.map(|&(_, index)| index).collect_tuple()?;
        let [first_value, second_value] = [first, second].map(|index| &self.output.values[index]);
        let has_both =
            |column: &Vec<u32>| [first, second].iter().all(|&it| column.contains(&(it as u32)));
        let is_unlabelled = first_value.part.or(second_value.part).is_none();
        (second < first && is_unlabelled && self.output.columns.iter().any(has_both))
            .then_some(first_value.line)
    }

    /// Returns the numbers of the lines that hold an unrecognized value.
    pub fn list_unrecognized_lines(&self) -> Vec<u32> {
        let indices = self.classes.iter().positions(|&class| class == Class::Unrecognized);
        indices.map(|index| self.output.values[index].line).dedup().collect()
    }
}

fn find_positions(
    key: &AnswerKey<'_>,
    output: &ParsedOutput,
    runs: &[&Alignment<'_>],
) -> Vec<Position> {
    let mut positions = vec![Position::Standalone; output.values.len()];
    for column in output.columns.iter().filter(|column| column.len() > 2 * COLUMN_MARGIN) {
        for (row, &index) in column.iter().enumerate() {
            let ParsedValue { role, context, .. } = output.values[index as usize];
            let is_inner_row = (COLUMN_MARGIN..column.len() - COLUMN_MARGIN).contains(&row);
            if role != Role::Answer && (is_inner_row || context == LineContext::WithNumbers) {
                positions[index as usize] = Position::InTable;
            }
        }
    }
    for Alignment { series, .. } in runs {
        let is_short = series.len() < MIN_RUN_COUNTS && !series.has_grids();
        for &index in series.indices {
            let value = &output.values[index as usize];
            let may_be_answer =
                is_short || value.role == Role::Answer && key.is_answer(value.number());
            positions[index as usize] =
                if may_be_answer { Position::InRunOrAnswer } else { Position::InRun };
        }
    }
    positions
}
