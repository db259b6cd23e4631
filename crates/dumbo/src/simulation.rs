//! Selects a kernel by the size of the cavern.

use fearless_simd::dispatch;
use grid_core::bits::SimdLevel;

use crate::driver::Driver;
use crate::kernel::{Kernel, Large, Small};
use crate::{Cavern, Cycle, Grid, Limit, Search, Simulation, Window};

/// The simulation of a [`Cavern`]. Its count is the total number of flashes.
#[derive(Clone, Debug)]
pub struct Steps {
    driver: AnyDriver,
    bounds: Window,
}

// A small kernel's cost grows with its vector count, so there are several sizes. A folded vector
// holds two rows of 16 octopuses, and an unfolded one a row of 32.
type UpTo16x10 = Small<5, true>;
type UpTo16x12 = Small<6, true>;
type UpTo16x16 = Small<8, true>;
type UpTo32x24 = Small<24, false>;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the puzzle's own size is kept off the heap")]
enum AnyDriver {
    UpTo16x10(Driver<UpTo16x10>),
    UpTo16x12(Box<Driver<UpTo16x12>>),
    UpTo16x16(Box<Driver<UpTo16x16>>),
    UpTo32x24(Box<Driver<UpTo32x24>>),
    Large(Driver<Large>),
}

/// Evaluates `$body` with `$driver` bound to the driver inside `$any`.
macro_rules! with_driver {
    ($any:expr, $driver:ident => $body:expr) => {
        match $any {
            AnyDriver::UpTo16x10($driver) => $body,
            AnyDriver::UpTo16x12($driver) => $body,
            AnyDriver::UpTo16x16($driver) => $body,
            AnyDriver::UpTo32x24($driver) => $body,
            AnyDriver::Large($driver) => $body,
        }
    };
}

impl Steps {
    pub(crate) fn new(Cavern(grid): &Cavern, simd_level: SimdLevel) -> Self {
        let driver = if let Some(kernel) = UpTo16x10::new(grid) {
            AnyDriver::UpTo16x10(Driver::new(simd_level, kernel))
        } else if let Some(kernel) = UpTo16x12::new(grid) {
            AnyDriver::UpTo16x12(Driver::new(simd_level, kernel).into())
        } else if let Some(kernel) = UpTo16x16::new(grid) {
            AnyDriver::UpTo16x16(Driver::new(simd_level, kernel).into())
        } else if let Some(kernel) = UpTo32x24::new(grid) {
            AnyDriver::UpTo32x24(Driver::new(simd_level, kernel).into())
        } else {
            let kernel =
                dispatch!(simd_level, simd => Large::new(simd, grid, Large::count_strips(grid)));
            AnyDriver::Large(Driver::new(simd_level, kernel))
        };
        Self { driver, bounds: grid.bounds() }
    }

    /// Advances by at most `max_steps`. Stops at a step in which all octopuses flash, or once a
    /// cycle proves that there is none.
    ///
    /// ```
    /// use dumbo::{Cavern, Search, Simulation};
    ///
    /// let mut steps = "77\n77".parse::<Cavern>()?.simulate();
    /// assert_eq!(steps.synchronise(2), Search::Unfinished);
    /// assert_eq!((steps.synchronise(100), steps.steps()), (Search::Found, 3));
    /// # Ok::<(), dumbo::ParseError>(())
    /// ```
    pub fn synchronise(&mut self, max_steps: u64) -> Search {
        let last_step = self.steps().saturating_add(max_steps);
        with_driver!(&mut self.driver, driver => driver.find_sync(last_step))
    }
}

impl Simulation for Steps {
    fn advance(&mut self, steps: u64) -> Result<(), Limit> {
        let last_step = Limit::checked_last_step(self.steps(), steps, u64::MAX, "steps")?;
        with_driver!(&mut self.driver, driver => driver.advance_to(last_step));
        Ok(())
    }

    fn steps(&self) -> u64 {
        with_driver!(&self.driver, driver => driver.total.steps)
    }

    fn count(&self) -> u128 {
        with_driver!(&self.driver, driver => driver.total.flashes)
    }

    fn bounds(&self) -> Window {
        self.bounds
    }

    fn cells(&self, window: Window) -> Result<Grid, Limit> {
        with_driver!(&self.driver, driver => driver.kernel.draw(driver.simd_level, window))
    }

    fn period(&self) -> Option<u64> {
        with_driver!(&self.driver, driver => driver.detector.cycle_delta.map(|delta| delta.steps))
    }

    fn cycle(&self) -> Option<Cycle> {
        with_driver!(&self.driver, driver => driver.find_cycle())
    }
}
