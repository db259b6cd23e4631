//! Draws the cells of an [`Explanation`] as text.

use grid_core::{Grid, Point};
use itertools::Itertools;

use crate::expected::Explanation;

/// Cells further than this from the explained one are left out, so that the drawing fits a terminal.
const MAX_RADIUS: usize = 8;

/// Draws `centre` in brackets, among the cells of `explanation` with their values in `grid`.
pub fn draw_explanation(grid: &Grid, centre: Point, explanation: &Explanation) -> String {
    let is_near = |&(x, y): &Point| x.abs_diff(centre.0).max(y.abs_diff(centre.1)) <= MAX_RADIUS;
    let points = explanation.cells.iter().map(|&(point, _)| point).filter(is_near).chain([centre]);
    let get_extent = |axis: fn(Point) -> usize| {
        let (first, last) = points.clone().map(axis).minmax().into_option().unwrap_or_default();
        first..=last
    };
    let draw_cell = |cell: Point| match explanation.cells.iter().find(|(point, _)| *point == cell) {
        _ if cell == centre => format!("[{}]", char::from(grid[cell])),
        Some((_, annotation)) => format!(" {}{annotation}", char::from(grid[cell])),
        None => String::new(),
    };
    let width = 3 + explanation.cells.iter().map(|(_, it)| it.len()).max().unwrap_or(0);
    let draw_row = |y| {
        let cells = get_extent(|(x, _)| x).map(|x| format!("{:width$}", draw_cell((x, y))));
        format!("    {}", cells.format("")).trim_end().to_owned()
    };
    get_extent(|(_, y)| y).map(draw_row).join("\n")
}
