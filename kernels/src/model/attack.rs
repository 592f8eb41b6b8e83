//! What an attack box does to its target.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DamageType, EffectId, Ticks};

/// Pixels per two ticks along each axis; y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[expect(missing_docs, reason = "axes")]
pub struct Velocity {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Velocity {
    /// The usual launch of a knockdown.
    pub const DROP: Self = Self { x: 1.2, y: 3.0, z: 0.0 };
}

/// The settings of an attack box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attack {
    /// DAMAGE, before offense and defense. It may be negative.
    #[serde(rename = "damage")]
    pub force: i32,
    /// Picks the offense, the defense and the reaction.
    pub damage_type: DamageType,
    /// KNOCKDOWN: comes off the target's knockdown count.
    pub knockdown: i32,
    /// NOBLOCK: a block needs more power than this.
    pub penetration: i32,
    /// `guardcost`.
    pub guard_cost: i32,
    /// `jugglecost`.
    pub juggle_cost: i32,
    /// PAUSE: how long the target and the attacker stand still after the blow.
    pub pause: Ticks,
    /// How long the target is then immune: 40, or 10 with `fastattack`.
    pub immunity: Ticks,
    /// `dropv`; x is away from where the target faces.
    pub drop: Velocity,
    /// A target that this knocks down hurts others as it flies.
    pub blast: bool,
    /// The attacker gains the health.
    pub steal: bool,
    /// `freeze` and `stun`.
    pub freeze: Option<Ticks>,
    /// `seal`: for how long, and the greatest cost that can still be paid.
    pub seal: Option<(Ticks, i32)>,
    /// `nokill`.
    pub no_kill: bool,
    /// `noreflect`: the target does not react.
    pub no_pain: bool,
    /// `otg`.
    pub ground: Ground,
    /// `damageonlanding`.
    pub landing_damage: i32,
    /// `staydown`: added to the time before a rise.
    pub stay_down: Ticks,
    /// `staydown`: added to the time before a rise attack.
    pub stay_down_attack: Ticks,
    /// `forcedirection`.
    pub direction: Direction,
    /// `grabin`.
    pub grab_in: Option<GrabIn>,
    /// `dot` and `attack.damage.recursive.*`.
    pub over_time: Option<DamageOverTime>,
    /// If set, the target can act again this long after the hit, however long its pain animation is.
    pub hitstun: Option<Ticks>,
    /// The same after a block.
    pub blockstun: Option<Ticks>,
    /// What is left to chance.
    pub luck: Luck,
    /// It blows flesh apart, which only the effects show.
    pub explosive: bool,
    /// Flashes and sounds.
    pub effects: Effects,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            force: 0,
            damage_type: DamageType::NORMAL,
            knockdown: 0,
            penetration: 0,
            guard_cost: 0,
            juggle_cost: 0,
            pause: 0,
            immunity: 40,
            drop: Velocity::DROP,
            blast: false,
            steal: false,
            freeze: None,
            seal: None,
            no_kill: false,
            no_pain: false,
            ground: Ground::Standing,
            landing_damage: 0,
            stay_down: 0,
            stay_down_attack: 0,
            direction: Direction::Usual,
            grab_in: None,
            over_time: None,
            hitstun: None,
            blockstun: None,
            luck: Luck::default(),
            explosive: false,
            effects: Effects::default(),
        }
    }
}

/// What an attack leaves to chance. OpenBOR leaves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Luck {
    /// From 0 up to this is added to the force, evenly.
    #[schemars(range(min = 0))]
    pub spread: i32,
    /// The chance of a critical hit.
    #[schemars(range(min = 0, max = 1))]
    pub critical_chance: f32,
    /// What a critical hit multiplies the force by.
    pub critical_factor: f32,
    /// The chance that a blow which touches its target does nothing.
    #[schemars(range(min = 0, max = 1))]
    pub miss_chance: f32,
}

impl Default for Luck {
    fn default() -> Self {
        Self { spread: 0, critical_chance: 0.0, critical_factor: 2.0, miss_chance: 0.0 }
    }
}

/// `otg` 0, 1 and 2: whom an attack reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// Anyone who is not lying down.
    Standing,
    /// Anyone.
    Either,
    /// Only those lying down.
    Lying,
}

/// Which way a hit turns its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// To face the attacker, unless it has back-pain animations.
    Usual,
    /// As the attacker faces.
    Same,
    /// Against the way that the attacker faces.
    Opposite,
    /// Right.
    Right,
    /// Left.
    Left,
    /// Its face to the attacker.
    Facing,
    /// Its back to the attacker.
    Averted,
}

/// A hit that pulls its target into a grab.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GrabIn {
    /// Both move to the middle (mode 2), where otherwise the target comes to the attacker (mode 1).
    #[serde(default)]
    pub meet: bool,
    /// How far apart they end up.
    pub distance: f32,
}

/// Damage that comes in pulses after a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DamageOverTime {
    /// One of 16 slots. A later hit overwrites its slot.
    #[schemars(range(max = 15))]
    pub slot: u8,
    /// Each pulse's force.
    #[serde(rename = "damage")]
    pub force: i32,
    /// Unset, it is the attack's type.
    pub damage_type: Option<DamageType>,
    /// Twice the `time`.
    pub duration: Ticks,
    /// Twice the `rate`.
    pub interval: Ticks,
    /// It drains health.
    pub health: bool,
    /// It drains MP.
    pub mp: bool,
    /// It leaves 1 health.
    pub non_lethal: bool,
}

/// What is seen and heard when an attack connects. None of it changes a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Effects {
    /// NOFLASH.
    pub no_flash: bool,
    /// `hitflash`. Unset, the target's is used.
    pub hit_flash: Option<EffectId>,
    /// `blockflash`. Unset, the target's is used.
    pub block_flash: Option<EffectId>,
    /// `hitfx`, with the game's default filled in. Unset is silence.
    pub hit_sound: Option<EffectId>,
    /// `blockfx`. Unset, the game's block sound is used.
    pub block_sound: Option<EffectId>,
    /// Its share in placing the flash.
    pub sources: FlashSources,
}

/// One of the three summands (game, attack box, body box) that place a flash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FlashSources {
    /// Picks the flash's depth.
    pub z_source: i32,
    /// Picks its drawing layer.
    pub layer_source: i32,
    /// Is added to that layer.
    pub layer_adjust: i32,
}
