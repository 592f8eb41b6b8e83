//! Workbooks and CSV files, as named grids of text.

mod grid;
mod number;
mod ods;
mod separated;
mod workbook;

use std::path::Path;
use std::sync::Arc;

pub(crate) use grid::{MAX_CELLS, too_many_cells};
pub(crate) use number::{agreed_mark, number, number_or_point, plain, proven_mark};
pub(crate) use separated::separator;

use super::Source;
use crate::error::{Place, Result};
use crate::roster::Files;

/// The size of the largest file, and of all that a workbook unpacks to.
pub(crate) const MAX_MIB: u64 = 64;
/// Headings of columns that are for people.
pub(crate) const REMARKS: &[&str] = &["ignore", "note", "notes", "comment", "comments", "description", "remarks"];

/// One worksheet, or a CSV file.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// The worksheet's name, or a CSV file's without its folder and extension.
    pub name: String,
    /// What a [`Place`] calls it: `moves.csv`, or `game.xlsx[moves]`.
    pub file: Arc<str>,
    /// The rows that hold something, in order.
    pub rows: Vec<Row>,
    /// It is a worksheet, not a CSV file.
    pub in_workbook: bool,
}

/// A row that holds something.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its row in a worksheet, or its first line in a CSV file. Counts from 1.
    pub number: u32,
    /// Trimmed, from column A to the last that is filled. A formula gives its stored result, and a failed one its
    /// error, such as `#DIV/0!`.
    pub cells: Vec<String>,
}

impl Sheet {
    /// Where a row is.
    pub fn place(&self, row: &Row) -> Place {
        Place::new(self.file.clone(), row.number)
    }

    /// The decimal mark of a CSV file, if some of its numbers allow only one and none the other.
    pub fn decimal_mark(&self) -> Option<char> {
        let cells = self.rows.iter().filter(|_| !self.in_workbook).flat_map(|row| &row.cells);
        agreed_mark(cells.filter(|cell| cell.contains(['.', ','])).filter_map(|cell| proven_mark(cell, false)))
    }
}

impl Row {
    /// A cell, from 0. One that the row lacks is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// Whether a file's name ends as a workbook's or a CSV file's does.
pub(crate) fn is_sheet(file: &str) -> bool {
    is_workbook(file) || has_extension(file, &["csv", "tsv"])
}

/// The bytes of a file, up to the size of the largest.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    Source::path(path).bytes(MAX_MIB)
}

/// Every worksheet of a workbook. A file that is not named as a workbook is one sheet of CSV.
pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let sheets =
        if is_workbook(file) { workbook::read(file, bytes) } else { separated::read(file, bytes).map(|it| vec![it]) };
    sheets.map_err(|error| if error.place.is_some() { error } else { error.at(Place::file(file)) })
}

/// The file that a place names, be it a worksheet's.
pub(crate) fn file_of<'f>(place: &str, files: &'f Files) -> Option<(&'f str, &'f [u8])> {
    let found = files.get_key_value(place).or_else(|| files.get_key_value(place.rsplit_once('[')?.0));
    found.map(|(name, bytes)| (name.as_str(), &bytes[..]))
}

pub(crate) fn is_workbook(file: &str) -> bool {
    has_extension(file, &["xls", "xlsx", "xlsm", "ods"])
}

fn has_extension(file: &str, extensions: &[&str]) -> bool {
    Path::new(file).extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
