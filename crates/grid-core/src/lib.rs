//! What the `seating`, `dumbo` and `lobby` solvers share. It has four areas:
//!
//! | area | module |
//! |---|---|
//! | the public types | here: [`Simulation`] steps a run, and [`Grid`] shows its cells |
//! | parsing an input | [`text`] |
//! | stepping many cells at once | [`bits`] |
//! | solving a job of any puzzle | [`job`] |

pub mod bits;
mod direction;
mod grid;
pub mod job;
mod rng;
mod simulation;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
#[cfg(feature = "threads")]
pub mod threads;
mod window;

pub use direction::Direction;
pub use grid::{Grid, Neighbour, Point, append_hexagonal_row};
pub use rng::Rng;
pub use simulation::{Cycle, Limit, MAX_INPUT_BYTES, MAX_RUN_BYTES, Search, Simulation};
pub use window::Window;
