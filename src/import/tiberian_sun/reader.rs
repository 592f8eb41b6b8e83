//! Reads keys through the layers. The same reading lists the parameters, takes edits and makes the notes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::ini::{self, ARMORS, Entry, Ini, Reading};
use super::types::{Family, Rulebook};
use crate::error::{Error, Place};
use crate::roster::{Edits, Level, Meaning, Note, Number, Owner, Slot, Value};

/// The greatest amount or number of frames.
pub const MOST: i32 = 1_000_000;
const LEPTONS_PER_CELL: f64 = 256.0;
/// A greater share is set only by someone who meant a percentage.
const GREATEST_SET_SHARE: f64 = 10.0;

/// One reading of a unit, or of the game's settings.
pub struct Reader<'a> {
    pub book: &'a Rulebook,
    owner: Owner,
    edits: &'a Edits,
    /// Unset, nothing is listed or remarked on.
    findings: Option<RefCell<Findings>>,
}

/// What a reading met on its way.
#[derive(Default)]
pub struct Findings {
    pub numbers: Vec<Number>,
    /// One for each of the numbers.
    pub keys: Vec<Key>,
    pub notes: Vec<Note>,
    /// The sections of weapons, warheads and the like that gave it a number.
    pub parts: BTreeSet<String>,
}

/// Where a number is written.
pub struct Key {
    pub section: String,
    pub name: String,
    /// Its place in a list.
    pub item: Option<usize>,
    /// It may be written as a percentage.
    pub share: bool,
}

/// One section, in all layers.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub reader: &'a Reader<'a>,
    pub name: &'a str,
    /// Units share it, so its name starts its parameters' paths.
    shared: bool,
}

/// How a number is read, and what it may be.
struct Form {
    parse: fn(&str) -> Option<Reading>,
    range: RangeInclusive<f64>,
    whole: bool,
    meaning: Meaning,
    /// It is a share, which a file may write as a percentage.
    share: bool,
    /// Its place and name in a list.
    item: Option<(usize, &'static str)>,
}

impl Form {
    fn real(range: RangeInclusive<f64>) -> Self {
        Self { parse: ini::real, range, whole: false, meaning: Meaning::Amount, share: false, item: None }
    }

    fn integer(range: RangeInclusive<i32>) -> Self {
        Self { parse: ini::integer, whole: true, ..Self::real(f64::from(*range.start())..=f64::from(*range.end())) }
    }
}

impl<'a> Reader<'a> {
    pub fn new(book: &'a Rulebook, owner: Owner, edits: &'a Edits) -> Self {
        Self { book, owner, edits, findings: None }
    }

    pub fn keeping_findings(self) -> Self {
        Self { findings: Some(RefCell::default()), ..self }
    }

    pub fn findings(&self) -> Findings {
        self.findings.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// A section whose keys are the owner's own.
    pub fn own(&'a self, name: &'a str) -> Section<'a> {
        Section { reader: self, name, shared: false }
    }

    pub fn shared(&'a self, name: &'a str) -> Section<'a> {
        Section { reader: self, name, shared: true }
    }

    pub fn warn(&self, place: impl FnOnce() -> Place, message: impl FnOnce() -> String) {
        if let Some(findings) = &self.findings {
            let note = Note::new(Level::Warning, message()).at(place());
            let notes = &mut findings.borrow_mut().notes;
            notes.extend((!notes.contains(&note)).then_some(note));
        }
    }
}

impl<'a> Section<'a> {
    pub fn integer(self, key: &str, default: i32, range: RangeInclusive<i32>) -> i32 {
        self.number(key, default.into(), &Form::integer(range)) as i32
    }

    pub fn real(self, key: &str, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.number(key, default, &Form::real(range))
    }

    pub fn share(self, key: &str, default: f64, most: f64) -> f64 {
        self.number(key, default, &Form { share: true, ..Form::real(0.0..=most) })
    }

    /// A distance, which is written in cells.
    pub fn leptons(self, key: &str, default_cells: f64) -> i32 {
        (self.number(key, default_cells, &Form { parse: ini::cells, ..Form::real(0.0..=1000.0) }) * LEPTONS_PER_CELL)
            as i32
    }

