//! The output of `--json`: one object on each line.

use grid_core::Cycle;
use grid_core::job::{Job, Part, RuleId, Run, Solution};
use serde::Serialize;

use crate::{PartOption, Puzzle};

/// The fields for one file and one job. Without a job, all but `file` are null.
#[derive(Default, Serialize)]
pub struct SolutionJson {
    pub file: String,
    part: Option<u8>,
    answer: Option<u128>,
    steps: Option<u64>,
    cycle: Option<CycleJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
}

#[derive(Serialize)]
struct CycleJson {
    start: u64,
    period: u64,
}

impl SolutionJson {
    /// Takes the `solution` of `job`, and the finished `run`, whose cycle may take a replay to find.
    pub fn new(puzzle: &Puzzle, job: Job, solution: Solution, run: &dyn Run) -> Self {
        let rule = match (puzzle.part_option, job.rule) {
            (Some(PartOption::Rule { names, .. }), RuleId(index)) => Some(names[index]),
            _ => None,
        };
        Self {
            file: String::new(),
            part: puzzle.exercise.find_part(job).map(Part::number),
            answer: solution.answer.number(),
            steps: Some(solution.last_step),
            cycle: run.cycle().map(|Cycle { start, period }| CycleJson { start, period }),
            rule,
        }
    }
}

/// Serializes `object` as a line of ASCII, since JSON allows characters that a terminal interprets.
pub fn to_json_line(object: &impl Serialize) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let json = serde_json::to_string(object).expect("all keys are strings");
    json.encode_utf16().map(escape).collect::<String>() + "\n"
}
