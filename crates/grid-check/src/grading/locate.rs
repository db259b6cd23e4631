//! Locates a program's answer across its runs.
//!
//! One output cannot show which number is meant, but a location that holds the expected answer in
//! every run is no coincidence. It is the answer unless another number has a better claim.

use grid_core::job::Part;
use itertools::Itertools;

use super::printed::{Candidate, Location};
use super::record::RunRecord;
use crate::output::parse::{LineContext, Role};

/// A later number that is within 1, or this fraction, of the answer in every run may be a wrong answer.
const MAX_RIVAL_ERROR: f64 = 0.1;

pub enum LocateResult {
    Found(Location),
    /// In the run with this index, the part's label has another value, at this location.
    Contradicted(usize, Location),
    /// The run with this index is the first that shows why no location is certain.
    Ambiguous(usize),
}

/// Locates the answer to result `job_index` of `records`, each of which prints that number somewhere.
pub fn locate_answer(records: &[RunRecord], job_index: usize) -> LocateResult {
    let consistent = find_consistent(records, job_index);
    let other_part = find_consistent(records, 1 - job_index);
    let is_other_part =
        |candidate: &Candidate| other_part.iter().any(|(it, _)| candidate.locations.contains(it));
    let last_labelled = consistent.iter().rfind(|(_, candidate)| candidate.value.part.is_some());
    let part = records[0].results[job_index].part.or(last_labelled.and_then(|it| it.1.value.part));

    // The last value with the part's label outranks all others, and then the last with `answer`.
    for (index, record) in records.iter().enumerate() {
        let unlabelled_answer = || {
            let mut answers = record.list_labelled(None).filter(|_| last_labelled.is_none());
            answers.rfind(|candidate| !is_other_part(candidate))
        };
        let top =
            part.and_then(|_| record.list_labelled(part).next_back()).or_else(unlabelled_answer);
        match top.filter(|top| !record.results[job_index].matches(top.value.number())) {
            Some(top) if is_wrong_answer(records, index, job_index, top) => {
                return LocateResult::Contradicted(index, top.locations[0]);
            }
            Some(_) => return LocateResult::Ambiguous(index),
            None => {}
        }
    }
    if let Some(&(location, _)) = last_labelled {
        return LocateResult::Found(location);
    }
    let Some(&(location, answer)) = consistent.last() else {
        let lengths = 1..=records.len();
        return LocateResult::Ambiguous(
            lengths
                .take_while(|&it| !find_consistent(&records[..it], job_index).is_empty())
                .count(),
        );
    };
    let is_rival = |rival: &Candidate| {
        let follows_series =
            answer.is_in_series && location.row < 0 && rival.value.line > answer.value.line;
        !is_other_part(rival) && is_possible_answer(records, job_index, rival, follows_series)
    };
    let mut later =
        records[0].candidates.iter().skip_while(|it| !it.locations.contains(&location)).skip(1);
    if later.any(is_rival) || is_out_of_order(records, job_index, &consistent, &other_part) {
        return LocateResult::Ambiguous(0);
    }
    LocateResult::Found(location)
}

/// Returns the locations that hold the answer to result `job_index` in all `records`, each with its
/// candidate in the first.
pub fn find_consistent(records: &[RunRecord], job_index: usize) -> Vec<(Location, &Candidate)> {
    let holds_answer = |location| {
        records.iter().all(|record| {
            record
                .find_candidate(location)
                .is_some_and(|candidate| record.is_answer(job_index, candidate))
        })
    };
    let candidates = records.first().into_iter().flat_map(|record| {
        record.candidates.iter().filter(move |candidate| record.is_answer(job_index, candidate))
    });
    let locations =
        candidates.flat_map(|it| it.locations.iter().rev().map(move |&location| (location, it)));
    locations.filter(|&(location, _)| holds_answer(location)).collect()
}

