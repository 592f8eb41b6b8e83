//! Plays a study's rounds, and keeps the account of them all.

use std::time::Instant;

use crate::Result;
use crate::kernels::Outcome;
use crate::scenario::Plan;
use crate::sim::{Lot, Record, Totals};
use crate::study::{Options, RunFacts, sample_each};

pub(super) struct Bouts<'o> {
    pub options: &'o Options<'o>,
    /// The fights of all rounds, as far as they can be foreseen.
    pub expected: u64,
    totals: Totals,
    started: Instant,
}

impl<'o> Bouts<'o> {
    pub fn new(options: &'o Options<'o>) -> Self {
        Self { options, expected: 0, totals: Totals::default(), started: Instant::now() }
    }

    /// Gives `each` the point and the outcomes of each lot, in order.
    pub fn play(
        &mut self,
        plan: &Plan,
        lots: impl IntoIterator<Item = Lot>,
        mut each: impl FnMut(u64, Vec<Outcome>) + Send,
    ) -> Result<()> {
        let (before, expected) = (self.totals.fights, self.expected);
        let progress = (self.options.progress)
            .map(|progress| move |done, all| progress(before as f64 + done, expected.max(before + all)));
        let options = Options { progress: progress.as_ref().map(|progress| progress as _), ..self.options.clone() };
        let totals = &mut self.totals;
        sample_each(plan, lots, Record { fights: true, ..Record::default() }, &options, |sample| {
            totals.merge(&sample.sums.totals);
            each(sample.sums.point, sample.rows.outcomes);
            Ok(())
        })
    }

    pub fn played(&self) -> u64 {
        self.totals.fights
    }

    pub fn facts(&self, plan: &Plan) -> RunFacts {
        crate::study::batch::facts(plan, self.options.machine, &[self.totals], self.started)
    }
}
