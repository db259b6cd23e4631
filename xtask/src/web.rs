//! Builds the page: the crate as WebAssembly, then its bindings, and then one HTML file.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use itertools::Itertools;

const TARGET: &str = "wasm32-unknown-unknown";
const MIN_NODE_VERSION: u32 = 26;
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

#[derive(Debug, thiserror::Error)]
enum BuildError {
    #[error("the page needs more tools:{}", .0.iter().map(|advice| format!("\n    {advice}")).join(""))]
    MissingTools(Vec<String>),
    #[error("`{0}` failed")]
    Command(String),
}

pub fn build_page(workspace: &Path) -> ExitCode {
    match check_tools(workspace).and_then(|()| run_build(workspace)) {
        Ok(()) => {
            println!("{}", workspace.join("target/web/index.html").display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn check_tools(workspace: &Path) -> Result<(), BuildError> {
    // The program has to match the library exactly.
    let lock_file = fs::read_to_string(workspace.join("Cargo.lock")).unwrap_or_default();
    let mut lines = lock_file.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let version = lines.nth(1).and_then(|line| line.split('"').nth(1)).unwrap_or_default();
    let node_version = read_output("node --version");
    let node_major = node_version.trim_prefix('v').split('.').next().and_then(|it| it.parse().ok());
    let tools = [
        (
            Path::new(&read_output(&format!("rustc --print target-libdir --target {TARGET}")))
                .exists(),
            format!("rustup target add {TARGET}"),
        ),
        (
            read_output("wasm-bindgen --version") == format!("wasm-bindgen {version}"),
            format!("cargo install --locked wasm-bindgen-cli --version {version}"),
        ),
        (
            node_major >= Some(MIN_NODE_VERSION)
                && !read_output(&format!("{NPM} --version")).is_empty(),
            format!(
                "install Node.js {MIN_NODE_VERSION} or later, with npm, from https://nodejs.org"
            ),
        ),
    ];
    let missing =
        tools.into_iter().filter(|(is_present, _)| !is_present).map(|it| it.1).collect_vec();
    missing.is_empty().ok_or(BuildError::MissingTools(missing))
}

fn run_build(workspace: &Path) -> Result<(), BuildError> {
    let package = workspace.join("crates/grid-web");
    let steps = [
        (
            workspace,
            format!(
                "cargo build --locked -p grid-web --profile web --target {TARGET} --target-dir target"
            ),
        ),
        (
            workspace,
            format!(
                "wasm-bindgen --target web --remove-name-section --out-dir target/web/bindings target/{TARGET}/web/grid_web.wasm"
            ),
        ),
        (&package, format!("{NPM} ci --no-audit --no-fund --prefer-offline")),
        (&package, "node build.ts".into()),
    ];
    steps.into_iter().try_for_each(|(directory, line)| {
        let status = create_command(&line).current_dir(directory).status();
        status.is_ok_and(|status| status.success()).ok_or(BuildError::Command(line))
    })
}

/// Returns the trimmed standard output of `line`, which is empty if the program is missing.
fn read_output(line: &str) -> String {
    let output = create_command(line).output();
    output.map_or_default(|output| String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Splits `line` at its spaces.
fn create_command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}
