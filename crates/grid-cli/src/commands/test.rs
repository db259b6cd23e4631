//! `--test`: grades a program by running its command on many inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grid_check::grading::{LineFormat, Plan};
use grid_check::report::{Action, GradeReport};
use grid_core::text::{Source, escape_controls};
use itertools::{Itertools, chain};

use super::describe_action;
use super::suite::{GradeJson, SuiteOptions, run_grader, save_failing_input};
use crate::arguments::create_parser;
use crate::error::Error;
use crate::json::to_json_line;
use crate::runner::format_path;
use crate::runner::input_search::find_fixed_input;
use crate::runner::program::ProgramRunner;
use crate::save::OutputFile;
use crate::signals::defer_signals;
use crate::{Exit, Puzzle, Terminal};

pub struct TestCommand {
    pub command_line: Vec<OsString>,
    pub input_path: Option<PathBuf>,
    pub suite: SuiteOptions,
    pub save: Option<PathBuf>,
    pub json: bool,
}

/// `args` is the tester's own command line, which a report may suggest to change.
pub fn test_program(
    puzzle: &Puzzle,
    command: &TestCommand,
    args: &[OsString],
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    let TestCommand { command_line, input_path, suite, .. } = command;
    let plan = &create_plan(puzzle, command, terminal)?;
    let inputs = chain!(&suite.files, input_path).cloned().collect_vec();
    let output_file = command
        .save
        .as_deref()
        .map(|path| OutputFile::open(path, &["txt"], &inputs))
        .transpose()?;
    let grade = &defer_signals(|| {
        let runner = ProgramRunner::new(command_line, input_path.as_deref())?;
        run_grader(plan, terminal.shows_progress, |request| runner.run(request))
    })?;
    save_failing_input(output_file, grade)?;

    let describe_action = &|action| match (action, input_path) {
        (Action::ReadInput, Some(path)) => format!(
            "That is in {}, with the line ends of your own file. Check the path, and how you split the lines.",
            format_path(path)
        ),
        _ => describe_action(puzzle, action),
    };
    let mut result = match command.json {
        true => to_json_line(&GradeJson::new(grade)),
        false => GradeReport { plan, grade, describe_action }.to_string(),
    };
    if !command.json && input_path.is_none() {
        let path = find_fixed_input(plan, grade, command_line);
        result.extend(path.map(|path| suggest_input_path(puzzle, &path, args, command_line)));
    }
    let exit = terminal.print_result(grade.outcome.into(), result)?;
    if let Some(option) = find_own_option(puzzle, command_line) {
        terminal.print_message(format_args!(
            "note: {option} was passed to your program. If it is meant for {}, put it before --test.",
            puzzle.exercise.name
        ));
    }
    Ok(exit)
}

fn create_plan(
    puzzle: &Puzzle,
    command: &TestCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Plan<'static>, Error> {
    let mut steps = None;
    if command.command_line.iter().any(|word| word.to_string_lossy().contains("{steps}")) {
        let step_count = command.suite.jobs.iter().filter_map(|job| job.steps()).max();
        steps = Some(step_count.ok_or(Error::NoStepCount(puzzle.exercise.terms.steps))?);
    }
    let mut plan = command.suite.create_plan(puzzle, steps, terminal)?;
    if let Some(path) = command.input_path.as_deref().filter(|path| path.is_file()) {
        plan.line_format = LineFormat::detect(&Source::open(path)?.text());
    }
    Ok(plan)
}

/// Returns a paragraph with the command `args`, with `--input-path` added before `--test`.
fn suggest_input_path(
    puzzle: &Puzzle,
    path: &Path,
    args: &[OsString],
    command_line: &[OsString],
) -> String {
    let own_args =
        args[1..].iter().take_while(|arg| !arg.as_encoded_bytes().starts_with(b"--test"));
    let added = ["--input-path".into(), path.into(), "--test".into()];
    let mut words = chain!(own_args, &added, command_line).map(|word| {
        let word = escape_controls(&word.to_string_lossy());
        shlex::try_quote(&word).expect("zero bytes are escaped").into_owned()
    });
    let (program, file) = (puzzle.exercise.name, format_path(path));
    format!(
        "\nIf your program always opens {file}, test it with:\n\n    {program} {}\n",
        words.join(" ")
    )
}

/// Returns the first word of `command_line` that is one of the tester's options, unless the program
/// is one of ours.
fn find_own_option(puzzle: &Puzzle, command_line: &[OsString]) -> Option<String> {
    let parser = create_parser(puzzle);
    let is_own = |word: &&str| {
        let name = word.strip_prefix("--").and_then(|option| option.split('=').next());
        name.is_some() && parser.get_arguments().any(|argument| argument.get_long() == name)
    };
    let is_same_program =
        Path::new(&command_line[0]).file_stem().is_some_and(|it| it == puzzle.exercise.name);
    let mut words = command_line[1..].iter().filter_map(|word| word.to_str());
    words.find(is_own).filter(|_| !is_same_program).map(escape_controls)
}
