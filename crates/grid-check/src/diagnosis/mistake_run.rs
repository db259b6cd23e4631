//! The states of a [`Mistake`](crate::Mistake) as a [`Run`], so that they are solved like any other.

use grid_core::job::Run;
use grid_core::{Grid, Limit, Search, Simulation, Window};
use rustc_hash::FxHashSet;

use crate::expected::{MistakeState, get_step_cost, hash_grid};

pub struct MistakeRun {
    later_states: Box<dyn Iterator<Item = MistakeState> + Send>,
    state: MistakeState,
    step: u64,
    /// In cell updates.
    remaining_work: u64,
}

impl MistakeRun {
    /// Starts at the first of `states`, and fails once `max_work` cell updates are spent.
    pub fn new(
        mut states: Box<dyn Iterator<Item = MistakeState> + Send>,
        max_work: u64,
    ) -> Option<Self> {
        Some(Self {
            state: states.next()?,
            later_states: states,
            step: 0,
            remaining_work: max_work,
        })
    }
}

impl Simulation for MistakeRun {
    fn advance(&mut self, steps: u64) -> Result<(), Limit> {
        for _ in 0..steps {
            let size = self.state.grid.as_ref().map(|grid| (grid.width(), grid.height()));
            let cost = get_step_cost(size, self.state.count);
            self.remaining_work = self.remaining_work.saturating_sub(cost);
            let next = (self.remaining_work > 0).then(|| self.later_states.next()).flatten();
            self.state = next.ok_or(Limit::Steps { most: self.step, unit: "steps" })?;
            self.step += 1;
        }
        Ok(())
    }

    fn steps(&self) -> u64 {
        self.step
    }

    fn count(&self) -> u128 {
        self.state.count
    }

    fn bounds(&self) -> Window {
        self.state.grid.as_ref().map_or_default(Grid::bounds)
    }

    fn cells(&self, window: Window) -> Result<Grid, Limit> {
        match &self.state.grid {
            Some(grid) if window == grid.bounds() => Ok(grid.clone()),
            _ => Err(Limit::Cells { width: window.width, height: window.height }),
        }
    }
}

impl Run for MistakeRun {
    fn search(&mut self, max_steps: u64) -> Search {
        let mut hashes = FxHashSet::default();
        for _ in 0..max_steps {
            let is_repeat =
                self.state.grid.as_ref().is_some_and(|it| !hashes.insert(hash_grid(it)));
            if is_repeat || self.advance(1).is_err() {
                return Search::Never;
            }
            if self.state.ends_search {
                return Search::Found;
            }
        }
        Search::Unfinished
    }
}
