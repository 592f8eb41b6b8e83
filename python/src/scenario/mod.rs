//! The keywords that make a scenario. They stand in for a file or override it, as the flags of the same names do.

mod origin;
mod tables;

use std::path::PathBuf;

use guardbreak::scenario::Design;
use guardbreak::study::Precision;
use guardbreak::{Error, Scenario};
pub use origin::{game, named, named_by, on_game, or_example, sources};
pub use tables::{teams, written};

use crate::error::Result;
use crate::frame::{self, is_frame};
use crate::keywords::{Keywords, Pair};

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
pub fn contest(scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    contest_of("teams", scenario, keywords)
}

/// The same with the teams of another keyword.
pub fn contest_of(keyword: &'static str, mut scenario: Scenario, keywords: &mut Keywords) -> Result<Scenario> {
    let teams = teams(keyword, keywords)?;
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
