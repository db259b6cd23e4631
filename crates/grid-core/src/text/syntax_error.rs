//! The internal error type of the nom parsers.

use nom::error::ErrorKind;

/// The result of a parser: the remaining input and the parsed value.
pub type ParseResult<'a, T> = nom::IResult<&'a [u8], T, SyntaxError<'a>>;

/// The location and cause of a failure. It is small, because most failures only end a repetition.
#[derive(Clone, Copy, Debug)]
pub struct SyntaxError<'a> {
    pub(super) location: &'a [u8],
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    NoMatch,
    Expected(&'static &'static str),
    /// The `found` and `expected` descriptions.
    Mismatch(&'static [&'static str; 2]),
    LongField(usize),
    EmptyField,
    BlankLine,
}

impl<'a> SyntaxError<'a> {
    /// Returns a recoverable error at `location`, so that nom tries the next alternative.
    #[inline]
    pub fn no_match(location: &'a [u8]) -> nom::Err<Self> {
        nom::Err::Error(Self { location, cause: Cause::NoMatch })
    }

    /// Returns a fatal error at `location`, where `texts` describe the found and expected input.
    pub fn mismatch(location: &'a [u8], texts: &'static [&'static str; 2]) -> nom::Err<Self> {
        Self::fatal(location, Cause::Mismatch(texts))
    }

    /// Returns an error that prevents backtracking.
    pub(super) fn fatal(location: &'a [u8], cause: Cause) -> nom::Err<Self> {
        nom::Err::Failure(Self { location, cause })
    }
}

impl<'a> nom::error::ParseError<&'a [u8]> for SyntaxError<'a> {
    #[inline]
    fn from_error_kind(location: &'a [u8], _: ErrorKind) -> Self {
        Self { location, cause: Cause::NoMatch }
    }

    #[inline]
    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }

    /// Keeps the error of the alternative that consumed more input, as the likelier intent.
    #[inline]
    fn or(self, other: Self) -> Self {
        if self.location.len() < other.location.len() { self } else { other }
    }
}
