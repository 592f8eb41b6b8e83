//! No path in a mod or an archive reads a file outside it.

use std::path::Path;

use guardbreak::import::{Source, load};
use guardbreak::study::LevelsQuery;
use guardbreak::{Options, Scenario};

use super::write;
use super::writers::pak;
use crate::openbor_support::{FIGHTER, assert_has, notes};

/// Whoever reads this as a model, a script or a level remarks on it.
const OUTSIDE: &str = "secret(); void main() { secret(); }\n";

fn ways_out(root: &Path) -> Vec<String> {
    let absolute = root.join("outside.txt").display().to_string();
    let relative = ["../outside.txt", "..\\outside.txt", "data/../../outside.txt", "\"../outside.txt\""];
    let rooted = ["/outside.txt", "\\outside.txt", "C:outside.txt", "C:\\outside.txt"];
    let linked = ["data/file.txt", "data/folder/outside.txt", "data/folder/mod/../../outside.txt"];
    let fixed = relative.into_iter().chain(rooted).chain(linked).map(String::from);
    fixed.chain([absolute.replace('/', "\\"), absolute]).collect()
}

/// What `check` and `levels` say of a mod that uses a path in every place that takes one.
fn said_of(root: &Path, path: &str, packed: bool) -> String {
    let files = [
        ("data/models.txt", format!("load hero data/hero.txt\nload a {path}\nload b data/b.txt\nload c data/c.txt")),
        ("data/hero.txt", format!("{FIGHTER}type player\nweapons a\n")),
        ("data/b.txt", format!("@include {path}")),
        ("data/c.txt", format!("script {path}\nupdatescript data/c.c\n{FIGHTER}")),
        ("data/c.c", format!("#import {0:?}\n#include {0:?}\n", path.trim_matches('"'))),
        ("data/levels.txt", format!("set A\nfile data/level.txt\nfile {path}")),
        ("data/level.txt", format!("levelscript {path}\nspawn c\nspawnscript {path}\ncoords 200 200\nat 0")),
    ];
    let game = if packed { "mod/mod.pak" } else { "mod" };
    if packed {
        write(root, game, pak(0, &files.each_ref().map(|(name, text)| (*name, text.as_str()))));
    } else {
        files.iter().for_each(|(name, text)| write(&root.join(game), name, text));
    }
    let sources = vec![Source::path(root.join(game))];
    let checked = notes(&load(&sources, None).unwrap());
    let scenario = Scenario { sources, fights: Some(2), time_limit: 1.0, ..Scenario::default() };
    let query = LevelsQuery { hero: Some("hero@masher".into()), levels: vec![path.into()], ..LevelsQuery::default() };
    let levels = guardbreak::levels(&scenario, &query, &Options::default());
    format!("{checked}{:?}", levels.map(|it| (it.notes, it.left_out)))
}

#[test]
fn no_model_include_script_or_level_is_read_from_outside() {
    for packed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        write(root, "outside.txt", OUTSIDE);
        write(root, "mod/data/inside.txt", OUTSIDE);
        #[cfg(unix)]
        for (link, target) in [("file.txt", "../../outside.txt"), ("folder", "../.."), ("own.txt", "inside.txt")] {
            std::os::unix::fs::symlink(target, root.join("mod/data").join(link)).unwrap();
        }
        assert_has(said_of(root, if cfg!(unix) { "data/own.txt" } else { "data/inside.txt" }, packed), "secret");
        for path in ways_out(root) {
            let said = said_of(root, &path, packed);
            assert!(!said.contains("secret") && said.contains("is not in the mod"), "{path}: {said}");
        }
    }
}

#[test]
fn a_member_of_an_archive_cannot_be_named_out_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let list = "load a ../a.txt\nload b /b.txt\nload c C:/c.txt";
    let files = [("data/models.txt", list), ("../a.txt", FIGHTER), ("/b.txt", FIGHTER), ("C:/c.txt", FIGHTER)];
    write(folder.path(), "mod.pak", pak(0, &files));
    assert_eq!(load(&[Source::path(folder.path().join("mod.pak"))], None).unwrap().models().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_link_out_of_a_folder_of_rules_or_tables_is_read_only_if_it_is_named() {
    for (name, text) in [("rules.ini", "[VehicleTypes]\n1=CAR"), ("PRJ_base.csv", "ID,InitialSpeed\n1,5")] {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path().join("mod");
        write(folder.path(), "outside", text);
        std::fs::create_dir(&game).unwrap();
        std::os::unix::fs::symlink("../outside", game.join(name)).unwrap();
        assert_has(super::refusal(Source::path(&game)), "a link to a file outside");
        assert_eq!(load(&[Source::path(game.join(name))], None).unwrap().models().count(), 1);
    }
}