    /// `Speed`, in leptons a frame.
    pub fn speed(self) -> i32 {
        (self.integer("Speed", 0, 0..=100) * 256 / 100).min(255)
    }

    pub fn strength(self) -> i32 {
        self.number("Strength", 0.0, &Form { meaning: Meaning::Health, ..Form::integer(0..=100 * MOST) }) as i32
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        let form = Form { parse: ini::boolean, meaning: Meaning::Choice, ..Form::integer(0..=1) };
        self.number(key, default.into(), &form) != 0.0
    }

    /// The place of `Armor` in `Verses`.
    pub fn armor(self) -> usize {
        self.number("Armor", 0.0, &Form { parse: ini::armor, meaning: Meaning::Choice, ..Form::integer(0..=4) })
            as usize
    }

    /// The last of a point's three numbers.
    pub fn height(self, key: &str) -> i32 {
        self.number(key, 0.0, &Form { item: Some((2, "z")), ..Form::integer(-10_000..=10_000) }) as i32
    }

    /// `Verses`. Unlike any other key, it is taken only from the top layer that has the section.
    pub fn verses(self) -> [f32; 5] {
        let top = self.reader.book.having(self.name).next();
        let line = top.and_then(|layer| Some((layer, layer.entry(self.name, "Verses")?)));
        if let Some((top, (layer, entry))) = top.zip(self.entries("Verses").next()).filter(|_| line.is_none()) {
            self.reader.warn(
                || layer.place(entry),
                || {
                    format!(
                        "`{}` opens `[{}]` again without `Verses`, which makes it 100% everywhere",
                        top.file, self.name
                    )
                },
            );
        }
        std::array::from_fn(|armor| {
            let (range, item) = (0.0..=1000.0, Some((armor, ARMORS[armor])));
            let form = Form { parse: ini::factor, share: true, item, ..Form::real(range) };
            self.number_from(line.into_iter(), "Verses", 1.0, &form) as f32
        })
    }

