//! From a game's files to a [`Roster`].

pub(crate) mod document;
pub mod dragon_age;
mod kept;
pub(crate) mod native;
mod openbor;
pub(crate) mod sheet;
mod source;
mod tape;
mod tiberian_sun;
mod version;

pub use kept::keep;
pub use native::{roster_schema, to_toml};
pub(crate) use openbor::levels as campaigns;
pub(crate) use openbor::{anim_name, damage_type, damage_types_name};
pub use source::Source;
pub(crate) use tape::{Packed, pack};
pub use version::FORMAT_VERSION;

use crate::error::Result;
pub use crate::roster::Engine;
use crate::roster::Roster;

/// Whether a source is of a format, and the reading of all those that are.
type Format = (fn(&Source) -> bool, fn(&[Source]) -> Result<Roster>);

/// A source goes to the first of these that recognizes it, and otherwise to OpenBOR.
const FORMATS: &[Format] = &[
    (tiberian_sun::recognizes, tiberian_sun::load),
    (dragon_age::recognizes, dragon_age::load),
    (native::recognizes, native::load),
];

/// Whether a file or folder is plainly a game, and so no scenario.
pub fn is_game(source: &Source) -> bool {
    match &*source.extension() {
        "toml" => native::is_roster(source),
        extension => extension == "pak" || source.is_folder() || !is_openbor(source),
    }
}

/// Whether a file is plainly a scenario: one in TOML that has teams or sources.
pub fn is_scenario(source: &Source) -> bool {
    source.extension() == "toml" && native::is_scenario(source)
}

/// Whether a source is read as OpenBOR's.
pub(crate) fn is_openbor(source: &Source) -> bool {
    !FORMATS.iter().any(|(recognizes, _)| recognizes(source))
}

/// Reads the sources, later ones on top of earlier ones, and joins the games of different formats. With no
/// `engine`, OpenBOR's files decide.
///
/// A missing or broken model is a note, and fails only in [`Roster::require`].
pub fn load(sources: &[Source], engine: Option<Engine>) -> Result<Roster> {
    if let Some(roster) = kept::recall(sources, engine) {
        return Ok(roster);
    }
    let mut groups: Vec<(Option<usize>, Vec<Source>)> = Vec::new();
    for source in sources {
        let format = FORMATS.iter().position(|(recognizes, _)| recognizes(source));
        // A format takes the place of its last source.
        let earlier = groups.iter().position(|group| group.0 == format).map(|place| groups.remove(place).1);
        groups.push((format, [earlier.unwrap_or_default(), vec![source.clone()]].concat()));
    }
    let games = groups.iter().map(|(format, sources)| match format {
        Some(place) => FORMATS[*place].1(sources),
        None => openbor::load(sources, engine),
    });
    games.reduce(|earlier, later| Ok(earlier?.join(later?))).unwrap_or_else(|| openbor::load(sources, engine))
}

/// Reads the levels of the OpenBOR mod among the sources of a game, and any of the `unlisted` paths that it has.
pub(crate) fn levels(sources: &[Source], roster: &Roster, unlisted: &[String]) -> Result<campaigns::Campaigns> {
    campaigns::read(&Vec::from_iter(sources.iter().filter(|it| is_openbor(it)).cloned()), roster, unlisted)
}
