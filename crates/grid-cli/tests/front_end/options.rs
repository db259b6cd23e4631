//! Every option, with streams in memory.

use std::fs::{self, File};
use std::io;

use grid_cli::Screen;
use grid_cli::testing::Sandbox;
use serde_json::json;

use crate::life::LIFE;

const BLINKER: &str = "OOO";

/// It has 5, 6, 7, 9, 8, 9, 12, 11 and 18 cells.
const R_PENTOMINO: &str = ".OO\nOO.\n.O.";

#[test]
fn run_prints_answer_counts_or_states() {
    let life = Sandbox::new(&LIFE, R_PENTOMINO);
    for (args, out) in [
        ("", "8\n"),
        ("--ticks 8", "18\n"),
        ("--part 2", "18\n"),
        ("--answer 18", "Part two is right.\n18 is the answer for part two.\n"),
        ("--counts --every 3", "tick,alive\n0,5\n3,9\n4,8\n"),
        ("--counts --every 4", "tick,alive\n0,5\n4,8\n"),
        ("--counts --ticks 0", "tick,alive\n0,5\n"),
        (
            "--trace --ticks 1",
            "Tick 0 (5 alive):\n.OO\nOO.\n.O.\n\nTick 1 (6 alive):\nOOO\nO..\nOO.\n",
        ),
    ] {
        assert_eq!(life.run(&format!("@input {args}")).stdout, out);
    }
}

#[test]
fn several_files_and_both_parts_make_an_answer_key() {
    let life = Sandbox::new(&LIFE, R_PENTOMINO);
    life.write("b\u{202e}", BLINKER);
    assert_eq!(life.run("@input --part both").stdout, "8\n18\n");

    let key = life.run("@input @missing @b\u{202e} --part both");
    assert_eq!(
        key.stdout,
        format!("8\t18\t{}\n3\t3\t{}\\u{{202e}}\n", life.get_path("input"), life.get_path("b"))
    );
    assert!(key.exit_code == 2 && key.stderr.contains("cannot read"), "{key:?}");

    let lines = life.run("@input @b\u{202e} --part both --json").stdout;
    let objects =
        lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let found = objects.map(|object| json!([object["file"], object["part"], object["answer"]]));
    let (first, second) = (life.get_path("input"), life.get_path("b\u{202e}"));
    let expected = json!([[first, 1, 8], [first, 2, 18], [second, 1, 3], [second, 2, 3]]);
    assert_eq!(json!(Vec::from_iter(found)), expected);
    assert!(!lines.contains('\u{202e}'));
}

