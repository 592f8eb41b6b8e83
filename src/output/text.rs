//! Tables as CSV and JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::inert::{defused, without_formulas};
use super::table::{Cell, Table};
use crate::printable;

/// Writes a table as CSV. Text that a spreadsheet would run as a formula gets a `'` in front.
pub fn write_csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut write_row = |fields: Vec<String>| writeln!(out, "{}", fields.join(","));
    write_row(table.schema_ref().fields().iter().map(|field| csv_text(field.name())).collect())?;
    (0..table.num_rows()).try_for_each(|row| {
        let fields = table.columns().iter().map(|column| match Cell::at(column, row) {
            Cell::Null => String::new(),
            Cell::Flag(flag) => flag.to_string(),
            Cell::Whole(number) => number.to_string(),
            Cell::Real(number) => number.to_string(),
            Cell::Text(text) => csv_text(text),
        });
        write_row(fields.collect())
    })
}

fn csv_text(text: &str) -> String {
    let text = without_formulas(&printable(text));
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// Serialises a table as a list of rows, each a map from column name to value.
pub struct Rows<'t>(pub &'t Table);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.num_rows()).map(|row| Row(self.0, row)))
    }
}

struct Row<'t>(&'t Table, usize);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.0.schema_ref().fields().iter().map(|field| field.name());
        serializer.collect_map(names.zip(self.0.columns().iter().map(|column| Cell::at(column, self.1))))
    }
}

/// Writes indented JSON and a line end.
pub fn write_json(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Defusing(out), value)?;
    writeln!(out)
}

/// `serde_json` writes whole characters, so each piece is defused on its own.
struct Defusing<'o>(&'o mut dyn Write);

impl Write for Defusing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().all(|byte| *byte <= b'~') {
            true => self.0.write_all(bytes),
            false => self.0.write_all(defused(&String::from_utf8_lossy(bytes)).as_bytes()),
        }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::Columns;

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        let rows = [("=cmd()", Some(-1.5)), ("a,\"b\"", None), ("K'\u{1b}[2J", Some(2.0))];
        let table = Columns::of(&rows).add("name", "", "", |row| row.0).add("x", "", "", |row| row.1).finish();
        let mut csv = Vec::new();
        write_csv(&table, &mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "name,x\n'=cmd(),-1.5\n\"a,\"\"b\"\"\",\nK'\u{fffd}[2J,2\n");
        let texts = ["-3", "-2.5e3", "-inf", "-1+1", " @a", "＝1", "a;=1;\"+1", "a-b; c"];
        let fields = ["-3", "-2.5e3", "'-inf", "'-1+1", "' @a", "'＝1", "\"a;'=1;'\"\"+1\"", "\"a-b; c\""];
        assert_eq!(texts.map(csv_text), fields);
    }
}
