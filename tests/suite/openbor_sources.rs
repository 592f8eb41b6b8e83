//! A mod reads the same however it is stored, and bad files get a message and never a panic.

use std::fs;
use std::path::Path;

use guardbreak::import::{Source, load};
use guardbreak::kernels::model::ModelId;
use guardbreak::roster::Roster;

pub use crate::bad_input::writers::pak;
use crate::openbor_support::{FIGHTER, assert_has, model, roster, source};
use crate::parameters::{BRAWLER, Random};

const LIST: &str = "know it DATA\\chars\\It.TXT\n";

fn write(root: &Path, files: &[(&str, &[u8])]) {
    for (path, bytes) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
}

fn open(path: impl AsRef<Path>) -> guardbreak::Result<Roster> {
    load(&[Source::path(path.as_ref())], None)
}

#[test]
fn a_folder_its_list_and_its_archive_give_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let packed = [("data\\Models.txt", LIST), ("data\\chars\\it.txt", FIGHTER), ("data/chars/it.txt", "health 1")];
    let files: [(&str, &[u8]); 6] = [
        ("mod/Data/MODELS.txt", LIST.as_bytes()),
        ("mod/Data/Chars/it.txt", FIGHTER.as_bytes()),
        ("mod/empty.pak", b""),
        ("narrow.pak", &pak(0, &packed)),
        ("game/Paks/wide.PAK", &pak(1, &packed)),
        ("patch/data/chars/it.txt", b"health 99"),
    ];
    write(folder.path(), &files);
    let expected = roster(None, "", &[("it.txt", FIGHTER)]);
    let hash = open(folder.path().join("mod")).unwrap().sources()[0].hash.clone();
    for path in ["mod", "mod/Data", "mod/Data/MODELS.txt", "narrow.pak", "game", "game/Paks/wide.PAK"] {
        let game = open(folder.path().join(path)).unwrap();
        assert_eq!((game.rules(), &game.sources()[0].hash), (expected.rules(), &hash), "{path}");
    }
    assert_eq!(open(folder.path().join("mod/Data/Chars/it.txt")).unwrap().rules(), expected.rules());

    let patched = load(&["narrow.pak", "patch"].map(|path| Source::path(folder.path().join(path))), None).unwrap();
    assert_eq!(model(&patched, "it").health, 99);
    write(folder.path(), &[("data/chars/it.txt", b"health 7")]);
    let mixed = open(folder.path().join("narrow.pak")).unwrap();
    assert_eq!(model(&mixed, "it").health, 7);
    assert_ne!(mixed.sources()[0].hash, hash);
    assert_has(&mixed.notes_for(&[])[1], "take the place of the archive's");
}

#[test]
fn a_damaged_archive_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, path) = (pak(0, &[("data/models.txt", LIST)]), folder.path().join("cut.pak"));
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        assert_has(open(&path).unwrap_err(), "cut.pak: ");
    }
}

#[test]
fn a_later_source_replaces_a_model_of_the_same_name() {
    let base = source(
        "blockratio 1\ncombodelay 50",
        &[("a.txt", "knife b\nanim idle\nthrowframe 0\nframe none"), ("b.txt", "health 1")],
    );
    let layer = source("combodelay 70", &[("c.txt", "health 3"), ("new.txt", "name B\nhealth 2")]);
    let game = load(&[base, layer], None).unwrap();
    assert_eq!(game.models().map(|it| game.model(it.id).health).collect::<Vec<_>>(), [0, 2, 3]);
    assert_eq!(model(&game, "a").brings().collect::<Vec<_>>(), [ModelId(1)]);
    assert_eq!((game.rules().globals.block_ratio, game.rules().globals.combo_delay), (true, 70));
}

