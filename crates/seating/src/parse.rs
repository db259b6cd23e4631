//! The grammar of a [`Layout`].

use grid_core::text::tokens::{ByteParser, grid_end, line_end, run_of, spaces};
use grid_core::text::{Document, GridBuilder, ParseResult, Row, check_cells, spreadsheet};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::verify;
use nom::multi::many;
use nom::number::complete::u8 as any_byte;
use nom::sequence::{delimited, terminated};

use crate::{EMPTY, FLOOR, Grid, Layout, OCCUPIED, ParseError};

const SYMBOLS: &[u8; 3] = &[EMPTY, OCCUPIED, FLOOR];
const EXPECTED_CELL: &str = "'L' (empty seat), '#' (occupied) or '.' (floor)";

/// `L`, `#` or `.`, in either case.
#[inline]
fn cell(input: &[u8]) -> ParseResult<'_, u8> {
    // A comparison without branches is faster on a random layout.
    let is_symbol = |&byte: &u8| (byte == EMPTY) | (byte == OCCUPIED) | (byte == FLOOR);
    verify(any_byte.map(|byte| byte.to_ascii_uppercase()), is_symbol).parse(input)
}

/// One row per line, with no blank line between rows.
fn layout(input: &[u8]) -> ParseResult<'_, Box<GridBuilder<'_>>> {
    let line = alt((bare_row(), spreadsheet::line(cell)));
    terminated(many(0.., line), grid_end).parse(input)
}

/// The fast path: a line of only cells, matched a vector at a time.
fn bare_row<'a>() -> impl ByteParser<'a, Row<'a>> {
    delimited(spaces, run_of(SYMBOLS), (spaces, line_end)).map(Row::from_symbols)
}

pub fn parse(text: &str) -> Result<Layout, ParseError> {
    let document = Document::new(text, EXPECTED_CELL)?;
    let builder = document.parse(layout)?;
    Ok(Layout(builder.build(&document, cell)?))
}

/// Accepts a grid of `L`, `#` and `.`. An error is located at the first invalid cell.
///
/// ```
/// use seating::{Grid, Layout};
///
/// let mut grid = Grid::filled(3, 2, b'L')?;
/// assert_eq!(Layout::try_from(grid.clone())?.to_string(), "LLL\nLLL\n");
/// grid[(2, 1)] = b' ';
/// assert!(Layout::try_from(grid).unwrap_err().to_string().starts_with("2:3: found ' '"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl TryFrom<Grid> for Layout {
    type Error = ParseError;

    fn try_from(grid: Grid) -> Result<Self, ParseError> {
        check_cells(&grid, SYMBOLS, EXPECTED_CELL)?;
        Ok(Self(grid))
    }
}
