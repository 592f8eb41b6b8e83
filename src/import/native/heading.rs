//! What the columns of a sheet hold, by their headings.

use std::collections::HashMap;

use super::cell::Suffix;
use super::keys::{Key, Scope, Unit, squeezed};
use crate::import::sheet::{self, Row};
use crate::{Error, Result};

const FIGHTER: &[&str] = &["fighter", "fightername", "character", "charactername", "char", "unit", "hero", "owner"];
const MOVE: &[&str] = &["move", "movename", "attackname", "action", "skill", "ability"];
/// These name a move in a table of moves that has no better column.
const NAME: &[&str] = &["name", "attack", "input"];

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Fighter,
    Move,
    /// One of those two, as the other columns decide.
    Name,
    Figure(Key, Option<Suffix>),
    /// It is known to mean nothing to a fight.
    Remarks,
    Unknown,
}

impl Column {
    fn of(heading: &str) -> Self {
        let (heading, word) = (heading.to_lowercase(), squeezed(heading));
        let named = [(FIGHTER, Self::Fighter), (MOVE, Self::Move), (NAME, Self::Name), (sheet::REMARKS, Self::Remarks)];
        let own = named.iter().find(|(words, _)| words.contains(&&*word)).map(|(_, column)| *column);
        // A unit may close the heading: `Start-up (ms)`, `active frames`, `Block %`.
        let cuts = heading.match_indices([' ', '(', '[', '_', ',', '%']).map(|(cut, _)| heading.split_at(cut));
        let with_unit = cuts.take(16).find_map(|(name, unit)| {
            let unit = unit.trim_matches([' ', '(', ')', '[', ']', '_', ',']);
            let key = Key::headed(&squeezed(name)).or_else(|| Key::headed(&(squeezed(name) + "chance")))?;
            Some(Self::Figure(key, Some(Suffix::of(unit.trim_start_matches("in "), key.unit())?)))
        });
        own.or(with_unit).or(Key::headed(&word).map(|key| Self::Figure(key, None))).unwrap_or(Self::Unknown)
    }

    pub fn key(self) -> Option<Key> {
        if let Self::Figure(key, _) = self { Some(key) } else { None }
    }

    pub fn is_percentage(self) -> bool {
        matches!(self, Self::Figure(key, Some(Suffix::Percent)) if key.unit() == Unit::Share)
    }
}

/// The headings that are read, each under one name.
pub fn known() -> impl Iterator<Item = &'static str> {
    ["fighter", "move", "ignore"].into_iter().chain(Key::ALL.iter().map(|key| key.name()))
}

/// Fails unless a designer's own heading can be mapped to this one.
pub fn check_target(heading: &str) -> Result<()> {
    if Column::of(heading) == Column::Unknown { Err(Error::unknown("column", heading, known())) } else { Ok(()) }
}

/// The columns that a row heads, if it heads a table. `own` maps the designer's headings.
pub fn columns(row: &Row, own: &HashMap<String, String>) -> Result<Option<Vec<Column>>> {
    if row.cells.iter().rev().any(|text| sheet::number_or_point(text, Some('.')).is_ok_and(|number| number.is_some())) {
        return Ok(None);
    }
    let column = |heading: &String| Column::of(own.get(&squeezed(heading)).unwrap_or(heading));
    let mut columns = Vec::from_iter(row.cells.iter().map(column));
    let keys = Vec::from_iter(columns.iter().filter_map(|column| column.key()));
    let of_moves = keys.iter().any(|key| key.spec().scope == Scope::Move);
    for wanted in [Column::Move, Column::Fighter].into_iter().skip(usize::from(!of_moves)) {
        let fits = |(column, heading): (&Column, &String)| {
            *column == Column::Name && (wanted == Column::Move || squeezed(heading) == "name")
        };
        let candidates = Vec::from_iter((0..columns.len()).filter(|it| fits((&columns[*it], &row.cells[*it]))));
        // Of `Name` and `Attack`, the first is the fighter's unless it has a column of its own.
        let chosen = if columns.contains(&Column::Fighter) { candidates.first() } else { candidates.last() };
        if let Some(index) = chosen.filter(|_| !columns.contains(&wanted)) {
            columns[*index] = wanted;
        }
    }
    let named = columns.contains(&Column::Fighter) || columns.contains(&Column::Move);
    if keys.len() + usize::from(named) < 2 {
        return Ok(None);
    }
    let (wanted, word) = if of_moves { (Column::Move, "move") } else { (Column::Fighter, "fighter") };
    if !columns.contains(&wanted) {
        let help = format!("head the column of names `{word}`, or map its heading under [columns] in a TOML roster");
        return Err(Error::new(format!("this table has no column for the {word}'s name")).help(help));
    }
    for (index, column) in columns.iter().enumerate() {
        let is_twin = |other: &Column| match column {
            Column::Fighter | Column::Move => other == column,
            _ => column.key().is_some_and(|key| other.key() == Some(key)),
        };
        if let Some(twin) = columns[..index].iter().position(is_twin) {
            let cause = format!("the columns `{}` and `{}` mean the same", row.cells[twin], row.cells[index]);
            return Err(Error::new(cause).help("remove one, or give it another heading"));
        }
    }
    Ok(Some(columns))
}
