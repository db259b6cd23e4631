//! Solves Dumbo Octopus, day 11 of Advent of Code 2021, for a [`Cavern`] of any size.
//!
//! [`flashes`] answers part one for a file, and [`mod@reference`] has the unoptimised rules.
//!
//! A debug build is hundreds of times slower, unless your `Cargo.toml` has:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! ```

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cycle;
mod driver;
#[cfg(feature = "exercise")]
#[doc(hidden)]
pub mod exercise;
mod generate;
mod kernel;
mod parse;
pub mod reference;
mod simulation;
#[cfg(test)]
mod tests;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

use std::path::Path;
use std::str::FromStr;
use std::{fmt, iter};

use grid_core::bits::SimdLevel;
use grid_core::text::Source;
pub use grid_core::text::{Excerpt, InputError, ParseError, Problem};
pub use grid_core::{Cycle, Direction, Grid, Limit, Neighbour, Point, Search, Simulation, Window};
pub use simulation::Steps;

/// Returns the number of flashes in the first 100 steps of the cavern at `path`.
///
/// ```
/// assert_eq!(dumbo::flashes("example.txt")?, 1656);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn flashes(path: impl AsRef<Path>) -> Result<u64, InputError> {
    let cavern = Source::open(path.as_ref())?.parse(Cavern::from_str)?;
    Ok(cavern.flashes_after(100) as u64)
}

/// A grid of octopuses, each with an energy level from 0 to 9.
///
/// ```
/// let cavern: dumbo::Cavern = "1 2\n3 4".parse()?;
/// assert_eq!(cavern.to_string(), "12\n34\n");
/// # Ok::<(), dumbo::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cavern(Grid);

impl Cavern {
    /// Returns the levels, as ASCII digits.
    pub fn grid(&self) -> &Grid {
        &self.0
    }

    /// Returns the number of flashes in the first `steps` steps. Whole periods of the cycle are
    /// skipped, so `steps` can be any `u64`, and the total can exceed `u64::MAX`.
    ///
    /// ```
    /// let cavern: dumbo::Cavern = "99\n99".parse()?;
    /// assert_eq!(cavern.flashes_after(1), 4);
    /// assert_eq!(cavern.flashes_after(10_u64.pow(18)), 4 * 10_u128.pow(17));
    /// # Ok::<(), dumbo::ParseError>(())
    /// ```
    pub fn flashes_after(&self, steps: u64) -> u128 {
        let mut run = self.simulate();
        run.advance(steps).expect("a run from step 0 cannot exceed u64::MAX steps");
        run.count()
    }

    /// Returns the first step on which every octopus flashes.
    ///
    /// The search can take very long on a large cavern. [`Steps::synchronise`] takes a step limit.
    ///
    /// ```
    /// use dumbo::Cavern;
    ///
    /// assert_eq!("77\n77".parse::<Cavern>()?.first_sync(), Ok(3));
    /// assert_eq!("05".parse::<Cavern>()?.first_sync().unwrap_err().0.period, 9);
    /// # Ok::<(), dumbo::ParseError>(())
    /// ```
    pub fn first_sync(&self) -> Result<u64, NeverSyncs> {
        let mut run = self.simulate();
        if run.synchronise(u64::MAX) != Search::Found
            && let Some(cycle) = run.cycle()
        {
            return Err(NeverSyncs(cycle));
        }
        Ok(run.steps())
    }

    /// Returns a simulation at step 0.
    ///
    /// ```
    /// use dumbo::{Cavern, Simulation};
    ///
    /// let mut steps = "19\n18".parse::<Cavern>()?.simulate();
    /// steps.advance(1)?;
    /// assert_eq!(steps.grid()?.to_string(), "40\n40\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simulate(&self) -> Steps {
        Steps::new(self, SimdLevel::new())
    }

    /// Returns an infinite iterator over the levels after each step, from step 0.
    ///
    /// ```
    /// let cavern: dumbo::Cavern = "18".parse()?;
    /// assert!(cavern.states().take(3).map(|state| state.to_string()).eq(["18\n", "29\n", "40\n"]));
    /// # Ok::<(), dumbo::ParseError>(())
    /// ```
    pub fn states(&self) -> impl Iterator<Item = Grid> + use<> {
        let mut steps = self.simulate();
        let later = iter::from_fn(move || steps.advance(1).and_then(|()| steps.grid()).ok());
        iter::once(self.0.clone()).chain(later)
    }
}

impl FromStr for Cavern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::parse(text)
    }
}

impl fmt::Display for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The error for a cavern that enters a cycle without a step in which every octopus flashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the octopuses never all flash at once: from step {} on, they repeat every {} steps",
    .0.start, .0.period
)]
pub struct NeverSyncs(pub Cycle);
