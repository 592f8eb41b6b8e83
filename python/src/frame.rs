//! Data frames as input.

use arrow_array::RecordBatchReader;
use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_pyarrow::FromPyArrow;
use guardbreak::scenario::{Design, DesignRows, Target};
use guardbreak::{Error, Place};
use pyo3::prelude::*;

use crate::cell::Cell;
use crate::error::Result;
use crate::keywords::Object;

pub fn is_frame(value: &Object) -> bool {
    value.hasattr("__arrow_c_stream__").unwrap_or(false)
}

/// The frame as a file of CSV, which the library reads as any roster. `name` is what messages call it.
pub fn sheet(frame: &Object, name: &str) -> Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    each_row(frame, name, |row| sheet.write_record(row).map_err(|cause| Error::new(cause.to_string())))?;
    Ok(sheet.into_inner().map_err(|cause| Error::new(cause.to_string()))?)
}

/// The frame as a design: a column for each path, and a row for each point.
pub fn design(frame: &Object) -> Result<Design> {
    let (mut targets, mut rows) = (None, Vec::new());
    each_row(frame, "the design", |row| {
        if targets.is_none() {
            targets = Some(row.iter().map(|heading| Target::new(heading)).collect());
        } else {
            let given = row.iter().map(|cell| (!cell.is_empty()).then(|| cell.parse()).transpose());
            rows.push(given.collect::<guardbreak::Result<_>>()?);
        }
        Ok(())
    })?;
    Ok(Design::Rows(DesignRows { targets: targets.unwrap_or_default(), rows, place: None }))
}

/// Gives `take` the headings, which are line 1, and then each row.
fn each_row(frame: &Object, name: &str, mut take: impl FnMut(Vec<String>) -> guardbreak::Result<()>) -> Result<()> {
    let unreadable = |cause: String| Error::new(cause).at(Place::file(name));
    let frame = frame.py().import("guardbreak._frames")?.call_method1("for_arrow", (frame,))?;
    let reader = RecordBatchStreamReader::from_pyarrow_bound(&frame)?;
    let schema = reader.schema();
    // pandas adds its row numbers as such a column once rows have been picked or sorted.
    let columns = schema.fields().iter().enumerate().filter(|(_, field)| !field.name().starts_with("__index_level_"));
    let (places, headings): (Vec<_>, Vec<_>) = columns.map(|(place, field)| (place, field.name().clone())).unzip();
    // A query's threads may need the interpreter.
    let batches = frame.py().detach(|| reader.collect::<std::result::Result<Vec<_>, _>>());
    let batches = batches.map_err(|cause| unreadable(cause.to_string()))?;

    let rows =
        batches.iter().flat_map(|batch| (0..batch.num_rows()).map(move |row| (batch, row))).map(|(batch, row)| {
            let cells = places.iter().zip(&headings).map(|(place, heading)| {
                Cell::at(batch.column(*place), row).map(text).map_err(|kind| {
                    unreadable(format!("the column `{heading}` holds {kind}")).help("give numbers or text, or drop it")
                })
            });
            cells.collect::<guardbreak::Result<_>>()
        });
    for (row, line) in [Ok(headings.clone())].into_iter().chain(rows).zip(1..) {
        take(row?).map_err(|error| error.at(Place::new(name, line)))?;
    }
    Ok(())
}

fn text(cell: Option<Cell>) -> String {
    match cell {
        None => String::new(),
        Some(Cell::Flag(flag)) => u8::from(flag).to_string(),
        Some(Cell::Whole(number)) => number.to_string(),
        Some(Cell::Real(number)) if number.is_nan() => String::new(),
        Some(Cell::Real(number)) => match number.to_string() {
            // In a sheet, 1.125 might be a thousand and more.
            digits if digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) => digits + "0",
            digits => digits,
        },
        Some(Cell::Text(text)) => text.to_owned(),
    }
}
