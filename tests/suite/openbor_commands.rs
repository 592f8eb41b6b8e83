//! Each command that counts as simulated changes the model as OpenBOR's documentation and source say.

use guardbreak::import::Engine;
use guardbreak::kernels::model::{ModelId, Reaction};
use guardbreak::roster::{Grade, Roster};

use crate::openbor_support::{FIGHTER, animation, assert_has, model, notes, roster};

/// A case a row: lines joined by `;`, then `=>`, then a piece of the model as `Debug` prints it. The first line's
/// command may have other spellings, joined by `|`. The lines stand in the one frame of `attack1`, which already has
/// a body box and an attack box. The model `other` has the id 1.
const CASES: &str = include_str!("../data/openbor_commands.txt");

/// Commands that the corpus marks as touching a fight, and that cannot on a flat, empty stage.
pub const WITHOUT_EFFECT: &str = "animheight height hitwalltype nohithead pfstep walkoffmove subject_to_basemap \
    subject_to_hole subject_to_obstacle subject_to_platform subject_to_wall counter project reload shootnum typeshot \
    weapnum counterattack attack.counter projectile_velocity_x projectile_velocity_z grabback nograb \
    attack.damage.recursive.tag";

/// Commands that the tests below and those of the quirks cover.
const TESTED_ELSEWHERE: &str = "anim frame name load subclass platform";

fn with_lines(lines: &str) -> Roster {
    let text =
        format!("{FIGHTER}anim attack1\nbbox 1 2 3 4\nattack 5 6 7 8 9\n{}\nframe none", lines.replace(';', "\n"));
    let old = lines.starts_with("dot ") || lines.starts_with("counterframe ");
    roster(Some(if old { Engine::V3 } else { Engine::V4 }), "", &[("it.txt", &text), ("other.txt", FIGHTER)])
}

/// Each spelling of each case: its command, its lines and what is expected.
fn cases() -> impl Iterator<Item = (&'static str, String, &'static str)> {
    CASES.lines().flat_map(|row| {
        let (lines, expected) = row.split_once(" => ").unwrap();
        let (commands, rest) = lines.split_once(' ').unwrap();
        commands.split('|').map(move |command| (command, format!("{command} {rest}"), expected))
    })
}

