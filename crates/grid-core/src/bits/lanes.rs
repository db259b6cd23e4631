//! Splits a row group into chunks of the native vector width.

use fearless_simd::prelude::*;

use super::{BANDS, RowGroup};

/// A native vector with one bit for each of 128 to 512 cells.
pub type Bits<S> = <S as Simd>::u64s;

/// The adjacent bands that fit in one register. Processing all eight bands at once would need more
/// registers than AVX2 and NEON have.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<S> {
    simd: S,
    start: usize,
}

impl<S: Simd> Lanes<S> {
    const LEN: usize = Bits::<S>::LEN;

    /// Returns the chunks that cover all bands, from top to bottom.
    #[cfg_attr(optimised, inline(always))]
    pub fn all(simd: S) -> impl Iterator<Item = Self> {
        (0..BANDS / Self::LEN).map(move |chunk| Self { simd, start: chunk * Self::LEN })
    }

    /// Returns the chunks that contain or adjoin a band whose bit in `bands` is set.
    #[cfg_attr(optimised, inline(always))]
    pub fn affected_by(simd: S, bands: u64) -> impl Iterator<Item = Self> {
        let bands = bands | bands << 1 | bands >> 1;
        Self::all(simd).filter(move |lanes| {
            Self::LEN == BANDS || (bands >> lanes.start).trailing_zeros() < Self::LEN as u32
        })
    }

    /// Returns one bit for each of these bands, which is set if `bits` is nonzero there.
    #[cfg_attr(optimised, inline(always))]
    pub fn find_nonzero_bands(self, bits: Bits<S>) -> u64 {
        bits.simd_ne(0).to_bitmask() << self.start
    }

    /// Loads these bands of `group`.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(self, group: &RowGroup) -> Bits<S> {
        Bits::<S>::from_slice(self.simd, &group.0[self.start..][..Self::LEN])
    }

    /// Stores `bits` in these bands of `group`, and returns the mask of changed bits.
    #[cfg_attr(optimised, inline(always))]
    pub fn update(self, group: &mut RowGroup, bits: Bits<S>) -> Bits<S> {
        let changed = self.load(group) ^ bits;
        bits.store_slice(&mut group.0[self.start..][..Self::LEN]);
        changed
    }

    /// Loads the band above each of these bands from `own`, or for band 0 from `above`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn load_above(self, own: &RowGroup, above: &RowGroup) -> Bits<S> {
        let source = if self.start == 0 { above } else { own };
        self.load(own).shift_elements_right::<1>(source.0[(self.start + BANDS - 1) % BANDS])
    }

    /// Loads the band below each of these bands from `own`, or for the last band from `below`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn load_below(self, own: &RowGroup, below: &RowGroup) -> Bits<S> {
        let end = self.start + Self::LEN;
        let source = if end == BANDS { below } else { own };
        self.load(own).shift_elements_left::<1>(source.0[end % BANDS])
    }
}
