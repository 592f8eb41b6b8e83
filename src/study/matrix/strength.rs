//! Bradley-Terry ratings, and the results that they do not explain.

use std::f64::consts::LN_10;

use super::Tournament;
use super::linear::{Factor, dot};
use super::tournament::{Link, facing};
use crate::sim::GROUPS;
use crate::study::stats::boundary;
use crate::study::{Confidence, Share};

/// Elo's scale: 400 points are odds of ten to one.
const POINTS: f64 = 400.0 / LN_10;
/// A counter is surely this much better than the ratings predict. With enough fights every pair would be a little off.
const LEAST_SURPRISE: f64 = 0.05;
const MOST_STEPS: usize = 200;

/// A rating on Elo's scale, with its 95% interval. At 0, an entrant would win half of its fights against the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// The rating.
    pub value: f64,
    /// Unset for an entrant that never won, or if there were under three fights a pair.
    pub low: Option<f64>,
    /// Unset for an entrant that never lost, or if there were under three fights a pair.
    pub high: Option<f64>,
}

/// An entrant that does better against another than their ratings predict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    /// The entrant, and the one that it counters.
    pub pair: [usize; 2],
    /// Its win share.
    pub share: Share,
    /// The share that the ratings predict.
    pub predicted: f64,
}

impl Counter {
    /// Its win share less the predicted one.
    pub fn surprise(&self) -> f64 {
        self.share.value - self.predicted
    }
}

/// Ratings that have been fitted to a tournament.
pub struct Fit<'t> {
    tournament: &'t Tournament,
    /// Log odds against the zero of the scale.
    strengths: Vec<f64>,
    /// How far each group of fights pulls each strength.
    pulls: Vec<Vec<f64>>,
    /// The variance that one upset more for each entrant would bring. Groups cannot show what never happened.
    unseen: Vec<f64>,
}

impl Tournament {
    /// Fits the ratings. Each pair counts alike, however many fights it was given.
    pub fn fit(&self) -> Fit<'_> {
        let mut strengths = vec![0.0; self.size];
        for _ in 0..MOST_STEPS {
            let slope = self.spread(|link| self.weight(link) * (self.softened(link) - expected(&strengths, link)));
            let step = self.curvature(&strengths).solve(slope);
            let along = |length: f64| Vec::from_iter(strengths.iter().zip(&step).map(|(at, by)| at + length * by));
            // Near the top, rounding hides the gain.
            let least = self.likelihood(&strengths) * (1.0 + 1e-12);
            let mut tries = std::iter::successors(Some(1.0), |length| Some(length / 2.0)).take(20).map(along);
            let Some(better) = tries.find(|next| self.likelihood(next) >= least) else { break };
            strengths = better;
            if self.links.iter().all(|link| lead(&step, link).abs() < 1e-7) {
                break;
            }
        }
        let [least, most] = [f64::min, f64::max].map(|pick| strengths.iter().copied().fold(0.0, pick));
        let wins = |zero: f64| strengths.iter().map(|other| chance(zero - other)).sum::<f64>();
        let zero = boundary(least, most, |zero| wins(zero) <= self.size as f64 / 2.0);
        strengths.iter_mut().for_each(|strength| *strength -= zero);
        self.resampled(strengths)
    }

    /// A jackknife over the groups, with one Newton step in place of each new fit.
    fn resampled(&self, strengths: Vec<f64>) -> Fit<'_> {
        let curvature = self.curvature(&strengths);
        // How far the zero of the scale follows each strength.
        let sway = strengths.iter().map(|it| (chance(*it) * chance(-it)).max(f64::MIN_POSITIVE));
        let whole: f64 = sway.clone().sum();
        let sway = Vec::from_iter(sway.map(|part| part / whole));
        let response = |slope: Vec<f64>| {
            let mut moved = curvature.solve(slope);
            let zero = dot(&moved, &sway);
            moved.iter_mut().for_each(|it| *it -= zero);
            moved
        };
        let pull = |group| response(self.spread(|link| link.pulls[group] * link.decided() / link.fights));
        // An entrant's upset would come where its fights are closest.
        let (closeness, mut sums) =
            (Vec::from_iter(self.links.iter().map(|it| self.closeness(&strengths, it))), vec![0.0; self.size]);
        self.links.iter().zip(&closeness).for_each(|(link, own)| link.pair.iter().for_each(|it| sums[*it] += own));
        let upsets = self.links.iter().zip(closeness).map(|(Link { pair: [a, b], fights, .. }, closeness)| {
            (*a, *b, closeness * (1.0 / sums[*a] + 1.0 / sums[*b]) / (fights * fights))
        });
        let upsets = Vec::from_iter(upsets);
        let unseen = |entrant: usize| {
            let moved = curvature.solve((0..self.size).map(|it| f64::from(it == entrant) - sway[it]).collect());
            upsets.iter().map(|(a, b, upsets)| upsets * (moved[*a] - moved[*b]) * (moved[*a] - moved[*b])).sum()
        };
        let unseen = (0..self.size).map(unseen).collect();
        Fit { tournament: self, pulls: (0..GROUPS).map(pull).collect(), unseen, strengths }
    }

    /// Each entrant is given one drawn fight, shared among its pairs, so that an unbeaten one has a finite rating.
    fn prior(&self) -> f64 {
        1.0 / (self.size - 1) as f64
    }

    fn softened(&self, link: &Link) -> f64 {
        (link.wins[0] + self.prior() / 2.0) / (link.decided() + self.prior())
    }

    fn weight(&self, link: &Link) -> f64 {
        (link.decided() + self.prior()) / link.fights
    }

    fn closeness(&self, strengths: &[f64], link: &Link) -> f64 {
        let lead = lead(strengths, link);
        (self.weight(link) * chance(lead) * chance(-lead)).max(f64::MIN_POSITIVE)
    }

    fn likelihood(&self, strengths: &[f64]) -> f64 {
        let of = |link: &Link| {
            let lead = lead(strengths, link);
            self.weight(link) * (self.softened(link) * lead - lead.max(0.0) - libm::log1p(libm::exp(-lead.abs())))
        };
        self.links.iter().map(of).sum()
    }

    /// For each entrant, the sum of an amount that a pair's first gains and its second loses.
    fn spread(&self, amount: impl Fn(&Link) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.size];
        for link in &self.links {
            let amount = amount(link);
            sums[link.pair[0]] += amount;
            sums[link.pair[1]] -= amount;
        }
        sums
    }

    /// Only differences of strength tell, so a slight tie to zero makes the system definite.
    fn curvature(&self, strengths: &[f64]) -> Factor {
        let mut rows = vec![vec![0.0; self.size]; self.size];
        for link in &self.links {
            let ([a, b], closeness) = (link.pair, self.closeness(strengths, link));
            rows[a][a] += closeness;
            rows[b][b] += closeness;
            rows[a.max(b)][a.min(b)] -= closeness;
        }
        rows.iter_mut().enumerate().for_each(|(place, row)| row[place] = row[place] * (1.0 + 1e-12) + 1e-30);
        Factor::of(rows)
    }
}

