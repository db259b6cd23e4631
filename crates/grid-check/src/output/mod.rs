//! Compares a program's output with an answer key, in these stages:
//!
//! | stage | result |
//! |---|---|
//! | [`parse`] | every grid and number as a value, in columns |
//! | [`columns`], with [`series`] and [`align`] | for each series in a column, how far it follows a run |
//! | [`classify`] | one class for each value, and the jobs that are complete |
//! | [`mismatch`], with [`transform`] | the answers and series that are certainly incorrect |
//! | [`comparison`] | a summary, and its [`Outcome`] |

pub(crate) mod align;
pub(crate) mod classify;
pub(crate) mod columns;
pub(crate) mod comparison;
pub(crate) mod mismatch;
pub(crate) mod parse;
pub(crate) mod series;
mod transform;

pub use self::comparison::{Caveat, MatchingSeries, Outcome};
pub use self::parse::remove_escapes;
pub use self::transform::GridTransform;
