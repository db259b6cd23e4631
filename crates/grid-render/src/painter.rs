//! Composites the sprites of a window of cells into indexed pixels.

use grid_core::{Grid, Window};
use itertools::{Itertools, iproduct};

use crate::sprite::SpriteSize;
use crate::{Theme, palette};

/// Rows of sprites are copied in chunks of this many pixels, which compiles to one vector move.
const CHUNK_SIZE: usize = 16;

/// The origin's marker has a radius of at least this many pixels, and this fraction of the width.
const MIN_MARKER_RADIUS: f32 = 5.0;
const MARKER_RADII_PER_WIDTH: f32 = 80.0;

/// Draws one window of a puzzle's cells at one size.
pub struct Painter<'a> {
    /// The width of the cells, in pixels.
    pub width: usize,
    /// The height of the cells, in pixels.
    pub height: usize,
    theme: &'a Theme,
    window: Window,
    size: SpriteSize,
    /// For each row of the sprites that is not blank: its index, and its chunks for each style.
    sprite_rows: Vec<(usize, Vec<Vec<[u8; CHUNK_SIZE]>>)>,
}

impl<'a> Painter<'a> {
    /// Prepares to draw `window` with cells of at most `max_cell_width` pixels, and at least 1.
    pub fn new(theme: &'a Theme, window: Window, max_cell_width: usize) -> Self {
        let size @ SpriteSize { cell_width, cell_height, span } =
            SpriteSize::new(theme, max_cell_width.max(1));
        let sprites = Vec::from_fn(theme.styles.len(), |index| size.rasterize(theme, index));
        let split_row = |y: usize| {
            let to_chunks = |sprite: &Vec<u8>| {
                let row = &sprite[y * span * cell_width..][..span * cell_width];
                let mut chunks = vec![[0; CHUNK_SIZE]; row.len().div_ceil(CHUNK_SIZE)];
                chunks.as_flattened_mut()[..row.len()].copy_from_slice(row);
                chunks
            };
            let rows = sprites.iter().map(to_chunks).collect_vec();
            rows.iter().flatten().any(|chunk| *chunk != [0; CHUNK_SIZE]).then_some((y, rows))
        };
        let odd_row_offset = if theme.is_hexagonal() { cell_width / 2 } else { 0 };
        let width = (window.width + span - 1) * cell_width + odd_row_offset;
        let height = (window.height + span - 1) * cell_height;
        let sprite_rows = (0..span * cell_height).filter_map(split_row).collect();
        Self { width, height, theme, window, size, sprite_rows }
    }

    /// Draws `cells`, the window after `step`, into `pixels`: `self.height` zeroed rows of at least
    /// `self.width` palette indices.
    pub fn paint(&self, cells: &Grid, step: u64, pixels: &mut [u8]) {
        let styles: [usize; 256] =
            std::array::from_fn(|symbol| self.theme.find_style(symbol as u8, step));
        let SpriteSize { cell_width, cell_height, span } = self.size;
        let stride = pixels.len() / self.height;
        let mut scanline = vec![0; stride + span * cell_width + CHUNK_SIZE];
        for ((row_index, row), (y, sprites)) in
            iproduct!(cells.rows().enumerate(), &self.sprite_rows)
        {
            let is_odd = (i64::from(self.window.top) + row_index as i64) % 2 != 0;
            let offset = if self.theme.is_hexagonal() && is_odd { cell_width / 2 } else { 0 };
            // Sprites that are `span` cells apart do not overlap, so they share a scanline.
            for first_column in 0..span {
                scanline.fill(0);
                let mut x = first_column * cell_width + offset;
                for &symbol in row.iter().skip(first_column).step_by(span) {
                    for (index, chunk) in sprites[styles[usize::from(symbol)]].iter().enumerate() {
                        scanline[x + index * CHUNK_SIZE..][..CHUNK_SIZE].copy_from_slice(chunk);
                    }
                    x += span * cell_width;
                }
                let target = &mut pixels[(row_index * cell_height + y) * stride..][..stride];
                target
                    .iter_mut()
                    .zip(&scanline)
                    .for_each(|(pixel, new)| *pixel = (*pixel).max(*new));
            }
        }
        if self.theme.marks_origin
            && self.window.columns().contains(&0)
            && self.window.rows().contains(&0)
        {
            self.mark_origin(pixels, stride);
        }
    }

    /// Draws a ring, which leaves the cell's colour visible.
    fn mark_origin(&self, pixels: &mut [u8], stride: usize) {
        let SpriteSize { cell_width, cell_height, span } = self.size;
        let [centre_x, centre_y] = [(self.window.left, cell_width), (self.window.top, cell_height)]
            .map(|(first, pitch)| (first.unsigned_abs() as f32 + span as f32 / 2.0) * pitch as f32);
        let min_radius = MIN_MARKER_RADIUS.max(stride as f32 / MARKER_RADII_PER_WIDTH);
        let radius = min_radius.max(0.42 * cell_width as f32);
        let get_range = |centre: f32, end: usize| {
            (centre - radius) as usize..((centre + radius).ceil() as usize).min(end)
        };
        for (y, x) in iproduct!(get_range(centre_y, self.height), get_range(centre_x, stride)) {
            let distance = (x as f32 + 0.5 - centre_x).hypot(y as f32 + 0.5 - centre_y);
            if (0.6 * radius..radius).contains(&distance) {
                pixels[y * stride + x] = palette::get_marker_index(self.theme);
            }
        }
    }
}
