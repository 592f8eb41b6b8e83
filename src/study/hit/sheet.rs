//! A CSV file whose columns are found by name.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::roster::{Level, Note};
use crate::scenario::words::{Words, choose};
use crate::{Error, Place, Result};

const MAX_BYTES: u64 = 64 << 20;
/// The headings are looked for in this many rows.
const TITLE_ROWS: usize = 20;

pub(super) struct Sheet {
    file: Arc<str>,
    columns: HashMap<String, usize>,
    records: Vec<(u32, StringRecord)>,
    /// One for each column that is neither read nor `ignored`.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'s> {
    sheet: &'s Sheet,
    record: &'s StringRecord,
    line: u32,
}

impl Sheet {
    /// Reads a file. Its separator and its row of headings are those that give the most `known` columns.
    pub fn open(path: &Path, known: &[&str], ignored: impl Fn(&str) -> bool) -> Result<Self> {
        let file: Arc<str> = path.display().to_string().into();
        let fail = |cause: String| Error::new(cause).at(Place::file(file.clone()));
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| fail(format!("cannot be read: {cause}")))? as u64 > MAX_BYTES {
            return Err(fail(format!("is over {} MB", MAX_BYTES >> 20)).help("split it"));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");

        let heading = |cell: &str| cell.to_lowercase().replace([' ', '-'], "_");
        let candidates = b",;\t|".iter().flat_map(|&separator| {
            let rows = records(&text, separator).take(TITLE_ROWS).enumerate();
            let count = |record: &StringRecord| record.iter().filter(|it| known.contains(&&*heading(it))).count();
            rows.map(move |(index, (_, record))| (count(&record), separator, index))
        });
        let best = candidates.min_by_key(|it| std::cmp::Reverse(it.0)).filter(|it| it.0 > 0);
        let no_headings = || fail("has no row of headings".to_owned()).help("name the columns, as in `force,state,hp`");
        let (_, separator, index) = best.ok_or_else(no_headings)?;
        let mut records = records(&text, separator).skip(index);
        let (line, headings) = records.next().ok_or_else(no_headings)?;

        let (place, mut columns, mut notes) = (Place::new(file.clone(), line), HashMap::new(), Vec::new());
        for (index, name) in headings.iter().map(heading).enumerate().filter(|it| !it.1.is_empty() && !ignored(&it.1)) {
            if !known.contains(&&*name) {
                let unknown = Note::from(Error::unknown("input column", &name, known).at(place.clone()));
                notes.push(Note { level: Level::Warning, message: unknown.message + "; it is left out", ..unknown });
            } else if columns.insert(name.clone(), index).is_some() {
                return Err(Error::new(format!("two columns are called `{name}`")).at(place).help("remove one"));
            }
        }
        let records: Vec<_> = records.collect();
        if let Some((line, _)) = records.iter().find(|it| it.1.iter().skip(headings.len()).any(|cell| !cell.is_empty()))
        {
            let error = Error::new(format!("this row has more cells than the {} headings", headings.len()));
            return Err(error.at(Place::new(file, *line)).help("put quotes round a cell that holds the separator"));
        }
        Ok(Self { file, columns, records, notes })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records.iter().map(|(line, record)| Row { sheet: self, record, line: *line })
    }
}

/// The rows that hold something, each with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u32, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader =
        builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).from_reader(text.as_bytes());
    reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| {
        // The reader's position is that of the empty lines before a row.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        ((line + text.as_bytes()[byte..].iter().take_while(|it| **it == b'\n').count()) as u32, record)
    })
}

impl<'s> Row<'s> {
    /// The cell, unless it is empty or its column is missing.
    pub fn text(&self, column: &str) -> Option<&'s str> {
        self.record.get(*self.sheet.columns.get(column)?).filter(|cell| !cell.is_empty())
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(Place::new(self.sheet.file.clone(), self.line))
    }

    /// Reads a cell. `wanted` says what it may hold.
    pub fn read<T>(&self, column: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let refuse = |cell| self.error(format!("`{column}` cannot be `{cell}`")).help(format!("give {wanted}"));
        self.text(column).map(|cell| parse(cell).ok_or_else(|| refuse(cell))).transpose()
    }

    pub fn whole_within(&self, column: &str, least: i64, most: i64) -> Result<Option<i64>> {
        let fits = |it: &f64| it.fract() == 0.0 && (least as f64..=most as f64).contains(it);
        let parse = |cell: &str| cell.parse().ok().filter(fits).map(|it| it as i64);
        self.read(column, &format!("a whole number from {least} to {most}"), parse)
    }

    pub fn whole(&self, column: &str, unset: i32) -> Result<i32> {
        Ok(self.whole_within(column, i32::MIN.into(), i32::MAX.into())?.map_or(unset, |it| it as i32))
    }

    /// A decimal comma counts as a point.
    pub fn real(&self, column: &str) -> Result<Option<f32>> {
        self.read(column, "a number", |cell| cell.replace(',', ".").parse().ok().filter(|it: &f32| it.is_finite()))
    }

    pub fn flag(&self, column: &str) -> Result<bool> {
        let words = [("0", false), ("1", true), ("0.0", false), ("1.0", true), ("false", false), ("true", true)];
        Ok(self.read(column, "0 or 1", |cell| crate::scenario::words::lookup(cell, &words))?.unwrap_or(false))
    }

    /// One of a few words, of which the first stands for an empty cell.
    pub fn word<T: Copy>(&self, column: &str, words: Words<T>) -> Result<T> {
        let chosen = self.text(column).map_or(Ok(words[0].1), |cell| choose(&format!("`{column}`"), cell, words));
        chosen.map_err(|error| Error { help: error.help, ..self.error(error.cause) })
    }

    /// One of the choices that are numbered from `first`. An empty cell is number 0.
    pub fn mode<T: Copy>(&self, column: &str, first: i64, choices: &[T]) -> Result<T> {
        let number = self.whole_within(column, first, first + choices.len() as i64 - 1)?.unwrap_or(0);
        Ok(choices[(number - first) as usize])
    }
}
