//! Finds the octopuses that flash in one step of a bit-sliced cavern, or of a strip of it.
//!
//! An octopus flashes if its level, plus 1, plus its flashing neighbours is above 9. Fixed-point
//! iteration applies this rule to a block until its set of flashes stops growing, so no octopus
//! flashes twice. New flashes at a block's border mark the adjacent blocks dirty.

use fearless_simd::prelude::*;
use grid_core::bits::{
    Bits, BlockId, DirectionSet, GroupBits, Lanes, Neighbourhood, Plane, RowGroup, Stencil, Tiling,
    Worklist, full_add,
};

use crate::Direction;

/// The levels of a row group, with one layer per binary digit.
pub type Digits = [RowGroup; 4];

/// A ripple-carry adder of `levels`, 1 and the count of `flashing`. Returns the sums and the mask
/// of overflows. The count includes an octopus's own flash, which does not affect that mask.
#[cfg_attr(optimised, inline(always))]
pub fn raise_levels<S: Simd>(
    levels: [Bits<S>; 4],
    flashing: Stencil<S>,
) -> ([Bits<S>; 4], Bits<S>) {
    let flashes = flashing.count();
    let ones = !(levels[0] ^ flashes[0]);
    let (twos, carry) = full_add::<S>(levels[1], flashes[1], levels[0] | flashes[0]);
    let (fours, carry) = full_add::<S>(levels[2], flashes[2], carry);
    let (eights, overflow) = full_add::<S>(levels[3], flashes[3], carry);
    ([ones, twos, fours, eights], overflow)
}

#[cfg_attr(optimised, inline(always))]
pub fn load_levels<S: Simd>(lanes: Lanes<S>, digits: &Digits) -> [Bits<S>; 4] {
    [lanes.load(&digits[0]), lanes.load(&digits[1]), lanes.load(&digits[2]), lanes.load(&digits[3])]
}

#[derive(Clone, Debug)]
pub struct Flashes {
    pub tiling: Tiling,
    /// The octopuses that are known to flash.
    pub flashing: Plane,
    pub dirty: Worklist,
    /// The flashes of one block before and after a wave.
    buffers: [Vec<RowGroup>; 2],
}

impl Flashes {
    pub fn new(tiling: Tiling) -> Self {
        let flashing: Plane = tiling.new_plane();
        let buffers = [(); 2].map(|()| vec![RowGroup::ZERO; flashing.depth()]);
        Self { flashing, dirty: Worklist::new(&tiling), tiling, buffers }
    }

    /// Finds all flashes of `levels`, which has the groups of each block, without a sentinel.
    pub fn find_all<S: Simd>(&mut self, simd: S, levels: &[Digits]) {
        let flashing = self.flashing.block_groups_mut().iter_mut();
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                for (flashing, [ones, twos, fours, eights]) in flashing.zip(levels) {
                    let nines =
                        ones.load(simd) & twos.load(simd) & fours.load(simd) & eights.load(simd);
                    flashing.update(nines);
                }
            },
        );
        self.dirty.extend(self.tiling.blocks());
        self.converge(simd, levels);
    }

    /// Adds flashes until no block is dirty.
    #[inline(never)]
    pub fn converge<S: Simd>(&mut self, simd: S, levels: &[Digits]) {
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                while let Some(block) = self.dirty.pop() {
                    let added = self.propagate(simd, levels, block);
                    let dependents = DirectionSet::affected_by(added, 1).intersect(Direction::ALL);
                    self.dirty.extend(self.tiling.links(block).iter_blocks(dependents));
                }
            },
        );
    }

    /// Iterates the flashes in `block` to a fixed point. Returns the union of the new flashes.
    #[cfg_attr(optimised, inline(always))]
    fn propagate<S: Simd>(&mut self, simd: S, levels: &[Digits], block: BlockId) -> GroupBits<S> {
        // Slicing to a common length eliminates the bounds checks.
        let depth = self.flashing.depth();
        let levels = &levels[(block.index() - 1) * depth..][..depth];
        let [mut known, mut next] = self.buffers.each_mut().map(|buffer| &mut buffer[..depth]);
        known.copy_from_slice(&self.flashing[block]);
        let neighbourhood = Neighbourhood::new(&self.flashing, self.tiling.links(block));
        let (mut changed_bands, mut added) = (u64::MAX, RowGroup::ZERO);
        while changed_bands != 0 {
            // The lanes that are skipped did not change in the last wave, so both buffers have them.
            for lanes in Lanes::affected_by(simd, std::mem::take(&mut changed_bands)) {
                let mut lane_changes = Bits::<S>::splat(simd, 0);
                neighbourhood.with_centre(known).sweep(
                    lanes,
                    #[cfg_attr(optimised, inline(always))]
                    |index, flashing| {
                        let before = load_levels(lanes, &levels[index]);
                        let (_, flashes) = raise_levels(before, flashing);
                        lanes.update(&mut next[index], flashes);
                        lane_changes |= flashes ^ flashing.centre();
                    },
                );
                changed_bands |= lanes.find_nonzero_bands(lane_changes);
                let all_changes = lanes.load(&added) | lane_changes;
                lanes.update(&mut added, all_changes);
            }
            (known, next) = (next, known);
        }
        self.flashing[block].copy_from_slice(known);
        added.load(simd)
    }
}
