//! The fights that a result folder keeps for its replay, against the folder's own tables and a trace.

use std::collections::BTreeMap;

use guardbreak::scenario::Plan;
use guardbreak::study::{Replay, film};
use guardbreak::{Answer, Options, Scenario, open, run, trace};
use serde_json::Value;

use crate::tollgate::{duel, rows, swept};

fn stored(scenario: &Scenario) -> (Answer, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    run(scenario, &Options { out: Some(folder.path().into()), ..Options::default() }).unwrap();
    let answer = open(folder.path()).unwrap();
    let fights = answer.stream("fights").unwrap().flat_map(|batch| rows(&batch.unwrap())).collect();
    (answer, fights)
}

fn table(answer: &Answer, name: &str) -> Vec<Value> {
    rows(answer.table(name).unwrap())
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[test]
fn a_folder_keeps_the_extremes_of_its_most_even_point() {
    let (answer, fights) = stored(&swept(duel(["Cutpurse", "Mauler"], 200), &["Cutpurse.health=1,50,9000"]));
    let fights = Vec::from_iter(fights.iter().filter(|fight| fight["point"] == 1));
    let picked = |word: &str| {
        let replay = table(&answer, "replays").into_iter().find(|it| it["title"].as_str().unwrap().contains(word));
        let replay = replay.unwrap();
        assert_eq!(replay["point"], 1);
        fights[number(&replay["fight"]) as usize]
    };
    let lengths = || fights.iter().map(|fight| number(&fight["ticks"]));
    assert_eq!(Some(number(&picked("shortest")["ticks"])), lengths().min());
    assert_eq!(Some(number(&picked("longest")["ticks"])), lengths().max());

    let won = |team: &'static str| fights.iter().filter(move |fight| fight["winner"] == team);
    let mut teams = [("Cutpurse", "health_left_a"), ("Mauler", "health_left_b")];
    teams.sort_by_key(|(team, _)| won(team).count());
    let [(underdog, health), (favourite, _)] = teams;
    assert_eq!(Some(number(&picked("surprising")[health])), won(underdog).map(|it| number(&it[health])).max());
    let (typical, mean) = (picked("typical"), lengths().sum::<i64>() / 200);
    assert!(typical["winner"] == favourite && (number(&typical["ticks"]) - mean).abs() < mean / 10);
}

#[test]
fn a_film_shows_what_the_trace_lists() {
    let scenario = duel(["Wren", "Warden+Fletcher"], 4);
    let plan = Plan::new(&scenario).unwrap();
    let traced = trace(&plan, 0, 3, Replay::default()).unwrap();
    let answer = film(&plan, 0, 3, Replay::default(), &Options::default()).unwrap().answer(&scenario);
    let (actors, shapes) = (table(&answer, "replay_actors"), table(&answer, "replay_shapes"));
    let names = BTreeMap::from_iter(actors.iter().map(|it| (number(&it["actor"]), it["name"].to_string())));
    let poses = table(&answer, "replay_poses").into_iter();
    let poses = BTreeMap::from_iter(poses.map(|it| ((names[&number(&it["actor"])].clone(), number(&it["tick"])), it)));
    for row in rows(&traced.timeline) {
        let (_, pose) = poses.range(..=(row["entity"].to_string(), number(&row["tick"]))).next_back().unwrap();
        if row["animation"] == "removed" {
            assert_eq!(pose["state"], "removed");
            continue;
        }
        let shape = shapes.iter().find(|it| it["shape"] == pose["shape"]).unwrap();
        assert_eq!([&shape["animation"], &shape["frame"]], [&row["animation"], &row["frame"]]);
        assert_eq!([&pose["health"], &pose["guard"]], [&row["hp"], &row["guard"]]);
        assert!(["x", "y", "z"].iter().all(|axis| pose[axis] == row[axis].as_f64().unwrap() as i64), "{row}");
    }
    let (blows, listed) = (table(&answer, "replay_blows"), rows(&traced.blows));
    assert!(listed.len() > 10 && blows.len() >= listed.len());
    for (blow, listed) in blows.iter().zip(listed) {
        assert!(listed.as_object().unwrap().iter().all(|(column, value)| blow[column] == *value));
        assert_eq!(blow["summary"].is_null(), blow["result"] == "landing", "{blow}");
    }
}

#[test]
fn a_box_is_where_the_file_puts_it() {
    let (answer, _) = stored(&duel(["Cutpurse", "Cutpurse"], 1));
    let ends = |animation: &str, kind: &str| {
        let shapes = table(&answer, "replay_shapes");
        let found = shapes.iter().find(|it| it["animation"] == animation && it["box"] == kind).unwrap();
        ["left", "right", "bottom", "top"].map(|end| number(&found[end]))
    };
    // `offset 64 120`, with `bbox 53 54 22 66` and `attack 70 66 40 14`.
    assert_eq!([ends("walk", "body"), ends("attack1", "attack")], [[-11, 11, 0, 66], [6, 46, 40, 54]]);
}

#[test]
fn a_battle_is_an_even_sample_of_dots() {
    let (answer, _) = stored(&Scenario { time_limit: 2.0, ..duel(["1500*Cutpurse", "1500*Mauler"], 1) });
    let [replay] = &table(&answer, "replays")[..] else { panic!("a battle has one replay") };
    assert!(replay["dots"] == true && replay["fighters"] == 3000 && number(&replay["stride"]) > 1);
    let poses = table(&answer, "replay_poses");
    assert!(poses.len() <= 160_000);
    let middle = (number(&replay["back"]) + number(&replay["front"])) / 2;
    let mut quarters = [0; 4];
    for pose in poses.iter().filter(|pose| pose["tick"] == 0) {
        quarters[2 * usize::from(number(&pose["actor"]) < 1500) + usize::from(number(&pose["z"]) < middle)] += 1;
    }
    assert!(quarters.iter().all(|count| (220..280).contains(count)), "{quarters:?}");
}
