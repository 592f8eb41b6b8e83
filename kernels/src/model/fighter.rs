//! A model's header: everything about it but its animations.

use std::sync::Arc;

use bitflags::bitflags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Anim, Animation, ByType, Command, Cosmetics, DamageParticles, Defense, EffectId, Flight, Guns, Healer, Hull, March,
    ModelId, Nerves, Stage, Ticks, Trigger,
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

bitflags! {
    /// `aimove`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MoveStyles: u8 {
        /// `chasex`, or `chase`.
        const CHASE_X = 1;
        /// `chasez`, or `chase`.
        const CHASE_Z = 1 << 1;
        /// `avoidx`, or `avoid`.
        const AVOID_X = 1 << 2;
        /// `avoidz`, or `avoid`.
        const AVOID_Z = 1 << 3;
        /// `wander`.
        const WANDER = 1 << 4;
        /// `nomove`.
        const NO_MOVE = 1 << 5;
    }
}

/// How the computer plays a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Brain {
    /// `aggression`.
    pub aggression: i32,
    /// `aimove`.
    pub styles: MoveStyles,
    /// `aiattack noattack`.
    pub never_attacks: bool,
    /// `aiattack always`.
    pub always_attacks: bool,
    /// `attackthrottle`: the share of chances to attack that it lets go.
    pub throttle: f32,
    /// The longest wait after letting one go.
    pub throttle_time: Ticks,
    /// `offscreen_noatk_factor`.
    pub offscreen_shyness: f32,
    /// `escapehits`.
    pub escape_hits: i32,
}

impl Default for Brain {
    fn default() -> Self {
        Self {
            aggression: 0,
            styles: MoveStyles::empty(),
            never_attacks: false,
            always_attacks: false,
            throttle: 0.0,
            throttle_time: 150,
            offscreen_shyness: 0.5,
            escape_hits: 0,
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
#[expect(missing_docs, reason = "the names say it")]
pub enum WeaponLoss {
    #[default]
    OnHit,
    OnFall,
    Never,
}

/// `nodrop` 0, 1 and 2: when a hit may knock the model down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum NoDrop {
    #[default]
    Drops,
    DropsInAir,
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
#[expect(missing_docs, reason = "the names say it")]
pub enum SummonKill {
    Nobody,
    #[default]
    Summoned,
    AllSpawned,
}
