//! Any table as aligned columns.

use std::io::{self, Write};

use super::table::{Cell, Table};
use super::terminal::Grid;

/// Writes a table for a terminal, with fractions cut to two places.
pub fn write_grid(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let fields = table.schema_ref().fields().iter();
    let mut grid = Grid::new(
        fields.map(|field| format!("{}{}", if field.data_type().is_numeric() { "" } else { "<" }, field.name())),
    );
    for row in 0..table.num_rows() {
        grid.row(table.columns().iter().map(|column| match Cell::at(column, row) {
            Cell::Null => String::new(),
            Cell::Flag(flag) => flag.to_string(),
            Cell::Whole(number) => number.to_string(),
            Cell::Real(number) => format!("{number:.2}"),
            Cell::Text(text) => text.to_owned(),
        }));
    }
    write!(out, "{grid}")
}
