//! Points that are not a grid of sweeps: given row by row, or spread over ranges.

use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Given, Scenario, Target, Vary};
use crate::words::choose;
use crate::{Error, Place, Result};

/// The points of a run. With sweeps, each of its points is played at each of their combinations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Design {
    /// Each point is written out.
    Rows(DesignRows),
    /// The points are spread over ranges.
    Spread(Spread),
}

/// A design as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DesignRows {
    /// The columns.
    #[serde(rename = "paths")]
    pub targets: Vec<Target>,
    /// For each point, a value or factor for each target. An unset one leaves the game's value.
    #[serde(serialize_with = "blanks_as_empty_text")]
    pub rows: Vec<Vec<Option<Given>>>,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// A design as a recipe.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spread {
    /// How the points are placed.
    pub method: Method,
    /// How many. A grid has the most that fit in this number.
    pub points: u64,
    /// Decides where the points fall. It is apart from the fights' seed, so that the same points can be played again on
    /// fresh draws.
    pub seed: u64,
    /// The dimensions.
    pub vary: Vec<Vary>,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// A way to place points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Every combination of evenly spaced values.
    Grid,
    /// A Latin hypercube: each path's range is cut into as many slices as there are points, and each slice has one.
    #[default]
    Lhs,
    /// A scrambled Sobol sequence, which also fills pairs of paths evenly.
    Sobol,
}

impl Design {
    /// A design of these paths, each written `PATH` or `PATH*`, and a row of values for each point.
    ///
    /// ```
    /// use guardbreak::scenario::{Design, Plan};
    /// let mut scenario = guardbreak::Scenario::example("tollgate")?;
    /// scenario.sweeps.clear();
    /// scenario.design = Some(Design::rows(["Warden.health", "Mauler.speed*"], [[60.0, 1.0], [90.0, 1.5]]));
    /// assert_eq!(Plan::new(&scenario)?.points(), 2);
    /// # Ok::<(), guardbreak::Error>(())
    /// ```
    pub fn rows(
        paths: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Given>>>,
    ) -> Self {
        Self::Rows(DesignRows {
            targets: paths.into_iter().map(|path| Target::new(path.as_ref())).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().map(|value| Some(value.into())).collect()).collect(),
            place: None,
        })
    }

    /// So many points over these ranges.
    pub fn spread(method: Method, points: u64, vary: Vec<Vary>) -> Self {
        Self::Spread(Spread { method, points, vary, ..Spread::default() })
    }

    /// Where it was written.
    pub fn place(&self) -> &Option<Place> {
        match self {
            Self::Rows(DesignRows { place, .. }) | Self::Spread(Spread { place, .. }) => place,
        }
    }

    pub(super) fn targets(&self) -> Vec<&Target> {
        match self {
            Self::Rows(rows) => rows.targets.iter().collect(),
            Self::Spread(spread) => spread.vary.iter().flat_map(|vary| &vary.targets).collect(),
        }
    }

    /// The same without the paths that are `gone`, unless that was all of them.
    pub(super) fn without(mut self, gone: impl Fn(&Target) -> bool) -> Option<Self> {
        if !self.targets().into_iter().any(&gone) {
            return Some(self);
        }
        match &mut self {
            Self::Rows(DesignRows { targets, rows, .. }) => {
                for row in rows {
                    let mut columns = targets.iter();
                    row.retain(|_| !columns.next().is_some_and(&gone));
                }
                targets.retain(|target| !gone(target));
            }
            Self::Spread(Spread { vary, .. }) => *vary = narrowed(std::mem::take(vary), gone),
        }
        Some(self).filter(|design| !design.targets().is_empty())
    }
}

impl Scenario {
    /// Takes this design in place of its own, and in place of its sweeps of the same paths.
    pub fn redesign(&mut self, design: Design) {
        self.drop_swept(|old| design.targets().iter().any(|new| new.same_path(old)));
        self.design = Some(design);
    }

    /// Adds ranges to its design, in place of those of the same paths, and changes what else is given.
    pub fn spread(
        &mut self,
        vary: Vec<Vary>,
        method: Option<Method>,
        points: Option<u64>,
        seed: Option<u64>,
    ) -> Result<()> {
        let old = match &self.design {
            _ if vary.is_empty() && (method, points, seed) == (None, None, None) => return Ok(()),
            Some(Design::Rows(DesignRows { place, .. })) => {
                let error = Error::new("this design's points are written out, so they cannot be spread over ranges");
                return Err(super::at(place)(error.help("add a column, or a --sweep")));
            }
            Some(Design::Spread(spread)) => spread.clone(),
            None => Spread::default(),
        };
        let is_new = |old: &Target| vary.iter().flat_map(|new| &new.targets).any(|new| new.same_path(old));
        let (method, points, seed) =
            (method.unwrap_or(old.method), points.unwrap_or(old.points), seed.unwrap_or(old.seed));
        let vary = [narrowed(old.vary, is_new), vary].concat();
        self.redesign(Design::Spread(Spread { method, points, seed, vary, place: old.place }));
        Ok(())
    }
}

fn narrowed(mut vary: Vec<Vary>, gone: impl Fn(&Target) -> bool) -> Vec<Vary> {
    vary.iter_mut().for_each(|it| it.targets.retain(|target| !gone(target)));
    vary.retain(|it| !it.targets.is_empty());
    vary
}

impl Default for Spread {
    fn default() -> Self {
        Self { method: Method::default(), points: 128, seed: 1, vary: Vec::new(), place: None }
    }
}

impl Method {
    /// What it is called in a sentence.
    pub fn title(self) -> &'static str {
        ["grid", "Latin hypercube", "Sobol sequence"][self as usize]
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("design", text, &[("grid", Self::Grid), ("lhs", Self::Lhs), ("sobol", Self::Sobol)])
    }
}

/// TOML has no null.
fn blanks_as_empty_text<S: Serializer>(rows: &[Vec<Option<Given>>], serializer: S) -> Result<S::Ok, S::Error> {
    let blank = Given::Word(String::new());
    serializer.collect_seq(rows.iter().map(|row| Vec::from_iter(row.iter().map(|it| it.as_ref().unwrap_or(&blank)))))
}
