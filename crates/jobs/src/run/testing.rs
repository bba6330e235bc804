//! A console that keeps all that it is given.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use unica_model::sync::lock;

use super::{Console, Context, Level, Progress};
use crate::command::Command;
use crate::options::Settings;

#[derive(Clone, Default)]
pub struct Recorder {
    data: Arc<Mutex<Vec<u8>>>,
    messages: Arc<Mutex<String>>,
    is_terminal: bool,
}

impl Recorder {
    pub fn start(command: &Command, settings: Settings, is_terminal: bool) -> (Recorder, Context) {
        let console = Recorder { is_terminal, ..Recorder::default() };
        let shared = Arc::new(console.clone());
        (
            console,
            Context::new(command.name, command.declarations(), settings, (NonZeroUsize::MIN, None), shared)
                .unwrap(),
        )
    }

    pub fn data(&self) -> String {
        String::from_utf8(lock(&self.data).clone()).unwrap()
    }

    pub fn messages(&self) -> String {
        lock(&self.messages).clone()
    }
}

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.data).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Console for Recorder {
    fn tell(&self, _: Level, message: &str) {
        *lock(&self.messages) += &format!("{message}\n");
    }

    fn progress(&self, _: Option<Progress>) {}

    fn stream(&self) -> Box<dyn Write + Send> {
        Box::new(self.clone())
    }

    fn handle(&self) -> io::Result<same_file::Handle> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    fn has_colour(&self) -> bool {
        false
    }
}
