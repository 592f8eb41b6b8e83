//! The result folder.
//!
//! Tables are written under other names in a hidden folder inside it, and moved into place only when all are whole.
//! The manifest lists them and comes last, so a folder with a manifest is complete, and only listed files are ours.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checkpoint::CHECKPOINT;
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
    /// Not a table, but a file of just this name, which the caller writes to [`Folder::staged`].
    Plain,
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

/// A result that is being written. Dropped unfinished, it leaves the folder as it was, but for its last checkpoint.
pub(crate) struct Folder {
    pub(super) path: PathBuf,
    pub(super) stage: PathBuf,
    format: TableFormat,
    pub(super) tables: BTreeMap<String, Stream>,
    files: Vec<String>,
    _lock: File,
}

pub(super) struct Stream {
    pub layout: Layout,
    file: Option<TableFile>,
    rows: usize,
    pub parts: usize,
}

impl Stream {
    pub fn end_file(&mut self) -> io::Result<()> {
        self.rows = 0;
        self.file.take().map_or(Ok(()), TableFile::finish)
    }
}

impl Folder {
    /// Claims a folder for these tables, or says why not before any fight is played.
    pub fn open(path: &Path, format: TableFormat, tables: &[(&str, Layout)]) -> Result<Self> {
        let mut folder = Self::claim(path, format, tables)?;
        folder.start_afresh()?;
        Ok(folder)
    }

    /// As [`open`](Self::open), but the caller decides whether to go on from a checkpoint or to start afresh.
    pub fn claim(path: &Path, format: TableFormat, tables: &[(&str, Layout)]) -> Result<Self> {
        let stage = path.join(STAGE);
        let files =
            tables.iter().filter(|(_, layout)| *layout == Layout::Plain).map(|(name, _)| (*name).into()).collect();
        let lock =
            fs::create_dir_all(&stage).and_then(|()| File::create(stage.join("lock"))).map_err(unwritten(path))?;
        // A file system without locks is no reason to refuse a run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refusal(path, "another run is writing to this folder"));
        }
        let stream = |layout| Stream { layout, file: None, rows: 0, parts: 0 };
        let tables = tables.iter().map(|&(name, layout)| (name.to_owned(), stream(layout))).collect();
        let folder = Self { path: path.to_owned(), stage, format, tables, files, _lock: lock };
        if folder.stage.join(MANIFEST).exists() {
            // A run was killed with all its tables whole, while it moved them into place.
            folder.publish()?;
        }
        folder.refuse_strangers()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether an earlier result is in place.
    pub fn has_result(&self) -> bool {
        self.path.join(MANIFEST).exists()
    }

    /// Where one of its files is until the result is put in place.
    pub fn staged(&self, file: &str) -> PathBuf {
        self.stage.join(staged_name(file))
    }

    /// Adds rows to one of the tables.
    pub fn write(&mut self, table: &str, rows: &Table) -> Result<()> {
        self.append(table, rows).map_err(unwritten(&self.path))
    }

    fn append(&mut self, table: &str, rows: &Table) -> io::Result<()> {
        let stream = self.stream(table);
        if stream.layout == Layout::Parts && stream.rows >= ROWS_IN_A_PART && rows.num_rows() > 0 {
            stream.end_file()?;
        }
        let mut file = match stream.file.take() {
            Some(file) => file,
            None => {
                // What a killed run left there may be a link to another result's file.
                let path = self.next_file(table);
                unless_gone(fs::remove_file(&path))?;
                TableFile::new(File::create_new(path)?, self.format, rows.schema())?
            }
        };
        file.write(rows)?;
        let stream = self.stream(table);
        (stream.file, stream.rows) = (Some(file), stream.rows + rows.num_rows());
        Ok(())
    }

    fn stream(&mut self, table: &str) -> &mut Stream {
        self.tables.get_mut(table).expect("the folder was opened with this table")
    }

    /// Lists a table's next file, and says where that is staged.
    pub(super) fn next_file(&mut self, table: &str) -> PathBuf {
        let (format, stream) = (self.format, self.stream(table));
        let name = file_name(table, stream.layout, stream.parts, format);
        stream.parts += 1;
        let path = self.staged(&name);
        self.files.push(name);
        path
    }

    /// Adds a file that is no table, at a relative path.
    pub fn attach(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_ok() && !listed(&self.path.join(MANIFEST))?.iter().any(|ours| ours == name) {
            return Err(not_ours(&path));
        }
        self.files.push(name.to_owned());
        fs::write(self.stage.join(staged_name(name)), bytes).map_err(unwritten(&self.path))
    }

    /// Ends the tables that have been written so far, and gives them to read.
    pub fn written(&mut self) -> Result<Stored<()>> {
        self.tables.values_mut().try_for_each(Stream::end_file).map_err(unwritten(&self.path))?;
        self.files.sort();
        Ok(Stored::staged(&self.stage, &self.files))
    }

    /// Puts the result in place of any earlier one. `about` gives the rest of the manifest, and `page` makes the
    /// report from the tables that were written.
    pub fn finish(mut self, about: impl Serialize, page: impl FnOnce(&Stored<()>) -> Result<String>) -> Result<()> {
        self.files.push(PAGE.to_owned());
        let page = page(&self.written()?)?;
        fs::write(self.stage.join(staged_name(PAGE)), page).map_err(unwritten(&self.path))?;
        self.refuse_strangers()?;
        let manifest =
            Manifest { format: FORMAT.to_owned(), version: FORMAT_VERSION, files: self.files.clone(), about };
        self.put_json(MANIFEST, &manifest)?;
        self.publish()
    }

    /// Puts a file in the stage, whole or not at all.
    pub(super) fn put_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let draft = self.staged(name);
        let write = || {
            let mut file = io::BufWriter::new(File::create(&draft)?);
            write_json(value, &mut file)?;
            file.into_inner()?.sync_data()?;
            fs::rename(&draft, self.stage.join(name))
        };
        write().map_err(unwritten(&self.path))
    }

    /// Each step can be taken again, so the next run finishes what a killed one began.
    fn publish(&self) -> Result<()> {
        let (manifest, replaced, failed) = (self.path.join(MANIFEST), self.stage.join(REPLACED), unwritten(&self.path));
        unless_gone(fs::remove_file(self.stage.join(CHECKPOINT))).map_err(&failed)?;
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
                (Layout::File | Layout::Plain, _) => vec![file_name(table, stream.layout, 0, self.format)],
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
        if ![MANIFEST, CHECKPOINT].iter().any(|file| self.stage.join(file).exists()) {
            fs::remove_dir_all(&self.stage).ok();
        }
    }
}

/// The files that a manifest lists; none if there is no manifest.
pub(super) fn listed(path: &Path) -> Result<Vec<String>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        opened => opened.map_err(unwritten(path))?,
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
        Layout::Plain => table.to_owned(),
        Layout::Parts => format!("{table}/part-{part:05}.{}", format.extension()),
    }
}

/// The stage is flat, and no two paths may share a name in it.
pub(super) fn staged_name(file: &str) -> String {
    file.replace('%', "%25").replace('/', "%2F") + ".partial"
}

pub(super) fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::new(cause).at(Place::file(path.to_string_lossy())).help("give --out another folder")
}

fn not_ours(path: &Path) -> Error {
    refusal(path, "this is in the way, and it is not part of an earlier result, so it is left alone")
}

pub(crate) fn unwritten(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| refusal(path, &format!("cannot write the result: {cause}"))
}
