//! Puzzle-independent jobs: a [`Job`] is a question about an [`Input`], and [`solve_job`] answers it.

mod solve;

use std::io::{self, Write};

pub use self::solve::{Answer, BatchObserver, Solution, Solver, solve_job};
use crate::{Cycle, Limit, Search, Simulation};

/// One of a puzzle's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Part {
    /// The first question.
    One,
    /// The second question.
    Two,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Returns 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// The index of one of a puzzle's rule sets. Both parts may use the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RuleId(pub usize);

/// A question about an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Job {
    /// The rule set to simulate.
    pub rule: RuleId,
    /// The stop condition and the result.
    pub goal: Goal,
}

impl Job {
    /// Returns this job with `steps` as its step count, or as the bound of [`Goal::StepWhenFound`].
    pub fn with_steps(self, steps: u64) -> Self {
        let goal = match self.goal {
            Goal::StepWhenFound { .. } => Goal::StepWhenFound { within: Some(steps) },
            Goal::CountAfter(_) | Goal::CountWhenFound => Goal::CountAfter(steps),
        };
        Self { goal, ..self }
    }

    /// Returns the step count, or `None` for a search.
    pub fn steps(self) -> Option<u64> {
        if let Goal::CountAfter(steps) = self.goal { Some(steps) } else { None }
    }

    /// Returns the last step that solving may simulate.
    pub fn max_step(self) -> u64 {
        match self.goal {
            Goal::CountAfter(last) | Goal::StepWhenFound { within: Some(last) } => last,
            Goal::CountWhenFound | Goal::StepWhenFound { within: None } => u64::MAX,
        }
    }
}

/// Where a run stops, and which number is its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Goal {
    /// The count after this many steps.
    CountAfter(u64),
    /// The count in the state that [`Run::search`] finds.
    CountWhenFound,
    /// The step on which [`Run::search`] finds its state.
    StepWhenFound {
        /// The last step to search.
        within: Option<u64>,
    },
}

/// A puzzle's terminology, in lower case.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The word for one step, such as `round`.
    pub step: &'static str,
    /// The plural of `step`.
    pub steps: &'static str,
    /// The word that follows a count, such as `occupied`.
    pub counted: &'static str,
}

impl Terms {
    /// Formats the step and the count of `run`, as in `Round 2 (20 occupied)`.
    pub fn format_heading(self, run: &dyn Run) -> String {
        let (initial, rest) = self.step.split_at(1);
        let (step, count) = (run.steps(), run.count());
        format!("{}{rest} {step} ({count} {})", initial.to_uppercase(), self.counted)
    }
}

/// A parsed input.
pub trait Input: Send + Sync {
    /// Returns a simulation of `rule` at step 0.
    fn start_run(&self, rule: RuleId) -> Box<dyn Run>;
}

/// A simulation that can meet any [`Goal`].
pub trait Run: Simulation + Send {
    /// Advances to the state that a goal asks for, by at most `max_steps`.
    fn search(&mut self, _max_steps: u64) -> Search {
        Search::Never
    }

    /// Returns the message for a search that ends in `cycle`.
    fn describe_cycle(&self, cycle: Cycle) -> String {
        format!("there is no answer, since the run repeats with a period of {}", cycle.period)
    }

    /// Whether the grid has no edge, so that the bounds can grow.
    fn is_unbounded(&self) -> bool {
        false
    }

    /// Fails if a run of `steps` exceeds the puzzle's limit.
    fn check_steps(&self, _steps: u64) -> Result<(), Limit> {
        Ok(())
    }

    /// Writes the state in a format that another run can continue from: by default, its rows.
    fn export(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", self.grid().map_err(io::Error::other)?)
    }
}
