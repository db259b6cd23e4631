//! A puzzle's program, run inside this process.

use std::ffi::OsString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use grid_cli::{Puzzle, Terminal};

/// A hundred times what the slowest fixture needs.
const SOLVER_TIMEOUT: Duration = Duration::from_secs(10);

/// A program's exit code and output.
#[derive(Debug)]
pub struct Output {
    pub exit: u8,
    pub out: String,
    pub err: String,
}

/// Why a run has no output.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Crash {
    #[error("the solver panicked")]
    Panic,
    #[error("the solver did not end within {0:?}")]
    Timeout(Duration),
}

pub fn run(puzzle: &'static Puzzle, args: Vec<String>) -> Result<Output, Crash> {
    run_with_timeout(SOLVER_TIMEOUT, move || {
        let args = [puzzle.exercise.name.into()].into_iter().chain(args).map(OsString::from);
        let (mut input, mut out, mut err) = (io::empty(), Vec::new(), Vec::new());
        let mut terminal = Terminal::from_pipes(&mut input, &mut out, &mut err);
        let exit = grid_cli::run(puzzle, args.collect(), &mut terminal) as u8;
        let [out, err] = [out, err].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Output { exit, out, err }
    })
}

/// A thread cannot be stopped, so after a timeout it continues until the process ends.
fn run_with_timeout<T: Send + 'static>(
    timeout: Duration,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Crash> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(job()));
    receiver.recv_timeout(timeout).map_err(|error| match error {
        RecvTimeoutError::Timeout => Crash::Timeout(timeout),
        RecvTimeoutError::Disconnected => Crash::Panic,
    })
}

#[test]
fn timeout_and_panic_are_distinguished() {
    let hang = || loop {
        thread::park();
    };
    assert_eq!(run_with_timeout::<()>(Duration::ZERO, hang), Err(Crash::Timeout(Duration::ZERO)));
    assert_eq!(run_with_timeout::<()>(SOLVER_TIMEOUT, || panic!("as planned")), Err(Crash::Panic));
}
