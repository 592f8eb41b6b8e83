//! How sure a share is.

use std::fmt;

use super::Confidence;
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
