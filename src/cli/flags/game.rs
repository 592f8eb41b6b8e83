//! Which game, and which scenario.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::import::{self, Engine, Source};
use crate::scenario::{EXAMPLES, Scenario};
use crate::{Error, Place, Result};

#[derive(Args)]
pub(in crate::cli) struct Game {
    /// The game: an OpenBOR folder or .pak, a rules.ini, a PRJ table or a roster. Repeat it to layer or to mix games
    #[arg(long = "source", value_name = "PATH")]
    pub sources: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", help = example_help())]
    pub example: Option<String>,
    /// Which OpenBOR's reading of the files [default: as the files suggest]
    #[arg(long, value_name = "3.0|4.0")]
    engine: Option<Engine>,
}

fn example_help() -> String {
    format!("A built-in example: {}", Vec::from_iter(EXAMPLES.iter().map(|example| example.name)).join(", "))
}

impl Game {
    /// The scenario file or example, if one is named, with these flags over it.
    pub fn scenario(&self, file: Option<&Path>) -> Result<Scenario> {
        let mut scenario = match (file, &self.example) {
            (Some(file), _) => Scenario::open(file)?,
            (None, Some(example)) => Scenario::example(example)?,
            (None, None) => Scenario::default(),
        };
        if !self.sources.is_empty() {
            scenario.sources = self.sources.iter().map(Source::path).collect();
        }
        scenario.engine = self.engine.or(scenario.engine);
        Ok(scenario)
    }

    /// A scenario of nothing but the game.
    pub fn alone(&self) -> Result<Scenario> {
        let Scenario { sources, engine, .. } = self.scenario(None)?;
        Ok(Scenario { sources, engine, ..Scenario::default() })
    }

    /// Puts a source that was given without its flag before the others.
    pub fn lead_with(&mut self, source: Option<PathBuf>) {
        self.sources.splice(..0, source);
    }
}

#[derive(Args)]
pub(in crate::cli) struct WholeGame {
    /// The game: an OpenBOR folder or .pak, a rules.ini, a PRJ table or a roster
    #[arg(required_unless_present_any = ["sources", "example"])]
    source: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
}

impl WholeGame {
    /// A scenario of nothing but the game.
    pub fn scenario(mut self) -> Result<Scenario> {
        self.game.lead_with(self.source);
        self.game.alone()
    }
}

#[derive(Args)]
pub(in crate::cli) struct Asked {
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
