//! A comparison's tables.

use arrow_array::UInt64Array;

use arrow_select::take::take_record_batch;

use super::{Comparison, Edit, PairedFigure, Shift};
use crate::output::{Columns, Table, beside};

const CHANGED: &str = "It surely changed, allowing for all the figures that were compared";
const GAIN: &str = "How many times as many unpaired fights would be as precise";
const COVERAGE: &str = "The worst coverage of either team on either side";

pub(super) fn rows_of(table: &Table, rows: impl Iterator<Item = usize>) -> Table {
    let rows = UInt64Array::from_iter_values(rows.map(|row| row as u64));
    take_record_batch(table, &rows).expect("the rows are the table's")
}

/// The table with `point` and the swept values before it. Each of its rows is of the shift at one of the `places`.
fn keyed(comparison: &Comparison, places: impl Iterator<Item = usize>, table: Table) -> Table {
    beside(&rows_of(&comparison.keys, places), &table)
}

pub(super) fn shifts(comparison: &Comparison) -> Table {
    let share = |part: fn(&PairedFigure) -> f64| move |shift: &Shift| shift.share().map(part);
    let table = Columns::of(&comparison.shifts)
        .add("team", "", "The team whose win share it is, by its old name", |it| it.teams[0].as_str())
        .add("opponent", "", "The other team", |it| it.teams[1].as_str())
        .add("fights", "count", "Pairs of an old and a new fight of one number", |it| it.fights)
        .add("old_share", "share", "The old win share; empty unless both sides have one", share(|it| it.difference.old))
        .add("new_share", "share", "The new win share", share(|it| it.difference.new))
        .add("shift", "share", "New minus old", share(|it| it.difference.value))
        .add("shift_low", "share", "Lower end of the shift's 95% interval", share(|it| it.difference.low))
        .add("shift_high", "share", "Upper end of that interval", share(|it| it.difference.high))
        .add(
            "joint_low",
            "share",
            "Lower end of an interval that holds for all figures at once",
            share(|it| it.joint.low),
        )
        .add("joint_high", "share", "Upper end of that interval", share(|it| it.joint.high))
        .add("changed", "", CHANGED, |it| it.share().is_some_and(|share| share.changed))
        .add("any_changed", "", "The same of any of its figures in `differences`", Shift::changed)
        .add("fights_changed", "count", "Pairs that differ in winner, length or any tally", |it| it.fights_changed)
        .add("winners_changed", "count", "Pairs that differ in winner", |it| it.winners_changed)
        .add("telling_fight", "", "The first fight with another winner, or else the first that differs", |it| {
            it.telling.map(u64::cast_signed)
        })
        .add("pairing_gain", "factor", GAIN, |it| it.share()?.pairing_gain)
        .add("coverage", "", COVERAGE, |it| it.coverage.to_string());
    keyed(comparison, 0..comparison.shifts.len(), table.finish())
}

pub(super) fn differences(comparison: &Comparison) -> Table {
    let shifts = comparison.shifts.iter().enumerate();
    let rows = Vec::from_iter(shifts.flat_map(|(place, it)| it.figures.iter().map(move |figure| (place, it, figure))));
    let name = |(_, shift, figure): &(usize, &Shift, &PairedFigure), other: usize| {
        shift.teams[figure.team.unwrap_or(0) ^ other].clone()
    };
    let table = Columns::of(&rows)
        .add("team", "", "The team whose figure it is; the first, for one of the whole fight", |row| name(row, 0))
        .add("opponent", "", "The other team", |row| name(row, 1))
        .add("measure", "", "win_share, undecided, ticks, or a tally as the summary names it", |row| row.2.measure)
        .add("unit", "", "The unit of the row's numbers", |row| row.2.unit)
        .add("old", "the row's", "The old share or mean", |row| row.2.difference.old)
        .add("new", "the row's", "The new one", |row| row.2.difference.new)
        .add("difference", "the row's", "New minus old", |row| row.2.difference.value)
        .add("low", "the row's", "Lower end of its 95% interval", |row| row.2.difference.low)
        .add("high", "the row's", "Upper end of its 95% interval", |row| row.2.difference.high)
        .add("changed", "", CHANGED, |row| row.2.changed)
        .add("pairing_gain", "factor", GAIN, |row| row.2.pairing_gain)
        .add("coverage", "", COVERAGE, |row| row.1.coverage.to_string());
    keyed(comparison, rows.iter().map(|row| row.0), table.finish())
}

pub(super) fn changes(comparison: &Comparison) -> Table {
    let file = |side: usize| move |edit: &Edit| edit.places[side].as_ref().map(|place| place.file.to_string());
    let line = |side: usize| move |edit: &Edit| edit.places[side].as_ref()?.line.map(i64::from);
    Columns::of(&comparison.edits)
        .add("kind", "", "value, detail, added, removed or scenario", |it| it.kind.name())
        .add("model", "", "The model that it belongs to, if any", |it| it.model.as_deref())
        .add("path", "", "What differs; for a value, its parameter path", |it| it.path.as_str())
        .add("old", "", "The old value; empty if there was none", |it| it.values[0].as_deref())
        .add("new", "", "The new value; empty if there is none", |it| it.values[1].as_deref())
        .add("old_file", "", "The old value's file; empty for a default", file(0))
        .add("old_line", "", "Its line; for a detail, the first line of its animation that has a number", line(0))
        .add("file", "", "The new value's file", file(1))
        .add("line", "", "Its line", line(1))
        .add("in_fights", "", "Whether it can tell on the fights that were compared", |it| it.in_fights)
        .finish()
}

pub(super) fn parting(comparison: &Comparison) -> Table {
    let moments = comparison.parting.iter().flat_map(|parting| parting.moments.iter().map(move |it| (parting, it)));
    let rows =
        Vec::from_iter(moments.flat_map(|(parting, it)| it.splits.iter().map(move |split| (parting, it, split))));
    let table = Columns::of(&rows)
        .add("fight", "", "The number of the two fights", |row| row.0.fight)
        .add("tick", "ticks", "The tick at whose end they differ", |row| row.1.tick)
        .add("moment", "", "gauges while only health, MP or guard differ, and then course", |row| {
            if row.1.only_gauges { "gauges" } else { "course" }
        })
        .add("entity", "", "Who", |row| row.2.entity.as_str())
        .add("field", "", "A column of a trace, or blow, model or ending", |row| row.2.field)
        .add("old", "", "In the old fight", |row| row.2.values[0].as_deref())
        .add("new", "", "In the new fight", |row| row.2.values[1].as_deref());
    keyed(comparison, rows.iter().map(|row| row.0.shift), table.finish())
}
