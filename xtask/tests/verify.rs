//! Tests `cargo xtask verify`, and each of its failure modes.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs `xtask verify` on `root`. Returns whether it succeeded, and its stdout and stderr.
fn run_verify(root: &Path, environment: &[(&str, &str)]) -> (bool, String) {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = xtask.arg("verify").arg(root).envs(environment.iter().copied()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn create_workspace(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("fixtures/seating/as-saved")).unwrap();
    fs::create_dir_all(root.path().join("xtask/snapshots")).unwrap();
    files.iter().for_each(|(path, text)| fs::write(root.path().join(path), text).unwrap());
    root
}

#[test]
fn every_fixture_passes() {
    let (passed, report) = run_verify(Path::new(".."), &[]);
    assert!(passed, "{report}");
}

#[test]
fn every_failure_kind_is_reported() {
    assert!(run_verify(create_workspace(&[]).path(), &[]).1.contains("no fixtures"));

    let answers = "heading\ntwo.txt\t\t0\t3\ngone.txt\t\t0\t1\nno tabs\nbinary.txt\t\t2\tbinary\n";
    let root = create_workspace(&[
        ("fixtures/seating/answers.tsv", answers),
        ("fixtures/seating/two.txt", "LL"),
        ("fixtures/seating/binary.txt", "x"),
        ("fixtures/stray.txt", "L"),
        ("xtask/snapshots/seating__gone.txt.snap", ""),
    ]);
    let (passed, report) = run_verify(root.path(), &[]);
    for expected in [
        r#"seating/two.txt: [] expected "3" and exit 0, found "2""#,
        r#"seating/binary.txt: [] expected "binary""#,
        "seating/gone.txt: an answer without a fixture",
        "seating/answers.tsv: expected a file",
        "seating__gone.txt.snap: a snapshot without a fixture",
        "stray.txt: not in a solver's directory",
        "Failures: 6. Snapshots: 0 changed, 2 new.",
    ] {
        assert!(!passed && report.contains(expected), "{expected} is not in:\n{report}");
    }
}

#[test]
fn changed_snapshot_fails_in_every_environment() {
    let snapshot = "xtask/snapshots/seating__as-saved__a.txt.snap";
    let stale_snapshot = "---\nsource: xtask\n---\n$ seating as-saved/a.txt\n3\n";
    for variable in [
        ("CI", "true"),
        ("INSTA_UPDATE", "always"),
        ("INSTA_UPDATE", "no"),
        ("INSTA_FORCE_PASS", "1"),
        ("INSTA_FORCE_UPDATE_SNAPSHOTS", "1"),
    ] {
        let root = create_workspace(&[
            ("fixtures/seating/as-saved/a.txt", "LL"),
            (snapshot, stale_snapshot),
        ]);
        let (passed, report) = run_verify(root.path(), &[variable]);
        assert!(
            !passed && report.contains("  -3\n  +2\n") && report.contains("1 changed, 0 new"),
            "{report}"
        );
        assert_eq!(fs::read_to_string(root.path().join(snapshot)).unwrap(), stale_snapshot);
    }
}
