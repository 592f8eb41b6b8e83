//! From a game's files to a [`Roster`].

pub mod dragon_age;
mod openbor;
pub(crate) mod sheet;
mod source;

pub(crate) use openbor::{anim_name, damage_type, damage_types_name};
pub use source::Source;

use crate::error::Result;
pub use crate::roster::Engine;
use crate::roster::Roster;

/// Whether a source is of a format, and the reading of all those that are.
type Format = (fn(&Source) -> bool, fn(&[Source]) -> Result<Roster>);

/// A source goes to the first of these that recognizes it, and otherwise to OpenBOR.
#[rustfmt::skip]
const FORMATS: &[Format] = &[
    // (tiberian_sun::recognizes, tiberian_sun::load),
    //
    (dragon_age::recognizes, dragon_age::load),
    //
    // (native::recognizes, native::load),
];

/// Reads the sources, later ones on top of earlier ones. With no `engine`, OpenBOR's files decide.
///
/// A missing or broken model is a note, and fails only in [`Roster::require`].
pub fn load(sources: &[Source], engine: Option<Engine>) -> Result<Roster> {
    match sources.first().and_then(|source| FORMATS.iter().find(|(recognizes, _)| recognizes(source))) {
        Some((_, load)) => load(sources),
        None => openbor::load(sources, engine),
    }
}
