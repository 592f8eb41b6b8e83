//! Playing many fights: the same bits on any machine, and tables that agree with each other.

use guardbreak::import::Source;
use guardbreak::kernels::Simd;
use guardbreak::scenario::Sides;
use guardbreak::sim::{Machine, Record};
use guardbreak::{Options, Scenario, matrix, run};
use serde_json::Value;

use crate::tollgate::{duel, everything, rows, sum, swept};

#[test]
fn no_instruction_set_or_thread_count_changes_a_result() {
    for fights in [1, 17, 131] {
        let scenario = swept(duel(["Wren+Cutpurse", "Warden+Fletcher"], fights), &["Warden.guardpoints=4,12,30"]);
        let play =
            |simd, threads| run(&scenario, &Options { machine: Machine { threads, simd }, ..everything() }).unwrap();
        let reference = play(Simd::Scalar, 1);
        assert_eq!(reference.run.fights, 3 * fights);
        for (simd, threads) in Simd::available().into_iter().flat_map(|simd| [1, 2, 7].map(|threads| (simd, threads))) {
            let results = play(simd, threads);
            assert_eq!(results.run.hash, reference.run.hash, "{fights} fights, {simd:?}, {threads} threads");
            assert!(results.summary == reference.summary && results.tables == reference.tables);
        }
    }
}

#[test]
fn the_hash_follows_the_seed_the_sides_and_the_game() {
    let usual = duel(["Warden", "Mauler"], 50);
    let mut variants = [(); 4].map(|()| usual.clone());
    variants[1].seed = 2;
    variants[2].arena.sides = Sides::Fixed;
    variants[3].changes.push("Mauler.attack1.damage=21".parse().unwrap());
    let hashes = variants.map(|scenario| run(&scenario, &Options::default()).unwrap().run.hash);
    assert_eq!(std::collections::HashSet::from(hashes).len(), 4);
}

/// Events make the waves small, so here each point is spread over two.
#[test]
fn what_is_recorded_changes_no_sum() {
    let scenario = swept(duel(["Warden:30", "Mauler:30"], 2500), &["Warden.guardpoints=4,20"]);
    let record = Record { moves: true, effects: true, ..Record::default() };
    let [bare, some, all] = [Options::default(), Options { record, ..Options::default() }, everything()]
        .map(|options| run(&scenario, &options).unwrap());
    assert!(bare.tables.is_empty());
    assert_eq!(bare.totals, all.totals);
    assert!(some.tables["moves"] == all.tables["moves"] && some.tables["effects"] == all.tables["effects"]);
}

#[test]
fn a_point_of_a_sweep_is_the_run_with_that_value() {
    let sweep = swept(duel(["Warden", "Cutpurse"], 3), &["Warden.health=1..40", "Cutpurse.health=1..30"]);
    let all = run(&sweep, &Options::default()).unwrap();
    assert_eq!(all.totals.len(), 1200);
    for (warden, cutpurse) in [(1, 1), (2, 7), (35, 5), (40, 30)] {
        let alone = duel([&format!("Warden:{warden}"), &format!("Cutpurse:{cutpurse}")], 3);
        let [alone, point] =
            [run(&alone, &Options::default()).unwrap().totals[0], all.totals[(warden - 1) * 30 + cutpurse - 1]];
        assert_eq!((alone.ticks, alone.teams), (point.ticks, point.teams));
    }
}

#[test]
fn the_summary_is_what_the_rows_add_up_to() {
    let results =
        run(&swept(duel(["2*Cutpurse", "Warden+Fletcher"], 150), &["Warden.speed=5,9"]), &everything()).unwrap();
    let [fights, fighters, events, moves, effects] =
        ["fights", "fighters", "events", "moves", "effects"].map(|name| rows(&results.tables[name]));
    let key = |row: &Value| (row["point"].as_u64().unwrap(), row["fight"].as_u64().unwrap());
    assert!(fights.iter().map(key).eq((0..2).flat_map(|point| (0..150).map(move |fight| (point, fight)))));
    assert!(events.is_sorted_by_key(|row| (key(row), row["tick"].as_u64())) && fighters.is_sorted_by_key(key));
    assert_eq!(fighters.len(), 4 * fights.len());

    for (row, side) in rows(&results.summary).iter().zip(["a", "b"].iter().cycle()) {
        let near =
            |column: &str, expected: f64| assert!((row[column].as_f64().unwrap() - expected).abs() < 1e-9, "{column}");
        let at_point = |other: &Value| other["point"] == row["point"];
        let own = |other: &Value| at_point(other) && other["team"] == row["team"];
        let count = |column: &str, value: &Value| {
            fights.iter().filter(|it| at_point(it) && it[column] == *value).count() as f64
        };
        near("wins", count("winner", &row["team"]));
        near("losses", count("winner", &row["opponent"]));
        assert_eq!(count("first", &row["team"]), 75.0);
        let mean = sum(&fights, "ticks", at_point) / 150.0;
        let squares = fights.iter().filter(|it| at_point(it)).map(|it| (it["ticks"].as_f64().unwrap() - mean).powi(2));
        near("ticks_mean", mean);
        near("ticks_sd", (squares.sum::<f64>() / 149.0).sqrt());
        for column in ["hits", "blocks", "knockdowns", "damage", "grabs", "guardbreaks", "health_left"] {
            near(column, sum(&fights, &format!("{column}_{side}"), at_point) / 150.0);
            near(column, sum(&fighters, column, own) / 150.0);
        }
        for column in ["hits", "damage", "guardbreaks"] {
            near(column, sum(&moves, column, own) / 150.0);
        }
        near("damage", sum(&events, "damage", own) / 150.0);
        let clangs = sum(&effects, "count", |it| own(it) && it["effect"] == "Clang");
        assert_eq!(clangs, sum(&moves, "blocks", own), "each model that blocks has the block flash Clang");
    }
}

