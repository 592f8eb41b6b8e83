//! How many effects of each kind are alive at once, tick by tick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kernels::model::{Remains, Ticks};
use crate::kernels::{Incident, What};
use crate::scenario::EFFECT_KINDS;

/// A kind of effect, as a place in [`EFFECT_KINDS`].
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flashes,
    Sparks,
    Smoke,
    Missiles,
    Sounds,
    Blinks,
    Numbers,
    WhiteNumbers,
    RedNumbers,
    GreenNumbers,
    Particles,
    Gibs,
    MovingGibs,
    Dissolves,
    Corpses,
    Decals,
    Total,
}

impl Kind {
    /// Whether the total counts it.
    pub fn is_counted(self) -> bool {
        !PARTS_OF_OTHERS.contains(&(self as usize))
    }
}

const PARTS_OF_OTHERS: [usize; 5] = {
    use Kind::*;
    [WhiteNumbers as _, RedNumbers as _, GreenNumbers as _, MovingGibs as _, Dissolves as _]
};
const KINDS: usize = EFFECT_KINDS.len();
const _: () = assert!(Kind::Total as usize + 1 == KINDS);
/// Counts below this are looked up directly.
const USUAL_COUNTS: u64 = 1 << 12;

/// How many of one kind of effect were alive, over all ticks of some fights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alive {
    /// The ticks spent at each count.
    usual: Vec<u64>,
    unusual: BTreeMap<u64, u64>,
    /// The fights in which more were alive at once than the budget allows.
    pub fights_over: u64,
}

impl Alive {
    #[inline]
    fn spend(&mut self, count: u64, ticks: u64) {
        match self.usual.get_mut(count as usize) {
            Some(spent) => *spent += ticks,
            None if count < USUAL_COUNTS => {
                self.usual.resize(count as usize, 0);
                self.usual.push(ticks);
            }
            None => *self.unusual.entry(count).or_default() += ticks,
        }
    }

    /// Each count that was seen, in rising order, with its ticks.
    fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        let unusual = self.unusual.iter().map(|(count, ticks)| (*count, *ticks));
        (0..).zip(self.usual.iter().copied()).chain(unusual).filter(|(_, ticks)| *ticks > 0)
    }

    fn ticks(&self) -> u128 {
        self.counts().map(|(_, ticks)| u128::from(ticks)).sum()
    }

    /// The mean over ticks.
    pub fn mean(&self) -> f64 {
        let sum: u128 = self.counts().map(|(count, ticks)| u128::from(count) * u128::from(ticks)).sum();
        sum as f64 / self.ticks().max(1) as f64
    }

    /// The least count that 99% of ticks do not exceed.
    pub fn p99(&self) -> u64 {
        let (all, mut seen) = (self.ticks(), 0);
        let enough = |(_, ticks): &(u64, u64)| {
            seen += u128::from(*ticks);
            100 * seen >= 99 * all
        };
        self.counts().find(enough).map_or(0, |(count, _)| count)
    }

    /// The most that were ever alive at once.
    pub fn peak(&self) -> u64 {
        self.counts().last().map_or(0, |(count, _)| count)
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(count, ticks)| self.spend(count, ticks));
        self.fights_over += other.fights_over;
    }
}

/// This many are alive on the ticks `from..until`.
#[derive(Clone, Copy)]
struct Span {
    from: Ticks,
    until: Ticks,
    count: u32,
}

/// Counts one fight at a time, in buffers that all share.
pub(super) struct Census {
    limits: [u64; KINDS],
    spans: [Vec<Span>; KINDS],
    one_kind: Changes,
    total: Changes,
}

impl Census {
    pub fn new(budget: &crate::scenario::Budget) -> Self {
        let limits = EFFECT_KINDS.map(|kind| budget.get(kind).map_or(u64::MAX, |limit| u64::from(*limit)));
        Self { limits, spans: Default::default(), one_kind: Changes::default(), total: Changes::default() }
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, from: Ticks, until: Ticks, count: u32) {
        self.spans[kind as usize].push(Span { from, until, count });
    }

