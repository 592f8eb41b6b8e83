//! The account of a study that plays round after round.

use std::time::Instant;

use super::{Options, Sample, sample_each};
use crate::Result;
use crate::scenario::Plan;
use crate::sim::{Lot, Record, Totals};
use crate::study::{RunFacts, batch};

/// Plays rounds, and tells of their progress as that of one whole.
pub(crate) struct Rounds<'o> {
    pub options: &'o Options<'o>,
    /// The fights of all rounds, as far as they can be foreseen.
    pub expected: u64,
    totals: Totals,
    started: Instant,
}

impl<'o> Rounds<'o> {
    /// The study's time counts from now.
    pub fn new(options: &'o Options<'o>) -> Self {
        Self { options, expected: 0, totals: Totals::default(), started: Instant::now() }
    }

    /// Gives `take` the sample of each lot, in order. With `outcomes`, it has those of its fights.
    pub fn play(
        &mut self,
        plan: &Plan,
        lots: impl IntoIterator<Item = Lot>,
        outcomes: bool,
        mut take: impl FnMut(Sample) + Send,
    ) -> Result<()> {
        let (before, expected, totals) = (self.played(), self.expected, &mut self.totals);
        let progress = (self.options.progress)
            .map(|progress| move |done, all| progress(before as f64 + done, expected.max(before + all)));
        let options = Options { progress: progress.as_ref().map(|progress| progress as _), ..self.options.clone() };
        sample_each(plan, lots, Record { fights: outcomes, ..Record::default() }, &options, |sample| {
            totals.merge(&sample.sums.totals);
            take(sample);
            Ok(())
        })
    }

    /// The fights so far.
    pub fn played(&self) -> u64 {
        self.totals.fights
    }

    pub fn facts(&self, plan: &Plan) -> RunFacts {
        batch::facts(plan, self.options.machine, &[self.totals], self.started)
    }
}
