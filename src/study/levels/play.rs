//! Runs through the routes, on every core.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::cast::Cast;
use super::figures::{Sums, Tour};
use super::route::{Leg, Part, Route};
use crate::Result;
use crate::kernels::rules::draw::Stream;
use crate::kernels::wave::{self, Carry, Entrant, Wave, WaveOutcome};
use crate::kernels::{Compiler, LANES};
use crate::scenario::Order;
use crate::sim::overcrowded;
use crate::study::Options;

/// The most runs that one thread has under way.
const LARGEST_PARTY: u64 = 64 * LANES as u64;

/// The sums of one player on one route.
pub(super) struct Totals {
    pub route: usize,
    pub player: usize,
    /// For each of the route's parts, with the health that each seat took from the hero.
    pub parts: Vec<(Sums, Vec<i64>)>,
    pub legs: Vec<Sums>,
    pub whole: Sums,
    pub entity_ticks: u64,
    pub hash: u64,
}

impl Totals {
    fn merge(mut self, other: Self) -> Self {
        for ((sums, harm), other) in self.parts.iter_mut().zip(&other.parts) {
            sums.merge(&other.0);
            harm.iter_mut().zip(&other.1).for_each(|(harm, more)| *harm += more);
        }
        self.legs.iter_mut().zip(&other.legs).for_each(|(sums, other)| sums.merge(other));
        self.whole.merge(&other.whole);
        Self { entity_ticks: self.entity_ticks + other.entity_ticks, hash: self.hash.wrapping_add(other.hash), ..self }
    }
}

/// Each wave has draws of its own, which all players and difficulties share.
pub(super) fn entrant<'t>(
    wave: &'t Wave,
    seed: u64,
    (leg, part): (&Leg, &Part),
    number: u64,
    carry: Carry,
) -> Entrant<'t> {
    let carry = match part.number {
        1 if leg.fresh => Carry::FRESH,
        1 => carry.rested(),
        _ => carry,
    };
    Entrant { wave, seed: Stream(0).child(seed).child(leg.number).child(part.number).0, number, carry }
}

pub(super) fn unless_overcrowded(outcome: &WaveOutcome, (leg, part): (&Leg, &Part)) -> Result<()> {
    if outcome.overcrowded {
        return Err(overcrowded(&format!("wave {} of {}", part.number, leg.listed.name()), Order::Spawn));
    }
    Ok(())
}

/// The totals of each route and player, in that order.
pub(super) fn all(routes: &[Route], cast: &Cast, seed: u64, runs: u64, options: &Options) -> Result<Vec<Totals>> {
    let cells: Vec<_> =
        (0..routes.len()).flat_map(|route| (0..cast.players.len()).map(move |player| (route, player))).collect();
    let in_all = runs * cells.iter().map(|(route, _)| routes[*route].parts().count() as u64).sum::<u64>();
    let done = AtomicU64::new(0);
    let advance = || {
        let done = options.progress.map(|progress| (progress, done.fetch_add(1, Ordering::Relaxed) + 1));
        done.filter(|(_, done)| done % LANES as u64 == 0 || *done == in_all)
            .inspect(|(progress, done)| progress(*done as f64, in_all));
    };
    let wanted = (4 * options.machine.threads.saturating_sub(1) as u64).div_ceil(cells.len() as u64);
    let parties = wanted.min(runs / LANES as u64).max(runs.div_ceil(LARGEST_PARTY));
    let play_cell = |&(route, player): &(usize, usize)| {
        let mut compiler = Compiler::default();
        let steps = routes[route]
            .legs
            .iter()
            .enumerate()
            .flat_map(|(index, leg)| leg.parts.iter().map(move |part| (index, leg, part)));
        let steps = steps.map(|(index, leg, part)| Step {
            index,
            leg,
            part,
            wave: cast.stage(&mut compiler, leg, part, player),
        });
        let party = Party {
            route: &routes[route],
            steps: steps.collect(),
            cell: (route, player),
            seed,
            options,
            advance: &advance,
        };
        let totals = (0..parties as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|index| party.play(runs * index as u64 / parties..runs * (index as u64 + 1) / parties));
        totals.try_reduce_with(|a, b| Ok(a.merge(b))).expect("there is a party")
    };
    options.machine.pool()?.install(|| cells.par_iter().with_max_len(1).map(play_cell).collect())
}

