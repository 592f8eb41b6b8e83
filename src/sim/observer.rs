//! Reads each fight's blows and incidents into ledgers, a census and a timeline.

use std::collections::BTreeSet;
use std::ops::Range;

use super::census::{Alive, Census, Kind, shown};
use super::{Ledger, Sum, Timeline, Watch};
use crate::kernels::model::{EffectId, ModelId, Ticks};
use crate::kernels::{BlowEvent, Ending, FlightEnd, Incident, Member, MemberId, Outcome, Response, Setup, What};
use crate::roster::Roster;
use crate::scenario::{EFFECT_KINDS, Plan};

/// The game and the fighters of a point that is watched.
pub(super) struct Cast {
    pub roster: Roster,
    pub setup: Setup,
    /// Each team's models, in order.
    pub groups: Vec<(u8, ModelId)>,
    /// Each member's place in `groups`.
    group_of: Vec<u32>,
}

impl Cast {
    pub fn new(roster: Roster, setup: Setup) -> Self {
        let cast = Self { roster, setup, groups: Vec::new(), group_of: Vec::new() };
        let keys = || cast.members().map(|(team, member)| (team, member.model));
        let groups = Vec::from_iter(BTreeSet::from_iter(keys()));
        let group_of = keys().map(|key| groups.partition_point(|group| *group < key) as u32).collect();
        Self { groups, group_of, ..cast }
    }

    /// Every member, in the order of the set-up.
    pub fn members(&self) -> impl Iterator<Item = (u8, &Member)> {
        (0..).zip(&self.setup.teams).flat_map(|(team, members)| members.iter().map(move |member| (team, member)))
    }

    fn seat(&self, id: MemberId) -> usize {
        usize::from(id.team) * self.setup.teams[0].len() + usize::from(id.index)
    }
}

/// What one thread has observed of one point.
pub(super) struct Observed<'w> {
    pub cast: &'w Cast,
    /// For each of the cast's groups.
    pub ledgers: Vec<Ledger>,
    /// For each of [`EFFECT_KINDS`], if a census is taken.
    pub alive: Vec<Alive>,
    pub timeline: Option<Timeline>,
    flash_lives: Vec<(EffectId, Ticks)>,
}

impl<'w> Observed<'w> {
    pub fn new(cast: &'w Cast, plan: &Plan, watch: Watch) -> Self {
        let ledgers = vec![Ledger::default(); cast.groups.len()];
        let alive = vec![Alive::default(); if watch.census { EFFECT_KINDS.len() } else { 0 }];
        Self { cast, ledgers, alive, timeline: watch.timeline.then(|| Timeline::new(plan)), flash_lives: Vec::new() }
    }

    fn flash_life(&mut self, flash: EffectId) -> Ticks {
        self.flash_lives.iter().find(|(known, _)| *known == flash).map(|(_, life)| *life).unwrap_or_else(|| {
            let life = self.cast.roster.flash_life(flash);
            self.flash_lives.push((flash, life));
            life
        })
    }
}

/// What is kept of a fight's blows until it ends.
#[derive(Default)]
pub(super) struct Notes {
    /// How many there were of each tick, team and effect. A battle has many alike.
    flashes: Vec<((Ticks, u8, EffectId), u32)>,
    deaths: Vec<(Ticks, MemberId)>,
}

impl Notes {
    /// `team` dealt the blow.
    pub fn take_down(&mut self, seen: &mut Observed, blow: &BlowEvent, team: u8) {
        if let Some(key) = blow.flash.map(|flash| (blow.tick, team, flash.effect)) {
            let mut this_tick = self.flashes.iter_mut().rev().take_while(|(other, _)| other.0 == blow.tick);
            match this_tick.find(|(other, _)| *other == key) {
                Some((_, count)) => *count += 1,
                None => self.flashes.push((key, 1)),
            }
        }
        if let Some((timeline, target)) = seen.timeline.as_mut().zip(blow.target) {
            timeline.add_damage(1 - target.team, blow.tick, blow.damage);
        }
        self.deaths.extend(blow.target.filter(|_| blow.health_after <= 0).map(|target| (blow.tick, target)));
    }
}

