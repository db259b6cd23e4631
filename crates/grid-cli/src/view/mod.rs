//! Shows a run on standard output.

mod text;
mod watch;

use grid_core::job::Solver;
use grid_render::Animation;

use crate::error::Error;
use crate::{Puzzle, Terminal};

/// What is printed in place of the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Trace,
    Counts,
    Watch,
}

/// Finishes `solver`, and shows its states.
pub fn show_run(
    puzzle: &Puzzle,
    view: View,
    solver: &mut Solver,
    animation: Animation,
    text_interval: u64,
    terminal: &mut Terminal<'_>,
) -> Result<(), Error> {
    let (screen, out) = (terminal.screen, &mut *terminal.stdout);
    match view {
        View::Trace => text::write_trace(
            puzzle,
            solver,
            text_interval,
            screen.is_some_and(|it| it.is_coloured),
            out,
        ),
        View::Counts => text::write_counts(puzzle, solver, text_interval, out),
        View::Watch => {
            watch::animate_run(puzzle, solver, animation, screen.ok_or(Error::NoScreen)?, out)
        }
    }
}
