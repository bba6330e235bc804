//! The console of the command line: data on standard output, and messages and progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;
use unica_jobs::run::{Console, Level, Progress};
use unica_model::sync::lock;
use unica_model::words::printable;

#[derive(Clone)]
pub struct Terminal {
    is_quiet: bool,
    shows_progress: bool,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Terminal {
        Terminal { is_quiet, shows_progress: !is_quiet && io::stderr().is_terminal(), bar: Arc::default() }
    }

    /// Takes the bar off the screen while `write` runs.
    fn without_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*lock(&self.bar) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

/// Writes a message, in which users' text is made harmless. A failure is ignored, as there is nowhere left to
/// report it.
pub fn say(level: Level, message: &str) {
    let label = |colour: AnsiColor, word| {
        let style = Style::new().bold().fg_color(Some(colour.into()));
        format!("{style}{word}:{style:#} ")
    };
    let label = match level {
        Level::Error => label(AnsiColor::Red, "error"),
        Level::Warning => label(AnsiColor::Yellow, "warning"),
        Level::Notice | Level::Remark => String::new(),
    };
    let _ = writeln!(anstream::stderr(), "{label}{}", printable(message));
}

/// Starts a bar if the total is known, and a spinner if it is not.
fn start_bar(progress: &Progress) -> ProgressBar {
    let (bar, template) = match progress.total {
        Some(total) => (ProgressBar::new(total), "{bar:40} {percent:>3}%  {msg}, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {msg}"),
    };
    let bar = bar
        .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_position(progress.done);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

impl Console for Terminal {
    fn tell(&self, level: Level, message: &str) {
        if !self.is_quiet || matches!(level, Level::Error | Level::Notice) {
            self.without_bar(|| say(level, message));
        }
    }

    fn progress(&self, progress: Option<Progress>) {
        let mut shown = lock(&self.bar);
        match progress {
            Some(progress) if self.shows_progress => {
                let bar = shown.get_or_insert_with(|| start_bar(&progress));
                bar.set_position(progress.done);
                bar.set_message(progress.message);
            }
            _ => {
                if let Some(bar) = shown.take() {
                    bar.finish_and_clear();
                }
            }
        }
    }

    fn stream(&self) -> Box<dyn Write + Send> {
        if self.is_terminal() { Box::new(self.clone()) } else { Box::new(io::stdout()) }
    }

    fn handle(&self) -> io::Result<Handle> {
        Handle::stdout()
    }

    fn is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn has_colour(&self) -> bool {
        // Making the stream also turns on ANSI styles in a Windows console that has them.
        anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
    }
}

/// Standard output, where it shares the screen with the bar.
impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.without_bar(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
