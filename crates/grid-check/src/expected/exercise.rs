//! The description of a puzzle that the checker and the front ends work from.

use std::error::Error;
use std::num::NonZero;

use grid_core::job::{Goal, Input, Job, Part, Terms};
use grid_core::text::ParseError;
use grid_core::{Limit, MAX_INPUT_BYTES};

use super::Diagnostics;

/// A puzzle's jobs, parser, generators and diagnostics.
#[derive(Clone, Copy)]
pub struct Exercise {
    /// The name of the puzzle and of its program.
    pub name: &'static str,
    /// The words for headings and messages.
    pub terms: Terms,
    /// The Advent of Code year and day, which programs print in their banners.
    pub date: [u16; 2],
    /// The job of each part.
    pub parts: [Job; 2],
    /// The function that the course sets for each part.
    pub functions: [Signature; 2],
    /// The part to solve if the user selects none.
    pub default_part: Part,
    /// The symbols of a printed grid, or `None` if printed grids cannot be parsed.
    pub alphabet: Option<Alphabet>,
    /// Whether each odd row is offset by half a cell to the right.
    pub is_hexagonal: bool,
    /// The exercise's example input.
    pub example: &'static str,
    /// The file name under which the exercise provides `example`.
    pub example_file_name: &'static str,
    /// Parses an input.
    pub parse: fn(&str) -> Result<Box<dyn Input>, ParseError>,
    /// Generates an input from a size in the puzzle's own notation, or the default, and a seed.
    pub generate: fn(Option<&str>, u64) -> GeneratedInput,
    /// The inputs for grading and shrinking.
    pub test_inputs: TestInputs,
    /// The puzzle's common mistakes and explanations.
    pub diagnostics: &'static dyn Diagnostics,
}

impl Exercise {
    /// Returns the job of `part`.
    pub fn get_job(&self, part: Part) -> Job {
        self.parts[part as usize]
    }

    /// Returns the part whose job is `job`, ignoring the bound of a search.
    pub fn find_part(&self, job: Job) -> Option<Part> {
        let goal = match job.goal {
            Goal::StepWhenFound { .. } => Goal::StepWhenFound { within: None },
            other => other,
        };
        Part::BOTH.into_iter().find(|&part| self.get_job(part) == Job { goal, ..job })
    }

    /// Names `job` in a sentence, as in `part one` or `10 steps`.
    pub fn describe_job(&self, job: Job) -> String {
        match self.find_part(job) {
            Some(Part::One) => "part one".into(),
            Some(Part::Two) => "part two".into(),
            None if job.max_step() == 1 => format!("1 {}", self.terms.step),
            None => format!("{} {}", job.max_step(), self.terms.steps),
        }
    }
}

/// A function that takes the path of an input, and returns the answer.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// Its name, in camel case.
    pub name: &'static str,
    /// Whether its second argument is the number of steps.
    pub takes_steps: bool,
}

/// The text of a generated input, and a warning if it may lack a property of real inputs.
pub type GeneratedInput = Result<(String, Option<&'static str>), Box<dyn Error>>;

/// Parses `WIDTHxHEIGHT`, and fails if such a grid exceeds the input size limit.
pub fn parse_grid_size(text: &str) -> Result<(usize, usize), Box<dyn Error>> {
    let parse_side = |text: &str| text.parse().ok().map(NonZero::<usize>::get);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(x, y)| parse_side(x).zip(parse_side(y)));
    let (width, height) = sides.ok_or("expected WIDTHxHEIGHT, each at least 1, as in 40x30")?;
    if width.saturating_add(1).saturating_mul(height) > MAX_INPUT_BYTES {
        return Err(Limit::InputSize.into());
    }
    Ok((width, height))
}

/// A puzzle's generators of test inputs.
#[derive(Clone, Copy, Debug)]
pub struct TestInputs {
    /// Returns the graded inputs for a seed, from small to real size, with all properties of real ones.
    pub generate: fn(u64) -> Vec<String>,
    /// Returns inputs that can be traced by hand, from the smallest.
    pub generate_tiny: fn() -> Vec<String>,
    /// Returns simplifications of an input other than removing lines or columns, or blanking cells.
    pub simplify: fn(&str) -> Vec<String>,
    /// Whether a solution may be given any later state of a run as its input.
    pub allows_any_state: bool,
}

/// The valid cells of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// These ASCII symbols. The first is the blank cell.
    Symbols(&'static [u8]),
    /// The digits 0 to 9. A parsed grid stores a larger value as `b'0' + value`.
    Digits,
}

impl Alphabet {
    /// Whether `cell` can occur in a correct grid.
    pub fn contains(self, cell: u8) -> bool {
        match self {
            Self::Symbols(symbols) => symbols.contains(&cell),
            Self::Digits => cell.is_ascii_digit(),
        }
    }

    /// Returns the symbol that shrinking substitutes for a cell.
    pub fn blank(self) -> u8 {
        if let Self::Symbols([first, ..]) = self { *first } else { b'0' }
    }

    /// Names `cell` in a sentence.
    pub fn describe_cell(self, cell: u8) -> String {
        match self {
            Self::Digits if cell >= b'0' => (cell - b'0').to_string(),
            _ if self.contains(cell) => format!("'{}'", char::from(cell)),
            _ => "another symbol".into(),
        }
    }
}
