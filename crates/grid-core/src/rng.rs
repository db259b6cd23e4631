//! Random numbers for generated inputs.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A pseudorandom number generator (SplitMix64) with the same output on every platform.
#[derive(Clone, Debug)]
pub struct Rng(SplitMix64);

impl Rng {
    /// Creates a generator from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// Returns a seed for another generator.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number in `0..end`.
    #[inline]
    pub fn next_index(&mut self, end: usize) -> usize {
        ((u128::from(self.0.next_u64()) * end as u128) >> 64) as usize
    }

    /// Returns a random element of `choices`. Panics if it is empty.
    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_index(choices.len())]
    }

    /// Returns `true` with a probability of `percent` in 100.
    #[inline]
    pub fn next_bool(&mut self, percent: usize) -> bool {
        self.next_index(100) < percent
    }
}
