//! How a model walks, runs and jumps.

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ticks;

/// How a model moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Motion {
    /// A tenth of `speed`. Unset, it is 2 for a projectile and otherwise 1.
    pub speed: Option<f32>,
    /// `jumpheight`.
    pub jump_height: f32,
    /// A tenth of `jumpspeed`. Unset, it is the speed, and at least 1.
    pub jump_speed: Option<f32>,
    /// `running`.
    pub running: Running,
    /// `jumpmove` and `air_control`.
    pub air_control: AirControl,
    /// A hundredth of `antigravity`.
    pub antigravity: f32,
    /// `subject_to_gravity 0`.
    pub weightless: bool,
    /// `bounce`.
    pub bounces: bool,
    /// `nomove`.
    pub stays: bool,
    /// The second value of `nomove`: it never turns.
    pub never_turns: bool,
    /// `facing`: always faces right (true) or left.
    pub fixed_facing: Option<bool>,
    /// `turndelay`.
    pub turn_delay: Ticks,
    /// `no_adjust_base`: its floor stays where frames put it.
    pub keeps_base: bool,
    /// `subject_to_screen`. Unset, it holds for a fighter played at the keys.
    pub on_screen: Option<bool>,
    /// `subject_to_minz`.
    pub back_limit: bool,
    /// `subject_to_maxz`.
    pub front_limit: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            speed: None,
            jump_height: 4.0,
            jump_speed: None,
            running: Running::default(),
            air_control: AirControl::empty(),
            antigravity: 0.0,
            weightless: false,
            bounces: true,
            stays: false,
            never_turns: false,
            fixed_facing: None,
            turn_delay: 0,
            keeps_base: false,
            on_screen: None,
            back_limit: true,
            front_limit: true,
        }
    }
}

/// The values of `running`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Running {
    /// A tenth of SPEED.
    pub speed: f32,
    /// JUMP_Y.
    pub jump_height: f32,
    /// JUMP_X: scales the jump speed.
    pub jump_distance: f32,
    /// MOVE_Z.
    pub moves_in_depth: bool,
    /// KEEP_ON_LANDING.
    pub outlasts_jump: bool,
}

impl Default for Running {
    fn default() -> Self {
        Self { speed: 0.0, jump_height: 4.0, jump_distance: 1.0, moves_in_depth: false, outlasts_jump: false }
    }
}

bitflags! {
    /// What a player's keys do in a jump.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct AirControl: u8 {
        /// Left and Right turn it.
        const TURN = 1;
        /// They reverse a jump that is under way in X.
        const X_ADJUST = 1 << 1;
        /// They also start it moving in X.
        const X_MOVE = 1 << 2;
        /// Up and Down at take-off give Z velocity.
        const Z_INITIAL = 1 << 3;
        /// They reverse a jump that is under way in Z.
        const Z_ADJUST = 1 << 4;
        /// They also start it moving in Z.
        const Z_MOVE = 1 << 5;
        /// It cannot jump.
        const DISABLED = 1 << 6;
    }
}
