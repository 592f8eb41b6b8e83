//! What `--out` gets besides the tables: the patch, the edited copies, and a scenario that plays them.

use serde_json::json;

use super::{Tuning, tables};
use crate::output::{Folder, Layout};
use crate::patch::{Method, Patch};
use crate::roster::Roster;
use crate::scenario::{Change, FORMAT_VERSION, Given, Plan, Scenario};
use crate::study::Options;
use crate::{Error, Place, Result};

/// The unified diff.
pub const TUNED_PATCH: &str = "tune.patch";
/// The scenario of the tuned game.
pub const TUNED_SCENARIO: &str = "tuned.toml";

/// Claims the folder before any fight. The copies of an earlier tuning are replaced, so they cannot be the game.
pub(super) fn claim(scenario: &Scenario, options: &Options) -> Result<Option<Folder>> {
    let Some(out) = &options.out else { return Ok(None) };
    if let Some(file) = Patch::new(&scenario.sources, scenario.engine, &[], None)?.source_among_copies(out) {
        let error = Error::new("this file of the game lies where the edited copies would go, so it is left alone");
        return Err(error.at(Place::file(file)).help("give --out another folder"));
    }
    options.check_folder(&scenario.sources)?;
    Folder::open(out, options.tables, &tables::NAMES.map(|name| (name, Layout::File))).map(Some)
}

pub(super) fn fill(mut folder: Folder, tuning: &Tuning) -> Result<()> {
    let copies = tuning.patch.copies();
    let mut scenario = json!(tuning.scenario_after());
    scenario["version"] = FORMAT_VERSION.into();
    scenario["sources"] = copies.sources.into();
    if let Some(engine) = tuning.plan.scenario().engine {
        scenario["engine"] = engine.to_string().into();
    }
    let text = toml::to_string(&scenario).map_err(|cause| Error::new(format!("cannot write the scenario: {cause}")))?;
    let diff = (!copies.diff.is_empty()).then(|| (TUNED_PATCH.to_owned(), copies.diff));
    for (name, bytes) in copies.files.into_iter().chain(diff).chain([(TUNED_SCENARIO.to_owned(), text.into_bytes())]) {
        folder.attach(&name, &bytes)?;
    }
    tuning.answer().complete(folder)
}

impl Tuning {
    /// The scenario of the tuned game, read from the edited files in memory. It sets what they cannot hold, and what
    /// its own changes would hide.
    pub fn scenario_after(&self) -> Scenario {
        let mut scenario = Scenario { sources: self.patch.sources(), question: None, ..self.plan.scenario().clone() };
        let patched = scenario.load().and_then(|game| Plan::on(game, &scenario));
        let roster = self.plan.roster();
        for (index, change) in self.changes.iter().enumerate() {
            let is_unwritten = self.edits.iter().any(|it| it.change == index && it.method == Method::Unwritten);
            let parameter = roster.parameter(&change.target.path).ok().filter(|_| !is_unwritten);
            let factor = change.value.number().filter(|_| change.target.scales);
            let healthy = parameter.iter().filter(|it| it.is_health()).flat_map(|it| it.models());
            for name in healthy.map(|id| roster.name(id)) {
                for member in scenario.teams.iter_mut().flat_map(|team| &mut team.members).filter(|it| it.model == name)
                {
                    member.health = member.health.zip(factor).map(|(old, by)| (f64::from(old) * by).round() as i32);
                }
            }
            let is_hidden = parameter.is_some_and(|parameter| {
                let values = |roster: &Roster| Vec::from_iter(roster.get(&parameter).iter().map(|it| it.value));
                // A factor in the files shows through the scenario's own factors.
                let shows = factor.is_some() && patched.as_ref().is_ok_and(|it| values(it.roster()) != values(roster));
                values(roster) != values(&self.patch.before) && !shows
            });
            if is_unwritten || is_hidden {
                // A file holds a path once.
                let same = scenario.changes.extract_if(.., |old| old.target == change.target);
                let earlier: f64 = same.filter_map(|old| old.value.number()).product();
                let value = factor.map_or(change.value.clone(), |factor| Given::Number(earlier * factor));
                scenario.changes.push(Change { value, ..change.clone() });
            }
        }
        scenario
    }
}
