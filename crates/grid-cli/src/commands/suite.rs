//! What the commands that grade a solution share: the test suite, the run of the grader, and its JSON.

use std::path::PathBuf;
use std::time::Duration;

use grid_check::grading::{FailureKind, Grade, LineFormat, Plan, RunOutput, RunRequest};
use grid_check::{Outcome, Scope};
use grid_core::job::Job;
use itertools::Itertools;
use serde::Serialize;

use super::start_solver;
use crate::error::Error;
use crate::progress::Progress;
use crate::runner::RunError;
use crate::save::OutputFile;
use crate::{Puzzle, Terminal};

pub struct SuiteOptions {
    /// The user's own inputs.
    pub files: Vec<PathBuf>,
    pub jobs: Vec<Job>,
    pub seed: u64,
    pub timeout: Duration,
}

impl SuiteOptions {
    /// Reads the user's inputs, and returns the plan for a solution that takes `steps` as an argument, if any.
    pub fn create_plan(
        &self,
        puzzle: &Puzzle,
        steps: Option<u64>,
        terminal: &mut Terminal<'_>,
    ) -> Result<Plan<'static>, Error> {
        let exercise = puzzle.exercise;
        let mut user_inputs = Vec::new();
        for path in &self.files {
            let source = terminal.read_source(path)?;
            source.parse(exercise.parse)?;
            user_inputs.push(source.text().into_owned());
        }
        // A job beyond the puzzle's limit is refused here, and not taken for one without an answer.
        let example = (exercise.parse)(exercise.example).expect("the example is valid");
        self.jobs
            .iter()
            .try_for_each(|&job| start_solver(puzzle, &*example, job, false).map(drop))?;
        let line_format = user_inputs.first().map_or_default(|text| LineFormat::detect(text));
        let mut plan = Plan::new(exercise, Scope::from_jobs(&self.jobs), self.seed);
        plan.inputs.extend(user_inputs);
        Ok(Plan { steps, line_format, timeout: self.timeout, ..plan })
    }

    /// Like [`create_plan`](Self::create_plan), for the course's function, or the one named `function`.
    pub fn create_function_plan(
        &self,
        puzzle: &Puzzle,
        function: Option<&str>,
        terminal: &mut Terminal<'_>,
    ) -> Result<Plan<'static>, Error> {
        let plan = self.create_plan(puzzle, None, terminal)?.with_function(self.jobs[0]);
        Ok(Plan { function: function.map(String::from).or(plan.function), ..plan })
    }
}

/// Grades the solution that `run` runs. With `shows_progress`, a long grade shows its number of runs.
pub fn run_grader(
    plan: &Plan<'_>,
    shows_progress: bool,
    mut run: impl FnMut(&RunRequest) -> Result<RunOutput, RunError>,
) -> Result<Grade, Error> {
    let (progress, mut run_count) = (shows_progress.then(|| Progress::new("runs", None)), 0);
    let grade = pollster::block_on(plan.grade(async |request| {
        progress.iter().for_each(|progress| progress.update(run_count));
        run_count += 1;
        run(&request)
    }))?;
    if grade.case_count == 0 { Err(Error::NoTestCases) } else { Ok(grade) }
}

/// Writes the failing input of `grade` to `file`, if there are both.
pub fn save_failing_input(file: Option<OutputFile>, grade: &Grade) -> Result<(), Error> {
    let Some((file, failure)) = file.zip(grade.failure.as_ref()) else { return Ok(()) };
    if failure.kind == FailureKind::Load {
        return Ok(());
    }
    file.write_with(|out| Ok(out.write_all(failure.case.text.as_bytes())?))
}

/// The default is for a file that could not be graded.
#[derive(Default, Serialize)]
pub struct GradeJson<'a> {
    pub verdict: Outcome,
    pub failure: Option<FailureKind>,
    input: Option<&'a str>,
    steps: Option<u64>,
    answer: Option<u128>,
    pub mistakes: Vec<&'a str>,
    runs: usize,
}

impl<'a> GradeJson<'a> {
    pub fn new(grade: &'a Grade) -> Self {
        let failure = grade.failure.as_ref().filter(|_| grade.outcome == Outcome::Difference);
        let with_input = failure.filter(|failure| failure.kind != FailureKind::Load);
        Self {
            verdict: grade.outcome,
            failure: failure.map(|failure| failure.kind),
            input: with_input.map(|failure| &*failure.case.text),
            steps: with_input.map(|failure| failure.expected.last_step),
            answer: with_input.and_then(|failure| failure.expected.answer.number()),
            mistakes: grade.mistakes.iter().map(|mistake| mistake.name).unique().collect(),
            runs: grade.run_count,
        }
    }
}
