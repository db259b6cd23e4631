//! Solves Lobby Layout, day 24 of Advent of Code 2020, on an unbounded [`Floor`].
//!
//! [`black_tiles`] answers for a file, and [`mod@reference`] has the unoptimised rules.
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
mod simulation;
#[cfg(test)]
mod tests;
mod tile;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use generate::generate;
use grid_core::bits::SimdLevel;
use grid_core::text::Source;
pub use grid_core::text::{Excerpt, InputError, ParseError, Problem};
pub use grid_core::{Cycle, Direction, Grid, Limit, Neighbour, Point, Simulation, Window};
use kernel::Tiles;
pub use simulation::Days;
pub use tile::{Step, Tile};

/// The maximum number of days in a run.
pub const MAX_DAYS: u64 = 100_000;

/// The maximum memory of a run: 4 GiB.
pub const MAX_FLOOR_BYTES: u64 = grid_core::MAX_RUN_BYTES;

const WHITE: u8 = b'.';
const BLACK: u8 = b'#';

/// Returns the number of black tiles after the walks in the file at `path`, and then `days` days.
///
/// ```
/// assert_eq!(lobby::black_tiles("example.txt", 100)?, 2208);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn black_tiles(path: impl AsRef<Path>, days: u64) -> Result<u64, Error> {
    let floor = Source::open(path.as_ref())?.parse(Floor::from_str)?;
    Ok(floor.black_after(days)?)
}

/// An unbounded floor of hexagonal tiles, with the last tile of each walk flipped.
///
/// It is displayed as a shortest walk to each black tile.
///
/// ```
/// let floor: lobby::Floor = "esew\nnwwswee\nee\nee".parse()?;
/// assert_eq!(floor.to_string(), "ew\nse\n");
/// # Ok::<(), lobby::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Floor(Tiles);

impl Floor {
    /// Returns the number of black tiles after `days` days.
    ///
    /// ```
    /// use lobby::{Floor, Limit};
    ///
    /// let floor: Floor = "e\nee".parse()?;
    /// assert_eq!(floor.black_after(1), Ok(4));
    /// std::assert_matches!(floor.black_after(100_001), Err(Limit::Steps { .. }));
    /// # Ok::<(), lobby::ParseError>(())
    /// ```
    pub fn black_after(&self, days: u64) -> Result<u64, Limit> {
        let mut run = self.simulate();
        run.advance(days)?;
        Ok(run.count() as u64)
    }

    /// Returns a simulation at day 0.
    ///
    /// ```
    /// use lobby::{Floor, Simulation};
    ///
    /// let mut days = "e\nee".parse::<Floor>()?.simulate();
    /// days.advance(1)?;
    /// assert_eq!(days.grid()?.to_string(), "#.\n##\n#.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simulate(&self) -> Days {
        Days::new(self, SimdLevel::new())
    }
}

impl FromStr for Floor {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::parse(SimdLevel::new(), text)
    }
}

/// Flips each tile on a white floor.
///
/// ```
/// use lobby::{Floor, Tile};
///
/// let floor: Floor = [1, 2, 1].into_iter().map(|x| Tile { x, y: 0 }).collect();
/// assert_eq!(floor.to_string(), "ee\n");
/// ```
impl FromIterator<Tile> for Floor {
    fn from_iter<I: IntoIterator<Item = Tile>>(flipped: I) -> Self {
        let mut tiles = Tiles::new();
        flipped.into_iter().for_each(|tile| tiles.flip_tile(tile));
        Self(tiles)
    }
}

impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        self.0.black_tiles().eq(other.0.black_tiles())
    }
}

impl Eq for Floor {}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tiles = self.0.black_tiles().peekable();
        if tiles.peek().is_none() {
            // An empty input is invalid, so this flips one tile twice.
            return f.write_str("e\ne\n");
        }
        tiles.try_for_each(|tile| writeln!(f, "{}", tile.iter_shortest_walk().collect::<String>()))
    }
}

/// The error of [`black_tiles`].
///
/// ```
/// use lobby::{Error, InputError};
///
/// let answer = lobby::black_tiles("no-such-file.txt", 100);
/// std::assert_matches!(answer, Err(Error::Input(InputError::Read { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be read, or is not a valid list of walks.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The run exceeds [`MAX_DAYS`] or [`MAX_FLOOR_BYTES`].
    #[error(transparent)]
    Limit(#[from] Limit),
}
