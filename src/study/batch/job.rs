//! A plan as bytes: its scenario, and those of the game's files that were read.

use serde::{Deserialize, Serialize};

use super::seal::{RELEASE, check_release, seal, unseal};
use crate::import::{self, Packed, Source};
use crate::scenario::{Plan, Scenario};
use crate::{Error, Result};

/// A shard's folder has it, so that shards can be merged where the game is not.
pub(super) const JOB: &str = "job.bin";

#[derive(Serialize, Deserialize)]
struct Job {
    scenario: String,
    engine: Option<String>,
    sources: Vec<Packed>,
}

/// Refuses a plan that would not come out the same again.
pub(super) fn pack(plan: &Plan) -> Result<Vec<u8>> {
    let scenario = Scenario { precision: None, ..plan.scenario().clone() };
    let (roster, sources) = import::pack(&scenario.sources, scenario.engine)?;
    if roster.sources() != plan.roster().sources() {
        return Err(Error::new("the game's files have changed since they were read").help("load the game again"));
    }
    let text = toml::to_string(&scenario).map_err(|cause| Error::new(format!("cannot write the scenario: {cause}")))?;
    let job = Job { scenario: text, engine: scenario.engine.map(|engine| engine.to_string()), sources };
    let bytes = [seal(&RELEASE), seal(&job)].concat();

    let again = unpack(&bytes)?;
    let again = Plan::on(again.load()?, &again)?;
    let last = |plan: &Plan| plan.point(plan.points() - 1).map(|(roster, setup)| (roster.rules().clone(), setup));
    if again.points() != plan.points() || last(&again)? != last(plan)? {
        let error = Error::new("this game cannot be sent elsewhere, for it is not what its files and scenario give");
        return Err(error.help("make each change in the scenario, and once"));
    }
    Ok(bytes)
}

/// The scenario, whose sources need no files.
pub(super) fn unpack(mut bytes: &[u8]) -> Result<Scenario> {
    let unreadable = |cause| Error::new(format!("cannot read the job: {cause}"));
    let (release, _) = unseal::<String>(&mut bytes).map_err(unreadable)?;
    check_release(&release).map_err(|error| error.help("install the same release on every machine"))?;
    let (Job { scenario, engine, sources }, _) = unseal(bytes).map_err(unreadable)?;
    let (sources, engine) = (sources.into_iter().map(Source::from).collect(), engine.map(|it| it.parse()).transpose()?);
    Ok(Scenario { sources, engine, ..Scenario::parse(&scenario, "scenario".as_ref())? })
}
