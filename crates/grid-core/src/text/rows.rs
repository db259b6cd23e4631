//! Collects parsed rows into a grid, and checks that they share one format.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::spreadsheet::{CellParser, fields};
use super::{Document, Excerpt, ParseError, Problem};
use crate::{Grid, Limit};

/// Most grids are about square, so the first row reserves memory for a square of up to this side.
const MAX_RESERVED_SIDE: usize = 4096;

/// The cells on one line, and their format.
#[derive(Debug)]
pub struct Row<'a> {
    text: &'a [u8],
    /// The cells, or `None` if they equal `text`.
    cells: Option<Vec<u8>>,
    format: RowFormat,
}

/// The properties that all rows of a grid must share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct RowFormat {
    width: usize,
    is_separated: bool,
    /// The number of empty fields after the last cell.
    padding: usize,
}

impl<'a> Row<'a> {
    /// Creates a row from `text` that consists only of cell symbols.
    #[inline]
    pub fn from_symbols(text: &'a [u8]) -> Self {
        Self { text, cells: None, format: RowFormat { width: text.len(), ..RowFormat::default() } }
    }

    pub(super) fn new(text: &'a [u8], cells: Vec<u8>, is_separated: bool, padding: usize) -> Self {
        let format = RowFormat { width: cells.len(), is_separated, padding };
        Self { text, cells: Some(cells), format }
    }
}

/// The occurrences of one [`RowFormat`].
#[derive(Clone, Copy, Debug, Default)]
struct FormatUsage<'a> {
    row_count: usize,
    first_row: &'a [u8],
    /// The number of formats that occurred before this one.
    order: usize,
}

/// Accumulates the rows of a grid.
#[derive(Debug, Default)]
pub struct GridBuilder<'a> {
    cells: Vec<u8>,
    /// The first row's format, which is kept out of the map so that valid rows need no hashing.
    first_format: RowFormat,
    first_usage: FormatUsage<'a>,
    usages: HashMap<RowFormat, FormatUsage<'a>>,
}

/// nom moves its accumulator once per row, which is cheaper for a box.
impl<'a> Extend<Row<'a>> for Box<GridBuilder<'a>> {
    #[cfg_attr(optimised, inline(always))]
    fn extend<I: IntoIterator<Item = Row<'a>>>(&mut self, rows: I) {
        for Row { text, cells, format } in rows {
            if self.first_usage.row_count == 0 {
                (self.first_format, self.first_usage.first_row) = (format, text);
                self.cells.reserve(format.width.min(MAX_RESERVED_SIDE).pow(2));
            }
            if format == self.first_format {
                self.first_usage.row_count += 1;
            } else {
                self.record_other_format(format, text);
            }
            self.cells.extend_from_slice(cells.as_deref().unwrap_or(text));
        }
    }
}

impl<'a> GridBuilder<'a> {
    /// Returns whether the first row has separators between its cells.
    pub fn has_separators(&self) -> bool {
        self.first_format.is_separated
    }

    /// Validates the rows and returns the grid. Fails if `document`'s heading is a row of `cell`s.
    pub fn build(
        mut self,
        document: &Document<'a>,
        cell: impl CellParser,
    ) -> Result<Grid, ParseError> {
        if !self.usages.is_empty() {
            self.usages.insert(self.first_format, self.first_usage);
            self.check_formats(document)?;
        }
        let width = self.first_format.width;
        // The colon may follow the last cell, or replace it.
        document.check_heading(|heading| match heading.replace(['"', '\''], "").trim() {
            "" => width == 1,
            cells => fields(cell, cells.as_bytes())
                .is_ok_and(|(_, row)| [width - 1, width].contains(&row.format.width)),
        })?;
        Limit::check_grid(width, self.first_usage.row_count)
            .map_err(|limit| document.error_at_start(Problem::Limit(limit)))?;
        Ok(Grid { width, cells: self.cells })
    }

    #[cold]
    fn record_other_format(&mut self, format: RowFormat, first_row: &'a [u8]) {
        let unused = FormatUsage { row_count: 0, first_row, order: 1 + self.usages.len() };
        self.usages.entry(format).or_insert(unused).row_count += 1;
    }

    #[cold]
    fn check_formats(&self, document: &Document<'a>) -> Result<(), ParseError> {
        let ragged = |found, expected, model| Problem::Ragged { found, expected, model };
        let mixed_separators = |_, _, model| Problem::MixedSeparators { model };
        let uneven_ends = |_, _, model| Problem::UnevenEnds { model };
        self.check_property(document, |format| format.width, ragged)?;
        self.check_property(document, |format| format.is_separated.into(), mixed_separators)?;
        self.check_property(document, |format| format.padding, uneven_ends)
    }

    /// Fails at the first row whose `property` differs from the mode, its most common value.
    /// `new_problem` receives that row's value, the mode, and the first line that has the mode.
    fn check_property(
        &self,
        document: &Document<'a>,
        property: fn(&RowFormat) -> usize,
        new_problem: fn(usize, usize, usize) -> Problem,
    ) -> Result<(), ParseError> {
        let usages = self.usages.iter().map(|(format, usage)| (property(format), usage));
        let row_counts = usages.clone().map(|(value, usage)| (value, usage.row_count));
        let row_counts = row_counts.into_grouping_map().sum();
        let most_common =
            usages.clone().min_by_key(|(value, usage)| (Reverse(row_counts[value]), usage.order));
        let Some((mode, mode_usage)) = most_common else { return Ok(()) };
        match usages.filter(|&(value, _)| value != mode).min_by_key(|(_, usage)| usage.order) {
            Some((value, outlier)) => {
                let mode_line = document.excerpt_at(mode_usage.first_row).line;
                Err(document.error_at(outlier.first_row, new_problem(value, mode, mode_line)))
            }
            None => Ok(()),
        }
    }
}

/// Fails if `grid` is empty, has a cell that is not in `symbols`, or is too large to simulate.
/// `expected` describes a valid cell.
pub fn check_cells(grid: &Grid, symbols: &[u8], expected: &'static str) -> Result<(), ParseError> {
    let invalid_cell = grid.cells().iter().find_position(|cell| !symbols.contains(cell));
    let (offset, problem) = match (invalid_cell, Limit::check_grid(grid.width(), grid.height())) {
        _ if grid.cells().is_empty() => (0, Problem::Empty { expected }),
        (Some((index, &cell)), _) => {
            let newline_count = index / grid.width();
            (index + newline_count, Problem::Unexpected { found: Some(cell.into()), expected })
        }
        (None, Err(limit)) => (0, Problem::Limit(limit)),
        (None, Ok(())) => return Ok(()),
    };
    Err(ParseError { problem, excerpt: Excerpt::new(&grid.to_string(), offset).into() })
}
