//! The parameters that every model has, whatever its format. Each turns a mechanism on and tunes it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Words;
use crate::kernels::model::{
    Anim, Animation, Armor, Attack, BlockConfig, Cosmetics, Frame, Kind, Model, Remains, Role, Shot, Tissue, Warhead,
};

/// One such parameter.
pub(super) struct Lever {
    pub name: &'static str,
    /// What it turns on, with the usual values for all that is not set.
    pub mechanism: Mechanism,
    pub whole: bool,
    pub range: RangeInclusive<f64>,
    /// Only a choice has any.
    pub words: Words,
    pub reach: Reach,
}

/// What a lever reads and writes.
pub(super) enum Reach {
    Model(fn(&Model) -> f64, fn(&mut Model, f64)),
    Move(fn(&Animation) -> f64, fn(&mut Animation, f64)),
    /// Every attack of a move.
    Attack(fn(&Attack) -> f64, fn(&mut Attack, f64)),
    /// Every attack of a move, and the warhead of a gun whose shots are counted under it.
    Blow(fn(&Attack) -> f64, fn(&mut Attack, f64), fn(&Warhead) -> f64, fn(&mut Warhead, f64)),
    Shot(fn(&Shot) -> f64, fn(&mut Shot, f64)),
    /// Its values are the frames of the move.
    ShotFrame(fn(&Shot) -> f64, fn(&mut Shot, f64)),
    Projectile,
    Guns,
    DamageParticles,
}

impl Lever {
    pub fn is_of_a_move(&self) -> bool {
        !matches!(self.reach, Reach::Model(..) | Reach::Guns | Reach::DamageParticles)
    }

    pub fn lends(&self) -> bool {
        matches!(self.reach, Reach::Projectile | Reach::Guns | Reach::DamageParticles)
    }
}

/// What is off until one of its levers is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mechanism {
    /// Nothing needs turning on.
    Plain,
    Hurt,
    Morale,
    Critical,
    Healer,
    /// All of those below but the dissolve, which a body does in place of staying.
    Effects,
    Blink,
    Numbers,
    Particles,
    Gibs,
    Decals,
    Deaths,
    Dissolve,
}

impl Mechanism {
    pub fn turn_on(self, model: &mut Model) {
        match self {
            Self::Plain => {}
            Self::Hurt => _ = model.nerves.hurt.get_or_insert_default(),
            Self::Morale => _ = model.nerves.morale.get_or_insert_default(),
            Self::Critical => _ = model.nerves.critical.get_or_insert_default(),
            Self::Healer => _ = model.healer.get_or_insert_default(),
            _ => self.show(cosmetics(model)),
        }
    }

    fn show(self, cosmetics: &mut Cosmetics) {
        let usual = Cosmetics::default();
        macro_rules! show {
            ($($effect:ident: $($field:ident),+;)+) => {$($(
                if [Self::$effect, Self::Effects].contains(&self) && cosmetics.$field == 0 {
                    cosmetics.$field = usual.$field;
                }
            )+)+};
        }
        show! {
            Blink: blink_ticks; Numbers: number_ticks; Particles: particles; Gibs: gibs, gib_ticks; Decals: decal_ticks;
            Deaths: death_variants;
        }
        if self == Self::Dissolve {
            cosmetics.on_death = Remains::Dissolve;
        }
    }
}

/// A model that had no effects starts with each of them off.
fn cosmetics(model: &mut Model) -> &mut Cosmetics {
    let off = || Cosmetics {
        blink_ticks: 0,
        number_ticks: 0,
        particles: 0,
        gibs: 0,
        gib_ticks: 0,
        decal_ticks: 0,
        death_variants: 0,
        ..Cosmetics::default()
    };
    Arc::make_mut(model.cosmetics.get_or_insert_with(|| Arc::new(off())))
}

/// How long a fighter that has no block of its own stands in one.
const BLOCK_TICKS: i32 = 40;

