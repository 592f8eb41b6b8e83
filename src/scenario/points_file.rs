//! The parts of a scenario file that give paths their values.

use super::{Change, Design, DesignRows, Given, MAX_POINTS, Span, Spread, Sweep, Target, Values, Vary, at};
use crate::Result;
use crate::import::document::{Item, Table};

const AXIS_KEYS: [&str; 6] = ["path", "paths", "values", "from", "to", "step"];

/// A path without quotes is nested tables to TOML, so those are joined up again.
pub(super) fn changes(item: Item, path: &str) -> Result<Vec<Change>> {
    match item.entries() {
        Some(entries) => {
            let dot = if path.is_empty() { "" } else { "." };
            let nested = entries.into_iter().map(|entry| changes(entry, &format!("{path}{dot}{}", entry.key)));
            Ok(nested.collect::<Result<Vec<_>>>()?.concat())
        }
        None if path.is_empty() => Err(item.must_be("a table of paths and values")),
        None => Ok(vec![Change { target: Target::new(path), value: given(item)?, place: Some(item.place()) }]),
    }
}

fn given(item: Item) -> Result<Given> {
    match item.parse() {
        Ok(Given::Word(word)) => Ok(Given::Word(word)),
        _ => item.number().map(Given::Number),
    }
}

pub(super) fn sweep(item: Item) -> Result<Sweep> {
    let table = item.table(&AXIS_KEYS)?;
    let targets = targets(&table)?;
    let values = match (table.get("values"), ["from", "to", "step"].iter().find_map(|key| table.get(key))) {
        (Some(_), Some(extra)) => return Err(extra.must_be("left out where `values` is given")),
        (None, Some(_)) => Values::Range {
            from: table.need("from")?.number()?,
            to: table.need("to")?.number()?,
            step: table.optional("step", Item::number)?.unwrap_or(1.0),
        },
        (Some(values), None) if values.text().is_ok() => values.parse()?,
        _ => Values::List { values: table.need("values")?.list().into_iter().map(given).collect::<Result<_>>()? },
    };
    Ok(Sweep { targets, values, place: Some(item.place()) })
}

fn targets(table: &Table) -> Result<Vec<Target>> {
    let target = |item: Item| item.text().map(Target::new);
    let targets = [table.each("path", target)?, table.each("paths", target)?].concat();
    if targets.is_empty() {
        return Err(table.need("path")?.must_be("at least one path"));
    }
    Ok(targets)
}

pub(super) fn design(item: Item) -> Result<Design> {
    let place = Some(item.place());
    let table = item.table(&["method", "points", "seed", "vary", "path", "paths", "rows"])?;
    if ["path", "paths", "rows"].iter().all(|key| table.get(key).is_none()) {
        let usual = Spread::default();
        return Ok(Design::Spread(Spread {
            method: table.optional("method", Item::parse)?.unwrap_or(usual.method),
            points: table.optional("points", |item| item.whole(1..=MAX_POINTS))?.unwrap_or(usual.points),
            seed: table.optional("seed", |item| item.whole(0..=u64::MAX))?.unwrap_or(usual.seed),
            vary: table.need("vary")?.list().into_iter().map(vary).collect::<Result<_>>()?,
            place,
        }));
    }
    if let Some(extra) = ["method", "points", "seed", "vary"].iter().find_map(|key| table.get(key)) {
        return Err(extra.must_be("left out where `paths` and `rows` are given"));
    }
    let targets = targets(&table)?;
    let cell = |item: Item| if item.text() == Ok("") { Ok(None) } else { given(item).map(Some) };
    let row = |item: Item| match item.list() {
        cells if cells.len() == targets.len() => cells.into_iter().map(cell).collect(),
        _ => Err(item.must_be(format!("lists of {} values, one for each path", targets.len()))),
    };
    let rows = table.need("rows")?.list().into_iter().map(row).collect::<Result<_>>()?;
    Ok(Design::Rows(DesignRows { targets, rows, place }))
}

/// Written as the flag is, or as a sweep is. Without a step, a range has all that lies between its ends.
fn vary(item: Item) -> Result<Vary> {
    let place = Some(item.place());
    if item.text().is_ok() {
        return Ok(Vary { place, ..item.parse()? });
    }
    let (table, Sweep { targets, values, .. }) = (item.table(&AXIS_KEYS)?, sweep(item)?);
    let span = match (values, table.get("values").filter(|values| values.text().is_ok())) {
        (_, Some(text)) => text.parse()?,
        (Values::Range { from, to, .. }, _) if table.get("step").is_none() => {
            Span::between(from, to).map_err(at(&place))?
        }
        (values, _) => Span::Among(values),
    };
    Ok(Vary { targets, span, place })
}
