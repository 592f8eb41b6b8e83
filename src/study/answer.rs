//! The one form in which any command's result is printed, stored, drawn and handed to Python.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Options, RunFacts};
use crate::import::Source;
use crate::output::{self, Folder, Layout, Stored, Table};
use crate::roster::{Level, Note, Roster};
use crate::scenario::{FORMAT_VERSION, Scenario};
use crate::{Place, Result};

thread_local! {
    /// The command line that this thread is carrying out, if it is.
    static COMMAND_LINE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Does some work, and has each answer that it stores record this `command_line`.
pub(crate) fn as_typed<T>(command_line: String, work: impl FnOnce() -> T) -> T {
    COMMAND_LINE.set(Some(command_line));
    let done = work();
    COMMAND_LINE.set(None);
    done
}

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

/// An answer's part of a manifest.
#[derive(Serialize, Deserialize)]
struct Heading {
    command: String,
    #[serde(default)]
    findings: Vec<String>,
    /// The order of the tables, where it is not that of their names.
    #[serde(default)]
    tables: Vec<String>,
    #[serde(flatten)]
    about: Map<String, Value>,
    notes: Vec<StoredNote>,
}

#[derive(Serialize, Deserialize)]
struct StoredNote {
    level: Level,
    file: Option<String>,
    line: Option<u32>,
    message: String,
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

    /// Records the command line that this thread is carrying out, if it is.
    pub(crate) fn with_command_line(self) -> Self {
        COMMAND_LINE.with_borrow(|line| line.iter().fold(self, |answer, line| answer.with("command_line", line)))
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|(known, _)| known == name).map(|(_, table)| table)
    }

    /// The rows of a table in its folder, such as `fights`, a batch at a time.
    pub fn stream(&self, name: &str) -> Result<impl Iterator<Item = Result<Table>> + Send + use<>> {
        let missing = || crate::Error::new(format!("this result has no folder to read `{name}` from"));
        Stored::<Heading>::open(self.folder.as_ref().ok_or_else(missing)?)?.stream(name)
    }

    /// Stores it in the options' folder, if they name one.
    pub fn save(&self, options: &Options) -> Result<()> {
        let Some(path) = &options.out else { return Ok(()) };
        let tables = Vec::from_iter(self.tables.iter().map(|(name, _)| (name.as_str(), Layout::File)));
        self.complete(Folder::open(path, options.tables, &tables)?)
    }

    /// Adds its tables to a folder that was opened for them, and puts that in place.
    pub(super) fn complete(&self, mut folder: Folder) -> Result<()> {
        self.tables.iter().try_for_each(|(name, table)| folder.write(name, table))?;
        let answer = self.clone().with_command_line();
        let heading = Heading {
            command: self.command.clone(),
            findings: self.findings.clone(),
            tables: self.tables.iter().map(|(name, _)| name.clone()).collect(),
            about: answer.about.clone(),
            notes: self.notes.iter().map(StoredNote::from).collect(),
        };
        let Value::Object(heading) = json!(heading) else { unreachable!("a struct is an object") };
        folder.finish(heading, |stored| crate::report::page_of(&answer, Some(stored)))
    }
}

impl Options<'_> {
    /// Says why a result about this game cannot be stored in the folder, if it cannot, before any work is spent on it.
    pub fn check_folder(&self, game: &[Source]) -> Result<()> {
        let Some(path) = &self.out else { return Ok(()) };
        let folder = Folder::claim(path, self.tables, &[])?;
        game.iter().filter(|source| source.is_on_disk()).try_for_each(|source| folder.spare(source.name().as_ref()))
    }
}

/// Reads a result folder. Tables with a row for each fight stay on disk, for [`Answer::stream`].
pub fn open(folder: impl AsRef<Path>) -> Result<Answer> {
    let stored = Stored::<Heading>::open(folder.as_ref())?;
    let mut names = stored.whole_tables();
    let order = &stored.about.tables;
    names.sort_by_key(|name| (order.iter().position(|it| it == name).unwrap_or(order.len()), name != "summary"));
    let tables = names.into_iter().map(|name| stored.read(&name).map(|table| (name, table))).collect::<Result<_>>()?;
    let Heading { command, findings, about, notes, .. } = stored.about;
    let notes = notes.into_iter().map(Note::from).collect();
    Ok(Answer { command, findings, tables, notes, about, folder: Some(folder.as_ref().to_owned()) })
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

impl From<&Note> for StoredNote {
    fn from(Note { level, place, message, .. }: &Note) -> Self {
        let (file, line) = (place.as_ref().map(|it| it.file.to_string()), place.as_ref().and_then(|it| it.line));
        Self { level: *level, file, line, message: message.clone() }
    }
}

impl From<StoredNote> for Note {
    fn from(StoredNote { level, file, line, message }: StoredNote) -> Self {
        Self { place: file.map(|file| Place { file: file.into(), line }), ..Self::new(level, message) }
    }
}
