//! A table whose columns are found by name.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::import::sheet;
use crate::roster::{Level, Note};
use crate::words::{Words, choose};
use crate::{Error, Place, Result};

/// The headings are looked for in this many rows.
const TITLE_ROWS: usize = 20;

pub(super) struct Sheet {
    file: Arc<str>,
    columns: HashMap<String, usize>,
    records: Vec<sheet::Row>,
    decimal: Option<char>,
    /// One for each column that is neither read nor `ignored`.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'s> {
    sheet: &'s Sheet,
    record: &'s sheet::Row,
}

impl Sheet {
    /// Reads a file. Its row of headings is the one that gives the most `known` columns.
    pub fn open(path: &Path, known: &[&str], ignored: impl Fn(&str) -> bool) -> Result<Self> {
        let file: Arc<str> = path.display().to_string().into();
        let first = sheet::read(&file, &sheet::bytes(path)?)?.into_iter().next();
        let (decimal, mut records) = first.map(|it| (it.decimal_mark(), it.rows)).unwrap_or_default();

        let heading = |cell: &String| cell.to_lowercase().replace([' ', '-'], "_");
        let count = |row: &sheet::Row| row.cells.iter().filter(|it| known.contains(&&*heading(it))).count();
        let counts = records.iter().take(TITLE_ROWS).map(count).enumerate().filter(|it| it.1 > 0);
        let Some((index, _)) = counts.min_by_key(|it| std::cmp::Reverse(it.1)) else {
            let error = Error::new("has no row of headings").at(Place::file(file));
            return Err(error.help("name the columns, as in `force,state,hp`"));
        };
        let sheet::Row { number: line, cells: headings } = records[index].clone();
        records.drain(..=index);

        let (place, mut columns, mut notes) = (Place::new(file.clone(), line), HashMap::new(), Vec::new());
        for (index, name) in headings.iter().map(heading).enumerate().filter(|it| !it.1.is_empty() && !ignored(&it.1)) {
            if !known.contains(&&*name) {
                let unknown = Note::from(Error::unknown("input column", &name, known).at(place.clone()));
                notes.push(Note { level: Level::Warning, message: unknown.message + "; it is left out", ..unknown });
            } else if columns.insert(name.clone(), index).is_some() {
                return Err(Error::new(format!("two columns are called `{name}`")).at(place).help("remove one"));
            }
        }
        if let Some(row) = records.iter().find(|row| row.cells.len() > headings.len()) {
            let error = Error::new(format!("this row has more cells than the {} headings", headings.len()));
            return Err(error
                .at(Place::new(file, row.number))
                .help("put quotes round a cell that holds the separator"));
        }
        Ok(Self { file, columns, records, decimal, notes })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records.iter().map(|record| Row { sheet: self, record })
    }
}

impl<'s> Row<'s> {
    /// The cell, unless it is empty or its column is missing.
    pub fn text(&self, column: &str) -> Option<&'s str> {
        Some(self.record.cell(*self.sheet.columns.get(column)?)).filter(|cell| !cell.is_empty())
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(Place::new(self.sheet.file.clone(), self.record.number))
    }

    /// Reads a cell. `wanted` says what it may hold.
    pub fn read<T>(&self, column: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let refuse = |cell| self.error(format!("`{column}` cannot be `{cell}`")).help(format!("give {wanted}"));
        self.text(column).map(|cell| parse(cell).ok_or_else(|| refuse(cell))).transpose()
    }

    pub fn whole_within(&self, column: &str, least: i64, most: i64) -> Result<Option<i64>> {
        let fits = |it: &f64| it.fract() == 0.0 && (least as f64..=most as f64).contains(it);
        let parse = |cell: &str| self.number(cell).filter(fits).map(|it| it as i64);
        self.read(column, &format!("a whole number from {least} to {most}"), parse)
    }

    pub fn whole(&self, column: &str, unset: i32) -> Result<i32> {
        Ok(self.whole_within(column, i32::MIN.into(), i32::MAX.into())?.map_or(unset, |it| it as i32))
    }

    pub fn real(&self, column: &str) -> Result<Option<f32>> {
        self.read(column, "a number", |cell| self.number(cell).map(|it| it as f32).filter(|it| it.is_finite()))
    }

    fn number(&self, cell: &str) -> Option<f64> {
        sheet::number_or_point(cell, self.sheet.decimal).ok()?
    }

    pub fn flag(&self, column: &str) -> Result<bool> {
        let words = [("0", false), ("1", true), ("0.0", false), ("1.0", true), ("false", false), ("true", true)];
        Ok(self.read(column, "0 or 1", |cell| crate::words::lookup(cell, &words))?.unwrap_or(false))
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
