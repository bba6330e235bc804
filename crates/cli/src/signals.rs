//! Ending on a signal: outside programs are killed, temporary files removed and the checkpoint saved.
//!
//! On Unix the process then dies by the signal itself. A shell leaves its loop only for a child that did.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use unica_jobs::run::{Level, interrupt};

use crate::terminal;

/// A stalled disk or a full pipe delays the end by no more than this.
const LONGEST_CLEANUP: Duration = Duration::from_secs(10);

static IS_CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[cfg(unix)]
pub fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // A caller such as `nohup` asks for a signal to stay ignored.
    let mut watched = vec![SIGINT];
    watched.extend([SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)));
    // The thread starts first, since a signal that is caught with nobody to act on it would be lost.
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clean_up_and_end(move || die_by(signal));
        }
    })?;
    for signal in watched {
        handle.add_signal(signal)?;
        signal_hook::flag::register(signal, Arc::clone(&IS_CAUGHT))?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> io::Result<()> {
    const INTERRUPTED: i32 = 130;
    let handler = || {
        IS_CAUGHT.store(true, Ordering::SeqCst);
        clean_up_and_end(|| std::process::exit(INTERRUPTED));
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Keeps a command that ends just after a signal from hiding it behind a status of its own.
pub fn wait_if_caught() {
    while IS_CAUGHT.load(Ordering::SeqCst) {
        thread::park();
    }
}

fn clean_up_and_end(end: impl Fn() + Copy + Send + 'static) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(LONGEST_CLEANUP);
        end();
    });
    unica_solve::program::end_all();
    interrupt(|left| {
        unica_solve::scratch::remove_all();
        if let Some(left) = left {
            terminal::say(Level::Notice, &left);
        }
        end();
    });
}

#[cfg(unix)]
fn die_by(signal: i32) {
    // The first process of a container cannot be ended by a signal of its own.
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal);
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is a C struct for which all zeros are valid. With a null new action the call changes
    // nothing, and only fills in `present`.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}
