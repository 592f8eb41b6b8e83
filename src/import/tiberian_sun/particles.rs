//! Particle systems: a unit's sparks and smoke, and what a weapon leaves in the air.

use super::reader::{MOST, Section};
use super::types::Family;
use crate::error::Result;
use crate::kernels::model::{DamageParticles, Emission, Fate, Particle, ParticleSystem};

/// How many `NextParticle`s in a row are followed. Each doubles the puffs, and they may form a ring.
const GENERATIONS: usize = 8;

/// A unit's `DamageParticleSystems`, without the sparks unless it can give them off.
pub fn damage_particles(unit: Section, can_spark: bool) -> Result<Option<DamageParticles>> {
    let systems: Vec<_> = unit.types("DamageParticleSystems", Family::System).collect();
    let those = |behavior| systems.iter().filter(move |it| behaves_like(**it, behavior)).map(|it| system(*it, 0));
    let sparks: Vec<_> = those("Spark").take_while(|_| can_spark).collect::<Result<_>>()?;
    let smoke: Vec<_> = those("Smoke").collect::<Result<_>>()?;
    let any = !sparks.is_empty() || !smoke.is_empty();
    Ok(any.then(|| DamageParticles { sparks, smoke, height: unit.height("DamageSmokeOffset") }))
}

/// A system of any behavior. A railgun's trail is `length` leptons long.
pub fn system(section: Section, length: i32) -> Result<ParticleSystem> {
    if behaves_like(section, "Spark") {
        sparks(section)
    } else if behaves_like(section, "Smoke") {
        smoke(section)
    } else {
        Ok(ParticleSystem { emission: Emission::Holds(frames_in_air(section, length)?), particles: Vec::new() })
    }
}

/// How long a trail or a stream lasts: until its last particle dies, which is taken to be as late as one can.
pub fn frames_in_air(section: Section, length: i32) -> Result<i32> {
    let (emits_for, any) = if behaves_like(section, "Railgun") {
        (0, f64::from(length) * section.real("ParticlesPerCoord", 0.1, 0.0..=100.0) >= 1.0)
    } else {
        (lifetime(section).unwrap_or(MOST), true)
    };
    let held = held(section).filter(|_| any).map(particle).transpose()?;
    Ok((emits_for + held.map_or(0, longest_life)).max(1))
}

fn sparks(section: Section) -> Result<ParticleSystem> {
    let cap = section.integer("ParticleCap", 50, 0..=1000);
    if cap < 2 {
        return Err(section.crash("ParticleCap", "makes sparks with a `ParticleCap` below 2", "make it 2 or more"));
    }
    let empty = || section.crash("HoldsWhat", "makes sparks and has no `HoldsWhat`", "name a particle there");
    let particles = vec![particle(held(section).ok_or_else(empty)?)?];
    let chance = section.share("SpawnSparkPercentage", 0.0, 1.0) as f32;
    let lifetime = lifetime(section).unwrap_or(MOST);
    let emission = match section.integer("SparkSpawnFrames", 0, 0..=10_000) {
        // With no last frame, only its lifetime ends it.
        0 => Emission::Holds(lifetime),
        frames => Emission::Bursts { frames: frames.min(lifetime), chance, cap },
    };
    Ok(ParticleSystem { emission, particles })
}

fn smoke(section: Section) -> Result<ParticleSystem> {
    let interval = section.integer("SpawnFrames", 1, 0..=MOST) as f32;
    let slowdown = section.real("Slowdown", 0.0, -1000.0..=1000.0) as f32;
    let cutoff = section.real("SpawnCutoff", 0.0, 0.0..=MOST.into()) as f32;
    if interval < 1.0 {
        return Err(section.crash("SpawnFrames", "makes smoke with `SpawnFrames` below 1", "make it 1 or more"));
    }
    if slowdown < 0.0 && interval + slowdown <= cutoff {
        return Err(section.crash(
            "Slowdown",
            "shortens its interval until that is below 1",
            "make `Slowdown` 0 or more",
        ));
    }
    let at_lifetime = lifetime(section).map_or(cutoff, |frames| interval + slowdown * (frames - 1) as f32);
    let generations = std::iter::successors(held(section), |it| it.named("NextParticle", Family::Particle));
    Ok(ParticleSystem {
        emission: Emission::Puffs { interval, slowdown, cutoff: cutoff.min(at_lifetime) },
        particles: generations.take(GENERATIONS).map(particle).collect::<Result<_>>()?,
    })
}

fn particle(section: Section) -> Result<Particle> {
    let life = section.integer("MaxEC", 1, 0..=MOST);
    let railgun = behaves_like(section, "Railgun");
    if life == 0 && !railgun {
        return Err(section.crash("MaxEC", "has a `MaxEC` of 0", "make it 1 or more"));
    }
    let fate = if behaves_like(section, "Spark") {
        let speed = section.integer("MinZVelocity", 0, -1000..=1000);
        Fate::Falls { speed, spread: section.integer("ZVelocityRange", 1, 1..=1000) }
    } else if !railgun && section.flag("DeleteOnStateLimit", false) {
        let states = section.integer("EndStateAI", 0, 0..=255) - section.integer("StartStateAI", 0, 0..=255);
        let advance = section.integer("StateAIAdvance", 4, 1..=255);
        if states > 0 { Fate::Fades { states, advance } } else { Fate::Lasts }
    } else {
        Fate::Lasts
    };
    Ok(Particle { life, life_spread: if railgun { 10 } else { life }, fate })
}

fn longest_life(particle: Particle) -> i32 {
    let life = particle.life + particle.life_spread - 1;
    match particle.fate {
        Fate::Fades { states, advance } => life.min(states * (advance + 1)),
        _ => life,
    }
}

fn held(system: Section) -> Option<Section> {
    system.named("HoldsWhat", Family::Particle)
}

fn lifetime(system: Section) -> Option<i32> {
    Some(system.integer("Lifetime", -1, -1..=MOST)).filter(|frames| *frames > 0)
}

fn behaves_like(section: Section, behavior: &str) -> bool {
    section.text("BehavesLike").is_some_and(|word| word.eq_ignore_ascii_case(behavior))
}
