//! Tiberian Sun's `rules.ini` and the files that are layered on it.
//!
//! Each file is parsed once as an [`ini`], and the layers register their [`types`]. A [`reader`] then takes a [`unit`]
//! with its [`weapon`]s and [`particles`] from them. The same reading lists the parameters, and with edits sets them.

mod edit;
mod game;
mod gaps;
mod ini;
mod particles;
mod reader;
mod types;
mod unit;
mod weapon;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::game::Mod;
use self::ini::Ini;
use self::reader::{Findings, Reader};
use self::types::{Rulebook, Unit};
use super::Source;
use crate::error::{Error, Place, Result};
use crate::kernels::model::{Model, ModelId, Rules};
use crate::roster::{Catalog, Edits, Engine, Entry, Grade, Level, Note, Owner, Role, Roster, SourceHash};

/// The files of a folder that are read, from the bottom layer up.
const LAYERS: [&str; 2] = ["rules.ini", "firestrm.ini"];
const MAX_FILE_MIB: u64 = 16;
const MAX_LINES: usize = 500_000;
/// A cell, in pixels.
const CELL: i32 = 32;
/// The armies start 24 cells apart, which is beyond the stock artillery's reach, and can back off 12.
const SCREEN: [i32; 2] = [48 * CELL, 20 * CELL];
const DEPTH: [i32; 2] = [2 * CELL, 18 * CELL];

pub(super) fn recognizes(source: &Source) -> bool {
    !files(source).is_empty()
}

/// A map holds rules of its own, in the same dialect.
fn files(source: &Source) -> Vec<Source> {
    if !source.is_folder() {
        return ["ini", "map", "mpr"].contains(&&*source.extension()).then(|| source.clone()).into_iter().collect();
    }
    let files = source.files();
    LAYERS.iter().filter_map(|name| files.iter().find(|file| file.file_name() == *name).cloned()).collect()
}

pub(super) fn load(sources: &[Source]) -> Result<Roster> {
    let (mut layers, mut hashes) = (Vec::new(), Vec::new());
    for source in sources {
        let mut texts = Vec::new();
        for file in files(source) {
            let text = file.text(MAX_FILE_MIB)?;
            if text.lines().nth(MAX_LINES).is_some() {
                let error = Error::new(format!("it has more than {MAX_LINES} lines")).at(Place::file(file.name()));
                return Err(error.help("check that this is the right file"));
            }
            layers.push(Ini::parse(&file.name(), &text));
            texts.push(text);
        }
        hashes.push(SourceHash::new(source.name(), texts.join("\0").as_bytes()));
    }
    let book = Rulebook::new(layers)?;
    if book.units.is_empty() {
        let help = "list them under [InfantryTypes], [VehicleTypes], [AircraftTypes] or [BuildingTypes], in that \
                    letter case and on lines that end in LF or CRLF; or give rules.ini as an earlier --source";
        return Err(Error::new("it registers no units").at(Place::file(book.layers[0].file.clone())).help(help));
    }

    let edits = Edits::new();
    let settings = Reader::new(&book, Owner::Global, &edits).keeping_findings();
    let mut rules = Rules { globals: unit::globals(&settings), models: Vec::new() };
    let mut misread = settings.findings().notes;
    misread.extend(book.layers.iter().filter(|layer| layer.section_names().next().is_none()).map(empty));
    let (mut notes, mut entries, mut parts) = (misread.clone(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (id, unit) in (0..).map(ModelId).zip(&book.units) {
        let (entry, model, findings) = read(&book, id, unit);
        // A unit that misses its section by a letter's case is in no fight, so every result must tell of it.
        let in_results_of = book.twin(&unit.name).is_none().then_some(id);
        misread.extend(findings.notes.iter().map(|note| Note { model: in_results_of, ..note.clone() }));
        notes.extend(
            findings.notes.into_iter().chain(shortcomings(&entry)).map(|note| Note { model: Some(id), ..note }),
        );
        findings.parts.into_iter().for_each(|part| parts.entry(part).or_default().push(id));
        entries.push(entry);
        rules.models.push(Arc::new(model));
    }
    let catalog = Catalog {
        entries,
        notes,
        effects: BTreeMap::new(),
        engine: Engine::V4,
        sources: hashes,
        screen: Some(SCREEN),
        depth: Some(DEPTH),
        game: Box::new(Mod { book, parts, misread }),
    };
    Ok(Roster::new(rules, catalog))
}

fn read(book: &Rulebook, id: ModelId, unit: &Unit) -> (Entry, Model, Findings) {
    let edits = Edits::new();
    let reader = Reader::new(book, Owner::Model(id), &edits).keeping_findings();
    let section = reader.own(&unit.name);
    let (model, fault) = match unit::model(&reader, unit) {
        Ok(model) => (model, None),
        Err(fault) => (Model::default(), Some(fault)),
    };
    let gaps = gaps::of_unit(id, section, unit.class, &model);
    let entry = Entry {
        id,
        name: unit.name.clone(),
        kind: unit.class.word().to_owned(),
        file: book.having(&unit.name).last().map_or(&unit.place.file, |layer| &layer.file).clone(),
        role: if weapon::is_armed(section) { Role::Fighter } else { Role::Other },
        coverage: Grade::Full,
        anim_lines: 0,
        frame_lines: 0,
        present: true,
        fault,
        gaps,
    };
    (entry, model, reader.findings())
}

fn empty(layer: &Ini) -> Note {
    let message = "it has no `[section]` with an entry, so it changes nothing";
    Note::new(Level::Warning, message).at(Place::file(layer.file.clone()))
}

fn shortcomings(entry: &Entry) -> impl Iterator<Item = Note> {
    let gaps = entry.gaps.iter().map(|gap| {
        Note::new(Level::Warning, format!("`{}` of `{}` is not simulated", gap.what, entry.name)).at(gap.place.clone())
    });
    entry.fault.clone().map(Note::from).into_iter().chain(gaps)
}
