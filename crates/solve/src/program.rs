//! Running an outside program: from a list of arguments and never through a shell, and only for as
//! long as the clock allows.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use unica_model::puzzle::{Effort, Stop};
use unica_model::sync::lock;

use crate::scratch::Scratch;

const LARGEST_OUTPUT: u64 = 256 << 20;
const TOO_MUCH_OUTPUT: &str = "it wrote over 256 MB";
/// The end of a program is noticed within its running time divided by this number.
const POLLING_ERROR: u32 = 50;

/// A program and all that it starts: a process group on Unix, a job object on Windows.
type Group = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// The programs that are running. A thread that needs both locks takes this one before a group's.
static RUNNING: Mutex<Vec<Group>> = Mutex::new(Vec::new());

/// A program and its arguments. `{input}` stands for a file with its input, which otherwise comes on
/// standard input, and `{output}` for a file that it writes in place of standard output.
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<String>,
    /// The file that the first word names.
    file: PathBuf,
}

pub struct Finished {
    pub status: ExitStatus,
    /// What it wrote to standard output.
    pub printed: Vec<u8>,
    /// What it wrote to `{output}`, if its command has that.
    written: Option<Vec<u8>>,
    /// The last line on standard error.
    pub complaint: String,
}

impl Finished {
    /// Gives the program's answer.
    pub fn output(&self) -> &[u8] {
        self.written.as_ref().unwrap_or(&self.printed)
    }
}

impl Program {
    /// Takes a program's name and its arguments. Fails unless the program is installed.
    pub fn new(words: Vec<String>) -> Result<Program, String> {
        let name = words.first().ok_or("the command is empty")?;
        // This file is the one to start. Windows by itself looks in other places, and tries no extension but `.exe`.
        let file = which::which(name).map_err(|_| format!("the program {name} is not installed"))?;
        Ok(Program { words, file })
    }

    /// Takes a command as it would be typed on this system.
    pub fn from_line(line: &str) -> Result<Program, String> {
        Program::new(if cfg!(windows) {
            windows_words(line)?
        } else {
            shell_words::split(line).map_err(|error| error.to_string())?
        })
    }

    pub fn name(&self) -> &str {
        &self.words[0]
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Runs the program on `input`. Each of `values` replaces its placeholder in the arguments.
    pub fn run(&self, input: &[u8], values: &[(&str, &str)], effort: &mut Effort) -> Result<Finished, Stop> {
        effort.clock.check()?;
        effort.launches = effort.launches.saturating_add(1);
        self.try_to_run(input, values, effort).map_err(|error| match effort.clock.check() {
            Ok(()) => effort.fail(format!("{}: {error}", self.name())),
            Err(stop) => stop,
        })
    }

    fn try_to_run(&self, input: &[u8], values: &[(&str, &str)], effort: &Effort) -> io::Result<Finished> {
        let scratch = Scratch::temporary()?;
        let [input_file, output_file] = ["input", "output"].map(|name| scratch.path().join(name));
        // No handle stays open on these, since Windows would deny them to a program that does not share its files.
        fs::write(&input_file, input)?;
        fs::write(&output_file, "")?;
        let (standard_output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let paths = [&input_file, &output_file].map(|path| path.to_string_lossy());
        let values = [values, &[("{input}", &paths[0]), ("{output}", &paths[1])]].concat();
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (placeholder, value)| word.replace(placeholder, value))
        };

        let mut command = Command::new(&self.file);
        command
            .args(self.words[1..].iter().map(fill))
            .stdin(File::open(&input_file)?)
            .stdout(standard_output.try_clone()?)
            .stderr(errors.try_clone()?);
        let (running, started) = (Running::start(command)?, Instant::now());
        let status = loop {
            if let Some(status) = running.try_wait()? {
                break status;
            }
            effort.clock.check().map_err(io::Error::other)?;
            if [standard_output.metadata(), errors.metadata(), output_file.metadata()]
                .iter()
                .any(|file| file.as_ref().is_ok_and(|file| file.len() > LARGEST_OUTPUT))
            {
                return Err(io::Error::other(TOO_MUCH_OUTPUT));
            }
            std::thread::sleep((started.elapsed() / POLLING_ERROR).min(Duration::from_millis(10)));
        };
        let has_own_file = self.words.iter().any(|word| word.contains("{output}"));
        let written = if has_own_file { Some(content(File::open(&output_file)?)?) } else { None };
        let complaint = String::from_utf8_lossy(&content(errors)?)
            .lines()
            .last()
            .unwrap_or_default()
            .chars()
            .take(200)
            .collect();
        Ok(Finished { status, printed: content(standard_output)?, written, complaint })
    }
}

/// Splits at the spaces outside quotes. A backslash is a part of a path, and so is an apostrophe within a word.
fn windows_words(line: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        if quote == Some(character) {
            quote = None;
        } else if quote.is_none() && (character == '"' || character == '\'' && word.is_none()) {
            quote = Some(character);
            word.get_or_insert_default();
        } else if quote.is_none() && character.is_whitespace() {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    if quote.is_some() { Err("missing closing quote".to_owned()) } else { Ok(words) }
}

fn content(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A program may have ended before its output was measured, and a part must not pass for the whole.
    if file.metadata()?.len() > LARGEST_OUTPUT {
        return Err(io::Error::other(TOO_MUCH_OUTPUT));
    }
    file.rewind()?;
    file.take(LARGEST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
}

/// A program that is ended, with all that it started, when this is dropped.
struct Running(Group);

impl Running {
    fn start(command: Command) -> io::Result<Running> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&RUNNING);
        let group = Arc::new(Mutex::new(command.spawn()?));
        running.push(Arc::clone(&group));
        Ok(Running(group))
    }

    /// Polls the leader alone, since a job object reports no exit until all of its processes have ended.
    fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        lock(&self.0).inner_mut().try_wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut running = lock(&RUNNING);
        running.retain(|group| !Arc::ptr_eq(group, &self.0));
        let mut group = lock(&self.0);
        // This fails if the whole group has ended by itself.
        let _ = group.start_kill();
        drop(running);

        // The leader may have left its group. Once it is reaped, its id may be that of another process.
        let leader = group.inner_mut();
        if let Ok(None) = leader.try_wait() {
            let _ = (leader.start_kill(), leader.wait());
        }
    }
}

/// Kills all running programs, which our signals do not reach in their own groups. The caller must be about
/// to exit: the lock is never released, so no program can start or be reported as failed from here on.
pub fn end_all() {
    let running = lock(&RUNNING);
    for group in running.iter() {
        let _ = lock(group).start_kill();
    }
    std::mem::forget(running);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let line = r#""C:\Program Files\kissat.exe" -q  \\host\O'Neil\ --to="D:\a b\" 'x y' """#;
        assert_eq!(
            windows_words(line).unwrap(),
            [r"C:\Program Files\kissat.exe", "-q", r"\\host\O'Neil\", r"--to=D:\a b\", "x y", ""]
        );
        assert!(windows_words(r#""C:\open"#).is_err());
    }
}
