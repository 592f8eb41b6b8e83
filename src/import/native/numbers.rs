//! The parameter paths of a roster.

use super::keys::{Key, Scope, Unit};
use super::names::folded;
use super::recipe::Short;
use super::section::{Leaf, Section, walk};
use super::shape::Shaped;
use crate::roster::{Edits, Meaning, Number, Value};

/// A path may leave out these keys, and any place in a list. It then names all that it could have.
const SKIPPABLE: &[&str] = &["attacks", "attack", "frames", "own", "damage"];
/// OpenBOR's words for the end of a path, so that one `*` path serves a mixed game and `hit` can trace its values.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("guardpoints", "guard_points"), ("guardrate", "guard_rate"), ("guardcost", "guard_cost"),
    ("thold", "guard.threshold"), ("blockodds", "guard.odds"), ("penetrate", "penetration"),
    ("block.power", "block_power"), ("block.threshold", "block_threshold"), ("block.ratio", "block_ratio"),
    ("blockratio", "block_ratio"), ("mpblock", "mp_block"),
];
/// What a fighter's `chip` sets.
const CHIP: &str = "defense.all.block_ratio";

/// The usual spelling of a path that follows an owner's name.
pub fn canonical(path: &str) -> String {
    let path = folded(path);
    let path = ["moves.", "animations."].iter().find_map(|group| path.strip_prefix(group)).unwrap_or(&path);
    let renamed = |(theirs, ours): &(&str, &str)| {
        Some(path.strip_suffix(theirs).filter(|start| start.is_empty() || start.ends_with('.'))?.to_owned() + ours)
    };
    ALIASES.iter().find_map(renamed).unwrap_or_else(|| path.to_owned())
}

/// Gathers an owner's numbers: those worth listing, or `only` one.
pub struct Listing<'a> {
    pub only: Option<&'a str>,
    pub edits: &'a Edits,
    pub numbers: Vec<Number>,
}

impl Listing<'_> {
    /// Whether anything that is wanted can have a path that starts so.
    pub fn wants(&self, prefix: &str) -> bool {
        self.only.is_none_or(|only| only.starts_with(prefix) && self.numbers.is_empty())
    }

    /// Adds the figures of a fighter or of a move. `inherited` ones also make another model.
    pub fn short(&mut self, prefix: &str, scope: Scope, short: &Short, inherited: bool) {
        let (data, given) = (short.data(self.edits), |key| short.figures.0.get(&key));
        for key in Key::of(scope) {
            let (path, unit) = (format!("{prefix}{}", key.name()), key.unit());
            // Of a stun and its advantage, the one that decides is listed.
            let listed = match key {
                // These change which models there are, or what the other figures mean.
                Key::Projectile | Key::FrameRate => continue,
                Key::ProjectileSpeed if !data.is(Key::Projectile) => continue,
                Key::OnHit | Key::OnBlock | Key::DamageMax => given(key).is_some(),
                Key::Hitstun => given(Key::OnHit).is_none(),
                Key::Blockstun => given(Key::OnBlock).is_none(),
                _ => true,
            };
            if !self.only.map_or(listed, |only| only == path || key == Key::Chip && only == CHIP) {
                continue;
            }
            let ends = [Some(key), given(Key::DamageMax).filter(|_| key == Key::Damage).map(|_| Key::DamageMax)];
            let value = |key: Key| Value {
                value: data.get(key),
                place: given(key).map(|given| given.place.clone()),
                word: given(key).and_then(|given| given.column),
                owner: short.address.owner,
                slot: short.address.slot(key.name()),
            };
            let counts_frames = unit.is_time() && short.units.counts_frames() && data.get(key).fract() == 0.0;
            self.numbers.push(Number {
                path: self.only.map_or(path, str::to_owned),
                whole: unit.is_whole() || counts_frames,
                range: unit.range(),
                advice: (unit == Unit::Share).then_some("0.25 is 25%"),
                meaning: match key {
                    Key::Health => Meaning::Health,
                    Key::Knockdown => Meaning::Choice,
                    _ => Meaning::Amount,
                },
                values: ends.into_iter().flatten().map(value).collect(),
                inherited,
            });
        }
    }

    /// Adds the numbers and switches of a table of the long form, which has made `built`. `within` is the table's own
    /// key, if it has one. Those that a line gives are listed.
    pub fn long<T: Shaped>(&mut self, prefix: &str, within: &str, section: &Section, built: &T, inherited: bool) {
        if !self.wants(prefix) {
            return;
        }
        walk(T::shape(), &mut built.json(), &mut String::new(), &mut |Leaf { path: own, numeric, value }| {
            let (path, place) = (format!("{within}{}", &own[1..]), section.place(own));
            let path = match self.only.map(|only| &only[prefix.len()..]) {
                Some(wanted) if names(wanted, &path) || wanted == path.replacen("guard.", "guard_", 1) => {
                    format!("{prefix}{wanted}")
                }
                None if place.is_some() => format!("{prefix}{path}"),
                _ => return,
            };
            let value = Value {
                value: numeric.map_or(f64::from(*value == true), |numeric| numeric.show(value)),
                place: place.cloned(),
                word: None,
                owner: section.address.owner,
                slot: section.address.slot(own),
            };
            let meaning = match &*path {
                "health" => Meaning::Health,
                "guard.odds" => Meaning::BlockOdds,
                _ if numeric.is_none() => Meaning::Choice,
                _ => Meaning::Amount,
            };
            match self.numbers.last_mut() {
                Some(last) if last.path == path => last.values.push(value),
                _ => self.numbers.push(Number {
                    path,
                    whole: numeric.is_none_or(|numeric| numeric.whole),
                    range: numeric.map_or(0.0..=1.0, |numeric| numeric.range.clone()),
                    advice: None,
                    meaning,
                    values: vec![value],
                    inherited,
                }),
            }
        });
    }
}

/// Whether `wanted` is this path, less any of what may be left out.
fn names(wanted: &str, path: &str) -> bool {
    let (mut wanted, mut steps) = (wanted.split('.').peekable(), path.split('.').peekable());
    while let Some(step) = steps.next() {
        let skippable = step.parse::<usize>().is_ok() || SKIPPABLE.contains(&step) && steps.peek().is_some();
        if wanted.next_if_eq(&step).is_none() && !skippable {
            return false;
        }
    }
    wanted.next().is_none()
}