/// One member in the fight that is being read.
#[derive(Clone, Copy)]
struct Life {
    model: ModelId,
    /// The first tick on which it was no longer in the fight.
    gone: Ticks,
    died: bool,
    routed: bool,
    panicked: bool,
    /// Its latest unbroken hurt, as `[from, until]`.
    hurt: [Ticks; 2],
}

/// Whether it is something made or done, which counts for a member whatever it threw or summoned to do it. What befalls
/// a summoned creature is not the member's fate.
fn is_output(what: What) -> bool {
    use What::*;
    let of_weapons = matches!(what, GunShot | ShotsLost(_) | CriticalHit | Miss);
    let of_missiles = matches!(what, Launch { .. } | Flight { .. } | PassedThrough | Lingering(_));
    of_weapons || of_missiles || matches!(what, Spark | Puff | Number { .. } | Gib { .. } | Decal { .. })
}

/// Reads one fight at a time, in buffers that all share.
pub(super) struct Observer {
    census: Option<Census>,
    /// Empty between fights.
    lives: Vec<Life>,
    /// How many bodies there are so far of each team, model and pose.
    corpses: Vec<((u8, ModelId), u32, u32)>,
}

impl Observer {
    pub fn new(plan: &Plan, watch: Watch) -> Self {
        let census = watch.census.then(|| Census::new(&plan.scenario().budget));
        Self { census, lives: Vec::new(), corpses: Vec::new() }
    }

    fn open(&mut self, cast: &Cast, notes: &mut Notes, ticks: Ticks) {
        if self.lives.is_empty() {
            self.lives.extend(cast.members().map(|(_, &Member { model, .. })| Life {
                model,
                gone: ticks,
                died: false,
                routed: false,
                panicked: false,
                hurt: [0; 2],
            }));
        }
        for (tick, member) in notes.deaths.drain(..) {
            let life = &mut self.lives[cast.seat(member)];
            (life.gone, life.died) = (life.gone.min(tick + 1), true);
        }
    }

    /// Reads the incidents of a fight that lasted `ticks`. [`Self::close`] must come next.
    pub fn read(&mut self, seen: &mut Observed, notes: &mut Notes, ticks: Ticks, incidents: &[Incident]) {
        self.open(seen.cast, notes, ticks);
        for rout in incidents.iter().filter(|it| matches!(it.what, What::Routed) && !it.summoned) {
            let life = &mut self.lives[seen.cast.seat(rout.who)];
            (life.gone, life.routed) = (rout.from + 1, true);
        }
        for incident in incidents {
            let seat = seen.cast.seat(incident.who);
            if !incident.summoned || is_output(incident.what) {
                self.enter(incident, ticks, seat, &mut seen.ledgers[seen.cast.group_of[seat] as usize]);
            }
            if self.census.is_some() || seen.timeline.is_some() {
                shown(incident, |kind, until, count| {
                    self.show(seen, incident.who.team, kind, incident.from..until.min(ticks), count);
                });
            }
        }
    }

    #[inline]
    fn show(&mut self, seen: &mut Observed, team: u8, kind: Kind, alive: Range<Ticks>, count: u32) {
        if let Some(census) = &mut self.census {
            census.add(kind, alive.start, alive.end, count);
        }
        if let Some(timeline) = seen.timeline.as_mut().filter(|_| kind.is_counted()) {
            timeline.add_effects(team, alive.start.max(0), alive.end, count);
        }
    }

