//! Selects the lines of a run's output that show why it failed.

use grid_core::text::split_lines;
use itertools::Itertools;

use super::RunEnd;
use crate::output::parse::line::is_error_word;

/// More of a line than a report quotes.
pub const MAX_LINE_BYTES: usize = 1000;

/// Only this much of the end of a stream is searched. It holds the longest Java stack trace.
const MAX_SEARCHED_BYTES: usize = 1 << 18;

/// An excerpt has at most this many lines, and a compiler's message twice as many.
const MAX_LINE_COUNT: usize = 10;

/// The error message of a crash is searched among this many last distinct lines, after the log.
const MAX_ERROR_DISTANCE: usize = 60;

/// Stack frames and footers of runtimes, which never point to the user's code.
const RUNTIME_MARKERS: [&str; 8] = [
    "node:internal",
    "(node:",
    "at node:",
    "Node.js v",
    "(<anonymous>)",
    "java.base/",
    "/rustc/",
    "<frozen ",
];

pub fn extract_excerpt(end: &RunEnd, stdout: &str, stderr: &str) -> Vec<String> {
    let lines = match end {
        RunEnd::LoadFailed(message) => {
            list_lines(&message[..message.floor_char_boundary(MAX_SEARCHED_BYTES)])
                .filter(is_user_line)
                .take(2 * MAX_LINE_COUNT)
                .collect()
        }
        RunEnd::Threw(message) => select_error(message),
        RunEnd::Crashed(_) if !stderr.trim().is_empty() => select_error(stderr),
        RunEnd::Crashed(_) => select_error(stdout),
        _ => list_lines(stderr).chain(list_lines(stdout)).tail(MAX_LINE_COUNT).collect(),
    };
    lines.into_iter().map(|line| line[..line.floor_char_boundary(MAX_LINE_BYTES)].into()).collect()
}

/// Returns the lines at the end of `text` that are not blank.
fn list_lines(text: &str) -> impl Iterator<Item = &str> {
    let start = text.ceil_char_boundary(text.len().saturating_sub(MAX_SEARCHED_BYTES));
    split_lines(&text[start..]).filter(|line| !line.trim().is_empty())
}

fn is_user_line(line: &&str) -> bool {
    !RUNTIME_MARKERS.iter().any(|marker| line.contains(marker))
}

/// Returns the lines around the error message in `text`. Python has the innermost stack frames before
/// the message, and most other languages after it.
fn select_error(text: &str) -> Vec<&str> {
    let lines =
        list_lines(text).filter(is_user_line).unique().tail(MAX_ERROR_DISTANCE).collect_vec();
    let last_start = lines.len().saturating_sub(MAX_LINE_COUNT);
    let start = find_error_line(&lines)
        .map_or(last_start, |index| index.saturating_sub(MAX_LINE_COUNT / 2));
    lines.into_iter().skip(start.min(last_start)).take(MAX_LINE_COUNT).collect()
}

/// Returns the index of the first of `lines` that states an error. Stack frames are indented.
pub fn find_error_line(lines: &[impl AsRef<str>]) -> Option<usize> {
    lines.iter().map(AsRef::as_ref).position(|line| {
        !line.starts_with([' ', '\t'])
            && !line.starts_with("Traceback")
            && line.split(|symbol: char| !symbol.is_alphabetic()).any(is_error_word)
    })
}
