//! The grammar of a [`Floor`].

use fearless_simd::{Simd, dispatch};
use grid_core::bits::SimdLevel;
use grid_core::text::tokens::{
    blank_line, expected, line_end, maybe_quoted, row_end, separator, spaces,
};
use grid_core::text::{Document, ParseResult, SyntaxError};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::one_of;
use nom::combinator::{consumed, cut, eof, iterator, not, value};
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use crate::kernel::{Tiles, bare_walk};
use crate::{Floor, ParseError, Step, reference};

/// The `found` and `expected` descriptions for several walks on one line.
const JOINED_WALKS: [&str; 2] =
    ["several steps in one field", "one step between separators, and a line for each walk"];

/// `e`, `se`, `sw`, `w`, `nw` or `ne`.
fn step(input: &[u8]) -> ParseResult<'_, Step> {
    alt((
        value(Step::East, tag_no_case("e")),
        value(Step::SouthEast, tag_no_case("se")),
        value(Step::SouthWest, tag_no_case("sw")),
        value(Step::West, tag_no_case("w")),
        value(Step::NorthWest, tag_no_case("nw")),
        value(Step::NorthEast, tag_no_case("ne")),
        preceded(one_of("nsNS"), expected(&"'e' or 'w', since 'n' and 's' are not steps")),
    ))
    .parse(input)
}

/// `esenee`, or `e, se, ne, e`.
fn walk(input: &[u8]) -> ParseResult<'_, Vec<Step>> {
    let (rest, fields) =
        separated_list1(separator, consumed(maybe_quoted(many1(step)))).parse(input)?;
    match fields.iter().find(|(_, steps)| steps.len() > 1) {
        Some((field, _)) if fields.len() > 1 => Err(SyntaxError::mismatch(field, &JOINED_WALKS)),
        _ => Ok((rest, fields.into_iter().flat_map(|(_, steps)| steps).collect())),
    }
}

/// A line with a walk, or a blank line.
fn line(input: &[u8]) -> ParseResult<'_, Option<Vec<Step>>> {
    alt((value(None, blank_line), delimited(spaces, maybe_quoted(walk), row_end).map(Some)))
        .parse(input)
}

/// All lines. Each flips the tile where its walk ends.
#[cfg_attr(optimised, inline(always))]
fn floor<S: Simd>(simd: S, input: &[u8]) -> ParseResult<'_, Floor> {
    // The fast path: a line of only steps, matched 64 bytes at a time.
    let bare_line = terminated(
        #[cfg_attr(optimised, inline(always))]
        |input| bare_walk(simd, input),
        line_end,
    );
    let any_line = preceded(not(eof), cut(line)).map(|walk| walk.map(reference::end));
    let mut ends = iterator(input, alt((bare_line.map(Some), any_line)));
    let mut tiles = Tiles::new();
    for end in &mut ends {
        end.into_iter().for_each(|tile| tiles.flip_tile(tile));
    }
    let (rest, ()) = ends.finish()?;
    Ok((rest, Floor(tiles)))
}

pub fn parse(simd_level: SimdLevel, text: &str) -> Result<Floor, ParseError> {
    let document = Document::new(text, "a step: e, se, sw, w, nw or ne")?;
    let is_walk_char = |symbol: char| symbol.is_whitespace() || "nsewNSEW,;\"'".contains(symbol);
    document.check_heading(|heading| heading.chars().all(is_walk_char))?;
    document.parse(|input| dispatch!(simd_level, simd => floor(simd, input)))
}

/// Returns the line number and the steps of each walk in the valid input `text`, without a heading.
#[cfg(feature = "exercise")]
pub fn parse_walks(text: &str) -> impl Iterator<Item = (usize, Vec<Step>)> {
    let lines = (1..).zip(grid_core::text::split_lines(text));
    lines.filter_map(|(number, text)| Some((number, line(text.as_bytes()).ok()?.1?)))
}
