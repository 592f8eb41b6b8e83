//! The stage, and who starts where.

use std::str::FromStr;

use serde::Serialize;

use super::words::choose;
use crate::kernels;
use crate::roster::Roster;
use crate::{Error, Result};

/// The greatest size or position in an arena, in pixels. Beyond it a 32-bit position is too coarse for a slow walk.
pub const MAX_PIXELS: i32 = 30_000;

/// The settings of the stage. What is unset follows the game's screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Arena {
    /// Whether the teams take turns at starting on the left.
    pub sides: Sides,
    /// The order in which fighters act within a tick.
    pub order: Order,
    /// The screen's width.
    pub width: Option<i32>,
    /// The screen's height.
    pub height: Option<i32>,
    /// The least and the greatest z.
    pub depth: Option<[i32; 2]>,
    /// The x at which the left team starts, and the right one.
    pub starts: Option<[i32; 2]>,
    /// The distance in z between a team's members.
    pub spacing: Option<i32>,
}

/// A box that stops projectiles, as the least and the greatest pixel on each axis. Fighters walk through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Scenery {
    /// Along the stage.
    pub x: [i32; 2],
    /// Above the ground. Unset, nothing flies over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<[i32; 2]>,
    /// In depth. Unset, nothing flies round it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<[i32; 2]>,
}

impl Scenery {
    pub(super) fn settle(&self) -> kernels::model::Scenery {
        let span = |ends: Option<[i32; 2]>| ends.unwrap_or([-MAX_PIXELS, MAX_PIXELS]).map(|end| end as f32);
        kernels::model::Scenery { x: span(Some(self.x)), y: span(self.y), z: span(self.z) }
    }
}

/// Who starts on the left and is spawned first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sides {
    /// The first team in even fights, and the second in odd ones.
    #[default]
    Alternate,
    /// Always the first team.
    Fixed,
}

impl FromStr for Sides {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose("way to pick sides", word, &[("alternate", Self::Alternate), ("fixed", Self::Fixed)])
    }
}

/// The order in which fighters act within a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As they were spawned, which is OpenBOR's rule.
    #[default]
    Spawn,
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose("order", word, &[("spawn", Self::Spawn)])
    }
}

impl Arena {
    /// Fills in what is unset, from the game's screen or else from one of 320 by 240.
    pub(super) fn settle(&mut self, roster: &Roster) -> Result<kernels::Arena> {
        let usual = kernels::Arena::default();
        let screen = roster.screen().unwrap_or([usual.width, usual.height]);
        let (width, height) = (*self.width.get_or_insert(screen[0]), *self.height.get_or_insert(screen[1]));
        within("size", &[width, height], 16)?;
        let scaled_depth = usual.depth.map(|z| z * height / usual.height);
        let depth = *self.depth.get_or_insert(roster.depth().unwrap_or(scaled_depth));
        let starts = roster.starts().unwrap_or(usual.starts.map(|x| x as i32 * screen[0] / usual.width));
        let stretched = |x: i32| (i64::from(x) * i64::from(width) / i64::from(screen[0].max(1))) as i32;
        let starts = *self.starts.get_or_insert(starts.map(stretched));
        let spacing = *self.spacing.get_or_insert(roster.spacing().unwrap_or(usual.spacing as i32));
        within("depth and starts", &[depth, starts].concat(), 0)?;
        within("spacing", &[spacing], 1)?;
        if depth[0] > depth[1] || starts[0] > starts[1] {
            return Err(Error::new("the arena's `depth` and `starts` must each give the lesser value first"));
        }
        Ok(kernels::Arena { width, height, depth, starts: starts.map(|x| x as f32), spacing: spacing as f32 })
    }
}

fn within(what: &str, values: &[i32], least: i32) -> Result<()> {
    let fits = values.iter().all(|value| (least..=MAX_PIXELS).contains(value));
    fits.then_some(())
        .ok_or_else(|| Error::new(format!("the arena's {what} must be from {least} to {MAX_PIXELS} pixels")))
}
