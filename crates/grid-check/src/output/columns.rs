//! Aligns every column of an output, each with the rule that it follows best.

use grid_core::job::RuleId;
use itertools::Itertools;

use super::align::{Alignment, align_series};
use super::parse::ParsedOutput;
use super::series::Series;
use crate::expected::AnswerKey;

/// Bounds the time to align. The values of any further series stay unrecognized.
const MAX_SERIES: usize = 2000;

/// Splits the columns of `output` into series, and returns the best alignment of each.
pub fn align_columns<'a>(key: &AnswerKey<'_>, output: &'a ParsedOutput) -> Vec<Alignment<'a>> {
    let jobs = key.results.iter().map(|result| result.job).chain(key.exercise.parts);
    let grid_count = output.columns[0].len();
    let create_entry = |rule| {
        (rule, key.create_history(rule, grid_count), find_first_answer_index(key, output, rule))
    };
    let mut rules = jobs.map(|job| job.rule).unique().map(create_entry).collect_vec();

    let mut alignments: Vec<Alignment<'a>> = Vec::new();
    for indices in &output.columns {
        let mut previous_rule = None;
        for mut series in (Series { output, indices }).split_at_restarts().take(MAX_SERIES) {
            while series.is_alignable() && alignments.len() < MAX_SERIES {
                // A tie goes to the first rule whose run or answer has not been printed yet.
                let by_preference =
                    rules.iter_mut().sorted_by_key(|&&mut (rule, _, answer_index)| {
                        previous_rule == Some(rule)
                            || answer_index.is_some_and(|it| it < series.indices[0])
                    });
                let best = by_preference
                    .map(|(rule, history, _)| align_series(key, series, *rule, history))
                    .reduce(Alignment::select_best)
                    .expect("an exercise has a rule");
                series = series.slice(best.series.len()..series.len());
                previous_rule = (best.last_matching_step() > Some(1)).then_some(best.rule);
                alignments.push(best);
            }
        }
    }
    // The Bonferroni correction: each further series is another chance of a false match.
    let penalty = (alignments.len() as f32).log2();
    alignments.iter_mut().for_each(|alignment| alignment.evidence -= penalty);
    alignments
}

/// Returns the index of the first value that is the answer to a job under `rule`.
fn find_first_answer_index(
    key: &AnswerKey<'_>,
    output: &ParsedOutput,
    rule: RuleId,
) -> Option<u32> {
    let index = output.values.iter().position(|value| {
        let mut results = key.results.iter().filter(|result| result.job.rule == rule);
        value.role.can_be_answer() && results.any(|result| result.matches(value.number()))
    });
    index.map(|index| index as u32)
}
