//! Workbooks and CSV files, as named grids of text.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use calamine::{Data, Reader, Sheets};
use csv::{ReaderBuilder, StringRecord, Trim};

use crate::error::{Error, Place, Result};
use crate::roster::Files;

/// The size of the largest file.
const MAX_BYTES: usize = 64 << 20;
/// The most cells in a file, counting the empty ones to the left of a filled one.
pub(crate) const MAX_CELLS: usize = 8_000_000;
/// The separator of a CSV file is judged by this many rows.
const SAMPLE_ROWS: usize = 50;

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

/// The bytes of a file, up to the size that [`read`] takes.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (path.to_string_lossy(), Vec::new());
    let read = File::open(path).and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::new(format!("cannot read it: {cause}")).at(Place::file(&*file)))?;
    check_size(&file, &bytes).map(|()| bytes)
}

/// Every worksheet of a workbook. A file that is not named as a workbook is one sheet of CSV.
pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_size(file, bytes)?;
    if is_workbook(file) { workbook(file, bytes) } else { Ok(vec![separated(file, bytes)?]) }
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

fn check_size(file: &str, bytes: &[u8]) -> Result<()> {
    let error = || Error::new(format!("it is larger than {} MB", MAX_BYTES >> 20)).help("split it");
    if bytes.len() > MAX_BYTES { Err(error().at(Place::file(file))) } else { Ok(()) }
}

/// Gathers filled cells into rows.
struct Grid<'a> {
    file: &'a str,
    rows: BTreeMap<u32, Vec<String>>,
    cells: usize,
}

impl<'a> Grid<'a> {
    fn new(file: &'a str) -> Self {
        Self { file, rows: BTreeMap::new(), cells: 0 }
    }

    fn put(&mut self, number: u32, column: usize, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let row = self.rows.entry(number).or_default();
        self.cells += (column + 1).saturating_sub(row.len());
        if self.cells > MAX_CELLS {
            let error = Error::new(format!("it has more than {} million cells", MAX_CELLS / 1_000_000));
            return Err(error.at(Place::file(self.file)).help("split it"));
        }
        row.resize(row.len().max(column + 1), String::new());
        text.trim().clone_into(&mut row[column]);
        Ok(())
    }

    fn take(&mut self) -> Vec<Row> {
        std::mem::take(&mut self.rows).into_iter().map(|(number, cells)| Row { number, cells }).collect()
    }
}

fn workbook(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let broken = |cause: &dyn std::fmt::Display| {
        let error = Error::new(format!("cannot read it as a workbook: {cause}")).at(Place::file(file));
        error.help("save it again as xlsx or CSV, with no password")
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|it| broken(&it))?;
    let worksheets = book.sheets_metadata().iter().filter(|it| it.typ == calamine::SheetType::WorkSheet);
    let names: Vec<_> = worksheets.map(|it| it.name.clone()).collect();
    let (mut grid, mut sheets) = (Grid::new(file), Vec::new());
    for name in names {
        if let Sheets::Xlsx(book) = &mut book {
            // Cell by cell, because one stray value in a far corner would make a range of gigabytes.
            let mut cells = book.worksheet_cells_reader(&name).map_err(|it| broken(&it))?;
            while let Some(cell) = cells.next_cell().map_err(|it| broken(&it))? {
                let ((row, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
                grid.put(row.saturating_add(1), column as usize, &text(&value))?;
            }
        } else {
            let range = book.worksheet_range(&name).map_err(|it| broken(&it))?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                grid.put(top + row as u32 + 1, left as usize + column, &text(value))?;
            }
        }
        sheets.push(Sheet { file: format!("{file}[{name}]").into(), name, rows: grid.take(), in_workbook: true });
    }
    Ok(sheets)
}

/// A date is spelled as one, so that a `3-5` that the spreadsheet took for a day cannot pass for a number.
fn text(value: &Data) -> String {
    match value {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} (a date)")
        }
        _ => value.to_string(),
    }
}

fn separated(file: &str, bytes: &[u8]) -> Result<Sheet> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let separator = separator(&text);
    let (mut grid, mut last) = (Grid::new(file), None);
    for (line, record) in records(&text, separator) {
        record.iter().enumerate().try_for_each(|(column, cell)| grid.put(line, column, cell))?;
        last = Some((line, record));
    }
    if let Some((line, record)) = last {
        let quotes = text[record.position().map_or(0, |at| at.byte() as usize)..].matches('"').count();
        if quotes % 2 == 1 && record.iter().any(|cell| cell.contains('\n')) {
            let error = Error::new("a quote opens in this row and never closes").at(Place::new(file, line));
            return Err(error.help("close it, or remove it"));
        }
    }
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Sheet { name, file: file.into(), rows: grid.take(), in_workbook: false })
}

/// The right separator cuts the most rows into the same, greatest number of cells. A tie goes to the last.
pub(crate) fn separator(text: &str) -> u8 {
    let regularity = |separator: &u8| {
        let mut cuts = BTreeMap::<usize, usize>::new();
        let filled = records(text, *separator).filter(|it| it.1.iter().any(|cell| !cell.is_empty()));
        filled.take(SAMPLE_ROWS).for_each(|(_, record)| *cuts.entry(record.len()).or_default() += record.len() - 1);
        cuts.into_values().max()
    };
    b"|;\t,".iter().copied().max_by_key(regularity).unwrap_or(b',')
}

/// The rows of CSV whose lines end in `\n`, each with its first line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u32, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
        // The reader's position is that of the empty lines before a row.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        ((line + text.as_bytes()[byte..].iter().take_while(|it| **it == b'\n').count()) as u32, record)
    })
}
