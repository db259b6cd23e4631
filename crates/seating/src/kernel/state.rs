//! The occupied seats, with an incrementally updated count.

use std::mem::replace;

use fearless_simd::Simd;
use grid_core::bits::{Plane, Tiling, Worklist, count_ones};

#[derive(Clone, Debug)]
pub struct State {
    pub occupied: Plane,
    /// The sum of `block_counts`, which are out of date for the blocks in `stale`.
    pub total: u64,
    block_counts: Vec<u64>,
    pub stale: Worklist,
}

impl State {
    #[cfg_attr(optimised, inline(always))]
    pub fn new<S: Simd>(simd: S, tiling: &Tiling, occupied: Plane) -> Self {
        let stale = Worklist::new(tiling);
        let mut state = Self { occupied, total: 0, block_counts: tiling.new_table(), stale };
        state.stale.extend(tiling.blocks());
        state.update_count(simd);
        state
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn update_count<S: Simd>(&mut self, simd: S) {
        while let Some(block) = self.stale.pop() {
            let count = count_ones(simd, &self.occupied[block]);
            self.total = self.total + count - replace(&mut self.block_counts[block.index()], count);
        }
    }
}
