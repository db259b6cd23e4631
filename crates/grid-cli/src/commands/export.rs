//! `--export-tests`: writes the test cases of `--grade` for another judge.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grid_check::grading::{Plan, TestCase};
use itertools::Itertools;
use serde_json::json;

use super::suite::SuiteOptions;
use crate::error::{Error, SaveError};
use crate::runner::format_path;
use crate::signals::defer_signals;
use crate::{Exit, Puzzle, Terminal};

pub struct ExportCommand {
    pub directory: PathBuf,
    pub function: Option<String>,
    pub suite: SuiteOptions,
}

pub fn export_tests(
    puzzle: &Puzzle,
    command: &ExportCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    let plan = command.suite.create_function_plan(puzzle, command.function.as_deref(), terminal)?;
    let cases = plan.list_cases();
    (!cases.is_empty()).ok_or(Error::NoTestCases)?;
    let files = format_files(&plan, &cases)?;
    defer_signals(|| write_new_files(&command.directory, &files))?;
    let directory = format_path(&command.directory);
    terminal
        .print_result(Exit::Success, format_args!("Wrote {} tests to {directory}.\n", cases.len()))
}

/// Returns the name and the contents of each input, of `answers.csv` and of `suite.yaml`.
fn format_files(plan: &Plan<'_>, cases: &[TestCase]) -> io::Result<Vec<(String, Vec<u8>)>> {
    let texts = cases.iter().map(|case| &case.text).unique().collect_vec();
    let format_name = |index: usize| format!("input{:02}.txt", index + 1);
    // TESTed converts a name in snake case to each language's convention.
    let function = plan.list_function_names().pop().unwrap_or_default();
    let mut answers = csv::Writer::from_writer(Vec::new());
    answers.write_record(["file", "steps", "answer"])?;
    // A JSON string is a YAML string too.
    let mut suite = format!("- tab: {}\n  testcases:\n", json!(plan.exercise.name)).into_bytes();
    for case in cases {
        let name = format_name(texts.iter().take_while(|&&text| *text != case.text).count());
        let answer = plan
            .solve_case(case)
            .and_then(|results| results[0].answer.number())
            .expect("it is graded");
        answers.serialize((&name, case.steps, answer))?;
        let steps = case.steps.map_or_default(|steps| format!(", {steps}"));
        writeln!(
            suite,
            "    - expression: {}",
            json!(format!("{function}({}{steps})", json!(name)))
        )?;
        writeln!(suite, "      return: {answer}")?;
        writeln!(suite, "      input_files:")?;
        writeln!(suite, "        - path: {}", json!(name))?;
        writeln!(suite, "          content: {}", json!(case.text))?;
    }
    let answers = answers.into_inner().map_err(|error| error.into_error())?;
    let inputs =
        texts.iter().enumerate().map(|(index, text)| (format_name(index), text.as_bytes().into()));
    Ok(inputs.chain([("answers.csv".into(), answers), ("suite.yaml".into(), suite)]).collect())
}

/// Creates all `files` in `directory`, or none if one exists or cannot be written.
fn write_new_files(directory: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
    let to_error = |path: &Path, error: io::Error| Error::Save {
        file: format_path(path),
        cause: SaveError::Io(error),
    };
    fs::create_dir_all(directory).map_err(|error| to_error(directory, error))?;
    let mut created = Vec::new();
    let result = files.iter().try_for_each(|(name, contents)| {
        let path = directory.join(name);
        let file = File::create_new(&path).inspect(|_| created.push(path.clone()));
        file.and_then(|mut file| file.write_all(contents)).map_err(|error| to_error(&path, error))
    });
    result.inspect_err(|_| created.iter().for_each(|path| _ = fs::remove_file(path)))
}
