//! Test helpers that the puzzle crates share.

use std::fmt::{Debug, Display};

use itertools::{Itertools, iproduct};

use crate::Rng;
use crate::bits::SimdLevel;
use crate::text::ParseError;

/// The number of random texts that each property is tested on.
const CASE_COUNT: u64 = 5000;

/// The length of an error message with its excerpt must not depend on the length of the input.
const MAX_MESSAGE_BYTES: usize = 1000;

/// Returns every SIMD level that this processor supports, and the scalar fallback.
pub fn detect_simd_levels() -> Vec<SimdLevel> {
    let best = SimdLevel::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(SimdLevel::Sse2),
        best.as_sse4_2().map(SimdLevel::Sse4_2),
        best.as_avx2().map(SimdLevel::Avx2),
        best.as_avx512().map(SimdLevel::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().chain([SimdLevel::fallback()]).collect()
}

/// A puzzle's parser, with the properties that it must have at every SIMD level.
#[derive(Debug)]
pub struct Grammar<T> {
    /// The parser under test.
    pub parse: fn(SimdLevel, &str) -> Result<T, ParseError>,
    /// The valid cells or steps of a line.
    pub cells: &'static [&'static str],
}

impl<T: Display + Debug + PartialEq> Grammar<T> {
    /// Asserts that each supported format, and `T`'s `Display`, parse like the canonical text.
    pub fn assert_formats_are_equivalent(&self) {
        for (simd_level, mut rng) in generate_cases() {
            let rows = self.generate_rows(&mut rng);
            let prefix =
                rng.choose(&["", "\u{feff}", "\n \n", "Na stap 3:\r", "\"Round 2:\";;\n,,\n"]);
            let indent = rng.choose(&["", "  ", "\t\t", "\u{a0}"]);
            let separator = rng.choose(&["", "", " ", "\t", ",", ", ", " ; ", "\u{a0}\u{202f}"]);
            let line_end = rng.choose(&["\n", "\r\n", "\r", "\r\r\n", " \t\t\n", "\u{a0}\r\n"]);
            let suffix = rng.choose(&["", "\r", "\n", "\r\n\r\n", "\n;;\n\t"]);
            let padding = rng.choose(&["", "", ",", " ;;", ",\"\""]);
            let [cell_quote, line_quote] =
                rng.choose(&[["", ""], ["", ""], ["\"", ""], ["'", ""], ["", "\""]]);
            let cell_quote = if separator.is_empty() { "" } else { cell_quote };
            let format_row = |row: &Vec<&str>| {
                let quote_cell = |cell| format!("{cell_quote}{cell}{cell_quote}");
                let cells = row.iter().map(quote_cell).join(separator);
                format!("{indent}{line_quote}{cells}{line_quote}{padding}")
            };
            let body = rows.iter().map(format_row).join(line_end);
            let body = if rng.next_bool(50) { body.to_lowercase() } else { body.to_uppercase() };

            let text = format!("{prefix}{body}{suffix}");
            let expected = (self.parse)(simd_level, &to_canonical_text(&rows)).unwrap();
            assert_eq!((self.parse)(simd_level, &text).as_ref(), Ok(&expected), "{text:?}");
            assert_eq!((self.parse)(simd_level, &expected.to_string()), Ok(expected));
        }
    }

    /// Asserts that the error for a corrupted cell has that cell's line and column.
    pub fn assert_corruption_is_located(&self) {
        for (simd_level, mut rng) in generate_cases() {
            let mut text = to_canonical_text(&self.generate_rows(&mut rng));
            let offset = rng.choose(&text.bytes().positions(|byte| byte != b'\n').collect_vec());
            let line_lengths = text[..offset].split('\n').map(str::len).collect_vec();
            let invalid = rng.choose(&["x", ":", "\0", "\x1b", "é", "\u{202e}", "🐙"]);
            text.replace_range(offset..=offset, invalid);
            let excerpt = (self.parse)(simd_level, &text).unwrap_err().excerpt;
            let expected = (line_lengths.len(), line_lengths.last().unwrap() + 1);
            assert_eq!((excerpt.line, excerpt.column), expected, "{text:?}");
        }
    }

    /// Asserts that random bytes cause no panic, and give short errors without control characters.
    pub fn assert_random_bytes_are_handled(&self) {
        for (simd_level, mut rng) in generate_cases() {
            let length = rng.choose(&[3, 6, 12, 200]);
            let mut next_byte = || match rng.next_bool(95) {
                true => rng.choose(b"L.#19nsew,;:\"' \t\r\n\n"),
                false => rng.next_index(256) as u8,
            };
            let bytes = (0..length).map(|_| next_byte()).collect_vec();
            match (self.parse)(simd_level, &String::from_utf8_lossy(&bytes)) {
                Ok(input) => assert_eq!((self.parse)(simd_level, &input.to_string()), Ok(input)),
                Err(error) => {
                    let message = format!("{error} {}", error.excerpt.text);
                    assert!(message.len() < MAX_MESSAGE_BYTES, "{message:?}");
                    assert!(!message.contains(char::is_control), "{message:?}");
                    assert!(error.excerpt.text.get(error.excerpt.marked).is_some());
                }
            }
        }
    }

    /// Asserts for each `(text, prefix)` that the error for `text` starts with `prefix`.
    #[track_caller]
    pub fn assert_rejects(&self, cases: &[(&str, &str)]) {
        for (simd_level, (text, prefix)) in iproduct!(detect_simd_levels(), cases) {
            let message = (self.parse)(simd_level, text).unwrap_err().to_string();
            assert!(message.starts_with(prefix), "{text:?}: {message}");
        }
    }

    /// Returns random rows, which may be shorter or longer than a 64-byte vector.
    fn generate_rows(&self, rng: &mut Rng) -> Vec<Vec<&'static str>> {
        let max_width = rng.choose(&[12, 140]);
        let (width, height) = (1 + rng.next_index(max_width), 2 + rng.next_index(6));
        (0..height).map(|_| (0..width).map(|_| rng.choose(self.cells)).collect()).collect()
    }
}

fn generate_cases() -> impl Iterator<Item = (SimdLevel, Rng)> {
    detect_simd_levels().into_iter().cycle().zip((0..CASE_COUNT).map(Rng::new))
}

fn to_canonical_text(rows: &[Vec<&str>]) -> String {
    rows.iter().map(|row| row.concat() + "\n").collect()
}
