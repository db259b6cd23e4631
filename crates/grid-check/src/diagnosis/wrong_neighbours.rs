//! Common incorrect ways to find a cell's neighbour on a square grid.

use grid_core::{Direction, Grid, Neighbour, Point};

/// A mistake's name, its replacement for [`Grid::neighbour`], and its description.
pub type NeighbourMistake = (&'static str, Neighbour, &'static str);

/// Mistakes that cross an edge and re-enter the grid elsewhere.
pub const WRAPPING: [NeighbourMistake; 3] = [
    ("wraps", wrap_around, "joins opposite edges of the grid"),
    ("negative-index", wrap_negative, "reads index -1 as the last one, as Python does"),
    ("row-overflow", overflow_row, "lets the end of a row touch the start of the next"),
];

/// Mistakes that omit neighbours.
pub const OMITTING: [NeighbourMistake; 15] = [
    (
        "first-row-unseen",
        skip_first::<true, false>,
        "tests `> 0` for `>= 0`, and so misses the first row",
    ),
    (
        "first-row-unseen",
        skip_first::<false, true>,
        "tests `> 0` for `>= 0`, and so misses the first column",
    ),
    (
        "first-row-unseen",
        skip_first::<true, true>,
        "tests `> 0` for `>= 0`, and so misses the first row and column",
    ),
    (
        "last-row-unseen",
        skip_last::<true, false>,
        "tests `< height - 1`, and so misses the last row",
    ),
    (
        "last-row-unseen",
        skip_last::<false, true>,
        "tests `< width - 1`, and so misses the last column",
    ),
    (
        "last-row-unseen",
        skip_last::<true, true>,
        "tests `< size - 1`, and so misses the last row and column",
    ),
    ("no-diagonals", skip_diagonals, "has only four directions, and no diagonals"),
    ("missing-direction", skip_direction::<0>, "never looks up and to the left"),
    ("missing-direction", skip_direction::<1>, "never looks straight up"),
    ("missing-direction", skip_direction::<2>, "never looks up and to the right"),
    ("missing-direction", skip_direction::<3>, "never looks to the left"),
    ("missing-direction", skip_direction::<4>, "never looks to the right"),
    ("missing-direction", skip_direction::<5>, "never looks down and to the left"),
    ("missing-direction", skip_direction::<6>, "never looks straight down"),
    ("missing-direction", skip_direction::<7>, "never looks down and to the right"),
];

fn wrap_around(grid: &Grid, (x, y): Point, Direction { dx, dy }: Direction) -> Option<Point> {
    let wrap =
        |index: usize, step, size: usize| Some((index + size).checked_add_signed(step)? % size);
    Some((wrap(x, dx, grid.width())?, wrap(y, dy, grid.height())?))
}

fn wrap_negative(grid: &Grid, (x, y): Point, Direction { dx, dy }: Direction) -> Option<Point> {
    let x = x.checked_add_signed(dx).unwrap_or(grid.width() - 1);
    let y = y.checked_add_signed(dy).unwrap_or_else(|| grid.height() - 1);
    grid.get(x, y).map(|_| (x, y))
}

fn overflow_row(grid: &Grid, (x, y): Point, Direction { dx, dy }: Direction) -> Option<Point> {
    let width = grid.width();
    let index = (y * width + x).checked_add_signed(dy * width as isize + dx)?;
    grid.cells().get(index).map(|_| (index % width, index / width))
}

fn skip_first<const ROW: bool, const COLUMN: bool>(
    grid: &Grid,
    cell: Point,
    direction: Direction,
) -> Option<Point> {
    grid.neighbour(cell, direction).filter(|&(x, y)| !(ROW && y == 0 || COLUMN && x == 0))
}

fn skip_last<const ROW: bool, const COLUMN: bool>(
    grid: &Grid,
    cell: Point,
    direction: Direction,
) -> Option<Point> {
    let is_last =
        |&(x, y): &Point| ROW && y + 1 == grid.height() || COLUMN && x + 1 == grid.width();
    grid.neighbour(cell, direction).filter(|cell| !is_last(cell))
}

fn skip_diagonals(grid: &Grid, cell: Point, direction: Direction) -> Option<Point> {
    grid.neighbour(cell, direction).filter(|_| direction.dx == 0 || direction.dy == 0)
}

fn skip_direction<const INDEX: usize>(
    grid: &Grid,
    cell: Point,
    direction: Direction,
) -> Option<Point> {
    grid.neighbour(cell, direction).filter(|_| direction != Direction::ALL[INDEX])
}
