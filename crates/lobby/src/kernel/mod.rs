//! The SIMD kernels: a walk parser, and a bit-sliced day that counts with carry-save adders.

mod regions;
mod tiles;
mod walk;

use std::mem::swap;

use fearless_simd::{dispatch, prelude::*};
use grid_core::bits::{
    Bits, Lanes, Links, Neighbourhood, Plane, RowGroup, SimdLevel, Stencil, full_add,
};
use grid_core::threads;

pub use self::regions::{MAX_BATCH_DAYS, advance_regions, should_batch};
use self::tiles::DEPTH;
pub use self::tiles::{MARGIN_DAYS, Tiles};
pub use self::walk::bare_walk;

/// A day of fewer blocks takes less time than handing it to a thread.
const MIN_TASK_BLOCKS: usize = 128;

/// Returns the next day's black tiles. On skewed axes, two stencil corners are not neighbours.
#[cfg_attr(optimised, inline(always))]
fn apply_rule<S: Simd>(Stencil([above, middle, below]): Stencil<S>) -> Bits<S> {
    let ([nw, ne, _], [w, black, e], [_, sw, se]) = (above.cells, middle.cells, below.cells);
    let ((one, two), (other_one, other_two)) = (full_add::<S>(nw, ne, w), full_add::<S>(e, sw, se));
    // The count is 2 for one carry alone, or both sums alone. `black` substitutes for either sum.
    let by_twos = (two ^ other_two) & !(one | other_one);
    let by_ones = full_add::<S>(one, other_one, black).1 & !(two | other_two);
    by_twos | by_ones
}

/// Advances `tiles` by one day, for which [`Tiles::add_margin`] must have been called.
#[cfg_attr(optimised, inline(always))]
pub fn advance_day<S: Simd>(simd: S, tiles: &mut Tiles) {
    let Tiles { today, tomorrow, links, .. } = tiles;
    compute_blocks(simd, today, &links[1..], tomorrow.block_groups_mut());
    swap(today, tomorrow);
}

/// Returns the number of threads among which a day of `tiles` is worth splitting.
pub fn count_tasks(tiles: &Tiles) -> usize {
    threads::count_tasks(tiles.today.blocks().len() / MIN_TASK_BLOCKS)
}

/// Does the same as [`advance_day`], split into [`count_tasks`] ranges of blocks.
pub fn advance_day_in_parallel(simd_level: SimdLevel, tiles: &mut Tiles) {
    let block_count = tiles.today.blocks().len().div_ceil(count_tasks(tiles)).max(1);
    let Tiles { today, tomorrow, links, .. } = tiles;
    let outputs = tomorrow.block_groups_mut().chunks_mut(block_count * DEPTH);
    threads::for_each(links[1..].chunks(block_count).zip(outputs), |(links, output)| {
        dispatch!(simd_level, simd => compute_blocks(simd, today, links, output));
    });
    swap(today, tomorrow);
}

/// Stores in `output` the next day of the blocks of `today` that have these `links`.
#[cfg_attr(optimised, inline(always))]
fn compute_blocks<S: Simd>(simd: S, today: &Plane, links: &[Links], output: &mut [RowGroup]) {
    for (links, output) in links.iter().zip(output.as_chunks_mut::<DEPTH>().0) {
        // A constant depth lets the compiler unroll the sweep.
        assert!(today.depth() == DEPTH);
        let neighbourhood = Neighbourhood::new(today, links);
        for lanes in Lanes::all(simd) {
            neighbourhood.sweep(
                lanes,
                #[cfg_attr(optimised, inline(always))]
                |index, stencil| _ = lanes.update(&mut output[index], apply_rule(stencil)),
            );
        }
    }
}
