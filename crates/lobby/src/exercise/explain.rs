//! Explains the walks and the daily rule, in terms that hold for any coordinate system.

use grid_check::Explanation;
use grid_core::{Grid, Point};
use itertools::Itertools;

use crate::parse::parse_walks;
use crate::reference::{RULES, end};
use crate::tile::skew;
use crate::{BLACK, Step, Tile};

/// More pairs of lines would be too many to trace by hand.
const MAX_LISTED_PAIRS: usize = 3;

/// Says which walks of the valid input `text` end on the same tile, or on the first.
pub fn explain_walks(text: &str) -> String {
    let lines_by_tile = parse_walks(text).map(|(line, walk)| (end(walk), line)).into_group_map();
    let duplicates = lines_by_tile.values().filter(|lines| lines.len() > 1).sorted().collect_vec();
    let mut hint =
        "That is before the first day, so look at the walks, and not at the daily rule.".to_owned();
    for lines in duplicates.iter().take(MAX_LISTED_PAIRS) {
        hint += &format!("\nLines {} and {} end on the same tile.", lines[0], lines[1]);
    }
    if let Some(lines) = lines_by_tile.get(&Tile::START) {
        hint += &format!("\nLine {} ends on the tile where it starts.", lines[0]);
    }
    if duplicates.is_empty() {
        hint += "\nNo two lines end on the same tile.";
    }
    hint
}

/// Explains the next colour of the tile at `point`. The odd rows of `before` are offset to the right.
pub fn explain_tile(before: &Grid, point @ (column, row): Point) -> Explanation {
    let tile = Tile { x: column as i32 + skew(row as i64) as i32, y: row as i32 };
    let to_point = |Tile { x, y }| {
        let point =
            (usize::try_from(i64::from(x) - skew(y.into())).ok()?, usize::try_from(y).ok()?);
        before.get(point.0, point.1).map(|_| point)
    };
    let neighbours =
        Step::ALL.into_iter().filter_map(|step| to_point(tile.step(step))).collect_vec();
    let black_count = neighbours.iter().filter(|&&other| before[other] == BLACK).count();
    let rule = match before[point] {
        BLACK => {
            format!("A black tile stays black only with {}.", RULES.stays_black.format(" or "))
        }
        _ => format!("A white tile turns black only with {}.", RULES.turns_black.format(" or ")),
    };
    Explanation {
        cells: neighbours.into_iter().map(|other| (other, String::new())).collect(),
        text: format!("Black tiles next to it: {black_count}.\n{rule}"),
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Simulation, Window};
    use itertools::iproduct;

    use super::*;
    use crate::Floor;

    #[test]
    fn explanation_of_every_tile_predicts_its_next_colour() {
        let mut days = include_str!("../../example.txt").parse::<Floor>().unwrap().simulate();
        let window = Window { left: -9, top: -8, width: 18, height: 18 };
        let [before, after] =
            [4, 1].map(|count| days.advance(count).and_then(|()| days.cells(window)).unwrap());
        for point in iproduct!(1..17, 1..17) {
            let Explanation { cells, text } = explain_tile(&before, point);
            let (count, rule) =
                text.trim_prefix("Black tiles next to it: ").split_once('.').unwrap();
            assert_eq!(
                (cells.len(), rule.contains(count)),
                (6, after[point] == BLACK),
                "{point:?}"
            );
        }
    }
}
