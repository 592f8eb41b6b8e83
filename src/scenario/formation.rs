//! How a large team is drawn up.

use std::num::NonZero;
use std::str::FromStr;

use serde::Serialize;

use crate::words::choose;
use crate::{Error, Result};

/// The shape in which the larger team stands. The other stands in ranks of the same length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Formation {
    /// Sixteen times as broad as it is deep.
    #[default]
    Line,
    /// A square.
    Block,
    /// Sixteen times as deep as it is broad.
    Column,
    /// This many ranks.
    #[serde(untagged)]
    Ranks(NonZero<u32>),
}

impl Formation {
    /// How many of a team stand side by side.
    pub(super) fn files(self, size: usize) -> usize {
        let side = (size as f64).sqrt();
        let ranks = match self {
            Self::Line => side / 4.0,
            Self::Block => side,
            Self::Column => side * 4.0,
            Self::Ranks(ranks) => ranks.get().into(),
        };
        size.div_ceil(ranks.ceil() as usize)
    }
}

impl FromStr for Formation {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let shapes = &[("line", Self::Line), ("block", Self::Block), ("column", Self::Column)];
        let shape =
            || choose("formation", word, shapes).map_err(|it| it.help("give line, block, column or a number of ranks"));
        word.trim().parse().map(Self::Ranks).or_else(|_| shape())
    }
}
