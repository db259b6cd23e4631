//! The SIMD kernels, for small and for large caverns.

mod flashes;
mod large;
mod small;

use std::fmt::Debug;

use fearless_simd::Simd;
use grid_core::bits::SimdLevel;

pub use self::large::Large;
pub use self::small::Small;
use crate::{Grid, Limit, Window};

/// A representation of a cavern, with its step function.
pub trait Kernel: Clone {
    /// The energy levels, which determine all later steps.
    type Levels: Clone + PartialEq + Debug;

    fn levels_mut(&mut self) -> &mut Self::Levels;

    fn draw(&self, simd_level: SimdLevel, window: Window) -> Result<Grid, Limit>;

    /// Takes from 1 to `max_steps` steps, and none after a sync or after the levels equal
    /// `checkpoint`. The kernel owns the loop, so that it can keep the levels in registers.
    fn run<S: Simd>(&mut self, simd: S, max_steps: u64, checkpoint: &Self::Levels) -> Batch;
}

/// The result of [`Kernel::run`].
#[derive(Default)]
pub struct Batch {
    pub steps: u64,
    pub flashes: u128,
    /// Whether all octopuses flashed in the last step.
    pub is_synced: bool,
}
