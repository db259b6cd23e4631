//! What is said of the wrong cells of solutions whose bugs have no name.

use grid_check::{Attempt, Exercise};
use grid_core::{Direction, Grid, Point};
use itertools::{Itertools, iterate};
use seating::reference::Rules;
use seating::{Layout, Rule};

use crate::{DUMBO, SEATING, check, select_part};

/// The statements about an output that shows every `stride`-th grid of a run.
fn list_statements(
    (exercise, part): (&Exercise, usize),
    start: &Grid,
    stride: usize,
    step: impl FnMut(&Grid) -> Grid,
) -> String {
    let grids = iterate(start.clone(), step).enumerate().take(13).step_by(stride).skip(1);
    let output =
        grids.map(|(step, grid)| format!("{} {step}\n{grid}", exercise.terms.step)).join("");
    let (verdict, report) =
        check(exercise, &start.to_string(), select_part(exercise, part), Attempt::Output(&output));
    assert!(verdict.diagnoses[0].mistakes.is_empty(), "{report}");
    report.lines().filter_map(|line| line.strip_prefix("- ")).join("\n")
}

/// The statements about a solution of `part` in which `decide` says what becomes of a cell.
fn diagnose_seating(part: usize, stride: usize, decide: impl Fn(&Grid, Point) -> u8) -> String {
    let layout = Layout::generate(40, 30, 1).unwrap();
    list_statements((SEATING, part), layout.grid(), stride, |before| {
        let mut after = before.clone();
        before.points().for_each(|seat| after[seat] = decide(before, seat));
        after
    })
}

/// The statements about a solution that is right, until `corrupt` has seen a cell's old and new level.
fn diagnose_dumbo(rules: dumbo::reference::Rules, corrupt: fn(u8, u8) -> u8) -> String {
    let cavern: dumbo::Cavern = DUMBO.example.parse().unwrap();
    list_statements((DUMBO, 1), cavern.grid(), 1, |before| {
        let mut after = before.clone();
        rules.step(&mut after);
        before.points().for_each(|cell| after[cell] = corrupt(before[cell], after[cell]));
        after
    })
}

#[test]
fn border_is_reported_only_if_it_holds_all_wrong_cells() {
    let rules = Rules::of(Rule::Adjacent);
    let frozen =
        |is_frozen: fn(Point) -> bool| {
            diagnose_seating(1, 1, |grid, seat| {
                if is_frozen(seat) { grid[seat] } else { rules.decide(grid, seat) }
            })
        };
    assert!(frozen(|(_, y)| y >= 26).starts_with("All lie in the last rows, 27 to 30.\n"));
    assert!(
        frozen(|(x, y)| x == 0 || y == 0).starts_with("All lie on the top or the left edge.\n")
    );
    assert!(!frozen(|(x, y)| y >= 26 || x == 20).contains("All lie"));
    assert_eq!(frozen(|seat| seat == (39, 29)).matches("All lie").count(), 0);
}

#[test]
fn violated_seating_clause_is_reported() {
    let [adjacent, sight] = [Rule::Adjacent, Rule::LineOfSight].map(Rules::of);
    let mixed =
        |grid: &Grid, seat| if grid[seat] == b'L' { adjacent } else { sight }.decide(grid, seat);
    assert_eq!(
        diagnose_seating(2, 1, mixed),
        "Your empty seats fill as if they looked at the seats next to them."
    );
    let high_threshold = |grid: &Grid, seat| Rules { crowd: 7, ..adjacent }.decide(grid, seat);
    assert_eq!(
        diagnose_seating(1, 1, high_threshold),
        "Your occupied seats empty at 7 to 8 occupied neighbours, and never at 0 to 6."
    );
    assert_eq!(
        diagnose_seating(1, 2, high_threshold),
        "",
        "nothing is known of the rounds that are left out"
    );
    let fills_floor =
        |grid: &Grid, seat| if grid[seat] == b'.' { b'#' } else { adjacent.decide(grid, seat) };
    assert!(diagnose_seating(1, 1, fills_floor).contains("floor that became a seat"));
}

#[test]
fn ignored_directions_use_each_puzzles_terms() {
    let neighbour = |grid: &Grid, cell, direction: Direction| {
        grid.neighbour(cell, direction).filter(|_| direction.dy < 1)
    };
    let rules = Rules { neighbour, ..Rules::of(Rule::LineOfSight) };
    assert_eq!(
        diagnose_seating(2, 1, |grid, seat| rules.decide(grid, seat)),
        "Your grids fit if a seat never looks down-left or down or down-right."
    );
    assert_eq!(
        diagnose_dumbo(dumbo::reference::Rules { neighbour, full: b'9' }, |_, new| new),
        "Your grids fit if a flash never spreads down-left or down or down-right."
    );
}

#[test]
fn violated_dumbo_clause_is_reported() {
    let diagnose = |corrupt| diagnose_dumbo(dumbo::reference::RULES, corrupt);
    assert!(diagnose(|_, new| new.max(b'1')).contains("does not end the step at 0"));
    let capped = diagnose(|old, new| new.min(old + 2));
    assert_eq!(
        capped,
        "Some are raised less often than their neighbours flash, and none more often."
    );
}

#[test]
fn no_step_is_taken_from_a_grid_with_levels_above_9() {
    // As text, this first row would be `2:22:`, which looks like a heading.
    let output = "step 1\n2 10 2 2 10\n3 3 3 3 3\nstep 2\n4 4 4 4 4\n5 5 5 5 5\n";
    let (_, report) = check(DUMBO, "11111\n11111", select_part(DUMBO, 1), Attempt::Output(output));
    assert!(report.contains("Up to step 1,") && report.contains("above 9"), "{report}");
}
