//! Detects grids that differ from the expected ones only in how they are printed.

use std::collections::HashMap;

use grid_core::Grid;
use itertools::Itertools;
use serde::Serialize;

use super::align::Alignment;
use crate::expected::{Alphabet, AnswerKey};

/// A real bug may resemble a transform in one grid, but not in this many.
const COMPARED_GRID_COUNT: usize = 3;

/// A way to print a correct grid that makes it unequal to the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum GridTransform {
    /// The rows are in reverse order.
    FlipVertical,
    /// The columns are in reverse order.
    FlipHorizontal,
    /// Rows are printed as columns.
    Transpose,
    /// Symbols are replaced, some from outside the alphabet, as in the middle of a step.
    ReplaceSymbols,
}

impl GridTransform {
    /// Returns the transform that maps expected states near the first mismatch of `alignment` to the
    /// printed grids from there on.
    pub(crate) fn detect(key: &AnswerKey<'_>, alignment: &Alignment<'_>) -> Option<Self> {
        let (alphabet, mismatch) = (key.exercise.alphabet?, alignment.mismatch?);
        let mut run = key.input.start_run(alignment.rule);
        let nearby_steps =
            (mismatch.step.saturating_sub(1)..=u64::MAX).take(COMPARED_GRID_COUNT + 2);
        let states = nearby_steps
            .filter_map(|step| run.advance(step - run.steps()).and_then(|()| run.grid()).ok())
            .collect_vec();
        let printed = (mismatch.item..).map_while(|item| alignment.series.get_grid(item));
        let unmatched = printed.take(COMPARED_GRID_COUNT).filter(|it| !states.contains(it));
        let unmatched = Some(unmatched.collect_vec()).filter(|grids| !grids.is_empty())?;
        let transforms =
            [Self::FlipVertical, Self::FlipHorizontal, Self::Transpose, Self::ReplaceSymbols];
        transforms.into_iter().find(|transform| {
            let is_image =
                |actual: &&Grid| states.iter().any(|it| transform.maps(alphabet, it, actual));
            unmatched.iter().all(is_image)
        })
    }

    /// Whether this transform turns `expected` into `actual`.
    fn maps(self, alphabet: Alphabet, expected: &Grid, actual: &Grid) -> bool {
        let mut replacements = HashMap::new();
        let maps_cell = |(x, y)| match self {
            Self::FlipVertical => actual[(x, y)] == expected[(x, expected.height() - 1 - y)],
            Self::FlipHorizontal => actual[(x, y)] == expected[(expected.width() - 1 - x, y)],
            Self::Transpose => Some(actual[(x, y)]) == expected.get(y, x),
            Self::ReplaceSymbols => {
                let symbol = Some(actual[(x, y)]).filter(|&cell| alphabet.contains(cell));
                *replacements.entry(expected[(x, y)]).or_insert(symbol) == symbol
            }
        };
        actual.points().all(maps_cell)
            && (self != Self::ReplaceSymbols || replacements.values().contains(&None))
    }
}