/// As in a roster: one roll for each blow, which a fighter makes even as it hesitates, and with no `block` drawn.
fn block_by_chance(model: &mut Model, chance: f64) {
    (model.guard.block_chance, model.guard.vigilant) = (Field::of(chance), true);
    model.guard.config.remove(BlockConfig::ACTIVE);
    // A player's `block` would take the key of its `special`.
    let lacks =
        model.animation(Anim::Role(Role::Block)).is_none() && model.kind != Kind::Player && model.march.is_none();
    let stance = model.animation(Anim::Role(Role::Idle)).and_then(|idle| idle.frames.first()).filter(|_| lacks);
    if let Some(bodies) = stance.map(|frame| frame.bodies.clone()) {
        let frames = vec![Frame { duration: BLOCK_TICKS, bodies, ..Frame::default() }];
        model.animations.push(Arc::new(Animation { frames, ..Animation::new(Anim::Role(Role::Block)) }));
    }
}

/// A field that a parameter's value can stand for.
trait Field: Sized {
    fn value(self) -> f64;
    fn of(value: f64) -> Self;
}

macro_rules! fields {
    ($($type:ty: |$field:ident| $get:expr, |$value:ident| $make:expr;)+) => {$(
        impl Field for $type {
            fn value(self) -> f64 {
                let $field = self;
                $get
            }

            fn of($value: f64) -> Self {
                $make
            }
        }
    )+};
}

fields! {
    i32: |it| it.into(), |value| value as Self;
    u32: |it| it.into(), |value| value as Self;
    u16: |it| it.into(), |value| value as Self;
    u8: |it| it.into(), |value| value as Self;
    f32: |it| it.into(), |value| value as Self;
    bool: |it| it.into(), |value| value != 0.0;
    Armor: |it| (it as u8).into(),
        |value| [Self::None, Self::Wood, Self::Light, Self::Heavy, Self::Concrete][value as usize];
    Tissue: |it| (it as u8).into(), |value| [Self::Flesh, Self::Bone, Self::None][value as usize];
    Remains: |it| (it as u8).into(), |value| [Self::Keep, Self::Bloody, Self::Dissolve][value as usize];
}

impl<T: Field> Field for Option<T> {
    fn value(self) -> f64 {
        self.map_or(f64::INFINITY, T::value)
    }

    fn of(value: f64) -> Self {
        Some(T::of(value))
    }
}

/// Reaches a plain field of a model, a move, an attack or a shot.
macro_rules! field {
    ($reach:ident $($path:tt)+) => {
        Reach::$reach(|it| it $($path)+.value(), |it, value| it $($path)+ = Field::of(value))
    };
}

/// Reaches a field of a mechanism that a model may lack.
macro_rules! optional {
    ($($mechanism:ident).+ => $field:ident) => {
        Reach::Model(
            |it| it.$($mechanism).+.unwrap_or_default().$field.value(),
            |it, value| it.$($mechanism).+.get_or_insert_default().$field = Field::of(value),
        )
    };
}

macro_rules! cosmetic {
    ($field:ident) => {
        Reach::Model(
            |it| it.cosmetics.clone().unwrap_or_default().$field.value(),
            |it, value| cosmetics(it).$field = Field::of(value),
        )
    };
}

/// Reaches one end of a range that every kind of gib has.
macro_rules! gib {
    ($field:ident[$end:literal]) => {
        Reach::Model(
            |it| {
                it.cosmetics.as_ref().and_then(|it| it.gib_parts.first().copied()).unwrap_or_default().$field[$end]
                    .value()
            },
            |it, value| cosmetics(it).gib_parts.iter_mut().for_each(|part| part.$field[$end] = Field::of(value)),
        )
    };
}

/// Turns a mechanism off again, whatever else is set.
macro_rules! switch {
    ($($mechanism:ident).+) => {
        Reach::Model(
            |it| it.$($mechanism).+.is_some().value(),
            |it, value| _ = it.$($mechanism).+.take_if(|_| value == 0.0),
        )
    };
}

const fn real(name: &'static str, mechanism: Mechanism, most: f64, reach: Reach) -> Lever {
    Lever { name, mechanism, whole: false, range: 0.0..=most, words: &[], reach }
}

