//! How a result that is being written goes on from earlier work: its own checkpoint, or other results' rows.

use std::fs;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::folder::{Folder, Layout, unless_gone, unwritten};
use super::{Stored, damaged};
use crate::Result;

/// In the stage: the files of rows that are whole, and how far the run had come.
pub(super) const CHECKPOINT: &str = "checkpoint.json";

#[derive(Serialize, Deserialize)]
struct Checkpoint<About> {
    /// How many parts each table has.
    parts: Vec<(String, usize)>,
    about: About,
}

impl Folder {
    /// Makes the rows so far safe from a crash, and notes `about` beside them.
    pub fn checkpoint(&mut self, about: impl Serialize) -> Result<()> {
        let mut parts = Vec::new();
        for (table, stream) in self.tables.iter_mut().filter(|(_, stream)| stream.layout == Layout::Parts) {
            stream.end_file().map_err(unwritten(&self.path))?;
            parts.push((table.clone(), stream.parts));
        }
        self.put_json(CHECKPOINT, &Checkpoint { parts, about })
    }

    /// What was noted at the last checkpoint of a run that did not end.
    pub fn checkpointed<About: DeserializeOwned>(&self) -> Result<Option<About>> {
        Ok(self.last_checkpoint()?.map(|checkpoint| checkpoint.about))
    }

    fn last_checkpoint<About: DeserializeOwned>(&self) -> Result<Option<Checkpoint<About>>> {
        let path = self.stage.join(CHECKPOINT);
        let read = || serde_json::from_slice(&fs::read(&path).map_err(damaged(&path))?).map_err(damaged(&path));
        path.exists().then(read).transpose()
    }

    /// Goes on from the last checkpoint.
    pub fn go_on(&mut self) -> Result<()> {
        for (table, parts) in self.last_checkpoint::<serde::de::IgnoredAny>()?.into_iter().flat_map(|it| it.parts) {
            for _ in 0..if self.tables.contains_key(&table) { parts } else { 0 } {
                let path = self.next_file(&table);
                fs::metadata(&path).map_err(damaged(&path))?;
            }
        }
        Ok(())
    }

    /// Gives up the checkpoint of an earlier run.
    pub fn start_afresh(&mut self) -> Result<()> {
        unless_gone(fs::remove_file(self.stage.join(CHECKPOINT))).map_err(unwritten(&self.path))
    }

    /// Takes another result's rows for each fight as its own next ones, without reading them.
    pub fn adopt<About>(&mut self, stored: &Stored<About>) -> Result<()> {
        let long = self.tables.iter().filter(|(_, stream)| stream.layout == Layout::Parts);
        for table in Vec::from_iter(long.map(|(table, _)| table.clone())) {
            for from in stored.files_of(&table)? {
                super::stored::reader(&from, &[])?;
                let to = self.next_file(&table);
                unless_gone(fs::remove_file(&to)).map_err(unwritten(&self.path))?;
                // A link cannot cross from one disk to another.
                fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop)).map_err(unwritten(&self.path))?;
            }
        }
        Ok(())
    }
}
