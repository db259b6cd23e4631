//! Compares the kernel with the reference rules, state by state, at every SIMD level.

use grid_core::Rng;
use grid_core::testing::detect_simd_levels;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::parse::parse;
use crate::reference::{Rules, occupied};
use crate::{Cycle, Layout, Rounds, Rule, Search, Simulation, Window};

fn arbitrary_layout() -> impl Strategy<Value = String> {
    let side =
        || prop_oneof![1..24_usize, select(&[1, 47, 48, 63, 64, 65, 128, 129, 255, 256, 257])];
    let percentages = (select(&[0, 5, 17, 50, 90, 99]), select(&[0, 0, 1, 30, 100]));
    (side(), side(), percentages, any::<u64>()).prop_map(
        |(width, height, (floor_percent, occupied_percent), seed)| {
            let mut rng = Rng::new(seed);
            let mut next_cell =
                || match (rng.next_bool(floor_percent), rng.next_bool(occupied_percent)) {
                    (true, _) => '.',
                    (_, true) => '#',
                    _ => 'L',
                };
            (0..height).map(|_| (0..width).map(|_| next_cell()).collect::<String>()).join("\n")
        },
    )
}

fn assert_matches_reference(text: &str, rule: Rule) {
    let layout: Layout = text.parse().unwrap();
    assert_eq!(layout.to_string().trim_end(), text.trim_end());
    let mut states = vec![layout.grid().clone()];
    let cycle = loop {
        let next = Rules::of(rule).round(states.last().unwrap());
        if let Some(start) = states.iter().position(|state| *state == next) {
            break Cycle { start: start as u64, period: (states.len() - start) as u64 };
        }
        states.push(next);
    };
    let assert_state_at = |rounds: &Rounds, round: u64| {
        let cycle_offset = round.saturating_sub(cycle.start) % cycle.period;
        let expected = &states[(round.min(cycle.start) + cycle_offset) as usize];
        assert_eq!(rounds.steps(), round);
        assert!(rounds.grid().unwrap() == *expected, "{rule:?}, round {round}");
        assert_eq!(rounds.count(), occupied(expected) as u128);
    };
    let repeated_state = if cycle.period == 1 { None } else { Some(&states[cycle.start as usize]) };
    assert!(layout.states(rule).eq(states.iter().chain(repeated_state).cloned()));
    for simd_level in detect_simd_levels() {
        let mut rounds = Rounds::new(&parse(text).unwrap(), rule, simd_level);
        for round in 0..states.len() as u64 + 3 {
            assert_state_at(&rounds, round);
            rounds.advance(1).unwrap();
        }
        rounds.advance(u64::MAX - rounds.steps()).unwrap();
        assert_state_at(&rounds, u64::MAX);
        assert!(rounds.advance(1).is_err());

        let mut rounds = Rounds::new(&layout, rule, simd_level);
        let (expected_search, last_round) = match cycle.period {
            1 => (Search::Found, cycle.start),
            _ => (Search::Never, cycle.start + 2),
        };
        assert_eq!((rounds.settle(u64::MAX), rounds.cycle()), (expected_search, Some(cycle)));
        assert_state_at(&rounds, last_round);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(2020),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_round_matches_reference(text in arbitrary_layout(), rule in select(&Rule::ALL)) {
        assert_matches_reference(&text, rule);
    }

    #[test]
    fn window_contains_expected_cells(
        text in arbitrary_layout(),
        (left, top) in (-70..200, -70..200),
        (width, height) in (1..150_usize, 1..150_usize),
    ) {
        let rounds = text.parse::<Layout>().unwrap().simulate(Rule::Adjacent);
        let window = Window { left, top, width, height };
        let rows = text.lines().map(str::as_bytes).collect_vec();
        let get_cell = |(y, x)| rows.get(y as usize)?.get(x as usize);
        let expected = iproduct!(window.rows(), window.columns()).map(get_cell);
        let expected = expected.map(|cell| cell.unwrap_or(&b' '));
        assert!(rounds.cells(window).unwrap().cells().iter().eq(expected));
    }
}

#[test]
fn word_and_vector_boundary_widths_match_reference() {
    for (width, height, rule) in iproduct!([1, 63, 64, 65, 255, 256, 257], [1, 9, 130], Rule::ALL) {
        assert_matches_reference(&Layout::generate(width, height, 1).unwrap().to_string(), rule);
    }
}

#[test]
fn generated_layouts_settle_under_both_rules() {
    for (seed, (width, height), rule) in iproduct!(0..10, [(4, 4), (95, 90), (600, 400)], Rule::ALL)
    {
        assert!(Layout::generate(width, height, seed).unwrap().occupied_when_settled(rule).is_ok());
    }
}

#[test]
fn small_generated_layouts_have_floor_and_settle() {
    for (seed, width, height) in iproduct!(0..10, 4..20, 4..20) {
        let layout = Layout::generate(width, height, seed).unwrap();
        assert!(layout.grid().cells().contains(&b'.'));
        assert!(Rule::ALL.iter().all(|&rule| layout.occupied_when_settled(rule).is_ok()));
    }
}

#[test]
fn extreme_window_size_gives_empty_grid_or_error() {
    let rounds = Layout::generate(3, 100, 1).unwrap().simulate(Rule::Adjacent);
    let draw_window =
        |width, height| rounds.cells(Window { left: i32::MAX, top: i32::MIN, width, height });
    assert_eq!(draw_window(0, usize::MAX).unwrap().cells(), b"");
    assert_eq!(draw_window(usize::MAX, 0).unwrap().cells(), b"");
    assert!(draw_window(usize::MAX, 2).is_err());
}
