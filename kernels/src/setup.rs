//! Who fights, and where.

use crate::model::{ModelId, Scenery, TICKS_PER_SECOND, Ticks};

/// Two teams in an arena.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// Each team's members, in the order in which they are spawned.
    pub teams: [Vec<Member>; 2],
    /// The stage.
    pub arena: Arena,
    /// The order in which they act within a tick.
    pub order: Order,
    /// What stops missiles, besides the arena's walls.
    pub scenery: Vec<Scenery>,
    /// A fight that lasts this long is a time-out.
    pub time_limit: Ticks,
}

/// The order in which entities act within a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// As they were spawned, which is OpenBOR's rule.
    #[default]
    Spawn,
    /// All at once, each against its nearest enemy. It suits large battles.
    Simultaneous,
}

impl Setup {
    /// The teams in the default arena, with three minutes to fight.
    pub fn new(teams: [Vec<Member>; 2]) -> Self {
        Self {
            teams,
            arena: Arena::default(),
            order: Order::Spawn,
            scenery: Vec::new(),
            time_limit: 180 * TICKS_PER_SECOND,
        }
    }
}

/// One fighter of a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Its model.
    pub model: ModelId,
    /// Replaces the model's full health.
    pub health: Option<i32>,
    /// Who plays it.
    pub control: Control,
    /// The form that it starts in, counting from 1 in the model's `weapons`; 0 is bare hands.
    pub weapon: u16,
    /// The tick on which it joins the fight. Its team is not beaten while it is still to come.
    pub arrives: Ticks,
}

impl Member {
    /// The model as it stands, played by the computer.
    pub fn new(model: ModelId) -> Self {
        Self { model, health: None, control: Control::Ai, weapon: 0, arrives: 0 }
    }
}

/// Who plays a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// The game's own computer fighter.
    Ai,
    /// A model of a person at the keys.
    Person(Skill),
    /// Keys that the caller presses.
    Keys,
    /// It reacts and blocks as the computer does, but decides nothing.
    Passive,
}

/// How a modelled person plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// What they know of the game.
    pub style: Style,
    /// How long they take to answer what they see.
    pub reaction: Ticks,
    /// The share of their decisions that go wrong, from 0 to 1.
    pub error_rate: f32,
    /// The share of blows seen coming that they try to block, from 0 to 1.
    pub block_liking: f32,
}

impl Skill {
    /// The usual settings of a style.
    pub const fn of(style: Style) -> Self {
        let (reaction, error_rate, block_liking) = match style {
            Style::Masher => (80, 0.4, 0.0),
            Style::Casual => (60, 0.15, 0.3),
            Style::Expert => (40, 0.03, 0.8),
        };
        Self { style, reaction, error_rate, block_liking }
    }
}

/// What a modelled person knows of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Walks at the enemy and hammers the keys.
    Masher,
    /// Lines up, uses the chain, and sometimes jumps or tries a special move.
    Casual,
    /// Also knows each move's reach, keeps its distance, cancels, and escapes.
    Expert,
}

/// A flat, empty stage whose left edge is at x = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    /// The screen's width. The computer fighter's distances scale with it.
    pub width: i32,
    /// The screen's height.
    pub height: i32,
    /// The least and the greatest z.
    pub depth: [i32; 2],
    /// The x of the team that starts on the left, and of the one on the right.
    pub starts: [f32; 2],
    /// The distance in z between a team's members. Those that the stage has no room for form further ranks behind.
    pub spacing: f32,
}

impl Default for Arena {
    fn default() -> Self {
        Self { width: 320, height: 240, depth: [160, 232], starts: [80.0, 240.0], spacing: 16.0 }
    }
}