const fn whole(name: &'static str, mechanism: Mechanism, range: RangeInclusive<f64>, reach: Reach) -> Lever {
    Lever { name, mechanism, whole: true, range, words: &[], reach }
}

/// The last word has the greatest value.
const fn choice(name: &'static str, mechanism: Mechanism, words: Words, reach: Reach) -> Lever {
    Lever { name, mechanism, whole: true, range: 0.0..=words[words.len() - 1].1 as f64, words, reach }
}

const fn loan(name: &'static str, reach: Reach) -> Lever {
    Lever { name, mechanism: Mechanism::Plain, whole: true, range: 0.0..=u32::MAX as f64, words: &[("none", 0)], reach }
}

const TICKS: RangeInclusive<f64> = 0.0..=1_000_000.0;
const SOME_TICKS: RangeInclusive<f64> = 1.0..=1_000_000.0;
const AMOUNT: RangeInclusive<f64> = 0.0..=65_535.0;
const CHANCE: RangeInclusive<f64> = 0.0..=4096.0;
const COUNT: RangeInclusive<f64> = 0.0..=4096.0;
const PIXELS: RangeInclusive<f64> = -30_000.0..=30_000.0;

/// The words for 0 and 1.
pub(crate) const SWITCH: Words = &[("off", 0), ("on", 1), ("false", 0), ("true", 1), ("no", 0), ("yes", 1)];
const ARMOR: Words = &[("none", 0), ("wood", 1), ("light", 2), ("heavy", 3), ("concrete", 4)];
const INTELLIGENCE: Words = &[("mindless", 0), ("animal", 1), ("simple", 2), ("clever", 3)];
const BODY: Words = &[("flesh", 0), ("bone", 1), ("none", 2)];
const ON_DEATH: Words = &[("keep", 0), ("bloody", 1), ("dissolve", 2)];

