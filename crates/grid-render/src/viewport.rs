//! The part of a state that a canvas shows, at any zoom, as RGBA pixels.
//!
//! A position is in cells: the centre of column `x` in row `y` is `[x, y]`, and half a cell further
//! right in an odd row of hexagons.

use grid_core::job::Run;
use grid_core::{Grid, Limit, Window};
use itertools::{Itertools, iproduct};

use crate::painter::Painter;
use crate::palette::create_palette;
use crate::sprite::SpriteSize;
use crate::{Shape, Theme};

/// The most cells across a canvas, which bounds the time for one frame.
const MAX_VISIBLE_CELLS: f64 = 2048.0;

/// The fewest cells across a canvas, when zoomed in and when fitted.
const MIN_VISIBLE_CELLS: f64 = 5.0;
const MIN_FITTED_CELLS: f64 = 9.0;

/// What a user has chosen to look at.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The width and the height of the canvas, in pixels.
    pub size: [f64; 2],
    /// The width of a cell in pixels, or `None` to fit the whole state.
    pub scale: Option<f64>,
    /// The position at the middle of the canvas, or `None` for the middle of the state.
    pub centre: Option<[f64; 2]>,
}

/// An image in memory.
pub struct Picture {
    /// Four bytes for each pixel, in row-major order.
    pub rgba: Vec<u8>,
    /// The pixels in a row.
    pub width: usize,
}

/// A [`Camera`] within its limits.
#[derive(Clone, Copy, Debug)]
pub struct Viewport<'a> {
    /// The requested width of a cell. `pitch` rounds it down to whole pixels.
    pub scale: f64,
    /// The position at the middle of the canvas.
    pub centre: [f64; 2],
    /// The distances between columns and between rows, in pixels.
    pub pitch: [f64; 2],
    theme: &'a Theme,
    bounds: Window,
    is_unbounded: bool,
    size: [f64; 2],
}

impl<'a> Viewport<'a> {
    /// Looks at a state within `bounds`. If it `is_unbounded`, the cells outside are drawn too.
    pub fn new(theme: &'a Theme, bounds: Window, is_unbounded: bool, camera: Camera) -> Self {
        let size @ [width, height] = camera.size.map(|side| side.max(1.0));
        let row_height = if theme.is_hexagonal() { 0.75_f64.sqrt() } else { 1.0 };
        let fitted = (width / (bounds.width + 1) as f64)
            .min(height / row_height / (bounds.height + 1) as f64)
            .min(width.min(height) / MIN_FITTED_CELLS);
        let scale = camera.scale.map_or(fitted, |scale| scale.max(fitted / 2.0));
        let scale = scale
            .min(width.min(height) / MIN_VISIBLE_CELLS)
            .max(width.max(height) / MAX_VISIBLE_CELLS);
        let sprite = SpriteSize::new(theme, (scale as usize).max(1));
        let pitch =
            [sprite.cell_width, sprite.cell_height].map(|side| side as f64 * scale.min(1.0));
        let ranges =
            [bounds.columns(), bounds.rows()].map(|it| (it.start as f64, (it.end - 1) as f64));
        let centre = [0, 1].map(|axis| {
            let (first, last) = ranges[axis];
            camera.centre.map_or(first.midpoint(last), |centre| centre[axis].clamp(first, last))
        });
        Self { scale, centre, pitch, theme, bounds, is_unbounded, size }
    }

    /// Returns the nearest cell to `cell` that exists.
    pub fn clamp_cell(&self, cell @ [x, y]: [i32; 2]) -> [i32; 2] {
        let Window { left, top, width, height } = self.bounds;
        let clamped =
            [x.clamp(left, left + (width - 1) as i32), y.clamp(top, top + (height - 1) as i32)];
        if self.is_unbounded { cell } else { clamped }
    }

