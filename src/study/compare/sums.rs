//! What the pairs of fights of one match-up add up to.

use crate::kernels::{Ending, Outcome, Tally};
use crate::study::{Confidence, Estimate, PairedMeans, PairedShares};

/// The tallies by their columns' names, with their units.
pub(super) const TALLIES: [(&str, &str); 7] = [
    ("hits", "per fight"),
    ("blocks", "per fight"),
    ("knockdowns", "per fight"),
    ("damage", "health per fight"),
    ("grabs", "per fight"),
    ("guardbreaks", "per fight"),
    ("health_left", "health per fight"),
];

/// The fights of the first round of play to a precision.
const FIRST_ROUND: u64 = 128;

/// All that is compared of one fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bout {
    /// Whether the first team won, if either did.
    pub won: Option<bool>,
    pub ticks: i64,
    /// Each team's [`TALLIES`].
    pub tallies: [[i64; TALLIES.len()]; 2],
}

impl Bout {
    pub fn of(outcome: &Outcome) -> Self {
        let tallies =
            outcome.teams.map(|Tally { health_left, damage, hits, blocks, knockdowns, grabs, guardbreaks }| {
                [hits.into(), blocks.into(), knockdowns.into(), damage, grabs.into(), guardbreaks.into(), health_left]
            });
        let won = if let Ending::Won(team) = outcome.ending { Some(team == 0) } else { None };
        Self { won, ticks: outcome.ticks.into(), tallies }
    }

    /// As the other team has it.
    pub fn turned(self) -> Self {
        Self { won: self.won.map(|won| !won), ticks: self.ticks, tallies: [self.tallies[1], self.tallies[0]] }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    pub shares: PairedShares,
    pub undecided: PairedShares,
    pub ticks: PairedMeans,
    pub tallies: [[PairedMeans; TALLIES.len()]; 2],
    /// The pairs that differ in anything.
    pub changed: u64,
    /// The lowest number among those with another winner, or else among any that differ.
    telling: Option<(bool, u64)>,
}

impl Sums {
    pub fn count(&mut self, number: u64, old: Bout, new: Bout) {
        self.shares.count(old.won, new.won);
        self.undecided.count(Some(old.won.is_none()), Some(new.won.is_none()));
        self.ticks.count(old.ticks, new.ticks);
        let values = old.tallies.as_flattened().iter().zip(new.tallies.as_flattened());
        self.tallies.as_flattened_mut().iter_mut().zip(values).for_each(|(sums, (old, new))| sums.count(*old, *new));
        if old != new {
            self.changed += 1;
            self.telling = self.telling.into_iter().chain([(old.won == new.won, number)]).min();
        }
    }

    /// The fight that best shows what changed.
    pub fn telling(&self) -> Option<u64> {
        self.telling.map(|(_, number)| number)
    }

    /// How many pairs there should be at the next look, unless the shift is known to within `reach`. The stop depends on
    /// the interval's width, and never on whether it shows a change.
    pub fn next_look(&self, reach: f64, confidence: Confidence) -> Option<u64> {
        let is_narrow =
            |shares: &PairedShares| shares.difference(confidence).is_some_and(|it| Estimate::from(it).reach() <= reach);
        let pairs = self.shares.pairs();
        // A share of few decided fights might never be known.
        let is_hopeless = self.shares.decided().iter().any(|(_, decided)| 4 * decided < pairs);
        let is_known = is_narrow(&self.undecided) && (is_hopeless || is_narrow(&self.shares));
        (!is_known).then(|| (pairs + pairs / 4).max(FIRST_ROUND).next_multiple_of(2))
    }
}

/// What a 95% interval is worked out at, where play stops once it is narrow. That favours runs of few upsets.
pub(super) fn after_stopping() -> Confidence {
    Confidence::USUAL.among(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::rules::draw::Stream;

    #[test]
    fn stopping_at_a_precision_leaves_a_known_shift_covered() {
        let confidence = after_stopping();
        for (gains, losses, reach) in [(0.02, 0.0, 0.03), (0.1, 0.05, 0.07)] {
            let covers = |repeat: &u64| {
                let (mut sums, mut draw) = (Sums::default(), Stream(*repeat).child(0).0);
                while let Some(look) = sums.next_look(reach, confidence) {
                    let mut counts = [0; 3];
                    for _ in sums.shares.pairs()..look {
                        draw = draw.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
                        let roll = draw as f64 / u64::MAX as f64;
                        counts[usize::from(roll > gains) + usize::from(roll > gains + losses)] += 1;
                    }
                    for ((old, new), pairs) in [(false, true), (true, false), (true, true)].into_iter().zip(counts) {
                        sums.shares.count_many(Some(old), Some(new), pairs);
                        sums.undecided.count_many(Some(false), Some(false), pairs);
                    }
                }
                sums.shares.difference(confidence).is_some_and(|it| (it.low..=it.high).contains(&(gains - losses)))
            };
            let covered = (0..10_000).filter(covers).count();
            assert!(covered >= 9_400, "{covered} for {gains} and {losses}");
        }
    }
}
