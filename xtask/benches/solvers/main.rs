//! Benchmarks each library call from text to answer, against the reference rules, and for dumbo
//! against a flood fill. The environment variable `SEED` selects other inputs.

mod flood_fill;

use std::time::Duration;

use criterion::Criterion;
use dumbo::Cavern;
use grid_core::Simulation;
use itertools::{Itertools, iterate};
use lobby::Floor;
use seating::reference::{Rules, occupied};
use seating::{Layout, Rule};

fn main() {
    let base_config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = base_config.measurement_time(Duration::from_secs(1)).configure_from_args();
    bench_seating(&mut criterion);
    bench_dumbo(&mut criterion);
    bench_lobby(&mut criterion);
}

fn generate_inputs(input_count: usize, generate: impl Fn(u64) -> String) -> Vec<String> {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().expect("SEED must be a u64"));
    (seed..).take(input_count).map(generate).collect()
}

/// Benchmarks `job` on each of `inputs` in turn, so that the branch predictor cannot learn one.
fn bench_job<I, T>(criterion: &mut Criterion, name: &str, inputs: &[I], job: impl Fn(&I) -> T) {
    let mut inputs = inputs.iter().cycle();
    criterion.bench_function(name, |bencher| bencher.iter(|| inputs.next().map(&job)));
}

fn bench_cells(criterion: &mut Criterion, name: &str, run: impl Simulation) {
    bench_job(criterion, &format!("{name}/cells"), &[run], |run| run.grid());
}

fn bench_seating(criterion: &mut Criterion) {
    let parse_layout = |text: &String| text.parse::<Layout>().unwrap();
    for side in [95, 300] {
        let name = format!("seating/{side}x{side}");
        let texts =
            generate_inputs(32, |seed| Layout::generate(side, side, seed).unwrap().to_string());
        bench_job(criterion, &format!("{name}/parse"), &texts, parse_layout);
        for rule in [Rule::Adjacent, Rule::LineOfSight] {
            bench_job(criterion, &format!("{name}/{rule:?}"), &texts, |text| {
                parse_layout(text).occupied_when_settled(rule)
            });
            bench_job(criterion, &format!("{name}/{rule:?}/reference"), &texts, |text| {
                let round = |grid: &_| Rules::of(rule).round(grid);
                let mut rounds = iterate(parse_layout(text).grid().clone(), round).tuple_windows();
                rounds.find(|(before, after)| before == after).map(|(grid, _)| occupied(&grid))
            });
        }
        bench_cells(criterion, &name, parse_layout(&texts[0]).simulate(Rule::Adjacent));
    }
    let paths = ["../fixtures/seating/layout.txt"];
    bench_job(criterion, "seating/file", &paths, |path| seating::occupied_seats(path).unwrap());
}

fn bench_dumbo(criterion: &mut Criterion) {
    let parse_cavern = |text: &String| text.parse::<Cavern>().unwrap();
    // Sizes on both sides of the kernels' size limits, and large caverns of each shape.
    let sizes = [
        (10, 10),
        (10, 11),
        (11, 11),
        (13, 13),
        (17, 17),
        (1000, 1000),
        (10, 100_000),
        (100_000, 10),
    ];
    for (width, height) in sizes {
        let name = format!("dumbo/{width}x{height}");
        let input_count = (100_000 / (width * height)).max(2);
        let texts = generate_inputs(input_count, |seed| {
            Cavern::generate(width, height, seed).unwrap().0.to_string()
        });
        bench_job(criterion, &format!("{name}/100 steps"), &texts, |text| {
            parse_cavern(text).flashes_after(100)
        });
        assert_eq!(
            flood_fill::count_flashes(&texts[0], 100),
            parse_cavern(&texts[0]).flashes_after(100)
        );
        bench_job(criterion, &format!("{name}/100 steps/flood fill"), &texts, |text| {
            flood_fill::count_flashes(text, 100)
        });
        bench_job(criterion, &format!("{name}/100 steps/reference"), &texts, |text| {
            let mut levels = parse_cavern(text).grid().clone();
            (0..100).map(|_| dumbo::reference::RULES.step(&mut levels)).sum::<usize>()
        });
        if [(10, 10), (1000, 1000)].contains(&(width, height)) {
            bench_job(criterion, &format!("{name}/parse"), &texts, parse_cavern);
            bench_cells(criterion, &name, parse_cavern(&texts[0]).simulate());
        }
        if (width, height) == (10, 10) {
            bench_job(criterion, &format!("{name}/sync"), &texts, |text| {
                parse_cavern(text).first_sync()
            });
            bench_job(criterion, &format!("{name}/sync/reference"), &texts, |text| {
                let mut levels = parse_cavern(text).grid().clone();
                (1..).find(|_| dumbo::reference::RULES.step(&mut levels) == 100)
            });
        }
    }
    bench_job(criterion, "dumbo/file", &["../fixtures/dumbo/octopuses01.txt"], |path| {
        dumbo::flashes(path).unwrap()
    });
}

fn bench_lobby(criterion: &mut Criterion) {
    let parse_floor = |text: &String| text.parse::<Floor>().unwrap();
    for (lines, days) in [(450, 100), (100_000, 300)] {
        let name = format!("lobby/{lines} lines");
        let texts = generate_inputs(16, |seed| lobby::generate(lines, seed).unwrap());
        bench_job(criterion, &format!("{name}/parse"), &texts, parse_floor);
        bench_job(criterion, &format!("{name}/{days} days"), &texts, |text| {
            parse_floor(text).black_after(days)
        });
        bench_job(criterion, &format!("{name}/{days} days/reference"), &texts, |text| {
            let black = parse_floor(text).simulate().black_tiles().collect();
            (0..days).fold(black, |black, _| lobby::reference::RULES.day(&black)).len()
        });
        let mut run = parse_floor(&texts[0]).simulate();
        run.advance(days).unwrap();
        bench_cells(criterion, &name, run);
    }
    bench_job(criterion, "lobby/file", &["../fixtures/lobby/tiles.txt"], |path| {
        lobby::black_tiles(path, 100).unwrap()
    });
}
