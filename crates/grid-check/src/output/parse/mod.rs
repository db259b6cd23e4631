//! Parses a program's output into values. Later stages use the text only to quote it.

mod escapes;
pub mod line;
mod parser;
pub mod rows;
mod source_code;
mod step_columns;
mod tokens;

use grid_core::Grid;
use grid_core::job::Part;

pub use self::escapes::remove_escapes;
pub use self::parser::parse_output;

/// The step number of a grid or a count is searched among this many values on either side of it.
pub const STEP_NUMBER_RADIUS: usize = 6;

/// The values of an output, in order.
#[derive(Default)]
pub struct ParsedOutput {
    pub values: Vec<ParsedValue>,
    /// Indices into `values`. Column 0 holds the grids. Each other column is a list on one line, or
    /// the numbers at one position in the lines that have the same template.
    pub columns: Vec<Vec<u32>>,
    /// The grids, each with its index in `values`, in order.
    grids: Vec<(u32, Grid)>,
    /// The first line that reports an error.
    pub error_line: Option<u32>,
    /// The first line that was not parsed in full because of a memory limit.
    pub truncated_line: Option<u32>,
    /// Whether the text is a program, and not its output. It then has no values.
    pub is_source_code: bool,
}

impl ParsedOutput {
    /// Returns the cells of the value at `index`, if it is a whole grid.
    pub fn get_grid(&self, index: u32) -> Option<&Grid> {
        Some(&self.grids[self.grids.binary_search_by_key(&index, |grid| grid.0).ok()?].1)
    }

    /// Returns the step number on the same line as the value at `index`.
    pub fn find_step_on_line(&self, index: u32) -> Option<&ParsedValue> {
        let (index, line) = (index as usize, self.values[index as usize].line);
        let nearby = index.saturating_sub(STEP_NUMBER_RADIUS)..=index + STEP_NUMBER_RADIUS;
        let mut others =
            nearby.filter(|&other| other != index).filter_map(|other| self.values.get(other));
        others.find(|value| value.line == line && value.role.is_step())
    }
}

/// A grid, a number or a part's label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParsedValue {
    number: Option<PackedNumber>,
    /// The line number, from 1.
    pub line: u32,
    pub role: Role,
    /// The part that the preceding label names.
    pub part: Option<Part>,
    pub context: LineContext,
}

/// Without padding, a value takes 28 bytes in place of 48. An output may have millions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
struct PackedNumber(u128);

impl ParsedValue {
    fn new(line: u32, role: Role, number: Option<u128>) -> Self {
        let number = number.map(PackedNumber);
        Self { number, line, role, part: None, context: LineContext::WithNumbers }
    }

    /// A non-negative integer, or a grid's hash. It is `None` for anything else, such as `NaN`.
    pub fn number(&self) -> Option<u128> {
        self.number.map(|PackedNumber(number)| number)
    }
}

/// What the surrounding words say that a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Rows of cells. They have no hash unless they make a whole grid.
    Grid,
    /// The name of a part.
    Label,
    /// A number directly after a label, or after a word such as `answer`.
    Answer,
    /// A number in a column that counts up.
    StepIndex,
    /// Any other number next to a word for a step, or the first of a table row.
    NamedStep,
    /// A number next to a word such as `day` or `rows`.
    Metadata,
    /// A fraction below 1, an expected value, a duration that equals an answer, or a number
    /// on a line that reports an error.
    Diagnostic,
    /// Any other number.
    Plain,
}

impl Role {
    pub fn is_step(self) -> bool {
        matches!(self, Self::NamedStep | Self::StepIndex)
    }

    /// Whether such a value can be an answer, correct or not.
    pub fn can_be_answer(self) -> bool {
        matches!(self, Self::Answer | Self::NamedStep | Self::Metadata | Self::Plain)
    }
}

/// What else is on a number's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineContext {
    Alone,
    WithWords,
    WithNumbers,
}
