//! `trace`: a fight, a scene, a drill, a finding of `exploits` or a wave of `levels`.

use std::path::PathBuf;

use guardbreak::scenario::{Plan, Scene};
use guardbreak::study::{self, Replay, Trace, WaveQuery, Witness};
use guardbreak::{Error, Options};
use pyo3::prelude::*;

use super::{Call, call};
use crate::answer::Answer;
use crate::error::Result;
use crate::keywords::{Keywords, one_of};
use crate::{scenario, settings};

pub fn trace(keywords: &mut Keywords) -> Result<Call> {
    let zero_draws = match keywords.take::<String>("draws")?.as_deref() {
        None | Some("random") => false,
        Some("zero") => true,
        Some(other) => return Err(one_of("draws", other, ["random", "zero"]).into()),
    };
    let replay = Replay { zero_draws, simd: settings::simd(keywords)? };
    if let Some(name) = keywords.take::<String>("scene")? {
        let file = keywords.need::<PathBuf>("scenario")?;
        let game = scenario::draws(scenario::named_by(None, keywords)?, keywords)?;
        return traced(move || {
            let mut scene = Scene::open(&file, &name, &game.sources, game.engine)?;
            study::change_scene(&mut scene, &game)?;
            study::trace_scene(&scene, game.seed, replay)
        });
    }
    let named = scenario::named(keywords)?;
    let scenario = scenario::swept_contest(if keywords.flag("unswept")? { named.unswept() } else { named }, keywords)?;
    let (point, fight) = (keywords.take("point")?.unwrap_or(0), keywords.take("fight")?.unwrap_or(0));
    match (witness(keywords)?, keywords.take::<String>("drill")?, wave(keywords, fight)?) {
        (None, None, None) => {
            traced(move || study::trace(&Plan::on(scenario.load()?, &scenario)?, point, fight, replay))
        }
        (Some(witness), None, None) => traced(move || witness.trace(&scenario, &scenario.load()?, replay)),
        (None, Some(drill), None) => {
            traced(move || study::trace_drill(&Plan::on(scenario.load()?, &scenario)?, point, fight, &drill, replay))
        }
        (None, None, Some(wave)) => traced(move || Ok(guardbreak::trace_wave(&scenario, &wave, replay)?.0)),
        _ => Err(Error::new("give only one of `finding`, `drill` and `wave`").into()),
    }
}

fn traced(trace: impl FnOnce() -> guardbreak::Result<Trace> + Send + 'static) -> Result<Call> {
    call(Options::default(), move |_| Ok(trace()?.answer().into()))
}

fn witness(keywords: &mut Keywords) -> Result<Option<Witness>> {
    let Some(number) = keywords.take::<usize>("finding")? else { return Ok(None) };
    let table = result(keywords)?.and_then(|found| found.table("exploits").cloned());
    let table = table.ok_or_else(|| Error::new("only a result of `exploits` has numbered findings"))?;
    Ok(Some(Witness::in_table(&table, number.wrapping_sub(1))?))
}

fn wave(keywords: &mut Keywords, fight: u64) -> Result<Option<WaveQuery>> {
    let (hero, player, difficulty) = (keywords.take("hero")?, keywords.parsed("player")?, keywords.take("difficulty")?);
    match (keywords.take("level")?, keywords.take("wave")?) {
        (Some(level), Some(wave)) => Ok(Some(WaveQuery { hero, player, difficulty, level, wave, fight })),
        (None, None) if hero.is_none() && player.is_none() && difficulty.is_none() => Ok(None),
        _ => Err(Error::new("a wave of `levels` needs both `level` and `wave`").into()),
    }
}

/// The result that is being traced, if the call names one.
fn result(keywords: &mut Keywords) -> Result<Option<guardbreak::Answer>> {
    let Some(first) = keywords.object("scenario")? else { return Ok(None) };
    let stored = || guardbreak::open(first.extract::<PathBuf>().ok()?).ok();
    Ok(Answer::inside(&first).map(|answer| answer.get().found.clone()).or_else(stored))
}
