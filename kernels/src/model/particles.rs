//! The sparks and smoke that a damaged model gives off. Distances are leptons, and times are logic frames.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `DamageParticleSystems`, sorted by what each behaves like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DamageParticles {
    /// One is chosen whenever a roll for sparks succeeds. Empty for a soldier that is no cyborg.
    pub sparks: Vec<ParticleSystem>,
    /// One is chosen when a hit crosses a line.
    pub smoke: Vec<ParticleSystem>,
    /// The height of `DamageSmokeOffset`.
    pub height: i32,
}

/// A particle system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ParticleSystem {
    /// When it makes particles.
    pub emission: Emission,
    /// `HoldsWhat`, then each `NextParticle` in turn. In smoke, a dying particle is replaced by two of the next.
    pub particles: Vec<Particle>,
}

/// When a system makes particles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Emission {
    /// It behaves like `Spark`.
    Bursts {
        /// `SparkSpawnFrames`. The last always bursts.
        frames: i32,
        /// `SpawnSparkPercentage`: the chance that an earlier one does.
        chance: f32,
        /// `ParticleCap`. A burst has from half of it to one less than all of it.
        cap: i32,
    },
    /// It behaves like `Smoke`.
    Puffs {
        /// `SpawnFrames`: the first interval.
        interval: f32,
        /// `Slowdown`: what a frame adds to the interval.
        slowdown: f32,
        /// `SpawnCutoff`: it stops once the interval is above this.
        cutoff: f32,
    },
    /// Any other behavior, as a weapon's spray: it only holds the slot, for this many frames.
    Holds(i32),
}

impl Default for Emission {
    fn default() -> Self {
        Self::Holds(1)
    }
}

/// A type of particle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Particle {
    /// `MaxEC`: the least of its longest life.
    pub life: i32,
    /// Up to one less than this is added to it: `MaxEC` again, or 10 for a railgun's.
    pub life_spread: i32,
    /// What ends it sooner.
    pub fate: Fate,
}

/// What ends a particle before its life is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Nothing.
    #[default]
    Lasts,
    /// A spark is thrown up and dies below the ground.
    Falls {
        /// `MinZVelocity`.
        speed: i32,
        /// `ZVelocityRange`: up to one less than this is added.
        spread: i32,
    },
    /// Smoke with `DeleteOnStateLimit` dies at its last state.
    Fades {
        /// `EndStateAI` less `StartStateAI`.
        states: i32,
        /// `StateAIAdvance`: the frames of a state. Every other particle takes one more.
        advance: i32,
    },
}
