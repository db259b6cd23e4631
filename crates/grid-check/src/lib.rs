//! Checks a solution of a grid automaton, and diagnoses its bug. It has no I/O, clock or processes.
//!
//! A puzzle describes itself in an [`Exercise`]. An [`AnswerKey`] holds the expected results for one
//! input, and [`check`] compares a program's output with them. Each module uses only those above it:
//!
//! | module | input → output |
//! |---|---|
//! | `expected` | an exercise and an input → the expected answers, and the expected state at any step |
//! | `output` | printed text → values and grids → aligned series → a class for each value → mismatches |
//! | `diagnosis` | a mismatch → named mistakes, [`pattern`]s and the explanation of a cell; a [`Verdict`] |
//! | [`grading`] | test cases and their results → a grade, with a minimal failing input |
//! | [`report`] | a verdict or a grade → text |
//!
//! Output has no fixed format, so reading it is heuristic. An ambiguous parse must give
//! [`Outcome::Incomplete`] or [`Outcome::Unreadable`], and never a match or a difference.

mod diagnosis;
mod expected;
pub mod grading;
mod output;
pub mod report;
#[cfg(test)]
mod tests;

pub use diagnosis::{
    Attempt, Confidence, Diagnosis, GridMismatch, Mismatch, Observation, Status, Verdict, check,
    pattern, wrong_neighbours,
};
pub use expected::{
    Alphabet, AnswerKey, Diagnostics, Exercise, ExpectedResult, Explanation, GeneratedInput,
    Mistake, MistakeInfo, MistakeState, Quantity, Scope, Signature, TestInputs, Transition,
    parse_grid_size,
};
pub use output::{Caveat, GridTransform, MatchingSeries, Outcome, remove_escapes};
