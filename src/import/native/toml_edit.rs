//! Sets one key of a TOML file, and leaves the rest of its text as it is.

use super::names::folded;
use crate::Place;
use crate::import::document::Item;
use crate::roster::Rewrite;

/// Replaces the value at a path by what `spell` makes of its text, or adds it to the nearest table that is written out.
pub fn set(text: &str, root: Item, path: &[String], spell: impl FnOnce(&str) -> String) -> Option<(Place, Rewrite)> {
    let child = |item: &Item<'_>, key: &String| match item.entries() {
        Some(entries) => entries.iter().position(|entry| folded(entry.key) == folded(key)),
        None => key.parse().ok().filter(|index| *index < item.list().len()),
    };
    let mut trail = vec![root];
    while let Some((item, key)) = trail.last().zip(path.get(trail.len() - 1)) {
        let Some(index) = child(item, key) else { break };
        trail.push(item.entries().unwrap_or_else(|| item.list())[index]);
    }
    if let Some(item) = trail.get(path.len()) {
        return Some((item.place(), Rewrite::Replace(item.bytes(), spell(&text[item.bytes()]))));
    }

    let opens = |item: &Item, bracket| text[item.bytes()].starts_with(bracket);
    let depth = trail.iter().rposition(|item| opens(item, '{') || opens(item, '[')).unwrap_or(0);
    // The file's own spelling of the keys that it has.
    let known = trail[depth + 1..].iter().map(|item| item.key.to_owned());
    let keys = Vec::from_iter(known.chain(path[trail.len() - 1..].iter().cloned()));
    let (table, entry) = (trail[depth], format!("{} = {}", dotted(&keys)?, spell("")));
    let last = last_value(text, table);
    Some(match last {
        _ if table.entries().is_none() => return None,
        Some(last) if opens(&table, '{') => {
            (last.place(), Rewrite::Replace(last.bytes().end..last.bytes().end, format!(", {entry}")))
        }
        None if opens(&table, '{') => (table.place(), Rewrite::Replace(table.bytes(), format!("{{ {entry} }}"))),
        None if depth == 0 => (table.place(), Rewrite::Above(0, entry)),
        _ => (last.unwrap_or(table).place(), Rewrite::Below(last.unwrap_or(table).bytes().end - 1, entry)),
    })
}

/// The last value that stands in a table itself, and not under a later heading.
fn last_value<'d>(text: &str, table: Item<'d>) -> Option<Item<'d>> {
    let values = table.entries()?.into_iter().filter_map(|entry| {
        let (written, before) = (&text[entry.bytes()], text[..entry.bytes().start].trim_end());
        match entry.entries() {
            _ if before.ends_with('=') => Some(entry),
            Some(_) if !written.starts_with('[') => last_value(text, entry),
            _ => None,
        }
    });
    values.max_by_key(|value| value.bytes().end)
}

/// Keys joined by dots, unless one is a place in a list.
pub fn dotted(keys: &[String]) -> Option<String> {
    let bare = |key: &str| key.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    let quoted = |key: &String| if bare(key) { key.clone() } else { serde_json::Value::from(&**key).to_string() };
    keys.iter().all(|key| key.parse::<usize>().is_err()).then(|| Vec::from_iter(keys.iter().map(quoted)).join("."))
}
