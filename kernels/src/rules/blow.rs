//! Everything that decides what one attack box does to one body.

use super::block::{self, Chip, Defence};
use super::damage::Scaling;
use super::reaction::{self, Hit};
use crate::lanes::{Float, Int, Lanes, Mask, record};

record! {
    /// An attack and its target, as the blow arrives.
    pub struct Blow {
        /// The attack's raw damage.
        force: Int,
        /// The attack's knockdown.
        knockdown: Int,
        /// The attack's penetration.
        penetration: Int,
        /// The attack's guard cost.
        guard_cost: Int,
        /// The attack causes no reaction.
        painless: Mask,
        /// The attack cannot kill.
        merciful: Mask,
        /// The attack freezes.
        freezes: Mask,
        /// The attacker's offense.
        offense: Scaling,
        /// The target's defense against a hit.
        defense: Scaling,
        /// The target's defense against a blocked blow.
        chip: Scaling,
        /// A [`ChipRoute`](crate::model::ChipRoute) other than `Global`.
        chip_route: Int,
        /// The game has `nochipdeath`.
        no_chip_death: Mask,
        /// The least force that makes the target flinch; 0 is off.
        pain_threshold: Int,
        /// Scales the knockdown.
        knockdown_factor: Float,
        /// The target's block power.
        block_power: Int,
        /// `thold` plus the defense's threshold.
        block_threshold: Int,
        /// The least force that stuns a blocker.
        block_pain: Int,
        /// The bits of [`BlockConfig`](crate::model::BlockConfig).
        block_config: Int,
        /// The bits of [`BlockState`](crate::model::BlockState).
        block_state: Int,
        /// `blockodds`.
        block_odds: Int,
        /// A plain chance that the roll must pass as well; 1 in OpenBOR.
        block_chance: Float,
        /// The random bits that meet the odds.
        roll: Int,
        /// The target is played at the keys.
        player: Mask,
        /// The target has `block` and is idle, on the ground, unfrozen and in no grab.
        poised: Mask,
        /// The two face the same way.
        from_behind: Mask,
        /// The target's health.
        health: Int,
        /// Its full health.
        max_health: Int,
        /// Its MP.
        mp: Int,
        /// Its guard gauge.
        guard: Int,
        /// Its full gauge; 0 means none.
        max_guard: Int,
        /// Its knockdown count.
        knockdown_count: Float,
        /// It is knocked down.
        down: Mask,
        /// It is in the air.
        airborne: Mask,
        /// It is frozen.
        frozen: Mask,
        /// Its `nodrop`.
        no_drop: Int,
        /// It has `nopain`.
        no_pain: Mask,
    }
}

record! {
    /// What a blow does. `chip` holds if it is blocked, and `hit` if it is not.
    pub struct Verdict {
        /// Whether it is blocked.
        defence: Defence,
        /// What gets through a block.
        chip: Chip,
        /// What it does unblocked.
        hit: Hit,
    }
}

impl<L: Lanes> Blow<L> {
    /// The target has a guard gauge, and it is empty.
    #[inline(always)]
    pub fn guard_spent(&self) -> Mask<L> {
        self.max_guard.gt(0) & self.guard.le(0)
    }

    /// Works out both outcomes, since the lanes of one vector differ.
    #[inline(always)]
    pub fn judge(&self) -> Verdict<L> {
        Verdict { defence: block::defend(self), chip: block::chip(self), hit: reaction::take(self) }
    }
}
