//! The temporary directory in which one solution is compiled and run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use grid_check::Exercise;
use grid_check::grading::{Plan, RunEnd, TestCase};
use grid_core::text::{Source, escape_controls};
use itertools::Itertools;
use tempfile::TempDir;

use super::language::{COPY_STEM, DRIVER_STEM, Language, find_language};
use super::protocol::{Driver, Record, RecordReader};
use crate::runner::process::{Process, create_command};
use crate::runner::{RunError, create_private_directory, format_path};

/// A compiler, or a runtime that has not reached the solution, takes seconds. This stops one that hangs.
const TOOLCHAIN_TIMEOUT: Duration = Duration::from_mins(2);

/// The most lines of a broken toolchain's message that are shown.
const MAX_MESSAGE_LINES: usize = 10;

pub struct Workspace<'a> {
    exercise: &'a Exercise,
    language: &'static Language,
    source: String,
    source_path: PathBuf,
    /// The spellings of the function's name, with any that starts a line of `source` first.
    names: Vec<String>,
    /// The absolute path of `_directory`.
    root: PathBuf,
    _directory: TempDir,
}

impl<'a> Workspace<'a> {
    pub fn create(plan: &Plan<'a>, path: &Path) -> Result<Self, RunError> {
        let source = Source::open(path)?.text().into_owned();
        let language =
            find_language(path).ok_or_else(|| RunError::UnknownLanguage(format_path(path)))?;
        let mut names = plan.list_function_names();
        names.sort_by_key(|name| !source.lines().any(|line| line.starts_with(name)));
        // Runtimes report paths without links. On Windows, they do not accept the canonical form.
        let source_path =
            if cfg!(windows) { path::absolute(path) } else { fs::canonicalize(path) }?;
        let directory = create_private_directory()?;
        let root = path::absolute(directory.path())?;
        fs::write(
            root.join(DRIVER_STEM).with_extension(language.extensions[0]),
            language.driver_source,
        )?;
        Ok(Self {
            exercise: plan.exercise,
            language,
            source,
            source_path,
            names,
            root,
            _directory: directory,
        })
    }

    /// Compiles the solution if its language needs that, and returns how the compiler rejects it.
    pub fn compile(&self) -> Result<Option<RunEnd>, RunError> {
        let Some(compiler) = &self.language.compiler else { return Ok(None) };
        // The compiler's messages quote the unmodified copy.
        fs::write(self.root.join(self.get_copy_name()), &self.source)?;
        fs::create_dir(self.root.join("rewritten"))?;
        fs::write(
            self.root.join("rewritten").join(self.get_copy_name()),
            (compiler.rewrite)(&self.source),
        )?;

        let mut process = self.spawn(compiler.command, &[], Stdio::null())?;
        let output = process.wait_for_exit(TOOLCHAIN_TIMEOUT)?;
        let message = output.stderr + &output.stdout;
        let is_in_driver = message.trim_start().starts_with(DRIVER_STEM);
        let has_location = message.contains(&format!(".{}:", self.language.extensions[0]));
        let end = match output.end {
            RunEnd::Exited => return Ok(None),
            RunEnd::Crashed(_) if has_location && !is_in_driver => RunEnd::LoadFailed(message),
            // The driver can fail only where it names the function.
            RunEnd::Crashed(_) if is_in_driver && message.contains(COPY_STEM) => {
                match message.contains("Not in scope") {
                    true => RunEnd::FunctionMissing,
                    false => RunEnd::LoadFailed(format!(
                        "{} must take a path, and return an integer. Declare its type so.",
                        self.names[0]
                    )),
                }
            }
            _ => return Err(create_toolchain_error(compiler.command, &message)),
        };
        Ok(Some(end))
    }

    /// Starts a driver that calls the function on `cases`, and waits until its runtime works.
    pub fn start_driver(&self, cases: &[TestCase]) -> Result<Driver, RunError> {
        let (results_path, example_path) =
            (self.root.join("results"), self.root.join(self.exercise.example_file_name));
        let records = RecordReader::create(&results_path)?;
        fs::write(&example_path, self.exercise.example)?;
        let stdin = File::open(&example_path)?;
        let mut arguments =
            Vec::from([results_path, self.source_path.clone(), example_path].map(OsString::from));
        arguments.push(self.names.join(",").into());
        // Each input has its own path, since a solution may cache by path.
        for (index, case) in cases.iter().enumerate() {
            let path = self.root.join(format!("input-{index}.txt"));
            fs::write(&path, &case.text)?;
            arguments.push(OsString::from_iter([
                OsString::from(case.steps.iter().join("") + ":"),
                path.into(),
            ]));
        }
        let mut driver = Driver {
            process: self.spawn(self.language.command, &arguments, stdin.into())?,
            records,
        };
        match driver.wait_for_record(TOOLCHAIN_TIMEOUT)? {
            Ok(Record::Started) => Ok(driver),
            _ => {
                let message = driver.process.take_output(RunEnd::Exited).stderr;
                Err(create_toolchain_error(self.language.command, &message))
            }
        }
    }

    /// Returns `message` with the user's file name in place of its copy's, without directories, and
    /// without the driver's stack frames.
    pub fn restore_file_names(&self, message: &str) -> String {
        let lines = message.split_inclusive('\n').filter(|line| !line.contains(DRIVER_STEM));
        let mut message =
            String::from_iter(lines).replace("file://", "").replace("?unmodified", "");
        for directory in
            [self.get_source_directory(), &self.root].into_iter().filter(|it| it.parent().is_some())
        {
            message = message.replace(&*(directory.to_string_lossy() + MAIN_SEPARATOR_STR), "");
        }
        let file_name = self.source_path.file_name().unwrap_or_default().to_string_lossy();
        let rewritten = Path::new("rewritten").join(self.get_copy_name());
        message
            .replace(&*rewritten.to_string_lossy(), &file_name)
            .replace(&self.get_copy_name(), &file_name)
    }

    fn get_copy_name(&self) -> String {
        format!("{COPY_STEM}.{}", self.language.extensions[0])
    }

    fn get_source_directory(&self) -> &Path {
        self.source_path.parent().expect("it is the absolute path of a file")
    }

    /// Starts the command `template`, with its placeholders replaced and `arguments` appended.
    fn spawn(
        &self,
        template: &[&'static str],
        arguments: &[OsString],
        stdin: Stdio,
    ) -> Result<Process, RunError> {
        let expand_word = |word: &str| match word.split_once('{') {
            Some((prefix, "source}")) => {
                OsString::from_iter([prefix.as_ref(), self.get_source_directory().as_os_str()])
            }
            Some((prefix, "function}")) => format!("{prefix}{}", self.names[0]).into(),
            _ => word.strip_prefix("./").map_or(word.into(), |name| self.root.join(name).into()),
        };
        let mut command = create_command(&expand_word(template[0]));
        command.args(template[1..].iter().map(|word| expand_word(word))).args(arguments);
        command.current_dir(&self.root).env("TMPDIR", &self.root).stdin(stdin);
        let language = self.language.name;
        Process::spawn(command).map_err(|cause| RunError::MissingToolchain {
            language,
            program: template[0],
            cause,
        })
    }
}

fn create_toolchain_error(command: &[&'static str], message: &str) -> RunError {
    let lines = message.trim().lines().take(MAX_MESSAGE_LINES);
    RunError::BrokenToolchain {
        program: command[0],
        message: lines.map(escape_controls).join("\n"),
    }
}
