//! Finds the common mistakes that reproduce all runs of a solution.

use grid_core::Grid;
use grid_core::job::Run;
use itertools::Itertools;
use serde::Serialize;

use super::record::{RunRecord, Target};
use super::{FailureKind, Plan};
use crate::diagnosis::mistakes::{MistakeCandidate, list_candidates, solve_candidates};
use crate::expected::MistakeInfo;

/// The first state in which a mistake's run differs from the correct one.
#[derive(Debug, Serialize)]
pub struct Divergence {
    /// The step of that state.
    pub step: u64,
    /// The mistake's count there.
    pub count: u128,
    /// The mistake's grid there, unless the puzzle is unbounded.
    pub grid: Option<String>,
}

/// Returns the mistakes that give the result of `failure`, and contradict none of `records`.
pub fn find_mistakes<'a>(
    plan: &Plan<'_>,
    failure: &RunRecord,
    records: impl Iterator<Item = &'a RunRecord>,
    target: Target,
) -> Vec<MistakeInfo> {
    let matching = compare_mistakes(plan, failure, target, |_| true)
        .into_iter()
        .filter(|&(_, matches)| matches);
    let mut mistakes = Vec::from_iter(matching.map(|(info, _)| info));
    for record in records {
        if mistakes.is_empty() {
            break;
        }
        for (info, matches) in compare_mistakes(plan, record, target, |it| mistakes.contains(it)) {
            mistakes.retain(|mistake| *mistake != info || matches);
        }
    }
    // Many mistakes never end, so a timeout is evidence only if it singles one out.
    let is_ambiguous =
        failure.get_actual(target).is_none() && !mistakes.iter().map(|it| it.name).all_equal();
    if is_ambiguous { Vec::new() } else { mistakes }
}

/// Returns each mistake that `is_selected`, with whether it gives the result of `record`. A mistake
/// without an answer matches a timeout. Those that cannot be compared are omitted.
fn compare_mistakes(
    plan: &Plan<'_>,
    record: &RunRecord,
    target: Target,
    is_selected: impl Fn(&MistakeInfo) -> bool,
) -> Vec<(MistakeInfo, bool)> {
    let (result, actual) = (record.results[target.job_index], record.get_actual(target));
    let has_result = actual.is_some() || record.get_failure_kind(target) == FailureKind::Timeout;
    let mut candidates = Vec::new();
    if let Some(key) = plan.create_key(&record.case).filter(|_| has_result) {
        candidates = list_candidates(&key, result);
        candidates.retain(|candidate| is_selected(&candidate.info));
        solve_candidates(&key, &mut candidates);
    }
    // With a fixed number of steps, a mistake lacks an answer only because of the work limit.
    candidates.retain(|candidate| candidate.answer.is_some() || result.job.steps().is_none());
    let compare = |candidate: MistakeCandidate| (candidate.info, candidate.answer == actual);
    candidates.into_iter().map(compare).collect()
}

/// Returns where `mistake` departs from the correct run of the case of `record`.
pub fn find_divergence(
    plan: &Plan<'_>,
    record: &RunRecord,
    target: Target,
    mistake: &MistakeInfo,
) -> Option<Divergence> {
    let (key, result) = (plan.create_key(&record.case)?, record.results[target.job_index]);
    let mut candidate = list_candidates(&key, result).into_iter().find(|it| it.info == *mistake)?;
    let mut runs = [candidate.take_run()?, key.input.start_run(result.job.rule)];
    let get_state = |run: &dyn Run| (run.count(), key.size.and_then(|_| run.grid().ok()));
    for step in 0..=result.max_printed_step() {
        runs.iter_mut().try_for_each(|run| run.advance(step - run.steps())).ok()?;
        let (count, grid) = get_state(&*runs[0]);
        if (count, grid.clone()) != get_state(&*runs[1]) {
            // A mistake may keep levels above 9, which have no symbol.
            let is_printable = |it: &Grid| {
                it.cells()
                    .iter()
                    .all(|&cell| plan.exercise.alphabet.is_some_and(|it| it.contains(cell)))
            };
            return Some(Divergence {
                step,
                count,
                grid: grid.filter(is_printable).map(|it| it.to_string()),
            });
        }
    }
    None
}