/// A part of a route, ready for one player.
struct Step<'a> {
    /// Its leg's place in the route.
    index: usize,
    leg: &'a Leg<'a>,
    part: &'a Part<'a>,
    wave: Wave,
}

/// Runs of one player on one route.
struct Party<'a> {
    route: &'a Route<'a>,
    steps: Vec<Step<'a>>,
    cell: (usize, usize),
    seed: u64,
    options: &'a Options<'a>,
    advance: &'a (dyn Fn() + Sync),
}

/// How far one run has come.
#[derive(Clone, Copy, Default)]
struct Run {
    step: usize,
    leg: Tour,
    whole: Tour,
}

impl Party<'_> {
    /// Each run goes on to its next wave as soon as it can, so that no lane waits for the slowest.
    fn play(&self, numbers: Range<u64>) -> Result<Totals> {
        let Self { route, ref steps, cell, options, .. } = *self;
        let parts = steps.iter().map(|step| (Sums::default(), vec![0; step.wave.guests.len() + 1])).collect();
        let (legs, whole) = (vec![Sums::default(); route.legs.len()], Sums::default());
        let mut totals = Totals { route: cell.0, player: cell.1, parts, legs, whole, entity_ticks: 0, hash: 0 };
        let count = |sums: &mut Sums, tour: &Tour| sums.count(tour, route.difficulty.lives, route.difficulty.credits);
        let enter = |step: usize, number, carry| {
            steps.get(step).map(|Step { leg, part, wave, .. }| entrant(wave, self.seed, (leg, part), number, carry))
        };
        let mut runs = vec![Run::default(); numbers.clone().count()];
        let first = numbers.clone().filter_map(|number| enter(0, number, Carry::FRESH)).collect();
        let refusal = OnceCell::new();
        let is_off = || refusal.get().is_some() || options.unless_stopped().is_err();
        wave::play(options.machine.simd, first, &is_off, &mut |entrant, outcome| {
            let run = &mut runs[(entrant.number - numbers.start) as usize];
            let (Step { index, leg, part, .. }, (sums, harm)) = (&steps[run.step], &mut totals.parts[run.step]);
            if let Err(error) = unless_overcrowded(outcome, (leg, part)) {
                refusal.get_or_init(|| error);
                return None;
            }
            count(sums, &Tour::default().then(outcome));
            harm.iter_mut().zip(&outcome.harm).for_each(|(harm, more)| *harm += more);
            *run = Run {
                step: run.step + 1,
                leg: run.leg.then(outcome),
                whole: if leg.shown { run.whole.then(outcome) } else { run.whole },
            };
            if part.number == leg.parts.len() as u64 {
                count(&mut totals.legs[*index], &std::mem::take(&mut run.leg));
            }
            totals.entity_ticks += outcome.entity_ticks;
            totals.hash = totals.hash.wrapping_add(digest(cell, entrant, outcome));
            (self.advance)();
            enter(run.step, entrant.number, outcome.carry)
        });
        refusal.into_inner().map_or_else(|| options.unless_stopped(), Err)?;
        runs.iter().for_each(|run| count(&mut totals.whole, &run.whole));
        Ok(totals)
    }
}

fn digest((route, player): (usize, usize), entrant: &Entrant, outcome: &WaveOutcome) -> u64 {
    let WaveOutcome { finished, ticks, health_lost, healed, deaths, carry, .. } = *outcome;
    let facts =
        [finished.into(), ticks.into(), health_lost, healed, deaths.into(), carry.health.into(), carry.mp.into()];
    let keys = [route as u64, player as u64, entrant.number].into_iter();
    keys.chain(facts.map(i64::cast_unsigned)).fold(Stream(entrant.seed), Stream::child).0
}
