//! The `lobby` program.

fn main() -> std::process::ExitCode {
    grid_cli::main(&lobby::cli::LOBBY)
}
