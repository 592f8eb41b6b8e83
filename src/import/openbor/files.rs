//! The files of one source or of several layered, found as the engine finds them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::folder::Folder;
use super::pak::{self, Pak};
use super::size::{Intake, MAX_FILE_MIB};
use super::text::Text;
use crate::error::{Error, Place, Result};
use crate::import::source::{Location, Source};
use crate::roster::{Level, Note, SourceHash};

pub const MODEL_LIST: &str = "data/models.txt";

/// A path in lower case with forward slashes, unless it is absolute or climbs out of the source.
pub fn normal(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.trim_matches('"').split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with(['/', '\\']) && !path.contains(':') && !parts.is_empty()).then(|| parts.join("/").to_lowercase())
}

/// How a source says which models it has.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Contents {
    /// By the list at this path.
    List(String),
    /// Each of these files that has an `anim` is one.
    Bare(Vec<String>),
    /// It does not: its files stand in for those of earlier sources.
    Patch,
}

/// One source.
pub struct Layer {
    pub name: String,
    pub contents: Contents,
    pub settings: String,
    source: Source,
    /// The first that has a path supplies it.
    stores: Vec<Store>,
    digests: Mutex<BTreeMap<String, u128>>,
    intake: Intake,
}

enum Store {
    /// A folder that stands for the paths with this beginning.
    Folder(&'static str, Folder),
    Pak(Pak),
    Memory(HashMap<String, (String, Arc<[u8]>)>),
    /// What the source gave when it was packed.
    Packed,
}

impl Layer {
    pub fn open(source: &Source) -> Result<Self> {
        let (name, (stores, contents)) = match &source.location {
            Location::Disk(path) => (path.display().to_string(), on_disk(path)?),
            Location::Memory { name, files } => (name.clone(), in_memory(name, files)),
            Location::Packed(name) => {
                (name.clone(), (vec![Store::Packed], source.recall("contents", "").unwrap_or(Contents::Patch)))
            }
        };
        let (contents, settings, source) =
            (source.note("contents", "", contents), source.settings.clone(), source.clone());
        Ok(Self { name, contents, settings, source, stores, digests: Mutex::default(), intake: Intake::default() })
    }

    /// A digest of each file read so far.
    pub fn hash(&self) -> SourceHash {
        let mut hash = Xxh3::new();
        for (path, digest) in self.digests.lock().expect("no thread panics while it holds the lock").iter() {
            hash.update(path.as_bytes());
            hash.update(&digest.to_le_bytes());
        }
        hash.update(self.settings.as_bytes());
        SourceHash { name: self.name.clone(), hash: format!("{:032x}", hash.digest128()) }
    }

    /// Says so if both an archive and loose files are read, since someone who names the archive may not expect it.
    pub fn mixture(&self) -> Option<Note> {
        let [Store::Folder(_, folder), Store::Pak(pak)] = &self.stores[..] else { return None };
        let message = format!("files in {} take the place of the archive's, as in the engine", folder.root.display());
        Some(Note::new(Level::Info, message).at(Place::file(pak.path.display().to_string())))
    }

