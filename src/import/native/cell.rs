//! A figure as people type it: `40%`, `12-15`, `0,25 s`, `+3`, `KD`, `yes`.

use super::keys::{Key, Unit};
use crate::import::sheet::{self, number, plain};
use crate::{Error, Result};

const BLANKS: &[&str] = &["", "-", "--", "n/a", "na", "none", "null"];
const YES: &[&str] = &["yes", "y", "true", "x", "1", "1.0", "kd", "✓", "✔"];
const NO: &[&str] = &["no", "n", "false", "0", "0.0"];

/// What follows a number, in its cell or in its column's heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suffix {
    /// It names the key's own unit.
    Own,
    Percent,
    Seconds,
    Milliseconds,
}

impl Suffix {
    /// The meaning of a word in lower case, if it is one that the unit can be given in.
    pub fn of(word: &str, unit: Unit) -> Option<Self> {
        match (word, unit) {
            ("f" | "fr" | "frame" | "frames", Unit::Frames | Unit::Advantage) => Some(Self::Own),
            ("s" | "sec" | "secs" | "second" | "seconds", Unit::Frames | Unit::Advantage) => Some(Self::Seconds),
            ("ms" | "millisecond" | "milliseconds", Unit::Frames | Unit::Advantage) => Some(Self::Milliseconds),
            ("%" | "percent" | "pct", Unit::Share | Unit::Factor | Unit::Weight) => Some(Self::Percent),
            ("px" | "pixels" | "m" | "units", Unit::Distance) | ("px/s" | "m/s" | "units/s", Unit::Speed) => {
                Some(Self::Own)
            }
            ("hp" | "pts" | "points", Unit::Points) | ("x" | "×", Unit::Factor) | ("fps", Unit::Rate) => {
                Some(Self::Own)
            }
            _ => None,
        }
    }
}

/// A number for a key.
#[derive(Clone, Copy)]
pub struct Amount {
    pub key: Key,
    pub value: f64,
    /// It is seconds, to be turned into frames once the frame rate is known.
    pub seconds: bool,
}

impl Amount {
    pub fn new(key: Key, value: f64) -> Self {
        Self { key, value, seconds: false }
    }
}

/// What a cell says. A number with no suffix of its own has its column's. `decimal` is the file's decimal mark.
pub fn read(key: Key, text: &str, column: Suffix, decimal: Option<char>) -> Result<Vec<Amount>> {
    let refusal = |help: &str| Error::new(format!("`{}` cannot be `{text}`", key.name())).help(help);
    let amount = |key: Key, text: &str| {
        let text = if key.unit() == Unit::Factor { text.trim_start_matches(['x', '×']) } else { text }.trim();
        let (digits, word) = text.split_at(text.rfind(|it: char| it.is_ascii_digit()).map_or(0, |last| last + 1));
        let suffix = if word.is_empty() { Some(column) } else { Suffix::of(word.trim(), key.unit()) };
        let decimal = decimal.or_else(|| proven_mark(key, digits));
        let (value, suffix) = number(digits, decimal)?.zip(suffix).ok_or_else(|| refusal(advice(key)))?;
        let (divisor, seconds) = match suffix {
            Suffix::Percent if key.unit() != Unit::Weight => (100.0, false),
            Suffix::Own | Suffix::Percent => (1.0, false),
            Suffix::Seconds => (1.0, true),
            Suffix::Milliseconds => (1000.0, true),
        };
        Ok(Amount { key, value: value / divisor, seconds })
    };
    let text = plain(text);
    let floors = ["hkd", "kd", "knockdown"].iter().find_map(|word| text.strip_prefix(word).or(text.strip_suffix(word)));
    let ends =
        ["-", "~", "..", " to "].iter().find_map(|it| text.split_once(it)).filter(|(least, _)| !least.is_empty());
    match (key, &*text) {
        (_, text) if BLANKS.contains(&text) => Ok(Vec::new()),
        (_, text) if key.unit() == Unit::Switch => match (YES.contains(&text), NO.contains(&text)) {
            (false, false) => Err(refusal("write yes or no")),
            (yes, _) => Ok(vec![Amount::new(key, yes.into())]),
        },
        (Key::OnHit, _) if let Some(rest) = floors => {
            let rest = rest.trim_matches([' ', '(', ')']);
            let advantage = (!rest.is_empty()).then(|| amount(key, rest));
            [Ok(Amount::new(Key::Knockdown, 1.0))].into_iter().chain(advantage).collect()
        }
        (Key::Damage, _) if let Some((least, most)) = ends => {
            Ok(vec![amount(key, least)?, amount(Key::DamageMax, most)?])
        }
        (_, text) => Ok(vec![amount(key, text)?]),
    }
}

fn advice(key: Key) -> &'static str {
    match key.unit() {
        Unit::Points if key == Key::Damage => {
            "write one whole number, or a range such as 12-15 in a cell formatted as text; add up a move's blows"
        }
        Unit::Points => "write one whole number",
        Unit::Frames => "write one count of frames, such as 8, or a time, such as 250 ms",
        Unit::Advantage => "write a count of frames, such as +3 or -8",
        Unit::Share => "write a share, such as 0.25 or 25%",
        _ => "write one number",
    }
}

/// The decimal mark that a cell proves its file to have: the only one with which it is a figure for the key.
pub fn proven_mark(key: Key, text: &str) -> Option<char> {
    sheet::proven_mark(text, key.unit().is_whole())
}
