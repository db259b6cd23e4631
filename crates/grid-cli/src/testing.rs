//! A temporary directory in which tests run a program in-process.
#![expect(missing_docs, reason = "only this workspace's tests use it")]

use std::fs;
use std::io::{self, Write};

use tempfile::TempDir;

use crate::{Puzzle, Screen, Terminal};

pub struct Sandbox {
    puzzle: &'static Puzzle,
    directory: TempDir,
    pub screen: Option<Screen>,
}

#[derive(Debug)]
pub struct Output {
    pub exit_code: u8,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Creates a directory that holds a file named `input`.
    pub fn new(puzzle: &'static Puzzle, input: &str) -> Self {
        let sandbox = Self { puzzle, directory: tempfile::tempdir().unwrap(), screen: None };
        sandbox.write("input", input);
        sandbox
    }

    pub fn get_path(&self, name: &str) -> String {
        self.directory.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.get_path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.get_path(name)).unwrap()
    }

    /// Runs the program with `args`, in which `@name` is a file in the directory.
    pub fn run(&self, args: &str) -> Output {
        let mut out = Vec::new();
        let output = self.run_into(args, &mut out);
        Output { stdout: String::from_utf8(out).unwrap(), ..output }
    }

    /// Like [`run`](Self::run), but writes standard output to `out`.
    pub fn run_into(&self, args: &str, out: &mut dyn Write) -> Output {
        let arg = |word: &str| {
            word.strip_prefix('@').map_or(word.into(), |name| self.get_path(name)).into()
        };
        let args = [self.puzzle.exercise.name].into_iter().chain(args.split_whitespace()).map(arg);
        let (mut input, mut err) = (io::empty(), Vec::new());
        let mut terminal =
            Terminal { screen: self.screen, ..Terminal::from_pipes(&mut input, out, &mut err) };
        let exit = crate::run(self.puzzle, args.collect(), &mut terminal) as u8;
        Output { exit_code: exit, stdout: String::new(), stderr: String::from_utf8(err).unwrap() }
    }
}

impl Output {
    /// Asserts exit code 2, no output, and an error that contains `expected_message`.
    #[track_caller]
    pub fn assert_error(&self, expected_message: &str) {
        assert!(
            self.exit_code == 2 && self.stdout.is_empty() && self.stderr.contains(expected_message),
            "{expected_message}: {self:?}"
        );
    }
}
