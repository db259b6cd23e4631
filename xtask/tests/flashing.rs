//! No default animation exceeds the general flash threshold of WCAG 2.3.1.

use std::fs::File;

use dumbo::cli::DUMBO;
use grid_cli::Puzzle;
use grid_cli::testing::Sandbox;
use itertools::Itertools;
use lobby::cli::LOBBY;
use seating::cli::SEATING;

/// A flash is two opposing changes of relative luminance by this much.
const MIN_CHANGE: f32 = 0.1;
const MAX_CHANGES_PER_SECOND: usize = 6;
const FRAMES_PER_SECOND: usize = 8;

/// The guideline allows a quarter of any 341 by 256 pixels. This is that area in 860 by 860.
const MAX_FLASHING_SHARE: f32 = 0.029;

fn get_relative_luminance(colour: &[u8; 3]) -> f32 {
    let [red, green, blue] = colour.map(|value| (f32::from(value) / 255.0).powf(2.2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Returns the largest share of a GIF's pixels that flash too often within the same second.
fn measure_flashing_share(puzzle: &'static Puzzle, options: &str) -> f32 {
    let sandbox = Sandbox::new(puzzle, &(puzzle.exercise.generate)(None, 3).unwrap().0);
    assert_eq!(sandbox.run(&format!("@input --save @run.gif {options}")).exit_code, 0);
    let gif = gif::Decoder::new(File::open(sandbox.get_path("run.gif")).unwrap()).unwrap();
    let palette = gif.global_palette().unwrap().as_chunks().0;
    let luminances = palette.iter().map(get_relative_luminance).collect_vec();
    // A prime stride samples every position within a cell.
    let sample = |frame: gif::Frame| {
        frame.buffer.iter().step_by(37).map(|&index| luminances[usize::from(index)]).collect_vec()
    };
    let frames = gif.into_iter().map(Result::unwrap).map(sample).collect_vec();
    let shares = frames.windows(FRAMES_PER_SECOND + 1).map(|second| {
        let flashing = (0..second[0].len()).filter(|&pixel| {
            let changes =
                second.array_windows().map(|[before, after]| after[pixel] - before[pixel]);
            let directions = changes.filter(|it| it.abs() >= MIN_CHANGE).map(f32::is_sign_positive);
            directions.dedup().count() > MAX_CHANGES_PER_SECOND
        });
        flashing.count() as f32 / second[0].len() as f32
    });
    shares.reduce(f32::max).unwrap()
}

#[test]
fn default_gifs_do_not_strobe() {
    for (puzzle, options) in
        [(&SEATING, "--part 1"), (&SEATING, "--part 2"), (&DUMBO, "--part 2"), (&LOBBY, "--part 2")]
    {
        let share = measure_flashing_share(puzzle, options);
        assert!(share < MAX_FLASHING_SHARE, "{} {options}: {share}", puzzle.exercise.name);
    }
}

#[test]
fn every_round_of_seating_can_be_requested() {
    let share = measure_flashing_share(&SEATING, "--every 1");
    assert!(share > MAX_FLASHING_SHARE, "{share}");
}
