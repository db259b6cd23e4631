//! A direct, unoptimised implementation of the puzzle's rules. Start reading here.
//!
//! It is the test oracle for the kernels, and `--check` uses it to explain a difference.
//!
//! ```
//! use lobby::{Step, reference};
//!
//! let black = reference::flip([[Step::East], [Step::West]].map(reference::end));
//! assert_eq!(reference::RULES.day(&black).len(), 1);
//! ```

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use rustc_hash::FxBuildHasher;

use crate::{Step, Tile};

/// The tiles that are black.
pub type Black = HashSet<Tile, FxBuildHasher>;

/// Returns the tile where `walk` ends.
pub fn end(walk: impl IntoIterator<Item = Step>) -> Tile {
    walk.into_iter().fold(Tile::START, Tile::step)
}

/// Flips each of `tiles` on a white floor, and returns the black tiles.
pub fn flip(tiles: impl IntoIterator<Item = Tile>) -> Black {
    let mut black = Black::default();
    for tile in tiles {
        if !black.remove(&tile) {
            black.insert(tile);
        }
    }
    black
}

/// The numbers of black neighbours for which a tile is black on the next day.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The range for a black tile.
    pub stays_black: RangeInclusive<usize>,
    /// The range for a white tile.
    pub turns_black: RangeInclusive<usize>,
}

/// The puzzle's parameters.
pub const RULES: Rules = Rules { stays_black: 1..=2, turns_black: 2..=2 };

impl Rules {
    /// Returns the black tiles one day after `black`. All tiles update simultaneously.
    pub fn day(&self, black: &Black) -> Black {
        let mut black_neighbours: HashMap<_, _, FxBuildHasher> =
            black.iter().map(|&tile| (tile, 0)).collect();
        for tile in black {
            for step in Step::ALL {
                *black_neighbours.entry(tile.step(step)).or_default() += 1;
            }
        }
        black_neighbours.retain(|tile, count| match black.contains(tile) {
            true => self.stays_black.contains(count),
            false => self.turns_black.contains(count),
        });
        black_neighbours.into_keys().collect()
    }
}
