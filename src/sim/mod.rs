//! Plays the fights of a [`Plan`] on every core, a wave at a time.

mod census;
mod ledger;
mod machine;
mod mechanisms;
mod observer;
mod timeline;
mod totals;
mod wave;
mod worker;

use std::collections::BTreeMap;

pub use census::Alive;
pub(crate) use census::colour;
pub use ledger::{Ledger, Sum};
pub(crate) use machine::usable;
pub use machine::{MAX_THREADS, Machine, simd_name, simd_named};
pub use mechanisms::{Mechanism, Mechanisms, Watch};
pub use timeline::{Moment, Timeline};
pub use totals::{MoveTotals, TeamTotals, Totals};

use crate::Result;
use crate::kernels::model::{Anim, EffectId, ModelId};
use crate::kernels::{BlowEvent, Incident, Move, Outcome, Tally};
use crate::scenario::Plan;

/// What to collect besides each point's [`Totals`]. What is left out costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

/// Hears, from any thread, how many fights are done and how many there are in all. A fight in spawn order counts as it
/// starts, and one in simultaneous order little by little.
pub type Progress<'p> = dyn Fn(f64, u64) + Sync + 'p;

/// What a wave of fights gave, in the order of point and fight.
#[derive(Debug, Default)]
pub struct Wave {
    /// The points whose last fight has now been played.
    pub points: Vec<PointResult>,
    /// The rows that were asked for.
    pub rows: Vec<Rows>,
}

/// The sums over all fights of a point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointResult {
    /// Which point.
    pub point: u64,
    /// Outcomes and tallies.
    pub totals: Totals,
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
        self.alive.resize_with(other.len(), Alive::default);
        self.alive.iter_mut().zip(other).for_each(|(alive, other)| alive.merge(other));
    }

    fn merge(&mut self, other: &Self) {
        self.totals.merge(&other.totals);
        other.moves.iter().for_each(|(key, totals)| self.moves.entry(*key).or_default().merge(totals));
        other.effects.iter().for_each(|(key, count)| *self.effects.entry(*key).or_default() += count);
        other.ledgers.iter().for_each(|(key, ledger)| self.ledgers.entry(*key).or_default().merge(ledger));
        self.merge_alive(&other.alive);
        self.timeline.merge(&other.timeline);
    }
}

/// A move of all of a team's members of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveKey {
    /// 0 or 1.
    pub team: u8,
    /// The model, or its armed form.
    pub model: ModelId,
    /// The animation.
    pub anim: Anim,
}

/// A flash or a sound caused by one team's blows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EffectKey {
    /// 0 or 1.
    pub team: u8,
    /// Seen or heard.
    pub kind: EffectKind,
    /// Which one.
    pub effect: EffectId,
}

/// What kind of hit effect it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum EffectKind {
    Flash,
    Sound,
}

/// Some consecutive fights of one point. What was not asked for is empty.
#[derive(Debug)]
pub struct Rows {
    /// The point.
    pub point: u64,
    /// The number of the first fight.
    pub first: u64,
    /// One for each fight.
    pub outcomes: Vec<Outcome>,
    /// For each fight, one for each member of team 0 and then of team 1.
    pub members: Vec<Tally>,
    /// Each fight's blows, in order.
    pub events: Vec<Event>,
    /// Each fight's incidents, in order, with its number.
    pub incidents: Vec<(u64, Incident)>,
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

/// Plays every fight of a plan. `sink` is given each wave in order, while the next one is being played.
pub fn play(
    plan: &Plan,
    machine: Machine,
    record: Record,
    progress: Option<&Progress>,
    mut sink: impl FnMut(Wave) -> Result<()> + Send,
) -> Result<()> {
    let watch = Watch::of(plan, record);
    machine.pool()?.install(|| {
        let mut previous = None;
        let mut unfinished: Option<PointResult> = None;
        for span in wave::spans(plan, record) {
            let (sunk, played) = rayon::join(
                || previous.take().map_or(Ok(()), &mut sink),
                || wave::play(plan, &span, machine.simd, record, watch, progress),
            );
            let mut wave = sunk.and(played)?;
            if let Some(earlier) = unfinished.take() {
                wave.points[0].merge(&earlier);
            }
            if span.numbers.end < plan.fights() {
                unfinished = wave.points.pop();
            }
            previous = Some(wave);
        }
        previous.map_or(Ok(()), sink)
    })
}
