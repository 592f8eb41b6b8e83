//! The changes, sweeps and design of a study of flights.

use std::ops::RangeInclusive;

use crate::kernels::model::ModelId;
use crate::roster::{Parameter, Roster};
use crate::scenario::sampling::Grain;
use crate::scenario::{Axes, Given, Scenario, TIME_LIMITS, Target, at};
use crate::{Error, Place, Result};

/// The most projectiles times points in one study.
const MAX_CELLS: u64 = 100_000;
const MAX_SHOTS: u64 = 100_000;

/// In metres.
const DISTANCES: [f64; 4] = [5.0, 10.0, 20.0, 30.0];

/// The numbers of the study itself.
#[derive(Clone)]
pub(super) struct Settings {
    pub distances: Vec<f64>,
    pub target_speed: f64,
    pub miss_chance: f64,
}

#[derive(Clone)]
enum Knob {
    Game(Parameter),
    Distance,
    TargetSpeed,
    MissChance,
}

const OWN_KNOBS: [(&str, Knob, RangeInclusive<f64>); 3] = [
    ("flight.distance", Knob::Distance, 1.0..=900.0),
    ("flight.target_speed", Knob::TargetSpeed, 0.0..=100.0),
    ("flight.miss_chance", Knob::MissChance, 0.0..=1.0),
];

/// A resolved path.
struct Dial {
    target: Target,
    knob: Knob,
    range: RangeInclusive<f64>,
    place: Option<Place>,
}

/// A swept path, its values, and how many consecutive points share one.
struct Axis {
    dial: Dial,
    values: Vec<f64>,
    stride: u64,
}

pub(super) struct Grid {
    /// The game after the changes.
    pub roster: Roster,
    /// The projectiles to fire.
    pub rows: Vec<ModelId>,
    pub points: u64,
    settings: Settings,
    axes: Vec<Axis>,
}

impl Dial {
    fn new(target: &Target, place: &Option<Place>, roster: &Roster) -> Result<Self> {
        let (path, place) = (target.path.to_lowercase(), place.clone());
        let found = match OWN_KNOBS.into_iter().find(|own| own.0 == path) {
            Some((_, knob, range)) => Ok((knob, range)),
            None if path.starts_with("flight.") => Err(Error::unknown("parameter", &path, OWN_KNOBS.map(|own| own.0))),
            None => roster.parameter(&target.path).map(|it| (Knob::Game(it), f64::MIN..=f64::MAX)),
        };
        let (knob, range) = found.map_err(at(&place))?;
        Ok(Self { target: target.clone(), knob, range, place })
    }

    fn grain(&self) -> Grain {
        let is_whole = matches!(&self.knob, Knob::Game(parameter) if parameter.is_whole());
        if is_whole && !self.target.scales { Grain::Whole } else { Grain::Real }
    }

    /// The number that a value stands for.
    fn read(&self, given: &Given, roster: &Roster) -> Result<f64> {
        match (given, &self.knob) {
            (Given::Number(number), _) => Ok(*number),
            (Given::Word(word), Knob::Game(parameter)) if !self.target.scales => roster.word(parameter, word),
            _ => Err(Error::new(format!("`{}` cannot be `{given}`", self.target.name())).help("give a number")),
        }
        .map_err(at(&self.place))
    }

    /// Gives it a value, as far as that tells on these projectiles.
    fn turn(&self, roster: &mut Roster, settings: &mut Settings, value: f64, rows: &[ModelId]) -> Result<()> {
        let new = |old: f64| {
            let (value, range) = (if self.target.scales { old * value } else { value }, &self.range);
            let error = Error::new(format!("`{}` cannot be {value}", self.target.path));
            let help = format!("give a number from {} to {}", range.start(), range.end());
            if range.contains(&value) { Ok(value) } else { Err(error.help(help)) }
        };
        let turned = match &self.knob {
            Knob::Game(parameter) if self.target.scales => roster.scale(&parameter.clone().within(rows), value),
            Knob::Game(parameter) => roster.set(&parameter.clone().within(rows), value),
            Knob::TargetSpeed => new(settings.target_speed).map(|new| settings.target_speed = new),
            Knob::MissChance => new(settings.miss_chance).map(|new| settings.miss_chance = new),
            Knob::Distance => {
                settings.distances.truncate(if self.target.scales { usize::MAX } else { 1 });
                settings.distances.iter_mut().try_for_each(|old| new(*old).map(|new| *old = new))
            }
        };
        turned.map_err(at(&self.place))
    }
}

