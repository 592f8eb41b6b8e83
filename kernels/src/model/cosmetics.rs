//! What is seen when a fighter is hit, healed or killed. None of it changes a fight.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ticks;

/// A model's effects. A length or a count of 0 turns that effect off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Cosmetics {
    /// How long it flashes after a hit.
    pub blink_ticks: Ticks,
    /// How long a damage number lives.
    pub number_ticks: Ticks,
    /// How many a fight shows at once; the oldest is dropped.
    pub number_cap: u32,
    /// The size of the number for a critical hit, or one of a quarter of full health.
    pub big_hit_scale: f32,
    /// The particles that a hit gives off.
    pub particles: u32,
    /// How long they live.
    pub particle_ticks: Ticks,
    /// What it is made of.
    pub body: Tissue,
    /// The gibs of flesh that an explosive blow kills. Bone throws one at each hit.
    pub gibs: u32,
    /// What a gib may be.
    pub gib_parts: Vec<GibPart>,
    /// What a gib keeps of its speed in a bounce.
    pub gib_bounce: f32,
    /// How long it rolls once it has stopped bouncing.
    pub roll_ticks: Ticks,
    /// When it is removed.
    pub gib_ticks: Ticks,
    /// What becomes of its body.
    pub on_death: Remains,
    /// How long a dissolve takes.
    pub dissolve_ticks: Ticks,
    /// The size of a decal in pixels, before `scale`.
    pub decal_size: f32,
    /// The model's size.
    pub scale: f32,
    /// How long a splat spreads.
    pub smear_ticks: Ticks,
    /// How long it stays.
    pub decal_ticks: Ticks,
    /// How many a fight shows at once; the oldest is dropped.
    pub decal_cap: u32,
    /// How many death animations it has to pick from.
    pub death_variants: u32,
    /// The chance, out of 4096, that it takes its own life so that nobody gets the kill.
    #[schemars(range(min = 0, max = 4096))]
    pub deny_kill: i32,
}

impl Default for Cosmetics {
    fn default() -> Self {
        Self {
            blink_ticks: 30,
            number_ticks: 160,
            number_cap: 64,
            big_hit_scale: 1.0,
            particles: 8,
            particle_ticks: 80,
            body: Tissue::Flesh,
            gibs: 6,
            gib_parts: vec![GibPart::default()],
            gib_bounce: 0.5,
            roll_ticks: 100,
            gib_ticks: 1000,
            on_death: Remains::Keep,
            dissolve_ticks: 300,
            decal_size: 24.0,
            scale: 1.0,
            smear_ticks: 40,
            decal_ticks: 6000,
            decal_cap: 128,
            death_variants: 3,
            deny_kill: 0,
        }
    }
}

/// What a body is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Tissue {
    #[default]
    Flesh,
    Bone,
    None,
}

/// What becomes of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Remains {
    #[default]
    Keep,
    Bloody,
    Dissolve,
}

/// One kind of gib. Its scale and its force are drawn evenly from `[least, most]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GibPart {
    /// Its size.
    pub scale: [f32; 2],
    /// The upward velocity that it is thrown with.
    pub force: [f32; 2],
}

impl Default for GibPart {
    fn default() -> Self {
        Self { scale: [0.5, 1.5], force: [1.5, 4.0] }
    }
}
