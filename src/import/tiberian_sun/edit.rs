//! Writes a value into the layer that gives it, or adds its key to the top layer that has its section.

use std::ops::Range;

use super::game::Mod;
use super::ini::{self, ARMORS};
use super::reader::Key;
use crate::error::Place;
use crate::roster::{Meaning, Number, Revision, Rewrite, Rewrites};

pub fn rewrite(game: &Mod, revision: &Revision) -> Option<Rewrites> {
    let value = &revision.value;
    let findings = game.findings(value.owner, revision.edits);
    let all = Vec::from_iter(findings.numbers.iter().zip(&findings.keys));
    let &(number, key) = all.iter().find(|(number, _)| number.values[0].slot == value.slot)?;
    // A list is written whole, with 0 for an item that means nothing to a fight.
    let whole = || {
        let items = Vec::from_iter(all.iter().filter(|(_, it)| (&it.section, &it.name) == (&key.section, &key.name)));
        let item = |index| items.iter().find(|(_, it)| it.item.unwrap_or(0) == index);
        let spelled = |index| item(index).map_or("0".to_owned(), |(number, key)| spell(number, key, "%"));
        let last = items.iter().filter_map(|(_, it)| it.item).max().unwrap_or(0);
        Vec::from_iter((0..=last).map(spelled)).join(",")
    };

    let top = game.book.having(&key.section).next();
    let unread = || top.and_then(|layer| Some(layer.place(layer.entry(&key.section, &key.name)?)));
    if let Some(place) = value.place.clone().or_else(unread) {
        let text = revision.text(&place.file)?;
        let (_, given) = ini::entry(text.lines().nth(place.line? as usize - 1)?)?;
        let rewrite = match key.item.map_or(Some(given), |index| ini::items(given).nth(index)) {
            Some(old) => Rewrite::Replace(span(&text, old), spell(number, key, old)),
            None => Rewrite::Replace(span(&text, given), whole()),
        };
        return Some(vec![(place, rewrite)]);
    }
    let (layer, line) = (top.or(game.book.layers.last())?, format!("{}={}", key.name, whole()));
    let text = revision.text(&layer.file)?;
    let (number, line) = match layer.list(&key.section).last() {
        Some(entry) => (entry.line, line),
        None => (text.lines().count() as u32, format!("\n[{}]\n{line}", key.section)),
    };
    let last = text.lines().nth((number as usize).checked_sub(1)?)?;
    Some(vec![(Place::new(layer.file.clone(), number), Rewrite::Below(span(&text, last).start, line))])
}

/// Where a part of a text is in it.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A value in the manner of the `old` one.
fn spell(number: &Number, key: &Key, old: &str) -> String {
    let value = number.values[0].value;
    let percent = (value * 100.0) as f32;
    // The game reads 32 bits, in which most shares are exact only as percentages; and of `Verses`, whole percentages.
    let as_percent = match &*key.name {
        "Verses" => old.contains('%') && percent.fract() == 0.0,
        _ => key.share && (old.contains('%') || f64::from(value as f32) != value),
    };
    match number.meaning {
        Meaning::Choice if key.name == "Armor" => ARMORS[value as usize].to_owned(),
        Meaning::Choice if old.starts_with(['t', 'T', 'f', 'F']) => (value != 0.0).to_string(),
        Meaning::Choice => if value == 0.0 { "no" } else { "yes" }.to_owned(),
        _ if as_percent => format!("{percent}%"),
        _ if number.whole => value.to_string(),
        _ => (value as f32).to_string(),
    }
}
