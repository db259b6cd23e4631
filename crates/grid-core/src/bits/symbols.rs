//! Conversion between symbols and bits, 64 cells at a time.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::SimdLevel;

/// Loads the first 64 of `bytes`, padded with zeros.
#[cfg_attr(optimised, inline(always))]
pub fn load_padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    if let Some(first) = bytes.first_chunk() {
        return u8x64::load_array_ref(simd, first);
    }
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x64::load_array(simd, padded)
}

/// Returns the mask of the `bytes` that equal `symbol`.
#[cfg_attr(optimised, inline(always))]
pub fn match_symbol<S: Simd>(bytes: u8x64<S>, symbol: u8) -> u64 {
    bytes.simd_eq(symbol).to_bitmask()
}

/// Returns 64 symbols: `base`, plus the `weight` of each `(bits, weight)` with the cell's bit set.
#[inline]
pub fn to_symbols<const N: usize>(
    simd_level: SimdLevel,
    base: u8,
    layers: [(u64, u8); N],
) -> [u8; 64] {
    dispatch!(simd_level, simd => {
        let mut symbols = u8x64::splat(simd, base);
        for (bits, weight) in layers {
            symbols = mask8x64::from_bitmask(simd, bits).select(symbols + weight, symbols);
        }
        symbols.to_array()
    })
}
