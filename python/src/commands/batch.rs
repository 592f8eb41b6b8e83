//! `run` and `matrix`, whose fights can be split, resumed, sent to a cluster and played again for their rows.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use guardbreak::import::{Source, is_scenario};
use guardbreak::{Error, Options, study};
use pyo3::prelude::*;

use super::{Call, Found, call};
use crate::answer::Answer;
use crate::cluster::Remote;
use crate::error::Result;
use crate::game::keep;
use crate::keywords::Keywords;
use crate::{scenario, settings};

pub fn run(keywords: &mut Keywords) -> Result<Call> {
    let mut scenario = scenario::swept_contest(scenario::or_example(keywords)?, keywords)?;
    if let Some(budget) = keywords.object("budget")? {
        scenario.budget.extend(scenario::written("effects", &budget)?.budget);
    }
    long_call(keywords, move |options| {
        keep(&mut scenario)?;
        if study::is_flight_study(&scenario) {
            return Ok(Answer::of(guardbreak::flights(&scenario, options)?.answer(), scenario));
        }
        Answer::of_batch(options, move |options| guardbreak::run(&scenario, options).map(|it| (it.answer(), it.plan)))
    })
}

pub fn matrix(keywords: &mut Keywords) -> Result<Call> {
    let file = keywords.object("scenario")?.and_then(|first| first.extract::<PathBuf>().ok());
    let is_file = file.is_some_and(|path| is_scenario(&Source::path(path)));
    let named = if is_file { scenario::named(keywords)? } else { scenario::game(keywords)? };
    let mut scenario = scenario::contest_of("fighters", named, keywords)?;
    let budget = keywords.take("budget")?;
    long_call(keywords, move |options| {
        keep(&mut scenario)?;
        Answer::of_batch(options, move |options| {
            let matrix = match budget {
                Some(credits) => study::matrix_on_budget(&scenario, credits, options),
                None => guardbreak::matrix(&scenario, options),
            }?;
            Ok((matrix.answer(), matrix.results.plan))
        })
    })
}

fn long_call(keywords: &mut Keywords, work: impl FnOnce(&Options) -> Found + Send + 'static) -> Result<Call> {
    let wait = |seconds| Duration::try_from_secs_f64(seconds).map_err(|_| Error::new("`checkpoint` must be 0 or more"));
    let options = Options {
        record: settings::record(keywords.texts("record")?)?,
        shard: keywords.joined("shard", "/")?.map(|shard| shard.parse()).transpose()?,
        resume: keywords.flag("resume")?,
        checkpoint: keywords.take("checkpoint")?.map(wait).transpose()?,
        ..settings::stored(keywords)?
    };
    if options.out.is_none() && (options.resume || options.checkpoint.is_some()) {
        return Err(Error::new("`resume` and `checkpoint` need a folder").help("give `out`").into());
    }
    let cluster = keywords.object("client")?.map(Remote::new).transpose()?.map(Arc::new);
    Ok(Call { cluster, ..call(options, work)? })
}

pub fn merge(keywords: &mut Keywords) -> Result<Call> {
    let folders = keywords.list("folders")?.iter().map(|it| it.extract()).collect::<PyResult<Vec<PathBuf>>>()?;
    let options = Options { out: Some(keywords.need("out")?), ..Options::default() };
    call(options, move |options| Ok(guardbreak::merge(&folders, options)?.into()))
}
