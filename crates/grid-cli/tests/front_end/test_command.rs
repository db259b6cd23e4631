//! `--test`, on real processes.

use std::thread::sleep;
use std::time::Duration;

use grid_cli::testing::Sandbox;
use serde_json::{Value, json};

use crate::life::LIFE;

fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new(&LIFE, "OOO\nO..\n");
    std::fs::copy(env!("CARGO_BIN_EXE_student"), sandbox.get_path("student.exe")).unwrap();
    sandbox
}

fn run_test(sandbox: &Sandbox, options: &str, behaviour: &str) -> Value {
    let output = sandbox.run(&format!("--json {options} --test @student.exe {behaviour}"));
    let grade: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    assert_eq!(output.exit_code, u8::from(grade["verdict"] != "match"));
    grade
}

#[test]
fn correct_program_passes_with_any_input_method() {
    let sandbox = create_sandbox();
    for (options, behaviour, runs) in [
        ("", "correct {}", 3),
        ("", "correct", 3),
        ("@input", "correct {}", 4),
        ("", "correct {} {steps}", 6),
    ] {
        let grade = run_test(&sandbox, options, behaviour);
        assert_eq!(
            json!([grade["verdict"], grade["failure"], grade["runs"]]),
            json!(["match", null, runs])
        );
    }
    let report = sandbox.run("--test @student.exe correct {} --json").stdout;
    assert!(
        report.starts_with("Your program is right on all 3 inputs.\nIts slowest run took"),
        "{report}"
    );
}

#[test]
fn failing_input_is_shrunk_and_saved() {
    let sandbox = create_sandbox();
    let grade = run_test(&sandbox, "--save @small.txt", "extra-tick {} {steps}");
    let expected = json!(["answer", "O\n", 0, 1]);
    assert_eq!(
        json!([grade["failure"], grade["input"], grade["steps"], grade["answer"]]),
        expected
    );
    assert_eq!(sandbox.read("small.txt"), "O\n");
    assert_eq!(run_test(&sandbox, "", "extra-tick {}")["mistakes"], json!(["one-step-more"]));
}

#[test]
fn report_has_input_results_and_cause() {
    let report =
        |behaviour| create_sandbox().run(&format!("--test @student.exe {behaviour}")).stdout;
    insta::assert_snapshot!(report("ignores-input {}"), @r"
    Your program fails part one on this input:

        O

    Expected 0, but your program prints 4.

    Its output ends:

        Life, 1970
        took 0.5 s
        Part 1: 4

    It has the same result for every input, so it may not read the one given.
    That is in the file that {} stands for, and on standard input.
    ");
    let crash = report("crashes");
    assert!(crash.contains("crashes (") && crash.contains("index out of bounds"), "{crash}");
}

#[test]
fn unbounded_output_is_stopped() {
    assert_eq!(run_test(&create_sandbox(), "", "floods")["failure"], "timeout");
}

#[test]
fn descendants_end_with_the_run() {
    for (behaviour, failure) in [("hangs", json!("timeout")), ("leaves-a-child", json!(null))] {
        let sandbox = create_sandbox();
        let timeout = if failure.is_null() { 30.0 } else { 0.5 };
        let grade = run_test(
            &sandbox,
            &format!("--timeout {timeout}"),
            &format!("{behaviour} {{}} @heartbeat"),
        );
        assert_eq!(grade["failure"], failure);
        // A process that is being killed may still finish a write.
        let heartbeats =
            [(); 2].map(|()| (sleep(Duration::from_millis(100)), sandbox.read("heartbeat")));
        assert_eq!(heartbeats[0], heartbeats[1]);
    }
}

#[test]
fn invalid_test_command_is_refused() {
    for (args, cause) in [
        ("--test @missing {}", "cannot run"),
        ("--test", "a value is required"),
        ("--timeout 0 --test x", "seconds above 0"),
        ("@input --timeout 5", "--test"),
        ("--trace --test x", "cannot be used with"),
        ("--save @a.png --test x", "must end in .txt"),
        ("@input @a.txt --save @a.txt --test x", "it is the input"),
        ("@missing --test x", "cannot read"),
        ("@input --input-path a.txt", "--test"),
        ("--input-path @a.txt --test x", "must be a file in the project"),
    ] {
        let sandbox = create_sandbox();
        sandbox.write("a.txt", "O");
        sandbox.run(args).assert_error(cause);
    }
}
