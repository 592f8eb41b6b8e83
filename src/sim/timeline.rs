//! Losses, damage and live effects in bins of game time, as integer sums over fights.

use serde::{Deserialize, Serialize};

use crate::kernels::model::{TICKS_PER_SECOND, Ticks};
use crate::scenario::Plan;

/// The most bins that a point has.
const BINS: u64 = 360;
/// The most in a run, since they are all held in memory.
const BINS_IN_ALL: u64 = 250_000;

/// How the fights of a point went. It ends with the longest of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline {
    width: Ticks,
    bins: Vec<Bin>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Bin {
    /// The fights that reached it, and the ticks that they spent in it.
    fights: u64,
    ticks: u64,
    lost: [u64; 2],
    damage: [i128; 2],
    effect_ticks: [u128; 2],
}

/// The end of one bin of a [`Timeline`], as means over the fights. A fight that is over stays as it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The ticks that have gone by.
    pub tick: Ticks,
    /// The share of the fights that reached the bin.
    pub going: f64,
    /// Each team's fighters that have neither died nor fled, those still to arrive among them.
    pub survivors: [f64; 2],
    /// The health that each team has taken from the other so far.
    pub damage: [f64; 2],
    /// Each team's effects that were alive at once, in a mean tick that was played in the bin.
    pub effects: [f64; 2],
}

impl Timeline {
    /// A bin is a second, or as many as a long time limit or a great many points call for.
    pub(super) fn new(plan: &Plan) -> Self {
        let bins = (BINS_IN_ALL / plan.points()).clamp(1, BINS);
        let seconds = (plan.scenario().time_limit / bins as f64).ceil() as Ticks;
        Self { width: seconds * TICKS_PER_SECOND, bins: Vec::new() }
    }

    fn at(&mut self, tick: Ticks) -> &mut Bin {
        let index = (tick / self.width) as usize;
        if index >= self.bins.len() {
            self.bins.resize_with(index + 1, Bin::default);
        }
        &mut self.bins[index]
    }

    /// Gives `add` each bin that the ticks `from..until` touch, and how many of them it has.
    fn spread(&mut self, mut from: Ticks, until: Ticks, add: impl Fn(&mut Bin, u64)) {
        while from < until {
            let end = until.min((from / self.width + 1) * self.width);
            add(self.at(from), (end - from) as u64);
            from = end;
        }
    }

    pub(super) fn add_fight(&mut self, ticks: Ticks) {
        self.spread(0, ticks, |bin, ticks| (bin.fights, bin.ticks) = (bin.fights + 1, bin.ticks + ticks));
    }

    pub(super) fn add_loss(&mut self, team: u8, tick: Ticks) {
        self.at(tick).lost[usize::from(team)] += 1;
    }

    pub(super) fn add_damage(&mut self, team: u8, tick: Ticks, damage: i32) {
        self.at(tick).damage[usize::from(team)] += i128::from(damage);
    }

    pub(super) fn add_effects(&mut self, team: u8, from: Ticks, until: Ticks, count: u32) {
        self.spread(from, until, |bin, ticks| {
            bin.effect_ticks[usize::from(team)] += u128::from(ticks * u64::from(count))
        });
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.width = self.width.max(other.width);
        self.bins.resize_with(self.bins.len().max(other.bins.len()), Bin::default);
        for (own, other) in self.bins.iter_mut().zip(&other.bins) {
            own.fights += other.fights;
            own.ticks += other.ticks;
            for team in [0, 1] {
                own.lost[team] += other.lost[team];
                own.damage[team] += other.damage[team];
                own.effect_ticks[team] += other.effect_ticks[team];
            }
        }
    }

    /// The start and then the end of each bin, for teams of these sizes. There are none if it was not recorded.
    pub fn moments(&self, sizes: [usize; 2]) -> Vec<Moment> {
        let Some(fights) = self.bins.first().map(|bin| bin.fights) else { return Vec::new() };
        let (start, mut damage) = (Bin { fights, ..Bin::default() }, [0; 2]);
        let mut standing = sizes.map(|size| size as i128 * i128::from(fights));
        let moment = |(index, bin): (Ticks, &Bin)| {
            standing = [0, 1].map(|team| standing[team] - i128::from(bin.lost[team]));
            damage = [0, 1].map(|team| damage[team] + bin.damage[team]);
            let [survivors, damage] = [standing, damage].map(|sums| sums.map(|sum| sum as f64 / fights as f64));
            let effects = bin.effect_ticks.map(|sum| sum as f64 / bin.ticks.max(1) as f64);
            Moment { tick: index * self.width, going: bin.fights as f64 / fights as f64, survivors, damage, effects }
        };
        (0..).zip([&start].into_iter().chain(&self.bins)).map(moment).collect()
    }
}
