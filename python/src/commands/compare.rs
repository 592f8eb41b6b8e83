//! `compare`.

use std::path::PathBuf;

use guardbreak::study::{CompareQuery, Version};
use guardbreak::{Error, Scenario};
use pyo3::prelude::*;

use super::{Call, call};
use crate::answer::Answer;
use crate::error::Result;
use crate::keywords::{Keywords, Object, Pair};
use crate::{scenario, settings};

pub fn compare(keywords: &mut Keywords) -> Result<Call> {
    let old = match (keywords.object("old")?, keywords.take::<String>("example")?) {
        (Some(old), None) => version(&old)?,
        (None, Some(example)) => Scenario::example(&example)?.into(),
        _ => return Err(Error::new("give one old side").help("a scenario, a game, a result, or `example`").into()),
    };
    let new = keywords.object("new")?.map_or_else(|| Ok(old.replayed()?), |new| version(&new))?;
    let mut versions = Version::paired(old, new);
    for (version, [set, sources]) in versions.iter_mut().zip([["old_set", "old_sources"], ["new_set", "new_sources"]]) {
        let changes = keywords.assignments(set, Pair::Values)?;
        let own = scenario::on_game(version.scenario.clone(), scenario::sources(keywords.object(sources)?)?, keywords)?;
        version.scenario = scenario::swept_contest(own, keywords)?;
        version.change(changes)?;
    }
    let query = CompareQuery {
        all: keywords.flag("all")?,
        max_shift: keywords.take("max_shift")?,
        point: keywords.take("point")?,
        fight: keywords.take("fight")?,
    };
    call(settings::stored(keywords)?, move |options| {
        let comparison = guardbreak::compare(&versions[0], &versions[1], &query, options)?;
        Ok(comparison.answer().with("failure", comparison.failure().map(|error| error.cause)).into())
    })
}

fn version(given: &Object) -> Result<Version> {
    if let Some(scenario) = Answer::inside(given).and_then(|answer| answer.get().scenario.clone()) {
        return Ok(scenario.into());
    }
    if let Ok(path) = given.extract::<PathBuf>() {
        return Ok(Version::open(path)?);
    }
    let Scenario { sources, engine, .. } = scenario::sources([given.clone()])?;
    let mut version = Version::game(sources);
    version.scenario.engine = engine;
    Ok(version)
}
