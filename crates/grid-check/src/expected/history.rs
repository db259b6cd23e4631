//! Random access to the steps of a run.
//!
//! An output may name any step, so the simulation is limited. The limit counts cell updates and not
//! seconds, so that a verdict is the same on every machine.

use std::hash::BuildHasher;

use grid_core::Grid;
use grid_core::job::Run;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

/// The minimum cost of a step, in cell updates.
const MIN_STEP_COST: u64 = 1000;

/// What a program prints after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Quantity {
    /// The cells.
    Grid,
    /// The puzzle's count.
    Count,
    /// The absolute change of the count in that step.
    Delta,
}

/// Hashes the cells of `grid`, so that grids and counts compare alike.
pub fn hash_grid(grid: &Grid) -> u64 {
    FxBuildHasher.hash_one(grid.cells())
}

/// Returns the area of a grid of `size`, or if it is unbounded its `count` of live cells.
pub fn get_cell_count(size: Option<(usize, usize)>, count: u128) -> u64 {
    size.map_or(count as u64, |(width, height)| (width * height) as u64)
}

/// Returns the work of one step: [`get_cell_count`], and at least [`MIN_STEP_COST`].
pub fn get_step_cost(size: Option<(usize, usize)>, count: u128) -> u64 {
    get_cell_count(size, count).max(MIN_STEP_COST)
}

/// A run that is simulated on demand, and remembers each step.
pub struct StateHistory {
    run: Box<dyn Run>,
    size: Option<(usize, usize)>,
    hashes_grids: bool,
    remaining_work: u64,
    /// The count and the grid's hash after each step so far.
    states: Vec<(u128, u64)>,
    steps_by_hash: FxHashMap<u64, u64>,
    /// Set once the last of `states` repeats an earlier one. Later steps are then extrapolated.
    period: Option<u64>,
}

impl StateHistory {
    /// Takes a `run` at step 0. Only with `hashes_grids` can it compare grids and detect a cycle.
    pub fn new(
        run: Box<dyn Run>,
        size: Option<(usize, usize)>,
        hashes_grids: bool,
        max_work: u64,
    ) -> Self {
        Self {
            run,
            size,
            hashes_grids,
            remaining_work: max_work,
            states: Vec::new(),
            steps_by_hash: FxHashMap::default(),
            period: None,
        }
    }

    /// Returns `quantity` after `step`, with a grid as its hash, or `None` beyond the work limit.
    pub fn get(&mut self, quantity: Quantity, step: u64) -> Option<u128> {
        while self.states.len() as u64 <= step && self.period.is_none() {
            self.record_next_state()?;
        }
        let (last_step, period) = (self.states.len() as u64 - 1, self.period.unwrap_or(1));
        let skipped_periods = step.saturating_sub(last_step).div_ceil(period);
        let (count, hash) = self.states[(step - skipped_periods * period) as usize];
        let [start_count, end_count] =
            [last_step.saturating_sub(period), last_step].map(|step| self.states[step as usize].0);
        let count = count + end_count.saturating_sub(start_count) * u128::from(skipped_periods);
        Some(match quantity {
            Quantity::Grid => hash.into(),
            Quantity::Count => count,
            Quantity::Delta => count.abs_diff(self.get(Quantity::Count, step.saturating_sub(1))?),
        })
    }

    fn record_next_state(&mut self) -> Option<()> {
        let step = (self.remaining_work > 0).then_some(self.states.len() as u64)?;
        self.run.advance(step - self.run.steps()).ok()?;
        let count = self.run.count();
        let hash = if self.hashes_grids { Some(hash_grid(&self.run.grid().ok()?)) } else { None };
        self.remaining_work = self.remaining_work.saturating_sub(get_step_cost(self.size, count));
        let earlier_step = hash.and_then(|hash| self.steps_by_hash.insert(hash, step));
        self.period = earlier_step.map(|earlier_step| step - earlier_step);
        self.states.push((count, hash.unwrap_or(0)));
        Some(())
    }
}
