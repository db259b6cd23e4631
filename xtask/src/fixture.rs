//! Runs one fixture.

use std::iter::once;
use std::path::{MAIN_SEPARATOR, Path};

use grid_cli::Puzzle;
use itertools::Itertools;

use crate::answers::Answer;
use crate::solver::{self, Crash, Output};

/// States that take more bytes than this are too long to review, and are shown as counts.
const MAX_PREVIEW_BYTES: usize = 4000;

pub struct Fixture<'a> {
    pub puzzle: &'static Puzzle,
    pub directory: &'a Path,
    pub file: &'a str,
}

impl Fixture<'_> {
    /// Returns the transcript of all runs, and a message for each `known` answer that is not met.
    pub fn check(&self, known: &[Answer]) -> Result<(String, Vec<String>), Crash> {
        let (mut transcripts, mut failures, mut is_valid) = (Vec::new(), Vec::new(), true);
        for options in once("").chain(known.iter().map(|answer| &*answer.options)).unique() {
            let output = self.run(options)?;
            let answers = known.iter().filter(|answer| answer.options == options);
            failures.extend(answers.filter_map(|answer| answer.check(&output).err()));
            transcripts.push(self.format_transcript(options, &output));
            is_valid &= !options.is_empty() || output.exit != 2;
        }
        // Files in `as-saved` only format another fixture's cells differently.
        if is_valid && self.get_checked_input().is_none() && !self.file.starts_with("as-saved/") {
            transcripts.extend(self.create_preview()?);
        }
        Ok((transcripts.join("\n"), failures))
    }

    /// Returns the transcript of the first two steps.
    fn create_preview(&self) -> Result<Option<String>, Crash> {
        for view in ["trace", "counts"] {
            let options = format!("--{} 2 --{view}", self.puzzle.exercise.terms.steps);
            let output = self.run(&options)?;
            if output.exit == 0 && output.out.len() <= MAX_PREVIEW_BYTES {
                return Ok(Some(self.format_transcript(&options, &output)));
            }
        }
        Ok(None)
    }

    /// For `NAME.ANYTHING.actual`, which is a program's output, the input `NAME.txt`.
    fn get_checked_input(&self) -> Option<String> {
        let (name, _) = self.file.strip_suffix(".actual")?.rsplit_once('.')?;
        Some(format!("{name}.txt"))
    }

    fn create_args(&self, directory: &str, options: &str) -> Vec<String> {
        let file = format!("{directory}{}", self.file);
        let files = match self.get_checked_input() {
            Some(input) => vec![format!("{directory}{input}"), "--check".into(), file],
            None => vec![file],
        };
        files.into_iter().chain(options.split_whitespace().map(String::from)).collect()
    }

    /// Runs the solver as if from its directory.
    fn run(&self, options: &str) -> Result<Output, Crash> {
        let directory = format!("{}{MAIN_SEPARATOR}", self.directory.display());
        let Output { exit, out, err } =
            solver::run(self.puzzle, self.create_args(&directory, options))?;
        Ok(Output { exit, out: out.replace(&directory, ""), err: err.replace(&directory, "") })
    }

    fn format_transcript(&self, options: &str, Output { exit, out, err }: &Output) -> String {
        let exit = if *exit == 0 { String::new() } else { format!("[exit {exit}]\n") };
        let command = self.create_args("", options).join(" ");
        format!("$ {} {command}\n{out}{err}{exit}", self.puzzle.exercise.name)
    }
}
