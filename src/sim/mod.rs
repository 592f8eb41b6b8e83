//! Plays the fights of a [`Plan`] on every core, a wave at a time.

mod census;
mod histogram;
mod ledger;
mod machine;
mod mechanisms;
mod observer;
mod player;
mod queue;
mod timeline;
mod totals;
mod wave;
mod worker;

use std::collections::BTreeMap;

pub use census::Alive;
pub(crate) use census::colour;
pub use histogram::{Histogram, Spread};
pub use ledger::{Ledger, Sum};
pub(crate) use machine::usable;
pub use machine::{MAX_THREADS, Machine, simd_name, simd_named};
pub use mechanisms::{Mechanism, Mechanisms, Watch};
pub use player::{Lot, Player};
use serde::{Deserialize, Serialize};
pub use timeline::{Moment, Timeline};
pub use totals::{MoveTotals, TeamTotals, Totals};

use crate::kernels::model::{Anim, EffectId, ModelId};
use crate::kernels::{BlowEvent, Incident, MAX_PARTICLE_RATE, Move, Outcome, Tally};
use crate::scenario::{Order, Plan};
use crate::{Error, Result};

/// What to collect besides each point's [`Totals`]. What is left out costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Sums for each move.
    pub moves: bool,
    /// Counts of each flash and sound.
    pub effects: bool,
    /// A row for each fight.
    pub fights: bool,
    /// A row for each fighter in each fight.
    pub fighters: bool,
    /// A row for each blow.
    pub events: bool,
    /// A row for each incident.
    pub incidents: bool,
    /// Survivors, damage and live effects over time.
    pub timeline: bool,
    /// Wins in each of the [`GROUPS`].
    pub groups: bool,
}

impl Record {
    /// Whether it asks for any rows for each fight.
    pub fn has_rows(self) -> bool {
        self.fights || self.fighters || self.events || self.incidents
    }
}

/// Fights are dealt into this many groups by their numbers. Points share their draws, but groups do not, so whatever is
/// worked out from several points can be resampled by group.
pub const GROUPS: usize = 32;

/// The group of a fight. Each group has both sides alike.
pub fn group_of(fight: u64) -> usize {
    (fight / 2 % GROUPS as u64) as usize
}

/// Hears, from any thread, how many fights are done and how many there are in all. A fight in spawn order counts as it
/// starts, and one in simultaneous order little by little.
pub type Progress<'p> = dyn Fn(f64, u64) + Sync + 'p;

/// What a wave of fights gave, in the order of point and fight.
#[derive(Debug, Default)]
pub struct Wave {
    /// From [`play`], the points whose last fight has now been played. From a [`Player`], what it played of each lot.
    pub points: Vec<PointResult>,
    /// The rows that were asked for.
    pub rows: Vec<Rows>,
}

/// The sums over consecutive fights of a point.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PointResult {
    /// The point's number in the plan, from 0.
    pub point: u64,
    /// The number of the first fight.
    pub first: u64,
    /// Outcomes and tallies.
    pub totals: Totals,
    /// Lengths and health left.
    pub spread: Spread,
    /// Each team's wins in each of the [`GROUPS`], if they were recorded.
    pub groups: Vec<[u64; 2]>,
    /// Each move that was used.
    pub moves: BTreeMap<MoveKey, MoveTotals>,
    /// How often each flash was seen and each sound heard.
    pub effects: BTreeMap<EffectKey, u64>,
    /// The sums behind the mechanisms' statistics, by team and model, if the plan is [watched](Watch).
    pub ledgers: BTreeMap<(u8, ModelId), Ledger>,
    /// One for each of [`EFFECT_KINDS`](crate::scenario::EFFECT_KINDS), if a [census](Watch::census) was taken.
    pub alive: Vec<Alive>,
    /// Empty unless it was recorded.
    pub timeline: Timeline,
}

impl PointResult {
    /// The fights that it covers.
    pub fn lot(&self) -> Lot {
        Lot { point: self.point, numbers: self.first..self.first + self.totals.fights }
    }

    /// The ledger of a whole team.
    pub fn team_ledger(&self, team: u8) -> Ledger {
        let mut whole = Ledger::default();
        self.ledgers.iter().filter(|(key, _)| key.0 == team).for_each(|(_, ledger)| whole.merge(ledger));
        whole
    }

