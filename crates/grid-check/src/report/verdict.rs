//! The report of a check: its outcome, what is correct, and what prevents a match.

use std::fmt::{self, Display, Formatter};

use grid_core::job::{Answer, RuleId, Terms};
use grid_core::text::split_lines;
use itertools::Itertools;

use super::{Action, DescribeAction, quote_line};
use crate::diagnosis::{Attempt, Diagnosis, Mismatch, Status, Verdict};
use crate::expected::{AnswerKey, ExpectedResult, Quantity, Scope};
use crate::output::{Caveat, GridTransform, MatchingSeries, Outcome};

/// The most series or quoted lines in one list.
const MAX_LIST_LENGTH: usize = 4;

/// Displays the result of [`check`](crate::check). The first line has the outcome and its scope.
pub struct VerdictReport<'a> {
    /// The answer key that was passed to the check.
    pub key: &'a AnswerKey<'a>,
    /// The attempt that was passed to the check.
    pub attempt: Attempt<'a>,
    /// The result of the check.
    pub verdict: &'a Verdict,
    /// The front end's words for its controls.
    pub describe_action: DescribeAction<'a>,
}

impl Display for VerdictReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_headline(f)?;
        self.write_correct_values(f)?;
        match self.verdict.outcome {
            Outcome::Match => Ok(()),
            Outcome::Difference => self.write_diagnoses(f),
            Outcome::Incomplete | Outcome::Unreadable => self.write_caveats(f),
        }
    }
}

