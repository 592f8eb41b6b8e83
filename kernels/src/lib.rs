//! The combat rules of guardbreak, stepped over SIMD lanes. No files, names or Arrow.
//!
//! An importer fills in [`model::Rules`]. A [`Compiler`] turns those and a [`Setup`] into a [`Matchup`]. Then [`play`]
//! runs as many fights as a [`Referee`] hands out, or a [`World`] steps a few under the caller's control.

pub mod battle;
mod buffers;
mod entity;
mod incident;
pub mod lanes;
pub mod model;
mod play;
mod puppet;
mod referee;
pub mod rules;
mod score;
mod setup;
mod step;
mod tables;
pub mod wave;
mod world;

pub use buffers::LANES;
pub use incident::{FlightEnd, Incident, Response, What};
pub use lanes::Simd;
pub use play::play;
pub use puppet::{Opening, Puppet, Snapshot};
pub use referee::{BlowEvent, BlowResult, Ending, Fight, Flash, MemberId, Move, MoveId, Outcome, Referee, Tally};
pub use setup::{Arena, Control, Member, Order, Setup, Skill, Style};
pub use tables::{Actor, Compiler, Matchup, Place};
pub use world::{BlowRecord, World};

/// The most entities that one fight may hold at once.
pub const MAX_ENTITIES: usize = 1024;

/// The same for a fight in simultaneous order.
pub const MAX_BATTLE_ENTITIES: usize = 1 << 18;

/// The most particles and gibs that a fight may make, for each member and each second of its time limit. A limit below
/// three minutes counts as three.
pub const MAX_PARTICLE_RATE: u64 = 800;

/// The longest that a fight, a frame or a timer may last: a little over a week. Longer times are cut to this.
pub const MAX_TICKS: model::Ticks = 1 << 27;

/// A wait that outlasts any fight.
const NEVER: model::Ticks = 1 << 29;
