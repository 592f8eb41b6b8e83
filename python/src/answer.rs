//! What a command found.

use std::path::PathBuf;
use std::sync::Arc;

use guardbreak::output::notes;
use guardbreak::scenario::Plan;
use guardbreak::{Error, Options, Place, Scenario};
use pyo3::prelude::*;

use crate::error::Result;
use crate::keywords::Object;
use crate::replay::{Study, replay};
use crate::settings::RECORDS;
use crate::table::Table;
use crate::wait::wait_for;

#[pyclass(frozen, module = "guardbreak._native")]
pub struct Answer {
    pub found: guardbreak::Answer,
    /// What was played, on sources that have kept their game. One that was read from a folder has none.
    pub scenario: Option<Scenario>,
    /// What plays the fights of a run or a matrix again.
    again: Option<(Study, Options<'static>)>,
}

impl From<guardbreak::Answer> for Answer {
    fn from(found: guardbreak::Answer) -> Self {
        Self { found, scenario: None, again: None }
    }
}

impl Answer {
    pub fn of(found: guardbreak::Answer, scenario: Scenario) -> Self {
        Self { scenario: Some(scenario), ..found.into() }
    }

    /// Calls a study that plays one plan, and keeps it for the rows that may be asked for later.
    pub fn of_batch(
        options: &Options,
        study: impl Fn(&Options) -> guardbreak::Result<(guardbreak::Answer, Plan)> + Send + Sync + 'static,
    ) -> guardbreak::Result<Self> {
        let (found, plan) = study(options)?;
        let played = hash(&found);
        let study: Study = Arc::new(move |options| {
            let again = Some(study(options)?.0).filter(|again| hash(again) == played);
            again.ok_or_else(|| Error::new("these were not the fights of the result").help("read them from its folder"))
        });
        let options = Options { machine: options.machine, shard: options.shard, ..Options::default() };
        Ok(Self { again: Some((study, options)), ..Self::of(found, plan.scenario().clone()) })
    }

    /// That of one of the package's results.
    pub fn inside<'py>(result: &Object<'py>) -> Option<Bound<'py, Self>> {
        result.getattr("_answer").ok()?.cast_into().ok()
    }

    /// Says where it was stored.
    pub fn in_folder(mut self, folder: Option<PathBuf>) -> Self {
        self.found.folder = folder.or(self.found.folder);
        self
    }

    /// Charts also draw on the folder, for as long as that is this answer's.
    fn drawable(&self) -> guardbreak::Answer {
        let folder = unreplaced(&self.found).ok().and_then(|found| found.folder.clone());
        guardbreak::Answer { folder, ..self.found.clone() }
    }

    fn unheld_table(&self, name: &'static str) -> Option<Table> {
        let fights = self.found.about.get("run").and_then(|run| run["fights"].as_u64());
        let rows = fights.filter(|_| name == "fights").map(|count| count as usize);
        if let Some((study, options)) = &self.again {
            let (study, options) = (study.clone(), options.clone());
            return Some(Table::streamed(rows, move || replay(study.clone(), options.clone(), name)));
        }
        drop(self.found.stream(name).ok()?);
        let found = self.found.clone();
        Some(Table::streamed(rows, move || Ok(Box::new(unreplaced(&found)?.stream(name)?.map(|rows| Ok(rows?))))))
    }
}

fn hash(answer: &guardbreak::Answer) -> Option<serde_json::Value> {
    answer.about.get("run").map(|run| run["hash"].clone())
}

/// The answer, unless its folder now holds another.
fn unreplaced(found: &guardbreak::Answer) -> guardbreak::Result<&guardbreak::Answer> {
    match &found.folder {
        Some(folder) if hash(&guardbreak::open(folder)?) != hash(found) => {
            let error = Error::new("another result has taken this one's place");
            Err(error.at(Place::file(folder.to_string_lossy())).help("open the folder again"))
        }
        _ => Ok(found),
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn command(&self) -> &str {
        &self.found.command
    }

    #[getter]
    fn findings(&self) -> Vec<String> {
        self.found.findings.clone()
    }

    #[getter]
    fn folder(&self) -> Option<PathBuf> {
        self.found.folder.clone()
    }

    /// The facts that repeat it, in JSON.
    fn about(&self) -> String {
        serde_json::json!(self.found.about).to_string()
    }

    fn notes(&self) -> Table {
        Table::held(notes(&self.found.notes))
    }

    /// Those in memory, the main one first, and then those that are played or read when they are used.
    fn tables(&self) -> Vec<(&str, Table)> {
        let held = self.found.tables.iter().map(|(name, table)| (name.as_str(), Table::held(table.clone())));
        let unheld = RECORDS.iter().filter(|(name, _)| self.found.table(name).is_none());
        held.chain(unheld.filter_map(|(name, _)| Some((*name, self.unheld_table(name)?)))).collect()
    }

    fn charts(&self) -> Result<Vec<&'static str>> {
        Ok(guardbreak::report::charts(&self.drawable())?)
    }

    fn plot(&self, py: Python, chart: Option<String>) -> Result<String> {
        let found = self.drawable();
        wait_for(py, move || guardbreak::report::plot(&found, chart.as_deref()))
    }

    fn page(&self, py: Python) -> Result<String> {
        let found = self.drawable();
        wait_for(py, move || guardbreak::report::page(&found))
    }
}

#[pyfunction]
pub fn open(py: Python, folder: PathBuf) -> Result<Answer> {
    let folder = std::path::absolute(folder).map_err(PyErr::from)?;
    wait_for(py, move || Ok(guardbreak::open(folder)?.into()))
}

#[pyfunction]
pub fn report(py: Python, folder: PathBuf) -> Result<PathBuf> {
    wait_for(py, move || guardbreak::report(folder))
}
