//! Runs the function of `--grade`: compiles its file once, and calls it through a driver.

mod language;
mod protocol;
mod rewrite;
mod workspace;

use std::path::Path;
use std::time::Duration;

use grid_check::grading::{Plan, RunEnd, RunOutput, RunRequest, TestCase};

pub use self::language::{LANGUAGES, find_language};
use self::protocol::{Driver, Record};
use self::workspace::Workspace;
use super::RunError;
use crate::signals::check_interrupt;

pub struct FunctionRunner<'a> {
    /// The time for the solution's top-level code.
    load_timeout: Duration,
    /// How compiling failed, which is then the result of every call.
    compile_error: Option<RunEnd>,
    /// The graded cases that have not been requested yet.
    pending_cases: &'a [TestCase],
    /// The driver that is making those calls. It is dropped before `workspace`.
    shared_driver: Option<Driver>,
    workspace: Workspace<'a>,
}

impl<'a> FunctionRunner<'a> {
    /// Prepares the solution at `path`. `cases` are those of [`Plan::list_cases`].
    pub fn new(plan: &'a Plan<'a>, cases: &'a [TestCase], path: &Path) -> Result<Self, RunError> {
        check_interrupt()?;
        let workspace = Workspace::create(plan, path)?;
        let compile_error = workspace.compile()?;
        Ok(Self {
            load_timeout: plan.timeout,
            compile_error,
            pending_cases: cases,
            shared_driver: None,
            workspace,
        })
    }

    pub fn run(&mut self, request: &RunRequest) -> Result<RunOutput, RunError> {
        let mut output = match self.compile_error.clone() {
            Some(end) => RunOutput {
                stdout: String::new(),
                stderr: String::new(),
                end,
                duration: Duration::ZERO,
            },
            None => self.call_function(request)?,
        };
        if let RunEnd::Threw(message) | RunEnd::LoadFailed(message) = &mut output.end {
            *message = self.workspace.restore_file_names(message);
        }
        output.stderr = self.workspace.restore_file_names(&output.stderr);
        Ok(output)
    }

    fn call_function(&mut self, request: &RunRequest) -> Result<RunOutput, RunError> {
        let shared_driver = self.shared_driver.take().filter(|_| request.is_graded);
        let cases = if request.is_graded {
            self.pending_cases
        } else {
            std::slice::from_ref(&request.case)
        };
        self.pending_cases = &self.pending_cases[usize::from(request.is_graded)..];

        let is_loaded = shared_driver.is_some();
        let mut driver = shared_driver.map_or_else(|| self.workspace.start_driver(cases), Ok)?;
        if !is_loaded {
            match driver.wait_for_record(self.load_timeout)? {
                Ok(Record::End(end)) => return Ok(driver.process.take_output(end)),
                Ok(_) => {}
                Err(end) => return Ok(to_load_failure(driver.process.take_output(end))),
            }
        }
        let end = match driver.wait_for_record(request.timeout)? {
            Ok(Record::End(end)) if cases.len() > 1 => {
                return Ok(self.shared_driver.insert(driver).process.take_output(end));
            }
            Ok(Record::End(end)) | Err(end) => end,
            Ok(_) => RunEnd::Exited,
        };
        driver.process.kill_and_drain();
        Ok(driver.process.take_output(end))
    }
}

/// Converts the `output` of a driver that ended or was stopped in the solution's top-level code.
fn to_load_failure(output: RunOutput) -> RunOutput {
    let message = match output.end {
        RunEnd::Crashed(_) if !output.stderr.trim().is_empty() => output.stderr.clone(),
        RunEnd::TimedOut(_) | RunEnd::OutputLimit => "Its top-level code does not end.".into(),
        _ => "Its top-level code exits the process.".into(),
    };
    RunOutput { end: RunEnd::LoadFailed(message), ..output }
}
