//! The description of this puzzle for the checker and the front ends.

mod explain;
mod mistakes;
mod rle;
mod test_inputs;

use std::io::{self, Write};
use std::num::NonZero;

use grid_check::{Diagnostics, Exercise, Explanation, Mistake, Signature};
use grid_core::job::{Goal, Input, Job, Part, RuleId, Run, Terms};
use grid_core::{Grid, Point};
use grid_render::{CellStyle, Shape, Theme};

use crate::parse::parse_walks;
use crate::{BLACK, Days, Floor, Limit, MAX_DAYS, WHITE};

/// The puzzle, as the course sets it.
pub const EXERCISE: Exercise = Exercise {
    name: "lobby",
    terms: Terms { step: "day", steps: "days", counted: "black" },
    date: [2020, 24],
    parts: [
        Job { rule: RuleId(0), goal: Goal::CountAfter(0) },
        Job { rule: RuleId(0), goal: Goal::CountAfter(100) },
    ],
    functions: [
        Signature { name: "blackTiles", takes_steps: false },
        Signature { name: "blackTiles", takes_steps: true },
    ],
    default_part: Part::Two,
    alphabet: None,
    is_hexagonal: true,
    example: include_str!("../../example.txt"),
    example_file_name: "tiles.txt",
    parse: |text| Ok(Box::new(text.parse::<Floor>()?)),
    generate: |size, seed| {
        let line_count = size.unwrap_or("450").parse::<NonZero<usize>>();
        let line_count = line_count.map_err(|_| "expected a number of lines, at least 1")?;
        Ok((crate::generate(line_count.get(), seed)?, None))
    },
    test_inputs: test_inputs::TEST_INPUTS,
    diagnostics: &LobbyDiagnostics,
};

const IVORY: [u8; 3] = [250, 248, 242];
const SLATE: [u8; 3] = [24, 28, 40];

/// The appearance of the cells.
pub const THEME: Theme = Theme {
    background: [196, 192, 184],
    styles: &[
        CellStyle {
            symbol: WHITE,
            name: "white",
            colour: IVORY,
            shape: Shape::Hexagon,
            ansi_colour: 244,
        },
        CellStyle {
            symbol: BLACK,
            name: "black",
            colour: SLATE,
            shape: Shape::Hexagon,
            ansi_colour: 208,
        },
    ],
    shows_symbols: false,
    marks_origin: true,
    frame_interval: 1,
};

struct LobbyDiagnostics;

impl Diagnostics for LobbyDiagnostics {
    fn list_mistakes(&self, text: &str, job: Job) -> Vec<Mistake> {
        mistakes::list_mistakes(&Vec::from_iter(parse_walks(text).map(|(_, walk)| walk)), job)
    }

    fn explain_cell(&self, _: RuleId, before: &Grid, tile: Point) -> Explanation {
        explain::explain_tile(before, tile)
    }

    fn explain_initial_state(&self, text: &str) -> Option<String> {
        Some(explain::explain_walks(text))
    }
}

impl Input for Floor {
    fn start_run(&self, _: RuleId) -> Box<dyn Run> {
        Box::new(self.simulate())
    }
}

impl Run for Days {
    fn is_unbounded(&self) -> bool {
        true
    }

    fn check_steps(&self, days: u64) -> Result<(), Limit> {
        Limit::checked_last_step(0, days, MAX_DAYS, "days").map(drop)
    }

    fn export(&self, out: &mut dyn Write) -> io::Result<()> {
        rle::write_rle(self, out)
    }
}
