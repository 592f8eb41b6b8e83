//! The figures of one fighter's moves, each found by playing.

use super::rehearsal::{Log, Readiness, Take, Until, rehearse};
use super::{Contact, Guarded, MoveData, Remark, Timing};
use crate::kernels::lanes::One;
use crate::kernels::model::{Anim, Animation, Kind, Model, ModelId, Role};
use crate::kernels::rules::blow::Blow;
use crate::kernels::{BlowRecord, BlowResult, Control, LANES, Matchup, Opening};
use crate::study::sparring::{ATTACKER, Sparring, fighter, has_luck, leave_nothing_to_chance};

/// So much that no move kills, and none is cut short by overkill.
pub(super) const HEALTH: i32 = 1_000_000;
/// The computer's thinking repeats after this many ticks, so a move is started on each of them.
const PHASES: usize = 8;
/// Plays of a move against a defender that draws for its blocks.
const TRIALS: usize = 128 * PHASES;

/// The forward speed of the computer's `jumpattack`.
const COMPUTER_LEAP: f32 = 1.3;

/// Every move of a fighter, the chain and the special moves first.
pub(super) fn measure_all(sparring: &Sparring, attacker: ModelId, defender: ModelId) -> Vec<MoveData> {
    let matchup = sparring.matchup(sparring.roster.rules(), &[(attacker, HEALTH, Control::Passive)]);
    let mut anims = fighter(&sparring.world(&matchup, 1), 0, ATTACKER).map(|it| it.moves()).unwrap_or_default();
    let (model, grab) = (sparring.roster.model(attacker), Anim::Role(Role::Grab));
    let harmless_hold = model.animation(grab).is_some_and(|it| it.attacks.is_empty());
    anims.retain(|anim| !(matches!(anim, Anim::Other(_)) || *anim == grab && harmless_hold));
    let guns = model.guns.iter().flat_map(|guns| guns.weapons());
    let is_only_a_name = |it: &Animation| it.attacks.is_empty() && guns.clone().any(|gun| gun.anim == it.id);
    anims.retain(|anim| !model.animation(*anim).is_some_and(is_only_a_name));
    anims.sort_by_key(|anim| (Opening::of(*anim) as u8, matches!(anim, Anim::Role(_)), *anim));
    let moves = anims.into_iter().map(|anim| Bench::new(sparring, attacker, anim, defender).measure(anim));
    moves.chain(guns.map(|weapon| super::guns::measure(sparring, attacker, weapon, defender))).collect()
}

struct Bench<'s> {
    sparring: &'s Sparring,
    attacker: ModelId,
    defender: &'s Model,
    alone: Matchup,
    /// The defender decides nothing.
    passive: Matchup,
    /// The computer plays the defender, and so sees blows coming.
    watchful: Matchup,
    leap: f32,
}

impl<'s> Bench<'s> {
    fn new(sparring: &'s Sparring, attacker: ModelId, anim: Anim, defender: ModelId) -> Self {
        let ((mut rules, dummy), defender) =
            (sparring.rules_for(attacker, anim, defender), sparring.roster.model(defender));
        let brought = sparring.roster.cast(&[attacker]);
        brought.iter().for_each(|id| leave_nothing_to_chance(&mut rules.models[id.0 as usize]));
        let own = (attacker, HEALTH, Control::Passive);
        let [passive, watchful] =
            [Control::Passive, Control::Ai].map(|it| sparring.matchup(&rules, &[own, (dummy, HEALTH, it)]));
        let leap = leap(sparring.roster.model(attacker), anim);
        Self { sparring, attacker, defender, alone: sparring.matchup(&rules, &[own]), passive, watchful, leap }
    }

    fn model(&self) -> &Model {
        self.sparring.roster.model(self.attacker)
    }

    /// Whether the move, or what it throws, leaves anything to chance.
    fn is_lucky(&self, anim: Anim) -> bool {
        self.model().animation(anim).is_some_and(|own| {
            let thrown = own.launch.iter().flat_map(|it| [it.knife, it.star, it.bomb]).flatten();
            has_luck(own) || thrown.flat_map(|id| &self.sparring.roster.model(id).animations).any(|it| has_luck(it))
        })
    }

