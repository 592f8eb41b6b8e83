//! A patch changes the bytes of a value and no others, and the edited files are the changed game.

use std::path::Path;
use std::process::Command;

use guardbreak::Scenario;
use guardbreak::import::{Engine, Source, load};
use guardbreak::patch::{Method, Patch};
use guardbreak::roster::{Meaning, Roster};
use guardbreak::scenario::{Change, Target};

use crate::openbor_support::{FIGHTER, assert_has, source};

fn changes(texts: &[&str]) -> Vec<(Target, f64)> {
    let parsed = texts.iter().map(|text| text.parse::<Change>().unwrap());
    parsed.map(|change| (change.target, change.value.number().unwrap())).collect()
}

fn patch(source: Source, engine: Option<Engine>, texts: &[&str]) -> Patch {
    Patch::new(&[source], engine, &changes(texts), None).unwrap()
}

/// The copy of the file whose path ends so.
#[track_caller]
fn copy(patch: &Patch, name: &str) -> Vec<u8> {
    assert_eq!(patch.unwritten, []);
    patch.copies().files.into_iter().find(|(path, _)| path.ends_with(name)).unwrap().1
}

#[track_caller]
fn assert_edit(name: &str, old: &str, texts: &[&str], new: &str) {
    assert_eq!(String::from_utf8(copy(&patch(Source::file(name, old), None, texts), name)).unwrap(), new);
}

pub fn write(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) {
    for (path, bytes) in files {
        std::fs::create_dir_all(folder.join(&path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), bytes).unwrap();
    }
}

fn changed(mut roster: Roster, texts: &[&str]) -> Roster {
    for (target, value) in changes(texts) {
        let parameter = roster.parameter(&target.path).unwrap();
        if target.scales { roster.scale(&parameter, value) } else { roster.set(&parameter, value) }.unwrap();
    }
    roster
}

#[test]
fn a_model_keeps_its_spacing_and_comments_and_gets_the_lines_that_it_lacks() {
    let old = "name\tit\r\ntype enemy\r\nHEALTH\t 20  # tough\r\n\r\nanim idle\r\n\tdelay 5\r\n\tbbox 1 1 9 9\r\n\
        \tframe none\r\nanim attack1\r\n\tattack 1 2 3 4 10\r\n\tframe none\r\n\tattack 1 2 3 4 20 1\r\n\tframe none";
    let new = "name\tit\r\njumpheight\t5\r\ntype enemy\r\nHEALTH\t 35  # tough\r\nspeed\t7.5\r\n\r\nanim idle\r\n\
        \tdelay 5\r\n\tbbox 1 1 9 9\r\n\tframe none\r\nanim attack1\r\nrange -10 70\r\n\tattack 1 2 3 4 15 0 2 0 6\r\n\
        \tguardcost 3\r\n\tframe none\r\n\tattack 1 2 3 4 30 1 2 0 6\r\n\tframe none";
    let texts = [
        "it.health=35",
        "it.speed=7.5",
        "it.jumpheight=5",
        "it.attack1.damage*=1.5",
        "it.attack1.pause=6",
        "it.attack1.penetrate=2",
        "it.attack1.guardcost=3",
        "it.attack1.range.max=70",
    ];
    let patch = patch(source("", &[("it.txt", old)]), None, &texts);
    assert_eq!(String::from_utf8(copy(&patch, "it.txt")).unwrap(), new);
    let damages = patch.edits.iter().filter(|edit| edit.path == "it.attack1.damage");
    let damages = Vec::from_iter(damages.map(|edit| (edit.place.clone().unwrap().line.unwrap(), edit.old, edit.new)));
    assert_eq!(damages, [(10, 10.0, 15.0), (12, 20.0, 30.0)]);
}

#[test]
fn a_new_line_is_one_that_the_engine_knows() {
    let edited = |engine| {
        let texts = ["it.defense.burn.factor=0.5", "global.blockratio=1"];
        let patch = patch(source("", &[("it.txt", FIGHTER)]), Some(engine), &texts);
        assert!(copy(&patch, "models.txt").starts_with(b"\nblockratio 1\n"));
        String::from_utf8(copy(&patch, "it.txt")).unwrap()
    };
    assert_has(edited(Engine::V3), "health 20\ndefense burn 0.5\nanim idle");
    assert_has(edited(Engine::V4), "health 20\ndefense.factor burn 0.5\nanim idle");
}

