//! The files, kept so that a unit can be read again with edits.

use std::collections::{BTreeMap, HashSet};

use super::reader::{Findings, Reader};
use super::types::{Family, Rulebook, Unit};
use super::weapon::SLOTS;
use super::{CELL, edit, gaps, unit};
use crate::error::Result;
use crate::kernels::model::{Anim, Globals, Model, ModelId, Role};
use crate::roster::{Edits, Game, Level, Note, Number, Owner, Revision, Rewrites, Roster, Words};

pub struct Mod {
    pub book: Rulebook,
    /// The units that use each weapon, warhead and the like.
    pub parts: BTreeMap<String, Vec<ModelId>>,
    /// The notes on lines that are not read as they look. A result carries those of its units, and those of none.
    pub misread: Vec<Note>,
}

impl Mod {
    fn unit(&self, id: ModelId) -> &Unit {
        &self.book.units[id.0 as usize]
    }

    /// All that a reading of one owner meets.
    pub fn findings(&self, owner: Owner, edits: &Edits) -> Findings {
        let reader = Reader::new(&self.book, owner, edits).keeping_findings();
        match owner {
            Owner::Global => drop(unit::globals(&reader)),
            Owner::Model(id) => drop(unit::model(&reader, self.unit(id))),
        }
        reader.findings()
    }
}

impl Game for Mod {
    fn numbers(&self, owner: Owner, edits: &Edits, only: Option<&str>) -> Vec<Number> {
        let wanted = |number: &Number| only.is_none_or(|path| path.eq_ignore_ascii_case(&number.path));
        self.findings(owner, edits).numbers.into_iter().filter(wanted).collect()
    }

    fn globals(&self, edits: &Edits) -> Globals {
        unit::globals(&Reader::new(&self.book, Owner::Global, edits))
    }

    fn model(&self, id: ModelId, edits: &Edits) -> Result<Model> {
        unit::model(&Reader::new(&self.book, Owner::Model(id), edits), self.unit(id))
    }

    fn rewrite(&self, revision: &Revision) -> Option<Rewrites> {
        edit::rewrite(self, revision)
    }

    fn canonical(&self, path: &str) -> String {
        if path.eq_ignore_ascii_case("health") { "strength".to_owned() } else { path.to_ascii_lowercase() }
    }

    fn anim_name(&self, anim: Anim) -> String {
        SLOTS.iter().find(|slot| slot.1 == anim).map_or("idle", |slot| slot.0).to_owned()
    }

    fn anim(&self, name: &str) -> Option<Anim> {
        let named = |(key, anim): (&str, Anim)| key.eq_ignore_ascii_case(name).then_some(anim);
        SLOTS.into_iter().chain([("idle", Anim::Role(Role::Idle))]).find_map(named)
    }

    fn caveats(&self, _roster: &Roster, cast: &[ModelId]) -> Vec<Note> {
        let edits = Edits::new();
        let reader = Reader::new(&self.book, Owner::Global, &edits);
        let keys = gaps::common(cast.iter().map(|id| reader.own(&self.unit(*id).name)));
        let (cast, mut seen) = (HashSet::<_>::from_iter(cast), HashSet::new());
        let own = self.misread.iter().filter(|note| note.model.is_none_or(|id| cast.contains(&id)));
        // Units share weapons, and with them the notes on their lines.
        let distinct = own.filter(|note| seen.insert((&note.place, &note.message)));
        [stand_up_fight(&keys)].into_iter().chain(distinct.cloned()).collect()
    }

    fn rule_set(&self) -> Option<String> {
        Some("Tiberian Sun".to_owned())
    }

    fn own_anim_name(&self, model: ModelId, anim: Anim) -> Option<String> {
        let edits = Edits::new();
        let reader = Reader::new(&self.book, Owner::Model(model), &edits);
        let names = SLOTS.map(|(key, _)| Some(reader.own(&self.unit(model).name).named(key, Family::Weapon)?.name));
        // One weapon in both slots goes by the slots' names.
        let slot = SLOTS.iter().position(|slot| slot.1 == anim).filter(|slot| *slot == 0 || names[0] != names[1])?;
        names[slot].map(str::to_owned)
    }

    fn words(&self, path: &str) -> Words {
        match path.eq_ignore_ascii_case("armor") {
            true => &[("none", 0), ("wood", 1), ("light", 2), ("heavy", 3), ("concrete", 4)],
            false => &[],
        }
    }

    fn cost(&self, model: ModelId, edits: &Edits) -> Option<i32> {
        Some(unit::cost(&Reader::new(&self.book, Owner::Model(model), edits), self.unit(model)))
    }

    fn spacing(&self) -> Option<i32> {
        Some(CELL)
    }

    fn parts(&self) -> Vec<(String, Vec<ModelId>)> {
        self.parts.clone().into_iter().collect()
    }
}

/// The note on what every fight leaves out, with those of the units' keys that go unused for it.
fn stand_up_fight(keys: &[&str]) -> Note {
    let keys = if keys.is_empty() { String::new() } else { format!(". Unused keys: `{}`", keys.join("`, `")) };
    let message = format!(
        "Tiberian Sun units fight on flat, clear ground, and stop to fire at the nearest enemy. Left out: routes, \
         crowding, turning, crushing, sight, veterancy, power and art.ini{keys}"
    );
    Note::new(Level::Info, message)
}
