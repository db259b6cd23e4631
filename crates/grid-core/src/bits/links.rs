//! Adjacency between blocks.

use std::ops::BitOr;

use fearless_simd::prelude::*;

use super::{BANDS, BlockId, GroupBits};
use crate::Direction;

/// A set of directions, as one bit per cell of a 3x3 stencil.
#[derive(Clone, Copy, Debug, Default)]
pub struct DirectionSet(u16);

impl DirectionSet {
    /// Every direction, and [`Direction::HERE`].
    pub const ALL: Self = Self(0b111_111_111);

    /// Returns the directions of the blocks that `cells`, the union of a block's groups, lie in or
    /// near: within `margin` columns of a side, or in the top or bottom band.
    #[cfg_attr(optimised, inline(always))]
    pub fn affected_by<S: Simd>(cells: GroupBits<S>, margin: u32) -> Self {
        let sides = [cells << (64 - margin), cells, cells >> (64 - margin)];
        let mut set = 0;
        for (column, cells) in sides.iter().enumerate() {
            let bands = cells.simd_ne(0).to_bitmask() as u16;
            let (top, any, bottom) = (bands & 1, u16::from(bands != 0), bands >> (BANDS - 1));
            set |= (top | any << 3 | bottom << 6) << column;
        }
        Self(set)
    }

    /// Returns the intersection of this set with `directions`.
    #[cfg_attr(optimised, inline(always))]
    pub fn intersect<const N: usize>(self, directions: [Direction; N]) -> Self {
        Self(self.0 & directions.iter().fold(0, |set, member| set | 1 << member.stencil_index()))
    }
}

impl BitOr for DirectionSet {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A block, at [`Direction::HERE`], and its eight neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    blocks: [BlockId; 9],
    present: DirectionSet,
}

impl Links {
    /// Returns the block in `direction`, or the sentinel if there is none.
    #[cfg_attr(optimised, inline(always))]
    pub fn get(&self, direction: Direction) -> BlockId {
        self.blocks[direction.stencil_index()]
    }

    /// Links `block` as the neighbour in `direction`.
    #[inline]
    pub fn set(&mut self, direction: Direction, block: BlockId) {
        self.blocks[direction.stencil_index()] = block;
        self.present.0 |= 1 << direction.stencil_index();
    }

    /// Returns the blocks in the directions of `set`, except the sentinel.
    #[cfg_attr(optimised, inline(always))]
    pub fn iter_blocks(&self, set: DirectionSet) -> impl Iterator<Item = BlockId> {
        iter_ones(set.0 & self.present.0).map(|index| self.blocks[index])
    }

    /// Returns the directions in `set` that have no block.
    #[cfg_attr(optimised, inline(always))]
    pub fn iter_missing(&self, set: DirectionSet) -> impl Iterator<Item = Direction> + use<> {
        let to_direction = |index| Direction::new(index as isize % 3 - 1, index as isize / 3 - 1);
        iter_ones(set.0 & !self.present.0).map(to_direction)
    }
}

#[cfg_attr(optimised, inline(always))]
fn iter_ones(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.lowest_one()?;
        set &= set - 1;
        Some(lowest as usize)
    })
}
