//! Folders of temporary files. They go when they are dropped, and also when a signal ends the process.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use unica_model::sync::lock;

/// A thread that is still at work may add a file while its folder is being removed.
const ATTEMPTS_TO_REMOVE: usize = 5;

/// A folder is made, renamed and removed only under this lock.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes a folder among the system's temporary files, for this user alone.
    pub fn temporary() -> io::Result<Scratch> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Scratch::enter(|| Ok(builder.prefix("unica-").tempdir()?.keep()))
    }

    /// Makes the folder `path`, which must not exist.
    pub fn at(path: PathBuf) -> io::Result<Scratch> {
        Scratch::enter(|| fs::create_dir(&path).map(|()| path))
    }

    fn enter(make: impl FnOnce() -> io::Result<PathBuf>) -> io::Result<Scratch> {
        let mut folders = lock(&FOLDERS);
        let path = make()?;
        folders.push(path.clone());
        Ok(Scratch(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Keeps the folder under a new name.
    pub fn keep_as(self, name: &Path) -> io::Result<()> {
        let mut folders = lock(&FOLDERS);
        fs::rename(&self.0, name)?;
        folders.retain(|folder| *folder != self.0);
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = lock(&FOLDERS);
        if let Some(place) = folders.iter().position(|folder| *folder == self.0) {
            remove(&folders.swap_remove(place));
        }
    }
}

fn remove(folder: &Path) {
    for _ in 0..ATTEMPTS_TO_REMOVE {
        if fs::remove_dir_all(folder).is_ok() {
            return;
        }
    }
}

/// Removes all the folders. The caller must be about to exit: the lock is never released, so from here on no
/// folder is made or kept, and no thread gets to report its files as lost.
pub fn remove_all() {
    let folders = lock(&FOLDERS);
    folders.iter().for_each(|folder| remove(folder));
    std::mem::forget(folders);
}
