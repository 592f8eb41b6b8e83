//! One attack box meeting one body: who is passed over, and what a block, a counter or a hit sets off.

use super::Entity;
use super::wound::{Cause, Wound};
use crate::buffers::{Action, Detail, Event, Mark};
use crate::lanes::{Lanes, One};
use crate::model::{
    Anim, Attack, Body, ByType, ChipRoute, CounterWhen, FlashSources, FollowWhen, Ground, Reaction, Role, Stage, When,
};
use crate::rules::block::{self, Chip, Defence};
use crate::rules::blow::{Blow, Verdict};
use crate::rules::damage::MAX_POINTS;
use crate::rules::draw::Purpose;
use crate::rules::flash;
use crate::rules::overlap::Extent;
use crate::{BlowEvent, BlowResult, Flash, MoveId};

/// An attack box that has reached a target.
#[derive(Clone, Copy)]
pub(crate) struct Contact<'b, 't> {
    pub attacker: Entity<'b, 't>,
    pub target: Entity<'b, 't>,
    pub(super) attack: Attack,
    pub(super) body: &'t Body,
    pub(super) point: [i32; 3],
    pub(super) critical: bool,
}

impl<'b, 't> Entity<'b, 't> {
    pub fn may_damage(&self, target: &Self, blasted: bool) -> bool {
        let (own, theirs) = (self.allegiance(), target.allegiance());
        let (reach, groups) = match blasted {
            true => (own.damages_when_blasted, own.factions.blasted_groups),
            false => (own.damages, own.factions.damaged_groups),
        };
        reach.includes(target.class(), own.team == theirs.team) && groups & theirs.factions.groups != 0
    }

    /// The exact test of a target that the vector pass found near, exposed and not immune.
    #[inline(always)]
    pub fn contact_with(&self, target: &Self) -> Option<Contact<'b, 't>> {
        let animation = self.animation();
        let passed_over = animation.attack_one && self.victim().is_some_and(|it| Some(it) != target.reference())
            || !self.may_damage(target, self.is(Mark::Blasted))
            || target.remembers(self.attack_id())
            || self.source().same_as(&target.source())
            || self.root().is_some() && target.root().is_some()
            || self.model().factions.grounded_only && self.is(Mark::Airborne);
        if passed_over {
            return None;
        }
        let (strike, body, reach, flesh) = self.current_frame().strikes.iter().find_map(|strike| {
            let reach = Extent::from(strike.area).placed(self.stance());
            target.current_frame().bodies.iter().find_map(|body| {
                let flesh = Extent::from(body.area).placed(target.stance());
                reach.overlaps(flesh).get().then_some((strike, body, reach, flesh))
            })
        })?;
        let attack = &animation.attacks[usize::from(strike.attack)];
        let out_of_reach = if target.is(Mark::Lying) { Ground::Standing } else { Ground::Lying };
        if attack.ground == out_of_reach || target.is_juggled_out(attack) {
            return None;
        }
        let point = [(reach.x, flesh.x), (reach.y, flesh.y), (reach.z, flesh.z)].map(|(a, b)| a.shared_middle(b).get());
        Some(Contact { attacker: *self, target: *target, attack: *attack, critical: false, body, point })
    }

    fn is_juggled_out(&self, attack: &Attack) -> bool {
        self.is(Mark::Airborne) && attack.juggle_cost > self.juggle_points()
    }

    pub(super) fn remembers(&self, attack_id: i32) -> bool {
        self.last_attack_id() == attack_id || self.earlier_attack_ids().contains(&attack_id)
    }

    pub(super) fn remember(&self, attack_id: i32) {
        let [second, third, _] = self.earlier_attack_ids();
        self.set_earlier_attack_ids([self.last_attack_id(), second, third]);
        self.set_last_attack_id(attack_id);
    }

