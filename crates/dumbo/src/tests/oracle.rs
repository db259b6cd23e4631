//! Compares both kernels with the reference rules, state by state, at every SIMD level.

use std::collections::HashMap;

use fearless_simd::dispatch;
use grid_core::Rng;
use grid_core::testing::detect_simd_levels;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::driver::Driver;
use crate::kernel::{Kernel, Large};
use crate::parse::parse;
use crate::reference::RULES;
use crate::{Cavern, Cycle, NeverSyncs, Search, Simulation, Steps};

/// Returns random levels, with `eight_percent` of them forced to 8 to cause long flash chains.
fn generate_text(width: usize, height: usize, eight_percent: usize, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mut next_level = || if rng.next_bool(eight_percent) { 8 } else { rng.next_index(10) };
    (0..height).map(|_| (0..width).map(|_| next_level()).join("")).join("\n")
}

fn assert_matches_reference(text: &str) {
    let mut runs = detect_simd_levels()
        .into_iter()
        .map(|simd_level| Steps::new(&parse(text).unwrap(), simd_level))
        .collect_vec();
    let (mut levels, mut flashes) = (text.parse::<Cavern>().unwrap().grid().clone(), 0);
    assert_eq!(levels.to_string().trim_end(), text);
    for step in 0..60 {
        for run in &mut runs {
            assert_eq!((&run.grid().unwrap(), run.count()), (&levels, flashes), "step {step}");
            run.advance(1).unwrap();
        }
        flashes += RULES.step(&mut levels) as u128;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(2021),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_step_matches_reference(
        [width, height] in [(); 2].map(|()| prop_oneof![3 => 1..20_usize, 1 => 20..200_usize]),
        eight_percent in select(&[0, 60, 99]),
        seed: u64,
    ) {
        assert_matches_reference(&generate_text(width, height, eight_percent, seed));
    }

    #[test]
    fn cycle_and_first_sync_match_reference(
        width in 1..20_usize,
        height in 1..6_usize,
        seed: u64,
        distant_step: u64,
    ) {
        let cavern: Cavern = generate_text(width, height, 0, seed).parse().unwrap();
        let (mut levels, mut step_by_state) = (cavern.grid().clone(), HashMap::new());
        let (mut totals, mut sync_step) = (vec![0], None);
        while !step_by_state.contains_key(&levels) {
            prop_assume!(step_by_state.len() < 20_000);
            step_by_state.insert(levels.clone(), step_by_state.len() as u64);
            let flashes = RULES.step(&mut levels);
            totals.push(totals[step_by_state.len() - 1] + flashes as u128);
            let has_synced = flashes == width * height;
            sync_step = sync_step.or(has_synced.then_some(step_by_state.len() as u64));
        }
        let start = step_by_state[&levels];
        let period = step_by_state.len() as u64 - start;
        assert_eq!(cavern.first_sync(), sync_step.ok_or(NeverSyncs(Cycle { start, period })));

        let cycle_flashes = totals[step_by_state.len()] - totals[start as usize];
        let assert_state_at = |run: &Steps, step: u64| {
            let steps_in_cycle = step.saturating_sub(start);
            let equivalent_step = step.min(start) + steps_in_cycle % period;
            assert_eq!((run.steps(), step_by_state[&run.grid().unwrap()]), (step, equivalent_step));
            let skipped_flashes = u128::from(steps_in_cycle / period) * cycle_flashes;
            assert_eq!(run.count(), totals[equivalent_step as usize] + skipped_flashes);
        };
        // Target steps around the cycle's start, in its first periods and in skipped ones.
        for (cycle_count, offset) in iproduct!([0, 1, 2, 3, 64], -1..=1) {
            let step = (start + cycle_count * period).saturating_add_signed(offset);
            let mut run = cavern.simulate();
            run.advance(step).unwrap();
            assert_state_at(&run, step);
            run.advance(period + 1).unwrap();
            assert_state_at(&run, step + period + 1);
        }
        let distant_step = distant_step.clamp(1 << 20, u64::MAX - 10);
        let mut run = cavern.simulate();
        run.advance(distant_step).unwrap();
        assert_state_at(&run, distant_step);
        assert_eq!(run.cycle(), Some(Cycle { start, period }));
        let expected = if sync_step.is_some() { Search::Found } else { Search::Never };
        assert_eq!(run.synchronise(10), expected);
    }
}

#[test]
fn kernel_word_and_vector_boundary_sizes_match_reference() {
    let kernel_boundaries =
        iproduct!([1, 16, 17, 32, 33], [1, 10, 11, 12, 13, 16, 17, 24, 25, 129]);
    let word_boundaries = iproduct!([63, 64, 65, 255, 256, 257], [1, 13, 129]);
    for (width, height) in kernel_boundaries.chain(word_boundaries) {
        assert_matches_reference(&generate_text(width, height, 0, 1));
    }
}

#[test]
fn any_number_of_strips_matches_reference() {
    let sizes = [(65, 9), (300, 140), (5, 400)];
    for ((width, height), eight_percent) in iproduct!(sizes, [0, 60, 99]) {
        let cavern = parse(&generate_text(width, height, eight_percent, 3)).unwrap();
        let mut levels = cavern.grid().clone();
        let flashes: u128 = (0..40).map(|_| RULES.step(&mut levels) as u128).sum();
        for (simd_level, strip_count) in iproduct!(detect_simd_levels(), [2, 3, 64]) {
            let kernel =
                dispatch!(simd_level, simd => Large::new(simd, cavern.grid(), strip_count));
            let mut driver = Driver::new(simd_level, kernel);
            driver.advance_to(40);
            let grid = driver.kernel.draw(simd_level, levels.bounds()).unwrap();
            assert_eq!((&grid, driver.total.flashes), (&levels, flashes), "{strip_count} strips");
        }
    }
}

/// A small kernel sums the flashes of many steps in bytes.
#[test]
fn long_batches_match_reference() {
    let sizes = [(10, 10), (16, 12), (16, 16), (32, 24)];
    for ((width, height), eight_percent, seed) in iproduct!(sizes, [0, 99], 0..5) {
        let cavern = parse(&generate_text(width, height, eight_percent, seed)).unwrap();
        let mut levels = cavern.grid().clone();
        let flashes: u128 = (0..600).map(|_| RULES.step(&mut levels) as u128).sum();
        for simd_level in detect_simd_levels() {
            let mut run = Steps::new(&cavern, simd_level);
            run.advance(600).unwrap();
            assert_eq!((&run.grid().unwrap(), run.count()), (&levels, flashes));
        }
    }
}

#[test]
fn generated_caverns_of_default_size_synchronise() {
    for seed in 0..50 {
        let (cavern, synchronises) = Cavern::generate(10, 10, seed).unwrap();
        let mut levels = cavern.grid().clone();
        assert!(synchronises && (0..1000).any(|_| RULES.step(&mut levels) == 100));
    }
}
