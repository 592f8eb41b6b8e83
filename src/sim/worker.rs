//! One thread's part of a wave: the referee that the kernels call.

use std::ops::Range;

use super::histogram::Ends;
use super::observer::{Notes, Observed, Observer};
use super::queue::{Queue, STEPS, Stage, Stint};
use super::{EffectKey, EffectKind, Event, GROUPS, Lot, MoveTotals, Player, Record, Rows, Spread, Totals, Watch};
use crate::kernels::model::{TICKS_PER_SECOND, Ticks};
use crate::kernels::{BlowEvent, Ending, Fight, Incident, Matchup, MemberId, MoveId, Outcome, Referee, Tally};
use crate::scenario::{Order, Plan};

/// What one thread saw of one lot.
pub(super) struct Sums<'w> {
    /// The lot's place in the wave.
    pub place: usize,
    point: u64,
    pub matchup: &'w Matchup,
    pub totals: Totals,
    pub ends: Vec<Ends>,
    pub groups: Vec<[u64; 2]>,
    /// By [`MoveId::kind`].
    pub moves: Vec<MoveTotals>,
    /// A point has only a few, so a search is quicker than a map.
    pub effects: Vec<(EffectKey, u64)>,
    pub observed: Option<Observed<'w>>,
}

impl Sums<'_> {
    fn count_effect(&mut self, key: EffectKey) {
        match self.effects.iter_mut().find(|(known, _)| *known == key) {
            Some((_, count)) => *count += 1,
            None => self.effects.push((key, 1)),
        }
    }
}

/// A fight that is being played.
#[derive(Default)]
struct Bout {
    /// Its place in [`Worker::sums`].
    sums: usize,
    /// Its stint's place in [`Worker::rows`].
    rows: usize,
    notes: Notes,
    /// Set for a fight in simultaneous order, if anyone follows the progress.
    gauge: Option<Gauge>,
}

/// How far a battle has come: by its losses or by its time, whichever is further.
struct Gauge {
    sizes: [u64; 2],
    dead: [u64; 2],
    steps: u64,
}

impl Gauge {
    /// The steps that a blow adds.
    fn advance(&mut self, blow: &BlowEvent, time_limit: f64) -> u64 {
        if let Some(target) = blow.target {
            self.dead[usize::from(target.team)] += u64::from(blow.killed);
        }
        let [first, second] = [0, 1].map(|team| STEPS * self.dead[team] / self.sizes[team]);
        let time = (STEPS as f64 * f64::from(blow.tick) / f64::from(TICKS_PER_SECOND) / time_limit) as u64;
        let steps = first.max(second).max(time).clamp(self.steps, STEPS);
        steps - std::mem::replace(&mut self.steps, steps)
    }
}

/// A fight's ticket is its place in `bouts`.
pub(super) struct Worker<'w> {
    plan: &'w Plan,
    record: Record,
    watch: Watch,
    observer: Observer,
    queue: &'w Queue<'w>,
    /// What is left of the latest stint.
    numbers: Range<u64>,
    bouts: Vec<Bout>,
    free_tickets: Vec<usize>,
    pub sums: Vec<Sums<'w>>,
    /// Each with its lot's place in the wave.
    pub rows: Vec<(usize, Rows)>,
    /// The point and number of a fight that had no result.
    pub overcrowded: Option<(u64, u64)>,
}

impl<'w> Worker<'w> {
    pub fn new(&Player { plan, record, watch, .. }: &Player<'w>, queue: &'w Queue<'w>) -> Self {
        let (observer, (bouts, free_tickets, sums, rows)) = (Observer::new(plan, watch), Default::default());
        Self { plan, record, watch, observer, queue, numbers: 0..0, bouts, free_tickets, sums, rows, overcrowded: None }
    }

    pub fn finished_all_it_began(&self) -> bool {
        self.numbers.is_empty() && self.free_tickets.len() == self.bouts.len()
    }

    fn take_stint(&mut self) -> Option<()> {
        let &Stint { place, stage: Stage { matchup, cast }, lot: ref lot @ Lot { point, .. } } = self.queue.take()?;
        if let Some(advance) = self.queue.advance.filter(|_| self.plan.order_at(point) == Order::Spawn) {
            advance(lot.fights() * STEPS);
        }
        if self.sums.last().is_none_or(|sums| sums.place != place) {
            let moves = vec![MoveTotals::default(); if self.record.moves { matchup.kinds_of_move().len() } else { 0 }];
            let observed = cast.as_ref().map(|cast| Observed::new(cast, self.plan, self.watch));
            let groups = vec![[0; 2]; if self.record.groups { GROUPS } else { 0 }];
            let (totals, ends, effects) = Default::default();
            self.sums.push(Sums { place, point, matchup, totals, ends, groups, moves, effects, observed });
        }
        self.numbers = lot.numbers.clone();

        let room = |wanted: bool| if wanted { lot.fights() as usize } else { 0 };
        let unplayed = Outcome { ending: Ending::Draw, ticks: 0, entity_ticks: 0, teams: Default::default() };
        let rows = Rows {
            point,
            first: lot.numbers.start,
            fights: lot.fights(),
            outcomes: vec![unplayed; room(self.record.fights)],
            members: vec![Tally::default(); room(self.record.fighters) * self.plan.fighters_at(point)],
            events: Vec::new(),
            incidents: Vec::new(),
        };
        self.rows.push((place, rows));
        Some(())
    }
}

