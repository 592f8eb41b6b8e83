//! Which numbers are tried, and how each is moved.

use std::collections::HashSet;

use rayon::prelude::*;

use super::SensitivityQuery;
use crate::roster::{Meaning, Parameter, Roster};
use crate::scenario::{Plan, Variant};
use crate::{Error, Place, Result};

/// A number whose least change is over this share of it, and over the step, cannot be nudged.
const COARSEST_NUDGE: f64 = 0.25;
/// A coordinate has no natural zero, so it moves by the step's share of this many pixels.
const PIXELS: f64 = 20.0;

/// How a number is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    /// By the step.
    Amount,
    /// A whole number, which the least change moves by over one and a half steps.
    Stepped,
    /// A coordinate: by a few pixels.
    Position,
    /// A whole number so small that any change is a large one.
    Small,
    /// From 0 to 1, or where it takes fractions to the step.
    Zero,
    /// `blockodds`: to twice and to half the chance.
    Mask,
    /// A switch is flipped, and a mode is moved to its neighbours.
    Choice,
    /// A limit that is not set has no value to move.
    Unset,
}

impl NumberKind {
    /// Its word in tables.
    pub fn name(self) -> &'static str {
        ["amount", "stepped", "position", "small", "zero", "mask", "choice", "unset"][self as usize]
    }

    /// Whether it cannot move by a little. Such numbers are ranked apart, or they would bury the others.
    pub fn jumps(self) -> bool {
        !matches!(self, Self::Amount | Self::Stepped | Self::Position)
    }
}

/// One number, moved down and up.
pub(super) struct Probe {
    pub path: String,
    pub kind: NumberKind,
    /// Each different value that its lines give, least first.
    pub values: Vec<f64>,
    pub place: Option<Place>,
    /// Down and up. Where it cannot go, the game as it stands takes that side.
    pub sides: [Option<Side>; 2],
}

pub(super) struct Side {
    /// As `--set` takes it.
    pub change: String,
    pub values: Vec<f64>,
    /// Unset if the change reaches nothing that a fight is played with.
    pub variant: Option<Variant>,
}

/// A new value for all of a number's lines, or a factor.
#[derive(Clone, Copy)]
enum Edit {
    To(f64),
    By(f64),
}

/// The numbers that the query asks for.
pub(super) fn probes(plan: &Plan, query: &SensitivityQuery) -> Result<Vec<Probe>> {
    let (roster, cast, base) = (plan.roster(), plan.cast(), plan.unchanged()?);
    let mut listed: Vec<_> = cast.iter().flat_map(|id| roster.parameters(*id)).collect();
    listed.extend(roster.global_parameters());
    let own: HashSet<_> = listed.iter().map(|parameter| parameter.path().to_owned()).collect();
    listed.extend(cast.iter().flat_map(|id| roster.levers_in_use(*id)));

    let chosen = query.only.iter().map(|pattern| matching(pattern.trim(), &listed, plan));
    let mut chosen = if query.only.is_empty() { listed.clone() } else { chosen.collect::<Result<Vec<_>>>()?.concat() };
    let mut seen = HashSet::new();
    chosen.retain(|parameter| seen.insert(parameter.path().to_lowercase()));
    let probe = |parameter: Parameter| Probe::new(&parameter.within(&cast), query.step / 100.0, plan, &base);
    let mut probes = Vec::<Probe>::new();
    for probe in chosen.into_par_iter().map(probe).collect::<Vec<_>>() {
        // A roster may have a path of its own for what a lever reaches.
        if own.contains(&probe.path) || !probes.iter().any(|other| probe.repeats(other)) {
            probes.push(probe);
        }
    }
    Ok(probes)
}

/// The numbers that a pattern names: listed ones, or else any that has this path.
fn matching(pattern: &str, listed: &[Parameter], plan: &Plan) -> Result<Vec<Parameter>> {
    let (roster, cast) = (plan.roster(), plan.cast());
    let whole = if roster.find(pattern).is_ok() || pattern.eq_ignore_ascii_case("global") { ".*" } else { "" };
    let wanted = pattern.to_lowercase() + whole;
    let mut found: Vec<_> = listed.iter().filter(|it| fits(&wanted, &it.path().to_lowercase())).cloned().collect();
    if let Some(rest) = pattern.strip_prefix("*.").filter(|_| found.is_empty()) {
        found.extend(cast.iter().filter_map(|id| roster.parameter(&format!("{}.{rest}", roster.name(*id))).ok()));
    }
    if found.is_empty() && whole.is_empty() {
        found.extend(Some(roster.parameter(pattern)?.within(&cast)).filter(|it| !roster.get(it).is_empty()));
    }
    let absent = || Error::new(format!("`{pattern}` names no number of these fights")).help(names(roster, plan));
    if found.is_empty() { Err(absent()) } else { Ok(found) }
}

