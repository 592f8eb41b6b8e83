//! The one form in which any command's result is printed, stored, drawn and handed to Python.

mod stored;
mod typed;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value, json};
pub use stored::open;
pub(crate) use typed::as_typed;

use super::RunFacts;
use crate::output::{self, Table};
use crate::roster::{Note, Roster};
use crate::scenario::{FORMAT_VERSION, Scenario};

/// What a command found.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The command's name.
    pub command: String,
    /// Plain sentences, the most important first.
    pub findings: Vec<String>,
    /// The tables that are held in memory, by name. The first is the main one.
    pub tables: Vec<(String, Table)>,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// What repeats it: the `run`, the `scenario`, the `sources` with their hashes, and the command's own settings.
    pub about: Map<String, Value>,
    /// The folder that holds it, with any tables that are too long for memory.
    pub folder: Option<PathBuf>,
}

impl Answer {
    /// An answer with no tables yet.
    pub fn new(command: &str, findings: impl IntoIterator<Item = String>, notes: &[Note]) -> Self {
        let findings = findings.into_iter().collect();
        Self { command: command.to_owned(), findings, notes: notes.to_vec(), ..Self::default() }
    }

    /// Adds a table.
    #[must_use]
    pub fn with_table(mut self, name: &str, table: &Table) -> Self {
        self.tables.push((name.to_owned(), table.clone()));
        self
    }

    /// Adds a setting or a fact to [`about`](Self::about).
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.about.insert(key.to_owned(), json!(value));
        self
    }

    /// Says what was played, on which game, and how.
    #[must_use]
    pub fn played(self, scenario: &Scenario, roster: &Roster, run: &RunFacts) -> Self {
        self.on(scenario, roster).with("run", run)
    }

    /// As [`played`](Self::played), for a study that plays no batch of fights.
    #[must_use]
    pub fn on(self, scenario: &Scenario, roster: &Roster) -> Self {
        let (version, engine) = (env!("CARGO_PKG_VERSION"), roster.engine().to_string());
        let run = json!({ "version": version, "seed": scenario.seed, "engine": engine, "rules": roster.rule_set() });
        let (sources, mut scenario) = (roster.sources(), json!(scenario));
        if let Some(keys) = scenario.as_object_mut().filter(|keys| !keys["fights"].is_null()) {
            // The study played a number of fights, and a scenario file cannot have both.
            keys.shift_remove("precision");
        } else if let Some(keys) = scenario.as_object_mut() {
            keys.shift_remove("fights");
        }
        scenario["version"] = FORMAT_VERSION.into();
        scenario["engine"] = engine.into();
        scenario["sources"] = sources.iter().map(|source| source.name.as_str()).collect();
        let hashes = Vec::from_iter(sources.iter().map(|source| json!({ "name": source.name, "hash": source.hash })));
        self.with("run", run).with("scenario", scenario).with("sources", hashes)
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|(known, _)| known == name).map(|(_, table)| table)
    }
}

/// As `--format json` prints it: each table under its name, then the `findings`, the `notes` and the `run`.
impl Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        self.tables.iter().try_for_each(|(name, table)| map.serialize_entry(name, &output::Rows(table)))?;
        map.serialize_entry("findings", &self.findings)?;
        map.serialize_entry("notes", &output::Rows(&output::notes(&self.notes)))?;
        self.about.get("partial").map_or(Ok(()), |partial| map.serialize_entry("partial", partial))?;
        self.about.get("run").map_or(Ok(()), |run| map.serialize_entry("run", run))?;
        map.end()
    }
}
