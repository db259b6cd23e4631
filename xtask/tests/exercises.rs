//! Compares the libraries with the states and counts that the exercises print.

use std::fs;

use grid_core::Simulation;

fn read_fixture(path: &str) -> String {
    fs::read_to_string(format!("{}/../fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Asserts that `run` matches `entries` of the form `Word STEP: VALUE`, and returns their count.
fn check_entries<'a, S: Simulation>(
    mut run: S,
    entries: impl Iterator<Item = &'a str>,
    format_value: fn(&S) -> String,
) -> usize {
    let check_entry = |entry: &&str| {
        let (heading, expected) = entry.split_once(':').unwrap();
        let step: u64 = heading.split_once(' ').unwrap().1.parse().unwrap();
        run.advance(step - run.steps()).unwrap();
        assert_eq!(format_value(&run).trim(), expected.trim(), "{heading}");
    };
    entries.inspect(check_entry).count()
}

fn format_state(run: &impl Simulation) -> String {
    run.grid().unwrap().to_string()
}

#[test]
fn seating_states_match_exercise() {
    let layout: seating::Layout = read_fixture("seating/layout.txt").parse().unwrap();
    let expected = read_fixture("seating/layout.exercise.actual");
    let run = layout.simulate(seating::Rule::Adjacent);
    assert_eq!(check_entries(run, expected.split("\n\n"), format_state), 6);
}

#[test]
fn dumbo_states_match_exercise() {
    for (name, state_count) in [("octopuses01", 20), ("five-by-five", 3)] {
        let cavern: dumbo::Cavern = read_fixture(&format!("dumbo/{name}.txt")).parse().unwrap();
        let expected = read_fixture(&format!("dumbo/{name}.exercise.actual"));
        let entries = expected.split("\n\n");
        assert_eq!(check_entries(cavern.simulate(), entries, format_state), state_count);
    }
}

#[test]
fn lobby_counts_match_exercise() {
    let floor: lobby::Floor = read_fixture("lobby/tiles.txt").parse().unwrap();
    let expected = read_fixture("lobby/tiles.exercise.actual");
    let run = floor.simulate();
    assert_eq!(check_entries(run, expected.lines(), |run| run.count().to_string()), 20);
}
