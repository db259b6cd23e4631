//! Lines of sight, reduced to adjacency by a worklist fixed-point iteration.
//!
//! For each direction, a cell's *visible* bit is set if it is an occupied seat, or if it is floor
//! and the bit of the next cell in that direction is set. For the direction left:
//!
//! ```text
//! cells     # . . L . # . L
//! visible   1 1 1 0 0 1 1 0
//! ```
//!
//! A seat then sees an occupied seat in a direction exactly when the adjacent cell's bit is set.

use fearless_simd::prelude::*;
use grid_core::bits::{
    BANDS, BlockId, DirectionSet, GroupBits, Lanes, Neighbourhood, Plane, RowGroup, Tiling,
    Worklist, is_nonzero, shift_columns,
};
use itertools::izip;

use super::{ChangeTracker, SeatMask};
use crate::Direction;

/// In real inputs, vertical and diagonal lines reach about this many rows into the next band. An
/// earlier convergence check would only add a branch misprediction.
const VERTICAL_REACH: usize = 6;
const DIAGONAL_REACH: usize = 3;

/// The visible bits of one row group, with one layer per direction.
type Rays = [RowGroup; 8];

#[derive(Clone, Debug)]
pub struct Sight {
    visible: Plane<Rays>,
    stale: Worklist,
}

/// The seats and their occupancy in one block.
#[derive(Clone, Copy)]
struct BlockView<'a> {
    tiling: &'a Tiling,
    block: BlockId,
    seats: &'a [RowGroup],
    occupied: &'a [RowGroup],
}

impl Sight {
    pub fn new(tiling: &Tiling) -> Self {
        Self { visible: tiling.new_plane(), stale: Worklist::new(tiling) }
    }

