//! Files as users stored them in format version 1, which every later release must open whole. They are never edited.

use std::fs;
use std::path::{Path, PathBuf};

use guardbreak::import::{Source, load};
use guardbreak::scenario::Plan;
use guardbreak::study::Replay;
use guardbreak::{Scenario, open, report, trace};
use serde_json::{Value, json};

use crate::faults::{Desk, files_in};
use crate::folders::read_back;
use crate::openbor_support::animation;
use crate::tollgate::rows;

/// What wrote `whole`, and with `--shard` the two halves. Killed after its first checkpoint, it left `killed`.
const RUN: &str = "run every-key.toml --record fighters,events,incidents,timeline";

fn stored(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored/version-1").join(file)
}

fn copy() -> Desk {
    Desk::with(files_in(&stored("")))
}

fn toml(text: &str) -> Value {
    json!(text.parse::<toml::Table>().unwrap())
}

/// Each value that is `written` is in what was `read`, at the same place.
#[track_caller]
fn assert_holds(read: &Value, written: &Value, place: &str) {
    match written {
        Value::Object(table) => {
            assert!(read.is_object(), "{place}");
            table.iter().for_each(|(key, it)| assert_holds(&read[key], it, &format!("{place}.{key}")));
        }
        Value::Array(list) => {
            assert_eq!(read.as_array().map(Vec::len), Some(list.len()), "{place}");
            list.iter().enumerate().for_each(|(at, it)| assert_holds(&read[at], it, &format!("{place}.{at}")));
        }
        Value::Number(number) => assert_eq!(read.as_f64(), number.as_f64(), "{place}"),
        _ => assert_eq!(read, written, "{place}"),
    }
}

