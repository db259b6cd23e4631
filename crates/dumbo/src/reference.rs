//! A direct, unoptimised implementation of the puzzle's rules. Start reading here.
//!
//! It is the test oracle for the kernels, and `--check` uses it to explain a difference.
//!
//! ```
//! let mut levels = "197".parse::<dumbo::Cavern>()?.grid().clone();
//! assert_eq!(dumbo::reference::RULES.step(&mut levels), 1);
//! assert_eq!(levels.to_string(), "309\n");
//! # Ok::<(), dumbo::ParseError>(())
//! ```

use crate::{Direction, Grid, Neighbour, Point};

/// The parameters of the rules. Levels are stored as ASCII digits, so `b'9' + 1` represents 10.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Finds the next octopus in a direction.
    pub neighbour: Neighbour,
    /// An octopus flashes when it rises above this level.
    pub full: u8,
}

/// The puzzle's parameters.
pub const RULES: Rules = Rules { neighbour: Grid::neighbour, full: b'9' };

impl Rules {
    /// Advances `levels` by one step, and returns the number of flashes.
    pub fn step(&self, levels: &mut Grid) -> usize {
        raise_all(levels);
        let mut wave = self.overfull(levels);
        while !wave.is_empty() {
            wave = self.flash(levels, &wave);
        }
        self.reset(levels)
    }

    /// Raises the neighbours of each octopus in `wave`. Returns the octopuses that flash next.
    pub fn flash(&self, levels: &mut Grid, wave: &[Point]) -> Vec<Point> {
        let mut next_wave = Vec::new();
        for &octopus in wave {
            for neighbour in self.neighbours(levels, octopus) {
                // A level rises above `full` only once, so each octopus flashes at most once.
                if levels[neighbour] == self.full {
                    next_wave.push(neighbour);
                }
                levels[neighbour] += 1;
            }
        }
        next_wave
    }

    /// Returns the octopuses that a flash of `octopus` raises.
    pub fn neighbours(
        &self,
        levels: &Grid,
        octopus: Point,
    ) -> impl DoubleEndedIterator<Item = Point> + use<> {
        let adjacent = Direction::ALL.map(|direction| (self.neighbour)(levels, octopus, direction));
        adjacent.into_iter().flatten()
    }

    /// Returns the octopuses whose level is above `full`.
    pub fn overfull(&self, levels: &Grid) -> Vec<Point> {
        levels.points().filter(|&octopus| levels[octopus] > self.full).collect()
    }

    /// Sets each level above `full` to 0, and returns the number of such levels.
    pub fn reset(&self, levels: &mut Grid) -> usize {
        let flashed = self.overfull(levels);
        flashed.iter().for_each(|&octopus| levels[octopus] = b'0');
        flashed.len()
    }
}

/// Increments all `levels`.
pub fn raise_all(levels: &mut Grid) {
    levels.cells_mut().iter_mut().for_each(|level| *level += 1);
}
