//! Arrow tables whose columns say what they hold.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{
    Array, ArrayRef, BooleanArray, DictionaryArray, Float64Array, Int32Array, Int64Array, RecordBatch, StringArray,
};
use arrow_schema::{DataType, Field, Schema};

/// An Arrow table. Each field's metadata has its `meaning` and, for a quantity, its `unit`.
pub type Table = RecordBatch;

/// A Rust type that a column can hold.
pub(crate) trait Value: Sized {
    const NULLABLE: bool = false;
    fn array(values: impl Iterator<Item = Self>) -> ArrayRef;
}

macro_rules! values {
    ($($value:ty => $array:ty),*) => {$(
        impl Value for $value {
            fn array(values: impl Iterator<Item = Self>) -> ArrayRef {
                Arc::new(<$array>::from(values.collect::<Vec<_>>()))
            }
        }
        impl Value for Option<$value> {
            const NULLABLE: bool = true;
            fn array(values: impl Iterator<Item = Self>) -> ArrayRef {
                Arc::new(values.collect::<$array>())
            }
        }
    )*};
}

values!(
    bool => BooleanArray, i32 => Int32Array, i64 => Int64Array, f64 => Float64Array,
    &str => StringArray, String => StringArray
);

/// Counts are stored signed, because a difference of unsigned columns wraps round in most data frames.
impl Value for u64 {
    fn array(values: impl Iterator<Item = Self>) -> ArrayRef {
        i64::array(values.map(u64::cast_signed))
    }
}

/// Builds a table from rows, a column at a time. With no rows it still has its schema.
pub(crate) struct Columns<'r, Row> {
    rows: &'r [Row],
    fields: Vec<Field>,
    arrays: Vec<ArrayRef>,
}

impl<'r, Row> Columns<'r, Row> {
    pub fn of(rows: &'r [Row]) -> Self {
        Self { rows, fields: Vec::new(), arrays: Vec::new() }
    }

    /// Adds a column. `unit` is empty for what is not a quantity.
    pub fn add<V: Value>(self, name: &str, unit: &str, meaning: &str, value: impl FnMut(&'r Row) -> V) -> Self {
        let array = V::array(self.rows.iter().map(value));
        self.push(name, unit, meaning, V::NULLABLE, array)
    }

    /// Adds a column of text that is one of a few `labels`, stored as places among them.
    pub fn labels(self, name: &str, meaning: &str, labels: &ArrayRef, place: impl Fn(&Row) -> Option<usize>) -> Self {
        let places = self.rows.iter().map(|row| place(row).map(|place| place as i32)).collect();
        self.push(name, "", meaning, true, Arc::new(DictionaryArray::<Int32Type>::new(places, labels.clone())))
    }

    fn push(mut self, name: &str, unit: &str, meaning: &str, nullable: bool, array: ArrayRef) -> Self {
        let entries = [("unit", unit), ("meaning", meaning)].into_iter().filter(|(_, text)| !text.is_empty());
        let metadata: HashMap<_, _> = entries.map(|(key, text)| (key.to_owned(), text.to_owned())).collect();
        self.fields.push(Field::new(name, array.data_type().clone(), nullable).with_metadata(metadata));
        self.arrays.push(array);
        self
    }

    pub fn finish(self) -> Table {
        Table::try_new(Arc::new(Schema::new(self.fields)), self.arrays).expect("every column has a value for each row")
    }
}

/// The table with one more column, which is true in every row.
pub(crate) fn flagged(table: &Table, name: &str, meaning: &str) -> Table {
    beside(table, &Columns::of(&vec![(); table.num_rows()]).add(name, "", meaning, |()| true).finish())
}

/// The columns of two tables that have the same rows.
pub(crate) fn beside(left: &Table, right: &Table) -> Table {
    let fields = [left, right].into_iter().flat_map(|table| table.schema_ref().fields()).map(|it| Field::clone(it));
    Columns::<()> { rows: &[], fields: fields.collect(), arrays: [left.columns(), right.columns()].concat() }.finish()
}

/// One value of a table, for the text formats.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Cell<'t> {
    Null,
    Flag(bool),
    Whole(i64),
    Real(f64),
    Text(&'t str),
}

impl<'t> Cell<'t> {
    pub fn at(column: &'t dyn Array, row: usize) -> Self {
        match column.data_type() {
            _ if column.is_null(row) => Self::Null,
            DataType::Boolean => Self::Flag(column.as_boolean().value(row)),
            DataType::Int32 => Self::Whole(column.as_primitive::<Int32Type>().value(row).into()),
            DataType::Int64 => Self::Whole(column.as_primitive::<Int64Type>().value(row)),
            DataType::Float64 => Self::Real(column.as_primitive::<Float64Type>().value(row)),
            DataType::Utf8 => Self::Text(column.as_string::<i32>().value(row)),
            _ => {
                let labels = column.as_dictionary::<Int32Type>();
                Self::at(labels.values(), labels.keys().value(row) as usize)
            }
        }
    }
}
