//! What guard and MP regain each second.

use super::damage::bounded;
use crate::lanes::{Int, Lanes, Mask};

/// The gauge after a second's recovery, which a raised guard halves.
#[inline(always)]
pub fn guard<L: Lanes>(points: Int<L>, full: Int<L>, rate: Int<L>, straining: Mask<L>) -> Int<L> {
    bounded(points + rate.replace(straining, rate.half())).min(full)
}

/// How a model's MP drifts. See [`Magic`](crate::model::Magic).
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "as in `Magic`")]
pub struct Drift<L: Lanes> {
    pub max: Int<L>,
    pub rate: Int<L>,
    pub gain_below: Int<L>,
    pub drop_above: Int<L>,
    pub drop_rate: Int<L>,
}

/// MP after a second.
#[inline(always)]
pub fn mp<L: Lanes>(mp: Int<L>, drift: Drift<L>) -> Int<L> {
    let dropped = mp.replace(mp.gt(drift.drop_above), mp - bounded(drift.drop_rate));
    bounded(dropped.replace(mp.lt(drift.gain_below), mp + bounded(drift.rate))).min(drift.max)
}
