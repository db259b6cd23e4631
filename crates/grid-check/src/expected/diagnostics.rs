//! The puzzle-specific part of a diagnosis.

use grid_core::job::{Job, RuleId};
use grid_core::{Grid, Point};
use serde::Serialize;

/// What a puzzle knows about incorrect solutions. Each method has an empty default.
pub trait Diagnostics: Sync {
    /// Returns the common mistakes in `job`, simulated on the valid input `text`.
    fn list_mistakes(&self, _text: &str, _job: Job) -> Vec<Mistake> {
        Vec::new()
    }

    /// Returns sentences that hold for the wrong cells of all `transitions`, most specific first.
    fn find_patterns(&self, _rule: RuleId, _transitions: &[Transition<'_>]) -> Vec<String> {
        Vec::new()
    }

    /// Explains the value that `rule` gives `cell` in the step after `before`. In an unbounded puzzle,
    /// that is a window around `cell`, whose first row is an even one.
    fn explain_cell(&self, _rule: RuleId, _before: &Grid, _cell: Point) -> Explanation {
        Explanation::default()
    }

    /// Returns a hint for a count that is wrong at step 0 of the valid input `text`.
    fn explain_initial_state(&self, _text: &str) -> Option<String> {
        None
    }
}

/// A common bug, and the run of a solution that has it.
pub struct Mistake {
    /// Its name and description.
    pub info: MistakeInfo,
    /// The states of the run, from step 0.
    pub states: Box<dyn Iterator<Item = MistakeState> + Send>,
}

impl Mistake {
    /// Takes the fields of [`MistakeInfo`], and the run's `states`.
    pub fn new(
        name: &'static str,
        description: &str,
        states: impl Iterator<Item = MistakeState> + Send + 'static,
    ) -> Self {
        let info = MistakeInfo { name, description: description.into() };
        Self { info, states: Box::new(states) }
    }
}

/// A mistake as it is reported.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct MistakeInfo {
    /// A stable identifier. Variants of one mistake share it.
    pub name: &'static str,
    /// The clause that follows "a solution that".
    pub description: String,
}

/// The state of a [`Mistake`]'s run after one step.
#[derive(Clone, Debug)]
pub struct MistakeState {
    /// The cells, or `None` if the puzzle is unbounded.
    pub grid: Option<Grid>,
    /// The puzzle's count.
    pub count: u128,
    /// Whether a [`Run::search`](grid_core::job::Run::search) stops at this state.
    pub ends_search: bool,
}

/// One step of a solution's printed run.
#[derive(Debug)]
pub struct Transition<'a> {
    /// The printed grid before the step.
    pub before: &'a Grid,
    /// The printed grid after the step.
    pub actual: &'a Grid,
    /// The result of a correct step from `before`.
    pub expected: Grid,
}

impl Transition<'_> {
    /// Returns the cells in which `actual` differs from `expected`.
    pub fn find_wrong_cells(&self) -> impl Iterator<Item = Point> {
        self.actual.points().filter(|&cell| self.actual[cell] != self.expected[cell])
    }
}

/// Why a cell has its value after a step.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Explanation {
    /// The cells that determine the value, each with an annotation to draw beside it, if any.
    pub cells: Vec<(Point, String)>,
    /// The rule, applied to `cells`.
    pub text: String,
}
