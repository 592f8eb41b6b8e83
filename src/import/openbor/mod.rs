//! OpenBOR mods.
//!
//! Each file is split into a [`listing`] once. A [`reader`] runs a listing's [`commands`] over a [`draft`], which
//! [`finish`] turns into a model. The same run with a [`trace`] lists the parameters, and with edits sets them.

mod animation;
mod boxes;
mod commands;
mod departures;
mod draft;
mod edit;
mod engine;
mod fields;
mod files;
mod finish;
mod folder;
mod game;
mod gaps;
mod header;
mod keys;
pub(crate) mod levels;
mod list;
mod listing;
mod names;
mod pak;
mod program;
mod reader;
mod roles;
mod script;
mod size;
mod text;
mod trace;
mod unit;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(crate) use names::{anim, anim_name, anim_names, damage_type, damage_types_name, effect};
use rayon::prelude::*;

use self::files::{Files, Layer};
use self::game::Mod;
use self::list::Lists;
use self::reader::Report;
use self::script::Scripts;
use super::Source;
use crate::error::{Error, Place, Result};
use crate::kernels::model::{EffectId, Model, ModelId, Rules};
use crate::roster::{Catalog, Edits, Engine, Entry, Grade, Level, Note, Role, Roster};

pub(super) fn load(sources: &[Source], engine: Option<Engine>) -> Result<Roster> {
    let layers = sources.iter().map(Layer::open).collect::<Result<Vec<_>>>()?;
    let no_source = || Error::new("there is nothing to read").help("name a game's files with `--source`");
    let top = Files { layers: &layers, home: layers.len().checked_sub(1).ok_or_else(no_source)? };
    let mut lists = Lists::default();
    (0..layers.len()).try_for_each(|home| lists.add(Files { home, ..top }))?;
    let Lists { models, settings, mut notes, screen, depth } = lists;

    let listings: Vec<_> = models.iter().filter_map(|it| it.listing.as_ref().ok()).chain([&settings]).collect();
    let (engine, choice) = engine::choose(engine, &listings);
    let ids = (0..models.len() as u32).map(ModelId);
    let names = ids.zip(&models).rev().map(|(id, model)| (model.name.to_lowercase(), id)).collect();
    let mut game = Mod { engine, settings, models, names, holders: HashMap::new(), screen, caveats: Vec::new() };
    size::check_models(&game).map_err(|error| error.at(Place::file(&*layers[top.home].name)))?;
    game.holders = roles::holders(&game);

    let scripts = Scripts::default();
    let settings = game.read_settings(&Edits::new(), |reader| reader.report = Some(Report::default()));
    let (globals, report) = (settings.draft.game.globals, settings.report.unwrap_or_default());
    let left_out = |(line, _, what): (text::Line, _, String)| {
        Note::new(Level::Warning, format!("`{what}` is not simulated, and touches every fight")).at(line.place())
    };
    let mut caveats = vec![choice];
    caveats.extend(layers.iter().filter_map(Layer::mixture));
    caveats.extend(report.left_out.into_iter().map(left_out).chain(gaps::of_game(&scripts, top)));
    notes.extend(report.notes);
    notes.sort_by(|a, b| a.place.cmp(&b.place));
    notes.splice(..0, caveats.iter().cloned());

    let ids = (0..game.models.len() as u32).into_par_iter().map(ModelId);
    let mut read: Vec<_> = ids.map(|id| read(&game, id, &scripts, &layers)).collect();
    top.check_size()?;
    let models: Vec<_> = read.iter().map(|it| &*it.model).collect();
    let roles = roles::assign(&game, &models);
    let fighters: Vec<_> = models.iter().zip(&roles).filter(|it| *it.1 == Role::Fighter).map(|it| *it.0).collect();
    let opponents = departures::Opponents::among(&fighters, &globals);
    let departures: Vec<_> = (read.par_iter().zip(&roles))
        .map(|(it, role)| match role {
            Role::Fighter => departures::lines(&game, it.entry.id, &it.model, &globals, opponents),
            _ => Vec::new(),
        })
        .collect();

    let sounds = [names::HIT_SOUND, names::BLOCK_SOUND, names::INDIRECT_SOUND];
    let named = game.models.iter().rev().map(|model| model.name.as_str()).chain(sounds);
    let mut effects: BTreeMap<_, _> = named.map(|name| (names::effect(name), name.to_owned())).collect();
    for ((it, role), departures) in read.iter_mut().zip(roles).zip(departures) {
        it.entry.role = role;
        it.notes.extend(departures);
        it.notes.sort_by_key(|note| note.place.as_ref().and_then(|place| place.line));
        notes.extend(it.notes.drain(..).map(|note| Note { model: Some(it.entry.id), ..note }));
        effects.extend(it.sounds.drain(..));
    }
    let (entries, models) = read.into_iter().map(|it| (it.entry, it.model)).unzip();
    game.caveats = caveats;
    let sources = layers.iter().map(Layer::hash).collect();
    let catalog = Catalog { entries, notes, effects, engine, sources, screen, depth, game: Box::new(game) };
    Ok(Roster::new(Rules { globals, models }, catalog))
}

/// All that one model's file gives.
struct Read {
    entry: Entry,
    model: Arc<Model>,
    notes: Vec<Note>,
    sounds: Vec<(EffectId, String)>,
}

fn read(game: &Mod, id: ModelId, scripts: &Scripts, layers: &[Layer]) -> Read {
    let listed = game.listed(id);
    let (fault, (model, kind, mut report)) = match game.build(id, &Edits::new(), true) {
        Ok(built) => (None, built),
        Err(fault) => (Some(fault), Default::default()),
    };
    let gaps = gaps::of_model(id, &model, &report, scripts, Files { layers, home: listed.home });
    let mut notes = std::mem::take(&mut report.notes);
    notes.extend(gaps::notes(&gaps));
    // Real lists name files that are long gone, and the game runs all the same.
    let level = if listed.present { Level::Error } else { Level::Warning };
    notes.extend(fault.clone().map(|fault| Note { level, ..fault.into() }));
    let count = |command| listed.listing.as_ref().map_or(0, |listing| listing.count(command));
    let entry = Entry {
        id,
        name: listed.name.clone(),
        kind: kind.to_owned(),
        file: listed.file.clone(),
        role: Role::Other,
        coverage: Grade::Full,
        anim_lines: count("anim"),
        frame_lines: count("frame"),
        present: listed.present,
        fault,
        gaps,
    };
    let sounds = report.effects.into_iter().map(|(id, path)| (id, path.to_owned())).collect();
    Read { entry, model: Arc::new(model), notes, sounds }
}
