//! The keywords that make a scenario. They stand in for a file or override it, as the flags of the same names do.

use std::path::{Path, PathBuf};

use guardbreak::import::{self, Source};
use guardbreak::scenario::{Design, EXAMPLES, Team};
use guardbreak::study::Precision;
use guardbreak::{Error, Scenario};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use toml::Value;

use crate::answer::Answer;
use crate::error::Result;
use crate::frame::{self, is_frame, sheet};
use crate::game::Game;
use crate::keywords::{Keywords, Object, Pair, items};

/// Tables in a scenario file are nested no deeper. A list that holds itself would be.
const DEEPEST: usize = 8;

/// The scenario file, result folder, example or game that the call names.
pub fn named(keywords: &mut Keywords) -> Result<Scenario> {
    let first = keywords.object("scenario")?;
    named_by(first, keywords)
}

/// As [`named`], with or without a first argument.
pub fn named_by(first: Option<Object>, keywords: &mut Keywords) -> Result<Scenario> {
    let played = first.as_ref().and_then(Answer::inside).and_then(|answer| answer.get().scenario.clone());
    let path = first.as_ref().filter(|_| played.is_none()).and_then(|first| first.extract::<PathBuf>().ok());
    let is_result = path.as_ref().is_some_and(|path| path.join("manifest.json").is_file());
    let path = path.filter(|path| is_result || !import::is_game(&Source::path(path)));
    let games = first.filter(|_| played.is_none() && path.is_none()).into_iter().chain(keywords.object("sources")?);
    let game = sources(games)?;

    let scenario = match (played, path, keywords.take::<String>("example")?) {
        (Some(played), _, None) => played,
        (_, Some(folder), None) if is_result => Scenario::of_result(&folder, game.sources.clone())?.0,
        (_, Some(file), None) => Scenario::open(file)?,
        (None, None, example) => example.map_or_else(|| Ok(Scenario::default()), |name| Scenario::example(&name))?,
        _ => return Err(Error::new("give a scenario or an example, not both").into()),
    };
    on_game(scenario, game, keywords)
}

/// The scenario on these [`sources`], if there are any, and with the keyword `engine`.
pub fn on_game(scenario: Scenario, game: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    let engine = keywords.parsed("engine")?.or(game.engine).or(scenario.engine);
    Ok(Scenario { engine, sources: if game.sources.is_empty() { scenario.sources } else { game.sources }, ..scenario })
}

/// As [`named`], but a call that names neither a game nor teams gets the first example.
pub fn or_example(keywords: &mut Keywords) -> Result<Scenario> {
    let scenario = named(keywords)?;
    let is_bare = scenario.sources.is_empty() && scenario.teams.is_empty() && keywords.object("teams")?.is_none();
    Ok(if is_bare { Scenario::example(EXAMPLES[0].name)? } else { scenario })
}

/// A scenario of nothing but these paths, data frames and loaded games, or lists of them.
pub fn sources<'py>(given: impl IntoIterator<Item = Object<'py>>) -> Result<Scenario> {
    let lists = given.into_iter().map(|given| if is_frame(&given) { Ok(vec![given]) } else { items(&given) });
    let mut scenario = Scenario::default();
    for source in lists.collect::<Result<Vec<_>>>()?.concat() {
        if let Ok(game) = source.cast::<Game>() {
            scenario.sources.extend(game.get().scenario.sources.iter().cloned());
            scenario.engine = game.get().scenario.engine.or(scenario.engine);
        } else if is_frame(&source) {
            let name = format!("frame {}.csv", scenario.sources.len() + 1);
            scenario.sources.push(Source::file(&name, sheet(&source, &name)?));
        } else {
            let refusal = |_| -> Result<_> {
                if let Some(answer) = Answer::inside(&source) {
                    let cause = format!("this result of `{}` has no one scenario to play", answer.get().found.command);
                    return Err(Error::new(cause).help("give a scenario or a game in its place").into());
                }
                let error = Error::new(format!("a {} is not a game", source.get_type().name()?));
                Err(error.help("give a path, a data frame, or what `load` gave").into())
            };
            scenario.sources.push(Source::path(source.extract::<PathBuf>().or_else(refusal)?));
        }
    }
    Ok(scenario)
}

/// Nothing but the game that the call names.
pub fn game(keywords: &mut Keywords) -> Result<Scenario> {
    let Scenario { sources, engine, .. } = named(keywords)?;
    Ok(Scenario { sources, engine, ..Scenario::default() })
}

/// The game, with the changes of `set`.
pub fn changed_game(keywords: &mut Keywords) -> Result<Scenario> {
    let game = game(keywords)?;
    Ok(Scenario { changes: keywords.assignments("set", Pair::Values)?, ..game })
}

/// Applies `set`, `fights`, `seed` and `time_limit`.
pub fn draws(mut scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    scenario.overlay(keywords.assignments("set", Pair::Values)?, Vec::new());
    if let Some(fights) = keywords.take("fights")? {
        (scenario.fights, scenario.precision) = (Some(fights), None);
    }
    scenario.seed = keywords.take("seed")?.unwrap_or(scenario.seed);
    scenario.time_limit = keywords.take("time_limit")?.unwrap_or(scenario.time_limit);
    Ok(scenario)
}

