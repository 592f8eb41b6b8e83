//! How many fights were of each length.

use super::source::{Point, Source, place_of};
use crate::Result;
use crate::kernels::model::TICKS_PER_SECOND;
use crate::output::column::{Numbers, Texts};
use crate::output::{Columns, Table};

/// One more bin takes all that is longer.
const BINS: usize = 48;

struct Histogram {
    point: Option<u64>,
    /// In ticks.
    width: f64,
    /// Fights won by the first team, by the second, and by neither.
    counts: [[u64; 3]; BINS + 1],
}

impl Histogram {
    /// Its bins are a round number of ticks, and together hold a `long_fight`.
    fn new(point: Option<u64>, long_fight: f64) -> Self {
        let mut widths = (0..7).flat_map(|power| [1, 2, 4, 5].map(|it| f64::from(it * 10_i32.pow(power))));
        let width = widths.find(|width| width * BINS as f64 > long_fight).unwrap_or(1.0);
        Self { point, width, counts: [[0; 3]; _] }
    }

    fn count(&mut self, ticks: f64, ending: usize) {
        self.counts[((ticks / self.width) as usize).min(BINS)][ending] += 1;
    }
}

/// A row for each bin that has fights: of all points together, and if `by_point`, of each.
pub(super) fn table(source: &Source, points: &[Point], by_point: bool) -> Result<Table> {
    // A few stalemates must not squeeze every other fight into one bin.
    let mut long = Vec::from_iter(points.iter().map(|point| point.long_fight).filter(|it| !it.is_nan()));
    long.sort_by(f64::total_cmp);
    let mut all = Histogram::new(None, long.get(long.len() * 9 / 10).copied().unwrap_or_default());
    let each = points.iter().filter(|_| by_point).map(|it| Histogram::new(Some(it.number), it.long_fight));
    let mut each = Vec::from_iter(each);

    for batch in source.batches("fights", &["point", "winner", "ticks"])? {
        let batch = batch?;
        let (numbers, ticks, winners) =
            (Numbers::of(&batch, "point"), Numbers::of(&batch, "ticks"), Texts::of(&batch, "winner"));
        for row in 0..batch.num_rows() {
            let Some(place) = place_of(points, numbers[row] as u64) else { continue };
            let ending = winners.at(row).map_or(2, |winner| usize::from(winner != points[place].first_team));
            each.get_mut(place).into_iter().chain([&mut all]).for_each(|it| it.count(ticks[row], ending));
        }
    }

    let bins = [&all].into_iter().chain(&each).flat_map(|it| (0..=BINS).map(move |bin| (it, bin, it.counts[bin])));
    let rows = Vec::from_iter(bins.filter(|(.., counts)| *counts != [0; 3]));
    let seconds = |of: &Histogram, bins: usize| bins as f64 * of.width / f64::from(TICKS_PER_SECOND);
    Ok(Columns::of(&rows)
        .add("point", "", "Empty for all points together", |row| row.0.point.map(u64::cast_signed))
        .add("from", "seconds", "The bin's least length", |row| seconds(row.0, row.1))
        .add("width", "seconds", "The width of each bin", |row| seconds(row.0, 1))
        .add("open", "", "The bin takes all that is longer too", |row| row.1 == BINS)
        .add("first", "count", "Fights that the first team won", |row| row.2[0])
        .add("second", "count", "Fights that the second team won", |row| row.2[1])
        .add("undecided", "count", "Draws and time-outs", |row| row.2[2])
        .finish())
}
