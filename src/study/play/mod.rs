//! The ways in which studies put fighters on a stage and have them fight.

pub(super) mod entrants;
mod fight;
mod options;
mod rounds;
mod sample;
pub(super) mod sparring;

pub(super) use fight::scripted;
pub use options::{Options, Sink};
pub(super) use rounds::Rounds;
pub use sample::{Sample, sample, sample_each};
