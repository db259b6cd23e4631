//! Common incorrect variants of the [reference rules](crate::reference).

use std::iter::successors;

use grid_check::wrong_neighbours::{OMITTING, WRAPPING};
use grid_check::{Mistake, MistakeState};
use itertools::Itertools;

use crate::reference::Rules;
use crate::{Direction, EMPTY, Grid, Layout, OCCUPIED, Point, Rule};

/// For each cell, the index of its neighbour in each direction, or the cell count if it has none.
type NeighbourTable = Vec<[u32; 8]>;

/// A student's solution. Each mistake changes one field of the correct one.
#[derive(Clone)]
struct Solution {
    initial: Grid,
    rules: Rules,
    advance: fn(&Rules, &NeighbourTable, &Grid) -> Grid,
    counted_symbol: u8,
}

pub fn list_mistakes(layout: &Layout, rule: Rule) -> Vec<Mistake> {
    let (initial, rules) = (layout.grid().clone(), Rules::of(rule));
    let correct =
        Solution { initial, rules, advance: advance_round::<false>, counted_symbol: OCCUPIED };
    let with_rules = |rules| Solution { rules, ..correct.clone() };
    let with_round = |advance| Solution { advance, ..correct.clone() };
    let mut mistakes = vec![
        with_round(advance_round::<true>).into_mistake(
            "in-place",
            "updates one grid seat by seat, so that later seats see the new round",
        ),
        with_rules(Rules { crowd: rules.crowd + 1, ..rules })
            .into_mistake("threshold-high", "needs one occupied seat too many to empty a seat"),
        with_rules(Rules { crowd: rules.crowd - 1, ..rules }).into_mistake(
            "threshold-low",
            "needs one occupied seat too few to empty a seat, or counts the seat itself",
        ),
        with_rules(Rules { neighbour: swap_bounds, ..rules }).into_mistake(
            "width-for-height",
            "bounds the rows by the width, or the columns by the height",
        ),
        Solution { counted_symbol: EMPTY, ..correct.clone() }
            .into_mistake("counts-empty", "counts the empty seats"),
    ];
    if rule == Rule::LineOfSight {
        let initial = layout.states(Rule::Adjacent).last().expect("round 0 is a state");
        mistakes.extend([
            with_round(advance_unobstructed::<1>)
                .into_mistake("sees-past-empty", "looks through empty seats"),
            with_round(advance_unobstructed::<{ usize::MAX }>).into_mistake(
                "sees-whole-line",
                "counts every occupied seat on a line, not only the first",
            ),
            with_rules(Rules { sees_past: &[], ..rules }).into_mistake(
                "sees-only-adjacent",
                "looks no further than the next cell in part two",
            ),
            Solution { initial, ..correct.clone() }
                .into_mistake("reused-state", "starts part two from where part one ended"),
        ]);
    }
    // A line of sight that wraps at an edge might never end.
    let wrapping = WRAPPING.into_iter().filter(|_| rule == Rule::Adjacent);
    for (name, neighbour, description) in wrapping.chain(OMITTING) {
        mistakes.push(with_rules(Rules { neighbour, ..rules }).into_mistake(name, description));
    }
    mistakes
}

impl Solution {
    fn into_mistake(self, name: &'static str, description: &str) -> Mistake {
        let Self { initial, rules, advance, counted_symbol } = self;
        let to_state = move |grid: Grid, ends_search| {
            let count = grid.cells().iter().filter(|&&cell| cell == counted_symbol).count() as u128;
            MistakeState { grid: Some(grid), count, ends_search }
        };
        let mut table = None;
        let states = successors(Some(to_state(initial, false)), move |previous| {
            let before = previous.grid.as_ref()?;
            let after = advance(
                &rules,
                table.get_or_insert_with(|| find_neighbours(&rules, before)),
                before,
            );
            let is_settled = after == *before;
            Some(to_state(after, is_settled))
        });
        Mistake::new(name, description, states)
    }
}

fn find_neighbours(rules: &Rules, grid: &Grid) -> NeighbourTable {
    let to_index =
        |cell: Option<Point>| cell.map_or(grid.cells().len(), |(x, y)| y * grid.width() + x) as u32;
    grid.points()
        .map(|seat| Direction::ALL.map(|it| to_index(rules.look(grid, seat, it))))
        .collect()
}

fn advance_round<const IN_PLACE: bool>(
    rules: &Rules,
    table: &NeighbourTable,
    before: &Grid,
) -> Grid {
    let occupancy = before.cells().iter().map(|&cell| u8::from(cell == OCCUPIED));
    let (mut occupancy, mut after) = (occupancy.chain([0]).collect_vec(), before.clone());
    for (index, (cell, neighbours)) in after.cells_mut().iter_mut().zip(table).enumerate() {
        let occupied_count: u8 = neighbours.iter().map(|&other| occupancy[other as usize]).sum();
        *cell = rules.becomes(*cell, occupied_count.into());
        if IN_PLACE {
            occupancy[index] = u8::from(*cell == OCCUPIED);
        }
    }
    after
}

/// A round in which no seat blocks the view, and up to `MAX_SEEN` occupied seats count per direction.
fn advance_unobstructed<const MAX_SEEN: usize>(
    rules: &Rules,
    _: &NeighbourTable,
    before: &Grid,
) -> Grid {
    let (width, height) = (before.width(), before.height());
    // The indices of a cell's row, column and two diagonals, each with its axis.
    let get_lines = |(x, y): Point| [y, x, x + y, x + height - y].into_iter().enumerate();
    // The occupied seats on each line after the current cell in reading order, and before it.
    let [mut ahead, mut behind] = [(); 2].map(|()| vec![[0; 4]; width + height]);
    let occupied = before.points().filter(|&seat| before[seat] == OCCUPIED);
    occupied.flat_map(get_lines).for_each(|(axis, line)| ahead[line][axis] += 1);

    let mut after = before.clone();
    for seat in before.points() {
        let (occupancy, mut seen_count) = (usize::from(before[seat] == OCCUPIED), 0);
        for (axis, line) in get_lines(seat) {
            ahead[line][axis] -= occupancy;
            seen_count += MAX_SEEN.min(ahead[line][axis]) + MAX_SEEN.min(behind[line][axis]);
            behind[line][axis] += occupancy;
        }
        after[seat] = rules.becomes(before[seat], seen_count);
    }
    after
}

fn swap_bounds(grid: &Grid, seat: Point, direction: Direction) -> Option<Point> {
    grid.neighbour(seat, direction).filter(|&(x, y)| x < grid.height() && y < grid.width())
}
