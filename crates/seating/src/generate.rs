//! Generates random layouts that resemble real inputs.

use grid_core::Rng;
use itertools::izip;

use crate::{EMPTY, FLOOR, Grid, Layout, Limit, Rule, Search, Simulation};

/// The probability of floor in an aisle row, in an aisle column and elsewhere, like a real input's.
const AISLE_ROW_PERCENT: usize = 70;
const AISLE_COLUMN_PERCENT: usize = 75;
const OTHER_PERCENT: usize = 3;

/// The share of oscillating seats removed per attempt. It is low, so that most seats remain.
const REMOVAL_PERCENT: usize = 10;

/// The smallest side for which floor is guaranteed. That floor goes in a cell off the border.
const MIN_SIDE_WITH_FLOOR: usize = 4;

impl Layout {
    /// Generates `width` by `height` cells of empty seats and aisles, which settle under both
    /// rules. From 4 by 4 up, some cell is floor. The result depends only on the arguments.
    ///
    /// ```
    /// use seating::{Layout, Rule};
    ///
    /// assert!(Layout::generate(95, 90, 7)?.occupied_when_settled(Rule::Adjacent).is_ok());
    /// # Ok::<(), seating::Limit>(())
    /// ```
    pub fn generate(width: usize, height: usize, seed: u64) -> Result<Self, Limit> {
        let mut rng = Rng::new(seed);
        let mut grid = Grid::filled(width.max(1), height.max(1), EMPTY)?;
        Limit::check_grid(width, height)?;
        let columns = generate_aisles(grid.width(), &mut rng);
        let rows = generate_aisles(grid.height(), &mut rng);
        for (row, is_aisle_row) in grid.rows_mut().zip(rows) {
            for (cell, &is_aisle_column) in row.iter_mut().zip(&columns) {
                let floor_percent = match (is_aisle_row, is_aisle_column) {
                    (true, _) => AISLE_ROW_PERCENT,
                    (false, true) => AISLE_COLUMN_PERCENT,
                    (false, false) => OTHER_PERCENT,
                };
                *cell = if rng.next_bool(floor_percent) { FLOOR } else { EMPTY };
            }
        }
        // Only the adjacent rule can oscillate. The first oscillating seat in row-major order has
        // at most four oscillating neighbours, which is below the sight rule's threshold.
        let mut layout = Self(grid);
        loop {
            let mut rounds = layout.simulate(Rule::Adjacent);
            if rounds.settle(u64::MAX) == Search::Found {
                if width.min(height) < MIN_SIDE_WITH_FLOOR || layout.0.cells().contains(&FLOOR) {
                    return Ok(layout);
                }
                // Without floor, the two rules would have the same neighbours.
                layout.0[(1 + rng.next_index(width - 2), 1 + rng.next_index(height - 2))] = FLOOR;
                continue;
            }
            let before = rounds.grid()?;
            rounds.advance(1)?;
            let after = rounds.grid()?;
            let cells = layout.0.cells_mut();
            for (cell, before, after) in izip!(cells, before.cells(), after.cells()) {
                if before != after && rng.next_bool(REMOVAL_PERCENT) {
                    *cell = FLOOR;
                }
            }
        }
    }
}

/// Returns whether each of `length` rows or columns is an aisle.
fn generate_aisles(length: usize, rng: &mut Rng) -> Vec<bool> {
    /// The numbers of seats between two aisles, like a real input's.
    const GAPS: [usize; 6] = [4, 5, 6, 7, 8, 9];
    let gaps = std::iter::repeat_with(|| rng.choose(&GAPS));
    gaps.flat_map(|gap| (0..=gap).map(move |index| index == gap)).take(length).collect()
}
