//! What is not simulated is named, and what is plainly cosmetic is not held against a fighter.

use guardbreak::import::Engine;
use guardbreak::kernels::model::{Anim, ModelId};
use guardbreak::roster::{Grade, Roster};

use crate::openbor_support::{FIGHTER, assert_has, model, notes, roster};

const IT: ModelId = ModelId(0);
const PUNCH: &str = "anim attack1\nattack 1 1 9 9 5\nframe none\n";

const LIBRARY: &str = r#"
#import "data/Scripts/more.c"
#define SELF getlocalvar("self")
#define HALT changeentityproperty(SELF, "velocity", \
    0, 0, 0)
void prototype();
// void shout() { damageentity(SELF); }
void shout() { playsample(loadsample("killentity(}.wav")); /* killentity(SELF); */ }
void tint(int map) { if (map) { changeentityproperty(SELF, "map", map); tint(0); } }
void stop() { HALT; }
void slam() { shout(); hurt(9); }
"#;
const MORE: &str =
    "#include \"data/scripts/lib.c\"\r\nvoid hurt(int n)\r\n{ damageentity(findtarget(SELF), SELF, n); }";

fn scripted(header: &str, moves: &str) -> Roster {
    let it = format!("{header}\n{FIGHTER}{moves}");
    let files = [
        ("it.txt", &*it),
        ("dart.txt", "animationscript data/scripts/lib.c\nanim idle\n@cmd stop\nframe none"),
        ("pet.txt", &format!("{FIGHTER}type item")),
        ("scripts/lib.c", LIBRARY),
        ("scripts/more.c", MORE),
        ("scripts/glow.c", "#import \"data/scripts/lib.c\"\nvoid main() { tint(2); }"),
        ("scripts/thorns.c", "#import \"data/scripts/lib.c\"\nvoid main() { hurt(2); }"),
    ];
    roster(None, "", &files)
}

fn with_library(moves: &str) -> Roster {
    scripted("animationscript data/scripts/lib.c", moves)
}

#[test]
fn only_scripts_that_can_touch_a_fight_lower_the_grade() {
    for (line, grade) in [
        ("@cmd shout", Grade::Full),
        ("@cmd tint 2", Grade::Full),
        ("@cmd changeentityproperty getlocalvar(\"self\") \"alpha\" 1", Grade::Full),
        ("@script\nif (frame == 1) { shout(); }\n@end_script", Grade::Full),
        ("takedamagescript data/scripts/glow.c", Grade::Full),
        ("onblockwscript data/scripts/gone.c", Grade::Full),
        ("platform 1 1 1 1 1 1", Grade::Full),
        ("@cmd stop", Grade::Partial),
        ("@cmd slam", Grade::Partial),
        ("@cmd undefined", Grade::Partial),
        ("@cmd log killentity(1)", Grade::Partial),
        ("@cmd changeentityproperty getlocalvar(\"self\") \"velocity\" 1", Grade::Partial),
        ("@script\nvoid self = SELF; if (frame == 1) { stop(); }\n@end_script", Grade::Partial),
        ("takedamagescript data/scripts/thorns.c", Grade::Partial),
        ("didhitscript data/scripts/gone.c", Grade::Partial),
        ("didhitscript ../outside.c", Grade::Partial),
        ("thinkscript @script\nvoid main() { killentity(1); }\n@end_script", Grade::Partial),
        ("platform 0 0 30 30 5 20", Grade::Partial),
        ("subentity pet\nspawnframe 0", Grade::Partial),
        ("anim throwattack", Grade::Partial),
    ] {
        let game = with_library(&format!("{PUNCH}{line}\nframe none"));
        assert_eq!(game.coverage(IT).grade, grade, "{line}\n{}", notes(&game));
    }
}

#[test]
fn a_gap_names_its_script_and_lowers_only_its_own_move() {
    let game =
        with_library(&format!("{PUNCH}anim attack2\n@cmd slam\nframe none\nanim victory\n@cmd stop\nframe none"));
    assert_eq!([1, 2].map(|n| game.move_coverage(IT, Anim::Attack(n)).grade), [Grade::Full, Grade::None]);
    assert_eq!(game.coverage(IT).reasons.len(), 1);
    assert_has(notes(&game), "mod/data/it.txt:12: warning: `@cmd slam` is not run: it calls `damageentity`");
    assert_has(&game.notes_for(&[IT])[0], "it is only partly simulated; left out: `@cmd slam`");
}

