//! The `seating` program.

fn main() -> std::process::ExitCode {
    grid_cli::main(&seating::cli::SEATING)
}
