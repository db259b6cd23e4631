//! The nom parsers that every grammar shares.
//!
//! They work on bytes and consume whole characters only, so the remaining input is valid UTF-8.

use fearless_simd::{dispatch, prelude::*, u8x16};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::satisfy;
use nom::combinator::{eof, not, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};

use super::syntax_error::Cause;
use super::{ParseResult, SyntaxError};
use crate::bits::SimdLevel;

/// A nom parser of bytes that returns a `T`.
pub trait ByteParser<'a, T>: Parser<&'a [u8], Output = T, Error = SyntaxError<'a>> {}

impl<'a, T, P: Parser<&'a [u8], Output = T, Error = SyntaxError<'a>>> ByteParser<'a, T> for P {}

/// One or more of `symbols`, matched 16 bytes at a time.
#[inline]
pub fn run_of<'a, const N: usize>(symbols: &'static [u8; N]) -> impl ByteParser<'a, &'a [u8]> {
    // Every target has such vectors, and selecting wider ones would cost more than a short row.
    move |input: &'a [u8]| match dispatch!(SimdLevel::baseline(), simd => match_run(simd, symbols, input))
    {
        0 => Err(SyntaxError::no_match(input)),
        length => Ok((&input[length..], &input[..length])),
    }
}

/// Returns the length of the longest prefix of `input` that consists of `symbols`.
#[cfg_attr(optimised, inline(always))]
fn match_run<S: Simd, const N: usize>(simd: S, symbols: &[u8; N], input: &[u8]) -> usize {
    let (chunks, tail) = input.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let bytes = u8x16::load_array_ref(simd, chunk);
        let mut matches = bytes.simd_eq(symbols[0]);
        for &symbol in &symbols[1..] {
            matches |= bytes.simd_eq(symbol);
        }
        if matches.any_false() {
            return index * chunk.len() + matches.to_bitmask().trailing_ones() as usize;
        }
    }
    input.len() - tail.len() + tail.iter().take_while(|byte| symbols.contains(byte)).count()
}

/// `inner`, optionally in single or double quotes.
#[inline]
pub fn maybe_quoted<'a, T>(mut inner: impl ByteParser<'a, T>) -> impl ByteParser<'a, T> {
    move |input: &'a [u8]| match (inner.parse(input), input) {
        (Err(nom::Err::Error(_)), [quote @ (b'"' | b'\''), rest @ ..]) => {
            let (rest, value) = inner.parse(rest)?;
            let unclosed = preceded(peek(line_end), expected(&"a closing quote"));
            let (rest, _) = alt((tag(&[*quote][..]), unclosed)).parse(rest)?;
            Ok((rest, value))
        }
        (unquoted, _) => unquoted,
    }
}

/// Always fails fatally, with `description` as the expected input.
pub fn expected<'a, T>(description: &'static &'static str) -> impl ByteParser<'a, T> {
    move |input| Err(SyntaxError::fatal(input, Cause::Expected(description)))
}

/// Any number of spaces, tabs and no-break spaces.
#[inline]
pub fn spaces(mut input: &[u8]) -> ParseResult<'_, ()> {
    while let [b' ' | b'\t', rest @ ..] | [0xc2, 0xa0, rest @ ..] | [0xe2, 0x80, 0xaf, rest @ ..] =
        input
    {
        input = rest;
    }
    Ok((input, ()))
}

/// A comma or a semicolon, and the spaces around it.
#[cfg_attr(optimised, inline(always))]
fn delimiter(input: &[u8]) -> ParseResult<'_, char> {
    delimited(spaces, satisfy(|symbol| matches!(symbol, ',' | ';')), spaces).parse(input)
}

/// The separator between two cells: a comma, a semicolon, a tab or spaces.
#[cfg_attr(optimised, inline(always))]
pub fn separator(input: &[u8]) -> ParseResult<'_, ()> {
    if let Ok((rest, _)) = delimiter(input) {
        return Ok((rest, ()));
    }
    let (rest, gap) = recognize(spaces).parse(input)?;
    if gap.is_empty() || line_end(rest).is_ok() {
        return Err(SyntaxError::no_match(input));
    }
    match (0..gap.len()).filter(|&index| gap[index] == b'\t').nth(1) {
        Some(second_tab) => Err(SyntaxError::fatal(&input[second_tab..], Cause::EmptyField)),
        None => Ok((rest, ())),
    }
}

/// The end of a line, or of the text. CR CR LF is what Python's `csv` writes on Windows.
#[inline]
pub fn line_end(input: &[u8]) -> ParseResult<'_, ()> {
    match input {
        [b'\n', rest @ ..]
        | [b'\r', b'\n', rest @ ..]
        | [b'\r', b'\r', b'\n', rest @ ..]
        | [b'\r', rest @ ..]
        | rest @ [] => Ok((rest, ())),
        _ => Err(SyntaxError::no_match(input)),
    }
}

/// The rest of a line after its last cell. Returns the number of trailing empty fields.
#[inline]
pub fn row_end(input: &[u8]) -> ParseResult<'_, usize> {
    alt((value(0, line_end), padded_end)).parse(input)
}

fn padded_end(input: &[u8]) -> ParseResult<'_, usize> {
    let empty_field = (delimiter, opt(tag("\"\"")));
    terminated(many0_count(empty_field), (spaces, line_end)).parse(input).or_else(|_| {
        // One separator is valid before another cell, so the error is located after it.
        Err(SyntaxError::no_match(opt(separator).parse(input)?.0))
    })
}

/// A line without cells, or the end of the text.
#[inline]
pub fn blank_line(input: &[u8]) -> ParseResult<'_, ()> {
    // Fast path: a line that starts with a cell is not blank.
    if !matches!(input, [b'.' | b'#' | b'0'..=b'9' | b'A'..=b'z', ..])
        && let Ok((rest, _)) = (spaces, opt(tag("\"\"")), row_end).parse(input)
    {
        return Ok((rest, ()));
    }
    Err(SyntaxError::no_match(input))
}

/// Any number of blank lines.
pub fn blank_lines(input: &[u8]) -> ParseResult<'_, ()> {
    value((), many0_count((not(eof), blank_line))).parse(input)
}

/// The end of the text, after any blank lines.
pub fn grid_end(input: &[u8]) -> ParseResult<'_, ()> {
    match blank_lines(input)? {
        end @ ([], ()) => Ok(end),
        _ => Err(SyntaxError::fatal(input, Cause::BlankLine)),
    }
}
