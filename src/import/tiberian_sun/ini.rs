//! The INI dialect: sections, entries, and the ways in which a value is read.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Place;

/// One file.
pub struct Ini {
    pub file: Arc<str>,
    /// Only those with an entry. Names are case sensitive.
    sections: HashMap<String, Entries>,
}

/// A section's entries by key, which is case sensitive.
pub type Entries = HashMap<String, Entry>;

pub struct Entry {
    pub value: String,
    pub line: u32,
}

impl Ini {
    pub fn parse(file: &str, text: &str) -> Self {
        let mut sections = HashMap::<String, Entries>::new();
        let mut header = None;
        for (text, line) in text.lines().map(trim).zip(1..) {
            if let Some((name, _)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                header = Some(name);
            } else if let Some((name, (key, value))) = header.zip(entry(text)) {
                sections.entry(name.into()).or_default().insert(key.into(), Entry { value: value.into(), line });
            }
        }
        Self { file: file.into(), sections }
    }

    pub fn section(&self, name: &str) -> Option<&Entries> {
        self.sections.get(name)
    }

    pub fn section_names(&self) -> impl Iterator<Item = &str> {
        self.sections.keys().map(String::as_str)
    }

    pub fn entry(&self, section: &str, key: &str) -> Option<&Entry> {
        self.section(section)?.get(key)
    }

    /// A section's entries in the order of their lines.
    pub fn list(&self, section: &str) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.section(section).into_iter().flat_map(HashMap::values).collect();
        entries.sort_by_key(|entry| entry.line);
        entries
    }

    pub fn place(&self, entry: &Entry) -> Place {
        Place::new(self.file.clone(), entry.line)
    }
}

/// A line's key and value.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split(';').next()?.split_once('=')?;
    Some((trim(key), trim(value))).filter(|(key, value)| !key.is_empty() && !value.is_empty())
}

fn trim(text: &str) -> &str {
    text.trim_matches(|letter| letter <= ' ')
}

/// The parts of a value between its commas.
pub fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').map(trim).filter(|item| !item.is_empty())
}

/// Whether a value empties a slot where it could name a type.
pub fn is_none(value: &str) -> bool {
    ["none", "<none>"].iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// What the game makes of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub value: f64,
    /// None of the text that could change the value was passed over.
    pub faithful: bool,
}

/// Leading digits, as C reads them; `$1F` and `1Fh` are hexadecimal.
pub fn integer(text: &str) -> Option<Reading> {
    let Some(hex) = text.strip_prefix('$').or_else(|| text.strip_suffix(['h', 'H'])) else {
        return Some(decimal(text));
    };
    let (digits, rest) = hex.split_at(hex.find(|letter: char| !letter.is_ascii_hexdigit()).unwrap_or(hex.len()));
    Some(Reading { value: f64::from(u32::from_str_radix(digits, 16).ok()?.cast_signed()), faithful: rest.is_empty() })
}

fn decimal(text: &str) -> Reading {
    let sign = usize::from(text.starts_with(['+', '-']));
    let end = text[sign..].find(|letter: char| !letter.is_ascii_digit()).map_or(text.len(), |at| sign + at);
    let value = text[..end].parse().unwrap_or(0.0);
    Reading { value, faithful: text.parse() == Ok(value) }
}

/// The leading number as a 32-bit float. A `%` anywhere divides it by 100.
pub fn real(text: &str) -> Option<Reading> {
    let longest = text.bytes().take(64).take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
    let (number, end) = (1..=longest).rev().find_map(|end| Some((text[..end].parse::<f32>().ok()?, end)))?;
    let value = f64::from(number) / if text.contains('%') { 100.0 } else { 1.0 };
    Some(Reading { value, faithful: matches!(trim(&text[end..]), "" | "%") })
}

/// A real in cells, of which -1 stands for no value.
pub fn cells(text: &str) -> Option<Reading> {
    real(text).filter(|reading| reading.value != -1.0)
}

/// An entry of `Verses`: of a percentage, only the whole part counts.
pub fn factor(text: &str) -> Option<Reading> {
    let Some((percent, _)) = text.split_once('%') else {
        return real(text).or(Some(Reading { value: 0.0, faithful: false }));
    };
    let whole = decimal(trim(percent));
    Some(Reading { value: whole.value / 100.0, ..whole })
}

/// 1 or 0, by the first letter.
pub fn boolean(text: &str) -> Option<Reading> {
    let value = match text.bytes().next()?.to_ascii_uppercase() {
        b'Y' | b'T' | b'1' => 1.0,
        b'N' | b'F' | b'0' => 0.0,
        _ => return None,
    };
    Some(Reading { value, faithful: true })
}

/// The place of an armor in `Verses`. An unknown name means `none`.
pub fn armor(text: &str) -> Option<Reading> {
    let place = ARMORS.iter().position(|name| name.eq_ignore_ascii_case(text));
    Some(Reading { value: place.unwrap_or(0) as f64, faithful: place.is_some() })
}

pub const ARMORS: [&str; 5] = ["none", "wood", "light", "heavy", "concrete"];
