//! CSV, with any of the usual separators.

use std::collections::BTreeMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use super::Sheet;
use super::grid::{Grid, MAX_CELLS, too_many_cells};
use crate::error::{Error, Place, Result};

/// As many as a spreadsheet holds.
const MAX_ROWS: usize = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
/// The separator is judged by this many rows, within this many bytes.
const SAMPLE_ROWS: usize = 50;
const SAMPLE_BYTES: usize = 1 << 20;

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Sheet> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let separator = separator(&text);
    check_size(file, &text, separator)?;
    let (mut grid, mut last) = (Grid::default(), None);
    // A table that was copied out of Markdown may still be in its fence.
    for (line, record) in records(&text, separator).filter(|(_, it)| !(it.len() == 1 && it[0].starts_with("```"))) {
        let put = record.iter().enumerate().try_for_each(|(column, cell)| grid.put(line, column, cell));
        put.map_err(|error| error.at(Place::new(file, line)))?;
        last = Some((line, record));
    }
    if let Some((line, record)) = last {
        let quotes = text[record.position().map_or(0, |at| at.byte() as usize)..].matches('"').count();
        if quotes % 2 == 1 && record.iter().any(|cell| cell.trim().contains('\n')) {
            let error = Error::new("a quote opens in this row and never closes").at(Place::new(file, line));
            return Err(error.help("close it, or remove it"));
        }
    }
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Sheet { name, file: file.into(), rows: grid.take(), in_workbook: false })
}

/// Counts separators, which is far quicker than making cells. Those that end a line make none.
fn check_size(file: &str, text: &str, separator: u8) -> Result<()> {
    let (mut rows, mut cells) = (0, 0);
    for (line, number) in text.as_bytes().split(|byte| *byte == b'\n').zip(1..) {
        let count = |part: &[u8]| 1 + part.iter().filter(|byte| **byte == separator).count();
        if let Some(last) = line.iter().rposition(|byte| *byte != separator) {
            (rows, cells) = (rows + 1, cells + count(&line[..last]));
        }
        if cells > MAX_CELLS {
            return Err(too_many_cells());
        } else if rows > MAX_ROWS || count(line) > MAX_COLUMNS {
            let error = Error::new(format!("a sheet may have at most {MAX_ROWS} rows and {MAX_COLUMNS} columns"));
            return Err(error.at(Place::new(file, number)).help("check that this is the right file, or split it"));
        }
    }
    Ok(())
}

/// The right separator cuts the most rows into the same, greatest number of cells. A tie goes to the last.
pub(crate) fn separator(text: &str) -> u8 {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let regularity = |separator: &u8| {
        let mut cuts = BTreeMap::<usize, usize>::new();
        let filled = records(text, *separator).filter(|it| it.1.iter().any(|cell| !cell.trim().is_empty()));
        filled.take(SAMPLE_ROWS).for_each(|(_, record)| *cuts.entry(record.len()).or_default() += record.len() - 1);
        cuts.into_values().max()
    };
    b"|;\t,".iter().copied().max_by_key(regularity).unwrap_or(b',')
}

/// The rows of CSV whose lines end in `\n`, each with its first line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u32, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
        // The reader's position is that of the empty lines before a row.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        ((line + text.as_bytes()[byte..].iter().take_while(|it| **it == b'\n').count()) as u32, record)
    })
}
