//! Parallel temporal blocking, for a floor that exceeds the cache.
//!
//! The floor is divided into regions. Each is copied with a halo of one block, and advanced by a
//! batch of days while it is in the cache. Errors spread inwards from the copy's edge by one tile
//! per day, so the region itself stays exact for as many days as the halo is wide.

use std::cmp::Reverse;

use fearless_simd::dispatch;
use grid_core::bits::{Plane, RowGroup, SimdLevel};
use grid_core::threads;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::tiles::{DEPTH, SIDE, Tiles};
use crate::Tile;

/// The maximum number of days in a batch, which is the width of the halo in tiles.
pub const MAX_BATCH_DAYS: u64 = SIDE as u64;

/// The side of a region in blocks. With its halo, a region's two planes take 0.7 MB of cache.
const REGION_SIDE: i32 = 24;

/// A shorter batch does not amortize its copies, and a floor of fewer blocks fits in the cache.
const MIN_BATCH_DAYS: u64 = 16;
const MIN_BLOCK_COUNT: usize = 2048;

/// Returns whether [`advance_regions`] is faster for `days` than advancing one day at a time.
pub fn should_batch(tiles: &Tiles, days: u64) -> bool {
    days >= MIN_BATCH_DAYS && tiles.today.blocks().len() >= MIN_BLOCK_COUNT
}

/// Advances `tiles` by `days`, for which [`Tiles::add_margin`] must have been called.
pub fn advance_regions(simd_level: SimdLevel, tiles: &mut Tiles, days: u64) {
    let mut tomorrow = std::mem::replace(&mut tiles.tomorrow, Plane::new(0, DEPTH));
    let mut regions = FxHashMap::<Tile, Vec<(Tile, &mut [RowGroup])>>::default();
    let blocks = tomorrow.block_groups_mut().chunks_mut(DEPTH);
    for (&corner, block) in tiles.corners[1..].iter().zip(blocks) {
        let [x, y] = [corner.x, corner.y].map(|value| value.rem_euclid(REGION_SIDE * SIDE));
        regions.entry(corner.offset(-x, -y)).or_default().push((corner, block));
    }
    // Starting with the largest regions balances the threads.
    let regions = regions.into_iter().sorted_by_key(|(_, blocks)| Reverse(blocks.len()));
    threads::for_each(regions, |(origin, blocks)| {
        let with_halo = iproduct!(-1..=REGION_SIDE, -1..=REGION_SIDE);
        let copy =
            &mut tiles.copy_blocks(with_halo.map(|(y, x)| origin.offset(x * SIDE, y * SIDE)));
        dispatch!(simd_level, simd => for _ in 0..days {
            super::advance_day(simd, copy);
        });
        for (corner, block) in blocks {
            block.copy_from_slice(&copy.today[copy.by_corner[&corner]]);
        }
    });
    tiles.tomorrow = std::mem::replace(&mut tiles.today, tomorrow);
}
