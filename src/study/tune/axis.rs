//! The values that a search may give to a path, and how large a change each is.

use std::collections::BTreeMap;

use crate::kernels::model::Guard;
use crate::roster::Meaning;
use crate::scenario::sampling::Grain;
use crate::scenario::{Dial, Given, Plan, Span, Target, Vary, at};
use crate::{Error, Result};

/// A step is about this part of the value, so that a new value has some three digits.
const FINENESS: f64 = 200.0;
/// The most values of a list, or of a range with a step.
const MAX_LEVELS: u64 = 10_000;
const MAX_VALUE: f64 = 1e10;

/// One dimension of the search.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub name: String,
    pub dials: Vec<Dial>,
    /// In order. No two give the same game.
    pub levels: Vec<Level>,
    /// The level that is the smallest change.
    pub home: usize,
    /// Its values have no order.
    pub is_choice: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Level {
    /// Unset, the game stays as it is.
    pub given: Option<Given>,
    pub number: f64,
    /// The change, as a part of the old value.
    pub size: f64,
}

/// The axes of a [`Vary`]: one, or for `each.PATH` one for each fighter that has the path.
pub(super) fn axes(plan: &Plan, vary: &Vary) -> Result<Vec<Axis>> {
    let here = at(&vary.place);
    let roster = plan.roster();
    let of_each = |target: &Target| {
        let (owner, rest) = target.path.split_once('.')?;
        (owner.eq_ignore_ascii_case("each") && roster.find(owner).is_err()).then(|| rest.to_owned())
    };
    if vary.targets.iter().all(|target| of_each(target).is_none()) {
        return Ok(vec![Axis::new(plan, vary).map_err(here)?]);
    }
    let mut models = Vec::from_iter(plan.lineups().iter().flat_map(|team| &team.members).map(|it| it.model));
    models.sort();
    models.dedup();
    let axes = models.into_iter().map(|id| {
        let own = |target: &Target| {
            let path = of_each(target).map_or(target.path.clone(), |rest| format!("{}.{rest}", roster.name(id)));
            Target { path, ..*target }
        };
        Axis::new(plan, &Vary { targets: vary.targets.iter().map(own).collect(), ..vary.clone() })
    });
    let axes = Vec::from_iter(axes);
    if axes.iter().all(Result::is_err) {
        return axes.into_iter().collect::<Result<_>>().map_err(here);
    }
    Ok(axes.into_iter().flatten().collect())
}

impl Axis {
    fn new(plan: &Plan, vary: &Vary) -> Result<Self> {
        let dials = vary.targets.iter().map(|target| Dial::new(plan, target)).collect::<Result<Vec<_>>>()?;
        let (name, first) = (vary.name(), dials.first().ok_or_else(|| Error::new("a path to vary is missing"))?);
        let now = Vec::from_iter(dials.iter().flat_map(|dial| dial.now.iter().copied()));
        let grains = dials.iter().map(|dial| if dial.target.scales { Grain::Real } else { dial.grain() });
        let grain = grains.max().unwrap_or(Grain::Real);
        let origin = if first.target.scales { 1.0 } else { now.iter().sum::<f64>() / now.len() as f64 };

        let (values, may_stay) = match vary.span {
            Span::Between { from, to } if from.abs().max(to.abs()) > MAX_VALUE => {
                let error = Error::new(format!("the range of `{name}` goes beyond {MAX_VALUE}"));
                return Err(error.help("give a narrower one"));
            }
            Span::Between { from, to } => {
                let values = between(from, to, origin, grain).into_iter().map(Given::Number).collect();
                (values, (from..=to).contains(&origin) || origin.is_infinite())
            }
            Span::Among(ref values) if values.count()? > MAX_LEVELS => {
                let error = Error::new(format!("`{name}` is given more than {MAX_LEVELS} values"));
                return Err(error.help("take wider steps, or leave out the step"));
            }
            Span::Among(ref values) => (Vec::from_iter((0..values.count()?).map(|it| values.get(it))), false),
        };
        let mut numbers = Vec::new();
        for given in values {
            let number = first.read(plan, &given)?;
            let set = dials.iter().filter(|dial| !dial.target.scales);
            set.filter_map(Dial::parameter).try_for_each(|parameter| parameter.check(number))?;
            numbers.push((number, given));
        }
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some(width) = numbers.first().zip(numbers.last()).map(|(least, most)| most.0 - least.0) else {
            let error = Error::new(format!("`{name}` takes whole numbers, and there is none in its range"));
            return Err(error.help("for factors, write PATH*=LOW..HIGH"));
        };

        let is_choice = dials.iter().filter_map(Dial::parameter).any(|it| it.meaning() == Meaning::Choice);
        let effect = |dial: &Dial, value: f64| match dial.grain() {
            Grain::Mask => Guard { odds: value as i32, ..Guard::default() }.chance(),
            _ => value,
        };
        let size = |dial: &Dial, number: f64| {
            let parts = dial.now.iter().zip(dial.turned(number)).map(|(old, new)| {
                match (effect(dial, *old), effect(dial, new)) {
                    (old, new) if old == new || old as f32 == new as f32 && dial.grain() == Grain::Real => 0.0,
                    (old, _) if is_choice || old.is_infinite() => 1.0,
                    (0.0, new) => new.abs() / width.max(new.abs()),
                    (old, new) => ((new - old) / old).abs(),
                }
            });
            parts.sum::<f64>() / dial.now.len().max(1) as f64
        };
        // Of the factors that round to the same numbers, the one with the fewest digits stands for all.
        let mut games = BTreeMap::<Vec<u64>, Level>::new();
        for (number, given) in numbers {
            let game = dials.iter().flat_map(|dial| dial.turned(number).map(|it| effect(dial, it).to_bits())).collect();
            let size = dials.iter().map(|dial| size(dial, number)).sum();
            let level = Level { given: Some(given), number, size };
            let known = games.entry(game).or_insert(level.clone());
            if number.to_string().len() < known.number.to_string().len() {
                *known = level;
            }
        }
        let (same, mut levels): (Vec<_>, Vec<_>) = games.into_values().partition(|level| level.size == 0.0);
        if levels.is_empty() {
            let cause = match now[..] {
                [] => "its model is in none of these fights",
                _ if first.target.scales => "no factor in its range changes its value",
                _ => "it is given only the value that it has",
            };
            let help = "give another path or range; a value of 0 needs PATH=LOW..HIGH, not a factor";
            return Err(Error::new(format!("`{name}` can change nothing: {cause}")).help(help));
        }
        levels.extend((may_stay || !same.is_empty()).then_some(Level { given: None, number: origin, size: 0.0 }));
        let order = |level: &Level| if grain == Grain::Mask { -effect(first, level.number) } else { level.number };
        levels.sort_by(|a, b| order(a).total_cmp(&order(b)));
        let home = (0..levels.len()).min_by(|a, b| levels[*a].size.total_cmp(&levels[*b].size)).unwrap_or(0);
        Ok(Self { name, dials, levels, home, is_choice })
    }