#[test]
fn a_shared_line_changes_for_all_its_readers_or_not_at_all() {
    let game = || source("", &[("parent.txt", FIGHTER), ("child.txt", "name child\nsubclass parent\n")]);
    let own = patch(game(), None, &["child.health=9"]);
    assert_eq!(copy(&own, "child.txt"), b"name child\nsubclass parent\nhealth 9\n");
    assert_has(&patch(game(), None, &["parent.health=9"]).unwritten[0].1, "child reads the same line");
    let both = patch(game(), None, &["*.idle.delay=9"]);
    assert_eq!(copy(&both, "parent.txt"), FIGHTER.replace("delay 5", "delay 9").as_bytes());
    let parent = load(&[game()], None).unwrap().find("parent").unwrap();
    let alone = Patch::new(&[game()], None, &changes(&["parent.health=9"]), Some(&[parent])).unwrap();
    assert_eq!((alone.unwritten.len(), alone.bystanders), (0, vec!["child".to_owned()]));
}

#[test]
fn a_setting_that_no_game_has_is_named_and_the_rest_is_written() {
    let patch = patch(source("", &[("it.txt", FIGHTER)]), None, &["it.cowardice=300", "it.health=9"]);
    assert_eq!(Vec::from_iter(patch.edits.iter().map(|edit| edit.method)), [Method::Unwritten, Method::Changed]);
    assert_has(&patch.unwritten[0].1, "guardbreak's own settings");
}

