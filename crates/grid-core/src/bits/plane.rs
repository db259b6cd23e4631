//! The memory layout of a bit plane.

use std::collections::TryReserveError;
use std::ops::{Index, IndexMut, Range};

use fearless_simd::{prelude::*, u64x8};

/// The number of bands in a block.
pub const BANDS: usize = 8;

/// A whole [`RowGroup`] as a vector, which may span several registers.
pub type GroupBits<S> = u64x8<S>;

/// Returns whether any of `bits` is set.
#[cfg_attr(optimised, inline(always))]
pub fn is_nonzero<S: Simd>(bits: impl SimdInt<S, Element = u64>) -> bool {
    bits.simd_eq(0).any_false()
}

/// One row from each band of a block. The lowest bit is the leftmost cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct RowGroup(pub(super) [u64; BANDS]);

impl RowGroup {
    /// The group with no bit set.
    pub const ZERO: Self = Self([0; BANDS]);

    /// Loads the rows as a vector.
    #[cfg_attr(optimised, inline(always))]
    pub fn load<S: Simd>(&self, simd: S) -> GroupBits<S> {
        GroupBits::load_array_ref(simd, &self.0)
    }

    /// Stores `bits`, and returns the mask of changed bits.
    #[cfg_attr(optimised, inline(always))]
    pub fn update<S: Simd>(&mut self, bits: GroupBits<S>) -> GroupBits<S> {
        let changed = self.load(bits.simd) ^ bits;
        bits.store_array(&mut self.0);
        changed
    }
}

/// Returns the number of set bits in `groups`.
#[cfg_attr(optimised, inline(always))]
pub fn count_ones<S: Simd>(simd: S, groups: &[RowGroup]) -> u64 {
    let mut counts = GroupBits::splat(simd, 0);
    for group in groups {
        counts += group.load(simd).count_ones();
    }
    counts.reduce_sum()
}

/// The index of a block in a plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockId(pub(super) u32);

impl BlockId {
    /// The block that represents everything outside the plane. It is always zero.
    pub const SENTINEL: Self = Self(0);

    /// Returns the index into a per-block table, in which the sentinel is at 0.
    #[cfg_attr(optimised, inline(always))]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The location of one row of one block in a plane.
#[derive(Clone, Copy, Debug)]
pub struct RowAddress {
    pub(super) group: usize,
    pub(super) band: usize,
}

impl RowAddress {
    /// Locates row `y` of `block` in a plane with `depth` rows per band.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(block: BlockId, y: usize, depth: usize) -> Self {
        Self { group: block.index() * depth + y % depth, band: y / depth }
    }
}

/// One bit per cell, or `N` layers of bits as `Plane<[RowGroup; N]>`.
///
/// Indexing with a [`BlockId`] returns the block's groups, and with a [`RowAddress`] a row's bits.
#[derive(Debug)]
pub struct Plane<E = RowGroup> {
    groups: Vec<E>,
    depth: usize,
}

impl<E: PartialEq> PartialEq for Plane<E> {
    /// Skips the sentinel, so that most comparisons end at the first group.
    fn eq(&self, other: &Self) -> bool {
        self.depth == other.depth && self.groups[self.depth..] == other.groups[self.depth..]
    }
}

impl<E: Clone> Clone for Plane<E> {
    fn clone(&self) -> Self {
        Self { groups: self.groups.clone(), depth: self.depth }
    }

    /// Reuses the allocation, which a derived implementation would not.
    fn clone_from(&mut self, other: &Self) {
        self.groups.clone_from(&other.groups);
        self.depth = other.depth;
    }
}

impl<E: Copy + Default> Plane<E> {
    /// Creates the sentinel and `block_count` blocks of zeros, with `depth` rows per band.
    pub fn new(block_count: usize, depth: usize) -> Self {
        Self { groups: vec![E::default(); (1 + block_count) * depth], depth }
    }

