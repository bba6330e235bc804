//! A file that is still being written. It is called `NAME.partial` until it is complete, so it can
//! neither pass for a result nor destroy the one before.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use unica_model::Refusal;
use unica_model::sync::lock;
use unica_model::words::counted;
use xxhash_rust::xxh3::Xxh3;

use super::checkpoint::Checkpoint;

/// A run that is killed outright does again what it wrote in this last stretch.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(1);

/// The draft that Ctrl-C must leave in order.
static CURRENT: Mutex<Weak<Mutex<Draft>>> = Mutex::new(Weak::new());

pub struct Draft {
    file: File,
    complete: PathBuf,
    /// The length and the digest are those of all that has been written.
    length: u64,
    digest: Xxh3,
    /// The checkpoint describes the file up to the last whole batch.
    checkpoint: Option<Checkpoint>,
    saved: Option<(File, Instant)>,
    /// Until the draft is restarted or resumed, the files are an earlier run's.
    is_own: bool,
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Names the files for the rows so far, for the checkpoint, and for a workbook or an archive while it is packed.
pub(crate) fn companions(complete: &Path) -> [PathBuf; 3] {
    [".partial", ".resume", ".packing"].map(|suffix| with_suffix(complete, suffix))
}

fn open_locked(complete: &Path) -> io::Result<File> {
    let [partial, ..] = companions(complete);
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&partial)?;
    // Where the file system has no locks, nothing better can be done than to go on.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::other("another run is writing it"));
    }
    if let Ok(existing) = complete.metadata() {
        file.set_permissions(existing.permissions())?;
    }
    Ok(file)
}

/// The name keeps its extensions, so that the run which is set aside can go on under it.
fn unused_name(complete: &Path) -> PathBuf {
    let named = |number: u64| {
        let mut name = OsString::from(format!("unfinished-{number}-"));
        name.push(complete.file_name().unwrap_or_default());
        complete.with_file_name(name)
    };
    let is_unused = |path: &PathBuf| !path.exists() && !companions(path).iter().any(|path| path.exists());
    (1..).map(named).find(is_unused).expect("a folder holds finitely many files")
}

/// Waits until the data is on the disk, where the file system offers that.
fn sync(file: &File) -> io::Result<()> {
    // On macOS, network and FUSE mounts answer with ENOTTY or ENOTSUP.
    let is_not_offered = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && matches!(error.raw_os_error(), Some(25 | 45))
    };
    file.sync_data().or_else(|error| if is_not_offered(&error) { Ok(()) } else { Err(error) })
}

impl Draft {
    /// Leaves an earlier draft as it is, until [`Self::restart`] or [`Self::resume`].
    pub fn open(complete: &Path) -> io::Result<Arc<Mutex<Draft>>> {
        let draft = Draft {
            file: open_locked(complete)?,
            complete: complete.to_owned(),
            length: 0,
            digest: Xxh3::new(),
            checkpoint: None,
            saved: None,
            is_own: false,
        };
        let draft = Arc::new(Mutex::new(draft));
        *lock(&CURRENT) = Arc::downgrade(&draft);
        Ok(draft)
    }

    /// Empties the file. What an earlier run had finished is first set aside, and the name of that run's output
    /// is then returned.
    pub fn restart(&mut self) -> io::Result<Option<PathBuf>> {
        let [partial, resume, _] = companions(&self.complete);
        let has_no_record = self.earlier().is_ok_and(|earlier| earlier.is_some_and(|it| it.input.count == 0));
        if has_no_record || self.file.metadata()?.len() == 0 {
            remove_if_there(&resume)?;
            self.file.set_len(0)?;
            self.is_own = true;
            return Ok(None);
        }
        let aside = unused_name(&self.complete);
        let [partial_aside, resume_aside, _] = companions(&aside);
        fs::rename(partial, partial_aside)?;
        if resume.exists() {
            fs::rename(resume, resume_aside)?;
        }
        (self.file, self.length, self.digest) = (open_locked(&self.complete)?, 0, Xxh3::new());
        self.is_own = true;
        Ok(Some(aside))
    }

    /// The checkpoint of an earlier run, if there is one.
    pub fn earlier(&self) -> Result<Option<Checkpoint>, String> {
        Checkpoint::read(&companions(&self.complete)[1])
    }

    /// Goes on after what `checkpoint` describes, if that is what the file holds.
    pub fn resume(&mut self, checkpoint: &Checkpoint) -> io::Result<()> {
        self.length = io::copy(&mut (&self.file).take(checkpoint.output.count), &mut self.digest)?;
        if (self.length, self.digest.digest()) != (checkpoint.output.count, checkpoint.output.digest) {
            return Err(io::Error::other("the partial file has changed"));
        }
        (self.checkpoint, self.is_own) = (Some(checkpoint.clone()), true);
        self.file.set_len(self.length)
    }

