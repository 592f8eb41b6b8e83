//! Dragon Age's projectile tables, and the abilities that fire their rows.
//!
//! A worksheet, a CSV file or a GDA becomes a [`Table`] of text. The tables of a prefix are merged by ID, and each row
//! of `PRJ` is then a model called `prj.ID`.

mod abilities;
mod edit;
mod game;
mod gda;
mod merge;
mod row;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use table::{Record, Table};

use self::game::Projectiles;
use self::row::Row;
use super::{Source, sheet};
use crate::error::{Error, Place, Result};
use crate::kernels::model::{ModelId, Rules};
use crate::roster::{Catalog, Edits, Engine, Entry, Game, Grade, Level, Note, Role, Roster, SourceHash};

const MAX_MIB: u64 = 16;
const MAX_PROJECTILES: usize = 10_000;

/// The two sets of tables that are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Projectiles,
    Abilities,
}

impl Family {
    /// That of a file's or a worksheet's name.
    fn named(name: &str) -> Option<Self> {
        match &*name.split(['_', ' ', '-', '.']).next()?.to_lowercase() {
            "prj" => Some(Self::Projectiles),
            "abi" => Some(Self::Abilities),
            _ => None,
        }
    }

    /// A table under another name still holds projectiles if its columns say so.
    fn of(table: &Table) -> Option<Self> {
        Self::named(table.name()).or_else(|| row::fits(table).then_some(Self::Projectiles))
    }
}

/// Every table of a workbook, a CSV file or a GDA, whatever it holds.
///
/// ```
/// use guardbreak::import::{Source, dragon_age};
/// let tables = dragon_age::tables(&Source::file("PRJ_mod.csv", "ID,Label,Mass\n7,Dart,****\n"))?;
/// let (table, dart) = (&tables[0], &tables[0].records()[0]);
/// assert_eq!([table.cell(dart, "label"), table.cell(dart, "mass")], [Some("Dart"), None]);
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn tables(file: &Source) -> Result<Vec<Table>> {
    read(file, &file.bytes(MAX_MIB)?)
}

fn read(file: &Source, bytes: &[u8]) -> Result<Vec<Table>> {
    if file.extension() == "gda" {
        return Ok(vec![gda::read(&file.name(), bytes)?]);
    }
    let sheets = sheet::read(&file.name(), bytes)?.into_iter();
    let shown = sheets.filter(|sheet| !(sheet.in_workbook && sheet.name.starts_with('_')));
    // What is neither named nor laid out as a table is somebody's notes.
    let tables = shown.map(|sheet| (Family::named(&sheet.name).is_some(), Table::from_sheet(sheet)));
    tables.filter(|(named, table)| *named || table.is_ok()).map(|(_, table)| table).collect()
}

/// Whether a source is a `PRJ` or `ABI` table, or a folder with one at its top.
pub(crate) fn recognizes(source: &Source) -> bool {
    source.extension() == "gda" || source.files().iter().any(holds_ours)
}

fn holds_ours(file: &Source) -> bool {
    let name = file.file_name();
    let by_content = || tables(file).is_ok_and(|tables| tables.iter().any(|table| Family::of(table).is_some()));
    (sheet::is_sheet(&name) || file.extension() == "gda") && (Family::named(&name).is_some() || by_content())
}

/// A source's tables in the order in which they override each other, and its digest.
fn open(source: &Source) -> Result<(Vec<Table>, SourceHash)> {
    let (mut tables, mut digests) = (Vec::new(), String::new());
    for file in source.files().iter().filter(|file| !source.is_folder() || holds_ours(file)) {
        let bytes = file.bytes(MAX_MIB)?;
        let before = tables.len();
        tables.extend(read(file, &bytes)?.into_iter().filter(|table| Family::of(table).is_some()));
        if tables.len() == before {
            let error = Error::new("it holds no table of projectiles or abilities").at(Place::file(file.name()));
            return Err(error.help("name the file or the worksheet PRJ_ or ABI_ and then anything, as in PRJ_base"));
        }
        digests += &SourceHash::new("", &bytes).hash;
    }
    tables.sort_by_key(|table| !table.name().to_lowercase().ends_with("base"));
    Ok((tables, SourceHash::new(source.name(), digests.as_bytes())))
}

pub(super) fn load(sources: &[Source]) -> Result<Roster> {
    let (tables, sources): (Vec<_>, _) = sources.iter().map(open).collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let (projectiles, abilities): (Vec<_>, Vec<_>) =
        tables.iter().flatten().partition(|table| Family::of(table) == Some(Family::Projectiles));

    let mut caveats = Vec::new();
    for table in &projectiles {
        check_count(table.records().iter())?;
        caveats.extend(row::check_columns(table)?);
    }
    let merged = merge::by_id(&projectiles, &mut caveats);
    check_count(merged.values().map(|winner| winner.record))?;
    let mut rows: Vec<_> = merged.into_iter().map(|(id, winner)| Row::read(id, winner)).collect();
    let links = abilities::link(&abilities, &mut rows)?;
    let game = Projectiles { rows, caveats };

    let mut notes = game.caveats.clone();
    let (mut entries, mut models) = (Vec::new(), Vec::new());
    for (id, row) in (0..).map(ModelId).zip(&game.rows) {
        let model = game.model(id, &Edits::new());
        let fault = model.as_ref().err().cloned();
        notes.extend(game.notes_on(id).chain(fault.clone().map(|fault| Note { model: Some(id), ..fault.into() })));
        entries.push(entry(id, row, fault));
        models.push(Arc::new(model.unwrap_or_default()));
    }
    notes.extend(links);
    notes.sort_by_key(|note| note.level != Level::Error);
    let (effects, game) = (BTreeMap::new(), Box::new(game));
    let catalog = Catalog { entries, notes, effects, engine: Engine::V4, sources, screen: None, depth: None, game };
    Ok(Roster::new(Rules { models, ..Rules::default() }, catalog))
}

fn check_count<'r>(mut projectiles: impl Iterator<Item = &'r Record>) -> Result<()> {
    projectiles.nth(MAX_PROJECTILES).map_or(Ok(()), |beyond| {
        let error = Error::new(format!("there are more than {MAX_PROJECTILES} projectiles"));
        Err(error.at(beyond.place.clone()).help("leave out the rows that are not needed"))
    })
}

fn entry(id: ModelId, row: &Row, fault: Option<Error>) -> Entry {
    Entry {
        id,
        name: row.name(),
        kind: if row.values[row::place("Simulation")] == 0.0 { "homing" } else { "simulated" }.to_owned(),
        file: row.place.file.clone(),
        role: Role::Projectile,
        coverage: Grade::Full,
        anim_lines: 0,
        frame_lines: 0,
        present: true,
        fault,
        gaps: Vec::new(),
    }
}
