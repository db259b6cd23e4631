//! Splits an input into its heading and its body, and locates errors in it.

use nom::Offset;

use super::syntax_error::Cause;
use super::tokens::{ByteParser, blank_lines, line_end};
use super::{Excerpt, ParseError, Problem, SyntaxError};
use crate::MAX_INPUT_BYTES;

/// The placeholders that git can check out instead of a file: prefix, `found` and `expected`.
const PLACEHOLDER_SIGNATURES: [(&str, &str, &str); 2] = [
    (
        "\0GITCRYPT\0",
        "a file encrypted with git-crypt",
        "its text, which `git-crypt unlock` restores",
    ),
    (
        "version https://git-lfs",
        "a Git LFS pointer",
        "the file itself, which `git lfs pull` fetches",
    ),
];

/// Characters after an error that are scanned for binary data: enough to cover a file's header.
const BINARY_SCAN_LENGTH: usize = 64;

/// An input text, split into an optional heading and a body.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    text: &'a str,
    expected: &'static str,
    /// The heading line up to its colon.
    heading: Option<&'a str>,
    /// The suffix of `text` that starts at the puzzle's first line. It is never blank.
    body: &'a str,
}

impl<'a> Document<'a> {
    /// Skips a byte order mark, blank lines and one heading. `expected` describes a valid cell.
    pub fn new(text: &'a str, expected: &'static str) -> Result<Self, ParseError> {
        if text.len() > MAX_INPUT_BYTES {
            let excerpt = Excerpt::new("", 0).into();
            return Err(ParseError { problem: Problem::TooLarge, excerpt });
        }
        let content = skip_blank_lines(text.trim_prefix('\u{feff}'));
        let first_line = split_lines(content).next().unwrap_or(content);
        // A spreadsheet quotes a heading, and pads it with empty fields.
        let is_padding = |character: char| character.is_whitespace() || ",;\"".contains(character);
        let heading = first_line.trim_end_matches(is_padding).strip_suffix(':');
        let body = heading.map_or(content, |_| skip_blank_lines(&content[first_line.len()..]));
        let document = Self { text, expected, heading, body };
        if body.is_empty() {
            return Err(document.error_at(text.as_bytes(), Problem::Empty { expected }));
        }
        match PLACEHOLDER_SIGNATURES.into_iter().find(|(prefix, ..)| content.starts_with(prefix)) {
            Some((_, found, expected)) => {
                Err(document.error_at(content.as_bytes(), Problem::Mismatch { found, expected }))
            }
            None => Ok(document),
        }
    }

    /// Parses the body with `grammar`.
    pub fn parse<T>(&self, mut grammar: impl ByteParser<'a, T>) -> Result<T, ParseError> {
        match grammar.parse(self.body.as_bytes()) {
            Ok((_, value)) => Ok(value),
            Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(self.map_error(error)),
            Err(nom::Err::Incomplete(_)) => unreachable!("no parser is a streaming parser"),
        }
    }

    /// Fails if the heading satisfies `is_body_line`, since its colon may then be a typo.
    pub fn check_heading(&self, is_body_line: impl Fn(&'a str) -> bool) -> Result<(), ParseError> {
        let Some(heading) = self.heading.filter(|line| is_body_line(line)) else { return Ok(()) };
        let problem = Problem::Unexpected { found: Some(':'), expected: self.expected };
        Err(self.error_at(&heading.as_bytes()[heading.len()..], problem))
    }

    /// Returns an error for `problem`, located at the start of the body.
    pub fn error_at_start(&self, problem: Problem) -> ParseError {
        self.error_at(self.body.as_bytes(), problem)
    }

    /// Converts nom's error to one with a line, a column and a message.
    #[cold]
    fn map_error(&self, SyntaxError { location, cause }: SyntaxError<'_>) -> ParseError {
        let rest = self.text.get(self.text.as_bytes().offset(location)..).unwrap_or("");
        let found = rest.chars().next().filter(|_| line_end(location).is_err());
        let is_binary = |character| matches!(character, '\0' | char::REPLACEMENT_CHARACTER);
        let problem = match cause {
            Cause::LongField(length) => Problem::LongField(length),
            Cause::Mismatch(&[found, expected]) => Problem::Mismatch { found, expected },
            Cause::EmptyField => Problem::EmptyField { expected: self.expected },
            Cause::BlankLine => Problem::BlankLine,
            _ if rest.chars().take(BINARY_SCAN_LENGTH).any(is_binary) => Problem::NotText,
            Cause::Expected(expected) => Problem::Unexpected { found, expected },
            Cause::NoMatch => Problem::Unexpected { found, expected: self.expected },
        };
        self.error_at(location, problem)
    }

    pub(super) fn error_at(&self, location: &[u8], problem: Problem) -> ParseError {
        ParseError { problem, excerpt: self.excerpt_at(location).into() }
    }

    /// Returns the excerpt at the start of `location`, which must be a subslice of the text.
    pub(super) fn excerpt_at(&self, location: &[u8]) -> Excerpt {
        Excerpt::new(self.text, self.text.as_bytes().offset(location))
    }
}

fn skip_blank_lines(text: &str) -> &str {
    blank_lines(text.as_bytes()).map_or(text, |(rest, ())| &text[text.len() - rest.len()..])
}

/// Splits `text` at every [`line_end`]. A trailing line end yields a final empty line.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return Some(text) };
        let (next, ()) = line_end(&text.as_bytes()[end..]).ok()?;
        rest = Some(&text[text.len() - next.len()..]);
        Some(&text[..end])
    })
}
