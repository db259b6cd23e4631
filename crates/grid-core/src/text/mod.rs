//! Input parsing. A [`Source`] decodes the bytes, and a [`Document`] skips any heading. A puzzle's
//! grammar parses the rest with [`tokens`] and [`spreadsheet`], and fills a [`GridBuilder`].

mod document;
mod error;
mod excerpt;
mod rows;
mod source;
pub mod spreadsheet;
mod syntax_error;
pub mod tokens;

pub use document::{Document, split_lines};
pub use error::{ParseError, Problem};
pub use excerpt::{Excerpt, escape_controls};
pub use rows::{GridBuilder, Row, check_cells};
pub use source::{InputError, Source, decode_text};
pub use syntax_error::{ParseResult, SyntaxError};
