//! A roster in a spreadsheet: tables of fighters and of moves, among titles and settings.

use std::sync::Arc;

use super::cell::{self, Suffix};
use super::draft::{Draft, Given, Layout, Part};
use super::heading::{self, Column};
use super::keys::{Key, Scope, Unit, squeezed};
use super::names::folded;
use super::setting;
use crate::import::sheet::{self, Row, Sheet};
use crate::roster::{Level, Note, Role};
use crate::{Error, Place, Result, nearest};

const SUMS: &[&str] = &["total", "totals", "grandtotal", "sum", "average", "mean", "avg"];
/// No roster needs more, and a heading is looked for in each.
const MAX_COLUMNS: usize = 1000;

/// Reads the sheets of one file, of which at least one must hold a table.
pub fn read(file: &str, sheets: &[Sheet], draft: &mut Draft) -> Result<()> {
    sheets.iter().try_for_each(setting::check_format)?;
    let mut found = false;
    for sheet in sheets {
        let mut tables = Vec::<Table>::new();
        for row in &sheet.rows {
            let here = |error: Error| error.at(sheet.place(row));
            if row.cells.len() > MAX_COLUMNS {
                return Err(here(Error::new(format!("a row may have at most {MAX_COLUMNS} columns"))));
            } else if let Some(columns) = heading::columns(row, &draft.columns).map_err(here)? {
                tables.push(Table { sheet, heading: row, columns, rows: Vec::new() });
            } else if setting::read(row, tables.is_empty(), draft).map_err(here)? {
            } else if let Some(table) = tables.last_mut() {
                table.rows.push(row);
            }
        }
        if tables.is_empty() && !sheet.rows.is_empty() {
            let note = Note::new(Level::Info, "this sheet has no table of fighters or moves");
            draft.notes.push(note.at(Place::file(sheet.file.clone())));
        }
        found |= !tables.is_empty();
        let figures = tables.iter().flat_map(Table::figures);
        let decimal = sheet::agreed_mark(figures.filter_map(|(key, text)| cell::proven_mark(key, text)));
        tables.iter().try_for_each(|table| table.read(if sheet.in_workbook { Some('.') } else { decimal }, draft))?;
    }
    let help = "head one with `fighter` and `health`, and one with `fighter`, `move`, `startup`, `recovery` and `damage`, \
        or map your own headings under [columns] in a TOML roster; `guardbreak init --as csv` writes a template";
    found
        .then_some(())
        .ok_or_else(|| Error::new("it has no table of fighters or moves").at(Place::file(file)).help(help))
}

struct Table<'s> {
    sheet: &'s Sheet,
    heading: &'s Row,
    columns: Vec<Column>,
    rows: Vec<&'s Row>,
}

