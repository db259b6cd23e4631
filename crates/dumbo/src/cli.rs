//! The puzzle's command line.

use grid_cli::{Help, PartOption, Puzzle};

use crate::exercise::{EXERCISE, THEME};

/// The `dumbo` program.
pub const DUMBO: Puzzle = Puzzle {
    exercise: &EXERCISE,
    theme: &THEME,
    help: Help {
        version: env!("CARGO_PKG_VERSION"),
        about: "Counts the flashes in a cavern of octopuses (Advent of Code 2021 day 11)",
        steps: "Stop after N steps [default: 100, unless --sync]",
        size: "WIDTHxHEIGHT for --generate [default: 10x10]",
    },
    part_option: Some(PartOption::PartTwoFlag {
        name: "sync",
        help: "Find the first step on which all flash",
    }),
    export_extension: "txt",
};
