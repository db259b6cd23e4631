//! No pass for a wrong program and no failure for a correct one, as properties of programs with a
//! random output format. `PROGRAMS=n` tries more of them.

use grid_check::grading::{Plan, RunEnd, RunRequest};
use grid_check::{Exercise, Outcome};
use grid_core::Rng;
use grid_core::job::{Part, solve_job};
use itertools::Itertools;

use crate::grading::{format_report, grade_with, solve};
use crate::printer::{Frame, Style};
use crate::{DUMBO, LOBBY, SEATING, select_part};

/// Only this many last steps are printed, to keep the test fast. They still form a series.
const PRINTED_STEP_COUNT: u64 = 8;

/// Grades a program that prints correct intermediate results, and then the `format_answer` of the
/// correct answer. Calls `predicate` with the outcome, and whether the format is meant to confuse.
fn assert_outcome(
    seed: u64,
    format_answer: impl Fn(u128) -> String,
    predicate: impl Fn(Outcome, bool) -> bool,
) {
    let rng = &mut Rng::new(seed);
    let exercise: &Exercise = rng.choose(&[SEATING, DUMBO, LOBBY]);
    let (part, prints_steps) = (rng.choose(&Part::BOTH), rng.next_bool(70));
    let (job, style) = (exercise.get_job(part), Style::random(rng, exercise.alphabet.is_some()));
    let plan = Plan {
        shrinks: false,
        ..Plan::new(exercise, select_part(exercise, part.number().into()), seed)
    };
    let mut last_output = String::new();
    let grade = grade_with(&plan, |RunRequest { case, .. }| {
        let input = (exercise.parse)(&case.text).unwrap();
        let solution = solve_job(input.start_run(job.rule), job).unwrap();
        let answers = exercise.parts.map(|job| solve(exercise, job, &case.text).unwrap());
        let (mut run, mut output) =
            (input.start_run(job.rule), style.generate_noise(rng, &answers));
        let steps =
            solution.last_step.saturating_sub(PRINTED_STEP_COUNT).max(1)..=solution.last_step;
        for step in steps.filter(|_| prints_steps) {
            run.advance(step - run.steps()).unwrap();
            output +=
                &style.format_frame(&Frame { step, count: run.count(), grid: run.grid().unwrap() });
        }
        output += &style
            .format_answer(part.number().into(), &format_answer(solution.answer.number().unwrap()));
        last_output = output + &style.generate_noise(rng, &answers);
        (last_output.clone(), RunEnd::Exited)
    });
    assert!(
        predicate(grade.outcome, style.is_confusing),
        "seed {seed}:\n{}\n\n{}",
        last_output.lines().tail(6).join("\n"),
        format_report(&plan, &grade)
    );
}

fn list_seeds() -> impl Iterator<Item = u64> {
    0..std::env::var("PROGRAMS").map_or(70, |count| count.parse().unwrap())
}

#[test]
fn correct_program_never_fails() {
    for seed in list_seeds() {
        assert_outcome(
            seed,
            |answer| answer.to_string(),
            |outcome, is_confusing| {
                outcome == Outcome::Match || is_confusing && outcome == Outcome::Incomplete
            },
        );
    }
}

#[test]
fn wrong_program_never_passes() {
    let corruptions: [fn(u128) -> String; 7] = [
        |answer| (answer + 1).to_string(),
        |answer| (3 * answer + 1).to_string(),
        |answer| (answer + answer % 2).to_string(),
        |answer| format!("-{answer}"),
        |answer| format!("{answer}.5"),
        |_| "0".into(),
        |_| "None".into(),
    ];
    for seed in list_seeds() {
        assert_outcome(seed, corruptions[seed as usize % corruptions.len()], |outcome, _| {
            outcome != Outcome::Match
        });
    }
}
