//! One of the game's tables, as text under named or hashed columns.

use crate::error::{Error, Place, Result};
use crate::import::sheet::{self, Sheet};
use crate::roster::{Level, Note};

/// The headings are looked for in this many rows.
const TITLE_ROWS: usize = 20;
const TYPES: [&str; 6] = ["int", "float", "bool", "string", "resource", "comment"];

/// A worksheet, a CSV file or a GDA.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) name: String,
    /// The row of headings, or the file.
    pub(super) place: Place,
    pub(super) columns: Vec<Column>,
    /// Where each column is in its sheet.
    pub(super) positions: Vec<usize>,
    pub(super) records: Vec<Record>,
    /// What was left out of it.
    pub(super) notes: Vec<Note>,
    /// It is a GDA, in which an empty cell cannot be told from 0.
    pub(super) compiled: bool,
    pub(super) decimal: Option<char>,
}

#[derive(Clone, Debug)]
pub(super) enum Column {
    Named(String),
    /// A GDA keeps only a hash of each name.
    Hashed(u32),
}

/// A row of data.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its row in a worksheet or a GDA, or its line in a CSV file.
    pub place: Place,
    /// One for each column. `****` is empty too.
    pub cells: Vec<String>,
    /// It has cells beyond the last heading, so the others may have slipped.
    pub(super) overflows: bool,
}

impl Column {
    pub fn is(&self, name: &str) -> bool {
        match self {
            Self::Named(own) => letters(own).eq(letters(name)),
            Self::Hashed(own) => {
                let units: Vec<_> = name.to_lowercase().encode_utf16().flat_map(u16::to_le_bytes).collect();
                *own == crc32fast::hash(&units)
            }
        }
    }
}

/// What counts of a column's name.
pub(super) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

impl Table {
    /// The worksheet's name, or the file's without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rows of data.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// A row's cell in the column of this name, in any letter case, unless it is empty or the column is missing.
    pub fn cell<'r>(&self, record: &'r Record, column: &str) -> Option<&'r str> {
        Some(record.cells[self.column(column)?].as_str()).filter(|cell| !cell.is_empty())
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.is(name))
    }

    /// Fails if it has this column twice, or lacks one that is `needed`.
    pub(super) fn check_column(&self, name: &str, needed: bool) -> Result<()> {
        let error = match self.columns.iter().filter(|column| column.is(name)).count() {
            0 if needed => Error::new(format!("the table has no `{name}` column")).help("add it"),
            0 | 1 => return Ok(()),
            _ => Error::new(format!("two columns are called `{name}`")).help("remove one"),
        };
        Err(error.at(self.place.clone()))
    }

    pub(super) fn from_sheet(sheet: Sheet) -> Result<Self> {
        let id_column = |row: &sheet::Row| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case("id"));
        let mut top = sheet.rows.iter().take(TITLE_ROWS).enumerate();
        let Some((first, id)) = top.find_map(|(index, row)| Some((index, id_column(row)?))) else {
            let error = Error::new("no row of headings has a column called `ID`").at(Place::file(sheet.file));
            return Err(error.help("start the table with its columns' names, as in `ID,Label,InitialSpeed`"));
        };
        let (headings, mut rows, mut notes) = (&sheet.rows[first], &sheet.rows[first + 1..], Vec::new());
        let mut warn = |row, message: String| notes.push(Note::new(Level::Warning, message).at(sheet.place(row)));

        let mut width = headings.cells.len();
        if sheet.in_workbook {
            let unbroken = rows.iter().zip(headings.number + 1..).take_while(|(row, next)| row.number == *next).count();
            if let Some(row) = rows.get(unbroken) {
                warn(row, "a blank row ends the table, as in the game, so the rows from here on are left out".into());
            }
            rows = &rows[..unbroken];
            width = (id..width).find(|column| headings.cell(*column).is_empty()).unwrap_or(width);
            if let Some(name) = headings.cells[width..].iter().find(|name| !name.is_empty()) {
                let cause = "a blank column ends the table, as in the game";
                warn(headings, format!("{cause}, so the columns from `{name}` on are left out"));
            }
        }
        let types = rows.first().filter(|row| TYPES.iter().any(|word| row.cell(id).eq_ignore_ascii_case(word)));
        let is_comment = |column: usize| types.is_some_and(|row| row.cell(column).eq_ignore_ascii_case("comment"));
        let kept: Vec<_> = (0..width).filter(|it| !headings.cell(*it).is_empty() && !is_comment(*it)).collect();

        let record = |row: &sheet::Row| Record {
            place: sheet.place(row),
            cells: kept
                .iter()
                .map(|column| row.cell(*column))
                .map(|it| if it == "****" { "" } else { it }.into())
                .collect(),
            overflows: !sheet.in_workbook && row.cells.len() > width,
        };
        let rows = &rows[usize::from(types.is_some())..];
        if rows.len().saturating_mul(kept.len()) > sheet::MAX_CELLS {
            return Err(sheet::too_many_cells().at(Place::file(sheet.file.clone())));
        }
        let records = rows.iter().map(record).filter(|it| it.cells.iter().any(|cell| !cell.is_empty())).collect();
        let columns = kept.iter().map(|column| Column::Named(headings.cell(*column).to_owned())).collect();
        Ok(Self {
            place: sheet.place(headings),
            name: sheet.name.clone(),
            columns,
            positions: kept,
            records,
            notes,
            compiled: false,
            decimal: sheet.decimal_mark(),
        })
    }

    /// A cell of a column as a number, which may be hexadecimal.
    pub(super) fn number(&self, column: &str, cell: &str) -> Result<f64> {
        let refusal = |help: &str| Error::new(format!("`{column}` cannot be `{cell}`")).help(help);
        let ambiguous = |_| refusal("its comma could mark thousands or a fraction: leave it out, or write a point");
        let value = match cell.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => sheet::number_or_point(cell, self.decimal).map_err(ambiguous)?,
        };
        value.ok_or_else(|| refusal("give a number, with no unit"))
    }

    /// A cell as an ID or a set of flags.
    pub(super) fn natural(&self, column: &str, cell: &str) -> Result<u32> {
        let value = self.number(column, cell)?;
        let refusal = || Error::new(format!("`{column}` cannot be `{cell}`")).help("give a whole number from 0");
        Some(value as u32).filter(|whole| f64::from(*whole) == value).ok_or_else(refusal)
    }

    /// A cell as a switch: a number, Yes, No, or a word that starts with T or F.
    pub(super) fn switch(&self, column: &str, cell: &str) -> Result<bool> {
        match &*cell.to_lowercase() {
            word if word == "yes" || word.starts_with('t') => Ok(true),
            word if word == "no" || word.starts_with('f') => Ok(false),
            _ => Ok(self.number(column, cell).map_err(|error| error.help("give 0, 1, Yes, No, True or False"))? != 0.0),
        }
    }
}

impl Record {
    /// Fails if its cells cannot be matched with the headings.
    pub(super) fn check(&self) -> Result<()> {
        let error = Error::new("this row has more cells than the table has headings").at(self.place.clone());
        if self.overflows { Err(error.help("put quotes round a cell that holds the separator")) } else { Ok(()) }
    }
}
