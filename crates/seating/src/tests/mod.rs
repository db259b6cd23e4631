//! Unit tests, which need private items to select each SIMD level.

mod errors;
mod grammar;
mod oracle;
