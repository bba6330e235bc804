//! Running an outside program: from a list of arguments and never through a shell, and only for as
//! long as the clock allows.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use unica_model::puzzle::{Effort, Stop};
use unica_model::sync::lock;

const LARGEST_OUTPUT: u64 = 256 << 20;
/// The end of a program is noticed no later than this part of its running time.
const POLLING_ERROR: u32 = 50;

/// The process ids of the programs that are running.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A program and its arguments. `{input}` stands for a file with its input, which otherwise comes on
/// standard input, and `{output}` for a file that it writes in place of standard output.
#[derive(Clone, Debug)]
pub struct Program(Vec<String>);

pub struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// The last line on standard error.
    pub complaint: String,
}

impl Program {
    /// Fails unless the program is there.
    pub fn new(words: Vec<String>) -> Result<Program, String> {
        let name = words.first().ok_or("the command is empty")?;
        which::which(name).map_err(|_| format!("the program {name} is not installed"))?;
        Ok(Program(words))
    }

    pub fn name(&self) -> &str {
        &self.0[0]
    }

    /// Each of `values` replaces its placeholder in the arguments.
    pub fn run(&self, input: &[u8], values: &[(&str, &str)], effort: &mut Effort) -> Result<Finished, Stop> {
        effort.clock.check()?;
        self.try_to_run(input, values, effort).map_err(|error| match effort.clock.check() {
            Ok(()) => effort.fail(format!("{}: {error}", self.name())),
            Err(stop) => stop,
        })
    }

    fn try_to_run(&self, input: &[u8], values: &[(&str, &str)], effort: &Effort) -> io::Result<Finished> {
        let (mut input_file, output_file) =
            (tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?);
        input_file.write_all(input)?;
        let (standard_output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let paths = [input_file.path(), output_file.path()].map(Path::to_string_lossy);
        let values = [values, &[("{input}", &paths[0]), ("{output}", &paths[1])]].concat();
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (placeholder, value)| word.replace(placeholder, value))
        };

        let mut command = Command::new(self.name());
        command
            .args(self.0[1..].iter().map(fill))
            .stdin(input_file.reopen()?)
            .stdout(standard_output.try_clone()?)
            .stderr(errors.try_clone()?);
        let (mut running, started) = (Running::start(command)?, Instant::now());
        let status = loop {
            if let Some(status) = running.0.try_wait()? {
                break status;
            }
            effort.clock.check().map_err(io::Error::other)?;
            if [&standard_output, &errors, output_file.as_file()]
                .iter()
                .any(|file| file.metadata().is_ok_and(|file| file.len() > LARGEST_OUTPUT))
            {
                return Err(io::Error::other("it wrote over 256 MB"));
            }
            std::thread::sleep((started.elapsed() / POLLING_ERROR).min(Duration::from_millis(10)));
        };
        let has_own_file = self.0.iter().any(|word| word.contains("{output}"));
        let output = content(if has_own_file { File::open(output_file.path())? } else { standard_output })?;
        let complaint = String::from_utf8_lossy(&content(errors)?)
            .lines()
            .last()
            .unwrap_or_default()
            .chars()
            .take(200)
            .collect();
        Ok(Finished { status, output, complaint })
    }
}

fn content(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(LARGEST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
}

/// A program that is ended, with all that it started, when this is dropped.
struct Running(Child);

impl Running {
    fn start(mut command: Command) -> io::Result<Running> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = lock(&RUNNING);
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Running(child))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        lock(&RUNNING).retain(|&id| id != self.0.id());
        end_group(self.0.id());
        // It may have ended by itself.
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn end_group(id: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(id as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

/// For a process that is about to exit. The programs have groups of their own, which Ctrl-C does not
/// reach. The lock is never released, so none can start or be reported as failed from here on.
pub fn end_all() {
    let running = lock(&RUNNING);
    running.iter().copied().for_each(end_group);
    std::mem::forget(running);
}
