//! Reads a result folder back.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::FileReader;
use arrow_select::concat::concat_batches;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use serde::de::DeserializeOwned;

use super::folder::{MANIFEST, listed, staged_name};
use super::{Table, TableFormat};
use crate::{Error, Place, Result};

const ROWS_IN_A_BATCH: usize = 1 << 16;

type Reader = Box<dyn RecordBatchReader + Send>;

/// A complete result folder, and what its manifest says beside the list of files.
pub(crate) struct Stored<About> {
    path: PathBuf,
    files: Vec<String>,
    /// What a listed file is called on the disk.
    name: fn(&str) -> String,
    pub about: About,
}

impl<About: DeserializeOwned> Stored<About> {
    pub fn open(path: &Path) -> Result<Self> {
        let manifest = path.join(MANIFEST);
        let file = File::open(&manifest).map_err(|cause| {
            let error = Error::new(format!("this is not a result folder, for its {MANIFEST} cannot be read: {cause}"));
            error.at(Place::file(path.to_string_lossy())).help("give a folder that --out wrote")
        })?;
        let files = listed(&manifest).map_err(|error| Error { help: None, ..error })?;
        let mut about: serde_json::Map<_, _> =
            serde_json::from_reader(BufReader::new(file)).map_err(damaged(&manifest))?;
        about.retain(|key, _| !["format", "version", "files"].contains(&key.as_str()));
        let about = serde_json::from_value(about.into()).map_err(damaged(&manifest))?;
        Ok(Self { path: path.to_owned(), files, name: str::to_owned, about })
    }
}

impl Stored<()> {
    /// The whole files of a result that is not yet in place.
    pub(super) fn staged(stage: &Path, files: &[String]) -> Self {
        Self { path: stage.to_owned(), files: files.to_vec(), name: staged_name, about: () }
    }

    /// A folder's tables, without the rest of its manifest.
    pub fn tables_in(path: &Path) -> Result<Self> {
        let Stored { path, files, name, .. } = Stored::<serde::de::IgnoredAny>::open(path)?;
        Ok(Self { path, files, name, about: () })
    }
}

impl<About> Stored<About> {
    /// The names of all its tables.
    pub fn tables(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.files.iter().filter_map(|file| table_of(file)).collect();
        names.dedup();
        names
    }

    /// The names of the tables that are one file each.
    pub fn whole_tables(&self) -> Vec<String> {
        self.files.iter().filter(|file| !file.contains('/')).filter_map(|file| table_of(file)).map(From::from).collect()
    }

    /// All rows of a table that is one file.
    pub fn read(&self, table: &str) -> Result<Table> {
        let path = self.files_of(table)?.swap_remove(0);
        let reader = reader(&path, &[])?;
        let schema = reader.schema();
        reader.collect::<Result<Vec<_>, _>>().and_then(|all| concat_batches(&schema, &all)).map_err(damaged(&path))
    }

    /// The rows of any table, a batch at a time. A table without rows gives one empty batch, for its schema.
    pub fn stream(&self, table: &str) -> Result<impl Iterator<Item = Result<Table>> + Send + use<About>> {
        self.columns(table, &[])
    }

    /// As [`stream`](Self::stream), but if any columns are `wanted`, it may skip the others.
    pub fn columns(
        &self,
        table: &str,
        wanted: &'static [&'static str],
    ) -> Result<impl Iterator<Item = Result<Table>> + Send + use<About>> {
        Ok(self.files_of(table)?.into_iter().flat_map(move |path| -> Box<dyn Iterator<Item = _> + Send> {
            match reader(&path, wanted).map(|reader| (reader.schema(), reader.peekable())) {
                Ok((schema, mut batches)) => match batches.peek() {
                    Some(_) => Box::new(batches.map(move |batch| batch.map_err(damaged(&path)))),
                    None => Box::new([Ok(Table::new_empty(schema))].into_iter()),
                },
                Err(error) => Box::new([Err(error)].into_iter()),
            }
        }))
    }

    /// Where one of its files is, if it has it.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        self.files.iter().any(|file| file == name).then(|| self.path.join((self.name)(name)))
    }

    pub(super) fn files_of(&self, table: &str) -> Result<Vec<PathBuf>> {
        let files = self.files.iter().filter(|file| table_of(file) == Some(table));
        let paths: Vec<_> = files.map(|file| self.path.join((self.name)(file))).collect();
        let unknown = || Error::unknown("table", table, self.files.iter().filter_map(|file| table_of(file)));
        if paths.is_empty() { Err(unknown().at(Place::file(self.path.to_string_lossy()))) } else { Ok(paths) }
    }
}

/// The table that a listed file belongs to, if it is one's.
fn table_of(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    let is_table = [TableFormat::Parquet, TableFormat::Ipc].iter().any(|format| format.extension() == extension);
    stem.split('/').next().filter(|_| is_table)
}

pub(super) fn reader(path: &Path, wanted: &[&str]) -> Result<Reader> {
    let file = File::open(path).map_err(damaged(path))?;
    let name = path.to_string_lossy();
    Ok(if name.trim_end_matches(&staged_name("")).ends_with(TableFormat::Ipc.extension()) {
        Box::new(FileReader::try_new_buffered(file, None).map_err(damaged(path))?)
    } else {
        let builder = ParquetRecordBatchReaderBuilder::try_new(file).map_err(damaged(path))?;
        let fields = builder.schema().fields().iter().enumerate();
        let kept = fields.filter(|(_, field)| wanted.is_empty() || wanted.contains(&field.name().as_str()));
        let kept = ProjectionMask::roots(builder.parquet_schema(), kept.map(|(place, _)| place));
        Box::new(builder.with_projection(kept).with_batch_size(ROWS_IN_A_BATCH).build().map_err(damaged(path))?)
    })
}

/// The error for a file of a result that cannot be read.
pub(crate) fn damaged<E: Display>(path: &Path) -> impl Fn(E) -> Error {
    |cause| {
        let error = Error::new(format!("cannot read this part of a result: {cause}"));
        error.at(Place::file(path.to_string_lossy())).help("restore it from a copy, or run the command again")
    }
}
