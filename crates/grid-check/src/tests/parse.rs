use itertools::Itertools;

use super::create_key;
use crate::output::parse::{ParsedValue, Role, parse_output};

/// Formats the values of `text`, each as its number, its role and the number of its part.
fn format_values(text: &str) -> String {
    let format = |value: &ParsedValue| {
        let number = value.number().map_or("?".into(), |number| number.to_string());
        let part = value.part.map_or_default(|part| part.number().to_string());
        format!("{number}:{:?}{part}", value.role)
    };
    let output = parse_output(&create_key(), text, true);
    output.values.iter().filter(|value| value.role != Role::Label).map(format).join(" ")
}

#[test]
fn a_number_gets_its_role_from_the_words_around_it() {
    for (text, expected) in [
        ("Part 1: 5, part two = 6", "5:Answer1 6:Answer2"),
        ("--- second star ---\n\n5\n6", "5:Answer2 6:Plain"),
        ("The answer for p2 is -5", "?:Answer2"),
        ("Answer 2", "2:Answer"),
        ("Answer 2: None", "?:Answer2"),
        ("Part 1 has 5", "5:Plain1"),
        ("407 :: Int", "407:Plain"),
        ("After 3 ticks: 1,234 or 5.0 or 1.5", "3:NamedStep 1234:Plain 5:Plain ?:Plain"),
        ("day-17, rows: 2", "17:Metadata 2:Metadata"),
        ("expected 407, got 408", "407:Diagnostic 408:Diagnostic"),
        ("tick,turns\n0,7\n50,9", "0:NamedStep 7:Plain 50:NamedStep 9:Plain"),
        (
            "01 a 5\n02 a 10\n03 a 15",
            "1:StepIndex 5:Plain 2:StepIndex 10:Plain 3:StepIndex 15:Plain",
        ),
    ] {
        assert_eq!(format_values(text), expected, "{text:?}");
    }
}

#[test]
fn times_names_and_source_locations_are_not_values() {
    for text in [
        "2024-12-11 06:12:45,123 INFO",
        "real\t0m0.123s",
        "took 407 ms, or 4.07e-05 seconds",
        "Time: 408",
        "Total time 1.5",
        "Compiling day11 v0.1.0",
        "  File \"a.py\", line 407, in <module>",
    ] {
        assert_eq!(format_values(text), "", "{text:?}");
    }
}

#[test]
fn grid_is_parsed_in_every_supported_format() {
    for text in [
        "31415\n92653",
        "3 1 4 1 5\r\n\r\n9 2 6 5 3\r\n",
        "row 0: 31415\nrow 1: 92653",
        "0 | 3 1 4 1 5 |\n1 | 9 2 6 5 3 |",
        "grid = [[3, 1, 4, 1, 5], [9, 2, 6, 5, 3]]",
        "array([[3., 1., 4., 1., 5.],\n       [9., 2., 6., 5., 3.]])",
        "[\n  [\n    3, 1, 4,\n    1, 5\n  ],\n  [ 9, 2, 6, 5, 3 ]\n]",
        r#""31415\n92653\n""#,
        "['31415', '92653']",
        "0000000\n0314150\n0926530\n0000000",
    ] {
        let output = parse_output(&create_key(), text, true);
        let grids =
            output.columns[0].iter().map(|&index| output.get_grid(index).unwrap().to_string());
        assert_eq!(
            (grids.collect_vec(), output.values.len()),
            (vec![super::format_grid(0)], 1),
            "{text:?}"
        );
    }
}

#[test]
fn incomplete_grid_is_kept_as_value() {
    assert_eq!(format_values("31415\n92653\n31415\n\nend"), "?:Grid");
    assert_eq!(format_values("31415\n\n\nend"), "31415:Plain");
}

#[test]
fn equal_templates_and_lists_form_columns() {
    let output = parse_output(&create_key(), "a 5 b 9\n[4, 8, 1, 7]\na 3 b 2", true);
    let values = |column: &Vec<u32>| {
        column.iter().filter_map(|&index| output.values[index as usize].number()).collect_vec()
    };
    assert_eq!(
        output.columns[1..].iter().map(values).collect_vec(),
        [vec![5, 3], vec![9, 2], vec![4, 8, 1, 7]]
    );
}

#[test]
fn truncation_is_recorded_and_keeps_answers() {
    let output = parse_output(&create_key(), &("5\n".repeat(2_000_000) + "407"), true);
    assert!(output.truncated_line > Some(1_000_000));
    assert_eq!(output.values.last().unwrap().number(), Some(407));
    assert_eq!(parse_output(&create_key(), &"5 x ".repeat(60_000), true).truncated_line, Some(1));
}
