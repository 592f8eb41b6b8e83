//! A batch's tables as they grow, in memory or in its folder.

use std::collections::BTreeMap;

use arrow_select::coalesce::BatchCoalescer;
use arrow_select::concat::concat_batches;

use super::archive::Archive;
use super::chunk::{ChunkRows, by_fight};
use crate::output::{self, Layout, Names, Table};
use crate::sim::{GROUPS, Player, PointResult, Record, Watch};
use crate::study::run::{budget, summary};
use crate::study::{Options, Sink, by_evenness};
use crate::{Error, Result};

/// Finished points are turned into rows, and their histograms let go, once there are so many or they have so many fights.
const POINTS_IN_A_BATCH: usize = 1024;
const FIGHTS_IN_A_BATCH: u64 = 1 << 17;

type ByPoint = fn(&mut Names, &[PointResult]) -> Table;

/// Each table that is made from finished points, and whether it stays in memory even when there is a folder.
fn by_point(watch: Watch, record: Record) -> impl Iterator<Item = (&'static str, ByPoint, bool)> {
    let all: [(_, _, ByPoint, _); _] = [
        (true, "summary", summary, true),
        (!watch.mechanisms.is_empty(), "mechanisms", output::mechanisms, true),
        (watch.census, "budget", budget, true),
        (watch.timeline, "timeline", output::course, true),
        (record.moves, "moves", output::moves, false),
        (record.effects, "effects", output::effects, false),
    ];
    all.into_iter().filter_map(|(wanted, table, make, stays)| wanted.then_some((table, make, stays)))
}

/// How a player's tables lie in a folder.
pub(super) fn layout(player: &Player) -> impl Iterator<Item = (&'static str, Layout)> + use<> {
    let single_files = by_point(player.watch, player.record).map(|(table, ..)| (table, Layout::File));
    single_files.chain(by_fight(player.record).map(|(table, _)| (table, Layout::Parts)))
}

pub(super) struct Tables<'t> {
    names: Names<'t>,
    record: Record,
    sink: Option<&'t Sink<'t>>,
    archive: Option<Archive>,
    /// Finished points that have no rows yet.
    finished: Vec<PointResult>,
    /// The fights of all finished points, and of those that have rows.
    fights: u64,
    tabled_fights: u64,
    kept: BTreeMap<&'static str, Vec<Table>>,
    /// Its size is known, so its rows go straight into place and are never held twice.
    summary: BatchCoalescer,
    groups: Vec<[[u64; 2]; GROUPS]>,
    closest: Option<PointResult>,
}

/// What [`Tables`] come to.
pub(super) struct Tabled {
    pub summary: Table,
    pub kept: BTreeMap<&'static str, Table>,
    pub groups: Vec<[[u64; 2]; GROUPS]>,
    pub closest: PointResult,
    pub archive: Option<Archive>,
}

impl<'t> Tables<'t> {
    pub fn new(player: &Player<'t>, record: Record, options: &Options<'t>, archive: Option<Archive>) -> Self {
        let (mut names, sink) = (Names::new(player.plan, player.watch), options.sink);
        let summary = BatchCoalescer::new(summary(&mut names, &[]).schema(), 2 * player.plan.points() as usize);
        let (finished, kept, groups) = Default::default();
        Self {
            names,
            record,
            sink,
            archive,
            finished,
            fights: 0,
            tabled_fights: 0,
            kept,
            summary,
            groups,
            closest: None,
        }
    }

    /// The fights of all finished points.
    pub fn fights(&self) -> u64 {
        self.fights
    }

    /// Adds to a point's sums those that its folder has from earlier. Points are asked for in order.
    pub fn recall(&mut self, sums: &mut PointResult) -> Result<()> {
        self.archive.as_mut().map_or(Ok(()), |archive| archive.recall(sums))
    }

    pub fn add_fights(&mut self, sums: &[PointResult], rows: ChunkRows) -> Result<()> {
        self.archive.as_mut().map_or(Ok(()), |archive| archive.add(sums))?;
        rows.tabulate(&mut self.names, self.record, |table, rows| {
            match (&mut self.archive, self.sink) {
                (Some(archive), _) => archive.folder.write(table, &rows)?,
                (None, Some(sink)) => sink(table, rows)?,
                (None, None) => self.kept.entry(table).or_default().push(rows),
            }
            Ok(())
        })
    }

    pub fn checkpoint_if_due(&mut self) -> Result<()> {
        self.archive.as_mut().map_or(Ok(()), Archive::checkpoint_if_due)
    }

    /// Takes each point in order. One without fights has no rows.
    pub fn add_point(&mut self, point: PointResult) -> Result<()> {
        if self.record.groups {
            self.groups.push(point.groups.first_chunk().copied().unwrap_or_default());
        }
        if point.totals.fights == 0 {
            return Ok(());
        }
        self.fights += point.totals.fights;
        self.finished.push(point);
        let is_full = self.finished.len() >= POINTS_IN_A_BATCH || self.fights - self.tabled_fights >= FIGHTS_IN_A_BATCH;
        if is_full { self.tabulate() } else { Ok(()) }
    }

    fn tabulate(&mut self) -> Result<()> {
        for (table, make, stays) in by_point(self.names.watch, self.record).filter(|_| !self.finished.is_empty()) {
            let rows = make(&mut self.names, &self.finished);
            match self.archive.as_mut().filter(|_| !stays) {
                Some(archive) => archive.folder.write(table, &rows)?,
                None if table == "summary" => self.summary.push_batch(rows).map_err(too_long)?,
                None => self.kept.entry(table).or_default().push(rows),
            }
        }
        let candidates = self.closest.take().into_iter().chain(self.finished.drain(..));
        self.closest = candidates.min_by(|a, b| by_evenness(&a.totals, &b.totals));
        self.tabled_fights = self.fights;
        Ok(())
    }

    /// Gives [`Error::stopped`] if no fight was played.
    pub fn finish(mut self) -> Result<Tabled> {
        self.tabulate()?;
        let joined = |parts: Vec<Table>| concat_batches(parts[0].schema_ref(), &parts).map_err(too_long);
        let kept = self.kept.into_iter().map(|(table, parts)| Ok((table, joined(parts)?))).collect::<Result<_>>()?;
        self.summary.finish_buffered_batch().map_err(too_long)?;
        let (summary, closest) = self.summary.next_completed_batch().zip(self.closest).ok_or_else(Error::stopped)?;
        Ok(Tabled { summary, kept, groups: self.groups, closest, archive: self.archive })
    }
}

fn too_long(cause: arrow_schema::ArrowError) -> Error {
    Error::new(format!("the rows do not fit one table: {cause}")).help("write them to a folder")
}
