//! The front end, on a puzzle of the tests' own. The two `_program.rs` files are programs that they run.

mod grade_command;
mod life;
mod options;
#[cfg(target_os = "linux")]
mod process;
mod test_command;
