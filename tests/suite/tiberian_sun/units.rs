//! Parameters, errors and grades.

use guardbreak::roster::Grade;
use guardbreak::{Options, Scenario, run};

use super::{game, primary, sources, with};
use crate::openbor_support::{assert_has, model, notes};

#[test]
fn a_path_is_in_the_game_s_words_and_knows_its_line() {
    let roster = game("[Bang]|Verses=100%,90%,80%,70%,60%");
    for (path, usual, value, place) in [
        ("gun.STRENGTH", "GUN.Strength", 400.0, Some("rules.ini:10")),
        ("GUN.health", "GUN.Strength", 400.0, Some("rules.ini:10")),
        ("pop.rof", "Pop.ROF", 20.0, Some("rules.ini:21")),
        ("Pop.Range", "Pop.Range", 10.0, Some("rules.ini:22")),
        ("bang.verses.HEAVY", "Bang.Verses.heavy", 0.7, Some("layer.ini:2")),
        ("global.conditionyellowsparkingprobability", "global.ConditionYellowSparkingProbability", 0.01, None),
    ] {
        let parameter = roster.parameter(path).unwrap();
        let found = roster.get(&parameter).remove(0);
        assert_eq!(
            (parameter.path(), found.value, found.place.map(|it| it.to_string()).as_deref()),
            (usual, value, place)
        );
    }
    assert_has(roster.parameter("Pop.Damag").unwrap_err(), "`Pop.Damage`");
    assert_has(roster.parameter("Popp.Damage").unwrap_err(), "`Pop`");
    assert_has(roster.parameter("Bang.Verses.heavy").unwrap().check(65.0).unwrap_err(), "write 65% as 0.65");
}

#[test]
fn setting_a_path_is_editing_its_line() {
    let layer = "[MAN]|Primary=Pop|[BOX]|DamageParticleSystems=Fizz|[Fizz]|BehavesLike=Spark|HoldsWhat=Mote|SparkSpawnFrames=1|";
    for (path, value, line) in [
        ("GUN.Strength", 7.0, "[GUN]|Strength=7"),
        ("GUN.Speed", 4.0, "[GUN]|Speed=4"),
        ("Pop.Range", 6.75, "[Pop]|Range=6.75"),
        ("Ray.Inviso", 0.0, "[Ray]|Inviso=no"),
        ("Bang.Verses.wood", 0.65, "[Bang]|Verses=100%,65%,100%,100%,100%"),
        ("Bang.ProneDamage", 0.7, "[Bang]|ProneDamage=70%"),
        ("Fizz.ParticleCap", 9.0, "[Fizz]|ParticleCap=9"),
        ("BOX.DamageSmokeOffset.z", 90.0, "[BOX]|DamageSmokeOffset=0,0,90"),
        ("global.ConditionRed", 0.33, "[AudioVisual]|ConditionRed=33%"),
    ] {
        let (before, edited) = (game(layer), game(&format!("{layer}{line}")));
        assert!(
            with(&before, &[(path, value)]).rules() == edited.rules() && before.rules() != edited.rules(),
            "{path}"
        );
    }
    let one = with(&game(layer), &[("MAN.Pop.ROF", 5.0)]);
    assert_eq!(["MAN", "GUN"].map(|unit| primary(&one, unit).reload), [5, 20]);
}

#[test]
fn a_weapon_may_have_the_name_of_a_unit() {
    let roster = with(&game("[GUN]|Primary=Man|[Man]|ROF=3"), &[("man.ROF", 9.0), ("man.Strength", 8.0)]);
    assert_eq!((primary(&roster, "GUN").reload, model(&roster, "MAN").health), (9, 8));
}

#[test]
fn what_crashes_the_game_is_an_error_on_the_units_that_use_it() {
    let systems = "[BOX]|DamageParticleSystems=Fizz,Fume|[MAN]|DamageParticleSystems=Fizz|\
                   [Fizz]|BehavesLike=Spark|HoldsWhat=Mote|[Fume]|BehavesLike=Smoke|";
    for (layer, unit, error) in [
        ("[Fizz]|ParticleCap=1", "BOX", "layer.ini:11: `[Fizz]` makes sparks with a `ParticleCap` below 2"),
        ("[Mote]|MaxEC=0", "BOX", "layer.ini:11: `[Mote]` has a `MaxEC` of 0"),
        ("[Fume]|SpawnFrames=0", "BOX", "layer.ini:11: `[Fume]` makes smoke with `SpawnFrames` below 1"),
        (
            "[Pop]|UseSparkParticles=yes",
            "GUN",
            "layer.ini:11: `[Pop]` sprays sparks and has no `AttachedParticleSystem`",
        ),
    ] {
        let roster = game(&format!("{systems}{layer}"));
        let broken: Vec<_> = roster.models().filter(|entry| roster.require(entry.id).is_err()).collect();
        assert_eq!(Vec::from_iter(broken.iter().map(|entry| &entry.name)), [unit]);
        assert_has(roster.require(broken[0].id).unwrap_err(), error);
        assert_has(notes(&roster), "layer.ini:11: error: ");
    }
    let mut roster = game(systems);
    assert_has(roster.set(&roster.parameter("Fizz.ParticleCap").unwrap(), 1.0).unwrap_err(), "below 2");
}

