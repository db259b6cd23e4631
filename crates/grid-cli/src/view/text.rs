//! `--trace` and `--counts`: a run as text.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::Style;
use grid_core::job::{Run, Solver, Terms};
use grid_core::{Grid, append_hexagonal_row};
use grid_render::{Shape, Theme};

use crate::Puzzle;
use crate::error::Error;

/// A slow run is flushed this often, so that its reader sees progress.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Short rows are collected into writes of this many bytes.
const BUFFER_SIZE: usize = 1 << 16;

/// Writes the state after every `interval` steps. With `is_styled`, glowing cells are bold.
pub fn write_trace(
    puzzle: &Puzzle,
    solver: &mut Solver,
    interval: u64,
    is_styled: bool,
    out: &mut dyn Write,
) -> Result<(), Error> {
    stream_states(solver, interval, out, |run, out| {
        let bounds = run.bounds();
        let cells = run.cells(bounds).map_err(Error::TraceTooLarge)?;
        let separator = if run.steps() > 0 { "\n" } else { "" };
        writeln!(out, "{separator}{}:", puzzle.exercise.terms.format_heading(run))?;
        Ok(write_rows(puzzle.theme, &cells, bounds.top, is_styled.then(|| run.steps()), out)?)
    })
}

/// Writes the count after every `interval` steps, as CSV.
pub fn write_counts(
    puzzle: &Puzzle,
    solver: &mut Solver,
    interval: u64,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let Terms { step, counted, .. } = puzzle.exercise.terms;
    writeln!(out, "{step},{counted}")?;
    stream_states(solver, interval, out, |run, out| {
        Ok(writeln!(out, "{},{}", run.steps(), run.count())?)
    })
}

/// Calls `write_state` after every `interval` steps, and flushes `out` every [`FLUSH_INTERVAL`].
fn stream_states(
    solver: &mut Solver,
    interval: u64,
    out: &mut dyn Write,
    write_state: impl Fn(&dyn Run, &mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut next_flush = Instant::now();
    solver.visit_states(interval, &mut |run| {
        write_state(run, out)?;
        if Instant::now() >= next_flush {
            out.flush()?;
            next_flush = Instant::now() + FLUSH_INTERVAL;
        }
        Ok(())
    })
}

/// Writes `cells`, whose first row is row `top`. Hexagons are spaced, and odd rows indented. With a
/// `styled_step`, the cells that glow after that step are bold.
fn write_rows(
    theme: &Theme,
    cells: &Grid,
    top: i32,
    styled_step: Option<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut buffer = Vec::new();
    for (y, row) in (top..).zip(cells.rows()) {
        if theme.is_hexagonal() {
            append_hexagonal_row(&mut buffer, row, y);
        } else if let Some(step) = styled_step {
            for span in row.chunk_by(u8::eq) {
                let glows = theme.styles[theme.find_style(span[0], step)].shape == Shape::Glow;
                let style = if glows { Style::new().bold() } else { Style::new() };
                write!(buffer, "{style}{}{style:#}", span.escape_ascii())?;
            }
        } else {
            buffer.extend_from_slice(row);
        }
        buffer.push(b'\n');
        if buffer.len() >= BUFFER_SIZE {
            out.write_all(&buffer)?;
            buffer.clear();
        }
    }
    out.write_all(&buffer)
}
