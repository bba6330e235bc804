//! How the runner reaches the user.

use std::io::{self, Write};

use same_file::Handle;
use unica_model::Refusal;
use unica_model::words::{counted, grouped};

use super::Exit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    /// The user needs the message even in a quiet run, as with a seed that was drawn.
    Notice,
    Warning,
    Remark,
}

/// How far a run has got.
pub struct Progress {
    pub done: u64,
    pub total: Option<u64>,
    pub message: String,
}

/// The front end's side of a run.
pub trait Console: Send + Sync {
    /// Shows a message, which may quote users' text.
    fn tell(&self, level: Level, message: &str);

    /// Shows the progress, or takes it away.
    fn progress(&self, progress: Option<Progress>);

    /// Gives the stream for data that has no file.
    fn stream(&self) -> Box<dyn Write + Send>;

    /// Identifies the file behind [`Console::stream`], so that no input is written over.
    fn handle(&self) -> io::Result<Handle>;

    /// Whether a person is looking at [`Console::stream`].
    fn is_terminal(&self) -> bool;

    /// Whether the person at the terminal wants ANSI styles.
    fn has_colour(&self) -> bool;
}

impl dyn Console {
    pub fn error(&self, message: &str) {
        self.tell(Level::Error, message);
    }

    pub fn warn(&self, message: &str) {
        self.tell(Level::Warning, message);
    }

    pub fn remark(&self, message: &str) {
        self.tell(Level::Remark, message);
    }

    /// Writes styled text to the stream, without the styles where they are not wanted.
    pub fn show(&self, text: &str) -> Result<(), Refusal> {
        let text =
            if self.has_colour() { text.to_owned() } else { anstream::adapter::strip_str(text).to_string() };
        let mut stream = self.stream();
        let written = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        written.map_err(|error| Refusal::unwritable("standard output", error))
    }

    /// Tells what ended a run. A closed pipe only means that its reader has had enough.
    pub fn report(&self, refusal: Refusal) -> Exit {
        if let Refusal::Unwritable { kind: io::ErrorKind::BrokenPipe, .. } = refusal {
            return Exit::Done;
        }
        self.error(&refusal.to_string());
        if let Refusal::Disputed(_) = refusal { Exit::Disagreement } else { Exit::BadInput }
    }
}

/// Progress that is shown until this is dropped.
pub struct ProgressBar<'a>(&'a dyn Console);

impl<'a> ProgressBar<'a> {
    pub fn new(console: &'a dyn Console) -> ProgressBar<'a> {
        ProgressBar(console)
    }

    pub fn set(&self, done: u64, total: Option<u64>, message: String) {
        self.0.progress(Some(Progress { done, total, message }));
    }

    /// Shows a count such as `3 of 12 puzzles`.
    pub fn count(&self, done: u64, total: u64, noun: &str) {
        self.set(done, Some(total), format!("{} of {}", grouped(done), counted(total, noun)));
    }
}

impl Drop for ProgressBar<'_> {
    fn drop(&mut self) {
        self.0.progress(None);
    }
}
