//! A design as a CSV file or a worksheet.

use std::path::Path;

use super::axes::too_many_points;
use super::{Design, DesignRows, Given, MAX_POINTS, Target};
use crate::import::sheet::{self, Row, Sheet};
use crate::{Error, Place, Result};

const FORM: &str = "give a row of parameter paths, such as Ralf.health, and under it a row for each point";

impl Design {
    /// Reads a CSV file or a workbook: a row of paths, and under it a row of values for each point.
    pub fn open(path: &Path) -> Result<Self> {
        let file = path.to_string_lossy();
        let mut sheets = sheet::read(&file, &sheet::bytes(path)?)?;
        sheets.retain(|sheet| sheet.rows.iter().any(is_heading));
        match &sheets[..] {
            [only] => rows(only).map(Self::Rows),
            [] => Err(Error::new("this design has no row of paths").at(Place::file(&*file)).help(FORM)),
            [first, second, ..] => {
                Err(Error::new(format!("both `{}` and `{}` hold a design", first.name, second.name))
                    .at(Place::file(&*file))
                    .help("keep one"))
            }
        }
    }
}

/// A path has a dot with something after it. So may a title, which is why the last such row is taken.
fn is_heading(row: &Row) -> bool {
    let is_path = |cell: &String| cell.trim_end_matches('.').contains('.') && !is_number(cell);
    row.cells.iter().any(is_path) && !row.cells.iter().any(|cell| is_number(cell))
}

fn is_number(cell: &str) -> bool {
    sheet::number_or_point(cell, None) != Ok(None)
}

fn rows(sheet: &Sheet) -> Result<DesignRows> {
    let values = sheet.rows.iter().position(|row| row.cells.iter().any(|cell| is_number(cell)));
    let above = &sheet.rows[..values.unwrap_or(0)];
    let top = above.iter().rposition(is_heading).or_else(|| sheet.rows.iter().position(is_heading)).unwrap_or(0);
    let heading = &sheet.rows[top];
    let points = (sheet.rows.len() - top - 1) as u64;
    if points > MAX_POINTS {
        return Err(too_many_points(points).at(sheet.place(heading)));
    }
    // A data frame's index has no heading.
    let is_read = |title: &str| !title.is_empty() && !sheet::REMARKS.contains(&&*title.to_lowercase());
    let columns = Vec::from_iter((0..heading.cells.len()).filter(|column| is_read(heading.cell(*column))));
    let decimal = sheet.decimal_mark();
    let value = |cell: &str| match sheet::number_or_point(cell, decimal)? {
        Some(number) => Ok(Some(Given::Number(number))),
        None => (!cell.is_empty()).then(|| cell.parse()).transpose(),
    };
    let point = |row: &Row| {
        let values = match row.cells.len() > heading.cells.len() {
            true => Err(Error::new("this row has more values than there are paths").help(FORM)),
            false => columns.iter().map(|column| value(row.cell(*column))).collect(),
        };
        values.map_err(|error| error.at(sheet.place(row)))
    };
    Ok(DesignRows {
        targets: columns.iter().map(|column| Target::new(heading.cell(*column))).collect(),
        rows: sheet.rows[top + 1..].iter().map(point).collect::<Result<_>>()?,
        place: Some(sheet.place(heading)),
    })
}