fn names(roster: &Roster, plan: &Plan) -> String {
    format!("they have {}", plan.cast().iter().map(|id| roster.name(*id)).collect::<Vec<_>>().join(", "))
}

/// Whether the text is the pattern, in which each `*` stands for anything.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    middle.split('*').fold(between, |text, piece| Some(text?.split_once(piece)?.1)).is_some()
}

impl Probe {
    fn new(parameter: &Parameter, step: f64, plan: &Plan, base: &Variant) -> Self {
        let (mut values, places): (Vec<_>, Vec<_>) = plan.values_of(parameter).into_iter().unzip();
        values.retain(|value| value.is_finite());
        let (kind, edits) = moves(parameter, &values, step);
        let (path, values) = (parameter.path().to_owned(), distinct(values));
        let sides = edits.map(|edit| {
            let (change, variant) = match edit? {
                Edit::To(value) => (format!("{path}={value}"), plan.variant(parameter, value, false)),
                Edit::By(factor) => (format!("{path}*={factor}"), plan.variant(parameter, factor, true)),
            };
            // The game refuses a value past the end of a number's range.
            let variant = Some(variant.ok()?).filter(|variant| variant != base);
            let moved = distinct(values.iter().map(|old| edit.map_or(*old, |it| it.apply(*old, parameter))).collect());
            Some(Side { change, values: moved, variant })
        });
        Self { path, kind, values, place: places.into_iter().flatten().next(), sides }
    }

    pub fn variants(&self) -> [Option<&Variant>; 2] {
        self.sides.each_ref().map(|side| side.as_ref()?.variant.as_ref())
    }

    fn repeats(&self, other: &Self) -> bool {
        self.variants().iter().any(Option::is_some) && self.variants() == other.variants()
    }
}

impl Edit {
    fn apply(self, old: f64, parameter: &Parameter) -> f64 {
        match self {
            Self::To(value) => value,
            Self::By(factor) if parameter.is_whole() => (old * factor).round(),
            Self::By(factor) => short(old * factor),
        }
    }
}

/// How a number of these values is moved down and up.
fn moves(parameter: &Parameter, values: &[f64], step: f64) -> (NumberKind, [Option<Edit>; 2]) {
    let Some(largest) = values.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())) else {
        return (NumberKind::Unset, [None; 2]);
    };
    let is_position = parameter.path().rsplit('.').nth(1).is_some_and(|word| ["position", "offset"].contains(&word));
    let reach = step * if is_position { PIXELS } else { largest.abs() };
    let reach = if parameter.is_whole() { reach.round().max(1.0) } else { reach };
    let either_way = |by: f64| [-by, by].map(|by| Some(Edit::To(short(largest + by))));
    match parameter.meaning() {
        Meaning::Choice => return (NumberKind::Choice, either_way(1.0)),
        Meaning::BlockOdds => {
            let bits = (largest as i32).count_ones();
            let mask = |bits| Edit::To(((1_u64 << bits) - 1) as f64);
            return (NumberKind::Mask, [bits.checked_sub(1).map(mask), Some(mask(bits + 1))]);
        }
        _ if largest == 0.0 && !is_position => {
            return (NumberKind::Zero, [None, Some(Edit::To(if parameter.is_whole() { 1.0 } else { step }))]);
        }
        _ => {}
    }
    let kind = match reach / largest.abs() {
        _ if is_position => NumberKind::Position,
        share if share > COARSEST_NUDGE.max(1.5 * step) => NumberKind::Small,
        share if share > 1.5 * step => NumberKind::Stepped,
        _ => NumberKind::Amount,
    };
    if values.iter().all(|value| *value == largest) {
        let range = parameter.range();
        let within =
            |by: f64| Some(short(largest + by).clamp(*range.start(), *range.end())).filter(|it| *it != largest);
        return (kind, [-reach, reach].map(|by| within(by).map(Edit::To)));
    }
    // The step itself where it rounds to the same, since a factor of 1.1 reads better than one of 1.083333.
    let is_plain = !is_position && (step * largest.abs() - reach).abs() < 0.5;
    let share = if is_plain { step } else { reach / largest.abs() }.copysign(largest);
    (kind, [-share, share].map(|share| Some(Edit::By(short(1.0 + share)))))
}

/// To seven digits where it has a fraction, which is all that the game's 32-bit numbers hold.
fn short(value: f64) -> f64 {
    if value.fract() == 0.0 { value + 0.0 } else { format!("{value:.6e}").parse().unwrap_or(value) }
}

fn distinct(mut values: Vec<f64>) -> Vec<f64> {
    values.iter_mut().for_each(|value| *value = short(*value));
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_anything() {
        let path = "ralf.attack1.damage";
        assert!(["*", "ralf.*", "*.damage", "r*attack*.d*e", path].iter().all(|pattern| fits(pattern, path)));
        assert!(
            ["ralf", "*.dam", "joe.*", "*damage*attack*", "ralf.attack1.d*damage"].iter().all(|it| !fits(it, path))
        );
    }
}
