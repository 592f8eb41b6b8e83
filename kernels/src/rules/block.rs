//! Whether a blow is blocked, and what gets through.

use super::blow::Blow;
use super::damage::bounded;
use super::draw;
use crate::lanes::{Float, Int, Lanes, Mask, One, record};
use crate::model::{BlockConfig, BlockState, ChipRoute};

/// The first test that kept a target from blocking, in the order in which they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It has `block_config disabled`.
    Disabled = 1,
    /// Its guard is down, and it is a player or cannot raise it now.
    GuardDown,
    /// The computer's draw failed `blockodds`.
    Odds,
    /// Its guard gauge is empty.
    GuardSpent,
    /// The two face the same way.
    FromBehind,
    /// Its block power is not above the attack's penetration.
    Penetration,
    /// The force reaches its threshold.
    Threshold,
}

record! {
    /// The outcome of trying to block.
    pub struct Defence {
        /// A [`Refusal`], or 0 for a block.
        refusal: Int,
        /// The block is the game's own, with a reaction, and not an automatic block frame.
        native: Mask,
        /// The force calls for blockpain.
        stuns: Mask,
        /// What a block takes off the gauge.
        guard_lost: Int,
    }
}

record! {
    /// The damage of a blocked blow.
    pub struct Chip {
        /// The force after the attacker's offense.
        offense: Int,
        /// After the block ratio and its limits too.
        amount: Int,
        /// The target's MP afterwards.
        mp: Int,
        /// Its health afterwards.
        health: Int,
    }
}

impl Defence<One> {
    /// Why there was no block, if there was none.
    pub fn refused(&self) -> Option<Refusal> {
        use Refusal::*;
        let all = [Disabled, GuardDown, Odds, GuardSpent, FromBehind, Penetration, Threshold];
        all.get((self.refusal.get() as usize).checked_sub(1)?).copied()
    }
}

/// Whether the computer's random bits pass `blockodds`.
#[inline(always)]
pub fn odds_pass<L: Lanes>(roll: Int<L>, odds: Int<L>, chance: Float<L>, state: Int<L>) -> Mask<L> {
    !roll.has(odds) & draw::uniform(roll).lt(chance) | in_state(state, BlockState::IGNORE_CHANCE)
}

#[inline(always)]
fn in_state<L: Lanes>(state: Int<L>, flag: BlockState) -> Mask<L> {
    state.has(i32::from(flag.bits()))
}

#[inline(always)]
fn configured<L: Lanes>(blow: &Blow<L>, flag: BlockConfig) -> Mask<L> {
    blow.block_config.has(i32::from(flag.bits()))
}

/// Whether a block in this state tests the gauge, spends it and slows its recovery.
#[inline(always)]
pub fn uses_gauge<L: Lanes>(state: Int<L>) -> Mask<L> {
    let automatic = in_state(state, BlockState::ACTIVE) & !in_state(state, BlockState::NATIVE);
    !(automatic | in_state(state, BlockState::IGNORE_GUARD_POINTS))
}

/// Will the target try to block, and can it?
#[inline(always)]
pub fn defend<L: Lanes>(blow: &Blow<L>) -> Defence<L> {
    let state = blow.block_state;
    let raised = in_state(state, BlockState::ACTIVE);
    let native = !raised | in_state(state, BlockState::NATIVE);
    let rolls = !blow.player & native & !(raised & configured(blow, BlockConfig::ACTIVE));
    let any_side = configured(blow, BlockConfig::BACK) | in_state(state, BlockState::IGNORE_DIRECTION);
    let tested = !in_state(state, BlockState::IGNORE_ATTACK_ELIGIBILITY);
    let pierced = (blow.penetration | blow.block_power).ne(0) & blow.block_power.le(blow.penetration);
    let too_strong = blow.block_threshold.ne(0) & blow.force.ge(blow.block_threshold);
    // The last test goes in first, so that the earliest failure stands.
    let refusal = state
        .lanes
        .int(0)
        .replace(tested & too_strong, Refusal::Threshold as i32)
        .replace(tested & pierced, Refusal::Penetration as i32)
        .replace(blow.from_behind & !any_side, Refusal::FromBehind as i32)
        .replace(uses_gauge(state) & blow.guard_spent(), Refusal::GuardSpent as i32)
        .replace(rolls & !odds_pass(blow.roll, blow.block_odds, blow.block_chance, state), Refusal::Odds as i32)
        .replace(!raised & (blow.player | !blow.poised), Refusal::GuardDown as i32)
        .replace(configured(blow, BlockConfig::DISABLED), Refusal::Disabled as i32);
    Defence {
        refusal,
        native,
        stuns: blow.force.ge(blow.block_pain) & !in_state(state, BlockState::IGNORE_BLOCKPAIN),
        // Eligibility comes before the cost, so the blow that empties the gauge is still blocked.
        guard_lost: bounded(blow.guard_cost).replace(!uses_gauge(state) | blow.max_guard.le(0), 0),
    }
}

/// Works out the chip and routes it. A negative chip heals, past full health or MP.
#[inline(always)]
pub fn chip<L: Lanes>(blow: &Blow<L>) -> Chip<L> {
    let offense = blow.offense.apply(blow.force);
    let amount = blow.chip.apply(offense);
    let mp_left = blow.mp - amount;
    let route = blow.chip_route;
    let health_lost = amount
        .replace(route.eq(ChipRoute::MpFirst as i32), (-mp_left).max(0))
        .replace(route.eq(ChipRoute::MpOnly as i32), 0);
    let health = bounded(blow.health - health_lost);
    Chip {
        offense,
        amount,
        mp: bounded(mp_left.max(0)).replace(route.eq(ChipRoute::Health as i32), blow.mp),
        health: health.replace((blow.no_chip_death | blow.merciful) & health.le(0), 1),
    }
}
