//! Tile coordinates, and the steps between tiles.

use std::iter::repeat_n;

/// A step to a neighbouring tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are self-explanatory")]
pub enum Step {
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Step {
    /// The six steps. The opposite of the step at index `i` is at `(i + 3) % 6`.
    pub const ALL: [Self; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// Returns the step's spelling in an input.
    pub fn name(self) -> &'static str {
        ["e", "se", "sw", "w", "nw", "ne"][self as usize]
    }
}

/// A tile's axial coordinates, relative to the tile where all walks start. These are the skewed
/// axes of Golly's hexagonal rules. They wrap at the limits of `i32`, which no walk can reach.
///
/// ```text
///      nw (-1,-1)   ne (0,-1)
///  w (-1,0)    (0,0)     e (1,0)
///      sw (0,1)     se (1,1)
/// ```
///
/// Tiles are in row-major order: by `y`, and then by `x`.
///
/// ```
/// use lobby::{Floor, Tile};
///
/// let days = "esese".parse::<Floor>()?.simulate();
/// assert!(days.black_tiles().eq([Tile { x: 3, y: 2 }]));
/// # Ok::<(), lobby::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// Rows to the south.
    pub y: i32,
    /// Steps to the east, from the line that runs south-west through the start.
    pub x: i32,
}

impl Tile {
    /// The tile where all walks start.
    pub const START: Self = Self { x: 0, y: 0 };

    /// Returns the tile one `step` away.
    pub fn step(self, step: Step) -> Self {
        match step {
            Step::East => self.offset(1, 0),
            Step::SouthEast => self.offset(1, 1),
            Step::SouthWest => self.offset(0, 1),
            Step::West => self.offset(-1, 0),
            Step::NorthWest => self.offset(-1, -1),
            Step::NorthEast => self.offset(0, -1),
        }
    }

    #[inline]
    pub(crate) fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.wrapping_add(dx), y: self.y.wrapping_add(dy) }
    }

    /// Returns the text fragments of a shortest non-empty walk to this tile.
    pub(crate) fn iter_shortest_walk(self) -> impl Iterator<Item = &'static str> {
        let (x, y) = (i64::from(self.x), i64::from(self.y));
        let diagonal = if x.signum() == y.signum() { x.signum() * x.abs().min(y.abs()) } else { 0 };
        let segments = [
            (diagonal, Step::SouthEast, Step::NorthWest),
            (x - diagonal, Step::East, Step::West),
            (y - diagonal, Step::SouthWest, Step::NorthEast),
        ];
        let steps = segments.into_iter().flat_map(|(length, forward, backward)| {
            repeat_n(if length > 0 { forward } else { backward }, length.unsigned_abs() as usize)
        });
        steps.map(Step::name).chain((self == Self::START).then_some("ew"))
    }
}

/// Returns the `x` of the tile in column 0 of row `y`, in a grid whose odd rows are offset by half
/// a tile to the right.
pub(crate) fn skew(y: i64) -> i64 {
    (y + 1) >> 1
}
