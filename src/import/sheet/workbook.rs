//! Workbooks: xlsx, xls and ods.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, Sheets, Xls, XlsError, XlsOptions, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::grid::{Grid, MAX_CELLS, too_many_cells};
use super::{MAX_MIB, Sheet};
use crate::error::{Error, Result};

/// Stands for a formula that no spreadsheet has worked out, as scripts write them. Left empty, it would mean a default.
const NO_RESULT: &str = "a formula with no stored result; open the file in a spreadsheet and save it";

fn broken(cause: impl Display) -> Error {
    Error::new(format!("cannot read it as a workbook: {cause}")).help("save it again as xlsx or CSV, with no password")
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut book = open(bytes)?;
    let worksheets = book.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names: Vec<_> = worksheets.map(|it| it.name.clone()).collect();
    let (mut grid, mut sheets) = (Grid::default(), Vec::new());
    for name in names {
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
            // `calamine` does not say which cells of an ods file are merged.
            _ => Vec::new(),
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
fn open(bytes: &[u8]) -> Result<Sheets<Cursor<&[u8]>>> {
    if !bytes.starts_with(b"PK") {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        return Xls::new_with_options(Cursor::new(bytes), options).map(Sheets::Xls).map_err(|cause| match cause {
            XlsError::CellLimitExceeded { .. } => too_many_cells(),
            cause => broken(cause),
        });
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let mut room = MAX_MIB << 20;
    for index in 0..archive.len() {
        // The size that a part states may be wrong.
        let size = io::copy(&mut archive.by_index(index).map_err(broken)?.take(room + 1), &mut io::sink());
        let too_large = || Error::new(format!("it unpacks to more than {MAX_MIB} MB")).help("save the table as CSV");
        room = room.checked_sub(size.map_err(broken)?).ok_or_else(too_large)?;
    }
    match archive.by_name("content.xml").map(spanned_cells) {
        Ok(cells) if cells > MAX_CELLS => Err(too_many_cells()),
        Ok(_) => Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(broken),
        Err(_) => Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx).map_err(broken),
    }
}

/// The cells of an ods file, from A1 to the last filled row and column of each sheet. It writes a run of cells once.
fn spanned_cells(content: impl Read) -> usize {
    let repeats = |tag: &BytesStart, key| {
        tag.try_get_attribute(key).ok().flatten().and_then(|it| it.value.parse().ok()).unwrap_or(1_usize)
    };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut earlier, mut row, mut column, mut height, mut width) = (0_usize, 0_usize, 0_usize, 0_usize, 0_usize);
    loop {
        buffer.clear();
        let spanned = earlier.saturating_add(height.saturating_mul(width));
        let tag = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return spanned,
            Ok(_) => continue,
        };
        match tag.name().as_ref() {
            "table:table" => (earlier, row, height, width) = (spanned, 0, 0, 0),
            "table:table-row" => (row, column) = (row.saturating_add(repeats(&tag, "table:number-rows-repeated")), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats(&tag, "table:number-columns-repeated"));
                let mut keys = tag.attributes().flatten().map(|it| it.key.0);
                if keys.any(|key| key.starts_with("office:") || key == "table:formula") {
                    (height, width) = (row, width.max(column));
                }
            }
            _ => {}
        }
    }
}
