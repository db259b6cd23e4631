//! Rows as editors and spreadsheets save them: with indentation, quotes, separators or padding.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, cut, not, value};
use nom::multi::{many0_count, many1, separated_list1};
use nom::sequence::preceded;

use super::syntax_error::Cause;
use super::tokens::{ByteParser, blank_line, maybe_quoted, row_end, separator, spaces};
use super::{ParseResult, Row, SyntaxError};

/// A puzzle's parser for one cell, which returns its symbol.
pub trait CellParser: Fn(&[u8]) -> ParseResult<'_, u8> + Copy {}

impl<F: Fn(&[u8]) -> ParseResult<'_, u8> + Copy> CellParser for F {}

/// A line with a row of `cell`s in any supported format. Any other non-blank line is a fatal error.
pub fn line<'a>(cell: impl CellParser) -> impl ByteParser<'a, Row<'a>> {
    preceded((not(blank_line), spaces), cut(move |input| fields(cell, input)))
}

/// `abc` or `a, b, c`, optionally quoted, up to the end of the line.
pub(super) fn fields(cell: impl CellParser, input: &[u8]) -> ParseResult<'_, Row<'_>> {
    let packed = (maybe_quoted(consumed(many1(cell))), row_end)
        .map(|((text, cells), padding)| Row::new(text, cells, false, padding));
    let cells = maybe_quoted(separated_list1(separator, |input| cell_field(cell, input)));
    let separated = (consumed(cells), row_end)
        .map(|((text, cells), padding)| Row::new(text, cells, true, padding));
    alt((packed, separated)).parse(input)
}

/// A field with exactly one cell, as required in a row with separators.
#[cfg_attr(optimised, inline(always))]
fn cell_field(cell: impl CellParser, input: &[u8]) -> ParseResult<'_, u8> {
    // Fast path: a cell without quotes.
    if let Ok(field @ (rest, _)) = cell(input)
        && cell(rest).is_err()
    {
        return Ok(field);
    }
    let field = || maybe_quoted((cell, many0_count(cell)));
    let (rest, (symbol, extra_count)) = field().parse(input)?;
    if extra_count == 0 {
        return Ok((rest, symbol));
    }
    // If an invalid character follows the cells, report that character instead of a long field.
    let next_field = value(0, (separator, field()));
    cut(alt((row_end, next_field))).parse(rest)?;
    Err(SyntaxError::fatal(input, Cause::LongField(1 + extra_count)))
}
