//! One pass over an output, which groups its lines into grids and columns of numbers.

use std::borrow::Cow;
use std::mem::take;

use grid_core::text::split_lines;
use nom::Offset;
use rustc_hash::FxHashMap;

use super::line::{Line, PendingContext};
use super::rows::{GridFormat, Rows};
use super::source_code::is_source_code;
use super::step_columns::mark_step_columns;
use super::{ParsedOutput, ParsedValue, Role};
use crate::expected::{AnswerKey, hash_grid};

/// Values and grids may take this much memory, plus twice the output's size.
const BASE_MEMORY_BYTES: usize = 48 << 20;

/// The approximate memory for one value, with its entries in a column and in the classification.
const VALUE_BYTES: usize = size_of::<ParsedValue>() + 5;

/// The memory for a grid besides its cells, in units of [`VALUE_BYTES`].
const GRID_OVERHEAD: usize = 3;

/// Beyond the memory limit, this many more values are kept from lines that hold a correct answer.
const RESERVED_VALUES: usize = 1000;

/// Lines with further templates are parsed, but form no column.
const MAX_COLUMNS: usize = 10_000;

/// Parses `text`. Without `parses_grids`, a row of digits is a number.
pub fn parse_output(key: &AnswerKey<'_>, text: &str, parses_grids: bool) -> ParsedOutput {
    if is_source_code(text) {
        return ParsedOutput {
            columns: vec![Vec::new()],
            is_source_code: true,
            ..Default::default()
        };
    }
    let format = GridFormat::from_key(key).filter(|_| parses_grids);
    let mut parser = OutputParser {
        key,
        output: ParsedOutput { columns: vec![Vec::new()], ..ParsedOutput::default() },
        pending: None,
        heading: PendingContext::None,
        first_column_by_template: FxHashMap::default(),
        max_values: (BASE_MEMORY_BYTES + 2 * text.len()) / VALUE_BYTES,
    };
    for (line_number, line) in split_logical_lines(text) {
        parser.parse_line(format, line, line_number);
    }
    parser.flush_rows(true);
    mark_step_columns(parser.output)
}

/// Returns the lines of `text` with their numbers. A line continues while a bracket is open and no
/// word follows, which is how node and numpy wrap an array.
fn split_logical_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let count = |line: &str, bracket| line.bytes().filter(|&byte| byte == bracket).count() as isize;
    let mut lines = (1..).zip(split_lines(text)).peekable();
    std::iter::from_fn(move || {
        let (line_number, first) = lines.next()?;
        let (mut depth, mut last) = (count(first, b'[') - count(first, b']'), first);
        while let Some((_, next)) =
            lines.next_if(|(_, next)| depth > 0 && !next.contains(char::is_lowercase))
        {
            depth += count(next, b'[') - count(next, b']');
            last = next;
        }
        Some((line_number, &text[text.offset(first)..text.offset(last) + last.len()]))
    })
}

struct OutputParser<'a> {
    key: &'a AnswerKey<'a>,
    output: ParsedOutput,
    pending: Option<PendingRows<'a>>,
    heading: PendingContext,
    first_column_by_template: FxHashMap<u64, usize>,
    max_values: usize,
}

/// Consecutive lines of cells that have not been split into grids yet.
struct PendingRows<'a> {
    format: GridFormat,
    rows: Rows,
    first_line_number: u32,
    first_line: &'a str,
    /// Whether the rows are double-spaced so far, so that one blank line does not end them.
    allows_blank_line: bool,
}

impl<'a> OutputParser<'a> {
    fn parse_line(&mut self, format: Option<GridFormat>, line: &'a str, line_number: u32) {
        if line.trim().is_empty() {
            if !self.pending.as_mut().is_some_and(|pending| take(&mut pending.allows_blank_line)) {
                self.flush_rows(false);
            }
            return;
        }
        let format =
            format.filter(|&it| !it.requires_step_number() || self.expects_row(it, line_number));
        let unescaped =
            if line.contains("\\n") { line.replace("\\n", "  ").into() } else { Cow::from(line) };
        let Some((format, (prefix_length, rows))) =
            format.and_then(|format| Some((format, format.parse_rows(&unescaped)?)))
        else {
            self.flush_rows(false);
            return self.parse_text(line, line_number);
        };
        let is_whole_grid = rows.cells.len() >= rows.width * format.height;
        if let Some(pending) = &mut self.pending
            && pending.rows.width == rows.width
            && !is_whole_grid
        {
            let row_count = (pending.rows.cells.len() / rows.width) as u32;
            pending.allows_blank_line = line_number - pending.first_line_number == 2 * row_count;
            return pending.rows.cells.extend(rows.cells);
        }
        self.flush_rows(false);
        let (first_line_number, first_line) = (line_number, line);
        self.pending = Some(PendingRows {
            format,
            rows,
            first_line_number,
            first_line,
            allows_blank_line: true,
        });
        if is_whole_grid {
            self.parse_text(&line[..prefix_length], line_number);
            self.flush_rows(false);
        }
    }

