//! Plays a plan for `run` and `matrix`, and keeps or stores what comes of it.
//!
//! A [`Goal`] says which fights are wanted. They are played in rounds, here or on a [`Cluster`], unless the folder's
//! [`Archive`] has them from earlier. The [`Collector`] puts them in order, so every way gives the same [`Tables`].

mod archive;
mod chunk;
mod cluster;
mod collector;
mod earlier;
mod goal;
mod job;
mod journal;
mod merge;
mod partial;
mod results;
mod seal;
mod shard;
mod tables;

use std::time::Instant;

pub use cluster::{Cluster, play_shard};
pub(super) use earlier::Entrants;
pub use merge::merge;
pub use partial::Partial;
pub(super) use results::facts;
pub use results::{Results, RunFacts};
pub use shard::Shard;

use self::archive::Archive;
use self::chunk::Chunk;
use self::cluster::Remote;
use self::collector::Collector;
use self::goal::Goal;
use self::tables::{Tabled, Tables};
use super::film::highlights;
use super::{Answer, Options};
use crate::output::{Folder, flagged};
use crate::scenario::Plan;
use crate::sim::{Lot, Player, Record, Totals};
use crate::{Error, Result};

/// A played batch's folder, if it has one, which still takes the command's own tables.
pub(super) struct Store(Option<Folder>);

/// Plays every fight. `own_tables` are those that the command's answer adds.
pub(super) fn play(plan: Plan, options: &Options, own_tables: &[&'static str]) -> Result<(Results, Store)> {
    let started = Instant::now();
    let goal = Goal::new(&plan, options.shard)?;
    options.check_folder(&plan.scenario().sources)?;
    let mut record = options.record;
    if options.out.is_some() {
        record = Record { moves: true, effects: true, fights: true, ..record };
    } else if options.resume || !options.parts.is_empty() {
        return Err(Error::new("to resume or to merge needs a folder").help("add --out FOLDER"));
    }
    let player = options.player(&plan, Record { moves: record.moves || options.explain, ..record });

    let mut totals = vec![Totals::default(); plan.points() as usize];
    let open = |path| Archive::open(path, &player, &goal, options, own_tables, &mut totals);
    let archive = options.out.as_deref().map(open).transpose()?;
    let earlier = archive.as_ref().map(Archive::pace).unwrap_or_default();
    let mut collector = Collector::new(goal.clone(), totals, Tables::new(&player, record, options, archive))?;
    let stopped = match play_rounds(player, options.cluster, &mut collector) {
        Err(error) if error.is_stopped() => !collector.round(1).is_empty(),
        played => played.map(|()| false)?,
    };
    let (totals, tables) = collector.finish(record.has_rows())?;
    let Tabled { mut summary, kept: mut tables, groups, closest, archive } = tables.finish()?;
    let folder = archive.map(|archive| archive.close(stopped)).transpose()?.flatten();

    let mut run = facts(&plan, options.machine, &totals, started);
    run.seconds += earlier.seconds;
    let partial = Partial {
        shard: options.shard,
        stopped,
        fights: run.fights,
        planned: goal.planned(),
        stored: folder.is_some(),
    };
    let partial = Some(partial).filter(|it| it.stopped || it.shard.is_some());
    if partial.is_some() {
        summary = flagged(&summary, "partial", "The result lacks fights: it is a shard, or was stopped");
    }
    let unreached = goal.precision().filter(|_| !stopped).and_then(|precision| precision.caveat(&totals));
    let results = Results {
        summary,
        mechanisms: tables.remove("mechanisms"),
        budget: tables.remove("budget"),
        timeline: tables.remove("timeline"),
        watch: player.watch,
        notes: unreached.into_iter().chain(plan.notes().iter().cloned()).collect(),
        tables,
        closest,
        run,
        partial,
        earlier: earlier.fights,
        totals,
        groups,
        plan,
    };
    Ok((results, Store(folder)))
}

fn play_rounds(player: Player, cluster: Option<&dyn Cluster>, collector: &mut Collector) -> Result<()> {
    let remote = cluster.map(|cluster| Remote::new(cluster, player.plan)).transpose()?;
    let window = collector.goal.window(&player, cluster.map_or(player.machine.threads, Cluster::threads));
    let (apart, mut done) = (collector.goal.precision().is_some(), 0);
    loop {
        let lots = collector.round(window);
        if lots.is_empty() {
            return Ok(());
        }
        let progress = player.progress.map(|progress| {
            let all = done + collector.to_come(window);
            move |more, _| progress(done as f64 + more, all)
        });
        let player = Player { progress: progress.as_ref().map(|progress| progress as _), ..player };
        done += match &remote {
            Some(remote) => remote.play(&player, lots, collector)?,
            None => {
                let fights = lots.iter().map(Lot::fights).sum();
                player.play(lots, |wave| Chunk::of(wave, apart).into_iter().try_for_each(|it| collector.add(it)))?;
                fights
            }
        };
    }
}

impl Store {
    /// Completes the folder with the command's answer, and with replays unless it lacks fights.
    pub fn finish(self, results: &Results, options: &Options, answer: impl FnOnce() -> Answer) -> Result<()> {
        let Some(mut folder) = self.0 else { return Ok(()) };
        let films = results.partial.is_none().then(|| highlights(results, &folder.written()?, options));
        // A stop that comes now should not cost the fights.
        let films = films.filter(|films| !films.as_ref().is_err_and(Error::is_stopped)).transpose()?;
        answer().with_films(films.unwrap_or_default()).complete(folder)
    }
}
