//! A mod's files, kept so that a model can be read again with edits.

use std::collections::HashMap;
use std::sync::Arc;

use super::draft::Settings;
use super::listing::Listing;
use super::reader::{Reader, Report};
use super::trace::{self, Trace};
use super::{departures, edit, finish, names};
use crate::error::Result;
use crate::kernels::model::{Anim, Globals, Model, ModelId};
use crate::roster::{Edits, Engine, Game, Note, Number, Owner, Revision, Rewrites, Roster};

/// A model as the list has it.
pub struct Listed {
    pub name: String,
    /// Its name in the list, by which a level may spawn it.
    pub listed_as: String,
    pub file: Arc<str>,
    /// The source that lists it.
    pub home: usize,
    /// It is listed with `load`.
    pub at_start: bool,
    pub present: bool,
    pub listing: Result<Listing>,
}

pub struct Mod {
    pub engine: Engine,
    pub settings: Listing,
    pub models: Vec<Listed>,
    /// The first model of each name, in lower case.
    pub names: HashMap<String, ModelId>,
    /// The first model that has each armed form among its `weapons`.
    pub holders: HashMap<ModelId, ModelId>,
    pub screen: Option<[i32; 2]>,
    /// The notes that every result carries.
    pub caveats: Vec<Note>,
}

impl Mod {
    pub fn find(&self, name: &str) -> Option<ModelId> {
        self.names.get(&name.to_lowercase()).copied()
    }

    pub fn listed(&self, id: ModelId) -> &Listed {
        &self.models[id.0 as usize]
    }

    pub fn listing(&self, id: ModelId) -> Result<&Listing> {
        self.listed(id).listing.as_ref().map_err(Clone::clone)
    }

    /// Reads the settings. `prepare` may ask for a report or a trace.
    pub fn read_settings<'a>(&'a self, edits: &Edits, prepare: impl FnOnce(&mut Reader<'a>)) -> Reader<'a> {
        let mut reader = Reader::new(self, Settings::default(), Owner::Global, edits);
        prepare(&mut reader);
        reader.read(&self.settings).expect("no setting can fail");
        let game = &mut reader.draft.game;
        game.globals.mp_from_hits = game.mp_type == 1;
        reader
    }

    fn read<'a>(&'a self, id: ModelId, edits: &Edits, prepare: impl FnOnce(&mut Reader<'a>)) -> Result<Reader<'a>> {
        let mut reader = Reader::new(self, self.read_settings(edits, |_| ()).draft.game, Owner::Model(id), edits);
        let model = &mut reader.draft.model;
        let flash = self.find("flash").map(|_| names::effect("flash"));
        (model.hit_flash, model.block_flash, model.rider) = (flash, flash, self.find("K'"));
        prepare(&mut reader);
        reader.read(self.listing(id)?)?;
        finish::settle(&mut reader.draft);
        Ok(reader)
    }

    /// A model, its type's name, and, if asked for, all else that reading it found.
    pub fn build(&self, id: ModelId, edits: &Edits, report: bool) -> Result<(Model, &'static str, Report<'_>)> {
        let Reader { draft, report, .. } = self.read(id, edits, |it| it.report = report.then(Report::default))?;
        let fires = draft
            .moves
            .iter()
            .any(|it| it.launch.throw_frame.or(it.launch.shoot_frame).or(it.launch.toss_frame).is_some());
        let arsenal =
            |holder| fires.then(|| self.read(holder, edits, |_| ()).ok()).flatten().map(|it| it.draft.header.arsenal);
        let holder = self.holders.get(&id).map(|holder| arsenal(*holder).unwrap_or_default());
        let type_name = draft.header.type_name;
        Ok((finish::model(draft, self, holder), type_name, report.unwrap_or_default()))
    }
}

impl Game for Mod {
    fn numbers(&self, owner: Owner, edits: &Edits, only: Option<&str>) -> Vec<Number> {
        let prepare = |reader: &mut Reader| reader.trace = Some(Trace::new(owner, only));
        let reader = match owner {
            Owner::Global => Ok(self.read_settings(edits, prepare)),
            Owner::Model(id) => self.read(id, edits, prepare),
        };
        reader.ok().and_then(|mut it| Some(it.trace?.numbers(&mut it.draft, self.engine))).unwrap_or_default()
    }

    fn globals(&self, edits: &Edits) -> Globals {
        self.read_settings(edits, |_| ()).draft.game.globals
    }

    fn model(&self, id: ModelId, edits: &Edits) -> Result<Model> {
        Ok(self.build(id, edits, false)?.0)
    }

    fn rewrite(&self, revision: &Revision) -> Option<Rewrites> {
        edit::rewrite(self, revision)
    }

    fn canonical(&self, path: &str) -> String {
        trace::canonical(path)
    }

    fn anim_name(&self, anim: Anim) -> String {
        names::anim_name(anim)
    }

    fn anim(&self, name: &str) -> Option<Anim> {
        names::anim(name)
    }

    fn caveats(&self, roster: &Roster, cast: &[ModelId]) -> Vec<Note> {
        self.caveats.iter().cloned().chain(departures::summary(roster, cast)).collect()
    }
}
