//! The interface that every automaton implements, and its resource limits.

use crate::bits::BANDS;
use crate::{Grid, Window};

/// The maximum size of an input: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The maximum memory of a run: 4 GiB.
pub const MAX_RUN_BYTES: u64 = 4 << 30;

/// A running automaton.
pub trait Simulation {
    /// Advances the state by `steps` steps.
    fn advance(&mut self, steps: u64) -> Result<(), Limit>;

    /// Returns the number of steps taken so far.
    fn steps(&self) -> u64;

    /// Returns the current value of the quantity that the puzzle asks for.
    ///
    /// A cumulative count can exceed `u64::MAX`, because a run skips whole periods of its cycle
    /// and so can reach step `u64::MAX`. A count of cells always fits in `u64`.
    fn count(&self) -> u128;

    /// Returns the smallest window that contains the whole state.
    fn bounds(&self) -> Window;

    /// Returns the symbols of the cells in `window`.
    fn cells(&self, window: Window) -> Result<Grid, Limit>;

    /// Returns the symbols of the whole state.
    fn grid(&self) -> Result<Grid, Limit> {
        self.cells(self.bounds())
    }

    /// Returns the period, once a cycle has been detected. From then on, no call of
    /// [`advance`](Self::advance) costs more than one period.
    fn period(&self) -> Option<u64> {
        None
    }

    /// Returns the cycle, once it has been detected. Finding its start may replay the run.
    fn cycle(&self) -> Option<Cycle> {
        None
    }
}

/// The state after step `start` is the first that recurs, which it does every `period` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first step of the cycle.
    pub start: u64,
    /// The length of the cycle.
    pub period: u64,
}

/// The result of a search for a target state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// The simulation has stopped at the target state.
    Found,
    /// The simulation has completed a cycle that does not contain the target state.
    Never,
    /// The step limit was reached first.
    Unfinished,
}

/// The error for a request that exceeds a resource limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's comment describes its fields")]
#[non_exhaustive]
pub enum Limit {
    /// A run would take more than `most` steps. `unit` is the puzzle's term for steps.
    #[error("a run is limited to {most} {unit}")]
    Steps { most: u64, unit: &'static str },
    /// A state would need more than this many bytes.
    #[error("the run needs more than the limit of {} GiB of memory", .0 >> 30)]
    Memory(u64),
    /// A generated input could exceed [`MAX_INPUT_BYTES`].
    #[error("an input is limited to {} MiB", MAX_INPUT_BYTES >> 20)]
    InputSize,
    /// An allocation failed.
    #[error("the run is out of memory")]
    OutOfMemory,
    /// A grid of `width` by `height` would have more than [`MAX_INPUT_BYTES`] cells.
    #[error("{width}x{height} cells are over the limit of {MAX_INPUT_BYTES} for one grid")]
    Cells { width: usize, height: usize },
}

impl Limit {
    /// Fails if simulating `width` by `height` cells could exceed [`MAX_RUN_BYTES`]. Only a single
    /// very long row can, because the short side is padded to [`BANDS`].
    #[doc(hidden)]
    pub fn check_grid(width: usize, height: usize) -> Result<(), Self> {
        /// The maximum memory per cell in any simulation, including its input and tables.
        const CELL_BYTES: u64 = 4;
        let cell_count = width.max(BANDS) as u64 * height.max(BANDS) as u64;
        (cell_count * CELL_BYTES <= MAX_RUN_BYTES).ok_or(Self::Memory(MAX_RUN_BYTES))
    }

    /// Returns `start + count`, or fails if that exceeds `max`. `unit` is the term for steps.
    #[doc(hidden)]
    pub fn checked_last_step(
        start: u64,
        count: u64,
        max: u64,
        unit: &'static str,
    ) -> Result<u64, Self> {
        start.checked_add(count).filter(|&last| last <= max).ok_or(Self::Steps { most: max, unit })
    }
}
