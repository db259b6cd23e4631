//! Excerpts of untrusted text, escaped for a terminal.

use std::ops::Range;

use super::split_lines;

/// The characters shown on each side of the marked one, so that an excerpt fits in 80 columns.
const CONTEXT_LENGTH: usize = 30;

/// A location in a text, with the surrounding part of its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The line number, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The part of the line around `column`, with control characters escaped.
    pub text: String,
    /// The byte range of `text` that shows the character at `column`.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// Creates the excerpt at byte `offset` of `text`, or at its end if no character starts there.
    pub fn new(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let (line_index, before) = split_lines(before).enumerate().last().unwrap_or_default();
        let before = before.trim_start_matches('\u{feff}');
        let mut after = split_lines(after).next().unwrap_or("").chars();

        let start = before.char_indices().nth_back(CONTEXT_LENGTH).map_or(0, |(index, _)| index);
        let mut text = if start > 0 { "…".to_owned() } else { String::new() };
        text += &escape_controls(&before[start..]);
        let marked_start = text.len();
        match after.next() {
            Some(printable @ ' '..='~') => text.push(printable),
            // The marked character may be invisible.
            Some(other) => text.extend(other.escape_debug()),
            None => {}
        }
        let marked = marked_start..text.len();
        text += &escape_controls(&String::from_iter(after.by_ref().take(CONTEXT_LENGTH)));
        text.extend(after.next().map(|_| "…"));
        Self { line: line_index + 1, column: before.chars().count() + 1, text, marked }
    }
}

/// Escapes the control and text-direction characters in `text`, which a terminal would interpret.
///
/// ```
/// assert_eq!(grid_core::text::escape_controls("é\x1b[2J\u{202e}\n"), r"é\u{1b}[2J\u{202e}\n");
/// assert_eq!(grid_core::text::escape_controls("ไทยที่ cafe\u{301}"), "ไทยที่ cafe\u{301}");
/// ```
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || is_layout_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Returns whether `character` is a Unicode `Bidi_Control`, or a line or paragraph separator.
fn is_layout_control(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
