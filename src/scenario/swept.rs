//! A path together with the values that it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::knob::{Draft, Knob};
use super::sampling::{self, Grain, Scale};
use super::{
    Design, DesignRows, Given, MAX_DESIGN_VALUES, MAX_POINTS, Method, Scenario, Spread, Sweep, Target, Vary, at,
};
use crate::kernels::model::Guard;
use crate::roster::{Loan, Roster};
use crate::{Error, Place, Result};

/// One path that a sweep or a design drives.
#[derive(Clone, Debug)]
pub struct SweptPath {
    /// The path as it was written.
    pub target: Target,
    pub(super) knob: Knob,
    pub(super) place: Option<Place>,
    /// What its values stand for. A blank, which leaves the game's value, is not a number.
    numbers: Arc<[f64]>,
    /// The values that were written as words, by their places among the numbers.
    words: Arc<BTreeMap<usize, String>>,
    has_blanks: bool,
    /// How many consecutive points share a value.
    stride: u64,
}

/// The paths of a scenario's sweeps and design, of which the last varies fastest, and how many points they make.
pub(super) fn grid<'s>(
    scenario: &'s Scenario,
    find: impl Fn(&Target, &'s Option<Place>) -> Result<Knob>,
    roster: &Roster,
) -> Result<(Vec<SweptPath>, u64)> {
    check_size(scenario)?;
    let mut axes = Axes { paths: Vec::new(), points: 1 };
    let path = |target, values: &mut dyn Iterator<Item = Option<Given>>, place| {
        SweptPath::listed(target, find(target, place)?, values, place, roster)
    };
    for Sweep { targets, values, place } in &scenario.sweeps {
        let count = values.count().map_err(at(place))?;
        axes.open(count, place)?;
        for target in targets {
            axes.add(path(target, &mut (0..count).map(|index| Some(values.get(index))), place)?)?;
        }
    }
    match &scenario.design {
        None => {}
        Some(Design::Rows(design @ DesignRows { targets, rows, place })) => {
            check_rows(design).map_err(at(place))?;
            axes.open(rows.len() as u64, place)?;
            for (column, target) in targets.iter().enumerate() {
                axes.add(path(target, &mut rows.iter().map(|row| row[column].clone()), place)?)?;
            }
        }
        Some(Design::Spread(spread @ Spread { method, vary, place, .. })) => {
            let scales = vary.iter().map(|vary| scale(vary, &find)).collect::<Result<Vec<_>>>()?;
            for (dimension, column) in sampling::columns(spread, &scales).map_err(at(place))?.enumerate() {
                if dimension == 0 || *method == Method::Grid {
                    axes.open(column.len() as u64, place)?;
                }
                for target in &vary[dimension].targets {
                    axes.add(path(target, &mut column.iter().cloned().map(Some), &vary[dimension].place)?)?;
                }
            }
        }
    }
    Ok((axes.paths, axes.points))
}

/// Each path keeps all its values, so they are counted before any is made. A grid's levels are few.
fn check_size(scenario: &Scenario) -> Result<()> {
    let sweeps = scenario.sweeps.iter().map(|it| (it.values.count().unwrap_or(0), it.targets.len(), &it.place));
    let design = scenario.design.as_ref().and_then(|design| match design {
        Design::Spread(Spread { method: Method::Grid, .. }) => None,
        Design::Spread(Spread { points, .. }) => {
            Some((MAX_POINTS.min(*points), design.targets().len(), design.place()))
        }
        Design::Rows(DesignRows { rows, targets, place }) => Some((rows.len() as u64, targets.len(), place)),
    });
    let mut values = 0;
    for (points, paths, place) in sweeps.chain(design) {
        values += points * paths as u64;
        if values > MAX_DESIGN_VALUES {
            let error = Error::new(format!("{points} points over {paths} paths are too many"));
            return Err(at(place)(error.help(format!("sweeps and a design hold {MAX_DESIGN_VALUES} values in all"))));
        }
    }
    Ok(())
}

/// The values that a dimension may take. Of several paths, the coarsest decides.
pub(super) fn scale<'v>(vary: &'v Vary, find: impl Fn(&Target, &'v Option<Place>) -> Result<Knob>) -> Result<Scale> {
    let grains = vary.targets.iter().map(|target| Ok(find(target, &vary.place)?.grain(target.scales)));
    let grain = grains.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(Grain::Real);
    Scale::new(&vary.span, grain).map_err(at(&vary.place))
}

/// A grid in the making.
struct Axes {
    paths: Vec<SweptPath>,
    points: u64,
}

impl Axes {
    /// Starts an axis of `count` values, which varies faster than those before it.
    fn open(&mut self, count: u64, place: &Option<Place>) -> Result<()> {
        self.points *= count;
        self.paths.iter_mut().for_each(|slower| slower.stride *= count);
        if self.points > MAX_POINTS { Err(at(place)(too_many_points(self.points))) } else { Ok(()) }
    }

