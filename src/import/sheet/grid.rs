//! Gathers filled cells into rows, and holds a file to its limits as it does.

use std::collections::BTreeMap;

use calamine::Dimensions;

use super::{MAX_MIB, Row};
use crate::error::{Error, Result};

/// The most cells in a file, counting the empty ones to the left of a filled one.
pub(crate) const MAX_CELLS: usize = 8_000_000;
/// Room for the 32,767 characters that a spreadsheet allows.
const MAX_CELL_KIB: usize = 128;

pub(crate) fn too_many_cells() -> Error {
    let error = Error::new(format!("it has more than {} million cells", MAX_CELLS / 1_000_000));
    error.help("clear any stray cell far from the table, or split the file")
}

#[derive(Default)]
pub(super) struct Grid {
    rows: BTreeMap<u32, Vec<String>>,
    cells: usize,
    /// A workbook may store a text once and show it in any number of cells.
    bytes: usize,
}

impl Grid {
    pub fn put(&mut self, number: u32, column: usize, text: &str) -> Result<()> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if text.len() > MAX_CELL_KIB << 10 {
            let error = Error::new(format!("a cell has more than {MAX_CELL_KIB} KB of text"));
            return Err(error.help("check that this is the right file, and that each quote is closed"));
        }
        let row = self.rows.entry(number).or_default();
        self.cells += (column + 1).saturating_sub(row.len());
        self.bytes += text.len();
        if self.cells > MAX_CELLS {
            return Err(too_many_cells());
        } else if self.bytes as u64 > MAX_MIB << 20 {
            return Err(Error::new(format!("its cells hold more than {MAX_MIB} MB of text")).help("split it"));
        }
        row.resize(row.len().max(column + 1), String::new());
        row[column] = without_noise(text);
        Ok(())
    }

    /// A file has a merged cell's value only in its first row. This gives it to the others that hold something.
    pub fn spread(&mut self, merged: Dimensions) -> Result<()> {
        let ((top, left), (bottom, right)) = (merged.start, merged.end);
        let (first, left) = (top.saturating_add(1), left as usize);
        let value = self.rows.get(&first).and_then(|row| row.get(left)).filter(|text| !text.is_empty());
        let Some(text) = value.cloned() else { return Ok(()) };
        // Words that span columns are a title or a heading.
        let right = if text.parse::<f64>().is_ok() { left.max(right as usize) } else { left };
        let rows = Vec::from_iter(self.rows.range(first..).map(|row| *row.0).take_while(|it| it - 1 <= bottom));
        self.cells += rows.len() * (right + 1 - left) * text.len().div_ceil(16);
        rows.into_iter().try_for_each(|number| (left..=right).try_for_each(|column| self.put(number, column, &text)))
    }

    pub fn take(&mut self) -> Vec<Row> {
        std::mem::take(&mut self.rows).into_iter().map(|(number, cells)| Row { number, cells }).collect()
    }
}

/// `=0.07*100` is stored as 7.000000000000001, and a spreadsheet shows 7.
fn without_noise(text: &str) -> String {
    let is_nearly_whole = |it: &f64| it.fract() != 0.0 && (it - it.round()).abs() < it.abs() * 1e-15;
    text.parse().ok().filter(is_nearly_whole).map_or_else(|| text.to_owned(), |it| it.round().to_string())
}
