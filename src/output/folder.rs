//! The result folder.
//!
//! Tables are written under other names in a hidden folder inside it, and moved into place only when all are whole.
//! The manifest lists them and comes last, so a folder with a manifest is complete, and only listed files are ours.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::TableFile;
use super::{Stored, Table, TableFormat, write_json};
use crate::scenario::FORMAT_VERSION;
use crate::{Error, Place, Result};

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const PAGE: &str = "report.html";
const STAGE: &str = ".guardbreak-partial";
/// In the stage: the manifest of the result that is being replaced.
const REPLACED: &str = "replaced.json";
const FORMAT: &str = "guardbreak-results";
/// A writer keeps an index of its whole file in memory, so a long table goes into several.
const ROWS_IN_A_PART: usize = 1 << 23;

/// How a table lies in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `NAME.parquet`.
    File,
    /// `NAME/part-00000.parquet` and so on.
    Parts,
}

#[derive(Serialize, Deserialize)]
struct Manifest<About> {
    format: String,
    version: u32,
    #[serde(default)]
    files: Vec<String>,
    #[serde(flatten)]
    about: About,
}

/// A result that is being written. Dropped unfinished, it leaves the folder as it was.
pub(crate) struct Folder {
    path: PathBuf,
    stage: PathBuf,
    format: TableFormat,
    tables: BTreeMap<String, Stream>,
    files: Vec<String>,
    _lock: File,
}

struct Stream {
    layout: Layout,
    file: Option<TableFile>,
    rows: usize,
    parts: usize,
}

