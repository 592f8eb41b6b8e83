//! What one importer read. It numbers its models from 0, whatever it has been joined to.

use std::sync::Arc;

use super::{Edits, Engine, Game, Index, Note, Number, Owner, Roster, Settings};
use crate::error::Result;
use crate::kernels::model::{Animation, Globals, Model, ModelId, Rules};

#[derive(Clone)]
pub(super) struct Part {
    pub game: Arc<dyn Game>,
    pub engine: Engine,
    pub screen: Option<[i32; 2]>,
    pub depth: Option<[i32; 2]>,
    /// The roster's id for its first model.
    pub first: u32,
    pub index: Arc<Index>,
    /// Its settings before any edit.
    pub loaded: Globals,
    /// Its files as they read with `edits`.
    pub rules: Rules,
    pub edits: Edits,
}

impl Part {
    /// The roster's id for one of its models.
    pub fn outer(&self, own: ModelId) -> ModelId {
        ModelId(own.0 + self.first)
    }

    /// Its own id for a model of the roster, if that is one of its models.
    pub fn inner(&self, id: ModelId) -> Option<ModelId> {
        id.0.checked_sub(self.first).filter(|own| (*own as usize) < self.rules.models.len()).map(ModelId)
    }

    /// As [`Game::numbers`], with the owner as the roster knows it and the path in any spelling.
    pub fn numbers(&self, owner: Owner, only: Option<&str>) -> Vec<Number> {
        let own = owner.model().and_then(|id| self.inner(id)).map_or(Owner::Global, Owner::Model);
        self.game.numbers(own, &self.edits, only.map(|path| self.game.canonical(path)).as_deref())
    }

    /// One of its models, naming those that it brings by the roster's ids.
    pub fn model(&self, own: ModelId) -> Arc<Model> {
        let mut model = self.rules.models[own.0 as usize].clone();
        if self.first > 0 {
            let Model { rider, weapons, animations, .. } = Arc::make_mut(&mut model);
            let brought = animations.iter_mut().flat_map(|animation| brought(Arc::make_mut(animation)));
            weapons.forms.iter_mut().chain([rider]).flatten().chain(brought).for_each(|id| *id = self.outer(*id));
        }
        model
    }

    /// Reads one of its models again. The new reading shares all that is unchanged with the old.
    pub fn read_again(&mut self, own: ModelId) -> Result<()> {
        if self.index.entries[own.0 as usize].fault.is_none() {
            replace(&mut self.rules.models[own.0 as usize], self.game.model(own, &self.edits)?);
        }
        Ok(())
    }

    /// What its game says of a fight among the roster's models, if any of them is its own.
    pub fn caveats(&self, cast: &[ModelId]) -> Vec<Note> {
        let own: Vec<_> = cast.iter().filter_map(|id| self.inner(*id)).collect();
        if own.is_empty() && !cast.is_empty() {
            return Vec::new();
        }
        let parts = vec![Arc::new(Self { first: 0, ..self.clone() })];
        let alone = Roster { rules: self.rules.clone(), index: self.index.clone(), parts, settings: Settings::new() };
        self.game.caveats(&alone, &own).iter().map(|note| self.note(note)).collect()
    }

    /// One of its notes, as the roster shows it.
    pub fn note(&self, note: &Note) -> Note {
        Note { model: note.model.map(|own| self.outer(own)), ..note.clone() }
    }
}

fn brought(animation: &mut Animation) -> impl Iterator<Item = &mut ModelId> {
    let Animation { launch, shot, spawn, summon, .. } = animation;
    let thrown = launch.iter_mut().flat_map(|it| [&mut it.knife, &mut it.star, &mut it.bomb]).flatten();
    let spawned = spawn.iter_mut().chain(summon).map(|spawn| &mut spawn.model);
    thrown.chain(spawned).chain(shot.iter_mut().map(|shot| &mut shot.missile))
}

/// Puts a model in place of an older form of it, sharing all that is unchanged.
pub(super) fn replace(old: &mut Arc<Model>, mut new: Model) {
    for (new, old) in new.animations.iter_mut().zip(&old.animations).filter(|(new, old)| **new == **old) {
        *new = Arc::clone(old);
    }
    if new != **old {
        *old = Arc::new(new);
    }
}
