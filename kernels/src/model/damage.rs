//! Types of damage, and the offense and defense that a model has for each.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The type of an attack, or of damage that the game itself deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the OpenBOR type of that name")]
pub enum DamageType {
    /// `normalN`, from 1.
    Normal(u16),
    Blast,
    Steal,
    Burn,
    Shock,
    Freeze,
    Item,
    Land,
    Pit,
    Lifespan,
    Lose,
    TimeOver,
    BossDeath,
    ParentKill,
    Unsummon,
}

impl DamageType {
    /// The type of a plain `attack`.
    pub const NORMAL: Self = Self::Normal(1);

    /// Whether `defense all` and `offense all` leave it alone.
    pub fn is_special(self) -> bool {
        self >= Self::Item
    }
}

/// A setting for each type of damage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, bound(deserialize = "T: Deserialize<'de> + Default"))]
#[schemars(bound = "T: JsonSchema + Serialize + Default", rename = "{T}ByType")]
pub struct ByType<T> {
    /// Holds for each ordinary type that has no entry in `own`.
    pub all: T,
    /// The types that have a setting of their own.
    pub own: Vec<(DamageType, T)>,
}

impl<T: Copy + Default> ByType<T> {
    /// The setting for one type.
    pub fn get(&self, damage_type: DamageType) -> T {
        match self.own.iter().find(|(own, _)| *own == damage_type) {
            Some((_, setting)) => *setting,
            None if damage_type.is_special() => T::default(),
            None => self.all,
        }
    }

    /// Changes the setting of one type, or with `None` of every type that `all` covers.
    pub fn change(&mut self, damage_type: Option<DamageType>, mut change: impl FnMut(&mut T)) {
        match damage_type {
            Some(new) if self.own.iter().all(|(own, _)| *own != new) => self.own.push((new, self.get(new))),
            Some(_) => {}
            None => change(&mut self.all),
        }
        for (own, setting) in &mut self.own {
            if damage_type.map_or(!own.is_special(), |wanted| wanted == *own) {
                change(setting);
            }
        }
    }
}

/// One step of damage arithmetic: multiply, cut the fraction, add, raise to `min`, then lower to `max`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[expect(missing_docs, reason = "the type's comment covers them")]
pub struct Stage {
    pub factor: f32,
    pub adjust: i32,
    pub min: i32,
    pub max: i32,
}

impl Default for Stage {
    fn default() -> Self {
        Self { factor: 1.0, adjust: 0, min: i32::MIN, max: i32::MAX }
    }
}

/// How a model stands up to one type of damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Defense {
    /// `defense.factor` and `defense.damage.*`.
    pub damage: Stage,
    /// A force below this causes no flinch; 0 is off.
    pub pain: i32,
    /// Scales an attack's knockdown.
    pub knockdown: f32,
    /// Must be above an attack's penetration.
    pub block_power: i32,
    /// Added to the model's `thold`.
    pub block_threshold: i32,
    /// The share of a blocked blow that gets through. Unset, the game's `blockratio` decides.
    pub block_ratio: Option<f32>,
    /// `defense.block.damage.adjust`.
    pub block_adjust: i32,
    /// `defense.block.damage.min`.
    pub block_min: i32,
    /// `defense.block.damage.max`.
    pub block_max: i32,
    /// `defense.block.type`.
    pub block_route: ChipRoute,
}

impl Default for Defense {
    fn default() -> Self {
        Self {
            damage: Stage::default(),
            pain: 0,
            knockdown: 1.0,
            block_power: 0,
            block_threshold: 0,
            block_ratio: None,
            block_adjust: 0,
            block_min: i32::MIN,
            block_max: i32::MAX,
            block_route: ChipRoute::Global,
        }
    }
}

/// What pays for chip damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChipRoute {
    /// Health.
    Health = -1,
    /// `MpFirst` if the game has `mpblock`, else `Health`.
    Global = 0,
    /// MP, and health for what MP cannot pay.
    MpFirst = 1,
    /// MP alone.
    MpOnly = 2,
    /// Each pays in full.
    Both = 3,
}
