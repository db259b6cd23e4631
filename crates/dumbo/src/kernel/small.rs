//! The kernel for a small cavern, with one byte per octopus in `N` vectors. It uses the same
//! fixed-point iteration as the large kernel. One iteration is a *wave*.
//!
//! A vector holds one row, or if `FOLDED` two rows of half the width. The lower rows are then in
//! reverse order, so that vertical neighbours are in the same half of the adjacent vectors:
//!
//! ```text
//! vector 0    row 0   row 5
//! vector 1    row 1   row 4
//! vector 2    row 2   row 3    only these two read the other half
//! ```

use fearless_simd::{i8x32, prelude::*, u8x32};
use grid_core::bits::SimdLevel;

use super::{Batch, Kernel};
use crate::{Grid, Limit, Window};

const BYTES: usize = 32;
const HALF: usize = BYTES / 2;

/// Waves per convergence check, to amortize branch mispredictions.
const WAVES_PER_CHECK: usize = 3;

/// The highest level at which an octopus does not flash without a flashing neighbour.
const THRESHOLD: i8 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub struct ByteVector([i8; BYTES]);

impl ByteVector {
    #[cfg_attr(optimised, inline(always))]
    fn load<S: Simd>(&self, simd: S) -> i8x32<S> {
        i8x32::load_array_ref(simd, &self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Small<const N: usize, const FOLDED: bool> {
    levels: [ByteVector; N],
    /// All ones where there is an octopus. The other levels stay 0, which is too low to flash.
    present: [ByteVector; N],
    bounds: Window,
}

impl<const N: usize, const FOLDED: bool> Small<N, FOLDED> {
    const WIDTH: usize = if FOLDED { HALF } else { BYTES };

    /// Returns `None` if `grid` does not fit.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (width, height) = (grid.width(), grid.height());
        if width > Self::WIDTH || height > N * BYTES / Self::WIDTH {
            return None;
        }
        // Fixed-length copies vectorise. They include cells of later rows, which `present` clears.
        let [mut cells, mut digits] = [[[0; BYTES]; N]; 2];
        let cells = cells.as_flattened_mut();
        cells[..width * height].copy_from_slice(grid.cells());
        let row_mask = &[[-1; BYTES], [0; BYTES]].as_flattened()[BYTES - width..][..Self::WIDTH];
        let mut present = [ByteVector([0; BYTES]); N];
        for y in 0..height {
            let (vector, start) = Self::locate_row(y);
            let row = &cells[y * width..][..Self::WIDTH];
            digits[vector][start..][..Self::WIDTH].copy_from_slice(row);
            present[vector].0[start..][..Self::WIDTH].copy_from_slice(row_mask);
        }
        let mut levels = present;
        for (levels, digits) in levels.iter_mut().zip(&digits) {
            levels.0 = std::array::from_fn(|x| levels.0[x] & (digits[x] % 16) as i8);
        }
        Some(Self { levels, present, bounds: grid.bounds() })
    }

    /// Returns the index of the vector that holds row `y`, and the row's byte offset in it.
    fn locate_row(y: usize) -> (usize, usize) {
        if y < N { (y, 0) } else { (2 * N - 1 - y, HALF) }
    }

    /// Returns the number of vectors in use.
    #[cfg_attr(optimised, inline(always))]
    fn vector_count(&self) -> usize {
        if FOLDED { N } else { self.bounds.height.min(N) }
    }

    /// Runs waves until `step` has all its flashes.
    #[cfg_attr(optimised, inline(always))]
    fn propagate_flashes<S: Simd>(&self, simd: S, step: &mut StepState<S, N>) {
        // Most steps need one wave more than a check covers.
        self.run_wave(simd, step);
        loop {
            for _ in 1..WAVES_PER_CHECK {
                self.run_wave(simd, step);
            }
            if !self.run_wave(simd, step) {
                return;
            }
        }
    }

    /// Applies the flash rule to `step` once, and returns whether that added a flash. The even
    /// vectors see the new flashes of the odd ones, as in red-black Gauss-Seidel iteration.
    #[cfg_attr(optimised, inline(always))]
    fn run_wave<S: Simd>(&self, simd: S, step: &mut StepState<S, N>) -> bool {
        let mut added = i8x32::splat(simd, 0);
        for half_index in 0..self.vector_count() / 2 {
            added |= Self::update_vector(simd, step, 2 * half_index + 1);
        }
        for half_index in 0..self.vector_count().div_ceil(2) {
            added |= Self::update_vector(simd, step, 2 * half_index);
        }
        added.simd_lt(0).any_true()
    }

    /// Applies the flash rule to vector `index` of `step`, and returns the new flashes.
    #[cfg_attr(optimised, inline(always))]
    fn update_vector<S: Simd>(simd: S, step: &mut StepState<S, N>, index: usize) -> i8x32<S> {
        let (zero, known) = (i8x32::splat(simd, 0), step.flashing[index]);
        let above = if index == 0 { zero } else { step.flashing[index - 1] };
        let below = match step.flashing.get(index + 1) {
            Some(&below) => below,
            None if FOLDED => known.slide::<HALF>(known),
            None => zero,
        };
        // Nothing saturates, but saturating operations stop the compiler from reassociating the sums.
        let column = (above + known).saturating_add(below);
        let sides = match FOLDED {
            true => {
                zero.slide_within_blocks::<{ HALF - 1 }>(column)
                    + column.slide_within_blocks::<1>(zero)
            }
            false => zero.slide::<{ BYTES - 1 }>(column) + column.slide::<1>(zero),
        };
        // The comparison replaces the final addition, to shorten the dependency chain.
        let partial = step.excess[index].saturating_sub(column);
        step.flashing[index] = partial.simd_gt(sides).to_vector();
        step.raised[index] = partial - sides;
        step.flashing[index] ^ known
    }
}

/// The working state of one step.
struct StepState<S: Simd, const N: usize> {
    /// Each level minus [`THRESHOLD`]. `raised` adds the flashes in its 3x3 neighbourhood.
    excess: [i8x32<S>; N],
    raised: [i8x32<S>; N],
    /// -1 for each octopus that is known to flash.
    flashing: [i8x32<S>; N],
}

impl<S: Simd, const N: usize> StepState<S, N> {
    #[cfg_attr(optimised, inline(always))]
    fn load_levels(&mut self, index: usize, levels: i8x32<S>) {
        self.excess[index] = levels - THRESHOLD;
        // From a comparison, the compiler would keep bit masks, and convert them in every wave.
        self.flashing[index] = (-self.excess[index]).min(0);
    }
}

impl<const N: usize, const FOLDED: bool> Kernel for Small<N, FOLDED> {
    type Levels = [ByteVector; N];

    #[cfg_attr(optimised, inline(always))]
    fn levels_mut(&mut self) -> &mut Self::Levels {
        &mut self.levels
    }

    fn draw(&self, _: SimdLevel, window: Window) -> Result<Grid, Limit> {
        let get_chunk = |chunk_index, y| {
            (chunk_index == 0 && self.bounds.rows().contains(&y)).then(|| {
                let (vector, start) = Self::locate_row(y as usize);
                let levels = &self.levels[vector].0[start..][..self.bounds.width];
                Vec::from_iter(levels.iter().map(|level| b'0' + *level as u8))
            })
        };
        window.draw(b' ', |_| 0, get_chunk)
    }

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(&mut self, simd: S, max_steps: u64, checkpoint: &Self::Levels) -> Batch {
        let zero = i8x32::splat(simd, 0);
        let mut step = StepState { excess: [zero; N], raised: [zero; N], flashing: [zero; N] };
        for (index, levels) in self.levels.iter().enumerate() {
            step.load_levels(index, levels.load(simd));
        }
        // Each byte of `flash_counts` grows by at most `N` in a step.
        let max_steps = max_steps.min(u64::from(u8::MAX) / N as u64);
        let (mut flash_counts, mut steps) = (zero, 0);
        loop {
            self.propagate_flashes(simd, &mut step);
            for index in 0..self.vector_count() {
                let (raised, flashed) = (step.raised[index], step.flashing[index]);
                let levels = (raised + (THRESHOLD + 1)) & self.present[index].load(simd) & !flashed;
                step.load_levels(index, levels);
                flash_counts -= flashed;
            }
            steps += 1;
            // The first vector alone rules out a sync and the checkpoint in nearly every step.
            let first = step.excess[0] + THRESHOLD;
            if steps == max_steps
                || (first.simd_eq(0) | first.simd_eq(checkpoint[0].load(simd))).all_true()
            {
                break;
            }
        }
        for index in 0..self.vector_count() {
            (step.excess[index] + THRESHOLD).store_array(&mut self.levels[index].0);
        }
        let (low, high) = flash_counts.bitcast::<u8x32<S>>().widen();
        let is_synced = self.levels == [ByteVector([0; BYTES]); N];
        Batch { steps, flashes: (low + high).reduce_sum().into(), is_synced }
    }
}
