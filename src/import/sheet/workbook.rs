//! Workbooks: xlsx, xls and ods.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, Sheets, Xls, XlsError, XlsOptions, Xlsx};
use zip::ZipArchive;

use super::grid::{Grid, MAX_CELLS, too_many_cells};
use super::ods::{Outline, outline};
use super::{MAX_MIB, Sheet};
use crate::error::{Error, Result};

/// Stands for a formula that no spreadsheet has worked out, as scripts write them. Left empty, it would mean a default.
const NO_RESULT: &str = "a formula with no stored result; open the file in a spreadsheet and save it";

fn broken(cause: impl Display) -> Error {
    Error::new(format!("cannot read it as a workbook: {cause}")).help("save it again as xlsx or CSV, with no password")
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let (mut book, outline) = open(bytes)?;
    let worksheets = book.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names: Vec<_> = worksheets.map(|it| it.name.clone()).collect();
    let (mut grid, mut sheets) = (Grid::default(), Vec::new());
    for (index, name) in names.into_iter().enumerate() {
        if let Sheets::Xlsx(book) = &mut book {
            // Cell by cell, because one stray value in a far corner would make a range of gigabytes.
            let mut cells = book.worksheet_cells_reader(&name).map_err(broken)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(broken)? {
                let shown = match cell.value {
                    DataRef::Empty if cell.formula.is_some() => NO_RESULT.to_owned(),
                    value => text(&value.into()),
                };
                grid.put(cell.pos.0.saturating_add(1), cell.pos.1 as usize, &shown)?;
            }
        } else {
            let range = book.worksheet_range(&name).map_err(broken)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                grid.put(top + row as u32 + 1, left as usize + column, &text(value))?;
            }
        }
        let merged = match &mut book {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&name).map_err(broken)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(&name).map_err(broken)?,
            _ => outline.merged.get(index).cloned().unwrap_or_default(),
        };
        merged.into_iter().try_for_each(|area| grid.spread(area))?;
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

/// Goes by the contents, since files get renamed. What `calamine` would take memory for is counted first.
fn open(bytes: &[u8]) -> Result<(Sheets<Cursor<&[u8]>>, Outline)> {
    if !bytes.starts_with(b"PK") {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        let book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
            XlsError::CellLimitExceeded { .. } => too_many_cells(),
            cause => broken(cause),
        })?;
        return Ok((Sheets::Xls(book), Outline::default()));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let mut room = MAX_MIB << 20;
    for index in 0..archive.len() {
        // The size that a part states may be wrong.
        let size = io::copy(&mut archive.by_index(index).map_err(broken)?.take(room + 1), &mut io::sink());
        let too_large = || Error::new(format!("it unpacks to more than {MAX_MIB} MB")).help("save the table as CSV");
        room = room.checked_sub(size.map_err(broken)?).ok_or_else(too_large)?;
    }
    match archive.by_name("content.xml").map(outline) {
        Ok(outline) if outline.cells > MAX_CELLS => Err(too_many_cells()),
        Ok(outline) => Ok((Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(broken)?), outline)),
        Err(_) => Ok((Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(broken)?), Outline::default())),
    }
}
