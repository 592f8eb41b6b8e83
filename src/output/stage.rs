//! The hidden folder in which files are written until they are whole, and the lock that keeps other writers out.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::failure::{not_ours, refusal, unwritten};
use super::manifest::MANIFEST;
use crate::Result;

pub(super) const STAGE: &str = ".guardbreak-partial";
/// In the stage: the files of rows that are whole, and how far the run had come.
pub(super) const CHECKPOINT: &str = "checkpoint.json";
const LOCK: &str = "lock";

/// The right to write in a folder. Dropped, it leaves nothing there, unless it has a checkpoint or a whole result.
pub(crate) struct Stage {
    pub(super) folder: PathBuf,
    pub(super) hidden: PathBuf,
    lock: Option<File>,
}

impl Stage {
    /// Makes the folder if need be.
    pub fn claim(folder: &Path) -> Result<Self> {
        let (path, failed) = (folder.join(STAGE), unwritten(folder));
        let busy =
            || refusal(folder, "another run is writing to this folder").help("wait for it, or use another folder");
        let entries = fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path());
        if let Some(link) = [path.clone()].into_iter().chain(entries).find(|it| it.is_symlink()) {
            return Err(not_ours(&link));
        }
        fs::create_dir_all(&path).map_err(&failed)?;
        let lock = match File::options().write(true).create(true).truncate(false).open(path.join(LOCK)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(busy()),
            lock => lock.map_err(&failed)?,
        };
        // A file system without locks is no reason to refuse a run.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || lock.metadata().map_err(failed)?.len() > 0 {
            return Err(busy());
        }
        Ok(Self { folder: folder.to_owned(), hidden: path, lock: Some(lock) })
    }

    /// Where a file of a result is while it is written.
    pub(super) fn draft(&self, file: &str) -> PathBuf {
        self.hidden.join(draft_name(file))
    }

    /// Writes a file so that a reader sees the old one or the new one, and never a part.
    pub(super) fn put(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let draft = self.hidden.join("draft");
        write_whole(&draft, bytes).map_err(unwritten(&self.folder))?;
        fs::rename(draft, path).map_err(unwritten(path))
    }

    /// Removes all but the lock. The checkpoint goes before the files that it stands for.
    pub(super) fn clear(&self) -> io::Result<()> {
        unless_gone(fs::remove_file(self.hidden.join(CHECKPOINT)))?;
        for entry in fs::read_dir(&self.hidden)? {
            match entry?.path() {
                path if path.ends_with(LOCK) => {}
                path if path.is_dir() => fs::remove_dir_all(path)?,
                path => fs::remove_file(path)?,
            }
        }
        Ok(())
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let Some(lock) = self.lock.take() else { return };
        if ![MANIFEST, CHECKPOINT].iter().any(|file| self.hidden.join(file).try_exists().unwrap_or(true)) {
            self.clear().ok();
            // Another run may have opened the file already. Its length tells that run that it locks nothing now.
            fs::remove_file(self.hidden.join(LOCK)).and_then(|()| lock.set_len(1)).ok();
        }
        // To close it is not enough while a process that another thread is starting has a copy.
        lock.unlock().ok();
        drop(lock);
        // This fails, as it should, while anything is left in there.
        fs::remove_dir(&self.hidden).ok();
    }
}

/// Drafts lie side by side, under names that no search for tables finds.
pub(super) fn draft_name(file: &str) -> String {
    file.replace('%', "%25").replace('/', "%2F") + ".partial"
}

/// Writes a file and waits for the disk, which may only then turn out to be full.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

pub(super) fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
