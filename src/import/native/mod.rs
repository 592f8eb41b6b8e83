//! guardbreak's own rosters, in TOML or in spreadsheets.
//!
//! Files are gathered into a [`Draft`], whose models are resolved into recipes. A recipe builds its model from the
//! short form's frame data, and lays the long form's sections over that.

mod cell;
mod draft;
mod edit;
mod export;
mod facts;
mod file;
mod game;
mod heading;
mod keys;
mod names;
mod numbers;
mod recipe;
mod resolve;
mod schema;
mod section;
mod setting;
mod shape;
mod short;
mod table;
mod toml_edit;

use std::collections::HashSet;
use std::sync::Arc;

use draft::Draft;
pub(crate) use export::described;
pub use export::to_toml;
use game::Native;
use keys::Key;
use names::{Names, folded, unique};
use resolve::Resolver;
pub use schema::roster_schema;
use section::{Address, Section};
use short::Units;

use super::{Source, sheet};
use crate::import::document::{Document, read_text};
use crate::kernels::Arena;
use crate::kernels::model::{Globals, ModelId, Rules};
use crate::roster::{Catalog, Edits, Engine, Game, Level, Note, Owner, Role, Roster, SourceHash};
use crate::{Error, Place, Result};

const USUAL_FRAME_RATE: f64 = 60.0;
const SCENARIO_KEYS: [&str; 2] = ["team", "sources"];

pub(crate) fn recognizes(source: &Source) -> bool {
    source.extension() == "toml" || !source.is_folder() && sheet::is_sheet(&source.name())
}

/// Whether a TOML file has a key that only a roster has, and none that only a scenario has.
pub(super) fn is_roster(source: &Source) -> bool {
    let keys = top_keys(source);
    has_any(&keys, &["fighter", "projectile", "sheets"]) && !has_any(&keys, &SCENARIO_KEYS)
}

pub(super) fn is_scenario(source: &Source) -> bool {
    has_any(&top_keys(source), &SCENARIO_KEYS)
}

/// A file that cannot be read has none.
fn top_keys(source: &Source) -> Vec<String> {
    let Ok(text) = read_text(source) else { return Vec::new() };
    let Ok(document) = Document::parse(&text, "") else { return Vec::new() };
    document.root().entries().unwrap_or_default().iter().map(|entry| entry.key.to_ascii_lowercase()).collect()
}

fn has_any(keys: &[String], wanted: &[&str]) -> bool {
    keys.iter().any(|key| wanted.contains(&key.as_str()))
}

/// What a heading of a sheet means.
pub(crate) fn about(heading: &str) -> Option<&'static str> {
    Key::headed(&keys::squeezed(heading)).map(|key| key.spec().about)
}

pub(super) fn load(sources: &[Source]) -> Result<Roster> {
    let is_toml = |source: &Source| source.extension() == "toml";
    let texts = sources.iter().map(|it| is_toml(it).then(|| read_text(it)).transpose());
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let documents =
        texts.iter().zip(sources).map(|(text, it)| text.as_ref().map(|text| Document::parse(text, &it.name())));
    let documents = documents.map(Option::transpose).collect::<Result<Vec<_>>>()?;

    // Any file's `[columns]` holds for every sheet, so all settings are read first.
    let (mut draft, mut sheets, mut hashes) = (Draft::default(), Vec::new(), Vec::new());
    for (source, document) in sources.iter().zip(&documents) {
        sheets.push(match document {
            Some(document) => file::settings(document.root(), &mut draft)?.iter().map(|it| source.join(it)).collect(),
            None => vec![source.clone()],
        });
    }
    let stated = (draft.settings.frame_rate, draft.settings.pixels_per_unit);
    for (((source, document), text), sheets) in sources.iter().zip(&documents).zip(&texts).zip(sheets) {
        let mut read = text.clone().unwrap_or_default().into_bytes();
        for source in sheets {
            let bytes = source.bytes(sheet::MAX_MIB)?;
            table::read(&source.name(), &sheet::read(&source.name(), &bytes)?, &mut draft)?;
            read.extend(bytes);
        }
        document.iter().try_for_each(|document| file::models(document.root(), &mut draft))?;
        hashes.push(SourceHash::new(source.name(), &read));
    }
    draft.settings.frame_rate = stated.0.or(draft.settings.frame_rate);
    draft.settings.pixels_per_unit = stated.1.or(draft.settings.pixels_per_unit);
    if draft.models.is_empty() {
        let error = Error::new("this roster has no fighters").at(Place::file(sources[0].name()));
        return Err(error.help("`guardbreak init` writes one to start from"));
    }
    assemble(draft, hashes)
}

