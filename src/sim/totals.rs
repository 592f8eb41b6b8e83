//! Integer sums over fights, which come out the same in any order.

use serde::{Deserialize, Serialize};

use crate::kernels::model::Ticks;
use crate::kernels::{BlowEvent, BlowResult, Ending, Outcome, Tally};

/// What the fights of one point add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Fights played.
    pub fights: u64,
    /// Those in which both teams died at once.
    pub draws: u64,
    /// Those that reached the time limit.
    pub timeouts: u64,
    /// Those in which more effects were alive at once than a budget allows.
    pub over_budget: u64,
    /// Their lengths.
    pub ticks: u64,
    /// The squares of their lengths.
    pub ticks_squared: u128,
    /// The ticks for which each fighter was present.
    pub entity_ticks: u64,
    /// The wrapping sum of one digest for each fight.
    pub hash: u64,
    /// What each team did.
    pub teams: [TeamTotals; 2],
    /// Their number was chosen by how they turned out, to reach a precision. Intervals allow for that.
    #[serde(skip)]
    pub sequential: bool,
}

/// One team's wins, and the sums of its [`Tally`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the sum of the field of that name")]
pub struct TeamTotals {
    pub wins: u64,
    pub hits: u64,
    pub blocks: u64,
    pub knockdowns: u64,
    pub grabs: u64,
    pub guardbreaks: u64,
    pub damage: i128,
    pub health_left: i128,
}

impl Totals {
    pub(super) fn count(&mut self, point: u64, number: u64, outcome: &Outcome, over_budget: bool) {
        let won = |team| outcome.ending == Ending::Won(team);
        self.merge(&Self {
            fights: 1,
            draws: (outcome.ending == Ending::Draw).into(),
            timeouts: (outcome.ending == Ending::TimeOut).into(),
            over_budget: over_budget.into(),
            ticks: outcome.ticks as u64,
            ticks_squared: (outcome.ticks as u64).pow(2).into(),
            entity_ticks: outcome.entity_ticks,
            hash: digest(point, number, outcome),
            teams: [0, 1].map(|team| TeamTotals::of(won(team), &outcome.teams[usize::from(team)])),
            sequential: false,
        });
    }

    /// Adds the sums of other fights.
    pub fn merge(&mut self, other: &Self) {
        self.fights += other.fights;
        self.sequential |= other.sequential;
        self.draws += other.draws;
        self.timeouts += other.timeouts;
        self.over_budget += other.over_budget;
        self.ticks += other.ticks;
        self.ticks_squared += other.ticks_squared;
        self.entity_ticks += other.entity_ticks;
        self.hash = self.hash.wrapping_add(other.hash);
        self.teams.iter_mut().zip(&other.teams).for_each(|(team, other)| team.merge(other));
    }

    /// Fights that one team or the other won.
    pub fn decided(&self) -> u64 {
        self.teams[0].wins + self.teams[1].wins
    }

    /// A sum as a mean for each fight, or 0 without any.
    pub fn mean(&self, sum: impl Into<i128>) -> f64 {
        sum.into() as f64 / self.fights.max(1) as f64
    }

    /// The sample standard deviation of a fight's length in [`Ticks`]. One fight has none.
    pub fn ticks_sd(&self) -> Option<f64> {
        let fights = u128::from(self.fights);
        let spread = fights * self.ticks_squared - u128::from(self.ticks).pow(2);
        (fights > 1).then(|| (spread as f64 / (fights * (fights - 1)) as f64).sqrt())
    }
}

impl TeamTotals {
    fn of(won: bool, tally: &Tally) -> Self {
        Self {
            wins: won.into(),
            hits: tally.hits.into(),
            blocks: tally.blocks.into(),
            knockdowns: tally.knockdowns.into(),
            grabs: tally.grabs.into(),
            guardbreaks: tally.guardbreaks.into(),
            damage: tally.damage.into(),
            health_left: tally.health_left.into(),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.wins += other.wins;
        self.hits += other.hits;
        self.blocks += other.blocks;
        self.knockdowns += other.knockdowns;
        self.grabs += other.grabs;
        self.guardbreaks += other.guardbreaks;
        self.damage += other.damage;
        self.health_left += other.health_left;
    }
}

/// What one move did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTotals {
    /// Times that it was started.
    pub uses: u64,
    /// Its blows that the target took.
    pub hits: u64,
    /// Its blows that were blocked.
    pub blocks: u64,
    /// Guards that it broke.
    pub guardbreaks: u64,
    /// Health that it took, chips and landings included.
    pub damage: i64,
    /// Targets that it killed.
    pub kills: u64,
}

impl MoveTotals {
    pub(super) fn count(&mut self, blow: &BlowEvent) {
        self.hits += u64::from(matches!(blow.result, BlowResult::Hit | BlowResult::Knockdown | BlowResult::GuardBreak));
        self.blocks += u64::from(blow.result == BlowResult::Blocked);
        self.guardbreaks += u64::from(blow.result == BlowResult::GuardBreak);
        self.damage = self.damage.wrapping_add(blow.damage.into());
        self.kills += u64::from(blow.killed);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.uses += other.uses;
        self.hits += other.hits;
        self.blocks += other.blocks;
        self.guardbreaks += other.guardbreaks;
        self.damage = self.damage.wrapping_add(other.damage);
        self.kills += other.kills;
    }
}

/// One fight's share of a result's hash. Stored results depend on every detail of this.
fn digest(point: u64, number: u64, outcome: &Outcome) -> u64 {
    let ending = match outcome.ending {
        Ending::Won(team) => team.into(),
        Ending::Draw => 2,
        Ending::TimeOut => 3,
        Ending::Overcrowded => 4,
    };
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let fight = absorb(0x9e37_79b9_7f4a_7c15, [point, number, pair(ending, Ticks::cast_unsigned(outcome.ticks))]);
    outcome.teams.iter().fold(fight, |state, team| {
        let [health, damage] = [team.health_left, team.damage].map(i64::cast_unsigned);
        let counts = [pair(team.hits, team.blocks), pair(team.knockdowns, team.grabs)];
        absorb(state, [health, damage, counts[0], counts[1], team.guardbreaks.into()])
    })
}

/// Stirs each word in with the finaliser of SplitMix64.
fn absorb<const N: usize>(state: u64, words: [u64; N]) -> u64 {
    words.into_iter().fold(state, |state, word| {
        let bits = state ^ word;
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    })
}
