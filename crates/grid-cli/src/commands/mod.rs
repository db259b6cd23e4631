//! One module for each [`Command`](crate::command::Command): its options, and the function that runs it.

pub mod check;
pub mod export;
pub mod generate;
pub mod grade;
pub mod solve;
pub mod suite;
pub mod test;

use std::path::PathBuf;

use grid_check::report::Action;
use grid_core::Limit;
use grid_core::job::{Input, Job, Solver};

use crate::arguments::create_parser;
use crate::error::Error;
use crate::progress::Progress;
use crate::terminal::STDIN_PATH;
use crate::{Puzzle, Terminal};

/// Returns the input to read if no file is named. If that would wait for typing, the error is the help.
fn get_default_input(puzzle: &Puzzle, terminal: &Terminal<'_>) -> Result<PathBuf, Error> {
    if terminal.is_stdin_interactive {
        return Err(Error::Usage(create_parser(puzzle).render_help().to_string()));
    }
    Ok(STDIN_PATH.into())
}

/// Names the options for `action`.
fn describe_action(puzzle: &Puzzle, action: Action) -> String {
    let steps = puzzle.exercise.terms.steps;
    match action {
        Action::SelectPart(Some(part)) => format!("add --part {}", part.number()),
        Action::SelectPart(None) => "add --part 1 or --part 2".into(),
        Action::SetSteps(count) => format!("add --{steps} {count}"),
        Action::ExtendSearch => format!("With --part 2, --{steps} N looks further."),
        Action::RunTests => "use --grade SOURCE or --test COMMAND".into(),
        Action::GradeSource => "use --grade SOURCE, or --test COMMAND".into(),
        Action::ReadInput => {
            "That is in the file that {} stands for, and on standard input.".into()
        }
        Action::PassSteps => format!("pass your program the number of {steps} as {{steps}}"),
        Action::CheckOutput => "give that output to --check".into(),
        Action::SaveInput => "add --save OUT.txt".into(),
        Action::NameFunction => "add --function NAME".into(),
    }
}

fn start_solver(
    puzzle: &Puzzle,
    input: &dyn Input,
    job: Job,
    shows_progress: bool,
) -> Result<Solver, Limit> {
    let mut solver = Solver::new(input.start_run(job.rule), job)?;
    let unit = puzzle.exercise.terms.steps;
    solver.observer = shows_progress.then(|| Progress::new(unit, job.steps()).into_observer());
    Ok(solver)
}
