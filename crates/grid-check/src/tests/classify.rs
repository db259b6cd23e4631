use grid_core::job::Job;
use itertools::Itertools;

use super::{CLOCKS, create_key, format_grid};
use crate::output::classify::{Class, Classification};
use crate::output::columns::align_columns;
use crate::output::mismatch::{AnswerHeuristic, MismatchFinder};
use crate::output::parse::parse_output;
use crate::{AnswerKey, Scope};

fn with_classification<T>(
    key: &AnswerKey<'_>,
    text: &str,
    read: impl Fn(&Classification<'_>) -> T,
) -> T {
    let output = parse_output(key, text, true);
    read(&Classification::new(key, &output, &align_columns(key, &output)))
}

#[test]
fn each_row_of_the_classification_table_applies() {
    use Class::{Answer, Ignored, Intermediate, Unrecognized};
    for (text, expected) in [
        ("407", &[Answer][..]),
        ("107\n207\n307", &[Intermediate; 3]),
        ("Part 1: 407\nPart 2:", &[Ignored, Answer, Unrecognized]),
        ("Answer: 2\nexpected 2\nNone", &[Unrecognized; 3]),
        ("Sol 1 gives 407", &[Ignored, Answer]),
        ("407 of 10", &[Answer, Ignored]),
        ("rows: 2\ncolumns: 6", &[Ignored, Unrecognized]),
        ("407\nafter 3 ticks\nlater, 9 ticks", &[Answer, Ignored, Unrecognized]),
    ] {
        assert_eq!(
            with_classification(&create_key(), text, |it| it.classes.clone()),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn each_answer_heuristic_applies() {
    let partial_grid = format!("x 55\n{}31415\n\nend", format_grid(1));
    let part_two: Job = CLOCKS.parts[1];
    for (scope, text, expected) in [
        (Scope::Either, "407\nResult 55", AnswerHeuristic::Labelled),
        (Scope::Either, &partial_grid, AnswerHeuristic::InPartialGrid),
        (Scope::Either, "x 55\n107\n207\n307", AnswerHeuristic::InTable),
        (Scope::Either, "x 9\ny None", AnswerHeuristic::NonInteger),
        (Scope::Either, "x 55\nx 407", AnswerHeuristic::PairedWithAnswer),
        (Scope::Either, "x 407\n55", AnswerHeuristic::LastBareNumber),
        (Scope::Only(part_two), "x 407\ny 55", AnswerHeuristic::PartSelected),
        (Scope::Either, "y 55", AnswerHeuristic::OnlyCandidate),
        (Scope::Either, "x 407\ny 55", AnswerHeuristic::Other),
    ] {
        let rule =
            with_classification(&AnswerKey { scope, ..create_key() }, text, |classification| {
                let (index, _) =
                    classification.list_unrecognized(&create_key().results[1]).last().unwrap();
                MismatchFinder::new(classification).select_answer_heuristic(index)
            });
        assert_eq!(rule, expected, "{text:?}");
    }
}

#[test]
fn output_has_completed_parts_mismatches_and_unrecognized_lines() {
    for (text, parts, mismatches, lines) in [
        ("407\n807", &[1, 2][..], &[][..], &[][..]),
        ("Year 1999, day 17\nrows: 2\n407 after 4 ticks", &[1], &[], &[]),
        ("407\n808", &[1], &[808], &[2]),
        ("407\n407", &[1], &[], &[2]),
        ("407\nOthers: 55", &[1], &[], &[2]),
        ("Part 2: 407", &[], &[407], &[1]),
        ("Part 1: 5\n407", &[], &[], &[1, 2]),
        ("Part 1: 407\nPart 2:", &[1], &[], &[2]),
        ("expected 407", &[], &[], &[1]),
        ("1\n9\n407\n5\n3", &[], &[], &[1, 2, 3, 4, 5]),
        ("107\n207\n307\n407", &[1], &[], &[]),
        ("107\n207\n307\n407\n507", &[], &[], &[]),
    ] {
        let actual = with_classification(&create_key(), text, |classification| {
            let parts = classification.completed.iter().map(|it| it.part.unwrap().number());
            let mismatches = MismatchFinder::new(classification).find_answer_mismatches();
            let mismatches = mismatches.iter().map(|it| it.value.number().unwrap());
            (
                parts.collect_vec(),
                mismatches.collect_vec(),
                classification.list_unrecognized_lines(),
            )
        });
        assert_eq!(actual, (parts.to_vec(), mismatches.to_vec(), lines.to_vec()), "{text:?}");
    }
}
