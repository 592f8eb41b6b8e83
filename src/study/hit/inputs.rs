//! The values that a blow was judged on, each traced to its line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;

use crate::Place;
use crate::kernels::model::{Anim, Attack, Defense, Model, ModelId, Strike};
use crate::roster::{Roster, Value};

/// A value that went into a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// Its parameter path.
    pub path: String,
    /// In the game's units.
    pub value: f64,
    /// Where it comes from.
    pub origin: Origin,
}

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A line. There are several where a move gives the same value more than once and they cannot be told apart.
    Lines(Vec<Place>),
    /// No line gives it.
    Default,
    /// The scenario or `--set` changed it.
    Set,
    /// A trigger or a caller changed it during the fight.
    Fight,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lines(places) => places.iter().enumerate().try_for_each(|(index, place)| match place.line {
                Some(line) if index > 0 => write!(f, ",{line}"),
                _ => write!(f, "{place}"),
            }),
            Self::Default => f.write_str("default"),
            Self::Set => f.write_str("set"),
            Self::Fight => f.write_str("changed in the fight"),
        }
    }
}

/// A game, and the values of the paths that have been looked up in it. A fight's blows ask for the same few.
pub(crate) struct Lookup<'r> {
    pub roster: &'r Roster,
    known: RefCell<HashMap<String, Vec<Value>>>,
}

impl<'r> Lookup<'r> {
    pub fn new(roster: &'r Roster) -> Self {
        Self { roster, known: RefCell::default() }
    }

    fn values(&self, path: &str) -> Vec<Value> {
        let find = || self.roster.parameter(path).map(|parameter| self.roster.get(&parameter)).unwrap_or_default();
        self.known.borrow_mut().entry(path.to_owned()).or_insert_with(find).clone()
    }
}

impl Input {
    /// Looks a value up. `turn` is which of how many boxes it belongs to.
    fn traced(lookup: &Lookup, path: String, value: f64, turn: Option<[usize; 2]>) -> Self {
        let values = lookup.values(&path);
        // Factors are 32-bit in a fight, and read back as they were written.
        let same = |other: f64| other == value || value.fract() != 0.0 && other as f32 == value as f32;
        let own = turn.filter(|&[index, count]| count == values.len() && same(values[index].value));
        let fitting: Vec<_> = match own {
            Some([index, _]) => vec![&values[index]],
            None => values.iter().filter(|it| same(it.value)).collect(),
        };
        let mut places: Vec<_> = fitting.iter().filter_map(|it| it.place.clone()).collect();
        places.dedup();
        let origin = match (fitting.is_empty(), places.is_empty()) {
            (true, _) if !values.is_empty() => Origin::Fight,
            (_, true) => Origin::Default,
            _ => Origin::Lines(places),
        };
        Self { path, value: fitting.first().map_or(value, |it| it.value), origin }
    }

    /// Marks it as [`Origin::Set`] unless the game as it was `written` has the same value.
    pub(super) fn mark_if_set(&mut self, written: &Roster) {
        let was = Self::traced(&Lookup::new(written), self.path.clone(), self.value, None).origin;
        if was == Origin::Fight && self.origin != Origin::Fight {
            self.origin = Origin::Set;
        }
    }
}

/// The parties to a blow, as owners of parameters.
pub(super) struct Parties<'r> {
    lookup: &'r Lookup<'r>,
    pub attacker: ModelId,
    pub anim: Anim,
    pub attack: Attack,
    pub target: ModelId,
    /// Which of how many distinct boxes of the animation it is.
    turn: Option<[usize; 2]>,
}

impl<'r> Parties<'r> {
    /// Finds the box that `fits`: in the frame given if it can, since a blow may have moved the attacker on.
    pub fn find(
        lookup: &'r Lookup<'r>,
        (attacker, anim, frame): (ModelId, Anim, u16),
        target: ModelId,
        fits: impl Fn(&Attack) -> bool,
    ) -> Option<Self> {
        let model = lookup.roster.model(attacker);
        model.animation(anim).into_iter().chain(model.animations.iter().map(AsRef::as_ref)).find_map(|animation| {
            let mut strikes: Vec<_> = animation.frames.iter().flat_map(|frame| &frame.strikes).collect();
            strikes.dedup();
            let attack = |strike: &Strike| animation.attacks[usize::from(strike.attack)];
            let shown = animation.frames.get(usize::from(frame)).into_iter().flat_map(|frame| &frame.strikes);
            let strike = shown.chain(strikes.iter().copied()).find(|strike| fits(&attack(strike)))?;
            let twins: Vec<_> = (0..strikes.len()).filter(|index| strikes[*index] == strike).collect();
            let turn = (twins.len() == 1).then(|| [twins[0], strikes.len()]);
            Some(Self { lookup, attacker, anim: animation.id, attack: attack(strike), target, turn })
        })
    }

    pub fn roster(&self) -> &'r Roster {
        self.lookup.roster
    }

    pub fn target_model(&self) -> &'r Model {
        self.roster().model(self.target)
    }

    /// The target's against the blow's type of damage.
    pub fn defense(&self) -> Defense {
        self.target_model().defense.get(self.attack.damage_type)
    }

    pub fn of_box(&self, name: &str, value: impl Into<f64>) -> Input {
        let (model, anim) = (self.roster().name(self.attacker), self.roster().anim_name(self.attacker, self.anim));
        Input::traced(self.lookup, format!("{model}.{anim}.{name}"), value.into(), self.turn)
    }

    pub fn of_target(&self, name: &str, value: impl Into<f64>) -> Input {
        Input::traced(self.lookup, format!("{}.{name}", self.roster().name(self.target)), value.into(), None)
    }

    pub fn of_game(&self, name: &str, value: impl Into<f64>) -> Input {
        Input::traced(self.lookup, format!("global.{name}"), value.into(), None)
    }

    pub fn of_offense(&self, name: &str, value: impl Into<f64>) -> Input {
        self.by_type(self.attacker, "offense", name, value.into())
    }

    pub fn of_defense(&self, name: &str, value: impl Into<f64>) -> Input {
        self.by_type(self.target, "defense", name, value.into())
    }

    /// The setting for the blow's type, or that for `all` if it has its value from there.
    fn by_type(&self, owner: ModelId, table: &str, name: &str, value: f64) -> Input {
        let path = |types: &str| format!("{}.{table}.{types}.{name}", self.roster().name(owner));
        let [own, all] =
            [&*self.damage_type(), "all"].map(|types| Input::traced(self.lookup, path(types), value, None));
        if own.origin == Origin::Default && matches!(all.origin, Origin::Lines(_)) { all } else { own }
    }

    pub fn damage_type(&self) -> String {
        crate::import::damage_types_name(Some(self.attack.damage_type))
    }
}
