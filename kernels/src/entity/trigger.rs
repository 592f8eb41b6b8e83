//! Reading and setting properties, and the triggers that do so in a fight.

use super::Entity;
use crate::buffers::Mark;
use crate::model::{Anim, Attack, BlockConfig, BlockState, DamageType, Effect, Property, Reaction, Role, When, Who};
use crate::rules::damage::MAX_POINTS;

/// One trigger sets off no more than this many in all, so that those which set each other off come to an end.
const MAX_CASCADE: u8 = 32;

impl Entity<'_, '_> {
    /// Carries out the triggers whose condition `fits`, and says whether there were any.
    #[inline]
    pub fn fire(&self, fits: impl Fn(When) -> bool, other: Option<&Self>) -> bool {
        let mut fired = false;
        for trigger in self.model().triggers.iter().filter(|trigger| fits(trigger.when)) {
            self.carry_out(&trigger.effects, other);
            fired = true;
        }
        fired
    }

    pub fn without_cycles(&self, work: impl FnOnce()) {
        let so_far = self.block.nesting.get();
        if so_far < MAX_CASCADE {
            self.block.nesting.set(so_far + 1);
            work();
        }
        if so_far == 0 {
            self.block.nesting.set(0);
        }
    }

    #[cold]
    fn carry_out(&self, effects: &[Effect], other: Option<&Self>) {
        let other = other.copied().or_else(|| self.follow(self.opponent()));
        let subject = |who| if who == Who::Itself { Some(*self) } else { other }.filter(|it| it.is(Mark::Present));
        self.without_cycles(|| {
            for &effect in effects {
                match effect {
                    Effect::Set(who, property, value) => subject(who).map(|it| it.set_property(property, value)),
                    Effect::Add(who, property, value) => subject(who).map(|it| it.add_to_property(property, value)),
                    Effect::Play(who, anim) => subject(who).map(|it| it.perform(anim)),
                };
            }
        });
    }

    pub fn property(&self, property: Property) -> i32 {
        let animation = self.animation();
        let current = self.current_frame().strikes.first().map_or(0, |strike| usize::from(strike.attack));
        let attack = animation.attacks.get(current).copied().unwrap_or_default();
        let [guard_cost, penetration] = self.attack_overrides();
        match property {
            Property::GlobalBlockRatio => self.bout().block_ratio.get().into(),
            Property::GlobalBlockType => self.bout().mp_block.get().into(),
            Property::BlockConfig => self.block_config().bits().into(),
            Property::BlockOdds => self.block_odds(),
            Property::BlockPain => self.block_pain(),
            Property::BlockThreshold => self.block_threshold(),
            Property::MaxGuardPoints => self.max_guard(),
            Property::GuardRate => self.guard_rate(),
            Property::BlockState => self.block_state(),
            Property::GuardPoints => self.guard(),
            Property::GuardTime => (self.guard_at() - self.start()).max(0),
            Property::AttackBlockCost => guard_cost.unwrap_or(attack.guard_cost),
            Property::AttackBlockPenetrate => penetration.unwrap_or(attack.penetration),
            Property::Health => self.health(),
            Property::Mp => self.mp(),
            Property::JugglePoints => self.juggle_points(),
            Property::Depth => self.depth(),
            Property::Morale => self.morale(),
        }
    }

    pub fn set_property(&self, property: Property, value: i32) {
        let points = value.clamp(-MAX_POINTS, MAX_POINTS);
        let [guard_cost, penetration] = self.attack_overrides();
        match property {
            Property::GlobalBlockRatio => self.bout().block_ratio.set(value != 0),
            Property::GlobalBlockType => self.bout().mp_block.set(value != 0),
            Property::BlockConfig => self.set_block_config(BlockConfig::from_bits_truncate(value as u8)),
            Property::BlockOdds => {
                self.set_block_odds(value);
                self.set_block_chance(1.0);
            }
            Property::BlockPain => self.set_block_pain(value),
            Property::BlockThreshold => self.set_block_threshold(value),
            Property::MaxGuardPoints => self.set_gauge(value),
            Property::GuardRate => self.set_guard_rate(points),
            Property::BlockState => self.set_block_state(BlockState::from_bits_truncate(value as u8)),
            Property::GuardPoints => self.set_guard(points),
            Property::GuardTime => self.set_guard_at(self.start() + value.clamp(0, crate::MAX_TICKS)),
            Property::AttackBlockCost => self.set_attack_overrides([Some(value), penetration]),
            Property::AttackBlockPenetrate => self.set_attack_overrides([guard_cost, Some(value)]),
            Property::Health if self.is(Mark::Dead) => {}
            Property::Health => {
                self.set_health(points);
                if self.is(Mark::Dead) {
                    self.collapse(&Attack { drop: self.globals().drop, ..Attack::default() });
                }
            }
            Property::Mp => self.set_mp(points),
            Property::JugglePoints => self.set_juggle_points(value.max(0)),
            Property::Depth => self.burrow(value),
            Property::Morale => self.set_morale(value),
        }
        self.set([Mark::Overcharged]);
        self.clear([Mark::Standing]);
        self.wake_soon();
    }

    fn add_to_property(&self, property: Property, amount: i32) {
        let sum = self.property(property).saturating_add(amount);
        let sum = match property {
            Property::GuardPoints => sum.min(self.max_guard()),
            Property::Health => sum.min(self.max_health()),
            Property::Mp => sum.min(self.max_mp()).max(0),
            Property::JugglePoints => sum.min(self.model().juggle_points),
            _ => sum,
        };
        self.set_property(property, sum);
    }

    /// Starts an animation with the action that goes with it, whatever it was doing.
    pub fn perform(&self, anim: Anim) {
        use Mark::*;
        let animation = self.model().find(anim);
        if animation.is_none() || self.is(Dead) {
            return;
        }
        if let Anim::Reaction { reaction: Reaction::Pain, .. } | Anim::Role(Role::GuardBreak) = anim {
            return self.flinch(animation, DamageType::NORMAL);
        }
        self.unlink();
        if let Anim::Reaction { reaction: Reaction::Fall, .. } = anim {
            return self.knock_down(animation, self.globals().drop);
        }
        self.clear([Stunned, BlockStunned, Down, Falling, Blasted, Thrown, Braced]);
        match anim {
            Anim::Role(Role::Idle) => self.go_idle(),
            Anim::Role(Role::Block | Role::BlockStart) => self.raise_guard(),
            _ => {
                self.set_block_state(BlockState::empty());
                self.strike(animation);
            }
        }
    }
}
