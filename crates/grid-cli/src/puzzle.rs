//! The description of a puzzle's program.

use grid_check::Exercise;
use grid_render::Theme;

/// A puzzle, and what its command line adds to it.
#[derive(Clone, Copy)]
pub struct Puzzle {
    /// The jobs, the parser and the diagnostics.
    pub exercise: &'static Exercise,
    /// The appearance of the cells.
    pub theme: &'static Theme,
    /// The puzzle-specific lines of `--help`.
    pub help: Help,
    /// An alternative to `--part`.
    pub part_option: Option<PartOption>,
    /// The file extension for [`Run::export`](grid_core::job::Run::export).
    pub export_extension: &'static str,
}

/// The puzzle-specific text of `--help` and `--version`.
#[derive(Clone, Copy, Debug)]
pub struct Help {
    /// The program's version.
    pub version: &'static str,
    /// The first line.
    pub about: &'static str,
    /// The help for the option that sets the number of steps.
    pub steps: &'static str,
    /// The help for `--size`.
    pub size: &'static str,
}

/// An option that selects a part in the puzzle's own terms.
#[derive(Clone, Copy, Debug)]
pub enum PartOption {
    /// `--rule`, for parts that have different rules. JSON names the rule too.
    Rule {
        /// The rules of part one and part two.
        names: [&'static str; 2],
        /// The option's help.
        help: &'static str,
    },
    /// A flag that selects part two.
    PartTwoFlag {
        /// The flag, without its dashes.
        name: &'static str,
        /// The flag's help.
        help: &'static str,
    },
}
