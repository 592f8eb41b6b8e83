//! A game's numbers, and what is known of each.

use std::ops::RangeInclusive;

use super::settings::Setting;
use super::{Owner, Slot};
use crate::error::{Error, Place, Result};
use crate::kernels::model::ModelId;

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
    pub(super) path: String,
    /// What it takes, without any values.
    pub(super) kind: Number,
    pub(super) shares: Vec<Share>,
    /// Which models are read again when an inherited number changes. Unset, all are.
    pub(super) heirs: Option<Vec<ModelId>>,
}

/// What a path names of one owner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Share {
    pub owner: Owner,
    pub home: Home,
    /// As its home gives it.
    pub number: Number,
}

/// Where a number is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Home {
    /// In the files of the part at this place.
    Files(usize),
    /// On top of what any files say.
    Setting(Setting),
}

impl Parameter {
    /// Unset if there are no shares. It takes only what all of them take.
    pub(super) fn new(prefix: &str, shares: Vec<Share>) -> Option<Self> {
        let mut kind = Number { values: Vec::new(), ..shares.first()?.number.clone() };
        for Number { whole, range, .. } in shares.iter().map(|share| &share.number) {
            kind.whole |= whole;
            kind.range = kind.range.start().max(*range.start())..=kind.range.end().min(*range.end());
        }
        Some(Self { path: format!("{prefix}{}", kind.path), kind, shares, heirs: None })
    }

    /// The path in its usual spelling.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it takes whole numbers only.
    pub fn is_whole(&self) -> bool {
        self.kind.whole
    }

    /// The values that it takes.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.kind.range.clone()
    }

    /// What it is.
    pub fn meaning(&self) -> Meaning {
        self.kind.meaning
    }

    /// Whether it is the full health of [`Self::models`].
    pub fn is_health(&self) -> bool {
        self.kind.meaning == Meaning::Health
    }

    /// Whether it is `blockodds`, whose chance should be shown beside its value.
    pub fn is_block_odds(&self) -> bool {
        self.kind.meaning == Meaning::BlockOdds
    }

    /// Its values as they stood when it was resolved. This is quicker than [`Roster::get`](super::Roster::get).
    pub(crate) fn as_listed(&self) -> impl Iterator<Item = &Value> {
        self.shares.iter().flat_map(|share| &share.number.values)
    }

    /// The models whose number it is. A global setting has none.
    pub fn models(&self) -> Vec<ModelId> {
        let mut models: Vec<_> = self.shares.iter().filter_map(|share| share.owner.model()).collect();
        models.dedup();
        models
    }

    /// The same parameter for these models only. Narrow a `*` path to [`Roster::cast`](super::Roster::cast) before a
    /// long sweep: setting it costs one reading of each model that it names.
    #[must_use]
    pub fn within(mut self, models: &[ModelId]) -> Self {
        // What is inherited tells on models other than its owner.
        self.shares.retain(|share| share.number.inherited || share.owner.model().is_none_or(|id| models.contains(&id)));
        self.heirs = Some(models.to_vec());
        self
    }

    /// Fails unless the parameter can take this value.
    pub fn check(&self, value: f64) -> Result<()> {
        self.check_as(&self.kind, value)
    }

    pub(super) fn check_as(&self, Number { whole, range, advice, .. }: &Number, value: f64) -> Result<()> {
        if range.contains(&value) && !(*whole && value.fract() != 0.0) {
            return Ok(());
        }
        let kind = if *whole { "a whole number" } else { "a number" };
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        let help = format!("give {kind} from {} to {}{advice}", range.start(), range.end());
        Err(Error::new(format!("`{}` cannot be {value}", self.path)).help(help))
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        self.shares.iter().filter_map(|share| match share.home {
            Home::Setting(setting) => Some(setting),
            Home::Files(_) => None,
        })
    }
}

impl Owner {
    pub(super) fn model(self) -> Option<ModelId> {
        match self {
            Self::Global => None,
            Self::Model(id) => Some(id),
        }
    }
}
