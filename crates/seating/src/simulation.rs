//! Round counting and cycle detection. The neighbour relation is symmetric under both rules, so
//! every run ends in a cycle of period 1 or 2, and needs no round limit.

use fearless_simd::{Simd, dispatch};
use grid_core::bits::SimdLevel;

use crate::kernel::Kernel;
use crate::{Cycle, Grid, Layout, Limit, Rule, Search, Simulation, Window};

/// The simulation of a [`Layout`]. Its count is the number of occupied seats.
#[derive(Clone, Debug)]
pub struct Rounds {
    simd_level: SimdLevel,
    kernel: Kernel,
    round: u64,
    cycle: Option<Cycle>,
}

impl Rounds {
    pub(crate) fn new(layout: &Layout, rule: Rule, simd_level: SimdLevel) -> Self {
        let kernel = dispatch!(simd_level, simd => Kernel::new(simd, layout.grid(), rule));
        Self { simd_level, kernel, round: 0, cycle: None }
    }

    /// Advances by at most `max_rounds`. Stops after the last round that changes a seat, or at the
    /// first repeated state.
    ///
    /// ```
    /// use seating::{Layout, Rule, Search, Simulation};
    ///
    /// let mut rounds = "LLL\nLLL".parse::<Layout>()?.simulate(Rule::Adjacent);
    /// assert_eq!(rounds.settle(100), Search::Found);
    /// assert_eq!((rounds.steps(), rounds.count()), (2, 4));
    /// # Ok::<(), seating::ParseError>(())
    /// ```
    pub fn settle(&mut self, max_rounds: u64) -> Search {
        let last_round = self.round.saturating_add(max_rounds);
        dispatch!(self.simd_level, simd => self.advance_to(simd, last_round));
        match self.period() {
            Some(1) => Search::Found,
            Some(_) => Search::Never,
            None => Search::Unfinished,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn advance_to<S: Simd>(&mut self, simd: S, last_round: u64) {
        while self.round < last_round && self.cycle.is_none() {
            if self.round < 2 {
                self.kernel.invalidate_blocks();
            }
            self.kernel.advance_round(simd);
            self.round += 1;
            match self.kernel.period() {
                Some(1) => {
                    // A round that changes nothing is not counted.
                    self.round -= 1;
                    self.cycle = Some(Cycle { start: self.round, period: 1 });
                }
                Some(period) if self.round >= period => {
                    self.cycle = Some(Cycle { start: self.round - period, period });
                }
                _ => {}
            }
        }
        self.kernel.update_count(simd);
    }
}

impl Simulation for Rounds {
    fn advance(&mut self, rounds: u64) -> Result<(), Limit> {
        let last_round = Limit::checked_last_step(self.round, rounds, u64::MAX, "rounds")?;
        self.settle(rounds);
        // If `settle` stopped early, the remaining rounds alternate between the last two states.
        if (last_round - self.round) % 2 == 1 {
            self.kernel.swap_states();
        }
        self.round = last_round;
        Ok(())
    }

    fn steps(&self) -> u64 {
        self.round
    }

    fn count(&self) -> u128 {
        self.kernel.occupied_count().into()
    }

    fn bounds(&self) -> Window {
        self.kernel.bounds()
    }

    fn cells(&self, window: Window) -> Result<Grid, Limit> {
        self.kernel.draw(self.simd_level, window)
    }

    fn period(&self) -> Option<u64> {
        self.cycle.map(|cycle| cycle.period)
    }

    fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }
}
