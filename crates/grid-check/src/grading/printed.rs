//! The numbers in a program's output that can be its answer, each with a location that other runs share.

use grid_core::text::split_lines;
use itertools::Itertools;

use crate::expected::AnswerKey;
use crate::output::parse::line::{Line, PendingContext};
use crate::output::parse::rows::GridFormat;
use crate::output::parse::{LineContext, ParsedValue, Role};

/// This much text is tokenized at each end of a stream, besides drawings. It takes under a second.
const MAX_TOKENIZED_BYTES: usize = 1 << 20;

/// More lines with one template, or more numbers in one list, are a series of intermediate values.
const MAX_SHORT_LENGTH: usize = 4;

/// The position of a number in an output. A negative index counts from the end, from -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// A hash of the line's words.
    pub template: u64,
    /// The index among the lines with that template.
    pub row: isize,
    /// The index among the numbers on the line.
    column: isize,
}

/// A number that can be an answer.
#[derive(Debug)]
pub struct Candidate {
    /// From the nearer end of its series, and then from the other.
    pub locations: Vec<Location>,
    pub value: ParsedValue,
    /// Whether it is at one end of a long series.
    pub is_in_series: bool,
    pub line: String,
}

/// Returns the candidates of `stdout` in order, or those of `stderr` if it has no number.
pub fn find_candidates(key: &AnswerKey<'_>, stdout: &str, stderr: &str) -> Vec<Candidate> {
    let mut lines = tokenize_lines(key, stdout);
    if lines.is_empty() {
        lines = tokenize_lines(key, stderr);
    }
    let mut candidates = Vec::new();
    for (template, rows) in lines.iter().into_group_map_by(|line| line.template) {
        let is_answer_row =
            |row: usize| rows[row].values.iter().any(|it| key.is_answer(it.number()));
        for (row, row_indices) in select_indices(rows.len(), is_answer_row) {
            let NumberLine { text, values, is_list, .. } = rows[row];
            let columns = match is_list {
                true => {
                    select_indices(values.len(), |column| key.is_answer(values[column].number()))
                }
                false => Vec::from_fn(values.len(), |column| (column, vec![column as isize])),
            };
            for (column, column_indices) in columns {
                let indices = row_indices.iter().cartesian_product(&column_indices);
                let locations =
                    indices.map(|(&row, &column)| Location { template, row, column }).collect();
                let is_in_series =
                    rows.len() > MAX_SHORT_LENGTH || *is_list && values.len() > MAX_SHORT_LENGTH;
                let line = text[..text.floor_char_boundary(super::excerpt::MAX_LINE_BYTES)].into();
                candidates.push((
                    column,
                    Candidate { locations, value: values[column], is_in_series, line },
                ));
            }
        }
    }
    candidates.sort_by_key(|(column, candidate)| (candidate.value.line, *column));
    candidates.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Returns the items of a sequence that can be answers, each with its signed indices.
///
/// In a long series, that is the first and the last, and the neighbour of one that `is_answer`, since
/// the two parts are printed together. Any item further in would match by chance.
fn select_indices(length: usize, is_answer: impl Fn(usize) -> bool) -> Vec<(usize, Vec<isize>)> {
    let is_selected = |&index: &usize| {
        length <= MAX_SHORT_LENGTH
            || [0, length - 1]
                .into_iter()
                .any(|end| index == end || index.abs_diff(end) == 1 && is_answer(end))
    };
    let to_signed = |index: usize| {
        let mut indices = vec![index as isize - length as isize, index as isize];
        indices.sort_by_key(|&index| index.max(!index));
        (index, indices)
    };
    (0..length).filter(is_selected).map(to_signed).collect()
}

struct NumberLine<'a> {
    text: &'a str,
    template: u64,
    values: Vec<ParsedValue>,
    is_list: bool,
}

/// Returns the lines of `stream` that have a number, other than the rows of grids.
fn tokenize_lines<'a>(key: &AnswerKey<'_>, stream: &'a str) -> Vec<NumberLine<'a>> {
    let format = GridFormat::from_key(key).filter(|format| !format.requires_step_number());
    let (mut lines, mut heading) = (Vec::<NumberLine<'a>>::new(), PendingContext::None);
    for (line_number, text) in (1..).zip(select_lines(stream)) {
        let rows =
            format.filter(|format| text.len() >= format.width).and_then(|it| it.parse_rows(text));
        let text = match rows {
            Some((_, rows)) if rows.cells.len() == rows.width => continue,
            Some((prefix_length, _)) => &text[..prefix_length],
            None => text,
        };
        let line = Line::new(key, text);
        let mut values = line.to_values(key, line_number, &mut heading);
        values.retain(|value| !matches!(value.role, Role::Label | Role::Grid));
        // A heading over several bare numbers labels a series, and not its first number.
        if let (Some([previous]), [value]) =
            (lines.last_mut().map(|it| &mut it.values[..]), &values[..])
            && [previous.context, value.context] == [LineContext::Alone; 2]
            && value.role != Role::Answer
        {
            (previous.role, previous.part) = (Role::Plain, None);
        }
        if !values.is_empty() {
            lines.push(NumberLine {
                text,
                template: line.hash_words(),
                values,
                is_list: line.is_list(),
            });
        }
    }
    lines
}

/// Returns the lines at both ends of `stream` that have a digit or a word.
fn select_lines(stream: &str) -> Vec<&str> {
    fn take_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let has_text = |line: &&str| {
            line.bytes().any(|it| it.is_ascii_digit())
                || line.bytes().filter(u8::is_ascii_alphabetic).dedup().nth(2).is_some()
        };
        let mut byte_count = 0;
        let fits = |line: &&str| {
            byte_count += line.len() + 1;
            byte_count < MAX_TOKENIZED_BYTES
        };
        lines.filter(has_text).take_while_inclusive(fits).collect()
    }
    let head = take_lines(split_lines(stream));
    let head_end =
        head.last().and_then(|line| stream.substr_range(line)).map_or(stream.len(), |it| it.end);
    let tail = take_lines(stream[head_end..].rsplit(['\n', '\r']));
    head.into_iter().chain(tail.into_iter().rev()).collect()
}

/// Whether `text` has `number` anywhere, with or without separators between groups of three digits.
pub fn contains_number(text: &str, number: u128) -> bool {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect_vec();
    let separators = ["", ",", ".", "_", "'", "\u{a0}", "\u{202f}"];
    separators.iter().map(|separator| groups.join(separator)).unique().any(|pattern| {
        text.match_indices(&pattern).any(|(start, _)| {
            // Zeros before the number are padding.
            let is_digit = |symbol: char| symbol.is_ascii_digit();
            !text[start + pattern.len()..].starts_with(is_digit)
                && !text[..start].trim_end_matches('0').ends_with(is_digit)
        })
    })
}
