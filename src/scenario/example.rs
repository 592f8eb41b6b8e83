//! The games and scenarios of `datasets/`, built into the program.

use super::Scenario;
use crate::import::Source;
use crate::{Error, Result};

/// A scenario that needs no files.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What `--example` calls it.
    pub name: &'static str,
    text: &'static str,
    game: &'static Game,
}

#[derive(Debug)]
struct Game {
    name: &'static str,
    files: &'static [(&'static str, &'static str)],
}

macro_rules! dataset {
    ($game:literal, $($path:literal),+) => {
        include_str!(concat!("../../datasets/", $game, "/", $($path),+))
    };
}

macro_rules! game {
    ($game:literal: $($path:literal),+) => {
        Game { name: $game, files: &[$(($path, dataset!($game, $path))),+] }
    };
}

const TOLLGATE: Game = game!("tollgate":
    "data/models.txt", "data/chars/bolt.txt", "data/chars/clang.txt", "data/chars/cutpurse.txt", "data/chars/flash.txt",
    "data/chars/fletcher.txt", "data/chars/mauler.txt", "data/chars/warden.txt", "data/chars/wren.txt"
);

/// Every example. The first is the one that `run` plays when it is given nothing.
pub const EXAMPLES: &[Example] = &[
    Example { name: "tollgate", text: dataset!("tollgate", "tollgate.toml"), game: &TOLLGATE },
    Example { name: "parry", text: dataset!("tollgate", "parry.toml"), game: &TOLLGATE },
    Example { name: "autoblock", text: dataset!("tollgate", "autoblock.toml"), game: &TOLLGATE },
    Example { name: "refill", text: dataset!("tollgate", "refill.toml"), game: &TOLLGATE },
];

impl Scenario {
    /// One of the [`EXAMPLES`].
    pub fn example(name: &str) -> Result<Self> {
        let found = EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name));
        let Example { name, text, game } =
            found.ok_or_else(|| Error::unknown("example", name, EXAMPLES.iter().map(|example| example.name)))?;
        let sources = vec![Source::memory(game.name, game.files.iter().copied())];
        Ok(Self { sources, ..Self::parse(text, format!("{name}.toml").as_ref())? })
    }
}