impl Fit<'_> {
    /// Each entrant's rating. One without a decided fight has none.
    pub fn strengths(&self) -> Vec<Option<Strength>> {
        let tournament = self.tournament;
        let errors = Confidence::USUAL.t(tournament.groups.saturating_sub(1));
        let rate = |entrant: usize| {
            let shares = || (0..tournament.size).filter_map(|other| tournament.share(entrant, other));
            let variance = tournament.variance(self.pulls.iter().map(|pulls| pulls[entrant]));
            let reach = variance.map(|variance| POINTS * errors * (variance + self.unseen[entrant]).sqrt());
            let value = POINTS * self.strengths[entrant];
            shares().next().map(|_| Strength {
                value,
                low: reach.filter(|_| shares().any(|it| it.value > 0.0)).map(|reach| value - reach),
                high: reach.filter(|_| shares().any(|it| it.value < 1.0)).map(|reach| value + reach),
            })
        };
        (0..tournament.size).map(rate).collect()
    }

    /// The pairs that are surely five points or more from what the ratings predict, the most surprising first.
    pub fn counters(&self) -> Vec<Counter> {
        let tournament = self.tournament;
        let errors = tournament.confidence.t(tournament.groups.saturating_sub(1));
        let counter = |link: &Link| {
            let (predicted, [a, b]) = (expected(&self.strengths, link), link.pair);
            let first = link.share.value > predicted;
            let [share, sure] = [link.share, link.sure].map(|share| facing(share, first));
            let (pair, predicted) = if first { ([a, b], predicted) } else { ([b, a], 1.0 - predicted) };
            let gaps = self.pulls.iter().zip(link.pulls);
            let gaps = gaps.map(|(pulls, own)| own - predicted * (1.0 - predicted) * (pulls[a] - pulls[b]));
            // The pair's own interval holds for rare results, and the groups allow for the prediction's error.
            let least = sure.low.min(share.value - errors * tournament.variance(gaps)?.sqrt());
            (least - predicted >= LEAST_SURPRISE).then_some(Counter { pair, share, predicted })
        };
        let mut counters: Vec<_> = tournament.links.iter().filter_map(counter).collect();
        counters.sort_by(|a, b| b.surprise().total_cmp(&a.surprise()));
        counters
    }
}

fn lead(strengths: &[f64], link: &Link) -> f64 {
    strengths[link.pair[0]] - strengths[link.pair[1]]
}

fn expected(strengths: &[f64], link: &Link) -> f64 {
    chance(lead(strengths, link))
}

fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
