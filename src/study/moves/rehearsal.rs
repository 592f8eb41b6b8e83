//! Plays one move many ways at once, a fight for each, and logs what happens.

use crate::kernels::model::{Anim, BlockConfig, Property, Role, Ticks};
use crate::kernels::{BlowRecord, Matchup, World};
use crate::study::sparring::{ATTACKER, CROWD, DEFENDER, PATIENCE, Sparring, fighter};

/// One way to play a move.
#[derive(Clone, Copy)]
pub(super) struct Take {
    /// Where the defender stands. It is behind the attacker if this is below 0.
    pub distance: i32,
    pub guard: Readiness,
    /// The tick on which the move starts. On tick 1 the attacker thinks, as it does at the start of any move.
    pub start: Ticks,
    /// The forward speed of the jump that the move is made in.
    pub leap: f32,
}

/// Whether the defender blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Readiness {
    Never,
    /// Whenever it can.
    Always,
    /// By its own odds.
    Usual,
}

/// How long a take is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// The attacker is idle again.
    Recovered,
    /// As `Spent`, or the first blow.
    FirstBlow,
    /// And all that it brought is gone.
    Spent,
    /// And the defender is itself again.
    Quiet,
}

/// What happened in a take. Times are ticks from the start of the move.
#[derive(Clone, Default)]
pub(super) struct Log {
    /// All that reached the defender.
    pub blows: Vec<BlowRecord>,
    /// The first and the last tick on which the attacker had a box out.
    pub active: Option<[Ticks; 2]>,
    /// When it first brought out another entity.
    pub release: Option<Ticks>,
    /// When the defender was first knocked down or thrown.
    pub floored: Option<Ticks>,
    /// From when the attacker, and the defender, could act for good.
    pub free: [Option<Ticks>; 2],
    /// The attacker is idle again, or gone.
    pub recovered: bool,
    /// The attacker died or left.
    pub lost: bool,
    /// The take ended before the time did.
    pub over: bool,
}

pub(super) fn rehearse(sparring: &Sparring, matchup: &Matchup, anim: Anim, takes: &[Take], until: Until) -> Vec<Log> {
    let (mut world, [x, y, z]) = (sparring.world(matchup, takes.len()), sparring.spot());
    for (fight, take) in takes.iter().enumerate() {
        let Some((attacker, defender)) = fighter(&world, fight, ATTACKER).zip(fighter(&world, fight, DEFENDER)) else {
            continue;
        };
        attacker.place([x, y, z], take.distance >= 0);
        defender.place([x + take.distance.abs() as f32, y, z], false);
        match take.guard {
            Readiness::Never => defender.set(Property::BlockConfig, BlockConfig::DISABLED.bits().into()),
            Readiness::Always => defender.set(Property::BlockOdds, 0),
            Readiness::Usual => {}
        }
    }
    let (mut logs, mut open) = (vec![Log::default(); takes.len()], Vec::from_iter(0..takes.len()));
    while let Some(&first) = open.first() {
        let tick = world.tick();
        if tick > PATIENCE || world.entities(first).count() > CROWD {
            break;
        }
        for &fight in open.iter().filter(|fight| takes[**fight].start == tick) {
            let (Some(attacker), take) = (fighter(&world, fight, ATTACKER), takes[fight]) else { continue };
            attacker.demonstrate(anim, fighter(&world, fight, DEFENDER).as_ref());
            // A move that sets its own course on its first frame keeps that.
            if take.leap != 0.0 && attacker.snapshot().velocity[0] == 0.0 {
                attacker.drive(if take.distance >= 0 { take.leap } else { -take.leap }, 0.0);
            }
        }
        world.step();
        for record in world.blows().iter().filter(|it| it.event.target.is_some_and(|member| member.team == DEFENDER)) {
            let mut record = *record;
            record.event.tick -= takes[record.fight].start;
            if !logs[record.fight].over {
                logs[record.fight].blows.push(record);
            }
        }
        open.retain(|&fight| {
            let (log, since) = (&mut logs[fight], tick - takes[fight].start);
            log.over = since >= 0 && log.observe(&world, fight, anim, since, until);
            !log.over
        });
    }
    logs
}

impl Log {
    /// Notes the state after a tick, and says whether the take is over.
    fn observe(&mut self, world: &World, fight: usize, anim: Anim, tick: Ticks, until: Until) -> bool {
        let (mut brought, mut present, mut calm) = (false, false, true);
        for entity in world.entities(fight) {
            let (it, can_act) = (entity.snapshot(), entity.can_act());
            let free_since = |before: Option<Ticks>| can_act.then(|| before.unwrap_or(tick));
            match it.member.map(|member| member.team) {
                None => brought = true,
                Some(ATTACKER) if self.recovered => {}
                Some(ATTACKER) => {
                    present = !it.dead;
                    // A box in `idle` is out for as long as its owner stands.
                    if anim != Anim::Role(Role::Idle) {
                        self.free[0] = free_since(self.free[0]);
                        self.recovered = it.idle && can_act;
                    }
                    if entity.attacked() && !self.recovered {
                        self.active = Some([self.active.map_or(tick, |it| it[0]), tick]);
                    }
                }
                Some(_) => {
                    self.free[1] = free_since(self.free[1]);
                    self.floored = self.floored.or(it.down.then_some(tick));
                    calm = can_act && !entity.is_afflicted() || it.dead;
                }
            }
        }
        if !present && !self.recovered {
            (self.lost, self.recovered, self.free[0]) = (true, true, None);
        }
        self.release = self.release.or(brought.then_some(tick));
        let spent = self.recovered && !brought;
        match until {
            Until::Recovered => self.recovered,
            Until::FirstBlow => spent || self.strikes().next().is_some(),
            Until::Spent => spent,
            Until::Quiet => spent && calm,
        }
    }

    /// The blows of attack boxes.
    pub fn strikes(&self) -> impl Iterator<Item = &BlowRecord> {
        self.blows.iter().filter(|blow| blow.evidence.is_some())
    }

    /// The health that the defender lost.
    pub fn damage(&self) -> i64 {
        self.blows.iter().map(|blow| i64::from(blow.event.damage)).sum()
    }

    /// How much sooner than the defender the attacker can act, once the first blow has landed.
    pub fn advantage(&self) -> Option<Ticks> {
        let first = self.strikes().next().map(|blow| blow.event.tick).or(self.floored)?;
        Some(self.free[1]?.max(first) - self.free[0]?.max(first))
    }
}
