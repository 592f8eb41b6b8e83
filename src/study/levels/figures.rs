//! From tries at waves to sums, and from sums to figures with intervals.

use crate::kernels::wave::WaveOutcome;
use crate::study::{Confidence, Estimate, Share};

/// What a wave, a level or a whole difficulty costs. Means are over runs, and intervals hold 95%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// The hero's health as he arrives.
    pub health_before: f64,
    /// The health that he loses, over all his lives.
    pub health_lost: Estimate,
    /// The health that food gives him.
    pub healed: f64,
    /// The lives that he loses.
    pub deaths: Estimate,
    /// The lives that he picks up.
    pub lives_found: f64,
    /// The times that his lives run out, if he arrives with those of a new credit.
    pub continues: Estimate,
    /// The runs that clear a wave without a death, or anything longer on one credit, among those played to the end.
    pub cleared: Option<Share>,
    /// The same on all of the difficulty's credits.
    pub finished: Option<Share>,
    /// The share of runs in which a wave was given up.
    pub given_up: f64,
    /// How long it takes.
    pub ticks: f64,
    pub(super) lost: Moments,
}

impl Figures {
    /// The tries that it takes to clear it, 1 over [`cleared`](Self::cleared). It is infinite if no run did.
    pub fn attempts(&self) -> Option<Estimate> {
        self.cleared.map(|share| Estimate { value: 1.0 / share.value, low: 1.0 / share.high, high: 1.0 / share.low })
    }
}

/// The sums of a quantity that is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moments {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    fn add(&mut self, value: i64) {
        self.merge(&Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// A score interval in which the variance grows with the mean, as it does for a count, so that it holds for a
    /// rare loss too. If none was seen, one is taken to be of the size `lump`.
    pub fn estimate(&self, lump: f64, confidence: Confidence) -> Estimate {
        let (count, sum) = (self.count as f64, self.sum as f64);
        let value = sum / count;
        let variance = (self.squares as f64 - sum * value).max(0.0) / (count - 1.0);
        let half = confidence.z().powi(2) * if self.sum == 0 { lump } else { variance / value } / (2.0 * count);
        let reach = (half * (2.0 * value + half)).sqrt();
        Estimate { value, low: (value + half - reach).clamp(0.0, value), high: value + half + reach }
    }
}

/// One run through some waves in a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Tour {
    health_before: Option<i32>,
    health_lost: i64,
    healed: i64,
    deaths: i64,
    lives_found: i64,
    credits_found: i64,
    /// The most by which his deaths were ever ahead of the lives that he found.
    lives_down: i64,
    ticks: i64,
    given_up: bool,
}

impl Tour {
    #[must_use]
    pub fn then(self, wave: &WaveOutcome) -> Self {
        let down = wave.lives_down.map_or(0, |down| self.deaths - self.lives_found + i64::from(down));
        Self {
            health_before: self.health_before.or(Some(wave.health_before)),
            health_lost: self.health_lost + wave.health_lost,
            healed: self.healed + wave.healed,
            deaths: self.deaths + i64::from(wave.deaths),
            lives_found: self.lives_found + i64::from(wave.lives_found),
            credits_found: self.credits_found + i64::from(wave.credits_found),
            lives_down: self.lives_down.max(down),
            ticks: self.ticks + i64::from(wave.ticks),
            given_up: self.given_up || !wave.finished,
        }
    }
}

/// The sums over many tours.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    health_before: Moments,
    health_lost: Moments,
    healed: Moments,
    deaths: Moments,
    lives_found: Moments,
    continues: Moments,
    ticks: Moments,
    /// Those played to the end; and of them, those on one life, on one credit and on all credits.
    passed: [u64; 4],
}

impl Sums {
    pub fn count(&mut self, tour: &Tour, lives: i32, credits: i32) {
        let continues = tour.lives_down / i64::from(lives);
        self.health_before.add(tour.health_before.unwrap_or(0).into());
        self.health_lost.add(tour.health_lost);
        self.healed.add(tour.healed);
        self.deaths.add(tour.deaths);
        self.lives_found.add(tour.lives_found);
        self.continues.add(continues);
        self.ticks.add(tour.ticks);
        let passed = [true, tour.deaths == 0, continues == 0, continues < i64::from(credits) + tour.credits_found];
        self.passed.iter_mut().zip(passed).for_each(|(count, passed)| *count += u64::from(passed && !tour.given_up));
    }

    pub fn merge(&mut self, other: &Self) {
        self.health_before.merge(&other.health_before);
        self.health_lost.merge(&other.health_lost);
        self.healed.merge(&other.healed);
        self.deaths.merge(&other.deaths);
        self.lives_found.merge(&other.lives_found);
        self.continues.merge(&other.continues);
        self.ticks.merge(&other.ticks);
        self.passed.iter_mut().zip(other.passed).for_each(|(count, more)| *count += more);
    }

    /// `on_one_life` says what clearing it takes.
    pub fn figures(&self, full_health: i32, on_one_life: bool) -> Figures {
        let (runs, [decided, one_life, one_credit, all_credits]) = (self.ticks.count, self.passed);
        let mean = |moments: Moments| moments.sum as f64 / runs as f64;
        Figures {
            health_before: mean(self.health_before),
            health_lost: self.health_lost.estimate(full_health.into(), Confidence::USUAL),
            healed: mean(self.healed),
            deaths: self.deaths.estimate(1.0, Confidence::USUAL),
            lives_found: mean(self.lives_found),
            continues: self.continues.estimate(1.0, Confidence::USUAL),
            cleared: Share::wilson(if on_one_life { one_life } else { one_credit }, decided),
            finished: Share::wilson(all_credits, decided),
            given_up: (runs - decided) as f64 / runs as f64,
            ticks: mean(self.ticks),
            lost: self.health_lost,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::rules::draw::Stream;

    /// Each run loses 20 health a blow, and takes a further blow with the chance `more`: the mean is 20 more / (1 - more).
    #[test]
    fn the_interval_of_a_mean_holds_for_common_and_for_rare_losses() {
        const REPEATS: u64 = 4_000;
        for (more, runs) in [(0.7, 125), (0.02, 125), (0.002, 250)] {
            let mut stream = Stream(runs);
            let mut chance = || {
                stream = stream.child(1);
                (stream.0 as f64) < more * u64::MAX as f64
            };
            let covers = |_: &u64| {
                let mut lost = Moments::default();
                (0..runs).for_each(|_| {
                    lost.add(20 * std::iter::repeat_with(&mut chance).take_while(|it| *it).count() as i64)
                });
                let Estimate { low, high, .. } = lost.estimate(100.0, Confidence::USUAL);
                (low..=high).contains(&(20.0 * more / (1.0 - more)))
            };
            let coverage = (0..REPEATS).filter(covers).count() as f64 / REPEATS as f64;
            assert!(coverage >= if more > 0.01 { 0.94 } else { 0.9 }, "{coverage} at {more}");
        }
    }
}
