//! An answer as a result folder.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Answer;
use crate::import::Source;
use crate::output::{Folder, Layout, Stored, Table};
use crate::roster::{Level, Note};
use crate::study::Options;
use crate::{Place, Result};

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
    pub(in crate::study) fn complete(&self, mut folder: Folder) -> Result<()> {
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
