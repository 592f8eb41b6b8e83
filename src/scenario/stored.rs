//! The scenario that a result folder was played from.

use std::path::Path;

use serde_json::Value;

use super::Scenario;
use super::example::built_in;
use crate::import::Source;
use crate::output::Stored;
use crate::roster::{Roster, SourceHash};
use crate::{Error, Place, Result};

/// Tollgate's hash before it had two props for its levels. They are in no fight, so its results then still hold.
const FIRST_TOLLGATE: &str = "91d0627a3d6821b6ff3191e7a56e1992";

impl Scenario {
    /// The scenario of a result folder, and its game, which must not have changed since. Unless `sources` says where
    /// the game is, it is looked for where it was then.
    pub fn of_result(folder: &Path, sources: Vec<Source>) -> Result<(Self, Roster)> {
        let (mut scenario, manifest, place) = Self::from_manifest(folder)?;
        let stored = Vec::from_iter(manifest["sources"].as_array().into_iter().flatten().map(|source| &source["hash"]));
        let unchanged = |roster: &Roster, is_built_in: bool| {
            let same =
                |(then, now): (&&Value, &SourceHash)| **then == now.hash || is_built_in && **then == FIRST_TOLLGATE;
            stored.len() == roster.sources().len() && stored.iter().zip(roster.sources()).all(same)
        };
        if sources.is_empty() {
            // An example's files are named by their paths in `datasets/`.
            let sources = scenario.sources.iter().map(|source| built_in(&source.name())).collect();
            let example = Self { sources, ..scenario.clone() };
            if let Some(roster) = example.load().ok().filter(|roster| unchanged(roster, true)) {
                return Ok((example, roster));
            }
        } else {
            scenario.sources = sources;
        }
        let roster = scenario.load()?;
        if !unchanged(&roster, false) {
            let error = Error::new("the game's files have changed since this result was played");
            return Err(error.at(place).help("give --source with a copy of the files as they were, or run it again"));
        }
        Ok((scenario, roster))
    }

    /// The scenario of a result folder, whatever has become of its game.
    pub fn stored_in(folder: &Path) -> Result<Self> {
        Self::from_manifest(folder).map(|(scenario, ..)| scenario)
    }

    fn from_manifest(folder: &Path) -> Result<(Self, Value, Place)> {
        let place = Place::file(folder.join("manifest.json").to_string_lossy());
        let broken = |cause| Error::new(format!("this is not a result's manifest: {cause}"));
        let here = |error: Error| error.at(place.clone());
        let manifest = Stored::<Value>::open(folder)?.about;
        let text = toml::to_string(&manifest["scenario"]).map_err(|cause| here(broken(cause)))?;
        Ok((Self::parse(&text, Path::new("")).map_err(here)?, manifest, place))
    }
}
