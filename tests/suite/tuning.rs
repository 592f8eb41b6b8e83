//! `tune` finds the smallest change where that is known, says when there is none, and leaves the user's files alone.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use guardbreak::import::Source;
use guardbreak::sim::Machine;
use guardbreak::study::{Aim, Reached, TuneQuery, Tuning, win_share};
use guardbreak::{Options, Result, Scenario};

use crate::commands::{printed, program};
use crate::openbor_support::assert_has;
use crate::patches::write;

/// Fighters that differ only in health. Each blow takes 10, so two are even just when they stand as many blows.
fn roster(healths: &[u32]) -> String {
    let fighter = |(name, health)| {
        format!(
            "[fighter.{name}]\nhealth = {health}\nmoves.jab = {{ startup = 4, recovery = 8, damage = 10, hitstun = 1 }}\n"
        )
    };
    "frame_rate = 60\narena = { line = true, starts = [130, 190] }\n".to_owned()
        + &String::from_iter(('A'..).zip(healths).map(fighter))
}

fn scenario(healths: &[u32]) -> Scenario {
    Scenario { sources: vec![Source::file("roster.toml", roster(healths))], fights: Some(1000), ..Scenario::default() }
}

fn query(vary: &[&str], targets: &[&str]) -> Result<TuneQuery> {
    let vary = vary.iter().map(|text| text.parse()).collect::<Result<_>>()?;
    Ok(TuneQuery { vary, targets: targets.iter().map(|text| text.parse()).collect::<Result<_>>()? })
}

fn tune(scenario: &Scenario, vary: &[&str], targets: &[&str]) -> Result<Tuning> {
    guardbreak::tune(scenario, &query(vary, targets)?, &Options::default())
}

fn chosen(tuning: &Tuning) -> Vec<(&str, f64)> {
    tuning.edits.iter().map(|edit| (edit.path.as_str(), edit.new)).collect()
}

#[test]
fn the_smallest_change_is_the_near_edge_of_a_step() {
    let game = scenario(&[20, 40]);
    assert_eq!(chosen(&tune(&game, &["A.health=0..70"], &["win_share=42..58%"]).unwrap()), [("A.health", 31.0)]);
    assert_eq!(chosen(&tune(&game, &["B.health=5..5000"], &["win_share=42..58%"]).unwrap()), [("B.health", 20.0)]);
    let even = tune(&scenario(&[38, 40]), &["A.health=1..70"], &["win_share=42..58%"]).unwrap();
    assert!(even.changes.is_empty() && even.reached() == Reached::Met);
    assert_has(&even.findings()[0], "No change is needed");
}

#[test]
fn of_several_numbers_only_the_cheapest_moves() {
    // A stands a fourth blow at 31, which is 3% more. B's health would have to fall by 25%, or its damage by 10%.
    let vary = ["A.health=10..90", "B.health=10..90", "B.jab.damage=5..20"];
    assert_eq!(chosen(&tune(&scenario(&[30, 40]), &vary, &["win_share=42..58%"]).unwrap()), [("A.health", 31.0)]);
}

#[test]
fn a_whole_roster_is_brought_to_even() {
    let tuning = tune(&scenario(&[20, 40, 35, 60]), &["each.health*=0.4..2.5"], &["win_share=40..60%"]).unwrap();
    assert_eq!((tuning.goals.len(), tuning.reached()), (6, Reached::Met));
    // Four blows each costs 0.55 + 0.33, three cost 0.05 + 0.25 + 0.14 + 0.5, and five or two far more.
    let roster = tuning.scenario_after().load().unwrap();
    let blows = Vec::from_iter(roster.fighters().iter().map(|id| (roster.model(*id).health + 9) / 10));
    assert!(blows == [4; 4] || blows == [3; 4], "{:?}", chosen(&tuning));
}

#[test]
fn a_length_and_a_share_are_reached_together() {
    let mut known = scenario(&[60, 60]);
    known.teams = vec!["A".parse().unwrap(), "B".parse().unwrap()];
    let totals = guardbreak::run(&known, &Options::default()).unwrap().totals[0];
    let length = format!("ticks_mean={0}+-{1}", totals.mean(totals.ticks), 0.05 * totals.mean(totals.ticks));
    let tuning = tune(&scenario(&[20, 30]), &["each.health=10..100"], &["win_share=42..58%", &length]).unwrap();
    assert!(chosen(&tuning).iter().all(|(_, health)| (51.0..=60.0).contains(health)), "{:?}", chosen(&tuning));
    assert_eq!((tuning.edits.len(), tuning.reached()), (2, Reached::Met));
}

#[test]
fn a_target_out_of_reach_is_called_so_with_the_nearest() {
    let tuning = tune(&scenario(&[10, 40]), &["A.health=5..25"], &[]).unwrap();
    assert_eq!(tuning.reached(), Reached::Missed);
    assert_has(tuning.findings().join(" "), "out of reach");
    assert!(matches!(chosen(&tuning)[..], [("A.health", 21.0..=25.0)]), "{:?}", chosen(&tuning));
}

