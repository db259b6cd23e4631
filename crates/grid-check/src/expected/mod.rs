//! A puzzle's description, and the results that a correct solution has for one input.

mod answer_key;
mod diagnostics;
mod exercise;
mod history;

pub use self::answer_key::{AnswerKey, ExpectedResult, Scope};
pub use self::diagnostics::{
    Diagnostics, Explanation, Mistake, MistakeInfo, MistakeState, Transition,
};
pub use self::exercise::{
    Alphabet, Exercise, GeneratedInput, Signature, TestInputs, parse_grid_size,
};
pub use self::history::{Quantity, StateHistory, get_step_cost, hash_grid};
