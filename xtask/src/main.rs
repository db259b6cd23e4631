//! `cargo xtask verify` checks every fixture against its known answers and its snapshot, and
//! `cargo xtask web` builds the page.

mod answers;
mod fixture;
mod report;
mod snapshot;
mod solver;
mod verify;
mod web;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use grid_cli::Puzzle;
use itertools::Itertools;

/// Every solver. Each has the directory of its name under `fixtures/`.
const PUZZLES: [&Puzzle; 3] = [&seating::cli::SEATING, &dumbo::cli::DUMBO, &lobby::cli::LOBBY];

fn main() -> ExitCode {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let root = match &env::args_os().skip(1).collect_vec()[..] {
        [task] if task == "verify" => workspace,
        [task, root] if task == "verify" => PathBuf::from(root),
        [task] if task == "web" => return web::build_page(&workspace),
        _ => {
            eprintln!("usage: cargo xtask verify [WORKSPACE]\n       cargo xtask web");
            return ExitCode::from(2);
        }
    };
    let root = std::path::absolute(root).expect("the current directory exists");
    if let Some(exit) = snapshot::restart_with_fixed_settings(&root) {
        return exit;
    }
    let report = verify::verify(&root.join("fixtures"), &root.join("xtask").join("snapshots"));
    println!("{report}");
    ExitCode::from(u8::from(!report.passed()))
}
