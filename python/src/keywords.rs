//! A call's keywords, each taken by whoever knows its meaning. One that is `None` counts as not given.

use std::str::FromStr;

use clap::ValueEnum;
use guardbreak::scenario::MAX_POINTS;
use guardbreak::{Error, nearest};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyIterator, PyMapping, PyString, PyTuple};

use crate::error::Result;
use crate::frame::is_frame;

pub type Object<'py> = Bound<'py, PyAny>;

pub struct Keywords<'py> {
    given: Bound<'py, PyDict>,
    known: Vec<&'static str>,
}

/// What a tuple of two means on the right of a `PATH=`.
#[derive(Clone, Copy, PartialEq)]
pub enum Pair {
    Values,
    Ends,
}

impl<'py> Keywords<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> Self {
        Self { given: given.clone(), known: Vec::new() }
    }

    pub fn py(&self) -> Python<'py> {
        self.given.py()
    }

    pub fn object(&mut self, name: &'static str) -> Result<Option<Object<'py>>> {
        self.known.push(name);
        let Some(value) = self.given.get_item(name)?.filter(|value| !value.is_none()) else { return Ok(None) };
        if value.is_instance_of::<PyIterator>() && !is_frame(&value) {
            // A generator gives its items once, and `compare` asks for each side.
            self.given.set_item(name, items(&value)?)?;
        }
        Ok(self.given.get_item(name)?)
    }

    /// A value of a plain type. A whole number may be a float, such as `1e6`.
    pub fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> Result<Option<T>> {
        let Some(mut value) = self.object(name)? else { return Ok(None) };
        if value.cast::<PyFloat>().is_ok_and(|float| float.value().fract() == 0.0) {
            value = value.call_method0("__int__")?;
        }
        let refusal = |cause: PyErr| Error::new(format!("`{name}` cannot be {value:?}: {}", cause.value(self.py())));
        Ok(Some(value.extract::<T>().map_err(|cause| refusal(cause.into()))?))
    }

    /// A value that must be given.
    pub fn need<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> Result<T> {
        Ok(self.take(name)?.ok_or_else(|| PyTypeError::new_err(format!("`{name}` is needed")))?)
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    /// A value as its flag would read it.
    pub fn parsed<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.object(name)?.map(|value| Ok(text(&value)?.parse()?)).transpose()
    }

    /// One of a few words.
    pub fn choice<T: ValueEnum>(&mut self, name: &'static str) -> Result<Option<T>> {
        let words = || T::value_variants().iter().filter_map(T::to_possible_value).map(|it| it.get_name().to_owned());
        let read = |word: String| T::from_str(&word, true).map_err(|_| one_of(name, &word, words()));
        Ok(self.take(name)?.map(read).transpose()?)
    }

    /// The items of a list. Text, a mapping or any other lone value is a list of itself.
    pub fn list(&mut self, name: &'static str) -> Result<Vec<Object<'py>>> {
        self.object(name)?.map_or(Ok(Vec::new()), |value| items(&value))
    }

    /// A list of values as their flag would read them.
    pub fn each<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Vec<T>> {
        self.texts(name)?.iter().map(|text| Ok(text.parse()?)).collect()
    }

    pub fn texts(&mut self, name: &'static str) -> Result<Vec<String>> {
        self.list(name)?.iter().map(text).collect()
    }

    /// A list as one text.
    pub fn joined(&mut self, name: &'static str, separator: &str) -> Result<Option<String>> {
        self.object(name)?.map(|values| joined(&values, separator)).transpose()
    }

    /// A mapping, or a list of texts, as the repeats of a flag of the form `PATH=VALUES`.
    pub fn assignments<T: FromStr<Err = Error>>(&mut self, name: &'static str, pair: Pair) -> Result<Vec<T>> {
        let Some(mapping) = self.object(name)?.and_then(|value| value.cast_into::<PyMapping>().ok()) else {
            return self.each(name);
        };
        let assignment = |entry: Object| {
            let (paths, values): (Object, Object) = entry.extract()?;
            let ends = pair == Pair::Ends && values.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 2);
            Ok(format!("{}={}", joined(&paths, ",")?, joined(&values, if ends { ".." } else { "," })?).parse()?)
        };
        mapping.items()?.iter().map(assignment).collect()
    }

    /// Fails if a keyword was given that nobody took.
    pub fn finish(self) -> Result<()> {
        let mut names = self.given.keys().into_iter().map(|name| name.to_string());
        let Some(stray) = names.find(|name| !self.known.contains(&name.as_str())) else { return Ok(()) };
        let nearest = nearest(&stray, &self.known).join("`, `");
        Err(PyTypeError::new_err(format!("there is no keyword `{stray}` here; the nearest are `{nearest}`")).into())
    }
}

pub fn one_of(name: &str, word: &str, words: impl IntoIterator<Item = impl Into<String>>) -> Error {
    let words: Vec<String> = words.into_iter().map(Into::into).collect();
    Error::new(format!("`{name}` cannot be `{word}`")).help(format!("give one of {}", words.join(", ")))
}

pub fn items<'py>(value: &Object<'py>) -> Result<Vec<Object<'py>>> {
    let is_lone = value.is_instance_of::<PyString>() || value.cast::<PyMapping>().is_ok();
    let Some(items) = value.try_iter().ok().filter(|_| !is_lone) else { return Ok(vec![value.clone()]) };
    let items = items.take(MAX_POINTS as usize + 1).collect::<PyResult<Vec<_>>>()?;
    if items.len() as u64 > MAX_POINTS {
        return Err(Error::new(format!("a list may have at most {MAX_POINTS} values")).into());
    }
    Ok(items)
}

/// As it would be typed after a flag.
fn text(value: &Object) -> Result<String> {
    Ok(match value.extract::<bool>() {
        Ok(flag) => u8::from(flag).to_string(),
        Err(_) => value.str()?.to_cow()?.into_owned(),
    })
}

fn joined(values: &Object, separator: &str) -> Result<String> {
    Ok(items(values)?.iter().map(text).collect::<Result<Vec<_>>>()?.join(separator))
}
