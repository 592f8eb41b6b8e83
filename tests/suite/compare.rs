//! `compare` pairs the right fights, names what was edited, and finds no change where there is none.

use std::fs;
use std::path::Path;

use guardbreak::import::Source;
use guardbreak::scenario::Plan;
use guardbreak::sim::Machine;
use guardbreak::study::{CompareQuery, Comparison, EditKind, Replay, Version, win_share};
use guardbreak::{Options, Scenario, compare, matrix, run, trace};
use serde_json::Value;
use tempfile::TempDir;

use crate::commands::{printed, program};
use crate::tollgate::{duel, rows, swept};

const MAULER: &str = "data/chars/mauler.txt";
const HAMMER: &str = "attack 78 44 58 70 22 1 0 0 14";

/// A copy of an example game, with the first of each text in a file replaced.
fn edited(game: &str, edits: &[(&str, &str, &str)]) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().flatten() {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets").join(game), folder.path());
    edits.iter().for_each(|(file, old, new)| edit(&folder, file, old, new));
    folder
}

fn edit(game: &TempDir, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(game.path().join(file)).unwrap();
    assert!(text.contains(old), "{old}");
    fs::write(game.path().join(file), text.replacen(old, new, 1)).unwrap();
}

fn line_of(path: &Path, text: &str) -> Option<u32> {
    fs::read_to_string(path).unwrap().lines().position(|line| line.contains(text)).map(|line| line as u32 + 1)
}

fn on(game: &Path, scenario: &Scenario) -> Scenario {
    Scenario { sources: vec![Source::path(game)], ..scenario.clone() }
}

fn with(scenario: &Scenario, change: &str) -> Scenario {
    let mut changed = scenario.clone();
    changed.changes.push(change.parse().unwrap());
    changed
}

fn compared(old: impl Into<Version>, new: impl Into<Version>) -> Comparison {
    compare(&old.into(), &new.into(), &CompareQuery::default(), &Options::default()).unwrap()
}

fn stored(scenario: &Scenario) -> (TempDir, Version) {
    let folder = tempfile::tempdir().unwrap();
    run(scenario, &Options { out: Some(folder.path().into()), ..Options::default() }).unwrap();
    let version = Version::open(folder.path()).unwrap();
    (folder, version)
}

/// Every fighter of a game, in fights too short to cost anything.
fn everyone(game: &Path) -> Scenario {
    on(game, &Scenario { fights: Some(2), time_limit: 8.0, ..Scenario::default() })
}

/// Each edit as `kind path old new`.
fn listed(comparison: &Comparison) -> Vec<String> {
    let values = |values: &[Option<String>; 2]| values.each_ref().map(|it| it.as_deref().unwrap_or("-")).join(" ");
    comparison.edits.iter().map(|it| format!("{} {} {}", it.kind.name(), it.path, values(&it.values))).collect()
}

#[test]
fn both_ends_of_each_difference_are_what_run_gives_at_any_thread_count() {
    let old = swept(duel(["Cutpurse", "Mauler:60"], 120), &["Cutpurse.speed=8,12"]);
    let new = with(&old, "Mauler.attack2.damage=20");
    let [one, three] = [1, 3].map(|threads| {
        let options = Options { machine: Machine { threads, ..Machine::default() }, ..Options::default() };
        compare(&old.clone().into(), &new.clone().into(), &CompareQuery::default(), &options).unwrap()
    });
    assert_eq!(one.answer().tables, three.answer().tables);
    assert_eq!(listed(&one), ["scenario set Mauler.attack2.damage 7 20"]);

    let summaries = [old, new].map(|scenario| rows(&run(&scenario, &Options::default()).unwrap().summary));
    let differences = rows(one.answer().table("differences").unwrap());
    assert_eq!(differences.len(), 2 * 17);
    for row in differences.iter().filter(|row| row["measure"] != "undecided") {
        let column = row["measure"].as_str().unwrap().replace("ticks", "ticks_mean");
        let same = |it: &&Value| it["Cutpurse.speed"] == row["Cutpurse.speed"] && it["team"] == row["team"];
        let [old, new] = summaries.each_ref().map(|summary| &summary.iter().find(same).unwrap()[&column]);
        assert!(row["old"] == *old && row["new"] == *new, "{row}");
    }
}

