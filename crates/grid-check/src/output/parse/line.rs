//! Converts the tokens of one line to values, with a role from the words around each number.

use std::hash::{Hash, Hasher};

use grid_core::job::Part;
use itertools::Itertools;
use rustc_hash::FxHasher;

use super::tokens::{ANSWER_WORDS, Token, grouped_number, is_among, token};
use super::{LineContext, ParsedValue, Role};
use crate::expected::AnswerKey;

/// Words that may stand between a label and its answer.
const FILLER_WORDS: &str = "is was for to of the final";

/// A fraction on a line with one of these is a duration, as is token 1 or 2 of a line that starts with one.
const TIME_WORDS: &str = "time took elapsed duration runtime execution finished";

/// Words that introduce a duration, and are dropped with it.
const TIME_PHRASE_WORDS: &str = "in took time elapsed";

/// Words for a step in any puzzle.
const STEP_WORDS: &str = "step steps round rounds iteration iterations";

/// A number next to one of these may be the puzzle's date or the input's size.
const METADATA_WORDS: &str =
    "day dag year code aoc rows columns cols width height size lines length x";

/// Words that report an error, as does a type name such as `IndexError`.
const ERROR_WORDS: &str = "traceback error exception keyboardinterrupt panicked fail failed";

/// One of these before an error word, as in `no error`, reports a success.
const NEGATION_WORDS: &str = "no without zero";

/// The numbers after one of these are constants from a test, and not computed results.
const EXPECTATION_WORDS: &str = "expect expected expecting assert assertion should";

/// This many consecutive numbers are a list, and no longer a row of a table.
const MIN_LIST_LENGTH: usize = 4;

/// The rest of a longer line is not parsed, which bounds memory.
const MAX_TOKENS: usize = 100_000;

/// Whether `word` reports an error.
pub fn is_error_word(word: &str) -> bool {
    is_among(word, ERROR_WORDS) || word.ends_with("Error") || word.ends_with("Exception")
}

/// A tokenized line.
pub struct Line<'a> {
    /// The tokens, without punctuation and times.
    tokens: Vec<Token<'a>>,
    /// A hash that is equal for lines that differ only in their numbers.
    pub template: u64,
    pub is_truncated: bool,
}

/// What a line implies for the next one.
#[derive(Clone, Copy, Default)]
pub enum PendingContext {
    #[default]
    None,
    /// A part's label, or a word such as `Answer:`, has no value yet.
    Answer(Option<Part>),
    /// A table follows, with step numbers in its first column.
    Table,
}

impl<'a> Line<'a> {
    pub fn new(key: &AnswerKey<'_>, text: &'a str) -> Self {
        let (mut tokens, mut hasher, mut rest) = (Vec::new(), FxHasher::default(), text.trim());
        while let Ok((mut after, mut token)) = token(rest)
            && tokens.len() < MAX_TOKENS
        {
            // Digit groups are one number if that is an answer, or if the line starts with a word.
            if let Ok((after_groups, number)) = grouped_number(rest)
                && token != Token::Time
                && (key.is_answer(Some(number))
                    || matches!(tokens.first(), Some(Token::Word(_) | Token::Label(_))))
            {
                (after, token) = (after_groups, Token::Number(Some(number)));
            }
            match token {
                Token::Word(word) => word.hash(&mut hasher),
                Token::Label(part) => part.number().hash(&mut hasher),
                Token::Punctuation(symbol) => symbol.hash(&mut hasher),
                Token::Number(_) | Token::SmallFraction => '0'.hash(&mut hasher),
                Token::Time | Token::DigitRow => {}
            }
            match token {
                Token::Punctuation(_) => {}
                // The words of `195 (took 5 ms)` describe the duration, so the number stands alone.
                Token::Time => {
                    while tokens.pop_if(|it| it.is_word_among(TIME_PHRASE_WORDS)).is_some() {}
                }
                _ => tokens.push(token),
            }
            rest = after.trim_start();
        }
        let mut line = Self { tokens, template: hasher.finish(), is_truncated: !rest.is_empty() };
        line.move_suffix_labels(key);
        line
    }

    /// Returns a hash of the words and labels, which is equal for lists of any length above 1.
    pub fn hash_words(&self) -> u64 {
        let mut hasher = FxHasher::default();
        (self.tokens.len() == 1).hash(&mut hasher);
        for token in &self.tokens {
            match token {
                Token::Word(word) => word.hash(&mut hasher),
                Token::Label(part) => part.number().hash(&mut hasher),
                _ => {}
            }
        }
        hasher.finish()
    }

