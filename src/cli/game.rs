//! A game that is given to `run` where a scenario belongs.

use std::path::PathBuf;

use crate::import::{self, Source};
use crate::{Error, Place, Result, Scenario};

/// The scenario file. A game that is given in its place becomes the first source.
pub(super) fn unless_game(mut file: Option<PathBuf>, sources: &mut Vec<PathBuf>) -> Option<PathBuf> {
    sources.splice(..0, file.take_if(|path| import::is_game(&Source::path(&*path))));
    file
}

/// Fails if there is a game and no teams: with what is wrong in its files, or else with what to type.
pub(super) fn require_teams(scenario: &Scenario) -> Result<()> {
    let Some(source) = scenario.sources.first().filter(|_| scenario.teams.is_empty()) else { return Ok(()) };
    let (roster, file) = (scenario.load()?, source.name());
    let fighters = roster.fighters();
    let Some((first, last)) = fighters.first().zip(fighters.last()) else {
        let error = Error::new("this game has no fighters").at(Place::file(&*file));
        return Err(error.help("`guardbreak check` says what was read"));
    };
    let [first, last] = [first, last].map(|id| roster.name(*id));
    let what = if import::native::recognizes(source) { "roster" } else { "game" };
    let help = format!(
        "add --team \"{first}\" --team \"{last}\"; or `guardbreak matrix` plays everyone against everyone, and \
         `guardbreak init` writes a scenario, each given this {what}"
    );
    Err(Error::new(format!("this is a {what}, not a scenario, so it names no teams"))
        .at(Place::file(&*file))
        .help(help))
}
