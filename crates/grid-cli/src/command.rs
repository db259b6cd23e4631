//! Validates the arguments as one [`Command`].
//!
//! Each command takes the options that it uses out of [`Arguments`]. Any that remain would have no
//! effect, and are refused.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::FromArgMatches;
use clap::error::ErrorKind;
use grid_check::grading::Plan;
use grid_check::{Exercise, Scope};
use grid_core::job::Job;
use grid_render::Animation;

use crate::Puzzle;
use crate::arguments::{Arguments, PartSelection, create_parser};
use crate::commands::check::{AttemptSource, CheckCommand};
use crate::commands::export::ExportCommand;
use crate::commands::generate::GenerateCommand;
use crate::commands::grade::GradeCommand;
use crate::commands::solve::SolveCommand;
use crate::commands::suite::SuiteOptions;
use crate::commands::test::TestCommand;
use crate::save::has_extension;
use crate::terminal::is_stdin;
use crate::view::View;

const ONE_FILE_ONLY: &str =
    "--check, --answer, --trace, --counts, --watch and --save take one file";
const ONE_PART_ONLY: &str =
    "--answer, --trace, --counts, --watch, --save and a check of N steps take one part";

const ONE_FUNCTION_ONLY: &str = "each part has its own function; use --part 1 or --part 2";

pub enum Command {
    Solve(SolveCommand),
    Check(CheckCommand),
    Test(TestCommand),
    Grade(GradeCommand),
    Export(ExportCommand),
    Generate(GenerateCommand),
}

/// The error is the message for a conflict between options.
type Validated<T> = Result<T, &'static str>;

impl Command {
    /// Parses `args`, which start with the program's name.
    pub fn parse(puzzle: &Puzzle, args: &[OsString]) -> Result<Self, clap::Error> {
        let mut parser = create_parser(puzzle);
        let matches = parser.try_get_matches_from_mut(args)?;
        let implied_part = puzzle.part_option.and_then(|option| option.get_selection(&matches));
        let mut arguments = Arguments::from_arg_matches(&matches)?;
        select_jobs(puzzle.exercise, &mut arguments, implied_part)
            .and_then(|jobs| Self::from_arguments(puzzle, arguments, jobs))
            .map_err(|message| parser.error(ErrorKind::ArgumentConflict, message))
    }

    fn from_arguments(
        puzzle: &Puzzle,
        mut arguments: Arguments,
        jobs: Vec<Job>,
    ) -> Validated<Self> {
        let stdin_count = arguments.files.iter().filter(|file| is_stdin(file)).count();
        let command = if arguments.generate {
            arguments.part.is_none().ok_or("--generate makes one input for both parts")?;
            Self::Generate(GenerateCommand {
                size: arguments.size.take(),
                seed: arguments.seed.take(),
            })
        } else if let Some(command_line) = arguments.test.take() {
            Self::Test(take_test_command(&mut arguments, jobs, command_line)?)
        } else if let Some(submissions) = arguments.grade.take() {
            Self::Grade(take_grade_command(&mut arguments, jobs, submissions)?)
        } else if let Some(directory) = arguments.export_tests.take() {
            (jobs.len() == 1).ok_or(ONE_FUNCTION_ONLY)?;
            let function = arguments.function.take();
            Self::Export(ExportCommand {
                directory,
                function,
                suite: take_suite(&mut arguments, jobs),
            })
        } else if let Some(number) = arguments.answer {
            (jobs.len() == 1).ok_or(ONE_PART_ONLY)?;
            Self::Check(take_check_command(&mut arguments, &jobs, AttemptSource::Answer(number))?)
        } else if let Some(path) = arguments.check.take() {
            Self::Check(take_check_command(&mut arguments, &jobs, AttemptSource::File(path))?)
        } else {
            Self::Solve(take_solve_command(puzzle, &mut arguments, jobs)?)
        };
        arguments
            .every
            .is_none()
            .ok_or("--every needs --trace, --counts, --watch or --save with a .gif")?;
        arguments.fps.is_none().ok_or("--fps needs --watch or --save with a .gif")?;
        arguments.size.is_none().ok_or("--size needs --generate")?;
        arguments
            .seed
            .is_none()
            .ok_or("--seed needs --generate, --grade, --test or --export-tests")?;
        arguments.timeout.is_none().ok_or("--timeout needs --grade or --test")?;
        arguments.function.is_none().ok_or("--function needs --grade or --export-tests")?;
        (stdin_count <= 1).ok_or("standard input can be read only once")?;
        Ok(command)
    }
}

