//! Settings that hold for a whole game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EffectId, FlashSources, Ticks, Velocity, Warfare};

/// The combat settings of `models.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Globals {
    /// `blockratio`: a quarter of a blocked blow gets through.
    pub block_ratio: bool,
    /// `mpblock`: MP pays for chip damage first.
    pub mp_block: bool,
    /// `nochipdeath`.
    pub no_chip_death: bool,
    /// `nocost`: a move is paid for as it ends, and only if it touched someone.
    pub no_cost: bool,
    /// `noaircancel`.
    pub air_cancel: AirCancel,
    /// `combodelay`: how long after a hit the chain goes on.
    pub combo_delay: Ticks,
    /// `versusdamage`: players of one team can hurt each other.
    pub versus_damage: bool,
    /// `autoland`.
    pub auto_land: AutoLand,
    /// `ajspecial`.
    pub special_key: SpecialKey,
    /// `typemp 1`: MP comes from hitting, not with time.
    pub mp_from_hits: bool,
    /// `equalairpause`.
    pub equal_air_pause: bool,
    /// `dropv`: the launch of a death that no attack box caused.
    pub drop: Velocity,
    /// The game's share in placing a flash.
    pub flash: FlashSources,
    /// Heard at a block, unless the attack names a sound.
    pub block_sound: Option<EffectId>,
    /// Heard when a thrown or blasted body hits someone.
    pub indirect_sound: Option<EffectId>,
    /// The settings of guns and damage particles.
    pub warfare: Warfare,
}

impl Default for Globals {
    fn default() -> Self {
        Self {
            block_ratio: false,
            mp_block: false,
            no_chip_death: false,
            no_cost: false,
            air_cancel: AirCancel::Always,
            combo_delay: 100,
            versus_damage: true,
            auto_land: AutoLand::ByKeys,
            special_key: SpecialKey::Special,
            mp_from_hits: false,
            equal_air_pause: false,
            drop: Velocity::DROP,
            flash: FlashSources { z_source: 0, layer_source: 255, layer_adjust: 1 },
            block_sound: None,
            indirect_sound: None,
            warfare: Warfare::default(),
        }
    }
}

/// `noaircancel` 0, 1 and 2: when a second attack may start in one jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AirCancel {
    /// At any time.
    Always,
    /// Once the first has played out.
    WhenFinished,
    /// A jump has one attack.
    Never,
}

/// `autoland` 0, 1 and 2: who lands on their feet after a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AutoLand {
    /// A player who holds Up and Jump.
    ByKeys,
    /// Also anyone with `land`.
    Always,
    /// Nobody.
    Never,
}

/// `ajspecial`: the key that plays `special`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "keys")]
pub enum SpecialKey {
    Special,
    /// Attack and Jump together, or Special for a model that cannot block.
    AttackAndJump,
    Attack2,
    Attack3,
    Attack4,
}
