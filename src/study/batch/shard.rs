//! One of the equal parts of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Part K of N, written `K/N`. A run's fights are lined up by point and number, and cut into N stretches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    /// `part` counts from 1.
    pub fn new(part: u32, parts: u32) -> Result<Self> {
        let refusal = || Error::new(format!("there is no shard {part} of {parts}")).help("shards count from 1 to N");
        (1..=parts).contains(&part).then_some(Self { part, parts }).ok_or_else(refusal)
    }

    /// N.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// Its stretch of so many fights.
    pub(super) fn of(self, fights: u64) -> Range<u64> {
        let cut = |part: u32| (u128::from(fights) * u128::from(part) / u128::from(self.parts)) as u64;
        cut(self.part - 1)..cut(self.part)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let (part, parts) = numbers.ok_or_else(|| Error::new("write a shard as K/N").help("for example, 2/3"))?;
        Self::new(part, parts)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
