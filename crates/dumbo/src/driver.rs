//! Drives a kernel to a given step, or to the next step in which all octopuses flash.

use fearless_simd::{Simd, dispatch};
use grid_core::bits::SimdLevel;

use crate::cycle::{Counts, CycleDetector, find_next_checkpoint};
use crate::kernel::Kernel;
use crate::{Cycle, Search};

#[derive(Clone, Debug)]
pub struct Driver<K: Kernel> {
    pub simd_level: SimdLevel,
    pub kernel: K,
    pub total: Counts,
    pub detector: CycleDetector<K>,
    has_synced: bool,
}

impl<K: Kernel> Driver<K> {
    pub fn new(simd_level: SimdLevel, mut kernel: K) -> Self {
        let total = Counts::default();
        let detector = CycleDetector::new(kernel.levels_mut().clone());
        Self { simd_level, kernel, total, detector, has_synced: false }
    }

    pub fn advance_to(&mut self, last_step: u64) {
        self.skip_cycles(last_step);
        while self.total.steps < last_step {
            self.advance_to_event(last_step);
            self.skip_cycles(last_step);
        }
    }

    /// Advances to the next step in which all octopuses flash, but not past `last_step`.
    pub fn find_sync(&mut self, last_step: u64) -> Search {
        loop {
            if self.detector.cycle_delta.is_some() && !self.has_synced {
                return Search::Never;
            }
            if self.total.steps == last_step {
                return Search::Unfinished;
            }
            if self.advance_to_event(last_step) {
                return Search::Found;
            }
        }
    }

    pub fn find_cycle(&self) -> Option<Cycle> {
        dispatch!(self.simd_level, simd => self.detector.find_cycle(simd, &self.kernel))
    }

    /// Skips the whole periods that fit before `last_step`, since they change only the totals.
    fn skip_cycles(&mut self, last_step: u64) {
        if let Some(delta) = self.detector.cycle_delta {
            let cycle_count = (last_step - self.total.steps) / delta.steps;
            self.total.steps += cycle_count * delta.steps;
            self.total.flashes += u128::from(cycle_count) * delta.flashes;
        }
    }

    /// Advances until a sync, the cycle's detection, or `last_step`. Returns `true` for a sync.
    fn advance_to_event(&mut self, last_step: u64) -> bool {
        dispatch!(self.simd_level, simd => self.run_kernel(simd, last_step))
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_kernel<S: Simd>(&mut self, simd: S, last_step: u64) -> bool {
        loop {
            let steps = self.total.steps;
            let max_steps = last_step.min(find_next_checkpoint(steps)) - steps;
            let batch = self.kernel.run(simd, max_steps, &self.detector.checkpoint);
            self.total.steps += batch.steps;
            self.total.flashes += batch.flashes;
            self.has_synced |= batch.is_synced;
            let found_cycle = self.detector.record_step(self.kernel.levels_mut(), self.total);
            if batch.is_synced || found_cycle || self.total.steps == last_step {
                return batch.is_synced;
            }
        }
    }
}
