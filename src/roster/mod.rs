//! Fighters and projectiles as a person thinks of them: by name, with each value's file and line.

mod catalog;
mod coverage;
mod game;
mod join;
mod levers;
mod loan;
mod note;
mod parameter;
mod part;
mod path;
mod projectile;
mod rewrite;
mod settings;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::fmt;
use std::sync::Arc;

pub use catalog::{Catalog, Engine, Entry, Role, SourceHash};
pub use coverage::{Coverage, Gap, Grade, Harm};
pub use game::{Edits, Game, Owner, Slot, Words};
pub(crate) use levers::SWITCH;
pub use loan::Loan;
pub use note::{Level, Note};
pub use parameter::{Meaning, Number, Parameter, Value};
pub use projectile::{Ability, Projectile};
pub(crate) use rewrite::Revised;
pub use rewrite::{Files, Overlay, Revision, Rewrite, Rewrites};

use self::part::Part;
use self::settings::Settings;
use crate::error::{Error, Place, Result};
use crate::kernels::model::{self, Anim, EffectId, Model, ModelId, Rules, Ticks, Trigger};

/// The greatest size or position in an arena, in pixels. Beyond it a 32-bit position is too coarse for a slow walk.
pub const MAX_PIXELS: i32 = 30_000;

/// A game, or several joined, ready to be played and changed. Clones share everything that they do not change.
#[derive(Clone)]
pub struct Roster {
    rules: Rules,
    index: Arc<Index>,
    /// One for each format that was read.
    parts: Vec<Arc<Part>>,
    settings: Settings,
}

/// What no parameter changes.
#[derive(Clone, Default)]
struct Index {
    entries: Vec<Entry>,
    notes: Vec<Note>,
    effects: BTreeMap<EffectId, String>,
    sources: Vec<SourceHash>,
    /// By lower-case name.
    names: HashMap<String, ModelId>,
}

impl Roster {
    /// Joins an importer's numbers and its catalog. A name finds the first entry that has it.
    pub fn new(rules: Rules, catalog: Catalog) -> Self {
        let Catalog { entries, notes, effects, engine, sources, screen, depth, game } = catalog;
        let names = entries.iter().rev().map(|entry| (entry.name.to_lowercase(), entry.id)).collect();
        let index = Arc::new(Index { entries, notes, effects, sources, names });
        let mut roster = Self { rules, index, parts: Vec::new(), settings: Settings::new() };
        let grades: Vec<_> = roster.index.entries.iter().map(|entry| roster.grade(entry.id)).collect();
        let index = Arc::get_mut(&mut roster.index).expect("a new roster has no clones");
        index.entries.iter_mut().zip(grades).for_each(|(entry, grade)| entry.coverage = grade);
        roster.parts.push(Arc::new(Part {
            game: game.into(),
            engine,
            screen,
            depth,
            first: 0,
            index: roster.index.clone(),
            loaded: roster.rules.globals,
            rules: roster.rules.clone(),
            edits: Edits::new(),
        }));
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
        self.index.entries.iter().filter(|entry| entry.present)
    }

