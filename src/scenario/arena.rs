//! The stage, and who starts where.

use std::str::FromStr;

use serde::Serialize;

use super::{Formation, LARGEST_BRAWL};
use crate::kernels;
use crate::roster::MAX_PIXELS;
use crate::roster::Roster;
use crate::words::{Words, choose};
use crate::{Error, Result};

/// The room that a grown arena leaves in front of its greatest z.
const APRON: i32 = 8;

/// The settings of the stage. What is unset follows the game's screen, grown to fit a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Arena {
    /// Whether the teams take turns at starting on the left.
    pub sides: Sides,
    /// The order in which fighters act within a tick. Unset, the size of each fight decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// How the teams are drawn up. Unset, a battle is in line, and a smaller fight stands as the screen allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formation: Option<Formation>,
    /// The screen's width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<i32>,
    /// The screen's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<i32>,
    /// The least and the greatest z.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<[i32; 2]>,
    /// The x at which the left team starts, and the right one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts: Option<[i32; 2]>,
    /// The distance between neighbours, and between ranks.
    #[serde(skip_serializing_if = "Option::is_none")]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As they were spawned, which is OpenBOR's rule.
    Spawn,
    /// All at once, each against its nearest enemy.
    Simultaneous,
}

impl Order {
    const WORDS: Words<Self> = &[("spawn", Self::Spawn), ("simultaneous", Self::Simultaneous)];

    /// What scenarios and results call it.
    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    /// The most entities that a fight in this order holds at once.
    pub fn most_entities(self) -> usize {
        match self {
            Self::Spawn => kernels::MAX_ENTITIES,
            Self::Simultaneous => kernels::MAX_BATTLE_ENTITIES,
        }
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose("order", word, Self::WORDS)
    }
}

impl From<kernels::Order> for Order {
    fn from(order: kernels::Order) -> Self {
        if order == kernels::Order::Spawn { Self::Spawn } else { Self::Simultaneous }
    }
}

impl From<Order> for kernels::Order {
    fn from(order: Order) -> Self {
        match order {
            Order::Spawn => Self::Spawn,
            Order::Simultaneous => Self::Simultaneous,
        }
    }
}

impl Arena {
    /// The order of a fight of this many fighters.
    pub(super) fn order_for(&self, fighters: usize) -> Order {
        self.order.unwrap_or(if fighters > LARGEST_BRAWL { Order::Simultaneous } else { Order::Spawn })
    }

    /// Whether it makes room for teams of these sizes. Otherwise it is the screen.
    pub(super) fn grows_for(&self, [first, second]: [usize; 2]) -> bool {
        self.formation.is_some() || first + second > LARGEST_BRAWL && self.order != Some(Order::Spawn)
    }

    /// Fills in what is unset, for teams of these sizes.
    pub(super) fn settle(&mut self, roster: &Roster, sizes: [usize; 2]) -> Result<kernels::Arena> {
        if self.grows_for(sizes) {
            let screen = Self { spacing: self.spacing, ..Self::default() }.fill_from_screen(roster)?;
            self.grow(screen, sizes[0].max(sizes[1]))?;
        }
        self.fill_from_screen(roster)
    }

    /// Makes room for a team of `size` on either side. The front ranks stay as far apart as they are on the screen.
    fn grow(&mut self, screen: kernels::Arena, size: usize) -> Result<()> {
        let (spacing, [left, right]) = (screen.spacing as i32, screen.starts.map(|x| x as i32));
        // One past the limit is as much too large as any more.
        let span = |places: usize| ((places - 1) * spacing as usize).min(MAX_PIXELS as usize + 1) as i32;
        let files_in = |[back, front]: [i32; 2]| (front.saturating_sub(back).max(0) / spacing) as usize + 1;
        let [back, front] = screen.depth;
        let room = files_in([back, self.height.unwrap_or(MAX_PIXELS).saturating_sub(APRON)]);
        let files = self.formation.map_or(Formation::Line.files(size).min(room), |it| it.files(size));
        // Without a formation, the floor is never shallower than the screen's.
        let least = if self.formation.is_some() { back } else { front };
        let depth = *self.depth.get_or_insert([back, least.max(back + span(files))]);
        let behind = span(size.div_ceil(files_in(depth)));
        let shift = self.width.map_or(behind, |width| width.saturating_sub(screen.width) / 2);
        let starts = *self.starts.get_or_insert([left, right].map(|x| (x + shift).max(0)));
        let width = *self.width.get_or_insert(starts[1].saturating_add(behind + screen.width - right));
        let height = *self.height.get_or_insert(depth[1].max(front).saturating_add(APRON).max(screen.height));
        if width.max(height).max(depth[1]) > MAX_PIXELS {
            let error =
                Error::new(format!("a team of {size} drawn up like this needs an arena of over {MAX_PIXELS} pixels"));
            return Err(error.help("give a smaller `spacing` or the formation `block`, and leave `depth` unset"));
        }
        Ok(())
    }

    /// Fills in what is unset, from the game's screen or else from one of 320 by 240.
    fn fill_from_screen(&mut self, roster: &Roster) -> Result<kernels::Arena> {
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
