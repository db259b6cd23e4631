//! Schedules days, and the allocation and compaction of blocks between them.

use fearless_simd::{Simd, dispatch};
use grid_core::bits::{SimdLevel, count_ones, to_symbols};
use grid_core::threads;

use crate::kernel::{self, MARGIN_DAYS, MAX_BATCH_DAYS, Tiles};
use crate::tile::skew;
use crate::{
    BLACK, Floor, Grid, Limit, MAX_DAYS, MAX_FLOOR_BYTES, Simulation, Tile, WHITE, Window,
};

/// The minimum number of days between compactions, to amortize rebuilding the tables.
const MIN_COMPACTION_INTERVAL: u64 = 128;

/// The interval grows to the current day divided by this, since larger floors cost more to compact.
const COMPACTION_DIVISOR: u64 = 4;

/// Fewer days do not amortize waking the threads.
const MIN_PARALLEL_DAYS: u64 = 16;

/// The simulation of a [`Floor`]. Its count is the number of black tiles.
///
/// Its cells are `#` for black and `.` for white, in an upright rectangle in which each odd row
/// lies half a tile to the right. Walks start in column 0 of row 0.
#[derive(Clone, Debug)]
pub struct Days {
    simd_level: SimdLevel,
    tiles: Tiles,
    day: u64,
    /// The day until which the allocated blocks cover all possible growth.
    margin_until: u64,
    next_compaction: u64,
    max_bytes: u64,
}

impl Days {
    pub(crate) fn new(floor: &Floor, simd_level: SimdLevel) -> Self {
        Self {
            simd_level,
            tiles: floor.0.clone(),
            day: 0,
            margin_until: 0,
            next_compaction: MIN_COMPACTION_INTERVAL,
            max_bytes: MAX_FLOOR_BYTES,
        }
    }

    /// Returns the black tiles in row-major order, in time independent of their distances.
    pub fn black_tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.black_tiles()
    }

    /// Advances to `last_day`. Unless `is_parallel`, it stops early once threads would be faster.
    fn advance_to(&mut self, last_day: u64, is_parallel: bool) -> Result<(), Limit> {
        dispatch!(self.simd_level, simd => self.run_kernel(simd, last_day, is_parallel))
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_kernel<S: Simd>(
        &mut self,
        simd: S,
        last_day: u64,
        is_parallel: bool,
    ) -> Result<(), Limit> {
        while self.day < last_day {
            if self.day >= self.next_compaction {
                self.tiles.compact_blocks();
                let interval = MIN_COMPACTION_INTERVAL.max(self.day / COMPACTION_DIVISOR);
                self.next_compaction = self.day + interval;
                self.margin_until = self.day;
            }
            let days = (last_day - self.day).min(MAX_BATCH_DAYS);
            if !is_parallel && days >= MIN_PARALLEL_DAYS && kernel::count_tasks(&self.tiles) > 1 {
                break;
            }
            if kernel::should_batch(&self.tiles, days) {
                // If `add_margin` fails, it may have freed `tomorrow`, so it must run again.
                self.margin_until = self.day;
                self.tiles.add_margin(simd, days, self.max_bytes)?;
                kernel::advance_regions(self.simd_level, &mut self.tiles, days);
                self.day += days;
                continue;
            }
            if self.day >= self.margin_until {
                self.tiles.add_margin(simd, MARGIN_DAYS, self.max_bytes)?;
                self.margin_until = self.day + MARGIN_DAYS;
            }
            match is_parallel {
                true => kernel::advance_day_in_parallel(self.simd_level, &mut self.tiles),
                false => kernel::advance_day(simd, &mut self.tiles),
            }
            self.day += 1;
        }
        Ok(())
    }
}

impl Simulation for Days {
    fn advance(&mut self, days: u64) -> Result<(), Limit> {
        let last_day = Limit::checked_last_step(self.day, days, MAX_DAYS, "days")?;
        self.advance_to(last_day, false)?;
        if self.day < last_day {
            threads::install(|| self.advance_to(last_day, true))?;
        }
        Ok(())
    }

    fn steps(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u128 {
        dispatch!(self.simd_level, simd => count_ones(simd, self.tiles.today.groups())).into()
    }

    /// For an all-white floor, returns the window of the start tile.
    fn bounds(&self) -> Window {
        let spans = self.tiles.iter_words().map(|(Tile { x, y }, word)| {
            let left = (x + word.trailing_zeros() as i32).wrapping_sub(skew(y.into()) as i32);
            let width = (64 - word.leading_zeros() - word.trailing_zeros()) as usize;
            Window { left, top: y, width, height: 1 }
        });
        spans.reduce(Window::union).unwrap_or(Window { left: 0, top: 0, width: 1, height: 1 })
    }

    fn cells(&self, window: Window) -> Result<Grid, Limit> {
        window.draw(WHITE, skew, |column, y| {
            let first = Tile { x: (64 * column) as i32, y: y as i32 };
            let black = (self.tiles.get_word(first)?, BLACK.wrapping_sub(WHITE));
            Some(to_symbols(self.simd_level, WHITE, [black]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_stops_growing_at_memory_limit() {
        let floor: Floor = "e\nee".parse().unwrap();
        // The larger limit is reached in `advance_regions`.
        for max_bytes in [100_000, 4_000_000] {
            let mut days = Days { max_bytes, ..floor.simulate() };
            while days.advance(1).and_then(|()| days.advance(64)).is_ok() {}
            assert_eq!(days.advance(5000), Err(Limit::Memory(max_bytes)));
            _ = days.advance(1);
            let Tiles { today, tomorrow, .. } = &days.tiles;
            assert!((today.capacity() + tomorrow.capacity()) * 64 * 64 / 8 <= max_bytes as usize);
            assert_eq!(floor.black_after(days.steps()), Ok(days.count() as u64));
        }
    }
}
