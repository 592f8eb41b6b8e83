//! From a game's files to a [`Roster`].

mod openbor;
pub(crate) mod sheet;
mod source;

pub(crate) use openbor::{anim_name, damage_type, damage_types_name};
pub use source::Source;

use crate::error::Result;
pub use crate::roster::Engine;
use crate::roster::Roster;

/// Reads the sources, later ones on top of earlier ones. With no `engine`, the files decide.
///
/// A missing or broken model is a note, and fails only in [`Roster::require`].
pub fn load(sources: &[Source], engine: Option<Engine>) -> Result<Roster> {
    openbor::load(sources, engine)
}
