//! Draws the states of a failing input that show its bug, side by side.

use grid_core::job::Run;
use grid_core::{Grid, append_hexagonal_row};
use itertools::Itertools;

use crate::expected::{AnswerKey, ExpectedResult};
use crate::grading::Divergence;

/// The states are drawn within this many columns and rows, to fit a terminal.
const MAX_WIDTH: usize = 100;
const MAX_ROW_COUNT: usize = 20;

/// The spaces before each state.
const GAP: usize = 4;

/// Draws the correct run of `result`: around a mistake's `divergence`, or else from the last step
/// before its count changes. It returns `None` if the first state is too large.
pub fn draw_states(
    key: &AnswerKey<'_>,
    result: &ExpectedResult,
    divergence: Option<&Divergence>,
) -> Option<String> {
    let terms = key.exercise.terms;
    let steps = match divergence {
        Some(divergence) => divergence.step.saturating_sub(1)..=divergence.step,
        None if key.exercise.test_inputs.allows_any_state => {
            key.count_idle_steps(result)..=result.last_step
        }
        None => 0..=result.last_step,
    };
    let mut run = key.input.start_run(result.job.rule);
    let expected = steps.map_while(|step| {
        run.advance(step - run.steps()).ok()?;
        let rows = draw_rows(&*run, key.exercise.is_hexagonal)?;
        Some(format!("{} {step}\n{} {}\n{rows}", terms.step, run.count(), terms.counted))
    });
    let actual = divergence.map(|Divergence { count, grid, .. }| {
        format!("with the mistake\n{count} {}\n{}", terms.counted, grid.as_deref().unwrap_or(""))
    });
    let mut states = expected.peekable();
    states.peek()?;

    let mut lines = Vec::<String>::new();
    for state in states.chain(actual) {
        let column = lines.iter().map(String::len).max().unwrap_or(0) + GAP;
        if state.lines().any(|row| column + row.len() > MAX_WIDTH) {
            break;
        }
        lines.resize(lines.len().max(state.lines().count()), String::new());
        for (line, row) in lines.iter_mut().zip(state.lines()) {
            *line = format!("{line:column$}{row}");
        }
    }
    (!lines.is_empty()).then(|| lines.iter().join("\n"))
}

fn draw_rows(run: &dyn Run, is_hexagonal: bool) -> Option<String> {
    let bounds =
        Some(run.bounds()).filter(|it| it.height <= MAX_ROW_COUNT && it.width <= MAX_WIDTH)?;
    let grid: Grid = run.cells(bounds).ok()?;
    if !is_hexagonal {
        return Some(grid.to_string());
    }
    let mut text = Vec::new();
    for (y, row) in (bounds.top..).zip(grid.rows()) {
        append_hexagonal_row(&mut text, row, y);
        text.push(b'\n');
    }
    Some(String::from_utf8_lossy_owned(text))
}