    /// All that decides what an attack does to this entity.
    #[inline(always)]
    pub fn facing(&self, attack: &Attack, offense: &ByType<Stage>) -> Blow<One> {
        use Mark::*;
        let (model, bout) = (self.model(), self.bout());
        let defense = model.defense.get(attack.damage_type);
        let ratio = defense.block_ratio.unwrap_or(if bout.block_ratio.get() { 0.25 } else { 0.0 });
        let chip =
            Stage { factor: ratio, adjust: defense.block_adjust, min: defense.block_min, max: defense.block_max };
        let route = match defense.block_route {
            ChipRoute::Global if bout.mp_block.get() => ChipRoute::MpFirst,
            ChipRoute::Global => ChipRoute::Health,
            route => route,
        };
        let frozen = self.is(Frozen) && self.thaw_at() > self.now();
        let free = self.is(Idle) || model.guard.vigilant && self.is(WindingUp);
        let poised = model.has(Role::Block) && free && !(self.is(Airborne) || frozen || self.is(Linked));
        let refilled = self.knockdown_until() < self.now();
        Blow {
            force: attack.force.into(),
            knockdown: attack.knockdown.into(),
            penetration: attack.penetration.into(),
            guard_cost: attack.guard_cost.into(),
            painless: attack.no_pain.into(),
            merciful: attack.no_kill.into(),
            freezes: attack.freeze.is_some().into(),
            offense: offense.get(attack.damage_type).into(),
            defense: defense.damage.into(),
            chip: chip.into(),
            chip_route: (route as i32).into(),
            no_chip_death: self.globals().no_chip_death.into(),
            pain_threshold: defense.pain.into(),
            knockdown_factor: defense.knockdown.into(),
            block_power: defense.block_power.into(),
            block_threshold: self.block_threshold().saturating_add(defense.block_threshold).into(),
            block_pain: self.block_pain().into(),
            block_config: i32::from(self.block_config().bits()).into(),
            block_state: self.block_state().into(),
            block_odds: self.block_odds().into(),
            block_chance: self.block_chance().into(),
            roll: (self.bout().roll.get().unwrap_or_else(|| self.roll(Purpose::BlockOdds)) as i32).into(),
            player: self.is(Player).into(),
            poised: poised.into(),
            from_behind: false.into(),
            health: self.health().into(),
            max_health: self.max_health().into(),
            mp: self.mp().into(),
            guard: self.guard().into(),
            max_guard: self.max_guard().into(),
            knockdown_count: (if refilled { model.knockdown_count } else { self.knockdown_count() }).into(),
            down: self.is(Down).into(),
            airborne: self.is(Airborne).into(),
            frozen: frozen.into(),
            no_drop: (model.no_drop as i32).into(),
            no_pain: model.no_pain.into(),
        }
    }

    /// Tells the referee of a blow that it took with `health_before`.
    pub fn report_blow(&self, by: MoveId, attacker: Option<&Self>, result: BlowResult, health_before: i32) {
        self.report(self.blow_event(by, attacker, result, health_before, None));
    }

    #[inline(always)]
    fn blow_event(
        &self,
        by: MoveId,
        attacker: Option<&Self>,
        result: BlowResult,
        health_before: i32,
        contact: Option<&Contact>,
    ) -> Event {
        let (member, seen) = (self.is(Mark::Member), contact.filter(|_| self.block.detail >= Detail::Moves));
        let blow = BlowEvent {
            tick: self.tick(),
            by,
            target: member.then(|| self.origin().id),
            result,
            damage: (health_before.max(0) - self.health().max(0)).max(0),
            health_after: self.health(),
            killed: self.is(Mark::Dead) && !self.denies_kill(),
            flash: seen.and_then(|contact| contact.flash(result)),
            sound: seen.and_then(|contact| contact.sound(result)),
        };
        Event::Blow {
            blow,
            seat: member.then(|| self.seat()),
            by: attacker.map(Self::serial),
            on: self.serial(),
            judged: contact.is_some(),
        }
    }
}

impl Contact<'_, '_> {
    pub fn is_juggled_out(&self) -> bool {
        self.target.is_juggled_out(&self.attack)
    }

    #[inline(always)]
    pub fn blow(&self) -> Blow<One> {
        let [guard_cost, penetration] = self.attacker.attack_overrides();
        Blow {
            guard_cost: guard_cost.unwrap_or(self.attack.guard_cost).into(),
            penetration: penetration.unwrap_or(self.attack.penetration).into(),
            from_behind: (self.attacker.is(Mark::Right) == self.target.is(Mark::Right)).into(),
            ..self.target.facing(&self.attack, self.attacker.offense())
        }
    }

    /// Carries out a verdict.
    pub fn apply(&self, blow: &Blow<One>, verdict: &Verdict<One>) -> BlowResult {
        self.apply_as(self.credit(), blow, verdict)
    }

