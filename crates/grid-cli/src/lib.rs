//! The command-line front end of a grid automaton: options, terminal, files and processes.
//!
//! A program describes itself in a [`Puzzle`], and calls [`main`]. `tests/front_end/life.rs` does so
//! for Conway's Life.
//!
//! | module | job |
//! |---|---|
//! | `program` | from the arguments to the exit code |
//! | `arguments`, `command` | parse the command line, and validate it as one `Command` |
//! | `commands` | one function for each command |
//! | `runner` | runs a user's solution in a child process |
//! | `view`, `json`, `sheet`, `spreadsheet`, `save` | write a result to standard output, or to a file |
//! | `terminal`, `progress`, `signals`, `error` | the streams, the progress bar, Ctrl-C, and error messages |

mod arguments;
mod command;
mod commands;
mod error;
mod json;
mod program;
mod progress;
mod puzzle;
mod runner;
mod save;
mod sheet;
mod signals;
mod spreadsheet;
mod terminal;
#[cfg(feature = "testing")]
pub mod testing;
mod view;

pub use program::{Exit, main, run};
pub use puzzle::{Help, PartOption, Puzzle};
pub use terminal::{Screen, Terminal};
