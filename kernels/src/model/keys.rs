//! A player's keys, and the sequences that start special moves.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

bitflags! {
    /// A set of keys.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Keys: u16 {
        /// Away from the viewer.
        const UP = 1;
        /// Towards the viewer.
        const DOWN = 1 << 1;
        /// Left.
        const LEFT = 1 << 2;
        /// Right.
        const RIGHT = 1 << 3;
        /// Attack.
        const ATTACK = 1 << 4;
        /// The second attack key.
        const ATTACK2 = 1 << 5;
        /// The third attack key.
        const ATTACK3 = 1 << 6;
        /// The fourth attack key.
        const ATTACK4 = 1 << 7;
        /// Jump.
        const JUMP = 1 << 8;
        /// Special, which also blocks.
        const SPECIAL = 1 << 9;
        /// In a command: Left or Right, whichever the player faced at the press.
        const FORWARD = 1 << 11;
        /// In a command: the other one.
        const BACK = 1 << 12;
    }
}

/// `com`: a sequence of presses that starts a special move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Command {
    /// The keys of each step, oldest first.
    pub steps: Vec<Keys>,
    /// N of `freespecialN`.
    pub special: u16,
}

/// `cancel`: a command that works within an animation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cancel {
    /// The first and the last frame in which it works.
    pub frames: [u16; 2],
    /// The hits that the animation must have made.
    #[serde(default)]
    pub hits: i32,
    /// The keys and the move.
    pub command: Command,
}
