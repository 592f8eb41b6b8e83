//! A table in the form that `web/data.js` reads.
//!
//! Every column is 64-bit floats, text as places among its labels. Of each float only the high bytes that the column
//! uses are kept, all first bytes before all second ones, which deflate then shrinks well.

use std::collections::HashMap;
use std::io::Write;

use arrow_array::Array;
use arrow_schema::{DataType, Field};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

use crate::output::Table;
use crate::output::column::{Numbers, Texts};

/// The means and shares of a table with more cells than this keep six significant digits.
const EXACT_CELLS: usize = 100_000;
/// The units of a game's own numbers, which a reader may copy into a file and which are never rounded.
const GAME_UNITS: [&str; 2] = ["the game's", "factor"];

#[derive(Serialize)]
pub(super) struct Packed {
    rows: usize,
    columns: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    name: String,
    unit: String,
    meaning: String,
    kind: &'static str,
    labels: Vec<String>,
    rounded: bool,
    bytes: String,
}

impl Packed {
    pub fn new(table: &Table) -> Self {
        let large = table.num_rows() * table.num_columns() > EXACT_CELLS;
        let columns = table.schema_ref().fields().iter().zip(table.columns());
        Self { rows: table.num_rows(), columns: columns.map(|(field, it)| column(field, it, large)).collect() }
    }

    /// About what it adds to a page, in bytes.
    pub fn size(&self) -> usize {
        self.columns.iter().flat_map(|it| it.labels.iter().chain([&it.bytes])).map(String::len).sum()
    }
}

fn column(field: &Field, array: &dyn Array, large: bool) -> Column {
    let [unit, meaning] = ["unit", "meaning"].map(|key| field.metadata().get(key).cloned().unwrap_or_default());
    let kind = match array.data_type() {
        DataType::Boolean => "flag",
        DataType::Int32 | DataType::Int64 => "whole",
        DataType::Float64 => "real",
        _ => "text",
    };
    let rounded = large && kind == "real" && !GAME_UNITS.contains(&unit.as_str());
    let (labels, bytes) = if kind == "text" {
        let (labels, places) = labelled(array);
        (labels, deflated(&places, false))
    } else {
        (Vec::new(), deflated(&Numbers::from(array), rounded))
    };
    Column { name: field.name().clone(), unit, meaning, kind, labels, rounded, bytes }
}

fn labelled(array: &dyn Array) -> (Vec<String>, Vec<f64>) {
    let (texts, mut known, mut labels) = (Texts::from(array), HashMap::new(), Vec::new());
    let mut place = |text: _| {
        *known.entry(text).or_insert_with(|| {
            labels.push(str::to_owned(text));
            (labels.len() - 1) as f64
        })
    };
    let places = (0..array.len()).map(|row| texts.at(row).map_or(f64::NAN, &mut place)).collect();
    (labels, places)
}

fn deflated(values: &[f64], rounded: bool) -> String {
    let bits = |value: &f64| match value.to_bits() {
        _ if value.is_nan() => f64::NAN.to_bits(),
        bits if rounded => (bits + (1 << 31)) >> 32 << 32,
        bits => bits,
    };
    let bits = Vec::from_iter(values.iter().map(bits));
    let unused = bits.iter().fold(0, |all, bits| all | bits).trailing_zeros() / 8;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    let planes = (unused..8).rev().map(|byte| Vec::from_iter(bits.iter().map(|bits| (bits >> (8 * byte)) as u8)));
    let done = planes.into_iter().try_for_each(|plane| encoder.write_all(&plane)).and_then(|()| encoder.finish());
    STANDARD.encode(done.expect("memory takes any bytes"))
}
