//! Draws the states of a grid automaton. It knows no puzzle, and opens no file.
//!
//! A puzzle describes its cells in a [`Theme`]. A `Painter` turns cells into palette indices, and a
//! [`Renderer`] encodes those as a PNG or a GIF. A [`Viewport`] draws any part of a state for a canvas.

mod caption;
mod font;
mod image;
mod painter;
mod palette;
mod sprite;
mod theme;
mod viewport;

pub use image::{Animation, RenderError, Renderer};
pub use theme::{CellStyle, Shape, Theme};
pub use viewport::{Camera, Picture, Viewport, draw_legend};
