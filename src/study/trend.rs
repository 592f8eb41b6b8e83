//! Which way each path of a design pushes the win share.

use super::Results;
use crate::output::terminal::percent;
use crate::scenario::{Design, Given, SweptPath};
use crate::sim::Totals;

/// The first team's win share over the points where a path is low, and where it is high.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// The path.
    pub path: String,
    /// Its least and its greatest value.
    pub ends: [Given; 2],
    /// Over the lowest and the highest third of its values, if any fight there was decided.
    pub shares: [Option<f64>; 2],
}

impl Trend {
    /// From the low third to the high.
    pub fn change(&self) -> Option<f64> {
        Some(self.shares[1]? - self.shares[0]?)
    }

    fn of(path: &SweptPath, totals: &[Totals]) -> Option<Self> {
        let points = || (0..).zip(totals).map(|(point, totals)| (path.value(point), totals));
        let mut values: Vec<_> = points().map(|it| it.0).filter(|value| !value.is_nan()).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        let third = (values.len() > 1).then(|| (values.len() / 3).max(1))?;
        let [low, high] = [values[third - 1], values[values.len() - third]];
        let shares = [f64::MIN..=low, high..=f64::MAX].map(|part| {
            let mut sums = Totals::default();
            points().filter(|it| part.contains(&it.0)).for_each(|it| sums.merge(it.1));
            (sums.decided() > 0).then(|| sums.teams[0].wins as f64 / sums.decided() as f64)
        });
        Some(Self { path: path.target.name(), ends: path.extremes().map(|point| path.given(point)), shares })
    }
}

/// The trends of a design that was spread over ranges, the steepest first. Rows that were written out have none, since
/// their paths may move together.
pub fn trends(results: &Results) -> Vec<Trend> {
    let is_spread = matches!(results.plan.scenario().design, Some(Design::Spread(_)));
    let paths = results.plan.swept().iter().filter(|_| is_spread);
    let mut trends: Vec<_> = paths.filter_map(|path| Trend::of(path, &results.totals)).collect();
    let size = |trend: &Trend| trend.change().map_or(0.0, f64::abs);
    trends.sort_by(|a, b| size(b).total_cmp(&size(a)));
    trends
}

/// The steepest of several trends, in a sentence that starts with a space.
pub(super) fn steepest(results: &Results) -> Option<String> {
    let [Trend { path, shares: [Some(low), Some(high)], .. }, _, ..] = &trends(results)[..] else { return None };
    let [low, high] = [*low, *high].map(percent);
    Some(format!(" The steepest trend is that of {path}: {low} where it is low, and {high} where it is high."))
}
