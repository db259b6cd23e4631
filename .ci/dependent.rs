//! A user's program: the manual's examples, and a call into every kernel, on a small stack.

use std::error::Error;
use std::thread;

use seating::{Rule, Simulation};

/// A quarter of what Windows gives a program.
const STACK_BYTES: usize = 256 << 10;

type TestResult = Result<(), Box<dyn Error>>;

fn main() {
    let calls = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let examples: [fn() -> TestResult; 3] =
            [|| include!("seating.rs"), || include!("dumbo.rs"), || include!("lobby.rs")];
        for example in examples {
            example().unwrap();
        }
        run_every_kernel().unwrap();
    });
    calls.unwrap().join().unwrap();
}

fn run_every_kernel() -> TestResult {
    for rule in [Rule::Adjacent, Rule::LineOfSight] {
        let layout = seating::Layout::generate(70, 20, 1)?;
        let settled = layout.states(rule).last().ok_or("no states")?;
        let occupied = seating::reference::occupied(&settled) as u64;
        assert_eq!(layout.occupied_when_settled(rule)?, occupied);
    }
    for side in [10, 12, 16, 24, 70] {
        let cavern: dumbo::Cavern = ("9,".repeat(side) + "\n").repeat(side).parse()?;
        let mut steps = cavern.simulate();
        steps.advance(100)?;
        assert_eq!(steps.cycle().map(|cycle| cycle.period), Some(10));
        assert_eq!((&steps.grid()?, cavern.first_sync()?), (cavern.grid(), 1));
    }
    // Tiles that lie this far apart make a floor that is large enough for threads.
    let sparse = (0..2500).map(|x| lobby::Tile { x: 200 * x, y: 0 });
    assert_eq!(lobby::Floor::from_iter(sparse).black_after(16)?, 0);
    let mut days = lobby::generate(10, 1)?.parse::<lobby::Floor>()?.simulate();
    days.advance(10)?;
    assert!(days.grid()?.cells().contains(&b'#'));
    Ok(())
}
