//! Any column as numbers or as text. One that a table lacks is empty in every row, so that older results still show.

use std::ops::Deref;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{Array, Int32Array, StringArray};
use arrow_schema::DataType;

use super::Table;

/// NaN stands for an empty cell.
pub(crate) struct Numbers(Vec<f64>);

impl Numbers {
    pub fn of(table: &Table, name: &str) -> Self {
        table.column_by_name(name).map_or_else(|| Self(vec![f64::NAN; table.num_rows()]), |it| Self::from(&**it))
    }
}

impl From<&dyn Array> for Numbers {
    fn from(column: &dyn Array) -> Self {
        let mut values = match column.data_type() {
            DataType::Boolean => column.as_boolean().values().iter().map(f64::from).collect(),
            DataType::Int32 => column.as_primitive::<Int32Type>().values().iter().map(|it| f64::from(*it)).collect(),
            DataType::Int64 => column.as_primitive::<Int64Type>().values().iter().map(|it| *it as f64).collect(),
            DataType::Float64 => column.as_primitive::<Float64Type>().values().to_vec(),
            _ => vec![f64::NAN; column.len()],
        };
        let present = column.nulls().into_iter().flatten();
        values.iter_mut().zip(present).filter(|(_, present)| !present).for_each(|(value, _)| *value = f64::NAN);
        Self(values)
    }
}

impl Deref for Numbers {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Texts<'t> {
    Empty,
    Plain(&'t StringArray),
    Labels(&'t Int32Array, &'t StringArray),
}

impl<'t> Texts<'t> {
    pub fn of(table: &'t Table, name: &str) -> Self {
        table.column_by_name(name).map_or(Self::Empty, |column| Self::from(&**column))
    }

    pub fn at(self, row: usize) -> Option<&'t str> {
        match self {
            Self::Empty => None,
            Self::Plain(texts) => texts.is_valid(row).then(|| texts.value(row)),
            Self::Labels(places, labels) => places.is_valid(row).then(|| labels.value(places.value(row) as usize)),
        }
    }
}

impl<'t> From<&'t dyn Array> for Texts<'t> {
    fn from(column: &'t dyn Array) -> Self {
        let labels = column.as_dictionary_opt::<Int32Type>();
        let labels = labels.and_then(|it| Some(Self::Labels(it.keys(), it.values().as_string_opt()?)));
        column.as_string_opt().map(Self::Plain).or(labels).unwrap_or(Self::Empty)
    }
}

/// The number, unless its cell is empty.
pub(crate) fn known(number: f64) -> Option<f64> {
    (!number.is_nan()).then_some(number)
}
