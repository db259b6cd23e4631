//! Explains the rule on one seat.

use std::iter::successors;

use grid_check::Explanation;
use itertools::Itertools;

use crate::reference::Rules;
use crate::{Direction, EMPTY, Grid, OCCUPIED, Point, Rule};

pub fn explain_seat(rule: Rule, before: &Grid, seat: Point) -> Explanation {
    let rules = Rules::of(rule);
    let lines_of_sight = Direction::ALL.into_iter().flat_map(|direction| {
        let next = move |&cell: &Point| before.neighbour(cell, direction);
        successors(next(&seat), next)
            .take_while_inclusive(|&cell| rules.sees_past.contains(&before[cell]))
    });
    let occupied =
        rules.seen(before, seat).filter(|&other| before[other] == OCCUPIED).collect_vec();
    let positions = occupied.iter().map(|(x, y)| format!("({}, {})", y + 1, x + 1)).join(" ");
    let neighbours = match (rule, occupied.len()) {
        (Rule::Adjacent, count) => format!("Occupied seats next to it: {count}."),
        (Rule::LineOfSight, 0) => "Occupied seats in sight of it: 0.".into(),
        (_, count) => {
            format!("Occupied seats in sight of it: {count}, at (row, column) {positions}.")
        }
    };
    let text = match before[seat] {
        EMPTY => format!("{neighbours}\nAn empty seat is taken only if there are none."),
        OCCUPIED => format!("{neighbours}\nAn occupied seat empties at {} or more.", rules.crowd),
        _ => "It is floor, which never changes.".into(),
    };
    Explanation { cells: lines_of_sight.map(|cell| (cell, String::new())).collect(), text }
}
