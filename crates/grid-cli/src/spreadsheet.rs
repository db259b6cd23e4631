//! Keeps a spreadsheet from evaluating the user's text as a formula.

use std::path::Path;

use crate::runner::format_path;
use crate::terminal::is_stdin;

/// Excel starts a formula at any of these, and in some locales at their full-width forms.
const FORMULA_PREFIXES: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A spreadsheet may split a line at any of these, depending on its locale.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|symbol: char| symbol == '"' || symbol.is_whitespace())
        .starts_with(FORMULA_PREFIXES)
}

/// Inserts an apostrophe wherever a formula could start in `text`.
pub fn escape_formulas(text: &str) -> String {
    let escape = |cell: &str| format!("{}{cell}", if is_formula(cell) { "'" } else { "" });
    text.split_inclusive(SEPARATORS).map(escape).collect()
}

/// Formats `path` so that neither a terminal nor a spreadsheet interprets it. A prefix of `./` keeps
/// it a valid path.
pub fn format_file_name(path: &Path) -> String {
    match format_path(path) {
        _ if is_stdin(path) => "<stdin>".into(),
        name if is_formula(&name) || name.starts_with('"') => escape_formulas(&format!("./{name}")),
        name => escape_formulas(&name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_of_a_name_is_a_formula() {
        for (name, expected) in [
            ("Zoë, \"Z\" 1-2.js", "Zoë, \"Z\" 1-2.js"),
            ("=1+1.js", "./=1+1.js"),
            (" @a.js", "./ @a.js"),
            ("a;=1+1;.txt", "a;'=1+1;.txt"),
            ("a, \"+1\",-2", "a,' \"+1\",'-2"),
        ] {
            assert_eq!(format_file_name(Path::new(name)), expected);
        }
        assert_eq!(escape_formulas("=1\t＝2"), "'=1\t'＝2");
    }
}
