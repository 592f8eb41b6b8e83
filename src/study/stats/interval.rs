//! Shares and other figures, with their intervals.

use std::fmt;

use super::{Confidence, Difference};
use crate::output::Columns;
use crate::output::terminal::percent;

/// A share from 0 to 1, with its interval, which is a 95% one unless another was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// The share that was seen.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Share {
    /// `count` out of `total` with Wilson's score interval. There is none out of 0.
    pub fn wilson(count: u64, total: u64) -> Option<Self> {
        Self::at(count, total, Confidence::USUAL)
    }

    /// As [`wilson`](Self::wilson), at any confidence.
    pub fn at(count: u64, total: u64, confidence: Confidence) -> Option<Self> {
        Self::scored(count, total, confidence, 0.0)
    }

    /// Wilson's interval with the continuity correction: half a count wider on each side. That keeps it valid for rare
    /// outcomes, and where the `total` was chosen by the interval's width.
    pub fn corrected(count: u64, total: u64, confidence: Confidence) -> Option<Self> {
        Self::scored(count, total, confidence, 0.5)
    }

    fn scored(count: u64, total: u64, confidence: Confidence, correction: f64) -> Option<Self> {
        let (n, z) = (total as f64, confidence.z());
        let end = |side: f64| {
            let k = count as f64 + side * correction;
            let centre = (k + z * z / 2.0) / (n + z * z);
            centre + side * z * (k * (n - k) / n + z * z / 4.0).sqrt() / (n + z * z)
        };
        (total > 0).then(|| Self {
            value: count as f64 / n,
            low: if count == 0 { 0.0 } else { end(-1.0) },
            high: if count == total { 1.0 } else { end(1.0) },
        })
    }

    /// The mean of some shares. Its interval is the mean of theirs, which allows for their sharing random draws.
    pub fn mean(shares: &[Self]) -> Option<Self> {
        let mean = |part: fn(&Self) -> f64| shares.iter().map(part).sum::<f64>() / shares.len() as f64;
        (!shares.is_empty()).then(|| Self { value: mean(|s| s.value), low: mean(|s| s.low), high: mean(|s| s.high) })
    }

    /// Whether an even match lies within the interval.
    pub fn could_be_even(self) -> bool {
        (self.low..=self.high).contains(&0.5)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({} to {})", percent(self.value), percent(self.low), percent(self.high))
    }
}

/// A figure and its interval, which is a 95% one unless another was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure. Noise can take a share a little below 0 or above 1.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    /// The standard error that a 95% interval of this width stands for.
    pub(crate) fn error(self) -> f64 {
        (self.high - self.low) / (2.0 * Confidence::USUAL.z())
    }

    /// How far its interval reaches on its longer side.
    pub(crate) fn reach(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Kept within 0 and 1.
    pub(crate) fn as_share(self) -> Share {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| share.clamp(0.0, 1.0));
        Share { value, low, high }
    }
}

impl From<Share> for Estimate {
    fn from(Share { value, low, high }: Share) -> Self {
        Self { value, low, high }
    }
}

impl From<Difference> for Estimate {
    fn from(Difference { value, low, high, .. }: Difference) -> Self {
        Self { value, low, high }
    }
}

impl<Row> Columns<'_, Row> {
    /// A column for a figure, and one for each end of its interval. What is not finite is left empty.
    pub(crate) fn estimate<E: Into<Estimate>>(
        self,
        name: &str,
        unit: &str,
        meaning: &str,
        figure: impl Fn(&Row) -> Option<E>,
    ) -> Self {
        let part = |row: &Row, part: fn(Estimate) -> f64| Some(part(figure(row)?.into())).filter(|it| it.is_finite());
        self.add(name, unit, meaning, |row| part(row, |it| it.value))
            .add(&format!("{name}_low"), unit, "The lower end of its 95% interval", |row| part(row, |it| it.low))
            .add(&format!("{name}_high"), unit, "The upper end", |row| part(row, |it| it.high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wilson's interval is defined by its ends lying z of their own standard errors from the share seen.
    #[test]
    fn the_ends_solve_the_score_equation() {
        for (count, total) in [(0, 20), (1, 29), (15, 148), (81, 263), (7, 7), (499_000, 1_000_000)] {
            let share = Share::wilson(count, total).unwrap();
            assert!(share.low <= share.value && share.value <= share.high && share.low < share.high);
            for end in [share.low, share.high] {
                let errors = Confidence::USUAL.z() * (end * (1.0 - end) / total as f64).sqrt();
                assert!(((end - share.value).abs() - errors).abs() < 1e-12, "{count} of {total}");
            }
        }
        assert_eq!(Share::wilson(0, 0), None);
    }
}
