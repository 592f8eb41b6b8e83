//! A patch as files: edited copies that can be played, and a unified diff.

use std::path::{Component, Path, PathBuf};

use super::{Original, Patch, diff};
use crate::import::{self, sheet};

/// The folder of the copies.
const EDITED: &str = "edited";
/// The folder of the files that override what could not be edited.
pub(super) const LAYERS: &str = "layers";

/// The files that a [`Patch`] makes.
#[derive(Clone, Debug, Default)]
pub struct Copies {
    /// Each file's path, under `edited/` or `layers/`, and its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The sources of the edited game: the user's own by absolute paths, and these by relative ones.
    pub sources: Vec<String>,
    /// The changes to text files as a unified diff. It is empty if there are none.
    pub diff: Vec<u8>,
    /// The folder in which the diff is applied, with `-p1`, and for which `edited/` stands.
    pub root: PathBuf,
}

impl Patch {
    /// The edited files, laid out as the user's are.
    pub fn copies(&self) -> Copies {
        let is_edited = |file: &String| self.written.edited.contains_key(file);
        // What is only in memory has to be written out to be played.
        let is_copied = |it: &Original| !it.source.is_on_disk() || it.files.keys().any(is_edited);
        let copied = self.originals.iter().filter(|it| is_copied(it));
        let paths = copied.flat_map(|it| it.files.keys().map(|file| parent(&it.home_of(file).0)).chain([it.root()]));
        let root =
            paths.reduce(|a, b| a.components().zip(b.components()).map_while(|(a, b)| (a == b).then_some(a)).collect());
        let mut copies = Copies { root: root.unwrap_or_default(), ..Copies::default() };

        for (index, original) in self.originals.iter().enumerate() {
            let own = absolute(original.source.name());
            // A mod's copy holds only what changed, and is laid on the mod. Any other copy takes its source's place.
            let on_top = original.source.is_on_disk() && import::is_openbor(&original.source);
            if on_top || !is_copied(original) {
                copies.sources.push(own.to_string_lossy().into_owned());
            }
            if is_copied(original) {
                let same = |a: &Path, b: &Path| a.as_os_str().eq_ignore_ascii_case(b);
                let names_the_source = |file: PathBuf| same(&own, &file) || same(&own.join("models.txt"), &file);
                for (file, old) in &original.files {
                    if !on_top || is_edited(file) || names_the_source(absolute(file)) {
                        copies.add(original, file, old, self.written.edited.get(file).map(|new| &new[..]));
                    }
                }
                let copy = if original.source.extension() == "pak" { original.root() } else { own };
                copies.sources.push(format!("{EDITED}/{}", copies.relative(&copy)).trim_end_matches('/').to_owned());
            }
            for (name, (_, text)) in self.written.layers.iter().filter(|(_, (after, _))| *after == index) {
                copies.files.push((format!("{LAYERS}/{name}"), text.clone().into_bytes()));
                copies.sources.push(format!("{LAYERS}/{name}"));
            }
        }
        copies
    }

    /// A file of the game that lies where the copies would go in this folder, if there is one.
    pub fn source_among_copies(&self, folder: &Path) -> Option<&str> {
        let ours = Vec::from_iter([EDITED, LAYERS].iter().filter_map(|it| folder.join(it).canonicalize().ok()));
        let on_disk = self.originals.iter().filter(|it| it.source.is_on_disk()).flat_map(|it| it.files.keys());
        let is_ours = |path: PathBuf| ours.iter().any(|folder| path.starts_with(folder));
        on_disk.map(String::as_str).find(|file| Path::new(file).canonicalize().is_ok_and(is_ours))
    }
}

impl Copies {
    fn add(&mut self, original: &Original, file: &str, old: &[u8], new: Option<&[u8]>) {
        let (home, packed) = original.home_of(file);
        let name = self.relative(&home);
        let path = format!("{EDITED}/{name}");
        if self.files.iter().any(|(known, _)| *known == path) {
            return;
        }
        self.files.push((path, new.unwrap_or(old).to_vec()));
        if let Some(new) = new.filter(|_| !sheet::is_workbook(file)) {
            // A file of an archive comes into being as a loose one, which the engine prefers.
            self.diff.extend(diff::unified(&name, (!packed).then_some(old), new));
        }
    }

    fn relative(&self, path: &Path) -> String {
        // Files on two drives have no folder in common, so each drive's letter becomes one.
        let parts = path.strip_prefix(&self.root).unwrap_or(path).components().filter_map(|part| match part {
            Component::Prefix(drive) => {
                Some(drive.as_os_str().to_string_lossy().replace(|it: char| !it.is_alphanumeric(), ""))
            }
            Component::Normal(name) => Some(name.to_string_lossy().into_owned()),
            _ => None,
        });
        Vec::from_iter(parts).join("/")
    }
}

impl Original {
    fn root(&self) -> PathBuf {
        let path = absolute(self.source.name());
        if self.source.is_folder() { path } else { parent(&path) }
    }

    /// Where one of its files belongs on disk, and whether it is now in an archive.
    fn home_of(&self, file: &str) -> (PathBuf, bool) {
        let path = absolute(file);
        let archive = path.ancestors().skip(1).find(|it| self.source.is_on_disk() && it.is_file());
        match archive.and_then(|archive| path.strip_prefix(archive).ok()) {
            Some(member) => (self.root().join(member), true),
            None => (path, false),
        }
    }
}

fn parent(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

/// The path from the top, with no `..`.
fn absolute(path: impl AsRef<Path>) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::env::current_dir().unwrap_or_default().join(path).components() {
        match part {
            Component::ParentDir if cfg!(windows) => clean = parent(&clean),
            // Elsewhere, the folder above a link is not the one that the link is in.
            Component::ParentDir => clean = parent(&clean.canonicalize().unwrap_or(clean)),
            part => clean.push(part),
        }
    }
    clean
}
