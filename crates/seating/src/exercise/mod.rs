//! The description of this puzzle for the checker and the front ends.

mod explain;
mod mistakes;
mod patterns;
mod test_inputs;

use grid_check::{
    Alphabet, Diagnostics, Exercise, Explanation, Mistake, Signature, Transition, parse_grid_size,
};
use grid_core::job::{Goal, Input, Job, Part, RuleId, Run, Terms};
use grid_render::{CellStyle, Shape, Theme};

use crate::{
    Cycle, EMPTY, FLOOR, Grid, Layout, NeverSettles, OCCUPIED, Point, Rounds, Rule, Search,
};

/// The puzzle, as the course sets it.
pub const EXERCISE: Exercise = Exercise {
    name: "seating",
    terms: Terms { step: "round", steps: "rounds", counted: "occupied" },
    date: [2020, 11],
    parts: [
        Job { rule: RuleId(0), goal: Goal::CountWhenFound },
        Job { rule: RuleId(1), goal: Goal::CountWhenFound },
    ],
    functions: [Signature { name: "occupiedSeats", takes_steps: false }; 2],
    default_part: Part::One,
    alphabet: Some(Alphabet::Symbols(&[FLOOR, EMPTY, OCCUPIED])),
    is_hexagonal: false,
    example: include_str!("../../example.txt"),
    example_file_name: "layout.txt",
    parse: |text| Ok(Box::new(text.parse::<Layout>()?)),
    generate: |size, seed| {
        let (width, height) = parse_grid_size(size.unwrap_or("96x91"))?;
        Ok((Layout::generate(width, height, seed)?.to_string(), None))
    },
    test_inputs: test_inputs::TEST_INPUTS,
    diagnostics: &SeatingDiagnostics,
};

const DARK: [u8; 3] = [22, 25, 33];
const BLUE: [u8; 3] = [0, 114, 178];
const AMBER: [u8; 3] = [255, 184, 48];

/// The appearance of the cells.
pub const THEME: Theme = Theme {
    background: DARK,
    styles: &[
        CellStyle {
            symbol: FLOOR,
            name: "floor",
            colour: DARK,
            shape: Shape::Disc(0.0),
            ansi_colour: 240,
        },
        CellStyle {
            symbol: EMPTY,
            name: "empty",
            colour: BLUE,
            shape: Shape::RoundedSquare(0.62),
            ansi_colour: 32,
        },
        CellStyle {
            symbol: OCCUPIED,
            name: "occupied",
            colour: AMBER,
            shape: Shape::RoundedSquare(0.86),
            ansi_colour: 214,
        },
    ],
    shows_symbols: false,
    marks_origin: false,
    // A crowded area fills and empties in alternate rounds.
    frame_interval: 2,
};

struct SeatingDiagnostics;

impl Diagnostics for SeatingDiagnostics {
    fn list_mistakes(&self, text: &str, job: Job) -> Vec<Mistake> {
        text.parse()
            .map_or_default(|layout| mistakes::list_mistakes(&layout, Rule::ALL[job.rule.0]))
    }

    fn find_patterns(&self, RuleId(rule): RuleId, rounds: &[Transition<'_>]) -> Vec<String> {
        patterns::find_patterns(Rule::ALL[rule], rounds)
    }

    fn explain_cell(&self, RuleId(rule): RuleId, before: &Grid, seat: Point) -> Explanation {
        explain::explain_seat(Rule::ALL[rule], before, seat)
    }
}

impl Input for Layout {
    fn start_run(&self, RuleId(rule): RuleId) -> Box<dyn Run> {
        Box::new(self.simulate(Rule::ALL[rule]))
    }
}

impl Run for Rounds {
    fn search(&mut self, max_rounds: u64) -> Search {
        self.settle(max_rounds)
    }

    fn describe_cycle(&self, cycle: Cycle) -> String {
        NeverSettles(cycle).to_string()
    }
}
