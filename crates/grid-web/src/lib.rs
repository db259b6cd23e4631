//! The WebAssembly half of the web page. It adapts the other crates to JavaScript, and holds no rule.
//!
//! | module | exports |
//! |---|---|
//! | `puzzle` | the list of puzzles, and their inputs and answers |
//! | `player` | any state of a run as pixels, and its downloads |
//! | `report` | the check of an output, and the grade of a function |
//!
//! The other half is in `page/`. It calls these exports only in workers.

mod player;
mod puzzle;
mod report;
