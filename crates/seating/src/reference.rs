//! A direct, unoptimised implementation of the puzzle's rules. Start reading here.
//!
//! It is the test oracle for the kernels, and `--check` uses it to explain a difference.
//!
//! ```
//! use seating::{Layout, Rule, reference::Rules};
//!
//! let layout: Layout = "L.L#".parse()?;
//! assert_eq!(Rules::of(Rule::Adjacent).round(layout.grid()).to_string(), "#.L#\n");
//! # Ok::<(), seating::ParseError>(())
//! ```

use std::iter::successors;

use crate::{Direction, EMPTY, FLOOR, Grid, Neighbour, OCCUPIED, Point, Rule};

/// The parameters of the rules in one part of the puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Finds the next cell in a direction.
    pub neighbour: Neighbour,
    /// The symbols that a line of sight passes through.
    pub sees_past: &'static [u8],
    /// The minimum number of occupied neighbours that empties a seat.
    pub crowd: usize,
}

impl Rules {
    /// Returns the parameters of `rule`.
    pub fn of(rule: Rule) -> Self {
        match rule {
            Rule::Adjacent => Self { neighbour: Grid::neighbour, sees_past: &[], crowd: 4 },
            Rule::LineOfSight => Self { neighbour: Grid::neighbour, sees_past: &[FLOOR], crowd: 5 },
        }
    }

    /// Returns the state one round after `before`. All seats update simultaneously.
    pub fn round(&self, before: &Grid) -> Grid {
        let mut after = before.clone();
        for seat in before.points() {
            after[seat] = self.decide(before, seat);
        }
        after
    }

    /// Returns the symbol of `seat` one round after `grid`.
    pub fn decide(&self, grid: &Grid, seat: Point) -> u8 {
        let occupied = self.seen(grid, seat).filter(|&other| grid[other] == OCCUPIED);
        self.becomes(grid[seat], occupied.count())
    }

    /// Returns the next symbol of a `cell` that has `occupied_count` occupied neighbours.
    pub fn becomes(&self, cell: u8, occupied_count: usize) -> u8 {
        match cell {
            EMPTY if occupied_count == 0 => OCCUPIED,
            OCCUPIED if occupied_count >= self.crowd => EMPTY,
            unchanged => unchanged,
        }
    }

    /// Returns the neighbours of `seat`: the cell at which each line of sight ends.
    pub fn seen(&self, grid: &Grid, seat: Point) -> impl Iterator<Item = Point> {
        Direction::ALL.into_iter().filter_map(move |direction| self.look(grid, seat, direction))
    }

    /// Returns the first cell from `seat` in `direction` that is not in `sees_past`, if any.
    pub fn look(&self, grid: &Grid, seat: Point, direction: Direction) -> Option<Point> {
        let next = |&cell: &Point| (self.neighbour)(grid, cell, direction);
        successors(next(&seat), next).find(|&cell| !self.sees_past.contains(&grid[cell]))
    }
}

/// Returns the number of occupied seats in `grid`.
pub fn occupied(grid: &Grid) -> usize {
    grid.cells().iter().filter(|&&cell| cell == OCCUPIED).count()
}
