//! The default command: solves one job or both on each file, and shows or saves the run.

use std::fmt::Display;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grid_core::job::{Answer, Input, Job, solve_job};
use grid_render::Animation;
use itertools::Itertools;
use serde::Serialize;

use super::{get_default_input, start_solver};
use crate::error::Error;
use crate::json::{SolutionJson, to_json_line};
use crate::save::save_run;
use crate::spreadsheet::format_file_name;
use crate::view::{View, show_run};
use crate::{Exit, Puzzle, Terminal};

/// `--time` reports the fastest of the runs that fit in this, for parsing and again for solving.
const MEASUREMENT_TIME: Duration = Duration::from_millis(50);

/// A run counts as at least this long, since a coarse clock may not advance at all.
const MIN_RUN_TIME: Duration = Duration::from_nanos(10);

pub struct SolveCommand {
    pub files: Vec<PathBuf>,
    pub jobs: Vec<Job>,
    pub view: Option<View>,
    pub save: Option<PathBuf>,
    pub animation: Animation,
    /// The steps from one state of `--trace` or `--counts` to the next.
    pub text_interval: u64,
    pub json: bool,
    pub time: bool,
}

#[derive(Serialize)]
struct TimedSolutionJson {
    #[serde(flatten)]
    solution: SolutionJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    parse_ns: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solve_ns: Option<u128>,
}

/// An error in one file is printed, and the other files are still solved.
pub fn solve_files(
    puzzle: &Puzzle,
    command: &SolveCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    let files = if command.files.is_empty() {
        &[get_default_input(puzzle, terminal)?]
    } else {
        &command.files[..]
    };
    if command.view == Some(View::Watch) && terminal.screen.is_none() {
        return Err(Error::NoScreen);
    }
    let mut exit = Exit::Success;
    for path in files {
        let mut task = FileTask { puzzle, command, path, has_failed: false };
        let result = task.solve_jobs(terminal);
        exit = exit.max(if task.has_failed { Exit::Failure } else { Exit::Success });
        exit = match result {
            Ok(()) => exit,
            Err(Error::Output(_)) => return exit.check_write_result(result),
            Err(Error::Limit(limit)) if files.len() > 1 => {
                terminal.print_error(&Error::LimitInFile { file: format_file_name(path), limit })
            }
            Err(error) => terminal.print_error(&error),
        };
    }
    Ok(exit)
}

/// The work on one input file.
struct FileTask<'a> {
    puzzle: &'a Puzzle,
    command: &'a SolveCommand,
    path: &'a Path,
    /// Whether a job has no answer. This sets the exit code even if printing fails afterwards.
    has_failed: bool,
}

impl FileTask<'_> {
    fn solve_jobs(&mut self, terminal: &mut Terminal<'_>) -> Result<(), Error> {
        let (command, parse) = (self.command, self.puzzle.exercise.parse);
        let source = terminal.read_source(self.path)?;
        let start_time = Instant::now();
        let input = source.parse(parse)?;
        let parse_time = command.time.then(|| {
            let (first_time, text) = (start_time.elapsed(), source.text());
            measure_best_time(first_time, || parse(&text))
        });
        drop(source);

        let answers =
            command.jobs.iter().map(|&job| self.solve_job(&*input, job, parse_time, terminal));
        let answers: Vec<_> = answers.try_collect()?;
        let fields = answers.iter().map(|answer| answer.map_or("-".into(), |it| it.to_string()));
        match answers[..] {
            _ if command.json || command.view.is_some() => {}
            _ if command.files.len() > 1 => {
                writeln!(
                    terminal.stdout,
                    "{}\t{}",
                    fields.format("\t"),
                    format_file_name(self.path)
                )?;
            }
            [None] => {}
            _ => writeln!(terminal.stdout, "{}", fields.format("\n"))?,
        }
        Ok(())
    }

    /// Saves, shows and times `job` as the command asks, and returns its answer.
    fn solve_job(
        &mut self,
        input: &dyn Input,
        job: Job,
        parse_time: Option<Duration>,
        terminal: &mut Terminal<'_>,
    ) -> Result<Option<u128>, Error> {
        let (puzzle, command, start_time) = (self.puzzle, self.command, Instant::now());
        let start = |shows_progress| start_solver(puzzle, input, job, shows_progress);
        let mut solver = start(terminal.shows_progress)?;
        // Saving comes first, so that the file is written even if the reader closes the pipe.
        if let Some(target) = &command.save {
            let start_replay = || start(terminal.shows_progress);
            save_run(puzzle, &mut solver, &start_replay, command.animation, target, self.path)?;
        }
        if let Some(view) = command.view {
            solver = start(terminal.shows_progress && terminal.screen.is_none())?;
            show_run(
                puzzle,
                view,
                &mut solver,
                command.animation,
                command.text_interval,
                terminal,
            )?;
        }
        let solution = solver.finish()?;
        let solve_again = || solve_job(input.start_run(job.rule), job);
        let solve_time = command.time.then(|| measure_best_time(start_time.elapsed(), solve_again));

        if !matches!(solution.answer, Answer::Known(_)) {
            let bound = format!("no answer by {} {}", puzzle.exercise.terms.step, job.max_step());
            let cycle = solver.run().cycle().map(|cycle| solver.run().describe_cycle(cycle));
            self.has_failed = true;
            self.print_message(cycle.unwrap_or(bound), terminal);
        }
        if command.json {
            let mut solution = SolutionJson::new(puzzle, job, solution, solver.run());
            solution.file = self.path.to_string_lossy().into();
            let [parse_ns, solve_ns] = [parse_time, solve_time].map(|it| Some(it?.as_nanos()));
            write!(
                terminal.stdout,
                "{}",
                to_json_line(&TimedSolutionJson { solution, parse_ns, solve_ns })
            )?;
        }
        if let Some((parse, solve)) = parse_time.zip(solve_time) {
            let name = puzzle.exercise.describe_job(job);
            self.print_message(
                format_args!("{name}: parse {parse:.1?}, solve {solve:.1?}"),
                terminal,
            );
        }
        Ok(solution.answer.number())
    }

    /// Prints `message`, after the file's name if there are several.
    fn print_message(&self, message: impl Display, terminal: &mut Terminal<'_>) {
        let prefix = (self.command.files.len() > 1).then(|| format_file_name(self.path) + ": ");
        terminal.print_message(format_args!("{}{message}", prefix.unwrap_or_default()));
    }
}

/// Returns the shortest time of `work`, of which one run has already taken `first_time`.
fn measure_best_time<T>(first_time: Duration, work: impl Fn() -> T) -> Duration {
    let (mut best, mut total) = (first_time, first_time);
    while total < MEASUREMENT_TIME {
        let start_time = Instant::now();
        black_box(work());
        let time = start_time.elapsed().max(MIN_RUN_TIME);
        (best, total) = (best.min(time), total + time);
    }
    best
}
