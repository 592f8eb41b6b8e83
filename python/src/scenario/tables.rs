//! Python's lists and mappings, read as the tables of a scenario file.

use std::path::Path;

use guardbreak::scenario::Team;
use guardbreak::{Error, Scenario};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use toml::Value;

use crate::error::Result;
use crate::keywords::{Keywords, Object};

/// Tables in a scenario file are nested no deeper. A list that holds itself would be.
const DEEPEST: usize = 8;

/// A list of teams: each a spec, a list of members, or a `[[team]]` table.
pub fn teams(name: &'static str, keywords: &mut Keywords) -> Result<Vec<Team>> {
    let team = |given: &Object| {
        if let Ok(spec) = given.cast::<PyString>() {
            return Ok(spec.to_cow()?.parse()?);
        }
        let table = match value(given, DEEPEST)? {
            table @ Value::Table(_) => table,
            members => Value::Table([("members".to_owned(), members)].into_iter().collect()),
        };
        let mut team = read("team", table)?.teams.remove(0);
        team.members.iter_mut().for_each(|member| member.place = None);
        Ok(team)
    };
    keywords.list(name)?.iter().map(team).collect()
}

/// Reads a value as a scenario file's `key` is read.
pub fn written(key: &str, given: &Object) -> Result<Scenario> {
    read(key, value(given, DEEPEST)?)
}

fn read(key: &str, value: Value) -> Result<Scenario> {
    let file = toml::Table::from_iter([(key.to_owned(), value)]);
    Ok(Scenario::parse(&file.to_string(), Path::new("")).map_err(|error| Error { place: None, ..error })?)
}

fn value(given: &Object, depth: usize) -> Result<Value> {
    let deeper = |inner: &Object| value(inner, depth.checked_sub(1).ok_or(Error::new("this is nested too deeply"))?);
    if let Ok(mapping) = given.cast::<PyMapping>() {
        let entries = mapping.items()?.extract::<Vec<(String, Object)>>()?.into_iter().filter(|it| !it.1.is_none());
        return entries.map(|(key, inner)| Ok((key, deeper(&inner)?))).collect::<Result<_>>().map(Value::Table);
    }
    let lone = (given.extract().map(Value::String).or_else(|_| given.extract().map(Value::Boolean)))
        .or_else(|_| given.extract().map(Value::Integer))
        .or_else(|_| given.extract().map(Value::Float));
    lone.or_else(|_| given.try_iter()?.map(|inner| deeper(&inner?)).collect::<Result<_>>().map(Value::Array))
}
