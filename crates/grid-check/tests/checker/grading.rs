//! Grades of solutions, which are closures here.

use std::convert::Infallible;
use std::time::Duration;

use grid_check::grading::{
    Cause, FailureKind, Grade, LineFormat, Plan, RunEnd, RunOutput, RunRequest, TestCase,
};
use grid_check::report::GradeReport;
use grid_check::{Exercise, Mistake, Outcome, Scope};
use grid_core::job::{Goal, Job, solve_job};
use itertools::{Itertools, iproduct};

use crate::{DUMBO, LOBBY, SEATING, describe_action, select_part};

/// No mistake that has an answer on a test input takes more steps to find it.
const MAX_STEPS: usize = 2000;

pub fn grade_with(plan: &Plan<'_>, mut run: impl FnMut(&RunRequest) -> (String, RunEnd)) -> Grade {
    let grade = plan.grade(async |request| {
        let (text, end) = run(&request);
        let (stdout, stderr) = text.split_once("<stderr>").unwrap_or((&text, ""));
        Ok::<_, Infallible>(RunOutput {
            stdout: stdout.into(),
            stderr: stderr.into(),
            end,
            duration: Duration::ZERO,
        })
    });
    pollster::block_on(grade).unwrap()
}

/// Grades a program that prints one number, or times out if it has none.
fn grade_program(plan: &Plan<'_>, program: impl Fn(&TestCase) -> Option<u128>) -> Grade {
    grade_with(plan, |request| match program(&request.case) {
        Some(number) => (number.to_string(), RunEnd::Exited),
        None => (String::new(), RunEnd::TimedOut(request.timeout)),
    })
}

pub fn format_report(plan: &Plan<'_>, grade: &Grade) -> String {
    GradeReport { plan, grade, describe_action: &describe_action }.to_string()
}

fn create_plan(exercise: &Exercise, job: Job) -> Plan<'_> {
    Plan::new(exercise, Scope::Only(job), 0)
}

pub fn solve(exercise: &Exercise, job: Job, text: &str) -> Option<u128> {
    solve_job((exercise.parse)(text).ok()?.start_run(job.rule), job).unwrap().answer.number()
}

fn solve_mistake(job: Job, Mistake { mut states, .. }: Mistake) -> Option<u128> {
    if let Goal::CountAfter(steps) = job.goal {
        return Some(states.nth(steps as usize)?.count);
    }
    let (step, state) = states.take(MAX_STEPS).find_position(|state| state.ends_search)?;
    Some(if job.goal == Goal::CountWhenFound { state.count } else { step as u128 })
}

#[test]
fn test_inputs_expose_every_mistake_in_each_part() {
    for (exercise, part) in iproduct!([SEATING, DUMBO, LOBBY], 0..2) {
        let job = exercise.parts[part];
        let cases = create_plan(exercise, job).list_cases();
        let is_exposed = |program: &dyn Fn(&str) -> Option<u128>| {
            cases.iter().any(|TestCase { text, .. }| program(text) != solve(exercise, job, text))
        };
        let list_mistakes = |text: &str| exercise.diagnostics.list_mistakes(text, job);
        for (index, mistake) in list_mistakes(exercise.example).iter().enumerate() {
            assert!(
                is_exposed(&|text| solve_mistake(job, list_mistakes(text).swap_remove(index))),
                "{:?}",
                mistake.info
            );
        }
        assert!(is_exposed(&|text| solve(exercise, exercise.parts[1 - part], text)));
        assert!(is_exposed(&|text| solve(exercise, job, text.trim_end().rsplit_once('\n')?.0)));
        for steps in job.steps().filter(|&it| it > 0).into_iter().flat_map(|it| [it - 1, it + 1]) {
            assert!(is_exposed(&|text| solve(exercise, job.with_steps(steps), text)));
        }
    }
}

