//! The built-in examples show what they say they do.

use guardbreak::scenario::EXAMPLES;
use guardbreak::study::win_share;
use guardbreak::{Options, Scenario, run};
use serde_json::Value;

use crate::tollgate::{everything, rows, sum};

/// An example's blows without its trigger, and with it.
fn blows(example: &str) -> [Vec<Value>; 2] {
    let results = run(&Scenario { fights: Some(200), ..Scenario::example(example).unwrap() }, &everything()).unwrap();
    let (without, with) = rows(&results.tables["events"]).into_iter().partition(|row| row["point"] == 0);
    [without, with]
}

fn count(blows: &[Value], target: &str, result: &str) -> usize {
    blows.iter().filter(|blow| blow["target"] == target && blow["result"] == result).count()
}

#[test]
fn each_example_is_built_in_as_its_files_have_it() {
    for example in EXAMPLES {
        let file = format!("{}/datasets/{}", env!("CARGO_MANIFEST_DIR"), example.path);
        let [built_in, on_disk] =
            [Scenario::example(example.name), Scenario::open(file)].map(|it| it.unwrap().load().unwrap());
        assert!(built_in.rules() == on_disk.rules());
    }
}

#[test]
fn the_first_example_has_blocks_guard_breaks_projectiles_and_an_answer() {
    let mut options = Options::default();
    options.record.moves = true;
    let results = run(&Scenario { fights: Some(500), ..Scenario::example("tollgate").unwrap() }, &options).unwrap();
    let moves = rows(&results.tables["moves"]);
    let of =
        |fighter: &str, name: &str, column| sum(&moves, column, |row| row["fighter"] == fighter && row["move"] == name);
    assert!(of("Fletcher", "attack1", "hits") > 0.0 && of("Warden", "attack1", "blocks") > 0.0);
    assert!(sum(&moves, "guardbreaks", |row| row["fighter"] == "Wren") > 0.0);
    for name in ["attack1", "attack2", "attack3", "freespecial1", "jumpattack", "grabattack"] {
        assert!(of("Wren", name, "hits") > 0.0, "{name}");
    }
    let [weakest, strongest] =
        [results.totals.first(), results.totals.last()].map(|it| win_share(it.unwrap(), 0).unwrap());
    assert!(weakest.low > 0.5 && strongest.high < 0.5);
}

#[test]
fn a_parry_is_answered_with_a_lunge() {
    // A lunge strikes 18 hundredths of a second after it starts, and a plain block lasts longer than that.
    let lunges_after_blocks = |blows: Vec<Value>| {
        let soon = |pair: &[Value]| {
            pair[0]["fight"] == pair[1]["fight"]
                && pair[1]["tick"].as_i64().unwrap() - pair[0]["tick"].as_i64().unwrap() <= 40
        };
        let blocked = |pair: &&[Value]| pair[0]["target"] == "Wren" && pair[0]["result"] == "blocked";
        blows.windows(2).filter(blocked).filter(|pair| pair[1]["move"] == "freespecial1" && soon(pair)).count()
    };
    let [without, with] = blows("parry").map(lunges_after_blocks);
    assert!(without == 0 && with > 100, "{without} {with}");
}

#[test]
fn an_automatic_block_frame_guards_a_fighter_that_cannot_block() {
    let [without, with] = blows("autoblock");
    assert_eq!(count(&without, "Mauler", "blocked"), 0);
    assert!(count(&with, "Mauler", "blocked") > 0 && count(&with, "Mauler", "hit") > 0);
}

#[test]
fn a_guard_that_refills_breaks_less_often() {
    let [without, with] = blows("refill").map(|blows| count(&blows, "Wren", "guardbreak"));
    assert!(2 * with < without, "{without} {with}");
}