/// Every lever, in the order in which they act: a projectile before what tunes it, and the switches last.
#[rustfmt::skip]
pub(super) static LEVERS: &[Lever] = {
    use Mechanism::*;
    &[
        whole("health", Plain, 0.0..=1e9, field!(Model.health)),
        real("block_chance", Plain, 1.0, Reach::Model(|it| it.guard.chance(), block_by_chance)),

        whole("hurt_gain", Hurt, 0.0..=32_768.0, optional!(nerves.hurt => gain)),
        whole("hurt_ticks", Hurt, TICKS, optional!(nerves.hurt => ticks)),
        whole("cowardice", Morale, 0.0..=4096.0, optional!(nerves.morale => cowardice)),
        whole("recover", Morale, 0.0..=1000.0, optional!(nerves.morale => recover)),
        whole("rout_ticks", Morale, SOME_TICKS, optional!(nerves.morale => rout_ticks)),
        whole("critical_max", Critical, CHANCE, optional!(nerves.critical => max)),
        choice("intelligence", Critical, INTELLIGENCE, optional!(nerves.critical => intelligence)),
        whole("heal_amount", Healer, AMOUNT, optional!(healer => amount)),
        whole("heal_interval", Healer, SOME_TICKS, optional!(healer => interval)),
        real("heal_reach", Healer, 30_000.0, optional!(healer => reach)),

        whole("blink_ticks", Blink, TICKS, cosmetic!(blink_ticks)),
        whole("number_ticks", Numbers, TICKS, cosmetic!(number_ticks)),
        whole("number_cap", Numbers, COUNT, cosmetic!(number_cap)),
        real("big_hit_scale", Numbers, 100.0, cosmetic!(big_hit_scale)),
        whole("particles", Particles, COUNT, cosmetic!(particles)),
        whole("particle_ticks", Particles, TICKS, cosmetic!(particle_ticks)),
        choice("body", Gibs, BODY, cosmetic!(body)),
        whole("gibs", Gibs, COUNT, cosmetic!(gibs)),
        real("gib_scale_min", Gibs, 100.0, gib!(scale[0])),
        real("gib_scale_max", Gibs, 100.0, gib!(scale[1])),
        real("gib_force_min", Gibs, 100.0, gib!(force[0])),
        real("gib_force_max", Gibs, 100.0, gib!(force[1])),
        real("gib_bounce", Gibs, 0.99, cosmetic!(gib_bounce)),
        whole("roll_ticks", Gibs, TICKS, cosmetic!(roll_ticks)),
        whole("gib_ticks", Gibs, TICKS, cosmetic!(gib_ticks)),
        choice("on_death", Plain, ON_DEATH, cosmetic!(on_death)),
        whole("dissolve_ticks", Dissolve, TICKS, cosmetic!(dissolve_ticks)),
        real("decal_size", Decals, 10_000.0, cosmetic!(decal_size)),
        real("scale", Decals, 100.0, cosmetic!(scale)),
        whole("smear_ticks", Decals, TICKS, cosmetic!(smear_ticks)),
        whole("decal_ticks", Decals, TICKS, cosmetic!(decal_ticks)),
        whole("decal_cap", Decals, COUNT, cosmetic!(decal_cap)),
        whole("death_variants", Deaths, 0.0..=100.0, cosmetic!(death_variants)),
        whole("deny_kill", Deaths, CHANCE, cosmetic!(deny_kill)),

        choice("armor", Plain, ARMOR, field!(Model.hull.armor)),
        choice("infantry", Plain, SWITCH, field!(Model.hull.infantry)),
        choice("fearless", Plain, SWITCH, field!(Model.hull.fearless)),
        choice("cyborg", Plain, SWITCH, field!(Model.hull.cyborg)),
        choice("self_healing", Plain, SWITCH, field!(Model.hull.self_healing)),
        choice("immune", Plain, SWITCH, field!(Model.hull.immune)),
        choice("type_immune", Plain, SWITCH, field!(Model.hull.type_immune)),
        whole("altitude", Plain, AMOUNT, field!(Model.hull.altitude)),
        loan("guns", Reach::Guns),
        loan("damage_particles", Reach::DamageParticles),

        loan("projectile", Reach::Projectile),
        whole("launch_frame", Plain, AMOUNT, Reach::ShotFrame(|it| it.launch_frame.value(), |it, new| {
            it.launch_frame = Field::of(new);
            it.release_frame = it.release_frame.max(it.launch_frame);
        })),
        whole("release_frame", Plain, AMOUNT, field!(ShotFrame.release_frame)),
        real("height", Plain, 30_000.0, field!(Shot.height)),
        choice("pierces", Plain, SWITCH, field!(Shot.pierces)),
        whole("range.min", Plain, PIXELS, field!(Move.range.x[0])),
        whole("range.max", Plain, PIXELS, field!(Move.range.x[1])),
        whole("cooldown", Plain, TICKS, field!(Move.cooldown)),
        whole("weight", Plain, AMOUNT, field!(Move.weight)),
        whole("hitstun", Plain, TICKS, field!(Attack.hitstun)),
        whole("blockstun", Plain, TICKS, field!(Attack.blockstun)),
        real("miss_chance", Plain, 1.0, field!(Attack.luck.miss_chance)),
        real("critical_chance", Plain, 1.0, field!(Attack.luck.critical_chance)),
        real("critical_factor", Plain, 100.0, field!(Attack.luck.critical_factor)),
        whole("damage_spread", Plain, AMOUNT, field!(Attack.luck.spread)),
        choice("explosive", Plain, SWITCH, Reach::Blow(
            |it| it.explosive.value(), |it, new| it.explosive = Field::of(new),
            |it| it.explosive.value(), |it, new| it.explosive = Field::of(new),
        )),

        choice("hurt", Hurt, SWITCH, switch!(nerves.hurt)),
        choice("morale", Morale, SWITCH, switch!(nerves.morale)),
        choice("critical", Critical, SWITCH, switch!(nerves.critical)),
        choice("healer", Healer, SWITCH, switch!(healer)),
        choice("effects", Effects, SWITCH, switch!(cosmetics)),
    ]
};