#[test]
fn times_go_to_standard_error() {
    let timed = Sandbox::new(&LIFE, BLINKER).run("@input --time --part both");
    let words = timed
        .stderr
        .split_whitespace()
        .filter(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
    assert_eq!(timed.stdout, "3\n3\n");
    assert_eq!(Vec::from_iter(words).join(" "), "part one: parse solve part two: parse solve");
}

#[test]
fn times_are_in_the_json_too() {
    let timed = Sandbox::new(&LIFE, BLINKER).run("@input --time --json").stdout;
    let object: serde_json::Value = serde_json::from_str(&timed).unwrap();
    assert!(object["parse_ns"].as_u64() > Some(0) && object["solve_ns"].as_u64() > Some(0));
}

#[test]
fn each_frame_has_its_own_caption() {
    let life = Sandbox::new(&LIFE, "OO\nOO");
    life.run("@input --ticks 1 --save @a.gif");
    let gif = gif::Decoder::new(File::open(life.get_path("a.gif")).unwrap()).unwrap();
    let frames = Vec::from_iter(gif.into_iter().map(Result::unwrap));
    let rows = |frame: usize| frames[frame].buffer.chunks(frames[frame].width.into());
    // The block is a still life, so only the tick's number differs.
    let first_difference =
        rows(0).zip(rows(1)).position(|(before, after)| before != after).unwrap();
    assert!(first_difference > usize::from(frames[0].height) - 16);
}

#[test]
fn closed_pipe_is_not_an_error() {
    let (_, mut closed) = io::pipe().unwrap();
    let output = Sandbox::new(&LIFE, BLINKER).run_into("@input --trace", &mut closed);
    assert_eq!((output.exit_code, &*output.stderr), (0, ""));
}

#[test]
fn each_frame_overwrites_the_screen() {
    let mut life = Sandbox::new(&LIFE, BLINKER);
    life.run("@input --watch").assert_error("--trace");
    life.screen = Some(Screen { get_size: || (5, 21), is_coloured: true });
    let drawn = life.run("@input --watch --ticks 1 --fps 50").stdout;

    let mut screen = vt100::Parser::new(5.try_into().unwrap(), 21.try_into().unwrap(), 0);
    let frames = drawn.split_inclusive("\x1b[J").map(|frame| {
        screen.process(b"\r\n[1]+ Stopped, and a long line\r\n$ fg\r\n");
        screen.process(frame.replace('\n', "\r\n").as_bytes());
        assert!(!screen.screen().hide_cursor());
        assert_eq!(screen.screen().fgcolor(), vt100::Color::Default);
        assert_eq!(screen.screen().cell(2, 10).unwrap().fgcolor(), vt100::Color::Idx(15));
        screen.screen().contents()
    });
    let (blank, one, three) = (". . . . . . . . . .", ". . . . . O . . . .", ". . . . O O O . . .");
    let expected = [
        format!("Tick 0 (3 alive):\n{blank}\n{three}\n{blank}"),
        format!("Tick 1 (3 alive):\n{one}\n{one}\n{one}"),
    ];
    assert_eq!(Vec::from_iter(frames), expected);
}

#[test]
fn state_is_saved_in_export_format() {
    let life = Sandbox::new(&LIFE, BLINKER);
    assert_eq!(life.run("@input --ticks 1 --save @a.CELLS").stdout, "3\n");
    assert_eq!(life.read("a.CELLS"), "O\nO\nO\n");
}

#[test]
fn gif_delay_is_rounded_to_nearest() {
    let life = Sandbox::new(&LIFE, BLINKER);
    for (fps, hundredths) in [(1, 100), (6, 17), (34, 3), (40, 3), (41, 2), (50, 2)] {
        life.run(&format!("@input --ticks 1 --save @a.gif --fps {fps}"));
        let mut gif = gif::Decoder::new(File::open(life.get_path("a.gif")).unwrap()).unwrap();
        assert_eq!(gif.read_next_frame().unwrap().unwrap().delay, hundredths);
    }
}

#[test]
fn refused_save_leaves_directory_unchanged() {
    let life = Sandbox::new(&LIFE, BLINKER);
    life.write("old.gif", "old");
    life.write("far.cells", &format!("O{}O", ".".repeat(70_000)));
    for (args, cause) in [
        ("@input --ticks 1000000 --save @old.gif", "too many frames"),
        ("@far.cells --save @old.gif", "try fewer --ticks, or --save with .cells"),
        ("@far.cells --save @./far.cells", "it is the input"),
        ("@input --save @new.txt", "must end in .gif, .png or .cells"),
        ("@input --save @missing/new.png", "cannot save"),
    ] {
        life.run(args).assert_error(cause);
    }
    assert_eq!((&*life.read("old.gif"), life.read("far.cells").len()), ("old", 70_002));
    assert_eq!(fs::read_dir(life.get_path("")).unwrap().count(), 3);
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    for (args, cause) in [
        ("@input --trace --json", "'--trace' cannot be used with '--json'"),
        ("@input --every 2", "--every needs"),
        ("@input --every 2 --save @a.png", "--every needs"),
        ("@input --every 0 --trace", "invalid value '0' for '--every"),
        ("@input --answer -5", "invalid value '-5' for '--answer"),
        ("--generate --seed -5", "invalid value '-5' for '--seed"),
        ("@input --fps 5", "--fps needs"),
        ("@input --seed 1", "needs --generate"),
        ("@input --size 3x3", "needs --generate"),
        ("@input --generate", "cannot be used with '--generate'"),
        ("--generate --size 0x3", "expected WIDTHxHEIGHT"),
        ("--generate --size 99999x99999", "limited to 256 MiB"),
        ("@input @input --trace", "take one file"),
        ("@input @input --answer 3", "take one file"),
        ("@input --part both --save @a.png", "take one part"),
        ("@input --part both --ticks 4", "different jobs"),
        ("@input --time --counts", "'--time' cannot be used with"),
        ("- -", "only once"),
        ("- --check -", "cannot both be standard input"),
    ] {
        Sandbox::new(&LIFE, BLINKER).run(args).assert_error(cause);
    }
}

#[test]
fn random_seed_is_printed() {
    let life = Sandbox::new(&LIFE, "");
    let generated = life.run("--generate --size 2x1");
    let seed =
        generated.stderr.strip_prefix("seed: ").unwrap().strip_suffix("\nit is one row\n").unwrap();
    assert_eq!(generated.stdout, "OO".to_owned() + &".".repeat(seed.parse::<usize>().unwrap() % 7));
}
