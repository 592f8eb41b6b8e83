//! Spells in which a fighter cannot act.

use crate::kernels::model::{Anim, Role, Ticks};
use crate::kernels::{BlowEvent, BlowRecord, BlowResult, Matchup, Move};

/// One unbroken spell of pain, blockstun, falling, lying, rising, being held or being frozen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lock {
    /// Its first tick.
    pub from: Ticks,
    /// The first tick after it, or after the last that was played.
    pub until: Ticks,
    /// The fighter lived to act again.
    pub escaped: bool,
    /// The fighter died in it.
    pub fatal: bool,
    pub blows: u32,
    pub blocked: u32,
    pub damage: i64,
    pub last_blow: Ticks,
    /// The last blow that found the fighter on its feet or rising, and the last that found it in the air.
    pub last_upright: Ticks,
    pub last_airborne: Ticks,
    /// In the order of their first blows.
    pub moves: Vec<Part>,
}

/// One move's part in a lock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub by: Move,
    pub blows: u32,
    pub last_blow: Ticks,
}

impl Lock {
    pub fn ticks(&self) -> Ticks {
        self.until - self.from
    }

    /// The move with the most blows, and of those the latest.
    pub fn main_move(&self) -> Option<Move> {
        self.moves.iter().max_by_key(|part| (part.blows, part.last_blow)).map(|part| part.by)
    }
}

/// Follows one fighter. In each tick it hears of its state first, and then of the blows on it.
#[derive(Clone, Default)]
pub(crate) struct LockWatch {
    open: Option<Lock>,
}

impl LockWatch {
    /// The lock that it is in. Its `until` is not set yet.
    pub fn current(&self) -> Option<&Lock> {
        self.open.as_ref()
    }

    /// Gives the lock that this ends.
    pub fn set(&mut self, helpless: bool, tick: Ticks) -> Option<Lock> {
        match (&self.open, helpless) {
            (None, true) => self.open = Some(Lock { from: tick, last_blow: tick, ..Lock::default() }),
            (Some(_), false) => return self.close(tick).map(|lock| Lock { escaped: !lock.fatal, ..lock }),
            _ => {}
        }
        None
    }

    /// Ends the lock that it is in, for want of further ticks.
    pub fn close(&mut self, until: Ticks) -> Option<Lock> {
        self.open.take().map(|lock| Lock { until: if lock.fatal { lock.until } else { until }, ..lock })
    }

    pub fn count(&mut self, blow: &BlowEvent, matchup: &Matchup) {
        let Some(lock) = self.open.as_mut().filter(|lock| !lock.fatal) else { return };
        lock.damage += i64::from(blow.damage);
        if blow.health_after <= 0 {
            (lock.fatal, lock.until) = (true, blow.tick + 1);
        }
        if !is_blow(blow, matchup) {
            return;
        }
        if blow.result == BlowResult::Landing {
            lock.last_upright = blow.tick;
        }
        lock.blows += 1;
        lock.blocked += u32::from(blow.result == BlowResult::Blocked);
        lock.last_blow = blow.tick;
        let by = matchup.made(blow.by);
        match lock.moves.iter_mut().find(|part| part.by == by) {
            Some(part) => (part.blows, part.last_blow) = (part.blows + 1, blow.tick),
            None => lock.moves.push(Part { by, blows: 1, last_blow: blow.tick }),
        }
    }

    /// As [`Self::count`], and notes how the blow found its target.
    pub fn record(&mut self, record: &BlowRecord, matchup: &Matchup) {
        self.count(&record.event, matchup);
        let Some((lock, blow)) = self.open.as_mut().zip(record.evidence) else { return };
        if blow.airborne.get() {
            lock.last_airborne = record.event.tick;
        } else if !blow.down.get() {
            lock.last_upright = record.event.tick;
        }
    }
}

/// Whether it is more than the after-effect of an earlier blow. A throw has no blow but its landing.
pub(crate) fn is_blow(blow: &BlowEvent, matchup: &Matchup) -> bool {
    match blow.result {
        BlowResult::Landing => matchup.made(blow.by).anim == Anim::Role(Role::Throw),
        result => result != BlowResult::Pulse,
    }
}