    /// A thrown body's blows belong to the move that threw it.
    pub fn credit(&self) -> MoveId {
        if self.attacker.is(Mark::Blasted) { self.attacker.blame() } else { self.attacker.credit() }
    }

    pub fn apply_as(&self, credit: MoveId, blow: &Blow<One>, verdict: &Verdict<One>) -> BlowResult {
        let Self { attacker, target, attack, .. } = self;
        let (animation, health_before, attack_id) = (attacker.animation(), target.health(), attacker.attack_id());
        if target.is(Mark::Airborne) {
            target.set_juggle_points(target.juggle_points().saturating_sub(attack.juggle_cost));
        }
        let result = if verdict.defence.refused().is_none() {
            self.block(&verdict.defence, verdict.chip, credit);
            BlowResult::Blocked
        } else if self.counter(blow) {
            BlowResult::Countered
        } else {
            let result = target.take_hit(Some(attacker), attack, &verdict.hit, credit);
            self.reward_hit();
            result
        };
        target.report(target.blow_event(credit, Some(attacker), result, health_before, Some(self)));
        if target.block.detail == Detail::Frames {
            target.block.evidence.borrow_mut().push(*blow);
        }
        if target.matchup().uses.extras {
            self.linger(result, health_before);
        }

        attacker.set([Mark::Touched]);
        if attacker.globals().no_cost && animation.cost.amount > 0 {
            attacker.set([Mark::Indebted]);
        }
        if attacker.shows(animation) {
            self.follow_up(result == BlowResult::Blocked);
        }
        target.remember(attack_id);
        target.set_immune_until(target.after(attack.immunity));
        target.clear([Mark::Wary]);
        if target.is(Mark::Lost) {
            target.remove();
        }
        result
    }

    /// Holds the target for the attack's own stun, and lets the wound tell on it.
    fn linger(&self, result: BlowResult, before: i32) {
        let Self { attacker, target, attack, .. } = self;
        let stun = match (result, target.action()) {
            (BlowResult::Hit, Action::Pain) if target.since() == target.now() => {
                attack.hitstun.map(|it| it.saturating_add(attack.pause))
            }
            (BlowResult::Blocked, Action::Block) => attack.blockstun,
            _ => None,
        };
        stun.inspect(|&ticks| target.stun_for(ticks));
        target.feel(&Wound {
            before,
            from: [attacker.x(), attacker.z()],
            cause: if attacker.root().is_some() { Cause::Projectile } else { Cause::Hand },
            explosive: attack.explosive,
            critical: self.critical,
            guard_broke: result == BlowResult::GuardBreak,
        });
    }

    fn block(&self, defence: &Defence<One>, chip: Chip<One>, credit: MoveId) {
        let Self { attacker, target, attack, .. } = self;
        let (attacking, defending) = (attacker.animation().id, target.animation().id);
        if defence.native.get() {
            let stun = defence.stuns.get().then(|| target.reaction(Reaction::BlockPain, attack.damage_type)).flatten();
            target.stop();
            target.enter_block();
            if stun.is_some() {
                target.set([Mark::BlockStunned]);
                target.restart(stun);
            } else {
                target.play_role(Role::Block);
            }
        }
        let mut fired = attacker.fire(|when| when.is_did_hit(attacking, true), Some(target));
        target.set_guard((target.guard() - defence.guard_lost.get()).clamp(-MAX_POINTS, MAX_POINTS));
        attacker.set_hits(attacker.hits() + 1);
        let did_block = |when| matches!(when, When::DidBlock { during } if during.is_none_or(|it| it == defending));
        fired |= target.fire(did_block, Some(attacker));

        let chip = if fired { block::chip(&self.blow()) } else { chip };
        target.set_mp(chip.mp.get());
        target.set([Mark::Overcharged]);
        if !target.is(Mark::Dead) {
            target.set_health(chip.health.get());
            if target.is(Mark::Dead) {
                target.die_of_chip(attacker, attack, blow_flinches(&self.blow()), credit);
            }
        }
    }

