//! A solution of Life for `--test` to run: `student BEHAVIOUR [FILE [TICKS]]`.

mod life;

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use grid_core::job::RuleId;

fn main() -> io::Result<()> {
    let args = Vec::from_iter(env::args().skip(1));
    let (behaviour, file) = (args[0].as_str(), args.get(1));
    match behaviour {
        "crashes" => panic!("index \x1b[2Jout of bounds"),
        "floods" => loop {
            io::stdout().write_all(&[b'x'; 1 << 20])?;
        },
        "heartbeat" => loop {
            fs::File::options().create(true).append(true).open(&args[1])?.write_all(b".")?;
            thread::sleep(Duration::from_millis(5));
        },
        "hangs" | "leaves-a-child" => {
            _ = Command::new(env::current_exe()?).args(["heartbeat", &args[2]]).spawn()?;
            while behaviour == "hangs" || !fs::exists(&args[2])? {
                thread::sleep(Duration::from_millis(5));
            }
        }
        _ => {}
    }
    let text = file.map_or_else(|| io::read_to_string(io::stdin()), fs::read_to_string)?;
    let text = if behaviour == "ignores-input" { "OO\nOO" } else { &text };
    let ticks = args.get(2).and_then(|ticks| ticks.parse().ok()).unwrap_or(4);
    let mut run = (life::LIFE.exercise.parse)(text).unwrap().start_run(RuleId(0));
    run.advance(ticks + u64::from(behaviour == "extra-tick")).unwrap();
    eprintln!("Life, 1970\ntook 0.5 s");
    println!("Part 1: {}", run.count());
    Ok(())
}
