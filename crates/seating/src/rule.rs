//! The rules of the puzzle's two parts.

use std::fmt;
use std::str::FromStr;

/// Which seats count as neighbours, and how many occupied ones make a person leave.
///
/// ```
/// use seating::Rule;
///
/// assert_eq!("sight".parse(), Ok(Rule::LineOfSight));
/// assert_eq!(Rule::default().to_string(), "adjacent");
/// assert!("far".parse::<Rule>().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Part one, `adjacent`: the eight cells around a seat. Four occupied seats empty it.
    #[default]
    Adjacent,
    /// Part two, `sight`: the first seat in each of the eight directions. Five occupied seats empty it.
    LineOfSight,
}

impl Rule {
    pub(crate) const ALL: [Self; 2] = [Self::Adjacent, Self::LineOfSight];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Adjacent => "adjacent",
            Self::LineOfSight => "sight",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or(UnknownRule)
    }
}

/// The error for a string that is not the name of a [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `adjacent` or `sight`")]
pub struct UnknownRule;
