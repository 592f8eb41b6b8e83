//! A batch's folder, with the sums and checkpoints that let it be resumed, added to and merged.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use super::earlier::{Earlier, Heading, Pace};
use super::goal::Goal;
use super::job::{self, JOB};
use super::journal::{Inputs, JOURNAL, Reader, Writer};
use super::tables;
use crate::Result;
use crate::output::terminal::counted;
use crate::output::{Folder, Layout, Stored, refusal, unwritten};
use crate::sim::{Player, PointResult, Totals};
use crate::study::{Options, film};

/// Each checkpoint ends a file of rows, so they grow rarer: a tenth of the time so far apart, within these bounds.
const SHORTEST_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(300);

pub(super) struct Archive {
    pub folder: Folder,
    journal: Writer,
    /// Reads back the sums of earlier fights, which are at these places for these points, in order.
    earlier: Option<(Reader, VecDeque<(u64, u64)>)>,
    /// The fights in the journal, and the time of those that were played earlier.
    pace: Pace,
    opened: Instant,
    checkpointed: Instant,
    wait: Option<Duration>,
}

impl Archive {
    /// Claims the folder, takes over the fights that were played earlier, and adds those to `totals`.
    pub fn open(
        path: &Path,
        player: &Player,
        goal: &Goal,
        options: &Options,
        own_tables: &[&'static str],
        totals: &mut [Totals],
    ) -> Result<Self> {
        let (plan, failed) = (player.plan, unwritten(path));
        let inputs = Inputs::new(plan, own_tables, player.record, options.tables, options.shard);
        let parts = match &options.parts[..] {
            [] => Vec::new(),
            parts => Earlier::to_merge(parts, inputs.clone(), plan)?,
        };
        let job = options.shard.map(|_| job::pack(plan)).transpose()?;

        let own = own_tables.iter().map(|table| (*table, Layout::File)).chain(film::layout());
        let plain = [JOURNAL].into_iter().chain(job.as_ref().map(|_| JOB)).map(|file| (file, Layout::Plain));
        let mut folder =
            Folder::claim(path, options.tables, &Vec::from_iter(tables::layout(player).chain(own).chain(plain)))?;
        let mut resumed = if options.resume { Earlier::to_resume(&folder, &inputs)? } else { None };

        let mut past = Past { goal, totals, places: Vec::new(), pace: Pace::default() };
        let mut journal = if let Some(mut checkpoint) = resumed.take_if(|earlier| earlier.stored.is_none()) {
            past.take_over(&mut checkpoint, None, path)?;
            folder.go_on()?;
            Writer::reopen(&folder.staged(JOURNAL), checkpoint.journal.place).map_err(&failed)?
        } else {
            folder.start_afresh()?;
            let mut journal = Writer::create(&folder.staged(JOURNAL), &inputs).map_err(&failed)?;
            for earlier in resumed.map(Ok).into_iter().chain(parts.iter().map(|part| Earlier::in_result(part))) {
                let mut earlier = earlier?;
                past.take_over(&mut earlier, Some(&mut journal), path)?;
                earlier.stored.iter().try_for_each(|stored| folder.adopt(stored))?;
            }
            journal
        };
        job.map_or(Ok(()), |job| folder.fill(JOB, &job))?;

        let Past { mut places, pace, .. } = past;
        places.sort_unstable();
        let earlier = if places.is_empty() {
            None
        } else {
            journal.sync().map_err(&failed)?;
            Some((Reader::open(&folder.staged(JOURNAL))?.0, places.into()))
        };
        let now = Instant::now();
        Ok(Self { folder, journal, earlier, pace, opened: now, checkpointed: now, wait: options.checkpoint })
    }

    /// Its fights so far, and the time of those that were played earlier.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Adds to a point's sums those of its earlier fights. Points are asked for in order.
    pub fn recall(&mut self, sums: &mut PointResult) -> Result<()> {
        let Some((reader, places)) = &mut self.earlier else { return Ok(()) };
        while let Some((_, place)) = places.pop_front_if(|(point, _)| *point == sums.point) {
            sums.merge(&reader.sums_at(place)?);
        }
        Ok(())
    }

    pub fn add(&mut self, sums: &[PointResult]) -> Result<()> {
        self.pace.fights += sums.iter().map(|sums| sums.totals.fights).sum::<u64>();
        sums.iter().try_for_each(|sums| self.journal.append(sums)).map_err(unwritten(self.folder.path()))
    }

    /// Call it only when the folder has the rows of just the fights that were added.
    pub fn checkpoint_if_due(&mut self) -> Result<()> {
        let wait = self.wait.unwrap_or((self.opened.elapsed() / 10).clamp(SHORTEST_WAIT, LONGEST_WAIT));
        if self.checkpointed.elapsed() >= wait { self.checkpoint() } else { Ok(()) }
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.journal.sync().map_err(unwritten(self.folder.path()))?;
        self.folder
            .checkpoint(Pace { seconds: self.pace.seconds + self.opened.elapsed().as_secs_f64(), ..self.pace })?;
        self.checkpointed = Instant::now();
        Ok(())
    }

    /// The folder, for the answer. A stopped run never takes the place of a finished one, but ends in a checkpoint.
    pub fn close(mut self, stopped: bool) -> Result<Option<Folder>> {
        let is_stopped = |stored: Stored<Heading>| stored.about.partial.is_some_and(|it| it.stopped);
        if stopped && self.folder.has_result() && !Stored::open(self.folder.path()).is_ok_and(is_stopped) {
            return self.checkpoint().map(|()| None);
        }
        self.journal.sync().map_err(unwritten(self.folder.path()))?;
        Ok(Some(self.folder))
    }
}

/// The earlier fights that have been taken over.
struct Past<'p> {
    goal: &'p Goal,
    /// By point.
    totals: &'p mut [Totals],
    /// Each lot's point, and its place in the journal.
    places: Vec<(u64, u64)>,
    pace: Pace,
}

impl Past<'_> {
    /// Adds the fights that follow, and copies their sums to the folder's `journal` unless they are in it already.
    fn take_over(&mut self, earlier: &mut Earlier, mut journal: Option<&mut Writer>, folder: &Path) -> Result<()> {
        let all = self.pace.fights.saturating_add(earlier.pace.fights);
        while self.pace.fights < all {
            let place = journal.as_ref().map_or(earlier.journal.place, |journal| journal.length);
            let sums = earlier.journal.sums_at(earlier.journal.place)?;
            let (numbers, lot) = (self.goal.numbers(sums.point), sums.lot());
            let known = self.totals.get_mut(lot.point as usize).filter(|it| numbers.start + it.fights == sums.first);
            known.ok_or_else(|| earlier.damage())?.merge(&sums.totals);
            if lot.numbers.end > numbers.end {
                let cause = format!("this has more than {} of a point already", counted(numbers.end, "fight"));
                return Err(refusal(folder, &cause).help("ask for more; or leave out --resume, to replace it"));
            }
            journal.as_mut().map_or(Ok(()), |journal| journal.append(&sums)).map_err(unwritten(folder))?;
            self.places.push((lot.point, place));
            self.pace.fights += lot.fights();
        }
        // A checkpoint's journal may go on past it. A result's rows are all taken, so all its sums must be.
        if self.pace.fights > all || earlier.stored.is_some() && !earlier.journal.is_at_end()? {
            return Err(earlier.damage());
        }
        self.pace.seconds += earlier.pace.seconds;
        Ok(())
    }
}