impl Grid {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        check_sizes(scenario)?;
        let mut roster = scenario.load()?;
        let mut rows = projectiles(&roster)?;
        let mut settings = Settings { distances: DISTANCES.into(), target_speed: 5.0, miss_chance: 0.0 };
        for change in &scenario.changes {
            let dial = Dial::new(&change.target, &change.place, &roster)?;
            let value = dial.read(&change.value, &roster)?;
            dial.turn(&mut roster, &mut settings, value, &rows)?;
        }

        let dial = |target: &Target, place| Dial::new(target, place, &roster);
        let Axes { paths, points, .. } = Axes::of(
            scenario,
            |target, place| Ok(dial(target, place)?.grain()),
            |target, values, place| {
                let dial = dial(target, place)?;
                let values = values.map(|value| value.map_or(Ok(f64::NAN), |value| dial.read(&value, &roster)));
                Ok((values.collect::<Result<_>>()?, dial))
            },
        )?;
        let axes = Vec::from_iter(paths.into_iter().map(|((values, dial), stride)| Axis { dial, values, stride }));
        let owners = |axis: &Axis| if let Knob::Game(it) = &axis.dial.knob { it.models() } else { Vec::new() };
        let swept: Vec<_> = axes.iter().flat_map(owners).collect();
        rows.retain(|row| swept.is_empty() || swept.contains(row));
        if points.saturating_mul(rows.len() as u64) > MAX_CELLS {
            let error = Error::new(format!("{points} points for each of {} projectiles are too many", rows.len()));
            return Err(error.help(format!("a study of flights holds {MAX_CELLS} in all; take wider steps")));
        }
        Ok(Self { roster, rows, points, settings, axes })
    }

    /// The swept paths.
    pub fn names(&self) -> Vec<String> {
        self.axes.iter().map(|axis| axis.dial.target.name()).collect()
    }

    /// Their values at a point. A blank of a design is NaN.
    pub fn values(&self, point: u64) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.values[(point / axis.stride) as usize % axis.values.len()]).collect()
    }

    /// The game and the settings at a point, for one projectile.
    pub fn point(&self, point: u64, row: ModelId) -> Result<(Roster, Settings)> {
        let (mut roster, mut settings) = (self.roster.clone(), self.settings.clone());
        for (axis, value) in self.axes.iter().zip(self.values(point)).filter(|(_, value)| !value.is_nan()) {
            axis.dial.turn(&mut roster, &mut settings, value, &[row])?;
        }
        Ok((roster, settings))
    }
}

/// The projectiles that can be fired, of which there must be one.
fn projectiles(roster: &Roster) -> Result<Vec<ModelId>> {
    let rows: Vec<_> = roster.models().map(|entry| entry.id).filter(|id| roster.model(*id).flight.is_some()).collect();
    if !rows.is_empty() {
        return Ok(rows);
    }
    let none = || {
        Error::new("there is no projectile to fire").help("give a PRJ table with a row; `check` shows what was read")
    };
    Err(roster.models().find_map(|entry| entry.fault.clone()).unwrap_or_else(none))
}

fn check_sizes(scenario: &Scenario) -> Result<()> {
    if scenario.fights.is_some_and(|shots| !(1..=MAX_SHOTS).contains(&shots)) {
        Err(Error::new(format!("the number of shots must be from 1 to {MAX_SHOTS}")))
    } else if !TIME_LIMITS.contains(&scenario.time_limit) {
        Err(Error::new(format!("the time limit must be from {} to {} seconds", TIME_LIMITS.start(), TIME_LIMITS.end())))
    } else {
        Ok(())
    }
}
