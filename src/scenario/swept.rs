//! A path together with the values that it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::knob::{Draft, Knob};
use super::sampling::Grain;
use super::{Axes, Given, Scenario, Target, at};
use crate::kernels::model::Guard;
use crate::roster::{Loan, Roster};
use crate::{Place, Result};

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

/// The paths of a scenario's sweeps and design, and how many points they make.
pub(super) fn grid<'s>(
    scenario: &'s Scenario,
    find: impl Fn(&Target, &'s Option<Place>) -> Result<Knob>,
    roster: &Roster,
) -> Result<(Vec<SweptPath>, u64)> {
    let Axes { paths, points, .. } = Axes::of(
        scenario,
        |target, place| Ok(find(target, place)?.grain(target.scales)),
        |target, values, place| SweptPath::listed(target, find(target, place)?, values, place, roster),
    )?;
    Ok((paths.into_iter().map(|(path, stride)| SweptPath { stride, ..path }).collect(), points))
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
