//! Aligned columns for a terminal.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::table::{Cell, Table};
use crate::printable;

/// Aligned columns under a row of headings.
pub struct Grid {
    left: Vec<bool>,
    rows: Vec<Vec<String>>,
    gap: usize,
}

impl Grid {
    /// Columns are aligned right, unless the heading starts with `<`.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |heading: &str| (heading.starts_with('<'), printable(heading.strip_prefix('<').unwrap_or(heading)));
        let (left, headings) = headings.into_iter().map(|heading| split(heading.as_ref())).unzip();
        Self { left, rows: vec![headings], gap: 2 }
    }

    /// Leaves one space between columns in place of two.
    pub fn tight(self) -> Self {
        Self { gap: 1, ..self }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }

    /// Empties a column. An empty column takes no room.
    pub fn hide(&mut self, column: usize) {
        self.rows.iter_mut().filter_map(|row| row.get_mut(column)).for_each(String::clear);
    }

    /// How many terminal columns it takes.
    pub fn width(&self) -> usize {
        let widths = self.widths().into_iter().filter(|width| *width > 0);
        widths.map(|width| width + self.gap).sum::<usize>().saturating_sub(self.gap)
    }

    fn widths(&self) -> Vec<usize> {
        let widest =
            |column| self.rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
        (0..self.left.len()).map(|column| widest(column).unwrap_or(0)).collect()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.widths();
        for row in &self.rows {
            let cells = row.iter().zip(&widths).zip(&self.left).filter(|((_, width), _)| **width > 0);
            let cells = cells.map(|((cell, width), left)| {
                let padding = " ".repeat(width - cell.width());
                if *left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join(&" ".repeat(self.gap)).trim_end())?;
        }
        Ok(())
    }
}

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
