//! One value of an Arrow column, whoever made it.

use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal128Type, Float32Type, Float64Type};
use arrow_array::{Array, downcast_dictionary_array, downcast_integer_array};
use arrow_schema::DataType;
use pyo3::prelude::*;

#[derive(IntoPyObject)]
pub enum Cell<'a> {
    Flag(bool),
    Whole(i128),
    Real(f64),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    /// A row's value, unless it is null. The error is a type that holds neither numbers nor text.
    pub fn at(column: &'a dyn Array, row: usize) -> Result<Option<Self>, &'a DataType> {
        let written = |digits: String| Self::Real(digits.parse().unwrap_or(f64::NAN));
        Ok(Some(match column.data_type() {
            DataType::Null => return Ok(None),
            _ if column.is_null(row) => return Ok(None),
            DataType::Boolean => Self::Flag(column.as_boolean().value(row)),
            DataType::Float64 => Self::Real(column.as_primitive::<Float64Type>().value(row)),
            // By way of its digits, so that 0.1 stays 0.1.
            DataType::Float32 => written(column.as_primitive::<Float32Type>().value(row).to_string()),
            DataType::Decimal128(..) => written(column.as_primitive::<Decimal128Type>().value_as_string(row)),
            DataType::Utf8 => Self::Text(column.as_string::<i32>().value(row)),
            DataType::LargeUtf8 => Self::Text(column.as_string::<i64>().value(row)),
            DataType::Utf8View => Self::Text(column.as_string_view().value(row)),
            _ => downcast_integer_array!(
                column => Self::Whole(column.value(row).into()),
                _ => downcast_dictionary_array!(
                    column => return column.key(row).map_or(Ok(None), |key| Self::at(column.values(), key)),
                    other => return Err(other),
                ),
            ),
        }))
    }
}
