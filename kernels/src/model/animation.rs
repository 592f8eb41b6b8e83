//! Animations, their frames and their boxes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Anim, Attack, Cancel, FlashSources, ModelId, Shot, Ticks, Velocity};

/// One move or pose. Frame numbers count from 0; one past the last frame is never reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default = "super::serial::blank_animation")]
pub struct Animation {
    /// What it is for.
    pub id: Anim,
    /// With no frames, the model counts as not having this animation.
    pub frames: Vec<Frame>,
    /// What its attack boxes do. Frames share these by [`Strike::attack`].
    pub attacks: Vec<Attack>,
    /// `loop`.
    pub repeat: Option<Loop>,
    /// When the computer fighter uses it.
    pub range: Range,
    /// `energycost`.
    pub cost: Cost,
    /// How long after it starts until it can be chosen again.
    pub cooldown: Ticks,
    /// How likely the computer is to choose it among the moves in range. Unset, its number decides.
    pub weight: Option<u16>,
    /// `jumpframe` and `dive`.
    pub jump: Option<Jump>,
    /// Gravity does not act while it plays (`dive`).
    pub weightless: bool,
    /// Entered on landing.
    pub land_frame: Option<u16>,
    /// Entered at the top of a jump.
    pub drop_frame: Option<u16>,
    /// Entering this frame turns the model round.
    pub flip_frame: Option<u16>,
    /// Velocities are divided by this in a bounce; 0 means no bounce.
    pub bounce_factor: f32,
    /// It hurts one target only.
    pub attack_one: bool,
    /// `followanim` and `followcond`.
    pub follow_up: Option<FollowUp>,
    /// `counterrange`. It plays the animation of [`Self::follow_up`].
    pub counter: Option<Counter>,
    /// `throwframe`, `shootframe`, `tossframe` and their settings.
    pub launch: Option<Launch>,
    /// The missile that it fires.
    pub shot: Option<Shot>,
    /// `spawnframe`.
    pub spawn: Option<Spawn>,
    /// `summonframe`: as a spawn, but not while the last one summoned lives.
    pub summon: Option<Spawn>,
    /// Entering this frame kills the one summoned.
    pub unsummon_frame: Option<u16>,
    /// `weaponframe`.
    pub weapon_change: Option<WeaponChange>,
    /// `chargetime`: how long Attack is held before letting go plays this.
    pub charge_time: Ticks,
    /// The special moves that may cut it short.
    pub cancels: Vec<Cancel>,
}

impl Animation {
    /// An animation with no frames and the settings that hold when `jumpheight` and `grabdistance` are the usual.
    pub fn new(id: Anim) -> Self {
        Self {
            id,
            frames: Vec::new(),
            attacks: Vec::new(),
            repeat: None,
            range: Range::default(),
            cost: Cost::default(),
            cooldown: 0,
            weight: None,
            jump: None,
            weightless: false,
            land_frame: None,
            drop_frame: None,
            flip_frame: None,
            bounce_factor: 0.0,
            attack_one: false,
            follow_up: None,
            counter: None,
            launch: None,
            shot: None,
            spawn: None,
            summon: None,
            unsummon_frame: None,
            weapon_change: None,
            charge_time: 400,
            cancels: Vec::new(),
        }
    }
}

/// One frame of an animation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Frame {
    /// Twice the `delay`. A negative one never runs out.
    pub duration: Ticks,
    /// `move`: forwards, on entering.
    pub move_x: i32,
    /// `movea`: added to the floor's height, on entering.
    pub move_y: i32,
    /// `movez`.
    pub move_z: i32,
    /// `seta`: the floor's height, if above 0.
    pub altitude: i32,
    /// `idle 1`: a player may act as if standing.
    pub idle: bool,
    /// Where it can be hit. Empty if it cannot.
    pub bodies: Vec<Body>,
    /// Where it hits.
    pub strikes: Vec<Strike>,
}

/// A box of a model that faces right. `x` and `y` are its top left corner less the frame's offset, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[expect(missing_docs, reason = "the type's comment covers them")]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// Depth away from the viewer. An attack's default depth is filled in already.
    pub back: i32,
    /// Depth towards the viewer.
    pub front: i32,
}

/// A body box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Body {
    /// Where it is.
    pub area: Area,
    /// Its share in placing a flash.
    pub flash: FlashSources,
}

/// An attack box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Strike {
    /// Where it is.
    pub area: Area,
    /// Its place in [`Animation::attacks`].
    pub attack: u16,
}

/// On reaching `end`, go to `first`. An animation that has skipped past `end` finishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Loop {
    /// The frame to go back to.
    pub first: u16,
    /// A frame that is not shown; 0 means the end.
    pub end: u16,
}

