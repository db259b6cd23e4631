//! Encodes a run as a PNG or a GIF, within the limits of each.

use std::io::Write;

use grid_core::job::{Goal, Run, Solver, Terms};
use grid_core::{Limit, MAX_INPUT_BYTES, Window, threads};

use crate::Theme;
use crate::caption::{self, Caption};
use crate::painter::Painter;
use crate::palette::create_palette;

/// The target length of an image's longer side, in pixels.
const PNG_SIDE: usize = 1600;
const GIF_SIDE: usize = 860;
const MIN_GIF_SIDE: usize = 224;

/// That side is divided into at least this many cells, so that a few cells are not drawn huge.
const MIN_CELLS_PER_SIDE: usize = 14;

/// A GIF with many frames gets smaller ones, to stay near this many pixels in total.
const TARGET_GIF_PIXELS: u64 = 64_000_000;

/// Frames are compressed in batches of this many pixels, which is a few frames for each core.
const BATCH_PIXELS: usize = 1 << 24;

/// At this rate, the eye can follow each step.
const DEFAULT_FRAME_RATE: u16 = 8;

/// The pause before a GIF loops, in hundredths of a second.
const LAST_FRAME_DELAY: u16 = 200;

/// The approximate width of a caption in pixels, and so of the narrowest image.
const CAPTION_WIDTH: usize = 200;

/// A growing pattern is refused within this many steps of exceeding the size limit.
const STEPS_PER_SIZE_CHECK: u64 = 1024;

/// GIF stores a side in 16 bits. The other two limits bound the time to encode.
const MAX_SIDE: usize = u16::MAX as usize - caption::MAX_HEIGHT;
const MAX_FRAMES: u64 = 10_000;
const MAX_GIF_CELLS: u64 = 1 << 31;

/// Why an image was not written.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// The state has this window, which is too large.
    #[error(
        "{}x{} cells are too many for a picture, which is limited to {MAX_SIDE} a side and \
         {MAX_INPUT_BYTES} in all", .0.width, .0.height
    )]
    TooManyCells(Window),
    /// The GIF would be too long.
    #[error("a GIF of this run has too many frames")]
    TooManyFrames {
        /// A number of steps that fits.
        steps: u64,
        /// The [`Animation::interval`] with which it fits.
        interval: u64,
    },
    /// The run exceeds a limit.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The PNG encoder or its writer failed.
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    /// The GIF encoder or its writer failed.
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// The timing of an animation.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// The number of steps from one frame to the next. The last state always has a frame.
    pub interval: u64,
    /// Frames per second.
    pub frame_rate: u16,
}

impl Animation {
    /// Returns the default timing for `theme`.
    pub fn new(theme: &Theme) -> Self {
        Self { interval: theme.frame_interval, frame_rate: DEFAULT_FRAME_RATE }
    }
}

/// Encodes the runs of one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Renderer<'a> {
    /// The appearance of the cells.
    pub theme: &'a Theme,
    /// The words for the caption.
    pub terms: Terms,
}

/// The layout of the cells and the caption in one image.
struct Canvas<'a> {
    window: Window,
    painter: Painter<'a>,
    caption: Caption,
    width: usize,
    height: usize,
}

