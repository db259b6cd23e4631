//! Writes a floor in Golly's run-length format.

use std::io::{self, Write};

use itertools::Itertools;

use crate::{Days, Tile};

/// The format allows no longer line.
const MAX_LINE_LENGTH: usize = 70;

pub fn write_rle(days: &Days, out: &mut dyn Write) -> io::Result<()> {
    let get_extent = |axis: fn(Tile) -> i32| {
        days.black_tiles().map(axis).minmax().into_option().unwrap_or((0, -1))
    };
    let ((left, right), (top, bottom)) = (get_extent(|tile| tile.x), get_extent(|tile| tile.y));
    writeln!(out, "x = {}, y = {}, rule = B2/S12H", right - left + 1, bottom - top + 1)?;

    let mut cursor = Tile { x: left, y: top };
    let runs = days.black_tiles().flat_map(|tile| {
        let (row_count, start_x) =
            (tile.y - cursor.y, if tile.y > cursor.y { left } else { cursor.x });
        cursor = Tile { x: tile.x + 1, ..tile };
        [(row_count, '$'), (tile.x - start_x, 'b'), (1, 'o')]
    });
    let runs = runs.filter(|&(length, _)| length > 0).chain([(1, '!')]);
    let mut column = 0;
    for (length, tag) in
        runs.coalesce(|a, b| if a.1 == b.1 { Ok((a.0 + b.0, a.1)) } else { Err((a, b)) })
    {
        let width = if length > 1 { length.ilog10() as usize + 2 } else { 1 };
        if column + width > MAX_LINE_LENGTH {
            writeln!(out)?;
            column = 0;
        }
        column += width;
        if length > 1 {
            write!(out, "{length}")?;
        }
        out.write_all(&[tag as u8])?;
    }
    writeln!(out)
}