    /// The moments of its timeline, if that was recorded.
    pub fn moments(&self, plan: &Plan) -> Vec<Moment> {
        self.timeline.moments(plan.teams_at(self.point).map(|team| team.members.len()))
    }

    fn merge_alive(&mut self, other: &[Alive]) {
        self.alive.resize_with(self.alive.len().max(other.len()), Alive::default);
        self.alive.iter_mut().zip(other).for_each(|(alive, other)| alive.merge(other));
    }

    fn merge_groups(&mut self, other: &[[u64; 2]]) {
        self.groups.resize(self.groups.len().max(other.len()), [0; 2]);
        self.groups.as_flattened_mut().iter_mut().zip(other.as_flattened()).for_each(|(own, wins)| *own += wins);
    }

    /// Adds the sums of the fights that follow.
    pub fn merge(&mut self, other: &Self) {
        self.totals.merge(&other.totals);
        self.spread.merge(&other.spread);
        self.merge_groups(&other.groups);
        other.moves.iter().for_each(|(key, totals)| self.moves.entry(*key).or_default().merge(totals));
        other.effects.iter().for_each(|(key, count)| *self.effects.entry(*key).or_default() += count);
        other.ledgers.iter().for_each(|(key, ledger)| self.ledgers.entry(*key).or_default().merge(ledger));
        self.merge_alive(&other.alive);
        self.timeline.merge(&other.timeline);
    }
}

/// A move of all of a team's members of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MoveKey {
    /// 0 or 1.
    pub team: u8,
    /// The model, or its armed form.
    pub model: ModelId,
    /// The animation.
    pub anim: Anim,
}

/// A flash or a sound caused by one team's blows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EffectKey {
    /// 0 or 1.
    pub team: u8,
    /// Seen or heard.
    pub kind: EffectKind,
    /// Which one.
    pub effect: EffectId,
}

/// What kind of hit effect it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum EffectKind {
    Flash,
    Sound,
}

/// Some consecutive fights of one point. What was not asked for is empty.
#[derive(Debug, Default)]
pub struct Rows {
    /// The point's number in the plan, from 0.
    pub point: u64,
    /// The number of the first fight.
    pub first: u64,
    /// How many fights.
    pub fights: u64,
    /// One for each fight.
    pub outcomes: Vec<Outcome>,
    /// For each fight, one for each member of team 0 and then of team 1.
    pub members: Vec<Tally>,
    /// Each fight's blows, in order.
    pub events: Vec<Event>,
    /// Each fight's incidents, in order, with its number.
    pub incidents: Vec<(u64, Incident)>,
}

impl Rows {
    /// Adds the fights that follow.
    pub(crate) fn append(&mut self, other: Self) {
        self.fights += other.fights;
        self.outcomes.extend(other.outcomes);
        self.members.extend(other.members);
        self.events.extend(other.events);
        self.incidents.extend(other.incidents);
    }
}

/// A blow in a numbered fight.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// The fight's number.
    pub fight: u64,
    /// The move that dealt it.
    pub by: Move,
    /// What happened.
    pub blow: BlowEvent,
}

/// Why a fight that was [overcrowded](crate::kernels::Ending::Overcrowded) has no result.
pub(crate) fn overcrowded(fight: &str, order: impl Into<Order>) -> Error {
    let entities = order.into().most_entities();
    Error::new(format!(
        "{fight} has over {entities} entities at once, or over {MAX_PARTICLE_RATE} particles a second for each fighter"
    ))
    .help("give a `lifespan` to any model that spawns others without end, or make fewer particles or gibs")
}

/// Plays every fight of a plan. `sink` is given each wave in order, while the next one is being played.
pub fn play(
    plan: &Plan,
    machine: Machine,
    record: Record,
    progress: Option<&Progress>,
    mut sink: impl FnMut(Wave) -> Result<()> + Send,
) -> Result<()> {
    let mut unfinished: Option<PointResult> = None;
    let player = Player { progress, ..Player::new(plan, machine, record) };
    player.play(Lot::each(0..plan.points(), 0..plan.fights()), |mut wave| {
        if let Some(mut earlier) = unfinished.take() {
            earlier.merge(&wave.points[0]);
            wave.points[0] = earlier;
        }
        unfinished = wave.points.pop_if(|last| last.totals.fights < plan.fights());
        sink(wave)
    })
}
