//! Where data goes: standard output, or a file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Failure;
use super::input::Source;

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// In lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.path()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// Whether a person is looking at the output.
    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    pub fn open(&self, inputs: &[Source]) -> Result<Output, Failure> {
        Output::open(self.path(), inputs)
    }
}

pub(super) struct Output {
    name: String,
    writer: Box<dyn Write + Send>,
    /// The name that the file has while it is written, and the one that it gets then.
    renaming: Option<(PathBuf, PathBuf)>,
    is_terminal: bool,
}

impl Output {
    /// Opens `path`, or else standard output. It refuses to write over any of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Source]) -> Result<Output, Failure> {
        let Some(path) = path else {
            let name = "standard output".to_owned();
            spare(inputs, &name, Handle::stdout())?;
            return Ok(Output {
                name,
                writer: Box::new(io::stdout()),
                renaming: None,
                is_terminal: io::stdout().is_terminal(),
            });
        };
        let name = path.display().to_string();
        let failed = |error| write_failure(&name, error);
        let existing = path.metadata().ok();
        // A device or a pipe cannot be replaced, and neither can an alias such as /dev/stdout.
        if existing.as_ref().is_some_and(|file| {
            !file.is_file() || path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"))
        }) {
            let file = File::options().append(true).open(path).map_err(failed)?;
            return Ok(Output {
                name,
                is_terminal: file.is_terminal(),
                writer: Box::new(file),
                renaming: None,
            });
        }

        // Write through a symbolic link, and do not replace it.
        let complete =
            if existing.is_some() { path.canonicalize().map_err(failed)? } else { path.to_owned() };
        let mut partial = complete.clone().into_os_string();
        partial.push(".partial");
        for target in [&complete, Path::new(&partial)].into_iter().filter(|target| target.is_file()) {
            spare(inputs, &target.display().to_string(), Handle::from_path(target))?;
            // Renaming would get past a file's write protection.
            File::options().append(true).open(target).map_err(failed)?;
        }
        let file = File::create(&partial).map_err(failed)?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions()).map_err(failed)?;
        }
        Ok(Output {
            name,
            writer: Box::new(file),
            renaming: Some((partial.into(), complete)),
            is_terminal: false,
        })
    }

    /// For a command whose results are files of their own.
    pub fn nowhere() -> Output {
        Output { name: String::new(), writer: Box::new(io::sink()), renaming: None, is_terminal: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.writer.write_all(bytes).and_then(|()| self.writer.flush());
        written.map_err(|error| write_failure(&self.name, error))
    }

    /// Gives the file its name. If this is never called, what was written stays in `NAME.partial`.
    pub fn finish(self) -> Result<(), Failure> {
        drop(self.writer);
        let renamed = self.renaming.map_or(Ok(()), |(partial, complete)| fs::rename(partial, complete));
        renamed.map_err(|error| write_failure(&self.name, error))
    }

    /// Writes all of the output at once.
    pub fn complete(mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.write(bytes)?;
        self.finish()
    }
}

/// Shows styled text on the terminal, without the styles where the user has turned them off.
pub(super) fn show(text: &str) -> Result<(), Failure> {
    anstream::stdout().write_all(text.as_bytes()).map_err(|error| write_failure("standard output", error))
}

/// Makes a folder for numbered results. One that has some already is refused, since those of two
/// runs could not be told apart.
pub(super) fn prepare_folder(folder: &Path) -> Result<(), Failure> {
    let name = folder.display().to_string();
    let entries = fs::create_dir_all(folder)
        .and_then(|()| folder.read_dir())
        .map_err(|error| write_failure(&name, error))?;
    let is_numbered =
        |path: &PathBuf| path.file_stem().and_then(|stem| stem.to_str()?.parse::<u64>().ok()).is_some();
    match entries.flatten().map(|entry| entry.path()).filter(is_numbered).min() {
        Some(earlier) => {
            Err(format!("{} is already there; choose a new folder, or empty this one", earlier.display())
                .into())
        }
        None => Ok(()),
    }
}

fn spare(inputs: &[Source], name: &str, target: io::Result<Handle>) -> Result<(), Failure> {
    let target = target.ok().filter(|target| target.as_file().metadata().is_ok_and(|file| file.is_file()));
    match target.and_then(|target| inputs.iter().find(|input| input.is(&target))) {
        Some(input) => {
            Err(format!("{name} is also the input {}; choose another output", input.name()).into())
        }
        None => Ok(()),
    }
}

pub(super) fn write_failure(name: &str, error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => format!("cannot write to {name}: {error}").into(),
    }
}
