//! Converts what a program wrote to a terminal into plain text.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

const BACKSPACE: u8 = 8;

/// Removes the escape sequences from `text`. Text that a cursor movement or a backspace would
/// overwrite is kept, on a line of its own. Zero bytes are removed too, which decodes the UTF-16 that
/// PowerShell appends to a file.
pub fn remove_escapes(text: String) -> String {
    if !text.contains(['\x1b', '\0', BACKSPACE.into()]) {
        return text;
    }
    let (mut parser, mut plain) = (Parser::<DefaultCharAccumulator>::new(), PlainText::default());
    text.bytes().for_each(|byte| parser.advance(&mut plain, byte));
    plain.0
}

#[derive(Default)]
struct PlainText(String);

impl PlainText {
    fn end_line(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with(['\n', '\r']) {
            self.0.push('\n');
        }
    }
}

impl Perform for PlainText {
    fn print(&mut self, symbol: char) {
        self.0.push(symbol);
    }

    fn execute(&mut self, byte: u8) {
        if byte == BACKSPACE {
            self.end_line();
        } else if byte.is_ascii_whitespace() {
            self.0.push(byte.into());
        }
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        // These move the cursor, other than to the right, or restore its position.
        if b"ABDEFGHfu".contains(&action) {
            self.end_line();
        }
    }
}
