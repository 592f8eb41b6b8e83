//! A run cut into waves, so that memory does not grow with the number of fights.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::observer::Cast;
use super::queue::{Queue, STEPS, Stage, Stint};
use super::worker::{Sums, Worker};
use super::{Lot, MoveKey, MoveTotals, Player, PointResult, Record, Spread, Wave, overcrowded};
use crate::Result;
use crate::kernels::{self, Compiler};
use crate::scenario::Order;

/// Enough fights that the idle lanes at a wave's end cost about 1%.
const FIGHTS: u64 = 1 << 17;
/// A blow makes a row, and a long fight has hundreds.
const FIGHTS_WITH_EVENTS: u64 = 1 << 11;
/// A fight may have thousands.
const FIGHTS_WITH_INCIDENTS: u64 = 1 << 8;
/// Bounds the compiled tables held at once: those of a thousand duels.
const MODELS_COMPILED: u64 = 2048;
/// Bounds memory: threads that would go over it help with the battles that are under way.
const FIGHTERS_AT_ONCE: u64 = 100_000;
/// As many as a thread plays at once.
const LONGEST_STINT: u64 = 64;

impl Player<'_> {
    /// The most fights in a wave.
    pub(crate) fn wave_size(&self) -> u64 {
        let fighters = self.plan.most_fighters() as u64;
        match self.record {
            Record { incidents: true, .. } => FIGHTS_WITH_INCIDENTS * 2 / fighters,
            Record { events: true, .. } => FIGHTS_WITH_EVENTS * 2 / fighters,
            Record { fighters: true, .. } => FIGHTS / fighters,
            _ => FIGHTS,
        }
        .max(1)
    }
}

/// The first so many fights of those that wait.
fn next_lots(player: &Player, waiting: &VecDeque<Lot>) -> Vec<Lot> {
    let (mut room, mut models, mut fighters) = (player.wave_size(), 0, 0);
    let lots = waiting.iter().map_while(|lot| {
        let fits = room > 0 && models < MODELS_COMPILED && fighters < FIGHTERS_AT_ONCE;
        let lot = lot.clone().take(room);
        room -= lot.fights();
        models += player.plan.teams_at(lot.point).iter().map(|team| team.models.len() as u64).sum::<u64>();
        fighters += player.plan.fighters_at(lot.point) as u64;
        fits.then_some(lot)
    });
    lots.collect()
}

/// Plays a wave on the current rayon pool, and takes the fights that it played off the front of `waiting`.
pub(super) fn play(
    player: &Player,
    waiting: &mut VecDeque<Lot>,
    progress: Option<&(dyn Fn(f64) + Sync)>,
) -> Result<Wave> {
    let (plan, threads) = (player.plan, rayon::current_num_threads() as u64);
    let lots = next_lots(player, waiting);
    let stages = compile(player, &lots, threads as usize)?;

    let in_all: u64 = lots.iter().map(Lot::fights).sum();
    let stint_size = (in_all / (8 * threads)).clamp(1, LONGEST_STINT);
    let mut stints = Vec::new();
    for (place, (mut lot, stage)) in lots.iter().cloned().zip(&stages).enumerate() {
        let size = if plan.order_at(lot.point) == Order::Spawn { stint_size } else { 1 };
        while lot.fights() > 0 {
            stints.push(Stint { place, stage, lot: lot.take(size) });
        }
    }
    let steps = AtomicU64::new(0);
    let advance = progress
        .map(|progress| move |more| progress((steps.fetch_add(more, Ordering::Relaxed) + more) as f64 / STEPS as f64));
    let queue = Queue::new(player, stints, advance.as_ref().map(|advance| advance as _));
    let work = |_| {
        let mut worker = Worker::new(player, &queue);
        kernels::play(player.machine.simd, &mut worker);
        worker
    };
    let fighters = lots.iter().map(|lot| plan.fighters_at(lot.point) as u64).max().unwrap_or(1);
    let at_once = threads.min(in_all).min(FIGHTERS_AT_ONCE / fighters).max(1);
    let workers: Vec<_> = (0..at_once as usize).into_par_iter().with_max_len(1).map(work).collect();

    if let Some((point, number)) = workers.iter().filter_map(|worker| worker.overcrowded).min() {
        let teams = plan.teams_at(point).map(|team| team.name.as_str()).join(" against ");
        return Err(overcrowded(&format!("fight {number} of point {point} ({teams})"), plan.order_at(point)));
    }
    if !workers.iter().all(Worker::finished_all_it_began) {
        return Ok(Wave::default());
    }
    let wave = gather(workers, &lots);
    for played in &wave.points {
        waiting[0].take(played.totals.fights);
        waiting.pop_front_if(|lot| lot.fights() == 0);
    }
    Ok(wave)
}

/// Each thread compiles one run of points, since a compiler reuses the tables of models that it has met.
fn compile(player: &Player, lots: &[Lot], threads: usize) -> Result<Vec<Stage>> {
    let stages = lots.par_chunks(lots.len().div_ceil(threads)).flat_map_iter(|share| {
        let mut compiler = Compiler::default();
        share.iter().map(move |lot| {
            let (roster, setup) = player.plan.point(lot.point)?;
            let matchup = compiler.compile(roster.rules(), &setup);
            Ok(Stage { matchup, cast: player.watch.is_on().then(|| Cast::new(roster, setup)) })
        })
    });
    // Collected before the first error is picked, so that it does not depend on the threads.
    stages.collect::<Vec<_>>().into_iter().collect()
}

fn gather(workers: Vec<Worker>, lots: &[Lot]) -> Wave {
    let (mut sums, mut rows) = (Vec::new(), Vec::new());
    for worker in workers {
        sums.extend(worker.sums);
        rows.extend(worker.rows);
    }
    sums.sort_unstable_by_key(|sums| sums.place);
    rows.sort_unstable_by_key(|(place, rows)| (*place, rows.first));
    let rows = rows.into_par_iter().map(|(_, mut rows)| {
        rows.events.sort_by_key(|event| event.fight);
        rows.incidents.sort_by_key(|(fight, _)| *fight);
        rows
    });
    let points = sums.par_chunk_by(|a, b| a.place == b.place).map(|parts| point_result(parts, &lots[parts[0].place]));
    Wave { points: points.collect(), rows: rows.collect() }
}

fn point_result(parts: &[Sums], lot: &Lot) -> PointResult {
    let spread = parts.par_iter().map(|part| Spread::of(&part.ends)).reduce_with(|mut all, part| {
        all.merge(&part);
        all
    });
    let (point, first, spread) = (lot.point, lot.numbers.start, spread.unwrap_or_default());
    let mut result = PointResult { point, first, spread, ..PointResult::default() };
    for part in parts {
        result.totals.merge(&part.totals);
        result.merge_groups(&part.groups);
        for (made, totals) in part.matchup.kinds_of_move().iter().zip(&part.moves) {
            if *totals != MoveTotals::default() {
                let key = MoveKey { team: made.member.team, model: made.model, anim: made.anim };
                result.moves.entry(key).or_default().merge(totals);
            }
        }
        part.effects.iter().for_each(|(key, count)| *result.effects.entry(*key).or_default() += count);
        if let Some(seen) = &part.observed {
            for (group, ledger) in seen.cast.groups.iter().zip(&seen.ledgers) {
                result.ledgers.entry(*group).or_default().merge(ledger);
            }
            result.merge_alive(&seen.alive);
            seen.timeline.iter().for_each(|timeline| result.timeline.merge(timeline));
        }
    }
    result
}
