//! The errors that end a command with exit code 2.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use grid_core::Limit;
use grid_core::text::InputError;
use grid_render::RenderError;

use crate::runner::RunError;

/// User-supplied text in any variant is already escaped for printing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A complete message from clap.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("{file}: {limit}")]
    LimitInFile { file: String, limit: Limit },
    #[error("{0}; --counts has no such limit")]
    TraceTooLarge(Limit),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot save {file}: {cause}")]
    Save { file: String, cause: SaveError },
    #[error("cannot generate that --size: {0}")]
    Generate(Box<dyn std::error::Error>),
    #[error("--watch needs a terminal that can move its cursor; --trace prints the same states")]
    NoScreen,
    #[error("{file}: {report}")]
    Unreadable { file: String, report: String },
    #[error("{{steps}} needs a job with a number of steps; add --{0} N")]
    NoStepCount(&'static str),
    #[error("none of the test inputs has an answer for this job")]
    NoTestCases,
    #[error("{0}")]
    Submission(String),
    #[error(transparent)]
    Run(#[from] RunError),
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the name must end in {0}")]
    Extension(String),
    #[error("it is not a writable regular file")]
    NotWritable,
    #[error("it is the input")]
    IsInput,
    #[error("too many levels of symbolic links")]
    LinkCycle,
    #[error("{error}; try {advice}")]
    TooLarge { error: RenderError, advice: String },
    #[error(transparent)]
    Render(RenderError),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Error {
    /// Formats the error for standard error. A parse error quotes its line.
    pub fn render(&self, is_coloured: bool) -> String {
        if let Self::Usage(message) = self {
            return message.clone();
        }
        let mut report = Group::with_title(Level::ERROR.primary_title(self.to_string()));
        if let Self::Input(InputError::Parse { error, .. }) = self {
            // The snippet has no path, or it would show a column of the excerpt as the file's.
            let snippet = Snippet::source(&error.excerpt.text).line_start(error.excerpt.line);
            let marker = AnnotationKind::Primary.span(error.excerpt.marked.clone());
            report = report.element(snippet.annotation(marker));
        }
        if is_coloured { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}
