//! Where a game's files are.

use std::path::PathBuf;
use std::sync::Arc;

/// A game's files, on disk or in memory.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) location: Location,
    pub(super) settings: String,
}

#[derive(Clone, Debug)]
pub(super) enum Location {
    Disk(PathBuf),
    Memory { name: String, files: Vec<(String, Arc<[u8]>)> },
}

impl Source {
    /// A mod's folder, its `data` folder, its `models.txt`, a `.pak`, a bare folder of model files, or one such file.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self { location: Location::Disk(path.into()), settings: String::new() }
    }

    /// Files by their paths, such as `data/models.txt`. With no model list, each is a model.
    pub fn memory<P: Into<String>, B: AsRef<[u8]>>(name: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.as_ref().into())).collect();
        Self { location: Location::Memory { name: name.to_owned(), files }, settings: String::new() }
    }

    /// Adds a global setting, as if the line `name value` closed the source's model list.
    #[must_use]
    pub fn with_setting(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.settings += &format!("{name} {value}\n");
        self
    }
}
