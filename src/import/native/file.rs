//! A roster in TOML.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::cell::{self, Amount, Suffix};
use super::draft::{Draft, Given, Part, Settings};
use super::facts::FACTS;
use super::heading;
use super::keys::{Key, Scope, Unit, squeezed};
use super::names::folded;
use super::shape::Shaped;
use crate::import::document::Item;
use crate::kernels::model::{Animation, Globals, Model};
use crate::roster::MAX_PIXELS;
use crate::roster::{Level, Note, Role};
use crate::{Error, Result};

/// The tables that hold models, by what those do in a fight.
pub const ROLES: [(&str, Role); 3] =
    [("fighter", Role::Fighter), ("projectile", Role::Projectile), ("other", Role::Other)];
/// The keys of an animation that a move's frame data fills in.
pub const MADE: [&str; 2] = ["frames", "attacks"];
/// How many pixels a unit of distance may be.
pub const SCALES: RangeInclusive<f64> = 0.001..=10_000.0;

#[rustfmt::skip]
const TOP: &[&str] = &[
    "version", "frame_rate", "pixels_per_unit", "rules", "notes", "sheets", "columns", "arena", "global", "fighter",
    "projectile", "other",
];

/// Reads a file's settings, which hold for every file, and gives the paths of the sheets that it names.
pub fn settings<'d>(root: Item<'d>, draft: &mut Draft<'d>) -> Result<Vec<&'d str>> {
    root.check_version("roster")?;
    if let Some(team) = root.entries().into_iter().flatten().find(|it| ["team", "sources"].contains(&it.key)) {
        let help = "give it to `guardbreak run` with no --source, or name the roster that it plays";
        return Err(Error::new("this is a scenario, not a roster").at(team.place()).help(help));
    }
    let (top, settings) = (root.table(TOP)?, &mut draft.settings);
    settings.frame_rate = top.optional("frame_rate", |it| it.number_in(Unit::Rate.range()))?.or(settings.frame_rate);
    settings.pixels_per_unit = top.optional("pixels_per_unit", |it| it.number_in(SCALES))?.or(settings.pixels_per_unit);
    settings.rules = top.text("rules")?.or(settings.rules.take());
    top.optional("arena", |item| arena(item, settings))?;
    draft.caveats.extend(top.each("notes", |item| Ok(Note::new(Level::Info, item.text()?)))?);
    if let Some(global) = top.get("global") {
        global.table(&Vec::from_iter(Globals::shape().keys()))?;
        draft.globals.extend(global.entries().unwrap_or_default());
    }
    for column in top.optional("columns", |item| named(item, "a table of headings"))?.into_iter().flatten() {
        column.read(heading::check_target)?;
        draft.columns.insert(squeezed(column.key), column.text()?.to_owned());
    }
    top.each("sheets", Item::text)
}

fn arena(item: Item, settings: &mut Settings) -> Result<()> {
    let table = item.table(&["width", "height", "line", "depth", "starts", "spacing"])?;
    let pixels = |key, least| table.optional(key, |item| item.whole(least..=MAX_PIXELS));
    let span = |key| table.optional(key, |item| item.span(0..=MAX_PIXELS));
    settings.width = pixels("width", 16)?.or(settings.width);
    settings.height = pixels("height", 16)?.or(settings.height);
    settings.spacing = pixels("spacing", 1)?.or(settings.spacing);
    settings.depth = span("depth")?.or(settings.depth);
    settings.starts = span("starts")?.or(settings.starts);
    settings.line = table.optional("line", Item::flag)?.unwrap_or(settings.line);
    Ok(())
}

/// Reads a file's models.
pub fn models<'d>(root: Item<'d>, draft: &mut Draft<'d>) -> Result<()> {
    let (top, mut seen) = (root.table(TOP)?, HashSet::new());
    let model_keys = Vec::from_iter(Model::shape().keys().chain(FACTS).chain(["moves", "animations"]));
    let animation_keys = Vec::from_iter(Animation::shape().keys());
    let move_keys = Vec::from_iter(animation_keys.iter().copied().filter(|key| !MADE.contains(key)).chain(["attack"]));
    for (word, role) in ROLES {
        let tables = top.optional(word, |item| named(item, &format!("tables by name, as in [{word}.Knight]")))?;
        for item in tables.into_iter().flatten() {
            if !seen.insert(folded(item.key)) {
                return Err(item.must_be("given only once"));
            }
            let model = draft.model(item.key, role, &item.place())?;
            fill(&mut model.own, item, Some(Scope::Fighter), &model_keys)?;
            for (key, parts, scope, keys) in [
                ("moves", &mut model.moves, Some(Scope::Move), &move_keys),
                ("animations", &mut model.animations, None, &animation_keys),
            ] {
                for group in item.entries().into_iter().flatten().filter(|it| it.key.eq_ignore_ascii_case(key)) {
                    for item in named(group, &format!("tables by name, as in [{word}.Knight.{key}.slash]"))? {
                        fill(Part::among(parts, item.key, &item.place())?, item, scope, keys)?;
                    }
                }
            }
        }
    }
    Ok(())
}

fn named<'d>(item: Item<'d>, kind: &str) -> Result<Vec<Item<'d>>> {
    item.entries().ok_or_else(|| item.must_be(kind))
}

/// Sorts a table's entries into the figures of a `scope` and the rest.
fn fill<'d>(part: &mut Part<'d>, table: Item<'d>, scope: Option<Scope>, long: &[&str]) -> Result<()> {
    let short = || scope.into_iter().flat_map(Key::of);
    table.table(&Vec::from_iter(short().map(|key| -> &str { key.name() }).chain(long.iter().copied())))?;
    for entry in table.entries().unwrap_or_default() {
        // Health is the same in both forms, and only the long one takes less than none.
        match short().find(|key| key.name().eq_ignore_ascii_case(entry.key)) {
            Some(Key::Health) if entry.number().is_ok_and(|it| !Unit::Points.range().contains(&it)) => {
                part.long.push(entry)
            }
            Some(key) => amounts(key, entry)?.into_iter().try_for_each(|amount| {
                part.figures.give(&part.name, Given { amount, place: entry.place(), column: None })
            })?,
            None => part.long.push(entry),
        }
    }
    Ok(())
}

fn amounts(key: Key, item: Item) -> Result<Vec<Amount>> {
    let here = |error: Error| error.at(item.place());
    let points = |item: Item| item.whole(0..=*Unit::Points.range().end() as i32).map(f64::from);
    Ok(match (item.text(), &item.list()[..]) {
        (Ok(""), _) => return Err(item.must_be("a number, or left out")),
        (Ok(text), _) => cell::read(key, text, Suffix::Own, None).map_err(here)?,
        (_, [least, most]) if key == Key::Damage => {
            vec![Amount::new(key, points(*least)?), Amount::new(Key::DamageMax, points(*most)?)]
        }
        _ if key.unit() == Unit::Points => vec![Amount::new(key, points(item)?)],
        _ => vec![Amount::new(key, item.number()?)],
    })
}
