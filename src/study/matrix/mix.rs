//! The best mix of picks: the equilibrium of the game in which both sides choose an entrant unseen.

use super::Tournament;
use super::linear::dot;
use super::tournament::Link;
use crate::sim::GROUPS;
use crate::study::Share;

const TINY: f64 = 1e-9;

/// One entrant's part in the best mix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// How often to pick it, with the range that this has when the fights are resampled.
    pub share: Share,
    /// Its win share against the best mix, which is a half for those in it and no more for any other.
    pub against_mix: f64,
    /// The most that this can be, for all entrants at once.
    pub at_best: f64,
    /// It surely loses to the best mix, and is in that of no resample.
    pub never_worth: bool,
    /// If so, an entrant that did at least as well against each opponent.
    pub outclassed_by: Option<usize>,
}

impl Tournament {
    /// The mix against which no entrant wins more than half. A pair that nobody won counts as even.
    pub fn best_mix(&self) -> Vec<Pick> {
        self.best_mix_unless(|| false)
    }

    /// Resampling takes a large tournament many seconds. Once it is `stopped`, every part's range is from 0 to 1.
    pub(super) fn best_mix_unless(&self, stopped: impl Fn() -> bool) -> Vec<Pick> {
        let shares = self.payoffs(|link| link.share.value);
        let mix = equilibrium(&shares);
        // Balanced half-samples: each row of a Hadamard matrix but the first, and its opposite.
        let resample = |number: usize| {
            let sign =
                |group: usize| if ((number / 2) & group).count_ones() as usize % 2 == number % 2 { 1.0 } else { -1.0 };
            let signs: [f64; GROUPS] = std::array::from_fn(sign);
            let share = |link: &Link| (link.share.value + dot(&signs, &link.pulls)).clamp(0.0, 1.0);
            (!stopped()).then(|| equilibrium(&self.payoffs(share)))
        };
        let resamples = (2..2 * GROUPS).map(resample).collect::<Option<Vec<_>>>().unwrap_or_default();
        let total = |entrant: &usize| shares[*entrant].iter().sum::<f64>();
        let pick = |own: usize| {
            let mut seen = Vec::from_iter(resamples.iter().map(|mix| mix[own]));
            seen.sort_by(f64::total_cmp);
            let at_best = |other| if other == own { 0.5 } else { self.sure(own, other).map_or(0.5, |it| it.high) };
            let at_best: f64 = mix.iter().enumerate().map(|(other, part)| part * at_best(other)).sum();
            let never_worth = at_best < 0.5 && !seen.is_empty() && seen.iter().all(|part| *part == 0.0);
            let no_worse = |other: &usize| shares[*other].iter().zip(&shares[own]).all(|(theirs, ours)| theirs >= ours);
            let betters = (0..self.size).filter(|other| never_worth && total(other) > total(&own)).filter(no_worse);
            let [low, high] = match seen[..] {
                [_, low, .., high, _] if self.groups > 1 => [low, high],
                _ => [0.0, 1.0],
            };
            Pick {
                share: Share { value: mix[own], low: low.min(mix[own]), high: high.max(mix[own]) },
                against_mix: dot(&shares[own], &mix),
                at_best,
                never_worth,
                outclassed_by: betters.max_by(|a, b| total(a).total_cmp(&total(b))),
            }
        };
        (0..self.size).map(pick).collect()
    }

    fn payoffs(&self, share: impl Fn(&Link) -> f64) -> Vec<Vec<f64>> {
        let mut shares = vec![vec![0.5; self.size]; self.size];
        for link in &self.links {
            let ([a, b], share) = (link.pair, share(link));
            (shares[a][b], shares[b][a]) = (share, 1.0 - share);
        }
        shares
    }
}

/// The simplex method, on: the greatest sum of weights for which no row of `shares + 1` comes to more than 1.
fn equilibrium(shares: &[Vec<f64>]) -> Vec<f64> {
    let size = shares.len();
    // A row for each constraint, whose limit comes last. The limits differ a little, so that ties cannot make it cycle.
    let row = |(place, row): (usize, &Vec<f64>)| {
        Vec::from_iter(row.iter().map(|share| share + 1.0).chain([1.0 + 1e-11 * (place as f64).sqrt()]))
    };
    let mut rows: Vec<_> = shares.iter().enumerate().map(row).collect();
    let mut costs = vec![-1.0; size + 1];
    // The entrant whose weight each column and row stands for. The others are slack.
    let (mut columns, mut basis): (Vec<_>, _) = ((0..size).map(Some).collect(), vec![None; size]);
    loop {
        let entering = (0..size).filter(|it| costs[*it] < -TINY).min_by(|a, b| costs[*a].total_cmp(&costs[*b]));
        let Some(column) = entering else { break };
        let room = |row: &usize| rows[*row][size] / rows[*row][column];
        let leaving = (0..size).filter(|row| rows[*row][column] > TINY).min_by(|a, b| room(a).total_cmp(&room(b)));
        let Some(place) = leaving else { break };

        let mut pivot = std::mem::take(&mut rows[place]);
        let scale = std::mem::replace(&mut pivot[column], 1.0);
        pivot.iter_mut().for_each(|value| *value /= scale);
        for row in rows.iter_mut().filter(|row| !row.is_empty()).chain([&mut costs]) {
            let factor = std::mem::take(&mut row[column]);
            row.iter_mut().zip(&pivot).for_each(|(value, by)| *value -= factor * by);
        }
        rows[place] = pivot;
        std::mem::swap(&mut columns[column], &mut basis[place]);
    }
    let mut mix = vec![0.0; size];
    for (entrant, row) in basis.into_iter().zip(&rows).filter(|(_, row)| row[size] > 1e-7) {
        entrant.into_iter().for_each(|entrant| mix[entrant] = row[size]);
    }
    let sum: f64 = mix.iter().sum();
    mix.into_iter().map(|weight| weight / sum).collect()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::study::Meeting;

    #[test]
    fn a_stop_ends_the_resampling_and_claims_nothing_of_it() {
        let mut meeting = Meeting::new([0, 1]);
        (0..640).for_each(|_| meeting.count(Some(0)));
        let (tournament, asked) = (Tournament::new(2, [meeting]), Cell::new(0));
        assert!(tournament.best_mix()[1].never_worth);
        let picks = tournament.best_mix_unless(|| asked.replace(asked.get() + 1) == 5);
        assert_eq!((asked.get(), picks[0].share), (6, Share { value: 1.0, low: 0.0, high: 1.0 }));
        assert!(!picks[1].never_worth);
    }
}
