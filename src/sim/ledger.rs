//! Integer sums over fighters' incidents, which come out the same in any order.

use serde::{Deserialize, Serialize};

/// What a [`Ledger`] adds up. Each is a count unless it says otherwise. A state's ticks are those in which the fighter
/// was in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Sum {
    /// One for each fighter in each fight.
    Fighters,
    /// From its arrival until it died or fled, or the fight ended.
    PresentTicks,
    Deaths,
    /// Fighters whose team won.
    Winners,
    /// Winners whose last enemy fled.
    WinnersByRout,

    Shots,
    /// With fractions.
    ShotsLost,
    /// Shots fired and shots lost, with fractions.
    ShotsDue,
    ProneTicks,
    SparkingTicks,
    SmokingTicks,
    Sparks,
    Puffs,
    /// The lives of sparks and puffs, until the fight's end.
    ParticleTicks,
    /// Health.
    Healed,

    Released,
    Cancelled,
    MissileHits,
    InShield,
    Stopped,
    PassedThrough,
    /// Flights that ended before the fight did.
    Flights,
    FlightTicks,
    Lingerings,
    /// In full, even past the fight's end.
    LingeringTicks,

    CriticalHits,
    Misses,

    /// Hits that it survived.
    Wounds,
    Hurts,
    HurtTicks,
    /// The greatest, not the sum.
    LongestHurt,
    Interrupted,

    Panics,
    /// Fighters that panicked at all.
    Panicked,
    FirstPanicTicks,
    Regroups,
    Routs,

    CriticallyHurt,
    Crawls,
    HeldLimbs,
    Confusions,
    Pleas,
    DisabledTicks,
    DiedInResponse,

    BlinkTicks,
    NumbersDropped,
    Gibs,
    /// Square pixels, with fractions.
    DecalArea,
    DecalsEvicted,
    /// Pairs of bodies of one model and team, in one fight.
    CorpsePairs,
    SamePosePairs,
    DeniedKills,
}

const SUMS: usize = Sum::DeniedKills as usize + 1;

impl Sum {
    /// How many steps make a whole one.
    fn grain(self) -> f64 {
        if matches!(self, Self::ShotsLost | Self::ShotsDue | Self::DecalArea) { f64::from(1 << 24) } else { 1.0 }
    }
}

/// Every [`Sum`] for some fighters over some fights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger(Box<[u128]>);

impl Default for Ledger {
    fn default() -> Self {
        Self([0; SUMS].into())
    }
}

impl Ledger {
    /// One of the sums.
    pub fn get(&self, sum: Sum) -> f64 {
        self.0[sum as usize] as f64 / sum.grain()
    }

    #[inline]
    pub(super) fn count(&mut self, sum: Sum) {
        self.add(sum, 1);
    }

    /// Adds nothing for an amount below 0.
    #[inline]
    pub(super) fn add(&mut self, sum: Sum, amount: impl Into<i64>) {
        self.0[sum as usize] += amount.into().max(0) as u128;
    }

    /// Adds to a sum that has fractions.
    pub(super) fn add_fine(&mut self, sum: Sum, amount: f64) {
        self.add(sum, (amount * sum.grain()) as i64);
    }

    pub(super) fn raise(&mut self, sum: Sum, least: i32) {
        self.0[sum as usize] = self.0[sum as usize].max(least.max(0) as u128);
    }

    /// Adds the sums of other fighters or fights.
    pub fn merge(&mut self, other: &Self) {
        for (index, (own, &other)) in self.0.iter_mut().zip(&other.0).enumerate() {
            *own = if index == Sum::LongestHurt as usize { other.max(*own) } else { other + *own };
        }
    }
}
