//! A scenario file, or a game that is given in its place.

use std::path::PathBuf;

use clap::Args;

use super::flags::Game;
use crate::import::{self, Source};
use crate::{Error, Place, Result, Scenario};

#[derive(Args)]
pub(super) struct Asked {
    /// A scenario file, or a game. Flags override it, or stand in for it
    #[arg(conflicts_with = "example")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    pub game: Game,
}

impl Asked {
    /// Whether it names neither.
    pub fn is_empty(&self) -> bool {
        self.scenario.is_none() && self.game.example.is_none() && self.game.sources.is_empty()
    }

    /// A game that is given in place of the file becomes the first source.
    pub fn scenario(&mut self) -> Result<Scenario> {
        self.game.lead_with(self.scenario.take_if(|path| import::is_game(&Source::path(&*path))));
        self.game.scenario(self.scenario.as_deref())
    }

    /// Fails if there is a game and no teams: with what is wrong in its files, or else with what to type.
    pub fn require_teams(&self, scenario: &Scenario) -> Result<()> {
        let is_bare = self.scenario.is_none() && scenario.teams.is_empty();
        let Some(source) = scenario.sources.first().filter(|_| is_bare) else { return Ok(()) };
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
}
