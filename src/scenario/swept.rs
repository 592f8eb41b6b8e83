//! A path together with the values that it is given.

use super::knob::{Draft, Knob};
use super::{Given, MAX_POINTS, Sweep, Target, Values, at};
use crate::kernels::model::Guard;
use crate::roster::{Loan, Roster};
use crate::{Error, Place, Result};

/// One path that a sweep drives.
#[derive(Clone, Debug)]
pub struct SweptPath {
    /// The path as it was written.
    pub target: Target,
    pub(super) knob: Knob,
    pub(super) place: Option<Place>,
    values: Values,
    /// What the values of a list stand for.
    numbers: Vec<f64>,
    count: u64,
    /// How many consecutive points share a value.
    stride: u64,
}

/// The paths of these sweeps, of which the last varies fastest, and how many combinations they make.
pub(super) fn grid<'s>(
    sweeps: &'s [Sweep],
    find: impl Fn(&Target, &'s Option<Place>) -> Result<Knob>,
    roster: &Roster,
) -> Result<(Vec<SweptPath>, u64)> {
    let (mut paths, mut points) = (Vec::<SweptPath>::new(), 1);
    for Sweep { targets, values, place } in sweeps {
        let count = values.count().map_err(at(place))?;
        points *= count;
        if points > MAX_POINTS {
            return Err(at(place)(too_many_points(points)));
        }
        paths.iter_mut().for_each(|slower| slower.stride *= count);
        for target in targets {
            if paths.iter().any(|other| other.target.same_path(target)) {
                return Err(at(place)(Error::new(format!("`{}` is swept twice", target.path))));
            }
            paths.push(SweptPath::new(target, find(target, place)?, values.clone(), place, roster)?);
        }
    }
    Ok((paths, points))
}

pub(super) fn too_many_points(points: u64) -> Error {
    Error::new(format!("{points} points are too many")).help(format!("a run holds {MAX_POINTS}; take wider steps"))
}

impl SweptPath {
    pub(super) fn new(
        target: &Target,
        knob: Knob,
        values: Values,
        place: &Option<Place>,
        roster: &Roster,
    ) -> Result<Self> {
        let count = values.count().map_err(at(place))?;
        let read = |value: &Given| knob.read(target, value, roster).map_err(at(place));
        let numbers = match &values {
            Values::List { values } => values.iter().map(read).collect::<Result<_>>()?,
            Values::Range { .. } => read(&values.get(0)).map(|_| Vec::new())?,
        };
        Ok(Self { target: target.clone(), knob, place: place.clone(), values, numbers, count, stride: 1 })
    }

    /// Its value, or its factor, at a point, as it was written.
    pub fn given(&self, point: u64) -> Given {
        self.values.get(self.index(point))
    }

    /// The number that this stands for.
    pub fn value(&self, point: u64) -> f64 {
        let listed = self.numbers.get(self.index(point) as usize).copied();
        listed.or_else(|| self.given(point).number()).unwrap_or_default()
    }

    /// Whether any of its values was written as a word.
    pub fn has_words(&self) -> bool {
        matches!(&self.values, Values::List { values } if values.iter().any(|value| value.number().is_none()))
    }

    /// Whether all its values are whole numbers.
    pub fn is_whole(&self) -> bool {
        self.knob.is_whole() && !self.target.scales
    }

    /// If it sets `blockodds`, which is a bit mask: the chance to block at a point.
    pub fn block_chance(&self, point: u64) -> Option<f64> {
        let sets_odds = matches!(&self.knob, Knob::Game(parameter) if parameter.is_block_odds()) && !self.target.scales;
        sets_odds.then(|| Guard { odds: self.value(point) as i32, ..Guard::default() }.chance())
    }

    pub(super) fn turn(&self, draft: &mut Draft, point: u64) -> Result<()> {
        self.knob.turn(draft, self.value(point), self.target.scales).map_err(at(&self.place))
    }

    /// All that its values lend.
    pub(super) fn loans(&self, roster: &Roster) -> Result<Vec<Loan>> {
        let Knob::Game(parameter) = &self.knob else { return Ok(Vec::new()) };
        let indices = (0..self.count).take_while(|_| parameter.lends() && !self.target.scales);
        let loans = indices.filter_map(|index| roster.loan(parameter, self.value(index * self.stride)).transpose());
        loans.collect::<Result<_>>().map_err(at(&self.place))
    }

    /// The points to try before a run starts. A value that cannot be taken is nearly always at an end or one step in.
    pub(super) fn probes(&self) -> [u64; 2] {
        [1 % self.count, self.count - 1].map(|index| index * self.stride)
    }

    fn index(&self, point: u64) -> u64 {
        point / self.stride % self.count
    }
}
