//! Runs the command of `--test` on one input at a time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf};

use grid_check::grading::{RunEnd, RunOutput, RunRequest};
use itertools::Itertools;
use tempfile::TempDir;

use super::function::find_language;
use super::process::{Process, create_command};
use super::project::ProjectCopy;
use super::{RunError, create_private_directory, format_path};

/// The extensions of files that an interpreter or a launcher takes as its argument.
const SOURCE_EXTENSIONS: [&str; 13] =
    ["py", "js", "mjs", "cjs", "ts", "hs", "java", "sh", "rb", "pl", "lua", "php", "go"];

pub struct ProgramRunner<'a> {
    command_line: &'a [OsString],
    /// With `--input-path`, the copy that the program runs in.
    project: Option<ProjectCopy>,
    input_file: PathBuf,
    /// Holds `project` or `input_file`. It is the same for all runs, so a program may print the path.
    _directory: TempDir,
}

impl<'a> ProgramRunner<'a> {
    pub fn new(command_line: &'a [OsString], input_path: Option<&Path>) -> Result<Self, RunError> {
        let directory = create_private_directory()?;
        let path = std::path::absolute(directory.path())?;
        let project =
            input_path.map(|input_path| ProjectCopy::create(input_path, &path)).transpose()?;
        let input_file =
            project.as_ref().map_or(path.join("input.txt"), |it| it.input_file.clone());
        Ok(Self { command_line, project, input_file, _directory: directory })
    }

    pub fn run(&self, request: &RunRequest) -> Result<RunOutput, RunError> {
        // The previous run may have replaced the file with a link.
        _ = fs::remove_file(&self.input_file);
        fs::write(&self.input_file, &request.case.text)?;
        let words =
            self.command_line.iter().map(|word| self.expand_word(word, request)).collect_vec();
        let mut command = create_command(&words[0]);
        command.args(&words[1..]).stdin(File::open(&self.input_file)?);
        if let Some(project) = &self.project {
            // A virtual environment is used where it is, and must not be written.
            command.current_dir(&project.working_directory).env("PYTHONDONTWRITEBYTECODE", "1");
        }
        let mut process =
            Process::spawn(command).map_err(|cause| self.explain_spawn_error(cause))?;
        let mut output = process.wait_for_exit(request.timeout)?;
        if matches!(output.end, RunEnd::Crashed(_)) {
            self.check_scripts(&output.stderr)?;
            // Relative paths in a stack trace are shorter, and name the user's files and not their copies.
            let directory = self
                .project
                .as_ref()
                .map_or_else(std::env::current_dir, |it| Ok(it.working_directory.clone()))?;
            if directory.parent().is_some() {
                output.stderr = output
                    .stderr
                    .replace(&(directory.to_string_lossy() + MAIN_SEPARATOR_STR).into_owned(), "");
            }
        }
        Ok(output)
    }

    /// Replaces the placeholders in `word`. Forward slashes keep the path valid in a string literal.
    fn expand_word(&self, word: &OsString, request: &RunRequest) -> OsString {
        let word = self.project.as_ref().map_or(word.clone(), |project| project.map_argument(word));
        let Some(text) = word.to_str() else { return word };
        let path = self.input_file.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let steps = request.case.steps.unwrap_or(0).to_string();
        text.split("{{}}")
            .map(|part| part.replace("{steps}", &steps).replace("{}", &path))
            .join("{}")
            .into()
    }

    fn explain_spawn_error(&self, cause: io::Error) -> RunError {
        let path = Path::new(&self.command_line[0]);
        let program = format_path(path);
        if is_source_file(path) && path.is_file() {
            let alternative =
                find_language(path).map_or_default(|_| format!(", or use --grade {program}"));
            RunError::SourceFile { program, alternative }
        } else if cause.kind() == io::ErrorKind::NotFound
            && program.contains(' ')
            && self.command_line.len() == 1
        {
            RunError::QuotedCommand(program)
        } else {
            RunError::Spawn { program, cause }
        }
    }

    /// Fails if the error message `stderr` names a source file from the command that does not exist.
    fn check_scripts(&self, stderr: &str) -> Result<(), RunError> {
        let is_missing = |path: &&Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            is_source_file(path)
                && !name.contains([' ', '='])
                && !path.exists()
                && stderr.contains(&*name)
        };
        let missing = self.command_line[1..].iter().map(Path::new).find(is_missing);
        missing.map_or(Ok(()), |path| Err(RunError::MissingScript(format_path(path))))
    }
}

fn is_source_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| SOURCE_EXTENSIONS.iter().any(|it| extension == *it))
}