#[test]
fn a_fighter_whose_damage_comes_from_scripts_gets_no_rank() {
    let slams = "anim attack2\n@cmd slam\nframe none\nanim attack3\n@cmd slam\nframe none";
    assert_eq!(with_library(slams).entry(IT).coverage, Grade::None);
    assert_eq!(with_library(&format!("{PUNCH}{slams}")).entry(IT).coverage, Grade::None);
    assert_eq!(with_library("anim attack1\n@cmd stop\nframe none").entry(IT).coverage, Grade::Partial);
    let missing = scripted("animationscript data/scripts/gone.c", "anim attack1\n@cmd get_even\nframe none");
    assert_eq!(missing.entry(IT).coverage, Grade::None);
    assert_has(notes(&missing), "`get_even` may be in `data/scripts/gone.c`, which is missing");
}

#[test]
fn a_fighter_inherits_the_grade_of_what_it_throws() {
    let game = scripted("knife dart", &format!("{PUNCH}anim attack2\nthrowframe 0\nframe none"));
    assert_has(&game.notes_for(&[IT])[0], "`@cmd stop` in dart");
    assert_eq!([1, 2].map(|n| game.move_coverage(IT, Anim::Attack(n)).grade), [Grade::Full, Grade::Partial]);
}

#[test]
fn the_games_own_scripts_are_named_in_every_result() {
    let game = roster(None, "", &[("it.txt", FIGHTER), ("scripts/update.c", "void main() { tossentity(1); }")]);
    assert_has(&game.notes_for(&[IT])[1], "update.c: warning: this script is not run");
}

#[test]
fn the_engine_is_4_unless_only_3_suits_the_files() {
    let read = |asked, lines: &str| roster(asked, "", &[("it.txt", &format!("{lines}\n{FIGHTER}"))]);
    for (asked, lines, engine, why) in [
        (None, "offense all 2", Engine::V4, "4.0, the default"),
        (None, "offense all 1.5", Engine::V3, "3.0, because 1 line works only in 3.0"),
        (None, "dot 1 1 1 1 1", Engine::V3, "(`dot`)"),
        (None, "counterframe 1 1", Engine::V3, "(`counterframe`)"),
        (None, "dot 1\nblock_config back", Engine::V4, "though 1 line works only in 3.0"),
        (Some(Engine::V4), "offense all 1.5", Engine::V4, "as asked, though"),
    ] {
        let game = read(asked, lines);
        assert_eq!(game.engine(), engine, "{lines}");
        assert_has(&game.notes_for(&[IT])[0], why);
    }
    for (engine, factor) in [(Engine::V3, 1.5), (Engine::V4, 1.0)] {
        let game = read(Some(engine), "offense all 1.5");
        assert_eq!(model(&game, "it").offense.all.factor, factor);
        assert_has(notes(&game), "`offense` 1.5 is 150% in 3.0 and 100% in 4.0");
    }
}

#[test]
fn a_result_names_the_departures_that_touch_its_fighters() {
    let blocker = format!("thold 9\n{FIGHTER}anim block\nframe none");
    let mut game = roster(None, "", &[("plain.txt", FIGHTER), ("blocker.txt", &blocker)]);
    let tags = |game: &Roster, id| {
        let notes = game.notes_for(&[ModelId(id)]);
        notes.iter().filter_map(|it| it.message.split(['[', ']']).nth(1)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(tags(&game, 0), "");
    assert_eq!(tags(&game, 1), "threshold impact_block anticipation blockpain_fallback");
    assert_has(notes(&game), "blocker.txt:1: info: only blows weaker than the threshold");
    game.set(&game.parameter("global.blockratio").unwrap(), 1.0).unwrap();
    assert_has(tags(&game, 1), "lethal_chip chip_each");
}

#[test]
fn a_prop_with_no_life_bar_is_no_fighter() {
    use guardbreak::roster::Role::{Fighter, Other};
    let body = "anim idle\nbbox 0 0 9 9\nframe none\nanim walk\nbbox 0 0 9 9\nframe none\n";
    let blow = "anim attack1\nattack 0 0 9 9 5\nframe none\n";
    for (header, moves, role) in [
        ("health 9\nnolife 1", "", Other),
        ("health 9\nnolife 1\ndefense all 0", blow, Other),
        ("health 0", "", Other),
        ("health 9\nnolife 0", "", Fighter),
        ("health 9\nnolife 1", blow, Fighter),
        ("health 9\ndefense all 0", blow, Fighter),
    ] {
        let game = roster(None, "", &[("a.txt", &format!("name A\ntype enemy\n{header}\n{body}{moves}"))]);
        assert_eq!(game.entry(game.find("A").unwrap()).role, role, "{header}");
    }
}