#[test]
fn a_time_out_is_neither_a_loss_nor_a_draw() {
    let results = run(&Scenario { time_limit: 0.05, ..duel(["Warden", "Mauler"], 20) }, &Options::default()).unwrap();
    for row in rows(&results.summary) {
        assert_eq!(["wins", "losses", "draws", "timeouts"].map(|column| row[column].as_u64().unwrap()), [0, 0, 0, 20]);
        assert!(
            row["ticks_mean"] == 10.0 && row["ticks_sd"] == 0.0 && row["win_rate"] == 0.0 && row["win_share"].is_null()
        );
    }
    assert_eq!(guardbreak::study::verdict(&results), "Nobody won: 20 time-outs and 0 draws.");
}

#[test]
fn a_matrix_ranks_by_the_mean_of_its_pairs() {
    let mut scenario = duel(["Mauler:1", "Mauler:5000"], 200);
    scenario.teams.push("Mauler:150".parse().unwrap());
    let found = matrix(&scenario, &Options::default()).unwrap();
    assert_eq!(
        found.ranking.iter().map(|it| (it.team, it.rank)).collect::<Vec<_>>(),
        [(1, Some(1)), (2, Some(2)), (0, Some(3))]
    );
    let summary = rows(&found.results.summary);
    for rating in rows(&found.ratings) {
        let mean = sum(&summary, "win_share", |row| row["team"] == rating["team"]) / 2.0;
        assert!((rating["win_share"].as_f64().unwrap() - mean).abs() < 1e-12);
    }
}

#[test]
fn a_matrix_names_whom_it_leaves_out() {
    let mut scenario = Scenario { teams: Vec::new(), ..duel(["Wren", "Wren"], 2) };
    scenario.changes.push("Mauler.health=0".parse().unwrap());
    let found = matrix(&scenario, &Options::default()).unwrap();
    assert_eq!((found.ranking.len(), found.results.totals.len()), (4, 6));
    assert!(found.results.notes.iter().any(|note| note.message.starts_with("Mauler is left out")));
}

#[test]
fn a_fighter_that_nothing_can_kill_is_not_ranked_first() {
    let mut scenario = Scenario { time_limit: 30.0, ..duel(["Mauler:5", "Cutpurse:5"], 20) };
    scenario.teams.extend(["Fletcher:5", "Warden"].map(|spec| spec.parse().unwrap()));
    let changes = ["Warden.defense.all.factor=0", "Warden.offense.all.factor=0", "global.blockratio=0"];
    scenario.changes.extend(changes.map(|change| change.parse().unwrap()));
    let last = matrix(&scenario, &Options::default()).unwrap().ranking.pop().unwrap();
    assert_eq!((last.team, last.rank, last.undecided), (3, None, 1.0));
}

#[test]
fn a_fight_with_too_many_entities_stops_the_run() {
    let body = "offset 0 0\nframe none\n";
    let seed = format!("name Seed\ntype none\nanim idle\nloop 1\ndelay 2\nsubentity Seed\nspawnframe 1\n{body}{body}");
    let sower = seed.replace("name Seed\ntype none", "name Sower\ntype enemy\nhealth 9");
    let sources = vec![Source::memory("weeds", [("seed.txt", seed), ("sower.txt", sower)])];
    let error = run(&Scenario { sources, ..duel(["Sower", "Sower"], 1) }, &Options::default()).unwrap_err();
    assert!(error.cause.contains("over 1024 entities"), "{error}");
}
