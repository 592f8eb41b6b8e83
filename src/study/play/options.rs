//! How to play and what to keep.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::output::{Table, TableFormat};
use crate::scenario::Plan;
use crate::sim::{Machine, Player, Progress, Record};
use crate::study::{Cluster, Shard};
use crate::{Error, Result};

/// Takes the next rows of a named table.
pub type Sink<'s> = dyn Fn(&'static str, Table) -> Result<()> + Sync + 's;

/// How to play and what to keep. None of it changes a fight.
#[derive(Clone, Default)]
pub struct Options<'o> {
    /// Threads and instruction set.
    pub machine: Machine,
    /// Tables to make besides the summary. They go to [`Results::tables`](crate::study::Results::tables), or to the folder if
    /// there is one.
    pub record: Record,
    /// Keeps the moves of the most even point, in [`Results::closest`](crate::study::Results::closest).
    pub explain: bool,
    /// The result folder. It always gets the moves, the effects and the fights.
    pub out: Option<PathBuf>,
    /// How the folder's tables are stored.
    pub tables: TableFormat,
    /// Hears how far the run has come.
    pub progress: Option<&'o Progress<'o>>,
    /// Set it from any thread to end play. `run` and `matrix` then give what they have, marked as partial. Other
    /// studies give [`Error::stopped`].
    pub stop: Option<&'o AtomicBool>,
    /// Takes the recorded `fights`, `fighters`, `events` and `incidents` in order, in place of keeping them in memory.
    pub sink: Option<&'o Sink<'o>>,
    /// For `run` and `matrix`: plays only this part.
    pub shard: Option<Shard>,
    /// For `run` and `matrix`: keeps the fights that the folder has of this run, and plays only the rest.
    pub resume: bool,
    /// The time between the folder's checkpoints. Unset, it grows from 3 seconds to 5 minutes.
    pub checkpoint: Option<Duration>,
    /// For `run` and `matrix`: takes the fights from these folders of shards. [`merge`](crate::study::merge) sets it.
    pub parts: Vec<PathBuf>,
    /// For `run` and `matrix`: plays the fights there.
    pub cluster: Option<&'o dyn Cluster>,
}

impl<'o> Options<'o> {
    /// Gives [`Error::stopped`] once [`stop`](Self::stop) is set.
    pub fn unless_stopped(&self) -> Result<()> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) { Err(Error::stopped()) } else { Ok(()) }
    }

    /// What plays a plan with this machine, progress and stop.
    pub fn player(&self, plan: &'o Plan, record: Record) -> Player<'o> {
        Player { progress: self.progress, stop: self.stop, ..Player::new(plan, self.machine, record) }
    }
}
