//! Ranged combat after Tiberian Sun. Distances are leptons, and times are logic frames.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Anim;

/// The ticks in a logic frame. The rules of guns and damage particles run once in each.
pub const TICKS_PER_FRAME: i32 = 10;
/// The leptons in a pixel. A cell is 256.
pub const LEPTONS_PER_PIXEL: f32 = 8.0;

/// The game-wide settings of these rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Warfare {
    /// `ConditionYellow`, as a share of full health.
    pub yellow: f64,
    /// `ConditionRed`.
    pub red: f64,
    /// `ConditionYellowSparkingProbability`.
    pub yellow_sparking: f32,
    /// `ConditionRedSparkingProbability`.
    pub red_sparking: f32,
    /// `Gravity`, in leptons a frame each frame.
    pub gravity: i32,
    /// `MinDamage`.
    pub min_damage: i32,
    /// `MaxDamage`.
    pub max_damage: i32,
    /// `BallisticScatter`.
    pub scatter: i32,
    /// The frames between two points of self-healing: `RepairRate` times 900.
    pub repair_frames: i32,
}

impl Default for Warfare {
    /// The stock game's.
    fn default() -> Self {
        Self {
            yellow: 0.5,
            red: 0.25,
            yellow_sparking: 0.01,
            red_sparking: 0.02,
            gravity: 6,
            min_damage: 1,
            max_damage: 1000,
            scatter: 256,
            repair_frames: 14,
        }
    }
}

/// `Armor`, in the order of `Verses`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the game's words")]
pub enum Armor {
    #[default]
    None,
    Wood,
    Light,
    Heavy,
    Concrete,
}

/// How a model stands up to guns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hull {
    /// Picks the entry of a warhead's `verses`.
    pub armor: Armor,
    /// It is a soldier: it lies prone in fear, and is healed by medics where the rest are repaired.
    pub infantry: bool,
    /// `Fearless`.
    pub fearless: bool,
    /// `Cyborg`: a blast that would kill it standing leaves it prone at a quarter of its health.
    pub cyborg: bool,
    /// `SelfHealing`.
    pub self_healing: bool,
    /// `Immune`: no blast touches it.
    pub immune: bool,
    /// `TypeImmune`: nor does one from its own model on its own team.
    pub type_immune: bool,
    /// How high it flies. Above 0, only anti-air weapons aim at it.
    pub altitude: i32,
}

/// How a unit moves when it fights with guns alone: straight into range, where it stops to fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct March {
    /// Leptons a frame on clear ground; 0 for a building.
    pub speed: f32,
    /// It drives, and so slows to three quarters at or below the yellow line.
    pub drives: bool,
}

/// A model's weapons. They share one reload timer and one burst counter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Guns {
    /// `Primary`.
    pub primary: Option<Weapon>,
    /// `Secondary`, which is used only when it scores higher.
    pub secondary: Option<Weapon>,
}

impl Guns {
    /// The primary, then the secondary.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.primary.iter().chain(&self.secondary)
    }
}

/// A weapon, with its projectile and its warhead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weapon {
    /// The animation that its shots are counted under. It is not played, and needs only one frame.
    pub anim: Anim,
    /// `Damage`. A negative one heals its own side.
    pub damage: i32,
    /// `AmbientDamage`: a railgun deals it to everything on its line.
    pub ambient_damage: i32,
    /// `ROF`.
    pub reload: i32,
    /// It waits exactly `reload` after every shot, as spark, fire, railgun and sonic weapons do.
    pub steady: bool,
    /// `Burst`.
    pub burst: i32,
    /// `BurstDelay0` to `BurstDelay3`. Unset, a delay is drawn from 3 to 5.
    pub burst_delays: [Option<i32>; 4],
    /// `Range`, before the 85 leptons that reach takes off it.
    pub range: i32,
    /// `MinimumRange`.
    pub minimum_range: i32,
    /// `AG`.
    pub hits_ground: bool,
    /// `AA`.
    pub hits_air: bool,
    /// How its shots get there.
    pub trajectory: Trajectory,
    /// What they do.
    pub warhead: Warhead,
    /// With `UseSparkParticles`: the `AttachedParticleSystem` that a shot puts in the spark slot.
    pub spray: Option<super::ParticleSystem>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            anim: Anim::Attack(1),
            damage: 0,
            ambient_damage: 0,
            reload: 0,
            steady: false,
            burst: 1,
            burst_delays: [None; 4],
            range: 0,
            minimum_range: 0,
            hits_ground: true,
            hits_air: false,
            trajectory: Trajectory::Instant,
            warhead: Warhead::default(),
            spray: None,
        }
    }
}

impl Weapon {
    /// The launch speed of a ballistic shot, before it is held to half the distance.
    pub fn muzzle_speed(&self, gravity: f32) -> i32 {
        (1.2 * f64::from(self.range) * f64::from(gravity)).sqrt() as i32
    }

    /// How far it fires on level ground.
    pub fn reach(&self, warfare: &Warfare) -> i32 {
        match self.trajectory {
            Trajectory::Ballistic(arc @ Ballistic { arcing: true, .. }) if warfare.gravity > 0 => {
                let gravity = arc.gravity(warfare);
                (f64::from(self.muzzle_speed(gravity)).powi(2) / f64::from(gravity)) as i32
            }
            _ => self.range.saturating_sub(85),
        }
    }
}

/// The three kinds of flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trajectory {
    /// `Inviso`: it goes off on the target in the next frame.
    Instant,
    /// `ROT` above 0.
    Homing {
        /// The weapon's `Speed`, scaled to leptons a frame.
        speed: i32,
        /// `Acceleration`.
        acceleration: i32,
    },
    /// Any other.
    Ballistic(Ballistic),
}

/// How a ballistic shot is aimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ballistic {
    /// `Arcing`: it is aimed at where the target will be.
    pub arcing: bool,
    /// `Lobber`: by the high arc.
    pub lobbed: bool,
    /// `Floater`: gravity is halved.
    pub floats: bool,
    /// `Inaccurate`.
    pub inaccurate: bool,
}

impl Ballistic {
    pub(crate) fn gravity(self, warfare: &Warfare) -> f32 {
        warfare.gravity as f32 * if self.floats { 0.5 } else { 1.0 }
    }
}

/// What a blast does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Warhead {
    /// `Verses`, by [`Armor`]. They are 32-bit floats in the game, so 40 at 70% gives 27.
    pub verses: [f32; 5],
    /// `Spread`.
    pub spread: i32,
    /// `ProneDamage`.
    pub prone: f64,
    /// It blows flesh apart, which only the effects show.
    pub explosive: bool,
}

impl Default for Warhead {
    fn default() -> Self {
        Self { verses: [1.0; 5], spread: 1, prone: 1.0, explosive: false }
    }
}
