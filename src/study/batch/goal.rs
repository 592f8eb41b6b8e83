//! Which fights a batch is to play.

use std::ops::Range;

use super::Shard;
use crate::output::terminal::counted;
use crate::scenario::Plan;
use crate::sim::{Lot, Player, Totals};
use crate::study::Precision;
use crate::{Error, Result};

/// Without rows, the points that seek a precision side by side have about this many waves of fights.
const WAVES_IN_A_WINDOW: u64 = 16;
/// A wave holds no more.
const POINTS_IN_A_WINDOW: u64 = 1024;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// `each` for every point, as far as they lie in a `stretch` of all points' fights lined up.
    Fights {
        each: u64,
        stretch: Range<u64>,
    },
    Precision(Precision),
}

impl Goal {
    pub fn new(plan: &Plan, shard: Option<Shard>) -> Result<Self> {
        let (each, all) = (plan.fights(), plan.fights() * plan.points());
        match (plan.scenario().precision, shard) {
            (Some(points), None) => Precision::new(points).map(Self::Precision),
            (Some(_), Some(_)) => Err(Error::new("a shard cannot seek a precision, for it sees only its own fights")
                .help("give --fights; or run it whole, or on a Dask cluster")),
            (None, Some(shard)) if u64::from(shard.parts()) > all => {
                Err(Error::new(format!("{} cannot be cut into {} shards", counted(all, "fight"), shard.parts())))
            }
            (None, shard) => Ok(Self::Fights { each, stretch: shard.map_or(0..all, |shard| shard.of(all)) }),
        }
    }

    /// The numbers that a point's fights may have.
    pub fn numbers(&self, point: u64) -> Range<u64> {
        let Self::Fights { each, stretch } = self else { return 0..u64::MAX };
        let within = |place: u64| place.saturating_sub(point * each).min(*each);
        within(stretch.start)..within(stretch.end)
    }

    /// What a point with these totals plays next, unless it is finished.
    pub fn next(&self, point: u64, totals: &Totals) -> Option<Lot> {
        let Range { start, end } = self.numbers(point);
        let end = if let Self::Precision(precision) = self { precision.next(totals)? } else { end };
        Some(Lot { point, numbers: start + totals.fights..end }).filter(|lot| lot.fights() > 0)
    }

    /// How many fights there are, if that is known beforehand.
    pub fn planned(&self) -> Option<u64> {
        if let Self::Fights { stretch, .. } = self { Some(stretch.end - stretch.start) } else { None }
    }

    pub fn precision(&self) -> Option<Precision> {
        if let Self::Precision(precision) = self { Some(*precision) } else { None }
    }

    /// How many points are played side by side. With a precision, what the later ones give waits in memory for its turn.
    pub fn window(&self, player: &Player, threads: usize) -> u64 {
        let Self::Precision(precision) = self else { return player.plan.points() };
        let waves = if player.record.has_rows() { 1 } else { WAVES_IN_A_WINDOW };
        let fights = player.wave_size() * 2 / player.plan.most_fighters() as u64;
        let points = (fights / precision.expected(&Totals::default())).max(1) * waves;
        points.min(POINTS_IN_A_WINDOW) * (threads as u64 / 4).clamp(1, 8)
    }
}
