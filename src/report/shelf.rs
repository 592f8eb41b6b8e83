//! The tables that a page holds. One that is too long for a page is cut or left in its folder, and the page says so.

use std::collections::BTreeSet;
use std::panic::resume_unwind;
use std::thread;

use arrow_array::BooleanArray;
use arrow_select::concat::concat_batches;
use arrow_select::filter::filter_record_batch;
use serde::Serialize;

use super::catalog::Chart;
use super::pack::Packed;
use super::source::{Point, Source};
use super::{lengths, moves};
use crate::output::column::Numbers;
use crate::output::terminal::{counted, grouped};
use crate::output::{self, Table};
use crate::{Error, Result};

/// The rows of a table that holds the result itself: a matrix of 500 fighters, or a sweep of 125,000 points.
const MOST_ROWS: usize = 250_000;
/// The rows that are kept of a longer one.
const SAMPLED_ROWS: usize = 40_000;
/// The cells of a table of details, such as the moves at each point.
const MOST_CELLS: usize = 500_000;
/// Tables that no chart needs are added while all together stay within this many bytes.
const ROOM: usize = 4_400_000;
/// With more points than this, fight lengths and moves are given only for all together.
const MOST_DETAILED_POINTS: usize = 1000;
/// These have a row for each fight or blow, and are for a data frame.
const RECORDS: [&str; 4] = ["fights", "fighters", "events", "incidents"];
/// These have many rows for each point, and are drawn for one point at a time.
const DETAILS: [&str; 3] = ["budget", "timeline", "differences"];

/// What a page's scripts have to draw from.
#[derive(Serialize)]
pub(super) struct Shelf {
    tables: Vec<Shelved>,
    /// The point that charts of one point start at.
    point: Option<u64>,
    pub swept: Vec<String>,
    #[serde(skip)]
    pub left_out: Vec<String>,
}

#[derive(Serialize)]
struct Shelved {
    name: String,
    /// It was made for a chart, and is not for reading.
    derived: bool,
    /// What it lacks, in a sentence.
    cut: Option<String>,
    #[serde(flatten)]
    packed: Packed,
    #[serde(skip)]
    table: Table,
}

/// All that one chart needs.
pub(super) fn for_chart(source: &Source, chart: &Chart) -> Result<Shelf> {
    Shelf::new(source, &[chart])
}

/// All that the charts need, and as many other tables as there is room for.
pub(super) fn for_page(source: &Source, charts: &[&Chart]) -> Result<Shelf> {
    let (mut shelf, names) = (Shelf::new(source, charts)?, source.names());
    for &name in &names {
        if shelf.table(name).is_some() {
            continue;
        }
        let whole = if RECORDS.contains(&name) { None } else { unless_long(source, name)? };
        let used: usize = shelf.tables.iter().map(|it| it.packed.size()).sum();
        match whole.map(|table| Shelved::new(name, table, None)).filter(|it| used + it.packed.size() <= ROOM) {
            Some(table) => shelf.tables.push(table),
            None => shelf.left_out.push(name.to_owned()),
        }
    }
    shelf.tables.sort_by_key(|table| names.iter().position(|name| *name == table.name));
    if !source.answer.notes.is_empty() {
        shelf.tables.push(Shelved::new("notes", output::notes(&source.answer.notes), None));
    }
    Ok(shelf)
}

impl Shelf {
    fn new(source: &Source, charts: &[&Chart]) -> Result<Self> {
        let points = source.points();
        let swept = source.swept().into_iter().map(str::to_owned).collect();
        let names = BTreeSet::from_iter(charts.iter().flat_map(|chart| chart.tables));
        // The run's threads are idle by now, and a long sweep has three tables that each take a while.
        let made = thread::scope(|scope| {
            let tasks = Vec::from_iter(names.into_iter().map(|name| scope.spawn(|| needed(source, &points, name))));
            Result::<Vec<_>>::from_iter(
                tasks.into_iter().map(|task| task.join().unwrap_or_else(|it| resume_unwind(it))),
            )
        })?;
        Ok(Self { tables: made.into_iter().flatten().collect(), point: source.focus(), swept, left_out: Vec::new() })
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|it| it.name == name).map(|it| &it.table)
    }
}

impl Shelved {
    fn new(name: &str, table: Table, cut: Option<String>) -> Self {
        Self { name: name.to_owned(), derived: name.starts_with("replay"), cut, packed: Packed::new(&table), table }
    }
}

/// A table that a chart draws from, if the answer has it.
fn needed(source: &Source, points: &[Point], name: &str) -> Result<Option<Shelved>> {
    let by_point = (2..=MOST_DETAILED_POINTS).contains(&points.len());
    let derived = |table| Shelved { derived: true, ..Shelved::new(name, table, None) };
    Ok(match name {
        "fights_by_length" if source.has("fights") => Some(derived(lengths::table(source, points, by_point)?)),
        "mean_moves" => Some(derived(moves::table(source, points, by_point)?)),
        _ => source.answer.table(name).map(|table| {
            let (table, cut) = fitted(name, table, source.focus().map(|point| point as f64));
            Shelved::new(name, table, cut)
        }),
    })
}

/// As much of a table as a page can hold, and if that is not all, a sentence that says which part.
fn fitted(name: &str, table: &Table, chosen: Option<f64>) -> (Table, Option<String>) {
    let (rows, detail) = (table.num_rows(), chosen.filter(|_| DETAILS.contains(&name)));
    let most_rows = if detail.is_some() { MOST_CELLS / table.num_columns() } else { MOST_ROWS };
    if rows <= most_rows {
        return (table.clone(), None);
    }
    let points = Numbers::of(table, "point");
    let (part, which) = match detail {
        Some(point) => (rows_where(table, |row| points[row] == point), "those of one point"),
        None if table.column_by_name("point").is_none() => (table.slice(0, MOST_ROWS), "the first"),
        None => {
            // Multiples of the golden ratio spread evenly, and fall in step with no axis of a grid.
            let drawn = |point: f64| (point * 0.618_033_988_749_895).fract() < SAMPLED_ROWS as f64 / rows as f64;
            (rows_where(table, |row| drawn(points[row]) || Some(points[row]) == chosen), "an even spread of points")
        }
    };
    let (held, all) = (grouped(part.num_rows() as u64), counted(rows as u64, "row"));
    (part, Some(format!("This page holds {held} of the {all} of {name}: {which}. The result has them all.")))
}

fn rows_where(table: &Table, keep: impl Fn(usize) -> bool) -> Table {
    let kept = BooleanArray::from(Vec::from_iter((0..table.num_rows()).map(keep)));
    filter_record_batch(table, &kept).expect("there is a flag for each row")
}

/// A whole table, unless it has more cells than a table of details may.
fn unless_long(source: &Source, name: &str) -> Result<Option<Table>> {
    let (mut batches, mut cells) = (Vec::new(), 0);
    for batch in source.batches(name, &[])? {
        let batch = batch?;
        cells += batch.num_rows() * batch.num_columns();
        if cells > MOST_CELLS {
            return Ok(None);
        }
        batches.push(batch);
    }
    let joined = batches.first().map(|first| concat_batches(first.schema_ref(), &batches)).transpose();
    joined.map_err(|cause| Error::new(format!("the parts of the table `{name}` do not fit together: {cause}")))
}
