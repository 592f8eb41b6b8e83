//! The program, as a user runs it.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use guardbreak::import::Source;
use guardbreak::scenario::Plan;
use guardbreak::study::TuneQuery;
use guardbreak::{Options, Scenario};
use serde_json::Value;

const GAME: &str = "datasets/tollgate";

pub fn program(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_guardbreak"));
    command.args(words).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

/// Standard output of a command that succeeds.
pub fn printed(words: &[&str]) -> String {
    let output = program(words).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(words: &[&str]) -> Value {
    serde_json::from_str(&printed(&[words, &["--format", "json"]].concat())).unwrap()
}

#[test]
fn tables_fit_100_columns() {
    let crowd = ["Wren+Cutpurse+Fletcher+Mauler", "3*Warden+2*Fletcher+Cutpurse"];
    let sweeps =
        ["--sweep", "Warden.blockodds=0,7", "--sweep", "Cutpurse.attack1.damage*=0.5,1.25", "--time-limit", "20"];
    let fighters = (1..=27).map(|health| format!("Cutpurse+Fletcher:{health}")).collect::<Vec<_>>().join(",");
    for words in [
        vec!["run", "--fights", "20"],
        vec!["run", "--source", GAME, "--team", crowd[0], "--team", crowd[1], "--fights", "20"],
        [&["run", "--source", GAME, "--team", crowd[0], "--team", crowd[1], "--fights", "20"][..], &sweeps].concat(),
        vec!["matrix", GAME, "--fights", "2", "--fighters", &fighters, "--time-limit", "20"],
        vec!["check", GAME, "--all"],
    ] {
        let text = printed(&words);
        assert!(text.lines().count() > 10 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn flags_and_a_file_give_the_same_fights() {
    let flags =
        ["--source", GAME, "--team", "Wren", "--team", "Warden+Fletcher", "--sweep", "Warden.attack1.damage=3,9"];
    let [by_flags, by_file, built_in] =
        [&flags[..], &["datasets/tollgate/tollgate.toml", flags[6], flags[7]], &flags[6..]]
            .map(|words| json(&[&["run", "--fights", "30", "--seed", "5"], words].concat()));
    assert!(by_flags["run"]["hash"] == by_file["run"]["hash"] && by_file["summary"] == built_in["summary"]);
    assert!(by_flags["run"]["fights"] == 60 && by_flags["run"]["seed"] == 5 && by_flags["run"]["order"] == "spawn");
}

#[test]
fn csv_is_the_summary() {
    let text = printed(&["run", "--example", "parry", "--fights", "5", "--format", "csv"]);
    let columns = "point,trigger.parry,team,fights,wins,losses,draws,timeouts,win_rate,win_low,win_high,win_share,\
        share_low,share_high,ticks_mean,ticks_sd,hits,blocks,knockdowns,damage,grabs,guardbreaks,";
    assert!(text.starts_with(columns) && text.lines().nth(1).unwrap().starts_with("0,0,Wren,5,"), "{text}");
    assert_eq!(text.lines().count(), 5);
}

#[test]
fn check_gives_each_model_its_role() {
    let found = json(&["check", GAME]);
    let with_role = |role: &str| found["models"].as_array().unwrap().iter().filter(|it| it["role"] == role).count();
    assert_eq!(["fighter", "projectile", "other"].map(with_role), [5, 1, 4]);
    assert!(found["notes"].as_array().unwrap().iter().all(|note| note["level"] == "info"), "{found}");
    assert_eq!(json(&["check", GAME, "--model", "fletcher"])["models"][1]["name"], "Bolt");
}

#[test]
fn what_is_not_simulated_is_marked_and_gets_no_rank() {
    let layer = tempfile::tempdir().unwrap();
    let mauler = include_str!("../../datasets/tollgate/data/chars/mauler.txt");
    let body = mauler.split("anim attack1").next().unwrap();
    let scripted = "anim attack1\n@script\ndamageentity(target, self, 50);\n@end_script\nframe none\n";
    fs::write(layer.path().join("a.txt"), mauler).unwrap();
    fs::write(layer.path().join("b.txt"), mauler.replace("name Mauler", "name Partly\ntakedamagescript gone.c"))
        .unwrap();
    fs::write(layer.path().join("c.txt"), body.replace("name Mauler", "name Hollow") + scripted).unwrap();
    let words = ["matrix", layer.path().to_str().unwrap(), "--fights", "10"];

    let found = json(&words);
    let ratings = found["ratings"].as_array().unwrap();
    assert!(ratings[..2].iter().all(|it| it["rank"].is_u64() && it["coverage"] == "partial"), "{found}");
    assert!(ratings[2]["team"] == "Hollow" && ratings[2]["rank"].is_null() && ratings[2]["win_share"].is_null());
    assert!(["Partly", "Hollow"].iter().all(|name| found["notes"].to_string().contains(name)));
    let text = printed(&words);
    assert!(text.contains("Partly~") && text.contains("Hollow?") && text.contains("%~"), "{text}");
}

#[test]
fn bad_input_gets_status_2_and_a_way_out() {
    for (words, way_out) in [
        (&["run", "--source", GAME, "--team", "Wern", "--team", "Mauler"][..], "`Wren`"),
        (&["run", "--source", GAME, "--team", "Wren"], "name two teams"),
        (&["run", "--team", "Wren", "--team", "Mauler"], "--source"),
        (&["run", GAME], "--team \"Wren\""),
        (&["run", "--example", "pary"], "`parry`"),
        (&["run", "--set", "Wren.health"], "PATH=VALUE"),
        (&["run", "--fights", "0"], "from 1"),
        (&["run", "--threads", "0"], "from 1"),
        (&["run", "--time-limit", "nan"], "seconds"),
        (&["run", "--simd", "mmx"], "portable"),
        (&["run", "--record", "events"], "--out"),
        (&["matrix", GAME, "--fighters", "Wren"], "two fighters"),
        (&["matrix", "datasets/longshot"], "`guardbreak run` fires them"),
        (&["sensitivity", "--example", "parry", "--precision", "0"], "from 0.001"),
        (&["run", "--example", "flights", "--record", "timeline"], "no fights to record"),
        (&["compare", GAME, "--record", "timeline"], "--record"),
        (&["exploits", GAME, "--record", "timeline"], "--record"),
        (&["levels", GAME, "--record", "timeline"], "--record"),
        (&["sensitivity", "--example", "parry", "--record", "timeline"], "--record"),
        (&["tune", "--example", "parry", "--record", "timeline"], "--record"),
    ] {
        let output = program(words).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(way_out), "{message}");
    }
}

#[test]
fn a_trace_lists_the_same_whatever_else_it_keeps() {
    let words = ["trace", GAME, "--team", "Wren+Fletcher", "--team", "2*Mauler", "--time-limit", "20"];
    let teams = [words[3], words[5]].map(|team| team.parse().unwrap()).into();
    let scenario = Scenario { sources: vec![Source::path(GAME)], teams, time_limit: 20.0, ..Scenario::default() };
    let whole = guardbreak::trace(&Plan::new(&scenario).unwrap(), 0, 0, Default::default()).unwrap();
    for (flag, table) in [("--unswept", &whole.timeline), ("--blows", &whole.blows), ("--locks", &whole.locks)] {
        let mut csv = Vec::new();
        guardbreak::output::write_csv(table, &mut csv).unwrap();
        assert!(table.num_rows() > 1 && printed(&[&words[..], &[flag]].concat()).as_bytes() == csv, "{flag}");
    }
}

#[test]
fn each_study_looks_at_its_folder_before_it_plays() {
    let (file, stop) = (tempfile::NamedTempFile::new().unwrap(), AtomicBool::new(true));
    let options = Options { out: Some(file.path().to_owned()), stop: Some(&stop), ..Options::default() };
    let [game, flights] = ["tollgate", "flights"].map(|name| Scenario::example(name).unwrap().unswept());
    let tuning = TuneQuery { vary: vec!["Wren.health=1..9".parse().unwrap()], targets: Vec::new() };
    for error in [
        guardbreak::compare(&game.clone().into(), &game.clone().into(), &Default::default(), &options).err(),
        guardbreak::exploits(&game, &Default::default(), &options).err(),
        guardbreak::flights(&flights, &options).err(),
        guardbreak::levels(&game, &Default::default(), &options).err(),
        guardbreak::sensitivity(&game, &Default::default(), &options).err(),
        guardbreak::tune(&game, &tuning, &options).err(),
    ] {
        let error = error.unwrap().to_string();
        assert!(error.contains(file.path().file_name().unwrap().to_str().unwrap()), "{error}");
    }
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    for format in ["table", "csv", "json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = program(&["run", "--fights", "1", "--sweep", "Wren.health=1..40", "--format", format]);
        let status = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert!(status.unwrap().success(), "{format}");
    }
}

#[test]
fn a_game_in_place_of_a_scenario_is_played_or_says_what_to_type() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |file: &str| {
        let output = program(&["run", file]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    for format in ["toml", "csv", "xlsx"] {
        let into = folder.path().join(format).display().to_string();
        printed(&["init", "--as", format, "--into", &into]);
        let roster = format!("{into}/roster.{format}");
        let message = refusal(&roster);
        assert!(message.contains("a roster, not a scenario") && message.contains("--team \"Knight\""), "{message}");
        let teams = ["--team", "Knight", "--team", "Rogue", "--fights", "20"];
        let [bare, flagged] =
            [&["run", &roster][..], &["run", "--source", &roster]].map(|it| json(&[it, &teams].concat()));
        assert_eq!(bare["summary"], flagged["summary"]);
    }
    let (empty, mut book) = (folder.path().join("empty.xlsx"), rust_xlsxwriter::Workbook::new());
    book.add_worksheet();
    book.save(&empty).unwrap();
    let message = refusal(empty.to_str().unwrap());
    assert!(message.contains("empty.xlsx") && !message.contains("teams"), "{message}");
}

#[test]
fn an_exported_table_of_projectiles_flies_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let exported = folder.path().join("projectiles.toml");
    fs::write(&exported, printed(&["export", "datasets/longshot"])).unwrap();
    let [original, again] = ["datasets/longshot", exported.to_str().unwrap()]
        .map(|source| json(&["run", source, "--sweep", "flight.distance=10"])["summary"].clone());
    assert_eq!(original.as_array().unwrap().len(), 5 * 3);
    assert_eq!(original, again);
}
