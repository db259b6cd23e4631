//! Formats results as text. A report says what was found, and then what to do.

mod diagnosis;
mod explanation;
mod grade;
mod states;
mod verdict;

use grid_core::job::Part;
use grid_core::text::escape_controls;

pub use self::grade::GradeReport;
pub use self::verdict::VerdictReport;

/// The number of characters that are quoted from a line: enough for a path and an error message.
const MAX_QUOTE_LENGTH: usize = 160;

/// Something that a report asks the user to do. Each front end has its own controls for it.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Select this part, or with `None` either one.
    SelectPart(Option<Part>),
    /// Set this number of steps.
    SetSteps(u64),
    /// Raise the bound of part two's search. Its description is a whole sentence.
    ExtendSearch,
    /// Have the program graded on test inputs.
    RunTests,
    /// Have the function in a source file graded.
    GradeSource,
    /// Make the solution read the input that it is given. Its description is a whole sentence.
    ReadInput,
    /// Pass the number of steps to the program.
    PassSteps,
    /// Have the program's output checked.
    CheckOutput,
    /// Get the whole of a failing input.
    SaveInput,
    /// Name another function to call.
    NameFunction,
}

/// Returns the imperative clause for an action, such as `add --part 1`.
pub type DescribeAction<'a> = &'a dyn Fn(Action) -> String;

/// Truncates a line of output, and escapes it for printing.
fn quote_line(line: &str) -> String {
    let end = line.char_indices().nth(MAX_QUOTE_LENGTH).map_or(line.len(), |(end, _)| end);
    escape_controls(&line[..end].replace('\t', " ")) + if end < line.len() { "…" } else { "" }
}
