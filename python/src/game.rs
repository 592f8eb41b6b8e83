//! A game that has been read.

use guardbreak::Scenario;
use guardbreak::import;
use guardbreak::roster::Roster;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Result;
use crate::keywords::Keywords;
use crate::scenario;
use crate::wait::wait_for;

#[pyclass(frozen, subclass, module = "guardbreak._native")]
pub struct Game {
    /// Its sources have kept the roster.
    pub scenario: Scenario,
    roster: Roster,
}

/// Reads a scenario's game, unless its sources have kept it, so that all that is played from it is of the same files.
pub fn keep(scenario: &mut Scenario) -> guardbreak::Result<Roster> {
    if scenario.sources.is_empty() { scenario.load() } else { import::keep(&mut scenario.sources, scenario.engine) }
}

#[pymethods]
impl Game {
    #[new]
    fn new(keywords: &Bound<PyDict>) -> Result<Self> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let mut scenario = scenario::game(&mut keywords)?;
        keywords.finish()?;
        wait_for(py, move || Ok(Self { roster: keep(&mut scenario)?, scenario }))
    }

    fn _fighters(&self) -> Vec<&str> {
        self.roster.fighters().into_iter().map(|id| self.roster.name(id)).collect()
    }

    fn _paths(&self, model: Option<&str>) -> Result<Vec<String>> {
        let parameters = match model {
            Some(name) => self.roster.parameters(self.roster.find(name)?),
            None => self.roster.global_parameters(),
        };
        Ok(parameters.iter().map(|parameter| parameter.path().to_owned()).collect())
    }

    fn _values(&self, path: &str) -> Result<Vec<Value>> {
        let values = self.roster.get(&self.roster.parameter(path)?).into_iter().map(|it| {
            let (file, line) = it.place.map(|place| (place.file.to_string(), place.line)).unzip();
            (it.value, file, line.flatten())
        });
        Ok(values.collect())
    }
}

/// A number with its file and line.
type Value = (f64, Option<String>, Option<u32>);
