//! Finds the file that a program opens in place of the input that it is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grid_check::grading::{Cause, Failure, Grade, Plan, TestCase};
use grid_core::text::Source;
use itertools::{Itertools, chain};
use walkdir::WalkDir;

use super::project::is_skipped;

/// The search reads files of up to this size, among this many entries, down to this depth. A real
/// input has under 30 kB.
const MAX_FILE_BYTES: u64 = 100_000;
const MAX_ENTRY_COUNT: usize = 5000;
const MAX_DEPTH: usize = 5;

/// What common runtimes say about a file that does not exist.
const NOT_FOUND_PHRASES: [&str; 5] =
    ["No such file", "no such file", "NoSuchFile", "does not exist", "cannot find the"];

/// Returns the likely value for `--input-path`, if the program ignores its input or misses a file.
pub fn find_fixed_input(
    plan: &Plan<'_>,
    grade: &Grade,
    command_line: &[OsString],
) -> Option<PathBuf> {
    let failure = grade.failure.as_ref()?;
    let not_found =
        failure.excerpt.iter().find(|line| NOT_FOUND_PHRASES.iter().any(|it| line.contains(it)));
    match not_found {
        Some(message) => {
            extract_path(message).or_else(|| search_inputs(plan, failure, command_line))
        }
        None if grade.cause == Some(Cause::IgnoresInput) => {
            search_inputs(plan, failure, command_line)
        }
        None => None,
    }
}

/// Returns the last word of the error `message` that looks like a file's path.
fn extract_path(message: &str) -> Option<PathBuf> {
    let quoted = message.split(['\'', '"']).skip(1).step_by(2).last();
    let is_path =
        |word: &&str| word.contains('/') || word.contains('.') && !word.starts_with("java.");
    let mut words = message.split_whitespace().map(|word| word.trim_end_matches([':', ',']));
    quoted.or_else(|| words.rfind(is_path)).map(PathBuf::from)
}

/// Returns a nearby file that parses as an input: preferably one whose answer the program has printed,
/// then one that its source names, then the nearest.
fn search_inputs(plan: &Plan<'_>, failure: &Failure, command_line: &[OsString]) -> Option<PathBuf> {
    let scripts = command_line.iter().map(Path::new).filter(|path| path.is_file()).collect_vec();
    let sources = scripts.iter().filter_map(|path| read_small_file(path)).join("\n");
    let directories = scripts
        .iter()
        .filter_map(|path| path.parent())
        .filter(|it| !it.is_empty() && it.is_relative());
    let entries = chain!(directories, [".", ".."].map(Path::new)).flat_map(|directory| {
        let walker = WalkDir::new(directory).max_depth(MAX_DEPTH).into_iter();
        walker
            .filter_entry(|entry| !entry.file_type().is_dir() || !is_skipped(entry.path()))
            .flatten()
            .take(MAX_ENTRY_COUNT)
    });
    let rank = |path: PathBuf| {
        let case = TestCase { text: read_small_file(&path)?, steps: failure.case.steps };
        let answer = plan
            .solve_case(&case)?
            .iter()
            .find(|it| it.job == failure.expected.job)?
            .answer
            .number();
        let is_named = sources.contains(&*path.file_name()?.to_string_lossy());
        Some((
            (
                answer != failure.actual,
                !is_named,
                path.starts_with(".."),
                path.components().count(),
            ),
            path,
        ))
    };
    let paths = entries.map(|entry| entry.path().trim_prefix(".").to_owned());
    paths.filter_map(rank).min().map(|(_, path)| path)
}

fn read_small_file(path: &Path) -> Option<String> {
    path.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.len() <= MAX_FILE_BYTES)?;
    Some(Source::open(path).ok()?.text().into_owned())
}