    /// Returns a viewport in which `cell` is visible with its neighbours, at a scale of at least `min_scale`.
    pub fn reveal_cell(self, cell: [i32; 2], min_scale: f64) -> Self {
        let pixel = self.locate_cell(cell);
        let is_inside = |axis: usize| {
            (self.pitch[axis] / 2.0..=self.size[axis] - self.pitch[axis] / 2.0)
                .contains(&pixel[axis])
        };
        if self.scale >= min_scale && is_inside(0) && is_inside(1) {
            return self;
        }
        let camera = Camera {
            size: self.size,
            scale: Some(self.scale.max(min_scale)),
            centre: Some(cell.map(f64::from)),
        };
        Self::new(self.theme, self.bounds, self.is_unbounded, camera)
    }

    /// Returns the pixel of the canvas at the centre of a cell.
    pub fn locate_cell(&self, [x, y]: [i32; 2]) -> [f64; 2] {
        let offset =
            if self.theme.is_hexagonal() && y % 2 != 0 && self.pitch[0] > 1.0 { 0.5 } else { 0.0 };
        self.to_pixel([f64::from(x) + offset, y.into()])
    }

    /// Returns the cell whose centre is nearest to `pixel`.
    pub fn find_cell(&self, pixel: [f64; 2]) -> [i32; 2] {
        let [x, y] = self.to_position(pixel).map(|it| it.round() as i32);
        let measure_distance = |&cell: &[i32; 2]| {
            let centre = self.locate_cell(cell);
            (centre[0] - pixel[0]).hypot(centre[1] - pixel[1])
        };
        let candidates = iproduct!(x - 1..=x + 1, y - 1..=y + 1).map(|(x, y)| [x, y]);
        candidates
            .min_by(|a, b| measure_distance(a).total_cmp(&measure_distance(b)))
            .unwrap_or([x, y])
    }

    /// Returns the visible cells of `run`, with their left, top, width and height on the canvas.
    pub fn draw(&self, run: &dyn Run) -> Result<(Picture, [f64; 4]), Limit> {
        // A cell just outside the canvas may glow or reach into it.
        let [left, top] =
            self.clamp_cell(self.to_position([0.0; 2]).map(|it| it.floor() as i32 - 1));
        let [right, bottom] =
            self.clamp_cell(self.to_position(self.size).map(|it| it.ceil() as i32 + 1));
        let window = Window {
            left,
            top,
            width: (right - left + 1) as usize,
            height: (bottom - top + 1) as usize,
        };
        let painter = Painter::new(self.theme, window, self.scale as usize);
        let picture = paint_picture(self.theme, &painter, &run.cells(window)?, run.steps());
        let margin = SpriteSize::new(self.theme, (self.scale as usize).max(1)).span as f64 / 2.0;
        let [x, y] = self.to_pixel([left, top].map(|it| f64::from(it) - margin)).map(f64::round);
        let [width, height] =
            [painter.width, painter.height].map(|it| it as f64 * self.scale.min(1.0));
        Ok((picture, [x, y, width, height]))
    }

    fn to_pixel(self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            self.size[axis] / 2.0 + (position[axis] - self.centre[axis]) * self.pitch[axis]
        })
    }

    fn to_position(self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            self.centre[axis] + (pixel[axis] - self.size[axis] / 2.0) / self.pitch[axis]
        })
    }
}

/// Returns the name of each kind of cell, with a row of its styles at `cell_width` pixels.
pub fn draw_legend(
    theme: &Theme,
    cell_width: usize,
) -> impl Iterator<Item = (&'static str, Picture)> {
    let kinds =
        theme.styles.chunk_by(|a, b| a.name == b.name).map(|styles| (styles[0].name, styles, 1));
    let origin = theme.marks_origin.then(|| ("start", &theme.styles[..1], 0));
    kinds.chain(origin).map(move |(name, styles, left)| {
        let mut cells = Grid::filled(styles.len(), 1, 0).expect("it is within the limit");
        cells.cells_mut().iter_mut().set_from(styles.iter().map(|style| style.symbol));
        let painter = Painter::new(theme, Window { left, ..cells.bounds() }, cell_width);
        (name, paint_picture(theme, &painter, &cells, (styles[0].shape == Shape::Glow).into()))
    })
}

