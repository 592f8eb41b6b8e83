//! `init`: files to start from.

use std::path::{Path, PathBuf};

use rust_xlsxwriter::{Format, Note, Workbook, XlsxError};

use crate::import::{self, Source, native, sheet};
use crate::kernels::model::{Anim, ModelId};
use crate::output::inert::quoted;
use crate::output::{Stage, refusal};
use crate::roster::Roster;
use crate::scenario::FORMAT_VERSION;
use crate::{Error, Result};

const TOML: &str = include_str!("roster.toml");
const CSV: &str = include_str!("roster.csv");

/// The kind of file for a new roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    /// TOML, with comments.
    #[default]
    Toml,
    /// A table of fighters above a table of moves.
    Csv,
    /// A workbook with a sheet for each.
    Xlsx,
}

/// Writes a commented scenario for a game into a folder, and gives the files' paths, the scenario's last. With no
/// `sources`, it writes a small roster too. It writes nothing if one of the files exists.
pub fn init(sources: &[PathBuf], template: Template, folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |path: &Path, cause: &dyn std::fmt::Display| refusal(path, &format!("cannot write it: {cause}"));
    let (mut files, mut paths, mut game) = (Vec::new(), Vec::new(), Vec::from_iter(sources.iter().map(Source::path)));
    if sources.is_empty() {
        let (name, bytes) = match template {
            Template::Toml => ("roster.toml", TOML.into()),
            Template::Csv => ("roster.csv", CSV.into()),
            Template::Xlsx => ("roster.xlsx", workbook().map_err(|cause| failed(folder, &cause))?),
        };
        game.push(Source::file(name, &bytes));
        paths.push(PathBuf::from(name));
        files.push((name, bytes));
    }
    // A scenario's sources are relative to it.
    let is_here = folder.components().all(|part| part == std::path::Component::CurDir);
    paths.extend(sources.iter().map(|it| std::path::absolute(it).ok().filter(|_| !is_here).unwrap_or(it.clone())));
    files.push(("scenario.toml", scenario(&import::load(&game, None)?, &paths)?.into_bytes()));

    let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.join(name)));
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(failed(path, &"it exists already").help("move it, or name another folder with --into"));
    }
    Stage::claim(folder)?.add(&files).map(|()| paths)
}

fn scenario(roster: &Roster, sources: &[PathBuf]) -> Result<String> {
    let sources = Vec::from_iter(sources.iter().map(|path| quoted(&path.to_string_lossy()))).join(", ");
    let head = format!(
        "# `guardbreak run` plays this file. `guardbreak check` lists the game's models.\n\
        version = {FORMAT_VERSION}\nsources = [{sources}]    # relative to this file\n"
    );
    let mut fighters = roster.fighters();
    fighters.retain(|id| roster.require(*id).is_ok());
    // Those that can hurt and are simulated best, and of these the first in the game.
    fighters.sort_by_key(|id| (!is_armed(roster, *id), roster.model(*id).health <= 0, roster.entry(*id).coverage));
    let Some(&first) = fighters.first() else {
        let flies = roster.models().any(|entry| roster.model(entry.id).flight.is_some());
        let error = || Error::new("the game has no fighters").help("`guardbreak check` says why");
        return flies.then_some(head).ok_or_else(error);
    };
    let pair = [first, *fighters.get(1).unwrap_or(&first)];
    let [left, right] = pair.map(|id| quoted(roster.name(id)));
    let [own, usual] = pair.map(|id| Some(roster.model(id).health).filter(|health| *health > 0).unwrap_or(100));
    let values = [0.5, 0.75, 1.0, 1.5, 2.0].map(|factor| (f64::from(usual) * factor).ceil() as i32);
    let question =
        quoted(&format!("How much health makes {} a match for {}?", roster.name(pair[1]), roster.name(first)));
    let path = quoted(&format!("{}.health*", roster.name(first)));
    Ok(format!(
        r#"{head}question = {question}
fights = 2_000    # for each value of the sweep
seed = 1
# time_limit = 180    # seconds of game time

[[team]]
members = [{{ model = {left}, health = {own} }}]

[[team]]
name = "rival"
members = [{{ model = {right}, count = 1 }}]

# Changes that hold in every fight. A path that ends in * is scaled.
# [set]
# {path} = 1.1

# Each value is played in turn. A wrong path gets the nearest right ones.
[[sweep]]
path = "team2.health"
values = {values:?}
"#
    ))
}

fn is_armed(roster: &Roster, id: ModelId) -> bool {
    let model = roster.model(id);
    model.guns.is_some() || model.animations.iter().any(|it| matches!(it.id, Anim::Attack(_) | Anim::FreeSpecial(_)))
}

/// The CSV template with its moves on a sheet of their own, and a note on each heading.
fn workbook() -> Result<Vec<u8>, XlsxError> {
    let (mut book, bold) = (Workbook::new(), Format::new().set_bold());
    let (fighters, moves) = CSV.rsplit_once("\n\n").unwrap_or_default();
    for (name, text) in [("fighters", fighters), ("moves", moves)] {
        let page = book.add_worksheet().set_name(name)?;
        for row in sheet::read("roster.csv", text.as_bytes()).into_iter().flatten().flat_map(|sheet| sheet.rows) {
            let (line, is_heading) = (row.number - 1, row.cell(0) == "fighter");
            for (cell, column) in row.cells.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
                match cell.parse::<f64>() {
                    _ if is_heading => page.write_with_format(line, column, cell, &bold)?,
                    Ok(number) => page.write(line, column, number)?,
                    Err(_) => page.write(line, column, cell)?,
                };
                if let Some(about) = native::about(cell).filter(|_| is_heading) {
                    page.insert_note(line, column, &Note::new(about).add_author_prefix(false))?;
                }
            }
        }
        page.autofit();
    }
    book.save_to_buffer()
}
