//! The caverns that a solution is graded on.

use std::iter::{repeat_n, repeat_with};
use std::ops::RangeInclusive;

use grid_check::TestInputs;
use grid_check::grading::generate_tiny_grids;
use grid_core::Rng;

use crate::{Cavern, Grid, Search, Simulation};

pub const TEST_INPUTS: TestInputs = TestInputs {
    generate: generate_test_inputs,
    // High levels make a tiny cavern flash early.
    generate_tiny: || generate_tiny_grids(b"0567889999"),
    simplify: |_| Vec::new(),
    allows_any_state: true,
};

const CAVERN_COUNT: usize = 16;

/// The step on which each cavern first synchronises: after part one ends, as real ones do.
const SYNC_STEPS: RangeInclusive<u64> = 101..=1000;

/// That of the last cavern. Real ones synchronise as late as step 788.
const LATE_SYNC_STEPS: RangeInclusive<u64> = 801..=1000;

fn generate_test_inputs(seed: u64) -> Vec<String> {
    let mut seeds = Rng::new(seed);
    let ranges = repeat_n(SYNC_STEPS, CAVERN_COUNT - 1).chain([LATE_SYNC_STEPS]);
    let find_cavern = |range: RangeInclusive<u64>| {
        let mut rng = Rng::new(seeds.next_seed());
        repeat_with(|| generate_cavern(&mut rng)).find(|cavern| {
            let mut run = cavern.simulate();
            run.synchronise(*range.end()) == Search::Found && range.contains(&run.steps())
        })
    };
    ranges.filter_map(find_cavern).map(|cavern| cavern.to_string()).collect()
}

/// Like a real cavern, it is 10 by 10 with levels from 1 to 8.
fn generate_cavern(rng: &mut Rng) -> Cavern {
    let mut levels = Grid::filled(10, 10, 0).expect("it is within the limit");
    levels.cells_mut().fill_with(|| rng.choose(b"12345678"));
    Cavern(levels)
}
