//! Scenarios on the example game, and ways to read their tables.

use guardbreak::output::{Rows, Table};
use guardbreak::{Options, Scenario};
use serde_json::Value;

use crate::mechanisms::with;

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

/// A team fight with hurt, morale, critical responses, a healer, every cosmetic effect and a budget.
pub fn crowd(fights: u64) -> Scenario {
    let changes = "*.effects=on *.hurt_gain=8192 *.cowardice=200 *.rout_ticks=400 *.critical_max=2000 \
        Warden.heal_amount=30 *.number_cap=3 *.decal_cap=12 *.deny_kill=1000 Fletcher.body=bone \
        Cutpurse.on_death=dissolve";
    let teams = duel(["Warden+2*Fletcher:40+Mauler:60", "4*Cutpurse+Mauler:60@4s"], fights);
    let budget = [("particles", 24), ("gibs", 3), ("total", 60)].into();
    Scenario { budget, time_limit: 60.0, ..with(teams, &Vec::from_iter(changes.split(' '))) }
}

/// Options that record every table.
pub fn everything() -> Options<'static> {
    let record = guardbreak::sim::Record {
        moves: true,
        effects: true,
        fights: true,
        fighters: true,
        events: true,
        incidents: true,
        timeline: true,
        groups: true,
    };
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
