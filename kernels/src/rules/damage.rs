//! Offense, defense and the limits on their results.

use crate::lanes::{Float, Int, Lanes, One, record};
use crate::model::Stage;

/// Health, MP, guard and damage stay within this either side of 0, so that no difference of two overflows.
pub const MAX_POINTS: i32 = 1_000_000_000;

/// Keeps a number of points within [`MAX_POINTS`].
#[inline(always)]
pub fn bounded<L: Lanes>(points: Int<L>) -> Int<L> {
    points.max(-MAX_POINTS).min(MAX_POINTS)
}

record! {
    /// A [`Stage`] in each lane.
    pub struct Scaling {
        /// Multiplies.
        factor: Float,
        /// Is added once the fraction is cut.
        adjust: Int,
        /// The least result.
        min: Int,
        /// The greatest result, which wins over `min`.
        max: Int,
    }
}

impl From<Stage> for Scaling<One> {
    fn from(stage: Stage) -> Self {
        Self { factor: stage.factor.into(), adjust: stage.adjust.into(), min: stage.min.into(), max: stage.max.into() }
    }
}

impl<L: Lanes> Scaling<L> {
    /// The product is rounded to a 32-bit float before it is cut, so 10 x 0.7 gives 7.
    #[inline(always)]
    pub fn apply(&self, points: Int<L>) -> Int<L> {
        let scaled = (points.to_float() * self.factor).max(-MAX_POINTS as f32).min(MAX_POINTS as f32).trunc();
        bounded((scaled + bounded(self.adjust)).max(self.min).min(self.max))
    }
}
