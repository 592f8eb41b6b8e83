//! How files are read and layered.

use guardbreak::import::{Source, load};
use guardbreak::kernels::model::Armor;
use guardbreak::roster::Roster;

use super::{BASE, game, primary};
use crate::openbor_support::{assert_has, model, notes};

fn read(bytes: impl AsRef<[u8]>) -> Roster {
    load(&[Source::file("rules.ini", bytes)], None).unwrap()
}

fn value(roster: &Roster, path: &str) -> f64 {
    roster.get(&roster.parameter(path).unwrap())[0].value
}

fn names(roster: &Roster) -> Vec<&str> {
    roster.models().map(|entry| &*entry.name).collect()
}

#[test]
fn line_ends_marks_and_either_encoding_change_nothing() {
    let clean = read(BASE);
    let wide = [0xFEFF].into_iter().chain(BASE.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let spaced = BASE.replace('=', " \t= ").replace('\n', "  ; a = [note]\n\n ");
    let windows = [b"; caf\xE9\n", BASE.as_bytes()].concat();
    for bytes in
        [BASE.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{BASE}").into(), spaced.into(), windows, wide]
    {
        let roster = read(bytes);
        assert!(roster.rules() == clean.rules() && roster.notes().is_empty());
    }
}

#[test]
fn what_is_no_entry_is_ignored() {
    let roster = game("Strength=1|[BOX] Armor=wood]|Strength=5;0|Strength|Strength=|=7|;Strength=8|[GUN|Armor;=wood");
    assert_eq!((model(&roster, "BOX").health, model(&roster, "BOX").hull.armor), (5, Armor::Light));
}

#[test]
fn a_repeated_section_goes_on_and_a_repeated_key_moves_to_the_end() {
    let roster = read("[VehicleTypes]\n1=A\n2=B\n[C]\nStrength=1\n[VehicleTypes]\n1=C\nx=D\ny=b\n[C]\nStrength=2\n");
    assert_eq!((names(&roster), model(&roster, "C").health), (vec!["B", "C", "D"], 2));
}

#[test]
fn sections_and_keys_are_case_sensitive_and_references_are_not() {
    let roster = game("[box]|Strength=1|[BOX]|strength=2|Primary=POP|[VehicleTypes]|1=Cart|[CART]|Strength=3");
    assert_eq!(
        (model(&roster, "BOX").health, primary(&roster, "BOX").damage, model(&roster, "Cart").health),
        (1000, 100, 0)
    );
    assert_has(notes(&roster), "layer.ini:4: warning: `strength` does nothing; the game reads `Strength`");
    assert_has(
        notes(&roster),
        "layer.ini:7: warning: `Cart` has no section, so it keeps its defaults; `[CART]` differs",
    );
}

#[test]
fn numbers_are_read_as_the_game_reads_them() {
    for (text, expected) in [("4.5", 4), ("abc", 0), ("$1F", 31), ("1Fh", 31), ("+12x", 12), ("-7", -7), ("1,200", 1)] {
        assert_eq!(primary(&game(&format!("[Pop]|Damage={text}")), "GUN").damage, expected, "{text}");
    }
    for (text, expected) in
        [(".5", 0.5), ("70%", 0.7), ("0.1", f64::from(0.1_f32)), ("25 x %", 0.25), ("1e1", 10.0), ("x", 1.0)]
    {
        assert_eq!(primary(&game(&format!("[Bang]|ProneDamage={text}")), "GUN").warhead.prone, expected, "{text}");
    }
    for (text, expected) in [("6.75", 1728), ("1.999", 511), ("-1", 2560), ("far", 2560)] {
        assert_eq!(primary(&game(&format!("[Pop]|Range={text}")), "GUN").range, expected, "{text}");
    }
    for (texts, expected) in
        [(["yes", "T", "1", "yak"], 1.0), (["no", "False", "0", "nay"], 0.0), (["on", "off", "2", "-"], 1.0)]
    {
        assert_eq!(texts.map(|text| value(&game(&format!("[Ray]|Inviso={text}")), "Ray.Inviso")), [expected; 4]);
    }
    assert_eq!(primary(&game("[Bang]|Verses=12.9%, .125 ,200%,x"), "GUN").warhead.verses, [0.12, 0.125, 2.0, 0.0, 1.0]);
}

#[test]
fn a_value_that_is_not_read_as_it_looks_gets_a_note() {
    let notes = notes(&game("[Pop]|Damage=1,200|Range=far|ROF=99999999999|[BOX]|Armor=steel|[Bang]|Verses=50%"));
    assert_has(&notes, "layer.ini:2: warning: `Damage=1,200` is read as 1,");
    assert_has(&notes, "layer.ini:3: warning: `Range=far` cannot be read");
    assert_has(&notes, "layer.ini:4: warning: `ROF=99999999999` is past the limit");
    assert_has(&notes, "layer.ini:6: warning: `Armor=steel` is none of");
    assert_has(&notes, "layer.ini:8: warning: the `wood` of `Verses=50%` cannot be read");
}

#[test]
fn unset_settings_are_the_engine_s_and_not_the_stock_game_s() {
    let warfare = read("[VehicleTypes]\n1=A").rules().globals.warfare;
    assert_eq!(
        (warfare.yellow, warfare.red, warfare.gravity, warfare.repair_frames, warfare.scatter),
        (0.5, 0.5, 3, 14, 256)
    );
}

#[test]
fn layers_stack_key_by_key_but_a_reopened_warhead_loses_its_verses() {
    let layers = [
        "[Bang]\nVerses=50%,50%,50%,50%,50%",
        "[Pop]\nROF=7\n[VehicleTypes]\n1=CART\n[MAN]\nPrimary=Pop",
        "[Bang]\nSpread=9\n[MAN]\nPrimary=<none>",
    ];
    let stack = |count: usize| {
        let files =
            [BASE].iter().chain(&layers[..count]).zip(0..).map(|(text, at)| Source::file(&format!("{at}.ini"), text));
        load(&Vec::from_iter(files), None).unwrap()
    };
    let (two, three) = (stack(2), stack(3));
    assert_eq!(["Pop.Damage", "Pop.ROF", "Bang.Verses.heavy"].map(|path| value(&two, path)), [100.0, 7.0, 0.5]);
    assert_eq!(names(&two), ["MAN", "GUN", "BOX", "CART"]);
    assert!(model(&two, "MAN").guns.is_some() && model(&three, "MAN").guns.is_none());
    assert_eq!(value(&three, "Bang.Verses.heavy"), 1.0);
    assert_has(notes(&three), "1.ini:2: warning: `3.ini` opens `[Bang]` again without `Verses`");
}

#[test]
fn a_folder_gives_its_rules_and_then_firestorm() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("FIRESTRM.INI", "[BOX]\nStrength=7"), ("Rules.ini", BASE), ("art.ini", "[BOX]\nStrength=8")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(model(&load(&[Source::path(folder.path())], None).unwrap(), "BOX").health, 7);
    let refusal = load(&[Source::path(folder.path().join("FIRESTRM.INI"))], None).unwrap_err();
    assert_has(refusal, "FIRESTRM.INI: it registers no units\nhelp: ");
}

#[test]
fn no_value_in_any_key_makes_reading_or_fighting_panic() {
    let text = include_str!("../../../datasets/emberline/rules.ini");
    let odd = ["0", "-1", "1", "99999999999", "-99999999999", "1e40", "%", ",", "$", "é", "none", "Soot", "yes"];
    for seed in 0..40 {
        let line = |(line, at): (&str, u64)| {
            let draw = xxhash_rust::xxh3::xxh3_64_with_seed(&at.to_le_bytes(), seed) as usize;
            let spoiled = line.split_once('=').filter(|_| draw.is_multiple_of(8));
            spoiled.map_or(format!("{line}\n"), |(key, _)| format!("{key}={}\n", odd[draw / 8 % odd.len()]))
        };
        let sources = vec![Source::file("rules.ini", String::from_iter(text.lines().zip(0..).map(line)))];
        let scenario = guardbreak::Scenario { sources, fights: Some(2), time_limit: 40.0, ..Default::default() };
        match guardbreak::matrix(&scenario, &crate::tollgate::everything()) {
            Ok(found) => assert!(found.ranking.len() >= 2),
            Err(refusal) => assert_has(refusal, "at least two fighters"),
        }
    }
}