#[test]
fn each_simulated_command_has_its_effect() {
    let printed = |roster: &Roster| {
        let (it, attack) = (roster.model(ModelId(0)), animation(roster, "it", "attack1"));
        let effects = attack.attacks.iter().map(|it| it.effects);
        let effects = effects.flat_map(|it| [it.hit_flash, it.block_flash, it.hit_sound, it.block_sound]);
        let names = effects.chain([it.hit_flash, it.block_flash]).map(|id| id.map_or("-", |id| roster.effect_name(id)));
        format!("{it:?} effects {}", names.collect::<Vec<_>>().join(" "))
    };
    let mut failures = Vec::new();
    for (_, lines, expected) in cases() {
        let without = with_lines(lines.split_once(';').map_or("", |(_, rest)| rest));
        let with = with_lines(&lines);
        if !printed(&with).contains(expected)
            || printed(&without).contains(expected)
            || notes(&with).contains("warning")
        {
            failures.push(format!("{lines} => {expected}\n{}", notes(&with)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn every_command_of_the_census_is_simulated_or_named_or_known_to_be_harmless() {
    let Some(path) = crate::shared("corpus/openbor/commands.csv") else { return };
    let (plain, mut unaccounted) = (with_lines(""), Vec::new());
    for row in std::fs::read_to_string(path).unwrap().lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        let (command, kind) = (cells[0].replace("attackN", "attack2"), cells[5]);
        let among = |list: &str| list.split_whitespace().any(|it| it == command);
        if cases().any(|case| case.0 == command) || among(TESTED_ELSEWHERE) || command == "@script" {
            continue;
        }
        let with = with_lines(&format!("{command} x"));
        let (named, unknown) = (with.coverage(ModelId(0)).grade > Grade::Full, notes(&with).contains("not a command"));
        let accounted = match kind {
            "ignored" => unknown,
            "script" => !unknown,
            "combat" if !among(WITHOUT_EFFECT) => named,
            _ => with.rules() == plain.rules() && unknown == (command == "nograb"),
        };
        unaccounted.extend((!accounted).then_some(command));
    }
    assert_eq!(unaccounted, [""; 0]);
}

#[test]
fn types_and_animation_names_bring_their_defaults() {
    let anims =
        "anim special\nframe none\nanim burn\nframe none\nanim grabup2\nframe none\nanim freespecial2\nframe none";
    let hero = format!("atchain 2\ntype player\n{anims}");
    let riser = "type player\nanim riseattack\nframe none";
    let tall = "jumpheight 5.9\ngrabdistance 50\nanim jumpattack\nattack 1 1 1 1\nframe none";
    let files = [("hero.txt", &*hero), ("riser.txt", riser), ("tall.txt", tall), ("flash.txt", "type none")];
    let game = roster(None, "", &files);
    let hero = model(&game, "hero");
    assert_eq!((&hero.chain[..], hero.player_chain, hero.rise_time), (&[1, 1, 2, 3][..], true, 200));
    assert_eq!(
        format!("{:?}", hero.commands),
        "[Command { steps: [Keys(DOWN), Keys(DOWN), Keys(ATTACK)], special: 2 }]"
    );
    assert_eq!((model(&game, "riser").rise_time, hero.hit_flash.map(|id| game.effect_name(id))), (100, Some("flash")));
    assert_eq!(animation(&game, "hero", "special").cost.amount, 6);
    assert_eq!(animation(&game, "hero", "burn").bounce_factor, 4.0);
    assert!(animation(&game, "hero", "grabup2").attack_one);
    let leap = animation(&game, "tall", "jumpattack");
    assert_eq!((leap.range.x, leap.range.y, leap.range.z), ([-10, 100], [-50, 100], [-16, 16]));
    assert_eq!(leap.frames[0].strikes[0].area.front, 17);
    assert_eq!(animation(&roster(Some(Engine::V3), "", &files), "tall", "jumpattack").range.y, [-1000, 1000]);
}

#[test]
fn animation_names_go_both_ways() {
    let names = "idle attack1 attack12 pain pain3 bpain spain burn shock bdie sdie riseb blockpains backpain2 backburn \
        freespecial1 follow30 jumpspecial backwalk idle2 backwalk3 throwattack victory riseattack2";
    let text: String = names.split_whitespace().map(|name| format!("anim {name}\nframe none\n")).collect();
    let game = roster(None, "", &[("it.txt", &text)]);
    let found: Vec<_> = model(&game, "it").animations.iter().map(|it| game.anim_name(ModelId(0), it.id)).collect();
    assert_eq!(found, names.split_whitespace().collect::<Vec<_>>());
    let plain = guardbreak::kernels::model::Anim::plain(Reaction::Pain);
    assert_eq!(game.find_anim(ModelId(0), "PAIN1"), Ok(plain));
}

#[test]
fn a_throw_fires_its_own_knife_or_the_models_or_a_loaded_one() {
    let fired = |settings: &str, header: &str, lines: &str| {
        let it = format!("{header}\nanim attack1\nthrowframe 0\n{lines}\nframe none");
        let others = ["knife.txt", "shot.txt", "star.txt", "axe.txt"].map(|name| (name, FIGHTER));
        let holder = ("holder.txt", if header == "type none" { "knife axe\nweapons it" } else { "" });
        let game = roster(None, settings, &[&[("it.txt", &*it), holder], &others[..]].concat());
        model(&game, "it").brings().map(|id| game.name(id)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(fired("", "", ""), "");
    assert_eq!(fired("", "load shot", ""), "shot");
    assert_eq!(fired("load knife data/knife.txt", "load shot", ""), "knife");
    assert_eq!(fired("", "load knife\nload star\nknife axe", ""), "axe star");
    assert_eq!(fired("", "knife axe\nload star", "custknife shot"), "shot");
    assert_eq!(fired("", "knife axe", "custstar shot"), "shot");
    assert_eq!(fired("", "type none", ""), "axe");
}

#[test]
fn settings_of_the_list_reach_the_game_and_its_models() {
    let settings = "blockratio 1\nmpblock 1\nnochipdeath 1\nnocost 1\nnoaircancel 2\ncombodelay 220\nversusdamage 0\n\
        autoland 1\najspecial attack3\ndropv 4 2 1\njumpheight 6\ngrabdistance 60\njumpspeed 3\n\
        global_config_flash_z_source 7";
    let game = roster(None, settings, &[("it.txt", &format!("{FIGHTER}attack 1 1 1 1\nframe none"))]);
    let globals = format!("{:?}", game.rules().globals);
    assert_has(&globals, "block_ratio: true, mp_block: true, no_chip_death: true, no_cost: true, air_cancel: Never");
    assert_has(&globals, "combo_delay: 220, versus_damage: false, auto_land: Always, special_key: Attack3");
    assert_has(&globals, "z_source: 7, layer_source: 255");
    let it = model(&game, "it");
    assert_eq!((it.motion.jump_height, it.motion.jump_speed, it.grappling.distance), (6.0, Some(3.0), 60.0));
    assert_has(format!("{:?}", animation(&game, "it", "idle").attacks), "drop: Velocity { x: 2.0, y: 4.0, z: 1.0 }");
}

#[test]
fn subclass_and_include_read_other_files_in_place() {
    let files = [
        ("base.txt", FIGHTER),
        ("child.txt", "subclass base\n@include data/more.inc\nmp 4\n@end\nmp 5"),
        ("more.inc", "health 33"),
    ];
    let game = roster(None, "", &files);
    assert_eq!((model(&game, "child").health, model(&game, "child").magic.max), (33, 4));
    assert_eq!(model(&game, "child").animations, model(&game, "base").animations);
    let health = game.get(&game.parameter("child.health").unwrap());
    assert_eq!(health[0].place.as_ref().unwrap().to_string(), "mod/data/more.inc:1");
}