fn assemble(draft: Draft, sources: Vec<SourceHash>) -> Result<Roster> {
    let Draft { settings, globals, models: drafts, mut caveats, mut notes, .. } = draft;
    let usual = Arena::default();
    let [width, height] = [settings.width.unwrap_or(usual.width), settings.height.unwrap_or(usual.height)];
    let screen = settings.width.or(settings.height).map(|_| [width, height]);
    let middle = |[back, front]: [i32; 2]| [back.midpoint(front); 2];
    let floor = settings.depth.unwrap_or(usual.depth.map(|z| z * height / usual.height));
    let depth = if settings.line { Some(middle(floor)) } else { settings.depth };
    let unrated = drafts.iter().find(|it| !it.moves.is_empty() && !it.own.figures.0.contains_key(&Key::FrameRate));
    if let Some(draft) = unrated.filter(|_| settings.frame_rate.is_none()) {
        let message = format!("no frame rate is given, so a frame is 1/{USUAL_FRAME_RATE} of a second");
        caveats.push(Note::new(Level::Info, message).at(Place::file(draft.moves[0].place.file.clone())));
    }

    let ids = || (0..).map(ModelId);
    let frame_rate = settings.frame_rate.unwrap_or(USUAL_FRAME_RATE);
    let units = Units { frame_rate, pixels: settings.pixels_per_unit.unwrap_or(1.0), width };
    let names = Names { models: drafts.iter().map(|it| folded(&it.own.name)).zip(ids()).collect(), ..Names::default() };
    let mut resolver = Resolver { drafts: &drafts, units, names, thrown: Vec::new(), notes: Vec::new() };
    let address = Address { owner: Owner::Global, table: 0 };
    let globals = Section::read(address, &Globals::default(), &globals, &mut resolver.names)?;
    let (recipes, mut entries): (Vec<_>, Vec<_>) =
        ids().take(drafts.len()).map(|id| resolver.resolve(id)).collect::<Result<_>>()?;
    let Resolver { names, thrown, notes: warnings, .. } = resolver;
    caveats.extend(warnings);
    notes.extend(caveats.iter().cloned());
    notes.extend(entries.iter().filter_map(|it| Some(Note { model: Some(it.id), ..it.fault.clone()?.into() })));

    let game = Native { settings, globals, recipes, thrown, caveats };
    let mut taken = HashSet::from_iter(names.models.into_keys());
    for (id, (fighter, piece)) in ids().skip(drafts.len()).map_while(|id| Some((id, game.thrower(id)?))) {
        let name = unique(&format!("{}'s {}", fighter.name, piece.name), &mut taken);
        entries.push(resolve::entry(id, name, &piece.place, Role::Projectile));
    }
    let models = entries.iter().map(|entry| game.model(entry.id, &Edits::new()).map(Arc::new));
    let rules = Rules { globals: game.globals(&Edits::new()), models: models.collect::<Result<_>>()? };
    check_missiles(&game, &rules)?;
    let (effects, engine) = (names.effects, Engine::V4);
    Ok(Roster::new(rules, Catalog { entries, notes, effects, engine, sources, screen, depth, game: Box::new(game) }))
}

fn check_missiles(game: &Native, rules: &Rules) -> Result<()> {
    for (recipe, model) in game.recipes.iter().zip(&rules.models) {
        for (piece, animation) in recipe.pieces.iter().zip(&model.animations) {
            if animation.shot.is_some_and(|shot| rules.models[shot.missile.0 as usize].flight.is_none()) {
                let error = Error::new(format!("the missile of `{}` has no `flight`", piece.name));
                return Err(error.at(piece.place.clone()).help("give that model a `flight` table"));
            }
        }
    }
    Ok(())
}
