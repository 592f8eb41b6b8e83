//! `merge`: shards joined into one result.

use std::path::Path;

use super::earlier::Earlier;
use super::job::{self, JOB};
use crate::output::damaged;
use crate::study::{Answer, Options, matrix, matrix_on_budget, run};
use crate::{Error, Result};

/// Joins the folders of all shards of a `run` or a `matrix` into [`Options::out`], as if it had been played unbroken. It
/// plays nothing, and needs none of the game's files.
pub fn merge(folders: &[impl AsRef<Path>], options: &Options) -> Result<Answer> {
    let parts: Vec<_> = folders.iter().map(|folder| folder.as_ref().to_owned()).collect();
    let first =
        parts.first().ok_or_else(|| Error::new("there is nothing to merge").help("give every shard's folder"))?;
    let part = Earlier::in_result(first)?;
    part.whole_shard()?;
    let path = first.join(JOB);
    let mut scenario = job::unpack(&std::fs::read(&path).map_err(damaged(&path))?).map_err(damaged(&path))?;

    let heading = part.stored.and_then(|stored| stored.about.entrants);
    let (record, tables) = (part.inputs.record, part.inputs.format);
    let options = Options { record, tables, parts, shard: None, resume: false, cluster: None, ..options.clone() };
    let answer = match heading {
        None => run(&scenario, &options)?.answer(),
        Some(asked) => {
            scenario.teams.retain(|_| !asked.everyone);
            let found = match asked.credits {
                Some(credits) => matrix_on_budget(&scenario, credits, &options),
                None => matrix(&scenario, &options),
            };
            found?.answer()
        }
    };
    Ok(Answer { folder: options.out, ..answer })
}
