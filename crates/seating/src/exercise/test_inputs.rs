//! The layouts that a solution is graded on.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use grid_check::TestInputs;
use grid_check::grading::generate_tiny_grids;
use grid_core::Rng;

use crate::{EMPTY, FLOOR, Grid, Layout, Rule, Search, Simulation};

pub const TEST_INPUTS: TestInputs = TestInputs {
    generate: generate_test_inputs,
    generate_tiny: || generate_tiny_grids(b"LLL."),
    simplify: |_| Vec::new(),
    allows_any_state: false,
};

/// Wide and tall layouts alternate, since a square hides many bugs.
const WIDTHS: [usize; 15] = [13, 10, 16, 11, 19, 14, 20, 25, 15, 33, 24, 30, 50, 37, 70];
const HEIGHTS: [usize; 15] = [10, 13, 11, 17, 12, 21, 20, 14, 28, 21, 40, 30, 37, 56, 45];

/// The last layout has the largest real size. With so little floor, it settles slowly under both rules.
const HARD_SIZE: (usize, usize) = (98, 99);
const HARD_FLOOR_PERCENT: usize = 1;

/// The rounds that the last layout takes under each rule. Real ones take up to 117 and 86. More would
/// only cost a slow solution time.
const HARD_ROUNDS: [(Rule, RangeInclusive<u64>); 2] =
    [(Rule::Adjacent, 121..=130), (Rule::LineOfSight, 101..=130)];

fn generate_test_inputs(seed: u64) -> Vec<String> {
    let mut rng = Rng::new(seed);
    let generate = |(width, height)| Layout::generate(width, height, rng.next_seed()).ok();
    let mut layouts = Vec::from_iter(WIDTHS.into_iter().zip(HEIGHTS).filter_map(generate));
    layouts.extend(repeat_with(|| generate_dense_layout(&mut rng)).find(is_hard));
    layouts.iter().map(Layout::to_string).collect()
}

fn generate_dense_layout(rng: &mut Rng) -> Layout {
    let mut grid = Grid::filled(HARD_SIZE.0, HARD_SIZE.1, EMPTY).expect("it is within the limit");
    grid.cells_mut().fill_with(|| if rng.next_bool(HARD_FLOOR_PERCENT) { FLOOR } else { EMPTY });
    Layout(grid)
}

fn is_hard(layout: &Layout) -> bool {
    HARD_ROUNDS.iter().all(|(rule, range)| {
        let mut rounds = layout.simulate(*rule);
        rounds.settle(range.end() + 1) == Search::Found && range.contains(&rounds.steps())
    })
}
