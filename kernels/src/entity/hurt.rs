//! Taking a hit: its effects, the turn, and the pain, fall or death that follows.

use super::Entity;
use super::grab::{HOLD_TICKS, STRUGGLE_TICKS};
use super::wound::Wound;
use crate::buffers::{Action, Driver, Event, Mark};
use crate::lanes::One;
use crate::model::{
    Attack, BlockState, DamageType, Direction, FallDie, Reaction, Role, TICKS_PER_SECOND, Velocity, WeaponLoss, When,
};
use crate::rules::damage::MAX_POINTS;
use crate::rules::reaction::{self, Hit};
use crate::tables::{AnimationTable, Class};
use crate::{BlowResult, MoveId};

impl<'t> Entity<'_, 't> {
    /// Sets its health. At 0 or less it is dead, though nothing yet shows it.
    pub fn set_health(&self, health: i32) {
        let before = self.health();
        self.store_health(health.clamp(-MAX_POINTS, MAX_POINTS));
        self.feel_health(before);
    }

    fn feel_health(&self, before: i32) {
        let health = self.health();
        self.clear([Mark::Standing]);
        self.check_smoke();
        if self.is(Mark::Player) {
            self.wake_soon();
        }
        if health <= 0 {
            self.die();
        } else {
            self.fire(|when| matches!(when, When::HealthBelow(mark) if health < mark && mark <= before), None);
        }
    }

    pub fn report_death(&self) {
        self.report(Event::Died(self.is(Mark::Member).then(|| self.origin().id)));
    }

    pub fn die(&self) {
        if !self.is(Mark::Dead) {
            self.set([Mark::Dead]);
            self.report_death();
            self.be_mourned();
        }
    }

    /// The animation for a type of damage. Without a form for a blow from behind, it turns to take it from the front.
    pub fn reaction(&self, reaction: Reaction, to: DamageType) -> Option<&'t AnimationTable> {
        let model = self.model();
        if self.is(Mark::BackPain) {
            if let Some(from_behind) = model.back_reaction(reaction, to) {
                return Some(from_behind);
            }
            if model.reaction(reaction, to).is_some() {
                self.clear([Mark::BackPain]);
                self.mark(Mark::Right, !self.is(Mark::Right));
            }
        }
        model.reaction(reaction, to)
    }

    /// Takes a hit that no attack box deals, so that nothing blocks it and nobody pauses.
    pub fn suffer(&self, source: Option<&Self>, attack: &Attack, credit: MoveId) -> BlowResult {
        let hit = self.judge_harm(source, attack);
        self.take_hit(source, attack, &hit, credit)
    }

    pub fn judge_harm(&self, source: Option<&Self>, attack: &Attack) -> Hit<One> {
        reaction::take(&self.facing(attack, source.unwrap_or(self).offense()))
    }

    /// The game does away with it, by a blow of all its health.
    pub fn perish(&self, damage_type: DamageType) {
        if self.class() == Class::Untouchable {
            self.remove();
        } else if !self.is(Mark::Dead) {
            let attack = Attack { force: self.health(), damage_type, drop: self.globals().drop, ..Attack::default() };
            self.suffer(None, &attack, self.blame());
        }
    }

    pub fn take_hit(&self, attacker: Option<&Self>, attack: &Attack, hit: &Hit<One>, credit: MoveId) -> BlowResult {
        use Mark::*;
        let (spent, down, frozen) = (hit.spent.get(), hit.down.get(), hit.frozen.get());
        let flinches = hit.flinches.get() && (spent || !self.rolls_for_pain());
        let opponent = attacker.map(Self::source);
        self.set_blame(credit);
        self.set_last_damage_type(attack.damage_type);
        if let Some((attacker, opponent)) = attacker.zip(opponent) {
            if self.driver() == Driver::Biker && (!attack.no_pain || hit.health.get() <= 0) {
                return self.crash(attacker, attack, credit);
            }
            if let Some(how) = attack.grab_in {
                attacker.pull_in(self, how);
            }
            self.source().set_opponent(opponent.reference());
            opponent.set_opponent(self.source().reference());
            if self.globals().mp_from_hits {
                opponent.set_mp(opponent.mp().saturating_add(opponent.mp_rate()).min(opponent.max_mp()).max(0));
            }
        }
        if hit.counted.get() {
            self.set_knockdown_count(hit.knockdown_count.get());
            self.set_knockdown_until(self.now() + TICKS_PER_SECOND);
        }
        self.mark(Down, down);
        if !spent {
            self.take_effects(opponent.as_ref(), attack, frozen, credit);
        }
        let dies = hit.health.get() <= 0;
        self.lose_weapon(if down || dies { WeaponLoss::OnFall } else { WeaponLoss::OnHit });
        if let Some(attacker) = attacker.filter(|_| !frozen && (down || flinches)) {
            self.turn_to(attacker, attack.direction);
        }
        self.set_landing_damage(0);
        let held_by_opponent = !self.is(Holding) && opponent.is_none_or(|it| it.reference() == self.link());
        if !held_by_opponent || dies || frozen || down {
            self.unlink();
        }
        if self.model().brain.escape_hits != 0 {
            self.set_escape_hits(if self.is(Provoked) { self.escape_hits() + 1 } else { 1 });
            self.mark(Provoked, !down);
            self.wake_soon();
        }

        let before = self.health();
        self.store_health(hit.health.get());
        let result = if dies {
            self.die();
            self.collapse(attack);
            return BlowResult::Knockdown;
        } else if down {
            self.launch(attack);
            BlowResult::Knockdown
        } else if frozen || !flinches {
            BlowResult::Hit
        } else if spent {
            self.set_guard(self.max_guard());
            self.flinch(self.model().role(Role::GuardBreak), attack.damage_type);
            BlowResult::GuardBreak
        } else {
            self.flinch(None, attack.damage_type);
            BlowResult::Hit
        };
        if let Some(holder) = attacker.filter(|it| attack.grab_in.is_some() && it.reference() == self.link()) {
            holder.begin(Action::GrabAttack);
            holder.set_release_at(self.now() + HOLD_TICKS);
            self.set_stall(self.now() + STRUGGLE_TICKS);
        }
        // Last, so that a move which a trigger starts at low health is not cut short by the reaction.
        self.feel_health(before);
        result
    }

    fn take_effects(&self, opponent: Option<&Self>, attack: &Attack, frozen: bool, credit: MoveId) {
        if let Some(thief) = opponent.filter(|thief| attack.steal && !thief.is(Mark::Dead)) {
            let gained = attack.force.min(self.health());
            thief.store_health(thief.health().saturating_add(gained).clamp(1, thief.max_health().max(1)));
        }
        match attack.freeze.filter(|_| frozen) {
            Some(ticks) => self.freeze(ticks),
            None => self.clear([Mark::Frozen]),
        }
        if let Some((ticks, most)) = attack.seal {
            self.set_seal((self.after(ticks), most));
        }
        if let Some(over_time) = &attack.over_time {
            self.afflict(over_time, attack.damage_type, opponent, credit);
        }
        if self.is(Mark::Down) {
            self.mark(Mark::Blasted, attack.blast);
            self.clear([Mark::Thrown]);
            self.set_stay_down([attack.stay_down, attack.stay_down_attack]);
        }
    }

    fn turn_to(&self, attacker: &Self, direction: Direction) {
        let towards = (attacker.x() != self.x()).then(|| attacker.x() > self.x());
        if self.model().back_pain && !self.is(Mark::Stunned) && !self.is(Mark::Falling) {
            self.mark(Mark::BackPain, direction == Direction::Usual && towards == Some(!self.is(Mark::Right)));
        }
        let right = match direction {
            Direction::Usual => towards.filter(|_| !self.is(Mark::BackPain)),
            Direction::Facing => towards,
            Direction::Averted => towards.map(|right| !right),
            Direction::Same => Some(attacker.is(Mark::Right)),
            Direction::Opposite => Some(!attacker.is(Mark::Right)),
            Direction::Right => Some(true),
            Direction::Left => Some(false),
        };
        if let Some(right) = right.filter(|_| !self.is(Mark::NeverTurns)) {
            self.mark(Mark::Right, right);
        }
    }

    /// Whatever it was doing is over.
    fn be_interrupted(&self) {
        use Mark::*;
        self.clear([Idle, Stunned, BlockStunned, Attacking, Jumping, Frozen, Braced, Indebted]);
        self.set_block_state(BlockState::empty());
    }

    /// Stops and plays `pain`, or the type's if there is none.
    pub fn flinch(&self, pain: Option<&'t AnimationTable>, damage_type: DamageType) {
        let pain = pain.or_else(|| self.reaction(Reaction::Pain, damage_type));
        self.halt();
        self.be_interrupted();
        self.clear([Mark::Down, Mark::Falling, Mark::Blasted, Mark::Thrown]);
        self.set([Mark::Stunned]);
        self.begin(Action::Pain);
        self.restart(pain.or(self.model().role(Role::Idle)));
    }

    pub fn die_of_chip(&self, attacker: &Self, attack: &Attack, flinches: bool, credit: MoveId) {
        self.set_blame(credit);
        self.set_last_damage_type(attack.damage_type);
        if flinches {
            self.turn_to(attacker, attack.direction);
        }
        self.collapse(attack);
    }

    /// Shows its death.
    pub fn collapse(&self, attack: &Attack) {
        self.unlink();
        if self.model().fall_die != FallDie::Dies {
            return self.launch(attack);
        }
        let chip_death = self.model().role(Role::ChipDeath).filter(|_| self.is(Mark::Blocking));
        let death = chip_death.or_else(|| self.reaction(Reaction::Death, attack.damage_type));
        self.halt();
        self.be_interrupted();
        self.clear([Mark::Falling]);
        self.weigh();
        self.begin(Action::Fall);
        self.play(death);
    }

    fn launch(&self, attack: &Attack) {
        self.knock_down(self.reaction(Reaction::Fall, attack.damage_type), attack.drop);
        self.set_landing_damage(attack.landing_damage);
    }

    pub fn knock_down(&self, fall: Option<&'t AnimationTable>, drop: Velocity) {
        let away = if self.is(Mark::BackPain) { self.ahead() } else { -self.ahead() };
        self.drive(drop.x * away, drop.z);
        self.toss(drop.y);
        self.set_knockdown_count(self.model().knockdown_count);
        self.set_knockdown_until(i32::MAX);
        self.topple(fall);
    }

    /// Starts to fall. With no animation for it, it is removed.
    pub fn topple(&self, fall: Option<&'t AnimationTable>) {
        self.be_interrupted();
        self.clear([Mark::Running, Mark::Provoked]);
        self.set([Mark::Down, Mark::Falling]);
        self.weigh();
        self.begin(Action::Fall);
        if self.is(Mark::Member) {
            self.report(Event::Knockdown { by: self.blame(), target: self.seat() });
        }
        if fall.is_none() {
            self.set([Mark::Lost]);
        }
        self.restart(fall);
    }

    pub fn take_landing_damage(&self) {
        let (force, before) = (self.landing_damage(), self.health());
        if force <= 0 || self.is(Mark::Dead) {
            return;
        }
        let opponent = self.follow(self.opponent()).filter(|opponent| !opponent.is(Mark::Dead));
        let landing = Attack { force, damage_type: DamageType::Land, no_pain: true, ..Attack::default() };
        let hit = self.judge_harm(opponent.as_ref(), &landing);
        if !hit.spent.get() {
            self.clear([Mark::Blasted, Mark::Thrown]);
            self.set_stay_down([0; 2]);
        }
        self.set_landing_damage(0);
        self.set_health(hit.health.get());
        self.report_blow(self.blame(), opponent.as_ref(), BlowResult::Landing, before);
        self.feel(&Wound::inward(self, before));
    }
}
