//! Known answers, which are checked independently of the snapshots.

use itertools::Itertools;

use crate::solver::Output;

/// The name of the table in each puzzle's directory.
pub const TABLE: &str = "answers.tsv";

/// One row of a table.
#[derive(Debug)]
pub struct Answer {
    pub file: String,
    pub options: String,
    exit: u8,
    expected: String,
}

impl Answer {
    pub fn parse(row: &str) -> Result<Self, String> {
        let fields = row.split('\t').map(String::from).collect_tuple();
        let answer = fields.and_then(|(file, options, exit, expected): (_, _, String, String)| {
            Some(Self { file, options, exit: exit.parse().ok()?, expected })
        });
        let answer = answer.filter(|answer| !answer.expected.is_empty());
        answer.ok_or(format!("expected a file, options, an exit code and a result, in {row:?}"))
    }

    /// A success must print exactly what is expected, and a failure must mention it, other than
    /// in the file's name.
    pub fn check(&self, Output { exit, out, err }: &Output) -> Result<(), String> {
        let is_match = match (&*self.expected, self.exit) {
            ("*", _) => true,
            (expected, 0) => out.trim_end() == expected,
            (expected, _) => format!("{out}{err}").replace(&self.file, "").contains(expected),
        };
        if is_match && *exit == self.exit {
            return Ok(());
        }
        let first_line = out.lines().chain(err.lines()).next().unwrap_or("");
        let Self { options, expected, .. } = self;
        Err(format!(
            "[{options}] expected {expected:?} and exit {}, found {first_line:?} and exit {exit}",
            self.exit
        ))
    }
}