#[test]
fn test_inputs_are_like_real_ones_and_at_least_as_hard() {
    let list_last_steps = |exercise: &Exercise, part: usize, texts: &[String]| {
        let job = exercise.parts[part - 1];
        let solve =
            |text: &String| solve_job((exercise.parse)(text).unwrap().start_run(job.rule), job);
        let solutions = texts.iter().map(|text| solve(text).unwrap());
        solutions
            .inspect(|it| assert!(it.answer.number().is_some()))
            .map(|it| it.last_step)
            .sorted()
            .collect_vec()
    };
    for seed in (0..40).chain([u64::MAX]) {
        let layouts = (SEATING.test_inputs.generate)(seed);
        for text in &layouts {
            let sides = [text.find('\n').unwrap(), text.lines().count()];
            assert!(sides.iter().all(|side| (10..100).contains(side)) && !text.contains('#'));
        }
        assert!(list_last_steps(SEATING, 1, &layouts)[15] > 120);
        assert!(list_last_steps(SEATING, 2, &layouts)[15] > 100);

        let caverns = (DUMBO.test_inputs.generate)(seed);
        let sync_steps = list_last_steps(DUMBO, 2, &caverns);
        assert!(caverns.iter().all(|text| text.len() == 110));
        assert!(sync_steps[0] > 100 && (801..=1000).contains(&sync_steps[15]));

        let walks = (LOBBY.test_inputs.generate)(seed).concat();
        assert!(walks.lines().all(|walk| walk.matches(['e', 'w']).count() <= 25));
    }
    for exercise in [SEATING, DUMBO, LOBBY] {
        let inputs = [0, 0, 1].map(exercise.test_inputs.generate);
        assert!(inputs[0].len() >= 12 && inputs[0] == inputs[1] && inputs[0] != inputs[2]);
    }
}

#[test]
fn failure_is_shrunk_and_its_mistake_is_named() {
    for (exercise, part, name, max_bytes, max_divergence) in [
        (SEATING, 0, "threshold-high", 9, 2),
        (SEATING, 1, "sees-past-empty", 16, 4),
        (DUMBO, 0, "one-wave", 6, 1),
        (LOBBY, 0, "no-flip-back", 6, 0),
        (LOBBY, 1, "lonely-survive", 3, 1),
    ] {
        let job = exercise.parts[part];
        let program = |case: &TestCase| {
            let mut mistakes = exercise.diagnostics.list_mistakes(&case.text, job).into_iter();
            solve_mistake(job, mistakes.find(|it| it.info.name == name)?)
        };
        let plan = create_plan(exercise, job);
        let grade = grade_program(&plan, program);
        let (report, case) = (format_report(&plan, &grade), grade.failure.unwrap().case);
        assert!(case.text.len() <= max_bytes && report.contains("with the mistake"), "{report}");
        assert_ne!(program(&case), solve(exercise, job, &case.text));
        assert_eq!(grade.mistakes.iter().map(|mistake| mistake.name).collect_vec(), [name]);
        assert!(grade.divergence.unwrap().step <= max_divergence, "{report}");
    }
}

#[test]
fn steps_shrink_first() {
    let job = LOBBY.parts[1];
    let stops_on_day_2 =
        |case: &TestCase| solve(LOBBY, job.with_steps(case.steps?.min(2)), &case.text);
    let grade =
        grade_program(&Plan { steps: Some(100), ..create_plan(LOBBY, job) }, stops_on_day_2);
    assert_eq!(grade.failure.unwrap().case.steps, Some(3));
}

#[test]
fn program_that_needs_ten_by_ten_keeps_that_size() {
    let job = DUMBO.parts[0];
    let program = |case: &TestCase| match case.text.len() {
        110 => Some(solve(DUMBO, job, &case.text)? + u128::from(case.text.contains('7'))),
        _ => Some(0),
    };
    let text = grade_program(&create_plan(DUMBO, job), program).failure.unwrap().case.text;
    assert_eq!((text.len(), text.matches('7').count()), (110, 1));
}

#[test]
fn failing_cavern_synchronises_in_few_steps() {
    let job = DUMBO.parts[1];
    let program =
        |case: &TestCase| Some(solve(DUMBO, job, &case.text)? + u128::from(case.text.len() == 110));
    assert_eq!(
        grade_program(&create_plan(DUMBO, job), program).failure.unwrap().expected.last_step,
        1
    );
}

