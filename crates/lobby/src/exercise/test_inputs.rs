//! The walks that a solution is graded on.

use std::iter::once;

use grid_check::TestInputs;
use grid_core::Rng;
use itertools::{Itertools, iproduct};

use crate::parse::parse_walks;
use crate::reference::end;
use crate::{Step, generate};

pub const TEST_INPUTS: TestInputs = TestInputs {
    generate: generate_test_inputs,
    generate_tiny: generate_tiny_inputs,
    simplify: simplify_input,
    allows_any_state: false,
};

/// The numbers of walks, from few to more than a real input has.
const WALK_COUNTS: [usize; 12] = [8, 12, 16, 24, 32, 45, 60, 100, 200, 320, 450, 600];

/// The number of walks and the most steps in each, and how many inputs of each size are tried.
const TINY_SIZES: [(usize, usize); 6] = [(1, 2), (2, 1), (2, 2), (3, 1), (3, 2), (4, 2)];
const TINY_INPUTS_PER_SIZE: usize = 5;

/// Simplifying more walks one at a time costs too many runs.
const MAX_SIMPLIFIED_WALKS: usize = 10;

fn generate_test_inputs(seed: u64) -> Vec<String> {
    let mut rng = Rng::new(seed);
    WALK_COUNTS.into_iter().filter_map(|count| generate(count, rng.next_seed()).ok()).collect()
}

fn generate_tiny_inputs() -> Vec<String> {
    let mut rng = Rng::new(0);
    let mut generate_line = |max_steps| {
        (0..=rng.next_index(max_steps)).map(|_| rng.choose(&Step::ALL).name()).join("") + "\n"
    };
    let sizes = TINY_SIZES.into_iter().flat_map(|size| [size; TINY_INPUTS_PER_SIZE]);
    sizes
        .map(|(count, max_steps)| (0..count).map(|_| generate_line(max_steps)).join(""))
        .unique()
        .collect()
}

/// Returns `text` with walks made direct or one step shorter: first all at once, then one at a time.
fn simplify_input(text: &str) -> Vec<String> {
    let walks = parse_walks(text).map(|(_, walk)| walk).collect_vec();
    let targets = once(None).chain((0..walks.len().min(MAX_SIMPLIFIED_WALKS)).map(Some));
    let removed_steps = once(None).chain(Step::ALL.map(Some));
    let simplify = |(target, removed_step): (Option<usize>, Option<Step>)| {
        let format_line = |(index, walk): (usize, &Vec<Step>)| match removed_step {
            _ if target.is_some_and(|target| target != index) => format_walk(walk),
            Some(step) => remove_step(walk, step),
            None => shorten_walk(walk),
        };
        walks.iter().enumerate().map(format_line).join("\n") + "\n"
    };
    iproduct!(targets, removed_steps).map(simplify).collect()
}

fn format_walk(walk: &[Step]) -> String {
    walk.iter().map(|step| step.name()).collect()
}

/// Formats a shortest walk to the end of `walk`, or `walk` itself if it is one.
fn shorten_walk(walk: &[Step]) -> String {
    let shortest = end(walk.iter().copied()).iter_shortest_walk().collect_vec();
    if shortest.len() < walk.len() { shortest.concat() } else { format_walk(walk) }
}

/// Formats `walk` without the first occurrence of `step`, unless that is its only step.
fn remove_step(walk: &[Step], step: Step) -> String {
    match walk.iter().position(|&other| other == step) {
        Some(index) if walk.len() > 1 => {
            format_walk(&walk[..index]) + &format_walk(&walk[index + 1..])
        }
        _ => format_walk(walk),
    }
}
