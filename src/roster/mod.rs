//! Fighters and projectiles as a person thinks of them: by name, with each value's file and line.

mod coverage;
mod game;
mod note;
mod parameter;
mod projectile;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use coverage::{Coverage, Gap, Grade, Harm};
pub use game::{Edits, Game, Owner, Slot, Words};
pub use note::{Level, Note};
pub use parameter::{Meaning, Number, Parameter, Value};
pub use projectile::{Ability, Projectile};

use crate::error::{Error, Place, Result};
use crate::kernels::model::{self, Anim, EffectId, Model, ModelId, Rules, Trigger};

/// A game, ready to be played and changed. Clones share everything that they do not change.
#[derive(Clone)]
pub struct Roster {
    rules: Rules,
    edits: Edits,
    catalog: Arc<Catalog>,
    names: Arc<HashMap<String, ModelId>>,
}

/// All that an importer knows beyond the numbers.
pub struct Catalog {
    /// One for each of [`Rules::models`].
    pub entries: Vec<Entry>,
    /// Remarks on the files.
    pub notes: Vec<Note>,
    /// The names of flashes and sounds.
    pub effects: BTreeMap<EffectId, String>,
    /// Whose reading of OpenBOR's files it is. It means nothing for a game that names its [`Game::rule_set`].
    pub engine: Engine,
    /// What was read.
    pub sources: Vec<SourceHash>,
    /// The game's screen, as width and height, if it names one.
    pub screen: Option<[i32; 2]>,
    /// The least and the greatest z of its first stage, if it names them.
    pub depth: Option<[i32; 2]>,
    /// The files.
    pub game: Box<dyn Game>,
}

/// What is known of a model beyond its numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in [`Rules::models`].
    pub id: ModelId,
    /// Its name.
    pub name: String,
    /// Its type in the game's word; empty if it has none.
    pub kind: String,
    /// Its file.
    pub file: Arc<str>,
    /// What it does in a fight.
    pub role: Role,
    /// Its grade, with what it throws or spawns. [`Roster::new`] works it out.
    pub coverage: Grade,
    /// How many animations its file starts, repeats included.
    pub anim_lines: usize,
    /// How many frames its file has.
    pub frame_lines: usize,
    /// Its file was found.
    pub present: bool,
    /// Why it cannot be used.
    pub fault: Option<Error>,
    /// What it has that is not simulated.
    pub gaps: Vec<Gap>,
}

/// What a model does in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It can be a member of a team.
    Fighter,
    /// It is thrown, or flies by itself.
    Projectile,
    /// An item, a prop, an effect or an armed form.
    Other,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["fighter", "projectile", "other"][*self as usize])
    }
}

/// Which OpenBOR's reading of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// 3.0, as of August 2018.
    V3,
    /// 4.0.
    V4,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["3.0", "4.0"][*self as usize])
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "3" | "3.0" => Ok(Self::V3),
            "4" | "4.0" => Ok(Self::V4),
            _ => Err(Error::new(format!("no engine is called `{text}`")).help("give 3.0 or 4.0")),
        }
    }
}

/// A source and a digest of all that was read from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceHash {
    /// Its path or name.
    pub name: String,
    /// XXH3-128, in hexadecimal.
    pub hash: String,
}

impl SourceHash {
    /// The digest of a source from which these bytes were read.
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self { name: name.into(), hash: format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes)) }
    }
}

impl Roster {
    /// Joins an importer's numbers and its catalog. A name finds the first entry that has it.
    pub fn new(rules: Rules, catalog: Catalog) -> Self {
        let names = catalog.entries.iter().rev().map(|entry| (entry.name.to_lowercase(), entry.id)).collect();
        let mut roster = Self { rules, edits: Edits::new(), catalog: Arc::new(catalog), names: Arc::new(names) };
        let grades: Vec<_> = roster.catalog.entries.iter().map(|entry| roster.grade(entry.id)).collect();
        let catalog = Arc::get_mut(&mut roster.catalog).expect("a new roster has no clones");
        catalog.entries.iter_mut().zip(grades).for_each(|(entry, grade)| entry.coverage = grade);
        roster
    }

    /// The numbers that the kernels play with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// One model's numbers.
    pub fn model(&self, id: ModelId) -> &Model {
        &self.rules.models[id.0 as usize]
    }

    /// Every model whose file was found, broken ones too.
    pub fn models(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.entries.iter().filter(|entry| entry.present)
    }

    /// What is known of one model.
    pub fn entry(&self, id: ModelId) -> &Entry {
        &self.catalog.entries[id.0 as usize]
    }

    /// A model's name.
    pub fn name(&self, id: ModelId) -> &str {
        &self.entry(id).name
    }

