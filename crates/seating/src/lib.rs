//! Solves Seating System, day 11 of Advent of Code 2020, for a [`Layout`] of any size.
//!
//! [`occupied_seats`] answers part one for a file. [`mod@reference`] has the unoptimised rules.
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
#[cfg(feature = "exercise")]
#[doc(hidden)]
pub mod exercise;
mod generate;
mod kernel;
mod parse;
pub mod reference;
mod rule;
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
pub use rule::{Rule, UnknownRule};
pub use simulation::Rounds;

const FLOOR: u8 = b'.';
const EMPTY: u8 = b'L';
const OCCUPIED: u8 = b'#';

/// Returns the number of occupied seats once the layout at `path` settles under [`Rule::Adjacent`].
///
/// ```
/// assert_eq!(seating::occupied_seats("example.txt")?, 37);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn occupied_seats(path: impl AsRef<Path>) -> Result<u64, Error> {
    let layout = Source::open(path.as_ref())?.parse(Layout::from_str)?;
    Ok(layout.occupied_when_settled(Rule::Adjacent)?)
}

/// A waiting area: a grid of floor `.`, empty seats `L` and occupied seats `#`.
///
/// ```
/// let layout: seating::Layout = "l, ., #".parse()?;
/// assert_eq!(layout.to_string(), "L.#\n");
/// # Ok::<(), seating::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout(Grid);

impl Layout {
    /// Returns the cells.
    ///
    /// ```
    /// let layout: seating::Layout = "L.\n.#".parse()?;
    /// assert_eq!((layout.grid()[(1, 1)], layout.grid().get(2, 0)), (b'#', None));
    /// # Ok::<(), seating::ParseError>(())
    /// ```
    pub fn grid(&self) -> &Grid {
        &self.0
    }

    /// Returns the number of occupied seats once a round under `rule` changes nothing.
    ///
    /// ```
    /// use seating::{Cycle, Layout, NeverSettles, Rule};
    ///
    /// let layout: Layout = ".LL.\nLLLL\nLLLL\n.LL.".parse()?;
    /// assert_eq!(layout.occupied_when_settled(Rule::LineOfSight), Ok(8));
    /// let cycle = Cycle { start: 0, period: 2 };
    /// assert_eq!(layout.occupied_when_settled(Rule::Adjacent), Err(NeverSettles(cycle)));
    /// # Ok::<(), seating::ParseError>(())
    /// ```
    pub fn occupied_when_settled(&self, rule: Rule) -> Result<u64, NeverSettles> {
        let mut rounds = self.simulate(rule);
        rounds.settle(u64::MAX);
        match rounds.cycle() {
            Some(cycle) if cycle.period > 1 => Err(NeverSettles(cycle)),
            _ => Ok(rounds.count() as u64),
        }
    }

    /// Returns a simulation of `rule` at round 0.
    ///
    /// ```
    /// use seating::{Layout, Rule, Simulation};
    ///
    /// let mut rounds = "LLL\nLLL".parse::<Layout>()?.simulate(Rule::Adjacent);
    /// rounds.advance(2)?;
    /// assert_eq!(rounds.grid()?.to_string(), "#L#\n#L#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simulate(&self, rule: Rule) -> Rounds {
        Rounds::new(self, rule, SimdLevel::new())
    }

    /// Returns the state after each round of `rule`, from round 0 to the last that changes a seat.
    /// If the layout never settles, the last item is the first repeated state.
    ///
    /// ```
    /// use seating::{Layout, Rule};
    ///
    /// let states = "LLL\nLLL".parse::<Layout>()?.states(Rule::Adjacent);
    /// assert!(states.map(|state| state.to_string()).eq(["LLL\nLLL\n", "###\n###\n", "#L#\n#L#\n"]));
    /// # Ok::<(), seating::ParseError>(())
    /// ```
    pub fn states(&self, rule: Rule) -> impl Iterator<Item = Grid> + use<> {
        let mut rounds = self.simulate(rule);
        iter::once(self.0.clone()).chain(iter::from_fn(move || {
            let previous_round = rounds.steps();
            rounds.settle(1);
            if rounds.steps() > previous_round { rounds.grid().ok() } else { None }
        }))
    }
}

impl FromStr for Layout {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::parse(text)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The error for a layout that ends up alternating between two states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the seats never settle: from round {} on, they repeat every {} rounds", .0.start, .0.period
)]
pub struct NeverSettles(pub Cycle);

/// The error of [`occupied_seats`].
///
/// ```
/// use seating::{Error, InputError};
///
/// let answer = seating::occupied_seats("no-such-file.txt");
/// std::assert_matches!(answer, Err(Error::Input(InputError::Read { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be read, or is not a valid layout.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The layout never settles.
    #[error(transparent)]
    NeverSettles(#[from] NeverSettles),
}
