//! The layout of a finite grid in blocks.

use std::borrow::Cow;

use fearless_simd::{mask8x64, prelude::*, u8x64};
use itertools::iproduct;

use super::{BANDS, BlockId, Links, Plane, RowAddress, load_padded};
use crate::{Direction, Grid, Limit, Window};

/// A narrower grid would leave more than a quarter of each block unused.
const MIN_WIDTH: usize = 48;

/// The blocks that cover a grid, numbered in column-major order.
///
/// A tall, narrow grid is stored transposed, so a rule must be symmetric under transposition.
#[derive(Clone, Debug)]
pub struct Tiling {
    transposed: bool,
    width: usize,
    height: usize,
    depth: usize,
    blocks_down: usize,
    links: Vec<Links>,
}

impl Tiling {
    /// The maximum number of rows per band.
    pub const MAX_DEPTH: usize = 16;

    /// Creates the tiling that covers `grid`.
    pub fn new(grid: &Grid) -> Self {
        let transposed = grid.width() < grid.height().min(MIN_WIDTH);
        let (width, height) = (grid.width(), grid.height().max(1));
        let (width, height) = if transposed { (height, width) } else { (width, height) };
        Self::with_size(width, height, transposed)
    }

    /// Splits this tiling into at most `count` strips of whole block columns. Their blocks, in order,
    /// are those of this tiling. There is none if one strip would hold them all.
    pub fn split_columns(&self, count: usize) -> impl Iterator<Item = Self> {
        let strip_width = self.width.div_ceil(count).next_multiple_of(64);
        let end = if strip_width < self.width { self.width } else { 0 };
        let widths =
            (0..end).step_by(strip_width).map(move |left| strip_width.min(self.width - left));
        widths.map(|width| Self::with_size(width, self.height, self.transposed))
    }

    fn with_size(width: usize, height: usize, transposed: bool) -> Self {
        // Square blocks track changes most precisely, but one tall block costs less than two.
        let blocks_down = if height <= BANDS * Self::MAX_DEPTH { 1 } else { height.div_ceil(64) };
        let depth = height.div_ceil(blocks_down * BANDS);

        let (columns, rows) = (0..width.div_ceil(64) as isize, 0..blocks_down as isize);
        let id_at = |x, y| BlockId((1 + x * rows.end + y) as u32);
        let mut links = vec![Links::default(); 1 + columns.len() * rows.len()];
        for (x, y) in iproduct!(columns.clone(), rows.clone()) {
            for (dx, dy) in iproduct!(-1..=1, -1..=1) {
                if columns.contains(&(x + dx)) && rows.contains(&(y + dy)) {
                    links[id_at(x, y).index()].set(Direction::new(dx, dy), id_at(x + dx, y + dy));
                }
            }
        }
        Self { transposed, width, height, depth, blocks_down, links }
    }

    /// Returns all blocks except the sentinel.
    #[inline]
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = BlockId> + use<> {
        (1..self.links.len() as u32).map(BlockId)
    }

    /// Returns the neighbours of `block`.
    #[inline]
    pub fn links(&self, block: BlockId) -> &Links {
        &self.links[block.index()]
    }

    /// Returns the window that covers the grid.
    pub fn bounds(&self) -> Window {
        self.orient_window(Window { left: 0, top: 0, width: self.width, height: self.height })
    }

    /// Creates a plane of zeros with this layout.
    pub fn new_plane<E: Copy + Default>(&self) -> Plane<E> {
        Plane::new(self.links.len() - 1, self.depth)
    }

    /// Creates a table with a default value for each [`BlockId::index`].
    pub fn new_table<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.links.len()]
    }

    /// Calls `store` with the address and the 64 symbols of each block row in `grid`, which must be
    /// the tiled grid. Symbols past the right edge are replaced with `outside`.
    #[cfg_attr(optimised, inline(always))]
    pub fn pack<S: Simd>(
        &self,
        simd: S,
        grid: &Grid,
        outside: u8,
        mut store: impl FnMut(RowAddress, u8x64<S>),
    ) {
        let grid =
            if self.transposed { Cow::Owned(grid.transposed()) } else { Cow::Borrowed(grid) };
        let (mut rest, outside) = (grid.cells(), u8x64::splat(simd, outside));
        for band in 0..self.blocks_down * BANDS {
            for index in 0..self.depth {
                let width = self.width.min(rest.len());
                for column in 0..width.div_ceil(64) {
                    let length = (width - 64 * column).min(64);
                    let inside = mask8x64::from_bitmask(simd, u64::MAX >> (64 - length));
                    let row = self.locate_row(column, band, index);
                    store(row, inside.select(load_padded(simd, rest), outside));
                    rest = &rest[length..];
                }
            }
        }
    }

    /// Draws `window`, with spaces outside the grid. `decode_row` returns a block row's symbols.
    pub fn draw(
        &self,
        window: Window,
        decode_row: impl Fn(RowAddress) -> [u8; 64],
    ) -> Result<Grid, Limit> {
        let get_chunk = |column: i64, y: i64| {
            let column = usize::try_from(column).ok().filter(|column| column * 64 < self.width)?;
            let y = usize::try_from(y).ok().filter(|&y| y < self.height)?;
            let mut symbols = decode_row(self.locate_row(column, y / self.depth, y % self.depth));
            symbols[(self.width - column * 64).min(64)..].fill(b' ');
            Some(symbols)
        };
        let grid = self.orient_window(window).draw(b' ', |_| 0, get_chunk)?;
        Ok(if self.transposed { grid.transposed() } else { grid })
    }

    /// Locates row `index` of `band`, where bands are numbered down the whole block `column`.
    #[cfg_attr(optimised, inline(always))]
    fn locate_row(&self, column: usize, band: usize, index: usize) -> RowAddress {
        let block = 1 + column * self.blocks_down + band / BANDS;
        RowAddress { group: block * self.depth + index, band: band % BANDS }
    }

    /// Converts `window` between grid coordinates and storage coordinates.
    fn orient_window(&self, window: Window) -> Window {
        let Window { left, top, width, height } = window;
        let swapped = Window { left: top, top: left, width: height, height: width };
        if self.transposed { swapped } else { window }
    }
}