#[test]
fn stored_fights_compare_as_played_ones_do_even_after_an_edit_in_place() {
    let (game, copy) = (edited("tollgate", &[]), edited("tollgate", &[]));
    let scenario = on(game.path(), &swept(duel(["Cutpurse", "Mauler:60"], 70), &["Cutpurse.speed=8,12"]));
    let (_folder, old) = stored(&scenario);
    edit(&game, MAULER, "20 7 0", "20 19 0");
    let (_other, new) = stored(&Scenario { fights: Some(90), ..scenario.clone() });

    let played = compared(on(copy.path(), &scenario), scenario.clone());
    assert!(played.shifts.iter().all(|shift| shift.fights == 70 && shift.fights_changed > 0));
    let from_store = compared(old.clone(), old.replayed().unwrap());
    assert_eq!(from_store.shifts, played.shifts);
    assert!(from_store.edits.is_empty() && from_store.notes.iter().any(|note| note.message.contains("--old-source")));
    assert_eq!(compared(old.clone(), new.clone()).shifts, played.shifts);
    assert_eq!(compared(on(copy.path(), &scenario), new.clone()).shifts, played.shifts);

    let mut found_again = old;
    found_again.scenario.sources = vec![Source::path(copy.path())];
    let whole = compared(found_again, new);
    assert_eq!((&whole.edits, &whole.parting, whole.run), (&played.edits, &played.parting, None));
}

#[test]
fn shards_and_added_fights_are_paired_by_their_numbers() {
    let scenario = swept(duel(["Cutpurse:12", "Cutpurse:12"], 40), &["team1.health=12,20"]);
    let (added, _) = stored(&Scenario { fights: Some(10), ..scenario.clone() });
    run(&scenario, &Options { out: Some(added.path().into()), resume: true, ..Options::default() }).unwrap();
    let shard = tempfile::tempdir().unwrap();
    let options = Options { out: Some(shard.path().into()), shard: "2/3".parse().ok(), ..Options::default() };
    let part = run(&scenario, &options).unwrap().run.fights;
    let [added, shard] = [&added, &shard].map(|folder| Version::open(folder.path()).unwrap());
    for (old, new, pairs) in
        [(&added, scenario.clone().into(), 80), (&shard, scenario.into(), part), (&added, shard.clone(), part)]
    {
        let shifts = compared(old.clone(), new).shifts;
        assert_eq!(shifts.iter().map(|shift| shift.fights).sum::<u64>(), pairs);
        assert!(shifts.iter().all(|shift| shift.fights_changed == 0));
    }
}

#[test]
fn a_stored_matrix_is_matched_by_name_in_any_order() {
    let scenario = Scenario {
        teams: ["Cutpurse", "Mauler", "Fletcher"].map(|it| it.parse().unwrap()).into(),
        ..duel(["a", "b"], 20)
    };
    let folder = tempfile::tempdir().unwrap();
    let all = matrix(&scenario, &Options { out: Some(folder.path().into()), ..Options::default() }).unwrap();
    let turned = duel(["Fletcher", "Mauler"], 20);
    let found = compared(Version::open(folder.path()).unwrap(), turned.clone());
    let ([shift], new) = (&found.shifts[..], run(&turned, &Options::default()).unwrap()) else { panic!("{found:?}") };
    let share = shift.share().unwrap().difference;
    assert_eq!((shift.point, shift.teams[0].as_str()), (2, "Mauler"));
    assert_eq!(
        [share.old, share.new],
        [win_share(&all.results.totals[2], 0), win_share(&new.totals[0], 1)].map(|it| it.unwrap().value)
    );
    assert_eq!(shift.figure("damage").unwrap().difference.new, new.totals[0].mean(new.totals[0].teams[1].damage));
}

#[test]
fn each_edit_is_listed_once_with_its_lines() {
    let old = edited("tollgate", &[]);
    let new = edited(
        "tollgate",
        &[
            (MAULER, "health 150", "# Two lines more.\n\nhealth 170\njumpheight 6"),
            (MAULER, HAMMER, "attack 78 44 60 70 25 1 0 0 14"),
            (MAULER, "delay 18\n\tframe none", "delay 18\n\tframe none\n\tframe none"),
            ("data/models.txt", "blockratio\t1", "blockratio\t0"),
            ("data/models.txt", "load\tCutpurse\tdata/chars/cutpurse.txt", "load\tThief\tdata/chars/cutpurse.txt"),
            ("data/chars/cutpurse.txt", "name Cutpurse", "name Thief"),
        ],
    );
    let found = compared(everyone(old.path()), everyone(new.path()));
    let all = listed(&found);
    for expected in [
        "value global.blockratio 1 0",
        "value Mauler.health 150 170",
        "value Mauler.jumpheight 4 6",
        "value Mauler.attack1.damage 22 25",
        "removed Cutpurse fighter -",
        "added Thief - fighter",
    ] {
        assert!(all.contains(&expected.to_owned()), "{expected} in {all:#?}");
    }
    assert!(all.iter().any(|it| it.starts_with("value Mauler.attack1.") && it.ends_with(" 58 60")), "{all:#?}");
    assert!(all.iter().any(|it| it.starts_with("detail Mauler.attack2.frames[3] - {duration 36")), "{all:#?}");
    assert_eq!(all.len(), 8, "{all:#?}");

    let places = &found.edits.iter().find(|edit| edit.path == "Mauler.attack1.damage").unwrap().places;
    for (place, game) in places.iter().flatten().zip([&old, &new]) {
        assert_eq!(Path::new(&*place.file), game.path().join(MAULER));
        assert_eq!(place.line, line_of(&game.path().join(MAULER), "attack 78 44"));
    }
    assert!(found.edits.iter().all(|edit| edit.in_fights != matches!(edit.kind, EditKind::Added | EditKind::Removed)));
}