/// Each tool is given a fresh mod, in which it must make the very bytes of the copy.
#[test]
fn git_and_patch_take_the_diff_in_any_encoding() {
    let text = |health: u32, comment: &str| format!("# {comment}\r\n{}", FIGHTER.replace("20", &health.to_string()));
    type Encode = fn(String) -> Vec<u8>;
    let encodings: [Encode; 5] = [
        |text| text.replace('\n', "\r\n").trim_end().into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (encode, tool) in encodings.iter().flat_map(|it| [["git", "apply"], ["patch", "-p1"]].map(|tool| (it, tool))) {
        let (folder, [old, new]) = (tempfile::tempdir().unwrap(), [20, 125].map(|it| encode(text(it, "déjà vu ÿ"))));
        let list = b"know it \"data/My Chars/it.txt\"".to_vec();
        write(folder.path(), [("data/models.txt", list), ("data/My Chars/it.txt", old)]);
        let patch = patch(Source::path(folder.path()), None, &["it.health=125"]);
        assert_eq!(copy(&patch, "edited/data/My Chars/it.txt"), new);
        write(folder.path(), [("it.patch", patch.copies().diff)]);
        let diff = std::fs::File::open(folder.path().join("it.patch")).unwrap();
        let Ok(done) = Command::new(tool[0]).arg(tool[1]).current_dir(patch.copies().root).stdin(diff).output() else {
            crate::skipped(&format!("needs {}", tool[0]));
            continue;
        };
        assert!(done.status.success(), "{tool:?}: {done:?}");
        assert_eq!(std::fs::read(folder.path().join("data/My Chars/it.txt")).unwrap(), new);
    }
}

#[test]
fn the_copies_of_any_kind_of_mod_play_as_the_changed_game() {
    let (folder, list) = (tempfile::tempdir().unwrap(), "know it data/it.txt\n");
    let pak = crate::openbor_sources::pak(0, &[("data/models.txt", list), ("data\\it.txt", FIGHTER)]);
    write(folder.path(), [("mod/data/models.txt", list), ("mod/data/it.txt", FIGHTER), ("bare/it.txt", FIGHTER)]);
    write(folder.path(), [("game/Paks/mod.pak", pak)]);
    let names = ["mod", "mod/data", "mod/data/models.txt", "bare", "bare/it.txt", "game", "game/Paks/mod.pak"];
    for name in names {
        let (source, out) = (Source::path(folder.path().join(name)), tempfile::tempdir().unwrap());
        let copies = patch(source.clone(), None, &["it.health=9"]).copies();
        assert_eq!(copies.diff.starts_with(b"--- /dev/null\n+++ b/data/it.txt\n"), name.starts_with("game"));
        write(out.path(), copies.files);
        let sources = Vec::from_iter(copies.sources.iter().map(|it| Source::path(out.path().join(it))));
        let wanted = changed(load(&[source], None).unwrap(), &["it.health=9"]);
        assert_eq!(load(&sources, None).unwrap().rules(), wanted.rules(), "{name}");
    }
}

#[test]
fn an_ini_is_edited_in_the_layer_that_decides() {
    let base = "[VehicleTypes]\n1=TANK\n[TANK]\nStrength = 400 ; thick\nSpeed=5\nPrimary=Gun\n[Gun]\nDamage=50\nWarhead=AP\n\
        [AP]\nVerses=25%, 65%,75%,100%,60%\n";
    let game = Source::memory("ts", [("rules.ini", base), ("firestrm.ini", "[TANK]\r\nSpeed=6\r\n\r\n[Other]\r\nA=1")]);
    let texts = [
        "TANK.health=450",
        "TANK.Speed=7",
        "TANK.Armor=3",
        "Gun.ROF=20",
        "AP.Verses.wood=0.8",
        "AP.Verses.light=0.125",
    ];
    let patch = patch(game, None, &texts);
    let edited = base.replace("400", "450").replace("65%,75%", "80%,0.125").replace("=AP\n", "=AP\nROF=20\n");
    assert_eq!(String::from_utf8(copy(&patch, "rules.ini")).unwrap(), edited);
    assert_eq!(copy(&patch, "firestrm.ini"), b"[TANK]\r\nSpeed=7\r\nArmor=heavy\r\n\r\n[Other]\r\nA=1");
}

#[test]
fn a_table_of_projectiles_keeps_its_separator_and_decimal_mark() {
    assert_edit(
        "PRJ_mod.csv",
        "ID;Label;InitialSpeed;Mass;Simulation\r\n7;\"a;b\"; 12,5 ;****;No\r\n8;c;3;1;No\r\n",
        &["prj.7.InitialSpeed=14.5", "prj.7.Mass=2", "prj.7.Simulation=1", "prj.8.TopSpeed=9"],
        "ID;Label;InitialSpeed;Mass;Simulation;TopSpeed\r\n7;\"a;b\"; 14,5 ;2;Yes\r\n8;c;3;1;No;9\r\n",
    );
}

#[test]
fn a_sheet_is_edited_in_its_own_units() {
    assert_edit(
        "roster.csv",
        "Fighter,HP,Block %,Move,Start-up (ms),Recovery,Damage,On hit,Reach\n\
         A,100,40,jab,100,10,4-6,KD +20,\nA,100,40,kick,200,20,\"9\",-2,70\n",
        &[
            "A.health=120",
            "A.block_chance=0.55",
            "A.jab.startup=9",
            "A.kick.startup=7",
            "A.jab.damage*=2",
            "A.kick.damage=11",
            "A.jab.on_hit=22",
            "A.kick.hitstun=25",
            "A.jab.reach=50",
            "A.kick.cooldown=30",
        ],
        "Fighter,HP,Block %,Move,Start-up (ms),Recovery,Damage,On hit,Reach,cooldown\n\
         A,120,55,jab,150,10,8-12,KD +22,50\nA,120,55,kick,7 f,20,\"11\",+3,70,30\n",
    );
}

#[test]
fn toml_keeps_its_comments_and_its_ways_of_writing() {
    assert_edit(
        "roster.toml",
        "version = 1\n[fighter.\"Sir A\"]\nhealth = 100 # stout\nblock_chance = \"40%\"\n\n\
         moves.jab = { startup = '100 ms', recovery = 9, damage = [4, 6] }\n\
         [fighter.\"Sir A\".moves.kick]\nstartup = 9\nrecovery = 9\ndamage = \"4-6\"\n",
        &[
            "Sir A.health=90",
            "Sir A.block_chance=0.25",
            "Sir A.guard.threshold=30",
            "Sir A.jab.startup=12",
            "Sir A.jab.damage*=2",
            "Sir A.jab.reach=75",
            "Sir A.kick.damage=5",
            "Sir A.kick.attack.pause=4",
            "global.block_ratio=1",
        ],
        "version = 1\nglobal.block_ratio = true\n[fighter.\"Sir A\"]\nhealth = 90 # stout\nblock_chance = \"25%\"\n\n\
         moves.jab = { startup = '200 ms', recovery = 9, damage = [8, 12], reach = 75 }\nguard.threshold = 30\n\
         [fighter.\"Sir A\".moves.kick]\nstartup = 9\nrecovery = 9\ndamage = \"5\"\nattack.pause = 4\n",
    );
}

#[test]
fn a_workbook_is_edited_in_place_and_a_formula_is_overridden_by_a_layer() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "notes").unwrap();
    let sheet = book.add_worksheet().set_name("Q&A").unwrap();
    sheet.write_row(1, 0, ["Fighter", "HP", "Speed", "Move", "Startup", "Recovery", "Damage"]).unwrap();
    sheet.write(2, 0, "A").unwrap().write(2, 1, 100).unwrap().write(2, 3, "jab").unwrap().write(2, 4, 5).unwrap();
    sheet.write(2, 5, rust_xlsxwriter::Formula::new("=2*E3").set_result("10")).unwrap().write(2, 6, "4 to 6").unwrap();
    let source = Source::file("roster.xlsx", book.save_to_buffer().unwrap());
    let texts = ["A.health=120", "A.speed=90", "A.jab.damage*=2", "A.jab.reach=75", "A.jab.recovery=12"];
    let patch = patch(source.clone(), None, &texts);
    let cells = Vec::from_iter(patch.edits.iter().map(|edit| (edit.cell.as_deref().unwrap_or(""), edit.method.name())));
    let (changed_in, last) =
        (["B3", "C3", "G3", "G3"].map(|cell| (cell, "changed")), [("", "added"), ("F3", "layered")]);
    assert_eq!(cells, [&changed_in[..], &last].concat());
    assert_eq!(copy(&patch, "layers/tuning.toml"), b"fighter.A.moves.jab.recovery = 12\n");
    let copies = ["roster.xlsx", "tuning.toml"].map(|name| Source::file(name, copy(&patch, name)));
    assert_eq!(load(&copies, None).unwrap().rules(), changed(load(&[source], None).unwrap(), &texts).rules());
    assert_eq!((patch.workbooks_with_formulas().count(), patch.copies().diff.len()), (1, 0));
}