/// Whether `labelled`, in the run at `index`, is certainly meant as the answer. It may instead be a
/// self-test's constant, a progress line, a statistic under a heading, or one of two results.
fn is_wrong_answer(
    records: &[RunRecord],
    index: usize,
    job_index: usize,
    labelled: &Candidate,
) -> bool {
    let (record, value) = (&records[index], labelled.value);
    let has_same_label = |other: &&Candidate| other.value.part == value.part;
    value.part.is_some()
        && value.context != LineContext::Alone
        && !labelled.is_in_series
        && !is_constant(records, labelled.locations[0])
        && !record
            .candidates
            .iter()
            .filter(has_same_label)
            .any(|it| record.is_answer(job_index, it))
}

fn is_constant(records: &[RunRecord], location: Location) -> bool {
    records.iter().map(|record| record.get_number(location)).all_equal()
}

/// Whether `rival`, which follows the located answer, may be the program's incorrect result. After a
/// series, any later line may, other than a constant number of steps or a date. Otherwise it has to
/// be close to the answer in every run.
fn is_possible_answer(
    records: &[RunRecord],
    job_index: usize,
    rival: &Candidate,
    follows_series: bool,
) -> bool {
    let (location, value) = (rival.locations[0], rival.value);
    let get_error = |record: &RunRecord| {
        let expected = record.results[job_index].answer.number()?;
        let max_error = (expected as f64 * MAX_RIVAL_ERROR).max(1.0);
        Some(record.get_number(location)?.abs_diff(expected) as f64 / max_error)
    };
    let errors = records.iter().map(get_error).collect_vec();
    let is_close = errors.iter().all(|error| error.is_some_and(|error| error <= 1.0));
    let is_setting = value.role != Role::Plain && is_constant(records, location);
    value.part.is_none()
        && value.role != Role::Diagnostic
        && errors.iter().any(|&error| error != Some(0.0))
        && (is_close || follows_series && !is_setting)
}

/// Whether the unlabelled answers to the parts are in reverse order. If only one part is graded, that
/// matters only where no word tells the two apart.
fn is_out_of_order(
    records: &[RunRecord],
    job_index: usize,
    own: &[(Location, &Candidate)],
    other: &[(Location, &Candidate)],
) -> bool {
    let record = &records[0];
    let get_index = |location: &Location| {
        record.candidates.iter().position(|it| it.locations.contains(location))
    };
    let is_first = record.results[job_index].part == Some(Part::One);
    let is_swapped = |((own, _), (other, candidate)): (&(Location, _), &(Location, &Candidate))| {
        let are_compared = record.job_count == 2 || own.template == other.template;
        are_compared
            && candidate.value.part.is_none()
            && (get_index(own) > get_index(other)) == is_first
    };
    !other.is_empty() && own.iter().cartesian_product(other).all(is_swapped)
}

/// Returns the number that `record` most likely means as the incorrect answer to result `job_index`.
/// `earlier` are the runs that passed.
pub fn guess_answer<'a>(
    record: &'a RunRecord,
    earlier: &[RunRecord],
    job_index: usize,
) -> Option<&'a Candidate> {
    let expected = record.results[job_index];
    let established = find_consistent(earlier, job_index);
    let labelled = expected.part.and_then(|part| record.list_labelled(Some(part)).next_back());
    if labelled.is_some() || !established.is_empty() {
        return labelled
            .or_else(|| established.iter().rev().find_map(|it| record.find_candidate(it.0)));
    }
    let rank = |candidate: &&Candidate| {
        let value = candidate.value;
        let ratio = value.number().zip(expected.answer.number()).map(|(actual, expected)| {
            actual.max(expected).saturating_add(1).saturating_mul(100) / (actual.min(expected) + 1)
        });
        let is_other_part = record.is_answer(1 - job_index, candidate);
        let is_statistic = value.role == Role::Metadata;
        (
            is_other_part,
            value.role != Role::Answer,
            is_statistic,
            candidate.is_in_series,
            ratio.unwrap_or(u128::MAX),
        )
    };
    let eligible = record.candidates.iter().filter(|it| record.is_eligible(job_index, it));
    // If both parts are graded, the correct answer to one is not also the wrong answer to the other.
    eligible
        .filter(|it| record.job_count == 1 || !record.is_answer(1 - job_index, it))
        .rev()
        .min_by_key(rank)
}
