//! The report is made from what is stored, and replaces no file but its own. `tests/report` looks at it in a browser.

use std::fs;
use std::path::Path;

use guardbreak::import::Source;
use guardbreak::output::TableFormat;
use guardbreak::report::{charts, page, plot};
use guardbreak::{Answer, Options, Scenario, matrix, open, report, run};
use serde_json::Value;

use crate::tollgate::{duel, everything, rows, swept};

fn into(folder: &Path) -> Options<'static> {
    Options { out: Some(folder.into()), ..Options::default() }
}

fn written(folder: &Path) -> String {
    fs::read_to_string(folder.join("report.html")).unwrap()
}

/// Leaves the folder as the first release wrote it: with no page, and no findings in its manifest.
fn make_old(folder: &Path) {
    let path = folder.join("manifest.json");
    let mut manifest: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    manifest.as_object_mut().unwrap().retain(|key, _| !["findings", "tables"].contains(&key.as_str()));
    manifest["files"].as_array_mut().unwrap().retain(|file| file != "report.html");
    fs::write(path, manifest.to_string()).unwrap();
    fs::remove_file(folder.join("report.html")).unwrap();
}

#[test]
fn the_same_page_is_made_again_when_the_game_has_gone() {
    let roster = "version = 1\n[fighter.Ox]\nhealth = 60\nmoves.butt = { startup = 5, recovery = 9, damage = 30 }";
    for tables in [TableFormat::Parquet, TableFormat::Ipc] {
        let (game, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (file, folder) = (game.path().join("roster.toml"), folder.path());
        fs::write(&file, roster).unwrap();
        let scenario = Scenario { sources: vec![Source::path(&file)], ..duel(["Ox", "Ox:90"], 10) };
        run(&swept(scenario, &["Ox.butt.damage=20,30"]), &Options { tables, ..into(folder) }).unwrap();
        let first = written(folder);
        assert!(first.contains("roster.toml:4"), "the line of the main move's damage");

        drop(game);
        fs::remove_file(folder.join("report.html")).unwrap();
        assert_eq!(report(folder).unwrap(), folder.join("report.html"));
        assert!(written(folder) == first);
    }
}

#[test]
fn a_folder_of_the_first_release_gets_a_page_with_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let summary = rows(&run(&duel(["Warden", "Mauler"], 40), &into(folder)).unwrap().summary);
    make_old(folder);
    report(folder).unwrap();
    let share = 100.0 * summary[0]["win_share"].as_f64().unwrap();
    assert!(written(folder).contains(&format!("<p>Warden wins {share:.1}% (")));

    // The page is now listed as ours, so the next result may replace it.
    let ranked = matrix(&duel(["Warden", "Mauler:1"], 10), &into(folder)).unwrap();
    make_old(folder);
    report(folder).unwrap();
    assert!(written(folder).contains(&format!("<p>{} ranks first", ranked.name(ranked.ranking[0].team))));
}

#[test]
fn a_page_of_the_users_own_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(&duel(["Warden", "Mauler"], 2), &into(folder)).unwrap();
    make_old(folder);
    fs::write(folder.join("report.html"), "mine").unwrap();
    assert!(report(folder).unwrap_err().cause.contains("left alone"));
    assert_eq!(written(folder), "mine");
    assert!(report(folder.join("fights")).unwrap_err().cause.contains("not a result folder"));
}

#[test]
fn a_plot_is_one_frame_with_one_chart() {
    let scenario = swept(duel(["Wren", "Warden"], 4), &["Wren.health=50,90"]);
    let (answer, folder) = (run(&scenario, &everything()).unwrap().answer(), tempfile::tempdir().unwrap());
    assert_eq!(charts(&answer).unwrap()[..5], ["sweep", "outcomes", "timeline", "lengths", "moves"]);
    for (asked, drawn) in [(None, "sweep"), (Some("Lengths"), "lengths")] {
        let frame = plot(&answer, asked).unwrap();
        assert!(frame.starts_with("<iframe ") && frame.matches('<').count() == 2);
        assert!(frame.contains(&format!("&quot;charts&quot;:[&quot;{drawn}&quot;]")));
    }
    assert!(plot(&answer, Some("swep")).unwrap_err().help.unwrap().starts_with("give one of sweep, outcomes"));

    run(&scenario, &into(folder.path())).unwrap();
    assert!(plot(&open(folder.path()).unwrap(), Some("moves")).is_ok());
}

#[test]
fn an_answer_without_charts_still_has_a_page() {
    let answer = Answer::new("check", ["All of <it> & more is `read`.".to_owned()], &[]);
    assert!(page(&answer).unwrap().contains("<p>All of &lt;it&gt; &amp; more is <code>read</code>.</p>"));
    assert!(plot(&answer, None).unwrap_err().cause.contains("no chart"));
}
