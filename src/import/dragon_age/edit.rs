//! Writes a value into its cell, or its whole row into a table that overrides the others.

use super::row::{Kind, NUMERIC, Row, Values};
use crate::import::{Source, sheet};
use crate::roster::{Edits, Overlay, Owner, Revision, Rewrite, Rewrites, Slot};

pub(super) fn rewrite(row: &Row, revision: &Revision) -> Option<Rewrites> {
    let (file, bytes) = sheet::file_of(&row.place.file, revision.files)?;
    let tables = super::read(&Source::file(file, []), bytes).ok()?;
    let table = tables.iter().find(|table| table.place.file == row.place.file && !table.compiled)?;
    let record = table.records().iter().find(|record| record.place == row.place)?;
    let (column, value) = (&NUMERIC[revision.value.slot.0 as usize], revision.value.value);

    let old = table.cell(record, column.name).unwrap_or_default().to_lowercase();
    let has_comma = |cell: &String| cell.contains(',') && cell.replace(',', ".").parse::<f64>().is_ok();
    let comma = table.records().iter().flat_map(|it| &it.cells).any(has_comma);
    let text = match column.kind {
        Kind::Switch if ["yes", "no"].contains(&&*old) => if value == 0.0 { "No" } else { "Yes" }.to_owned(),
        Kind::Switch if old.starts_with(['t', 'f']) => if value == 0.0 { "False" } else { "True" }.to_owned(),
        _ if comma => with_comma(value),
        _ => value.to_string(),
    };
    let rewrite = match table.column(column.name) {
        Some(index) => Rewrite::Cell(table.positions[index], text),
        None => Rewrite::NewCell { headings: table.place.line?, heading: column.name.to_owned(), text },
    };
    Some(vec![(row.place.clone(), rewrite)])
}

/// `1,250` could be taken for a thousand and more, so it gets another 0.
fn with_comma(value: f64) -> String {
    let text = value.to_string().replace('.', ",");
    if sheet::number(&text, None).is_ok() { text } else { text + "0" }
}

/// A later table replaces a row whole.
pub(super) fn overlay(row: &Row, values: &Values, owner: Owner, edits: &Edits) -> Overlay {
    let about = &row.about;
    let texts =
        [&about.label, &about.model_name, &about.sound].map(|text| format!("\"{}\"", text.replace('"', "\"\"")));
    let numbers = values.iter().zip(row.given).zip(0..).map(|((value, given), column)| {
        if given || edits.contains_key(&(owner, Slot(column))) { value.to_string() } else { "****".to_owned() }
    });
    let cells = Vec::from_iter([about.id.to_string()].into_iter().chain(texts).chain(numbers));
    let lines = vec![Vec::from_iter(super::row::names()).join(","), cells.join(",")];
    Overlay { name: "PRJ_tuning.csv", lines, over: row.place.file.clone() }
}
