//! Runs a user's solution for the grader. Nothing here is a sandbox.

pub mod function;
pub mod input_search;
mod process;
pub mod program;
mod project;

use std::io;
use std::path::Path;

use grid_core::text::{InputError, escape_controls};
use itertools::Itertools;
use tempfile::TempDir;

/// Why a solution could not be run at all. User-supplied text is already escaped for printing.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("cannot create a temporary directory in {}: {cause}; set {TEMP_VARIABLE} to a writable directory", format_path(&std::env::temp_dir()))]
    TempDirectory { cause: io::Error },
    #[error("cannot run {program}: {cause}")]
    Spawn { program: String, cause: io::Error },
    #[error("cannot run {0}: the whole command is one argument; remove the quotes around it")]
    QuotedCommand(String),
    #[error("cannot run {program}: it is a source file; put its interpreter first{alternative}")]
    SourceFile { program: String, alternative: String },
    #[error("cannot run the command: {0} does not exist")]
    MissingScript(String),
    #[error("--input-path {0} must be a file in the project, whose copy the program runs in")]
    InputPathOutsideProject(String),
    #[error(
        "--input-path runs the program in a copy of {0}, which exceeds the limit of {files} files or \
         {gib} GiB; move the program to a smaller directory",
        files = project::MAX_FILE_COUNT, gib = project::MAX_BYTES >> 30
    )]
    ProjectTooLarge(String),
    #[error(transparent)]
    Source(#[from] InputError),
    #[error(
        "cannot grade {0}: the name must end in .{extensions}; for any other program, use --test COMMAND",
        extensions = function::LANGUAGES.iter().flat_map(|language| language.extensions).join(", .")
    )]
    UnknownLanguage(String),
    #[error("cannot run {program}, which {language} needs: {cause}")]
    MissingToolchain { language: &'static str, program: &'static str, cause: io::Error },
    #[error(
        "{program} failed before it reached the solution; check its installation and version\n{message}"
    )]
    BrokenToolchain { program: &'static str, message: String },
    #[error("cannot run the solution: {0}")]
    Io(io::Error),
}

const TEMP_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub fn format_path(path: &Path) -> String {
    escape_controls(&path.to_string_lossy())
}

/// Creates a temporary directory that other users cannot read, since it holds hidden tests.
fn create_private_directory() -> Result<TempDir, RunError> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // tempfile's message would name a directory that was never created.
    let to_error = |error: io::Error| RunError::TempDirectory { cause: error.kind().into() };
    builder.prefix("grid-").tempdir().map_err(to_error)
}