    /// Whether line `line_number` continues an incomplete grid, or follows a step number.
    fn expects_row(&self, format: GridFormat, line_number: u32) -> bool {
        match (&self.pending, &self.output.values[..]) {
            (Some(pending), _) => pending.rows.cells.len() < format.width * format.height,
            (None, [.., step, _] | [.., step]) if step.role.is_step() => {
                step.line + 1 == line_number && !matches!(self.heading, PendingContext::Table)
            }
            (None, _) => false,
        }
    }

    /// Converts the pending rows to grids. Only at the end of the output may the last be incomplete.
    fn flush_rows(&mut self, is_end_of_output: bool) {
        let Some(pending) = self.pending.take() else { return };
        let PendingRows { format, rows, first_line_number, first_line, .. } = pending;
        if rows.cells.len() < (2 * rows.width).min(format.width * format.height) {
            // A single row is a long number, or a line of dots.
            return self.parse_text(first_line, first_line_number);
        }
        self.heading = PendingContext::None;
        let is_multiline = first_line.len() < rows.cells.len();
        for (row_index, grid) in format.split_grids(&rows, is_end_of_output) {
            let line = first_line_number + if is_multiline { row_index as u32 } else { 0 };
            if !self.check_capacity(line) {
                return;
            }
            let ParsedOutput { values, columns, grids, .. } = &mut self.output;
            let index = values.len() as u32;
            let hash = grid.as_ref().map(|grid| hash_grid(grid).into());
            values.push(ParsedValue::new(line, Role::Grid, hash));
            if let Some(grid) = grid {
                let cost = GRID_OVERHEAD + grid.cells().len() / VALUE_BYTES;
                self.max_values = self.max_values.saturating_sub(cost);
                columns[0].push(index);
                grids.push((index, grid));
            }
        }
    }

    /// Adds the numbers and labels of a line that holds no cells.
    fn parse_text(&mut self, text: &str, line_number: u32) {
        let line = Line::new(self.key, text);
        let new_values = line.to_values(self.key, line_number, &mut self.heading);
        let has_capacity = self.check_capacity(line_number);
        let ParsedOutput { values, columns, error_line, truncated_line, .. } = &mut self.output;
        *error_line = error_line.or(line.reports_error().then_some(line_number));
        *truncated_line = truncated_line.or(line.is_truncated.then_some(line_number));
        let uses_reserve = values.len() < self.max_values + RESERVED_VALUES
            && !line.is_list()
            && new_values.iter().any(|value| self.key.is_answer(value.number()));
        if !has_capacity && !uses_reserve {
            return;
        }
        let indices = (values.len() as u32..)
            .zip(&new_values)
            .filter(|(_, value)| !matches!(value.role, Role::Label | Role::Grid))
            .map(|(index, _)| index);
        if let Some(&first) = self.first_column_by_template.get(&line.template) {
            columns[first..].iter_mut().zip(indices).for_each(|(column, index)| column.push(index));
        } else if line.is_list() && columns.len() < MAX_COLUMNS {
            columns.push(indices.collect());
        } else if columns.len() + new_values.len() < MAX_COLUMNS
            && new_values.iter().any(|value| value.role != Role::Label)
        {
            self.first_column_by_template.insert(line.template, columns.len());
            columns.extend(indices.map(|index| vec![index]));
        }
        values.extend(new_values);
    }

    /// Whether another value fits in memory. If not, the output is truncated at `line_number`.
    fn check_capacity(&mut self, line_number: u32) -> bool {
        let has_capacity = self.output.values.len() < self.max_values;
        if !has_capacity {
            self.output.truncated_line.get_or_insert(line_number);
        }
        has_capacity
    }
}
