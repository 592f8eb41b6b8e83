//! Chosen fights of chosen points, for studies that decide for themselves what to play.

use super::Options;
use crate::Result;
use crate::scenario::Plan;
use crate::sim::{Lot, PointResult, Record, Rows, Wave};

/// What the fights of one [`Lot`] gave.
#[derive(Debug, Default)]
pub struct Sample {
    /// Their totals, and the other sums that were asked for.
    pub sums: PointResult,
    /// The rows that were asked for, in the order of the fights' numbers.
    pub rows: Rows,
}

/// Plays lots side by side, and gives a sample for each. Of the options it heeds `machine`, `progress` and `stop`.
///
/// ```
/// use guardbreak::scenario::{Plan, Scenario};
/// use guardbreak::sim::{Lot, Record};
///
/// let plan = Plan::new(&Scenario::example("tollgate")?)?;
/// let outcomes = Record { fights: true, ..Record::default() };
/// let samples = guardbreak::study::sample(&plan, Lot::each([0, 2], 100..150), outcomes, &Default::default())?;
/// assert_eq!((samples[1].sums.point, samples[1].rows.outcomes.len()), (2, 50));
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn sample(
    plan: &Plan,
    lots: impl IntoIterator<Item = Lot>,
    record: Record,
    options: &Options,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    sample_each(plan, lots, record, options, |sample| {
        samples.push(sample);
        Ok(())
    })?;
    Ok(samples)
}

/// As [`sample`], but hands on each sample in turn, so that they need not fit in memory together.
pub fn sample_each(
    plan: &Plan,
    lots: impl IntoIterator<Item = Lot>,
    record: Record,
    options: &Options,
    mut take: impl FnMut(Sample) -> Result<()> + Send,
) -> Result<()> {
    let lots: Vec<_> = lots.into_iter().collect();
    let blank = |lot: &Lot| {
        let (point, first) = (lot.point, lot.numbers.start);
        let sums = PointResult { point, first, ..PointResult::default() };
        (lot.fights(), Sample { sums, rows: Rows { point, first, ..Rows::default() } })
    };
    let mut open = lots.iter().map(blank).peekable();
    let mut add = |Wave { points, rows }| {
        let (mut points, mut rows) = (points.into_iter(), rows.into_iter().peekable());
        loop {
            while let Some((_, whole)) = open.next_if(|(fights, sample)| sample.sums.totals.fights == *fights) {
                take(whole)?;
            }
            let Some((piece, (_, sample))) = points.next().zip(open.peek_mut()) else { return Ok(()) };
            sample.sums.merge(&piece);
            let mut next = piece.first;
            while let Some(stint) = rows.next_if(|_| next < piece.lot().numbers.end) {
                next += stint.fights;
                sample.rows.append(stint);
            }
        }
    };
    options.player(plan, record).play(lots.iter().cloned(), &mut add)?;
    add(Wave::default())
}
