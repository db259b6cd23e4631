//! Checks an output or grades a function, and reports in terms of the page's controls.

use std::time::Duration;

use grid_check::grading::{Failure, FailureKind, Plan, RunEnd, RunOutput, RunRequest, TestCase};
use grid_check::report::{Action, GradeReport, VerdictReport};
use grid_check::{AnswerKey, Attempt, Mismatch, Outcome, Scope, remove_escapes};
use grid_core::job::Job;
use js_sys::{Function, Promise};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::puzzle::Selection;

/// A student waits at the page, and the slowest correct solutions take a few seconds for a call.
const CALL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Serialize, Tsify)]
pub struct Report {
    #[tsify(type = "'match' | 'difference' | 'incomplete' | 'error'")]
    outcome: Outcome,
    text: String,
    /// What the player is to show: another input, a step, and a cell.
    input: Option<String>,
    step: Option<u64>,
    cell: Option<(usize, usize)>,
}

/// One call of the solution's function.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    /// The spellings of its name.
    names: Vec<String>,
    text: String,
    steps: Option<u64>,
    example_name: String,
    example: String,
    timeout_ms: f64,
    /// Whether it shares a worker with the other graded calls.
    is_graded: bool,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CallResult {
    end: CallEnd,
    output: String,
    duration_ms: f64,
}

/// The variants of [`RunEnd`] that a worker can have.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum CallEnd {
    Integer { digits: String },
    Other { r#type: String, value: String },
    Threw { message: String },
    LoadFailed { message: String },
    Missing,
    TimedOut,
    OutputLimit,
}

/// Checks `output`, a number or anything that a program printed for the input `text`.
#[wasm_bindgen(js_name = checkOutput)]
pub fn check_output(
    selection: Ts<Selection>,
    text: &str,
    output: String,
) -> Result<Ts<Report>, JsError> {
    let selection = selection.to_rust()?;
    Ok(report_output(selection, selection.job(), text, output)?.into_ts()?)
}

fn report_output(
    selection: Selection,
    job: Job,
    text: &str,
    output: String,
) -> Result<Report, JsError> {
    let key =
        &AnswerKey::new(selection.exercise(), text, selection.parse(text)?, Scope::Only(job))?;
    let output = remove_escapes(output);
    let attempt = output.trim().parse().map_or(Attempt::Output(&output), Attempt::Answer);
    let verdict = &grid_check::check(key, attempt);
    let diagnosis = verdict.diagnoses.first();
    let cell = diagnosis.and_then(|it| {
        if let Mismatch::Grid(grids) = &it.mismatch { Some(grids.wrong_cells[0]) } else { None }
    });
    Ok(Report {
        outcome: verdict.outcome,
        text: VerdictReport { key, attempt, verdict, describe_action: &describe_action }
            .to_string(),
        input: None,
        // The player explains a cell's next state.
        step: diagnosis
            .and_then(|it| it.step)
            .map(|step| step.saturating_sub(cell.is_some().into())),
        cell,
    })
}

/// Grades the function that `call_function` calls.
#[wasm_bindgen(js_name = gradeFunction)]
pub async fn grade_function(
    selection: Ts<Selection>,
    #[wasm_bindgen(unchecked_param_type = "(call: Call) => Promise<CallResult>")]
    call_function: Function,
) -> Result<Ts<Report>, JsValue> {
    let selection = selection.to_rust().map_err(JsError::from)?;
    let plan = Plan::new(selection.exercise(), Scope::Only(selection.job()), 0)
        .with_function(selection.job());
    let plan = &Plan { timeout: CALL_TIMEOUT, ..plan };
    let grade = &plan.grade(async |request| run_call(plan, request, &call_function).await).await?;
    let failure = grade.failure.as_ref().filter(|failure| failure.kind != FailureKind::Load);
    let mut report = Report {
        outcome: grade.outcome,
        text: GradeReport { plan, grade, describe_action: &describe_action }.to_string(),
        input: failure.map(|failure| failure.case.text.clone()),
        step: grade
            .divergence
            .as_ref()
            .map(|it| it.step)
            .or(failure.map(|it| it.case.steps.unwrap_or(0))),
        cell: None,
    };
    // The page has no console, so it checks the grids that the function prints. Those of a tiny
    // input may look like numbers, unlike the example's.
    if let Some(Failure { kind: FailureKind::WrongAnswer, case, expected, .. }) = failure {
        for (name, input) in [("that input", &*case.text), ("the example", plan.exercise.example)] {
            let case = TestCase { text: input.into(), steps: case.steps };
            let request = RunRequest { case, timeout: CALL_TIMEOUT, is_graded: false };
            let output = run_call(plan, request, &call_function).await?.stdout;
            if output.is_empty() || output.starts_with('…') {
                break;
            }
            let checked = report_output(selection, expected.job, input, output)?;
            if checked.cell.is_some() {
                let text = format!(
                    "{}\n\nThe grids that it prints for {name}:\n{}",
                    report.text, checked.text
                );
                report =
                    Report { outcome: report.outcome, text, input: Some(input.into()), ..checked };
                break;
            }
        }
    }
    Ok(report.into_ts().map_err(JsError::from)?)
}

async fn run_call(
    plan: &Plan<'_>,
    request: RunRequest,
    call_function: &Function,
) -> Result<RunOutput, JsValue> {
    let call = Call {
        names: plan.list_function_names(),
        text: request.case.text,
        steps: request.case.steps,
        example_name: plan.exercise.example_file_name.into(),
        example: plan.exercise.example.into(),
        timeout_ms: request.timeout.as_millis() as f64,
        is_graded: request.is_graded,
    };
    let promise =
        call_function.call1(&JsValue::NULL, &call.into_ts().map_err(JsError::from)?.into())?;
    let result = Ts::<CallResult>::new_unchecked(JsFuture::from(Promise::resolve(&promise)).await?);
    let CallResult { end, output, duration_ms } = result.to_rust().map_err(JsError::from)?;
    let end = match end {
        CallEnd::Integer { digits } => RunEnd::from_integer(&digits),
        CallEnd::Other { r#type, value } => RunEnd::ReturnedOther(r#type, value),
        CallEnd::Threw { message } => RunEnd::Threw(message),
        CallEnd::LoadFailed { message } => RunEnd::LoadFailed(message),
        CallEnd::Missing => RunEnd::FunctionMissing,
        CallEnd::TimedOut => RunEnd::TimedOut(request.timeout),
        CallEnd::OutputLimit => RunEnd::OutputLimit,
    };
    Ok(RunOutput {
        stdout: output,
        stderr: String::new(),
        end,
        duration: Duration::from_millis(duration_ms as u64),
    })
}

fn describe_action(action: Action) -> String {
    match action {
        Action::SelectPart(Some(part)) => {
            return format!("select Part {} above the picture", part.number());
        }
        Action::SelectPart(None) => "select it above the picture",
        Action::SetSteps(_) => "take it as right",
        Action::ExtendSearch => "The page looks no further.",
        Action::RunTests | Action::GradeSource => "paste your JavaScript under Grade code",
        Action::ReadInput => "Read the file whose path is the function's argument.",
        Action::PassSteps => "select an earlier step",
        Action::CheckOutput => "Grade will check those grids",
        Action::SaveInput => "copy them from Input",
        Action::NameFunction => "give it that name",
    }
    .into()
}