    /// What is known of one model.
    pub fn entry(&self, id: ModelId) -> &Entry {
        &self.index.entries[id.0 as usize]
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
        let (mut cast, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting: VecDeque<_> = models.iter().copied().collect();
        while let Some(id) = waiting.pop_front() {
            if seen.insert(id) {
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
        &self.index.notes
    }

    /// The few notes that each result with these fighters must carry.
    pub fn notes_for(&self, fighters: &[ModelId]) -> Vec<Note> {
        let cast = self.cast(fighters);
        let mut notes: Vec<_> =
            cast.iter().filter(|id| fighters.contains(id)).filter_map(|id| self.coverage_note(*id)).collect();
        notes.extend(self.parts.iter().flat_map(|part| part.caveats(&cast)));
        notes
    }

    /// The game's name for one of a model's animations.
    pub fn anim_name(&self, model: ModelId, anim: Anim) -> String {
        let (Part { game, .. }, own) = self.part_of(model);
        let name = loan::gun_name(anim).map(str::to_owned).or_else(|| game.own_anim_name(own, anim));
        name.unwrap_or_else(|| game.anim_name(anim))
    }

    /// The model's animation of this name.
    pub fn find_anim(&self, id: ModelId, name: &str) -> Result<Anim> {
        let model = self.model(id);
        let anims = model.animations.iter().filter(|it| !it.frames.is_empty()).map(|animation| animation.id);
        let own = anims.clone().find(|anim| self.anim_name(id, *anim).to_lowercase() == name.trim().to_lowercase());
        own.or_else(|| self.part_of(id).0.game.anim(name).filter(|anim| model.animation(*anim).is_some())).ok_or_else(
            || {
                let what = format!("animation of {}", self.name(id));
                Error::unknown(&what, name, anims.map(|anim| self.anim_name(id, anim)))
            },
        )
    }

    /// How long a flash is seen. It plays its model's first animation once.
    pub fn flash_life(&self, flash: EffectId) -> Ticks {
        let model = self.lookup(self.effect_name(flash)).map(|id| self.model(id));
        let animation =
            [model::Role::Spawn, model::Role::Idle].into_iter().find_map(|role| model?.animation(Anim::Role(role)));
        let frames = animation.iter().flat_map(|animation| &animation.frames);
        frames.map(|frame| if frame.duration < 0 { Ticks::MAX } else { frame.duration }).fold(0, Ticks::saturating_add)
    }

    /// The name of a flash, or the path of a sound.
    pub fn effect_name(&self, effect: EffectId) -> &str {
        self.index.effects.get(&effect).map_or("", String::as_str)
    }

    /// Whose reading of OpenBOR's files it is.
    pub fn engine(&self) -> Engine {
        self.parts.iter().find(|part| part.game.rule_set().is_none()).map_or(Engine::V4, |part| part.engine)
    }

    /// Whose rules it is played by, such as `OpenBOR 4.0`.
    pub fn rule_set(&self) -> String {
        let named = |part: &Arc<Part>| part.game.rule_set().unwrap_or_else(|| format!("OpenBOR {}", part.engine));
        self.parts.iter().map(named).collect::<Vec<_>>().join(" + ")
    }

    /// What the game charges for a model.
    pub fn cost(&self, id: ModelId) -> Option<i32> {
        let (part, own) = self.part_of(id);
        part.game.cost(own, &part.edits)
    }

    /// The frames in a second of a model's frame data, if it was written in frames.
    pub fn frame_rate(&self, id: ModelId) -> Option<f64> {
        let (part, own) = self.part_of(id);
        part.game.frame_rate(own)
    }

    /// The x at which the game starts the left team, and the right one, if it has a say.
    pub fn starts(&self) -> Option<[i32; 2]> {
        self.host().game.starts()
    }

    /// The game's distance in z between a team's members, if it has a say.
    pub fn spacing(&self) -> Option<i32> {
        self.host().game.spacing()
    }

    /// The sources, in the order in which they were layered.
    pub fn sources(&self) -> &[SourceHash] {
        &self.index.sources
    }

    /// The game's screen, as width and height, if it names one.
    pub fn screen(&self) -> Option<[i32; 2]> {
        self.host().screen
    }

    /// The least and the greatest z of the game's first stage, if it names them.
    pub fn depth(&self) -> Option<[i32; 2]> {
        self.host().depth
    }

    /// Gives a model one more trigger.
    pub fn attach(&mut self, id: ModelId, trigger: Trigger) {
        Arc::make_mut(&mut self.rules.models[id.0 as usize]).triggers.push(trigger);
    }

    /// Adds a changed copy of a model, which has its name but is not found by it, and which no parameter changes.
    pub(crate) fn add_variant(&mut self, of: ModelId, model: Model) -> ModelId {
        let id = ModelId(self.rules.models.len() as u32);
        let entry = Entry { id, present: false, ..self.entry(of).clone() };
        self.rules.models.push(Arc::new(model));
        Arc::make_mut(&mut self.index).entries.push(entry);
        id
    }

    /// The part whose stage is used: the first that has a fighter.
    fn host(&self) -> &Part {
        let fields_one = |part: &&Arc<Part>| part.index.entries.iter().any(|entry| entry.role == Role::Fighter);
        self.parts.iter().find(fields_one).unwrap_or(&self.parts[0])
    }

    /// The part that a model comes from, and its id there.
    fn part_of(&self, id: ModelId) -> (&Part, ModelId) {
        let part = &self.parts[self.place_of_part(id)];
        (part, ModelId(id.0 - part.first))
    }

    fn place_of_part(&self, id: ModelId) -> usize {
        self.parts.partition_point(|part| part.first <= id.0) - 1
    }

    /// As [`Self::find`], without the search for the nearest names.
    pub(crate) fn lookup(&self, name: &str) -> Option<ModelId> {
        self.index.names.get(&name.trim().to_lowercase()).copied()
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Roster")
            .field("sources", &self.sources())
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
