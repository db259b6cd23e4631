//! The black tiles of an unbounded floor, as a sparse plane whose blocks are allocated on demand.

use std::mem::{swap, take};

use fearless_simd::prelude::*;
use grid_core::bits::{
    BlockId, DirectionSet, GroupBits, Links, Plane, RowAddress, RowGroup, is_nonzero,
};
use grid_core::{Direction, Limit};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::Tile;

/// The side of a block in tiles.
pub const SIDE: i32 = 64;

/// The number of rows per band.
pub const DEPTH: usize = 8;

/// The days of growth that [`Tiles::add_margin`] allows for, when advancing one day at a time.
pub const MARGIN_DAYS: u64 = DEPTH as u64 / 2;

/// A block's share of `links`, `corners` and `by_corner`, including their spare capacity.
const TABLE_BYTES: u64 = 200;

/// The memory per block: both planes, and the tables.
const BLOCK_BYTES: u64 = 2 * size_of::<[RowGroup; DEPTH]>() as u64 + TABLE_BYTES;

/// The initial capacity in blocks, which a real input never exceeds.
const INITIAL_CAPACITY: usize = 16;

#[derive(Clone, Debug)]
pub struct Tiles {
    pub today: Plane,
    /// The output buffer for the next day, which `add_margin` resizes to match `today`.
    pub tomorrow: Plane,
    pub links: Vec<Links>,
    /// The top left tile of each block.
    pub corners: Vec<Tile>,
    pub by_corner: FxHashMap<Tile, BlockId>,
    /// A direct-mapped cache of `by_corner`, indexed by the parity of a block's x and y. Most walks
    /// end in the four blocks around the start.
    cache: [Option<(Tile, BlockId)>; 4],
}

/// Returns the top left tile of the block that contains the tile at `x` and `y`.
#[cfg_attr(optimised, inline(always))]
fn align_to_block(Tile { x, y }: Tile) -> Tile {
    Tile { x: x & -SIDE, y: y & -SIDE }
}

fn offset_corner(corner: Tile, Direction { dx, dy }: Direction) -> Tile {
    corner.offset(SIDE * dx as i32, SIDE * dy as i32)
}

#[cfg_attr(optimised, inline(always))]
fn locate_row(block: BlockId, y: i32) -> RowAddress {
    RowAddress::new(block, y.rem_euclid(SIDE) as usize, DEPTH)
}

/// Returns the directions in which the black tiles of `block` could leave it within `days`.
#[cfg_attr(optimised, inline(always))]
fn find_reachable<S: Simd>(simd: S, block: &[RowGroup], days: u64) -> DirectionSet {
    // Each band's first rows are near the block above, and its last near the one below.
    let (first_rows, last_rows) = block.split_at(DEPTH / 2);
    let [mut upper, mut lower] = [GroupBits::splat(simd, 0); 2];
    for (first, last) in first_rows.iter().zip(last_rows) {
        upper |= first.load(simd);
        lower |= last.load(simd);
    }
    if days > MARGIN_DAYS && is_nonzero(upper | lower) {
        return DirectionSet::ALL;
    }
    let upper = DirectionSet::affected_by(upper, MARGIN_DAYS as u32);
    let lower = DirectionSet::affected_by(lower, MARGIN_DAYS as u32);
    upper.intersect([Direction::UP_LEFT, Direction::UP, Direction::UP_RIGHT])
        | (upper | lower).intersect([Direction::LEFT, Direction::RIGHT])
        | lower.intersect([Direction::DOWN_LEFT, Direction::DOWN, Direction::DOWN_RIGHT])
}

impl Tiles {
    /// Creates an all-white floor.
    pub fn new() -> Self {
        // Four blocks meet where the walks start.
        Self::with_capacity(4)
    }

    fn with_capacity(block_count: usize) -> Self {
        let table_size = block_count.max(INITIAL_CAPACITY);
        let mut tiles = Self {
            today: Plane::new(block_count, DEPTH),
            tomorrow: Plane::new(0, DEPTH),
            links: vec![Links::default(); table_size],
            corners: vec![Tile::START; table_size],
            by_corner: FxHashMap::with_capacity_and_hasher(table_size, Default::default()),
            cache: [None; 4],
        };
        tiles.clear_blocks();
        tiles
    }

    /// Copies the blocks that exist at `corners`, and allocates the copy's `tomorrow`.
    pub fn copy_blocks(&self, corners: impl Iterator<Item = Tile>) -> Self {
        let originals = corners.filter_map(|corner| self.by_corner.get(&corner)).collect_vec();
        let mut copy = Self::with_capacity(originals.len());
        for &original in originals {
            let block = copy.add_block(self.corners[original.index()]);
            copy.today[block].copy_from_slice(&self.today[original]);
        }
        copy.tomorrow = Plane::new(copy.today.blocks().len(), DEPTH);
        copy
    }

