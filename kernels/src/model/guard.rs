//! A model's blocking.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

bitflags! {
    /// `block_config`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BlockConfig: u8 {
        /// The computer anticipates blows, and keeps a raised guard without rolling again.
        const ACTIVE = 1;
        /// Blocks blows from behind.
        const BACK = 1 << 1;
        /// Never blocks.
        const DISABLED = 1 << 2;
        /// A player can hold the guard until a blow stuns.
        const HOLD_IMPACT = 1 << 3;
        /// A player can hold the guard for ever.
        const HOLD_INFINITE = 1 << 4;
    }
}

/// A model's blocking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Guard {
    /// `block_config`.
    pub config: BlockConfig,
    /// `blockodds`: a bit mask. Each set bit halves the chance.
    pub odds: i32,
    /// If set, it is the chance to block, in place of `odds`.
    #[schemars(range(min = 0, max = 1))]
    pub block_chance: Option<f32>,
    /// The computer can block while it winds up, which in OpenBOR it cannot.
    pub vigilant: bool,
    /// `thold`.
    pub threshold: i32,
    /// `blockpain`: the least force that stuns a blocker.
    pub pain: i32,
    /// `guardpoints`; 0 means no gauge.
    pub points: i32,
    /// `guardrate`.
    pub rate: i32,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            config: BlockConfig::empty(),
            odds: 0,
            block_chance: None,
            vigilant: false,
            threshold: 0,
            pain: 0,
            points: 0,
            rate: 2,
        }
    }
}

impl Guard {
    /// The chance that the computer decides to block.
    pub fn chance(&self) -> f64 {
        self.block_chance.map_or(0.5f64.powi(self.odds.count_ones() as i32), f64::from)
    }
}
