//! Defers termination signals, so that temporary files and child processes are cleaned up first.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

/// A shell reports death by a signal as this plus the signal's number.
const SIGNAL_EXIT_BASE: c_int = 128;

static TERMINATES_IMMEDIATELY: AtomicBool = AtomicBool::new(true);

/// The number of the deferred signal, or 0.
static PENDING: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`. A termination signal that arrives meanwhile takes effect after `work` has returned.
pub fn defer_signals<T>(work: impl FnOnce() -> T) -> T {
    static HANDLERS: OnceLock<io::Result<()>> = OnceLock::new();
    // If installing fails, `work` still runs, and a signal terminates it immediately.
    HANDLERS.get_or_init(install_handlers);
    TERMINATES_IMMEDIATELY.store(false, SeqCst);
    let result = work();
    TERMINATES_IMMEDIATELY.store(true, SeqCst);
    if let signal @ 1.. = PENDING.load(SeqCst) as c_int {
        _ = low_level::emulate_default_handler(signal);
        low_level::exit(SIGNAL_EXIT_BASE + signal);
    }
    result
}

/// Fails if a signal is deferred, so that the current work returns early.
pub fn check_interrupt() -> io::Result<()> {
    (PENDING.load(SeqCst) == 0).ok_or(io::ErrorKind::Interrupted.into())
}

fn install_handlers() -> io::Result<()> {
    let hang_up = cfg_select! {
        windows => consts::SIGBREAK,
        _ => consts::SIGHUP,
    };
    // A handler would undo the choice of `nohup`, or of a shell that starts a background job.
    let ignored = read_ignored_signals().unwrap_or_else(|| {
        let may_be_nohup = cfg!(unix) && !io::stdin().is_terminal() && !io::stderr().is_terminal();
        u64::from(may_be_nohup) << (hang_up - 1)
    });
    for &signal in consts::TERM_SIGNALS.iter().chain([&hang_up]) {
        if ignored >> (signal - 1) & 1 == 1 {
            continue;
        }
        // signal-hook does not know the default action of SIGBREAK.
        flag::register_conditional_default(signal, &TERMINATES_IMMEDIATELY).or_else(|_| {
            flag::register_conditional_shutdown(
                signal,
                SIGNAL_EXIT_BASE + signal,
                &TERMINATES_IMMEDIATELY,
            )
        })?;
        flag::register_usize(signal, &PENDING, signal as usize)?;
    }
    Ok(())
}

/// Returns a mask with bit `n - 1` set if signal `n` is ignored. Only Linux tells this to safe code.
fn read_ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
