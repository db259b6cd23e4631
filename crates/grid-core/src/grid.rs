//! A grid with one ASCII symbol per cell.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::slice::{ChunksExact, ChunksExactMut};

use itertools::iproduct;

use crate::{Direction, Limit, MAX_INPUT_BYTES, Window};

/// The column and the row of a cell, both from 0.
pub type Point = (usize, usize);

/// A function that finds a cell's neighbour in a direction, such as [`Grid::neighbour`].
pub type Neighbour = fn(&Grid, Point, Direction) -> Option<Point>;

/// A rectangle of cells, each stored as its ASCII symbol.
///
/// ```
/// let mut grid = grid_core::Grid::filled(2, 2, b'.')?;
/// grid[(1, 0)] = b'#';
/// assert_eq!(grid.get(1, 0), Some(b'#'));
/// assert_eq!(grid.to_string(), ".#\n..\n");
/// assert_eq!(format!("{grid:?}"), r#"Grid([".#", ".."])"#);
/// # Ok::<(), grid_core::Limit>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) width: usize,
    pub(crate) cells: Vec<u8>,
}

impl Grid {
    /// Creates a grid of `symbol`. Fails if `width * height` exceeds [`MAX_INPUT_BYTES`].
    pub fn filled(width: usize, height: usize, symbol: u8) -> Result<Self, Limit> {
        match width.checked_mul(height) {
            Some(0) => Ok(Self { width: 1, cells: Vec::new() }),
            Some(area @ ..=MAX_INPUT_BYTES) => Ok(Self { width, cells: vec![symbol; area] }),
            _ => Err(Limit::Cells { width, height }),
        }
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Returns the window that covers this grid.
    pub fn bounds(&self) -> Window {
        Window { left: 0, top: 0, width: self.width, height: self.height() }
    }

    /// Returns the symbol in column `x` of row `y`, both from 0, or `None` if out of bounds.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        let index = y.checked_mul(self.width)?.checked_add(x)?;
        self.cells.get(index).copied().filter(|_| x < self.width)
    }

    /// Returns the coordinates of every cell, in row-major order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        iproduct!(0..self.height(), 0..self.width).map(|(y, x)| (x, y))
    }

    /// Returns `(x + dx, y + dy)`, or `None` if that is out of bounds.
    #[inline]
    pub fn neighbour(&self, (x, y): Point, Direction { dx, dy }: Direction) -> Option<Point> {
        let (x, y) = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
        self.get(x, y).map(|_| (x, y))
    }

    /// Returns all symbols, in row-major order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Returns all symbols, in row-major order.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// Returns the rows, from top to bottom.
    pub fn rows(&self) -> ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.width)
    }

    /// Returns the rows, from top to bottom.
    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, u8> {
        self.cells.chunks_exact_mut(self.width)
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for x in 0..self.width {
            cells.extend(self.rows().map(|row| row[x]));
        }
        Self { width: self.height().max(1), cells }
    }
}

/// Appends `row` of a hexagonal grid to `text`, with its cells spaced, and indented if `y` is odd.
pub fn append_hexagonal_row(text: &mut Vec<u8>, row: &[u8], y: i32) {
    text.extend((y % 2 != 0).then_some(b' '));
    text.extend(row.iter().flat_map(|&symbol| [symbol, b' ']));
    text.pop();
}

impl Index<Point> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, (x, y): Point) -> &u8 {
        &self.cells[y * self.width..][..self.width][x]
    }
}

impl IndexMut<Point> for Grid {
    #[inline]
    fn index_mut(&mut self, (x, y): Point) -> &mut u8 {
        &mut self.cells[y * self.width..][..self.width][x]
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.rows().map(String::from_utf8_lossy));
        f.debug_tuple("Grid").field(&rows).finish()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}