impl Table<'_> {
    fn keyed(&self) -> impl Iterator<Item = (usize, Key)> {
        self.columns.iter().enumerate().filter_map(|(index, column)| Some((index, column.key()?)))
    }

    fn figures(&self) -> impl Iterator<Item = (Key, &str)> {
        self.rows.iter().flat_map(|row| self.keyed().map(|(index, key)| (key, row.cell(index))))
    }

    fn name<'r>(&self, row: &'r Row, column: Column) -> &'r str {
        self.columns.iter().position(|it| *it == column).map_or("", |index| row.cell(index))
    }

    fn read(&self, decimal: Option<char>, draft: &mut Draft) -> Result<()> {
        draft.caveats.extend(self.unknown_columns());
        let columns = self.keyed().map(|(index, key)| Ok((key, index, self.suffix(index, decimal)?)));
        let layout =
            Arc::new(Layout { headings: self.heading.number, columns: columns.collect::<Result<_>>()?, decimal });
        // With no column for it, the moves are those of the fighter that the sheet is named for.
        let mut fighter = if self.columns.contains(&Column::Fighter) { "" } else { &self.sheet.name };
        for row in &self.rows {
            let (place, [named, action]) =
                (self.sheet.place(row), [Column::Fighter, Column::Move].map(|it| self.name(row, it)));
            let sums = [named, action].iter().any(|name| SUMS.contains(&&*squeezed(name)));
            if sums || self.keyed().all(|(index, _)| row.cell(index).is_empty()) {
                // A name on a row of its own heads that fighter's moves.
                fighter = if sums || named.is_empty() { fighter } else { named };
                let level = if sums || action.is_empty() || named.is_empty() { Level::Info } else { Level::Warning };
                let note = Note::new(level, format!("the row `{}` is left out", row.cells.join(" ").trim())).at(place);
                if level == Level::Info { &mut draft.notes } else { &mut draft.caveats }.push(note);
                continue;
            }
            self.check_width(row)?;
            // An empty or merged cell repeats the fighter above, but only for a move.
            fighter = if named.is_empty() && !action.is_empty() { fighter } else { named };
            if fighter.is_empty() {
                return Err(Error::new("this row names no fighter")
                    .at(place)
                    .help("fill in the name, or remove the row; a unit goes in its heading, as in `Start-up (ms)`"));
            }
            let model = draft.model(fighter, Role::Fighter, &place)?;
            let mut part = (!action.is_empty()).then(|| Part::among(&mut model.moves, action, &place)).transpose()?;
            for named in [&mut model.own].into_iter().chain(part.as_deref_mut()) {
                named.rows.push((place.clone(), layout.clone()));
            }
            for &(key, index, suffix) in &layout.columns {
                let amounts =
                    cell::read(key, row.cell(index), suffix, decimal).map_err(|it| self.at(it, row, index))?;
                for amount in amounts {
                    let part = match key.spec().scope {
                        Scope::Fighter => &mut model.own,
                        Scope::Move => part.as_deref_mut().ok_or_else(|| {
                            self.at(Error::new("this row names no move").help("fill in its name"), row, index)
                        })?,
                    };
                    part.figures.give(&part.name, Given { amount, place: place.clone(), column: Some(index) })?;
                }
            }
        }
        Ok(())
    }

    /// A figure beyond the last heading means that the row's cells have slipped.
    fn check_width(&self, row: &Row) -> Result<()> {
        let is_figure = |text: &str| {
            sheet::number(text.trim_end_matches('%'), None) != Ok(None) || ["yes", "no"].contains(&&*folded(text))
        };
        match (self.columns.len()..row.cells.len()).find(|index| is_figure(row.cell(*index))) {
            Some(index) if !self.sheet.in_workbook => {
                let error = Error::new(format!("`{}` stands under no heading", row.cell(index)));
                Err(self.at(error.help("put a value that holds a comma in quotes, or head the column"), row, index))
            }
            _ => Ok(()),
        }
    }

    /// The unit of a column's bare numbers. Chances are percentages if some are above 1, and else shares.
    fn suffix(&self, index: usize, decimal: Option<char>) -> Result<Suffix> {
        let Column::Figure(key, headed) = self.columns[index] else { return Ok(Suffix::Own) };
        if key.unit() != Unit::Share {
            return Ok(headed.unwrap_or(Suffix::Own));
        }
        let bare = self.rows.iter().filter_map(|row| Some((*row, sheet::number(row.cell(index), decimal).ok()??)));
        let (large, small): (Vec<_>, Vec<_>) = bare.filter(|(_, it)| *it > 0.0).partition(|(_, it)| *it > 1.0);
        // A workbook keeps a cell that shows 40% as 0.4.
        let formatted = self.sheet.in_workbook && small.iter().any(|(_, it)| *it < 1.0);
        match (self.columns[index].is_percentage(), large.is_empty(), small.first()) {
            (false, true, _) => Ok(Suffix::Own),
            (true, true, _) if formatted => Ok(Suffix::Own),
            (true, false, _) if !formatted => Ok(Suffix::Percent),
            (_, _, None) => Ok(Suffix::Percent),
            (_, _, Some((row, value))) => {
                let percent = (value * 1e8).round() / 1e6;
                let error =
                    Error::new(format!("`{}` of `{}` may mean {value}% or {percent}%", key.name(), row.cell(index)));
                Err(self.at(error.help("write each chance in the column with a percent sign"), row, index))
            }
        }
    }

    fn unknown_columns(&self) -> Option<Note> {
        let unknown = self.columns.iter().zip(&self.heading.cells);
        let unknown =
            unknown.filter(|(column, text)| matches!(column, Column::Unknown | Column::Name) && !text.is_empty());
        let hinted = |(_, text): (_, &String)| {
            let near = nearest(text, heading::known()).remove(0);
            let alike = strsim::normalized_damerau_levenshtein(&squeezed(text), &squeezed(&near)) > 0.7;
            if alike { format!("`{text}` (did you mean `{near}`?)") } else { format!("`{text}`") }
        };
        let names = Vec::from_iter(unknown.map(hinted));
        let message =
            format!("columns that are not read: {}; [columns] in a TOML roster can map them", names.join(", "));
        (!names.is_empty()).then(|| Note::new(Level::Warning, message).at(self.sheet.place(self.heading)))
    }

    fn at(&self, error: Error, row: &Row, column: usize) -> Error {
        let cell = rust_xlsxwriter::utility::row_col_to_cell(row.number - 1, column as u16);
        Error { cause: format!("cell {cell}: {}", error.cause), ..error }.at(self.sheet.place(row))
    }
}
