//! Generates random lists of walks that resemble real inputs.

use std::ops::Range;

use grid_core::{Limit, MAX_INPUT_BYTES, Rng};

use crate::{Floor, Step, Tile};

/// The maximum distance from the start at which the walks of a real input end.
const USUAL_RADIUS: i32 = 17;

/// Walks are padded with detours to this many steps, about the length of a real input's.
const MIN_STEP_COUNT: usize = 20;

/// One walk in this many ends on an earlier walk's tile, so that some tiles are flipped twice.
const REPEAT_INTERVAL: usize = 12;

/// At [`USUAL_RADIUS`], this few tiles would usually all be white by [`SURVIVAL_DAY`].
const SPARSE_LINE_COUNTS: Range<usize> = 4..50;
const SURVIVAL_DAY: u64 = 10;

/// Generates `line_count` random walks, of which about one in twelve ends where an earlier one did.
/// From 4 to 49 walks, some tile is black on day 10. The result depends only on the arguments.
/// Fails if the text could exceed the size limit of an input.
///
/// ```
/// let floor: lobby::Floor = lobby::generate(400, 7)?.parse()?;
/// assert!(floor.black_after(0)? < 400);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(line_count: usize, seed: u64) -> Result<String, Limit> {
    /// The maximum length of a generated line: 21 steps of two letters, and a newline.
    const MAX_LINE_BYTES: usize = 43;
    if line_count > MAX_INPUT_BYTES / MAX_LINE_BYTES {
        return Err(Limit::InputSize);
    }
    let mut rng = Rng::new(seed);
    if !SPARSE_LINE_COUNTS.contains(&line_count) {
        return Ok(generate_walks(line_count, USUAL_RADIUS, &mut rng).0);
    }
    // A hexagon has about three times its radius squared in tiles, so about a third turn black.
    loop {
        let (text, ends) = generate_walks(line_count, line_count.isqrt() as i32, &mut rng);
        if Floor::from_iter(ends).black_after(SURVIVAL_DAY)? > 0 {
            return Ok(text);
        }
    }
}

/// Returns the text of `line_count` walks that end within `radius`, and their end tiles.
fn generate_walks(line_count: usize, radius: i32, rng: &mut Rng) -> (String, Vec<Tile>) {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for index in 0..line_count.max(1) {
        let is_repeat = index % REPEAT_INTERVAL == 1;
        let end = if is_repeat { rng.choose(&ends) } else { choose_tile(radius, rng) };
        ends.push(end);
        let mut steps = Vec::from_iter(end.iter_shortest_walk());
        while steps.len() < MIN_STEP_COUNT {
            let detour = rng.next_index(3);
            steps.extend([Step::ALL[detour].name(), Step::ALL[detour + 3].name()]);
        }
        while !steps.is_empty() {
            text += steps.swap_remove(rng.next_index(steps.len()));
        }
        text.push('\n');
    }
    (text, ends)
}

/// Returns a random tile within `radius` steps of the start, by rejection sampling.
fn choose_tile(radius: i32, rng: &mut Rng) -> Tile {
    loop {
        let [x, y] = [(); 2].map(|()| rng.next_index(2 * radius as usize + 1) as i32 - radius);
        if (x - y).abs() <= radius {
            return Tile { x, y };
        }
    }
}
