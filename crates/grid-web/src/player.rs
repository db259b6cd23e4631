//! Random access to the states of one run, as pictures.

use grid_check::Explanation;
use grid_core::job::{Goal, Input, Job, Run, Solver};
use grid_core::{Limit, Window};
use grid_render::{Animation, Camera, Renderer, Viewport};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::puzzle::{Bitmap, MAX_STEPS, Selection, start_solver};

/// A column and a row.
type Cell = [i32; 2];

/// What the user looks at. Lengths are in device pixels.
#[derive(Deserialize, Tsify)]
pub struct View {
    step: usize,
    size: [f64; 2],
    /// The width of a cell, or none to fit the whole state.
    scale: Option<f64>,
    /// The position at the middle of the canvas, in cells.
    centre: Option<[f64; 2]>,
    #[tsify(type = "[number, number] | undefined")]
    selected: Option<Cell>,
    /// If set, the camera moves so that the selected cell is visible, and at least this wide.
    reveal: Option<f64>,
}

#[derive(Serialize, Tsify)]
pub struct Frame {
    bitmap: Bitmap,
    /// The left, top, width and height of `bitmap` on the canvas.
    placement: [f64; 4],
    /// The camera's values, within their limits.
    scale: f64,
    centre: [f64; 2],
    /// The distances between columns and between rows.
    pitch: [f64; 2],
    heading: String,
    /// The selected cell, moved into the grid if it was outside.
    #[tsify(type = "[number, number] | undefined")]
    selected: Option<Cell>,
    /// The centre and the label of that cell, and then of those that determine its next state.
    markers: Vec<([f64; 2], String)>,
    explanation: String,
}

#[wasm_bindgen]
pub struct Player {
    selection: Selection,
    input: Box<dyn Input>,
    /// For each step, its count and the window that the picture is fitted to.
    steps: Vec<(u128, Window)>,
    /// The runs at the step on display and at the next, which only advance while playing.
    runs: [Box<dyn Run>; 2],
}

#[wasm_bindgen]
impl Player {
    /// Simulates the whole run of `text` once, and reports its progress to `on_step`.
    #[wasm_bindgen(constructor)]
    pub fn new(selection: Ts<Selection>, text: &str, on_step: Function) -> Result<Self, JsError> {
        let selection = selection.to_rust()?;
        let (input, job) = (selection.parse(text)?, selection.job());
        let mut solver = start_solver(&*input, job, on_step)?;
        let mut window = selection.theme().include_origin(solver.run().bounds());
        let mut steps = vec![(solver.run().count(), window)];
        while !solver.is_finished() && solver.run().steps() < MAX_STEPS {
            solver.advance_to(steps.len() as u64)?;
            // Growing on all sides keeps the middle still.
            while window.union(solver.run().bounds()) != window {
                window = window.expand(1);
            }
            steps.resize(solver.run().steps() as usize + 1, (solver.run().count(), window));
        }
        Ok(Self { selection, steps, runs: [(); 2].map(|()| input.start_run(job.rule)), input })
    }

    #[wasm_bindgen(js_name = listCounts)]
    pub fn list_counts(&self) -> Vec<f64> {
        self.steps.iter().map(|&(count, _)| count as f64).collect()
    }

    #[wasm_bindgen(js_name = drawFrame)]
    pub fn draw_frame(&mut self, view: Ts<View>) -> Result<Ts<Frame>, JsError> {
        let view = view.to_rust()?;
        let (viewport, selected) = self.create_viewport(&view);
        self.seek(0, view.step)?;
        let (picture, placement) = viewport.draw(&*self.runs[0])?;
        let (cells, explanation) = selected
            .map(|cell| self.explain_cell(cell, view.step))
            .transpose()?
            .unwrap_or_default();
        let frame = Frame {
            bitmap: picture.into(),
            placement,
            scale: viewport.scale,
            centre: viewport.centre,
            pitch: viewport.pitch,
            heading: self.selection.exercise().terms.format_heading(&*self.runs[0]),
            selected,
            markers: cells
                .into_iter()
                .map(|(cell, label)| (viewport.locate_cell(cell), label))
                .collect(),
            explanation,
        };
        Ok(frame.into_ts()?)
    }

