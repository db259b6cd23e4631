//! No false difference and no false match, as properties of random outputs. `OUTPUTS=n` tries more of them.

use grid_check::{Alphabet, Attempt, Exercise, Outcome, Scope};
use grid_core::Rng;
use grid_core::job::solve_job;
use itertools::Itertools;

use crate::printer::{Frame, Style};
use crate::{DUMBO, LOBBY, SEATING, check};

/// A correct solution of one part, and what it prints.
#[derive(Clone)]
struct Solution {
    frames: Vec<Frame>,
    answer: Option<String>,
}

/// One input and one style, from a seed.
struct Sample {
    exercise: &'static Exercise,
    text: String,
    style: Style,
    part: usize,
    correct: Solution,
    /// The last step and the answer of each part.
    last_steps: [u64; 2],
    answers: [u128; 2],
    seed: u64,
}

fn generate_samples() -> impl Iterator<Item = Sample> {
    let outputs = std::env::var("OUTPUTS").map_or(150, |number| number.parse().unwrap());
    (0..outputs).map(Sample::new).filter(|sample| sample.correct.frames.len() >= 6)
}

impl Sample {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let (width, height) = rng.choose(&[(10, 10), (12, 9), (30, 25)]);
        let (exercise, text, part) = match seed % 3 {
            0 => (
                SEATING,
                seating::Layout::generate(width, height, seed).unwrap().to_string(),
                1 + rng.next_index(2),
            ),
            1 => (
                DUMBO,
                dumbo::Cavern::generate(10, 10, seed).unwrap().0.to_string(),
                1 + rng.next_index(2),
            ),
            _ => (LOBBY, lobby::generate(rng.choose(&[100, 450]), seed).unwrap(), 2),
        };
        let input = (exercise.parse)(&text).unwrap();
        let solved = exercise.parts.map(|job| {
            let solution = solve_job(input.start_run(job.rule), job).unwrap();
            (solution.last_step, solution.answer.number().unwrap())
        });
        let (last_steps, answers) = (solved.map(|it| it.0), solved.map(|it| it.1));
        let style = Style::random(rng, exercise.alphabet.is_some());
        let mut run = input.start_run(exercise.parts[part - 1].rule);
        let frame = |step| {
            run.advance(step - run.steps()).unwrap();
            Frame { step, count: run.count(), grid: run.grid().unwrap() }
        };
        let frames = (style.first..=last_steps[part - 1]).map(frame).collect();
        let correct = Solution { frames, answer: Some(answers[part - 1].to_string()) };
        Self { exercise, text, style, part, correct, last_steps, answers, seed }
    }

    /// Checks what `solution` prints, with and without naming its part.
    #[track_caller]
    fn assert_verdict(
        &self,
        solution: &Solution,
        predicate: impl Fn(Outcome, Option<u64>) -> bool,
    ) {
        let (rng, style) = (&mut Rng::new(self.seed), &self.style);
        let mut output = style.generate_noise(rng, &self.answers);
        for frame in &solution.frames {
            output += &style.format_frame(frame);
            output.extend(rng.next_bool(10).then(|| style.generate_noise(rng, &self.answers)));
        }
        output.extend(solution.answer.iter().map(|answer| style.format_answer(self.part, answer)));
        output += &style.generate_noise(rng, &self.answers);
        for scope in [Scope::Either, crate::select_part(self.exercise, self.part)] {
            let (verdict, report) =
                check(self.exercise, &self.text, scope, Attempt::Output(&output));
            let step = verdict.diagnoses.first().and_then(|diagnosis| diagnosis.step);
            let lines = output.lines().map(|line| line.chars().take(50).join("")).collect_vec();
            let last_steps =
                [&lines[..lines.len().min(14)], &lines[lines.len().saturating_sub(4)..]]
                    .map(|it| it.join("\n"));
            assert!(
                predicate(verdict.outcome, step),
                "seed {}, {scope:?}:\n{}\n\n{report}",
                self.seed,
                last_steps.join("\n...\n")
            );
        }
    }
}

#[test]
fn correct_output_never_reports_difference() {
    for sample in generate_samples() {
        let is_plain = !sample.style.is_confusing;
        sample.assert_verdict(&sample.correct, |outcome, _| {
            outcome == Outcome::Match || !is_plain && outcome == Outcome::Incomplete
        });
    }
}

#[test]
fn truncated_run_never_matches() {
    for sample in generate_samples() {
        let frames = &sample.correct.frames;
        let mut frames = frames[..2 + Rng::new(sample.seed).next_index(frames.len() - 3)].to_vec();
        // A run that stops where the other part does has done that part.
        while frames
            .pop_if(|last| {
                sample.last_steps.contains(&last.step) && sample.exercise.parts[0].steps().is_some()
            })
            .is_some()
        {}
        let cut = Solution { frames, answer: None };
        sample.assert_verdict(&cut, |outcome, step| {
            outcome != Outcome::Match
                && step.is_none()
                && (outcome != Outcome::Difference || sample.style.is_confusing)
        });
    }
}

#[test]
fn a_wrong_answer_never_matches() {
    for sample in generate_samples() {
        let correct = sample.answers[sample.part - 1];
        let wrong = [
            (correct + 1).to_string(),
            (3 * correct).to_string(),
            format!("-{correct}"),
            format!("{correct}.5"),
            "None".into(),
        ];
        let is_other_part =
            |answer: &String| sample.answers.iter().any(|it| it.to_string() == *answer);
        let answer = wrong
            .into_iter()
            .skip(Rng::new(sample.seed).next_index(5))
            .find(|it| !is_other_part(it));
        sample.assert_verdict(
            &Solution { answer: answer.clone(), ..sample.correct.clone() },
            |outcome, _| outcome != Outcome::Match,
        );
        sample.assert_verdict(&Solution { answer, frames: Vec::new() }, |outcome, _| {
            outcome != Outcome::Match
        });
    }
}

#[test]
fn a_wrong_grid_or_count_never_matches() {
    for sample in generate_samples() {
        let (rng, style, mut wrong) =
            (&mut Rng::new(sample.seed), &sample.style, sample.correct.clone());
        let index =
            if rng.next_bool(30) { rng.next_index(2) } else { rng.next_index(wrong.frames.len()) };
        let Frame { step, count, grid } = &mut wrong.frames[index];
        if style.has_grids() && (!style.has_counts() || rng.next_bool(50)) {
            let cell = &mut grid.cells_mut()[rng.next_index(50)];
            let [one, other] =
                if sample.exercise.alphabet == Some(Alphabet::Digits) { *b"37" } else { *b"L#" };
            *cell = if *cell == one { other } else { one };
        } else {
            *count += 1 + rng.next_index(3) as u128;
        }
        let corrupted_step = *step;
        sample.assert_verdict(&wrong, |outcome, step| {
            outcome != Outcome::Match
                && step.is_none_or(|step| step == corrupted_step || !style.has_steps())
        });
    }
}
