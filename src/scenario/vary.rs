//! A path and the range over which a design, or a search, may move it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::sweep::{number, targets_and_rest};
use super::{Target, Values};
use crate::{Error, Place, Result};

/// One dimension of a design: each value is given to all its targets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Vary {
    /// What it drives.
    #[serde(rename = "paths")]
    pub targets: Vec<Target>,
    /// The values or factors that it may take.
    #[serde(flatten)]
    pub span: Span,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// The values that a [`Vary`] may take.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the fields are the keys of a scenario file")]
pub enum Span {
    /// Any that the path takes, both ends included. `from` is below `to`.
    Between { from: f64, to: f64 },
    /// Only those of a list, or of a range with a step.
    Among(Values),
}

impl Vary {
    /// Its paths as they are written, joined by commas.
    pub fn name(&self) -> String {
        self.targets.iter().map(Target::name).collect::<Vec<_>>().join(",")
    }
}

/// Reads `PATH[,PATH...]=LOW..HIGH`, with `*=` for factors. `LOW..HIGH:STEP` and `1,3,7` allow only those values.
impl FromStr for Vary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (targets, span) = targets_and_rest(text, "write PATH=LOW..HIGH, or PATH*=LOW..HIGH for factors")?;
        Ok(Self { targets, span: span.parse()?, place: None })
    }
}

impl Span {
    /// All between two ends, given in either order.
    pub fn between(a: f64, b: f64) -> Result<Self> {
        if a == b || !(a - b).is_finite() {
            return Err(Error::new(format!("{a}..{b} is not a range to vary over")).help("give two different ends"));
        }
        Ok(Self::Between { from: a.min(b), to: a.max(b) })
    }
}

/// Reads `LOW..HIGH`, `LOW..HIGH:STEP`, `1,3,7` or `light,heavy`.
impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once("..") {
            Some((from, to)) if !to.contains(':') => Self::between(number(from)?, number(to)?),
            _ => text.parse().map(Self::Among),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Between { from, to } => write!(f, "{from}..{to}"),
            Self::Among(Values::Range { from, to, step }) => write!(f, "{from}..{to}:{step}"),
            Self::Among(Values::List { values }) => {
                f.write_str(&Vec::from_iter(values.iter().map(ToString::to_string)).join(","))
            }
        }
    }
}
