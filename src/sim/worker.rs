//! One thread's part of a wave: the referee that the kernels call.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{EffectKey, EffectKind, Event, MoveTotals, Record, Rows, Totals};
use crate::kernels::{BlowEvent, Ending, Fight, Matchup, MoveId, Outcome, Referee, Tally};
use crate::scenario::Plan;

/// A few consecutive fights of one point, which one thread takes at once.
pub(super) struct Stint<'w> {
    pub point: u64,
    pub matchup: &'w Matchup,
    pub numbers: Range<u64>,
}

/// The stints of a wave, in order, shared by all threads.
pub(super) struct Queue<'w> {
    pub stints: Vec<Stint<'w>>,
    pub next: AtomicUsize,
    /// Hears of each stint as it is taken.
    pub on_take: &'w (dyn Fn(&Stint) + Sync),
}

/// What one thread saw of one point.
pub(super) struct Sums<'w> {
    pub point: u64,
    pub matchup: &'w Matchup,
    pub totals: Totals,
    /// By [`MoveId`].
    pub moves: Vec<MoveTotals>,
    /// A point has only a few, so a search is quicker than a map.
    pub effects: Vec<(EffectKey, u64)>,
}

impl Sums<'_> {
    fn count_effect(&mut self, key: EffectKey) {
        match self.effects.iter_mut().find(|(known, _)| *known == key) {
            Some((_, count)) => *count += 1,
            None => self.effects.push((key, 1)),
        }
    }
}

/// A fight's ticket is its stint's place in `rows` and in `sums_of`.
pub(super) struct Worker<'w> {
    plan: &'w Plan,
    record: Record,
    queue: &'w Queue<'w>,
    /// What is left of the latest stint.
    numbers: Range<u64>,
    sums_of: Vec<usize>,
    pub sums: Vec<Sums<'w>>,
    pub rows: Vec<Rows>,
    /// The point and number of a fight that had no result.
    pub overcrowded: Option<(u64, u64)>,
}

impl<'w> Worker<'w> {
    pub fn new(plan: &'w Plan, record: Record, queue: &'w Queue<'w>) -> Self {
        let (sums_of, sums, rows) = Default::default();
        Self { plan, record, queue, numbers: 0..0, sums_of, sums, rows, overcrowded: None }
    }

    fn take_stint(&mut self) -> Option<()> {
        let stint = self.queue.stints.get(self.queue.next.fetch_add(1, Ordering::Relaxed))?;
        (self.queue.on_take)(stint);
        let Stint { point, matchup, .. } = *stint;
        if self.sums.last().is_none_or(|sums| sums.point != point) {
            let moves = vec![MoveTotals::default(); if self.record.moves { matchup.moves().len() } else { 0 }];
            self.sums.push(Sums { point, matchup, totals: Totals::default(), moves, effects: Vec::new() });
        }
        self.sums_of.push(self.sums.len() - 1);
        self.numbers = stint.numbers.clone();

        let room = |wanted: bool| if wanted { (stint.numbers.end - stint.numbers.start) as usize } else { 0 };
        let unplayed = Outcome { ending: Ending::Draw, ticks: 0, entity_ticks: 0, teams: Default::default() };
        self.rows.push(Rows {
            point,
            first: stint.numbers.start,
            outcomes: vec![unplayed; room(self.record.fights)],
            members: vec![Tally::default(); room(self.record.fighters) * self.plan.fighters_at(point)],
            events: Vec::new(),
        });
        Some(())
    }
}

impl<'w> Referee<'w> for Worker<'w> {
    fn next_fight(&mut self) -> Option<Fight<'w>> {
        if self.numbers.is_empty() {
            self.take_stint()?;
        }
        let (number, matchup) = (self.numbers.next()?, self.sums.last()?.matchup);
        let (seed, swapped) = (self.plan.scenario().seed, self.plan.swapped(number));
        Some(Fight { matchup, seed, number, swapped, ticket: self.rows.len() - 1 })
    }

    fn move_used(&mut self, fight: &Fight<'w>, used: MoveId) {
        if self.record.moves {
            self.sums[self.sums_of[fight.ticket]].moves[used.0 as usize].uses += 1;
        }
    }

    fn blow(&mut self, fight: &Fight<'w>, blow: &BlowEvent) {
        let by = blow.by.0 as usize;
        if self.record.moves {
            self.sums[self.sums_of[fight.ticket]].moves[by].count(blow);
        }
        if self.record.effects {
            let (sums, team) = (&mut self.sums[self.sums_of[fight.ticket]], fight.matchup.moves()[by].member.team);
            let flash = blow.flash.map(|flash| flash.effect);
            for (kind, effect) in [(EffectKind::Flash, flash), (EffectKind::Sound, blow.sound)] {
                if let Some(effect) = effect {
                    sums.count_effect(EffectKey { team, kind, effect });
                }
            }
        }
        if self.record.events {
            let event = Event { fight: fight.number, by: fight.matchup.moves()[by], blow: *blow };
            self.rows[fight.ticket].events.push(event);
        }
    }

    fn finished(&mut self, fight: &Fight<'w>, outcome: &Outcome, members: &[Tally]) {
        let rows = &mut self.rows[fight.ticket];
        if outcome.ending == Ending::Overcrowded {
            self.overcrowded.get_or_insert((rows.point, fight.number));
            self.queue.next.fetch_max(self.queue.stints.len(), Ordering::Relaxed);
            self.numbers = 0..0;
        }
        self.sums[self.sums_of[fight.ticket]].totals.count(rows.point, fight.number, outcome);
        let row = (fight.number - rows.first) as usize;
        if self.record.fights {
            rows.outcomes[row] = *outcome;
        }
        if self.record.fighters {
            rows.members[row * members.len()..][..members.len()].copy_from_slice(members);
        }
    }
}