    pub fn write(&mut self, bytes: &[u8], checkpoint: Option<Checkpoint>) -> io::Result<()> {
        // A full disk must not leave half a row.
        self.file.write_all(bytes).inspect_err(|_| _ = self.file.set_len(self.length))?;
        self.length += bytes.len() as u64;
        self.digest.update(bytes);
        if let Some(mut checkpoint) = checkpoint {
            (checkpoint.output.count, checkpoint.output.digest) = (self.length, self.digest.digest());
            self.checkpoint = Some(checkpoint);
        }
        if self.saved.as_ref().is_none_or(|(_, at)| at.elapsed() >= BETWEEN_CHECKPOINTS) {
            self.save()
        } else {
            Ok(())
        }
    }

    /// Saves the checkpoint in one write that covers the one before, so that a kill cannot tear it.
    fn save(&mut self) -> io::Result<()> {
        let Some(checkpoint) = &self.checkpoint else { return Ok(()) };
        // After a power cut, a checkpoint must not describe rows that never reached the disk.
        if checkpoint.input.count > 0 {
            sync(&self.file)?;
        }
        let open =
            || File::options().write(true).create(true).truncate(false).open(&companions(&self.complete)[1]);
        let mut file = self.saved.take().map_or_else(open, |(file, _)| Ok(file))?;
        let room = file.metadata()?.len() as usize;
        let mut json = checkpoint.to_json().into_bytes();
        json.resize(json.len().max(room), b' ');
        file.rewind()?;
        file.write_all(&json)?;
        self.saved = Some((file, Instant::now()));
        Ok(())
    }

    /// Leaves a run that will not be complete in order, and says what is left of it.
    pub fn abandon(&mut self) -> Option<String> {
        let [partial, _, packing] = companions(&self.complete);
        if !self.is_own {
            return None;
        } else if self.checkpoint.as_ref().map_or(self.length, |checkpoint| checkpoint.input.count) == 0 {
            // A partial file that stays does no harm.
            _ = self.discard();
            return None;
        }
        // Without a newer checkpoint, the one before still holds.
        let _ = (self.save(), remove_if_there(&packing));
        match &self.checkpoint {
            Some(checkpoint) => Some(format!(
                "{} holds {}; the same command goes on from there",
                partial.display(),
                counted(checkpoint.input.count, "finished record")
            )),
            None => Some(format!("{} holds what was finished", partial.display())),
        }
    }

    /// Whether finishing would replace a file that holds something.
    pub fn would_replace(&self) -> bool {
        self.complete.metadata().is_ok_and(|earlier| earlier.len() > 0)
    }

    pub fn discard(&mut self) -> io::Result<()> {
        (self.checkpoint, self.is_own) = (None, false);
        companions(&self.complete).iter().try_for_each(|path| remove_if_there(path))
    }

    /// Opens the rows for reading, and creates a file to pack them into.
    pub fn unpacked(&self) -> io::Result<(BufReader<File>, File)> {
        let [.., packing] = companions(&self.complete);
        let packed = File::create(packing)?;
        packed.set_permissions(self.file.metadata()?.permissions())?;
        // On Windows and CIFS, the lock would forbid a handle that is opened anew to read.
        let mut rows = self.file.try_clone()?;
        rows.rewind()?;
        Ok((BufReader::new(rows), packed))
    }

    /// Gives the file, or the one that it was `packed` into, its name.
    pub fn finish(&mut self, packed: Option<File>) -> io::Result<()> {
        let [partial, _, packing] = companions(&self.complete);
        // Without the sync, a power cut could leave the new name on an empty file.
        sync(packed.as_ref().unwrap_or(&self.file))?;
        fs::rename(if packed.is_some() { packing } else { partial }, &self.complete)?;
        self.discard()
    }
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Stops between two writes, for a process that is about to end. No write happens while `end` runs, and it is
/// told what is left of the output.
pub fn interrupt(end: impl FnOnce(Option<String>)) {
    let current = lock(&CURRENT).upgrade();
    let mut draft = current.as_deref().map(lock);
    end(draft.as_mut().and_then(|draft| draft.abandon()));
}

/// Writes a small file of its own, which has its name only when it is whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let [partial, ..] = companions(path);
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    written.map_err(|error| Refusal::unwritable(path.display(), error))
}