#[test]
fn timeout_that_many_mistakes_share_names_none() {
    let grade = grade_program(&create_plan(DUMBO, DUMBO.parts[1]), |_| None);
    assert_eq!((grade.failure.unwrap().kind, grade.mistakes), (FailureKind::Timeout, vec![]));
}

#[test]
fn search_with_a_fixed_bound_fails_and_is_told_so() {
    let plan = create_plan(DUMBO, DUMBO.parts[1]);
    let grade = grade_program(&plan, |case| {
        solve(DUMBO, DUMBO.parts[1].with_steps(800), &case.text).or(Some(0))
    });
    let report = format_report(&plan, &grade);
    assert!(report.contains("stops after a fixed number"), "{report}");
}

#[test]
fn failure_on_only_non_square_inputs_is_reported_as_such() {
    let job = SEATING.parts[0];
    let get_cause = |fails: fn(usize, usize) -> bool| {
        let program = |TestCase { text, .. }: &TestCase| {
            let error = fails(text.find('\n')?, text.lines().count()) && text.contains('L');
            Some(solve(SEATING, job, text)? + 1000 * u128::from(error))
        };
        grade_program(&create_plan(SEATING, job), program).cause
    };
    assert_eq!(get_cause(|width, height| width != height), Some(Cause::NonSquare));
    assert_eq!(get_cause(|width, height| width > height), Some(Cause::NonSquare));
    assert_eq!(get_cause(|width, _| width > 10), None);
}

#[test]
fn function_that_keeps_state_or_ignores_its_steps_is_reported_as_such() {
    let job = LOBBY.parts[1].with_steps(5);
    let plan = create_plan(LOBBY, job).with_function(job);
    let mut graded_call_count = 0;
    let grade = grade_with(&plan, |RunRequest { case, is_graded, .. }| {
        let error = if *is_graded { graded_call_count } else { 0 };
        graded_call_count += u128::from(*is_graded);
        let answer = solve(LOBBY, job.with_steps(case.steps.unwrap()), &case.text).unwrap();
        (String::new(), RunEnd::Returned(answer + error))
    });
    assert_eq!((grade.cause, grade.passed_count), (Some(Cause::EarlierCall), 1));
    let grade = grade_with(&plan, |it| {
        (String::new(), RunEnd::Returned(solve(LOBBY, job, &it.case.text).unwrap()))
    });
    assert_eq!(grade.cause, Some(Cause::FixedSteps(5)));
}

#[test]
fn search_may_start_where_part_one_ends() {
    let job = DUMBO.parts[1];
    let program = |case: &TestCase| Some(solve(DUMBO, job, &case.text)?.max(101) + 1);
    assert!(
        grade_program(&create_plan(DUMBO, job), program).failure.unwrap().expected.last_step > 100
    );
}

#[test]
fn wrong_number_is_not_shrunk_to_missing_number() {
    let job = DUMBO.parts[0];
    let grade = grade_with(&create_plan(DUMBO, job), |RunRequest { case, .. }| {
        let prints = solve(DUMBO, DUMBO.parts[1], &case.text) > Some(100);
        (
            solve(DUMBO, job.with_steps(101), &case.text).filter(|_| prints).iter().join(""),
            RunEnd::Exited,
        )
    });
    assert_eq!(grade.failure.unwrap().kind, FailureKind::WrongAnswer);
    assert_eq!(grade.mistakes[0].name, "one-step-more");
}

#[test]
fn crash_is_not_shrunk_to_another_error() {
    let grade = grade_with(&create_plan(DUMBO, DUMBO.parts[0]), |request| {
        let error = if request.case.text.len() < 20 { "IndexError: 9" } else { "KeyError: 3" };
        (format!("<stderr>{error}"), RunEnd::Crashed("1".into()))
    });
    assert_eq!(grade.failure.unwrap().excerpt, ["KeyError: 3"]);
}

