//! Parse errors and their locations.

use super::Excerpt;
use crate::{Limit, MAX_INPUT_BYTES};

/// The error for a text that is not a valid input of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {problem}", .excerpt.line, .excerpt.column)]
pub struct ParseError {
    /// The kind of error.
    pub problem: Problem,
    /// The location of the error.
    pub excerpt: Box<Excerpt>,
}

/// The kind of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's comment describes its fields")]
#[non_exhaustive]
pub enum Problem {
    /// The text has only blank lines and a heading. `expected` describes a valid cell.
    #[error("the input is empty; expected {expected}")]
    Empty { expected: &'static str },
    /// The text is longer than [`MAX_INPUT_BYTES`].
    #[error("the input is over the limit of {} MiB", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// The grid is too large to simulate.
    #[error(transparent)]
    Limit(Limit),
    /// The text contains a zero byte, or bytes that could not be decoded.
    #[error("found binary data; expected text, in UTF-8 or in UTF-16 with a byte order mark")]
    NotText,
    /// The character `found`, which is `None` at the end of a line, is not one of those `expected`.
    #[error("found {}; expected {expected}", describe_character(*.found))]
    Unexpected { found: Option<char>, expected: &'static str },
    /// A field or a whole file, which `found` describes, is not what is `expected`.
    #[error("found {found}; expected {expected}")]
    Mismatch { found: &'static str, expected: &'static str },
    /// A row has width `found`. The most common width is `expected`, first on line `model`.
    #[error("found a row of width {found}; expected width {expected}, as on line {model}")]
    Ragged { found: usize, expected: usize, model: usize },
    /// A blank line lies between two rows.
    #[error("found a blank line inside the grid; expected one grid, without gaps")]
    BlankLine,
    /// A field of a row with separators has this many cells instead of one, as a level of 10 does.
    #[error("found {0} characters in one field; expected one cell between separators")]
    LongField(usize),
    /// Two tabs have no cell between them. `expected` describes a valid cell.
    #[error("found an empty field between two tabs; expected {expected}")]
    EmptyField { expected: &'static str },
    /// Only some rows have separators. Line `model` is the first in the most common format.
    #[error(
        "of this row and line {model}, only one has separators; expected them between all cells \
         or none, and no space in place of a cell"
    )]
    MixedSeparators { model: usize },
    /// Rows differ in their trailing separators. Line `model` is the first with the usual count.
    #[error("this row and line {model} end in different numbers of empty fields")]
    UnevenEnds { model: usize },
    /// The first `"row"` or `"column"` of a table resembles the labels of a data frame.
    #[error(
        "the first {0} counts up from 0 or 1, as a table's labels do; remove it, or if it does \
         hold cells, write the rows without separators"
    )]
    Labels(&'static str),
}

fn describe_character(found: Option<char>) -> String {
    match found {
        None => "the end of the line".into(),
        Some(character) if character.is_ascii() => format!("{character:?}"),
        Some(character) => format!("{character:?} (U+{:04X})", u32::from(character)),
    }
}
