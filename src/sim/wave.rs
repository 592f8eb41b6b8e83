//! A run cut into waves, so that memory does not grow with the number of fights.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::observer::Cast;
use super::worker::{Queue, STEPS, Stage, Stint, Sums, Worker};
use super::{MoveKey, MoveTotals, PointResult, Progress, Record, Watch, Wave};
use crate::kernels::{self, Compiler, Simd};
use crate::scenario::{LARGEST_BRAWL, Plan};
use crate::{Error, Result};

/// Enough fights that the idle lanes at a wave's end cost about 1%.
const FIGHTS: u64 = 1 << 17;
/// A blow makes a row, and a long fight has hundreds.
const FIGHTS_WITH_EVENTS: u64 = 1 << 11;
/// A fight may have thousands.
const FIGHTS_WITH_INCIDENTS: u64 = 1 << 8;
/// Bounds the compiled tables held at once: a thousand duels.
const FIGHTERS_COMPILED: u64 = 2048;
/// Bounds memory: threads that would go over it help with the battles that are under way.
const FIGHTERS_AT_ONCE: u64 = 100_000;
/// As many as a thread plays at once.
const LONGEST_STINT: u64 = 64;

/// The same fight numbers of some consecutive points.
pub(super) struct Span {
    pub points: Range<u64>,
    pub numbers: Range<u64>,
}

/// Waves of whole points, or of parts of one point where a point is larger than a wave.
pub(super) fn spans(plan: &Plan, record: Record) -> impl Iterator<Item = Span> + use<> {
    let (points, fights, fighters) = (plan.points(), plan.fights(), plan.most_fighters() as u64);
    let size = match record {
        Record { incidents: true, .. } => FIGHTS_WITH_INCIDENTS * 2 / fighters,
        Record { events: true, .. } => FIGHTS_WITH_EVENTS * 2 / fighters,
        Record { fighters: true, .. } => FIGHTS / fighters,
        _ => FIGHTS,
    }
    .max(1);
    // A battle has many fighters, but few models.
    let compiled = FIGHTERS_COMPILED / fighters.min(LARGEST_BRAWL as u64);
    let points_at_once = (size / fights).min(compiled).min(FIGHTERS_AT_ONCE / fighters).max(1);
    pieces(0..points, points_at_once).flat_map(move |points| {
        let even_size = fights.div_ceil(fights.div_ceil(size));
        pieces(0..fights, even_size).map(move |numbers| Span { points: points.clone(), numbers })
    })
}

fn pieces(whole: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = whole.end;
    whole.step_by(size as usize).map(move |start| start..end.min(start + size))
}

/// Plays a wave on the current rayon pool. Its points' sums cover the span's fights only.
pub(super) fn play(
    plan: &Plan,
    span: &Span,
    simd: Simd,
    record: Record,
    watch: Watch,
    progress: Option<&Progress>,
) -> Result<Wave> {
    let threads = rayon::current_num_threads() as u64;
    let stages = compile(plan, span.points.clone(), watch, threads)?;

    let in_all = stages.len() as u64 * (span.numbers.end - span.numbers.start);
    let stint_size = (in_all / (8 * threads)).clamp(1, LONGEST_STINT);
    let stints = span.points.clone().zip(&stages).flat_map(|(point, stage)| {
        pieces(span.numbers.clone(), stint_size).map(move |numbers| Stint { point, stage, numbers })
    });
    let (before, steps) = (span.points.start * plan.fights() + span.numbers.start, AtomicU64::new(0));
    let advance = progress.map(|progress| {
        move |more| {
            let done = steps.fetch_add(more, Ordering::Relaxed) + more;
            progress(before as f64 + done as f64 / STEPS as f64, plan.points() * plan.fights());
        }
    });
    let advance = advance.as_ref().map(|advance| advance as _);
    let queue = Queue { stints: stints.collect(), next: AtomicUsize::new(0), advance };
    let work = |_| {
        let mut worker = Worker::new(plan, record, watch, &queue);
        kernels::play(simd, &mut worker);
        worker
    };
    let fighters = span.points.clone().map(|point| plan.fighters_at(point) as u64).max().unwrap_or(1);
    let at_once = threads.min(in_all).min(FIGHTERS_AT_ONCE / fighters).max(1);
    let workers: Vec<_> = (0..at_once as usize).into_par_iter().with_max_len(1).map(work).collect();

    if let Some((point, number)) = workers.iter().filter_map(|worker| worker.overcrowded).min() {
        let teams = plan.teams_at(point).map(|team| team.name.as_str()).join(" against ");
        let most = plan.order_at(point).most_entities();
        let cause = format!("fight {number} of point {point} ({teams}) has over {most} entities at once");
        return Err(Error::new(cause).help("look for a model that spawns others without end, and give it a `lifespan`"));
    }
    Ok(gather(workers))
}

/// Each thread compiles one run of points, since a compiler reuses the tables of models that it has met.
fn compile(plan: &Plan, points: Range<u64>, watch: Watch, threads: u64) -> Result<Vec<Stage>> {
    let shares: Vec<_> = pieces(points.clone(), (points.end - points.start).div_ceil(threads)).collect();
    let compile_share = |share: Range<u64>| {
        let mut compiler = Compiler::default();
        share.map(move |point| {
            let (roster, setup) = plan.point(point)?;
            let matchup = compiler.compile(roster.rules(), &setup);
            Ok(Stage { matchup, cast: watch.is_on().then(|| Cast::new(roster, setup)) })
        })
    };
    // Collected before the first error is picked, so that it does not depend on the threads.
    shares.into_par_iter().flat_map_iter(compile_share).collect::<Vec<_>>().into_iter().collect()
}

fn gather(workers: Vec<Worker>) -> Wave {
    let (mut sums, mut rows) = (Vec::new(), Vec::new());
    for worker in workers {
        sums.extend(worker.sums);
        rows.extend(worker.rows);
    }
    sums.sort_unstable_by_key(|sums| sums.point);
    rows.sort_unstable_by_key(|rows| (rows.point, rows.first));
    rows.par_iter_mut().for_each(|rows| {
        rows.events.sort_by_key(|event| event.fight);
        rows.incidents.sort_by_key(|(fight, _)| *fight);
    });
    Wave { points: sums.par_chunk_by(|a, b| a.point == b.point).map(point_result).collect(), rows }
}

fn point_result(parts: &[Sums]) -> PointResult {
    let mut result = PointResult { point: parts[0].point, ..PointResult::default() };
    for part in parts {
        result.totals.merge(&part.totals);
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
