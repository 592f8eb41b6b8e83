//! TOML values that know their key and line, so that every refusal can name both.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Source;
use super::version::check_version;
use crate::{Error, Place, Result};

const MAX_MIB: u64 = 64;

/// The text of a scenario, a roster or a file of scenes.
pub(crate) fn read_text(file: &Source) -> Result<String> {
    file.text(MAX_MIB)
}

/// A parsed file.
pub(crate) struct Document<'d> {
    file: Arc<str>,
    line_ends: Vec<usize>,
    root: Spanned<DeValue<'d>>,
}

impl<'d> Document<'d> {
    pub fn parse(text: &'d str, file: &str) -> Result<Self> {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut document = Self { file: file.into(), line_ends, root: Spanned::new(0..0, DeValue::Boolean(false)) };
        let table = DeTable::parse(text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let help = advice(text, span.start);
            Error::new(format!("this is not valid TOML: {}", error.message())).at(document.place(span)).help(help)
        })?;
        document.root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(document)
    }

    pub fn root(&'d self) -> Item<'d> {
        Item { document: self, key: "the scenario", value: &self.root }
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.file.clone(), self.line_ends.partition_point(|end| *end < span.start) as u32 + 1)
    }
}

/// What most often lies behind a fault of syntax at this byte.
fn advice(text: &str, at: usize) -> &'static str {
    let start = text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1);
    match text[start..].lines().next().unwrap_or_default() {
        line if line.contains('\r') => "save it with lines that end in LF or CRLF",
        line if line.starts_with("```") => "remove this line, which is Markdown",
        line if line.contains(|it: char| it.is_whitespace() && !it.is_ascii()) => {
            "this line has a no-break space, as text from a web page may; type a plain one"
        }
        _ => "put text in straight quotes, and write a path with / or in 'single quotes'",
    }
}

/// A value, with the key that it was given for.
#[derive(Clone, Copy)]
pub(crate) struct Item<'d> {
    document: &'d Document<'d>,
    pub key: &'d str,
    value: &'d Spanned<DeValue<'d>>,
}

impl<'d> Item<'d> {
    pub fn place(self) -> Place {
        self.document.place(self.value.span())
    }

    /// Where it is in the text. Of a table under a heading, that is the heading.
    pub fn bytes(self) -> Range<usize> {
        self.value.span()
    }

    pub fn must_be(self, kind: impl Display) -> Error {
        Error::new(format!("`{}` must be {kind}", self.key)).at(self.place())
    }

    pub fn text(self) -> Result<&'d str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text, read by `read`.
    pub fn read<T>(self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(self.text()?).map_err(|error| error.at(self.place()))
    }

    pub fn parse<T: FromStr<Err = Error>>(self) -> Result<T> {
        self.read(str::parse)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    /// A finite number. `true` is 1 and `false` is 0.
    pub fn number(self) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Boolean(flag) => Some(f64::from(*flag)),
            _ => self.integer().map(|whole| whole as f64),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.must_be("a number, without quotes"))
    }

    pub fn number_in(self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = Some(self.number()?).filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(format!("from {} to {}", range.start(), range.end())))
    }

    /// A whole number, which may be written as `1e6`. `100.000` is refused, since some mean a hundred thousand.
    pub fn whole<T: TryFrom<i128> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T> {
        let float = self.value.get_ref().as_float().filter(|float| !float.as_str().ends_with(".000"));
        let float = float.and_then(|_| self.number().ok()).filter(|number| number.fract() == 0.0);
        let whole = self.integer().or(float.map(|number| number as i128)).and_then(|whole| T::try_from(whole).ok());
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
            self.must_be(format!("a whole number from {} to {}, without quotes", range.start(), range.end()))
        })
    }

    /// Two whole numbers, the lesser first.
    pub fn span(self, range: RangeInclusive<i32>) -> Result<[i32; 2]> {
        match self.list().iter().map(|end| end.whole(range.clone())).collect::<Result<Vec<_>>>()?[..] {
            [least, most] if least <= most => Ok([least, most]),
            _ => Err(self.must_be("two numbers, the lesser first")),
        }
    }

    /// Comes before all else, because a newer file may have keys that this release does not know.
    pub fn check_version(self, what: &str) -> Result<()> {
        let version = self.entries().into_iter().flatten().find(|entry| entry.key.eq_ignore_ascii_case("version"));
        let Some(item) = version else { return Ok(()) };
        check_version(what, item.whole(1..=u32::MAX)?).map_err(|error| error.at(item.place()))
    }

    fn integer(self) -> Option<i128> {
        self.value.get_ref().as_integer().and_then(|digits| i128::from_str_radix(digits.as_str(), digits.radix()).ok())
    }

    /// The items of a list. Any other value is a list of itself.
    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// The entries of a table, in the order written.
    pub fn entries(self) -> Option<Vec<Self>> {
        let table = self.value.get_ref().as_table()?;
        Some(table.iter().map(|(key, value)| Self { key: key.get_ref(), value, ..self }).collect())
    }

    /// A table that has no keys but these, in any letter case.
    pub fn table(self, keys: &[&str]) -> Result<Table<'d>> {
        let entries = self.entries().ok_or_else(|| self.must_be("a table"))?;
        for (index, entry) in entries.iter().enumerate() {
            if !keys.iter().any(|key| key.eq_ignore_ascii_case(entry.key)) {
                return Err(Error::unknown("key here", entry.key, keys).at(entry.place()));
            }
            if entries[..index].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(entry.key)) {
                return Err(entry.must_be("given only once"));
            }
        }
        Ok(Table { whole: self, entries })
    }
}

/// A table whose keys have been checked.
pub(crate) struct Table<'d> {
    whole: Item<'d>,
    entries: Vec<Item<'d>>,
}

impl<'d> Table<'d> {
    pub fn get(&self, key: &str) -> Option<Item<'d>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn need(&self, key: &str) -> Result<Item<'d>> {
        self.get(key)
            .ok_or_else(|| Error::new(format!("this `{}` needs `{key}`", self.whole.key)).at(self.whole.place()))
    }

    /// The key's value as `read` reads it, if it is given.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(Item<'d>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.optional(key, |item| item.text().map(str::to_owned))
    }

    /// Each item of the key's list as `read` reads it.
    pub fn each<T>(&self, key: &str, read: impl FnMut(Item<'d>) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).into_iter().flat_map(Item::list).map(read).collect()
    }
}
