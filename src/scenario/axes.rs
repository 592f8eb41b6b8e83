//! The points that a scenario's sweeps and design make, whatever their paths stand for.

use super::sampling::{self, Grain, Scale};
use super::{
    Design, DesignRows, Given, MAX_DESIGN_VALUES, MAX_POINTS, Method, Scenario, Spread, Sweep, Target, Vary, at,
};
use crate::kernels::rules::draw::Stream;
use crate::{Error, Place, Result};

/// Each swept path as a `T`. The last varies fastest.
pub(crate) struct Axes<'s, T> {
    /// Each with how many consecutive points share one of its values.
    pub paths: Vec<(T, u64)>,
    pub points: u64,
    targets: Vec<&'s Target>,
}

impl<'s, T> Axes<'s, T> {
    /// `grain` says what kind of number a path takes. `path` is given its values, of which a blank leaves the game's.
    pub fn of(
        scenario: &'s Scenario,
        grain: impl Fn(&Target, &'s Option<Place>) -> Result<Grain>,
        path: impl Fn(&Target, &mut dyn Iterator<Item = Option<Given>>, &'s Option<Place>) -> Result<T>,
    ) -> Result<Self> {
        check_size(scenario)?;
        let mut axes = Self { paths: Vec::new(), points: 1, targets: Vec::new() };
        for Sweep { targets, values, place } in &scenario.sweeps {
            let count = values.count().map_err(at(place))?;
            axes.open(count, place)?;
            for target in targets {
                axes.add(target, place, path(target, &mut (0..count).map(|index| Some(values.get(index))), place)?)?;
            }
        }
        match &scenario.design {
            None => {}
            Some(Design::Rows(design @ DesignRows { targets, rows, place })) => {
                check_rows(design).map_err(at(place))?;
                axes.open(rows.len() as u64, place)?;
                for (column, target) in targets.iter().enumerate() {
                    axes.add(target, place, path(target, &mut rows.iter().map(|row| row[column].clone()), place)?)?;
                }
            }
            Some(Design::Spread(spread @ Spread { method, vary, place, .. })) => {
                let scales = vary.iter().map(|vary| scale(vary, &grain)).collect::<Result<Vec<_>>>()?;
                for (dimension, column) in sampling::columns(spread, &scales).map_err(at(place))?.enumerate() {
                    if dimension == 0 || *method == Method::Grid {
                        axes.open(column.len() as u64, place)?;
                    }
                    let Vary { targets, place, .. } = &vary[dimension];
                    for target in targets {
                        axes.add(target, place, path(target, &mut column.iter().cloned().map(Some), place)?)?;
                    }
                }
            }
        }
        Ok(axes)
    }

    /// Starts an axis of `count` values, which varies faster than those before it.
    fn open(&mut self, count: u64, place: &Option<Place>) -> Result<()> {
        self.points *= count;
        self.paths.iter_mut().for_each(|(_, stride)| *stride *= count);
        if self.points > MAX_POINTS { Err(at(place)(too_many_points(self.points))) } else { Ok(()) }
    }

    /// Adds a path to the latest axis.
    fn add(&mut self, target: &'s Target, place: &Option<Place>, path: T) -> Result<()> {
        if self.targets.iter().any(|other| other.same_path(target)) {
            return Err(at(place)(Error::new(format!("`{}` is swept twice", target.path))));
        }
        self.targets.push(target);
        self.paths.push((path, 1));
        Ok(())
    }
}

impl Scenario {
    /// The seed of a point's fights.
    pub(crate) fn seed_at(&self, point: u64) -> u64 {
        if self.independent { Stream(0).child(self.seed).child(point).0 } else { self.seed }
    }
}

/// The values that a dimension may take. Of several paths, the coarsest decides.
pub(super) fn scale<'v>(vary: &'v Vary, grain: impl Fn(&Target, &'v Option<Place>) -> Result<Grain>) -> Result<Scale> {
    let grains = vary.targets.iter().map(|target| grain(target, &vary.place));
    let grain = grains.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(Grain::Real);
    Scale::new(&vary.span, grain).map_err(at(&vary.place))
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