#[test]
fn a_step_over_the_target_is_named() {
    let tuning = tune(&scenario(&[20, 40]), &["A.health=20,50,60"], &["win_share=45..55%"]).unwrap();
    assert_eq!(tuning.jump.map(|ends| ends.map(|end| end.0)), Some([20.0, 50.0]));
    assert_has(tuning.findings().join(" "), "jumps over the target");
}

#[test]
fn a_bit_mask_is_tried_once_for_each_chance() {
    let mut game = Scenario::example("tollgate").unwrap();
    game.fights = Some(64);
    let tuning = tune(&game, &["Warden.blockodds=0..255"], &["win_share=0.3..0.7"]).unwrap();
    assert_eq!(tuning.candidates.num_rows(), 9);
}

#[test]
fn threads_change_nothing_and_a_stop_is_heeded() {
    let (game, query) = (scenario(&[20, 40]), query(&["each.health=10..60"], &["win_share=30..70%"]).unwrap());
    let game = Scenario { fights: Some(200), ..game };
    let on = |threads| Options { machine: Machine { threads, ..Machine::default() }, ..Options::default() };
    let [one, three] = [1, 3].map(|threads| guardbreak::tune(&game, &query, &on(threads)).unwrap());
    assert_eq!((one.answer().tables, one.run.hash), (three.answer().tables, three.run.hash));
    let stop = AtomicBool::new(true);
    assert!(guardbreak::tune(&game, &query, &Options { stop: Some(&stop), ..on(1) }).unwrap_err().is_stopped());
}

#[test]
fn targets_are_read_as_people_write_them_and_bad_questions_get_a_way_out() {
    for text in ["win_share=0.5", "Win_Share = 50%", "*.win_share=49..51%", "win_share=0.51..0.49", "win_share=50%+-1"]
    {
        assert_eq!(text.parse::<Aim>().unwrap().to_string(), "win_share=0.49..0.51");
    }
    assert_eq!("Mr.Big.length=20".parse::<Aim>().unwrap().to_string(), "Mr.Big.seconds=19.6..20.4");
    for (vary, target, part) in [
        ("A.health=1..9", "win_share=50", "write 0.5, or 50%"),
        ("A.health=1..9", "winshare=0.5", "one of win_share"),
        ("A.health=1..9", "Z.win_share=0.5", "no team is called `Z`"),
        ("A.health=1..9", "win_share=0.7", "name the team"),
        ("A.health=1..9", "seconds=nan", "cannot be `nan`"),
        ("A.helth=1..9", "win_share=0.5", "`A.health`"),
        ("each.helth=1..9", "win_share=0.5", "`A.health`"),
        ("A.health=1.2..1.8", "win_share=0.5", "whole numbers"),
        ("A.health*=1..1e300", "win_share=0.5", "narrower"),
        ("A.block_chance=0..50", "win_share=0.5", "0.25 is 25%"),
        ("A.block_chance*=0.5..2", "win_share=0.5", "can change nothing"),
        ("A.jab.reach=1..9", "win_share=0.5", "its reach is only"),
        ("A.health,a.HEALTH=1..9", "win_share=0.5", "twice"),
    ] {
        assert_has(tune(&scenario(&[20, 30, 40]), &[vary], &[target]).unwrap_err(), part);
    }
}

#[test]
fn the_tuned_scenario_plays_the_confirmed_fights_whatever_the_scenario_sets() {
    for (set, vary) in [
        ("A.health=10", "A.health=31,32"),
        ("A.health=10", "A.health*=3.5,4"),
        ("*.health*=2", "A.health*=1.9,2"),
        ("*.health*=2", "A.health=75,80"),
        ("A.cowardice*=1", "A.cowardice*=2,3"),
    ] {
        let game = Scenario { changes: vec![set.parse().unwrap()], fights: Some(40), ..scenario(&[20, 40]) };
        let tuning = tune(&game, &[vary], &[]).unwrap();
        let again = guardbreak::run(&tuning.scenario_after(), &Options::default()).unwrap().totals[0];
        assert_eq!((again.teams, again.ticks), (tuning.goals[0].totals.teams, tuning.goals[0].totals.ticks), "{vary}");
    }
}

fn stored_share(scenario: &Path) -> f64 {
    let results = guardbreak::run(&Scenario::open(scenario).unwrap(), &Options::default()).unwrap();
    win_share(&results.totals[0], 0).unwrap().value
}

