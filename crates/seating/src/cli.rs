//! The puzzle's command line.

use grid_cli::{Help, PartOption, Puzzle};

use crate::Rule;
use crate::exercise::{EXERCISE, THEME};

/// The `seating` program.
pub const SEATING: Puzzle = Puzzle {
    exercise: &EXERCISE,
    theme: &THEME,
    help: Help {
        version: env!("CARGO_PKG_VERSION"),
        about: "Counts the occupied seats once a layout settles (Advent of Code 2020 day 11)",
        steps: "Stop after N rounds [default: when it settles]",
        size: "WIDTHxHEIGHT for --generate [default: 96x91]",
    },
    part_option: Some(PartOption::Rule {
        names: [Rule::Adjacent.name(), Rule::LineOfSight.name()],
        help: "Neighbours: adjacent or sight [default: adjacent]",
    }),
    export_extension: "txt",
};
