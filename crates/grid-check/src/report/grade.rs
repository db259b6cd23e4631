//! The report of a grade: the failing input, both results, and the likely mistake.

use std::fmt::{self, Display, Formatter};

use grid_core::job::Part;
use grid_core::text::{escape_controls, split_lines};
use itertools::Itertools;

use super::states::draw_states;
use super::{Action, DescribeAction, quote_line};
use crate::expected::Scope;
use crate::grading::{Cause, Failure, FailureKind, Grade, Plan, RunEnd};
use crate::output::Outcome;

/// The most lines of an input that are shown.
const MAX_INPUT_LINES: usize = 30;

/// Displays the result of [`Plan::grade`]. The first line has the outcome.
pub struct GradeReport<'a> {
    /// What was graded.
    pub plan: &'a Plan<'a>,
    /// The result.
    pub grade: &'a Grade,
    /// The front end's words for its controls.
    pub describe_action: DescribeAction<'a>,
}

impl Display for GradeReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.grade.failure {
            None => self.write_success(f),
            Some(failure) if self.grade.outcome == Outcome::Incomplete => {
                self.write_ambiguity(f, failure)
            }
            Some(failure) if failure.kind == FailureKind::Load => {
                writeln!(f, "{}", self.describe_result(failure))?;
                write_quoted(f, "", &failure.excerpt)?;
                self.list_causes(failure).iter().try_for_each(|cause| writeln!(f, "\n{cause}"))
            }
            Some(failure) => self.write_failure(f, failure),
        }
    }
}