#[test]
fn the_folder_plays_the_tuned_game_and_never_takes_a_file_of_the_user_s() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (|name: &str| folder.path().join(name).to_string_lossy().into_owned(), roster(&[20, 40]));
    write(folder.path(), [("roster.toml", &text), ("theirs/edited/roster.toml", &text)]);
    let tune = |source: &str, out: &str, team: &str, vary: &str| {
        let words = ["tune", &path(source), "--team", team, "--team", "B", "--vary", vary, "--out", &path(out)];
        program(&[&words[..], &["--fights", "500", "--target", "win_share=40..60%"]].concat()).output().unwrap()
    };
    // The game's own folder will do, again and again; and what the scenario sets does not hide the patch.
    for (team, vary) in [("A:10", "A.health=5..50"), ("A", "team1.health=5..50"), ("A", "A.health=5..50")] {
        let output = tune("roster.toml", "", team, vary);
        assert!(output.status.success(), "{output:?}");
        assert!((0.4..0.6).contains(&stored_share(path("tuned.toml").as_ref())), "{team} {vary}");
    }
    assert_eq!(fs::read_to_string(path("edited/roster.toml")).unwrap(), text.replace("= 20", "= 31"));
    let stored = guardbreak::open(folder.path()).unwrap();
    assert_eq!(Vec::from_iter(stored.tables.iter().map(|it| &*it.0)), ["changes", "targets", "candidates"]);
    for (source, out) in [("edited/roster.toml", ""), ("roster.toml", "theirs")] {
        let output = tune(source, out, "A", "B.health=5..50");
        assert_eq!(output.status.code(), Some(2));
        assert_has(String::from_utf8_lossy(&output.stderr), "left alone");
    }
    for name in ["roster.toml", "theirs/edited/roster.toml"] {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn the_command_that_it_prints_plays_the_fights_that_confirmed_many_teams() {
    let desk = crate::faults::Desk::with([("roster.toml", roster(&[20, 40, 30, 25]))]);
    let tune = "tune roster.toml --fighters A,B:35,C --vary each.health*=0.5..2 --fights 200 --seed 7 --out out";
    let text = desk.done(tune);
    let command = text.lines().find_map(|line| line.strip_prefix("    guardbreak ")).unwrap();
    let played: serde_json::Value = serde_json::from_str(&desk.done(&format!("{command} --format json"))).unwrap();
    let shares = played["summary"].as_array().unwrap().iter().step_by(2).map(|row| row["win_share"].clone());
    let targets = crate::tollgate::rows(guardbreak::open(desk.at("out")).unwrap().table("targets").unwrap());
    assert_eq!(Vec::from_iter(shares), Vec::from_iter(targets.iter().map(|row| row["after"].clone())));
    assert_eq!(targets.len(), 3);
}

#[test]
fn the_terminal_gives_the_line_and_ends_with_the_finding() {
    let text = printed(&["tune", "--example", "rooftop", "--fights", "200", "--target", "win_share=5..25%"]);
    assert_has(&text, "moves.csv cell C8");
    assert_has(text.rsplit("\n\n").next().unwrap(), "Anvil.haymaker.startup from 12 to");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn ralf_comes_even_with_billy_and_the_patched_mod_shows_it() {
    let Some(game) = crate::shared("corpus/openbor/beats-of-rage") else { return };
    let (out, teams) = (tempfile::tempdir().unwrap(), vec!["Ralf".parse().unwrap(), "Billy".parse().unwrap()]);
    let scenario = Scenario { sources: vec![Source::path(game)], teams, ..Scenario::default() };
    let options = Options { out: Some(out.path().to_owned()), ..Options::default() };
    let tuning =
        guardbreak::tune(&scenario, &query(&["Billy.health=50..200"], &["win_share=0.5"]).unwrap(), &options).unwrap();
    assert!(tuning.run.fights < 500_000 && tuning.reached() < Reached::Missed, "{:?}", (tuning.findings(), tuning.run));
    let patched = Scenario { seed: 77, fights: Some(40_000), ..Scenario::open(out.path().join("tuned.toml")).unwrap() };
    assert!(patched.changes.is_empty());
    let share = win_share(&guardbreak::run(&patched, &Options::default()).unwrap().totals[0], 0).unwrap();
    assert!((share.value - 0.5).abs() <= 0.01, "{share}");
}

#[test]
fn a_number_that_plays_no_part_is_said_to_change_no_fight() {
    let game = Scenario { fights: Some(16), time_limit: 20.0, ..Scenario::example("emberline").unwrap().unswept() };
    for (vary, changes_fights) in [("LANCER.Cost=100,200", false), ("LANCER.Strength=10,20", true)] {
        let query = TuneQuery { vary: vec![vary.parse().unwrap()], targets: vec!["seconds=100..200".parse().unwrap()] };
        let tuning = guardbreak::tune(&game, &query, &Default::default()).unwrap();
        assert_eq!(tuning.findings().join(" ").contains("the very same fights"), !changes_fights, "{vary}");
    }
}
