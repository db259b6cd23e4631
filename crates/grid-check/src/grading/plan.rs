//! The test cases of a grade.

use std::iter::repeat;
use std::time::Duration;

use grid_core::job::{Job, Part};
use grid_core::text::split_lines;
use itertools::{Itertools, chain};
use serde::Serialize;

use super::grader::Grader;
use super::shrink::SHORT_STEP_COUNTS;
use super::{Grade, RunOutput, RunRequest};
use crate::expected::{AnswerKey, Exercise, ExpectedResult, Scope, Signature};

/// What a solution is graded on, and how thoroughly.
#[derive(Clone)]
pub struct Plan<'a> {
    /// The puzzle.
    pub exercise: &'a Exercise,
    /// One job, or both parts.
    pub scope: Scope,
    /// The name of the function that returns the answer, or `None` for a program that prints it.
    pub function: Option<String>,
    /// The job's number of steps, if the solution takes that as an argument. Fewer are then tested too.
    pub steps: Option<u64>,
    /// The example, the generated inputs, and any valid ones that the user adds.
    pub inputs: Vec<String>,
    /// The line ends of every input.
    pub line_format: LineFormat,
    /// The time limit for one run.
    pub timeout: Duration,
    /// Whether the remaining cases run after a failure, other than a timeout, to get a score.
    pub counts_passes: bool,
    /// Whether a failing input is minimized.
    pub shrinks: bool,
}

/// The arguments of one run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct TestCase {
    /// The input.
    pub text: String,
    /// The number of steps, if the solution takes one.
    pub steps: Option<u64>,
}

/// How a file ends its lines. A solution may rely on the format of its author's own input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineFormat {
    uses_crlf: bool,
    omits_final_newline: bool,
}

impl LineFormat {
    /// Returns the format of `text`.
    pub fn detect(text: &str) -> Self {
        let omits_final_newline = !text.is_empty() && !text.ends_with('\n');
        Self { uses_crlf: text.contains("\r\n"), omits_final_newline }
    }

    pub(super) fn apply(self, text: &str) -> String {
        let line_end = if self.uses_crlf { "\r\n" } else { "\n" };
        split_lines(text.trim_end()).join(line_end)
            + if self.omits_final_newline { "" } else { line_end }
    }
}

impl<'a> Plan<'a> {
    /// The timeout unless the user sets another: ten times what a slow solution needs for a real input.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// Returns the default plan for a program that solves the jobs in `scope`, with the inputs for `seed`.
    pub fn new(exercise: &'a Exercise, scope: Scope, seed: u64) -> Self {
        let generated = (exercise.test_inputs.generate)(seed);
        Self {
            exercise,
            scope,
            function: None,
            steps: None,
            inputs: chain!([exercise.example.into()], generated).collect(),
            line_format: LineFormat::default(),
            timeout: Self::DEFAULT_TIMEOUT,
            counts_passes: false,
            shrinks: true,
        }
    }

    /// Makes this the plan for the function that the course sets for `job`. For a job that is neither
    /// part, the number of steps is its second argument.
    pub fn with_function(self, job: Job) -> Self {
        let part = self.exercise.find_part(job);
        let Signature { name, takes_steps } =
            self.exercise.functions[part.unwrap_or(Part::One) as usize];
        let steps = job.steps().filter(|_| takes_steps || part.is_none());
        Self { function: Some(name.into()), steps, ..self }
    }

    /// Returns the accepted spellings of the function's name: as given, in camel case, and in snake case.
    pub fn list_function_names(&self) -> Vec<String> {
        self.function
            .iter()
            .flat_map(|name| [name.clone(), to_camel_case(name), to_snake_case(name)])
            .collect()
    }

    /// Grades the solution that `run` runs, and stops at the first error that `run` returns.
    pub async fn grade<E>(
        &self,
        run: impl AsyncFnMut(RunRequest) -> Result<RunOutput, E>,
    ) -> Result<Grade, E> {
        Grader::new(self, run).grade().await
    }

    /// Returns the graded cases in order.
    pub fn list_cases(&self) -> Vec<TestCase> {
        self.list_all_cases().into_iter().filter(|case| self.create_key(case).is_some()).collect()
    }

    /// Returns the results of the selected jobs, unless `case` is invalid or one has no answer.
    pub fn solve_case(&self, case: &TestCase) -> Option<Vec<ExpectedResult>> {
        Some(self.create_key(case)?.selected_results().to_vec())
    }

    /// Also returns cases without an answer. Those with few steps are first, being easiest to trace.
    pub(super) fn list_all_cases(&self) -> Vec<TestCase> {
        let texts = self.inputs.iter().map(|text| self.line_format.apply(text)).collect_vec();
        let is_shorter = |&steps: &u64| Some(steps) < self.steps && self.scope != Scope::Both;
        let short = texts.iter().zip(SHORT_STEP_COUNTS.into_iter().filter(is_shorter).map(Some));
        let whole = texts.iter().zip(repeat(self.steps));
        short.chain(whole).map(|(text, steps)| TestCase { text: text.clone(), steps }).collect()
    }

    /// Returns the key for `case`, unless its input is invalid or a selected job has no answer.
    pub(crate) fn create_key<'c>(&self, case: &'c TestCase) -> Option<AnswerKey<'c>>
    where
        'a: 'c,
    {
        let input = (self.exercise.parse)(&case.text).ok()?;
        let scope = match (self.scope, case.steps) {
            (Scope::Only(job), Some(steps)) => Scope::Only(job.with_steps(steps)),
            (scope, _) => scope,
        };
        let mut key = AnswerKey::new(self.exercise, &case.text, input, scope).ok()?;
        if case.steps.is_some() && scope != Scope::Both {
            // A result that depends on an argument may have the label of either part.
            key.results = vec![ExpectedResult { part: None, ..key.results[0] }];
        }
        key.selected_results().iter().all(|result| result.is_solvable()).then_some(key)
    }
}

fn to_snake_case(name: &str) -> String {
    let convert = |(index, symbol): (usize, char)| match symbol {
        'A'..='Z' if index > 0 => format!("_{}", symbol.to_ascii_lowercase()),
        _ => symbol.into(),
    };
    name.char_indices().map(convert).collect()
}

fn to_camel_case(name: &str) -> String {
    let convert = |(previous, symbol): (char, char)| {
        if previous == '_' { symbol.to_ascii_uppercase() } else { symbol }
    };
    std::iter::once(' ')
        .chain(name.chars())
        .tuple_windows()
        .map(convert)
        .filter(|&symbol| symbol != '_')
        .collect()
}
