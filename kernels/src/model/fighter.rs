//! A model's header: everything about it but its animations.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Anim, Animation, Brain, ByType, Command, Cosmetics, DamageParticles, Defense, EffectId, Factions, Flight, Guard,
    Guns, Healer, Hull, March, ModelId, Motion, Nerves, Stage, Ticks, Trigger,
};

/// A fighter, a projectile or a prop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Model {
    /// `type`.
    pub kind: Kind,
    /// `subtype`, where it changes how the model moves.
    pub subtype: Subtype,
    /// Full health.
    pub health: i32,
    /// MP and its recovery.
    pub magic: Magic,
    /// Blocking.
    pub guard: Guard,
    /// Walking, jumping and falling.
    pub motion: Motion,
    /// Grabs and throws.
    pub grappling: Grappling,
    /// How the computer plays it.
    pub brain: Brain,
    /// Whom it fights.
    pub factions: Factions,
    /// Its armed forms.
    pub weapons: Weapons,
    /// `offense`.
    pub offense: ByType<Stage>,
    /// `defense`.
    pub defense: ByType<Defense>,
    /// `jugglepoints`.
    pub juggle_points: i32,
    /// `knockdowncount`.
    pub knockdown_count: f32,
    /// `nodrop`.
    pub no_drop: NoDrop,
    /// `nopain`.
    pub no_pain: bool,
    /// `backpain`: a blow from behind plays the `back` reactions and does not turn it.
    pub back_pain: bool,
    /// `risetime`: taken off the time before a rise.
    pub rise_time: Ticks,
    /// `risetime`: taken off the time before a rise attack.
    pub rise_attack_time: Ticks,
    /// `riseattacktype`: the rise attack depends on the type of the last hit.
    pub typed_rise_attack: bool,
    /// `riseinv`.
    pub rise_invincibility: Ticks,
    /// `makeinv`: holds for a `type player` model that appears after a fight has begun.
    pub spawn_invincibility: Ticks,
    /// `falldie`.
    pub fall_die: FallDie,
    /// `nodieblink`.
    pub corpse: Corpse,
    /// `lifespan`.
    pub lifespan: Option<Ticks>,
    /// `offscreenkill`. Unset, it is 200 for a knife or an arrow and otherwise 3000.
    pub offscreen_kill: Option<i32>,
    /// `remove 0`: as a projectile, it flies on after a hit.
    pub pierces: bool,
    /// `summonkill`.
    pub summon_kill: SummonKill,
    /// Who is thrown off this biker by a hit.
    pub rider: Option<ModelId>,
    /// `atchain`, without the zeros that pad it. Empty means `attack1` alone.
    pub chain: Vec<u16>,
    /// The chain is the one that `type player` supplies, which has a fifth step.
    pub player_chain: bool,
    /// `combostyle` bit 1: the chain skips the steps that have no target in range.
    pub chain_by_range: bool,
    /// `combostyle` bit 2: the chain goes on after a miss.
    pub chain_on_miss: bool,
    /// `com`, with the default commands of unbound `freespecial`s filled in.
    pub commands: Vec<Command>,
    /// `flash`.
    pub hit_flash: Option<EffectId>,
    /// `bflash`.
    pub block_flash: Option<EffectId>,
    /// `noatflash`: its own flashes are used, whatever the attack names.
    pub own_flashes_only: bool,
    /// It fires these whenever it is free and has a target in range.
    pub guns: Option<Arc<Guns>>,
    /// If set, the computer moves it by this rule, and not as an OpenBOR fighter.
    pub march: Option<March>,
    /// How it stands up to guns.
    pub hull: Hull,
    /// Its sparks and smoke.
    pub damage_particles: Option<Arc<DamageParticles>>,
    /// Set if it is a missile.
    pub flight: Option<Flight>,
    /// How wounds and losses tell on it.
    pub nerves: Nerves,
    /// Set if it heals its allies.
    pub healer: Option<Healer>,
    /// What is seen when it is hit.
    pub cosmetics: Option<Arc<Cosmetics>>,
    /// What a scenario attaches in place of scripts.
    pub triggers: Vec<Trigger>,
    /// At most one for each [`Anim`].
    #[serde(skip)]
    pub animations: Vec<Arc<Animation>>,
}

impl Model {
    /// The animation, if the model has it with at least one frame.
    pub fn animation(&self, id: Anim) -> Option<&Animation> {
        self.animations.iter().map(Arc::as_ref).find(|animation| animation.id == id && !animation.frames.is_empty())
    }

