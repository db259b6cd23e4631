//! Loads the stencil of each cell in a block, with the halo from the adjacent blocks.

use fearless_simd::prelude::*;

use super::{Bits, Lanes, Links, Plane, RowGroup, Stencil, StencilRow};
use crate::Direction;

/// Aligns each cell of `own` with its neighbour at offset `dx`. The rows continue in `side`.
#[cfg_attr(optimised, inline(always))]
pub fn shift_columns<S: Simd, V: SimdInt<S>>(dx: isize, own: V, side: V) -> V {
    match dx {
        -1 => own << 1 | side >> 63,
        1 => own >> 1 | side << 63,
        _ => own,
    }
}

/// An element of a plane, with one layer for all directions or one for each.
pub trait Layers: Copy + Default {
    /// Whether all directions share one layer.
    const IS_SINGLE_LAYER: bool;

    /// Returns the layer that is read for the neighbour in `direction`.
    fn layer(&self, direction: Direction) -> &RowGroup;
}

impl Layers for RowGroup {
    const IS_SINGLE_LAYER: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn layer(&self, _: Direction) -> &RowGroup {
        self
    }
}

/// One layer for each of [`Direction::ALL`]. The centre of the stencil is zero.
impl Layers for [RowGroup; 8] {
    const IS_SINGLE_LAYER: bool = false;

    #[cfg_attr(optimised, inline(always))]
    fn layer(&self, direction: Direction) -> &RowGroup {
        if direction == Direction::HERE { &RowGroup::ZERO } else { &self[direction.index()] }
    }
}

/// A block of a plane, with its eight neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood<'a, E> {
    /// Indexed by [`Direction::stencil_index`].
    blocks: [&'a [E]; 9],
}

impl<'a, E: Layers> Neighbourhood<'a, E> {
    /// Borrows the blocks of `plane` that `links` refers to.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(plane: &'a Plane<E>, links: &Links) -> Self {
        let mut blocks = [&plane[links.get(Direction::HERE)]; 9];
        for direction in Direction::ALL {
            blocks[direction.stencil_index()] = &plane[links.get(direction)];
        }
        Self { blocks }
    }

    /// Returns this neighbourhood with `block` in the middle.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_centre(mut self, block: &'a [E]) -> Self {
        self.blocks[Direction::HERE.stencil_index()] = block;
        self
    }

    /// Calls `visit` with the index of each row group, and the stencils of its cells in `lanes`.
    #[cfg_attr(optimised, inline(always))]
    pub fn sweep<S: Simd>(&self, lanes: Lanes<S>, mut visit: impl FnMut(usize, Stencil<S>)) {
        let last = self.block(0, 0).len() - 1;
        let mut above = self.load_halo_row(lanes, -1);
        let mut middle = self.load_row(lanes, 0, 0);
        for index in 0..last {
            let below = self.load_row(lanes, index + 1, 1);
            visit(index, Stencil([above, middle, below]));
            (above, middle) = match E::IS_SINGLE_LAYER {
                true => (middle, below),
                false => (self.load_row(lanes, index, -1), self.load_row(lanes, index + 1, 0)),
            };
        }
        visit(last, Stencil([above, middle, self.load_halo_row(lanes, 1)]));
    }

    /// Loads the neighbours in `direction` of the first group if `dy` is -1, or else of the last.
    #[cfg_attr(optimised, inline(always))]
    pub fn load_halo<S: Simd>(&self, lanes: Lanes<S>, direction: Direction) -> Bits<S> {
        let own = self.load_edges(lanes, 0, direction);
        shift_columns(direction.dx, own, self.load_edges(lanes, direction.dx, direction))
    }

    /// Loads the stencil row above the first group if `dy` is -1, or else below the last.
    #[cfg_attr(optimised, inline(always))]
    fn load_halo_row<S: Simd>(&self, lanes: Lanes<S>, dy: isize) -> StencilRow<S> {
        StencilRow::new([
            self.load_halo(lanes, Direction::new(-1, dy)),
            self.load_halo(lanes, Direction::new(0, dy)),
            self.load_halo(lanes, Direction::new(1, dy)),
        ])
    }

    /// For each band of the block at offset `dx`, loads the nearest row of the band in `direction`.
    #[cfg_attr(optimised, inline(always))]
    fn load_edges<S: Simd>(&self, lanes: Lanes<S>, dx: isize, direction: Direction) -> Bits<S> {
        let (own, next) = (self.block(dx, 0), self.block(dx, direction.dy));
        let is_upward = direction.dy < 0;
        let nearest = if is_upward { own.len() - 1 } else { 0 };
        let (own, next) = (own[nearest].layer(direction), next[nearest].layer(direction));
        if is_upward { lanes.load_above(own, next) } else { lanes.load_below(own, next) }
    }

    /// Loads group `index` as the stencil row at vertical offset `dy` from the centre.
    #[cfg_attr(optimised, inline(always))]
    fn load_row<S: Simd>(&self, lanes: Lanes<S>, index: usize, dy: isize) -> StencilRow<S> {
        StencilRow::new([
            self.load_cells(lanes, index, Direction::new(-1, dy)),
            self.load_cells(lanes, index, Direction::new(0, dy)),
            self.load_cells(lanes, index, Direction::new(1, dy)),
        ])
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_cells<S: Simd>(&self, lanes: Lanes<S>, index: usize, direction: Direction) -> Bits<S> {
        let own = self.block(0, 0)[index].layer(direction);
        let side = self.block(direction.dx, 0)[index].layer(direction);
        shift_columns(direction.dx, lanes.load(own), lanes.load(side))
    }

    #[cfg_attr(optimised, inline(always))]
    fn block(&self, dx: isize, dy: isize) -> &'a [E] {
        self.blocks[Direction::new(dx, dy).stencil_index()]
    }
}
