//! A soldier, a vehicle, an aircraft or a building as a model, and the settings of the whole game.

use std::sync::Arc;

use super::particles;
use super::reader::{MOST, Reader, Section};
use super::types::{Class, Family, Unit};
use super::weapon::{SLOTS, weapon};
use crate::error::Result;
use crate::kernels::model::{
    Anim, Animation, Area, Armor, Body, Frame, Globals, Guns, Hull, Kind, March, Model, NoDrop, Role, Warfare,
};

const DRIVES: &str = "{4A582741-";
pub const BURROWS: &str = "{4A582743-";
const JUMPS: &str = "{92612C46-";
const FRAMES_PER_MINUTE: f64 = 900.0;

pub fn globals(reader: &Reader) -> Globals {
    let [look, general, combat] = ["AudioVisual", "General", "CombatDamage"].map(|name| reader.own(name));
    let warfare = Warfare {
        yellow: look.share("ConditionYellow", 0.5, 1.0),
        red: look.share("ConditionRed", 0.5, 1.0),
        yellow_sparking: general.share("ConditionYellowSparkingProbability", 0.01, 1.0) as f32,
        red_sparking: general.share("ConditionRedSparkingProbability", 0.02, 1.0) as f32,
        gravity: look.integer("Gravity", 3, 1..=1000),
        min_damage: combat.integer("MinDamage", 1, 0..=MOST),
        max_damage: combat.integer("MaxDamage", 1000, 0..=MOST),
        scatter: combat.leptons("BallisticScatter", 1.0),
        repair_frames: ((general.real("RepairRate", 0.016, 0.0..=1000.0) * FRAMES_PER_MINUTE) as i32).max(1),
    };
    Globals { warfare, ..Globals::default() }
}

pub fn model(reader: &Reader, unit: &Unit) -> Result<Model> {
    let section = reader.own(&unit.name);
    section.expect(|| unit.place.clone());
    let body = host(section, unit.class).map_or(section, |host| reader.own(host.name));
    let (health, hull) = (body.strength(), hull(body, unit.class));
    // No rule reads it, but it is a parameter, from which armies are sized.
    price(section);

    let [primary, secondary] =
        SLOTS.map(|(key, anim)| section.named(key, Family::Weapon).map(|it| weapon(it, anim)).transpose());
    let guns = Guns { primary: primary?, secondary: secondary? };
    let shots = guns.weapons().map(|weapon| still(weapon.anim, 1, unit.class));
    let mut model = Model {
        kind: Kind::Enemy,
        health,
        no_pain: true,
        no_drop: NoDrop::NeverDrops,
        march: Some(march(section, unit.class)),
        hull,
        damage_particles: particles::damage_particles(body, !hull.infantry || hull.cyborg)?.map(Arc::new),
        animations: [still(Anim::Role(Role::Idle), -1, unit.class)].into_iter().chain(shots).collect(),
        ..Model::default()
    };
    model.guns = guns.weapons().next().is_some().then(|| guns.clone().into());
    model.motion.weightless = true;
    model.grappling.resistance = MOST;
    Ok(model)
}

/// What it takes to field the unit.
pub fn cost(reader: &Reader, unit: &Unit) -> i32 {
    let section = reader.own(&unit.name);
    price(section) + host(section, unit.class).map_or(0, price)
}

fn price(section: Section) -> i32 {
    section.integer("Cost", 0, 0..=MOST)
}

/// The building that an upgrade is a weapon on, and that takes the hits for it.
fn host(section: Section, class: Class) -> Option<Section> {
    section.named("PowersUpBuilding", Family::Unit).filter(|_| class == Class::Building)
}

fn hull(section: Section, class: Class) -> Hull {
    let infantry = class == Class::Infantry;
    let altitude = if class == Class::Aircraft {
        let usual = || section.reader.shared("General").integer("FlightLevel", 500, 1..=10_000);
        Some(section.integer("FlightLevel", -1, -1..=10_000)).filter(|level| *level > 0).unwrap_or_else(usual)
    } else if moves_by(section, JUMPS) {
        section.reader.shared("JumpjetControls").integer("CruiseHeight", 400, 1..=10_000)
    } else {
        0
    };
    Hull {
        armor: [Armor::None, Armor::Wood, Armor::Light, Armor::Heavy, Armor::Concrete][section.armor()],
        infantry,
        fearless: infantry && section.flag("Fearless", false),
        cyborg: infantry && section.flag("Cyborg", false),
        self_healing: section.flag("SelfHealing", false),
        immune: section.flag("Immune", false),
        type_immune: section.flag("TypeImmune", false),
        altitude,
    }
}

fn march(section: Section, class: Class) -> March {
    if class == Class::Building {
        return March::default();
    }
    let (speed, drives) = (section.speed(), moves_by(section, DRIVES));
    let on_clear_ground =
        if drives { section.reader.shared("Clear").share(running_gear(section), 1.0, 10.0) } else { 1.0 };
    March { speed: (f64::from(speed) * on_clear_ground) as f32, drives }
}

/// The key of `[Clear]` that holds for a vehicle.
fn running_gear(section: Section) -> &'static str {
    let named = |word: &str| {
        ["Foot", "Track", "Wheel", "Hover", "Float", "Amphibious", "Creep"]
            .into_iter()
            .find(|it| it.eq_ignore_ascii_case(word))
    };
    section.text("SpeedType").and_then(named).unwrap_or(if section.has("Crusher") { "Track" } else { "Wheel" })
}

/// Whether the unit's `Locomotor` starts so.
pub fn moves_by(section: Section, locomotor: &str) -> bool {
    section
        .text("Locomotor")
        .and_then(|id| id.get(..locomotor.len()))
        .is_some_and(|id| id.eq_ignore_ascii_case(locomotor))
}

/// One frame with a body for the fighters of other games to hit. Guns aim at the centre, and need none.
fn still(anim: Anim, duration: i32, class: Class) -> Arc<Animation> {
    let (width, height) = match class {
        Class::Infantry => (16, 60),
        Class::Vehicle | Class::Aircraft => (32, 60),
        Class::Building => (32, 96),
    };
    let area = Area { x: -width / 2, y: -height, width, height, back: 0, front: 0 };
    let frame = Frame { duration, bodies: vec![Body { area, ..Body::default() }], ..Frame::default() };
    Arc::new(Animation { frames: vec![frame], ..Animation::new(anim) })
}
