//! The puzzle's command line.

use grid_cli::{Help, Puzzle};

use crate::exercise::{EXERCISE, THEME};

/// The `lobby` program.
pub const LOBBY: Puzzle = Puzzle {
    exercise: &EXERCISE,
    theme: &THEME,
    help: Help {
        version: env!("CARGO_PKG_VERSION"),
        about: "Counts the black tiles on a hexagonal floor (Advent of Code 2020 day 24)",
        steps: "Stop after N days, at most 100000 [default: 100]",
        size: "The number of lines for --generate [default: 450]",
    },
    part_option: None,
    export_extension: "rle",
};
