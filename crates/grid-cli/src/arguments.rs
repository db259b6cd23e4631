//! The syntax of the command line. The doc comments on [`Arguments`] are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, Parser, ValueEnum};
use grid_core::job::Part;
use itertools::Itertools;

use crate::{Help, PartOption, Puzzle};

const EXIT_CODES: &str = "Exit codes:
  0  an answer, or a check that matched
  1  there is no answer, or a check found a difference
  2  bad input, bad usage, a limit, or a failed read or write
  3  a check found nothing wrong, but not that the job is done";

// `create_parser` adds the names and the help that depend on the puzzle.
#[derive(Parser)]
#[command(hide_possible_values = true)]
pub struct Arguments {
    /// One input, or several for a line each [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// The part to solve or check: 1, 2 or both
    #[arg(long)]
    pub part: Option<PartSelection>,
    /// Grade the function in .hs, .js, .py or .java files
    #[arg(long, group = "mode", value_name = "SOURCE", num_args = 1..)]
    pub grade: Option<Vec<PathBuf>>,
    #[arg(long, value_name = "NAME", value_parser = parse_identifier)]
    pub function: Option<String>,
    /// Write the tests of --grade, also for TESTed
    #[arg(long, group = "mode", value_name = "DIR", conflicts_with_all = ["json", "save", "timeout"])]
    pub export_tests: Option<PathBuf>,
    #[arg(long, group = "mode", value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true)]
    #[arg(action = ArgAction::Set, help = "Run your program on many inputs, each as file {}")]
    pub test: Option<Vec<OsString>>,
    /// Seconds for each run of your solution [default: 30]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// For --test: the file that your program always opens
    #[arg(long, value_name = "PATH", requires = "test")]
    pub input_path: Option<PathBuf>,
    /// Check your answer, and name the mistake behind it
    #[arg(long, group = "mode", value_name = "N", conflicts_with = "save")]
    pub answer: Option<u128>,
    /// Find the first wrong step in your program's output
    #[arg(long, group = "mode", value_name = "ACTUAL", conflicts_with = "save")]
    pub check: Option<PathBuf>,
    /// Print every state under a heading
    #[arg(long, group = "mode")]
    pub trace: bool,
    /// Print every count, as CSV
    #[arg(long, group = "mode")]
    pub counts: bool,
    /// Print the answer or the verdict as JSON
    #[arg(long, conflicts_with_all = ["trace", "counts", "watch", "generate"])]
    pub json: bool,
    /// Also say how long parsing and solving take
    #[arg(long, conflicts_with_all = ["mode", "save"])]
    pub time: bool,
    /// Animate the run in the terminal
    #[arg(long, group = "mode")]
    pub watch: bool,
    #[arg(long, value_name = "OUT")]
    pub save: Option<PathBuf>,
    /// Show only every K-th state, and the last
    #[arg(long, value_name = "K")]
    pub every: Option<NonZero<u64>>,
    /// Frames a second, from 1 to 50 [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=50))]
    pub fps: Option<u16>,
    /// Print a new puzzle input
    #[arg(long, group = "mode", conflicts_with_all = ["files", "steps", "save"])]
    pub generate: bool,
    #[arg(long, value_name = "S")]
    pub size: Option<String>,
    /// The seed for --generate, or for the tests
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PartSelection {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    Both,
}

impl PartSelection {
    pub fn to_parts(self) -> &'static [Part] {
        match self {
            Self::One => &[Part::One],
            Self::Two => &[Part::Two],
            Self::Both => &Part::BOTH,
        }
    }
}

/// Returns the parser of [`Arguments`] and of the puzzle's [`PartOption`].
pub fn create_parser(puzzle: &Puzzle) -> clap::Command {
    let Help { version, about, steps, size } = puzzle.help;
    let save =
        format!("Save a run as .gif, .png or .{}, or grades as .csv", puzzle.export_extension);
    let names = puzzle.exercise.functions.iter().map(|function| function.name).dedup().join(" or ");
    // With negative numbers allowed, `-5` is an invalid value, and not an unknown option.
    let customize = |arg: Arg| {
        let takes_value = !arg.is_positional() && arg.get_action().takes_values();
        let arg = match arg.get_id().as_str() {
            "steps" => arg.long(puzzle.exercise.terms.steps).help(steps),
            "save" => arg.help(save.clone()),
            "function" => arg.help(format!("The function to call, if not {names}")),
            "size" => arg.help(size),
            _ => arg,
        };
        arg.allow_negative_numbers(takes_value)
    };
    Arguments::command()
        .name(puzzle.exercise.name)
        .version(version)
        .about(about)
        .args(puzzle.part_option.map(|option| option.to_arg().display_order(0)))
        .mut_args(customize)
        .after_help(format!("Examples:\n{}\n\n{EXIT_CODES}", format_examples(puzzle)))
}

fn format_examples(puzzle: &Puzzle) -> String {
    let (program, file) = (puzzle.exercise.name, puzzle.exercise.example_file_name);
    let examples = [
        (format!("{file} --part both"), "the answers"),
        ("--grade solution.py".into(), "where does my function fail?"),
        ("--test python3 main.py {}".into(), "where does my program fail?"),
        (format!("{file} --answer 1234"), "which bug gives my number?"),
        (format!("{file} --check output.txt"), "where does my output go wrong?"),
    ];
    let width = examples.iter().map(|(args, _)| args.len()).max().unwrap_or(0);
    examples
        .iter()
        .map(|(args, purpose)| format!("  {program} {args:width$}  {purpose}"))
        .join("\n")
}

impl PartOption {
    fn to_arg(self) -> Arg {
        match self {
            Self::Rule { names, help } => {
                Arg::new("rule").long("rule").value_name("RULE").help(help).value_parser(names)
            }
            Self::PartTwoFlag { name, help } => {
                Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
            }
        }
    }

    /// Returns the part that this option selects in `matches`, if it is present.
    pub(crate) fn get_selection(self, matches: &ArgMatches) -> Option<PartSelection> {
        match self {
            Self::Rule { names: [first, _], .. } => {
                let name: &String = matches.get_one("rule")?;
                Some(if name == first { PartSelection::One } else { PartSelection::Two })
            }
            Self::PartTwoFlag { name, .. } => matches.get_flag(name).then_some(PartSelection::Two),
        }
    }
}

/// Accepts only what is a name in every language, since a driver looks it up or compiles it.
fn parse_identifier(text: &str) -> Result<String, &'static str> {
    let is_valid = text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    is_valid.then(|| text.into()).ok_or("expected a name of letters, digits and underscores")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
