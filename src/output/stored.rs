//! Reads a result folder back.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::FileReader;
use arrow_schema::DataType;
use arrow_select::concat::concat_batches;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use serde::de::DeserializeOwned;

use super::failure::{damaged, refusal};
use super::manifest::{MANIFEST, Manifest, checksum};
use super::stage::{CHECKPOINT, STAGE, Stage, draft_name};
use super::{Table, TableFormat};
use crate::{Error, Place, Result};

const ROWS_IN_A_BATCH: usize = 1 << 16;

type Reader = Box<dyn RecordBatchReader + Send>;

/// A complete result folder, and what its manifest says beside the list of files.
pub(crate) struct Stored<About> {
    path: PathBuf,
    files: Vec<String>,
    checksums: BTreeMap<String, String>,
    /// What a listed file is called on the disk.
    name: fn(&str) -> String,
    pub about: About,
}

/// Whether a folder is meant as a result: it has a manifest, or what a run that was cut short has left.
pub fn is_result(folder: &Path) -> bool {
    let stage = folder.join(STAGE);
    [folder.join(MANIFEST), stage.join(MANIFEST), stage.join(CHECKPOINT)].iter().any(|file| file.is_file())
}

impl<About: DeserializeOwned> Stored<About> {
    pub fn open(path: &Path) -> Result<Self> {
        let (manifest, stage) = (path.join(MANIFEST), path.join(STAGE));
        if !manifest.exists() && stage.join(MANIFEST).exists() {
            // A run was killed while it put its result in place.
            Stage::claim(path)?.publish()?;
        }
        let none = || match stage.exists() {
            true => refusal(path, "the run in this folder has not ended")
                .help("wait for it; or if it was cut short, repeat its command, with --resume for `run` or `matrix`"),
            false => refusal(path, &format!("this is not a result folder, for it has no {MANIFEST}"))
                .help("give a folder that --out wrote"),
        };
        let Manifest { files, about, checksums, .. } = Manifest::read(&manifest)?.ok_or_else(none)?;
        let about = serde_json::from_value(about.into()).map_err(damaged(&manifest))?;
        Ok(Self { path: path.to_owned(), files, checksums, name: str::to_owned, about })
    }
}

impl Stored<()> {
    /// The whole files of a result that is not yet in place.
    pub(super) fn staged(stage: &Path, files: &[String]) -> Self {
        Self { path: stage.to_owned(), files: files.to_vec(), checksums: BTreeMap::new(), name: draft_name, about: () }
    }

    /// A folder's tables, without the rest of its manifest.
    pub fn tables_in(path: &Path) -> Result<Self> {
        let Stored { path, files, checksums, name, .. } = Stored::<serde::de::IgnoredAny>::open(path)?;
        Ok(Self { path, files, checksums, name, about: () })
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
        let (path, checksum) = self.files_of(table)?.swap_remove(0);
        let reader = reader(&path, checksum.as_deref(), &[])?;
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
        Ok(self.files_of(table)?.into_iter().flat_map(move |(path, checksum)| -> Box<dyn Iterator<Item = _> + Send> {
            match reader(&path, checksum.as_deref(), wanted).map(|reader| (reader.schema(), reader.peekable())) {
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

    /// A table's files, each with its checksum if it has one.
    pub(super) fn files_of(&self, table: &str) -> Result<Vec<(PathBuf, Option<String>)>> {
        let is_its = |file: &&String| table_of(file) == Some(table);
        let files = Vec::from_iter(self.files.iter().filter(is_its));
        if files.is_empty() {
            return Err(Error::unknown("table", table, self.tables()).at(Place::file(self.path.to_string_lossy())));
        }
        if !self.checksums.is_empty() && files.len() != self.checksums.keys().filter(is_its).count() {
            return Err(damaged(&self.path.join(MANIFEST))(format!("its list of the files of `{table}` was changed")));
        }
        Ok(files.iter().map(|file| (self.path.join((self.name)(file)), self.checksums.get(*file).cloned())).collect())
    }
}

/// The table that a listed file belongs to, if it is one's.
pub(super) fn table_of(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    let is_table = [TableFormat::Parquet, TableFormat::Ipc].iter().any(|format| format.extension() == extension);
    stem.split('/').next().filter(|_| is_table)
}

/// Opens a file of a table. Neither format notices changed bytes, which would give wrong figures, so the `sum` is checked.
pub(super) fn reader(path: &Path, sum: Option<&str>, wanted: &[&str]) -> Result<Reader> {
    let file = File::open(path).map_err(damaged(path))?;
    if sum.is_some() && sum != Some(&checksum(&file).map_err(damaged(path))?) {
        return Err(damaged(path)("it was cut short or changed after it was written"));
    }
    let name = path.to_string_lossy();
    let reader: Reader = if name.trim_end_matches(&draft_name("")).ends_with(TableFormat::Ipc.extension()) {
        Box::new(FileReader::try_new_buffered(file, None).map_err(damaged(path))?)
    } else {
        let builder = ParquetRecordBatchReaderBuilder::try_new(file).map_err(damaged(path))?;
        let fields = builder.schema().fields().iter().enumerate();
        let kept = fields.filter(|(_, field)| wanted.is_empty() || wanted.contains(&field.name().as_str()));
        let kept = ProjectionMask::roots(builder.parquet_schema(), kept.map(|(place, _)| place));
        Box::new(builder.with_projection(kept).with_batch_size(ROWS_IN_A_BATCH).build().map_err(damaged(path))?)
    };
    match reader.schema().fields().iter().find(|field| !is_ours(field.data_type())) {
        Some(field) => Err(damaged(path)(format!("another program has made `{}` {}", field.name(), field.data_type()))),
        None => Ok(reader),
    }
}

fn is_ours(kind: &DataType) -> bool {
    match kind {
        DataType::Dictionary(keys, values) => **keys == DataType::Int32 && **values == DataType::Utf8,
        _ => matches!(kind, DataType::Boolean | DataType::Int32 | DataType::Int64 | DataType::Float64 | DataType::Utf8),
    }
}
