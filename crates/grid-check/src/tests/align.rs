use itertools::Itertools;

use super::{create_key, format_grid};
use crate::output::GridTransform;
use crate::output::align::Alignment;
use crate::output::columns::align_columns;
use crate::output::parse::parse_output;

/// Formats each series that shows the run: its mapping, matching steps and first mismatch.
fn format_alignments(text: &str) -> String {
    let format = |it: &Alignment<'_>| {
        let matching = it.matching_steps.clone().map_or_default(|steps| format!(" {steps:?}"));
        let mismatch = it.mismatch.map_or_default(|mismatch| format!(" not {}", mismatch.step));
        format!("{:?} {:?}{matching}{mismatch}", it.quantity, it.mapping)
    };
    let (key, output) = (create_key(), parse_output(&create_key(), text, true));
    align_columns(&key, &output).iter().filter(|it| it.shows_run()).map(format).join(", ")
}

fn format_grids(ticks: &[u64]) -> String {
    ticks.iter().map(|&tick| format_grid(tick)).join("\n")
}

#[test]
fn alignment_with_most_evidence_wins() {
    for (text, expected) in [
        ("107\n207\n307", "Count Consecutive(1) 1..=3"),
        ("7\n107\n207", "Count Consecutive(0) 0..=2"),
        ("107\n207\n507\n707", "Count Increasing 1..=7"),
        ("tick 2: 207\ntick 5: 507", "Count Numbered(0) 2..=5"),
        ("tick 1: 207\ntick 4: 507\ntick 5: 607", "Count Numbered(1) 2..=6"),
        ("tick 1\n100\ntick 2\n100", "Delta Numbered(0) 1..=2"),
        ("107\n207\n308\n407", "Count Consecutive(1) 1..=2 not 3"),
        ("108\n207\n307\n407\n507", "Count Consecutive(1) not 1"),
        ("107\n207\n307\n407\n999", "Count Consecutive(1) 1..=4"),
        ("107\n207\n107\n207\n307", "Count Consecutive(1) 1..=2, Count Consecutive(1) 1..=3"),
        ("107\n5\n9\n3", ""),
        ("407\n807", ""),
    ] {
        assert_eq!(format_alignments(text), expected, "{text:?}");
    }
}

#[test]
fn grids_may_skip_and_repeat_but_not_stall() {
    assert_eq!(format_alignments(&format_grids(&[0, 1, 1, 2, 2, 7])), "Grid Increasing 0..=7");
    let numbered = format!("tick 1\n{0}tick 2\n{0}", format_grid(1));
    assert_eq!(format_alignments(&numbered), "Grid Numbered(0) 1..=1 not 2");
}

#[test]
fn transform_must_match_every_grid() {
    let detect = |text: &str| {
        let (key, output) = (create_key(), parse_output(&create_key(), text, true));
        GridTransform::detect(&key, &align_columns(&key, &output)[0])
    };
    let flipped = [1, 2].map(|tick| format_grid(tick).lines().rev().join("\n")).join("\n\n");
    assert_eq!(detect(&flipped), Some(GridTransform::FlipVertical));
    assert_eq!(detect(&(flipped + "\n\n11111\n22222")), None);
    assert_eq!(
        detect(&format_grids(&[1, 2]).replace('7', "*")),
        Some(GridTransform::ReplaceSymbols)
    );
    assert_eq!(detect(&format_grids(&[1, 2]).replace('7', "1")), None);
}
