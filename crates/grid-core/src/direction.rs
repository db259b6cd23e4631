//! The eight directions of a square grid.

/// The offset of a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    /// Columns to the right: -1, 0 or 1.
    pub dx: isize,
    /// Rows down: -1, 0 or 1.
    pub dy: isize,
}

#[expect(missing_docs, reason = "the names are self-explanatory")]
impl Direction {
    pub const UP_LEFT: Self = Self::new(-1, -1);
    pub const UP: Self = Self::new(0, -1);
    pub const UP_RIGHT: Self = Self::new(1, -1);
    pub const LEFT: Self = Self::new(-1, 0);
    pub const HERE: Self = Self::new(0, 0);
    pub const RIGHT: Self = Self::new(1, 0);
    pub const DOWN_LEFT: Self = Self::new(-1, 1);
    pub const DOWN: Self = Self::new(0, 1);
    pub const DOWN_RIGHT: Self = Self::new(1, 1);

    /// All directions except [`HERE`](Self::HERE), in row-major order.
    pub const ALL: [Self; 8] = [
        Self::UP_LEFT,
        Self::UP,
        Self::UP_RIGHT,
        Self::LEFT,
        Self::RIGHT,
        Self::DOWN_LEFT,
        Self::DOWN,
        Self::DOWN_RIGHT,
    ];

    /// Creates the offset of `dx` columns to the right and `dy` rows down.
    #[cfg_attr(optimised, inline(always))]
    pub const fn new(dx: isize, dy: isize) -> Self {
        Self { dx, dy }
    }

    /// Returns the negated offset.
    #[cfg_attr(optimised, inline(always))]
    pub const fn opposite(self) -> Self {
        Self::new(-self.dx, -self.dy)
    }

    /// Returns the row-major index in a 3x3 stencil.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) const fn stencil_index(self) -> usize {
        (3 * (self.dy + 1) + self.dx + 1) as usize
    }

    /// Returns the index in [`ALL`](Self::ALL).
    #[cfg_attr(optimised, inline(always))]
    pub const fn index(self) -> usize {
        let index = self.stencil_index();
        if index > Self::HERE.stencil_index() { index - 1 } else { index }
    }
}