impl VerdictReport<'_> {
    pub(super) fn describe_job(&self, result: &ExpectedResult) -> String {
        self.key.exercise.describe_job(result.job)
    }

    fn write_headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [correct, incorrect] = [Status::Correct, Status::Incorrect].map(|status| {
            match &self.verdict.list_jobs(status)[..] {
                [] => None,
                [only] if only.part.is_none() => {
                    Some(format!("The count after {} is", self.describe_job(only)))
                }
                [only] => Some(format!("{} is", self.describe_job(only).replacen('p', "P", 1))),
                _ => Some("Both parts are".into()),
            }
        });
        let is_for_either_part = matches!(
            self.verdict.diagnoses[..],
            [Diagnosis { mismatch: Mismatch::Answer { is_for_either_part: true, .. }, .. }]
        );
        match (self.verdict.outcome, correct, incorrect) {
            _ if is_for_either_part => writeln!(f, "The answer is wrong, for either part."),
            (_, _, Some(subject)) => writeln!(f, "{subject} wrong."),
            (Outcome::Match, Some(subject), _) => writeln!(f, "{subject} right."),
            (Outcome::Unreadable, ..) => writeln!(f, "found no answer, count or grid to compare"),
            (_, Some(subject), _) => {
                writeln!(f, "Incomplete. {subject} right, but {}.", self.describe_obstacle())
            }
            _ => writeln!(f, "Incomplete. Nothing is certainly wrong, but no part is complete."),
        }
    }

    /// Returns a clause for the first reason why correct answers are not a match.
    fn describe_obstacle(&self) -> String {
        match (self.verdict.caveats.first(), self.verdict.unrecognized_lines.last()) {
            (Some(Caveat::Error(line)), _) => format!("line {line} reports an error"),
            (Some(Caveat::SwappedAnswers(_)), _) => "the answers are in reverse order".into(),
            (Some(Caveat::EarlyStop(..)), _) => "another run stops early".into(),
            (Some(Caveat::Ambiguous(line) | Caveat::CompetingAnswer(line)), _)
            | (None, Some(line)) => {
                format!("line {line} may be wrong")
            }
            (Some(_), _) => "some of the output was not checked".into(),
            (None, None) => "the other part has no answer".into(),
        }
    }

    fn write_correct_values(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Terms { step, steps: plural, .. } = self.key.exercise.terms;
        for series in self.verdict.matching_series.iter().dedup().take(MAX_LIST_LENGTH) {
            let MatchingSeries { quantity, rule, steps } = series;
            let noun = if *quantity == Quantity::Grid { "grid" } else { "count" };
            let (first, last, part) = (steps.start(), steps.end(), self.describe_rule(*rule));
            if first == last {
                writeln!(f, "Your {noun} of {step} {first} is right{part}.")?;
            } else {
                writeln!(f, "Your {noun}s from {plural} {first} to {last} are right{part}.")?;
            }
        }
        for result in &self.verdict.answered {
            let answer = result.answer.number().unwrap_or(0);
            writeln!(f, "{answer} is the answer for {}.", self.describe_job(result))?;
        }
        Ok(())
    }

    /// Returns a phrase such as ` for part two` if only one part uses `rule`, and otherwise `""`.
    pub(super) fn describe_rule(&self, rule: RuleId) -> String {
        let job = self.key.exercise.parts.into_iter().filter(|job| job.rule == rule).exactly_one();
        job.map_or_default(|job| format!(" for {}", self.key.exercise.describe_job(job)))
    }

    fn write_caveats(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Verdict { outcome, caveats, unrecognized_lines, .. } = self.verdict;
        if caveats.contains(&Caveat::SourceCode) {
            return self.write_caveat(f, Caveat::SourceCode);
        }
        caveats.iter().try_for_each(|&caveat| self.write_caveat(f, caveat))?;
        let mut line_numbers = unrecognized_lines.clone();
        line_numbers.retain(|&line| !caveats.contains(&Caveat::CompetingAnswer(line)));
        self.write_lines(f, "This was not understood, and may hold an answer:", &line_numbers)?;
        for result in self.verdict.list_jobs(Status::Unknown) {
            if result.is_solvable() && self.key.scope != Scope::Either {
                writeln!(f, "No answer was found for {}.", self.describe_job(&result))?;
            }
            self.write_if_unsolvable(f, &result)?;
        }
        if *outcome == Outcome::Unreadable {
            let step = self.key.exercise.terms.step;
            let grid =
                self.key.size.map_or_default(|(x, y)| format!("the grid ({y} rows of {x}) or "));
            writeln!(f, "Print the answer on a line of its own.")?;
            writeln!(
                f,
                "After each {step}, you may print {grid}a line such as `{step} 1: COUNT`."
            )?;
        } else if let [correct] = self.verdict.list_jobs(Status::Correct)[..]
            && self.key.scope == Scope::Either
        {
            let action = (self.describe_action)(Action::SelectPart(correct.part));
            writeln!(f, "To check only the part that is right, {action}.")?;
        }
        Ok(())
    }

    fn write_caveat(&self, f: &mut Formatter<'_>, caveat: Caveat) -> fmt::Result {
        let step = self.key.exercise.terms.step;
        match caveat {
            Caveat::Error(line) => self.write_lines(f, "The program reports a failure:", &[line]),
            Caveat::CompetingAnswer(line) => self.write_lines(
                f,
                "This is labelled as the answer, and has another value:",
                &[line],
            ),
            Caveat::SwappedAnswers(line) => {
                let title = "Print part one first, or label the answers `Part 1:` and `Part 2:`. This is part one's:";
                self.write_lines(f, title, &[line])
            }
            Caveat::SourceCode => {
                let action = (self.describe_action)(Action::GradeSource);
                writeln!(
                    f,
                    "This is source code, and not a program's output. To test it, {action}."
                )
            }
            Caveat::Ambiguous(line) => {
                let title = "This does not fit the correct run, but may be about something else:";
                self.write_lines(f, title, &[line])
            }
            Caveat::LimitReached(line) => self.write_lines(
                f,
                "This is beyond the check's limit on memory or simulation:",
                &[line],
            ),
            Caveat::Transformed(transform) => {
                let manner = match transform {
                    GridTransform::FlipVertical => "upside down",
                    GridTransform::FlipHorizontal => "from right to left",
                    GridTransform::Transpose => "with rows as columns",
                    GridTransform::ReplaceSymbols => {
                        &format!("in the middle of a {step}, or in other symbols")
                    }
                };
                writeln!(f, "Your grids seem to be printed {manner}, so they were not checked.")
            }
            Caveat::EarlyStop(rule, last_step) => {
                write!(f, "Your run stops after {step} {last_step}")?;
                let mut solved = self.key.results.iter().filter(|it| it.is_solvable());
                if let Some(next) = solved.find(|result| result.covers(rule, last_step)) {
                    write!(
                        f,
                        ", and {} ends after {step} {}",
                        self.describe_job(next),
                        next.last_step
                    )?;
                }
                writeln!(f, ".")?;
                if self.verdict.caveats.len() == 1 && self.verdict.unrecognized_lines.len() <= 1 {
                    let action = (self.describe_action)(Action::SetSteps(last_step));
                    writeln!(f, "If you mean to stop there, {action}.")?;
                }
                Ok(())
            }
        }
    }

    /// Says why the job of `result` has no answer, if it has none.
    pub(super) fn write_if_unsolvable(
        &self,
        f: &mut Formatter<'_>,
        result: &ExpectedResult,
    ) -> fmt::Result {
        let (job, step) = (self.describe_job(result), self.key.exercise.terms.step);
        match result.answer {
            Answer::Known(_) => Ok(()),
            Answer::Never => {
                writeln!(f, "On this input, {job} has no answer: the run repeats for ever.")
            }
            Answer::NotFound => {
                let advice = (self.describe_action)(Action::ExtendSearch);
                writeln!(
                    f,
                    "There is no answer for {job} up to {step} {}. {advice}",
                    result.last_step
                )
            }
        }
    }

    /// Writes `title`, and the last few of the output's lines with these `line_numbers`, if any.
    pub(super) fn write_lines(
        &self,
        f: &mut Formatter<'_>,
        title: &str,
        line_numbers: &[u32],
    ) -> fmt::Result {
        let (omitted, quoted) =
            line_numbers.split_at(line_numbers.len().saturating_sub(MAX_LIST_LENGTH));
        if !quoted.is_empty() {
            writeln!(f, "{title}")?;
        }
        let text = self.attempt.to_text();
        for (number, line) in (1..).zip(split_lines(&text)).filter(|(it, _)| quoted.contains(it)) {
            writeln!(f, "  line {number}: {}", quote_line(line.trim()))?;
        }
        if !omitted.is_empty() {
            writeln!(f, "  and {} earlier lines", omitted.len())?;
        }
        Ok(())
    }
}
