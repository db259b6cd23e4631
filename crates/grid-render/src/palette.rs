//! The indexed colours of an image.
//!
//! Index 0 is the background. Each style then has a ramp from there to its colour, and on to the
//! colour of its label. The caption's ramp and the origin's marker follow. A higher index is on top.

use crate::Theme;

/// The entries from the background to a style's colour.
const CELL_SHADES: usize = 16;

/// The entries from a style's colour to that of its label. Few shades keep a GIF small.
const LABEL_SHADES: usize = 3;

const RAMP_LENGTH: usize = CELL_SHADES + LABEL_SHADES;

const MARKER_COLOUR: [u8; 3] = [226, 40, 48];

/// Above this luma, dark text has more contrast than light text.
const MAX_DARK_LUMA: f32 = 150.0;

/// Returns the red, green and blue of each index.
pub fn create_palette(theme: &Theme) -> Vec<u8> {
    let colours =
        theme.styles.iter().map(|style| style.colour).chain([get_text_colour(theme.background)]);
    let ramps = colours.flat_map(|colour| {
        let label_ramp = interpolate(colour, get_text_colour(colour), LABEL_SHADES);
        interpolate(theme.background, colour, CELL_SHADES).chain(label_ramp)
    });
    [theme.background].into_iter().chain(ramps).chain([MARKER_COLOUR]).flatten().collect()
}

/// Returns the index for a pixel that a cell of `style_index` and its label cover by these fractions.
pub fn get_index(style_index: usize, cell_coverage: f32, label_coverage: f32) -> u8 {
    let quantize = |coverage: f32, shades: usize| (coverage * shades as f32).round() as usize;
    match (quantize(cell_coverage, CELL_SHADES), quantize(label_coverage, LABEL_SHADES)) {
        (0, _) => 0,
        (shade, 0) => (style_index * RAMP_LENGTH + shade) as u8,
        (_, shade) => (style_index * RAMP_LENGTH + CELL_SHADES + shade) as u8,
    }
}

pub fn get_marker_index(theme: &Theme) -> u8 {
    ((theme.styles.len() + 1) * RAMP_LENGTH + 1) as u8
}

/// Returns `count` evenly spaced colours after `from`, of which the last is `to`.
fn interpolate(from: [u8; 3], to: [u8; 3], count: usize) -> impl Iterator<Item = [u8; 3]> {
    let mix = move |index, channel: usize| {
        (usize::from(from[channel]) * (count - index) + usize::from(to[channel]) * index) / count
    };
    (1..=count).map(move |index| [0, 1, 2].map(|channel| mix(index, channel) as u8))
}

/// Returns near black or near white, whichever contrasts with the given background.
fn get_text_colour([red, green, blue]: [u8; 3]) -> [u8; 3] {
    let luma = 0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue);
    if luma > MAX_DARK_LUMA { [16, 18, 28] } else { [240, 242, 248] }
}
