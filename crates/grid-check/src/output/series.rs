//! Consecutive grids or counts of an output.

use std::ops::Range;

use grid_core::Grid;
use itertools::{Itertools, chain};

use super::parse::{ParsedOutput, ParsedValue, Role, STEP_NUMBER_RADIUS};

/// A contiguous range of one column.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub output: &'a ParsedOutput,
    /// The items, as indices into `output.values`.
    pub indices: &'a [u32],
}

impl<'a> Series<'a> {
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { indices: &self.indices[range], ..self }
    }

    pub fn get_value(&self, item: usize) -> &'a ParsedValue {
        &self.output.values[self.indices[item] as usize]
    }

    pub fn has_grids(&self) -> bool {
        self.get_value(0).role == Role::Grid
    }

    pub fn get_grid(&self, item: usize) -> Option<&'a Grid> {
        self.output.get_grid(*self.indices.get(item)?)
    }

    /// Returns the [`number`](ParsedValue::number) of `item`, or `None` past the end.
    pub fn get_number(&self, item: usize) -> Option<u128> {
        (item < self.len()).then(|| self.get_value(item).number())?
    }

    pub fn last_number(&self) -> Option<u128> {
        self.get_number(self.len() - 1)
    }

    /// Returns the step number on the line of `item`, or else the last one since the previous item.
    pub fn find_step_number(&self, item: usize) -> Option<u64> {
        let previous_line = item.checked_sub(1).map_or(0, |previous| self.get_value(previous).line);
        let earlier = self.output.values[..self.indices[item] as usize].iter().rev();
        let mut between = earlier.take(STEP_NUMBER_RADIUS).take_while(|it| it.line > previous_line);
        let on_line = self.output.find_step_on_line(self.indices[item]);
        on_line.or_else(|| between.find(|value| value.role.is_step()))?.number()?.try_into().ok()
    }

    /// Whether there is anything to align. A single number needs a step number on its line.
    pub fn is_alignable(&self) -> bool {
        match *self.indices {
            [index] if !self.has_grids() => {
                self.get_value(0).role != Role::Answer
                    && self.output.find_step_on_line(index).is_some()
            }
            _ => self.len() > 0,
        }
    }

    /// Splits this series wherever its step number decreases.
    pub fn split_at_restarts(self) -> impl Iterator<Item = Self> {
        let is_restart = move |&item: &usize| {
            let step = self.find_step_number(item);
            step.is_some() && self.find_step_number(item - 1) > step
        };
        let bounds = chain!([0], (1..self.len()).filter(is_restart), [self.len()]);
        bounds.tuple_windows().map(move |(start, end)| self.slice(start..end))
    }
}
