//! How the grader talks to a driver: the small program, in the solution's language, that calls it.
//!
//! A driver's arguments are `RESULTS SOURCE EXAMPLE NAMES CALL...`. `NAMES` has the function's spellings,
//! separated by commas. A call is `STEPS:PATH`, where `STEPS` may be empty. It makes all calls in order.
//!
//! It appends records to the file `RESULTS`, which leaves the standard streams to the solution. A record
//! has fields that are separated by tabs, and ends in a zero byte:
//!
//! | record | when |
//! |---|---|
//! | `started` | before it loads the solution; if that fails, it prints the error and exits |
//! | `loaded` or `missing` | when it has looked for the function |
//! | `integer N`, `other TYPE VALUE` or `threw MESSAGE` | after each call |

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::mem::take;
use std::path::Path;
use std::time::Duration;

use grid_check::grading::RunEnd;

use crate::runner::process::Process;

/// A driver's process, and its results file.
pub struct Driver {
    pub process: Process,
    pub records: RecordReader,
}

impl Driver {
    /// Returns the next record, or how the process ended without one.
    pub fn wait_for_record(&mut self, timeout: Duration) -> io::Result<Result<Record, RunEnd>> {
        self.process.wait_until(timeout, || self.records.read_record())
    }
}

pub enum Record {
    Started,
    Loaded,
    /// The end of a call, or [`RunEnd::FunctionMissing`].
    End(RunEnd),
}

impl Record {
    /// Returns `None` for the remainder of a message that contained a zero byte.
    fn parse(text: &str) -> Option<Self> {
        let (kind, fields) = text.split_once('\t').unwrap_or((text, ""));
        let end = match kind {
            "started" => return Some(Self::Started),
            "loaded" => return Some(Self::Loaded),
            "missing" => RunEnd::FunctionMissing,
            "integer" => RunEnd::from_integer(fields),
            "other" => {
                let (type_name, value) = fields.split_once('\t')?;
                RunEnd::ReturnedOther(type_name.into(), value.into())
            }
            "threw" => RunEnd::Threw(fields.into()),
            _ => return None,
        };
        Some(Self::End(end))
    }
}

/// Reads the results file while a driver is still writing it.
pub struct RecordReader {
    file: BufReader<File>,
    partial_record: Vec<u8>,
}

impl RecordReader {
    /// Creates an empty results file at `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        File::create(path)?;
        Ok(Self { file: BufReader::new(File::open(path)?), partial_record: Vec::new() })
    }

    /// Returns the next record, or `None` if it is not yet complete.
    fn read_record(&mut self) -> io::Result<Option<Record>> {
        loop {
            self.file.read_until(0, &mut self.partial_record)?;
            if self.partial_record.pop_if(|byte| *byte == 0).is_none() {
                return Ok(None);
            }
            let text = String::from_utf8_lossy_owned(take(&mut self.partial_record));
            if let Some(record) = Record::parse(&text) {
                return Ok(Some(record));
            }
        }
    }
}
