//! A progress bar on standard error that appears only for long runs.

use std::time::{Duration, Instant};

use grid_core::job::BatchObserver;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter run would only flicker.
const INITIAL_DELAY: Duration = Duration::from_millis(700);

/// The target time between two updates of a simulation's progress.
const BATCH_DURATION: Duration = Duration::from_millis(40);

/// A large run is fastest in batches of at least this many steps.
const MIN_BATCH_STEPS: u64 = 64;

/// The bar is erased when this is dropped.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// Takes the plural `unit` of the work, and its `total` if that is known.
    pub fn new(unit: &'static str, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{bar:20} {pos}/{len} {msg}, {elapsed}",
            None => "{pos} {msg} so far, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::new(total.unwrap_or(0)).with_style(style).with_message(unit);
        Self { bar: bar.with_finish(ProgressFinish::AndClear) }
    }

    pub fn update(&self, position: u64) {
        if self.bar.elapsed() > INITIAL_DELAY {
            self.bar.set_position(position);
        }
    }

    /// Draws the bar now, and keeps its clock running between updates.
    pub fn show(&self) {
        self.bar.enable_steady_tick(INITIAL_DELAY);
    }

    pub fn increment(&self) {
        self.bar.inc(1);
    }

    /// Hides the bar while `print` writes to the same terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Returns an observer that shows the current step, and sizes batches to [`BATCH_DURATION`].
    pub fn into_observer(self) -> BatchObserver {
        let (mut batch_size, mut batch_start) = (1_u64, (0, Instant::now()));
        Box::new(move |step| {
            let (start_step, start_time) =
                std::mem::replace(&mut batch_start, (step, Instant::now()));
            let duration = batch_start.1 - start_time;
            if step - start_step == batch_size && duration < BATCH_DURATION / 2 {
                batch_size = batch_size.saturating_mul(2);
            } else if duration > BATCH_DURATION * 2 && batch_size > MIN_BATCH_STEPS {
                batch_size /= 2;
            }
            self.update(step);
            batch_size
        })
    }
}
