//! The commands that report no progress.

use std::path::PathBuf;

use guardbreak::Options;
use guardbreak::study::HitQuery;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Call, call};
use crate::error::Result;
use crate::keywords::Keywords;
use crate::wait::wait_for;
use crate::{scenario, settings};

pub fn check(keywords: &mut Keywords) -> Result<Call> {
    let (game, model) = (scenario::game(keywords)?, keywords.take::<String>("model")?);
    call(Options::default(), move |_| Ok(guardbreak::check(&game, model.as_deref())?.answer().into()))
}

pub fn moves(keywords: &mut Keywords) -> Result<Call> {
    let game = scenario::changed_game(keywords)?;
    let (fighter, against) = (keywords.take::<String>("fighter")?, keywords.take::<String>("against")?);
    call(settings::folder(keywords)?, move |options| {
        options.check_folder(&game.sources)?;
        let answer = guardbreak::moves(&game, fighter.as_deref(), against.as_deref())?.answer();
        answer.save(options).map(|()| answer.into())
    })
}

pub fn hit(keywords: &mut Keywords) -> Result<Call> {
    if let Some(file) = keywords.take::<PathBuf>("table")? {
        let simd = settings::simd(keywords)?;
        return call(Options::default(), move |_| {
            let hits = guardbreak::hit_table(&file, simd)?;
            Ok(guardbreak::Answer::new("hit", [], &hits.notes).with_table("hits", &hits.results).into())
        });
    }
    let game = scenario::changed_game(keywords)?;
    let query = HitQuery {
        attack: keywords.need("attack")?,
        on: keywords.take("on")?,
        posture: keywords.choice("state")?.unwrap_or_default(),
        facing_away: keywords.flag("facing_away")?,
        health: keywords.take("health")?,
        mp: keywords.take("mp")?,
        guard: keywords.take("guard")?,
        roll: keywords.take("roll")?.unwrap_or_default(),
        frame: keywords.take("frame")?,
        attack_box: keywords.take("box")?,
    };
    call(Options::default(), move |_| Ok(guardbreak::hit(&game, &query)?.answer().into()))
}

pub fn bench(keywords: &mut Keywords) -> Result<Call> {
    let threads = keywords.take("threads")?.unwrap_or(Options::default().machine.threads);
    let scale = keywords.take("scale")?.unwrap_or(1.0);
    call(Options::default(), move |_| {
        let speeds = guardbreak::bench(threads, scale)?.table();
        Ok(guardbreak::Answer::new("bench", [], &[]).with_table("speeds", &speeds).into())
    })
}

#[pyfunction]
pub fn export(keywords: &Bound<PyDict>) -> Result<String> {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
    let game = scenario::game(&mut keywords)?;
    keywords.finish()?;
    wait_for(py, move || guardbreak::export(&game))
}

#[pyfunction]
pub fn init(sources: Vec<PathBuf>, into: PathBuf, keywords: &Bound<PyDict>) -> Result<Vec<PathBuf>> {
    let template = Keywords::new(keywords).choice("as_")?.unwrap_or_default();
    wait_for(keywords.py(), move || guardbreak::init(&sources, template, &into))
}

#[pyfunction]
pub fn roster_schema() -> String {
    serde_json::json!(guardbreak::import::roster_schema()).to_string()
}