    fn once(&self, matchup: &Matchup, anim: Anim, distance: i32, guard: Readiness, until: Until) -> Log {
        rehearse(self.sparring, matchup, anim, &[Take { distance, guard, start: 1, leap: self.leap }], until).remove(0)
    }

    fn measure(&self, anim: Anim) -> MoveData {
        let (opening, throws) = (Opening::of(anim), anim == Anim::Role(Role::Throw));
        let miss = self.once(&self.alone, anim, 0, Readiness::Never, Until::Recovered);
        let armed = throws || miss.active.is_some() || miss.release.is_some();
        let arm = self.model().grappling.distance as i32;
        let aim = match opening {
            _ if !armed => None,
            Opening::Hold => Some((arm.max(1), None)),
            _ => [1, -1].into_iter().find_map(|side| self.aim(anim, side, arm)).map(|(at, reach)| (at, Some(reach))),
        };
        let landed = aim.map(|(distance, _)| self.once(&self.passive, anim, distance, Readiness::Never, Until::Quiet));
        let landed = landed.filter(|log| !log.blows.is_empty() || log.floored.is_some());
        let played = aim.zip(landed.as_ref());
        let hit = played.map(|((distance, reach), log)| Contact {
            distance,
            reach,
            damage: log.damage(),
            hits: log.strikes().count() as u32,
            force: evidence(log).map(|blow| blow.force.get()).max(),
            penetration: evidence(log).map(|blow| blow.penetration.get()).max(),
            guard_cost: evidence(log).map(|blow| i64::from(blow.guard_cost.get())).sum(),
            knocks_down: log.floored.is_some(),
            // A hold that goes on has no moment at which the two part.
            advantage: log.advantage().filter(|_| opening != Opening::Hold || log.floored.is_some()),
        });
        let guarded = hit.filter(|_| opening != Opening::Hold).and_then(|hit| self.guarded(anim, hit.distance));
        let timing = match &landed {
            Some(thrown) if throws => timing(&Log { release: thrown.floored, ..thrown.clone() }),
            _ => timing(&miss),
        };
        let remarks = [
            (opening == Opening::Jump, if self.leap == 0.0 { Remark::Jump } else { Remark::Leap }),
            (opening == Opening::Hold, Remark::Hold),
            (miss.release.is_some(), Remark::Brings),
            (hit.is_some_and(|hit| hit.distance < 0), Remark::Behind),
            (!armed, Remark::Harmless),
            (armed && hit.is_none(), Remark::Misses),
            (!miss.recovered, Remark::Endless),
            (miss.lost, Remark::Fatal),
            (self.is_lucky(anim), Remark::Lucky),
            (miss.recovered && landed.as_ref().is_some_and(|log| !log.over), Remark::Lingers),
        ];
        MoveData {
            anim,
            timing,
            cost: self.model().animation(anim).map(|it| it.cost).unwrap_or_default(),
            hit,
            guarded,
            gun: None,
            remarks: remarks.into_iter().filter(|it| it.0).map(|it| it.1).collect(),
            coverage: self.sparring.roster.move_coverage(self.attacker, anim),
        }
    }

    /// On one side of the attacker: the distance nearest to `arm` of those that do most damage, and the greatest at
    /// which the move connects.
    fn aim(&self, anim: Anim, side: i32, arm: i32) -> Option<(i32, i32)> {
        let play = |distances: Vec<i32>, until| {
            let takes = distances.iter().map(|it| Take {
                distance: it * side,
                guard: Readiness::Never,
                start: 1,
                leap: self.leap,
            });
            let logs = rehearse(self.sparring, &self.passive, anim, &takes.collect::<Vec<_>>(), until);
            distances.into_iter().zip(logs).filter(|(_, log)| log.strikes().next().is_some()).collect::<Vec<_>>()
        };
        let most = super::farthest(self.sparring);
        let stride = (most as usize).div_ceil(LANES);
        let landed = play((1..=most).rev().step_by(stride).collect(), Until::Spent);
        let (best, _) = landed.iter().max_by_key(|(distance, log)| (log.damage(), -(distance - arm).abs()))?;
        let far = landed.first()?.0;
        let further = play((far + 1..(far + stride as i32).min(most)).collect(), Until::FirstBlow);
        Some((best * side, further.last().map_or(far, |it| it.0) * side))
    }

