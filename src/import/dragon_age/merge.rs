//! M2DA: the tables of one prefix make one table, in which rows replace each other whole.

use std::collections::{BTreeMap, HashMap};

use super::table::{Record, Table};
use crate::error::{Error, Place};
use crate::roster::{Level, Note};

/// The row that holds for an ID.
pub(super) struct Winner<'t> {
    pub table: &'t Table,
    pub record: &'t Record,
    /// The rows of its ID that do not hold.
    pub notes: Vec<Note>,
}

/// The last table wins, and within a table the first row. What is lost without an ID goes to `notes`.
pub(super) fn by_id<'t>(tables: &[&'t Table], notes: &mut Vec<Note>) -> BTreeMap<u32, Winner<'t>> {
    let mut winners = BTreeMap::<u32, Winner>::new();
    for &table in tables {
        notes.extend(table.notes.iter().cloned());
        let mut firsts = HashMap::<u32, &Place>::new();
        for record in table.records() {
            let note = |level, message: String| Note::new(level, message).at(record.place.clone());
            let no_id = || Error::new("this row has no ID").help("give it one");
            let id = match table.cell(record, "ID").ok_or_else(no_id).and_then(|cell| table.natural("ID", cell)) {
                Ok(id) => id,
                Err(error) => {
                    let cause = error.cause.clone() + ", so it is left out";
                    notes.push(Error { cause, ..error }.at(record.place.clone()).into());
                    continue;
                }
            };
            if let Some((first, winner)) = firsts.get(&id).zip(winners.get_mut(&id)) {
                let message =
                    format!("ID {id} is left out here: in one table the first row wins, and that is `{first}`");
                winner.notes.push(note(Level::Warning, message));
                continue;
            }
            firsts.insert(id, &record.place);
            let notes = winners.remove(&id).map(|mut loser| {
                loser.notes.push(note(Level::Info, format!("ID {id} overrides the row at `{}`", loser.record.place)));
                loser.notes
            });
            winners.insert(id, Winner { table, record, notes: notes.unwrap_or_default() });
        }
    }
    winners
}