impl Folder {
    /// Claims a folder for these tables, or says why not before any fight is played.
    pub fn open(path: &Path, format: TableFormat, tables: &[(&str, Layout)]) -> Result<Self> {
        let stage = path.join(STAGE);
        let lock = fs::create_dir_all(&stage).and_then(|()| File::create(stage.join("lock"))).map_err(failed(path))?;
        // A file system without locks is no reason to refuse a run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refusal(path, "another run is writing to this folder"));
        }
        let stream = |layout| Stream { layout, file: None, rows: 0, parts: 0 };
        let tables = tables.iter().map(|&(name, layout)| (name.to_owned(), stream(layout))).collect();
        let folder = Self { path: path.to_owned(), stage, format, tables, files: Vec::new(), _lock: lock };
        if folder.stage.join(MANIFEST).exists() {
            // A run was killed with all its tables whole, while it moved them into place.
            folder.publish()?;
        }
        folder.refuse_strangers()?;
        Ok(folder)
    }

    /// Adds rows to one of the tables.
    pub fn write(&mut self, table: &str, rows: &Table) -> Result<()> {
        self.append(table, rows).map_err(failed(&self.path))
    }

    fn append(&mut self, table: &str, rows: &Table) -> io::Result<()> {
        let stream = self.tables.get_mut(table).expect("the folder was opened with this table");
        if stream.layout == Layout::Parts && stream.rows >= ROWS_IN_A_PART && rows.num_rows() > 0 {
            stream.file.take().map_or(Ok(()), TableFile::finish)?;
            stream.rows = 0;
        }
        let file = match &mut stream.file {
            Some(file) => file,
            none => {
                let name = file_name(table, stream.layout, stream.parts, self.format);
                let path = self.stage.join(staged_name(&name));
                let file = File::options().read(true).write(true).create(true).truncate(true).open(path)?;
                self.files.push(name);
                stream.parts += 1;
                none.insert(TableFile::new(file, self.format, rows.schema())?)
            }
        };
        stream.rows += rows.num_rows();
        file.write(rows)
    }

    /// Puts the result in place of any earlier one. `about` gives the rest of the manifest, and `page` makes the
    /// report from the tables that were written.
    pub fn finish(mut self, about: impl Serialize, page: impl FnOnce(&Stored<()>) -> Result<String>) -> Result<()> {
        let mut open = self.tables.values_mut().filter_map(|stream| stream.file.take());
        open.try_for_each(TableFile::finish).map_err(failed(&self.path))?;
        self.files.push(PAGE.to_owned());
        self.files.sort();
        let page = page(&Stored::staged(&self.stage, &self.files))?;
        fs::write(self.stage.join(staged_name(PAGE)), page).map_err(failed(&self.path))?;
        self.refuse_strangers()?;
        let manifest =
            Manifest { format: FORMAT.to_owned(), version: FORMAT_VERSION, files: self.files.clone(), about };
        let draft = self.stage.join(staged_name(MANIFEST));
        let write = || {
            let mut file = io::BufWriter::new(File::create(&draft)?);
            write_json(&manifest, &mut file)?;
            file.into_inner()?.sync_data()?;
            fs::rename(&draft, self.stage.join(MANIFEST))
        };
        write().map_err(failed(&self.path))?;
        self.publish()
    }

    /// Each step can be taken again, so the next run finishes what a killed one began.
    fn publish(&self) -> Result<()> {
        let (manifest, replaced, failed) = (self.path.join(MANIFEST), self.stage.join(REPLACED), failed(&self.path));
        if !listed(&manifest)?.is_empty() {
            fs::rename(&manifest, &replaced).map_err(&failed)?;
        }
        for file in listed(&replaced)? {
            unless_gone(fs::remove_file(self.path.join(&file))).map_err(&failed)?;
            if let Some((parts, _)) = file.split_once('/') {
                // This fails, as it should, while anything is left in there.
                fs::remove_dir(self.path.join(parts)).ok();
            }
        }
        unless_gone(fs::remove_file(replaced)).map_err(&failed)?;
        for file in listed(&self.stage.join(MANIFEST))? {
            let to = self.path.join(&file);
            fs::create_dir_all(to.parent().unwrap_or(&self.path)).map_err(&failed)?;
            unless_gone(fs::rename(self.stage.join(staged_name(&file)), to)).map_err(&failed)?;
        }
        fs::rename(self.stage.join(MANIFEST), manifest).map_err(failed)
    }

    /// Refuses if a file that we did not make would be written over, or would pass for a part of a table.
    fn refuse_strangers(&self) -> Result<()> {
        let ours = listed(&self.path.join(MANIFEST))?;
        let in_the_way =
            |(table, stream): (&String, &Stream)| match (stream.layout, fs::read_dir(self.path.join(table))) {
                (Layout::File, _) => vec![file_name(table, Layout::File, 0, self.format)],
                (Layout::Parts, Err(_)) => vec![table.clone()],
                (Layout::Parts, Ok(entries)) => {
                    let names =
                        entries.flatten().map(|entry| format!("{table}/{}", entry.file_name().to_string_lossy()));
                    names.filter(|name| name.ends_with(self.format.extension())).collect()
                }
            };
        let strangers =
            self.tables.iter().flat_map(in_the_way).chain([PAGE.to_owned()]).filter(|name| !ours.contains(name));
        let found = strangers.map(|name| self.path.join(name)).find(|path| path.symlink_metadata().is_ok());
        found.map_or(Ok(()), |path| Err(not_ours(&path)))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.tables.clear();
        // With its manifest, the stage holds a whole result that the next run can put in place.
        if !self.stage.join(MANIFEST).exists() {
            fs::remove_dir_all(&self.stage).ok();
        }
    }
}

/// The files that a manifest lists; none if there is no manifest.
pub(super) fn listed(path: &Path) -> Result<Vec<String>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        opened => opened.map_err(failed(path))?,
    };
    #[derive(Deserialize)]
    struct Anything {}
    let inside = |file: &String| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    match serde_json::from_reader::<_, Manifest<Anything>>(io::BufReader::new(file)) {
        Ok(manifest) if manifest.format == FORMAT && manifest.version > FORMAT_VERSION => {
            Err(refusal(path, &format!("a newer guardbreak wrote this result, in format version {}", manifest.version)))
        }
        Ok(Manifest { format, files, .. }) if format == FORMAT && !files.is_empty() && files.iter().all(inside) => {
            Ok(files)
        }
        _ => Err(not_ours(path)),
    }
}

fn file_name(table: &str, layout: Layout, part: usize, format: TableFormat) -> String {
    match layout {
        Layout::File => format!("{table}.{}", format.extension()),
        Layout::Parts => format!("{table}/part-{part:05}.{}", format.extension()),
    }
}

pub(super) fn staged_name(file: &str) -> String {
    file.replace('/', "-") + ".partial"
}

fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::new(cause).at(Place::file(path.to_string_lossy())).help("give --out another folder")
}

fn not_ours(path: &Path) -> Error {
    refusal(path, "this is in the way, and it is not part of an earlier result, so it is left alone")
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| refusal(path, &format!("cannot write the result: {cause}"))
}
