//! The checker, on the three puzzles. The wording of its reports is in the snapshots of
//! `cargo xtask verify`.

mod cases;
mod grading;
mod grading_properties;
mod layers;
mod mistakes;
mod patterns;
mod printer;
mod properties;

use grid_check::report::{Action, VerdictReport};
use grid_check::{AnswerKey, Attempt, Exercise, Scope, Verdict};

const SEATING: &Exercise = &seating::exercise::EXERCISE;
const DUMBO: &Exercise = &dumbo::exercise::EXERCISE;
const LOBBY: &Exercise = &lobby::exercise::EXERCISE;

fn describe_action(action: Action) -> String {
    format!("{action:?}")
}

/// Returns the verdict and its report.
fn check(exercise: &Exercise, text: &str, scope: Scope, attempt: Attempt<'_>) -> (Verdict, String) {
    let input = (exercise.parse)(text).unwrap();
    let key = AnswerKey::new(exercise, text, input, scope).unwrap();
    let verdict = grid_check::check(&key, attempt);
    let report =
        VerdictReport { key: &key, attempt, verdict: &verdict, describe_action: &describe_action }
            .to_string();
    (verdict, report)
}

/// Returns the scope of the part with number `part`.
fn select_part(exercise: &Exercise, part: usize) -> Scope {
    Scope::Only(exercise.parts[part - 1])
}