fn paint_picture(theme: &Theme, painter: &Painter<'_>, cells: &Grid, step: u64) -> Picture {
    let mut indices = vec![0; painter.width * painter.height];
    painter.paint(cells, step, &mut indices);
    let mut colours = [[0; 4]; 256];
    let palette = create_palette(theme);
    colours.iter_mut().set_from(
        palette.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]),
    );
    let rgba = indices.iter().map(|&index| colours[usize::from(index)]).collect_vec();
    Picture { rgba: rgba.into_flattened(), width: painter.width }
}

#[cfg(test)]
mod tests {
    use grid_core::Simulation;

    use super::*;
    use crate::CellStyle;

    const WHITE: [u8; 3] = [255; 3];
    const LIT_CELL: [i32; 2] = [4, 3];

    const fn create_style(symbol: u8, colour: [u8; 3], shape: Shape) -> CellStyle {
        CellStyle { symbol, name: "", colour, shape, ansi_colour: 0 }
    }

    /// An unbounded state in which only `LIT_CELL` is set.
    struct OneCell;

    impl Run for OneCell {}

    impl Simulation for OneCell {
        fn advance(&mut self, _: u64) -> Result<(), Limit> {
            Ok(())
        }

        fn steps(&self) -> u64 {
            0
        }

        fn count(&self) -> u128 {
            1
        }

        fn bounds(&self) -> Window {
            Window { left: -3, top: -5, width: 20, height: 12 }
        }

        fn cells(&self, window: Window) -> Result<Grid, Limit> {
            let mut grid = Grid::filled(window.width, window.height, b'.')?;
            grid[((LIT_CELL[0] - window.left) as usize, (LIT_CELL[1] - window.top) as usize)] =
                b'#';
            Ok(grid)
        }
    }

    #[test]
    fn cell_is_drawn_and_found_where_it_is_located() {
        const SQUARE: Shape = Shape::RoundedSquare(0.9);
        const SQUARES: &[CellStyle] =
            &[create_style(b'.', [0; 3], SQUARE), create_style(b'#', WHITE, SQUARE)];
        const HEXAGONS: &[CellStyle] = &[
            create_style(b'.', [0; 3], Shape::Hexagon),
            create_style(b'#', WHITE, Shape::Hexagon),
        ];
        for (styles, scale, is_unbounded) in
            iproduct!([SQUARES, HEXAGONS], [None, Some(9.5), Some(41.0)], [false, true])
        {
            let theme = Theme {
                background: [0; 3],
                styles,
                shows_symbols: false,
                marks_origin: false,
                frame_interval: 1,
            };
            let camera = Camera { size: [301.0, 240.0], scale, centre: Some([5.3, 2.1]) };
            let viewport = Viewport::new(&theme, OneCell.bounds(), is_unbounded, camera);
            let (picture, [left, top, ..]) = viewport.draw(&OneCell).unwrap();
            let lit = picture.rgba.chunks(4).positions(|pixel| pixel[..3] == WHITE).collect_vec();
            let pixels = lit.iter().map(|index| {
                [
                    left + (index % picture.width) as f64 + 0.5,
                    top + (index / picture.width) as f64 + 0.5,
                ]
            });
            for axis in [0, 1] {
                let mean = pixels.clone().map(|pixel| pixel[axis]).sum::<f64>() / lit.len() as f64;
                assert!(
                    (mean - viewport.locate_cell(LIT_CELL)[axis]).abs() <= 0.51,
                    "{viewport:?}"
                );
            }
            assert!(pixels.map(|pixel| viewport.find_cell(pixel)).all(|cell| cell == LIT_CELL));
        }
    }
}