impl GradeReport<'_> {
    /// Returns one line that says why the solution failed, or `""` if it passed.
    pub fn summarize(&self) -> String {
        let Some(failure) = &self.grade.failure else { return String::new() };
        if self.grade.outcome == Outcome::Incomplete {
            return "The expected number is printed, but not identifiably as the answer.".into();
        }
        let error = matches!(failure.kind, FailureKind::Crash | FailureKind::Load)
            .then(|| failure.find_error_message())
            .flatten();
        let mut sentences = vec![self.describe_result(failure)];
        sentences.extend(error.map(|message| quote_line(&message)));
        sentences.extend(self.list_causes(failure).into_iter().take(1));
        sentences.join(" ").split_whitespace().filter(|&word| word != "-").join(" ")
    }

    fn subject(&self) -> &'static str {
        if self.plan.function.is_some() { "function" } else { "program" }
    }

    fn write_success(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Grade { case_count, skipped_count, answer_lines, slowest_run, .. } = self.grade;
        writeln!(f, "Your {} is right on all {case_count} inputs.", self.subject())?;
        if *skipped_count > 0 {
            writeln!(f, "Inputs left out for having no answer: {skipped_count}.")?;
        }
        writeln!(
            f,
            "Its slowest run took {:.2} s.",
            slowest_run.unwrap_or_default().as_secs_f64()
        )?;
        let answer_lines = answer_lines.iter().dedup().cloned().collect_vec();
        write_quoted(f, "\nOn the first input, this was taken as its answer:\n", &answer_lines)
    }

    fn write_ambiguity(&self, f: &mut Formatter<'_>, failure: &Failure) -> fmt::Result {
        let (job, answer) = (
            self.plan.exercise.describe_job(failure.expected.job),
            failure.expected.answer.number().unwrap_or(0),
        );
        let label =
            failure.expected.part.map_or("Answer".into(), |part| format!("Part {}", part.number()));
        writeln!(
            f,
            "Incomplete. Your program prints the expected number, but not clearly as its answer."
        )?;
        writeln!(f, "\nOn one input, the answer for {job} is {answer}.")?;
        write_quoted(f, "Its output there ends:\n", &failure.excerpt)?;
        writeln!(
            f,
            "\nPrint the answer to standard output as `{label}: {answer}`, and use that label for nothing else."
        )
    }

    fn write_failure(&self, f: &mut Formatter<'_>, failure: &Failure) -> fmt::Result {
        let (Failure { case, expected, excerpt, .. }, exercise) = (failure, self.plan.exercise);
        let (subject, job) = (self.subject(), exercise.describe_job(expected.job));
        match case.steps {
            Some(steps) => writeln!(
                f,
                "Your {subject} fails on this input, with {} = {steps}:\n",
                exercise.terms.steps
            ),
            None => writeln!(f, "Your {subject} fails {job} on this input:\n"),
        }?;
        let mut rows = split_lines(case.text.trim_end());
        rows.by_ref()
            .take(MAX_INPUT_LINES)
            .try_for_each(|row| writeln!(f, "    {}", escape_controls(row)))?;
        if let omitted_count @ 1.. = rows.count() {
            let action = (self.describe_action)(Action::SaveInput);
            writeln!(f, "    and {omitted_count} more lines; to get them, {action}")?;
        }
        writeln!(f, "\n{}", self.describe_result(failure))?;
        if failure.kind == FailureKind::Crash {
            write_quoted(f, "", excerpt)?;
        } else if excerpt.concat().trim() != failure.actual.iter().join("")
            || self.plan.function.is_some()
        {
            write_quoted(f, "\nIts output ends:\n", excerpt)?;
        }
        let mut causes = self.list_causes(failure);
        if causes.is_empty() && failure.kind == FailureKind::WrongAnswer {
            causes.extend(self.find_hint(failure));
        }
        causes.iter().try_for_each(|cause| writeln!(f, "\n{cause}"))?;

        // The states explain a wrong result, and not an error that has its own message.
        let shows_states = matches!(failure.kind, FailureKind::WrongAnswer | FailureKind::Timeout)
            && matches!(self.grade.cause, None | Some(Cause::LongerSearch(_) | Cause::NonSquare));
        let key = self.plan.create_key(case).filter(|_| shows_states);
        match key.and_then(|key| draw_states(&key, expected, self.grade.divergence.as_ref())) {
            Some(states) => writeln!(f, "\nThe correct run:\n\n{states}"),
            None => Ok(()),
        }
    }

    /// Returns a sentence with the expected result of `failure`, and the actual one.
    fn describe_result(&self, failure: &Failure) -> String {
        let name = self.plan.function.as_deref();
        let result = match (&failure.end, failure.actual) {
            (RunEnd::LoadFailed(_), _) => return "Your file could not be loaded.".into(),
            (RunEnd::FunctionMissing, _) => {
                let (name, action) =
                    (name.unwrap_or_default(), (self.describe_action)(Action::NameFunction));
                let other = self.suggest_other_part().filter(|(other, _)| *other != name);
                let advice =
                    other.map_or_default(|(other, action)| format!("\nFor {other}, {action}."));
                return format!(
                    "Your file has no function named {name}. To call another, {action}.{advice}"
                );
            }
            (RunEnd::Returned(number), _) => format!("returns {number}"),
            (RunEnd::ReturnedOther(type_name, value), _) if type_name.is_empty() => {
                format!("returns {}", quote_line(value))
            }
            (RunEnd::ReturnedOther(type_name, value), _) => {
                format!("returns {}, of type {}", quote_line(value), quote_line(type_name))
            }
            (RunEnd::Threw(_), _) => "fails with an error".into(),
            (RunEnd::Crashed(status), _) => format!("crashes ({status})"),
            (RunEnd::TimedOut(timeout), _) => {
                format!("does not end within {:.1} s", timeout.as_secs_f64())
            }
            (RunEnd::OutputLimit, _) => "prints without end".into(),
            (RunEnd::Exited, _) if name.is_some() => "exits without returning".into(),
            (RunEnd::Exited, Some(number)) => format!("prints {number}"),
            (RunEnd::Exited, None) if failure.excerpt.is_empty() => "prints nothing".into(),
            (RunEnd::Exited, None) => "prints no number for it".into(),
        };
        let expected = failure.expected.answer.number().unwrap_or(0);
        format!("Expected {expected}, but your {} {result}.", self.subject())
    }

    /// Returns paragraphs on the cause of `failure`, the most specific first.
    fn list_causes(&self, failure: &Failure) -> Vec<String> {
        let mut causes = Vec::from_iter(self.describe_cause(failure));
        match &failure.end {
            RunEnd::ReturnedOther(..) if failure.prints_expected => {
                causes.push("It prints the answer. Return it: only the return value counts.".into())
            }
            RunEnd::ReturnedOther(..) => {
                causes.push("The result must be an integer, and not negative.".into())
            }
            RunEnd::TimedOut(_) if failure.excerpt.is_empty() && self.plan.function.is_none() => {
                causes.push("It printed nothing, but output may have been lost in its buffer when it was stopped.\nTo see it, flush each line, as `python3 -u` does.".into());
            }
            RunEnd::LoadFailed(message) if message.to_lowercase().contains("no such file") => {
                let name = self.plan.exercise.example_file_name;
                causes.push(format!("Code outside the function can open only {name}. Remove the line that opens another file."));
            }
            _ => {}
        }
        causes
    }

    /// Describes the grade's cause or its mistakes, whichever is more specific.
    fn describe_cause(&self, failure: &Failure) -> Option<String> {
        let (mistakes, steps) = (&self.grade.mistakes, self.plan.exercise.terms.steps);
        Some(match self.grade.cause {
            Some(Cause::EarlierCall) => "The same call is right in a new process, so its result depends on an earlier call.\n\
                Look for a global variable, a cache or a default argument that is never reset.".into(),
            Some(Cause::IgnoresInput) => format!(
                "It has the same result for every input, so it may not read the one given.\n{}",
                (self.describe_action)(Action::ReadInput)
            ),
            Some(Cause::FixedSteps(count)) => {
                format!("Its result is always the one for {count} {steps}. Use the number of {steps} that it is given.")
            }
            _ if !mistakes.is_empty() => {
                let list = mistakes.iter().map(|it| format!("\n- {}.", it.description)).join("");
                let advice = mistakes.iter().any(|it| it.name == "other-part").then(|| self.suggest_other_part()).flatten();
                format!("On the test inputs, it behaves like a solution that{list}{}", advice.map_or_default(|(_, action)| format!("\nTo grade that part, {action}.")))
            }
            Some(Cause::LongerSearch(longest)) => format!(
                "This input takes {} {steps}, and none that passed takes more than {longest}.\n\
                 Look for a loop that stops after a fixed number.",
                failure.expected.last_step
            ),
            Some(Cause::NonSquare) => "It passes the square test inputs. Look for a width that is used as the height, or the reverse.".into(),
            None => return None,
        })
    }

    /// Returns the name of the function for the part that is not graded, and how to select that part.
    fn suggest_other_part(&self) -> Option<(&'static str, String)> {
        let Scope::Only(job) = self.plan.scope else { return None };
        let other =
            if self.plan.exercise.find_part(job)? == Part::One { Part::Two } else { Part::One };
        Some((
            self.plan.exercise.functions[other as usize].name,
            (self.describe_action)(Action::SelectPart(Some(other))),
        ))
    }

    /// Says where to look if the number is wrong at step 0, or else how to find the first wrong step.
    fn find_hint(&self, Failure { case, expected, .. }: &Failure) -> Option<String> {
        let (exercise, describe) = (self.plan.exercise, self.describe_action);
        match expected.job.steps() {
            Some(0) => exercise.diagnostics.explain_initial_state(&case.text),
            _ if case.steps.is_some() => None,
            Some(_) if self.plan.function.is_none() => {
                Some(format!("For a shorter run, {}.", describe(Action::PassSteps)))
            }
            _ => exercise.alphabet.map(|_| {
                let (step, action) = (exercise.terms.step, describe(Action::CheckOutput));
                format!(
                    "To find the first wrong cell, print the grid after each {step}, and {action}."
                )
            }),
        }
    }
}

/// Writes `title` and the indented `lines`, unless there are none.
fn write_quoted(f: &mut Formatter<'_>, title: &str, lines: &[String]) -> fmt::Result {
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(f, "{title}")?;
    lines.iter().try_for_each(|line| writeln!(f, "    {}", quote_line(line)))
}