    /// A value that is no parameter.
    pub fn text(self, key: &str) -> Option<&'a str> {
        self.check_case(key);
        self.entries(key).next().map(|(_, entry)| entry.value.as_str())
    }

    /// Whether a switch or a count that is no parameter is above 0.
    pub fn has(self, key: &str) -> bool {
        let positive = |text: &str| ini::real(text).or_else(|| ini::boolean(text)).map(|it| it.value > 0.0);
        self.entries(key).find_map(|(_, entry)| positive(&entry.value)).unwrap_or(false)
    }

    /// The types that a key names.
    pub fn types(self, key: &'a str, family: Family) -> impl Iterator<Item = Self> {
        let Self { reader, .. } = self;
        let names = self.text(key).into_iter().flat_map(ini::items).filter(|name| !ini::is_none(name));
        names.map(move |name| {
            let section = reader.shared(reader.book.spelling(family, name));
            section.expect(|| self.place(key));
            section
        })
    }

    /// The type that a key names.
    pub fn named(self, key: &'a str, family: Family) -> Option<Self> {
        self.types(key, family).next()
    }

    /// Remarks on a type that has no section.
    pub fn expect(self, mention: impl FnOnce() -> Place) {
        let Self { reader, name, .. } = self;
        if reader.book.having(name).next().is_none() {
            reader.warn(mention, || {
                let twin = reader.book.twin(name);
                let twin = twin.map(|twin| format!("; `[{twin}]` differs in letter case")).unwrap_or_default();
                format!("`{name}` has no section, so it keeps its defaults{twin}")
            });
        }
    }

    /// The line of a key, or else the first of the section.
    pub fn place(self, key: &str) -> Place {
        let book = self.reader.book;
        let first = || book.having(self.name).next().map(|layer| (layer, layer.list(self.name)[0]));
        let line = self.entries(key).next().or_else(first);
        line.map_or_else(|| Place::file(book.layers[0].file.clone()), |(layer, entry)| layer.place(entry))
    }

    /// A value that would crash the game.
    pub fn crash(self, key: &str, cause: &str, help: &str) -> Error {
        Error::new(format!("`[{}]` {cause}, which crashes the game", self.name)).at(self.place(key)).help(help)
    }

    fn entries(self, key: &str) -> impl Iterator<Item = (&'a Ini, &'a Entry)> {
        self.reader.book.entries(self.name, key)
    }

    fn number(self, key: &str, default: f64, form: &Form) -> f64 {
        self.number_from(self.entries(key), key, default, form)
    }

    /// The first of the lines that the game can read gives the value.
    fn number_from(
        self,
        mut lines: impl Iterator<Item = (&'a Ini, &'a Entry)>,
        key: &str,
        default: f64,
        form: &Form,
    ) -> f64 {
        let Reader { owner, edits, findings, .. } = self.reader;
        let found = lines.find_map(|(layer, entry)| Some((self.read(layer, entry, key, form)?, layer, entry)));
        let item = form.item.map_or(0, |(index, _)| index);
        let slot = Slot(xxh3_64_with_seed(key.as_bytes(), xxh3_64(self.name.as_bytes()) ^ item as u64));
        let value = edits.get(&(*owner, slot)).copied().or(found.map(|it| it.0)).unwrap_or(default);
        self.check_case(key);
        let Some(mut findings) = findings.as_ref().map(RefCell::borrow_mut) else { return value };
        if findings.numbers.iter().all(|number| number.values[0].slot != slot) {
            let place = found.map(|(_, layer, entry)| layer.place(entry));
            let path = [self.shared.then_some(self.name), Some(key), form.item.map(|(_, name)| name)];
            let most = if form.share { form.range.end().min(GREATEST_SET_SHARE.max(value)) } else { *form.range.end() };
            findings.parts.extend(self.shared.then(|| self.name.to_owned()));
            let (section, name) = (self.name.to_owned(), key.to_owned());
            findings.keys.push(Key { section, name, item: form.item.map(|_| item), share: form.share });
            findings.numbers.push(Number {
                path: path.into_iter().flatten().collect::<Vec<_>>().join("."),
                whole: form.whole,
                range: *form.range.start()..=most,
                advice: form.share.then_some("write 65% as 0.65"),
                meaning: form.meaning,
                values: vec![Value { value, place, word: Some(1 + item), owner: *owner, slot }],
                inherited: false,
            });
        }
        value
    }

    fn read(self, layer: &Ini, entry: &Entry, key: &str, form: &Form) -> Option<f64> {
        let text = form.item.map_or(Some(&*entry.value), |(index, _)| ini::items(&entry.value).nth(index));
        let warn = |verdict: &dyn Fn() -> String| {
            let item = form.item.map(|(_, name)| format!("the `{name}` of ")).unwrap_or_default();
            self.reader.warn(|| layer.place(entry), || format!("{item}`{key}={}` {}", entry.value, verdict()));
        };
        let Some(Reading { value, faithful }) = text.and_then(form.parse) else {
            if text != Some("-1") {
                warn(&|| "cannot be read, so it is passed over".to_owned());
            }
            return None;
        };
        let limited = value.clamp(*form.range.start(), *form.range.end());
        if limited != value {
            warn(&|| format!("is past the limit, so it is read as {limited}"));
        } else if !faithful && form.meaning == Meaning::Choice {
            warn(&|| format!("is none of `{}`, so it is read as `none`", ARMORS.join("`, `")));
        } else if !faithful {
            warn(&|| format!("is read as {}, as the game reads it", value as f32));
        }
        Some(limited)
    }

    /// Remarks on a line that was meant to give this key.
    fn check_case(self, key: &str) {
        for layer in self.reader.book.layers.iter().filter(|_| self.reader.findings.is_some()) {
            let entries = layer.section(self.name).into_iter().flatten();
            for (other, entry) in entries.filter(|(other, _)| *other != key && other.eq_ignore_ascii_case(key)) {
                self.reader.warn(|| layer.place(entry), || format!("`{other}` does nothing; the game reads `{key}`"));
            }
        }
    }
}
