//! The appearance of a puzzle's cells.

use grid_core::Window;

/// An origin that would add more rows or columns than this is left out of an image.
const MAX_ORIGIN_DISTANCE: usize = 100;

/// The colours and shapes of a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// The RGB colour behind the cells.
    pub background: [u8; 3],
    /// At most 12 styles, the first for a blank cell. Where shapes overlap, the later one is on top.
    /// [`Shape::Glow`] does not apply at step 0, so its symbol needs a second style.
    pub styles: &'static [CellStyle],
    /// Whether a cell that is large enough is labelled with its symbol.
    pub shows_symbols: bool,
    /// Whether the cell in column 0 of row 0 has a ring.
    pub marks_origin: bool,
    /// The default number of steps from one frame of an animation to the next. If areas alternate
    /// between two states, 2 keeps them from flashing more often than WCAG 2.3.1 allows.
    pub frame_interval: u64,
}

impl Theme {
    /// Whether each odd row is offset by half a cell to the right.
    pub fn is_hexagonal(&self) -> bool {
        self.styles[0].shape == Shape::Hexagon
    }

    /// Returns `bounds`, extended to the origin if that is marked and near.
    pub fn include_origin(&self, bounds: Window) -> Window {
        let extended = bounds.union(Window { left: 0, top: 0, width: 1, height: 1 });
        let distance = (extended.width - bounds.width).max(extended.height - bounds.height);
        if self.marks_origin && distance <= MAX_ORIGIN_DISTANCE { extended } else { bounds }
    }

    /// Names the state of a cell with `symbol` after `step`, as in `empty` or `level 3`.
    pub fn describe_cell(&self, symbol: u8, step: u64) -> String {
        let name = self.styles[self.find_style(symbol, step)].name;
        let is_shared = self.styles.iter().filter(|style| style.name == name).count() > 1;
        if is_shared { format!("{name} {}", char::from(symbol)) } else { name.into() }
    }

    /// Returns the index in `styles` for `symbol` after `step`, or 0 for an unknown symbol.
    pub fn find_style(&self, symbol: u8, step: u64) -> usize {
        let applies = |style: &CellStyle| step > 0 || style.shape != Shape::Glow;
        self.styles.iter().position(|style| style.symbol == symbol && applies(style)).unwrap_or(0)
    }
}

/// The appearance of one symbol.
#[derive(Clone, Copy, Debug)]
pub struct CellStyle {
    /// The ASCII symbol.
    pub symbol: u8,
    /// The word for it in a legend. Consecutive styles may share one.
    pub name: &'static str,
    /// The RGB colour in an image.
    pub colour: [u8; 3],
    /// The shape in an image.
    pub shape: Shape,
    /// The colour in a terminal, from the palette of 256.
    pub ansi_colour: u8,
}

/// The shape of a cell in an image. Sizes are fractions of the cell's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A disc of this diameter.
    Disc(f32),
    /// A square of this width, with rounded corners.
    RoundedSquare(f32),
    /// A disc with a halo over the cells around it. A trace on a terminal has it in bold.
    Glow,
    /// A hexagon that fills the cell, except for a thin gap.
    Hexagon,
}
