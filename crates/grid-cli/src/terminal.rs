//! The standard streams, behind an interface that tests can replace.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use enable_ansi_support::enable_ansi_support;
use grid_core::text::{InputError, Source};

use crate::Exit;
use crate::error::Error;

/// The file name that stands for standard input.
pub const STDIN_PATH: &str = "-";

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN_PATH
}

/// The three standard streams, and what they are connected to.
pub struct Terminal<'a> {
    /// Standard input.
    pub stdin: &'a mut dyn Read,
    /// Standard output.
    pub stdout: &'a mut dyn Write,
    /// Standard error.
    pub stderr: &'a mut dyn Write,
    /// Whether reading `stdin` would wait for the user to type.
    pub is_stdin_interactive: bool,
    /// The screen of `stdout`, if that supports cursor movement.
    pub screen: Option<Screen>,
    /// Whether `stderr` shows colours.
    pub is_stderr_coloured: bool,
    /// Whether a long run may draw a progress bar on the process's standard error.
    pub shows_progress: bool,
}

impl<'a> Terminal<'a> {
    /// Takes streams that are all files or pipes.
    pub fn from_pipes(
        stdin: &'a mut dyn Read,
        stdout: &'a mut dyn Write,
        stderr: &'a mut dyn Write,
    ) -> Self {
        Self {
            stdin,
            stdout,
            stderr,
            is_stdin_interactive: false,
            screen: None,
            is_stderr_coloured: false,
            shows_progress: false,
        }
    }

    /// Reads the file at `path`, or standard input for [`STDIN_PATH`].
    pub(crate) fn read_source(&mut self, path: &Path) -> Result<Source, InputError> {
        if is_stdin(path) { Source::read("<stdin>", &mut *self.stdin) } else { Source::open(path) }
    }

    /// Writes a command's `result` to standard output, and returns its `exit` code.
    pub(crate) fn print_result(&mut self, exit: Exit, result: impl Display) -> Result<Exit, Error> {
        exit.check_write_result(write!(self.stdout, "{result}"))
    }

    /// Writes a line to standard error, after any buffered output. A failure cannot be reported.
    pub(crate) fn print_message(&mut self, message: impl Display) {
        _ = self.stdout.flush();
        _ = writeln!(self.stderr, "{message}");
    }

    pub(crate) fn print_error(&mut self, error: &Error) -> Exit {
        self.print_message(error.render(self.is_stderr_coloured));
        Exit::Error
    }
}

/// A terminal that supports escape sequences.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Returns the numbers of lines and columns, which can change at any time.
    pub get_size: fn() -> (u16, u16),
    /// Whether colours are enabled.
    pub is_coloured: bool,
}

impl Screen {
    /// Returns the screen of the process's standard output.
    pub(crate) fn detect() -> Option<Self> {
        let term = std::env::var_os("TERM");
        // A Windows console has escape sequences disabled by default. One that sets `TERM` does not.
        let is_supported = io::stdout().is_terminal()
            && term.as_ref().is_none_or(|term| term != "dumb")
            && (enable_ansi_support().is_ok() || term.is_some());
        is_supported.then(|| Self {
            get_size: || console::Term::stdout().size(),
            is_coloured: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        })
    }
}
