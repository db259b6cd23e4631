//! A child process whose output is captured, and which ends with all its descendants when dropped.

use std::convert::Infallible;
use std::io::{self, Read};
use std::mem::{replace, take};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use grid_check::grading::{RunEnd, RunOutput};
use grid_core::MAX_INPUT_BYTES;
use grid_core::text::decode_text;
use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

use crate::signals::check_interrupt;

/// How often a silent child is checked for its exit, a timeout or a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// A child that has closed its pipes is usually about to exit, so it is checked this much sooner.
const EXIT_POLL_INTERVAL: Duration = Duration::from_micros(100);

/// After the exit, the pipes are drained for at most this long. A descendant that has left the
/// session may keep them open.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(200);

/// The capacity of a pipe on Linux, and how many such chunks may wait in the channel.
const CHUNK_BYTES: usize = 1 << 16;
const CHANNEL_CAPACITY: usize = 64;

/// Bytes from the stream with this index: 0 for standard output, and 1 for standard error.
type Chunk = (usize, Vec<u8>);

pub struct Process {
    child: Box<dyn ChildWrapper>,
    chunks: Receiver<Chunk>,
    streams: [Vec<u8>; 2],
    /// When `streams` began.
    start_time: Instant,
}

impl Process {
    /// Starts `command` without a controlling terminal, so that it cannot be stopped for using one.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        command.wrap(cfg_select! {
            windows => process_wrap::std::JobObject,
            _ => process_wrap::std::ProcessSession,
        });
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(signal_hook::consts::SIGKILL)?);
        // On Windows, this also ends the job if the tester is killed.
        let mut child = command.wrap(KillOnDrop).spawn()?;

        let (sender, chunks) = mpsc::sync_channel(CHANNEL_CAPACITY);
        forward_pipe(0, child.stdout().take(), sender.clone())?;
        forward_pipe(1, child.stderr().take(), sender)?;
        Ok(Self { child, chunks, streams: Default::default(), start_time: Instant::now() })
    }

    /// Waits until the child exits or is to be stopped, and returns its output.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> io::Result<RunOutput> {
        let Err(end) = self.wait_until(timeout, || Ok(None::<Infallible>))?;
        Ok(self.take_output(end))
    }

    /// Returns the first value of `poll`, or how the child ended or is to be stopped before that.
    pub fn wait_until<T>(
        &mut self,
        timeout: Duration,
        mut poll: impl FnMut() -> io::Result<Option<T>>,
    ) -> io::Result<Result<T, RunEnd>> {
        let start_time = Instant::now();
        let end = loop {
            check_interrupt()?;
            // The status is read first, so that `poll` sees all that a child has done before its exit.
            let status = self.try_wait_leader()?;
            if let Some(value) = poll()? {
                return Ok(Ok(value));
            } else if self.streams[0].len() + self.streams[1].len() > MAX_INPUT_BYTES {
                break RunEnd::OutputLimit;
            } else if let Some(status) = status {
                self.kill_and_drain();
                break if status.success() {
                    RunEnd::Exited
                } else {
                    RunEnd::Crashed(status.to_string())
                };
            } else if start_time.elapsed() > timeout {
                break RunEnd::TimedOut(timeout);
            }
            if self.receive_chunks(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected) {
                thread::sleep(EXIT_POLL_INTERVAL);
            }
        };
        Ok(Err(end))
    }

    /// Returns the output and the time since the start, or since the previous call.
    pub fn take_output(&mut self, end: RunEnd) -> RunOutput {
        let duration = replace(&mut self.start_time, Instant::now()).elapsed();
        let [stdout, stderr] =
            take(&mut self.streams).map(|bytes| decode_text(&bytes).into_owned());
        RunOutput { stdout, stderr, end, duration }
    }

    /// Returns the exit status of the child itself, and not that of the descendants that it leaves.
    fn try_wait_leader(&mut self) -> io::Result<Option<ExitStatus>> {
        // The wrappers are `KillOnDrop`, and the session or the job.
        self.child.inner_mut().inner_mut().try_wait()
    }

    /// Kills the child and its descendants, and reads what is left in the pipes.
    pub fn kill_and_drain(&mut self) {
        // Ignores `ESRCH`, returned if the process group has exited.
        _ = self.child.start_kill();
        let start_time = Instant::now();
        while start_time.elapsed() < DRAIN_TIMEOUT && self.receive_chunks(DRAIN_TIMEOUT).is_ok() {}
    }

    /// Waits up to `timeout` for output, and appends all that has arrived.
    fn receive_chunks(&mut self, timeout: Duration) -> Result<(), RecvTimeoutError> {
        let first = self.chunks.recv_timeout(timeout)?;
        for (stream_index, bytes) in
            [first].into_iter().chain(self.chunks.try_iter().take(CHANNEL_CAPACITY))
        {
            self.streams[stream_index].extend(bytes);
        }
        Ok(())
    }
}

/// Sends the bytes of `pipe` from a new thread, until the pipe or the channel closes.
fn forward_pipe(
    stream_index: usize,
    pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("both streams are piped");
    let forward = move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream_index, buffer[..length].into())).is_ok()
        {}
    };
    thread::Builder::new().spawn(forward).map(drop)
}

/// Returns a command for `program`. On Windows, `Command` alone finds no `.cmd` file, such as `npm`.
pub fn create_command(program: &std::ffi::OsStr) -> Command {
    #[cfg(windows)]
    if let Ok(path) = which::which(program) {
        return Command::new(path);
    }
    Command::new(program)
}
