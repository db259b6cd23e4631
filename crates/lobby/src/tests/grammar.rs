//! The inputs that the parser accepts, and its error messages for the others.

use grid_core::testing::Grammar;

const GRAMMAR: Grammar<crate::Floor> =
    Grammar { parse: crate::parse::parse, cells: &["e", "se", "sw", "w", "nw", "ne"] };

#[test]
fn parser_has_shared_grammar_properties() {
    GRAMMAR.assert_formats_are_equivalent();
    GRAMMAR.assert_corruption_is_located();
    GRAMMAR.assert_random_bytes_are_handled();
}

#[test]
fn walk_with_possibly_missing_step_is_rejected() {
    GRAMMAR.assert_rejects(&[
        ("e,,w", "1:3: found ','"),
        (",e", "1:1: found ','"),
        ("e\t\tw", "1:3: found an empty field"),
        ("e\ns e", "2:2: found ' '; expected 'e' or 'w'"),
        ("e\u{a0}w:\nse", "1:4: found ':'"),
        ("\"e\u{202f}w:\"\nse", "1:5: found ':'"),
        (",,\n", "1:1: the input is empty"),
    ]);
}

#[test]
fn multiple_walks_on_one_line_are_rejected() {
    GRAMMAR.assert_rejects(&[
        ("esew nwwswee", "1:1: found several steps in one field"),
        ("e,se,nww", "1:6: found several steps in one field"),
        ("e\n\"ee\"\t\"w\"", "2:1: found several steps in one field"),
        ("'ee; w'", "1:2: found several steps in one field"),
    ]);
}

#[test]
fn incomplete_step_is_located_across_vector_boundaries() {
    for prefix_length in 58..132 {
        let text = format!("{}nnee", "e".repeat(prefix_length));
        GRAMMAR.assert_rejects(&[(&text, &format!("1:{}: found 'n'", prefix_length + 2))]);
    }
}
