//! Runs a program, from its arguments to its exit code.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use grid_check::Outcome;
use grid_core::text::escape_controls;
use itertools::Itertools;

use crate::command::Command;
use crate::commands::{check, export, generate, grade, solve, test};
use crate::error::Error;
use crate::{Puzzle, Screen, Terminal};

/// A program's exit code. With several inputs, the highest applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// An answer, or a check that matched.
    Success = 0,
    /// There is no answer, or a check found a difference.
    Failure = 1,
    /// Bad input, bad usage, a limit, or a failed read or write.
    Error = 2,
    /// A check found nothing wrong, but not that the job is done.
    Incomplete = 3,
}

impl From<Outcome> for Exit {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Match => Self::Success,
            Outcome::Difference => Self::Failure,
            Outcome::Unreadable => Self::Error,
            Outcome::Incomplete => Self::Incomplete,
        }
    }
}

impl Exit {
    /// Returns `self`, unless `result` is an error other than a closed pipe. Ignoring `BrokenPipe`
    /// preserves the exit code.
    pub(crate) fn check_write_result(
        self,
        result: Result<(), impl Into<Error>>,
    ) -> Result<Self, Error> {
        match result.map_err(Into::into) {
            Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(self),
            result => result.map(|()| self),
        }
    }
}

/// Runs the program of `puzzle` with the process's arguments and standard streams.
pub fn main(puzzle: &Puzzle) -> ExitCode {
    let mut stderr = AutoStream::auto(io::stderr());
    let mut terminal = Terminal {
        stdin: &mut io::stdin(),
        stdout: &mut BufWriter::new(io::stdout()),
        is_stdin_interactive: io::stdin().is_terminal(),
        screen: Screen::detect(),
        is_stderr_coloured: stderr.current_choice() != ColorChoice::Never,
        shows_progress: io::stderr().is_terminal(),
        stderr: &mut stderr,
    };
    let args = std::env::args_os();
    #[cfg(windows)]
    let args = {
        // What follows `--test` is another program's to expand.
        let own_count = std::env::args_os().take_while(|arg| arg != "--test").count();
        args.enumerate().flat_map(
            move |(index, arg)| if index < own_count { expand_glob(arg) } else { vec![arg] },
        )
    };
    ExitCode::from(run(puzzle, args.collect(), &mut terminal) as u8)
}

/// Runs the program of `puzzle` on `terminal`. `args` starts with the program's name.
pub fn run(puzzle: &Puzzle, args: Vec<OsString>, terminal: &mut Terminal<'_>) -> Exit {
    let result = match Command::parse(puzzle, &args) {
        Ok(Command::Solve(command)) => solve::solve_files(puzzle, &command, terminal),
        Ok(Command::Check(command)) => check::check_attempt(puzzle, &command, terminal),
        Ok(Command::Test(command)) => test::test_program(puzzle, &command, &args, terminal),
        Ok(Command::Grade(command)) => grade::grade_submissions(puzzle, &command, terminal),
        Ok(Command::Export(command)) => export::export_tests(puzzle, &command, terminal),
        Ok(Command::Generate(command)) => generate::generate_input(puzzle, &command, terminal),
        Err(help) if !help.use_stderr() => terminal.print_result(Exit::Success, help),
        // The message quotes the user's arguments.
        Err(usage) => Err(Error::Usage(usage.to_string().lines().map(escape_controls).join("\n"))),
    };
    let result = result.and_then(|exit| exit.check_write_result(terminal.stdout.flush()));
    result.unwrap_or_else(|error| terminal.print_error(&error))
}

/// Windows shells do not expand `*.txt`. No file name there has `*` or `?`, so a quoted pattern is
/// expanded too. A pattern that matches nothing is returned unchanged.
#[cfg(windows)]
fn expand_glob(arg: OsString) -> Vec<OsString> {
    let pattern = arg.to_str().filter(|arg| arg.contains(['*', '?']));
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let paths = pattern.and_then(|text| glob::glob_with(&text.replace('[', "[[]"), options).ok());
    let files = paths.into_iter().flatten().flatten().map_into().collect_vec();
    if files.is_empty() { vec![arg] } else { files }
}
