//! Parameter paths: a game's numbers by name, to read and to change.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Owner, Roster, Slot};
use crate::error::{Error, Place, Result};
use crate::kernels::model::{Model, ModelId};

/// One value of a parameter, in the game's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// The value. It is infinite for a limit that is not set.
    pub value: f64,
    /// The line that gives it. Unset, it is a default.
    pub place: Option<Place>,
    /// Which word of that line, the command being word 0. Words that the line lacks count as 0. Unset, no single word
    /// spells the value.
    pub word: Option<usize>,
    /// Whose it is.
    pub owner: Owner,
    /// Where a new value goes.
    pub slot: Slot,
}

/// What a parameter is, where a study treats it specially.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// An amount.
    Amount,
    /// A model's full health.
    Health,
    /// A bit mask in which each set bit halves the chance to block.
    BlockOdds,
    /// A switch, a mode or a set of flags: its values have no order.
    Choice,
}

/// A named number of one owner, as an importer lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its path after the owner's name, in lower case.
    pub path: String,
    /// It takes whole numbers only.
    pub whole: bool,
    /// The values that it takes.
    pub range: RangeInclusive<f64>,
    /// What to add when a value is refused.
    pub advice: Option<&'static str>,
    /// What it is.
    pub meaning: Meaning,
    /// One for each line that gives it: a move of three blows has three damages.
    pub values: Vec<Value>,
    /// Models take their defaults from it, so a change reads them all again.
    pub inherited: bool,
}

/// A resolved path. It holds for the roster that resolved it and for that roster's clones.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    path: String,
    number: Number,
    /// Which models are read again when an inherited number changes. Unset, all are.
    heirs: Option<Vec<ModelId>>,
}

impl Parameter {
    /// The path in its usual spelling.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it takes whole numbers only.
    pub fn is_whole(&self) -> bool {
        self.number.whole
    }

    /// The values that it takes.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.number.range.clone()
    }

    /// What it is.
    pub fn meaning(&self) -> Meaning {
        self.number.meaning
    }

    /// Whether it is the full health of [`Self::models`].
    pub fn is_health(&self) -> bool {
        self.number.meaning == Meaning::Health
    }

    /// Whether it is `blockodds`, whose chance should be shown beside its value.
    pub fn is_block_odds(&self) -> bool {
        self.number.meaning == Meaning::BlockOdds
    }

    /// The models whose number it is. A global setting has none.
    pub fn models(&self) -> Vec<ModelId> {
        let mut models: Vec<_> = self.number.values.iter().filter_map(|value| value.owner.model()).collect();
        models.dedup();
        models
    }

    /// The same parameter for these models only. Narrow a `*` path to [`Roster::cast`] before a long sweep: setting it
    /// costs one reading of each model that it names.
    #[must_use]
    pub fn within(mut self, models: &[ModelId]) -> Self {
        // What is inherited tells on models other than its owner.
        let inherited = self.number.inherited;
        self.number.values.retain(|value| inherited || value.owner.model().is_none_or(|id| models.contains(&id)));
        self.heirs = Some(models.to_vec());
        self
    }

    /// Fails unless the parameter can take this value.
    pub fn check(&self, value: f64) -> Result<()> {
        let Number { whole, range, advice, .. } = &self.number;
        if range.contains(&value) && !(*whole && value.fract() != 0.0) {
            return Ok(());
        }
        let kind = if *whole { "a whole number" } else { "a number" };
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        let help = format!("give {kind} from {} to {}{advice}", range.start(), range.end());
        Err(Error::new(format!("`{}` cannot be {value}", self.path)).help(help))
    }
}

impl Owner {
    fn model(self) -> Option<ModelId> {
        match self {
            Self::Global => None,
            Self::Model(id) => Some(id),
        }
    }
}

impl Roster {
    /// Resolves a path such as `Ralf.attack1.damage`, `*.guardrate` or `global.blockratio`, in any letter case.
    pub fn parameter(&self, path: &str) -> Result<Parameter> {
        let path = path.trim();
        // A name may hold dots, so the longest name that leads to a number wins.
        let mut failure = None;
        for (dot, _) in path.rmatch_indices('.') {
            let (name, rest) = (&path[..dot], self.catalog.game.canonical(&path[dot + 1..]));
            let Some((name, owners)) = self.owners(name) else { continue };
            if let [Owner::Model(id)] = owners[..] {
                self.entry(id).fault.clone().map_or(Ok(()), Err)?;
            }
            let numbers = |only| owners.iter().flat_map(move |it| self.catalog.game.numbers(*it, &self.edits, only));
            let merged = numbers(Some(&rest)).reduce(|mut all, number| {
                all.values.extend(number.values);
                all
            });
            if let Some(number) = merged {
                return Ok(named(name, number));
            }
            let paths: std::collections::BTreeSet<_> = numbers(None).map(|number| number.path).collect();
            failure.get_or_insert_with(|| {
                Error::unknown("parameter", path, paths.iter().map(|rest| format!("{name}.{rest}")))
            });
        }
        Err(failure.unwrap_or_else(|| match path.split_once('.') {
            Some((name, _)) => Error::unknown("model", name, self.models().map(|it| &*it.name).chain(["global"])),
            None => Error::new(format!("`{path}` is not a parameter path"))
                .help(format!("start it with a model's name, `*` or `global`, as in `*.{path}`")),
        }))
    }

