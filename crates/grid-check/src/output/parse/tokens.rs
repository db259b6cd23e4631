//! The nom tokenizer for one line of output.

use grid_core::job::Part;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, digit1, one_of, space0};
use nom::combinator::{map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

/// Words for a part, in the languages that public solutions use most.
const PART_WORDS: &str = "part p pt deel teil del partie parte star task puzzle problem question";

/// These name a part too, but `Answer 2` may also be an answer of 2.
pub const ANSWER_WORDS: &str = "answer ans result solution antwoord resultaat";

const TIME_UNITS: &str = "ns us µs μs ms s sec secs seconds milliseconds microseconds";

/// The null values of common languages.
const MISSING_VALUES: [&str; 8] =
    ["None", "Nothing", "null", "nil", "undefined", "NaN", "nan", "inf"];

/// A number is padded with zeros to at most this many digits.
const MAX_PADDED_DIGITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// `Part 1`, `p2`, `second star` and the like.
    Label(Part),
    /// A date, a time of day or a duration.
    Time,
    /// It has no value if it is negative, a fraction, missing, or too large for any count.
    Number(Option<u128>),
    /// A fraction below 1, which is more likely a time than an answer.
    SmallFraction,
    /// Many digits with a leading 0, such as a column ruler or a single row of a grid.
    DigitRow,
    /// Letters, without the digits that end a name such as `day11` or `v0.1.0`.
    Word(&'a str),
    Punctuation(char),
}

impl Token<'_> {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_word_among(&self, words: &str) -> bool {
        matches!(self, Self::Word(word) if is_among(word, words))
    }
}

/// Whether `word` is in the space-separated list `words`, ignoring ASCII case.
pub fn is_among(word: &str, words: &str) -> bool {
    let mut words = words.as_bytes().split(|&byte| byte == b' ');
    !word.is_empty() && words.any(|other| other.eq_ignore_ascii_case(word.as_bytes()))
}

/// The next token. It consumes the dashes after a word or a number, so that they are not parsed as minus signs.
pub fn token(input: &str) -> IResult<&str, Token<'_>> {
    let small = value(Token::SmallFraction, (char('0'), nonzero_fraction));
    let row = value(Token::DigitRow, (char('0'), digits(MAX_PADDED_DIGITS, usize::MAX)));
    let numeric = alt((value(Token::Time, time), ordinal, small, row, number));
    let negative = value(Token::Number(None), (char('-'), number));
    // A type annotation, as in `407 :: Int`, is skipped.
    let haskell_type = value(Token::Punctuation(':'), (tag(":: "), letters));
    match input.chars().next() {
        Some('0'..='9') => terminated(numeric, dashes).parse(input),
        Some(first) if first.is_alphabetic() => {
            terminated(alt((label, ordinal, word)), dashes).parse(input)
        }
        Some('-') => alt((negative, value(Token::Punctuation('-'), dashes))).parse(input),
        _ => alt((haskell_type, anychar.map(Token::Punctuation))).parse(input),
    }
}

/// `1,656` or `1.656`, which the caller must distinguish from two numbers or a fraction.
pub fn grouped_number(input: &str) -> IResult<&str, u128> {
    let group = (one_of(",.'_\u{a0}\u{202f}"), digits(3, 3));
    let all = recognize((not(char('0')), digits(1, 3), many1_count(group)));
    map_opt(all, |text: &str| text.replace(|symbol: char| !symbol.is_numeric(), "").parse().ok())
        .parse(input)
}

fn dashes(input: &str) -> IResult<&str, &str> {
    take_while(|symbol| symbol == '-')(input)
}

fn letters(input: &str) -> IResult<&str, &str> {
    take_while1(char::is_alphabetic)(input)
}

fn word_among(words: &str) -> impl Fn(&str) -> IResult<&str, &str> {
    move |input| verify(letters, |word: &str| is_among(word, words)).parse(input)
}

/// From `min` to `max` digits, and no more.
fn digits(min: usize, max: usize) -> impl Fn(&str) -> IResult<&str, &str> {
    move |input| {
        terminated(take_while_m_n(min, max, |it: char| it.is_ascii_digit()), not(digit1))
            .parse(input)
    }
}

/// `Part 1`, `part_two`, `Answer 2:`.
fn label(input: &str) -> IResult<&str, Token<'_>> {
    let part_number = || {
        let one =
            value(Part::One, alt((terminated(tag("1"), not(digit1)), word_among("one i a een"))));
        let two =
            value(Part::Two, alt((terminated(tag("2"), not(digit1)), word_among("two ii b twee"))));
        preceded(take_while(|symbol| " _-#.".contains(symbol)), alt((one, two)))
    };
    let value_prefix = peek((space0, alt((recognize(one_of(":=)-")), tag("is")))));
    let answer = delimited(word_among(ANSWER_WORDS), part_number(), value_prefix);
    alt((preceded(word_among(PART_WORDS), part_number()), answer)).map(Token::Label).parse(input)
}

/// `first part`, `2nd answer`.
fn ordinal(input: &str) -> IResult<&str, Token<'_>> {
    let one = value(Part::One, alt((word_among("first"), tag("1st"))));
    let two = value(Part::Two, alt((word_among("second"), tag("2nd"))));
    let noun = (char(' '), alt((word_among(PART_WORDS), word_among(ANSWER_WORDS))));
    terminated(alt((one, two)), noun).map(Token::Label).parse(input)
}

/// `2020-12-11`, `06:12:45,123`, `0m0.123s`, `3 ms`.
fn time(input: &str) -> IResult<&str, &str> {
    let date = (digits(4, 4), one_of("-/"), digits(2, 2), one_of("-/"), digits(2, 2));
    let fraction = || opt((one_of(".,"), digit1, opt((tag("e-"), digit1))));
    let clock = (digits(1, 2), char(':'), digits(2, 2), char(':'), digits(2, 2), fraction());
    // The `µ` of a legacy code page decodes as one or two other characters.
    let garbled_micro = take_while_m_n(1, 2, |symbol: char| !symbol.is_ascii() || symbol == '?');
    let unit = alt((word_among(TIME_UNITS), preceded(garbled_micro, word_among("s"))));
    let duration = (digit1, opt((char('m'), digit1)), fraction(), space0, unit);
    alt((recognize(date), recognize(clock), recognize(duration))).parse(input)
}

fn nonzero_fraction(input: &str) -> IResult<&str, &str> {
    let digits = verify(digit1, |digits: &str| digits.contains(|digit| digit != '0'));
    recognize((char('.'), digits, opt((tag("e-"), digit1)))).parse(input)
}

/// `37`, or `37.0` from a language that counts in floats.
fn number(input: &str) -> IResult<&str, Token<'_>> {
    let fraction = value(None, (digit1, nonzero_fraction));
    let whole =
        terminated(digit1, opt((char('.'), digit1))).map(|digits: &str| digits.parse().ok());
    alt((fraction, whole)).map(Token::Number).parse(input)
}

/// A word, with a suffix of up to two digits. A longer one is more likely an answer without a space.
fn word(input: &str) -> IResult<&str, Token<'_>> {
    let (rest, word) = letters(input)?;
    let (after_name, _) = opt((digits(1, 2), many0_count((char('.'), digit1)))).parse(rest)?;
    Ok(match word {
        _ if MISSING_VALUES.contains(&word) => (rest, Token::Number(None)),
        _ if word.is_ascii() => (after_name, Token::Word(word)),
        _ => (rest, Token::Word(word)),
    })
}
