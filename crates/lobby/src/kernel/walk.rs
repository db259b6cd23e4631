//! Computes the end of a walk from population counts of its letters, 64 bytes at a time.
//!
//! Steps commute. `s` and `n` change `y`, and `e` and `w` change `x`, except in `ne` and `sw`.

use fearless_simd::prelude::*;
use grid_core::bits::{load_padded, match_symbol};
use grid_core::text::{ParseResult, SyntaxError};

use crate::Tile;

/// One or more steps without separators, as the tile where they end.
#[cfg_attr(optimised, inline(always))]
pub fn bare_walk<S: Simd>(simd: S, input: &[u8]) -> ParseResult<'_, Tile> {
    let (mut rest, mut end) = (input, Tile::START);
    loop {
        let bytes = load_padded(simd, rest);
        // The next line's parse depends on this length, so it is one comparison, validated later.
        let letter_count = bytes.simd_lt(b'A').to_bitmask().trailing_zeros();
        let lower_case = bytes | 0x20;
        let (n, s) = (match_symbol(lower_case, b'n'), match_symbol(lower_case, b's'));
        let (e, w) = (match_symbol(lower_case, b'e'), match_symbol(lower_case, b'w'));
        let consume = |length: u32| {
            let mask = (1 << length) - 1;
            let invalid = mask & !(n | s | e | w);
            let incomplete = ((n | s) & mask) << 1 & !(e | w);
            let count = |letters: u64| (letters & mask).count_ones() as i32;
            let tile = end.offset(count(e & !(n << 1)) - count(w & !(s << 1)), count(s) - count(n));
            (invalid | incomplete == 0).ok_or_else(|| SyntaxError::no_match(input))?;
            Ok((&rest[length as usize..], tile))
        };
        match letter_count {
            0 => return Err(SyntaxError::no_match(input)),
            1..64 => return consume(letter_count),
            // A long walk is consumed in chunks, which must not split a two-letter step.
            _ => (rest, end) = consume(63 - ((n | s) >> 62 & 1) as u32)?,
        }
    }
}
