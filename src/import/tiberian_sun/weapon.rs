//! A weapon, with its projectile and its warhead.

use super::reader::{MOST, Section};
use super::types::Family;
use super::{gaps, particles};
use crate::error::Result;
use crate::kernels::model::{Anim, Ballistic, Trajectory, Warhead, Weapon};

/// A unit's weapon slots, each with the animation that its shots are counted under.
pub const SLOTS: [(&str, Anim); 2] = [("Primary", Anim::Attack(1)), ("Secondary", Anim::Attack(2))];

pub fn is_armed(unit: Section) -> bool {
    SLOTS.iter().any(|(key, _)| unit.named(key, Family::Weapon).is_some())
}

pub fn weapon(section: Section, anim: Anim) -> Result<Weapon> {
    let range = section.leptons("Range", 0.0);
    let (sprays, railgun) = (section.flag("UseSparkParticles", false), section.flag("IsRailgun", false));
    let attached = || section.named("AttachedParticleSystem", Family::System);
    let spray = sprays.then(|| {
        let missing =
            || section.crash("UseSparkParticles", "sprays sparks and has no `AttachedParticleSystem`", "name one");
        particles::system(attached().ok_or_else(missing)?, range)
    });
    // A railgun cannot fire again while its trail is in the air.
    let trail = railgun.then(attached).flatten().map(|system| particles::frames_in_air(system, range)).transpose()?;
    let amount = |key| section.integer(key, 0, -MOST..=MOST);
    let delay = |key| Some(section.integer(key, -1, -1..=MOST)).filter(|frames| *frames >= 0);
    let mut weapon = Weapon {
        anim,
        damage: if gaps::takes_over(section) { 0 } else { amount("Damage") },
        ambient_damage: if railgun { amount("AmbientDamage") } else { 0 },
        reload: section.integer("ROF", 0, 0..=MOST).max(trail.unwrap_or(0)),
        steady: sprays || railgun || section.has("UseFireParticles") || section.has("IsSonic"),
        burst: section.integer("Burst", 1, 1..=1000),
        burst_delays: ["BurstDelay0", "BurstDelay1", "BurstDelay2", "BurstDelay3"].map(delay),
        range,
        minimum_range: section.leptons("MinimumRange", 0.0),
        warhead: section.named("Warhead", Family::Warhead).map(warhead).unwrap_or_default(),
        spray: spray.transpose()?,
        trajectory: Trajectory::Ballistic(Ballistic::default()),
        ..Weapon::default()
    };
    if let Some(projectile) = section.named("Projectile", Family::Projectile) {
        weapon.trajectory = trajectory(section, projectile);
        (weapon.hits_ground, weapon.hits_air) = (projectile.flag("AG", true), projectile.flag("AA", false));
    }
    Ok(weapon)
}

fn trajectory(weapon: Section, projectile: Section) -> Trajectory {
    if projectile.flag("Inviso", false) {
        Trajectory::Instant
    } else if projectile.integer("ROT", 0, 0..=MOST) > 0 {
        Trajectory::Homing { speed: weapon.speed(), acceleration: projectile.integer("Acceleration", 3, 0..=MOST) }
    } else {
        Trajectory::Ballistic(Ballistic {
            arcing: projectile.flag("Arcing", false),
            lobbed: weapon.flag("Lobber", false),
            floats: projectile.flag("Floater", false),
            inaccurate: projectile.flag("Inaccurate", false),
        })
    }
}

fn warhead(section: Section) -> Warhead {
    Warhead {
        verses: section.verses(),
        spread: section.integer("Spread", 1, 0..=MOST),
        prone: section.share("ProneDamage", 1.0, 1000.0),
        // These two deaths of a soldier are by a blast.
        explosive: matches!(section.text("InfDeath"), Some("2" | "3")),
    }
}
