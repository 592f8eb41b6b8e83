//! How wounds and losses tell on a fighter. A chance is a number out of 4096.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ticks;

/// The reactions that change a fight. Each is off unless it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Nerves {
    /// A roll that takes the place of the flinch.
    pub hurt: Option<Hurt>,
    /// Panic, rout and regrouping.
    pub morale: Option<Morale>,
    /// The responses of the critically hurt.
    pub critical: Option<Critical>,
}

/// A survived hit hurts with the chance `gain` times its damage over the health before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hurt {
    /// From 0 to 32768.
    #[schemars(range(min = 0, max = 32768))]
    pub gain: i32,
    /// How long a hurt fighter cannot act.
    pub ticks: Ticks,
}

impl Default for Hurt {
    fn default() -> Self {
        Self { gain: 8192, ticks: 60 }
    }
}

/// Morale runs from 0 to 1000 and starts full. Below 300 a fighter panics, and at 600 it regroups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Morale {
    /// Losses are scaled by this over 128.
    pub cowardice: i32,
    /// Regained every 100 ticks.
    pub recover: i32,
    /// After this much unbroken panic it leaves the fight alive.
    pub rout_ticks: Ticks,
}

impl Default for Morale {
    fn default() -> Self {
        Self { cowardice: 128, recover: 0, rout_ticks: 2000 }
    }
}

/// A survived hit brings on a response with the chance `max` times the share of health that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Critical {
    /// The chance near death.
    #[schemars(range(min = 0, max = 4096))]
    pub max: i32,
    /// Picks among the responses: 0 mindless, 1 animal, 2 simple, 3 clever.
    #[schemars(range(max = 3))]
    pub intelligence: u8,
}

impl Default for Critical {
    fn default() -> Self {
        Self { max: 410, intelligence: 2 }
    }
}

/// Heals the worst wounded ally within reach, whenever it is free and ready.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Healer {
    /// The health that it restores.
    pub amount: i32,
    /// How long it then waits.
    pub interval: Ticks,
    /// In pixels along the ground.
    pub reach: f32,
}

impl Default for Healer {
    fn default() -> Self {
        Self { amount: 20, interval: 600, reach: 160.0 }
    }
}