    /// Returns the column and the row at pixel (`x`, `y`) of the canvas.
    #[wasm_bindgen(js_name = findCell)]
    pub fn find_cell(&self, view: Ts<View>, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        Ok(self.create_viewport(&view.to_rust()?).0.find_cell([x, y]).into())
    }

    /// Returns the state after `step` as a PNG, or without `step` the whole run as a GIF.
    #[wasm_bindgen(js_name = encodeImage)]
    pub fn encode_image(&self, step: Option<u32>, on_step: Function) -> Result<Vec<u8>, JsError> {
        let (theme, terms) = (self.selection.theme(), self.selection.exercise().terms);
        let last_step = step.map_or(self.steps.len() as u64 - 1, u64::from);
        let job = Job { goal: Goal::CountAfter(last_step), ..self.selection.job() };
        let (mut solver, mut bytes) =
            (Solver::new(self.input.start_run(job.rule), job)?, Vec::new());
        let renderer = Renderer { theme, terms };
        match step {
            Some(_) => renderer.write_png(&mut solver, &mut bytes),
            None => {
                let replay = start_solver(&*self.input, job, on_step)?;
                renderer.write_gif(&mut solver, replay, Animation::new(theme), &mut bytes)
            }
        }?;
        Ok(bytes)
    }
}

impl Player {
    fn create_viewport(&self, view: &View) -> (Viewport<'static>, Option<Cell>) {
        let (_, window) = self.steps[view.step.min(self.steps.len() - 1)];
        let is_unbounded = self.runs[0].is_unbounded();
        let camera = Camera { size: view.size, scale: view.scale, centre: view.centre };
        let viewport = Viewport::new(self.selection.theme(), window, is_unbounded, camera);
        let selected = view.selected.map(|cell| viewport.clamp_cell(cell));
        (
            selected
                .zip(view.reveal)
                .map_or(viewport, |(cell, scale)| viewport.reveal_cell(cell, scale)),
            selected,
        )
    }

    fn seek(&mut self, run_index: usize, step: usize) -> Result<(), Limit> {
        let run = &mut self.runs[run_index];
        if run.steps() > step as u64 {
            *run = self.input.start_run(self.selection.job().rule);
        }
        run.advance(step as u64 - run.steps())
    }

    /// Returns `cell` and those that determine its state after `step + 1`, with labels, and the reason.
    fn explain_cell(
        &mut self,
        cell @ [x, y]: Cell,
        step: usize,
    ) -> Result<(Vec<(Cell, String)>, String), Limit> {
        self.seek(1, step + 1)?;
        let (exercise, [run, _]) = (self.selection.exercise(), &self.runs);
        let only_cell = Window { left: x, top: y, width: 1, height: 1 };
        let (window, position) = match run.is_unbounded() {
            // The first row of a hexagonal grid has to be an even one.
            true => (Window { top: y & !1, ..only_cell }.expand(2), "This tile".into()),
            false => (run.bounds(), format!("Row {}, column {}", y + 1, x + 1)),
        };
        let point = ((x - window.left) as usize, (y - window.top) as usize);
        let Explanation { cells, text } = exercise.diagnostics.explain_cell(
            self.selection.job().rule,
            &run.cells(window)?,
            point,
        );
        let describe_state = |run: &dyn Run| {
            Ok::<_, Limit>(
                self.selection.theme().describe_cell(run.cells(only_cell)?.cells()[0], run.steps()),
            )
        };
        let (before, after) = (describe_state(&**run)?, describe_state(&*self.runs[1])?);
        let title = format!(
            "{position}: {before} now, and {after} after {} {}.",
            exercise.terms.step,
            step + 1
        );
        let others = cells
            .into_iter()
            .map(|((x, y), label)| ([window.left + x as i32, window.top + y as i32], label));
        Ok((
            [(cell, String::new())].into_iter().chain(others).collect(),
            format!("{title}\n{text}"),
        ))
    }
}
