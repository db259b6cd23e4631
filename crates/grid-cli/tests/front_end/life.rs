//! Conway's Life: all that a new puzzle needs. Unlike any of the three, it is square and unbounded.

use std::collections::HashSet;

use grid_check::{Diagnostics, Exercise, Signature, TestInputs, parse_grid_size};
use grid_cli::{Help, Puzzle};
use grid_core::job::{Goal, Input, Job, Part, RuleId, Run, Terms};
use grid_core::text::tokens::{grid_end, line_end};
use grid_core::text::{Document, ParseError};
use grid_core::{Grid, Limit, Simulation, Window};
use grid_render::{CellStyle, Shape, Theme};
use itertools::{Itertools, iproduct};
use nom::character::complete::one_of;
use nom::combinator::{cut, recognize};
use nom::multi::many1;
use nom::sequence::terminated;

pub const LIFE: Puzzle = Puzzle {
    exercise: &EXERCISE,
    theme: &THEME,
    help: Help {
        version: "1.0",
        about: "Counts the cells that are alive",
        steps: "Stop after N ticks",
        size: "WIDTHx1 for --generate",
    },
    part_option: None,
    export_extension: "cells",
};

const EXERCISE: Exercise = Exercise {
    name: "life",
    terms: Terms { step: "tick", steps: "ticks", counted: "alive" },
    date: [1970, 10],
    parts: [
        Job { rule: RuleId(0), goal: Goal::CountAfter(4) },
        Job { rule: RuleId(0), goal: Goal::CountAfter(8) },
    ],
    functions: [
        Signature { name: "liveCells", takes_steps: false },
        Signature { name: "liveCells", takes_steps: true },
    ],
    default_part: Part::One,
    alphabet: None,
    is_hexagonal: false,
    example: "OOO",
    example_file_name: "blinker.cells",
    parse,
    generate: |size, seed| {
        let (width, _) = parse_grid_size(size.unwrap_or("3x1"))?;
        Ok(("O".repeat(width) + &".".repeat(seed as usize % 7), Some("it is one row")))
    },
    test_inputs: TestInputs {
        generate: |seed| vec![".OO\nOO.\n.O.\n".into(), "O".repeat(5 + seed as usize) + "\n"],
        generate_tiny: || vec!["O\n".into(), "OO\nO.\n".into()],
        simplify: |_| Vec::new(),
        allows_any_state: false,
    },
    diagnostics: &NoDiagnostics,
};

const THEME: Theme = Theme {
    background: [0; 3],
    styles: &[
        CellStyle {
            symbol: b'.',
            name: "dead",
            colour: [40; 3],
            shape: Shape::RoundedSquare(0.9),
            ansi_colour: 8,
        },
        CellStyle {
            symbol: b'O',
            name: "alive",
            colour: [255; 3],
            shape: Shape::Disc(0.9),
            ansi_colour: 15,
        },
    ],
    shows_symbols: false,
    marks_origin: false,
    frame_interval: 1,
};

struct NoDiagnostics;

impl Diagnostics for NoDiagnostics {}

#[derive(Clone)]
struct Life {
    alive: HashSet<(i64, i64)>,
    tick: u64,
}

fn parse(text: &str) -> Result<Box<dyn Input>, ParseError> {
    let row = terminated(recognize(many1(one_of(".O"))), cut(line_end));
    let rows = Document::new(text, "'O' or '.'")?.parse(terminated(many1(row), grid_end))?;
    let alive = rows.into_iter().zip(0..).flat_map(|(row, y)| {
        row.iter().positions(|&cell| cell == b'O').map(move |x| (x as i64, y))
    });
    Ok(Box::new(Life { alive: alive.collect(), tick: 0 }))
}

impl Input for Life {
    fn start_run(&self, _: RuleId) -> Box<dyn Run> {
        Box::new(self.clone())
    }
}

impl Run for Life {
    fn is_unbounded(&self) -> bool {
        true
    }
}

impl Simulation for Life {
    fn advance(&mut self, ticks: u64) -> Result<(), Limit> {
        for _ in 0..ticks {
            let squares =
                self.alive.iter().flat_map(|&(x, y)| iproduct!(x - 1..=x + 1, y - 1..=y + 1));
            let mut counts = squares.counts();
            counts.retain(|cell, count| *count == 3 || *count == 4 && self.alive.contains(cell));
            self.alive = counts.into_keys().collect();
            self.tick += 1;
        }
        Ok(())
    }

    fn steps(&self) -> u64 {
        self.tick
    }

    fn count(&self) -> u128 {
        self.alive.len() as u128
    }

    fn bounds(&self) -> Window {
        let cell = |&(x, y)| Window { left: x as i32, top: y as i32, width: 1, height: 1 };
        self.alive.iter().map(cell).reduce(Window::union).unwrap_or(cell(&(0, 0)))
    }

    fn cells(&self, window: Window) -> Result<Grid, Limit> {
        let mut grid = Grid::filled(window.width, window.height, b'.')?;
        for (cell, (y, x)) in
            grid.cells_mut().iter_mut().zip(iproduct!(window.rows(), window.columns()))
        {
            if self.alive.contains(&(x, y)) {
                *cell = b'O';
            }
        }
        Ok(grid)
    }
}
