//! Where a game's files are.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kept::Kept;
use super::tape::Tape;
use crate::error::{Error, Place, Result};

/// A file or a folder of a game, on disk or in memory.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) location: Location,
    pub(super) settings: String,
    /// The one file that is meant among those in memory. The others lie beside it.
    pub(super) focus: Option<String>,
    /// It was found in a folder, and is a link to somewhere else.
    pub(super) leads_outside: bool,
    /// The game that was read from it, and its place among that game's sources.
    pub(super) kept: Option<(Arc<Kept>, usize)>,
    /// Takes down what is asked of it; or, if it is packed, has the answers.
    pub(super) tape: Option<Arc<Tape>>,
}

#[derive(Clone, Debug)]
pub(super) enum Location {
    Disk(PathBuf),
    Memory {
        name: String,
        files: Vec<(String, Arc<[u8]>)>,
    },
    /// Only its name is left.
    Packed(String),
}

impl Source {
    pub(super) fn at(location: Location) -> Self {
        Self { location, settings: String::new(), focus: None, leads_outside: false, kept: None, tape: None }
    }

    /// Another place that was reached from this one.
    fn beside(&self, location: Location) -> Self {
        Self { tape: self.tape.clone(), ..Self::at(location) }
    }

    /// An OpenBOR mod's folder or `.pak`, a `rules.ini`, a `PRJ_*` table, or a roster.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self::at(Location::Disk(path.into()))
    }

    /// A folder of files by their paths, such as `data/models.txt` or `rules.ini`.
    pub fn memory<P: Into<String>, B: AsRef<[u8]>>(name: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.as_ref().into())).collect();
        Self::at(Location::Memory { name: name.to_owned(), files })
    }

    /// One file in memory.
    pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self { focus: Some(name.to_owned()), ..Self::memory("", [(name, bytes)]) }
    }

    /// Adds a global setting, as if the line `name value` closed an OpenBOR source's model list.
    #[must_use]
    pub fn with_setting(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.settings += &format!("{name} {value}\n");
        Self { kept: None, ..self }
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        matches!(self.location, Location::Disk(_))
    }

    /// Its path, as the user would type it.
    pub fn name(&self) -> String {
        match (&self.location, &self.focus) {
            (Location::Disk(path), _) => path.display().to_string(),
            (Location::Memory { name, .. }, None) | (Location::Packed(name), _) => name.clone(),
            (Location::Memory { name, .. }, Some(file)) => below(name, file),
        }
    }

    /// The last part of its path, in lower case.
    pub fn file_name(&self) -> String {
        Path::new(&self.name()).file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// What follows the last dot of a file's name, in lower case. A folder has none.
    pub fn extension(&self) -> String {
        let name = self.file_name();
        name.rsplit_once('.').filter(|_| !self.is_folder()).map_or("", |(_, extension)| extension).to_owned()
    }

    /// Whether it is a folder. What does not exist counts as a file.
    pub fn is_folder(&self) -> bool {
        let is_folder = match &self.location {
            Location::Disk(path) => path.is_dir(),
            Location::Memory { .. } => self.focus.is_none(),
            Location::Packed(_) => self.recall("is folder", "").unwrap_or(false),
        };
        self.note("is folder", "", is_folder)
    }

    /// The files at the top of a folder, in the order of their names. A file gives itself.
    pub fn files(&self) -> Vec<Self> {
        let mut files: Vec<_> = match &self.location {
            _ if !self.is_folder() => vec![self.clone()],
            Location::Disk(path) => {
                let paths = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
                let file = |file: PathBuf| Self {
                    leads_outside: file.is_symlink() && !is_within(&file, path),
                    ..self.beside(Location::Disk(file))
                };
                paths.filter(|path| path.is_file()).map(file).collect()
            }
            Location::Packed(_) => {
                let names: Vec<_> = self.recall("files", "").unwrap_or_default();
                names.into_iter().map(|name| self.beside(Location::Packed(name))).collect()
            }
            Location::Memory { files, .. } => {
                files.iter().filter(|(path, _)| !path.contains('/')).map(|(path, _)| self.join(path)).collect()
            }
        };
        files.sort_by_cached_key(|file| (file.file_name(), file.name()));
        self.note("files", "", Vec::from_iter(files.iter().map(Self::name)));
        files
    }

    /// What a relative path leads to, from a folder or from the folder that a file is in.
    #[must_use]
    pub fn join(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        let found = self.follow(&relative);
        self.note("join", &relative, found.name());
        found
    }

    fn follow(&self, relative: &str) -> Self {
        let (name, files) = match &self.location {
            Location::Disk(path) if path.is_dir() => return self.beside(Location::Disk(path.join(relative))),
            Location::Disk(path) => return self.beside(Location::Disk(path.parent().unwrap_or(path).join(relative))),
            Location::Packed(_) => {
                return self.beside(Location::Packed(self.recall("join", relative).unwrap_or_else(|| relative.into())));
            }
            Location::Memory { name, files } => (name, files),
        };
        let mut parts: Vec<_> = self.focus.iter().flat_map(|file| file.split('/')).collect();
        parts.pop();
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        let (path, folder) = (parts.join("/"), parts.iter().map(|part| format!("{part}/")).collect::<String>());
        let inside = files.iter().filter_map(|(it, bytes)| Some((it.strip_prefix(&folder)?.to_owned(), bytes.clone())));
        let (location, focus) = match Vec::from_iter(inside) {
            files if files.is_empty() => (self.location.clone(), Some(path)),
            files => (Location::Memory { name: below(name, &path), files }, None),
        };
        Self { focus, ..self.beside(location) }
    }

    /// A file's bytes, unless it has more than `limit_mib` mebibytes.
    pub fn bytes(&self, limit_mib: u64) -> Result<Vec<u8>> {
        let refusal = |cause: String| Error::new(cause).at(Place::file(self.name()));
        let too_large =
            || refusal(format!("it is larger than {limit_mib} MB")).help("check that this is the right file");
        let (mut bytes, limit) = (Vec::new(), limit_mib << 20);
        let read = match &self.location {
            Location::Disk(_) if self.leads_outside => {
                let help = "put the file itself there, or name it with --source";
                return Err(refusal("it is a link to a file outside its folder".into()).help(help));
            }
            Location::Disk(path) => match path.metadata() {
                // A pipe can keep its reader waiting for ever, and cannot be read twice.
                Ok(found) if !found.is_file() => {
                    return Err(refusal("it is a folder, a pipe or a device".into()).help("name a saved file"));
                }
                Ok(found) if found.len() > limit => return Err(too_large()),
                _ => File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)),
            },
            Location::Memory { files, .. } => match files.iter().find(|(path, _)| Some(path) == self.focus.as_ref()) {
                Some((_, found)) => found.take(limit + 1).read_to_end(&mut bytes),
                None => Err(std::io::ErrorKind::NotFound.into()),
            },
            Location::Packed(_) => {
                let found: Option<Vec<u8>> = self.recall("bytes", "");
                found.ok_or(std::io::ErrorKind::NotFound.into()).and_then(|found| (&found[..]).read_to_end(&mut bytes))
            }
        };
        read.map_err(|cause| refusal(format!("cannot read it: {cause}")).help("check the path and its permissions"))?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok(self.note("bytes", "", bytes))
    }

    /// A file's text: UTF-8, or whatever its byte-order mark says.
    pub fn text(&self, limit_mib: u64) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(limit_mib)?).0.into_owned())
    }
}

/// Whether a path is still in a folder once all links have been followed.
pub(super) fn is_within(path: &Path, folder: &Path) -> bool {
    matches!((path.canonicalize(), folder.canonicalize()), (Ok(path), Ok(folder)) if path.starts_with(&folder))
}

fn below(folder: &str, path: &str) -> String {
    [folder, path].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}
