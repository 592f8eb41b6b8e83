//! The table of notes.

use super::{Columns, Table};
use crate::roster::Note;

/// A row for each note.
pub fn notes(notes: &[Note]) -> Table {
    Columns::of(notes)
        .add("level", "", "info, warning or error", |note| note.level.to_string())
        .add("file", "", "The file that it is about", |note| note.place.as_ref().map(|place| &*place.file))
        .add("line", "", "The line, counting from 1", |note| note.place.as_ref()?.line.map(i64::from))
        .add("message", "", "The remark", |note| note.message.as_str())
        .finish()
}
