//! The line of text under an image.

use std::collections::HashMap;

use crate::font::{get_glyph_width, rasterize_glyph};
use crate::{Theme, palette};

/// The most that a caption adds to an image's height, in pixels.
pub const MAX_HEIGHT: usize = 48;

/// Smaller text is hard to read, so a narrow image is widened for this height.
const MIN_HEIGHT: usize = 16;

/// An image is at least this many times as wide as its caption is tall, so the cells dominate.
const MIN_ASPECT_RATIO: usize = 20;

pub struct Caption {
    pub height: usize,
    /// The width that the longest text needs, with its margins.
    pub width: usize,
    /// The palette indices of each character, in row-major order.
    glyphs: HashMap<char, Vec<u8>>,
}

impl Caption {
    /// Fits texts of up to `max_length` characters under cells that are `image_width` pixels wide.
    pub fn new(theme: &Theme, max_length: usize, image_width: usize) -> Self {
        let get_width = |height| (max_length + 2) * get_glyph_width(height);
        let fits =
            |&height: &usize| get_width(height).max(height * MIN_ASPECT_RATIO) <= image_width;
        let height = (MIN_HEIGHT..=MAX_HEIGHT).rfind(fits).unwrap_or(MIN_HEIGHT);
        let to_index = |coverage| palette::get_index(theme.styles.len(), coverage, 0.0);
        let draw =
            |symbol| (symbol, rasterize_glyph(symbol, height).into_iter().map(to_index).collect());
        Self { height, width: get_width(height), glyphs: (' '..='z').map(draw).collect() }
    }

    /// Draws `text` into `pixels`, the last `self.height` rows of an image.
    pub fn draw(&self, text: &str, pixels: &mut [u8]) {
        let (glyph_width, width) = (get_glyph_width(self.height), pixels.len() / self.height);
        for (column, symbol) in (1..).zip(text.chars()) {
            let glyph = self.glyphs.get(&symbol).map_or_default(Vec::as_slice);
            for (row, glyph_row) in pixels.chunks_mut(width).zip(glyph.chunks(glyph_width)) {
                row[column * glyph_width..][..glyph_width].copy_from_slice(glyph_row);
            }
        }
    }
}
