//! Outputs that a random printer would not make.

use grid_check::Outcome::{self, Difference, Incomplete, Match, Unreadable};
use grid_check::{Attempt, Exercise, Scope};
use itertools::Itertools;

use crate::{DUMBO, LOBBY, SEATING, check, select_part};

#[track_caller]
fn assert_example(exercise: &Exercise, scope: Scope, cases: &[(&str, Outcome, &str)]) {
    for &(output, outcome, phrase) in cases {
        let (verdict, report) = check(exercise, exercise.example, scope, Attempt::Output(output));
        assert!(verdict.outcome == outcome && report.contains(phrase), "{output:.300}\n\n{report}");
        assert!(!report.contains("--"), "{report}");
    }
}

fn format_grids(exercise: &Exercise, part: usize, steps: u64) -> Vec<String> {
    let mut run =
        (exercise.parse)(exercise.example).unwrap().start_run(exercise.parts[part - 1].rule);
    let after =
        |step| run.advance(step - run.steps()).and_then(|()| run.grid()).unwrap().to_string();
    (0..=steps).map(after).collect()
}

#[test]
fn one_part_is_enough_only_while_nothing_could_be_the_other() {
    assert_example(
        SEATING,
        Scope::Either,
        &[
            ("Day 11 part 1: 37 (45µs)", Match, "Part one is right."),
            ("Part 1: 2222\nPart 1: 37\nPart 2: 26", Match, "Both parts are right."),
            (r#"{"part1": 38, "part2": 26}"#, Difference, "38 is too high for part one"),
            ("Part 1: 37\nPart 2: None", Difference, "Part 2: None"),
            ("37\n27", Difference, "27 is too high for part two"),
            ("Deel twee:\n37", Difference, "solves the other part"),
            ("30\n15", Difference, "30 is too low for part one"),
            ("Finished after 5 rounds with 37 seats", Match, "Part one is right."),
            ("Seats: 37\nSeats: 41", Difference, "Part two is wrong."),
            ("37 40", Incomplete, "SelectPart(Some(One))"),
            ("37\n37", Incomplete, "line 2: 37"),
            ("37\nEmpty seats: 34", Incomplete, "Empty seats: 34"),
            ("37\n26\nKeyError: 5", Incomplete, "reports a failure"),
            ("expected 37, got 38", Unreadable, "found no answer"),
            ("Traceback:\n  File \"a.py\", line 37", Unreadable, "reports a failure"),
            ("Round 36\nRound 37\nRound 38", Unreadable, "`round 1: COUNT`"),
        ],
    );
    assert_example(
        DUMBO,
        Scope::Either,
        &[
            ("> flashes \"a.txt\"\n1656 :: Int", Match, "Part one is right."),
            ("step 7\nstep 7\nstep 195\nstep 195\nstep 199", Unreadable, "found no answer"),
            ("195\n3125", Incomplete, "Part two is right"),
            ("1656\nAll flash at step 100", Incomplete, "step 100"),
        ],
    );
}

#[test]
fn only_the_jobs_in_scope_are_judged() {
    assert_example(
        SEATING,
        select_part(SEATING, 2),
        &[
            ("Part 1: 5\nPart 2: 26", Match, "Part two is right."),
            ("37", Difference, "solves the other part"),
            ("Part 1: 37", Incomplete, "No answer was found for part two"),
            ("We have 37, and then 40 people", Difference, "40 is too high"),
        ],
    );
    assert_example(
        SEATING,
        Scope::Both,
        &[("37\n26", Match, "Both"), ("37", Incomplete, "part two")],
    );
    assert_example(
        LOBBY,
        Scope::Only(LOBBY.parts[1].with_steps(10)),
        &[
            ("Part 1: 10\nPart 2: 37", Match, "The count after 10 days is right."),
            ("2208", Difference, "SetSteps(100)"),
        ],
    );
}

#[test]
fn counts_are_found_in_any_form() {
    assert_example(
        LOBBY,
        Scope::Either,
        &[
            ("第1天：15\n第2天：12", Incomplete, "from days 1 to 2 are right"),
            ("Day 10\n37\nDay 20\n132\nDay 30\n259", Incomplete, "SetSteps(30)"),
            ("15.0\n12.0\n25.0\n132.0", Incomplete, "from days 1 to 20"),
            ("Tag 98: 2.031\nTag 99: 2.088\nTag 100: 2.208", Match, "Part two is right."),
            ("Step 1: 10\nStep 2: 2,208", Match, "Both parts"),
            ("10: 37\n20: 132\n30: 260", Difference, "day 30, on line 3"),
            ("15\n12\nNone", Difference, "You have no count"),
            ("Day 0: 11", Difference, "Lines 3 and 13 end on the same tile"),
            ("1: 20\n2: 17\n3: 31\n10", Incomplete, "Part one is right"),
        ],
    );
    assert_example(
        SEATING,
        Scope::Either,
        &[
            ("[0,71,20,51,30,37]", Match, "Part one is right."),
            ("71\n20\n51\n30\n37\n71\n7\n54", Difference, "Part two is wrong."),
            ("71\n20\n51\n30\n37\nAnswer: 38", Difference, "38 is too high"),
        ],
    );
    assert_example(
        DUMBO,
        Scope::Either,
        &[("35 flashes\n45 flashes\n16 flashes\n8 flashes", Incomplete, "steps 2 to 5")],
    );
}

#[test]
fn run_may_restart_but_not_loop() {
    let [one, two] = [1, 2].map(|part| format_grids(SEATING, part, 2));
    assert_example(
        SEATING,
        Scope::Either,
        &[
            (&[one.clone(), two].concat().join("\n"), Incomplete, "0 to 2 are right for part two"),
            (&one[..2].iter().cycle().take(6).join("\n"), Difference, "round 2"),
            (&[&*one[1]; 50].join("\n"), Difference, "round 2"),
        ],
    );
}

#[test]
fn transformed_grids_are_not_a_difference() {
    let expected = format_grids(DUMBO, 1, 5);
    let each = |change: fn(&String) -> String| expected.iter().map(change).join("\n\n");
    assert_example(
        DUMBO,
        Scope::Either,
        &[
            (&each(|grid| grid.lines().rev().join("\n")), Unreadable, "upside down"),
            (&each(|grid| grid.replace('0', "*")), Incomplete, "other symbols"),
            (
                &each(|grid| format!("{grid}\n{}", grid.replace(['1', '2'], "3"))),
                Unreadable,
                "not understood",
            ),
        ],
    );
}

#[test]
fn a_level_is_shown_as_it_was_printed() {
    let spaced = format_grids(DUMBO, 1, 1)[1].chars().join(" ").replacen('6', "28", 1);
    assert_example(
        DUMBO,
        Scope::Either,
        &[(&spaced, Difference, "you have 28, and the correct run has 6")],
    );
}

#[test]
fn unsolvable_job_is_reported() {
    let (_, report) =
        check(SEATING, ".LL.\nLLLL\nLLLL\n.LL.", select_part(SEATING, 1), Attempt::Answer(987));
    assert!(
        report.starts_with("Part one is wrong.") && report.contains("repeats for ever"),
        "{report}"
    );
}

#[test]
fn bounded_search_rejects_only_searched_steps() {
    let text = dumbo::Cavern::generate(300, 300, 1).unwrap().0.to_string();
    let sync = |step| check(DUMBO, &text, select_part(DUMBO, 2), Attempt::Answer(step));
    assert!(sync(50).0.outcome == Difference && sync(50).1.contains("too large"));
    assert_eq!(sync(5_000_000).0.outcome, Incomplete);
}
