//! `--save`: writes a file in the format that its extension names.

mod atomic_file;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use grid_core::Limit;
use grid_core::job::Solver;
use grid_core::text::escape_controls;
use grid_render::{Animation, RenderError, Renderer};

use self::atomic_file::AtomicFile;
use crate::Puzzle;
use crate::error::{Error, SaveError};

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Finishes `solver`, and saves its run to `target`, which must not be the file `input`.
/// `start_replay` returns a second solver of the same job.
pub fn save_run(
    puzzle: &Puzzle,
    solver: &mut Solver,
    start_replay: &dyn Fn() -> Result<Solver, Limit>,
    animation: Animation,
    target: &Path,
    input: &Path,
) -> Result<(), Error> {
    let file = OutputFile::open(target, &["gif", "png", puzzle.export_extension], &[input.into()])?;
    let renderer = Renderer { theme: puzzle.theme, terms: puzzle.exercise.terms };
    file.write_with(|out| {
        let result = if has_extension(target, "gif") {
            renderer.write_gif(solver, start_replay()?, animation, out)
        } else if has_extension(target, "png") {
            renderer.write_png(solver, out)
        } else {
            solver.finish()?;
            return Ok(solver.run().export(out)?);
        };
        result.map_err(|error| add_advice(puzzle, solver, error))
    })
}

/// Adds the options that avoid `error`, if there are any.
fn add_advice(puzzle: &Puzzle, solver: &Solver, error: RenderError) -> SaveError {
    let (option, extension) = (puzzle.exercise.terms.steps, puzzle.export_extension);
    let advice = match error {
        RenderError::TooManyCells(_) if solver.run().is_unbounded() => {
            format!("fewer --{option}, or --save with .{extension}")
        }
        RenderError::TooManyCells(_) => format!("--save with .{extension}"),
        RenderError::TooManyFrames { steps, interval } => {
            format!("--{option} {steps} --every {interval}")
        }
        _ => return SaveError::Render(error),
    };
    SaveError::TooLarge { error, advice }
}

/// The target of `--save`, validated before the work that produces its contents.
pub struct OutputFile {
    name: String,
    file: AtomicFile,
}

impl OutputFile {
    /// Fails unless `path` is writable, has one of `extensions`, and is none of the `inputs`.
    pub fn open(path: &Path, extensions: &[&str], inputs: &[PathBuf]) -> Result<Self, Error> {
        let name = escape_controls(&path.to_string_lossy());
        let file = match extensions {
            _ if extensions.iter().any(|it| has_extension(path, it)) => {
                AtomicFile::open(path, inputs)
            }
            [others @ .., last] if !others.is_empty() => {
                Err(SaveError::Extension(format!(".{} or .{last}", others.join(", ."))))
            }
            _ => Err(SaveError::Extension(format!(".{}", extensions.concat()))),
        };
        let file = file.map_err(|cause| Error::Save { file: name.clone(), cause })?;
        Ok(Self { name, file })
    }

    /// Replaces the file with what `write` produces, or leaves it unchanged if that fails.
    pub fn write_with(
        self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), SaveError>,
    ) -> Result<(), Error> {
        let write_and_commit = || {
            let mut out = BufWriter::new(&self.file.contents);
            write(&mut out)?;
            out.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(self.file.commit()?)
        };
        write_and_commit().map_err(|cause| Error::Save { file: self.name, cause })
    }
}
