//! Finds the clause of the rule that a solution's printed steps violate.

use grid_check::Transition;
use grid_check::pattern::{CellUpdate, find_ignored_directions, format_directions};
use itertools::Itertools;

use super::explain::find_waves;
use crate::Direction;
use crate::reference::RULES;

pub fn find_patterns(steps: &[Transition<'_>]) -> Vec<String> {
    let wrong_levels = || {
        steps
            .iter()
            .flat_map(|it| it.find_wrong_cells().map(|cell| (it.actual[cell], it.expected[cell])))
    };
    if wrong_levels().all(|(_, expected)| expected == b'0') {
        return vec![
            "Each is an octopus that should flash, and does not end the step at 0.".into(),
        ];
    }
    if wrong_levels().any(|(actual, _)| actual > RULES.full) {
        return vec!["Some are levels above 9, which remain at the end of a step.".into()];
    }
    let updates = list_updates(steps);
    match find_ignored_directions(&updates, &get_next_level) {
        Some(ignored) if ignored.len() == Direction::ALL.len() => {
            vec!["Your grids fit if a flash raises no neighbour.".into()]
        }
        Some(ignored) => {
            let directions = ignored.into_iter().map(Direction::opposite).collect_vec();
            vec![format!(
                "Your grids fit if a flash never spreads {}.",
                format_directions(&directions)
            )]
        }
        None => describe_bias(&updates).into_iter().chain(describe_waves(steps)).collect(),
    }
}

/// Returns what `level` becomes in a step in which `flash_count` neighbours flash.
fn get_next_level(level: u8, flash_count: usize) -> u8 {
    Some(level + 1 + flash_count as u8).filter(|&level| level <= RULES.full).unwrap_or(b'0')
}

/// Returns the distinct updates in `steps`. A neighbour has flashed if its printed level is 0.
fn list_updates(steps: &[Transition<'_>]) -> Vec<CellUpdate> {
    let updates = steps.iter().flat_map(|Transition { before, actual, .. }| {
        actual.points().map(|octopus| {
            let has_flashed = |direction| {
                actual.neighbour(octopus, direction).is_some_and(|it| actual[it] == b'0')
            };
            let neighbours = Direction::ALL.map(has_flashed);
            CellUpdate { before: before[octopus], neighbours, after: actual[octopus] }
        })
    });
    updates.unique().collect()
}

/// Says so if the octopuses that do not flash only ever rise too little, or only too much.
fn describe_bias(updates: &[CellUpdate]) -> Option<String> {
    let unflashed = updates.iter().filter(|update| update.after != b'0');
    let errors = unflashed.map(|it| it.after.cmp(&(it.before + 1 + it.neighbour_count() as u8)));
    let error = errors.filter(|error| error.is_ne()).all_equal_value().ok()?;
    let (some, none) = if error.is_lt() { ("less", "more") } else { ("more", "less") };
    Some(format!(
        "Some are raised {some} often than their neighbours flash, and none {none} often."
    ))
}

/// Names the latest wave that borders on every wrong cell, unless that is the first.
fn describe_waves(steps: &[Transition<'_>]) -> Option<String> {
    let last_waves = steps.iter().flat_map(|step| {
        let waves = find_waves(step.before);
        step.find_wrong_cells().map(move |octopus| {
            RULES.neighbours(step.before, octopus).filter_map(|it| waves.get(&it).copied()).max()
        })
    });
    let wave = last_waves.min()?.filter(|&wave| wave > 1)?;
    Some(format!(
        "Each wrong cell is next to an octopus that should flash in wave {wave} or later."
    ))
}
