//! Grades a solution on test inputs, and shrinks the first one on which it fails.
//!
//! A front end describes the work in a [`Plan`], and runs the solution in the callback of
//! [`Plan::grade`]. The callback is asynchronous, since a web page cannot block on a worker.
//!
//! | module | job |
//! |---|---|
//! | `plan` | lists the test cases |
//! | `printed`, `locate` | find a program's answer among the numbers that it prints |
//! | `record`, `excerpt` | evaluate one run |
//! | `grader` | runs the cases, and derives the [`Grade`] |
//! | `shrink`, `mistakes`, `causes` | minimize a failure, and explain it |

mod causes;
mod excerpt;
mod grader;
mod locate;
mod mistakes;
mod plan;
mod printed;
mod record;
mod shrink;

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

pub use self::causes::Cause;
pub use self::mistakes::Divergence;
pub use self::plan::{LineFormat, Plan, TestCase};
pub use self::shrink::generate_tiny_grids;
use crate::expected::{ExpectedResult, MistakeInfo};
use crate::output::Outcome;

/// What the grader asks a front end to run.
#[derive(Clone, Debug, Serialize)]
pub struct RunRequest {
    /// The input.
    pub case: TestCase,
    /// The time after which the run is to be stopped.
    pub timeout: Duration,
    /// Whether this is the next of [`Plan::list_cases`]. All such calls of a function share one
    /// process, and any other call has its own.
    pub is_graded: bool,
}

/// The result of one run.
#[derive(Clone, Debug)]
pub struct RunOutput {
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
    /// How the run ended.
    pub end: RunEnd,
    /// The time that it took.
    pub duration: Duration,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum RunEnd {
    /// The process exited with 0. A program has then printed its answer, and a function has none.
    Exited,
    /// The process ended otherwise, with this description of its status.
    Crashed(String),
    /// It was stopped at this timeout.
    TimedOut(Duration),
    /// It was stopped at the limit on its output.
    OutputLimit,
    /// The function returned this integer.
    Returned(u128),
    /// The function returned something else: the name of its type, if that adds anything, and the value.
    ReturnedOther(String, String),
    /// The function threw an exception with this message and stack trace.
    Threw(String),
    /// The source file failed to compile or to load, with this message.
    LoadFailed(String),
    /// The source file does not define the function.
    FunctionMissing,
}

impl RunEnd {
    /// Returns whether the run was stopped at a limit, and so did not end by itself.
    fn is_stopped(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::OutputLimit)
    }

    /// Returns the end of a call that returned the integer `digits`, which may be negative or huge.
    pub fn from_integer(digits: &str) -> Self {
        digits
            .parse()
            .map_or_else(|_| Self::ReturnedOther(String::new(), digits.into()), Self::Returned)
    }
}

/// The ways in which a run fails. Shrinking preserves the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    /// The answer is another number.
    #[serde(rename = "answer")]
    WrongAnswer,
    /// The answer is absent, or is not a non-negative integer.
    #[serde(rename = "answer")]
    MissingAnswer,
    /// The run ended with an error.
    Crash,
    /// The run did not end, or printed without end.
    Timeout,
    /// The function could not be called.
    Load,
}

/// A run that failed.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    /// How it failed.
    pub kind: FailureKind,
    /// Its input.
    pub case: TestCase,
    /// The first job that it failed.
    pub expected: ExpectedResult,
    /// Its number for that job.
    pub actual: Option<u128>,
    /// How it ended.
    pub end: RunEnd,
    /// The lines of its error message, or else the last lines of its output.
    pub excerpt: Vec<String>,
    /// Whether the expected number is somewhere in its output.
    pub prints_expected: bool,
}

impl Failure {
    /// Returns the line of `excerpt` that states the error, or else its first. If that line ends in a
    /// colon, as GHC's do, the next one is appended.
    pub fn find_error_message(&self) -> Option<String> {
        let lines = &self.excerpt[excerpt::find_error_line(&self.excerpt).unwrap_or(0)..];
        let line_count = if lines.first()?.ends_with([':', ']']) { 2 } else { 1 };
        Some(lines.iter().take(line_count).map(|line| line.trim()).join(" "))
    }
}

/// The result of grading.
#[derive(Debug, Serialize)]
pub struct Grade {
    /// A match, a difference, or [`Outcome::Incomplete`] if a program's answer cannot be located.
    pub outcome: Outcome,
    /// The smallest failure found, or for an incomplete grade the first ambiguous run.
    pub failure: Option<Failure>,
    /// The mistakes that reproduce the solution's result on every graded input that ran.
    pub mistakes: Vec<MistakeInfo>,
    /// Where the first of `mistakes` departs from the correct run of the failing input.
    pub divergence: Option<Divergence>,
    /// For a program that passed, the lines that were taken as its answers on the example.
    pub answer_lines: Vec<String>,
    /// What else explains the failure.
    pub cause: Option<Cause>,
    /// The number of graded cases.
    pub case_count: usize,
    /// The number of graded cases that ran and passed.
    pub passed_count: usize,
    /// The number of inputs that were left out because they have no answer.
    pub skipped_count: usize,
    /// The number of runs, including those for shrinking.
    pub run_count: usize,
    /// The time of the slowest run that ended by itself.
    pub slowest_run: Option<Duration>,
}
