//! `--generate`: prints a new input.

use std::hash::{BuildHasher, RandomState};

use crate::error::Error;
use crate::{Exit, Puzzle, Terminal};

pub struct GenerateCommand {
    pub size: Option<String>,
    pub seed: Option<u64>,
}

pub fn generate_input(
    puzzle: &Puzzle,
    command: &GenerateCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    // A random seed has 32 bits, so that it is short enough to share.
    let seed = command.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let (text, warning) =
        (puzzle.exercise.generate)(command.size.as_deref(), seed).map_err(Error::Generate)?;
    if command.seed.is_none() {
        terminal.print_message(format_args!("seed: {seed}"));
    }
    warning.inspect(|warning| terminal.print_message(warning));
    terminal.print_result(Exit::Success, text)
}