/// Applies all keywords that say how fights are played.
pub fn fights(scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    let mut scenario = draws(scenario, keywords)?;
    if let Some(points) = keywords.take("precision")? {
        if keywords.object("fights")?.is_some() {
            return Err(Error::new("give `fights` or `precision`, not both").into());
        }
        scenario.precision = Precision::new(points).map(|_| Some(points))?;
    }
    if let Some(arena) = keywords.object("arena")? {
        scenario.arena = written("arena", &arena)?.arena;
    }
    if let Some(scenery) = keywords.object("scenery")? {
        scenario.scenery = written("scenery", &scenery)?.scenery;
    }
    if let Some(triggers) = keywords.object("triggers")? {
        scenario.triggers = written("trigger", &triggers)?.triggers;
        scenario.triggers.iter_mut().for_each(|trigger| trigger.place = None);
    }
    let arena = &mut scenario.arena;
    arena.sides = keywords.parsed("sides")?.unwrap_or(arena.sides);
    arena.order = keywords.parsed("order")?.or(arena.order);
    arena.formation = keywords.parsed("formation")?.or(arena.formation);
    arena.spacing = keywords.take("spacing")?.or(arena.spacing);
    Ok(scenario)
}

/// Applies `teams`, and the keywords of [`fights`].
pub fn contest(mut scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    let teams = teams("teams", keywords)?;
    if !teams.is_empty() {
        (scenario.teams, scenario.question) = (teams, None);
    }
    fights(scenario, keywords)
}

/// Applies the keywords that make points, and those of [`contest`].
pub fn swept_contest(scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    let mut scenario = contest(scenario, keywords)?;
    match keywords.object("sweep")?.filter(is_frame) {
        Some(rows) if keywords.object("design")?.is_none() => scenario.redesign(frame::design(&rows)?),
        Some(_) => return Err(Error::new("a data frame in `sweep` is the design").help("leave out `design`").into()),
        None => scenario.overlay(Vec::new(), keywords.assignments("sweep", Pair::Values)?),
    }
    let mut method = None;
    match keywords.object("design")? {
        Some(rows) if is_frame(&rows) => scenario.redesign(frame::design(&rows)?),
        _ => match keywords.take::<PathBuf>("design")? {
            Some(file) if file.extension().is_some() => scenario.redesign(Design::open(&file)?),
            _ => method = keywords.parsed("design")?,
        },
    }
    let vary = keywords.assignments("vary", Pair::Ends)?;
    scenario.spread(vary, method, keywords.take("points")?, keywords.take("design_seed")?)?;
    scenario.independent = keywords.take("independent")?.unwrap_or(scenario.independent);
    Ok(scenario)
}

/// A list of teams: each a spec, a list of members, or a `[[team]]` table.
pub fn teams(name: &'static str, keywords: &mut Keywords) -> Result<Vec<Team>> {
    let team = |given: &Object| {
        if let Ok(spec) = given.cast::<PyString>() {
            return Ok(spec.to_cow()?.parse()?);
        }
        let table = match value(given, DEEPEST)? {
            table @ Value::Table(_) => table,
            members => Value::Table([("members".to_owned(), members)].into_iter().collect()),
        };
        let mut team = read("team", table)?.teams.remove(0);
        team.members.iter_mut().for_each(|member| member.place = None);
        Ok(team)
    };
    keywords.list(name)?.iter().map(team).collect()
}

/// Reads a value as a scenario file's `key` is read.
pub fn written(key: &str, given: &Object) -> Result<Scenario> {
    read(key, value(given, DEEPEST)?)
}

fn read(key: &str, value: Value) -> Result<Scenario> {
    let file = toml::Table::from_iter([(key.to_owned(), value)]);
    Ok(Scenario::parse(&file.to_string(), Path::new("")).map_err(|error| Error { place: None, ..error })?)
}

fn value(given: &Object, depth: usize) -> Result<Value> {
    let deeper = |inner: &Object| value(inner, depth.checked_sub(1).ok_or(Error::new("this is nested too deeply"))?);
    if let Ok(mapping) = given.cast::<PyMapping>() {
        let entries = mapping.items()?.extract::<Vec<(String, Object)>>()?.into_iter().filter(|it| !it.1.is_none());
        return entries.map(|(key, inner)| Ok((key, deeper(&inner)?))).collect::<Result<_>>().map(Value::Table);
    }
    let lone = (given.extract().map(Value::String).or_else(|_| given.extract().map(Value::Boolean)))
        .or_else(|_| given.extract().map(Value::Integer))
        .or_else(|_| given.extract().map(Value::Float));
    lone.or_else(|_| given.try_iter()?.map(|inner| deeper(&inner?)).collect::<Result<_>>().map(Value::Array))
}
