//! Real mods and the quirks of their syntax read as they are known to.

use guardbreak::import::{Engine, Source, load};
use guardbreak::kernels::model::{AutoLand, BlockConfig, DamageType, Kind};
use guardbreak::roster::{Grade, Role, Roster};

use crate::openbor_support::{MODS, animation, assert_has, corpus, model, notes};

#[test]
fn the_four_mods_give_their_counted_models() {
    let kinds = ["player", "enemy", "npc", "none", "item", "obstacle", ""];
    let expected = [
        (44, [4, 21, 0, 4, 6, 8, 0], 220, 1412, 0, Engine::V4),
        (265, [4, 124, 5, 73, 8, 9, 1], 2956, 33017, 1, Engine::V3),
        (498, [9, 181, 15, 215, 10, 20, 0], 5542, 27548, 3, Engine::V3),
        (87, [3, 9, 4, 41, 6, 0, 20], 921, 5437, 0, Engine::V4),
    ];
    for (name, expected) in MODS.into_iter().zip(expected) {
        let Some(roster) = corpus(name, None) else { return };
        let found = (
            roster.models().count(),
            kinds.map(|kind| roster.models().filter(|it| it.kind == kind).count()),
            roster.models().map(|it| it.anim_lines).sum(),
            roster.models().map(|it| it.frame_lines).sum(),
            notes(&roster).matches("is not in the mod").count(),
            roster.engine(),
        );
        assert_eq!(found, expected, "{name}");
        assert_eq!(roster.models().find_map(|it| it.fault.as_ref()), None);
        roster.fighters().into_iter().for_each(|id| roster.require(id).unwrap());
    }
}

#[test]
fn nineteen_in_twenty_real_fighters_have_no_combat_command_that_we_ignore() {
    let (mut fighters, mut whole) = (0, 0);
    for name in MODS {
        let Some(roster) = corpus(name, None) else { return };
        for id in roster.fighters() {
            fighters += 1;
            whole += usize::from(roster.coverage(id).reasons.iter().all(|gap| gap.script));
        }
    }
    println!("{whole} of {fighters} fighters, with all that they throw or spawn");
    assert!(whole * 100 >= fighters * 95, "{whole} of {fighters}");
}

#[test]
fn beats_of_rage_throws_what_each_fighter_loads() {
    let Some(roster) = corpus(MODS[0], None) else { return };
    for (fighter, thrown) in [("Robert", "Knife"), ("Rugal", "Shot"), ("Eiji", "Star"), ("Biker-K'", "K'")] {
        assert_eq!(model(&roster, fighter).brings().map(|id| roster.name(id)).collect::<Vec<_>>(), [thrown]);
    }
    assert_eq!(roster.entry(roster.find("knife").unwrap()).role, Role::Projectile);
    assert!(roster.fighters().into_iter().all(|id| roster.coverage(id).grade == Grade::Full));
}

#[test]
fn a_bare_folder_of_models_takes_given_settings() {
    let Some(folder) = crate::shared("oracle/openbor/timelines/models") else { return };
    let roster = load(&[Source::path(folder).with_setting("blockratio", 1)], None).unwrap();
    assert_eq!(roster.models().count(), 20);
    assert!(roster.rules().globals.block_ratio);
    assert!(model(&roster, "thrower").brings().any(|id| roster.name(id) == "dart"));
}

fn quirks() -> Option<Roster> {
    corpus("quirks", Some(Engine::V4))
}

#[test]
fn the_quirks_list_reads_as_its_comments_say() {
    let Some(roster) = quirks() else { return };
    let count = |kind| roster.models().filter(|it| it.kind == kind).count();
    assert_eq!((roster.models().count(), count("enemy"), count("player"), count("")), (15, 13, 1, 1));
    assert_eq!(roster.rules().globals.auto_land, AutoLand::ByKeys);
    let notes = notes(&roster);
    assert_eq!(notes.matches("models.txt:").count(), 3, "{notes}");
    for part in [":24: warning: Gone", ":12: warning: `data/chars/carry.txt` is listed twice", ":6: warning: `rush`"] {
        assert_has(&notes, part);
    }
    assert!(roster.find("wrong").is_err());
    assert_has(roster.require(roster.find("Gone").unwrap()).unwrap_err(), "models.txt:24: Gone's file");

    let dropped = roster.find("DroppedCommands").unwrap();
    let own = roster.notes().iter().filter(|note| note.model == Some(dropped));
    let lines: Vec<_> =
        own.map(|it| (it.place.as_ref().unwrap().line.unwrap(), it.message.contains("older"))).collect();
    assert_eq!(lines, [(7, false), (8, false), (10, true), (13, true)]);
    let attack = animation(&roster, "DroppedCommands", "attack1");
    assert_eq!((roster.model(dropped).brain.aggression, attack.counter, attack.attacks[0].over_time), (0, None, None));
}

