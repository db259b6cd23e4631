//! Glyphs of any size, by bilinear scaling of one raster of Noto Sans Mono.

use itertools::iproduct;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

const WEIGHT: FontWeight = FontWeight::Bold;
const RASTER: RasterHeight = RasterHeight::Size32;

/// Returns the width in pixels of a glyph that is `height` pixels tall.
pub fn get_glyph_width(height: usize) -> usize {
    (get_raster_width(WEIGHT, RASTER) * height).div_ceil(RASTER.val())
}

/// Returns the coverage of each pixel of `symbol`, from 0 to 1, in row-major order.
pub fn rasterize_glyph(symbol: char, height: usize) -> Vec<f32> {
    let raster = get_raster(symbol, WEIGHT, RASTER);
    let sample = |x: f32, y: f32| {
        let raster = raster.as_ref().filter(|_| x >= 0.0 && y >= 0.0);
        f32::from(raster.and_then(|it| it.pixel(x as usize, y as usize)).unwrap_or(0)) / 255.0
    };
    let scale = RASTER.val() as f32 / height as f32;
    let get_coverage = |(y, x): (usize, usize)| {
        let [x, y] = [x, y].map(|index| (index as f32 + 0.5) * scale - 0.5);
        let corners = iproduct!([x.floor(), x.floor() + 1.0], [y.floor(), y.floor() + 1.0]);
        let terms =
            corners.map(|(u, v)| sample(u, v) * (1.0 - (x - u).abs()) * (1.0 - (y - v).abs()));
        // Enlarging blurs the outline, so the contrast is raised by the same factor.
        ((terms.sum::<f32>() - 0.5) / scale.min(1.0) + 0.5).clamp(0.0, 1.0)
    };
    iproduct!(0..height, 0..get_glyph_width(height)).map(get_coverage).collect()
}
