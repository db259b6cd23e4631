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

use crate::{Cavern, Cycle, Grid, NeverSyncs, Point, Search, Steps};

/// The puzzle, as the course sets it.
pub const EXERCISE: Exercise = Exercise {
    name: "dumbo",
    terms: Terms { step: "step", steps: "steps", counted: "flashes" },
    date: [2021, 11],
    parts: [
        Job { rule: RuleId(0), goal: Goal::CountAfter(100) },
        Job { rule: RuleId(0), goal: Goal::StepWhenFound { within: None } },
    ],
    functions: [
        Signature { name: "flashes", takes_steps: false },
        Signature { name: "steps", takes_steps: false },
    ],
    default_part: Part::One,
    alphabet: Some(Alphabet::Digits),
    is_hexagonal: false,
    example: include_str!("../../example.txt"),
    example_file_name: "octopuses01.txt",
    parse: |text| Ok(Box::new(text.parse::<Cavern>()?)),
    generate: |size, seed| {
        let (width, height) = parse_grid_size(size.unwrap_or("10x10"))?;
        let (cavern, synchronises) = Cavern::generate(width, height, seed)?;
        Ok((
            cavern.to_string(),
            (!synchronises).then_some("this cavern is not known to synchronise"),
        ))
    },
    test_inputs: test_inputs::TEST_INPUTS,
    diagnostics: &DumboDiagnostics,
};

/// The appearance of the cells.
pub const THEME: Theme = Theme {
    background: [6, 12, 32],
    styles: &[
        CellStyle {
            symbol: b'0',
            name: "flashing",
            colour: [255, 240, 160],
            shape: Shape::Glow,
            ansi_colour: 220,
        },
        get_level_style(0),
        get_level_style(1),
        get_level_style(2),
        get_level_style(3),
        get_level_style(4),
        get_level_style(5),
        get_level_style(6),
        get_level_style(7),
        get_level_style(8),
        get_level_style(9),
    ],
    shows_symbols: true,
    marks_origin: false,
    frame_interval: 1,
};

/// An octopus is larger and brighter at a higher `level`.
const fn get_level_style(level: u8) -> CellStyle {
    CellStyle {
        symbol: b'0' + level,
        name: "level",
        colour: [24 + 5 * level, 56 + 14 * level, 110 + 13 * level],
        shape: Shape::Disc(0.2 + 0.055 * level as f32),
        ansi_colour: [24, 25, 26, 32, 33][level as usize / 2],
    }
}

struct DumboDiagnostics;

impl Diagnostics for DumboDiagnostics {
    fn list_mistakes(&self, text: &str, job: Job) -> Vec<Mistake> {
        text.parse().map_or_default(|cavern| mistakes::list_mistakes(&cavern, job))
    }

    fn find_patterns(&self, _: RuleId, steps: &[Transition<'_>]) -> Vec<String> {
        patterns::find_patterns(steps)
    }

    fn explain_cell(&self, _: RuleId, before: &Grid, octopus: Point) -> Explanation {
        explain::explain_octopus(before, octopus)
    }
}

impl Input for Cavern {
    fn start_run(&self, _: RuleId) -> Box<dyn Run> {
        Box::new(self.simulate())
    }
}

impl Run for Steps {
    fn search(&mut self, max_steps: u64) -> Search {
        self.synchronise(max_steps)
    }

    fn describe_cycle(&self, cycle: Cycle) -> String {
        NeverSyncs(cycle).to_string()
    }
}
