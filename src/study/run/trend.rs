//! Which way each path of a design pushes the win share.

use crate::output::terminal::percent;
use crate::scenario::{Design, Given, SweptPath};
use crate::sim::Totals;
use crate::study::{Confidence, Results};

/// The first team's mean win share over the points where a path is low, and where it is high.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// The varied path, as its column is named.
    pub path: String,
    /// Its least and its greatest value.
    pub ends: [Given; 2],
    /// Over the lowest and the highest third of its values, if any fight there was decided.
    pub shares: [Option<f64>; 2],
    /// They differ by more than the other paths and the fights' luck would explain.
    pub is_clear: bool,
}

impl Trend {
    /// From the low third to the high.
    pub fn change(&self) -> Option<f64> {
        Some(self.shares[1]? - self.shares[0]?)
    }

    fn sentence(&self) -> Option<String> {
        let Self { path, shares: [Some(low), Some(high)], is_clear: true, .. } = self else { return None };
        let [low, high] = [*low, *high].map(percent);
        Some(format!(" The steepest trend is that of {path}: {low} where it is low, and {high} where it is high."))
    }

    fn of(path: &SweptPath, results: &Results) -> Option<Self> {
        let points = || (0..).zip(&results.totals).map(|(point, totals)| (path.value(point), totals));
        let mut values: Vec<_> = points().map(|it| it.0).filter(|value| !value.is_nan()).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        let third = (values.len() > 1).then(|| (values.len() / 3).max(1))?;
        let [low, high] = [values[third - 1], values[values.len() - third]];
        let [low, high] = [f64::MIN..=low, high..=f64::MAX].map(|part| {
            let totals: Vec<_> = points().filter(|it| part.contains(&it.0)).map(|it| it.1).collect();
            pooled(&totals, results.plan.scenario().independent)
        });
        let z = Confidence::USUAL.among(results.plan.swept().len()).z();
        Some(Self {
            path: path.target.name(),
            ends: path.extremes().map(|point| path.given(point)),
            shares: [low, high].map(|part| Some(part?.0)),
            is_clear: low.zip(high).is_some_and(|(low, high)| (high.0 - low.0).abs() > z * (low.1 + high.1).sqrt()),
        })
    }
}

/// The mean win share of some points, and a cautious variance of it: that among the points, and the luck of their
/// fights, which does not average out where they share their draws.
fn pooled(points: &[&Totals], independent: bool) -> Option<(f64, f64)> {
    let decided = || points.iter().filter(|point| point.decided() > 0);
    let shares: Vec<_> = decided().map(|point| point.teams[0].wins as f64 / point.decided() as f64).collect();
    let count = Some(shares.len() as f64).filter(|count| *count > 0.0)?;
    let share = shares.iter().sum::<f64>() / count;
    let among = shares.iter().map(|it| (it - share) * (it - share)).sum::<f64>() / (count * count);
    let fights = decided().map(|point| point.decided() as f64).sum::<f64>();
    let draws = if independent { fights } else { fights / count };
    Some((share, among + (share * (1.0 - share) + 1.0 / draws) / draws))
}

/// The trends of a design that was spread over ranges, the steepest first. Rows that were written out have none, since
/// their paths may move together.
pub fn trends(results: &Results) -> Vec<Trend> {
    let is_spread = matches!(results.plan.scenario().design, Some(Design::Spread(_)));
    steepest_first(results.plan.swept().iter().filter(|_| is_spread), results)
}

fn steepest_first<'p>(paths: impl Iterator<Item = &'p SweptPath>, results: &Results) -> Vec<Trend> {
    let mut trends: Vec<_> = paths.filter_map(|path| Trend::of(path, results)).collect();
    let size = |trend: &Trend| trend.change().map_or(0.0, f64::abs);
    trends.sort_by(|a, b| size(b).total_cmp(&size(a)));
    trends
}

/// The steepest of several trends, if it is clear, in a sentence that starts with a space.
pub(super) fn steepest(results: &Results) -> Option<String> {
    let trends = trends(results);
    trends.first().filter(|_| trends.len() > 1)?.sentence()
}

/// The same for any grid or spread, whose points may show together what no two of them can.
pub(super) fn overall(results: &Results) -> Option<String> {
    let has_rows = matches!(results.plan.scenario().design, Some(Design::Rows(_)));
    steepest_first(results.plan.swept().iter().filter(|path| !has_rows && !path.has_words()), results)
        .first()?
        .sentence()
}
