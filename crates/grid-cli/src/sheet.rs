//! The result of `--grade` for one file: as a line of text, as JSON, and as a row of the grade sheet.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use console::{Alignment, measure_text_width, pad_str};
use grid_check::Outcome;
use grid_check::grading::{FailureKind, Grade};
use itertools::Itertools;
use serde::Serialize;

use crate::Exit;
use crate::commands::suite::GradeJson;
use crate::json::to_json_line;
use crate::spreadsheet::{escape_formulas, format_file_name};

pub struct SheetRow {
    pub path: PathBuf,
    /// The error is the reason why the file could not be graded.
    pub grade: Result<Grade, String>,
    /// One line on why the solution failed.
    pub summary: String,
    /// The time to compile and grade it.
    pub duration: Duration,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    file: String,
    #[serde(flatten)]
    grade: GradeJson<'a>,
    passed: Option<usize>,
    total: Option<usize>,
    actual: Option<u128>,
    message: String,
}

#[derive(Serialize)]
struct CsvRow {
    file: String,
    verdict: Outcome,
    passed: Option<usize>,
    total: Option<usize>,
    failure: Option<FailureKind>,
    mistakes: String,
    seconds: String,
    message: String,
}

impl SheetRow {
    pub fn exit(&self) -> Exit {
        self.grade.as_ref().map_or(Exit::Error, |grade| grade.outcome.into())
    }

    /// Returns the number of columns that [`to_line`](Self::to_line) needs for `path`.
    pub fn measure_name(path: &Path) -> usize {
        measure_text_width(&format_file_name(path))
    }

    pub fn to_line(&self, name_width: usize) -> String {
        let (name, message) = (format_file_name(&self.path), self.get_message());
        let result = match &self.grade {
            Ok(grade) => {
                let word = if self.exit() == Exit::Success { "pass" } else { "fail" };
                format!("{word}  {:2}/{}", grade.passed_count, grade.case_count)
            }
            Err(_) => format!("{:11}", "error"),
        };
        let line =
            format!("{}  {result}  {message}", pad_str(&name, name_width, Alignment::Left, None));
        line.trim_end().to_owned() + "\n"
    }

    pub fn to_json(&self) -> String {
        let grade = self.grade.as_ref().ok();
        to_json_line(&JsonRow {
            file: self.path.to_string_lossy().into(),
            grade: grade.map_or_default(GradeJson::new),
            passed: grade.map(|grade| grade.passed_count),
            total: grade.map(|grade| grade.case_count),
            actual: grade.and_then(|grade| grade.failure.as_ref()?.actual),
            message: self.get_message(),
        })
    }

    fn to_csv(&self) -> CsvRow {
        let grade = self.grade.as_ref().ok();
        let GradeJson { verdict, failure, mistakes, .. } = grade.map_or_default(GradeJson::new);
        CsvRow {
            file: format_file_name(&self.path),
            verdict,
            passed: grade.map(|grade| grade.passed_count),
            total: grade.map(|grade| grade.case_count),
            failure,
            mistakes: mistakes.join(" "),
            seconds: format!("{:.2}", self.duration.as_secs_f64()),
            message: escape_formulas(&self.get_message()),
        }
    }

    fn get_message(&self) -> String {
        self.grade.as_ref().err().unwrap_or(&self.summary).lines().join(" ")
    }
}

pub fn write_sheet(rows: &[SheetRow], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    rows.iter().try_for_each(|row| writer.serialize(row.to_csv()))?;
    writer.flush()
}
