//! Unit tests, which need private items to select each SIMD level.

mod grammar;
mod oracle;