    /// Returns the number of rows per band, which is also the number of groups per block.
    #[cfg_attr(optimised, inline(always))]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Returns all blocks except the sentinel.
    #[inline]
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = BlockId> + use<E> {
        (1..(self.groups.len() / self.depth) as u32).map(BlockId)
    }

    /// Returns the groups of all blocks, starting with the sentinel's.
    #[cfg_attr(optimised, inline(always))]
    pub fn groups(&self) -> &[E] {
        &self.groups
    }

    /// Returns the groups of all blocks except the sentinel.
    #[cfg_attr(optimised, inline(always))]
    pub fn block_groups_mut(&mut self) -> &mut [E] {
        &mut self.groups[self.depth..]
    }

    /// Borrows block `target` mutably and block `source` immutably. Panics if they are the same.
    #[cfg_attr(optimised, inline(always))]
    pub fn get_pair_mut(&mut self, target: BlockId, source: BlockId) -> (&mut [E], &[E]) {
        let ranges = [locate_block(target, self.depth), locate_block(source, self.depth)];
        let [target, source] = self.groups.get_disjoint_mut(ranges).expect("the blocks differ");
        (target, source)
    }

    /// Appends a block of zeros, and returns its index.
    pub fn push(&mut self) -> BlockId {
        let block = BlockId((self.groups.len() / self.depth) as u32);
        self.resize(block.index());
        block
    }

    /// Resizes to `block_count` blocks plus the sentinel. New blocks are zero.
    pub fn resize(&mut self, block_count: usize) {
        self.groups.resize((1 + block_count) * self.depth, E::default());
    }

    /// Returns the number of blocks, excluding the sentinel, that fit without reallocating.
    pub fn capacity(&self) -> usize {
        self.groups.capacity() / self.depth - 1
    }

    /// Reserves capacity for exactly `block_count` blocks plus the sentinel.
    pub fn try_reserve(&mut self, block_count: usize) -> Result<(), TryReserveError> {
        let group_count = (1 + block_count) * self.depth;
        self.groups.try_reserve_exact(group_count.saturating_sub(self.groups.len()))
    }
}

#[cfg_attr(optimised, inline(always))]
fn locate_block(block: BlockId, depth: usize) -> Range<usize> {
    let start = block.index() * depth;
    start..start + depth
}

impl<E> Index<BlockId> for Plane<E> {
    type Output = [E];

    #[cfg_attr(optimised, inline(always))]
    fn index(&self, block: BlockId) -> &[E] {
        &self.groups[locate_block(block, self.depth)]
    }
}

impl<E> IndexMut<BlockId> for Plane<E> {
    #[cfg_attr(optimised, inline(always))]
    fn index_mut(&mut self, block: BlockId) -> &mut [E] {
        &mut self.groups[locate_block(block, self.depth)]
    }
}

impl Index<RowAddress> for Plane {
    type Output = u64;

    #[cfg_attr(optimised, inline(always))]
    fn index(&self, row: RowAddress) -> &u64 {
        &self.groups[row.group].0[row.band]
    }
}

impl IndexMut<RowAddress> for Plane {
    #[cfg_attr(optimised, inline(always))]
    fn index_mut(&mut self, row: RowAddress) -> &mut u64 {
        &mut self.groups[row.group].0[row.band]
    }
}

impl<const LAYERS: usize> Plane<[RowGroup; LAYERS]> {
    /// Returns the bits of `row` in `layer`.
    #[cfg_attr(optimised, inline(always))]
    pub fn get(&self, row: RowAddress, layer: usize) -> u64 {
        self.groups[row.group][layer].0[row.band]
    }

    /// Sets the bits of `row` in `layer`.
    #[cfg_attr(optimised, inline(always))]
    pub fn set(&mut self, row: RowAddress, layer: usize, bits: u64) {
        self.groups[row.group][layer].0[row.band] = bits;
    }
}
