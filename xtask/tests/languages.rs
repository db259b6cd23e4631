//! `--grade`, with the toolchain of each language. Run it with `--features toolchains`.

use std::fs;

use dumbo::cli::DUMBO;
use grid_cli::Puzzle;
use grid_cli::testing::Sandbox;
use itertools::Itertools;
use lobby::cli::LOBBY;
use seating::cli::SEATING;

const SEATS_HS: &str = include_str!("solutions/Seats.hs");
const OCTOPUS_HS: &str = include_str!("solutions/Octopus.hs");
const OCTOPUS_PY: &str = include_str!("solutions/octopus.py");
const TILES_JS: &str = include_str!("solutions/tiles.js");
const TILES_MJS: &str = include_str!("solutions/tiles.mjs");
const TILES_JAVA: &str = include_str!("solutions/Submission.java");

/// Grades `source` as the file `name`, and asserts the exit code and that the report has `phrases`.
#[track_caller]
fn assert_grade(
    puzzle: &'static Puzzle,
    name: &str,
    source: &str,
    exit_code: u8,
    phrases: &[&str],
) {
    let sandbox = Sandbox::new(puzzle, "");
    sandbox.write(name, source);
    // Fewer days keep the tests quick.
    let options = if puzzle.exercise.name == "lobby" { "--days 5" } else { "" };
    let output = sandbox.run(&format!("{options} --grade @{name}"));
    let report = &output.stdout;
    assert_eq!(output.exit_code, exit_code, "{name}: {report}{}", output.stderr);
    assert!(phrases.iter().all(|phrase| report.contains(phrase)), "{name}: {report}");
    assert!(
        !report.contains("Grade") && !report.contains(&sandbox.get_path("")),
        "{name}: {report}"
    );
    assert_eq!(fs::read_dir(sandbox.get_path("")).unwrap().count(), 2, "{name} wrote a file");
}

#[track_caller]
fn replace_once(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "{old}");
    source.replacen(old, new, 1)
}

#[test]
fn correct_solution_passes_under_any_file_name() {
    let snake_case = TILES_JS.replace("blackTiles", "black_tiles");
    let top_level_call = format!("{TILES_JS}console.log(blackTiles('tiles.txt', 1)); // end");
    let exported = TILES_JS.replace("function blackTiles", "exports.blackTiles = function ");
    for (puzzle, name, source) in [
        (&DUMBO, "=Zoë,\"'$x.hs", &*format!("\u{feff}{}", OCTOPUS_HS.replace('\n', "\r\n"))),
        (&DUMBO, "=Zoë,\"'$x.py", OCTOPUS_PY),
        (&LOBBY, "=Zoë,\"'$x#?%20.js", TILES_JS),
        (&LOBBY, "=Zoë,\"'$x.java", TILES_JAVA),
        (&LOBBY, "module.js", TILES_MJS),
        (&LOBBY, "tiles.mjs", &TILES_MJS.replace("export ", "")),
        (&LOBBY, "snake.js", &snake_case),
        (&LOBBY, "call.js", &top_level_call),
        (&LOBBY, "exported.cjs", &exported),
    ] {
        assert_grade(puzzle, name, source, 0, &["Your function is right on all"]);
    }
}

#[test]
fn mistake_is_named_on_a_small_input() {
    let threshold = replace_once(SEATS_HS, ">= 4", "> 4");
    assert_grade(
        &SEATING,
        "a.hs",
        &threshold,
        1,
        &["\n    .L\n    LL\n    LL\n\nExpected 3", "one occupied seat too many"],
    );
    // This variant also counts the zeros in the input, which only a shrunk cavern has.
    let iterate = replace_once(OCTOPUS_HS, "tail (", "(");
    assert_grade(&DUMBO, "a.hs", &iterate, 1, &["one step too few"]);
    assert_grade(
        &LOBBY,
        "a.js",
        &replace_once(TILES_JS, ".trim()", ""),
        1,
        &["days = 0", "empty last line"],
    );
    assert_grade(
        &LOBBY,
        "a.js",
        &replace_once(TILES_JS, "< dayCount", "< 5"),
        1,
        &["always the one for 5 days"],
    );
    assert_grade(
        &LOBBY,
        "a.java",
        &replace_once(TILES_JAVA, "day < ", "day <= "),
        1,
        &["one day too many"],
    );
    let global = format!("total = 0\n{}", replace_once(OCTOPUS_PY, "total = 0", "global total"));
    assert_grade(&DUMBO, "a.py", &global, 1, &["earlier call"]);
}

#[test]
fn load_error_has_the_file_name_and_line() {
    for (name, source, phrase) in [
        ("a.hs", "module A where\n\nblackTiles = nope", "a.hs:3:14"),
        ("a.hs", "blackTiles = nope", "1 | blackTiles = nope"),
        ("a.hs", "data Floor = Floor\nblackTiles Floor = 1", "must take a path"),
        ("a.js", "function blackTiles() {\n  return (1\n", "SyntaxError"),
        ("a.mjs", "\nconst = 1", "a.mjs:2"),
        ("a.js", "\nrequire('fs').readFileSync('day24.txt')", "can open only tiles.txt"),
        ("a.js", "process.exit(0)", "exits the process"),
        ("a.py", "\nimport nope", "\"a.py\", line 2"),
        ("a.java", "public class Submission {\n  int x = \"\"; }", "a.java:2: error"),
    ] {
        assert_grade(&LOBBY, name, source, 1, &["Your file could not be loaded.", phrase]);
    }
    for name in ["a.hs", "a.js", "a.py", "a.java"] {
        assert_grade(&LOBBY, name, "", 1, &["no function named blackTiles", "--function"]);
    }
}