#[test]
fn a_roster_in_sheets_names_the_row_and_nothing_that_follows_from_it() {
    let (old, new) = (edited("rooftop", &[]), edited("rooftop", &[("moves.csv", "jab,4,2,8,42", "jab,6,2,8,42")]));
    let found = compared(everyone(&old.path().join("roster.toml")), everyone(&new.path().join("roster.toml")));
    assert_eq!(listed(&found), ["value Sparrow.jab.startup 4 6"]);
    assert_eq!(found.edits[0].places[1].as_ref().unwrap().line, line_of(&new.path().join("moves.csv"), "jab,6"));
    assert_eq!((found.shifts.len(), found.untouched), (3, 3));
}

#[test]
fn only_match_ups_that_an_edit_can_touch_are_played_and_no_other_changes() {
    // Every model's number changes too, which is no edit.
    let reordered = ("data/models.txt", "load\tFlash", "know\tBolt\tdata/chars/bolt.txt\nload\tFlash");
    let unlisted = ("data/models.txt", "cutpurse.txt\nknow\tBolt\t\tdata/chars/bolt.txt", "cutpurse.txt");
    let old = edited("tollgate", &[]);
    let new = edited("tollgate", &[unlisted, reordered, ("data/chars/bolt.txt", "speed", "speed 9\n#")]);
    let [old, new] = [&old, &new].map(|game| Version::from(everyone(game.path())));
    let few = compared(old.clone(), new.clone());
    assert!(matches!(&few.edits[..], [only] if only.path == "Bolt.speed" && only.in_fights), "{:#?}", listed(&few));
    assert!(few.untouched == 6 && few.shifts.iter().all(|shift| shift.teams.contains(&"Fletcher".to_owned())));
    let all = compare(&old, &new, &CompareQuery { all: true, ..CompareQuery::default() }, &Options::default()).unwrap();
    let changed =
        |found: &Comparison| Vec::from_iter(found.shifts.iter().filter(|it| it.fights_changed > 0).map(|it| it.point));
    assert!(all.shifts.len() == 10 && changed(&all) == changed(&few) && !changed(&few).is_empty());

    let same = compared(old.clone(), old);
    assert!(same.shifts.is_empty() && same.untouched == 10 && same.verdict().starts_with("No fight can change"));
}

#[test]
fn fights_part_where_their_traces_do() {
    let old = duel(["Wren", "Mauler"], 30);
    for (change, moments) in [("Mauler.attack1.damage=25", 2), ("Mauler.speed=7", 1)] {
        let new = with(&old, change);
        let parting = compared(old.clone(), new.clone()).parting.unwrap();
        assert_eq!(parting.moments.len(), moments);
        let traced = |scenario| trace(&Plan::new(scenario).unwrap(), 0, parting.fight, Replay::default()).unwrap();
        let [before, after] = [&old, &new].map(|scenario| rows(&traced(scenario).timeline));
        let (before, after) = before.iter().zip(&after).find(|(before, after)| before != after).unwrap();
        let first = &parting.moments[0];
        assert_eq!(before["tick"].as_i64().min(after["tick"].as_i64()), Some(first.tick.into()));
        if first.only_gauges {
            let [blow, health] = &first.splits[..] else { panic!("{first:?}") };
            assert_eq!(blow.values, ["22", "25"].map(|it| Some(format!("Mauler.attack1 knockdown for {it}"))));
            assert_eq!(health.values, [before, after].map(|row| Some(row["hp"].to_string())));
        }
    }
    let query = CompareQuery { fight: Some(3), ..CompareQuery::default() };
    let same = compare(&old.clone().into(), &old.into(), &query, &Options::default()).unwrap();
    assert!(same.verdict().starts_with("No fight changed") && same.parting.unwrap().moments.is_empty());
}

