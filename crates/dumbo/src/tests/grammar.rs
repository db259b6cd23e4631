//! The inputs that the parser accepts, and its error messages for the others.

use grid_core::testing::Grammar;

const GRAMMAR: Grammar<crate::Cavern> = Grammar {
    parse: |_, text| crate::parse::parse(text),
    cells: &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
};

#[test]
fn parser_has_shared_grammar_properties() {
    GRAMMAR.assert_formats_are_equivalent();
    GRAMMAR.assert_corruption_is_located();
    GRAMMAR.assert_random_bytes_are_handled();
}

#[test]
fn ragged_error_locates_row_with_uncommon_width() {
    GRAMMAR.assert_rejects(&[
        ("1\n12\n12", "1:1: found a row of width 1; expected width 2, as on line 2"),
        ("12\n1\n12", "2:1: found a row of width 1; expected width 2, as on line 1"),
        ("12\n1", "2:1: found a row of width 1; expected width 2, as on line 1"),
        ("1\n1\n12\n12\n12", "1:1: found a row of width 1; expected width 2, as on line 3"),
    ]);
}

#[test]
fn table_labels_and_invalid_fields_are_rejected() {
    GRAMMAR.assert_rejects(&[
        ("0,1,2,3,4\n5,5,5,5,5", "1:1: the first row counts"),
        ("0 5\n1 5\n2 5\n3 5\n4 5", "1:1: the first column counts"),
        ("1,2,3,4,5\n5,5,5,5,5", "1:1: the first row counts"),
        ("1 5\n2 5\n3 5\n4 5\n5 5", "1:1: the first column counts"),
        ("1\t \t3", "1:4: found an empty field"),
        ("1,,3", "1:3: found ','"),
        ("1,10", "1:3: found 2 characters in one field"),
    ]);
    for valid_text in
        ["01234\n55555", "0,1,2,3\n5,5,5,5", "0,1,2,3,4,9", "2,3,4,5,6", "0\n1\n2\n3\n4"]
    {
        assert_eq!(
            valid_text.parse::<crate::Cavern>().unwrap().to_string(),
            valid_text.replace(',', "") + "\n"
        );
    }
}

#[test]
fn git_placeholder_files_are_identified() {
    GRAMMAR.assert_rejects(&[
        ("\0GITCRYPT\0\u{fffd}:\n1", "1:1: found a file encrypted with git-crypt"),
        ("version https://git-lfs.github.com/spec/v1\nsize 9", "1:1: found a Git LFS pointer"),
    ]);
}

#[test]
fn text_over_size_limit_is_rejected() {
    let text = String::from_utf8(vec![0; grid_core::MAX_INPUT_BYTES + 1]).unwrap();
    GRAMMAR.assert_rejects(&[(&text, "1:1: the input is over the limit")]);
}

#[test]
fn row_over_memory_limit_is_rejected() {
    let text = "0".repeat(grid_core::MAX_INPUT_BYTES / 2 + 1);
    let error = text.parse::<crate::Cavern>().unwrap_err();
    assert!(error.to_string().contains("limit of 4 GiB"), "{error}");
}
