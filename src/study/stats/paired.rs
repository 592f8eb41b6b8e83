//! The difference between two sets of fights that share their numbers, and so their random draws.
//!
//! The intervals take pairs as alike. Sides alternate, and whatever the side explains only makes them a little wider
//! than they need be.

use super::confidence::{Confidence, boundary};

/// A figure before and after, and an interval on the change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Before.
    pub old: f64,
    /// After.
    pub new: f64,
    /// New minus old.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Difference {
    /// Whether the interval leaves out zero.
    pub fn is_clear(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The least that the figure can have moved, either way.
    pub fn at_least(self) -> f64 {
        self.low.max(-self.high).max(0.0)
    }

    /// The most that it can have moved, either way.
    pub fn at_most(self) -> f64 {
        self.high.max(-self.low)
    }
}

/// How pairs of fights ended for one team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedShares {
    /// By the old ending and then the new: lost, won, undecided.
    counts: [[u64; 3]; 3],
}

impl PairedShares {
    /// Counts a pair. Each says whether the team won, and is unset if nobody did.
    #[inline]
    pub fn count(&mut self, old: Option<bool>, new: Option<bool>) {
        self.count_many(old, new, 1);
    }

    /// Counts so many pairs that ended alike.
    #[inline]
    pub fn count_many(&mut self, old: Option<bool>, new: Option<bool>, pairs: u64) {
        let [old, new] = [old, new].map(|won| won.map_or(2, usize::from));
        self.counts[old][new] += pairs;
    }

    /// Adds the counts of other pairs.
    pub fn merge(&mut self, other: &Self) {
        let others = other.counts.as_flattened();
        self.counts.as_flattened_mut().iter_mut().zip(others).for_each(|(count, other)| *count += other);
    }

    /// How many pairs there are.
    pub fn pairs(&self) -> u64 {
        self.counts.as_flattened().iter().sum()
    }

    /// The pairs whose two fights ended differently.
    pub fn changed(&self) -> u64 {
        self.pairs() - (0..3).map(|ending| self.counts[ending][ending]).sum::<u64>()
    }

    /// The wins and the decided fights, of the old fights and of the new.
    pub fn decided(&self) -> [(u64, u64); 2] {
        let old = |ending: usize| self.counts[ending].iter().sum::<u64>();
        let new = |ending: usize| self.counts.iter().map(|row| row[ending]).sum::<u64>();
        [(old(1), old(0) + old(1)), (new(1), new(0) + new(1))]
    }

    /// The change in win share, with Tango's score interval. There is none unless each side has a decided fight.
    pub fn difference(&self, confidence: Confidence) -> Option<Difference> {
        let ([old, new], variance) = (self.shares()?, self.variance()?);
        // Undecided fights leave no table of two by two, so this is the one with the same difference and variance.
        let [(_, old_decided), (_, new_decided)] = self.decided();
        let (value, pairs) = (new - old, old_decided.min(new_decided) as f64);
        let discordant = (variance * pairs + value * value).clamp(value.abs(), 1.0);
        let losses = (discordant - value) / 2.0;
        let holds = |shift: f64| {
            // The likeliest share of pairs that turn to a loss, were the change `shift`.
            let b = shift * (2.0 - value) - discordant;
            let likeliest = ((b * b + 8.0 * losses * shift * (1.0 - shift)).max(0.0).sqrt() - b) / 4.0;
            let spread = 2.0 * likeliest + shift * (1.0 - shift);
            pairs * (value - shift) * (value - shift) <= confidence.z() * confidence.z() * spread
        };
        Some(Difference { old, new, value, low: boundary(value, -1.0, holds), high: boundary(value, 1.0, holds) })
    }

    /// The standard error of the change.
    pub fn error(&self) -> Option<f64> {
        self.variance().map(f64::sqrt)
    }

    /// How many times as many fights with draws of their own would give the same error. Unset if there is no error.
    pub fn pairing_gain(&self) -> Option<f64> {
        let apart =
            self.shares()?.into_iter().zip(self.decided()).map(|(share, it)| share * (1.0 - share) / it.1 as f64);
        self.variance().filter(|variance| *variance > 0.0).map(|variance| apart.sum::<f64>() / variance)
    }

