//! How the computer plays a model.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ticks;

bitflags! {
    /// `aimove`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MoveStyles: u8 {
        /// `chasex`, or `chase`.
        const CHASE_X = 1;
        /// `chasez`, or `chase`.
        const CHASE_Z = 1 << 1;
        /// `avoidx`, or `avoid`.
        const AVOID_X = 1 << 2;
        /// `avoidz`, or `avoid`.
        const AVOID_Z = 1 << 3;
        /// `wander`.
        const WANDER = 1 << 4;
        /// `nomove`.
        const NO_MOVE = 1 << 5;
    }
}

/// How the computer plays a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Brain {
    /// `aggression`.
    pub aggression: i32,
    /// `aimove`.
    pub styles: MoveStyles,
    /// `aiattack noattack`.
    pub never_attacks: bool,
    /// `aiattack always`.
    pub always_attacks: bool,
    /// `attackthrottle`: the share of chances to attack that it lets go.
    pub throttle: f32,
    /// The longest wait after letting one go.
    pub throttle_time: Ticks,
    /// `offscreen_noatk_factor`.
    pub offscreen_shyness: f32,
    /// `escapehits`.
    pub escape_hits: i32,
}

impl Default for Brain {
    fn default() -> Self {
        Self {
            aggression: 0,
            styles: MoveStyles::empty(),
            never_attacks: false,
            always_attacks: false,
            throttle: 0.0,
            throttle_time: 150,
            offscreen_shyness: 0.5,
            escape_hits: 0,
        }
    }
}
