//! The fights that a batch need not play: those of the run that it resumes, or of the shards that it merges.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::{Inputs, JOURNAL, Reader};
use super::{Partial, Shard};
use crate::output::{Folder, Stored, damaged, refusal};
use crate::scenario::Plan;
use crate::{Error, Result};

/// The most shards that a message names.
const SHARDS_NAMED: usize = 10;

/// What is needed of a manifest.
#[derive(Deserialize)]
pub(super) struct Heading {
    pub run: Pace,
    pub partial: Option<Partial>,
    pub entrants: Option<Entrants>,
}

/// How a matrix came by its teams.
#[derive(Serialize, Deserialize)]
pub(in crate::study) struct Entrants {
    /// None were named, so they are the game's fighters.
    pub everyone: bool,
    /// What each army had to spend.
    pub credits: Option<u32>,
}

/// How many fights there are so far, and how long they took.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Pace {
    #[serde(default)]
    pub fights: u64,
    #[serde(default)]
    pub seconds: f64,
}

/// Fights that were played before.
pub(super) struct Earlier {
    pub folder: PathBuf,
    pub journal: Reader,
    pub inputs: Inputs,
    pub pace: Pace,
    /// The result that has their rows. Without one, they are those of the folder's checkpoint.
    pub stored: Option<Stored<Heading>>,
}

impl Earlier {
    pub fn in_result(folder: &Path) -> Result<Self> {
        let stored = Stored::<Heading>::open(folder)?;
        let no_sums = || refusal(folder, "this result has no sums to go on from").help(NO_SUMS);
        let (journal, inputs) = Reader::open(&stored.file(JOURNAL).ok_or_else(no_sums)?)?;
        Ok(Self { folder: folder.to_owned(), journal, inputs, pace: stored.about.run, stored: Some(stored) })
    }

    /// What a folder has of the run with these inputs: its checkpoint, else its result. None if it has neither.
    pub fn to_resume(folder: &Folder, inputs: &Inputs) -> Result<Option<Self>> {
        let checkpoint = folder.checkpointed()?.map(|pace| {
            let (journal, inputs) = Reader::open(&folder.staged(JOURNAL))?;
            Ok(Self { folder: folder.path().to_owned(), journal, inputs, pace, stored: None })
        });
        let result = folder.has_result().then(|| Self::in_result(folder.path()));
        let mut found: Vec<_> = checkpoint.into_iter().chain(result).map(|it| it?.unless_other(inputs)).collect();
        let best = found.iter().position(Result::is_ok).unwrap_or(0);
        (!found.is_empty()).then(|| found.swap_remove(best)).transpose()
    }

    fn unless_other(self, inputs: &Inputs) -> Result<Self> {
        let mut differences = self.inputs.differences(inputs);
        differences.extend((self.shard() != inputs.shard.map(|it| it.0)).then(|| "--shard".to_owned()));
        if differences.is_empty() {
            return Ok(self);
        }
        let cause = format!("this holds another run, which differs in {}", differences.join(", "));
        Err(refusal(&self.folder, &cause).help("repeat that run's command; or leave out --resume, to replace it"))
    }

    /// The shards in these folders in order, if they make the whole plan with these inputs.
    pub fn to_merge(folders: &[PathBuf], mut inputs: Inputs, plan: &Plan) -> Result<Vec<PathBuf>> {
        inputs.shard = Some((Shard::new(1, 1)?, plan.fights()));
        let (fights, mut shards) = (plan.points() * plan.fights(), Vec::new());
        for folder in folders {
            let part = Self::in_result(folder)?;
            let shard = part.whole_shard()?;
            let differences = part.inputs.differences(&inputs).join(", ");
            if !differences.is_empty() {
                let cause =
                    format!("this is of another run than {}: they differ in {differences}", folders[0].display());
                return Err(refusal(folder, &cause).help("play every shard with one command, on the same files"));
            }
            shards.push((shard.of(fights), shard, folder));
        }
        shards.sort_by_key(|(stretch, ..)| stretch.start);
        if let Some([(_, first, one), (_, second, other)]) = shards.array_windows().find(|[a, b]| b.0.start < a.0.end) {
            let (one, other) = (one.display(), other.display());
            let cause = format!("{one} (shard {first}) and {other} (shard {second}) overlap");
            return Err(Error::new(cause).help("give each shard once"));
        }
        // The finest cut names what is missing most closely.
        let parts = shards.iter().map(|(_, shard, _)| shard.parts()).max().unwrap_or(1);
        let ends = [0].into_iter().chain(shards.iter().map(|(stretch, ..)| stretch.end));
        let starts = shards.iter().map(|(stretch, ..)| stretch.start).chain([fights]);
        let gaps: Vec<_> = ends.zip(starts).filter(|(from, to)| from < to).collect();
        let is_missing = |shard: &Shard| {
            let stretch = shard.of(fights);
            gaps.iter().any(|(from, to)| *from < stretch.end && stretch.start < *to)
        };
        let missing = (1..=parts).filter_map(|part| Shard::new(part, parts).ok()).filter(is_missing);
        let mut missing: Vec<_> = missing.take(SHARDS_NAMED + 1).map(String::from).collect();
        missing.get_mut(SHARDS_NAMED).into_iter().for_each(|last| *last = "and more".to_owned());
        let cause = match &missing[..] {
            [] => return Ok(shards.into_iter().map(|(.., folder)| folder.clone()).collect()),
            [one] => format!("shard {one} is missing"),
            many => format!("shards {} are missing", many.join(", ")),
        };
        Err(Error::new(cause).help("give the folder of every shard"))
    }

    fn shard(&self) -> Option<Shard> {
        self.inputs.shard.map(|(shard, _)| shard)
    }

    /// Which shard it is. It must have been played to its end.
    pub fn whole_shard(&self) -> Result<Shard> {
        let not_one = || refusal(&self.folder, "this is not a shard").help("give folders that --shard K/N wrote");
        let shard = self.shard().ok_or_else(not_one)?;
        if self.stored.as_ref().and_then(|it| it.about.partial).is_some_and(|it| it.stopped) {
            let cause = format!("shard {shard} was stopped before its end");
            return Err(refusal(&self.folder, &cause).help("repeat its command with --resume"));
        }
        Ok(shard)
    }

    pub fn damage(&self) -> Error {
        damaged(&self.folder)("its sums do not fit its run")
    }
}

const NO_SUMS: &str = "only run and matrix keep them, and early releases did not; run it again";
