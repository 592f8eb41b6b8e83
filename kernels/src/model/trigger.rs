//! What OpenBOR leaves to scripts: properties to read and set, and triggers that set them.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Anim;

bitflags! {
    /// `BLOCK_STATE_*`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BlockState: u8 {
        /// It may block. Alone, this is an automatic block frame: action, motion and guard points are left alone.
        const ACTIVE = 1;
        /// The block is the game's own, with its animations and guard points.
        const NATIVE = 1 << 1;
        /// The computer's odds always pass.
        const IGNORE_CHANCE = 1 << 2;
        /// The gauge is neither tested nor spent, and recovers in full.
        const IGNORE_GUARD_POINTS = 1 << 3;
        /// Blows from behind are blocked too.
        const IGNORE_DIRECTION = 1 << 4;
        /// Penetration and thresholds are not tested.
        const IGNORE_ATTACK_ELIGIBILITY = 1 << 5;
        /// `block` plays in place of blockpain.
        const IGNORE_BLOCKPAIN = 1 << 6;
    }
}

/// A whole number that can be read and set during a fight. A change holds for that entity and that fight only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    /// The game's `blockratio`, 0 or 1.
    GlobalBlockRatio,
    /// The game's `mpblock`, 0 or 1.
    GlobalBlockType,
    /// The bits of [`BlockConfig`](super::BlockConfig).
    BlockConfig,
    /// `blockodds`.
    BlockOdds,
    /// `blockpain`.
    BlockPain,
    /// `thold`.
    BlockThreshold,
    /// `guardpoints`: the gauge when full.
    MaxGuardPoints,
    /// `guardrate`.
    GuardRate,
    /// The bits of [`BlockState`].
    BlockState,
    /// The gauge now.
    GuardPoints,
    /// The tick of the next guard recovery.
    GuardTime,
    /// The `guardcost` of its attack boxes, until its animation changes.
    AttackBlockCost,
    /// The penetration of its attack boxes, until its animation changes.
    AttackBlockPenetrate,
    /// Health now. At 0 or less it dies.
    Health,
    /// MP now.
    Mp,
    /// Juggle points now.
    JugglePoints,
    /// How many leptons underground it is. From 10 it gives off no particles, and neither fights nor is fought.
    Depth,
    /// Its morale, from 0 to 1000.
    Morale,
}

/// Something that a model does whenever a condition is met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    /// The condition.
    pub when: When,
    /// Carried out in order.
    pub effects: Vec<Effect>,
}

/// When a trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// On entering this frame of this animation.
    Frame(Anim, u16),
    /// When its blow connects.
    DidHit {
        /// Only in this animation.
        during: Option<Anim>,
        /// Only if the blow was blocked (true), or only if it was not.
        blocked: Option<bool>,
    },
    /// When it has blocked a blow and paid the guard cost, before the chip.
    DidBlock {
        /// Only if it was in this animation as the blow came.
        during: Option<Anim>,
    },
    /// When damage takes its health from at least this to less, and it lives.
    HealthBelow(i32),
    /// As this tick of the fight begins.
    Tick(super::Ticks),
    /// When a missile that it fired, or that it is, reaches its target.
    Impact,
    /// When such a missile passes through another creature.
    PassThrough,
}

/// Whom an effect touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// The model that has the trigger.
    Itself,
    /// The other party of the blow, or outside a blow its latest opponent.
    Other,
}

/// What a trigger does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Sets a property.
    Set(Who, Property, i32),
    /// Adds to a property. A gauge stops at its maximum.
    Add(Who, Property, i32),
    /// Starts an animation, with the action that goes with it: a pain stuns, a fall knocks down, the rest attack.
    Play(Who, Anim),
}
