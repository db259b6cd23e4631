//! `--watch`: a run as an animation in the terminal.
//!
//! Every frame starts at the top of the screen, and none hides the cursor or sets a mode. So the
//! program can be suspended, resumed or killed at any time, with nothing to restore.

use std::io::Write;
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Reset};
use grid_core::job::{Run, Solver};
use grid_core::{Limit, Window};
use grid_render::{Animation, Theme};

use crate::error::Error;
use crate::{Puzzle, Screen};

const CURSOR_HOME: &str = "\x1b[H";
const CLEAR_RIGHT: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// Larger bounds may be empty at their centre, so the view is centred on a live cell of the top row.
const MAX_CENTRED_SIDE: usize = 50;

pub fn animate_run(
    puzzle: &Puzzle,
    solver: &mut Solver,
    animation: Animation,
    screen: Screen,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let centre =
        solver.run().is_unbounded().then(|| find_centre(puzzle.theme, solver.run())).transpose()?;
    // This scrolls the screen's contents into its history.
    let (line_count, _) = (screen.get_size)();
    out.write_all(&vec![b'\n'; line_count.into()])?;
    let mut next_frame_time = Instant::now();
    solver.visit_states(animation.interval, &mut |run| {
        let frame = format_frame(puzzle, run, centre, screen)?;
        std::thread::sleep(next_frame_time.saturating_duration_since(Instant::now()));
        next_frame_time = Instant::now() + Duration::from_secs(1) / animation.frame_rate.into();
        // One write overwrites the previous frame. Clearing the screen first would flicker.
        out.write_all(format!("{CURSOR_HOME}{frame}{CLEAR_BELOW}").as_bytes())?;
        Ok(out.flush()?)
    })
}

/// Returns the cell of an unbounded grid to keep at the centre of the screen.
fn find_centre(theme: &Theme, run: &dyn Run) -> Result<(i32, i32), Limit> {
    let bounds @ Window { left, top, width, height } = run.bounds();
    if width.max(height) <= MAX_CENTRED_SIDE {
        return Ok((left + width as i32 / 2, top + height as i32 / 2));
    }
    let top_row = run.cells(Window { height: 1, ..bounds })?;
    let first_live = top_row.cells().iter().position(|&symbol| symbol != theme.styles[0].symbol);
    Ok((left + first_live.unwrap_or(0) as i32, top))
}

fn format_frame(
    puzzle: &Puzzle,
    run: &dyn Run,
    centre: Option<(i32, i32)>,
    screen: Screen,
) -> Result<String, Limit> {
    // The last column would wrap, and two lines hold the heading and the cursor.
    let (line_count, column_count) = (screen.get_size)();
    let (column_count, height) =
        (usize::from(column_count.max(4) - 1), usize::from(line_count.max(3) - 2));
    let (bounds, is_hexagonal) = (run.bounds(), puzzle.theme.is_hexagonal());
    let is_spaced = is_hexagonal || centre.is_some() || 2 * bounds.width <= column_count;
    let width = if is_spaced { column_count / 2 } else { column_count };
    let window = match centre {
        Some((x, y)) => {
            Window { left: x - width as i32 / 2, top: y - height as i32 / 2, width, height }
        }
        None => {
            Window { width: bounds.width.min(width), height: bounds.height.min(height), ..bounds }
        }
    };

    let mut heading = puzzle.exercise.terms.format_heading(run) + ":";
    if window.union(bounds) != window {
        heading += &format!(" showing only part of {}x{} cells", bounds.width, bounds.height);
    }
    let mut frame = String::from_iter(heading.chars().take(column_count)) + CLEAR_RIGHT + "\n";
    for (y, row) in window.rows().zip(run.cells(window)?.rows()) {
        let indent = if is_hexagonal && y % 2 != 0 { " " } else { "" };
        let cells =
            format_row(row, run.steps(), screen.is_coloured.then_some(puzzle.theme), is_spaced);
        frame.extend([indent, &cells, CLEAR_RIGHT, "\n"]);
    }
    Ok(frame)
}

/// Formats `row` after `step`, in the colours of `theme` if there is one.
fn format_row(row: &[u8], step: u64, theme: Option<&Theme>, is_spaced: bool) -> String {
    let mut line = String::new();
    for span in row.chunk_by(u8::eq) {
        let style = theme.map(|theme| theme.styles[theme.find_style(span[0], step)]);
        line.extend(style.map(|style| Ansi256Color(style.ansi_colour).render_fg().to_string()));
        for &symbol in span {
            line.push(symbol.into());
            line.extend(is_spaced.then_some(' '));
        }
    }
    line.truncate(line.trim_end().len());
    line.extend(theme.map(|_| Reset.to_string()));
    line
}
