//! Scenarios on the example game, and ways to read their tables.

use guardbreak::output::{Rows, Table};
use guardbreak::{Options, Scenario};
use serde_json::Value;

/// Two teams of the example game, with no sweep.
pub fn duel(teams: [&str; 2], fights: u64) -> Scenario {
    Scenario {
        sources: Scenario::example("tollgate").unwrap().sources,
        teams: teams.map(|spec| spec.parse().unwrap()).into(),
        fights: Some(fights),
        ..Scenario::default()
    }
}

/// The scenario with these sweeps added.
pub fn swept(mut scenario: Scenario, sweeps: &[&str]) -> Scenario {
    scenario.overlay(Vec::new(), sweeps.iter().map(|sweep| sweep.parse().unwrap()).collect());
    scenario
}

/// Options that record every table.
pub fn everything() -> Options<'static> {
    let record = guardbreak::sim::Record { moves: true, effects: true, fights: true, fighters: true, events: true };
    Options { record, ..Options::default() }
}

/// A table's rows, each a map from column name to value.
pub fn rows(table: &Table) -> Vec<Value> {
    serde_json::from_value(serde_json::to_value(Rows(table)).unwrap()).unwrap()
}

/// The sum of a column over the rows that `keep` picks.
pub fn sum(rows: &[Value], column: &str, keep: impl Fn(&Value) -> bool) -> f64 {
    rows.iter().filter(|row| keep(row)).map(|row| row[column].as_f64().unwrap()).sum()
}
