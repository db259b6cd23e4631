use grid_core::job::RuleId;

use super::{Clocks, create_key};
use crate::expected::{Quantity, StateHistory, get_step_cost};

#[test]
fn cycle_extrapolates_to_any_step() {
    let (mut history, step) = (create_key().create_history(RuleId(0), 0), u64::MAX - 2);
    assert_eq!(history.get(Quantity::Count, step), Some(100 * u128::from(step) + 7));
    assert_eq!(history.get(Quantity::Delta, step), Some(100));
    assert_eq!(history.get(Quantity::Grid, step), history.get(Quantity::Grid, 3));
    assert_ne!(history.get(Quantity::Grid, step), history.get(Quantity::Grid, 4));
}

#[test]
fn work_limit_keeps_earlier_steps_available() {
    let size = Some((5, 2));
    let mut history =
        StateHistory::new(Box::new(Clocks(0)), size, false, 20 * get_step_cost(size, 0));
    assert_eq!(
        [u64::MAX, 20, 19].map(|step| history.get(Quantity::Count, step)),
        [None, None, Some(1907)]
    );
}
