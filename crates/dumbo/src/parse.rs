//! The grammar of a [`Cavern`].

use grid_core::text::tokens::{ByteParser, grid_end, line_end, run_of, spaces};
use grid_core::text::{Document, GridBuilder, ParseResult, Row, check_cells, spreadsheet};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::satisfy;
use nom::multi::many;
use nom::sequence::{delimited, terminated};

use crate::{Cavern, Grid, ParseError, Problem};

const DIGITS: &[u8; 10] = b"0123456789";
const EXPECTED_CELL: &str = "an energy level from 0 to 9";

/// An energy level, as its digit.
#[inline]
fn cell(input: &[u8]) -> ParseResult<'_, u8> {
    satisfy(|digit| digit.is_ascii_digit()).map(|digit| digit as u8).parse(input)
}

/// One row per line, with no blank line between rows.
fn cavern(input: &[u8]) -> ParseResult<'_, Box<GridBuilder<'_>>> {
    let line = alt((bare_row(), spreadsheet::line(cell)));
    terminated(many(0.., line), grid_end).parse(input)
}

/// The fast path: a line of only digits, matched a vector at a time.
fn bare_row<'a>() -> impl ByteParser<'a, Row<'a>> {
    delimited(spaces, run_of(DIGITS), (spaces, line_end)).map(Row::from_symbols)
}

pub fn parse(text: &str) -> Result<Cavern, ParseError> {
    let document = Document::new(text, EXPECTED_CELL)?;
    let builder = document.parse(cavern)?;
    let is_table = builder.has_separators();
    let grid = builder.build(&document, cell)?;
    if is_table && let Some(axis) = find_label_axis(&grid) {
        return Err(document.error_at_start(Problem::Labels(axis)));
    }
    Ok(Cavern(grid))
}

/// Random levels form a label sequence of this length with a probability of only 1 in 50,000.
const MIN_LABEL_COUNT: usize = 5;

/// Returns `"row"` or `"column"` if the first one in `grid` counts up from 0 or 1, like labels.
fn find_label_axis(grid: &Grid) -> Option<&'static str> {
    let first = grid[(0, 0)];
    let has_labels = |length, cell_at: &dyn Fn(usize) -> u8| {
        let is_label = |index| usize::from(cell_at(index)) == usize::from(first) + index;
        first <= b'1' && length >= MIN_LABEL_COUNT && (0..length).all(is_label)
    };
    if has_labels(grid.width(), &|x| grid[(x, 0)]) {
        return Some("row");
    }
    has_labels(grid.height(), &|y| grid[(0, y)]).then_some("column")
}

/// Accepts a grid of ASCII digits. An error is located at the first invalid cell.
///
/// ```
/// use dumbo::{Cavern, Grid};
///
/// assert_eq!(Cavern::try_from(Grid::filled(3, 2, b'9')?)?.flashes_after(1), 6);
/// assert!(Cavern::try_from(Grid::filled(3, 2, 9)?).is_err());
/// assert!(Cavern::try_from(Grid::filled(0, 0, b'9')?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl TryFrom<Grid> for Cavern {
    type Error = ParseError;

    fn try_from(grid: Grid) -> Result<Self, ParseError> {
        check_cells(&grid, DIGITS, EXPECTED_CELL)?;
        Ok(Self(grid))
    }
}