    pub fn last(&self) -> usize {
        self.levels.len() - 1
    }

    /// Whether a level is at an end, or in the last tenth on the way to one, where luck may have ended a search.
    pub fn is_near_an_end(&self, level: usize) -> bool {
        let (last, tenth) = (self.last(), self.last() / 10);
        let near = level <= tenth && level < self.home || level >= last - tenth && level > self.home;
        !self.is_choice && (near || [0, last].contains(&level))
    }

    /// Whether it can change a match-up of these teams.
    pub fn moves(&self, teams: [usize; 2]) -> bool {
        self.dials.iter().any(|dial| teams.iter().any(|team| dial.moves[*team]))
    }

    /// The size of the change at a place between two levels.
    pub fn size_at(&self, place: f64) -> f64 {
        let [below, above] = [place.floor(), place.ceil()].map(|level| self.levels[level as usize].size);
        below + (above - below) * place.fract()
    }
}

/// Round numbers from one end to the other, finer where they are small.
fn between(from: f64, to: f64, origin: f64, grain: Grain) -> Vec<f64> {
    let (from, to) = if grain == Grain::Real { (from, to) } else { (from.ceil(), to.floor()) };
    if grain == Grain::Mask {
        let masks = (0..31).map(|bits| f64::from((1 << bits) - 1));
        return (0..1024)
            .map(|step| from + f64::from(step))
            .chain(masks)
            .filter(|it| (from..=to).contains(it))
            .collect();
    }
    let least = if origin == 0.0 { to - from } else { origin.abs().min(to - from) }.max(1e-4);
    let (mut values, mut value) = (Vec::new(), from);
    while value < to {
        values.push(value);
        let wanted = (value.abs().max(least) / FINENESS).max(if grain == Grain::Real { 0.0 } else { 1.0 });
        let round = (-7..=10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
        let step = round.take_while(|step| *step <= wanted * 1.000_001).last().unwrap_or(wanted);
        let next = ((value / step + 1e-6).floor() + 1.0) * step;
        value = if next.abs() < 1e6 { (next * 1e9).round() / 1e9 + 0.0 } else { next };
    }
    values.extend((from <= to).then_some(to));
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_ends_just_short_of_an_end_is_near_it() {
        let levels = vec![Level { given: None, number: 0.0, size: 0.0 }; 101];
        let axis = Axis { name: String::new(), dials: Vec::new(), levels, home: 5, is_choice: false };
        assert_eq!([0, 4, 8, 89, 90].map(|level| axis.is_near_an_end(level)), [true, true, false, false, true]);
    }

    #[test]
    fn a_range_is_cut_into_round_numbers() {
        assert_eq!(between(19.5, 23.0, 50.0, Grain::Whole), [20.0, 21.0, 22.0, 23.0]);
        assert_eq!(between(0.5, 2.0, 1.0, Grain::Real)[..3], [0.5, 0.505, 0.51]);
        assert_eq!(between(-1.0, 1.0, 0.0, Grain::Real).len(), 201);
        let wide = between(1.0, 1e9, 50.0, Grain::Whole);
        assert!(wide.len() < 5000 && wide.contains(&51.0) && wide.is_sorted());
    }
}
