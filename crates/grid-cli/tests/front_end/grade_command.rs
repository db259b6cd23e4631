//! What `--grade` and `--export-tests` do without a toolchain. xtask tests each language.

use std::fs;

use grid_cli::testing::Sandbox;
use serde_json::{Value, json};

use crate::life::LIFE;

#[test]
fn bad_usage_is_refused() {
    let sandbox = Sandbox::new(&LIFE, "OOO\n");
    for (args, message) in [
        ("--grade @input", "use --test"),
        ("--grade @absent.py", "absent.py"),
        ("--grade @input --part both", "--part 1 or --part 2"),
        ("--grade @input --function a();b", "letters, digits and underscores"),
        ("--grade @input @input --save @out.txt", "must end in .csv"),
        ("--export-tests @out --part both", "--part 1 or --part 2"),
        ("--export-tests @input", "cannot save"),
        ("@input --function f", "--function needs"),
        ("@input --timeout 1", "--timeout needs"),
    ] {
        sandbox.run(args).assert_error(message);
    }
}

#[test]
fn file_that_cannot_be_graded_has_its_own_line() {
    let sandbox = Sandbox::new(&LIFE, "");
    let output = sandbox.run("--json --grade =absent;+1.py @input --save @grades.csv");
    let rows = Vec::from_iter(
        output.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    assert_eq!((output.exit_code, rows.len()), (2, 2));
    assert_eq!(
        json!([rows[0]["file"], rows[0]["verdict"], rows[0]["passed"]]),
        json!(["=absent;+1.py", "error", null])
    );
    let sheet = sandbox.read("grades.csv");
    assert!(sheet.lines().nth(1).unwrap().starts_with("./=absent;'+1.py,error,"), "{sheet}");
    assert!(!sheet.contains(";+"), "{sheet}");
}

#[test]
fn export_has_inputs_answers_and_suite() {
    let sandbox = Sandbox::new(&LIFE, "OO\r\nOO");
    assert_eq!(sandbox.run("@input --part 2 --export-tests @out").exit_code, 0);
    assert_eq!(sandbox.read("out/input04.txt"), "OO\r\nOO");
    let answers = sandbox.read("out/answers.csv");
    // The example is a blinker, and the user's input a block.
    assert!(
        answers.starts_with("file,steps,answer\ninput01.txt,0,3\n")
            && answers.ends_with("input04.txt,8,4\n"),
        "{answers}"
    );
    let last_test = r#"
    - expression: "live_cells(\"input04.txt\", 8)"
      return: 4
      input_files:
        - path: "input04.txt"
          content: "OO\r\nOO"
"#;
    let suite = sandbox.read("out/suite.yaml");
    assert!(
        suite.starts_with("- tab: \"life\"\n  testcases:\n") && suite.ends_with(last_test),
        "{suite}"
    );
}

#[test]
fn export_overwrites_nothing_and_leaves_no_partial_suite() {
    let sandbox = Sandbox::new(&LIFE, "");
    sandbox.write("suite.yaml", "old");
    sandbox.run("--export-tests @").assert_error("suite.yaml");
    assert_eq!(sandbox.read("suite.yaml"), "old");
    assert_eq!(fs::read_dir(sandbox.get_path("")).unwrap().count(), 2);
}