    /// Every parameter of a model.
    pub fn parameters(&self, id: ModelId) -> Vec<Parameter> {
        self.list(self.name(id), Owner::Model(id))
    }

    /// Every parameter of the game as a whole.
    pub fn global_parameters(&self) -> Vec<Parameter> {
        self.list("global", Owner::Global)
    }

    /// The parameter's values as they now stand, each with its line.
    pub fn get(&self, parameter: &Parameter) -> Vec<Value> {
        let mut values = parameter.number.values.clone();
        for values in values.chunk_by_mut(|a, b| a.owner == b.owner) {
            // A default may be derived from a number that has been set since the path was resolved.
            let fresh = self.catalog.game.numbers(values[0].owner, &self.edits, Some(&parameter.number.path));
            for fresh in fresh.into_iter().flat_map(|number| number.values) {
                let value = self.edits.get(&(fresh.owner, fresh.slot)).copied().unwrap_or(fresh.value);
                values.iter_mut().filter(|old| old.slot == fresh.slot).for_each(|old| old.value = value);
            }
        }
        values
    }

    /// Gives each of the parameter's values this one, as if its lines had been edited.
    pub fn set(&mut self, parameter: &Parameter, value: f64) -> Result<()> {
        parameter.check(value)?;
        self.edit(parameter, parameter.number.values.iter().map(|old| (old, value)))
    }

    /// Multiplies each of the parameter's values, rounding where it takes whole numbers. An unset limit stays unset.
    pub fn scale(&mut self, parameter: &Parameter, factor: f64) -> Result<()> {
        let values = self.get(parameter);
        let round = |value: f64| if parameter.is_whole() { value.round() } else { value };
        let scaled = values.iter().filter(|old| old.value.is_finite()).map(|old| (old, round(old.value * factor)));
        scaled.clone().try_for_each(|(_, value)| parameter.check(value))?;
        self.edit(parameter, scaled)
    }

    fn edit<'a>(&mut self, parameter: &Parameter, values: impl Iterator<Item = (&'a Value, f64)>) -> Result<()> {
        let mut edits = self.edits.clone();
        edits.extend(values.map(|(old, value)| ((old.owner, old.slot), value)));
        let changed = match (parameter.number.inherited, &parameter.heirs) {
            (false, _) => parameter.models(),
            (true, Some(heirs)) => heirs.clone(),
            (true, None) => self.models().map(|entry| entry.id).collect(),
        };
        let game = &self.catalog.game;
        let readable = changed.into_iter().filter(|id| self.entry(*id).fault.is_none());
        let models = readable.map(|id| Ok((id, game.model(id, &edits)?))).collect::<Result<Vec<_>>>()?;
        if parameter.number.values.iter().any(|value| value.owner == Owner::Global) {
            self.rules.globals = game.globals(&edits);
        }
        for (id, model) in models {
            replace(&mut self.rules.models[id.0 as usize], model);
        }
        self.edits = edits;
        Ok(())
    }

    fn owners(&self, name: &str) -> Option<(&str, Vec<Owner>)> {
        if name == "*" {
            Some(("*", self.fighters().into_iter().map(Owner::Model).collect()))
        } else if name.eq_ignore_ascii_case("global") {
            Some(("global", vec![Owner::Global]))
        } else {
            self.lookup(name).map(|id| (self.name(id), vec![Owner::Model(id)]))
        }
    }

    fn list(&self, name: &str, owner: Owner) -> Vec<Parameter> {
        self.catalog.game.numbers(owner, &self.edits, None).into_iter().map(|number| named(name, number)).collect()
    }
}

fn named(owner: &str, number: Number) -> Parameter {
    Parameter { path: format!("{owner}.{}", number.path), number, heirs: None }
}

/// Puts a new reading of a model in place of the old, which keeps its triggers and shares all that is unchanged.
fn replace(old: &mut Arc<Model>, mut new: Model) {
    new.triggers.clone_from(&old.triggers);
    for (new, old) in new.animations.iter_mut().zip(&old.animations).filter(|(new, old)| **new == **old) {
        *new = Arc::clone(old);
    }
    if new != **old {
        *old = Arc::new(new);
    }
}
