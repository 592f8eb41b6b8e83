//! What a game says about its fighters, as plain numbers. Importers fill these in.
//!
//! Times are ticks (200 a second), distances pixels, and velocities pixels per two ticks. Each `Default` is
//! OpenBOR's, and a field's comment gives its OpenBOR command where the name differs.

mod anim;
mod animation;
mod attack;
mod brain;
mod cosmetics;
mod damage;
mod factions;
mod fighter;
mod globals;
mod guard;
mod guns;
mod keys;
mod missile;
mod motion;
mod nerves;
mod particles;
mod serial;
mod trigger;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use anim::{Anim, Reaction, Role};
pub use animation::{
    Animation, Area, Body, Cost, Counter, CounterWhen, FollowUp, FollowWhen, Frame, Jump, Launch, Loop, Payment,
    Placement, Range, Spawn, Strike, WeaponChange,
};
pub use attack::{Attack, DamageOverTime, Direction, Effects, FlashSources, GrabIn, Ground, Luck, Velocity};
pub use brain::{Brain, MoveStyles};
pub use cosmetics::{Cosmetics, GibPart, Remains, Tissue};
pub use damage::{ByType, ChipRoute, DamageType, Defense, Stage};
pub use factions::{Factions, Kinds};
pub use fighter::{Corpse, FallDie, Grappling, Kind, Magic, Model, NoDrop, Subtype, SummonKill, WeaponLoss, Weapons};
pub use globals::{AirCancel, AutoLand, Globals, SpecialKey};
pub use guard::{BlockConfig, Guard};
pub use guns::{
    Armor, Ballistic, Guns, Hull, LEPTONS_PER_PIXEL, March, TICKS_PER_FRAME, Trajectory, Warfare, Warhead, Weapon,
};
pub use keys::{Cancel, Command, Keys};
pub use missile::{Flight, Scenery, Shot};
pub use motion::{AirControl, Motion, Running};
pub use nerves::{Critical, Healer, Hurt, Morale, Nerves};
pub use particles::{DamageParticles, Emission, Fate, Particle, ParticleSystem};
pub use trigger::{BlockState, Effect, Property, Trigger, When, Who};

/// A length of time or a moment, in 200ths of a second.
pub type Ticks = i32;

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: Ticks = 200;

/// A model's place in [`Rules::models`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ModelId(pub u32);

/// A flash or a sound. The kernels only pass it on; the roster knows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EffectId(pub u32);

/// A whole game. Cloning shares the models, so a sweep point costs only what it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// Settings that hold for every model.
    pub globals: Globals,
    /// Every model, by [`ModelId`].
    pub models: Vec<Arc<Model>>,
}