    fn shares(&self) -> Option<[f64; 2]> {
        let [old, new] = self.decided().map(|(wins, decided)| (decided > 0).then(|| wins as f64 / decided as f64));
        Some([old?, new?])
    }

    /// By the delta method, since a win share is a ratio.
    fn variance(&self) -> Option<f64> {
        let (shares, decided) = (self.shares()?, self.decided());
        let [old, new] = [0, 1].map(|it| [-shares[it], 1.0 - shares[it], 0.0].map(|pull| pull / decided[it].1 as f64));
        let cells = self.counts.iter().zip(old).flat_map(|(row, old)| row.iter().zip(new.map(|new| new - old)));
        Some(cells.map(|(count, pull)| *count as f64 * pull * pull).sum())
    }
}

/// The sums of a whole-number figure over pairs of fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedMeans {
    pairs: u64,
    changed: u64,
    largest_change: u64,
    /// Of the old values, the new ones and the changes.
    sums: [i128; 3],
    squares: [u128; 3],
}

impl PairedMeans {
    /// Counts a pair.
    #[inline]
    pub fn count(&mut self, old: i64, new: i64) {
        let sums = [old.into(), new.into(), i128::from(new) - i128::from(old)];
        let squares =
            [old.unsigned_abs(), new.unsigned_abs(), old.abs_diff(new)].map(|it| u128::from(it) * u128::from(it));
        self.merge(&Self { pairs: 1, changed: (old != new).into(), largest_change: old.abs_diff(new), sums, squares });
    }

    /// Adds the sums of other pairs.
    #[inline]
    pub fn merge(&mut self, other: &Self) {
        self.pairs += other.pairs;
        self.changed += other.changed;
        self.largest_change = self.largest_change.max(other.largest_change);
        for it in 0..3 {
            self.sums[it] += other.sums[it];
            self.squares[it] = self.squares[it].saturating_add(other.squares[it]);
        }
    }

    /// How many pairs there are.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// The pairs whose two values differ.
    pub fn changed(&self) -> u64 {
        self.changed
    }

    /// The change in the mean. There is none of fewer than two pairs.
    ///
    /// A rare change may not have shown yet, so the paired variance is raised as if z² more pairs had changed, each by
    /// the most that any did, or by as much as unrelated fights differ if that is more.
    pub fn difference(&self, confidence: Confidence) -> Option<Difference> {
        let ([old_spread, new_spread, spread], pairs, z) = (self.variances()?, self.pairs as f64, confidence.z());
        let largest = self.largest_change.max(1) as f64;
        let unseen = z * z * (largest * largest).max(old_spread + new_spread);
        let reach = z * (pairs * spread + unseen).sqrt() / pairs;
        let [old, new, value] = self.sums.map(|sum| sum as f64 / pairs);
        Some(Difference { old, new, value, low: value - reach, high: value + reach })
    }

    /// The standard error of the change.
    pub fn error(&self) -> Option<f64> {
        self.variances().map(|[.., change]| (change / self.pairs as f64).sqrt())
    }

    /// How many times as many fights with draws of their own would give the same error. Unset if there is no error.
    pub fn pairing_gain(&self) -> Option<f64> {
        self.variances().filter(|[.., change]| *change > 0.0).map(|[old, new, change]| (old + new) / change)
    }

    fn variances(&self) -> Option<[f64; 3]> {
        let pairs = i128::from(self.pairs);
        let variance = |it: usize| {
            // The whole part of the mean is taken out in integers, so that nothing cancels in floats.
            let (whole, rest) = (self.sums[it] / pairs, self.sums[it] % pairs);
            let about_whole =
                self.squares[it].saturating_sub(whole.saturating_mul(self.sums[it] + rest).unsigned_abs());
            (about_whole as f64 - rest as f64 * rest as f64 / pairs as f64).max(0.0) / (pairs - 1) as f64
        };
        (pairs > 1).then(|| [0, 1, 2].map(variance))
    }
}