#[test]
fn every_input_has_the_line_format() {
    let plan =
        Plan { line_format: LineFormat::detect("e\r\nw"), ..create_plan(LOBBY, LOBBY.parts[0]) };
    let grade = grade_program(&plan, |TestCase { text, .. }| {
        assert!(
            text.matches('\n').count() == text.matches("\r\n").count() && !text.ends_with('\n')
        );
        Some(text.lines().count() as u128)
    });
    assert_eq!(grade.failure.unwrap().case.text.matches("\r\n").count(), 1);
}

#[test]
fn plan_without_solvable_input_does_not_match() {
    let grade = grade_program(&create_plan(DUMBO, DUMBO.parts[1].with_steps(100)), |_| Some(1));
    assert_eq!((grade.outcome, grade.run_count), (Outcome::Unreadable, 0));
}

/// `A` and `B` stand for the answers to the two parts, `a` and `b` for one more, and `N` for a statistic.
#[test]
fn answer_is_located_by_labels_and_order() {
    use Outcome::{Difference, Incomplete, Match};
    let (first, second) = (select_part(DUMBO, 1), select_part(DUMBO, 2));
    for (scope, template, outcome) in [
        (Scope::Both, "$A\n$B", Match),
        (Scope::Both, "($A, $B)", Match),
        (Scope::Both, "Part 2: $B\nPart 1: $A", Match),
        (Scope::Both, "Day 11, part 1 & part 2\n$A\n$B", Match),
        (Scope::Both, "$A (part 1), $B (part 2)", Match),
        (Scope::Both, "Part 1\n3\n9\n8\n$A\nPart 2\n$B", Match),
        (Scope::Both, "Test part 1: 1656\nPart 1: $A (expected 1739)\nPart 2: $B", Match),
        (Scope::Both, "$B\n$A", Incomplete),
        (Scope::Both, "Part 1: $B\nPart 2: $A", Difference),
        (Scope::Both, "$A", Difference),
        (first, "Answer: $A\nAnswer: $B", Match),
        (first, "$A\n$b", Match),
        (first, "$A\nqueue $N", Match),
        (first, "<stderr>$A", Match),
        (first, "step 9\x1b[2K\x1b[1G$A", Match),
        (first, "total=$A\n$a", Incomplete),
        (first, "total=$A\nAnswer: $N", Incomplete),
        (first, "1: $B\n2: $A", Incomplete),
        (first, "expected $A, got $a", Incomplete),
        (first, "$a<stderr>$A", Incomplete),
        (first, "$A\nPart 1: 1656", Incomplete),
        (second, "sync at step $B\nPart 2: $b", Difference),
        (second, "1\n2\n3\n$B\n$N", Incomplete),
    ] {
        let plan = Plan::new(DUMBO, scope, 0);
        let grade = grade_with(&plan, |RunRequest { case, .. }| {
            let [a, b] = DUMBO.parts.map(|job| solve(DUMBO, job, &case.text).unwrap());
            let values = [("$A", a), ("$B", b), ("$a", a + 1), ("$b", b + 1), ("$N", 7 * a + b)];
            let replace =
                |text: String, (name, value): (_, u128)| text.replace(name, &value.to_string());
            (values.into_iter().fold(template.into(), replace), RunEnd::Exited)
        });
        assert_eq!(grade.outcome, outcome, "{template:?}\n{}", format_report(&plan, &grade));
    }
}

#[test]
fn crash_report_has_the_message_and_no_runtime_frames() {
    let frames = (0..40).map(|line| format!("    at load (node:internal/cjs:{line})")).join("\n");
    let log = (0..100).map(|step| format!("step {step}")).join("\n");
    let stderr = format!(
        "<stderr>{log}\nTypeError: no fold\n    at count (tiles.js:9:3)\n{frames}\nNode.js v26"
    );
    let plan = create_plan(LOBBY, LOBBY.parts[0]);
    let report =
        format_report(&plan, &grade_with(&plan, |_| (stderr.clone(), RunEnd::Crashed("1".into()))));
    assert!(
        report.ends_with("    TypeError: no fold\n        at count (tiles.js:9:3)\n"),
        "{report}"
    );
}