#[test]
fn a_unit_is_graded_by_what_it_relies_on() {
    let second = "[GUN]|Secondary=Net|[Net]|Warhead=Sticky|[Sticky]|Webby=yes";
    for (layer, grade, key) in [
        ("[GUN]|Crusher=yes|ROT=5|Ammo=-1|Cloakable=no", Grade::Full, None),
        ("[GUN]|Cloakable=yes", Grade::Partial, Some("Cloakable")),
        ("[GUN]|DeploysInto=BOX", Grade::Partial, Some("DeploysInto")),
        ("[GUN]|Locomotor={4A582743-9839-11d1-B709-00A024DDAFD1}", Grade::Partial, Some("Locomotor")),
        ("[Bang]|Particle=Fog", Grade::Partial, Some("Particle")),
        (second, Grade::Partial, Some("Webby")),
        ("[GUN]|Ammo=5", Grade::None, Some("Ammo")),
        ("[Pop]|IsSonic=yes", Grade::None, Some("IsSonic")),
        ("[Pop]|UseFireParticles=yes", Grade::None, Some("UseFireParticles")),
        ("[Ray]|Splits=yes", Grade::None, Some("Splits")),
        ("[Bang]|EMEffect=yes", Grade::None, Some("EMEffect")),
        ("[Pop]|Damage=0", Grade::None, Some("Damage=0")),
    ] {
        let roster = game(layer);
        let coverage = roster.coverage(roster.find("GUN").unwrap());
        assert_eq!((coverage.grade, coverage.reasons.first().map(|gap| &*gap.what)), (grade, key), "{layer}");
        assert!(coverage.reasons.iter().all(|gap| &*gap.place.file == "layer.ini"));
    }
}

#[test]
fn a_result_says_what_a_stand_up_fight_leaves_out() {
    let teams = ["GUN", "BOX"].map(|name| name.parse().unwrap()).into();
    let scenario = Scenario {
        sources: sources("[GUN]|Speed=9|Crusher=yes|Cloakable=yes"),
        teams,
        fights: Some(4),
        ..Scenario::default()
    };
    let results = run(&scenario, &Options::default()).unwrap();
    let notes = String::from_iter(results.notes.iter().map(ToString::to_string));
    ["flat, clear ground", "`Crusher`", "GUN is only partly simulated; left out: `Cloakable`"]
        .iter()
        .for_each(|part| assert_has(&notes, part));
    assert_eq!(crate::tollgate::rows(&results.summary)[0]["wins"], 4);
}

#[test]
fn a_result_tells_of_the_misread_lines_that_touch_it() {
    let roster = game("[MAN]|Primary=Pop|[Pop]|rof=5|[BOX]|Strength=1.5|[VehicleTypes]|1=Cart|[CART]|Strength=3");
    let notes = roster.notes_for(&["GUN", "MAN"].map(|name| roster.find(name).unwrap()));
    let lines: Vec<_> = notes.iter().filter_map(|note| note.place.as_ref()?.line).collect();
    assert_eq!(lines, [4, 8]);
}

#[test]
fn an_upgrade_stands_on_its_building_and_costs_both() {
    let roster = game(
        "[BuildingTypes]|1=BASE|2=TOP|[BASE]|Strength=700|Cost=200|[TOP]|PowersUpBuilding=base|Primary=Pop|Cost=50",
    );
    assert_eq!((model(&roster, "TOP").health, roster.cost(roster.find("TOP").unwrap())), (700, Some(250)));
}

#[test]
fn a_brawler_and_a_gun_can_hurt_each_other() {
    let mut sources = sources("[Pop]|Damage=1");
    sources.splice(..0, Scenario::example("tollgate").unwrap().sources);
    let teams = ["GUN", "Mauler"].map(|name| name.parse().unwrap()).into();
    let results =
        run(&Scenario { sources, teams, fights: Some(4), ..Scenario::default() }, &Options::default()).unwrap();
    let rows = crate::tollgate::rows(&results.summary);
    assert!(rows.iter().all(|row| row["damage"].as_f64() > Some(0.0) && row["grabs"] == 0.0), "{rows:?}");
}
