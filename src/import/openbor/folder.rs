//! A folder on disk, looked into without regard to letter case.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::import::source::is_within;

/// A folder's entries by lower-case name, each with its real name and whether it is a link.
type Entries = HashMap<String, (OsString, bool)>;

pub struct Folder {
    pub root: PathBuf,
    listed: Mutex<HashMap<PathBuf, Arc<Entries>>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), listed: Mutex::default() }
    }

    /// Where a lower-case relative path leads, unless that is nowhere or through a link to outside.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        path.split('/').try_fold(self.root.clone(), |mut found, part| {
            let entries = self.entries(&found);
            let (name, link) = entries.get(part)?;
            found.push(name);
            (!link || is_within(&found, here(&self.root))).then_some(found)
        })
    }

    /// The lower-case names at its top that end so, in order.
    pub fn names_ending(&self, ending: &str) -> Vec<String> {
        let mut names: Vec<_> = self.entries(&self.root).keys().filter(|it| it.ends_with(ending)).cloned().collect();
        names.sort();
        names
    }

    fn entries(&self, folder: &Path) -> Arc<Entries> {
        let listed = || self.listed.lock().expect("no thread panics while it holds the lock");
        if let Some(entries) = listed().get(folder) {
            return Arc::clone(entries);
        }
        let found = here(folder).read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> =
            found.map(|it| (it.file_name(), it.file_type().is_ok_and(|it| it.is_symlink()))).collect();
        // Of two names that differ only in case, the same one must win on every machine.
        names.sort();
        let entries = names.into_iter().map(|entry| (entry.0.to_string_lossy().to_lowercase(), entry)).collect();
        Arc::clone(listed().entry(folder.to_owned()).or_insert(Arc::new(entries)))
    }
}

/// The parent of a bare file name is the empty path, which the system does not take for the current folder.
fn here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
