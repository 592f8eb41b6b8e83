//! `sums.bin`: what a folder's fights were played from, and then their integer sums, lot by lot.
//!
//! The tables hold means and quantiles, which cannot be added up. These sums can, so a run goes on from them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::Shard;
use super::seal::{RELEASE, check_release, seal, unseal};
use crate::output::{TableFormat, damaged};
use crate::scenario::Plan;
use crate::sim::{PointResult, Record};
use crate::{Place, Result};

pub(super) const JOURNAL: &str = "sums.bin";

/// All that must be the same for fights to belong to one result.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Inputs {
    /// Of the game's files and of each key of the scenario, by the words that a message has for it.
    digests: BTreeMap<String, u128>,
    pub record: Record,
    pub format: TableFormat,
    /// A shard's place, and the fights of each point of its run.
    pub shard: Option<(Shard, u64)>,
}

impl Inputs {
    pub fn new(plan: &Plan, tables: &[&str], record: Record, format: TableFormat, shard: Option<Shard>) -> Self {
        let (roster, scenario) = (plan.roster(), json!(plan.scenario()));
        let game = json!(Vec::from_iter(roster.sources().iter().map(|source| &source.hash)));
        let others = [("the game's files", &game), ("`engine`", &json!(roster.engine().to_string()))];
        let keys = scenario.as_object().into_iter().flatten();
        let keys = keys.filter(|(key, _)| !["question", "fights", "precision"].contains(&key.as_str()));
        let digests = (keys.map(|(key, value)| (format!("`{key}`"), value.to_string())))
            .chain(others.map(|(what, value)| (what.to_owned(), value.to_string())))
            .chain([("the command".to_owned(), tables.join(" "))])
            .map(|(what, text)| (what, xxh3_128(text.as_bytes())));
        Self { digests: digests.collect(), record, format, shard: shard.map(|shard| (shard, plan.fights())) }
    }

    /// What differs, in words, apart from which shard each is.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let keys = self.digests.keys().chain(other.digests.keys().filter(|key| !self.digests.contains_key(*key)));
        let options = [
            (self.record != other.record, "--record"),
            (self.format != other.format, "--tables"),
            (self.shard.zip(other.shard).is_some_and(|(own, other)| own.1 != other.1), "`fights`"),
        ];
        let options = options.into_iter().filter(|(differs, _)| *differs).map(|(_, what)| what.to_owned());
        keys.filter(|key| self.digests.get(*key) != other.digests.get(*key)).cloned().chain(options).collect()
    }
}

/// A journal that is being read.
pub(super) struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the next sums are.
    pub place: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<(Self, Inputs)> {
        let file = BufReader::new(File::open(path).map_err(damaged(path))?);
        let mut reader = Self { path: path.to_owned(), file, place: 0 };
        let release: String = reader.read()?;
        check_release(&release).map_err(|error| error.at(Place::file(path.to_string_lossy())))?;
        let inputs = reader.read()?;
        Ok((reader, inputs))
    }

    pub fn sums_at(&mut self, place: u64) -> Result<PointResult> {
        self.file.seek_relative(place.wrapping_sub(self.place).cast_signed()).map_err(damaged(&self.path))?;
        self.place = place;
        self.read()
    }

    pub fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.file.fill_buf().map_err(damaged(&self.path))?.is_empty())
    }

    fn read<T: serde::de::DeserializeOwned>(&mut self) -> Result<T> {
        let (value, length) = unseal(&mut self.file).map_err(damaged(&self.path))?;
        self.place += length;
        Ok(value)
    }
}

/// A journal that is being written.
pub(super) struct Writer {
    file: BufWriter<File>,
    pub length: u64,
}

impl Writer {
    pub fn create(path: &Path, inputs: &Inputs) -> io::Result<Self> {
        let mut writer = Self { file: BufWriter::new(File::create(path)?), length: 0 };
        writer.append(&RELEASE)?;
        writer.append(inputs)?;
        Ok(writer)
    }

    /// Goes on after its first `length` bytes.
    pub fn reopen(path: &Path, length: u64) -> io::Result<Self> {
        let mut file = File::options().write(true).open(path)?;
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file: BufWriter::new(file), length })
    }

    pub fn append(&mut self, value: &impl Serialize) -> io::Result<()> {
        let bytes = seal(value);
        self.length += bytes.len() as u64;
        self.file.write_all(&bytes)
    }

    /// Waits for the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_data()
    }
}
