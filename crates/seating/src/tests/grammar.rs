//! The inputs that the parser accepts, and its error messages for the others.

use grid_core::testing::Grammar;

const GRAMMAR: Grammar<crate::Layout> =
    Grammar { parse: |_, text| crate::parse::parse(text), cells: &["L", ".", "#"] };

#[test]
fn parser_has_shared_grammar_properties() {
    GRAMMAR.assert_formats_are_equivalent();
    GRAMMAR.assert_corruption_is_located();
    GRAMMAR.assert_random_bytes_are_handled();
}

#[test]
fn ambiguous_input_is_rejected_with_its_cause() {
    GRAMMAR.assert_rejects(&[
        (" LL\nL L\nLL ", "2:1: of this row and line 1, only one has separators"),
        ("L,L\nL,L\nLL", "3:1: of this row and line 1, only one has separators"),
        ("LL L\nL LL", "1:1: found 2 characters in one field"),
        ("LL x", "1:4: found 'x'"),
        ("L\t\tL", "1:3: found an empty field between two tabs"),
        ("L,L,\nL,L", "2:1: this row and line 1 end in different numbers"),
        ("\"LL\nLL", "1:4: found the end of the line; expected a closing quote"),
        ("LL\rLL\r\rLL", "3:1: found a blank line"),
        ("LL:\nLLL", "1:3: found ':'"),
        ("  LL:\n  LLL", "1:5: found ':'"),
        ("\"L\",\":\"\n\"L\",\"L\"", "1:6: found ':'"),
        ("Round 1:\n,,\n", "1:1: the input is empty"),
    ]);
}
