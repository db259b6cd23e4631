//! Each stage by itself, on a toy puzzle.

mod align;
mod classify;
mod history;
mod parse;

use grid_core::job::{Goal, Input, Job, Part, RuleId, Run, Terms};
use grid_core::{Grid, Limit, Simulation, Window};

use crate::{Alphabet, AnswerKey, Diagnostics, Exercise, Scope, Signature, TestInputs};

/// Each step adds 1 to every digit, modulo 10. The count is 100 times the step, plus 7. So part one
/// is 407, and part two 807.
const CLOCKS: Exercise = Exercise {
    name: "clocks",
    terms: Terms { step: "tick", steps: "ticks", counted: "turns" },
    date: [1999, 17],
    parts: [
        Job { rule: RuleId(0), goal: Goal::CountAfter(4) },
        Job { rule: RuleId(0), goal: Goal::CountAfter(8) },
    ],
    functions: [Signature { name: "count", takes_steps: false }; 2],
    default_part: Part::One,
    alphabet: Some(Alphabet::Digits),
    is_hexagonal: false,
    example: TEXT,
    example_file_name: "clocks.txt",
    generate: |_, _| Ok((TEXT.into(), None)),
    test_inputs: TestInputs {
        generate: |_| Vec::new(),
        generate_tiny: Vec::new,
        simplify: |_| Vec::new(),
        allows_any_state: false,
    },
    diagnostics: &Clocks(0),
    parse: |_| Ok(Box::new(Clocks(0))),
};

const TEXT: &str = "31415\n92653\n";

struct Clocks(u64);

fn create_key() -> AnswerKey<'static> {
    AnswerKey::new(&CLOCKS, TEXT, Box::new(Clocks(0)), Scope::Either).unwrap()
}

/// Formats the expected grid after `tick`.
fn format_grid(tick: u64) -> String {
    Clocks(tick).grid().unwrap().to_string()
}

impl Input for Clocks {
    fn start_run(&self, _: RuleId) -> Box<dyn Run> {
        Box::new(Self(0))
    }
}

impl Run for Clocks {}

impl Diagnostics for Clocks {}

impl Simulation for Clocks {
    fn advance(&mut self, ticks: u64) -> Result<(), Limit> {
        self.0 += ticks;
        Ok(())
    }

    fn steps(&self) -> u64 {
        self.0
    }

    fn count(&self) -> u128 {
        100 * u128::from(self.0) + 7
    }

    fn bounds(&self) -> Window {
        Window { left: 0, top: 0, width: 5, height: 2 }
    }

    fn cells(&self, _: Window) -> Result<Grid, Limit> {
        let mut grid = Grid::filled(5, 2, 0)?;
        for (cell, digit) in grid.cells_mut().iter_mut().zip(TEXT.replace('\n', "").bytes()) {
            *cell = b'0' + (digit - b'0' + (self.0 % 10) as u8) % 10;
        }
        Ok(grid)
    }
}
