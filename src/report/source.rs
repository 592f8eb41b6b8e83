//! An answer's tables, wherever they are.

use crate::Result;
use crate::output::column::{Numbers, Texts};
use crate::output::{Stored, Table};
use crate::study::Answer;

/// An answer, with the folder that has the tables that it does not hold.
pub(super) struct Source<'a> {
    pub answer: &'a Answer,
    pub stored: Option<&'a Stored<()>>,
}

/// One point of a run or a matrix, as its summary has it.
pub(super) struct Point<'a> {
    pub number: u64,
    pub first_team: &'a str,
    pub fights: f64,
    /// In ticks: few fights are longer than four standard deviations above the mean.
    pub long_fight: f64,
}

impl<'a> Source<'a> {
    /// Those in memory first, in their order.
    pub fn names(&self) -> Vec<&'a str> {
        let held = self.answer.tables.iter().map(|(name, _)| name.as_str());
        let stored = self.stored.into_iter().flat_map(Stored::tables);
        held.chain(stored.filter(|name| self.answer.table(name).is_none())).collect()
    }

    pub fn has(&self, table: &str) -> bool {
        self.names().contains(&table)
    }

    /// Whether a table in memory has this column.
    pub fn has_column(&self, table: &str, column: &str) -> bool {
        self.answer.table(table).is_some_and(|table| table.column_by_name(column).is_some())
    }

    /// A table's rows, a batch at a time, with at least the `wanted` columns. If none is named, all are wanted.
    pub fn batches(
        &self,
        table: &str,
        wanted: &'static [&'static str],
    ) -> Result<Box<dyn Iterator<Item = Result<Table>>>> {
        Ok(match (self.answer.table(table), self.stored) {
            (None, Some(stored)) => Box::new(stored.columns(table, wanted)?),
            (held, _) => Box::new(held.cloned().map(Ok).into_iter()),
        })
    }

    /// In order of number. There are none unless the summary is that of two teams' fights.
    pub fn points(&self) -> Vec<Point<'a>> {
        let Some(summary) = self.answer.table("summary").filter(|_| self.has_column("summary", "opponent")) else {
            return Vec::new();
        };
        let [point, fights, mean, spread] =
            ["point", "fights", "ticks_mean", "ticks_sd"].map(|name| Numbers::of(summary, name));
        let team = Texts::of(summary, "team");
        let firsts = (0..summary.num_rows()).filter(|&row| row == 0 || point[row] != point[row - 1]);
        let read = |row: usize| Point {
            number: point[row] as u64,
            first_team: team.at(row).unwrap_or_default(),
            fights: fights[row],
            long_fight: mean[row] + 4.0 * spread[row].max(0.0),
        };
        firsts.map(read).collect()
    }

    /// The point that the page opens at: the most even, or in a comparison the one that shifted most.
    pub fn focus(&self) -> Option<u64> {
        let (table, column, interest): (_, _, fn(f64) -> f64) = match self.answer.table("shifts") {
            Some(shifts) => (shifts, "shift", |shift| shift.abs().max(-1.0)),
            None => (self.answer.table("summary")?, "win_share", |share| -(share - 0.5).abs().min(1.0)),
        };
        let (points, values) = (Numbers::of(table, "point"), Numbers::of(table, column));
        let firsts = (0..table.num_rows()).filter(|&row| row == 0 || points[row] != points[row - 1]);
        let row = firsts.rev().max_by(|a, b| interest(values[*a]).total_cmp(&interest(values[*b])))?;
        Some(points[row] as u64)
    }

    /// The swept paths' columns, which lie between the main table's `point` and its `team`.
    pub fn swept(&self) -> Vec<&'a str> {
        let fields = self.answer.tables.first().into_iter().flat_map(|(_, table)| table.schema_ref().fields());
        let names = fields.map(|field| field.name().as_str()).skip_while(|name| *name != "point").skip(1);
        names.take_while(|name| !["team", "projectile"].contains(name)).collect()
    }
}

/// The place of the point of this number.
pub(super) fn place_of(points: &[Point], number: u64) -> Option<usize> {
    // Only a partial result lacks points, so the first guess is nearly always right.
    let guess = Some(number as usize).filter(|guess| points.get(*guess).is_some_and(|it| it.number == number));
    guess.or_else(|| points.binary_search_by_key(&number, |it| it.number).ok())
}