    /// Counts all that was added as a fight of `ticks`, by kind. Says whether it went over any budget.
    pub fn close(&mut self, ticks: Ticks, alive: &mut [Alive]) -> bool {
        self.one_kind.fit(ticks);
        self.total.fit(ticks);
        let mut over = false;
        for (kind, alive) in alive.iter_mut().enumerate() {
            let spans = &mut self.spans[kind];
            let peak = if kind == Kind::Total as usize {
                self.total.drain(ticks, alive, |_, _| ())
            } else if spans.is_empty() {
                alive.spend(0, ticks as u64);
                0
            } else {
                for Span { from, until, count } in spans.drain(..).filter(|it| it.from < it.until.min(ticks)) {
                    self.one_kind.change(from.max(0) as usize, count.into());
                    self.one_kind.change(until.clamp(0, ticks) as usize, -i64::from(count));
                }
                let counted = i64::from(!PARTS_OF_OTHERS.contains(&kind));
                self.one_kind.drain(ticks, alive, |tick, change| self.total.change(tick, change * counted))
            };
            alive.fights_over += u64::from(peak > self.limits[kind]);
            over |= peak > self.limits[kind];
        }
        over
    }
}

/// Gives `add` what an incident shows: each kind, when it ends, and how many there are.
#[inline]
pub(super) fn shown(&Incident { what, who, from, until, .. }: &Incident, mut add: impl FnMut(Kind, Ticks, u32)) {
    let mut one = |kind| add(kind, until, 1);
    match what {
        What::Spark => one(Kind::Sparks),
        What::Puff => one(Kind::Smoke),
        What::Launch { hidden: false, .. } | What::Flight { hums: false, .. } | What::Lingering(_) => {
            one(Kind::Missiles);
        }
        What::Flight { hums: true, .. } => [Kind::Missiles, Kind::Sounds].into_iter().for_each(one),
        What::Blink => one(Kind::Blinks),
        What::Number { damage, .. } => {
            let colours = [Kind::WhiteNumbers, Kind::RedNumbers, Kind::GreenNumbers];
            [Kind::Numbers, colours[colour(damage, who.team)]].into_iter().for_each(one);
        }
        What::Particles(count) => add(Kind::Particles, until, count),
        What::Gib { moving, .. } => {
            one(Kind::Gibs);
            add(Kind::MovingGibs, until.min(from.saturating_add(moving)), 1);
        }
        What::Decal { .. } => one(Kind::Decals),
        What::Corpse { remains: Remains::Dissolve, .. } => {
            [Kind::Corpses, Kind::Dissolves].into_iter().for_each(one);
        }
        What::Corpse { .. } => one(Kind::Corpses),
        _ => {}
    }
}

/// A damage number's colour: 0 white, 1 red, 2 green.
pub(crate) fn colour(damage: i32, team: u8) -> usize {
    if damage < 0 { 2 } else { team.into() }
}

/// The change in a count at each tick. A bit marks each tick that has one, which spares both a sort and a walk over
/// every tick.
#[derive(Default)]
struct Changes {
    changes: Vec<i64>,
    marks: Vec<u64>,
}

impl Changes {
    fn words(ticks: Ticks) -> usize {
        ticks as usize / 64 + 1
    }

    fn fit(&mut self, ticks: Ticks) {
        let words = Self::words(ticks).max(self.marks.len());
        self.marks.resize(words, 0);
        self.changes.resize(words * 64, 0);
    }

    #[inline]
    fn change(&mut self, tick: usize, by: i64) {
        self.changes[tick] += by;
        self.marks[tick / 64] |= 1 << (tick % 64);
    }

    /// Empties it into `alive`, passing each change on, and gives the peak.
    #[inline]
    fn drain(&mut self, ticks: Ticks, alive: &mut Alive, mut pass_on: impl FnMut(usize, i64)) -> u64 {
        let (mut count, mut since, mut peak) = (0u64, 0, 0);
        for (word, marks) in self.marks[..Self::words(ticks)].iter_mut().enumerate() {
            while *marks != 0 {
                let tick = word * 64 + marks.trailing_zeros() as usize;
                *marks &= *marks - 1;
                let change = std::mem::take(&mut self.changes[tick]);
                pass_on(tick, change);
                alive.spend(count, (tick - since) as u64);
                (count, since) = (count.wrapping_add_signed(change), tick);
                peak = peak.max(count);
            }
        }
        alive.spend(0, (ticks as usize - since) as u64);
        peak
    }
}