    /// Adds a path to the latest axis.
    fn add(&mut self, path: SweptPath) -> Result<()> {
        if self.paths.iter().any(|other| other.target.same_path(&path.target)) {
            return Err(at(&path.place)(Error::new(format!("`{}` is swept twice", path.target.path))));
        }
        self.paths.push(path);
        Ok(())
    }
}

fn check_rows(DesignRows { targets, rows, .. }: &DesignRows) -> Result<()> {
    if targets.is_empty() || rows.is_empty() {
        return Err(Error::new("a design needs at least one path and one row"));
    }
    let is_odd = |value: &Given| value.number().is_some_and(|number| !number.is_finite());
    let faulty = rows.iter().position(|row| row.len() != targets.len() || row.iter().flatten().any(is_odd));
    faulty.map_or(Ok(()), |row| {
        Err(Error::new(format!("row {} of the design does not have one value for each path", row + 1))
            .help(format!("give {} numbers or words; a blank leaves the game's value", targets.len())))
    })
}

pub(super) fn too_many_points(points: u64) -> Error {
    Error::new(format!("{points} points are too many")).help(format!("a run holds {MAX_POINTS}; take wider steps"))
}

impl SweptPath {
    /// A path with at least one value.
    pub(super) fn listed(
        target: &Target,
        knob: Knob,
        values: impl IntoIterator<Item = Option<Given>>,
        place: &Option<Place>,
        roster: &Roster,
    ) -> Result<Self> {
        let mut words = BTreeMap::new();
        let read = |(index, value): (usize, Option<Given>)| {
            let Some(value) = value else { return Ok(f64::NAN) };
            if let Given::Word(word) = &value {
                words.insert(index, word.clone());
            }
            knob.read(target, &value, roster).map_err(at(place))
        };
        let numbers: Arc<[f64]> = values.into_iter().enumerate().map(read).collect::<Result<_>>()?;
        let (has_blanks, words) = (numbers.iter().any(|number| number.is_nan()), words.into());
        Ok(Self { target: target.clone(), knob, place: place.clone(), numbers, words, has_blanks, stride: 1 })
    }

    /// Its value, or its factor, at a point, as it was written. A blank is an empty word.
    pub fn given(&self, point: u64) -> Given {
        match (self.words.get(&self.index(point)), self.value(point)) {
            (Some(word), _) => Given::Word(word.clone()),
            (None, blank) if blank.is_nan() => Given::Word(String::new()),
            (None, number) => Given::Number(number),
        }
    }

    /// The number that this stands for. For a blank it is NaN.
    pub fn value(&self, point: u64) -> f64 {
        self.numbers[self.index(point)]
    }

    /// Whether any of its values was written as a word.
    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether any point leaves it as the game has it.
    pub fn has_blanks(&self) -> bool {
        self.has_blanks
    }

    /// Whether all its values are whole numbers.
    pub fn is_whole(&self) -> bool {
        self.knob.grain(self.target.scales) != Grain::Real
    }

    /// Whether it sets `blockodds`, which is a bit mask.
    pub fn is_block_odds(&self) -> bool {
        self.knob.grain(self.target.scales) == Grain::Mask
    }

    /// If it sets `blockodds`: the chance to block at a point.
    pub fn block_chance(&self, point: u64) -> Option<f64> {
        let odds = Some(self.value(point)).filter(|odds| self.is_block_odds() && !odds.is_nan())?;
        Some(Guard { odds: odds as i32, ..Guard::default() }.chance())
    }

    /// The first points at which it has its least and its greatest value.
    pub fn extremes(&self) -> [u64; 2] {
        [1.0, -1.0].map(|sign| {
            let given = (0..).zip(self.numbers.iter()).filter(|(_, number)| !number.is_nan());
            given.min_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))).map_or(0, |(index, _)| index * self.stride)
        })
    }

    pub(super) fn turn(&self, draft: &mut Draft, point: u64) -> Result<()> {
        match self.value(point) {
            blank if blank.is_nan() => Ok(()),
            value => self.knob.turn(draft, value, self.target.scales).map_err(at(&self.place)),
        }
    }

    /// All that its values lend.
    pub(super) fn loans(&self, roster: &Roster) -> Result<Vec<Loan>> {
        let Knob::Game(parameter) = &self.knob else { return Ok(Vec::new()) };
        let values = self.numbers.iter().take_while(|_| parameter.lends() && !self.target.scales);
        let mut values: Vec<_> = values.copied().filter(|value| !value.is_nan()).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let loans = values.into_iter().filter_map(|value| roster.loan(parameter, value).transpose());
        loans.collect::<Result<_>>().map_err(at(&self.place))
    }

    /// The points to try before a run starts. A value that cannot be taken is an extreme, or a fraction.
    pub(super) fn probes(&self) -> impl Iterator<Item = u64> {
        let fraction = self.numbers.iter().position(|number| number.fract().abs() > 0.0);
        self.extremes().into_iter().chain(fraction.map(|index| index as u64 * self.stride))
    }

    fn index(&self, point: u64) -> usize {
        (point / self.stride % self.numbers.len() as u64) as usize
    }
}
