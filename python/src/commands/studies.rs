//! The studies that take a scenario and a query.

use std::path::PathBuf;

use guardbreak::import::{Source, is_game};
use guardbreak::study::{ExploitQuery, LevelsQuery, SensitivityQuery, TuneQuery};
use guardbreak::{Options, Scenario};
use serde_json::{Map, json};

use super::{Call, call};
use crate::answer::Answer;
use crate::error::Result;
use crate::game::keep;
use crate::keywords::{Keywords, Pair};
use crate::{scenario, settings};

pub fn sensitivity(keywords: &mut Keywords) -> Result<Call> {
    let (scenario, usual) = (scenario::contest(scenario::named(keywords)?, keywords)?, SensitivityQuery::default());
    let query = SensitivityQuery {
        measure: keywords.parsed("measure")?.unwrap_or(usual.measure),
        only: keywords.texts("only")?,
        step: keywords.take("step")?.unwrap_or(usual.step),
        top: keywords.take("top")?.unwrap_or(usual.top),
        vary: keywords.assignments("vary", Pair::Ends)?,
        points: keywords.take("points")?,
    };
    study(scenario, keywords, move |scenario, options| Ok(guardbreak::sensitivity(scenario, &query, options)?.answer()))
}

pub fn tune(keywords: &mut Keywords) -> Result<Call> {
    let mut scenario = scenario::contest(scenario::named(keywords)?, keywords)?;
    let teams = [scenario::teams("teams", keywords)?, scenario::teams("fighters", keywords)?].concat();
    if !teams.is_empty() {
        (scenario.teams, scenario.question) = (teams, None);
    }
    let (vary, targets) = (keywords.assignments("vary", Pair::Ends)?, keywords.assignments("target", Pair::Ends)?);
    study(scenario, keywords, move |scenario, options| {
        let tuning = guardbreak::tune(scenario, &TuneQuery { vary, targets }, options)?;
        let chosen = Map::from_iter(tuning.changes.iter().map(|it| (it.target.name(), json!(it.value))));
        Ok(tuning.answer().with("set", chosen))
    })
}

pub fn exploits(keywords: &mut Keywords) -> Result<Call> {
    let written = scenario::named(keywords)?;
    let scenario = scenario::draws(Scenario { fights: None, precision: None, ..written.unswept() }, keywords)?;
    let query = ExploitQuery {
        fighters: keywords.texts("fighters")?,
        against: keywords.texts("against")?,
        lock: keywords.take("lock")?.unwrap_or(ExploitQuery::default().lock),
        origin: origin(&written, keywords)?,
    };
    study(scenario, keywords, move |scenario, options| Ok(guardbreak::exploits(scenario, &query, options)?.answer()))
}

/// The words with which a command line would name the call's scenario file or example.
fn origin(written: &Scenario, keywords: &mut Keywords) -> Result<Vec<String>> {
    let file = keywords.take::<PathBuf>("scenario").ok().flatten().filter(|path| !is_game(&Source::path(path)));
    let mut words = match (file, keywords.take::<String>("example")?) {
        (Some(file), _) => vec![file.to_string_lossy().into_owned()],
        (None, Some(example)) => vec!["--example".to_owned(), example],
        (None, None) => return Ok(Vec::new()),
    };
    if keywords.object("sources")?.is_some() {
        words.extend(written.sources.iter().map(|source| format!("--source={}", source.name())));
    }
    words.extend(written.is_swept().then(|| "--unswept".to_owned()));
    Ok(words)
}

pub fn levels(keywords: &mut Keywords) -> Result<Call> {
    // The hero is kept as its team, for a later trace.
    let scenario = Scenario { teams: keywords.each("hero")?, ..scenario::draws(scenario::game(keywords)?, keywords)? };
    let query = LevelsQuery {
        hero: keywords.take("hero")?,
        players: keywords.each("player")?,
        difficulties: keywords.texts("difficulty")?,
        levels: keywords.texts("level")?,
        spike: keywords.take("spike")?.unwrap_or(LevelsQuery::default().spike),
    };
    study(scenario, keywords, move |scenario, options| Ok(guardbreak::levels(scenario, &query, options)?.answer()))
}

fn study(
    mut scenario: Scenario,
    keywords: &mut Keywords,
    work: impl FnOnce(&Scenario, &Options) -> guardbreak::Result<guardbreak::Answer> + Send + 'static,
) -> Result<Call> {
    call(settings::stored(keywords)?, move |options| {
        keep(&mut scenario)?;
        Ok(Answer::of(work(&scenario, options)?, scenario))
    })
}