impl<'w> Referee<'w> for Worker<'w> {
    fn next_fight(&mut self) -> Option<Fight<'w>> {
        if self.numbers.is_empty() {
            self.take_stint()?;
        }
        let (number, matchup) = (self.numbers.next()?, self.sums.last()?.matchup);
        let (seed, swapped) = (self.plan.seed_at(self.sums.last()?.point), self.plan.swapped(number));
        let ticket = self.free_tickets.pop().unwrap_or_else(|| {
            self.bouts.push(Bout::default());
            self.bouts.len() - 1
        });
        let bout = &mut self.bouts[ticket];
        (bout.sums, bout.rows) = (self.sums.len() - 1, self.rows.len() - 1);
        let point = self.sums[bout.sums].point;
        if self.queue.advance.is_some() && self.plan.order_at(point) == Order::Simultaneous {
            let sizes = self.plan.teams_at(point).map(|team| team.members.len() as u64);
            bout.gauge = Some(Gauge { sizes, dead: [0; 2], steps: 0 });
        }
        Some(Fight { matchup, seed, number, swapped, ticket })
    }

    fn calls_off(&self) -> bool {
        self.queue.is_given_up()
    }

    fn listens(&self) -> bool {
        let Record { moves, effects, events, incidents, fights: _, fighters: _, timeline: _, groups: _ } = self.record;
        moves || effects || events || incidents || self.watch.is_on()
    }

    fn move_used(&mut self, fight: &Fight<'w>, used: MoveId) {
        if self.record.moves {
            self.sums[self.bouts[fight.ticket].sums].moves[used.kind()].uses += 1;
        }
    }

    fn blow(&mut self, fight: &Fight<'w>, blow: &BlowEvent) {
        let (by, bout) = (blow.by.kind(), &mut self.bouts[fight.ticket]);
        let team = || fight.matchup.kinds_of_move()[by].member.team;
        if let Some(seen) = &mut self.sums[bout.sums].observed {
            bout.notes.take_down(seen, blow, team());
        }
        if let Some((gauge, advance)) = bout.gauge.as_mut().zip(self.queue.advance) {
            let steps = gauge.advance(blow, self.plan.scenario().time_limit);
            if steps > 0 {
                advance(steps);
            }
        }
        if self.record.moves {
            self.sums[bout.sums].moves[by].count(blow);
        }
        if self.record.effects {
            let (sums, team) = (&mut self.sums[bout.sums], team());
            let flash = blow.flash.map(|flash| flash.effect);
            for (kind, effect) in [(EffectKind::Flash, flash), (EffectKind::Sound, blow.sound)] {
                if let Some(effect) = effect {
                    sums.count_effect(EffectKey { team, kind, effect });
                }
            }
        }
        if self.record.events {
            let event = Event { fight: fight.number, by: fight.matchup.made(blow.by), blow: *blow };
            self.rows[bout.rows].1.events.push(event);
        }
    }

    fn lost(&mut self, fight: &Fight<'w>, member: MemberId, tick: Ticks) {
        let seen = self.sums[self.bouts[fight.ticket].sums].observed.as_mut();
        if let Some(timeline) = seen.and_then(|seen| seen.timeline.as_mut()) {
            timeline.add_loss(member.team, tick);
        }
    }

    fn incidents(&mut self, fight: &Fight<'w>, ticks: Ticks, incidents: &[Incident]) {
        let bout = &mut self.bouts[fight.ticket];
        if let Some(seen) = &mut self.sums[bout.sums].observed {
            self.observer.read(seen, &mut bout.notes, ticks, incidents);
        }
        if self.record.incidents {
            self.rows[bout.rows].1.incidents.extend(incidents.iter().map(|incident| (fight.number, *incident)));
        }
    }

    fn finished(&mut self, fight: &Fight<'w>, outcome: &Outcome, members: &[Tally]) {
        let bout = &mut self.bouts[fight.ticket];
        let (sums, rows) = (&mut self.sums[bout.sums], &mut self.rows[bout.rows].1);
        self.free_tickets.push(fight.ticket);
        if let Some((gauge, advance)) = bout.gauge.take().zip(self.queue.advance) {
            advance(STEPS - gauge.steps);
        }
        if outcome.ending == Ending::Overcrowded {
            self.overcrowded.get_or_insert((rows.point, fight.number));
            self.queue.fail();
            self.numbers = 0..0;
        }
        let over = sums.observed.as_mut().is_some_and(|seen| self.observer.close(seen, &mut bout.notes, outcome));
        sums.totals.count(rows.point, fight.number, outcome, over);
        sums.ends.push(Spread::ends(outcome));
        if let (Some(group), Ending::Won(team)) = (sums.groups.get_mut(super::group_of(fight.number)), outcome.ending) {
            group[usize::from(team)] += 1;
        }
        let row = (fight.number - rows.first) as usize;
        if self.record.fights {
            rows.outcomes[row] = *outcome;
        }
        if self.record.fighters {
            rows.members[row * members.len()..][..members.len()].copy_from_slice(members);
        }
    }
}