impl<'a> Renderer<'a> {
    /// Finishes `solver`, and writes its last state to `out`.
    pub fn write_png(self, solver: &mut Solver, out: &mut dyn Write) -> Result<(), RenderError> {
        let interval = if solver.run().is_unbounded() { STEPS_PER_SIZE_CHECK } else { u64::MAX };
        solver.visit_states(interval, &mut |run| check_size(run.bounds()))?;
        let (run, window) = (solver.run(), self.theme.include_origin(solver.run().bounds()));
        check_size(window)?;
        let canvas = self.create_canvas(window, PNG_SIDE, self.terms.format_heading(run).len());
        let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(create_palette(self.theme));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.draw_frame(&canvas, run)?)?;
        Ok(writer.finish()?)
    }

    /// Writes a whole run to `out`. A GIF's size precedes its frames, so `solver` is finished to
    /// measure the run, and `replay`, a second solver of the same job, to draw it.
    pub fn write_gif(
        self,
        solver: &mut Solver,
        mut replay: Solver,
        Animation { interval, frame_rate }: Animation,
        out: &mut dyn Write,
    ) -> Result<(), RenderError> {
        let (window, caption_length) = self.measure_run(solver, interval)?;
        let last_step = solver.run().steps();
        // Labelled cells compress to about twice the bytes of plain shapes.
        let pixel_count = TARGET_GIF_PIXELS / if self.theme.shows_symbols { 2 } else { 1 };
        let side = (pixel_count / (last_step.div_ceil(interval) + 1)).isqrt() as usize;
        let canvas = self.create_canvas(window, side.clamp(MIN_GIF_SIDE, GIF_SIDE), caption_length);
        let (width, height) = (canvas.width as u16, canvas.height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &create_palette(self.theme))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;

        let delay = (100.0 / f32::from(frame_rate)).round() as u16;
        let batch_size = BATCH_PIXELS.div_ceil(canvas.width * canvas.height);
        let mut frames = Vec::new();
        replay.visit_states::<RenderError>(interval, &mut |run| {
            let frame = gif::Frame::from_indexed_pixels(
                width,
                height,
                self.draw_frame(&canvas, run)?,
                None,
            );
            let is_last = run.steps() == last_step;
            frames.push(gif::Frame {
                delay: if is_last { LAST_FRAME_DELAY } else { delay },
                ..frame
            });
            if is_last || frames.len() == batch_size {
                // Compression is nearly all of the work, so it runs on every core.
                threads::for_each(&mut frames, gif::Frame::make_lzw_pre_encoded);
                frames
                    .drain(..)
                    .try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(&frame))?;
            }
            Ok(())
        })?;
        encoder.into_inner()?;
        Ok(())
    }

    /// Fits `window` into about `side` pixels, above a caption of up to `caption_length` characters.
    fn create_canvas(self, window: Window, side: usize, caption_length: usize) -> Canvas<'a> {
        let cell_width = side / window.width.max(window.height).max(MIN_CELLS_PER_SIDE);
        let painter = Painter::new(self.theme, window, cell_width);
        let caption = Caption::new(self.theme, caption_length, painter.width);
        let (width, height) = (painter.width.max(caption.width), painter.height + caption.height);
        Canvas { window, painter, caption, width, height }
    }

    fn draw_frame(self, canvas: &Canvas<'_>, run: &dyn Run) -> Result<Vec<u8>, Limit> {
        let mut pixels = vec![0; canvas.width * canvas.height];
        let (cell_pixels, caption_pixels) =
            pixels.split_at_mut(canvas.width * canvas.painter.height);
        canvas.painter.paint(&run.cells(canvas.window)?, run.steps(), cell_pixels);
        canvas.caption.draw(&self.terms.format_heading(run), caption_pixels);
        Ok(pixels)
    }

    /// Finishes `solver`. Returns the window that holds every frame, and the longest caption's length.
    fn measure_run(
        self,
        solver: &mut Solver,
        interval: u64,
    ) -> Result<(Window, usize), RenderError> {
        let initial = self.theme.include_origin(solver.run().bounds());
        let (mut window, mut caption_length) = (initial, 0);
        loop {
            let run = solver.run();
            window = window.union(run.bounds());
            caption_length = caption_length.max(self.terms.format_heading(run).len());
            check_size(window)?;
            let step_count = run.steps().max(solver.job().steps().unwrap_or(0));
            if step_count.div_ceil(interval) >= get_max_frames(window) {
                return Err(suggest_shorter_gif(self.theme, solver, initial)?);
            }
            if solver.is_finished() {
                return Ok((window, caption_length));
            }
            solver.advance_to(run.steps().saturating_add(interval))?;
        }
    }
}

fn check_size(window @ Window { width, height, .. }: Window) -> Result<(), RenderError> {
    (width.max(height) <= MAX_SIDE && width * height <= MAX_INPUT_BYTES)
        .ok_or(RenderError::TooManyCells(window))
}

fn get_max_frames(Window { width, height, .. }: Window) -> u64 {
    MAX_FRAMES.min(MAX_GIF_CELLS / (width.max(CAPTION_WIDTH) * height) as u64)
}

/// Returns [`RenderError::TooManyFrames`] for the run of `solver`, whose first window is `initial`.
fn suggest_shorter_gif(
    theme: &Theme,
    solver: &mut Solver,
    initial: Window,
) -> Result<RenderError, Limit> {
    if solver.job().goal == Goal::CountWhenFound {
        solver.finish()?;
    }
    let (mut steps, mut window) = (solver.job().steps().unwrap_or(solver.run().steps()), initial);
    if solver.run().is_unbounded() {
        // A pattern grows by at most one cell a step on each side.
        let Window { width, height, .. } = initial;
        let windows =
            (0..).step_by(2).map(|it| Window { width: width + it, height: height + it, ..initial });
        let fitting =
            (0..=steps).zip(windows).take_while(|&(_, window)| check_size(window).is_ok());
        (steps, window) = fitting.last().unwrap_or((0, initial));
    }
    let interval = steps.div_ceil(get_max_frames(window).max(2) - 1).max(1);
    Ok(RenderError::TooManyFrames {
        steps,
        interval: interval.next_multiple_of(theme.frame_interval),
    })
}