    fn counter(&self, blow: &Blow<One>) -> bool {
        let (target, animation) = (&self.target, self.target.animation());
        let Some((counter, follow_up)) = animation.counter.zip(animation.follow_up) else { return false };
        let damage = blow.defense.apply(blow.offense.apply(blow.force)).replace(blow.guard_spent(), 0).get();
        let survivable = target.health() > damage;
        let blockable = !blow.freezes & blow.penetration.le(blow.block_power) & blow.from_behind;
        let counters = (counter.frames[0]..=counter.frames[1]).contains(&target.frame())
            && match counter.when {
                CounterWhen::Survivable => survivable,
                CounterWhen::Blockable => survivable && blockable.get(),
                CounterWhen::Always => true,
            };
        if counters {
            if counter.damaged {
                target.set_health((target.health() - damage).clamp(1, target.max_health().max(1)));
            }
            target.play(target.model().find(Anim::Follow(follow_up.number)));
            target.wake_soon();
        }
        counters
    }

    fn reward_hit(&self) {
        let Self { attacker, target, attack, .. } = self;
        let (now, globals, attacking) = (attacker.now(), attacker.globals(), attacker.animation().id);
        attacker.fire(|when| when.is_did_hit(attacking, false), Some(target));
        attacker.set_hits(attacker.hits() + 1);
        attacker.set_victim(target.reference());
        attacker.source().set_combo_until(attacker.after(globals.combo_delay));
        if attack.pause != 0 {
            target.pause(attack.pause);
        }
        if attacker.paused_until() < now || attacker.is(Mark::Airborne) && !globals.equal_air_pause {
            attacker.pause(attack.pause);
            attacker.set_paused_until(attacker.after(attack.pause));
        }
    }

    fn follow_up(&self, blocked: bool) {
        let Self { attacker, target, .. } = self;
        let Some(follow_up) = attacker.animation().follow_up else { return };
        let (hostile, alive) = (target.seeks(attacker), !target.is(Mark::Dead));
        let follows = match follow_up.when {
            FollowWhen::Always => true,
            FollowWhen::Hostile => hostile,
            FollowWhen::Hit => hostile && alive && !blocked,
            FollowWhen::Grabbable => hostile && alive && !blocked && attacker.can_grab(target),
            FollowWhen::Blocked => hostile && alive && blocked,
        };
        if follows {
            attacker.restart(attacker.model().find(Anim::Follow(follow_up.number)));
        }
    }

    fn flash(&self, result: BlowResult) -> Option<Flash> {
        let (effects, model) = (&self.attack.effects, self.target.model());
        let (attacks, targets) = match result {
            BlowResult::Blocked | BlowResult::Countered => (effects.block_flash, model.block_flash),
            _ => (effects.hit_flash, model.hit_flash),
        };
        let effect = attacks.filter(|_| !model.own_flashes_only).or(targets).filter(|_| !effects.no_flash)?;
        let summands = [self.target.globals().flash, effects.sources, self.body.flash];
        let sum = |part: fn(&FlashSources) -> i32| summands.iter().map(part).fold(0, i32::saturating_add);
        let sources = FlashSources {
            z_source: sum(|it| it.z_source),
            layer_source: sum(|it| it.layer_source),
            layer_adjust: sum(|it| it.layer_adjust),
        };
        let (attacker, target) = (One.float(self.attacker.z()), One.float(self.target.z()));
        let z = flash::depth(sources.z_source.into(), attacker, target, self.point[2].into());
        let layer = flash::layer(sources.layer_source.into(), sources.layer_adjust.into(), attacker, target, z);
        Some(Flash { effect, x: self.point[0], y: self.point[1], z: z.get(), layer: layer.get(), sources })
    }

    fn sound(&self, result: BlowResult) -> Option<crate::model::EffectId> {
        let (effects, globals) = (&self.attack.effects, self.target.globals());
        match result {
            BlowResult::Blocked => effects.block_sound.or(globals.block_sound),
            _ => globals.indirect_sound.filter(|_| self.attacker.is(Mark::Blasted)).or(effects.hit_sound),
        }
    }
}

fn blow_flinches(blow: &Blow<One>) -> bool {
    crate::rules::reaction::take(blow).flinches.get()
}

impl When {
    fn is_did_hit(self, current: Anim, was_blocked: bool) -> bool {
        matches!(self, Self::DidHit { during, blocked }
            if during.is_none_or(|it| it == current) && blocked.is_none_or(|it| it == was_blocked))
    }
}
