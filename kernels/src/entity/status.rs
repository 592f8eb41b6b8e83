//! What lingers: freezes, invincibility, seals and damage over time. Also what moves cost.

use super::Entity;
use super::wound::Wound;
use crate::buffers::{Mark, Ref};
use crate::model::{Attack, Cost, DamageOverTime, DamageType, Payment, Ticks};
use crate::rules::damage::MAX_POINTS;
use crate::tables::AnimationTable;
use crate::{BlowResult, MoveId};

/// Damage over time that an entity is suffering.
#[derive(Clone, Copy)]
pub(crate) struct Affliction {
    pub source: Ref,
    rules: DamageOverTime,
    damage_type: DamageType,
    credit: MoveId,
    pulse_at: i32,
    ends_at: i32,
}

impl<'t> Entity<'_, 't> {
    pub fn shield(&self, ticks: Ticks) {
        if ticks != 0 {
            self.set_invincible_until(self.after(ticks.saturating_abs()));
            self.set([Mark::Invincible]);
        }
    }

    pub fn freeze(&self, ticks: Ticks) {
        self.catch_up_timers();
        self.set_thaw_at(self.after(ticks));
        self.set([Mark::Frozen]);
    }

    /// Thaws, or puts its timers off by a tick so that it resumes exactly where it stopped.
    pub fn stay_frozen(&self) {
        if self.thaw_at() <= self.now() {
            self.clear([Mark::Frozen]);
            return self.wake_soon();
        }
        let slot = self.slot;
        let bodily = [&slot.think_at, &slot.frame_at, &slot.move_at, &slot.gravity_at, &slot.guard_at, &slot.mp_at];
        for timer in bodily.into_iter().chain([&slot.stall, &slot.invincible_until, &slot.expires_at]) {
            timer.lane(self.lane).update(|moment| moment + i32::from(moment > self.start()));
        }
        self.set_release_at(self.release_at() + 1);
        self.set_seal((self.seal().0 + 1, self.seal().1));
    }

    pub fn afflict(&self, rules: &DamageOverTime, attack_type: DamageType, source: Option<&Self>, credit: MoveId) {
        let affliction = Affliction {
            source: source.and_then(Self::reference),
            rules: *rules,
            damage_type: rules.damage_type.unwrap_or(attack_type),
            credit,
            pulse_at: self.after(rules.interval),
            ends_at: self.after(rules.duration),
        };
        let afflictions = &mut self.state().afflictions.borrow_mut();
        match afflictions.binary_search_by_key(&rules.slot, |it| it.rules.slot) {
            Ok(place) => afflictions[place] = affliction,
            Err(place) => afflictions.insert(place, affliction),
        }
        self.set([Mark::Afflicted]);
    }

    pub fn suffer_afflictions(&self) {
        let (afflictions, now) = (&self.state().afflictions, self.now());
        afflictions.borrow_mut().retain(|affliction| now <= affliction.ends_at);
        let count = afflictions.borrow().len();
        self.mark(Mark::Afflicted, count != 0);
        for index in 0..count {
            // A pulse may set off a trigger that takes this entity out of the fight.
            let Some(affliction) = afflictions.borrow().get(index).copied() else { return };
            if affliction.pulse_at <= now && !self.is(Mark::Dead) {
                afflictions.borrow_mut()[index].pulse_at = self.after(affliction.rules.interval);
                self.pulse(&affliction);
            }
        }
    }

    fn pulse(&self, &Affliction { source, rules, damage_type, credit, .. }: &Affliction) {
        if rules.mp {
            self.set_mp(self.mp().saturating_sub(rules.force).clamp(0, MAX_POINTS));
            self.set([Mark::Overcharged]);
        }
        if rules.health {
            let (source, before, drop) = (self.follow(source), self.health(), self.globals().drop);
            let attack =
                Attack { force: rules.force, damage_type, drop, no_kill: rules.non_lethal, ..Attack::default() };
            let hit = self.judge_harm(source.as_ref(), &attack);
            if hit.health.get() > 0 {
                self.set_health(hit.health.get());
            } else {
                self.take_hit(source.as_ref(), &attack, &hit, credit);
            }
            self.report_blow(credit, source.as_ref(), BlowResult::Pulse, before);
            self.feel(&Wound::inward(self, before));
        }
    }

    pub fn pays_in_mp(&self, cost: Cost) -> bool {
        cost.payment != Payment::Health && self.mp() >= cost.amount
    }

    pub fn can_pay(&self, cost: Cost) -> bool {
        let (sealed_until, most) = self.seal();
        let sealed = sealed_until > self.now() && most != 0 && cost.amount > most;
        let in_health = cost.payment != Payment::Mp && self.health() > cost.amount;
        !cost.disabled && !sealed && (self.pays_in_mp(cost) || in_health)
    }

    fn pay(&self, cost: Cost) {
        if self.pays_in_mp(cost) {
            self.set_mp(self.mp().saturating_sub(cost.amount).min(MAX_POINTS));
            self.set([Mark::Overcharged]);
        } else {
            // Under `nocost` the bill comes later, when it may have less; a move's own cost never kills.
            self.store_health(self.health().saturating_sub(cost.amount).clamp(1, MAX_POINTS));
        }
    }

    /// Under `nocost`, pays for the move that is ending if it touched someone.
    #[inline]
    pub fn pay_debt(&self) {
        if self.is(Mark::Indebted) {
            self.clear([Mark::Indebted]);
            self.pay(self.animation().cost);
        }
    }

    /// Pays for a move and clears the way for it, if it can.
    pub fn try_paying_for(&self, animation: &AnimationTable) -> bool {
        let affordable = self.can_pay(animation.cost) && self.has_cooled(animation);
        if affordable {
            if !self.globals().no_cost {
                self.pay(animation.cost);
            }
            self.unlink();
            self.set_steps([0; 5]);
            self.clear([Mark::Running, Mark::Stunned, Mark::BlockStunned, Mark::BackPain]);
        }
        affordable
    }

    pub fn try_costly(&self, animation: &'t AnimationTable) -> bool {
        let paid = self.try_paying_for(animation);
        if paid {
            self.strike(Some(animation));
        }
        paid
    }

    /// `special`, which also shakes off a holder.
    pub fn try_special(&self, special: &'t AnimationTable) -> bool {
        let other = self.follow(self.link());
        let played = self.try_costly(special);
        if let Some(other) = other.filter(|_| played) {
            other.go_idle();
        }
        played
    }
}
