//! Finds the clause of the rule that a solution's printed rounds violate.

use grid_check::Transition;
use grid_check::pattern::{CellUpdate, find_ignored_directions, format_directions};
use itertools::Itertools;

use crate::reference::Rules;
use crate::{Direction, EMPTY, FLOOR, OCCUPIED, Rule};

/// The two clauses of the rule: the symbol that each applies to, its adjective, and its verb.
const CLAUSES: [(u8, &str, &str); 2] = [(EMPTY, "empty", "fill"), (OCCUPIED, "occupied", "empty")];

pub fn find_patterns(rule: Rule, rounds: &[Transition<'_>]) -> Vec<String> {
    let changes_floor = |round: &Transition<'_>| {
        round
            .find_wrong_cells()
            .any(|cell| [round.before[cell], round.actual[cell]].contains(&FLOOR))
    };
    if rounds.iter().any(changes_floor) {
        return vec!["Some are floor that became a seat, or a seat that became floor.".into()];
    }
    let (rules, updates) = (Rules::of(rule), list_updates(rule, rounds));
    if let Some(ignored) =
        find_ignored_directions(&updates, &|seat, count| rules.becomes(seat, count))
    {
        return vec![format!(
            "Your grids fit if a seat never looks {}.",
            format_directions(&ignored)
        )];
    }
    let (other_updates, other_seats) = match rule {
        Rule::Adjacent => (list_updates(Rule::LineOfSight, rounds), "in sight"),
        Rule::LineOfSight => (list_updates(Rule::Adjacent, rounds), "next to them"),
    };
    let satisfies_clause = |updates: &[CellUpdate], symbol| {
        let mut updates = updates.iter().filter(|update| update.before == symbol);
        updates.all(|update| rules.becomes(symbol, update.neighbour_count()) == update.after)
    };
    let violated = CLAUSES.into_iter().filter(|it| !satisfies_clause(&updates, it.0)).collect_vec();
    let describe = |&(symbol, adjective, verb): &(u8, &str, &str)| {
        let [stays, changes] = [false, true].map(|it| list_neighbour_counts(&updates, symbol, it));
        let subject = format!("Your {adjective} seats");
        if satisfies_clause(&other_updates, symbol) {
            Some(format!("{subject} {verb} as if they looked at the seats {other_seats}."))
        } else if changes.is_empty() {
            Some(format!("{subject} never {verb}."))
        } else if !stays.is_empty() && stays.iter().all(|count| !changes.contains(count)) {
            let (changes, stays) = (format_ranges(&changes), format_ranges(&stays));
            Some(format!(
                "{subject} {verb} at {changes} occupied neighbours, and never at {stays}."
            ))
        } else {
            (violated.len() == 1)
                .then(|| format!("Each wrong cell was an {adjective} seat in the round before."))
        }
    };
    violated.iter().filter_map(describe).collect()
}

/// Returns the distinct updates of the seats in `rounds`, with their neighbours under `rule`.
fn list_updates(rule: Rule, rounds: &[Transition<'_>]) -> Vec<CellUpdate> {
    let (rules, grid) = (Rules::of(rule), rounds[0].before);
    let updates = grid.points().filter(|&seat| grid[seat] != FLOOR).flat_map(|seat| {
        let neighbours = Direction::ALL.map(|direction| rules.look(grid, seat, direction));
        rounds.iter().map(move |Transition { before, actual, .. }| CellUpdate {
            before: before[seat],
            neighbours: neighbours
                .map(|other| other.is_some_and(|other| before[other] == OCCUPIED)),
            after: actual[seat],
        })
    });
    updates.dedup().unique().collect()
}

/// Returns the sorted neighbour counts at which a cell with `symbol` `has_changed`, or has not.
fn list_neighbour_counts(updates: &[CellUpdate], symbol: u8, has_changed: bool) -> Vec<usize> {
    let matching =
        updates.iter().filter(|it| it.before == symbol && (it.after != symbol) == has_changed);
    matching.map(CellUpdate::neighbour_count).sorted().dedup().collect()
}

/// Formats sorted `numbers` as in `0 to 3 or 5`.
fn format_ranges(numbers: &[usize]) -> String {
    let format_range = |range: &[usize]| match range {
        [first, .., last] => format!("{first} to {last}"),
        _ => range[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(format_range).join(" or ")
}