    /// The models that it can bring into a fight by itself. A model may come more than once.
    pub fn brings(&self) -> impl Iterator<Item = ModelId> + '_ {
        let animations = self.animations.iter().flat_map(|animation| {
            let [knife, star, bomb] = animation.launch.map_or([None; 3], |it| [it.knife, it.star, it.bomb]);
            let weapon = animation.weapon_change.and_then(|change| self.weapons.form(change.weapon));
            let [spawn, summon] = [animation.spawn, animation.summon].map(|it| it.map(|it| it.model));
            [knife, star, bomb, spawn, summon, weapon, animation.shot.map(|shot| shot.missile)]
        });
        animations.chain([self.rider]).flatten()
    }
}

/// `type`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is the OpenBOR type of that name")]
pub enum Kind {
    Player,
    Enemy,
    Npc,
    /// `pshot` and `projectile`.
    Shot,
    Obstacle,
    Trap,
    /// Any type that nothing can hurt, and a model with no type.
    #[default]
    Other,
}

/// The subtypes that move in a way of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subtype {
    /// Walks, or as a knife flies straight.
    #[default]
    Plain,
    /// Flies straight ahead even when it is not thrown.
    Arrow,
    /// Rides across the screen and back.
    Biker,
    /// Chases, or as a knife homes.
    Chase,
    /// Is called back to whoever spawned it, once further away than the `range` of its `idle`.
    Follow,
}

/// MP and its recovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Magic {
    /// `mp`.
    pub max: i32,
    /// `mprate`: gained each second, or for each hit with `typemp 1`.
    pub rate: i32,
    /// `mpset`: MP is gained only below this.
    pub gain_below: i32,
    /// `mpset`: `drop_rate` is lost each second above this.
    pub drop_above: i32,
    /// `mpdroprate`.
    pub drop_rate: i32,
    /// `chargerate`: gained four times a second while charging.
    pub charge_rate: i32,
}

impl Default for Magic {
    fn default() -> Self {
        Self { max: 0, rate: 2, gain_below: i32::MAX, drop_above: i32::MAX, drop_rate: 0, charge_rate: 2 }
    }
}

/// Grabs and throws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Grappling {
    /// `grabdistance`.
    pub distance: f32,
    /// `grabforce`.
    pub force: i32,
    /// `antigrab`, `cantgrab`: it resists a lesser force.
    pub resistance: i32,
    /// `paingrab`: added to the resistance unless it is in pain.
    pub resistance_unhurt: i32,
    /// `grabfinish`: it does nothing until `grab` has played.
    pub finishes: bool,
    /// `throwdamage`.
    pub throw_damage: i32,
    /// `throwframewait`.
    pub throw_frame: Option<u16>,
    /// DIST of `throw`: its X velocity when it is thrown.
    pub thrown_speed: f32,
    /// HEIGHT of `throw`; 0 means its `jumpheight`.
    pub thrown_height: f32,
}

impl Default for Grappling {
    fn default() -> Self {
        Self {
            distance: 36.0,
            force: 0,
            resistance: 0,
            resistance_unhurt: 0,
            finishes: false,
            throw_damage: 21,
            throw_frame: None,
            thrown_speed: 2.5,
            thrown_height: 0.0,
        }
    }
}

/// A model's armed forms, and how it acts as one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weapons {
    /// `weapons`.
    pub forms: Vec<Option<ModelId>>,
    /// `weaploss`: when this form falls back to bare hands.
    pub loss: WeaponLoss,
    /// `modelflag` bit 1: this form takes no animations or speeds from its holder.
    pub stands_alone: bool,
}

impl Weapons {
    /// The form of a weapon, counting from 1.
    pub fn form(&self, weapon: u16) -> Option<ModelId> {
        *self.forms.get(usize::from(weapon).checked_sub(1)?)?
    }
}

/// When a weapon is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponLoss {
    /// At any hit.
    #[default]
    OnHit,
    /// At a knockdown.
    OnFall,
    /// It is kept.
    Never,
}

/// `nodrop` 0, 1 and 2: when a hit may knock the model down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NoDrop {
    /// Anywhere.
    #[default]
    Drops,
    /// Only while it is in the air.
    DropsInAir,
    /// Only when the hit kills it.
    NeverDrops,
}

/// `falldie` 0, 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FallDie {
    /// Falls, with no death animation.
    #[default]
    Falls,
    /// Plays its death on the spot.
    Dies,
    /// Falls, then plays its death.
    FallsThenDies,
}

/// `nodieblink` 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Corpse {
    /// Blinks for two seconds once it lies.
    #[default]
    Blinks,
    /// The same, once its fall has played out.
    BlinksLate,
    /// Is removed once its fall has played out.
    Vanishes,
    /// Stays.
    Stays,
}

/// `summonkill` 0, 1 and 2: who dies when this model is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SummonKill {
    /// All live on.
    Nobody,
    /// The last one that it summoned.
    #[default]
    Summoned,
    /// All that it spawned or summoned.
    AllSpawned,
}
