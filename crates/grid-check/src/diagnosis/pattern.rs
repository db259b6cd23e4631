//! Finds what all the wrong cells of a printed run have in common.
//!
//! Each printed grid is compared with one correct step from the previous printed grid, so that an
//! error does not propagate. Every statement holds for all of those transitions.

use grid_core::job::RuleId;
use grid_core::{Direction, Grid, Point};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::mistakes::MAX_MISTAKE_WORK;
use crate::expected::{AnswerKey, Transition};
use crate::output::series::Series;

/// More statements would hide the best one.
const MAX_STATEMENTS: usize = 3;

/// Fewer wrong cells have something in common by chance.
const MIN_WRONG_CELLS: usize = 5;

/// A border is reported if random cells would all lie in it with a probability below 2^-this.
const MIN_BORDER_BITS: f32 = 14.0;

/// The sets of edges that a border may follow, as indices into `[top, left, bottom, right]`.
const BORDERS: [(&[usize], &str); 7] = [
    (&[0], "the top edge"),
    (&[1], "the left edge"),
    (&[2], "the bottom edge"),
    (&[3], "the right edge"),
    (&[0, 1], "the top or the left edge"),
    (&[2, 3], "the bottom or the right edge"),
    (&[0, 1, 2, 3], "an edge"),
];

/// What the wrong cells of a run share.
#[derive(Debug, Serialize)]
pub struct Pattern {
    /// The number of transitions that were compared.
    pub step_count: usize,
    /// The number of wrong cells in them.
    pub wrong_cell_count: usize,
    /// Sentences that hold for all those cells.
    pub statements: Vec<String>,
}

impl Pattern {
    /// Returns `None` unless `series` shows every step up to `step`, that of its first wrong grid.
    pub(super) fn find(
        key: &AnswerKey<'_>,
        rule: RuleId,
        series: Series<'_>,
        step: u64,
    ) -> Option<Self> {
        let (alphabet, initial) = (key.exercise.alphabet?, key.simulate_grid(rule, 0)?);
        let to_transition = |(before, actual): (_, _)| {
            // The rule is undefined for other symbols, and the parser may take them for punctuation.
            let is_valid = |grid: &&Grid| grid.cells().iter().all(|&cell| alphabet.contains(cell));
            let text = Some(before).filter(is_valid)?.to_string();
            let mut run = (key.exercise.parse)(&text).ok()?.start_run(rule);
            let expected = run.advance(1).and_then(|()| run.grid()).ok()?;
            Some(Transition { before, actual, expected })
        };
        let max_steps = MAX_MISTAKE_WORK as usize / initial.cells().len();
        let pairs = list_consecutive_grids(&initial, series).tuple_windows().take(max_steps);
        let transitions = pairs.map_while(to_transition).collect_vec();
        let first_wrong = transitions.iter().position(|it| *it.actual != it.expected)?;

        let wrong_cells = transitions.iter().flat_map(Transition::find_wrong_cells).collect_vec();
        if first_wrong as u64 + 1 != step || wrong_cells.len() < MIN_WRONG_CELLS {
            return None;
        }
        let mut statements = Vec::from_iter(describe_border(&initial, &wrong_cells));
        statements.extend(key.exercise.diagnostics.find_patterns(rule, &transitions));
        statements.truncate(MAX_STATEMENTS);
        let (step_count, wrong_cell_count) = (transitions.len(), wrong_cells.len());
        (!statements.is_empty()).then_some(Self { step_count, wrong_cell_count, statements })
    }
}

/// Returns `initial` and the grids of `series`, until a step is skipped or a grid recurs, which starts
/// a cycle or another run.
fn list_consecutive_grids<'a>(
    initial: &'a Grid,
    series: Series<'a>,
) -> impl Iterator<Item = &'a Grid> {
    let get_step_gap = move |item: usize| {
        Some(
            series.find_step_number(item)?.abs_diff(series.find_step_number(item.checked_sub(1)?)?),
        )
    };
    let items = (0..series.len()).take_while(move |&item| get_step_gap(item) <= Some(1));
    let grids = [initial].into_iter().chain(items.map_while(move |item| series.get_grid(item)));
    let mut seen = FxHashSet::default();
    grids.dedup().take_while(move |&grid| seen.insert(grid))
}

/// Describes the smallest border of `grid` that holds all `wrong_cells`, unless chance explains it.
fn describe_border(grid: &Grid, wrong_cells: &[Point]) -> Option<String> {
    let (width, height) = (grid.width(), grid.height());
    let borders = BORDERS.into_iter().map(|(edges, name)| {
        let get_distance = |(x, y): Point| {
            edges.iter().map(|&edge| [y, x, height - 1 - y, width - 1 - x][edge]).min()
        };
        let max_distance = wrong_cells.iter().copied().filter_map(get_distance).max().unwrap_or(0);
        let area = grid.points().filter(|&cell| get_distance(cell) <= Some(max_distance)).count();
        (area, max_distance + 1, edges, name)
    });
    let (area, depth, edges, name) = borders.min_by_key(|&(area, ..)| area)?;
    let bits_per_cell = (grid.cells().len() as f32 / area as f32).log2();
    let bits = bits_per_cell * wrong_cells.iter().unique().count() as f32;
    (bits_per_cell >= 1.0 && bits >= MIN_BORDER_BITS).then(|| match (depth, edges) {
        (1, _) => format!("All lie on {name}."),
        (_, [2]) => format!("All lie in the last rows, {} to {height}.", height - depth + 1),
        (_, [3]) => format!("All lie in the last columns, {} to {width}.", width - depth + 1),
        _ => format!("All lie within {depth} cells of {name}."),
    })
}

/// The update of one cell in a printed run, with everything that the rule depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellUpdate {
    /// The cell before the step.
    pub before: u8,
    /// For each of [`Direction::ALL`], whether the neighbour is active: occupied, or flashing.
    pub neighbours: [bool; 8],
    /// The cell as printed after the step.
    pub after: u8,
}

impl CellUpdate {
    /// The number of active neighbours.
    pub fn neighbour_count(&self) -> usize {
        self.neighbours.iter().filter(|&&is_active| is_active).count()
    }
}

/// Returns the directions that a solution must ignore to make all `updates`, if exactly one such set
/// exists. `rule` maps a cell and its number of active neighbours to the next value.
pub fn find_ignored_directions(
    updates: &[CellUpdate],
    rule: &dyn Fn(u8, usize) -> u8,
) -> Option<Vec<Direction>> {
    let explains_updates = |ignored: &Vec<Direction>| {
        updates.iter().all(|update| {
            let missed = ignored.iter().filter(|direction| update.neighbours[direction.index()]);
            rule(update.before, update.neighbour_count() - missed.count()) == update.after
        })
    };
    let ignored =
        Direction::ALL.into_iter().powerset().filter(explains_updates).exactly_one().ok()?;
    (!ignored.is_empty()).then_some(ignored)
}

/// Formats `directions` as in `up-left or down`.
pub fn format_directions(directions: &[Direction]) -> String {
    let names = ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"];
    directions.iter().map(|it| it.index()).sorted().map(|index| names[index]).join(" or ")
}
