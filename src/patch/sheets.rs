//! Finds the cells of a CSV file or a workbook that are to be filled, and the place of each new column.

use std::collections::BTreeMap;

use super::{csv, xlsx};
use crate::Place;
use crate::import::sheet;
use crate::roster::Rewrite;

/// A file's bytes after these steps.
pub fn rewritten(file: &str, bytes: &[u8], steps: &[(Place, Rewrite)]) -> Result<Vec<u8>, String> {
    let mut sheets = Vec::new();
    for sheet in sheet::read(file, bytes).map_err(|error| error.cause)? {
        let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let (mut cells, mut added) = (Cells::new(), Vec::new());
        for (place, rewrite) in steps.iter().filter(|(place, _)| place.file == sheet.file) {
            let (column, text) = match rewrite {
                Rewrite::Cell(column, text) => (*column, text),
                Rewrite::NewCell { headings, heading, text } => {
                    added.extend((!added.contains(&heading)).then_some(heading));
                    let column = width + added.iter().take_while(|known| **known != heading).count();
                    cells.insert((*headings, column), heading.clone());
                    (column, text)
                }
                _ => continue,
            };
            cells.insert((place.line.unwrap_or(1), column), text.clone());
        }
        sheets.push((sheet, cells));
    }
    match &sheets[..] {
        [(sheet, cells)] if !sheet.in_workbook => csv::rewritten(bytes, cells),
        _ => xlsx::rewritten(bytes, sheets.iter().map(|(sheet, cells)| (&*sheet.name, cells))),
    }
}

/// New texts by row, from 1, and by column, from 0.
pub type Cells = BTreeMap<(u32, usize), String>;
