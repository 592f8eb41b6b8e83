//! The scenario file, result, example or game that a call starts from.

use std::path::PathBuf;

use guardbreak::import::{self, Source};
use guardbreak::scenario::EXAMPLES;
use guardbreak::{Error, Scenario};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::Result;
use crate::frame::{is_frame, sheet};
use crate::game::Game;
use crate::keywords::{Keywords, Object, items};

/// The scenario file, result folder, example or game that the call names.
pub fn named(keywords: &mut Keywords) -> Result<Scenario> {
    let first = keywords.object("scenario")?;
    named_by(first, keywords)
}

/// As [`named`], with or without a first argument.
pub fn named_by(first: Option<Object>, keywords: &mut Keywords) -> Result<Scenario> {
    let played = first.as_ref().and_then(Answer::inside).and_then(|answer| answer.get().scenario.clone());
    let path = first.as_ref().filter(|_| played.is_none()).and_then(|first| first.extract::<PathBuf>().ok());
    let is_result = path.as_ref().is_some_and(|path| guardbreak::output::is_result(path));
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
