//! Generates random caverns that resemble real inputs.

use grid_core::Rng;

use crate::{Cavern, Grid, Limit, Search};

/// The step by which a generated cavern must synchronise.
const MAX_SYNC_STEP: u64 = 1000;

/// The total number of cells over all attempts, which bounds the time for any size.
const CELL_BUDGET: usize = 100_000;

impl Cavern {
    /// Returns `width` by `height` random levels, and whether rejection sampling found ones that
    /// synchronise, which is rare for a large cavern. The result depends only on the arguments.
    ///
    /// ```
    /// let (cavern, synchronises) = dumbo::Cavern::generate(10, 10, 7)?;
    /// assert!(synchronises && cavern.first_sync().is_ok());
    /// # Ok::<(), dumbo::Limit>(())
    /// ```
    pub fn generate(width: usize, height: usize, seed: u64) -> Result<(Self, bool), Limit> {
        let mut rng = Rng::new(seed);
        let mut cavern = Self(Grid::filled(width.max(1), height.max(1), b'0')?);
        Limit::check_grid(width, height)?;
        let mut attempts_left = CELL_BUDGET / cavern.0.cells().len();
        loop {
            cavern.0.cells_mut().fill_with(|| b'0' + rng.next_index(10) as u8);
            if attempts_left == 0 {
                return Ok((cavern, false));
            }
            if cavern.simulate().synchronise(MAX_SYNC_STEP) == Search::Found {
                return Ok((cavern, true));
            }
            attempts_left -= 1;
        }
    }
}
