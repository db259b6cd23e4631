//! `--grade`: grades the function in each of one or more source files.

use std::io;
use std::iter::from_fn;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Instant;

use grid_check::grading::{Grade, Plan, TestCase};
use grid_check::report::{Action, GradeReport};
use itertools::{Itertools, chain};

use super::describe_action;
use super::suite::{SuiteOptions, run_grader, save_failing_input};
use crate::error::Error;
use crate::progress::Progress;
use crate::runner::function::FunctionRunner;
use crate::save::{OutputFile, has_extension};
use crate::sheet::{SheetRow, write_sheet};
use crate::signals::{check_interrupt, defer_signals};
use crate::{Exit, Puzzle, Terminal};

pub struct GradeCommand {
    pub submissions: Vec<PathBuf>,
    pub function: Option<String>,
    pub suite: SuiteOptions,
    pub save: Option<PathBuf>,
    pub json: bool,
}

/// What all submissions are graded with.
struct Assignment<'a> {
    puzzle: &'a Puzzle,
    plan: Plan<'a>,
    cases: Vec<TestCase>,
}

pub fn grade_submissions(
    puzzle: &Puzzle,
    command: &GradeCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    let GradeCommand { submissions, suite, save, json, .. } = command;
    let is_single = submissions.len() == 1;
    let saves_sheet = save.as_ref().is_some_and(|path| has_extension(path, "csv"));
    let mut plan = suite.create_function_plan(puzzle, command.function.as_deref(), terminal)?;
    (plan.shrinks, plan.counts_passes) = (is_single, !is_single || saves_sheet || *json);
    let assignment = Assignment { puzzle, cases: plan.list_cases(), plan };
    (!assignment.cases.is_empty()).ok_or(Error::NoTestCases)?;
    let extensions: &[&str] = if is_single { &["csv", "txt"] } else { &["csv"] };
    let inputs = chain!(&suite.files, submissions).cloned().collect_vec();
    let output_file =
        save.as_ref().map(|path| OutputFile::open(path, extensions, &inputs)).transpose()?;

    let (rows, write_result) = defer_signals(|| match &submissions[..] {
        [path] => (vec![assignment.grade_file(path, terminal.shows_progress)], Ok(())),
        _ => assignment.grade_class(submissions, *json, terminal),
    });
    let exit = rows.iter().map(SheetRow::exit).max().unwrap_or(Exit::Success);
    let write_result = match &rows[..] {
        [SheetRow { grade: Err(message), .. }] => return Err(Error::Submission(message.clone())),
        [row] if *json => terminal.stdout.write_all(row.to_json().as_bytes()),
        [SheetRow { grade: Ok(grade), .. }] => {
            write!(terminal.stdout, "{}", assignment.format_report(grade, |it| it.to_string()))
        }
        _ => write_result,
    };
    match (output_file, &rows[0].grade) {
        (Some(file), _) if saves_sheet => file.write_with(|out| Ok(write_sheet(&rows, out)?))?,
        (file, Ok(grade)) => save_failing_input(file, grade)?,
        _ => {}
    }
    exit.check_write_result(write_result)
}

impl Assignment<'_> {
    fn grade_file(&self, path: &Path, shows_progress: bool) -> SheetRow {
        let start_time = Instant::now();
        let runner = FunctionRunner::new(&self.plan, &self.cases, path).map_err(Error::from);
        let grade = runner
            .and_then(|mut it| run_grader(&self.plan, shows_progress, |request| it.run(request)));
        let summary =
            grade.as_ref().map_or_default(|grade| self.format_report(grade, |it| it.summarize()));
        SheetRow {
            path: path.into(),
            grade: grade.map_err(|error| error.to_string()),
            summary,
            duration: start_time.elapsed(),
        }
    }

    /// Grades `paths` on every core, and prints their lines in order as they become known. A failed
    /// write is returned, and does not stop the grading.
    fn grade_class(
        &self,
        paths: &[PathBuf],
        json: bool,
        terminal: &mut Terminal<'_>,
    ) -> (Vec<SheetRow>, io::Result<()>) {
        let progress =
            terminal.shows_progress.then(|| Progress::new("files", Some(paths.len() as u64)));
        progress.iter().for_each(Progress::show);
        let name_width = paths.iter().map(|path| SheetRow::measure_name(path)).max().unwrap_or(0);
        let (mut rows, mut write_result) = (Vec::new(), Ok(()));
        let grade_file = |path: &PathBuf| {
            let row = self.grade_file(path, false);
            progress.iter().for_each(Progress::increment);
            row
        };
        map_in_parallel(paths, grade_file, |row| {
            let line = if json { row.to_json() } else { row.to_line(name_width) };
            let mut print =
                || write!(terminal.stdout, "{line}").and_then(|()| terminal.stdout.flush());
            if write_result.is_ok() && check_interrupt().is_ok() {
                write_result =
                    if let Some(progress) = &progress { progress.suspend(print) } else { print() };
            }
            rows.push(row);
        });
        (rows, write_result)
    }

    fn format_report(&self, grade: &Grade, format: impl Fn(GradeReport<'_>) -> String) -> String {
        let describe_action = &|action| match action {
            Action::ReadInput => "Read the file whose path is the function's argument.".into(),
            _ => describe_action(self.puzzle, action),
        };
        format(GradeReport { plan: &self.plan, grade, describe_action })
    }
}

/// Applies `map` to `items` with a thread for each core, and calls `receive` with the results in order.
fn map_in_parallel<T: Sync, U: Send>(
    items: &[T],
    map: impl Fn(&T) -> U + Sync,
    receive: impl FnMut(U),
) {
    let (senders, receivers): (Vec<_>, Vec<_>) = items.iter().map(|_| mpsc::channel()).unzip();
    let queue = Mutex::new(items.iter().zip(senders));
    let take_item = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope
                .spawn(|| from_fn(take_item).try_for_each(|(item, sender)| sender.send(map(item))));
        }
        receivers.into_iter().flatten().for_each(receive);
    });
}
