//! Cycle detection in constant memory, with Brent's algorithm: compare every state with a
//! checkpoint, and replace the checkpoint each time the step count doubles.

use std::mem::swap;

use fearless_simd::Simd;

use crate::Cycle;
use crate::kernel::Kernel;

/// Most periods are at most 10, so the initial checkpoint is kept for longer than that.
const MIN_CHECKPOINT_STEP: u64 = 16;

/// Returns the first step after `step` whose levels replace the checkpoint.
pub fn find_next_checkpoint(step: u64) -> u64 {
    (step + 1).checked_next_power_of_two().unwrap_or(u64::MAX).max(MIN_CHECKPOINT_STEP)
}

/// A number of steps, and the number of flashes in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub steps: u64,
    pub flashes: u128,
}

#[derive(Clone, Debug)]
pub struct CycleDetector<K: Kernel> {
    initial: K::Levels,
    pub checkpoint: K::Levels,
    checkpoint_total: Counts,
    /// The counts of one period, once the checkpoint has recurred.
    pub cycle_delta: Option<Counts>,
}

impl<K: Kernel> CycleDetector<K> {
    pub fn new(initial: K::Levels) -> Self {
        let checkpoint = initial.clone();
        Self { initial, checkpoint, checkpoint_total: Counts::default(), cycle_delta: None }
    }

    /// Records the `levels` after `total.steps` steps. Returns `true` on first detecting the cycle.
    #[cfg_attr(optimised, inline(always))]
    pub fn record_step(&mut self, levels: &K::Levels, total: Counts) -> bool {
        if self.cycle_delta.is_some() {
            return false;
        }
        if *levels == self.checkpoint {
            self.cycle_delta = Some(Counts {
                steps: total.steps - self.checkpoint_total.steps,
                flashes: total.flashes - self.checkpoint_total.flashes,
            });
            return true;
        }
        if total.steps == find_next_checkpoint(total.steps - 1) {
            self.checkpoint.clone_from(levels);
            self.checkpoint_total = total;
        }
        false
    }

    /// Replays two copies of the levels, one period apart. They are first equal at the cycle's start.
    pub fn find_cycle<S: Simd>(&self, simd: S, kernel: &K) -> Option<Cycle> {
        let period = self.cycle_delta?.steps;
        let (mut kernel, mut other) = (kernel.clone(), self.initial.clone());
        kernel.levels_mut().clone_from(&self.initial);
        for _ in 0..period {
            self.advance_step(simd, &mut kernel);
        }
        let mut start = 0;
        while *kernel.levels_mut() != other {
            self.advance_step(simd, &mut kernel);
            swap(kernel.levels_mut(), &mut other);
            self.advance_step(simd, &mut kernel);
            start += 1;
        }
        Some(Cycle { start, period })
    }

    fn advance_step<S: Simd>(&self, simd: S, kernel: &mut K) {
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || kernel.run(simd, 1, &self.checkpoint),
        );
    }
}
