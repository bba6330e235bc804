//! Where input comes from.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use unica_model::Refusal;
use unica_model::format::read::Bytes;
use unica_solve::scratch::Scratch;

use super::{Console, Level};

#[derive(Clone)]
pub enum Source {
    StandardInput,
    File(PathBuf),
    /// A grid on the command line.
    Typed(String),
    /// A pipe whose bytes were copied to a temporary file, so that they can be read again.
    Spooled(Arc<Spool>),
}

pub struct Spool {
    pipe: Source,
    folder: Scratch,
}

impl Spool {
    fn path(&self) -> PathBuf {
        self.folder.path().join("input")
    }
}

impl Source {
    /// Takes the argument for a file, unless no file has this name and it looks more like a grid.
    pub fn from_argument(argument: &OsStr) -> Source {
        match argument.to_str().filter(|text| looks_like_grid(text)) {
            Some(grid) if !Path::new(argument).exists() => Source::Typed(grid.to_owned()),
            _ => Source::from_path(Path::new(argument)),
        }
    }

    pub fn from_path(path: &Path) -> Source {
        if path == Path::new("-") { Source::StandardInput } else { Source::File(path.to_owned()) }
    }

    /// Gives the argument that names it on the command line.
    pub fn argument(&self) -> OsString {
        match self {
            Source::StandardInput => "-".into(),
            Source::File(path) => path.into(),
            Source::Typed(text) => text.into(),
            Source::Spooled(spool) => spool.pipe.argument(),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Source::StandardInput => "stdin".to_owned(),
            Source::File(path) => path.display().to_string(),
            Source::Typed(_) => "argument".to_owned(),
            Source::Spooled(spool) => spool.pipe.name(),
        }
    }

    pub fn open(&self, console: &dyn Console) -> io::Result<Bytes> {
        Ok(match self {
            Source::StandardInput => {
                if io::stdin().is_terminal() {
                    console.tell(Level::Notice, "Reading standard input; end it with Ctrl-D.");
                }
                Box::new(io::stdin())
            }
            Source::File(path) => Box::new(File::open(path)?),
            Source::Typed(text) => Box::new(Cursor::new(text.clone())),
            Source::Spooled(spool) => Box::new(File::open(spool.path())?),
        })
    }

    /// Reads a pipe to its end, and gives a source that has the same name and bytes as often as it is opened.
    pub fn spooled(&self, console: &dyn Console) -> Result<Source, Refusal> {
        let temporary = |error| Refusal::unwritable("a temporary file", error);
        let spool = Spool { pipe: self.clone(), folder: Scratch::temporary().map_err(temporary)? };
        let mut copy = File::create(spool.path()).map_err(temporary)?;
        (self.open(console).and_then(|mut bytes| io::copy(&mut bytes, &mut copy)))
            .map_err(|error| Refusal::unreadable(format!("{} into a temporary file", self.name()), error))?;
        Ok(Source::Spooled(Arc::new(spool)))
    }

    /// Whether this is the regular file that `handle` has open.
    pub fn is(&self, handle: &Handle) -> bool {
        match self {
            Source::StandardInput => Handle::stdin().is_ok_and(|own| own == *handle),
            // Opening a named pipe just to compare it would disturb its writer.
            Source::File(path) => path.is_file() && Handle::from_path(path).is_ok_and(|own| own == *handle),
            Source::Typed(_) => false,
            Source::Spooled(spool) => spool.pipe.is(handle),
        }
    }

    pub fn length(&self) -> Option<u64> {
        match self {
            Source::StandardInput => None,
            Source::File(path) => path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()),
            Source::Typed(text) => Some(text.len() as u64),
            Source::Spooled(spool) => Source::File(spool.path()).length(),
        }
    }
}

/// The test is lenient, so that a mistyped grid is told what is wrong with it and is not taken for a missing file.
fn looks_like_grid(text: &str) -> bool {
    let is_symbol =
        |c: char| c.is_ascii_digit() || matches!(c.to_ascii_lowercase(), 'a'..='p' | '.' | '_' | '*' | 'x');
    let strangers =
        text.chars().filter(|&c| !is_symbol(c) && !c.is_whitespace() && !"|+-".contains(c)).count();
    let symbols = text.chars().filter(|&c| is_symbol(c)).count();
    let is_link_or_json = text.contains("://") || text.starts_with(['[', '{']) && text.ends_with([']', '}']);
    let length = text.chars().count();
    let is_in_letters =
        length >= 16 && length.isqrt().pow(2) == length && 4 * text.matches('.').count() >= length;
    is_link_or_json
        || unica_model::format::read::has_puzzle(text)
        || is_in_letters
        || symbols >= 16 && strangers <= symbols / 36 && !text.contains(['/', '\\'])
}
