//! Where two trees of settings differ.

use serde_json::Value;

use crate::output::terminal::clipped;

/// A whole animation would otherwise fill pages.
const LONGEST_VALUE: usize = 200;

/// A path such as `attack1.frames[2].duration`, with its old and its new value where each tree has one.
pub(super) type Fork = (String, [Option<String>; 2]);

pub(super) fn forks(old: &Value, new: &Value) -> Vec<Fork> {
    let mut found = Vec::new();
    walk("", Some(old), Some(new), &mut found);
    found
}

fn walk(path: &str, old: Option<&Value>, new: Option<&Value>, found: &mut Vec<Fork>) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                walk(format!("{path}.{key}").trim_start_matches('.'), old.get(key), new.get(key), found);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            for (place, [old, new]) in aligned(old, new, |old, new| old == new) {
                walk(&format!("{path}[{place}]"), old, new, found);
            }
        }
        _ => {
            let shown =
                |value: Option<&Value>| value.filter(|it| !it.is_null()).map(|it| clipped(&show(it), LONGEST_VALUE));
            found.push((path.to_owned(), [old, new].map(shown)));
        }
    }
}

/// The items of two lists side by side, each with its place, leaving out the start and the end that are `alike`. So an
/// item that was put in does not make all that follow differ.
pub(super) fn aligned<'l, T>(
    old: &'l [T],
    new: &'l [T],
    alike: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = (usize, [Option<&'l T>; 2])> {
    let start = old.iter().zip(new).take_while(|(old, new)| alike(old, new)).count();
    let [old, new] = [old, new].map(|list| &list[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| alike(old, new)).count();
    let [old, new] = [old, new].map(|list| &list[..list.len() - end]);
    (0..old.len().max(new.len())).map(move |place| (start + place, [old.get(place), new.get(place)]))
}

/// A value in few words: a table leaves out what is zero, off or empty.
fn show(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
        Value::Object(table) => {
            let shown = table.iter().map(|(key, value)| (key, show(value)));
            let telling =
                shown.filter(|it| !["0", "0.0", "false", "none", "null", "[]", "{}"].contains(&it.1.as_str()));
            format!("{{{}}}", Vec::from_iter(telling.map(|(key, value)| format!("{key} {value}"))).join(", "))
        }
        _ => value.to_string(),
    }
}
