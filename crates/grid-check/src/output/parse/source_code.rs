//! Recognizes a source file that was submitted in place of its output.

use grid_core::text::split_lines;

/// A program is recognized by its start, which bounds the time for a large output.
const SAMPLED_LINE_COUNT: usize = 200;

/// A program has at least this many statements, and one in this many lines. A traceback has fewer.
const MIN_STATEMENT_COUNT: usize = 3;

/// These start a declaration in common languages, and rarely a line of output.
const DECLARATION_PREFIXES: [&str; 12] = [
    "import ",
    "from ",
    "use ",
    "#include",
    "def ",
    "fn ",
    "func ",
    "function ",
    "const ",
    "let ",
    "class ",
    "public ",
];

pub fn is_source_code(text: &str) -> bool {
    let lines =
        split_lines(text).take(SAMPLED_LINE_COUNT).map(str::trim).filter(|it| !it.is_empty());
    let statement_count =
        lines.clone().filter(|line| is_declaration(line) || is_statement(line)).count();
    statement_count >= MIN_STATEMENT_COUNT.max(lines.clone().count() / MIN_STATEMENT_COUNT)
        && lines.clone().any(is_declaration)
}

fn is_declaration(line: &str) -> bool {
    let is_haskell_signature = line.contains(" :: ") && line.contains(" -> ");
    is_haskell_signature || DECLARATION_PREFIXES.iter().any(|prefix| line.starts_with(prefix))
}

/// Whether `line` is control flow, or an assignment or a block with a call or an index in it.
fn is_statement(line: &str) -> bool {
    let assigns =
        line.split_once("= ").is_some_and(|(_, value)| value.contains(char::is_lowercase));
    ["for ", "while ", "if ", "return "].iter().any(|keyword| line.starts_with(keyword))
        || (assigns || line.ends_with(['{', ';'])) && line.contains(['(', '['])
}
