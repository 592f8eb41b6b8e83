//! The search: a survey of the whole range, steps along measured slopes, and races among the promising.
//!
//! Nothing here takes a response to be smooth or monotonic. Slopes only propose candidates; fights decide.

use super::problem::{Levels, Problem};
use super::slopes;
use super::trials::Trials;
use crate::Result;
use crate::scenario::sampling::sobol;
use crate::study::Confidence;

/// Up to this many candidates are all tried.
const EXHAUSTIVE: usize = 256;
/// The survey of a larger range has about this many on its axes, and half as many between them.
const SURVEYED: usize = 128;
/// A round of a race plays about this many fights, to fill the lanes of all threads, unless the race is short.
const ROUND: u64 = 4096;
/// Each race: the part of an answer's fights that its winner gets, and how many times that it may spend.
const RACES: [(u64, u64); 4] = [(64, 16), (16, 12), (4, 6), (1, 3)];
/// The same for one more, if they end with nobody on target.
const LAST_CHANCE: u64 = 3;
/// Candidates share their draws, and so their bad luck. In that race they are forgiven one more standard error of it.
const FORGIVEN: f64 = 1.0;
/// About how many times an answer's fights a search takes.
pub(super) const EFFORT: u64 = 9;

/// Who goes first among those that could be on target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prefer {
    Smallest,
    Likeliest,
}

/// The smallest change that reaches all goals, or else the nearest to them.
pub(super) fn search(trials: &mut Trials) -> Result<usize> {
    let Problem { axes, fights, .. } = trials.problem;
    let home = trials.enter(axes.iter().map(|axis| axis.home).collect());
    let all = axes.iter().try_fold(1, |count: usize, axis| count.checked_mul(axis.levels.len()));
    let exhaustive = all.filter(|count| *count <= EXHAUSTIVE);
    propose(trials, exhaustive.map_or_else(|| survey(trials.problem), |count| grid(trials.problem, count)))?;
    let Some(&(mut leader)) = ranked(trials, |_| -1.0).first() else {
        return Err(trials.refusal.take().expect("only a refused candidate has no rank"));
    };
    if exhaustive.is_none() && axes.len() > 1 {
        let starts = if leader == home || trials.candidates[home].refused { vec![leader] } else { vec![home, leader] };
        starts.into_iter().try_for_each(|start| slopes::descend(trials, start))?;
    }
    for (part, times) in RACES {
        if exhaustive.is_none() {
            propose(trials, neighbours(trials.problem, &trials.candidates[leader].levels))?;
        }
        leader = race(trials, (fights / part).max(first_fights(trials.problem)), times, Prefer::Smallest)?;
    }
    if trials.miss(leader, 0.0) > 0.0 {
        leader = race(trials, *fights, LAST_CHANCE, Prefer::Likeliest)?;
    }

    // Where nothing gets there, a larger change must be clearly nearer than a smaller one.
    let z = Confidence::USUAL.z();
    if trials.miss(leader, 2.0 * z) > 0.0 {
        trials.play(&[(home, *fights)])?;
        let as_near = |it: &usize| trials.fights(*it) >= *fights && trials.miss(*it, z) <= trials.miss(leader, 0.0);
        let size = |it: &usize| trials.candidates[*it].size;
        let rivals = ranked(trials, |_| 0.0).into_iter().filter(as_near);
        return Ok(rivals.min_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(leader));
    }
    Ok(leader)
}

/// With one path and one goal: the neighbouring levels nearest to the game's own between which the figure passes from
/// one side of its aim to the other, each with its figure.
pub(super) fn jump(trials: &mut Trials) -> Result<Option<[(f64, f64); 2]>> {
    let Problem { axes, goals, fights, .. } = trials.problem;
    let ([axis], [goal]) = (&axes[..], &goals[..]) else { return Ok(None) };
    let figures = |trials: &Trials, ends: [usize; 2]| {
        let [a, b] = ends.map(|end| trials.estimate(end, 0).map(|it| it.value));
        a.zip(b).filter(|(a, b)| a.min(*b) < goal.aim.low && a.max(*b) > goal.aim.high)
    };
    let mut steps = Vec::from_iter((0..axis.last()).filter(|_| !axis.is_choice));
    steps.sort_by_key(|level| level.abs_diff(axis.home));
    let steps =
        steps.into_iter().filter_map(|level| Some((level, [trials.find(&[level])?, trials.find(&[level + 1])?])));
    // Most candidates have had few fights, so what looks like a jump is looked at again.
    for (level, ends) in Vec::from_iter(steps.filter(|(_, ends)| figures(trials, *ends).is_some()).take(4)) {
        trials.play(&ends.map(|end| (end, fights.div_ceil(16) * 2)))?;
        if let Some((below, above)) = figures(trials, ends) {
            return Ok(Some([(axis.levels[level].number, below), (axis.levels[level + 1].number, above)]));
        }
    }
    Ok(None)
}

/// The fights of a new candidate: an even number, so that each team starts as often on either side.
pub(super) fn first_fights(problem: &Problem) -> u64 {
    (problem.fights / 256).max(64).min(problem.fights.div_ceil(8)).next_multiple_of(2).min(problem.fights)
}

