//! What the grader keeps of one run, and whether that run failed.

use grid_core::job::Part;
use itertools::Itertools;

use super::excerpt::{extract_excerpt, find_error_line};
use super::printed::{Candidate, Location, contains_number, find_candidates};
use super::{Failure, FailureKind, RunEnd, RunOutput, TestCase};
use crate::expected::{AnswerKey, ExpectedResult};
use crate::output::parse::{Role, remove_escapes};

pub struct RunRecord {
    pub case: TestCase,
    /// The results of the graded jobs, and then that of any other part.
    pub results: Vec<ExpectedResult>,
    /// The number of graded jobs: 1 or 2.
    pub job_count: usize,
    pub end: RunEnd,
    /// The numbers that a program printed. A function has none.
    pub candidates: Vec<Candidate>,
    /// For each of `results`, whether its answer is anywhere in either stream.
    pub is_printed: Vec<bool>,
    excerpt: Vec<String>,
    is_function: bool,
}

/// The job that a solution fails, and for a program the location of its answer to that job.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub job_index: usize,
    pub location: Option<Location>,
}

impl RunRecord {
    pub fn new(key: &AnswerKey<'_>, case: TestCase, output: RunOutput, is_function: bool) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(remove_escapes);
        let is_printed = |result: &ExpectedResult| {
            let number = result.answer.number().filter(|_| !output.end.is_stopped());
            number.is_some_and(|it| contains_number(&stdout, it) || contains_number(&stderr, it))
        };
        let prints_answer = output.end == RunEnd::Exited && !is_function;
        Self {
            case,
            results: key.results.clone(),
            job_count: key.selected_results().len(),
            candidates: if prints_answer {
                find_candidates(key, &stdout, &stderr)
            } else {
                Vec::new()
            },
            is_printed: key.results.iter().map(is_printed).collect(),
            excerpt: extract_excerpt(&output.end, &stdout, &stderr),
            end: output.end,
            is_function,
        }
    }

    pub fn find_candidate(&self, location: Location) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.locations.contains(&location))
    }

    pub fn get_number(&self, location: Location) -> Option<u128> {
        self.find_candidate(location)?.value.number()
    }

    /// Returns the candidates directly after the label of `part`, or for `None` after a word such as `answer`.
    pub fn list_labelled(&self, part: Option<Part>) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.candidates
            .iter()
            .filter(move |it| it.value.role == Role::Answer && it.value.part == part)
    }

    /// Whether the role and the label of `candidate` allow it to answer result `job_index`.
    pub fn is_eligible(&self, job_index: usize, Candidate { value, .. }: &Candidate) -> bool {
        let has_label =
            |it: &ExpectedResult| value.part.zip(it.part).is_none_or(|(label, part)| label == part);
        value.role.can_be_answer() && self.results.get(job_index).is_some_and(has_label)
    }

    /// Whether `candidate` is a correct answer to result `job_index`.
    pub fn is_answer(&self, job_index: usize, candidate: &Candidate) -> bool {
        self.is_eligible(job_index, candidate)
            && self.results[job_index].matches(candidate.value.number())
    }

    /// Returns the index of the first job that this run fails, whichever number is meant as its answer.
    pub fn find_failed_job(&self) -> Option<usize> {
        match self.end {
            RunEnd::Returned(number) => (!self.results[0].matches(Some(number))).then_some(0),
            RunEnd::Exited if !self.is_function => {
                self.is_printed[..self.job_count].iter().position(|it| !it)
            }
            _ => Some(0),
        }
    }

    /// Returns the solution's number for `target`.
    pub fn get_actual(&self, target: Target) -> Option<u128> {
        if let RunEnd::Returned(number) = self.end {
            Some(number)
        } else {
            self.get_number(target.location?)
        }
    }

    /// Whether this run fails the job of `target`. A wrong number at a location that was only guessed
    /// does not suffice if the answer is at another.
    pub fn fails(&self, target: Target) -> bool {
        if self.is_function || self.end != RunEnd::Exited {
            return self.find_failed_job().is_some();
        }
        let value =
            target.location.and_then(|location| self.find_candidate(location)).map(|it| it.value);
        match value.filter(|value| value.role == Role::Answer && value.part.is_some()) {
            Some(labelled) => !self.results[target.job_index].matches(labelled.number()),
            None => {
                !self.candidates.iter().any(|candidate| self.is_answer(target.job_index, candidate))
            }
        }
    }

    /// Returns the kind of failure, given that this run fails the job of `target`.
    pub fn get_failure_kind(&self, target: Target) -> FailureKind {
        match self.end {
            RunEnd::LoadFailed(_) | RunEnd::FunctionMissing => FailureKind::Load,
            RunEnd::TimedOut(_) | RunEnd::OutputLimit => FailureKind::Timeout,
            RunEnd::Crashed(_) | RunEnd::Threw(_) => FailureKind::Crash,
            RunEnd::Exited if self.is_function => FailureKind::Crash,
            _ if self.get_actual(target).is_some() => FailureKind::WrongAnswer,
            _ => FailureKind::MissingAnswer,
        }
    }

    /// Whether this run fails `target` in the same way as `original`: with a wrong number, with no
    /// number, with the same error, or by not ending.
    pub fn fails_like(&self, original: &Self, target: Target) -> bool {
        let get_signature = |record: &Self| {
            let kind = record.get_failure_kind(target);
            let index = find_error_line(&record.excerpt).filter(|_| kind == FailureKind::Crash);
            (
                kind,
                index.map(|it| record.excerpt[it].chars().filter(|it| it.is_alphabetic()).join("")),
            )
        };
        // If a line is missing, the other part's answer may have moved to the location.
        let other_part = self.results.get(1 - target.job_index);
        let has_moved = self.candidates.len() < original.candidates.len()
            && other_part.is_some_and(|result| result.matches(self.get_actual(target)));
        self.fails(target) && !has_moved && get_signature(self) == get_signature(original)
    }

    pub fn to_failure(&self, target: Target) -> Failure {
        Failure {
            kind: self.get_failure_kind(target),
            case: self.case.clone(),
            expected: self.results[target.job_index],
            actual: self.get_actual(target),
            end: self.end.clone(),
            excerpt: self.excerpt.clone(),
            prints_expected: self.is_printed[target.job_index],
        }
    }
}
