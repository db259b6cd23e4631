//! The entry point of a check, and its result.

use std::borrow::Cow;

use serde::Serialize;

use super::Diagnosis;
use crate::expected::{AnswerKey, ExpectedResult};
use crate::output::classify::Classification;
use crate::output::columns::align_columns;
use crate::output::comparison::Comparison;
use crate::output::parse::parse_output;
use crate::output::{Caveat, MatchingSeries, Outcome};

/// What a user submits for a check.
#[derive(Clone, Copy, Debug)]
pub enum Attempt<'a> {
    /// One number.
    Answer(u128),
    /// Everything that a program printed, after [`remove_escapes`](crate::remove_escapes).
    Output(&'a str),
}

impl<'a> Attempt<'a> {
    pub(crate) fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Answer(number) => number.to_string().into(),
            Self::Output(text) => text.into(),
        }
    }
}

/// The result for one job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Status {
    /// Its answer or its whole run is printed.
    #[serde(rename = "right")]
    Correct,
    /// Its answer or its run is incorrect.
    #[serde(rename = "wrong")]
    Incorrect,
    /// Neither is known.
    #[serde(rename = "unseen")]
    Unknown,
}

/// The result of a check.
#[derive(Debug, Serialize)]
pub struct Verdict {
    /// The overall result.
    pub outcome: Outcome,
    /// The jobs in scope.
    pub jobs: Vec<(ExpectedResult, Status)>,
    /// The first incorrect grid or count, and then the incorrect answers.
    pub diagnoses: Vec<Diagnosis>,
    /// The jobs whose correct answer is printed.
    pub answered: Vec<ExpectedResult>,
    /// The grids and counts that are correct.
    pub matching_series: Vec<MatchingSeries>,
    /// What else limits the outcome.
    pub caveats: Vec<Caveat>,
    /// The numbers of the lines with an unrecognized value and no diagnosis.
    pub unrecognized_lines: Vec<u32>,
}

impl Verdict {
    /// Returns the jobs that have `status`.
    pub fn list_jobs(&self, status: Status) -> Vec<ExpectedResult> {
        self.jobs.iter().filter(|job| job.1 == status).map(|job| job.0).collect()
    }
}

/// Compares `attempt` with the expected results in `key`.
pub fn check(key: &AnswerKey<'_>, attempt: Attempt<'_>) -> Verdict {
    let output = parse_output(key, &attempt.to_text(), matches!(attempt, Attempt::Output(_)));
    let alignments = align_columns(key, &output);
    let classification = Classification::new(key, &output, &alignments);
    let comparison = Comparison::new(&classification, &alignments);
    let outcome = comparison.get_outcome(key);
    let Comparison {
        completed, answered, matching_series, caveats, mut unrecognized_lines, ..
    } = comparison;

    let in_series =
        comparison.series_mismatch.map(|(it, first)| Diagnosis::for_series(key, it, first));
    let series_line = in_series.as_ref().map(|diagnosis| diagnosis.line);
    let in_answers =
        comparison.answer_mismatches.iter().filter(|it| Some(it.value.line) != series_line);
    let in_answers = in_answers.map(|mismatch| Diagnosis::for_answer(key, mismatch));
    let diagnoses = Vec::from_iter(in_series.into_iter().chain(in_answers));

    let get_status = |result: &ExpectedResult| match completed.contains(result) {
        _ if diagnoses.iter().any(|diagnosis| diagnosis.result == *result) => Status::Incorrect,
        true => Status::Correct,
        false => Status::Unknown,
    };
    let jobs = key.selected_results().iter().map(|result| (*result, get_status(result))).collect();
    unrecognized_lines.retain(|&line| diagnoses.iter().all(|diagnosis| diagnosis.line != line));
    Verdict { outcome, jobs, diagnoses, answered, matching_series, caveats, unrecognized_lines }
}