fn propose(trials: &mut Trials, all: Vec<Levels>) -> Result<()> {
    let fights = first_fights(trials.problem);
    let wanted = Vec::from_iter(all.into_iter().map(|levels| (trials.enter(levels), fights)));
    trials.play(&wanted)
}

fn grid(problem: &Problem, count: usize) -> Vec<Levels> {
    let levels = |mut index: usize| {
        let digit = |base: usize| {
            let level = index % base;
            index /= base;
            level
        };
        problem.axes.iter().map(|axis| axis.levels.len()).map(digit).collect()
    };
    (0..count).map(levels).collect()
}

/// The game as it is, its neighbours, each axis moved alone from end to end, and points spread over all axes at once.
fn survey(problem @ Problem { axes, .. }: &Problem) -> Vec<Levels> {
    let home = Vec::from_iter(axes.iter().map(|axis| axis.home));
    let steps = (SURVEYED / axes.len()).max(4);
    let alone = axes.iter().enumerate().flat_map(|(index, axis)| {
        let home = &home;
        (0..=steps).map(move |step| moved(home, index, step * axis.last() / steps))
    });
    let spread = (0..if axes.len() > 1 { SURVEYED as u64 / 2 } else { 0 }).map(|point| {
        let level = |(index, count): (usize, usize)| ((sobol(point, index, 1) * count as f64) as usize).min(count - 1);
        axes.iter().map(|axis| axis.levels.len()).enumerate().map(level).collect()
    });
    [home.clone()].into_iter().chain(neighbours(problem, &home)).chain(alone).chain(spread).collect()
}

/// Near and far steps along each axis, each change taken back, and with few axes a step along two at once.
fn neighbours(Problem { axes, .. }: &Problem, from: &Levels) -> Vec<Levels> {
    let along = |from: &Levels, index: usize, steps: &[isize]| {
        let levels = steps.iter().flat_map(|step| [*step, -step]).filter_map(|it| from[index].checked_add_signed(it));
        Vec::from_iter(levels.filter(|level| *level <= axes[index].last()).map(|level| moved(from, index, level)))
    };
    let mut all = Vec::new();
    for (index, axis) in axes.iter().enumerate() {
        let far = (axis.levels.len() / (8 * axes.len())).max(2) as isize;
        let steps = Vec::from_iter([1, 2, 3, 4, 6, 8, 12, 16, 24, 32].into_iter().filter(|step| *step <= far));
        all.extend(along(from, index, &steps));
        all.push(moved(from, index, axis.home));
        for first in along(from, index, &[1]).iter().filter(|_| axes.len() <= 4) {
            all.extend((0..index).flat_map(|other| along(first, other, &[1, 2])));
        }
    }
    all
}

pub(super) fn moved(from: &Levels, axis: usize, level: usize) -> Levels {
    let mut levels = from.clone();
    levels[axis] = level;
    levels
}

/// The candidates by how far they miss, given so many errors' benefit of the doubt, and then by their size.
fn ranked(trials: &Trials, errors: impl Fn(usize) -> f64) -> Vec<usize> {
    let sound = (0..trials.candidates.len()).filter(|it| !trials.candidates[*it].refused);
    let mut ranks = Vec::from_iter(sound.map(|it| (trials.miss(it, errors(it)), trials.candidates[it].size, it)));
    ranks.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    ranks.into_iter().map(|rank| rank.2).collect()
}

/// Doubles the fights of whoever could still be best, until the best has had `most`, or `times` that is spent.
fn race(trials: &mut Trials, most: u64, times: u64, prefer: Prefer) -> Result<usize> {
    let pairs = trials.problem.pairs().len() as u64;
    let limit = trials.rounds.played() + times * most * pairs;
    let z = Confidence::USUAL.among(trials.problem.goals.len()).z();
    let hope = if prefer == Prefer::Smallest { z } else { z + FORGIVEN };
    while trials.rounds.played() < limit {
        let errors = |it: usize| if trials.fights(it) < most { hope } else { 0.0 };
        let mut order = ranked(trials, errors);
        if prefer == Prefer::Likeliest {
            // No miss is below 0, so their bits are in their order.
            let misses = |it: &usize| [errors(*it), errors(*it).min(z / 2.0)].map(|by| trials.miss(*it, by).to_bits());
            order.sort_by_cached_key(|it| (misses(it), std::cmp::Reverse(trials.fights(*it))));
        }
        let mut room = ROUND.div_ceil(pairs).max(most / 8).min(trials.problem.fights.div_ceil(3));
        let round = order.iter().map_while(|candidate| {
            let had = Some(trials.fights(*candidate)).filter(|had| *had < most && room > 0)?;
            let fights = (2 * had).max(2).min(most);
            room = room.saturating_sub(fights - had);
            Some((*candidate, fights))
        });
        match Vec::from_iter(round) {
            round if round.is_empty() => return Ok(order[0]),
            round => trials.play(&round)?,
        }
    }
    // Out of time, so only the safest bet gets its fights.
    let safest = ranked(trials, |_| -1.0)[0];
    trials.play(&[(safest, most)])?;
    Ok(ranked(trials, |_| 0.0).into_iter().find(|it| trials.fights(*it) >= most).unwrap_or(safest))
}