#[test]
fn the_screen_and_the_first_stage_come_from_the_mod() {
    let stage = |video: &str, levels: &str| {
        let files = [("data/models.txt", ""), ("data/video.txt", video), ("data/levels.txt", levels)];
        let game = load(&[Source::memory("mod", files)], None).unwrap();
        (game.screen(), game.depth(), game.rules().globals.mp_from_hits)
    };
    assert_eq!(stage("video 1", ""), (Some([480, 272]), Some([182, 264]), false));
    assert_eq!(
        stage("video 400x300", "set a\ntypemp 1\nz 150 290\nfile x\nz 1 2"),
        (Some([400, 300]), Some([150, 290]), true)
    );
    assert_eq!(stage("", "set a\nz 668 792\nfile x\nset b\ntypemp 1"), (None, None, false));
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let read = |bytes: Vec<u8>| {
        let game = load(&[Source::memory("mod", [("it.txt", bytes)])], None).unwrap();
        (game.rules().clone(), game.get(&game.parameter("it.attack1.damage").unwrap()))
    };
    let wide = format!("\u{feff}{BRAWLER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        BRAWLER.replace('\n', "\r\n"),
        BRAWLER.replace('\n', "\r"),
        BRAWLER.replace('\n', " \t# note\n").replace(' ', "\t"),
        BRAWLER.to_uppercase(),
        format!("\u{feff}{}", BRAWLER.trim_end()),
    ];
    for bytes in saved.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(read(bytes), read(BRAWLER.into()));
    }
}

#[test]
fn a_broken_model_stops_only_a_fight_that_needs_it() {
    let thrower = format!("knife bad\n{FIGHTER}throwframe 0");
    for (text, message) in [
        ("\ntype enmy", "bad.txt:2: no type is called `enmy`"),
        ("subtype bikr", "help: the nearest are `biker`"),
        ("anim atack1", "help: the nearest are `attack1`"),
        ("frame none", "bad.txt:1: `frame` comes before any animation"),
        ("@cmd x", "`@cmd` comes before any animation"),
        ("com x freespecial", "`x` is neither a key"),
        ("health 1\n@script\nint i;", "bad.txt:2: this `@script` is never closed"),
        ("@include data/bad.txt", "the limits of `@include`"),
        ("@include data/gone.txt", "is not in the mod"),
        ("subclass bad", "the limit of `subclass`"),
        ("collision.index 16", "the limit is 16 boxes"),
        (&format!("anim idle\n{}", "frame none\n".repeat(4001)), "bad.txt:4002: the limit is 4000 frames"),
        (&" ".repeat(17 << 20), "larger than 16 MB"),
    ] {
        let game = roster(None, "", &[("bad.txt", text), ("good.txt", FIGHTER), ("thrower.txt", &thrower)]);
        assert_has(game.require(ModelId(0)).unwrap_err(), message);
        assert_eq!(game.require(ModelId(1)), Ok(()));
        assert_has(game.require(ModelId(2)).unwrap_err(), "thrower needs it");
    }
    let game = roster(None, "", &[("prop.txt", "type enemy\nname pr\u{1b}op")]);
    assert_has(game.require(ModelId(0)).unwrap_err(), "pr\u{fffd}op cannot fight: it has no `idle`");
    assert_has(open("no such mod").unwrap_err(), "no such mod: cannot be opened");
}

#[test]
fn scrambled_files_give_no_panic_and_no_number_that_is_not_finite() {
    let commands = include_str!("../data/openbor_commands.txt").lines().filter_map(|row| row.split([' ', '|']).next());
    let commands: Vec<_> = commands.chain(["anim attack", "frame", "@cmd", "@script é{\"@end_script"]).collect();
    let words =
        ["1e999", "-1e999", "nan", "inf", "99999999999999", "-99999999999999", "0", "-1", "all", "it", "é", "'", "1"];
    let mut random = Random(1);
    for _ in 0..300 {
        let mut text = String::from("anim idle\n");
        for _ in 0..30 {
            let command = *random.pick(&commands);
            let arguments: Vec<_> = (0..random.below(8)).map(|_| *random.pick(&words)).collect();
            if !["type", "subtype", "com", "cancel", "collision.index"].contains(&command) {
                text += &format!("{command} {}\n", arguments.join(" "));
            }
        }
        let game = roster(None, &text.replace("@script", ""), &[("it.txt", &format!("{text}frame"))]);
        assert_eq!(game.entry(ModelId(0)).fault, None);
        let printed = format!("{:?}", game.rules());
        assert!(printed.split(|it: char| !it.is_alphabetic()).all(|word| word != "NaN" && word != "inf"), "{text}");
        assert!(game.parameters(ModelId(0)).iter().any(|it| it.is_health()));
    }
}