    /// The name to show and the text of the file at a [`normal`] path, if this source has it.
    fn read(&self, path: &str) -> Option<Result<(Arc<str>, String)>> {
        let (file, size, fetch) = self.stores.iter().find_map(|store| -> Option<(String, u64, Fetch)> {
            Some(match store {
                Store::Folder(prefix, folder) => {
                    let found = folder.find(path.strip_prefix(prefix)?)?;
                    let size = found.metadata().ok().filter(|it| it.is_file())?.len();
                    (found.display().to_string(), size, Box::new(move || std::fs::read(found)))
                }
                Store::Pak(pak) => {
                    let (offset, size) = *pak.members.get(path)?;
                    (
                        format!("{}/{path}", pak.path.display()),
                        size,
                        Box::new(move || pak::slice(&pak.path, offset, size)),
                    )
                }
                Store::Memory(files) => {
                    let (file, bytes) = files.get(path)?;
                    (file.clone(), bytes.len() as u64, Box::new(|| Ok(bytes.to_vec())))
                }
                Store::Packed => {
                    let (file, bytes): (String, Vec<u8>) = self.source.recall("text", path)?;
                    (file, bytes.len() as u64, Box::new(|| Ok(bytes)))
                }
            })
        })?;
        Some(self.take_in(size, fetch).map_err(|error| error.at(Place::file(&*file))).map(|bytes| {
            self.source.note("text", path, (&file, &bytes));
            let digest = xxh3_128(&bytes);
            self.digests.lock().expect("no thread panics while it holds the lock").insert(path.to_owned(), digest);
            (file.into(), encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        }))
    }

    fn take_in(&self, size: u64, fetch: Fetch) -> Result<Vec<u8>> {
        if size > MAX_FILE_MIB << 20 {
            let error = Error::new(format!("it is larger than {MAX_FILE_MIB} MB"));
            return Err(error.help("check that this is a text file of the mod"));
        }
        self.intake.check()?;
        let bytes =
            fetch().map_err(|cause| Error::new(format!("cannot be read: {cause}")).help("check its permissions"))?;
        self.intake.add(&bytes);
        self.intake.check().map(|()| bytes)
    }
}

type Fetch<'a> = Box<dyn FnOnce() -> std::io::Result<Vec<u8>> + 'a>;

fn in_memory(name: &str, files: &[(String, Arc<[u8]>)]) -> (Vec<Store>, Contents) {
    let named =
        files.iter().filter_map(|(path, bytes)| Some((normal(path)?, (format!("{name}/{path}"), bytes.clone()))));
    let texts: Vec<_> = named.clone().map(|(path, _)| path).filter(|path| path.ends_with(".txt")).collect();
    let listed = texts.iter().any(|path| path == MODEL_LIST);
    (
        vec![Store::Memory(named.collect())],
        if listed { Contents::List(MODEL_LIST.into()) } else { Contents::Bare(texts) },
    )
}

fn on_disk(path: &Path) -> Result<(Vec<Store>, Contents)> {
    let fail = |cause: String| {
        let help = "give a mod's folder, its `data` folder, its `models.txt`, a .pak, or a folder of model files";
        Error::new(cause).at(Place::file(path.display().to_string())).help(help)
    };
    let list = || Contents::List(MODEL_LIST.into());
    let data_in =
        |folder: &Path| Folder::new(folder).find("data").map(|data| Store::Folder("data/", Folder::new(&data)));
    if !path.metadata().map_err(|cause| fail(format!("cannot be opened: {cause}")))?.is_dir() {
        let parent = path.parent().unwrap_or(path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        return if name.ends_with(".pak") && path.is_file() {
            Ok((data_in(parent).into_iter().chain([Store::Pak(Pak::open(path)?)]).collect(), list()))
        } else if name == "models.txt" {
            Ok((vec![Store::Folder("data/", Folder::new(parent))], list()))
        } else if name.ends_with(".txt") {
            Ok((vec![Store::Folder("", Folder::new(parent))], Contents::Bare(vec![name])))
        } else {
            Err(fail("this is not a kind of file that guardbreak reads".into()))
        };
    }
    let folder = Folder::new(path);
    if folder.find("models.txt").is_some() {
        return Ok((vec![Store::Folder("data/", folder)], list()));
    }
    let loose = folder.find(MODEL_LIST).is_some();
    // A source repository often keeps an empty archive beside the real folder.
    let (mut paks, faults): (Vec<_>, Vec<_>) =
        archives(&folder).iter().map(|it| Pak::open(it)).partition(Result::is_ok);
    if paks.len() == 1 {
        return Ok((data_in(path).into_iter().chain([Store::Pak(paks.remove(0)?)]).collect(), list()));
    }
    let contents = match (loose, faults.into_iter().find_map(Result::err)) {
        (true, _) => list(),
        _ if !paks.is_empty() => return Err(fail("this folder has several archives".into()).help("name one .pak")),
        (_, Some(fault)) => return Err(fault),
        _ if folder.find("data").is_some() => Contents::Patch,
        _ => Contents::Bare(folder.names_ending(".txt")),
    };
    Ok((vec![Store::Folder("", folder)], contents))
}

fn archives(folder: &Folder) -> Vec<PathBuf> {
    let within = |it: &Folder| it.names_ending(".pak").iter().filter_map(|name| it.find(name)).collect::<Vec<_>>();
    let mut found = within(folder);
    found.extend(folder.find("paks").iter().flat_map(|paks| within(&Folder::new(paks))));
    found.retain(|path| path.is_file());
    found
}

/// All the sources, as seen from one of them.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub layers: &'a [Layer],
    pub home: usize,
}

impl Files<'_> {
    /// The name to show and the text of a file: a later patch's, else this source's, else an earlier one's.
    pub fn read(&self, path: &str) -> Option<Result<(Arc<str>, String)>> {
        let path = normal(path)?;
        let (earlier, later) = self.layers.split_at(self.home + 1);
        let patches = later.iter().filter(|layer| matches!(layer.contents, Contents::Patch));
        earlier.iter().chain(patches).rev().find_map(|layer| layer.read(&path))
    }

    /// Fails if too much was read. Which files were then turned away is up to the threads, so none of them is blamed.
    pub fn check_size(&self) -> Result<()> {
        self.layers.iter().try_for_each(|it| it.intake.check().map_err(|error| error.at(Place::file(&*it.name))))
    }

    pub fn text(&self, path: &str) -> Option<Result<Text>> {
        Some(self.read(path)?.and_then(|(file, content)| Text::new(file, content)))
    }
}
