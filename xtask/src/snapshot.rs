//! Compares a transcript with its insta snapshot.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use insta::Snapshot;
use similar::TextDiff;

/// Never accept a snapshot, never stop, and print nothing: only leave a `.snap.new` to review.
const SETTINGS: [(&str, &str); 3] =
    [("INSTA_UPDATE", "new"), ("INSTA_FORCE_PASS", "1"), ("INSTA_OUTPUT", "none")];

/// Through this file, `cargo insta test` learns which snapshots are in use.
const REFERENCES: &str = "INSTA_SNAPSHOT_REFERENCES_FILE";

/// Set for the process that has [`SETTINGS`].
const RESTARTED: &str = "XTASK_RESTARTED";

/// insta takes its settings from the environment alone, and some would let any snapshot pass. So
/// the program runs itself again with its own. Returns `None` in that second run.
pub fn restart_with_fixed_settings(root: &Path) -> Option<ExitCode> {
    if env::var_os(RESTARTED).is_some() {
        return None;
    }
    let mut command = Command::new(env::current_exe().expect("a program has a path"));
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("INSTA_") && name != REFERENCES {
            command.env_remove(name);
        }
    }
    command.envs(SETTINGS).env("INSTA_WORKSPACE_ROOT", root).env(RESTARTED, "1");
    let passed = command.args(env::args_os().skip(1)).status().is_ok_and(|status| status.success());
    Some(ExitCode::from(u8::from(!passed)))
}

pub enum Comparison {
    Same,
    New,
    /// With a unified diff.
    Changed(String),
}

pub fn compare_snapshot(directory: &Path, name: &str, transcript: &str) -> Comparison {
    insta::with_settings!(
        { snapshot_path => directory, prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, transcript) }
    );
    let read = |extension| {
        let snapshot = Snapshot::from_file(&directory.join(format!("{name}.{extension}"))).ok()?;
        Some(format!("{}\n", snapshot.as_text()?))
    };
    match (read("snap"), read("snap.new")) {
        (None, _) => Comparison::New,
        (Some(_), None) => Comparison::Same,
        (Some(old), Some(new)) => {
            Comparison::Changed(TextDiff::from_lines(&old, &new).unified_diff().to_string())
        }
    }
}
