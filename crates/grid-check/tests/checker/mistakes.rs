//! Which mistakes a wrong answer names.

use grid_check::{Attempt, Exercise};
use itertools::{Itertools, iproduct};

use crate::{DUMBO, LOBBY, SEATING, check, select_part};

/// The numbers come from independent programs that make each mistake on the examples. Each has all
/// of its names, so a name too many fails as well.
#[test]
fn a_number_names_the_mistakes_that_give_it_and_no_others() {
    for (exercise, part, cases) in [
        (
            SEATING,
            1,
            &[
                "30 wraps",
                "29 negative-index",
                "32 row-overflow",
                "42 first-row-unseen",
                "40 first-row-unseen missing-direction",
                "38 first-row-unseen missing-direction",
                "44 last-row-unseen missing-direction",
                "41 last-row-unseen missing-direction",
                "63 no-diagonals",
                "36 last-line-lost missing-direction",
                "23 in-place",
                "46 threshold-high last-row-unseen",
                "34 counts-empty",
                "26 other-part",
                "70",
            ][..],
        ),
        (
            SEATING,
            2,
            &[
                "37 other-part first-row-unseen missing-direction",
                "34 reused-state first-row-unseen last-row-unseen missing-direction",
                "20 in-place",
                "40 threshold-high",
                "23 threshold-low",
                "15 sees-past-empty",
                "46 sees-only-adjacent",
            ],
        ),
        (
            DUMBO,
            1,
            &[
                "1234 wraps",
                "1550 negative-index",
                "1273 row-overflow",
                "1557 first-row-unseen missing-direction",
                "1664 last-row-unseen",
                "1545 last-row-unseen",
                "1542 last-row-unseen",
                "1616 one-sweep first-row-unseen",
                "1317 no-diagonals",
                "1585 missing-direction",
                "1971 flashes-at-9",
                "3028 recharges",
                "2011 one-wave",
                "1631 exactly-10",
                "1705 one-step-more",
                "1643 one-step-less",
                "13 last-step-only",
                "195 other-part",
                "1657",
            ],
        ),
        (
            DUMBO,
            2,
            &["1656 other-part", "196 one-step-more", "194 one-step-less", "95 reused-state"],
        ),
        (
            LOBBY,
            1,
            &[
                "9 blank-line",
                "11 last-line-lost",
                "15 no-flip-back",
                "14 square-steps",
                "28 flips-whole-walk",
                "2208 other-part",
            ],
        ),
        (
            LOBBY,
            2,
            &[
                "10 other-part",
                "2121 blank-line",
                "3028 lonely-survive",
                "7 no-births fixed-floor",
                "2062 counts-itself",
                "699 threshold-low",
                "5324 easy-births",
                "2098 one-step-more",
                "2088 one-step-less",
                "397 grows-two-sides",
                "515 grows-two-sides",
                "784 grows-two-sides",
                "2209",
            ],
        ),
    ] {
        for &case in cases {
            let number = case.split(' ').next().unwrap();
            let (verdict, _) = check(
                exercise,
                exercise.example,
                select_part(exercise, part),
                Attempt::Answer(number.parse().unwrap()),
            );
            let names = verdict.diagnoses[0].mistakes.iter().map(|mistake| mistake.name).unique();
            assert_eq!([number].into_iter().chain(names).join(" "), case);
        }
    }
}

#[test]
fn a_number_is_only_a_guess_where_many_near_it_have_a_name() {
    let report = |exercise: &Exercise, part, number| {
        check(exercise, exercise.example, select_part(exercise, part), Attempt::Answer(number)).1
    };
    for (part, number) in iproduct!([1, 2], 25..=50) {
        let report = report(SEATING, part, number);
        assert!(!report.contains("You get exactly"), "{report}");
        assert!(report.contains("is right") || report.contains("RunTests"), "{report}");
    }
    assert!(report(SEATING, 1, 36).contains("too small to tell"));
    assert!(report(DUMBO, 1, 2011).contains("You get exactly"));
}

#[test]
fn wrong_number_gets_observations() {
    let walks = LOBBY.example.repeat(3) + "e\n";
    for (exercise, text, part, number, observation) in [
        (DUMBO, DUMBO.example, 1, 1657, "It is off by one."),
        (DUMBO, DUMBO.example, 1, 204, "It is the correct count after step 10."),
        (DUMBO, "0", 1, 100, "It is the correct count after step 1000."),
        (DUMBO, "0", 1, 1, "after each of steps 10 to 19."),
        (LOBBY, &walks, 2, 2208, "It is an answer for the exercise's example."),
        (LOBBY, &walks, 1, 61, "It is the number of lines in the input."),
    ] {
        let (_, report) =
            check(exercise, text, select_part(exercise, part), Attempt::Answer(number));
        assert!(report.contains(observation), "{report}");
    }
    let (_, report) = check(SEATING, SEATING.example, select_part(SEATING, 1), Attempt::Answer(26));
    assert!(!report.contains("It is"), "{report}");
}

/// On the example, one of these changes nothing, and the other never settles.
#[test]
fn mistakes_that_need_another_layout_are_named_there() {
    let narrow = SEATING.example.lines().map(|row| &row[..7]).join("\n");
    for (text, part, number, name) in [
        (&*narrow, 1, 36, "width-for-height"),
        ("LLLLLL\nL.....", 2, 5, "sees-whole-line"),
        ("LL.LL\nL...L\nLLL.L", 2, 6, "sees-whole-line"),
    ] {
        let names = |number| {
            let (verdict, _) =
                check(SEATING, text, select_part(SEATING, part), Attempt::Answer(number));
            verdict.diagnoses[0].mistakes.iter().map(|mistake| mistake.name).collect_vec()
        };
        assert!(names(number).contains(&name) && !names(number - 1).contains(&name), "{name}");
    }
}
