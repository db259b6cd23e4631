//! Simulates the common mistakes on the input of an answer key.

use grid_core::job::{Goal, Run};
use grid_core::threads;

use super::mistake_run::MistakeRun;
use crate::expected::{AnswerKey, ExpectedResult, Mistake, MistakeInfo, Quantity, get_step_cost};

/// The limit for one mistake in cell updates: over twice what a real input needs. Many mistakes never
/// settle, and all run on the slow reference rules. It also bounds the search for a pattern.
pub const MAX_MISTAKE_WORK: u64 = 2_500_000;

/// An unbounded grid is a hash set, which is this many times slower.
const HASH_SET_SLOWDOWN: u64 = 4;

type StartRun = dyn FnOnce() -> Option<Box<dyn Run>> + Send;

/// A mistake that may explain a mismatch in one job.
pub struct MistakeCandidate {
    pub info: MistakeInfo,
    pub result: ExpectedResult,
    /// Starts the incorrect run. It is `None` if the mistake changes only the answer, or once used.
    start_run: Option<Box<StartRun>>,
    /// The incorrect answer. For a mistake with a run, [`solve_candidates`] sets it.
    pub answer: Option<u128>,
}

impl MistakeCandidate {
    pub fn take_run(&mut self) -> Option<Box<dyn Run>> {
        self.start_run.take()?()
    }
}

pub fn get_max_work(key: &AnswerKey<'_>) -> u64 {
    if key.size.is_some() { MAX_MISTAKE_WORK } else { MAX_MISTAKE_WORK / HASH_SET_SLOWDOWN }
}

/// Whether the reference rules would exceed the work limit on the job of `result`.
pub fn is_too_large(key: &AnswerKey<'_>, result: &ExpectedResult) -> bool {
    let work = get_step_cost(key.size, result.count).saturating_mul(result.last_step);
    work.max(key.text.len() as u64) > get_max_work(key)
}

/// Returns the mistakes that are possible in any puzzle, and then the puzzle's own.
pub fn list_candidates(key: &AnswerKey<'_>, result: ExpectedResult) -> Vec<MistakeCandidate> {
    let ExpectedResult { job, last_step, .. } = result;
    let create = |name, description: &str, answer| {
        let info = MistakeInfo { name, description: description.into() };
        MistakeCandidate { info, result, start_run: None, answer }
    };
    let mut candidates = Vec::new();
    for other in key.results.iter().filter(|other| other.job != job) {
        candidates.push(create("other-part", "solves the other part", other.answer.number()));
    }
    if is_too_large(key, &result) {
        return candidates;
    }
    let without_last_line = key.text.trim_end().trim_end_matches(|it| !matches!(it, '\n' | '\r'));
    if let Ok(input) = (key.exercise.parse)(without_last_line) {
        candidates.push(MistakeCandidate {
            start_run: Some(Box::new(move || Some(input.start_run(job.rule)))),
            ..create("last-line-lost", "drops the last line of the input", None)
        });
    }
    // The solution to a part of 0 steps has no loop. One that takes 0 as an argument does.
    let has_loop = last_step > 0 || result.part.is_none();
    if job.goal != Goal::CountWhenFound && result.is_solvable() && has_loop {
        let mut history = key.create_history(job.rule, 0);
        for (name, quantifier, step) in [
            ("one-step-more", "many", last_step + 1),
            ("one-step-less", "few", last_step.saturating_sub(1)),
        ] {
            let answer =
                job.steps().map_or(Some(step.into()), |_| history.get(Quantity::Count, step));
            let description = format!("counts one {} too {quantifier}", key.exercise.terms.step);
            candidates.push(create(name, &description, answer));
        }
    }
    let max_work = get_max_work(key);
    for Mistake { info, states } in key.exercise.diagnostics.list_mistakes(key.text, job) {
        let start_run = move || Some(Box::new(MistakeRun::new(states, max_work)?) as Box<dyn Run>);
        let start_run = Some(Box::new(start_run) as _);
        candidates.push(MistakeCandidate { info, result, start_run, answer: None });
    }
    candidates
}

/// Sets the answer of each of `candidates` that has a run, on every core.
pub fn solve_candidates(key: &AnswerKey<'_>, candidates: &mut [MistakeCandidate]) {
    threads::for_each(candidates, |candidate| {
        if let Some(run) = candidate.take_run() {
            let solved = ExpectedResult::solve(key.exercise, run, candidate.result.job);
            candidate.answer = solved.ok().and_then(|solved| solved.answer.number());
        }
    });
}
