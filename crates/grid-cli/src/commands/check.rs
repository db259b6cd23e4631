//! `--check` and `--answer`: compares a program's output, or one number, with the expected results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use grid_check::report::VerdictReport;
use grid_check::{AnswerKey, Attempt, Outcome, Scope, Status, Verdict, remove_escapes};
use grid_core::job::Answer;
use itertools::Itertools;
use serde::Serialize;

use super::{describe_action, get_default_input, start_solver};
use crate::error::Error;
use crate::json::{SolutionJson, to_json_line};
use crate::{Exit, Puzzle, Terminal};

pub struct CheckCommand {
    pub file: Option<PathBuf>,
    pub attempt: AttemptSource,
    pub scope: Scope,
    pub json: bool,
}

pub enum AttemptSource {
    Answer(u128),
    /// The file that holds a program's output.
    File(PathBuf),
}

#[derive(Serialize)]
struct VerdictJson<'a> {
    #[serde(flatten)]
    solution: SolutionJson,
    verdict: Outcome,
    step: Option<u64>,
    mistakes: Vec<&'a str>,
    parts: BTreeMap<String, Status>,
    unread: &'a [u32],
}

pub fn check_attempt(
    puzzle: &Puzzle,
    command: &CheckCommand,
    terminal: &mut Terminal<'_>,
) -> Result<Exit, Error> {
    let path = command.file.clone().map_or_else(|| get_default_input(puzzle, terminal), Ok)?;
    let output;
    let (attempt, attempt_name) = match &command.attempt {
        AttemptSource::Answer(number) => (Attempt::Answer(*number), "--answer".to_owned()),
        AttemptSource::File(path) => {
            let source = terminal.read_source(path)?;
            output = remove_escapes(source.text().into_owned());
            (Attempt::Output(&output), source.name().to_owned())
        }
    };
    let source = terminal.read_source(&path)?;
    let (input, text) = (source.parse(puzzle.exercise.parse)?, source.text());
    let key = &AnswerKey::new(puzzle.exercise, &text, input, command.scope)?;
    let verdict = &grid_check::check(key, attempt);
    let report =
        VerdictReport { key, attempt, verdict, describe_action: &|it| describe_action(puzzle, it) };
    if verdict.outcome == Outcome::Unreadable {
        return Err(Error::Unreadable {
            file: attempt_name,
            report: report.to_string().trim_end().into(),
        });
    }
    let result =
        if command.json { format_json(puzzle, &path, key, verdict)? } else { report.to_string() };
    terminal.print_result(verdict.outcome.into(), result)
}

/// Formats `verdict`, with the solution of the one job that it is about, if there is one.
fn format_json(
    puzzle: &Puzzle,
    path: &Path,
    key: &AnswerKey<'_>,
    verdict: &Verdict,
) -> Result<String, Error> {
    let [incorrect, correct] = [Status::Incorrect, Status::Correct].map(|it| verdict.list_jobs(it));
    let mut solution = SolutionJson::default();
    if let ([result], ..) | (_, [result], _) | (.., [(result, _)]) =
        (&incorrect[..], &correct[..], &verdict.jobs[..])
    {
        // A search that reached its bound must not be repeated without one.
        let job = if result.answer == Answer::NotFound {
            result.job.with_steps(result.last_step)
        } else {
            result.job
        };
        let mut solver = start_solver(puzzle, &*key.input, job, false)?;
        solution = SolutionJson::new(puzzle, job, solver.finish()?, solver.run());
    }
    solution.file = path.to_string_lossy().into();
    let parts = verdict.jobs.iter().map(|(result, status)| {
        (result.part.map_or("job".into(), |part| part.number().to_string()), *status)
    });
    let mistakes = verdict.diagnoses.iter().flat_map(|diagnosis| &diagnosis.mistakes);
    Ok(to_json_line(&VerdictJson {
        solution,
        verdict: verdict.outcome,
        step: verdict.diagnoses.first().and_then(|diagnosis| diagnosis.step),
        mistakes: mistakes.map(|mistake| mistake.name).unique().collect(),
        parts: parts.collect(),
        unread: &verdict.unrecognized_lines,
    }))
}
