//! The part of a check's report that says what is incorrect, and why.

use std::fmt::{self, Formatter};

use grid_core::Grid;
use grid_core::job::Terms;

use super::explanation::draw_explanation;
use super::{Action, VerdictReport};
use crate::diagnosis::pattern::Pattern;
use crate::diagnosis::{Confidence, Diagnosis, GridMismatch, Mismatch, Observation};
use crate::expected::{Quantity, Scope};

impl VerdictReport<'_> {
    pub(super) fn write_diagnoses(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let diagnoses = &self.verdict.diagnoses;
        let first = &diagnoses[0];
        for diagnosis in diagnoses {
            writeln!(f)?;
            self.write_mismatch(f, diagnosis)?;
            diagnosis.initial_state_hint.iter().try_for_each(|hint| writeln!(f, "{hint}"))?;
            // The mistakes of an incorrect run explain its answer too.
            if diagnosis.step.is_some() || first.step.is_none() || diagnosis.result != first.result
            {
                write_mistakes(f, diagnosis)?;
            }
            diagnosis.pattern.iter().try_for_each(|pattern| self.write_pattern(f, pattern))?;
        }
        let rules_differ = !self.describe_rule(first.result.job.rule).is_empty();
        if first.step.is_some() && self.key.scope == Scope::Either && rules_differ {
            let job = self.describe_job(&first.result);
            let action = (self.describe_action)(Action::SelectPart(None));
            writeln!(f, "\nChecked as {job}. To name the part yourself, {action}.")?;
        }
        if diagnoses.iter().all(|it| it.confidence != Confidence::High || it.mistakes.is_empty()) {
            let action = (self.describe_action)(Action::RunTests);
            writeln!(f, "\nTo get a small failing input, {action}.")?;
        }
        Ok(())
    }

    fn write_mismatch(&self, f: &mut Formatter<'_>, diagnosis: &Diagnosis) -> fmt::Result {
        let Diagnosis { result, line, mismatch, .. } = diagnosis;
        let (job, unit) = (self.describe_job(result), self.key.exercise.terms.step);
        let step = diagnosis.step.unwrap_or(0);
        match mismatch {
            Mismatch::Grid(grids) => {
                writeln!(f, "The first difference is in {unit} {step}, the grid on line {line}.")?;
                self.write_grid_mismatch(f, diagnosis, grids)
            }
            Mismatch::Count { actual, expected, quantity } => {
                let actual = actual.map_or("no count".into(), |actual| actual.to_string());
                let when = if *quantity == Quantity::Delta { "for just" } else { "after" };
                writeln!(f, "The first difference is in {unit} {step}, on line {line}.")?;
                writeln!(
                    f,
                    "You have {actual}, and the correct count {when} that {unit} is {expected}."
                )
            }
            Mismatch::Answer { actual: None, .. } => self.write_lines(
                f,
                &format!("The answer for {job} must be a whole number, and this is not:"),
                &[*line],
            ),
            Mismatch::Answer { actual: Some(actual), observations, .. } => {
                let relation = match result.answer.number() {
                    Some(expected) if *actual < expected => "too low",
                    Some(_) => "too high",
                    None => "not the answer",
                };
                writeln!(f, "{actual} is {relation} for {job}.")?;
                self.write_if_unsolvable(f, result)?;
                observations.iter().try_for_each(|&it| self.write_observation(f, it))
            }
        }
    }

    fn write_observation(&self, f: &mut Formatter<'_>, observation: Observation) -> fmt::Result {
        let Terms { step, steps, .. } = self.key.exercise.terms;
        match observation {
            Observation::OffByOne => writeln!(f, "It is off by one."),
            Observation::CountAfter(first, last) => {
                let range = format!("each of {steps} {first} to {last}");
                let when = if first == last { format!("{step} {first}") } else { range };
                let action = (self.describe_action)(Action::SetSteps(last as u64));
                writeln!(f, "It is the correct count after {when}. If you meant that, {action}.")
            }
            Observation::ExampleAnswer => {
                writeln!(f, "It is an answer for the exercise's example.")
            }
            Observation::LineCount => writeln!(f, "It is the number of lines in the input."),
        }
    }

    fn write_pattern(&self, f: &mut Formatter<'_>, pattern: &Pattern) -> fmt::Result {
        let (Pattern { step_count, wrong_cell_count, statements }, step) =
            (pattern, self.key.exercise.terms.step);
        writeln!(
            f,
            "\nUp to {step} {step_count}, each of your grids was compared with one correct {step} from your"
        )?;
        writeln!(f, "grid before it. That finds {wrong_cell_count} wrong cells.")?;
        statements.iter().try_for_each(|statement| writeln!(f, "- {statement}"))
    }

    fn write_grid_mismatch(
        &self,
        f: &mut Formatter<'_>,
        diagnosis: &Diagnosis,
        grids: &GridMismatch,
    ) -> fmt::Result {
        let (exercise, cell) = (self.key.exercise, grids.wrong_cells[0]);
        let describe =
            |grid: &Grid| exercise.alphabet.map_or_default(|it| it.describe_cell(grid[cell]));
        let (actual, expected) = (describe(&grids.actual), describe(&grids.expected));
        let (row, column, unit) = (cell.1 + 1, cell.0 + 1, exercise.terms.step);
        writeln!(
            f,
            "At row {row}, column {column} (both from 1) you have {actual}, and the correct run has {expected}."
        )?;
        let (wrong_count, cell_count) = (grids.wrong_cells.len(), grids.actual.cells().len());
        writeln!(f, "Cells that differ in this {unit}: {wrong_count} of {cell_count}.")?;

        let previous_step = diagnosis.step.unwrap_or(0).saturating_sub(1);
        match (&grids.explanation, self.key.simulate_grid(diagnosis.result.job.rule, previous_step))
        {
            (Some(explanation), Some(before)) => {
                writeln!(f, "\nAround that cell, after {unit} {previous_step}:\n")?;
                writeln!(
                    f,
                    "{}\n\n{}\n",
                    draw_explanation(&before, cell, explanation),
                    explanation.text
                )
            }
            _ => writeln!(f, "This is the input itself, so look at how you read and print it."),
        }
    }
}

fn write_mistakes(f: &mut Formatter<'_>, diagnosis: &Diagnosis) -> fmt::Result {
    let printed = match diagnosis.mismatch {
        Mismatch::Grid(_) => "these grids",
        Mismatch::Count { .. } => "these counts",
        Mismatch::Answer { actual: Some(_), .. } => "this number",
        Mismatch::Answer { actual: None, .. } => return Ok(()),
    };
    match diagnosis.confidence {
        Confidence::NotTried => {
            writeln!(f, "This input is too large to try the common mistakes on.")
        }
        _ if diagnosis.mistakes.is_empty() => {
            writeln!(f, "None of the common mistakes gives {printed}.")
        }
        Confidence::High => writeln!(f, "You get exactly {printed} from a solution that"),
        Confidence::Low => writeln!(
            f,
            "This input is too small to tell the cause. As a guess, you get {printed} from a solution that"
        ),
    }?;
    diagnosis.mistakes.iter().try_for_each(|mistake| writeln!(f, "- {}.", mistake.description))
}
