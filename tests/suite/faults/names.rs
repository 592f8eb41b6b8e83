//! Users' names stay text in terminals, pages and spreadsheets.

use std::fs;

use serde_json::Value;

use super::Desk;

/// What a terminal would obey, beside a line end.
const OBEYED: [char; 8] = ['\u{1b}', '\u{7}', '\t', '\r', '\u{7f}', '\u{9b}', '\u{202e}', '\u{2066}'];
const FIRST: &str = "=1+1\u{1b}[2J\u{7}\u{9b}0m\u{7f}</script>";
const SECOND: &str = "@x\u{202e}\u{2066}\nseed = 9\t;-1+1;";
const MOVE: &str = "+\u{1b}]0;x\u{7}\r\u{202e}";

fn desk() -> Desk {
    let [first, second, attack] =
        [FIRST, SECOND, MOVE].map(|name| Value::from(name).to_string().replace('\u{7f}', "\\u007f"));
    let fighter =
        |name| format!("[fighter.{name}]\nhealth = 30\nmoves.{attack} = {{ startup = 5, recovery = 9, damage = 9 }}\n");
    let roster = format!("rules = {first}\nnotes = [{second}]\n{}{}", fighter(&first), fighter(&second));
    let file = if cfg!(windows) { "-\u{202e}.toml" } else { "-\u{1b}[2J\u{202e}.toml" };
    let team = |model| format!("[[team]]\nname = {attack}\nmembers = [{{ model = {model} }}]\n");
    let scenario = format!(
        "question = {second}\nsources = [{}]\nfights = 4\ntime_limit = 20\n{}[[team]]\nmembers = [{{ model = {second} }}]\n",
        Value::from(file),
        team(&first),
    );
    Desk::with([(file, &roster), ("roster.toml", &roster), ("scenario.toml", &scenario)])
}

#[test]
fn no_command_lets_a_terminal_or_a_spreadsheet_obey_a_name() {
    let desk = desk();
    let tables = [
        "run scenario.toml --sweep *.health=20,30",
        "matrix roster.toml --fights 4",
        "moves roster.toml",
        "check roster.toml --all",
        "trace scenario.toml --fight 0 --time-limit 1",
        "compare scenario.toml scenario.toml --all",
        "tune scenario.toml --vary each.health=1..2",
    ];
    let formats = tables.iter().flat_map(|line| ["table", "csv", "json"].map(|it| format!("{line} --format {it}")));
    let others = ["export roster.toml", "trace scenario.toml --fight 0 --format html"].map(str::to_owned);
    for line in formats.chain(others) {
        let output = desk.command(&line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success() && !err.contains(OBEYED) && !out.contains(OBEYED), "{line}: {err:?} {out:?}");
        assert!(!out.contains("\nseed = 9") || line.starts_with("export") || line.ends_with("html"), "{line}");
        for separator in if line.ends_with("csv") { &b",;"[..] } else { &[] } {
            let mut sheet = csv::ReaderBuilder::new();
            let sheet = sheet.delimiter(*separator).has_headers(false).flexible(true).from_reader(out.as_bytes());
            for cell in sheet.into_records().flat_map(|row| Vec::from_iter(row.unwrap().iter().map(str::to_owned))) {
                let is_number = cell.split(',').next().unwrap().parse::<f64>().is_ok();
                assert!(is_number || !cell.trim_start().starts_with(['=', '+', '-', '@']), "{line}: {cell}");
            }
        }
    }
}

#[test]
fn a_wrong_word_is_repeated_as_text() {
    for line in ["\u{1b}[2J", "run --\u{202e}x", "run --fights \u{9b}0m", "run --format \u{7}"] {
        let output = desk().command(line).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains('\u{fffd}') && !said.contains(OBEYED), "{said:?}");
    }
}

#[test]
fn json_and_toml_keep_each_name_as_it_is() {
    let desk = desk();
    fs::write(desk.at("exported.toml"), desk.done("export roster.toml")).unwrap();
    desk.done("init exported.toml --into new");
    let printed: Value = serde_json::from_str(&desk.done("run new/scenario.toml --fights 2 --format json")).unwrap();
    assert!(printed["summary"][0]["team"].as_str().unwrap().starts_with(FIRST) && printed["run"]["seed"] == 1);
    let scenario = guardbreak::Scenario::open(desk.at("new/scenario.toml")).unwrap();
    assert_eq!(Vec::from_iter(scenario.teams.iter().map(|team| &team.members[0].model)), [FIRST, SECOND]);
}

#[test]
#[cfg(unix)]
fn a_patch_changes_only_the_file_of_an_odd_name() {
    let name = "a \"b\"\n+++ b\u{1b}\\.toml";
    let desk = Desk::with([(name, super::ROSTER)]);
    let tune =
        "tune --team Lancer --team Slinger --fights 20 --vary Lancer.health=1..2 --target win_share=0..0.2 --out out";
    assert!(desk.command(tune).args(["--source", name]).output().unwrap().status.success());
    let mut apply = std::process::Command::new("git");
    assert!(apply.args(["apply", "out/tune.patch"]).current_dir(desk.at("")).status().unwrap().success());
    assert!(fs::read_to_string(desk.at(name)).unwrap() == super::ROSTER.replace("health = 130", "health = 2"));
}
