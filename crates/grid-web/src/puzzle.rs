//! The puzzles, and their inputs and answers.

use grid_check::Exercise;
use grid_core::job::{Answer, Input, Job, Part, Solver};
use grid_core::text::{ParseError, decode_text};
use grid_render::{Animation, Picture, Theme, draw_legend};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A search ends here. It is twelve times as long as any on a real input.
pub const MAX_STEPS: u64 = 10_000;

/// A call of JavaScript takes longer than a step of a small input.
const STEPS_PER_REPORT: u64 = 16;

/// The width of a legend's cells in pixels, which is twice their size on the page.
const LEGEND_CELL_WIDTH: usize = 36;

/// Each puzzle with its title, and its rule in a sentence.
const PUZZLES: [(&Exercise, &Theme, &str, &str); 3] = [
    (
        &seating::exercise::EXERCISE,
        &seating::exercise::THEME,
        "Seating System",
        "People take free seats and leave crowded ones, until nothing changes.",
    ),
    (
        &dumbo::exercise::EXERCISE,
        &dumbo::exercise::THEME,
        "Dumbo Octopus",
        "Octopuses charge up, flash, and set off their neighbours.",
    ),
    (
        &lobby::exercise::EXERCISE,
        &lobby::exercise::THEME,
        "Lobby Layout",
        "Walks flip hexagonal tiles, which then change every day.",
    ),
];

/// One part of one puzzle.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    /// An index into the result of `list_puzzles`.
    puzzle_index: usize,
    /// 0 or 1.
    part_index: usize,
}

impl Selection {
    pub fn exercise(self) -> &'static Exercise {
        PUZZLES[self.puzzle_index].0
    }

    pub fn theme(self) -> &'static Theme {
        PUZZLES[self.puzzle_index].1
    }

    pub fn job(self) -> Job {
        self.exercise().get_job(Part::BOTH[self.part_index])
    }

    /// Parses `text`. The error has its line and column, and names any puzzle that accepts it.
    pub fn parse(self, text: &str) -> Result<Box<dyn Input>, JsError> {
        (self.exercise().parse)(text).map_err(|ParseError { problem, excerpt }| {
            let (line, column) = (excerpt.line, excerpt.column);
            let indent = " ".repeat(excerpt.text[..excerpt.marked.start].chars().count());
            let quote = format!("\n\n    {}\n    {indent}^", excerpt.text);
            let other = PUZZLES.iter().find(|puzzle| (puzzle.0.parse)(text).is_ok());
            let hint =
                other.map_or(quote, |puzzle| format!("\n\nThis is an input for {}.", puzzle.2));
            JsError::new(&format!("Line {line}, column {column}: {problem}.{hint}"))
        })
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    name: String,
    title: String,
    summary: String,
    example: String,
    step_term: String,
    counted_term: String,
    default_part_index: usize,
    /// For each part, the call of its function.
    signatures: Vec<String>,
    background: [u8; 3],
    /// The timing of the player, which is that of a GIF.
    frame_interval: u64,
    frame_rate: u16,
    legend: Vec<(String, Bitmap)>,
}

/// The arguments of JavaScript's `ImageData`.
#[derive(Serialize, Tsify)]
pub struct Bitmap {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rgba: Vec<u8>,
    width: usize,
}

impl From<Picture> for Bitmap {
    fn from(Picture { rgba, width }: Picture) -> Self {
        Self { rgba, width }
    }
}

#[wasm_bindgen(js_name = listPuzzles)]
pub fn list_puzzles() -> Result<Vec<Ts<Puzzle>>, JsError> {
    let describe = |(exercise, theme, title, summary): (&Exercise, &Theme, &str, &str)| Puzzle {
        name: exercise.name.into(),
        title: title.into(),
        summary: summary.into(),
        example: exercise.example.into(),
        step_term: exercise.terms.step.into(),
        counted_term: exercise.terms.counted.into(),
        default_part_index: exercise.default_part as usize,
        signatures: Vec::from(exercise.functions.map(|function| match function.takes_steps {
            true => format!("{}(path, {})", function.name, exercise.terms.steps),
            false => format!("{}(path)", function.name),
        })),
        background: theme.background,
        frame_interval: Animation::new(theme).interval,
        frame_rate: Animation::new(theme).frame_rate,
        legend: draw_legend(theme, LEGEND_CELL_WIDTH)
            .map(|(name, it)| (name.into(), it.into()))
            .collect(),
    };
    PUZZLES.into_iter().map(|puzzle| Ok(describe(puzzle).into_ts()?)).collect()
}

/// Decodes a file as the programs do.
#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(bytes: &[u8]) -> String {
    decode_text(bytes).into_owned()
}

/// Fails unless `text` is a valid input.
#[wasm_bindgen(js_name = validateInput)]
pub fn validate_input(selection: Ts<Selection>, text: &str) -> Result<(), JsError> {
    selection.to_rust()?.parse(text).map(drop)
}

/// Returns what `--generate` prints for `seed`.
#[wasm_bindgen(js_name = generateInput)]
pub fn generate_input(selection: Ts<Selection>, seed: &str) -> Result<String, JsError> {
    let seed = seed.parse().map_err(|_| JsError::new("The seed must be a whole number."))?;
    let generated = (selection.to_rust()?.exercise().generate)(None, seed);
    Ok(generated.map_err(|error| JsError::new(&error.to_string()))?.0)
}

/// Returns the answer for `text`. The error says why there is none.
#[wasm_bindgen(js_name = solvePart)]
pub fn solve_part(
    selection: Ts<Selection>,
    text: &str,
    on_step: Function,
) -> Result<String, JsError> {
    let selection = selection.to_rust()?;
    let mut solver = start_solver(&*selection.parse(text)?, selection.job(), on_step)?;
    solver.advance_to(MAX_STEPS)?;
    if let Some(Answer::Known(number)) =
        solver.is_finished().then(|| solver.finish()).transpose()?.map(|it| it.answer)
    {
        return Ok(number.to_string());
    }
    let (run, steps) = (solver.run(), selection.exercise().terms.steps);
    let bound = format!("there is no answer within the page's limit of {MAX_STEPS} {steps}");
    Err(JsError::new(&run.cycle().map_or(bound, |cycle| run.describe_cycle(cycle))))
}

/// Returns a solver that calls `on_step` from time to time with the step that it has reached.
pub fn start_solver(input: &dyn Input, job: Job, on_step: Function) -> Result<Solver, JsError> {
    let mut solver = Solver::new(input.start_run(job.rule), job)?;
    solver.observer = Some(Box::new(move |step| {
        _ = on_step.call1(&JsValue::NULL, &JsValue::from(step as f64));
        STEPS_PER_REPORT
    }));
    Ok(solver)
}
