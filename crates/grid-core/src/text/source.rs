//! Reads and decodes an input from a file or a stream.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{ParseError, Problem, escape_controls};
use crate::MAX_INPUT_BYTES;

/// The error for an input that cannot be read or parsed. `name` has its control characters escaped.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the comments on the enum and its variants describe the fields")]
pub enum InputError {
    /// Opening or reading the input failed with `error`.
    #[error("cannot read {name}: {error}")]
    Read { name: String, error: io::Error },
    /// The input is longer than [`MAX_INPUT_BYTES`].
    #[error("{name}: {}", Problem::TooLarge)]
    TooLarge { name: String },
    /// Parsing the input failed with `error`.
    #[error("{name}:{error}")]
    Parse { name: String, error: ParseError },
}

/// The bytes of an input, with a name for error messages.
#[derive(Debug)]
pub struct Source {
    name: String,
    bytes: Vec<u8>,
}

impl Source {
    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let name = escape_controls(&path.to_string_lossy());
        match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
            Ok((size, _)) if size > MAX_INPUT_BYTES as u64 => Err(InputError::TooLarge { name }),
            Ok((size, file)) => Self::read_into(name, Vec::with_capacity(size as usize), file),
            Err(error) => Err(InputError::Read { name, error }),
        }
    }

    /// Reads `reader` to its end. `name` identifies it in error messages.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, InputError> {
        Self::read_into(escape_controls(name), Vec::new(), reader)
    }

    fn read_into(name: String, mut bytes: Vec<u8>, reader: impl Read) -> Result<Self, InputError> {
        match reader.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(..=MAX_INPUT_BYTES) => Ok(Self { name, bytes }),
            Ok(_) => Err(InputError::TooLarge { name }),
            Err(error) => Err(InputError::Read { name, error }),
        }
    }

    /// Returns the name, with control characters escaped.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the bytes as [`decode_text`] decodes them.
    pub fn text(&self) -> Cow<'_, str> {
        decode_text(&self.bytes)
    }

    /// Calls `parse` on the decoded text, and adds the name to any error.
    pub fn parse<T>(&self, parse: fn(&str) -> Result<T, ParseError>) -> Result<T, InputError> {
        parse(&self.text()).map_err(|error| InputError::Parse { name: self.name.clone(), error })
    }
}

/// Decodes `bytes` as UTF-8, or as UTF-16 after its byte order mark, and removes the mark.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, bytes @ ..] => String::from_utf16le_lossy(bytes).into(),
        [0xfe, 0xff, bytes @ ..] => String::from_utf16be_lossy(bytes).into(),
        // `from_utf8` validates ASCII a word at a time, and `from_utf8_lossy` a byte at a time.
        [0xef, 0xbb, 0xbf, bytes @ ..] | bytes => {
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
        }
    }
}