#[test]
fn the_quirks_headers_read_as_their_comments_say() {
    let Some(roster) = quirks() else { return };
    let healths = ["Ren'", "Numbers", "ScriptBlock", "ArmedForm"].map(|name| model(&roster, name).health);
    assert_eq!(healths, [25, 40, 30, 0]);
    assert_eq!((model(&roster, "Ren'").kind, model(&roster, "Numbers").motion.speed), (Kind::Enemy, Some(0.5)));
    assert_eq!(roster.entry(roster.find("ArmedForm").unwrap()).role, Role::Other);
    let guard = model(&roster, "Blocker").guard;
    assert_eq!((guard.odds, guard.threshold, guard.points, guard.rate), (3, 12, 87, 13));
    assert_eq!(guard.config, BlockConfig::ACTIVE | BlockConfig::HOLD_IMPACT | BlockConfig::HOLD_INFINITE);
    let defense = [DamageType::Normal(9), DamageType::Burn, DamageType::Pit]
        .map(|it| model(&roster, "DefenseShort").defense.get(it))
        .map(|it| (it.damage.factor, it.pain, it.knockdown));
    assert_eq!(defense, [(0.0, 2000, 0.0), (0.5, 0, 1.0), (1.0, 0, 1.0)]);
    assert_eq!(model(&roster, "OffenseFraction").offense.all.factor, 1.0);
    assert_eq!(model(&corpus("quirks", Some(Engine::V3)).unwrap(), "OffenseFraction").offense.all.factor, 1.5);
    let scripts = roster.coverage(roster.find("ScriptBlock").unwrap());
    assert!(scripts.grade > Grade::Full && scripts.reasons[0].what == "@cmd made_up_call");
}

#[test]
fn the_quirks_frames_read_as_their_comments_say() {
    let Some(roster) = quirks() else { return };
    let of = |name, anim| animation(&roster, name, anim);
    let ticks = |name, anim| of(name, anim).frames.iter().map(|it| it.duration.max(-1)).collect::<Vec<_>>();
    assert_eq!(ticks("HeldFrame", "attack1"), [10, -1, 20]);
    assert_eq!(of("HeldFrame", "attack1").land_frame, Some(2));
    assert_eq!((ticks("Ren'", "idle"), ticks("Numbers", "attack1")), (vec![10], vec![4]));
    assert_eq!((ticks("Carry", "walk"), ticks("Carry", "pain")), (vec![14; 3], vec![14]));
    assert_eq!(ticks("ScriptBlock", "attack1"), [10, 10]);
    let walk: Vec<_> = of("Carry", "walk").frames.iter().map(|it| (it.move_x, it.bodies[0].area.x)).collect();
    assert_eq!(walk, [(3, -10), (3, -20), (0, -20)]);
    assert!(of("Carry", "pain").frames[0].bodies.is_empty() && of("Carry", "pain").frames[0].move_x == 0);
    assert_eq!((of("Numbers", "attack1").range.x, of("Blocker", "block").range.x), ([0, 60], [1, 100]));
    assert_eq!(of("Numbers", "attack1").frames[0].bodies[0].area.height, 25);
    let jump = |name, anim| of(name, anim).jump.map(|it| (it.frame, it.velocity.y, it.velocity.x)).unwrap();
    assert_eq!(jump("Numbers", "attack1"), (0, 3.0, 0.0));
    let forms = ["attack1", "attack2", "attack3", "attack4"].map(|anim| jump("JumpframeForms", anim));
    assert_eq!(forms, [(1, 4.0, 0.0), (1, 3.0, 1.3), (1, 3.0, 0.0), (2, 2.0, -1.0)]);
    assert!(roster.find_anim(roster.find("RepeatedAnim").unwrap(), "pain").is_err());
    let bodies: Vec<_> = of("ShortBoxes", "attack1").frames.iter().map(|it| it.bodies.len()).collect();
    assert_eq!(bodies, [1, 1, 1, 1, 0]);
}

#[test]
fn the_quirks_boxes_read_as_their_comments_say() {
    let Some(roster) = quirks() else { return };
    // For each frame: x, width, depth, damage, knockdown, penetration and pause, then the type.
    let boxes = |name| {
        let animation = animation(&roster, name, "attack1");
        let strikes = animation.frames.iter().map(|frame| frame.strikes.first());
        let numbers = strikes.map(|strike| {
            let (area, it) = (strike?.area, animation.attacks[usize::from(strike?.attack)]);
            Some(([area.x, area.width, area.back, it.force, it.knockdown, it.penetration, it.pause], it.damage_type))
        });
        numbers.collect::<Vec<_>>()
    };
    let normal = |numbers| Some((numbers, DamageType::NORMAL));
    let burn = Some(([30, 25, 13, 9, 1, 0, 0], DamageType::Burn));
    assert_eq!(boxes("DottedMix"), [normal([30, 25, 13, 6, 0, 0, 0]), burn, None, normal([0, 25, 13, 0, 0, 0, 0])]);
    let second = Some(([20, 30, 13, 0, 0, 0, 0], DamageType::Normal(2)));
    assert_eq!(boxes("ShortBoxes"), [normal([20, 30, 20, 8, 1, 1, 5]), second, None, None, None]);
    assert_eq!(boxes("RepeatedAnim"), [normal([10, 10, 13, 3, 0, 0, 0])]);
    assert_eq!(boxes("Blocker"), [Some(([10, 30, 13, 7, 1, 1, 9], DamageType::Blast))]);
    for (engine, second) in [(Engine::V4, (5.0, 2.0)), (Engine::V3, (3.0, 1.2))] {
        let roster = corpus("quirks", Some(engine)).unwrap();
        let attacks = animation(&roster, "DropvCarry", "attack1").attacks.iter();
        let found: Vec<_> = attacks.map(|it| ((it.drop.y, it.drop.x), it.guard_cost, it.force)).collect();
        assert_eq!(found, [((5.0, 2.0), 40, 4), (second, 40, -1)]);
    }
}