    /// Propagates visibility from the `changed` blocks, and adds each block it visits to `dirty`.
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        mask: &SeatMask,
        occupied: &Plane,
        ChangeTracker { changed, dirty, .. }: &mut ChangeTracker,
    ) -> &Plane<Rays> {
        // Any order converges, but visiting the blocks in dependency order avoids revisits.
        changed.sort_unstable_by_key(|&(block, _)| block);
        let blocks = changed.iter().map(|&(block, _)| block);
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                self.propagate::<S, -1>(simd, mask, occupied, blocks.clone(), dirty);
                self.propagate::<S, 0>(simd, mask, occupied, blocks.clone(), dirty);
                self.propagate::<S, 1>(simd, mask, occupied, blocks.rev(), dirty);
            },
        );
        &self.visible
    }

    /// Updates the layers of the directions whose `dx` is `DX`, until no block is stale.
    #[cfg_attr(optimised, inline(always))]
    fn propagate<S: Simd, const DX: isize>(
        &mut self,
        simd: S,
        SeatMask { tiling, seats }: &SeatMask,
        occupied: &Plane,
        changed: impl Iterator<Item = BlockId>,
        dirty: &mut Worklist,
    ) {
        self.stale.extend(changed);
        while let Some(block) = self.stale.pop() {
            dirty.push(block);
            let view =
                BlockView { tiling, block, seats: &seats[block], occupied: &occupied[block] };
            let [upward, downward] = self.scan_columns::<S, DX>(simd, view);
            // The cells that read this block's upward layer are below it.
            let below = [Direction::DOWN, Direction::new(-DX, 1)];
            let above = [Direction::UP, Direction::new(-DX, -1)];
            let mut dependents = DirectionSet::affected_by(upward, 1).intersect(below)
                | DirectionSet::affected_by(downward, 1).intersect(above);
            if DX != 0 {
                let changed = upward | downward | self.scan_rows::<S, DX>(simd, view);
                let behind = [Direction::new(-DX, 0)];
                dependents = dependents | DirectionSet::affected_by(changed, 1).intersect(behind);
            }
            self.stale.extend(tiling.links(block).iter_blocks(dependents));
        }
    }

    /// Updates the horizontal layer for `DX` in `view`, and returns the changed bits.
    #[cfg_attr(optimised, inline(always))]
    fn scan_rows<S: Simd, const DX: isize>(
        &mut self,
        simd: S,
        view: BlockView<'_>,
    ) -> GroupBits<S> {
        let (visible, side) = self.borrow_blocks(view, DX);
        let layer = Direction::new(DX, 0).index();
        let mut changed = GroupBits::splat(simd, 0);
        for (visible, side, seats, occupied) in izip!(visible, side, view.seats, view.occupied) {
            let (floor, occupied) = (!seats.load(simd), occupied.load(simd));
            let carry_in = shift_columns(DX, occupied, side[layer].load(simd));
            // A carry propagates through floor as a line of sight does, but only towards high bits.
            let sum = match DX {
                -1 => floor + carry_in,
                _ => (floor.reverse_bits() + carry_in.reverse_bits()).reverse_bits(),
            };
            changed |= visible[layer].update(occupied | floor & !sum);
        }
        changed
    }

    /// Updates the upward and downward layers for `DX` in `view`, and returns their changed bits.
    /// All bands are scanned in parallel, so each starts from the adjacent band's previous value,
    /// and the scan repeats until it reaches a fixed point.
    #[cfg_attr(optimised, inline(always))]
    fn scan_columns<S: Simd, const DX: isize>(
        &mut self,
        simd: S,
        view: BlockView<'_>,
    ) -> [GroupBits<S>; 2] {
        let directions = [Direction::new(DX, -1), Direction::new(DX, 1)];
        let mut halos = [RowGroup::ZERO; 2];
        let neighbourhood = Neighbourhood::new(&self.visible, view.tiling.links(view.block));
        for lanes in Lanes::all(simd) {
            lanes.update(&mut halos[0], neighbourhood.load_halo(lanes, directions[0]));
            lanes.update(&mut halos[1], neighbourhood.load_halo(lanes, directions[1]));
        }
        let mut seen = [halos[0].load(simd), halos[1].load(simd)];
        let (above, below) = (seen[0][0], seen[1][BANDS - 1]);
        let (visible, side) = self.borrow_blocks(view, DX);
        // Slicing to a common length eliminates the bounds checks.
        let depth = visible.len();
        let (side, seats, occupied) =
            (&side[..depth], &view.seats[..depth], &view.occupied[..depth]);
        let mut changed = [GroupBits::splat(simd, 0); 2];
        // The first scan covers every row. A later one ends at an unchanged row after `min_rows`.
        let usual_reach = if DX == 0 { VERTICAL_REACH } else { DIAGONAL_REACH };
        let (mut min_rows, mut next_min_rows) = (depth, usual_reach.min(depth - 1));
        loop {
            for (from_start, from_end) in (0..depth).zip((0..depth).rev()) {
                let mut row_changes = GroupBits::splat(simd, 0);
                for (scan, index) in [(0, from_start), (1, from_end)] {
                    let layer = directions[scan].index();
                    let bits = occupied[index].load(simd) | !seats[index].load(simd) & seen[scan];
                    let changed_bits = visible[index][layer].update(bits);
                    changed[scan] |= changed_bits;
                    row_changes |= changed_bits;
                    seen[scan] = shift_columns(DX, bits, side[index][layer].load(simd));
                }
                if from_start >= min_rows && !is_nonzero(row_changes) {
                    return changed;
                }
            }
            // Each band continues from the end of the adjacent one.
            seen =
                [seen[0].shift_elements_right::<1>(above), seen[1].shift_elements_left::<1>(below)];
            min_rows = std::mem::take(&mut next_min_rows);
        }
    }

    /// Borrows the layers of `view`'s block mutably, and those of its neighbour at offset `dx`.
    #[cfg_attr(optimised, inline(always))]
    fn borrow_blocks(&mut self, view: BlockView<'_>, dx: isize) -> (&mut [Rays], &[Rays]) {
        let links = view.tiling.links(view.block);
        let side = if dx == 0 { BlockId::SENTINEL } else { links.get(Direction::new(dx, 0)) };
        self.visible.get_pair_mut(view.block, side)
    }
}
