//! A result folder that is being written.
//!
//! Tables are written in its [`Stage`], and moved into place only when all are whole. The manifest lists them and comes
//! last, so a folder with a manifest is complete, and only listed files are ours.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::{not_ours, refusal, unwritten};
use super::file::TableFile;
use super::manifest::{MANIFEST, Manifest, checksum, listed, stays_inside};
use super::publish::INCOMING;
use super::stage::{Stage, unless_gone, write_whole};
use super::stored::table_of;
use super::{Stored, Table, TableFormat, write_json};
use crate::Result;

pub(super) const PAGE: &str = "report.html";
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

/// A result that is being written. Dropped unfinished, it leaves the folder as it was, but for its last checkpoint.
pub(crate) struct Folder {
    format: TableFormat,
    pub(super) tables: BTreeMap<String, Stream>,
    files: Vec<String>,
    /// Comes after the tables, whose files must be closed before it removes them.
    pub(super) stage: Stage,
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
        let stage = Stage::claim(path)?;
        // A run may have been killed with all its tables whole.
        stage.publish()?;
        let files =
            tables.iter().filter(|(_, layout)| *layout == Layout::Plain).map(|(name, _)| (*name).into()).collect();
        let stream = |layout| Stream { layout, file: None, rows: 0, parts: 0 };
        let tables = tables.iter().map(|&(name, layout)| (name.to_owned(), stream(layout))).collect();
        let folder = Self { format, tables, files, stage };
        folder.refuse_strangers()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.stage.folder
    }

    /// Whether an earlier result is in place.
    pub fn has_result(&self) -> bool {
        self.path().join(MANIFEST).exists()
    }

    /// Where one of its files is until the result is put in place.
    pub fn staged(&self, file: &str) -> PathBuf {
        self.stage.draft(file)
    }

    /// Refuses to be the folder of a game's source, or to replace a result that has it among its files.
    pub fn spare(&self, source: &Path) -> Result<()> {
        let (Ok(folder), Ok(game)) = (self.path().canonicalize(), source.canonicalize()) else { return Ok(()) };
        if game == folder {
            return Err(refusal(source, "this is the game's own folder").help("use another folder, in it or beside it"));
        }
        let Ok(within) = game.strip_prefix(folder) else { return Ok(()) };
        if listed(&self.path().join(MANIFEST))?.iter().any(|file| Path::new(file).starts_with(within)) {
            let cause = "this part of the game belongs to the result that would be replaced, so it is left alone";
            return Err(refusal(source, cause).help("use another folder"));
        }
        Ok(())
    }

    /// Adds rows to one of the tables.
    pub fn write(&mut self, table: &str, rows: &Table) -> Result<()> {
        self.append(table, rows).map_err(unwritten(self.path()))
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
        let path = self.path().join(name);
        if !stays_inside(name, cfg!(windows)) {
            let error = refusal(self.path(), &format!("no file in this folder can be called `{name}`"));
            return Err(error.help("give that file of the game a plain name"));
        }
        if path.symlink_metadata().is_ok() && !listed(&self.path().join(MANIFEST))?.iter().any(|ours| ours == name) {
            return Err(not_ours(&path));
        }
        self.files.push(name.to_owned());
        let path = self.stage.hidden.join(INCOMING).join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| write_whole(&path, bytes));
        written.map_err(unwritten(self.path()))
    }

    /// Writes the whole of a [`Layout::Plain`] file.
    pub fn fill(&self, file: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.staged(file), bytes).map_err(unwritten(self.path()))
    }

    /// Ends the tables that have been written so far, and gives them to read.
    pub fn written(&mut self) -> Result<Stored<()>> {
        self.tables.values_mut().try_for_each(Stream::end_file).map_err(unwritten(self.path()))?;
        self.files.sort();
        Ok(Stored::staged(&self.stage.hidden, &self.files))
    }

    /// Puts the result in place of any earlier one. `about` gives the rest of the manifest, and `page` makes the
    /// report from the tables that were written.
    pub fn finish(mut self, about: Map<String, Value>, page: impl FnOnce(&Stored<()>) -> Result<String>) -> Result<()> {
        self.files.push(PAGE.to_owned());
        let page = page(&self.written()?)?;
        self.fill(PAGE, page.as_bytes())?;
        self.refuse_strangers()?;
        let tables = self.files.iter().filter(|file| table_of(file).is_some_and(|it| self.tables.contains_key(it)));
        let checksums = tables.map(|file| Ok((file.clone(), checksum(&File::open(self.staged(file))?)?)));
        let checksums = checksums.collect::<io::Result<_>>().map_err(unwritten(self.path()))?;
        self.put_json(MANIFEST, &Manifest::new(self.files.clone(), about, checksums))?;
        self.stage.publish()
    }

    /// Puts a file in the stage, whole or not at all.
    pub(super) fn put_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let mut json = Vec::new();
        write_json(value, &mut json).map_err(unwritten(self.path()))?;
        self.stage.put(&self.stage.hidden.join(name), &json)
    }

    /// Refuses if a file that we did not make would be written over, or would pass for a part of a table.
    fn refuse_strangers(&self) -> Result<()> {
        let ours = listed(&self.path().join(MANIFEST))?;
        let in_the_way =
            |(table, stream): (&String, &Stream)| match (stream.layout, fs::read_dir(self.path().join(table))) {
                (Layout::File | Layout::Plain, _) => vec![file_name(table, stream.layout, 0, self.format)],
                (Layout::Parts, Ok(entries)) if !self.path().join(table).is_symlink() => {
                    let names =
                        entries.flatten().map(|entry| format!("{table}/{}", entry.file_name().to_string_lossy()));
                    names.filter(|name| name.ends_with(self.format.extension())).collect()
                }
                (Layout::Parts, _) => vec![table.clone()],
            };
        let strangers =
            self.tables.iter().flat_map(in_the_way).chain([PAGE.to_owned()]).filter(|name| !ours.contains(name));
        let found = strangers.map(|name| self.path().join(name)).find(|path| path.symlink_metadata().is_ok());
        found.map_or(Ok(()), |path| Err(not_ours(&path)))
    }
}

fn file_name(table: &str, layout: Layout, part: usize, format: TableFormat) -> String {
    match layout {
        Layout::File => format!("{table}.{}", format.extension()),
        Layout::Plain => table.to_owned(),
        Layout::Parts => format!("{table}/part-{part:05}.{}", format.extension()),
    }
}
