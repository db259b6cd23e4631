//! A run, printed in a random layout among random noise.

use grid_core::{Grid, Rng};
use itertools::Itertools;

/// The parser knows only the first of these.
const STEP_WORDS: [&str; 7] =
    ["Step", "Na stap", "Runde", "Шаг", "第", "tour", "[INFO] 12:00:01.5 after"];

/// `P` stands for the part, and `A` for its answer. The parser does not know the last labels.
const ANSWERS: [&str; 7] =
    ["A", "Part P: A", "--- Part P ---\nA", "A :: Int", "Sol P) A", "Ergebnis A", "⭐ A ⭐"];

/// Lines that say nothing about the run. `#` stands for a random number.
const HARMLESS: [&str; 7] = [
    "   Compiling day11 v0.1.#",
    "Took # ms",
    "Time: #",
    "elapsed 0.#s",
    "2024-12-11 06:12:45,123 INFO start",
    "----------",
    "",
];

/// Lines that resemble counts.
const CONFUSING: [&str; 5] =
    ["queue length #", "(#, -#, #)", "cache: # hits, # misses", "[#, #, #, #, #]", "visited=#"];

/// What a program prints after a step.
#[derive(Clone)]
pub struct Frame {
    pub step: u64,
    pub count: u128,
    pub grid: Grid,
}

pub struct Style {
    /// Before a row, between its cells, and after it.
    row: [&'static str; 3],
    row_labels: bool,
    /// Before a grid, between its rows, and after it. Without this, no grids are printed.
    grid: Option<[&'static str; 3]>,
    /// With `W` for the word, `S` for the step and `C` for the count.
    heading: &'static str,
    word: &'static str,
    answer: &'static str,
    /// The first step that is printed.
    pub first: u64,
    from_zero: bool,
    pub is_confusing: bool,
}

impl Style {
    pub fn random(rng: &mut Rng, has_grids: bool) -> Self {
        let grids = [
            ["", "\n", ""],
            ["", "\n", "\n"],
            ["", "\n", "\n===="],
            ["\"", "\\n", "\""],
            ["[", ",\n ", "]"],
            ["[", ", ", "]"],
        ];
        let grid_style = rng.choose(&grids);
        let grid = (has_grids && rng.next_bool(70)).then_some(grid_style);
        let opening = grid.map_or("", |[open, ..]| open);
        let lists =
            [["[", " ", "]"], ["['", "', '", "']"], ["[", ",", "]"], ["[\n  ", ",\n  ", "\n]"]];
        let plain = [["", "", ""], ["", " ", " "], ["  ", "\t", ""], ["|", "", "|"]];
        let with_count =
            ["W S: C", "W S\nC", "C", "S;C", "W S, total=C (3 ms)", "W S\nscore: C", "count C"];
        let without_count = ["", "W S", "=== W S ===", "W"];
        let first = rng.next_index(2) as u64;
        Self {
            row: if opening == "[" { rng.choose(&lists) } else { rng.choose(&plain) },
            row_labels: opening.is_empty() && rng.next_bool(15),
            heading: if grid.is_none() || rng.next_bool(40) {
                rng.choose(&with_count)
            } else {
                rng.choose(&without_count)
            },
            grid,
            word: rng.choose(&STEP_WORDS),
            answer: rng.choose(&ANSWERS),
            first,
            from_zero: first == 1 && rng.next_bool(30),
            is_confusing: rng.next_bool(30),
        }
    }

    pub fn has_grids(&self) -> bool {
        self.grid.is_some()
    }

    pub fn has_counts(&self) -> bool {
        self.heading.contains('C')
    }

    pub fn has_steps(&self) -> bool {
        self.heading.contains('S')
    }

    pub fn format_frame(&self, Frame { step, count, grid }: &Frame) -> String {
        let number = (step - u64::from(self.from_zero)).to_string();
        let heading = self
            .heading
            .replace('S', &number)
            .replace('C', &count.to_string())
            .replace('W', self.word);
        let Some([open, between, close]) = self.grid else { return heading + "\n" };
        let [before, gap, after] = self.row;
        let row = |(y, cells): (usize, &[u8])| {
            let label = if self.row_labels { format!("{y:2}: ") } else { String::new() };
            format!(
                "{label}{before}{}{after}",
                cells.iter().map(|&cell| char::from(cell)).join(gap)
            )
        };
        format!("{heading}\n{open}{}{close}\n", grid.rows().enumerate().map(row).join(between))
    }

    pub fn format_answer(&self, part: usize, answer: &str) -> String {
        self.answer
            .replace("P:", &format!("{part}:"))
            .replace("P)", &format!("{part})"))
            .replace("P ", &format!("{part} "))
            .replace('A', answer)
            + "\n"
    }

    /// Returns a line with none of the `answers`, since that would be indistinguishable from one.
    pub fn generate_noise(&self, rng: &mut Rng, answers: &[u128]) -> String {
        let line = if self.is_confusing { rng.choose(&CONFUSING) } else { rng.choose(&HARMLESS) };
        let pieces = line.split('#').map(String::from);
        let mut numbers = std::iter::repeat_with(|| rng.next_index(3000) as u128)
            .filter(|it| !answers.contains(it));
        pieces.reduce(|line, piece| format!("{line}{}{piece}", numbers.next().unwrap())).unwrap()
            + "\n"
    }
}
