//! The link from `ABI`: which abilities fire which projectile.

use super::merge::{self, Winner};
use super::row::Row;
use super::table::Table;
use crate::error::Result;
use crate::kernels::model::ModelId;
use crate::roster::{Ability, Level, Note};

/// The bit of `flags` by which an ability fires its weapon's projectile.
const USES_WEAPON: u32 = 1;

/// Gives each of the rows, which are in order of ID, its abilities. Returns a note on each link, sound or not.
pub(super) fn link(tables: &[&Table], rows: &mut [Row]) -> Result<Vec<Note>> {
    for table in tables {
        ["ID", "projectile"].into_iter().try_for_each(|name| table.check_column(name, true))?;
        ["label", "cooldown", "flags"].into_iter().try_for_each(|name| table.check_column(name, false))?;
    }
    let mut notes = Vec::new();
    for (id, mut winner) in merge::by_id(tables, &mut notes) {
        notes.append(&mut winner.notes);
        let place = winner.record.place.clone();
        match read(id, &winner) {
            Ok(None) => {}
            Ok(Some((projectile, ability))) => notes.push(attach(ability, projectile, rows).at(place)),
            Err(error) => notes.push(error.at(place).into()),
        }
    }
    Ok(notes)
}

/// An ability that has a projectile, and that projectile's ID.
fn read(id: u32, Winner { table, record, .. }: &Winner) -> Result<Option<(u32, Ability)>> {
    record.check()?;
    let cell = |column| table.cell(record, column).filter(|cell| !(table.compiled && cell.starts_with('-')));
    let whole = |column| cell(column).map_or(Ok(0), |cell| table.natural(column, cell));
    let projectile = whole("projectile")?;
    if projectile == 0 {
        return Ok(None);
    }
    let label = cell("label").map_or_else(|| format!("ability {id}"), str::to_owned);
    let cooldown = cell("cooldown").map_or(Ok(0.0), |cell| table.number("cooldown", cell))?;
    Ok(Some((projectile, Ability { id, label, cooldown, uses_weapon: whole("flags")? & USES_WEAPON != 0 })))
}

fn attach(ability: Ability, projectile: u32, rows: &mut [Row]) -> Note {
    let Ability { id, label, cooldown, uses_weapon } = &ability;
    let Ok(index) = rows.binary_search_by_key(&projectile, |row| row.about.id) else {
        return Note::new(
            Level::Warning,
            format!("`{label}` ({id}) names projectile {projectile}, which no table has"),
        );
    };
    let instead = if *uses_weapon { "its weapon's projectile in place of " } else { "" };
    let message = format!("`{label}` ({id}) fires {instead}prj.{projectile}, with a cooldown of {cooldown} s");
    rows[index].about.abilities.push(ability);
    Note { model: Some(ModelId(index as u32)), ..Note::new(Level::Info, message) }
}