    /// Returns the token at `index` if it is a word, and otherwise `""`.
    fn get_word(&self, index: usize) -> &'a str {
        if let Some(Token::Word(word)) = self.tokens.get(index) { word } else { "" }
    }

    pub fn reports_error(&self) -> bool {
        self.tokens.iter().enumerate().any(|(index, token)| match (&self.tokens[..index], token) {
            ([.., Token::Number(Some(0))], _) => false,
            ([.., Token::Word(word)], _) if is_among(word, NEGATION_WORDS) => false,
            (_, Token::Word(word)) => is_error_word(word),
            _ => false,
        })
    }

    /// Moves each label before its number, if the line has them as in `37 (part 1), 26 (part 2)`.
    fn move_suffix_labels(&mut self, key: &AnswerKey<'_>) {
        if !matches!(self.tokens.last(), Some(Token::Label(_))) {
            return;
        }
        let items =
            self.tokens.iter().copied().filter(|it| !matches!(it, Token::Word(_))).collect_vec();
        let is_pair = |pair: &[Token<'_>]| matches!(pair, [Token::Number(_), Token::Label(_)]);
        // In a heading such as `Day 11 part 1`, the number has another role.
        if let Some((index, &Token::Number(number))) =
            self.tokens.iter().find_position(|it| it.is_number())
            && number.is_none_or(|number| self.find_role(key, index, number) == Some(Role::Plain))
            && items.chunks(2).all(is_pair)
        {
            self.tokens = items.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
        }
    }

    pub fn is_list(&self) -> bool {
        self.tokens.windows(MIN_LIST_LENGTH).any(|tokens| tokens.iter().all(Token::is_number))
    }

    /// Returns the numbers and labels of this line, whose number is `line`. `heading` comes from
    /// the previous line, and is updated for the next.
    pub fn to_values(
        &self,
        key: &AnswerKey<'_>,
        line: u32,
        heading: &mut PendingContext,
    ) -> Vec<ParsedValue> {
        let number_count = self.tokens.iter().filter(|token| token.is_number()).count();
        let context = match (number_count, self.tokens.len()) {
            (1, 1) => LineContext::Alone,
            (1, _) => LineContext::WithWords,
            _ => LineContext::WithNumbers,
        };
        let is_table_row = matches!(heading, PendingContext::Table)
            && number_count > 1
            && number_count == self.tokens.len();
        let (mut awaits_answer, mut part) = match *heading {
            PendingContext::Answer(part) if context == LineContext::Alone => (true, part),
            _ => (false, None),
        };
        let mut is_diagnostic = self.reports_error();
        let has_time_word = self.tokens.iter().any(|token| token.is_word_among(TIME_WORDS));
        let mut values = Vec::new();
        for (index, &token) in self.tokens.iter().enumerate() {
            let (number, role) = match token {
                Token::Label(label) => {
                    (awaits_answer, part) = (true, Some(label));
                    values.push(ParsedValue { part, ..ParsedValue::new(line, Role::Label, None) });
                    continue;
                }
                Token::Word(word) => {
                    is_diagnostic |= is_among(word, EXPECTATION_WORDS);
                    awaits_answer = is_among(word, ANSWER_WORDS)
                        || awaits_answer && is_among(word, FILLER_WORDS);
                    continue;
                }
                Token::Number(number) if is_diagnostic => (number, Some(Role::Diagnostic)),
                Token::Number(number) if awaits_answer => (number, Some(Role::Answer)),
                Token::Number(number) if is_table_row && index == 0 => {
                    (number, Some(Role::NamedStep))
                }
                Token::Number(Some(number)) => (Some(number), self.find_role(key, index, number)),
                Token::Number(None) => (None, (!has_time_word).then_some(Role::Plain)),
                Token::DigitRow => (None, Some(Role::Grid)),
                _ => (None, (!has_time_word).then_some(Role::Diagnostic)),
            };
            if let Some(role) = role {
                values.push(ParsedValue { part, context, ..ParsedValue::new(line, role, number) });
            }
            awaits_answer = false;
        }
        // A banner that names both parts labels no value.
        let is_banner =
            number_count < 2 && values.iter().filter(|it| it.role == Role::Label).count() > 1;
        if awaits_answer && !is_banner {
            *heading = PendingContext::Answer(part);
        } else if is_table_row || number_count == 0 && self.get_word(0) == key.exercise.terms.step {
            *heading = PendingContext::Table;
        } else if !self.tokens.is_empty() {
            *heading = PendingContext::None;
        }
        values
    }

    /// Returns the role of `number`, the token at `index`. A duration or a source line has none.
    fn find_role(&self, key: &AnswerKey<'_>, index: usize, number: u128) -> Option<Role> {
        let (terms, [_, day]) = (key.exercise.terms, key.exercise.date);
        // A plural belongs to the number before it, as in `100 days`, and not to the one after.
        let after = self.get_word(index + 1);
        let after = if after.ends_with(['s', 'x']) { after } else { "" };
        let before = match self.tokens[..index] {
            [.., Token::Number(_), Token::Word(word)] if is_among(word, terms.steps) => "",
            [.., Token::Word(word)] => word,
            _ => "",
        };
        let is_next_to = |words| is_among(before, words) || is_among(after, words);
        if before == "line" && index > 1 {
            None
        } else if is_among(self.get_word(0), TIME_WORDS) && index <= 2 && after.is_empty() {
            key.is_answer(Some(number)).then_some(Role::Diagnostic)
        } else if is_among(before, "day") && number == day.into() {
            // Even where steps are days, this is the date, unless its column counts up.
            Some(Role::Metadata)
        } else if [terms.step, terms.steps, STEP_WORDS].into_iter().any(is_next_to) {
            Some(Role::NamedStep)
        } else {
            Some(if is_next_to(METADATA_WORDS) { Role::Metadata } else { Role::Plain })
        }
    }
}