    /// The model of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<ModelId> {
        self.lookup(name).ok_or_else(|| Error::unknown("model", name, self.models().map(|entry| &entry.name)))
    }

    /// The models that can be members of a team, in the game's order.
    pub fn fighters(&self) -> Vec<ModelId> {
        let named = |entry: &&Entry| self.lookup(&entry.name) == Some(entry.id);
        self.models().filter(|entry| entry.role == Role::Fighter).filter(named).map(|entry| entry.id).collect()
    }

    /// These models and all that they can bring into a fight, each once.
    pub fn cast(&self, models: &[ModelId]) -> Vec<ModelId> {
        let mut cast = Vec::new();
        let mut waiting: std::collections::VecDeque<_> = models.iter().copied().collect();
        while let Some(id) = waiting.pop_front() {
            if !cast.contains(&id) {
                cast.push(id);
                waiting.extend(self.model(id).brings());
            }
        }
        cast
    }

    /// Fails if the model cannot be put in a fight, or if one that it brings is missing or broken.
    pub fn require(&self, id: ModelId) -> Result<()> {
        let Entry { name, file, .. } = self.entry(id);
        for other in self.cast(&[id]) {
            if let Some(fault) = self.entry(other).fault.clone() {
                let needed = if other == id { String::new() } else { format!(", and {name} needs it") };
                return Err(Error { cause: fault.cause + &needed, ..fault });
            }
        }
        if self.model(id).animation(Anim::Role(model::Role::Idle)).is_none() {
            let error = Error::new(format!("{name} cannot fight: it has no `idle` animation"));
            return Err(error.at(Place::file(file.clone())).help("`guardbreak check` lists the fighters"));
        }
        Ok(())
    }

    /// Every remark on the files.
    pub fn notes(&self) -> &[Note] {
        &self.catalog.notes
    }

    /// The few notes that each result with these fighters must carry.
    pub fn notes_for(&self, fighters: &[ModelId]) -> Vec<Note> {
        let cast = self.cast(fighters);
        let mut notes: Vec<_> =
            cast.iter().filter(|id| fighters.contains(id)).filter_map(|id| self.coverage_note(*id)).collect();
        notes.extend(self.catalog.game.caveats(self, &cast));
        notes
    }

    /// The game's name for one of a model's animations.
    pub fn anim_name(&self, model: ModelId, anim: Anim) -> String {
        self.catalog.game.own_anim_name(model, anim).unwrap_or_else(|| self.catalog.game.anim_name(anim))
    }

    /// The model's animation of this name.
    pub fn find_anim(&self, id: ModelId, name: &str) -> Result<Anim> {
        let model = self.model(id);
        let anims = model.animations.iter().filter(|it| !it.frames.is_empty()).map(|animation| animation.id);
        let own = anims.clone().find(|anim| self.anim_name(id, *anim).to_lowercase() == name.trim().to_lowercase());
        own.or_else(|| self.catalog.game.anim(name).filter(|anim| model.animation(*anim).is_some())).ok_or_else(|| {
            let what = format!("animation of {}", self.name(id));
            Error::unknown(&what, name, anims.map(|anim| self.anim_name(id, anim)))
        })
    }

    /// The name of a flash, or the path of a sound.
    pub fn effect_name(&self, effect: EffectId) -> &str {
        self.catalog.effects.get(&effect).map_or("", String::as_str)
    }

    /// Whose reading of the files it is.
    pub fn engine(&self) -> Engine {
        self.catalog.engine
    }

    /// Whose rules it is played by, such as `OpenBOR 4.0`.
    pub fn rule_set(&self) -> String {
        self.catalog.game.rule_set().unwrap_or_else(|| format!("OpenBOR {}", self.engine()))
    }

    /// What the game charges for a model.
    pub fn cost(&self, id: ModelId) -> Option<i32> {
        self.catalog.game.cost(id, &self.edits)
    }

    /// The frames in a second of a model's frame data, if it was written in frames.
    pub fn frame_rate(&self, id: ModelId) -> Option<f64> {
        self.catalog.game.frame_rate(id)
    }

    /// The x at which the game starts the left team, and the right one, if it has a say.
    pub fn starts(&self) -> Option<[i32; 2]> {
        self.catalog.game.starts()
    }

    /// The game's distance in z between a team's members, if it has a say.
    pub fn spacing(&self) -> Option<i32> {
        self.catalog.game.spacing()
    }

    /// The sources, in the order in which they were layered.
    pub fn sources(&self) -> &[SourceHash] {
        &self.catalog.sources
    }

    /// The game's screen, as width and height, if it names one.
    pub fn screen(&self) -> Option<[i32; 2]> {
        self.catalog.screen
    }

    /// The least and the greatest z of the game's first stage, if it names them.
    pub fn depth(&self) -> Option<[i32; 2]> {
        self.catalog.depth
    }

    /// Gives a model one more trigger.
    pub fn attach(&mut self, id: ModelId, trigger: Trigger) {
        Arc::make_mut(&mut self.rules.models[id.0 as usize]).triggers.push(trigger);
    }

    fn lookup(&self, name: &str) -> Option<ModelId> {
        self.names.get(&name.trim().to_lowercase()).copied()
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Roster").field("sources", &self.sources()).field("edits", &self.edits).finish_non_exhaustive()
    }
}
