//! Projectiles after Dragon Age's `PRJ` tables. Distances are pixels, and speeds are pixels a tick.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Attack, DamageType, ModelId, Ticks};

/// How a missile flies: one row of a projectile table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Flight {
    /// `Simulation`: it is aimed once and flies freely, where otherwise it homes.
    pub simulated: bool,
    /// `Mass` times gravity, in pixels a tick each tick. Only a simulated one falls.
    pub weight: f32,
    /// `Acceleration`, likewise.
    pub acceleration: f32,
    /// `InitialSpeed`.
    pub initial_speed: f32,
    /// `MinSpeed`.
    pub min_speed: f32,
    /// `TopSpeed`.
    pub top_speed: f32,
    /// `StaticCollisions`: scenery stops it.
    pub hits_scenery: bool,
    /// `DynamicCollisions`: it reports each creature that it passes through.
    pub meets_creatures: bool,
    /// `HideLaunch`: it is not seen until it is released.
    pub hidden_launch: bool,
    /// `ImpactTimeout`: how long it stays after its impact.
    pub timeout: Ticks,
    /// `AlphaFade`: it then takes three quarters of a second to fade.
    pub fades: bool,
    /// `SoundFlying`: a sound loops while it flies.
    pub hums: bool,
    /// `DamageType`: replaces the attack's.
    pub damage_type: Option<DamageType>,
    /// `DamageBonus`: the attack's force is scaled by one more than this.
    pub damage_bonus: f32,
    /// The pixels in a metre, for the distances that the rules fix.
    pub metre: f32,
}

impl Default for Flight {
    fn default() -> Self {
        Self {
            simulated: false,
            weight: 0.0,
            acceleration: 0.0,
            initial_speed: 0.0,
            min_speed: 0.0,
            top_speed: f32::MAX,
            hits_scenery: false,
            meets_creatures: false,
            hidden_launch: false,
            timeout: 0,
            fades: false,
            hums: false,
            damage_type: None,
            damage_bonus: 0.0,
            metre: 40.0,
        }
    }
}

/// A missile that an animation fires at the fighter's target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shot {
    /// A model that has a [`Flight`].
    pub missile: ModelId,
    /// The frame on which it appears in the hand. Leaving the animation before the release cancels it.
    #[serde(default)]
    pub launch_frame: u16,
    /// The frame on which it is released.
    pub release_frame: u16,
    /// How high above the fighter it starts.
    #[serde(default)]
    pub height: f32,
    /// What it does on impact. Its miss chance is rolled at the release.
    #[serde(default)]
    pub attack: Attack,
    /// It does that to each creature that it reports on the way, too.
    #[serde(default)]
    pub pierces: bool,
}

/// A box that stops missiles, as `[least, most]` on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "axes")]
pub struct Scenery {
    pub x: [f32; 2],
    pub y: [f32; 2],
    pub z: [f32; 2],
}
