//! Plays any fights of a plan, a wave at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::{Machine, Progress, Record, Watch, Wave, wave};
use crate::scenario::Plan;
use crate::{Error, Result};

/// Some consecutive fights of one point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    /// The point's number in the plan, from 0.
    pub point: u64,
    /// The fights' numbers, which may go past [`Plan::fights`].
    pub numbers: Range<u64>,
}

impl Lot {
    /// The same fights of each of some points.
    pub fn each(points: impl IntoIterator<Item = u64>, numbers: Range<u64>) -> impl Iterator<Item = Self> {
        points.into_iter().map(move |point| Self { point, numbers: numbers.clone() })
    }

    /// How many fights it has.
    pub fn fights(&self) -> u64 {
        self.numbers.end.saturating_sub(self.numbers.start)
    }

    /// Takes off its first fights.
    pub(crate) fn take(&mut self, fights: u64) -> Self {
        let start = self.numbers.start;
        self.numbers.start += fights.min(self.fights());
        Self { point: self.point, numbers: start..self.numbers.start }
    }
}

/// What plays a plan's fights, and what it collects.
#[derive(Clone, Copy)]
pub struct Player<'p> {
    /// What is played.
    pub plan: &'p Plan,
    /// Threads and instruction set.
    pub machine: Machine,
    /// What to collect.
    pub record: Record,
    /// What the fights are watched for.
    pub watch: Watch,
    /// Hears how far one call of [`play`](Self::play) has come.
    pub progress: Option<&'p Progress<'p>>,
    /// Ends play when it is set.
    pub stop: Option<&'p AtomicBool>,
}

impl<'p> Player<'p> {
    /// One that nobody follows or stops.
    pub fn new(plan: &'p Plan, machine: Machine, record: Record) -> Self {
        Self { plan, machine, record, watch: Watch::of(plan, record), progress: None, stop: None }
    }

    /// Plays lots. `sink` is given each wave in order, while the next one is being played. A lot may be cut between
    /// waves. After a stop it has been given the first so many fights, and the result is [`Error::stopped`].
    pub fn play(
        &self,
        lots: impl IntoIterator<Item = Lot>,
        mut sink: impl FnMut(Wave) -> Result<()> + Send,
    ) -> Result<()> {
        let mut waiting: VecDeque<_> = lots.into_iter().filter(|lot| lot.fights() > 0).collect();
        if let Some(lot) = waiting.iter().find(|lot| lot.point >= self.plan.points()) {
            return Err(Error::new(format!("there is no point {} among {}", lot.point, self.plan.points())));
        }
        let (all, mut done) = (waiting.iter().map(Lot::fights).sum(), 0);
        self.machine.pool()?.install(|| {
            let mut previous = None;
            while !waiting.is_empty() && !self.is_stopped() {
                let progress = self.progress.map(|progress| move |more| progress(done as f64 + more, all));
                let (sunk, played) = rayon::join(
                    || previous.take().map_or(Ok(()), &mut sink),
                    || wave::play(self, &mut waiting, progress.as_ref().map(|progress| progress as _)),
                );
                let wave = sunk.and(played)?;
                done += wave.points.iter().map(|point| point.totals.fights).sum::<u64>();
                previous = Some(wave).filter(|wave| !wave.points.is_empty());
            }
            previous.map_or(Ok(()), sink)?;
            if waiting.is_empty() { Ok(()) } else { Err(Error::stopped()) }
        })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }
}
