//! Whom a model seeks and hurts.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

bitflags! {
    /// The types in a `hostile`, `candamage` or `projectilehit` line.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u8 {
        /// `player`.
        const PLAYER = 1;
        /// `enemy`.
        const ENEMY = 1 << 1;
        /// `npc`.
        const NPC = 1 << 2;
        /// `shot`.
        const SHOT = 1 << 3;
        /// `obstacle`.
        const OBSTACLE = 1 << 4;
    }
}

/// Whom a model seeks and hurts. An unset list is the default for its type.
///
/// A model is written for one camp: the heroes (`player`, `npc`) or the enemies. In its lists the other camp's words
/// stand for the other team, and its own camp's for its own team, so any model can meet any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Factions {
    /// `hostile`.
    pub hostile: Option<Kinds>,
    /// `candamage`.
    pub damages: Option<Kinds>,
    /// `projectilehit`.
    pub damages_when_blasted: Option<Kinds>,
    /// `faction_group_member`: a bit for each of the groups A to Z.
    pub groups: u32,
    /// `faction_group_hostile`: narrows `hostile` to members of these groups.
    pub hostile_groups: u32,
    /// `faction_group_damage_direct`.
    pub damaged_groups: u32,
    /// `faction_group_damage_indirect`.
    pub blasted_groups: u32,
    /// The second value of `hitenemy`: its attacks do nothing while it is in the air.
    pub grounded_only: bool,
}

impl Default for Factions {
    fn default() -> Self {
        Self {
            hostile: None,
            damages: None,
            damages_when_blasted: None,
            groups: 1,
            hostile_groups: 1,
            damaged_groups: 1,
            blasted_groups: 1,
            grounded_only: false,
        }
    }
}