#[test]
fn a_scenario_gives_every_value_that_it_holds() {
    for file in ["every-key.toml", "other-keys.toml"] {
        let scenario = Scenario::open(stored(file)).unwrap();
        let mut read = json!(scenario);
        read["version"] = 1.into();
        read["sources"] = scenario.sources.iter().map(Source::file_name).collect();
        read["engine"] = json!(scenario.engine.map(|engine| engine.to_string()));
        // The short forms, written out.
        let text = (fs::read_to_string(stored(file)).unwrap())
            .replace(r#""Tank:90""#, r#"{ model = "Tank", health = 90 }"#)
            .replace(r#""2*Lancer""#, r#"{ model = "Lancer", count = 2 }"#)
            .replace(r#""2*Slinger""#, r#"{ model = "Slinger", count = 2 }"#)
            .replace(r#"path = "Tank.guns.primary.damage""#, r#"paths = ["Tank.guns.primary.damage"]"#)
            .replace(r#"path = "Knight.guard.threshold""#, r#"paths = ["Knight.guard.threshold"]"#);
        assert_holds(&read, &toml(&text), file);
        assert_eq!(Plan::new(&scenario).unwrap().points(), 4);
    }
}

#[test]
fn frame_data_gives_every_value_from_toml_csv_and_xlsx() {
    let written = toml(&fs::read_to_string(stored("roster.toml")).unwrap());
    let games = [&["roster.toml"][..], &["fighters.csv", "moves.csv"], &["roster.xlsx"]]
        .map(|files| load(&Vec::from_iter(files.iter().map(|file| Source::path(stored(file)))), None).unwrap());
    let mut values = Vec::new();
    for (name, fighter) in written["fighter"].as_object().unwrap() {
        let moves = fighter["moves"].as_object().unwrap().iter().map(|(it, keys)| (format!("{name}.{it}"), keys));
        for (owner, keys) in moves.chain([(name.clone(), fighter)]) {
            let keys = keys.as_object().unwrap().iter().filter(|(key, _)| !["moves", "projectile"].contains(&&***key));
            values.extend(keys.map(|(key, value)| (format!("{owner}.{key}"), value)));
        }
    }
    assert_eq!(values.len(), 43);
    for game in &games {
        for (path, value) in &values {
            let share = || Some(value.as_str()?.strip_suffix('%')?.parse::<f64>().ok()? / 100.0);
            let expected = value.as_f64().or(value.as_bool().map(f64::from)).or_else(share).unwrap();
            let read = game.get(&game.parameter(path).unwrap())[0].value;
            assert!((read - expected).abs() < 1e-6, "{path} is {read}");
        }
        assert!(animation(game, "Slinger", "stone").launch.is_some());
        assert!(game.rules() == games[0].rules() && game.screen().unwrap()[0] == 440);
    }
}

/// Its frame data is turned into animations. The fights of `whole` hold that part.
#[test]
fn the_long_form_gives_every_value_that_it_holds() {
    fn check(game: &guardbreak::roster::Roster, exported: &Value, written: &Value, path: &str) {
        match (written, exported) {
            (Value::Object(table), Value::Object(_)) => {
                let frame_data = ["moves", "block_chance", "guard_points"];
                let long = table.iter().filter(|(key, _)| !frame_data.contains(&key.as_str()));
                long.for_each(|(key, it)| {
                    check(game, &exported[key], it, format!("{path}.{key}").trim_start_matches('.'))
                });
            }
            (Value::Array(list), Value::Array(_)) => {
                list.iter().enumerate().for_each(|(at, it)| check(game, &exported[at], it, &format!("{path}.{at}")));
            }
            // An export leaves out what is as by default.
            (_, Value::Null) if path.ends_with(".anim") => {
                let cannon = game.find_anim(game.find("Tank").unwrap(), written.as_str().unwrap());
                assert_eq!(cannon, Ok(guardbreak::kernels::model::Anim::Attack(1)));
            }
            (_, Value::Null) => {
                let parameter = game.parameter(path.trim_start_matches("fighter.").trim_start_matches("projectile."));
                let read = game.get(&parameter.unwrap())[0].value;
                let expected = written.as_f64().or(written.as_bool().map(f64::from)).unwrap_or(f64::INFINITY);
                assert!(read == expected || (read - expected).abs() < 1e-6, "{path} is {read}");
            }
            _ => assert_holds(exported, written, path),
        }
    }
    let scenario = Scenario { sources: vec![Source::path(stored("long-form.toml"))], ..Scenario::default() };
    let mut written = toml(&fs::read_to_string(stored("long-form.toml")).unwrap());
    written.as_object_mut().unwrap().remove("frame_rate");
    check(&scenario.load().unwrap(), &toml(&guardbreak::export(&scenario).unwrap()), &written, "");
}

/// The rows of each table of a folder, and its hash.
fn told(folder: &Path) -> Value {
    let answer = open(folder).unwrap();
    let mut told = json!({ "hash": answer.about["run"]["hash"] });
    let names =
        answer.tables.iter().map(|(name, _)| name.as_str()).chain(["fights", "fighters", "events", "incidents"]);
    for name in names {
        told[name] = answer.stream(name).unwrap().flat_map(|batch| rows(&batch.unwrap())).collect();
    }
    told
}

#[test]
fn a_result_gives_every_row_and_fact_that_it_holds() {
    let (answer, told) = (open(stored("whole")).unwrap(), told(&stored("whole")));
    let mut manifest: Value = serde_json::from_slice(&fs::read(stored("whole/manifest.json")).unwrap()).unwrap();
    let tables = manifest["files"].as_array().unwrap().iter().filter_map(|it| it.as_str()?.strip_suffix(".parquet"));
    assert_eq!(tables.clone().count(), 18);
    for file in tables {
        let written = read_back(&stored(&format!("whole/{file}.parquet")));
        assert!(told[file.split('/').next().unwrap()] == json!(written), "{file}");
    }
    let mut read = json!(answer);
    read["command"] = answer.command.into();
    read["tables"] =
        answer.tables.iter().map(|it| it.0.clone()).filter(|it| !["moves", "effects"].contains(&&**it)).collect();
    read.as_object_mut().unwrap().extend(answer.about);
    manifest.as_object_mut().unwrap().retain(|key, _| !["format", "version", "files", "checksums"].contains(&&**key));
    assert_holds(&read, &manifest, "manifest");

    let desk = copy();
    assert!(fs::read_to_string(report(desk.at("whole")).unwrap()).unwrap().contains("Does every key still count?"));
    assert!(desk.done("compare whole whole").contains("8 pairs"));
}

/// When this fails because a rule or a sealed type was changed on purpose, see `ALIKE` in `src/study/batch/seal.rs`.
#[test]
fn shards_merge_and_runs_go_on_to_the_unbroken_result() {
    let (desk, whole) = (copy(), told(&stored("whole")));
    assert!(desk.done(&format!("{RUN} --out killed --resume")).contains("went on from 8 fights"));
    desk.done(&format!("{RUN} --out again"));
    desk.done(&format!("{RUN} --out whole --resume --fights 3"));
    desk.done(&format!("{RUN} --out longer --fights 3"));
    let [added, longer] = ["whole", "longer"].map(|folder| told(&desk.at(folder)));
    assert!(["hash", "summary", "moves", "mechanisms", "budget", "timeline"].iter().all(|it| added[it] == longer[it]));
    fs::remove_file(desk.at("long-form.toml")).unwrap();
    desk.done("merge shard-2 shard-1 --out merged");
    for folder in ["killed", "again", "merged"] {
        assert_holds(&told(&desk.at(folder)), &whole, folder);
    }
}

#[test]
fn a_result_of_a_release_with_other_rules_opens_but_is_not_added_to() {
    let desk = copy();
    // The sums start with the release: a length, a checksum, and then the text after its own length.
    let (mut sums, release) = (fs::read(desk.at("whole/sums.bin")).unwrap(), b"\x059.9.9");
    sums.splice(8..22, xxhash_rust::xxh3::xxh3_64(release).to_le_bytes().into_iter().chain(*release));
    fs::write(desk.at("whole/sums.bin"), sums).unwrap();
    desk.refuses(&format!("{RUN} --out whole --resume --fights 3"), "guardbreak 9.9.9 made this");
    assert!(told(&desk.at("whole")) == told(&stored("whole")));
}

#[test]
fn every_reader_refuses_a_newer_result_and_no_writer_touches_it() {
    let desk = copy();
    for folder in ["whole", "shard-1"] {
        desk.edit(&format!("{folder}/manifest.json"), |it| (it["version"], it["files"]) = (2.into(), json!({})));
    }
    for line in [
        "report whole",
        "trace whole --fight 0",
        "compare whole every-key.toml",
        "compare every-key.toml whole",
        "merge shard-1 shard-2 --out merged",
        "merge shard-2 shard-1 --out merged",
        &format!("{RUN} --out whole"),
        &format!("{RUN} --out whole --resume"),
        "moves roster.toml --out whole",
    ] {
        desk.refuses(line, "a newer guardbreak wrote this result, in format version 2");
    }
    assert!(open(desk.at("whole")).unwrap_err().help.unwrap().contains("install a newer one"));
}

fn first_result() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored/result-1")
}

#[test]
fn each_fight_of_the_first_result_is_traced_as_it_was_played() {
    let (scenario, game) = Scenario::of_result(&first_result(), Vec::new()).unwrap();
    let (plan, stored) = (Plan::on(game, &scenario).unwrap(), open(first_result()).unwrap());
    let fights = Vec::from_iter(stored.stream("fights").unwrap().flat_map(|batch| rows(&batch.unwrap())));
    assert_eq!((fights.len(), rows(stored.table("summary").unwrap()).len()), (32, 16));
    for row in fights.iter().step_by(5) {
        let [point, fight] = ["point", "fight"].map(|column| row[column].as_u64().unwrap());
        let outcome = trace(&plan, point, fight, Replay::default()).unwrap().outcome.unwrap();
        assert!(row["ticks"] == outcome.ticks && row["damage_a"] == outcome.teams[0].damage, "{row}");
    }
}

#[test]
fn the_first_result_gets_a_report() {
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir(copy.path().join("fights")).unwrap();
    for file in ["manifest.json", "summary.parquet", "moves.parquet", "effects.parquet", "fights/part-00000.parquet"] {
        fs::copy(first_result().join(file), copy.path().join(file)).unwrap();
    }
    assert!(fs::read_to_string(report(copy.path()).unwrap()).unwrap().contains("Warden.attack1.damage"));
}
