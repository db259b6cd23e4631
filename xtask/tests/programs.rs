//! Tests of the three whole programs, beyond their fixtures.

use std::fs::File;
use std::io::BufReader;

use dumbo::cli::DUMBO;
use grid_cli::testing::Sandbox;
use grid_cli::{Puzzle, Screen};
use grid_core::job::RuleId;
use grid_core::{Grid, Window};
use grid_render::Theme;
use itertools::{Itertools, iproduct};
use lobby::cli::LOBBY;
use seating::cli::SEATING;

const LAYOUT: &str = include_str!("../../layout.txt");
const OCTOPUSES: &str = include_str!("../../fixtures/dumbo/octopuses01.txt");
const TILES: &str = include_str!("../../fixtures/lobby/tiles.txt");

#[test]
fn json_has_answer_and_cycle() {
    for (puzzle, input, args, exit, json) in [
        (
            &SEATING,
            LAYOUT,
            "",
            0,
            r#"1,"answer":37,"steps":5,"cycle":{"start":5,"period":1},"rule":"adjacent"}"#,
        ),
        (
            &SEATING,
            ".LL.\nLLLL\nLLLL\n.LL.",
            "",
            1,
            r#"1,"answer":null,"steps":2,"cycle":{"start":0,"period":2},"rule":"adjacent"}"#,
        ),
        (
            &SEATING,
            LAYOUT,
            "--part 2 --rounds 3",
            0,
            r#"null,"answer":53,"steps":3,"cycle":null,"rule":"sight"}"#,
        ),
        (&DUMBO, OCTOPUSES, "--sync", 0, r#"2,"answer":195,"steps":195,"cycle":null}"#),
        (
            &DUMBO,
            OCTOPUSES,
            "--sync --steps 194",
            1,
            r#"2,"answer":null,"steps":194,"cycle":null}"#,
        ),
        (&LOBBY, TILES, "", 0, r#"2,"answer":2208,"steps":100,"cycle":null}"#),
    ] {
        let output = Sandbox::new(puzzle, input).run(&format!("@input {args} --json"));
        assert_eq!(
            (output.exit_code, output.stdout.trim_end().split_once(r#"input","part":"#).unwrap().1),
            (exit, json)
        );
    }
}

#[test]
fn json_has_verdict() {
    let wraps = include_str!("../../fixtures/seating/layout.wrapping-edges.actual");
    for (printed, args, exit, json) in [
        (
            "37",
            "",
            0,
            r#""match","step":null,"mistakes":[],"parts":{"1":"right","2":"unseen"},"unread":[]}"#,
        ),
        (
            "37\n\nx 9 y",
            "",
            3,
            r#""incomplete","step":null,"mistakes":[],"parts":{"1":"right","2":"unseen"},"unread":[3]}"#,
        ),
        (
            "\x1b[1m37\x1b[0m",
            "--part both",
            3,
            r#""incomplete","step":null,"mistakes":[],"parts":{"1":"right","2":"unseen"},"unread":[]}"#,
        ),
        (
            "2\x000\x00",
            "--rounds 2",
            0,
            r#""match","step":null,"mistakes":[],"parts":{"job":"right"},"unread":[]}"#,
        ),
        (
            wraps,
            "--part 1",
            1,
            r#""difference","step":2,"mistakes":["wraps"],"parts":{"1":"wrong"},"unread":[]}"#,
        ),
    ] {
        let sandbox = Sandbox::new(&SEATING, LAYOUT);
        sandbox.write("output", printed);
        let output = sandbox.run(&format!("@input --check @output --json {args}"));
        assert_eq!(
            (output.exit_code, output.stdout.trim_end().split_once(r#""verdict":"#).unwrap().1),
            (exit, json)
        );
    }
}

#[test]
fn own_traces_and_counts_match() {
    let tiny = ["7", "1\n2", "12", "12\n34", "0123\n4567", "00000\n00000\n00000"]
        .map(|input| (&DUMBO, input));
    let others = [
        (&SEATING, LAYOUT),
        (&SEATING, "L"),
        (&SEATING, ".."),
        (&DUMBO, OCTOPUSES),
        (&LOBBY, TILES),
        (&LOBBY, "e"),
    ];
    let views = ["--trace", "--counts", "--trace --every 7", "--counts --every 100"];
    let far = "--steps 1000000000000000000";
    let usual = iproduct!(tiny.into_iter().chain(others), views, ["--part 1", "--part 2"]);
    for ((puzzle, input), view, job) in
        usual.chain([((&DUMBO, OCTOPUSES), "--counts --every 99999999999999999", far)])
    {
        let sandbox = Sandbox::new(puzzle, input);
        sandbox.write("output", &sandbox.run(&format!("@input {view} {job}")).stdout);
        for scope in [job, ""].into_iter().filter(|&scope| scope == job || job != far) {
            let output = sandbox.run(&format!("@input --check @output {scope}"));
            assert_eq!(
                output.exit_code, 0,
                "{input:?} {view} {job}, checked with {scope:?}: {output:?}"
            );
        }
    }
}

#[test]
fn traced_or_saved_state_is_valid_input() {
    let sandbox = Sandbox::new(&DUMBO, OCTOPUSES);
    sandbox.write(
        "traced",
        sandbox.run("@input --steps 10 --trace").stdout.rsplit("\n\n").next().unwrap(),
    );
    assert_eq!(sandbox.run("@input --steps 10 --save @saved.txt").stdout, "204\n");
    assert_eq!(sandbox.run("@traced --sync").stdout, "185\n");
    assert_eq!(sandbox.run("@saved.txt --sync").stdout, "185\n");
}

#[test]
fn missing_answer_prints_placeholder() {
    let sandbox = Sandbox::new(&SEATING, ".LL.\nLLLL\nLLLL\n.LL.");
    let (both, key) = (sandbox.run("@input --part both"), sandbox.run("@input @input"));
    assert_eq!((both.exit_code, &*both.stdout), (1, "-\n8\n"));
    assert_eq!(
        (key.exit_code, key.stdout),
        (1, format!("-\t{}\n", sandbox.get_path("input")).repeat(2))
    );
    assert!(key.stderr.contains("input: the seats never settle"));
}

#[test]
fn closed_pipe_keeps_no_answer_exit_code() {
    let (_, mut closed) = std::io::pipe().unwrap();
    let output = Sandbox::new(&DUMBO, "05").run_into("@input --sync --json", &mut closed);
    assert!(output.exit_code == 1 && output.stderr.contains("never"), "{output:?}");
}

#[test]
fn flashes_are_bold_on_a_terminal() {
    let mut sandbox = Sandbox::new(&DUMBO, "091");
    sandbox.screen = Some(Screen { get_size: || (24, 80), is_coloured: true });
    let trace = sandbox.run("@input --trace --steps 1").stdout;
    assert_eq!(trace, "Step 0 (0 flashes):\n091\n\nStep 1 (1 flashes):\n2\x1b[1m0\x1b[0m3\n");
}

#[test]
fn nothing_glows_before_the_first_step() {
    let sandbox = Sandbox::new(&DUMBO, "0");
    let glows = |steps: u64| {
        sandbox.run(&format!("@input --steps {steps} --save @a.gif --every 10"));
        let gif = gif::Decoder::new(File::open(sandbox.get_path("a.gif")).unwrap()).unwrap();
        let palette = gif.global_palette().unwrap().as_chunks().0.to_vec();
        let last = gif.into_iter().last().unwrap().unwrap();
        last.buffer.iter().any(|&index| palette[usize::from(index)] == DUMBO.theme.styles[0].colour)
    };
    assert_eq!([glows(0), glows(10)], [false, true]);
}

#[test]
fn suggested_options_for_long_gif_succeed() {
    for (puzzle, input, steps) in [(&DUMBO, "0", u64::MAX), (&LOBBY, "e", 100_000)] {
        let sandbox = Sandbox::new(puzzle, input);
        let refused =
            sandbox.run(&format!("@input --save @a.gif --{} {steps}", puzzle.exercise.terms.steps));
        let (_, advice) = refused.stderr.split_once("; try ").unwrap();
        assert_eq!(sandbox.run(&format!("@input --save @a.gif {advice}")).exit_code, 0, "{advice}");
    }
}

#[test]
fn help_fits_a_narrow_terminal() {
    for puzzle in [&SEATING, &DUMBO, &LOBBY] {
        let help = Sandbox::new(puzzle, "").run("--help").stdout;
        assert!(help.contains("--part") && help.lines().all(|line| line.len() <= 80), "{help}");
    }
}

#[test]
fn hexagons_are_staggered_in_text_and_skewed_for_golly() {
    let sandbox = Sandbox::new(&LOBBY, "e\nse\nsw\nw\nnw\nne");
    let ring = sandbox.run("@input --days 0 --trace --save @ring.rle");
    assert_eq!(ring.stdout, "Day 0 (6 black):\n # # .\n# . #\n # # .\n");
    assert_eq!(sandbox.read("ring.rle"), "x = 3, y = 3, rule = B2/S12H\n2o$obo$b2o!\n");
}

/// Reads a picture of `window` back from a colour in each cell. `side` is what pictures aim for.
fn decode_picture(
    theme: &Theme,
    window: Window,
    side: usize,
    width: usize,
    colour: impl Fn(usize) -> [u8; 3],
) -> Grid {
    let hexagonal = theme.is_hexagonal();
    let size = side / window.width.max(window.height).max(14);
    let cell_width = if hexagonal { size - size % 2 } else { size };
    let cell_height = if hexagonal { (cell_width as f32 * 0.866).round() as usize } else { size };
    let mut grid = Grid::filled(window.width, window.height, b'?').unwrap();
    for (x, y) in grid.points() {
        let stagger =
            if hexagonal && (window.top + y as i32) % 2 != 0 { cell_width / 2 } else { 0 };
        // This is beside a digit, and inside the ring of the origin.
        let colour = colour(
            (y + 1) * cell_height * width + (x + 1) * cell_width + stagger + cell_width * 23 / 100,
        );
        let style = theme.styles.iter().find(|style| style.colour == colour);
        grid[(x, y)] = style.map_or(b'?', |style| style.symbol);
    }
    grid
}

fn assert_pictures_show(puzzle: &'static Puzzle, input: &str) {
    let sandbox = Sandbox::new(puzzle, input);
    let command = format!("@input --{} 5 --save", puzzle.exercise.terms.steps);
    assert_eq!(sandbox.run(&format!("{command} @run.gif --every 2")).exit_code, 0);
    assert_eq!(sandbox.run(&format!("{command} @last.PNG")).exit_code, 0);
    let runs = [0, 2, 4, 5].map(|step| {
        let mut run = (puzzle.exercise.parse)(input).unwrap().start_run(RuleId(0));
        run.advance(step).unwrap();
        run
    });
    let rgb = |palette: &[u8], index: u8| palette.as_chunks().0[usize::from(index)];

    let canvas = runs.iter().map(|run| run.bounds()).reduce(Window::union).unwrap();
    let gif = gif::Decoder::new(File::open(sandbox.get_path("run.gif")).unwrap()).unwrap();
    let palette = gif.global_palette().unwrap().to_vec();
    for (frame, run) in gif.into_iter().map(Result::unwrap).zip_eq(&runs) {
        let shown = decode_picture(puzzle.theme, canvas, 860, frame.width.into(), |index| {
            rgb(&palette, frame.buffer[index])
        });
        assert_eq!(shown.to_string(), run.cells(canvas).unwrap().to_string());
    }

    let file = BufReader::new(File::open(sandbox.get_path("last.PNG")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let size = png.next_frame(&mut pixels).unwrap();
    let (palette, window) = (png.info().palette.as_ref().unwrap(), runs[3].bounds());
    let shown = decode_picture(puzzle.theme, window, 1600, size.width as usize, |index| {
        rgb(palette, pixels[index])
    });
    assert_eq!(shown.to_string(), runs[3].cells(window).unwrap().to_string());
}

#[test]
fn pictures_show_the_cells() {
    assert_pictures_show(&SEATING, LAYOUT);
    assert_pictures_show(&DUMBO, OCTOPUSES);
    assert_pictures_show(&LOBBY, TILES);
}

/// The checksums are those of version 0.1.0.
#[test]
fn generated_inputs_match_released_checksums() {
    for (puzzle, size, checksum) in [
        (&SEATING, "20x20", 4_036_276_534),
        (&SEATING, "95x95", 1_054_700_808),
        (&DUMBO, "10x10", 312_969_745),
        (&LOBBY, "50", 1_149_842_463),
        (&LOBBY, "450", 1_388_825_738),
    ] {
        let bytes = (0..40)
            .flat_map(|seed| (puzzle.exercise.generate)(Some(size), seed).unwrap().0.into_bytes());
        assert_eq!(
            bytes.fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
            checksum
        );
    }
}

#[test]
fn seed_determines_generated_input() {
    Sandbox::new(&DUMBO, "").run("--generate --sync").assert_error("both parts");
    assert!(
        Sandbox::new(&DUMBO, "")
            .run("--generate --size 400x300")
            .stderr
            .contains("not known to synchronise")
    );
    let usual = Sandbox::new(&SEATING, "").run("--generate").stdout;
    assert_eq!((usual.find('\n'), usual.lines().count()), (Some(96), 91));
    // Users share seeds, so these bytes must not change between platforms or releases.
    let small = [(&SEATING, "16x8"), (&DUMBO, "4x3"), (&LOBBY, "3")].map(|(puzzle, size)| {
        Sandbox::new(puzzle, "").run(&format!("--generate --size {size} --seed 1")).stdout
    });
    insta::assert_snapshot!(small.join("\n"), @"
    LLLLLLL.LLLLLLLL
    LLLLLLL.LLLLLLLL
    LLLLLLL.LLLLLLLL
    LLLLLLLLLLLLLLLL
    .LLLLLL.LLLLLLLL
    LLLLLLLLLLLLLLL.
    LLLLLLL..LLLLLLL
    LLLLLLLLLLLLLLLL

    4541
    6868
    0041

    swswswneneswswswseswnenwseseswswsenwswsenw
    senwsenwsenwswsewnwnwseswswswseseeswswsw
    esesweeneeeeeneeeenweeeswsew
    ");
}
