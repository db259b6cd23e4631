//! Pairs fixtures with their known answers and snapshots, so that none goes unchecked.

use std::collections::BTreeSet;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

use grid_cli::Puzzle;
use itertools::{Either, Itertools};
use walkdir::WalkDir;

use crate::PUZZLES;
use crate::answers::{Answer, TABLE};
use crate::fixture::Fixture;
use crate::report::Report;
use crate::snapshot::{self, Comparison};

/// Checks every file under `fixtures`, with the snapshots in `snapshots`.
pub fn verify(fixtures: &Path, snapshots: &Path) -> Report {
    let mut report = Report::default();
    let mut files = report.list_files(fixtures);
    let expected: BTreeSet<_> = files.iter().map(|path| to_snapshot_name(path) + ".snap").collect();
    for name in
        report.list_files(snapshots).difference(&expected).filter(|name| name.ends_with(".snap"))
    {
        report.failures.push(format!("{name}: a snapshot without a fixture"));
    }
    for puzzle in PUZZLES {
        let prefix = format!("{}/", puzzle.exercise.name);
        let puzzle_files: Vec<_>;
        (puzzle_files, files) =
            files.into_iter().partition_map(|path| match path.strip_prefix(&prefix) {
                Some(file) => Either::Left(file.to_owned()),
                None => Either::Right(path),
            });
        report.check_directory(
            puzzle,
            &fixtures.join(puzzle.exercise.name),
            &puzzle_files,
            snapshots,
        );
    }
    report.failures.extend(files.iter().map(|path| format!("{path}: not in a solver's directory")));
    if report.fixtures == 0 {
        report.failures.push(format!("no fixtures in {}", fixtures.display()));
    }
    report
}

fn to_snapshot_name(path: &str) -> String {
    path.replace('/', "__")
}

impl Report {
    fn check_directory(
        &mut self,
        puzzle: &'static Puzzle,
        directory: &Path,
        files: &[String],
        snapshots: &Path,
    ) {
        let name = puzzle.exercise.name;
        let has_table = files.iter().any(|file| file == TABLE);
        let mut answers = if has_table { self.read_answers(name, directory) } else { Vec::new() };
        for file in files.iter().filter(|file| *file != TABLE) {
            let path = format!("{name}/{file}");
            let known = answers.extract_if(.., |answer| answer.file == *file).collect_vec();
            self.fixtures += 1;
            self.answers += known.len();
            let (transcript, failures) = match (Fixture { puzzle, directory, file }).check(&known) {
                Ok(checked) => checked,
                Err(crash) => {
                    self.failures
                        .insert(0, format!("{path}: {crash}, so its later fixtures were not run"));
                    return;
                }
            };
            self.failures.extend(failures.iter().map(|failure| format!("{path}: {failure}")));
            match snapshot::compare_snapshot(snapshots, &to_snapshot_name(&path), &transcript) {
                Comparison::Same => {}
                Comparison::New => self.new.push(path),
                Comparison::Changed(diff) => self.changed.push((path, diff)),
            }
        }
        for answer in answers {
            self.failures.push(format!("{name}/{}: an answer without a fixture", answer.file));
        }
    }

    /// Returns the relative paths of the files under `root`, without hidden ones.
    fn list_files(&mut self, root: &Path) -> BTreeSet<String> {
        let (entries, errors): (Vec<_>, Vec<_>) = WalkDir::new(root).into_iter().partition_result();
        self.failures.extend(errors.iter().map(ToString::to_string));
        let files = entries.iter().filter(|entry| !entry.file_type().is_dir());
        let files = files.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let paths = files.filter_map(|entry| entry.path().strip_prefix(root).ok());
        paths.map(|path| path.to_string_lossy().replace(MAIN_SEPARATOR, "/")).collect()
    }

    fn read_answers(&mut self, name: &str, directory: &Path) -> Vec<Answer> {
        let (answers, errors): (Vec<_>, Vec<_>) = match fs::read_to_string(directory.join(TABLE)) {
            Ok(table) => {
                let rows = table.lines().skip(1).filter(|row| !row.is_empty());
                rows.map(Answer::parse).partition_result()
            }
            Err(error) => (Vec::new(), vec![error.to_string()]),
        };
        self.failures.extend(errors.iter().map(|error| format!("{name}/{TABLE}: {error}")));
        answers
    }
}
