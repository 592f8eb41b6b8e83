//! Wherever `--out` is aimed, and whatever paths a mod holds, the game's files stay as they are.

use std::path::Path;

use super::{Desk, ROSTER, files_in};
use crate::openbor_sources::pak;
use crate::openbor_support::FIGHTER;

const TUNE: &str = "tune --team Lancer --team Slinger --fights 20 --vary Lancer.health=1..2 --target win_share=0..0.2";

#[test]
fn a_result_beside_the_game_changes_nothing_of_it() {
    let desk = Desk::with([("roster.toml", ROSTER)]);
    let game = desk.done("export roster.toml");
    desk.done(&format!("{TUNE} --source roster.toml --out ."));
    assert!(desk.at("edited/roster.toml").exists());
    desk.done("moves roster.toml --out .");
    assert!(!desk.at("edited").exists() && desk.done("export roster.toml") == game);
}

#[test]
fn a_result_never_replaces_the_game_that_it_is_about() {
    let desk = Desk::with([("roster.toml", ROSTER)]);
    desk.done(&format!("{TUNE} --source roster.toml --out tuned"));
    for command in [
        "run tuned/tuned.toml",
        "sensitivity tuned/tuned.toml",
        "compare roster.toml tuned/edited/roster.toml",
        "matrix tuned/edited/roster.toml",
        "moves tuned/edited/roster.toml",
        "exploits tuned/edited/roster.toml",
    ] {
        desk.refuses(&format!("{command} --out tuned"), "belongs to the result that would be replaced");
    }
    let desk = Desk::with(files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets/tollgate")));
    desk.refuses("matrix . --fights 1 --out .", "the game's own folder");
    let game = desk.done("export .");
    desk.done("matrix . --fights 1 --time-limit 1 --out data/chars");
    assert!(desk.done("export .") == game);
}

#[test]
fn the_copies_of_an_archive_stay_in_their_folder() {
    let long = format!("data/{}it.txt", "a-folder-with-a-long-name/".repeat(if cfg!(windows) { 1 } else { 9 }));
    let fighter =
        format!("{FIGHTER}anim attack1\nrange 0 999\nattack -999 0 1999 9 1\nframe none\nattack 0\nframe none\n");
    for path in [&long, "data/../../up.txt", "../up.txt", "/up.txt", r"C:\up.txt", "../out/summary.parquet"] {
        let list = format!("load It {path}\n");
        let archive = pak(0, &[("data/models.txt", &list), (path, &fighter)]);
        let desk = Desk::with([("game/mod.pak", archive)]);
        let before = desk.files();
        let tune =
            "tune game/mod.pak --team It --team It --fights 4 --vary It.health=1..2 --target seconds=0..1 --out out";
        let status = desk.command(tune).output().unwrap().status.code();
        assert!(status == Some(0) || status == Some(2) && path != long, "{path}");
        assert!(path != long || desk.at(&format!("out/edited/{long}")).exists());
        assert!(desk.files().into_iter().filter(|(path, _)| !path.starts_with("out")).eq(before), "{path}");
    }
}
