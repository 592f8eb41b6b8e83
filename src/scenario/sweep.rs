//! Values that a scenario sets or sweeps.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::MAX_POINTS;
use crate::{Error, Place, Result, printable};

/// A parameter path, and whether a value replaces the game's or scales it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Such as `Ralf.attack1.damage`.
    pub path: String,
    /// The value is a factor.
    pub scales: bool,
}

impl Target {
    /// Reads `PATH`, or `PATH*` for a factor.
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self { path: text.strip_suffix('*').unwrap_or(text).trim_end().to_owned(), scales: text.ends_with('*') }
    }

    /// As it is written, and as its column is named.
    pub fn name(&self) -> String {
        format!("{}{}", self.path, if self.scales { "*" } else { "" })
    }

    pub(super) fn same_path(&self, other: &Self) -> bool {
        self.path.eq_ignore_ascii_case(&other.path)
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}

/// A value as it was written.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Given {
    /// A value, or a factor.
    Number(f64),
    /// Such as `heavy` or a model's name. The path decides what it stands for.
    Word(String),
}

impl Given {
    /// Its number, unless it is a word.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(_) => None,
        }
    }
}

impl From<f64> for Given {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl FromStr for Given {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match number(text) {
            Err(_) if text.contains(char::is_alphabetic) && text.trim().parse::<f64>().is_err() => {
                Ok(Self::Word(text.trim().to_owned()))
            }
            number => number.map(Self::Number),
        }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => f.pad(&printable(word)),
        }
    }
}

/// One value for every fight of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// What is changed.
    pub target: Target,
    /// The new value, or the factor.
    pub value: Given,
    /// Where it was written.
    pub place: Option<Place>,
}

/// Reads `PATH=VALUE` or `PATH*=FACTOR`.
impl FromStr for Change {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (path, value) = assignment(text, "write PATH=VALUE, or PATH*=FACTOR to scale the game's value")?;
        Ok(Self { target: Target::new(path), value: value.parse()?, place: None })
    }
}

/// One axis of a grid: each value in turn is given to all its targets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sweep {
    /// What it drives.
    #[serde(rename = "paths")]
    pub targets: Vec<Target>,
    /// The values or factors.
    #[serde(flatten)]
    pub values: Values,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// Reads `PATH[,PATH...]=VALUES`, or the same with `*=` for factors.
impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (targets, values) = targets_and_rest(text, "write PATH=1,3,7 or PATH=LOW..HIGH:STEP")?;
        Ok(Self { targets, values: values.parse()?, place: None })
    }
}

/// The values of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the fields are the keys of a scenario file")]
pub enum Values {
    /// Just these.
    List { values: Vec<Given> },
    /// From `from` towards `to`, which is included if a step lands on it. `step` is above 0.
    Range { from: f64, to: f64, step: f64 },
}

impl Values {
    /// How many there are, if that is from 1 to [`MAX_POINTS`].
    pub fn count(&self) -> Result<u64> {
        let count = match *self {
            Self::List { ref values } => values.len() as f64,
            Self::Range { step, .. } if step <= 0.0 => return Err(Error::new("a sweep's step must be above 0")),
            Self::Range { from, to, step } => tidy((to - from).abs() / step).floor() + 1.0,
        };
        if (1.0..=MAX_POINTS as f64).contains(&count) {
            Ok(count as u64)
        } else {
            let count = if count < 1e15 { count.to_string() } else { format!("{count:.0e}") };
            let error =
                Error::new(format!("a sweep must have from 1 to {MAX_POINTS} values, and this one has {count}"));
            Err(error.help("list some values, or give a range and its step, as in 40..120:10"))
        }
    }

    /// The value at a place below [`count`](Self::count).
    pub fn get(&self, index: u64) -> Given {
        match *self {
            Self::List { ref values } => values[index as usize].clone(),
            Self::Range { from, to, step } => Given::Number(tidy(from + index as f64 * step.copysign(to - from))),
        }
    }
}

/// Reads `1,3,7`, `light,heavy` or `LOW..HIGH[:STEP]`.
impl FromStr for Values {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((from, rest)) = text.split_once("..") else {
            return Ok(Self::List { values: text.split(',').map(str::parse).collect::<Result<_>>()? });
        };
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        Ok(Self::Range { from: number(from)?, to: number(to)?, step: number(step)? })
    }
}

/// Rounds to nine decimals, so that three steps of 0.1 make 0.3.
pub(super) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e6 { (value * 1e9).round() / 1e9 + 0.0 } else { value }
}

fn assignment<'t>(text: &'t str, form: &str) -> Result<(&'t str, &'t str)> {
    text.rsplit_once('=').ok_or_else(|| Error::new(format!("there is no `=` in `{text}`")).help(form))
}

/// The paths of `PATH[,PATH...]=REST`. A `*` before the `=` makes them all scale.
pub(super) fn targets_and_rest<'t>(text: &'t str, form: &str) -> Result<(Vec<Target>, &'t str)> {
    let (paths, rest) = assignment(text, form)?;
    let scales = Target::new(paths).scales;
    Ok((paths.split(',').map(Target::new).map(|it| Target { scales: scales || it.scales, ..it }).collect(), rest))
}

pub(super) fn number(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| {
        Error::new(format!("`{text}` is not a number")).help("write digits, with a point for a fraction")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<Vec<f64>> {
        let values: Values = text.parse()?;
        Ok((0..values.count()?).filter_map(|index| values.get(index).number()).collect())
    }

    #[test]
    fn ranges_land_on_round_numbers() {
        assert_eq!(values("40..55:5").unwrap(), [40.0, 45.0, 50.0, 55.0]);
        assert_eq!(values("0..0.3:0.1").unwrap(), [0.0, 0.1, 0.2, 0.3]);
        assert_eq!(values("1..8:3").unwrap(), [1.0, 4.0, 7.0]);
        assert_eq!(values("1..-1").unwrap(), [1.0, 0.0, -1.0]);
        assert_eq!(values("1, 3,7").unwrap(), [1.0, 3.0, 7.0]);
    }

    #[test]
    fn endless_and_empty_sweeps_are_refused() {
        for text in ["", "1..5:0", "1..5:-1", "0..1e300", "nan", "1..inf", "1,,2"] {
            assert!(values(text).is_err(), "{text}");
        }
    }

    #[test]
    fn one_factor_can_drive_several_paths() {
        let sweep: Sweep = "*.health, Mr.Big.speed*=1,2".parse().unwrap();
        assert_eq!(sweep.targets.iter().map(Target::name).collect::<Vec<_>>(), ["*.health*", "Mr.Big.speed*"]);
    }
}
