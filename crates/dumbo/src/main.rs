//! The `dumbo` program.

fn main() -> std::process::ExitCode {
    grid_cli::main(&dumbo::cli::DUMBO)
}
