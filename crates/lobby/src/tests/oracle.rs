//! Compares the parser and the kernel with the reference, state by state, at every SIMD level.

use std::iter::once;

use grid_core::testing::detect_simd_levels;
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::parse::parse;
use crate::reference::{self, Black, RULES};
use crate::{Days, Floor, Simulation, Step, Tile};

const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

/// Generates a few clusters of tiles, which may be on block boundaries and far apart.
fn arbitrary_floor() -> impl Strategy<Value = String> {
    let distance = prop_oneof![0..140_usize, select(&[0, 63, 64, 65, 255, 256, 257, 5000])];
    let segment = (select(&STEPS), distance).prop_map(|(step, distance)| step.repeat(distance));
    let suffix = vec(select(&STEPS), 1..12).prop_map(|steps| steps.concat());
    let cluster = (vec(segment, 0..3), vec(suffix, 1..25)).prop_map(|(segments, suffixes)| {
        suffixes.iter().map(|suffix| segments.concat() + suffix).join("\n")
    });
    vec(cluster, 1..4).prop_map(|clusters| clusters.join("\n"))
}

/// Parses the canonical `text` independently of the parser. Every step ends in `e` or `w`.
fn parse_black_tiles(text: &str) -> Black {
    let find_step = |name: &str| Step::ALL.into_iter().find(|step| step.name() == name).unwrap();
    reference::flip(
        text.lines().map(|line| reference::end(line.split_inclusive(['e', 'w']).map(find_step))),
    )
}

fn assert_matches_reference(text: &str, days: u64) {
    let floor: Floor = text.parse().unwrap();
    let mut runs = detect_simd_levels()
        .into_iter()
        .map(|simd_level| Days::new(&parse(simd_level, text).unwrap(), simd_level))
        .collect_vec();
    let mut black = parse_black_tiles(text);
    for day in 0..=days {
        let expected = black.iter().copied().sorted().collect_vec();
        for run in &mut runs {
            assert!(run.black_tiles().eq(expected.iter().copied()), "day {day}");
            assert_eq!(run.count(), black.len() as u128);
            run.advance(1).unwrap();
        }
        black = RULES.day(&black);
    }
    assert_eq!(floor.black_after(days + 1), Ok(black.len() as u64));

    let bounds = runs[0].bounds();
    if bounds.width * bounds.height < 1_000_000 {
        let cells = runs[0].cells(bounds).unwrap();
        let drawn = iproduct!(bounds.rows(), bounds.columns()).zip(cells.cells());
        let drawn = drawn.filter(|(_, symbol)| **symbol == b'#');
        assert_eq!(
            black,
            drawn
                .map(|((y, x), _)| Tile { x: (2 * x + (y & 1) + y) as i32 / 2, y: y as i32 })
                .collect()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(2020),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_day_matches_reference(text in arbitrary_floor(), days in select(&[10, 40, 140])) {
        assert_matches_reference(&text, days);
    }
}

/// A straight row grows sideways by one tile per day, which is the maximum speed.
#[test]
fn rows_growing_at_maximum_speed_match_reference() {
    for (step, length) in iproduct!(STEPS, [63, 64, 65, 255, 256, 257]) {
        assert_matches_reference(&(1..=length).map(|steps| step.repeat(steps)).join("\n"), 70);
    }
}

/// A sparse floor has enough blocks for batches. Its patterns cross region boundaries and axes.
#[test]
fn batches_match_reference_for_any_thread_count() {
    assert_sparse_floor_matches_reference(25);
}

/// This floor has too few blocks for batches, but enough to split each day.
#[test]
fn split_days_match_reference_for_any_thread_count() {
    assert_sparse_floor_matches_reference(10);
}

fn assert_sparse_floor_matches_reference(radius: i32) {
    let pairs = iproduct!(-radius..radius, -radius..radius).flat_map(|(x, y)| {
        let first = Tile { x: x * 193, y: y * 193 };
        // Isolated tiles turn white, but their blocks stay allocated.
        once(first).chain((x % 8 == 0 && y % 8 == 0).then_some(first.step(Step::East)))
    });
    let row = (0..300).map(|x| Tile { x: 1400 + x, y: 1535 });
    let ends = [i32::MAX, i32::MIN].map(|end| Tile { x: end, y: end });
    let floor = Floor::from_iter(pairs.chain(row).chain(ends));
    let black =
        (0..90).fold(floor.simulate().black_tiles().collect(), |black, _| RULES.day(&black));
    let thread_counts = [5, 2, 1].into_iter().cycle();
    for (simd_level, thread_count) in detect_simd_levels().into_iter().zip(thread_counts) {
        let mut days = Days::new(&floor, simd_level);
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| [1, 86, 3].into_iter().try_for_each(|count| days.advance(count))).unwrap();
        assert!(days.black_tiles().eq(black.iter().copied().sorted()));
    }
}

#[test]
fn coordinates_wrap_at_i32_limits() {
    let pair = [i32::MAX, i32::MIN].map(|end| Tile { x: end, y: end });
    let mut days = Floor::from_iter(pair).simulate();
    days.advance(100).unwrap();
    assert_eq!(days.count(), 1666);
    assert!(days.grid().is_err());
}

#[test]
fn small_generated_floor_has_black_tiles_on_day_10() {
    for (line_count, seed) in iproduct!(4..50, 0..10) {
        let text = crate::generate(line_count, seed).unwrap();
        assert_eq!(text.lines().count(), line_count);
        assert!(!(0..10).fold(parse_black_tiles(&text), |black, _| RULES.day(&black)).is_empty());
    }
}

#[test]
fn generate_rejects_line_count_over_input_limit() {
    assert_eq!(crate::generate(9_999_999, 1), Err(crate::Limit::InputSize));
}

#[test]
fn generated_walks_repeat_tiles_and_match_reference() {
    let text = crate::generate(500, 1).unwrap();
    assert_eq!(text.lines().count(), 500);
    assert!((250..500).contains(&parse_black_tiles(&text).len()));
    assert_matches_reference(&text, 260);
}
