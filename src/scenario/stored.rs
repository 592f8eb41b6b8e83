//! The scenario that a result folder was played from.

use std::path::Path;

use serde_json::Value;

use super::Scenario;
use super::text::read_text;
use crate::import::Source;
use crate::roster::Roster;
use crate::{Error, Place, Result};

impl Scenario {
    /// The scenario of a result folder, and its game, which must not have changed since. Unless `sources` says where
    /// the game is, it is looked for where it was then.
    pub fn of_result(folder: &Path, sources: Vec<Source>) -> Result<(Self, Roster)> {
        let path = folder.join("manifest.json");
        let place = Place::file(path.to_string_lossy());
        let broken = |cause: &dyn std::fmt::Display| Error::new(format!("this is not a result's manifest: {cause}"));
        let here = |error: Error| error.at(place.clone());
        let manifest: Value = serde_json::from_str(&read_text(&path)?).map_err(|cause| here(broken(&cause)))?;
        let text = toml::to_string(&manifest["scenario"]).map_err(|cause| here(broken(&cause)))?;
        let mut scenario = Self::parse(&text, Path::new("")).map_err(here)?;

        let stored = || manifest["sources"].as_array().into_iter().flatten();
        let example = stored().next().and_then(|source| Self::example(source["name"].as_str()?).ok());
        if !sources.is_empty() {
            scenario.sources = sources;
        } else if let Some(example) = example {
            scenario.sources = example.sources;
        }
        let roster = scenario.load()?;
        if !roster.sources().iter().map(|source| Some(source.hash.as_str())).eq(stored().map(|it| it["hash"].as_str()))
        {
            let error = Error::new("the game's files have changed since this result was played");
            return Err(here(error).help("give --source with a copy of the files as they were, or run it again"));
        }
        Ok((scenario, roster))
    }
}
