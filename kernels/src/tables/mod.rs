//! Models and set-ups compiled to what a tick reads.

mod allegiance;
mod animation;
mod formation;
mod matchup;
mod model;
mod uses;

pub(crate) use allegiance::{Allegiance, Class, Reach};
pub(crate) use animation::{AnimationTable, END, Packed, Threat};
pub use formation::Place;
pub(crate) use matchup::Seat;
pub use matchup::{Actor, Compiler, Matchup};
pub(crate) use model::ModelTable;
pub(crate) use uses::Uses;
