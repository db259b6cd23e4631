//! The bit-sliced kernel for a cavern of any size, with one layer per binary digit of the levels.
//!
//! Threads find the flashes in vertical strips as if each were the whole cavern. A flash never
//! prevents another, so those are flashes of the cavern too, and the same iteration adds the rest,
//! starting from the strips' borders. The result therefore does not depend on the strips.

use std::iter::zip;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::prelude::*;
use grid_core::bits::{
    BlockId, DirectionSet, Lanes, Neighbourhood, Plane, RowGroup, SimdLevel, Tiling, count_ones,
    to_symbols,
};
use grid_core::threads;

use super::flashes::{Digits, Flashes, load_levels, raise_levels};
use super::{Batch, Kernel};
use crate::{Grid, Limit, Window};

/// Added to stored levels, so that exceeding 9 overflows four bits. Padding cells store 0.
const BIAS: u8 = 6;

/// The work on fewer cells does not amortize handing it to a thread.
const MIN_STRIP_CELLS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Large {
    levels: Plane<Digits>,
    whole: Flashes,
    /// One for each thread, or none without threads.
    strips: Vec<Flashes>,
    /// The blocks that adjoin another strip.
    borders: Vec<BlockId>,
}

impl Large {
    /// Returns the number of strips that suits `grid` and the available threads.
    pub fn count_strips(grid: &Grid) -> usize {
        threads::count_tasks(grid.cells().len() / MIN_STRIP_CELLS)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn new<S: Simd>(simd: S, grid: &Grid, strip_count: usize) -> Self {
        let tiling = Tiling::new(grid);
        let mut levels = tiling.new_plane::<Digits>();
        tiling.pack(
            simd,
            grid,
            b'0' - BIAS,
            #[cfg_attr(optimised, inline(always))]
            |row, symbols| {
                let stored = symbols - (b'0' - BIAS);
                for digit in 0..4 {
                    levels.set(row, digit, (stored & 1 << digit).simd_ne(0).to_bitmask());
                }
            },
        );
        let strips = Vec::from_iter(tiling.split_columns(strip_count).map(Flashes::new));
        let borders = strips
            .first()
            .map_or_default(|first| list_borders(&tiling, first.tiling.blocks().len()));
        Self { levels, whole: Flashes::new(tiling), strips, borders }
    }

    /// Takes a step, and returns the number of flashes.
    fn advance_step<S: Simd>(&mut self, simd: S) -> u64 {
        let Self { levels, whole, strips, borders } = self;
        let levels = levels.block_groups_mut();
        let Some(first) = strips.first() else {
            whole.find_all(simd, levels);
            return update_levels(simd, whole, 0, levels);
        };
        let group_count = first.tiling.blocks().len() * first.flashing.depth();
        let outputs = whole.flashing.block_groups_mut().chunks_mut(group_count);
        let tasks = zip(strips, zip(levels.chunks(group_count), outputs));
        threads::for_each(tasks, |(strip, (levels, output))| {
            strip.find_all(simd, levels);
            output.copy_from_slice(strip.flashing.block_groups_mut());
        });

        whole.dirty.extend(borders.iter().copied());
        whole.converge(simd, levels);

        let flash_count = AtomicU64::new(0);
        threads::for_each(levels.chunks_mut(group_count).enumerate(), |(index, levels)| {
            let count = update_levels(simd, whole, index * group_count, levels);
            flash_count.fetch_add(count, Ordering::Relaxed);
        });
        flash_count.into_inner()
    }
}

/// Returns the blocks of `tiling` that adjoin another strip, if each strip has `strip_size` blocks.
fn list_borders(tiling: &Tiling, strip_size: usize) -> Vec<BlockId> {
    let get_strip = |block: BlockId| (block.index() - 1) / strip_size;
    let is_border = |&block: &BlockId| {
        let mut neighbours = tiling.links(block).iter_blocks(DirectionSet::ALL);
        neighbours.any(|neighbour| get_strip(neighbour) != get_strip(block))
    };
    tiling.blocks().filter(is_border).collect()
}

/// Raises or resets `levels`, the groups from `first_group` on, and returns their number of flashes.
#[inline(never)]
fn update_levels<S: Simd>(
    simd: S,
    flashes: &Flashes,
    first_group: usize,
    levels: &mut [Digits],
) -> u64 {
    let Flashes { tiling, flashing, .. } = flashes;
    let (depth, group_count) = (flashing.depth(), levels.len());
    simd.vectorize(
        #[cfg_attr(optimised, inline(always))]
        || {
            for (block, levels) in
                zip(tiling.blocks().skip(first_group / depth), levels.chunks_exact_mut(depth))
            {
                let neighbourhood = Neighbourhood::new(flashing, tiling.links(block));
                for lanes in Lanes::all(simd) {
                    update_block(lanes, neighbourhood, levels);
                }
            }
            count_ones(simd, &flashing.groups()[depth + first_group..][..group_count])
        },
    )
}

#[cfg_attr(optimised, inline(always))]
fn update_block<S: Simd>(
    lanes: Lanes<S>,
    flashing: Neighbourhood<'_, RowGroup>,
    levels: &mut [Digits],
) {
    flashing.sweep(
        lanes,
        #[cfg_attr(optimised, inline(always))]
        |index, flashing| {
            let before = load_levels(lanes, &levels[index]);
            let (present, flashed) = (before[2] | before[3], flashing.centre());
            for (digit, bits) in raise_levels(before, flashing).0.into_iter().enumerate() {
                let is_bias_bit = BIAS >> digit & 1 == 1;
                let after = if is_bias_bit { bits | flashed } else { bits & !flashed };
                lanes.update(&mut levels[index][digit], after & present);
            }
        },
    );
}

impl Kernel for Large {
    type Levels = Plane<Digits>;

    fn levels_mut(&mut self) -> &mut Self::Levels {
        &mut self.levels
    }

    fn draw(&self, simd_level: SimdLevel, window: Window) -> Result<Grid, Limit> {
        self.whole.tiling.draw(window, |row| {
            let layers = [0, 1, 2, 3].map(|digit| (self.levels.get(row, digit), 1 << digit));
            to_symbols(simd_level, b'0' - BIAS, layers)
        })
    }

    fn run<S: Simd>(&mut self, simd: S, max_steps: u64, checkpoint: &Self::Levels) -> Batch {
        let Window { width, height, .. } = self.whole.tiling.bounds();
        let has_strips = !self.strips.is_empty();
        let mut run_batch = || {
            let mut batch = Batch::default();
            loop {
                let flashes = self.advance_step(simd);
                batch.steps += 1;
                batch.flashes += u128::from(flashes);
                batch.is_synced = flashes == (width * height) as u64;
                if batch.steps == max_steps || batch.is_synced || self.levels == *checkpoint {
                    return batch;
                }
            }
        };
        if has_strips { threads::install(run_batch) } else { run_batch() }
    }
}
