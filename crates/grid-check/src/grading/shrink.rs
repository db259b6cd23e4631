//! Minimizes a failing test case by delta debugging.

use std::iter::successors;
use std::ops::Range;

use grid_core::Rng;
use grid_core::text::split_lines;
use itertools::{Itertools, iproduct};

use super::TestCase;
use crate::expected::{Alphabet, Exercise};

/// The numbers of steps that are tried in place of a larger one, from the easiest to trace.
pub const SHORT_STEP_COUNTS: [u64; 7] = [0, 1, 2, 3, 5, 10, 30];

/// The longest side of a tiny grid, and how many grids of each size are tried.
const MAX_TINY_SIDE: usize = 5;
const TINY_GRIDS_PER_SIZE: usize = 3;

/// Calls `fails` on ever smaller cases, starting from the failing case `best`: first with fewer steps,
/// then of smaller size, then with blank cells. The last for which it returns true is the smallest. It
/// returns `None` to end the search.
pub async fn shrink_case(
    exercise: &Exercise,
    mut best: TestCase,
    mut fails: impl AsyncFnMut(&TestCase) -> Option<bool>,
) {
    let mut find_failing = async |cases: &mut dyn Iterator<Item = (usize, TestCase)>| {
        for (index, case) in cases {
            if fails(&case).await? {
                return Some((index, case));
            }
        }
        None
    };
    let found = find_failing(&mut list_shorter_runs(&best).enumerate()).await;
    best = found.map_or(best, |(_, case)| case);
    let tiny =
        (exercise.test_inputs.generate_tiny)().into_iter().filter(|it| it.len() < best.text.len());
    let found = find_failing(&mut tiny.map(|text| TestCase { text, ..best }).enumerate()).await;
    best = found.map_or(best, |(_, case)| case);

    // After a success, the reductions that have just failed are skipped until the next pass.
    let mut start = 0;
    loop {
        let reduced = list_reductions(exercise, &best.text).map(|text| TestCase { text, ..best });
        let found =
            find_failing(&mut list_shorter_runs(&best).chain(reduced).enumerate().skip(start))
                .await;
        match found {
            Some((index, case)) => (start, best) = (index, case),
            None if start > 0 => start = 0,
            None => return,
        }
    }
}

fn list_shorter_runs(case: &TestCase) -> impl Iterator<Item = TestCase> {
    let step_counts = SHORT_STEP_COUNTS.into_iter().filter(|&steps| Some(steps) < case.steps);
    step_counts.map(|steps| TestCase { text: case.text.clone(), steps: Some(steps) })
}

/// Returns `text` without some lines, without some columns, with blank cells, and as the puzzle simplifies it.
fn list_reductions<'a>(exercise: &'a Exercise, text: &'a str) -> impl Iterator<Item = String> {
    let rows = || split_lines(text.trim_end());
    let without_lines = bisect(rows().count()).map(move |removed| {
        let kept = rows().enumerate().filter(|(y, _)| !removed.contains(y));
        kept.map(|(_, row)| format!("{row}\n")).join("")
    });
    let grid_reductions = exercise.alphabet.into_iter().flat_map(move |alphabet| {
        let without_columns = bisect(rows().map(str::len).max().unwrap_or(0)).map(move |removed| {
            let reduce = |row: &str| {
                row.char_indices().filter(|(x, _)| !removed.contains(x)).map(|it| it.1).join("")
            };
            rows().map(|row| reduce(row) + "\n").join("")
        });
        without_columns
            .chain(bisect(text.len()).map(move |range| blank_cells(alphabet, text, range)))
    });
    let reductions =
        without_lines.chain(grid_reductions).chain((exercise.test_inputs.simplify)(text));
    reductions.filter(move |reduced| !split_lines(reduced.trim_end()).eq(rows()))
}

/// Returns the halves of `0..length`, then its quarters, and so on down to single indices.
fn bisect(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2))).skip(1);
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |start| start..start + size))
}

/// Returns the grid `text` with the cells in `byte_range` replaced by the blank one.
pub fn blank_cells(alphabet: Alphabet, text: &str, byte_range: Range<usize>) -> String {
    let is_cell = |symbol| u8::try_from(symbol).is_ok_and(|cell| alphabet.contains(cell));
    let replace = |(index, symbol)| {
        if byte_range.contains(&index) && is_cell(symbol) {
            alphabet.blank().into()
        } else {
            symbol
        }
    };
    text.char_indices().map(replace).collect()
}

/// Returns nearly square grids whose cells are drawn from `symbols`, from the smallest.
pub fn generate_tiny_grids(symbols: &[u8]) -> Vec<String> {
    let mut rng = Rng::new(0);
    let sizes =
        iproduct!(1..=MAX_TINY_SIDE, 1..=MAX_TINY_SIDE).filter(|(x, y)| x.abs_diff(*y) <= 2);
    let sizes = sizes
        .sorted_by_key(|(height, width)| height * width)
        .flat_map(|it| [it; TINY_GRIDS_PER_SIZE]);
    let mut generate_row =
        |width| (0..width).map(|_| char::from(rng.choose(symbols))).join("") + "\n";
    sizes
        .map(|(height, width)| (0..height).map(|_| generate_row(width)).join(""))
        .unique()
        .collect()
}
