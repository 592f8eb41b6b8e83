//! What an importer knows of a game beyond its numbers.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Game, Gap, Grade, Note};
use crate::error::{Error, Result};
use crate::kernels::model::{EffectId, ModelId};

/// All that an importer knows beyond the numbers.
pub struct Catalog {
    /// One for each of [`Rules::models`](crate::kernels::model::Rules::models).
    pub entries: Vec<Entry>,
    /// Remarks on the files.
    pub notes: Vec<Note>,
    /// The names of flashes and sounds.
    pub effects: BTreeMap<EffectId, String>,
    /// Whose reading of OpenBOR's files it is. It means nothing for a game that names its [`Game::rule_set`].
    pub engine: Engine,
    /// What was read.
    pub sources: Vec<SourceHash>,
    /// The game's screen, as width and height, if it names one.
    pub screen: Option<[i32; 2]>,
    /// The least and the greatest z of its first stage, if it names them.
    pub depth: Option<[i32; 2]>,
    /// The files.
    pub game: Box<dyn Game>,
}

/// What is known of a model beyond its numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in [`Rules::models`](crate::kernels::model::Rules::models).
    pub id: ModelId,
    /// Its name.
    pub name: String,
    /// Its type in the game's word; empty if it has none.
    pub kind: String,
    /// Its file.
    pub file: Arc<str>,
    /// What it does in a fight.
    pub role: Role,
    /// Its grade, with what it throws or spawns. [`Roster::new`](super::Roster::new) works it out.
    pub coverage: Grade,
    /// How many animations its file starts, repeats included.
    pub anim_lines: usize,
    /// How many frames its file has.
    pub frame_lines: usize,
    /// Its file was found.
    pub present: bool,
    /// Why it cannot be used.
    pub fault: Option<Error>,
    /// What it has that is not simulated.
    pub gaps: Vec<Gap>,
}

/// What a model does in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It can be a member of a team.
    Fighter,
    /// It is thrown, or flies by itself.
    Projectile,
    /// An item, a prop, an effect or an armed form.
    Other,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["fighter", "projectile", "other"][*self as usize])
    }
}

/// Which OpenBOR's reading of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// 3.0, as of August 2018.
    V3,
    /// 4.0.
    V4,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["3.0", "4.0"][*self as usize])
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "3" | "3.0" => Ok(Self::V3),
            "4" | "4.0" => Ok(Self::V4),
            _ => Err(Error::new(format!("no engine is called `{text}`")).help("give 3.0 or 4.0")),
        }
    }
}

/// A source and a digest of all that was read from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceHash {
    /// Its path or name.
    pub name: String,
    /// XXH3-128, in hexadecimal.
    pub hash: String,
}

impl SourceHash {
    /// The digest of a source from which these bytes were read.
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self { name: name.into(), hash: format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes)) }
    }
}
