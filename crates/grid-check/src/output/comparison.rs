//! Summarizes a classified output: what is correct, what is incorrect, and the resulting outcome.

use std::ops::RangeInclusive;

use grid_core::job::RuleId;
use itertools::Itertools;
use serde::Serialize;

use super::align::{Alignment, ItemMismatch};
use super::classify::Classification;
use super::mismatch::{AnswerMismatch, MismatchFinder, SeriesStatus};
use super::transform::GridTransform;
use crate::expected::{AnswerKey, ExpectedResult, Quantity, Scope};

/// The overall result of a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The job is complete, and no recognized value is incorrect.
    Match,
    /// A grid, a count or an answer is incorrect.
    Difference,
    /// Nothing is certainly incorrect, but the output does not show that the job is complete.
    Incomplete,
    /// Nothing could be compared.
    #[default]
    #[serde(rename = "error")]
    Unreadable,
}

/// A reason why an output may not be a match, although nothing in it is certainly incorrect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Caveat {
    /// This line reports an error.
    Error(u32),
    /// The grid or count on this line differs from the run, but may belong to something else.
    Ambiguous(u32),
    /// This line is labelled as an answer, and differs from an unlabelled correct one before it.
    CompetingAnswer(u32),
    /// This line has the answer to part one, after that to part two, and neither has a label.
    SwappedAnswers(u32),
    /// The text is source code, and not output.
    SourceCode,
    /// A limit prevented checking from this line on.
    LimitReached(u32),
    /// The grids are transformed, and were not compared. This allows a match only if every selected
    /// job is complete.
    Transformed(GridTransform),
    /// A run of this rule stops after this step, outside any completed job. This allows a match only if
    /// every selected job is complete.
    EarlyStop(RuleId, u64),
}

/// Printed grids or counts that are correct.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchingSeries {
    /// What was printed after each step.
    pub quantity: Quantity,
    /// The rule that the series follows.
    pub rule: RuleId,
    /// The first and the last step.
    pub steps: RangeInclusive<u64>,
}

/// The result of comparing an output with an answer key, before diagnosis.
pub struct Comparison<'a> {
    /// The jobs whose answer or whole run is printed.
    pub completed: Vec<ExpectedResult>,
    /// The jobs whose answer is printed.
    pub answered: Vec<ExpectedResult>,
    pub matching_series: Vec<MatchingSeries>,
    /// The first incorrect grid or count.
    pub series_mismatch: Option<(&'a Alignment<'a>, ItemMismatch)>,
    pub answer_mismatches: Vec<AnswerMismatch<'a>>,
    pub caveats: Vec<Caveat>,
    pub unrecognized_lines: Vec<u32>,
}

impl<'a> Comparison<'a> {
    /// Takes the `alignments` that `classification` was made from.
    pub fn new(classification: &'a Classification<'a>, alignments: &'a [Alignment<'a>]) -> Self {
        let Classification { key, output, runs, answers, completed, .. } = classification;
        let finder = MismatchFinder::new(classification);

        let mut mismatches =
            alignments.iter().filter_map(|it| Some((it, it.mismatch?))).collect_vec();
        let grids = mismatches.iter().find(|(alignment, _)| alignment.series.has_grids());
        let transform = grids.and_then(|(alignment, _)| GridTransform::detect(key, alignment));
        mismatches.retain(|(alignment, _)| transform.is_none() || !alignment.series.has_grids());
        // The sort is stable and the grids are column 0, so they precede the counts of their step.
        mismatches.sort_by_key(|(it, mismatch)| (!it.shows_run(), it.rule.0, mismatch.step));
        let find_first = |status| {
            mismatches
                .iter()
                .copied()
                .find(|&(it, first)| finder.get_series_status(it, first) == status)
        };

        let mut answer_mismatches = finder.find_answer_mismatches();
        let beyond_search =
            answer_mismatches.extract_if(.., |AnswerMismatch { value, results }| {
                results.iter().any(|result| result.is_beyond_search(value.number()))
            });
        let mut checked = alignments.iter().filter(|it| it.shows_run() || it.series.has_grids());
        let unchecked_value = (beyond_search.last().map(|mismatch| mismatch.value))
            .or_else(|| checked.find_map(|it| Some(it.series.get_value(it.unchecked_item?))));

        let runs = runs.iter().filter(|run| run.last_matching_step() > Some(0));
        let mut run_ends = runs.clone().filter_map(|run| run.get_end_if_matching());
        let early_stop =
            run_ends.rfind(|&(rule, step)| !completed.iter().any(|it| it.covers(rule, step)));
        let ambiguous =
            find_first(SeriesStatus::Ambiguous).map(|(it, first)| it.series.get_value(first.item));
        let caveats = [
            output.is_source_code.then_some(Caveat::SourceCode),
            output.error_line.map(Caveat::Error),
            classification.find_competing_answer().map(Caveat::CompetingAnswer),
            classification.find_swapped_answers().map(Caveat::SwappedAnswers),
            ambiguous.map(|value| Caveat::Ambiguous(value.line)),
            unchecked_value
                .map(|value| value.line)
                .or(output.truncated_line)
                .map(Caveat::LimitReached),
            transform.map(Caveat::Transformed),
            early_stop.map(|(rule, step)| Caveat::EarlyStop(rule, step)),
        ];
        let to_matching = |run: &&Alignment<'_>| {
            let steps = run.matching_steps.clone()?;
            Some(MatchingSeries { quantity: run.quantity, rule: run.rule, steps })
        };
        Self {
            completed: completed.clone(),
            answered: answers.iter().map(|&(result, _)| result).collect(),
            matching_series: runs.filter_map(to_matching).collect(),
            series_mismatch: find_first(SeriesStatus::Incorrect),
            answer_mismatches,
            caveats: caveats.into_iter().flatten().collect(),
            unrecognized_lines: classification.list_unrecognized_lines(),
        }
    }

    pub fn get_outcome(&self, key: &AnswerKey<'_>) -> Outcome {
        let selected = key.selected_results();
        let completed_count = selected.iter().filter(|it| self.completed.contains(it)).count();
        let is_complete = if completed_count == selected.len() {
            self.caveats
                .iter()
                .all(|it| matches!(it, Caveat::Transformed(_) | Caveat::EarlyStop(..)))
        } else {
            let is_unambiguous = self.caveats.is_empty() && self.unrecognized_lines.is_empty();
            key.scope == Scope::Either && completed_count > 0 && is_unambiguous
        };
        let correct_count = completed_count + self.answered.len() + self.matching_series.len();
        if self.series_mismatch.is_some() || !self.answer_mismatches.is_empty() {
            Outcome::Difference
        } else if is_complete {
            Outcome::Match
        } else if correct_count > 0
            || self.caveats.iter().any(|it| matches!(it, Caveat::LimitReached(_)))
        {
            Outcome::Incomplete
        } else {
            Outcome::Unreadable
        }
    }
}
