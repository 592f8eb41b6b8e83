//! How often each value was seen, as integer counts that come out the same in any order.

use serde::{Deserialize, Serialize};

use crate::kernels::Outcome;

/// Values are rounded to four significant digits, which bounds a histogram's size however many fights it counts.
const EXACT_BELOW: i64 = 10_000;

/// Each value that was seen, in rising order, with its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<(i64, u64)>);

impl Histogram {
    fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut values: Vec<_> = values.map(rounded).collect();
        values.sort_unstable();
        Self(values.chunk_by(i64::eq).map(|same| (same[0], same.len() as u64)).collect())
    }

    /// The least value that `percent` in a hundred do not exceed, to four significant digits.
    pub fn percentile(&self, percent: u64) -> Option<i64> {
        let (all, mut seen) = (self.0.iter().map(|(_, count)| count).sum::<u64>(), 0);
        let enough = |(_, count): &&(i64, u64)| {
            seen += count;
            100 * seen >= percent * all
        };
        self.0.iter().find(enough).map(|(value, _)| *value)
    }

    fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
        // The stable sort merges two sorted runs in one pass.
        self.0.sort_by_key(|(value, _)| *value);
        self.0.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
    }
}

fn rounded(value: i64) -> i64 {
    if value < EXACT_BELOW {
        return value;
    }
    let unit = 10i64.pow(value.ilog10() + 1 - EXACT_BELOW.ilog10());
    value.saturating_add(unit / 2) / unit * unit
}

/// How the lengths of a point's fights, and each team's health at their ends, are spread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    /// The fights' lengths.
    pub ticks: Histogram,
    /// By team.
    pub health_left: [Histogram; 2],
}

/// What a [`Spread`] takes from one fight.
pub(super) type Ends = [i64; 3];

impl Spread {
    pub(super) fn ends(outcome: &Outcome) -> Ends {
        [outcome.ticks.into(), outcome.teams[0].health_left, outcome.teams[1].health_left]
    }

    pub(super) fn of(fights: &[Ends]) -> Self {
        let [ticks, health_left @ ..] = [0, 1, 2].map(|which| Histogram::of(fights.iter().map(|ends| ends[which])));
        Self { ticks, health_left }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.ticks.merge(&other.ticks);
        self.health_left.iter_mut().zip(&other.health_left).for_each(|(own, other)| own.merge(other));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `numpy.quantile([v * v for v in range(1, 201)], [0.05, 0.5, 0.95], method="inverted_cdf")` is 100, 10000, 36100.
    #[test]
    fn percentiles_are_those_of_the_values_however_they_were_split() {
        let squares = |range: std::ops::Range<i64>| Histogram::of(range.map(|value| value * value));
        for cut in [1, 7, 100, 200] {
            let mut joined = squares(cut..201);
            joined.merge(&squares(1..cut));
            assert_eq!(joined, squares(1..201));
            assert_eq!([5, 50, 95].map(|percent| joined.percentile(percent).unwrap()), [100, 10_000, 36_100]);
        }
        assert_eq!(
            [9_999, 12_344, 12_345, 99_996, 7_200_000].map(rounded),
            [9_999, 12_340, 12_350, 100_000, 7_200_000]
        );
        assert_eq!(Histogram::default().percentile(50), None);
    }
}