/// Where a target must be, as `[least, most]` with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Range {
    /// `range`: distance ahead.
    pub x: [i32; 2],
    /// `rangea`: difference in height.
    pub y: [i32; 2],
    /// `rangez`: difference in depth.
    pub z: [i32; 2],
    /// `rangeb`: difference in floor height.
    pub base: [i32; 2],
}

impl Default for Range {
    fn default() -> Self {
        Self { x: [-10, 80], y: [-40, 80], z: [-12, 12], base: [-40, 80] }
    }
}

/// What a move costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Cost {
    /// Points of MP or health.
    pub amount: i32,
    /// What may pay it.
    pub payment: Payment,
    /// DISABLE shuts this model out of the move.
    pub disabled: bool,
}

/// What may pay a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Payment {
    /// MP if there is enough, else health.
    #[default]
    MpThenHealth,
    /// MP alone.
    Mp,
    /// Health alone.
    Health,
}

/// A leap on entering a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Jump {
    /// The frame that sets it off, from 0.
    pub frame: u16,
    /// X is forwards.
    pub velocity: Velocity,
}

/// The animation that follows a blow that connects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FollowUp {
    /// N of `followN`.
    pub number: u16,
    /// `followcond`.
    #[serde(default)]
    pub when: FollowWhen,
}

/// `followcond` 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FollowWhen {
    /// On any hit or block.
    #[default]
    Always,
    /// The target is hostile to the attacker.
    Hostile,
    /// Hostile, alive, and it did not block.
    Hit,
    /// As `Hit`, and it can be grabbed.
    Grabbable,
    /// Hostile, alive, and it blocked.
    Blocked,
}

/// Frames in which a blow is countered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counter {
    /// The first and the last.
    pub frames: [u16; 2],
    /// Which blows.
    pub when: CounterWhen,
    /// The blow still does its damage, though it cannot kill.
    #[serde(default)]
    pub damaged: bool,
}

/// COND of `counterrange`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CounterWhen {
    /// 1 and 2: the blow would not kill.
    Survivable,
    /// 3: also no freeze, penetration within block power, and both face the same way.
    Blockable,
    /// 4.
    Always,
}

/// The projectiles that an animation fires. The importer settles which models those are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Launch {
    /// Fires `knife`, or `star` if there is no knife or if `stars_in_air` applies.
    pub throw_frame: Option<u16>,
    /// Fires `knife`.
    pub shoot_frame: Option<u16>,
    /// Fires `bomb`.
    pub toss_frame: Option<u16>,
    /// Flies straight.
    pub knife: Option<ModelId>,
    /// Falls, three at a time.
    pub star: Option<ModelId>,
    /// Is lobbed, and bursts.
    pub bomb: Option<ModelId>,
    /// In a jump, stars come before the knife. It holds unless the animation names a knife of its own.
    pub stars_in_air: bool,
    /// The knife is gone when its animation ends (`custpshotno`, `playshotno`).
    pub fleeting: bool,
    /// How far ahead they appear. Unset, it is 50 for stars and otherwise 0.
    pub x: Option<f32>,
    /// How high above the thrower.
    pub y: f32,
    /// How much nearer the viewer.
    pub z: f32,
    /// The three stars' forward velocities.
    pub star_velocity: [f32; 3],
    /// A bomb's toss. Unset, it is the bomb's own `jumpheight`.
    pub toss: Option<f32>,
    /// A knife uses its thrower's `offense`.
    pub parent_offense: bool,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            throw_frame: None,
            shoot_frame: None,
            toss_frame: None,
            knife: None,
            star: None,
            bomb: None,
            stars_in_air: true,
            fleeting: false,
            x: None,
            y: 70.0,
            z: 0.0,
            star_velocity: [0.0, 1.0, 2.0],
            toss: None,
            parent_offense: false,
        }
    }
}

/// An entity that appears on entering a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawn {
    /// The frame that sets it off, from 0.
    pub frame: u16,
    /// `subentity` or `custentity`.
    pub model: ModelId,
    /// X, Y and Z.
    #[serde(default)]
    pub position: [f32; 3],
    /// What the position is measured from.
    #[serde(default)]
    pub placement: Placement,
}

/// PLACEMENT 0, 1 and 2 of `spawnframe`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    /// Whoever spawns it, with X ahead.
    #[default]
    Parent,
    /// The screen's corner.
    Screen,
    /// The stage's origin.
    Absolute,
}

/// A change of weapon form on entering a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WeaponChange {
    /// The frame that sets it off, from 0.
    pub frame: u16,
    /// A place in the `weapons` list, from 1; 0 is bare hands.
    pub weapon: u16,
    /// The animation goes on in the new form, where otherwise the model goes idle.
    #[serde(default)]
    pub carry_on: bool,
}
