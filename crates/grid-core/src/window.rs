//! A rectangular viewport onto a state.

use std::ops::Range;

use crate::{Grid, Limit};

/// A rectangle of positions. Rows are numbered downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Window {
    /// Returns the range of columns.
    pub fn columns(self) -> Range<i64> {
        self.left.into()..i64::from(self.left).saturating_add_unsigned(self.width as u64)
    }

    /// Returns the range of rows.
    pub fn rows(self) -> Range<i64> {
        self.top.into()..i64::from(self.top).saturating_add_unsigned(self.height as u64)
    }

    /// Returns this window with `margin` more cells on each side.
    pub fn expand(self, margin: u16) -> Self {
        let [left, top] = [self.left, self.top].map(|first| first.saturating_sub(margin.into()));
        let [width, height] = [self.width, self.height].map(|side| side + 2 * usize::from(margin));
        Self { left, top, width, height }
    }

    /// Returns the smallest window that contains `self` and `other`.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let width = self.columns().end.max(other.columns().end).abs_diff(left.into()) as usize;
        let height = self.rows().end.max(other.rows().end).abs_diff(top.into()) as usize;
        Self { left, top, width, height }
    }

    /// Draws the window on a grid of `blank`. `get_chunk(index, y)` returns up to 64 symbols of row
    /// `y` from position `64 * index` on. Row `y` has column 0 at position `skew(y)`.
    #[doc(hidden)]
    pub fn draw<Chunk: AsRef<[u8]>>(
        self,
        blank: u8,
        skew: impl Fn(i64) -> i64,
        get_chunk: impl Fn(i64, i64) -> Option<Chunk>,
    ) -> Result<Grid, Limit> {
        let mut grid = Grid::filled(self.width, self.height, blank)?;
        for (y, row) in self.rows().zip(grid.rows_mut()) {
            let first = i64::from(self.left) + skew(y);
            let last = first + row.len() as i64 - 1;
            for index in first.div_euclid(64)..=last.div_euclid(64) {
                let Some(symbols) = get_chunk(index, y) else { continue };
                let column = 64 * index - first;
                let skip_count = (-column).max(0) as usize;
                let source = symbols.as_ref().get(skip_count..).unwrap_or(&[]);
                let target = &mut row[column.max(0) as usize..];
                let length = source.len().min(target.len());
                target[..length].copy_from_slice(&source[..length]);
            }
        }
        Ok(grid)
    }
}