    #[inline]
    fn enter(
        &mut self,
        &Incident { what, who, from, until, .. }: &Incident,
        ticks: Ticks,
        seat: usize,
        to: &mut Ledger,
    ) {
        use Sum::*;
        let life = &mut self.lives[seat];
        let lived = until.min(life.gone) - from;
        match what {
            What::GunShot => {
                to.count(Shots);
                to.add_fine(ShotsDue, 1.0);
            }
            What::ShotsLost(shots) => [ShotsLost, ShotsDue].into_iter().for_each(|sum| to.add_fine(sum, shots.into())),
            What::Prone => to.add(ProneTicks, lived),
            What::Sparking => to.add(SparkingTicks, lived),
            What::Smoking => to.add(SmokingTicks, lived),
            What::Spark | What::Puff => {
                to.count(if what == What::Spark { Sparks } else { Puffs });
                to.add(ParticleTicks, until.min(ticks) - from);
            }
            What::Healed(health) => to.add(Healed, health),
            What::Launch { cancelled, .. } => to.add(Cancelled, cancelled),
            What::Flight { end, .. } => {
                to.count(Released);
                if end != FlightEnd::Unfinished {
                    to.count(Flights);
                    to.add(FlightTicks, until - from);
                    to.add(MissileHits, end == FlightEnd::Hit);
                    to.add(InShield, end == FlightEnd::Blocked);
                    to.add(Stopped, end == FlightEnd::Scenery);
                }
            }
            What::PassedThrough => to.count(PassedThrough),
            What::Lingering(_) => {
                to.count(Lingerings);
                to.add(LingeringTicks, until - from);
            }
            What::CriticalHit => to.count(CriticalHits),
            What::Miss => to.count(Misses),
            What::Wounded => to.count(Wounds),
            What::Hurt { interrupted } => {
                life.hurt = [if from <= life.hurt[1] { life.hurt[0] } else { from }, from + lived];
                to.count(Hurts);
                to.add(HurtTicks, lived);
                to.raise(LongestHurt, life.hurt[1] - life.hurt[0]);
                to.add(Interrupted, interrupted);
            }
            What::CriticallyHurt => to.count(CriticallyHurt),
            What::Response(response) => {
                to.count(match response {
                    Response::Crawl => Crawls,
                    Response::HoldLimb => HeldLimbs,
                    Response::Confusion => Confusions,
                    Response::Beg => Pleas,
                });
                to.add(DisabledTicks, lived);
            }
            What::DiedInResponse => to.count(DiedInResponse),
            What::Panic => {
                to.count(Panics);
                if !std::mem::replace(&mut life.panicked, true) {
                    to.count(Panicked);
                    to.add(FirstPanicTicks, from);
                }
            }
            What::Regrouped => to.count(Regroups),
            What::Routed => to.count(Routs),
            What::Blink => to.add(BlinkTicks, lived),
            What::Number { dropped, .. } => to.add(NumbersDropped, dropped),
            What::Gib { .. } => to.count(Gibs),
            What::Decal { size, dropped, .. } => {
                to.add_fine(DecalArea, f64::from(size).powi(2));
                to.add(DecalsEvicted, dropped);
            }
            What::Corpse { variant, denied, .. } => {
                let (group, mut first_so_posed) = ((who.team, life.model), true);
                for (_, pose, count) in self.corpses.iter_mut().filter(|other| other.0 == group) {
                    to.add(CorpsePairs, *count);
                    if *pose == variant {
                        to.add(SamePosePairs, *count);
                        (*count, first_so_posed) = (*count + 1, false);
                    }
                }
                self.corpses.extend(first_so_posed.then_some((group, variant, 1)));
                to.add(DeniedKills, denied);
            }
            What::Reprieve | What::Arrived | What::Particles(_) => {}
        }
    }

    /// Ends a fight, whether or not it had incidents. Says whether it went over any budget.
    pub fn close(&mut self, seen: &mut Observed, notes: &mut Notes, outcome: &Outcome) -> bool {
        self.open(seen.cast, notes, outcome.ticks);
        let members = || seen.cast.members().zip(&self.lives);
        let won = |team| outcome.ending == Ending::Won(team);
        let last_losers = || members().filter(|((team, _), life)| !won(*team) && life.gone == outcome.ticks);
        let by_rout = last_losers().any(|(_, life)| life.routed);
        for (((team, member), life), group) in members().zip(&seen.cast.group_of) {
            let ledger = &mut seen.ledgers[*group as usize];
            ledger.count(Sum::Fighters);
            ledger.add(Sum::PresentTicks, life.gone - member.arrives.max(0));
            ledger.add(Sum::Deaths, life.died);
            ledger.add(Sum::Winners, won(team));
            ledger.add(Sum::WinnersByRout, won(team) && by_rout);
        }
        if let Some(timeline) = &mut seen.timeline {
            timeline.add_fight(outcome.ticks);
        }
        self.lives.clear();
        self.corpses.clear();

        for ((tick, team, flash), count) in notes.flashes.drain(..) {
            if self.census.is_some() || seen.timeline.is_some() {
                let until = tick.saturating_add(seen.flash_life(flash)).min(outcome.ticks);
                self.show(seen, team, Kind::Flashes, tick..until, count);
            }
        }
        self.census.as_mut().is_some_and(|census| census.close(outcome.ticks, &mut seen.alive))
    }
}