    /// Removes all blocks except the sentinel, and retains capacity. Does not clear `by_corner`.
    fn clear_blocks(&mut self) {
        self.today.resize(0);
        self.links.truncate(1);
        self.cache = [None; 4];
        self.corners.truncate(1);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn flip_tile(&mut self, tile: Tile) {
        let corner = align_to_block(tile);
        let slot = usize::from(corner.x & SIDE != 0) + 2 * usize::from(corner.y & SIDE != 0);
        let block = match self.cache[slot] {
            Some((cached, block)) if cached == corner => block,
            _ => self.fill_cache_slot(corner, slot),
        };
        self.today[locate_row(block, tile.y)] ^= 1 << tile.x.rem_euclid(SIDE);
    }

    #[inline(never)]
    fn fill_cache_slot(&mut self, corner: Tile, slot: usize) -> BlockId {
        let block = self.by_corner.get(&corner).copied().unwrap_or_else(|| self.add_block(corner));
        self.cache[slot] = Some((corner, block));
        block
    }

    /// Returns the 64 tiles of the block row that starts at `first`, if that block exists.
    pub fn get_word(&self, first: Tile) -> Option<u64> {
        Some(self.today[locate_row(*self.by_corner.get(&align_to_block(first))?, first.y)])
    }

    /// Returns the first tile and the bits of each nonzero block row, in row-major order.
    pub fn iter_words(&self) -> impl Iterator<Item = (Tile, u64)> {
        let sorted = self.by_corner.iter().sorted_unstable().collect_vec();
        let strips = sorted.chunk_by(|(a, _), (b, _)| a.y == b.y).map(Vec::from);
        let rows = strips.collect_vec().into_iter().flat_map(|blocks| iproduct!(0..SIDE, blocks));
        let words = rows
            .map(|(y, (corner, &block))| (corner.offset(0, y), self.today[locate_row(block, y)]));
        words.filter(|&(_, word)| word != 0)
    }

    pub fn black_tiles(&self) -> impl Iterator<Item = Tile> {
        self.iter_words().flat_map(|(first, word)| {
            (0..SIDE).filter(move |x| word >> x & 1 == 1).map(move |x| first.offset(x, 0))
        })
    }

    /// Adds every block that black tiles could enter within `days`, which is at most [`SIDE`].
    /// Fails if the blocks would need more than `max_bytes`.
    #[cfg_attr(optimised, inline(always))]
    pub fn add_margin<S: Simd>(&mut self, simd: S, days: u64, max_bytes: u64) -> Result<(), Limit> {
        for block in self.today.blocks() {
            let links = self.links[block.index()];
            if links.iter_missing(DirectionSet::ALL).next().is_none() {
                continue;
            }
            for direction in links.iter_missing(find_reachable(simd, &self.today[block], days)) {
                self.reserve_block(max_bytes)?;
                self.add_block(offset_corner(self.corners[block.index()], direction));
            }
        }
        self.tomorrow.try_reserve(self.today.capacity()).map_err(|_| Limit::OutOfMemory)?;
        self.tomorrow.resize(self.today.blocks().len());
        Ok(())
    }

    /// Reserves capacity for one more block, within a total of `max_bytes`.
    fn reserve_block(&mut self, max_bytes: u64) -> Result<(), Limit> {
        let block_count = self.today.blocks().len();
        if block_count < self.today.capacity() {
            return Ok(());
        }
        let max_blocks = (max_bytes / BLOCK_BYTES) as usize - 1;
        if block_count >= max_blocks {
            return Err(Limit::Memory(max_bytes));
        }
        // Reallocation copies `today`, so `tomorrow` is freed first to limit peak memory.
        self.tomorrow = Plane::new(0, DEPTH);
        let capacity = (block_count + block_count / 2).max(INITIAL_CAPACITY).min(max_blocks);
        self.today.try_reserve(capacity).map_err(|_| Limit::OutOfMemory)
    }

    /// Removes the all-white blocks, and sorts the others by position for memory locality.
    pub fn compact_blocks(&mut self) {
        swap(&mut self.today, &mut self.tomorrow);
        self.clear_blocks();
        for (corner, old) in take(&mut self.by_corner).into_iter().sorted_unstable() {
            if self.tomorrow[old] != [RowGroup::ZERO; DEPTH] {
                let new = self.add_block(corner);
                self.today[new].copy_from_slice(&self.tomorrow[old]);
            }
        }
    }

    #[cold]
    fn add_block(&mut self, corner: Tile) -> BlockId {
        let block = self.today.push();
        let mut links = Links::default();
        links.set(Direction::HERE, block);
        for direction in Direction::ALL {
            if let Some(&neighbour) = self.by_corner.get(&offset_corner(corner, direction)) {
                links.set(direction, neighbour);
                self.links[neighbour.index()].set(direction.opposite(), block);
            }
        }
        self.links.push(links);
        self.corners.push(corner);
        self.by_corner.insert(corner, block);
        block
    }
}
