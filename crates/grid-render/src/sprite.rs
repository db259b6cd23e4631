//! Rasterizes one cell, from the signed distance to its shape.

use itertools::{Itertools, iproduct};

use crate::font::{get_glyph_width, rasterize_glyph};
use crate::{Shape, Theme, palette};

/// Below this width in pixels, a cell is a plain square.
const MIN_SHAPED_WIDTH: usize = 4;

/// Below this width in pixels, a label is illegible.
const MIN_LABELLED_WIDTH: usize = 16;

/// The smallest diameter of a disc that holds a label, as a fraction of the cell's width.
const MIN_LABELLED_DIAMETER: f32 = 0.6;

/// The shades of an antialiased edge. Few keep a GIF small.
const EDGE_SHADES: f32 = 3.0;

/// The size at which cells are drawn.
#[derive(Clone, Copy)]
pub struct SpriteSize {
    /// The distance between columns, in pixels.
    pub cell_width: usize,
    /// The distance between rows, in pixels.
    pub cell_height: usize,
    /// A sprite is this many cells wide and tall, so that it can overlap its neighbours.
    pub span: usize,
}

impl SpriteSize {
    /// Returns the size for cells of at most `max_width` pixels.
    pub fn new(theme: &Theme, max_width: usize) -> Self {
        let (mut cell_width, mut cell_height) = (max_width, max_width);
        if theme.is_hexagonal() && max_width > 1 {
            // Odd rows are offset by half a cell, and rows of hexagons interlock.
            cell_width -= cell_width % 2;
            cell_height = (cell_width as f32 * 0.75_f32.sqrt()).round() as usize;
        }
        Self { cell_width, cell_height, span: if cell_width < MIN_SHAPED_WIDTH { 1 } else { 2 } }
    }

    /// Returns the palette indices of the sprite for `style_index`, in row-major order.
    pub fn rasterize(self, theme: &Theme, style_index: usize) -> Vec<u8> {
        let Self { cell_width, cell_height, span } = self;
        let style = theme.styles[style_index];
        let is_labelled = theme.shows_symbols && cell_width >= MIN_LABELLED_WIDTH;
        let shape = match style.shape {
            Shape::Disc(size) if is_labelled => {
                Shape::Disc(MIN_LABELLED_DIAMETER + size * (1.0 - MIN_LABELLED_DIAMETER))
            }
            shape => shape,
        };
        let mut label = vec![0.0; span * cell_height * span * cell_width];
        if is_labelled {
            let height = cell_width * 3 / 4;
            let (width, glyph) =
                (get_glyph_width(height), rasterize_glyph(style.symbol.into(), height));
            for (y, row) in (cell_height - height / 2..).zip(glyph.chunks(width)) {
                label[y * span * cell_width + cell_width - width / 2..][..width]
                    .copy_from_slice(row);
            }
        }
        let pixels = iproduct!(0..span * cell_height, 0..span * cell_width);
        let coverages =
            pixels.map(|(y, x)| if span == 1 { 1.0 } else { self.get_coverage(shape, x, y) });
        coverages
            .zip_eq(label)
            .map(|(cell, label)| palette::get_index(style_index, cell, label))
            .collect()
    }

    /// Returns the fraction of pixel (`x`, `y`) of a sprite that `shape` covers.
    fn get_coverage(self, shape: Shape, x: usize, y: usize) -> f32 {
        let (width, height) = (self.cell_width as f32, self.cell_height as f32);
        let (x, y) = ((x as f32 + 0.5 - width).abs(), (y as f32 + 0.5 - height).abs());
        let antialias =
            |distance: f32| ((0.5 - distance).clamp(0.0, 1.0) * EDGE_SHADES).round() / EDGE_SHADES;
        match shape {
            Shape::Disc(size) => antialias(x.hypot(y) - size * width / 2.0),
            Shape::RoundedSquare(size) => {
                let (inset, radius) = (size * width * 0.3, size * width * 0.2);
                antialias((x - inset).max(0.0).hypot((y - inset).max(0.0)) - radius)
            }
            Shape::Glow => (1.0 - (x.hypot(y) / width - 0.35) / 0.65).clamp(0.0, 1.0).powi(3),
            Shape::Hexagon => {
                let diagonal = x / 2.0 + y * 0.75 * width / height;
                antialias(x.max(diagonal) - width / 2.0 + (width / 30.0).max(0.4))
            }
        }
    }
}