#[test]
fn only_an_integer_return_value_counts() {
    for (name, source, phrases) in [
        ("a.hs", "blackTiles _ d = print (d + 1)", ["returns ()", "It prints the answer"]),
        ("a.hs", "blackTiles _ _ = return \"1\" :: IO String", ["the string \"1\"", "integer"]),
        (
            "a.js",
            "const blackTiles = () => console.log(1)",
            ["returns undefined", "It prints the answer"],
        ),
        ("a.js", "const blackTiles = () => '1'", ["of type string", "integer"]),
        ("a.js", "const blackTiles = () => -1", ["returns -1", "not negative"]),
        ("a.js", "const blackTiles = () => new Promise(() => {})", ["never settles", "integer"]),
        ("a.py", "def black_tiles(p, d): print(1)", ["returns None", "It prints the answer"]),
        ("a.py", "def black_tiles(p, d): return True", ["of type bool", "integer"]),
        (
            "a.java",
            "class A { static void blackTiles(String p, int d) { System.out.print(1); } }",
            ["returns nothing", "It prints the answer"],
        ),
    ] {
        assert_grade(&LOBBY, name, source, 1, &phrases);
    }
}

#[test]
fn exception_has_the_file_name_and_line() {
    for (name, source, phrase) in [
        ("a.hs", "\nblackTiles :: FilePath -> Int -> IO Int\nblackTiles _ 9 = pure 1", "a.hs:3:1"),
        ("a.js", "function blackTiles() {\n  [].fold() }", "(a.js:2:6)"),
        ("a.js", "function blackTiles() { throw new Error('zero\\0byte') }", "Error: zero"),
        ("a.py", "def blackTiles(p, d):\n  return [][0]", "\"a.py\", line 2"),
        (
            "a.java",
            "package p;\nclass A { int blackTiles(java.io.File f, long d) { return 1 / (int) d; } }",
            "(a.java:2)",
        ),
    ] {
        assert_grade(&LOBBY, name, source, 1, &["fails with an error", phrase]);
    }
}

#[test]
fn neighbouring_module_is_imported() {
    let sandbox = Sandbox::new(&DUMBO, "");
    sandbox.write("helper.py", OCTOPUS_PY);
    sandbox.write("a.py", "from helper import flashes as count");
    // Another submission must not replace a standard module.
    sandbox.write("random.py", "raise ValueError");
    sandbox.write("b.py", "import random, helper\ncount = helper.flashes");
    sandbox.write("Helper.hs", &replace_once(OCTOPUS_HS, "Day11 (main)", "Helper"));
    sandbox.write("c.hs", "import Helper\ncount = flashes");
    let output = sandbox.run("--function count --grade @a.py @b.py @c.hs");
    assert_eq!(output.exit_code, 0, "{output:?}");
    assert_eq!(fs::read_dir(sandbox.get_path("")).unwrap().count(), 7);
}

#[test]
fn bad_submission_costs_only_its_own_row() {
    let sandbox = Sandbox::new(&LOBBY, "");
    let exits_on_day_2 =
        replace_once(TILES_JS, "let black", "if (dayCount === 2) process.exit(); let black");
    let submissions = [
        ("loops.js", "function blackTiles() { for (;;); }", "difference,0,18,timeout"),
        ("correct.js", TILES_JS, "match,18,18,"),
        (
            "floods.py",
            "def blackTiles(p, d):\n  while True: print('x' * 10**6)",
            "difference,0,18,timeout",
        ),
        ("exits.js", &exits_on_day_2, "difference,17,18,crash"),
        ("broken.py", "def", "difference,0,18,load"),
        ("notes.txt", "", "error,,,"),
        ("blank.js", &replace_once(TILES_JS, ".trim()", ""), "answer,blank-line"),
    ];
    submissions.iter().for_each(|(name, source, _)| sandbox.write(name, source));
    let names = submissions.iter().map(|(name, ..)| format!("@{name}")).join(" ");
    let output = sandbox.run(&format!("--days 6 --timeout 3 --grade {names} --save @grades.csv"));
    assert_eq!(output.exit_code, 2, "{output:?}");
    let sheet = sandbox.read("grades.csv");
    assert!(sheet.starts_with("file,verdict,passed,total,failure,mistakes,seconds,message\n"));
    for ((name, _, cells), (row, line)) in
        submissions.iter().zip_eq(sheet.lines().skip(1).zip_eq(output.stdout.lines()))
    {
        let path = sandbox.get_path(name);
        assert!(
            row.starts_with(&path) && row.contains(cells) && line.starts_with(&path),
            "{row}\n{line}"
        );
    }
}
