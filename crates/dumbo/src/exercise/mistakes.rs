//! Common incorrect variants of the [reference rules](crate::reference).

use std::iter::successors;

use grid_check::wrong_neighbours::{OMITTING, WRAPPING};
use grid_check::{Mistake, MistakeState};
use grid_core::job::Job;

use crate::reference::{RULES, Rules, raise_all};
use crate::{Cavern, Grid, Point};

/// The cell value of level 10.
const TEN: u8 = b'9' + 1;

/// A student's solution. Each mistake changes one field of the correct one.
#[derive(Clone)]
struct Solution {
    initial: Grid,
    rules: Rules,
    step: fn(&Rules, &mut Grid) -> usize,
    accumulates: bool,
}

pub fn list_mistakes(cavern: &Cavern, job: Job) -> Vec<Mistake> {
    let correct = Solution {
        initial: cavern.grid().clone(),
        rules: RULES,
        step: Rules::step,
        accumulates: true,
    };
    let with_rules = |rules| Solution { rules, ..correct.clone() };
    let with_step = |step| Solution { step, ..correct.clone() };
    let mut mistakes = vec![
        with_rules(Rules { full: b'8', ..RULES })
            .into_mistake("flashes-at-9", "lets an octopus flash at level 9 already"),
        with_step(step_one_wave).into_mistake(
            "one-wave",
            "has no chain reaction: those raised past 9 wait for the next step",
        ),
        with_step(step_one_sweep).into_mistake(
            "one-sweep",
            "scans once, so one raised past 9 behind the scan raises no one",
        ),
        with_step(step_recharging::<false>).into_mistake(
            "recharges",
            "resets an octopus as it flashes, and raises it again in that step",
        ),
        with_step(step_recharging::<true>).into_mistake(
            "recharges",
            "resets an octopus as it flashes, and lets recursive flashes raise it",
        ),
        with_step(step_exactly_ten::<false>)
            .into_mistake("exactly-10", "spreads a flash only from a level of exactly 10"),
        with_step(step_exactly_ten::<true>)
            .into_mistake("exactly-10", "starts a recursive flash only from a level of exactly 10"),
    ];
    mistakes.push(if job.steps().is_some() {
        Solution { accumulates: false, ..correct.clone() }
            .into_mistake("last-step-only", "counts only the flashes of the last step")
    } else {
        let initial = cavern.states().nth(100).expect("the states do not end");
        Solution { initial, ..correct.clone() }
            .into_mistake("reused-state", "starts part two from where part one ended, 100 steps in")
    });
    for (name, neighbour, description) in WRAPPING.into_iter().chain(OMITTING) {
        mistakes.push(with_rules(Rules { neighbour, ..RULES }).into_mistake(name, description));
    }
    mistakes
}

fn step_one_wave(rules: &Rules, levels: &mut Grid) -> usize {
    raise_all(levels);
    let flashing = rules.overfull(levels);
    rules.flash(levels, &flashing);
    flashing.iter().for_each(|&octopus| levels[octopus] = b'0');
    flashing.len()
}

fn step_one_sweep(rules: &Rules, levels: &mut Grid) -> usize {
    raise_all(levels);
    for octopus in levels.points() {
        if levels[octopus] > rules.full {
            rules.flash(levels, &[octopus]);
        }
    }
    rules.reset(levels)
}

fn step_recharging<const RECURSIVE: bool>(rules: &Rules, levels: &mut Grid) -> usize {
    scan_for_flashes::<RECURSIVE>(rules, levels, |level| level >= TEN, b'0')
}

fn step_exactly_ten<const RECURSIVE: bool>(rules: &Rules, levels: &mut Grid) -> usize {
    scan_for_flashes::<RECURSIVE>(rules, levels, |level| level == TEN, TEN + 1);
    rules.reset(levels)
}

/// Raises all levels, and scans in reading order until none `can_flash`. An octopus that flashes is
/// set to `flashed_level`. If `RECURSIVE`, flashes propagate depth first. Returns their number.
fn scan_for_flashes<const RECURSIVE: bool>(
    rules: &Rules,
    levels: &mut Grid,
    can_flash: fn(u8) -> bool,
    flashed_level: u8,
) -> usize {
    raise_all(levels);
    let mut flash_count = 0;
    while levels.cells().iter().any(|&level| can_flash(level)) {
        for first in levels.points() {
            // The octopuses to visit, and whether to raise each.
            let mut stack: Vec<(Point, bool)> = vec![(first, false)];
            while let Some((octopus, is_raised)) = stack.pop() {
                levels[octopus] += u8::from(is_raised);
                if can_flash(levels[octopus]) && (RECURSIVE || !is_raised) {
                    levels[octopus] = flashed_level;
                    flash_count += 1;
                    stack.extend(rules.neighbours(levels, octopus).rev().map(|it| (it, true)));
                }
            }
        }
    }
    flash_count
}

impl Solution {
    fn into_mistake(self, name: &'static str, description: &str) -> Mistake {
        let Self { initial, rules, step, accumulates } = self;
        let first = MistakeState { grid: Some(initial), count: 0, ends_search: false };
        let states = successors(Some(first), move |previous| {
            let mut levels = previous.grid.clone()?;
            let flash_count = step(&rules, &mut levels);
            let count = flash_count as u128 + if accumulates { previous.count } else { 0 };
            Some(MistakeState {
                ends_search: flash_count == levels.cells().len(),
                count,
                grid: Some(levels),
            })
        });
        Mistake::new(name, description, states)
    }
}
