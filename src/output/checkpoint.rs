//! How a result that is being written goes on from earlier work: its own checkpoint, or other results' rows.

use std::fs::{self, File};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::failure::{damaged, unwritten};
use super::folder::{Folder, Layout};
use super::stage::CHECKPOINT;
use super::stored::{Stored, reader};
use crate::Result;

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
            stream.end_file().map_err(unwritten(&self.stage.folder))?;
            parts.push((table.clone(), stream.parts));
        }
        self.put_json(CHECKPOINT, &Checkpoint { parts, about })
    }

    /// What was noted at the last checkpoint of a run that did not end.
    pub fn checkpointed<About: DeserializeOwned>(&self) -> Result<Option<About>> {
        Ok(self.last_checkpoint()?.map(|checkpoint| checkpoint.about))
    }

    fn last_checkpoint<About: DeserializeOwned>(&self) -> Result<Option<Checkpoint<About>>> {
        let path = self.stage.hidden.join(CHECKPOINT);
        let read = || serde_json::from_slice(&fs::read(&path).map_err(damaged(&path))?).map_err(damaged(&path));
        path.try_exists().map_err(damaged(&path))?.then(read).transpose()
    }

    /// Goes on from the last checkpoint.
    pub fn go_on(&mut self) -> Result<()> {
        for (table, parts) in self.last_checkpoint::<serde::de::IgnoredAny>()?.into_iter().flat_map(|it| it.parts) {
            for _ in 0..if self.tables.contains_key(&table) { parts } else { 0 } {
                reader(&self.next_file(&table), None, &[])?;
            }
        }
        Ok(())
    }

    /// Gives up the checkpoint of an earlier run.
    pub fn start_afresh(&mut self) -> Result<()> {
        self.stage.clear().map_err(unwritten(self.path()))
    }

    /// Takes another result's rows for each fight as its own next ones, as they are.
    pub fn adopt<About>(&mut self, stored: &Stored<About>) -> Result<()> {
        let long = self.tables.iter().filter(|(_, stream)| stream.layout == Layout::Parts);
        for table in Vec::from_iter(long.map(|(table, _)| table.clone())) {
            for (from, checksum) in stored.files_of(&table)? {
                reader(&from, checksum.as_deref(), &[])?;
                let to = self.next_file(&table);
                // A link cannot cross from one disk to another.
                let copy = |_| {
                    let mut file = File::create_new(&to)?;
                    std::io::copy(&mut File::open(&from)?, &mut file).and_then(|_| file.sync_data())
                };
                fs::hard_link(&from, &to).or_else(copy).map_err(unwritten(self.path()))?;
            }
        }
        Ok(())
    }
}
