//! What is compared: a scenario, a game or a stored result.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::import::{self, Source};
use crate::output::is_result;
use crate::scenario::{Change, Scenario};
use crate::{Error, Result};

/// The old or the new side of a comparison.
#[derive(Clone, Debug)]
pub struct Version {
    /// What is played. A result's fights are stored, so there `fights` only limits how many are used, `sources` says
    /// where its game is now, and the rest changes nothing.
    pub scenario: Scenario,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Scenario,
    Game,
    /// A game that has taken the other side's scenario.
    Borrower,
    Result(PathBuf),
}

impl From<Scenario> for Version {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, kind: Kind::Scenario }
    }
}

impl Version {
    /// A result folder, a game or a scenario file, whichever the path is.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if is_result(path) {
            Self::result(path)
        } else if import::is_game(&Source::path(path)) {
            Ok(Self::game(vec![Source::path(path)]))
        } else {
            let help = "give a scenario file, a game or a result folder";
            let unreadable = |error: Error| if path.exists() { error } else { error.help(help) };
            Scenario::open(path).map(Self::from).map_err(unreadable)
        }
    }

    /// A game with no scenario of its own.
    pub fn game(sources: Vec<Source>) -> Self {
        Self { scenario: Scenario { sources, ..Scenario::default() }, kind: Kind::Game }
    }

    /// A folder that `run` or `matrix` wrote. Its game need not be as it was.
    pub fn result(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { scenario: as_played(folder.as_ref())?, kind: Kind::Result(folder.as_ref().to_owned()) })
    }

    /// The same version, to be played. A result's scenario is played on its game as that now is.
    pub fn replayed(&self) -> Result<Self> {
        let Kind::Result(folder) = &self.kind else { return Ok(self.clone()) };
        let found = Scenario::of_result(folder, Vec::new()).map(|(scenario, _)| scenario);
        Ok(Self::game(found.or_else(|_| Scenario::stored_in(folder))?.sources))
    }

    /// The two sides, where a game beside a scenario or a result has taken that one's teams, changes and settings.
    /// Change their scenarios after this.
    pub fn paired(old: Self, new: Self) -> [Self; 2] {
        let lent = |own: &Self, other: &Self| match (&own.kind, &other.kind) {
            (Kind::Game, Kind::Scenario | Kind::Result(_)) => {
                let scenario = Scenario { sources: own.scenario.sources.clone(), ..other.scenario.clone() };
                Self { scenario, kind: Kind::Borrower }
            }
            _ => own.clone(),
        };
        [lent(&old, &new), lent(&new, &old)]
    }

    /// Makes changes to this side alone, which a result cannot have.
    pub fn change(&mut self, changes: Vec<Change>) -> Result<()> {
        if self.is_stored() && !changes.is_empty() {
            let error = Error::new("a result's fights have been played, so nothing can be set in them");
            return Err(error.help("give its game or scenario in its place"));
        }
        self.scenario.overlay(changes, Vec::new());
        Ok(())
    }

    /// Whether its fights are stored.
    pub fn is_stored(&self) -> bool {
        matches!(self.kind, Kind::Result(_))
    }

    pub(super) fn is_stored_in(&self, folder: &Path) -> bool {
        matches!(&self.kind, Kind::Result(own) if own.canonicalize().ok() == folder.canonicalize().ok())
    }

    /// Whether it is stored, and is asked to be other than it was played.
    pub(super) fn is_overridden(&self) -> Result<bool> {
        let Kind::Result(folder) = &self.kind else { return Ok(false) };
        Ok(json!(as_played(folder)?) != json!(Scenario { fights: None, ..self.scenario.clone() }))
    }
}

/// A result's scenario, without its game and its number of fights.
fn as_played(folder: &Path) -> Result<Scenario> {
    Ok(Scenario { sources: Vec::new(), fights: None, precision: None, ..Scenario::stored_in(folder)? })
}
