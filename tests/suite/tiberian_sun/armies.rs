//! Armies of equal cost, and the example.

use guardbreak::scenario::{Arena, Order};
use guardbreak::study::{Matrix, matrix_on_budget, win_share};
use guardbreak::{Options, Result, Scenario, run};

use super::sources;
use crate::commands::program;
use crate::openbor_support::assert_has;
use crate::tollgate::rows;

/// Four copies of `GUN` at other prices.
fn armies(teams: &[&str], changes: &[&str], credits: u32) -> Result<Matrix> {
    let units = [("CHEAP", 240), ("DEAR", 5000), ("FREE", 0), ("SWARM", 1)].map(|(name, cost)| {
        format!("[VehicleTypes]|{name}={name}|[{name}]|Strength=400|Speed=20|Primary=Pop|Cost={cost}|")
    });
    let scenario = Scenario {
        sources: sources(&units.concat()),
        teams: teams.iter().map(|team| team.parse().unwrap()).collect(),
        changes: changes.iter().map(|change| change.parse().unwrap()).collect(),
        fights: Some(10),
        arena: Arena { order: Some(Order::Spawn), ..Arena::default() },
        ..Scenario::default()
    };
    matrix_on_budget(&scenario, credits, &Options::default())
}

fn sizes(matrix: &Matrix) -> Vec<String> {
    rows(&matrix.ratings)
        .iter()
        .map(|row| format!("{} {} {}", row["team"].as_str().unwrap(), row["size"], row["cost"]))
        .collect()
}

#[test]
fn an_army_is_as_many_as_the_budget_pays_for_and_the_rest_are_named() {
    let matrix = armies(&[], &[], 1000).unwrap();
    assert_eq!(sizes(&matrix), ["4*CHEAP 4 960", "2*GUN 2 1000"]);
    let notes = String::from_iter(matrix.results.notes.iter().map(ToString::to_string));
    assert_has(&notes, "DEAR is left out: DEAR costs 5000, which is over the budget");
    assert_has(&notes, "FREE is left out: FREE costs nothing");
    assert_has(&notes, "SWARM is left out: the budget buys 1000 of SWARM");
}

#[test]
fn a_squad_is_bought_whole_at_the_prices_that_were_set() {
    let matrix = armies(&["GUN+2*FREE", "CHEAP"], &["FREE.Cost=50", "CHEAP.Cost*=5"], 1300).unwrap();
    assert_eq!(sizes(&matrix), ["2*GUN+4*FREE 6 1200", "CHEAP 1 1200"]);
}

#[test]
fn a_budget_that_cannot_be_kept_is_refused_with_the_way_out() {
    assert_has(armies(&["GUN", "DEAR"], &[], 1000).unwrap_err(), "over the budget\nhelp: raise --budget");
    assert_has(armies(&[], &[], 0).unwrap_err(), "the fighters cost from 1 to 5000");
    let brawlers = Scenario { sources: Scenario::example("tollgate").unwrap().sources, ..Scenario::default() };
    assert_has(
        matrix_on_budget(&brawlers, 1000, &Options::default()).unwrap_err(),
        "no fighter of this game has a cost",
    );
}

#[test]
fn the_table_shows_each_army_s_size_and_cost() {
    let output = program(&["matrix", "datasets/emberline", "--budget", "1100", "--fights", "2"]).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.lines().any(|line| line.contains(" 5*PICKET ") && line.contains(" 1,000 ")), "{table}");
    assert_has(&table, "No army at this budget: LANCER.");
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
}

#[test]
fn in_the_example_sparks_cost_the_lancers_their_shots_and_the_fight() {
    let results =
        run(&Scenario { fights: Some(300), ..Scenario::example("emberline").unwrap() }, &Options::default()).unwrap();
    let [without, as_written] = [0, 4].map(|point| win_share(&results.totals[point], 0).unwrap());
    assert!(without.low > 0.5 && as_written.high < 0.5, "{without:?} {as_written:?}");
    let lost: Vec<_> = rows(&results.summary).iter().map(|row| row["shots_lost"].as_f64().unwrap()).collect();
    let (lancers, jackals) = (Vec::from_iter(lost.iter().step_by(2)), Vec::from_iter(lost.iter().skip(1).step_by(2)));
    assert!(
        *lancers[0] == 0.0 && lancers.is_sorted_by(|a, b| a < b) && jackals.iter().all(|it| **it == 0.0),
        "{lost:?}"
    );
}
