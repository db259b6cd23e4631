//! Common incorrect variants of the [reference rules](crate::reference).

use std::iter::successors;

use grid_check::{Mistake, MistakeState};
use grid_core::job::Job;
use itertools::iproduct;

use crate::reference::{Black, RULES, Rules, end, flip};
use crate::{Step, Tile};

/// A student's solution. Each mistake changes one field of the correct one.
struct Solution {
    initial: Black,
    rules: Rules,
    domain: Domain,
}

/// The tiles that a solution updates.
enum Domain {
    Unbounded,
    Fixed(Black),
    /// All but those beyond the outermost black tile on these two sides.
    Clipped([Side; 2]),
}

/// The name of a side of a hexagon, and a tile's coordinate towards it.
type Side = (&'static str, fn(&Tile) -> i32);

/// In clockwise order.
const SIDES: [Side; 6] = [
    ("north", |tile| -tile.y),
    ("north-east", |tile| tile.x - tile.y),
    ("south-east", |tile| tile.x),
    ("south", |tile| tile.y),
    ("south-west", |tile| tile.y - tile.x),
    ("north-west", |tile| -tile.x),
];

pub fn list_mistakes(walks: &[Vec<Step>], job: Job) -> Vec<Mistake> {
    let ends = || walks.iter().map(|walk| end(walk.iter().copied()));
    let with_initial = |initial| Solution { initial, rules: RULES, domain: Domain::Unbounded };
    let with_rules = |rules| Solution { rules, ..with_initial(flip(ends())) };
    let with_domain = |domain| Solution { domain, ..with_rules(RULES) };
    let mut mistakes = vec![
        with_initial(flip(ends().chain([Tile::START]))).into_mistake(
            "blank-line",
            "takes the empty last line as a walk, which flips the starting tile",
        ),
        with_initial(ends().collect())
            .into_mistake("no-flip-back", "leaves a tile black when it is flipped again"),
        with_initial(flip(walks.iter().flat_map(|walk| list_visited_tiles(walk))))
            .into_mistake("flips-whole-walk", "flips every tile that a walk steps on"),
    ];
    if job.steps() == Some(0) {
        let solution = with_initial(flip(walks.iter().map(|walk| find_end_on_squares(walk))));
        let description = "moves as on squares, where `ne` goes as far east as `e` does";
        mistakes.push(solution.into_mistake("square-steps", description));
        return mistakes;
    }
    mistakes.extend([
        with_rules(Rules { stays_black: 0..=1, ..RULES })
            .into_mistake("counts-itself", "counts a tile among its own neighbours"),
        with_rules(Rules { stays_black: 0..=2, ..RULES }).into_mistake(
            "lonely-survive",
            "never visits a black tile that has no black neighbour",
        ),
        with_rules(Rules { stays_black: 1..=1, ..RULES }).into_mistake(
            "threshold-low",
            "turns a black tile white at 2 black neighbours already",
        ),
        with_rules(Rules { turns_black: 2..=6, ..RULES })
            .into_mistake("easy-births", "turns a white tile black at 2 or more black neighbours"),
        with_rules(Rules { turns_black: 7..=7, ..RULES })
            .into_mistake("no-births", "never turns a white tile black"),
        with_domain(Domain::Fixed(ends().collect()))
            .into_mistake("fixed-floor", "knows only the tiles where walks ended"),
    ]);
    for (index, offset) in iproduct!(0..SIDES.len(), [1, 2]) {
        let sides @ [(first, _), (second, _)] =
            [SIDES[index], SIDES[(index + offset) % SIDES.len()]];
        let description =
            format!("scans no further than the last black tile to the {first} and the {second}");
        mistakes.push(
            with_domain(Domain::Clipped(sides)).into_mistake("grows-two-sides", &description),
        );
    }
    mistakes
}

fn list_visited_tiles(walk: &[Step]) -> impl Iterator<Item = Tile> {
    walk.iter().scan(Tile::START, |tile, &step| {
        *tile = tile.step(step);
        Some(*tile)
    })
}

fn find_end_on_squares(walk: &[Step]) -> Tile {
    let count = |letter| walk.iter().filter(|step| step.name().contains(letter)).count() as i32;
    Tile { x: count('e') - count('w'), y: count('s') - count('n') }
}

impl Solution {
    fn into_mistake(self, name: &'static str, description: &str) -> Mistake {
        let Self { initial, rules, domain } = self;
        let days = successors(Some(initial), move |today| {
            let mut black = rules.day(today);
            match &domain {
                Domain::Unbounded => {}
                Domain::Fixed(tiles) => black.retain(|tile| tiles.contains(tile)),
                Domain::Clipped(sides) => {
                    for (_, get_coordinate) in sides {
                        let bound = today.iter().map(get_coordinate).max();
                        black.retain(|tile| Some(get_coordinate(tile)) <= bound);
                    }
                }
            }
            Some(black)
        });
        let to_state = |black: Black| MistakeState {
            grid: None,
            count: black.len() as u128,
            ends_search: false,
        };
        Mistake::new(name, description, days.map(to_state))
    }
}
