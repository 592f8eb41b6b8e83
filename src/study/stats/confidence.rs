//! How sure an interval is.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

/// How sure an interval is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    risk: f64,
    z: f64,
}

impl Confidence {
    /// 95%.
    pub const USUAL: Self = Self { risk: 0.05, z: 1.959_963_984_540_054 };

    /// A level between 0 and 1, such as 0.99.
    pub fn new(level: f64) -> Self {
        Self::at_risk(1.0 - level)
    }

    /// What each of so many intervals needs, for all to hold at once with this confidence (Bonferroni).
    #[must_use]
    pub fn among(self, comparisons: usize) -> Self {
        if comparisons > 1 { Self::at_risk(self.risk / comparisons as f64) } else { self }
    }

    fn at_risk(risk: f64) -> Self {
        Self { risk, z: boundary(0.0, 40.0, |z| libm::erfc(z / SQRT_2) >= risk) }
    }

    /// The chance that an interval holds.
    pub fn level(self) -> f64 {
        1.0 - self.risk
    }

    /// The chance that it does not.
    pub fn risk(self) -> f64 {
        self.risk
    }

    /// The normal quantile that leaves half the risk in each tail.
    pub fn z(self) -> f64 {
        self.z
    }

    /// The same quantile of Student's t, for a few degrees of freedom.
    pub fn t(self, freedom: usize) -> f64 {
        // The chance of lying within `sqrt(freedom) * tan(angle)` of zero is a finite series in the angle's cosine.
        let within = |angle: f64| {
            let ((sin, cos), odd) = (libm::sincos(angle), freedom % 2);
            let (mut term, mut sum) = (if odd == 1 { cos } else { 1.0 }, 0.0);
            for power in (odd..freedom.saturating_sub(1)).step_by(2) {
                sum += term;
                term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
            }
            if odd == 1 { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
        };
        (freedom as f64).sqrt() * libm::tan(boundary(0.0, FRAC_PI_2, |angle| within(angle) <= self.level()))
    }
}

/// The last value on the way from `inside` to `outside` that `holds`.
pub(crate) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..56 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