    fn guarded(&self, anim: Anim, distance: i32) -> Option<Guarded> {
        let log = self.once(&self.passive, anim, distance, Readiness::Always, Until::Quiet);
        let is_block = |blow: &&BlowRecord| blow.event.result == BlowResult::Blocked;
        let blocks: Vec<_> = log.strikes().filter(is_block).filter_map(|it| Some((it.event, it.evidence?))).collect();
        let stopped = is_block(&log.strikes().next()?);

        // A player blocks by key and not by chance, so the guard that is always ready stands for it.
        let draws = self.defender.guard.chance() < 1.0 && self.defender.animation(Anim::Role(Role::Block)).is_some();
        let (trials, blocked) = if self.defender.kind == Kind::Player {
            (1, usize::from(stopped))
        } else {
            let take =
                |trial| Take { distance, guard: Readiness::Usual, start: 1 + (trial % PHASES) as i32, leap: self.leap };
            let takes: Vec<_> = (0..if draws { TRIALS } else { PHASES }).map(take).collect();
            let logs = rehearse(self.sparring, &self.watchful, anim, &takes, Until::FirstBlow);
            let firsts: Vec<_> = logs.iter().filter_map(|log| log.strikes().next()).collect();
            (firsts.len(), firsts.into_iter().filter(is_block).count())
        };
        let guard_lost: i64 = blocks.iter().map(|it| i64::from(it.1.judge().defence.guard_lost.get())).sum();
        Some(Guarded {
            rate: (trials > 0).then(|| blocked as f64 / trials as f64),
            trials: trials as u64,
            blocks: blocks.len() as u32,
            refusal: evidence(&log).find_map(|blow| blow.judge().defence.refused()),
            chip: blocks.iter().map(|it| i64::from(it.0.damage)).sum(),
            chip_mp: blocks.iter().map(|it| i64::from(it.1.mp.get() - it.1.judge().chip.mp.get())).sum(),
            guard_lost,
            uses_to_empty: (guard_lost > 0).then(|| (self.defender.guard.points as u64).div_ceil(guard_lost as u64)),
            advantage: log.advantage().filter(|_| stopped),
        })
    }
}

/// The forward speed of the fastest jump from which a fighter makes this move.
fn leap(model: &Model, anim: Anim) -> f32 {
    use Role::*;
    let (Anim::Role(role), motion) = (anim, &model.motion) else { return 0.0 };
    let has = |role| model.animation(Anim::Role(role)).is_some();
    let speed = motion.jump_speed.unwrap_or(motion.speed.unwrap_or(1.0).max(1.0));
    match role {
        JumpAttack if model.kind != Kind::Player => COMPUTER_LEAP,
        _ if model.kind != Kind::Player => 0.0,
        JumpAttack if has(JumpForward) => 0.0,
        Jump if has(ForwardJump) => 0.0,
        Jump | ForwardJump | JumpAttack | JumpAttack2 | JumpAttack3 | JumpForward => speed,
        RunJump | RunJumpAttack => speed * motion.running.jump_distance,
        _ => 0.0,
    }
}

fn evidence(log: &Log) -> impl Iterator<Item = Blow<One>> {
    log.blows.iter().filter_map(|blow| blow.evidence)
}

fn timing(log: &Log) -> Timing {
    let (total, startup) = (log.free[0], log.active.map(|it| it[0]).into_iter().chain(log.release).min());
    let active = log.active.zip(startup).filter(|_| log.recovered).map(|([_, last], first)| last + 1 - first);
    let recovery = total.zip(startup).map(|(total, startup)| (total - startup - active.unwrap_or(0)).max(0));
    Timing { startup, active, recovery, total }
}