#[test]
fn a_game_against_itself_on_other_seeds_is_seldom_found_changed() {
    const REPEATS: u64 = 300;
    let mut scenario = duel(["Cutpurse:12", "Cutpurse:12"], 100);
    guardbreak::import::keep(&mut scenario.sources, None).unwrap();
    let options = Options { machine: Machine { threads: 1, ..Machine::default() }, ..Options::default() };
    let finds_a_change = |repeat: &u64| {
        let [old, new] = [0, 1].map(|side| Scenario { seed: 2 * repeat + side, ..scenario.clone() }.into());
        let found = compare(&old, &new, &CompareQuery::default(), &options).unwrap();
        assert!(found.shifts[0].winners_changed > 0);
        found.changed()
    };
    let found = (0..REPEATS).filter(finds_a_change).count() as u64;
    assert!(100 * found <= 6 * REPEATS, "{found}");
}

#[test]
fn a_precision_is_reached_with_fewer_fights_where_fewer_change() {
    let old = Scenario { fights: None, precision: Some(5.0), ..duel(["Cutpurse:12", "Cutpurse:12"], 1) };
    let [alike, apart] =
        [old.clone(), Scenario { seed: 2, ..old.clone() }].map(|new| compared(old.clone(), new).shifts.remove(0));
    let share = apart.share().unwrap().difference;
    assert!(share.high - share.low <= 0.1 && 2 * alike.fights < apart.fights, "{alike:?} {apart:?}");
}

#[test]
fn max_shift_is_a_check_and_the_table_fits() {
    let new = edited("tollgate", &[(MAULER, "health 150", "health 15")]);
    let both = ["compare", "datasets/tollgate", new.path().to_str().unwrap(), "--fights", "60"];
    let duel = [&both[..], &["--team", "Cutpurse", "--team", "Mauler", "--set", "Cutpurse.health=30"]].concat();
    let status = |more: &[&str]| program(&[&duel[..], more].concat()).output().unwrap().status.code();
    assert_eq!([&["--max-shift", "5"][..], &["--max-shift", "100"], &[]].map(status), [Some(1), Some(0), Some(0)]);
    // Fights that no longer end have no win share to shift.
    let endless =
        ["compare", "datasets/tollgate", "--new-set", "*.health=99999", "--time-limit", "40", "--max-shift", "5"];
    let teams = ["--team", "Cutpurse:9", "--team", "Mauler:9", "--fights", "40"];
    assert_eq!(program(&[&endless[..], &teams].concat()).output().unwrap().status.code(), Some(1));

    let folder = tempfile::tempdir().unwrap();
    let out = ["--out", folder.path().to_str().unwrap()];
    for words in [[&duel[..], &out].concat(), [&both[..], &["--time-limit", "20"]].concat()] {
        let text = printed(&words);
        assert!(text.lines().all(|line| line.chars().count() <= 100) && text.contains("mauler.txt:4"), "{text}");
        assert!(text.ends_with(".\n") && text.contains("win share"), "{text}");
    }
    let answer = guardbreak::open(folder.path()).unwrap();
    assert_eq!(Vec::from_iter(answer.tables.iter().map(|it| &it.0)), ["shifts", "differences", "changes", "parting"]);
}

#[test]
fn what_cannot_be_compared_is_refused_with_a_way_out() {
    let scenario = duel(["Cutpurse:9", "Mauler:9"], 2);
    let (folder, _) = stored(&scenario);
    let (result, game, file) =
        (folder.path().to_str().unwrap(), "datasets/tollgate", "datasets/tollgate/tollgate.toml");
    for (words, way_out) in [
        (&[game, "nowhere"][..], "a result folder"),
        (&[game, "datasets/rooftop/roster.toml"], "in common"),
        (&[file, result], "--sweep"),
        (&[result, result, "--seed", "7"], "leave out"),
        (&[result, "--old-set", "Mauler.speed=7"], "in its place"),
        (&[result, "--old-source", "datasets/trollford"], "as they were"),
        (&[result, "--out", result], "another folder"),
        (&[result, "--point", "9"], "`point`"),
        (&[result, "--fights", "0"], "from 1"),
        (&[game, "--max-shift", "NaN"], "from 0 to 100"),
        (&[game, "--precision", "0"], "precision"),
        (&[game, "--team", "Wren"], "two"),
    ] {
        let output = program(&[&["compare"], words].concat()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(way_out), "{words:?}: {said}");
    }
}