/// Merges `implied_part` into `arguments.part`, and returns the selected jobs.
fn select_jobs(
    exercise: &Exercise,
    arguments: &mut Arguments,
    implied_part: Option<PartSelection>,
) -> Validated<Vec<Job>> {
    let named_parts = arguments.part.map_or_default(PartSelection::to_parts);
    let mut step_counts = named_parts.iter().filter_map(|&part| exercise.get_job(part).steps());
    let has_step_conflict =
        arguments.steps.is_some_and(|given| step_counts.any(|steps| steps != given));
    let has_part_conflict =
        arguments.part.zip(implied_part).is_some_and(|(named, implied)| named != implied);
    (!has_step_conflict && !has_part_conflict)
        .ok_or("--part and another option name different jobs")?;

    arguments.part = arguments.part.or(implied_part);
    let default_parts = [exercise.default_part];
    let parts = arguments.part.map_or(&default_parts[..], |selection| selection.to_parts());
    let jobs = parts.iter().map(|&part| exercise.get_job(part));
    Ok(jobs.map(|job| arguments.steps.map_or(job, |steps| job.with_steps(steps))).collect())
}

fn take_solve_command(
    puzzle: &Puzzle,
    arguments: &mut Arguments,
    jobs: Vec<Job>,
) -> Validated<SolveCommand> {
    let views = [
        (arguments.trace, View::Trace),
        (arguments.counts, View::Counts),
        (arguments.watch, View::Watch),
    ];
    let view = views.into_iter().find_map(|(is_selected, view)| is_selected.then_some(view));
    let (files, save) = (std::mem::take(&mut arguments.files), arguments.save.take());
    if view.is_some() || save.is_some() {
        (files.len() <= 1).ok_or(ONE_FILE_ONLY)?;
        (jobs.len() == 1).ok_or(ONE_PART_ONLY)?;
    }
    let is_animated =
        arguments.watch || save.as_ref().is_some_and(|path| has_extension(path, "gif"));
    let interval = arguments.every.take_if(|_| is_animated || view.is_some()).map(NonZero::get);
    let default = Animation::new(puzzle.theme);
    let animation = Animation {
        interval: interval.unwrap_or(default.interval),
        frame_rate: arguments.fps.take_if(|_| is_animated).unwrap_or(default.frame_rate),
    };
    Ok(SolveCommand {
        files,
        jobs,
        view,
        save,
        animation,
        text_interval: interval.unwrap_or(1),
        json: arguments.json,
        time: arguments.time,
    })
}

fn take_check_command(
    arguments: &mut Arguments,
    jobs: &[Job],
    attempt: AttemptSource,
) -> Validated<CheckCommand> {
    let file = arguments.files.pop();
    arguments.files.is_empty().ok_or(ONE_FILE_ONLY)?;
    (jobs.len() == 1 || arguments.steps.is_none()).ok_or(ONE_PART_ONLY)?;
    if matches!(&attempt, AttemptSource::File(path) if is_stdin(path)) {
        file.as_ref()
            .is_some_and(|it| !is_stdin(it))
            .ok_or("FILE and ACTUAL cannot both be standard input")?;
    }
    let is_job_named = arguments.part.is_some() || arguments.steps.is_some();
    let scope = if is_job_named { Scope::from_jobs(jobs) } else { Scope::Either };
    Ok(CheckCommand { file, attempt, scope, json: arguments.json })
}

fn take_test_command(
    arguments: &mut Arguments,
    jobs: Vec<Job>,
    command_line: Vec<OsString>,
) -> Validated<TestCommand> {
    (jobs.len() == 1 || arguments.steps.is_none())
        .ok_or("--test with a number of steps takes one part")?;
    Ok(TestCommand {
        command_line,
        input_path: arguments.input_path.take(),
        suite: take_suite(arguments, jobs),
        save: arguments.save.take(),
        json: arguments.json,
    })
}

fn take_grade_command(
    arguments: &mut Arguments,
    jobs: Vec<Job>,
    submissions: Vec<PathBuf>,
) -> Validated<GradeCommand> {
    (jobs.len() == 1).ok_or(ONE_FUNCTION_ONLY)?;
    Ok(GradeCommand {
        submissions,
        function: arguments.function.take(),
        suite: take_suite(arguments, jobs),
        save: arguments.save.take(),
        json: arguments.json,
    })
}

fn take_suite(arguments: &mut Arguments, jobs: Vec<Job>) -> SuiteOptions {
    SuiteOptions {
        files: std::mem::take(&mut arguments.files),
        jobs,
        seed: arguments.seed.take().unwrap_or(0),
        timeout: arguments.timeout.take().unwrap_or(Plan::DEFAULT_TIMEOUT),
    }
}
