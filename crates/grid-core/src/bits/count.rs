//! Bit-sliced neighbour counts, from a tree of carry-save adders. Each cell has one bit in every
//! operand, so a number takes one operand per binary digit.

use fearless_simd::prelude::*;

use super::Bits;

/// A full adder: returns the sum and the carry of `a`, `b` and `c` at each bit position.
#[cfg_attr(optimised, inline(always))]
pub fn full_add<S: Simd>(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> (Bits<S>, Bits<S>) {
    // AVX-512 computes the carry in one instruction, which the compiler does not select.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        use fearless_simd::u64x8;
        fearless_simd::kernel!(
            #[cfg_attr(optimised, inline(always))]
            fn majority(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 8] {
                let [a, b, c] = [a, b, c].map(|bits| u64x8::from_slice(avx512, bits).into());
                let carry = std::arch::x86_64::_mm512_ternarylogic_epi64::<0b1110_1000>(a, b, c);
                u64x8::simd_from(avx512, carry).to_array()
            }
        );
        let carry = majority(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        return (a ^ b ^ c, Bits::<S>::from_slice(a.token(), &carry));
    }
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// Three horizontally adjacent cells, aligned with the middle one. Three stencils share each row,
/// so its sum is computed once. The compiler eliminates the fields that a rule does not use.
#[derive(Clone, Copy, Debug)]
pub struct StencilRow<S: Simd> {
    /// The cells, from left to right.
    pub cells: [Bits<S>; 3],
    any: Bits<S>,
    ones: Bits<S>,
    twos: Bits<S>,
}

impl<S: Simd> StencilRow<S> {
    /// Sums `cells`, which are ordered from left to right.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(cells @ [left, middle, right]: [Bits<S>; 3]) -> Self {
        let (ones, twos) = full_add::<S>(left, right, middle);
        Self { cells, any: left | middle | right, ones, twos }
    }
}

/// The three rows of a 3x3 neighbourhood, from top to bottom, aligned with its centre.
///
/// ```
/// use fearless_simd::{Level, dispatch, prelude::*};
/// use grid_core::bits::{Bits, Stencil, StencilRow};
///
/// fn check<S: Simd>(simd: S) {
///     // The stencil of cell `n` has `n` cells set.
///     let cell = |n: usize| Bits::<S>::splat(simd, 0x3fe << n & 0x3ff);
///     let stencil = Stencil([0, 3, 6].map(|n| StencilRow::<S>::new([n, n + 1, n + 2].map(cell))));
///     assert_eq!(stencil.any()[0], 0b11_1111_1110);
///     assert_eq!(stencil.at_least_five()[0], 0b11_1110_0000);
///     assert_eq!(stencil.count()[1][0], 0b00_1100_1100);
/// }
/// dispatch!(Level::new(), simd => check(simd));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stencil<S: Simd>(pub [StencilRow<S>; 3]);

impl<S: Simd> Stencil<S> {
    /// Returns the centre cells.
    #[cfg_attr(optimised, inline(always))]
    pub fn centre(self) -> Bits<S> {
        self.0[1].cells[1]
    }

    /// Returns the mask of the stencils with at least one cell set.
    #[cfg_attr(optimised, inline(always))]
    pub fn any(self) -> Bits<S> {
        let [above, middle, below] = self.0;
        above.any | middle.any | below.any
    }

    /// Returns the mask of the stencils with at least five cells set.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_least_five(self) -> Bits<S> {
        let (one, [two, other_two], four) = self.add_rows();
        four & (one | two | other_two) | one & two & other_two
    }

    /// Returns the number of set cells in each stencil, least significant bit first.
    #[cfg_attr(optimised, inline(always))]
    pub fn count(self) -> [Bits<S>; 4] {
        let (one, [two, other_two], four) = self.add_rows();
        let other_four = two & other_two;
        [one, two ^ other_two, four ^ other_four, four & other_four]
    }

    /// Returns the count in carry-save form: one bit of weight 1, two of weight 2, one of weight 4.
    #[cfg_attr(optimised, inline(always))]
    fn add_rows(self) -> (Bits<S>, [Bits<S>; 2], Bits<S>) {
        let [above, middle, below] = self.0;
        let (one, two) = full_add::<S>(above.ones, middle.ones, below.ones);
        let (other_two, four) = full_add::<S>(above.twos, middle.twos, below.twos);
        (one, [two, other_two], four)
    }
}
