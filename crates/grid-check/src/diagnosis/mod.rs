//! Explains the mismatches of a comparison, and combines both in a [`Verdict`].

mod diagnose;
mod mistake_run;
pub(crate) mod mistakes;
pub mod pattern;
mod verdict;
pub mod wrong_neighbours;

pub use self::diagnose::{Confidence, Diagnosis, GridMismatch, Mismatch, Observation};
pub use self::verdict::{Attempt, Status, Verdict, check};
