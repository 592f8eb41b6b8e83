//! Which game, and which scenario.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::Result;
use crate::import::{Engine, Source};
use crate::scenario::{EXAMPLES, Scenario};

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
