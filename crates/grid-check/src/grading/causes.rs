//! Finds what the failing runs of a solution share, for bugs that are not in the rules of the puzzle.

use grid_core::text::split_lines;
use itertools::Itertools;
use serde::Serialize;

use super::record::{RunRecord, Target};
use super::{Plan, TestCase};

/// With fewer passes, the failing run may be the longest by chance.
const MIN_SHORTER_PASSES: usize = 8;

/// With fewer graded passes or failures, their shapes may differ by chance.
const MIN_RUNS_PER_SHAPE: usize = 2;

/// A property of a solution that explains its failure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Cause {
    /// The failing call of a function passes in a process of its own.
    EarlierCall,
    /// It has the same number for inputs with different answers.
    IgnoresInput,
    /// It always has the result for this number of steps, whichever it is given.
    FixedSteps(u64),
    /// A search fails only on a longer run than all that passed, of which the longest ends on this step.
    LongerSearch(u64),
    /// It fails only on grids that are not square.
    NonSquare,
}

/// Returns the first cause that fits all `records`, among which are `graded` and the reported `failure`.
pub fn find_cause(
    plan: &Plan<'_>,
    records: &[RunRecord],
    graded: &[&RunRecord],
    failure: &RunRecord,
    target: Target,
) -> Option<Cause> {
    let get_result = |record: &RunRecord| record.results[target.job_index];
    let actual = records.iter().map(|record| record.get_actual(target)).all_equal_value();
    if actual.is_ok_and(|number| number.is_some())
        && !records.iter().map(|it| get_result(it).answer).all_equal()
    {
        return Some(Cause::IgnoresInput);
    }
    let has_full_result = |record: &RunRecord| {
        let results = plan.solve_case(&TestCase { steps: plan.steps, ..record.case.clone() });
        results.is_some_and(|results| results[target.job_index].matches(record.get_actual(target)))
    };
    if let Some(steps) = plan.steps
        && records.iter().all(has_full_result)
    {
        return Some(Cause::FixedSteps(steps));
    }
    let passed = records.iter().filter(|record| !record.fails(target));
    if let Some(longest) = passed.clone().map(|record| get_result(record).last_step).max()
        && get_result(failure).job.steps().is_none()
        && longest < get_result(failure).last_step
        && passed.count() >= MIN_SHORTER_PASSES
    {
        return Some(Cause::LongerSearch(longest));
    }
    let count_runs = |shape: bool, fails: bool| {
        graded
            .iter()
            .filter(|record| (is_square(&record.case), record.fails(target)) == (shape, fails))
            .count()
    };
    let is_split_by_shape = count_runs(true, true) == 0
        && count_runs(true, false).min(count_runs(false, true)) >= MIN_RUNS_PER_SHAPE;
    (plan.exercise.alphabet.is_some() && is_split_by_shape && !is_square(&failure.case))
        .then_some(Cause::NonSquare)
}

pub fn is_square(case: &TestCase) -> bool {
    let rows = split_lines(case.text.trim_end());
    rows.clone().next().map(str::len) == Some(rows.count())
}