/// Moves each `stride`th number of a game by a step, and gives those that could not be written.
fn unwritten(sources: &[Source], stride: usize) -> Vec<String> {
    let roster = load(sources, None).unwrap();
    let sound = roster.models().filter(|entry| entry.fault.is_none());
    let all = roster.global_parameters().into_iter().chain(sound.flat_map(|entry| roster.parameters(entry.id)));
    let failures = all.step_by(stride).filter_map(|parameter| {
        let old = Some(roster.get(&parameter)[0].value).filter(|it| it.is_finite()).unwrap_or(50.0);
        let step = if parameter.is_whole() || parameter.meaning() == Meaning::Choice { 1.0 } else { 0.25 };
        let new = [old + step, old - step].map(|it| (it * 4.0).round() / 4.0);
        let new = new.into_iter().find(|new| roster.clone().set(&parameter, *new).is_ok())?;
        let change = [(Target::new(parameter.path()), new)];
        let patch = Patch::new(sources, None, &change, Some(&parameter.models())).unwrap();
        patch.unwritten.first().map(|(_, why)| format!("{}={new}: {why}", parameter.path()))
    });
    failures.collect()
}

#[test]
fn the_numbers_of_every_example_can_be_written() {
    for (example, stride) in [("tollgate", 23), ("emberline", 17), ("rooftop", 17), ("longshot", 11)] {
        let mut unwritten = unwritten(&Scenario::example(example).unwrap().sources, stride);
        // It is guardbreak's own scale for the tables' metres.
        unwritten.retain(|failure| !failure.starts_with("global.pixels_per_metre"));
        assert_eq!(unwritten, [""; 0], "{example}");
    }
    assert_eq!(unwritten(&[Source::path("tests/data/rosters/everything.toml")], 19), [""; 0]);
}

#[test]
fn a_workbook_that_cannot_be_edited_gets_a_table_on_top() {
    let (source, texts) = (Source::path("tests/data/dragon_age/longshot.xls"), ["prj.4.MinSpeed=12.5", "prj.1.Mass=2"]);
    let (patch, wanted) =
        (patch(source.clone(), None, &texts), changed(load(std::slice::from_ref(&source), None).unwrap(), &texts));
    assert!(patch.edits.iter().all(|edit| edit.method == Method::Layered && edit.cell.is_some()), "{:?}", patch.edits);
    let layer = Source::file("PRJ_tuning.csv", copy(&patch, "layers/PRJ_tuning.csv"));
    assert_eq!(load(&[source, layer], None).unwrap().rules(), wanted.rules());
}
