//! Puts played fights in order, wherever they were played, and says which are still to come.

use std::collections::BTreeMap;

use super::chunk::Chunk;
use super::goal::Goal;
use super::tables::Tables;
use crate::Result;
use crate::sim::{Lot, PointResult, Totals};

pub(super) struct Collector<'c> {
    pub goal: Goal,
    /// By point, of all fights that have come in.
    totals: Vec<Totals>,
    /// The first point that is not finished, as far as its fights are in the tables.
    open: PointResult,
    /// Chunks that came before their turn, by their first point and number.
    early: BTreeMap<(u64, u64), Chunk>,
    tables: Tables<'c>,
}

impl<'c> Collector<'c> {
    /// `totals` are those of the fights that the tables' folder has already.
    pub fn new(goal: Goal, totals: Vec<Totals>, tables: Tables<'c>) -> Result<Self> {
        let mut collector = Self { goal, totals, open: PointResult::default(), early: BTreeMap::new(), tables };
        collector.open = collector.begin(0)?;
        collector.close_finished()?;
        Ok(collector)
    }

    /// The fights to play next, of at most `window` points. There are none when the goal is reached.
    pub fn round(&self, window: u64) -> Vec<Lot> {
        self.ahead(window).filter_map(|(point, totals)| self.goal.next(point, totals)).collect()
    }

    /// How many fights are still to come: with a precision, a guess from the points so far.
    pub fn to_come(&self, window: u64) -> u64 {
        let Some(precision) = self.goal.precision() else {
            return self.goal.planned().unwrap_or(0) - self.totals.iter().map(|it| it.fights).sum::<u64>();
        };
        let (points, expected, played) = self.ahead(window).fold((0, 0, 0), |(points, expected, played), (_, it)| {
            (points + 1, expected + precision.expected(it), played + it.fights)
        });
        let begun = self.open.point + points;
        expected - played + (self.tables.fights() + expected) / begun * (self.totals.len() as u64 - begun)
    }

    fn ahead(&self, window: u64) -> impl Iterator<Item = (u64, &Totals)> {
        (self.open.point..).zip(&self.totals[self.open.point as usize..]).take(window as usize)
    }

    pub fn add(&mut self, chunk: Chunk) -> Result<()> {
        chunk.sums.iter().for_each(|sums| self.totals[sums.point as usize].merge(&sums.totals));
        self.early.insert((chunk.sums[0].point, chunk.sums[0].first), chunk);
        while self.take_next()? {}
        self.tables.checkpoint_if_due()
    }

    fn take_next(&mut self) -> Result<bool> {
        let next = (self.open.point, self.open.lot().numbers.end);
        let Some(Chunk { sums, rows }) = self.early.remove(&next) else { return Ok(false) };
        self.tables.add_fights(&sums, rows)?;
        for sums in sums {
            self.open.merge(&sums);
            self.close_finished()?;
        }
        Ok(true)
    }

    fn is_over(&self) -> bool {
        self.open.point == self.totals.len() as u64
    }

    fn close_finished(&mut self) -> Result<()> {
        while !self.is_over() && self.goal.next(self.open.point, &self.open.totals).is_none() {
            self.close()?;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let next = self.begin(self.open.point + 1)?;
        let closed = std::mem::replace(&mut self.open, next);
        self.totals[closed.point as usize] = closed.totals;
        self.tables.add_point(closed)
    }

    fn begin(&mut self, point: u64) -> Result<PointResult> {
        let mut sums = PointResult { point, first: self.goal.numbers(point).start, ..PointResult::default() };
        sums.totals.sequential = self.goal.precision().is_some();
        self.tables.recall(&mut sums)?;
        Ok(sums)
    }

    /// Ends every point where it is. What came early counts only if it has no rows, which must stay in order.
    pub fn finish(mut self, has_rows: bool) -> Result<(Vec<Totals>, Tables<'c>)> {
        if has_rows {
            self.early.clear();
        }
        while !self.is_over() {
            if !self.take_next()? {
                self.close()?;
            }
        }
        Ok((self.totals, self.tables))
    }
}
