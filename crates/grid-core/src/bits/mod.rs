//! Bit slicing: one bit per cell, so that one vector operation updates hundreds of cells.
//!
//! A [`Plane`] is a bitmap that is divided into *blocks* of 64 columns. A block's rows form eight
//! *bands* of equal depth. A [`RowGroup`] is one row from each band, one row per SIMD lane. The
//! *sentinel* is an extra block of zeros that represents everything outside. With a depth of 3:
//!
//! ```text
//!           sentinel  sentinel                       block 4, by row number
//!          ┌─────────┬─────────┐
//! sentinel │ block 1 │ block 3 │ sentinel      band  0  1  2  3  4  5  6  7
//!          ├─────────┼─────────┤            group 0  0  3  6  9 12 15 18 21
//! sentinel │ block 2 │ block 4 │ sentinel   group 1  1  4  7 10 13 16 19 22
//!          └─────────┴─────────┘            group 2  2  5  8 11 14 17 20 23
//!           sentinel  sentinel
//! ```
//!
//! So vertical neighbours are in the previous and the next group, and horizontal ones are a bit
//! shift away. [`Neighbourhood`] loads them into a 3x3 [`Stencil`], which sums them. [`Tiling`]
//! covers a grid with blocks, and a [`Worklist`] queues the dirty ones.
//!
//! Vector code, closures included, must be inlined into a `dispatch!` or a `vectorize`, or it is
//! compiled without their target features and is many times slower. Without optimisation, though,
//! inlined calls share no stack slots, and a kernel would need megabytes of stack. So the attribute
//! is `#[cfg_attr(optimised, inline(always))]`, and each crate's `build.rs` sets that `cfg`.

mod count;
mod lanes;
mod links;
mod neighbourhood;
mod plane;
mod symbols;
mod tiling;
mod worklist;

pub use count::{Stencil, StencilRow, full_add};
/// A SIMD instruction set.
pub use fearless_simd::Level as SimdLevel;
pub use lanes::{Bits, Lanes};
pub use links::{DirectionSet, Links};
pub use neighbourhood::{Layers, Neighbourhood, shift_columns};
pub use plane::{BANDS, BlockId, GroupBits, Plane, RowAddress, RowGroup, count_ones, is_nonzero};
pub use symbols::{load_padded, match_symbol, to_symbols};
pub use tiling::Tiling;
pub use worklist::Worklist;
