//! The parameters that every model has, and the scenario's reinforcements, scenery and timed triggers.

use std::path::Path;

use guardbreak::kernels::Setup;
use guardbreak::kernels::model::{
    Armor, BlockConfig, Cosmetics, Critical, Effect, Healer, Hurt, Morale, Nerves, Property, Remains, Tissue, When, Who,
};
use guardbreak::roster::Roster;
use guardbreak::scenario::Plan;
use guardbreak::{Options, Result, Scenario, run};

use crate::openbor_support::{animation, assert_has, model};
use crate::tollgate::{duel, rows, swept};

/// The scenario with these changes added.
pub fn with(mut scenario: Scenario, changes: &[&str]) -> Scenario {
    scenario.changes.extend(changes.iter().map(|change| change.parse().unwrap()));
    scenario
}

fn changed(changes: &[&str]) -> Result<Roster> {
    Ok(Plan::new(&with(duel(["Warden", "Cutpurse+Fletcher"], 1), changes))?.point(0)?.0)
}

fn parsed(text: &str) -> Result<Scenario> {
    let sources = Scenario::example("tollgate")?.sources;
    Ok(Scenario { sources, ..Scenario::parse(text, Path::new("s.toml"))? })
}

fn arrivals(setup: &Setup) -> [Vec<i32>; 2] {
    setup.teams.each_ref().map(|team| team.iter().map(|member| member.arrives).collect())
}

#[test]
fn a_path_turns_on_its_own_mechanism_and_no_other() {
    let plain = model(&changed(&[]).unwrap(), "Warden").clone();
    assert!(plain.nerves == Nerves::default() && plain.healer.is_none() && plain.cosmetics.is_none());
    let off = Nerves::default();
    for (change, nerves) in [
        ("Warden.hurt_gain=4096", Nerves { hurt: Some(Hurt { gain: 4096, ticks: 60 }), ..off }),
        ("Warden.hurt=on", Nerves { hurt: Some(Hurt { gain: 8192, ticks: 60 }), ..off }),
        (
            "warden.COWARDICE*=2",
            Nerves { morale: Some(Morale { cowardice: 256, recover: 0, rout_ticks: 2000 }), ..off },
        ),
        ("Warden.intelligence=Clever", Nerves { critical: Some(Critical { max: 410, intelligence: 3 }), ..off }),
    ] {
        let game = changed(&[change]).unwrap();
        assert_eq!(*model(&game, "Warden"), guardbreak::kernels::model::Model { nerves, ..plain.clone() }, "{change}");
        assert_eq!(model(&game, "Cutpurse").nerves, off);
    }
    let game = changed(&["Fletcher.heal_amount=7"]).unwrap();
    assert_eq!(model(&game, "Fletcher").healer, Some(Healer { amount: 7, interval: 600, reach: 160.0 }));
}

#[test]
fn one_effect_comes_alone_and_the_switch_brings_all() {
    let effects = |changes: &[&str]| model(&changed(changes).unwrap(), "Warden").cosmetics.as_deref().cloned();
    let counts = |it: Cosmetics| [it.blink_ticks, it.number_ticks, it.particles as i32, it.gibs as i32, it.decal_ticks];
    assert_eq!(effects(&["*.effects=1"]), Some(Cosmetics::default()));
    assert_eq!(effects(&["Warden.blink_ticks=9"]).map(counts), Some([9, 0, 0, 0, 0]));
    assert_eq!(effects(&["Warden.decal_cap=9"]).map(counts), Some([0, 0, 0, 0, 6000]));
    assert_eq!(effects(&["Warden.gibs=0", "*.effects=1"]).map(counts), Some([30, 160, 8, 0, 6000]));
    assert_eq!(effects(&["*.effects=0", "Warden.gibs=3"]), None);
    let skeleton = effects(&["Warden.body=bone", "Warden.on_death=dissolve"]).unwrap();
    assert_eq!((skeleton.body, skeleton.on_death, skeleton.dissolve_ticks), (Tissue::Bone, Remains::Dissolve, 300));
}

#[test]
fn a_mechanism_outlasts_edits_to_the_files_in_any_order() {
    let mut changes = [
        "Warden.cowardice=200",
        "Warden.health=77",
        "Warden.attack1.hitstun=33",
        "Warden.attack1.damage=5",
        "global.grabdistance=40",
        "Warden.attack1.miss_chance=0.25",
        "Warden.attack1.cooldown=90",
        "Warden.armor=heavy",
        "Warden.block_chance=0.75",
        "Warden.block_config=active|back",
    ];
    let game = changed(&changes).unwrap();
    let (warden, thrust) = (model(&game, "Warden"), animation(&game, "Warden", "attack1"));
    assert_eq!((warden.health, warden.nerves.morale.unwrap().cowardice, warden.hull.armor), (77, 200, Armor::Heavy));
    assert_eq!((warden.guard.chance(), warden.guard.config), (0.75, BlockConfig::ACTIVE | BlockConfig::BACK));
    let blow = thrust.attacks[0];
    assert_eq!((thrust.cooldown, blow.force, blow.hitstun, blow.luck.miss_chance), (90, 5, Some(33), 0.25));
    for turn in 0..changes.len() {
        changes.rotate_left(1);
        changes.swap(0, turn);
        assert!(changed(&changes).unwrap().rules() == game.rules(), "{changes:?}");
    }
}

#[test]
fn a_value_that_cannot_be_taken_is_refused_with_a_way_out() {
    for (change, help) in [
        ("Warden.armor=paper", "one of none, wood, light, heavy, concrete"),
        ("Warden.armor=5", "from 0 to 4"),
        ("Warden.armor*=2", "cannot be scaled"),
        ("Warden.health=lots", "give a number"),
        ("Warden.hurt_gain=40000", "from 0 to 32768"),
        ("Warden.cowardise=1", "Warden.cowardice"),
        ("Warden.idle.hitstun=1", "no parameter"),
        ("Warden.attack1.projectile=137", "add a PRJ table"),
        ("Warden.attack1.pierces=1", "set the move's `projectile`"),
        ("Fletcher.attack1.hitstun=9", "the thing that it throws"),
        ("Warden.guns=3", "the name of the model"),
        ("Warden.guns=Cutpurse", "no model with guns"),
        ("Mauler.arrives=3", "names no member"),
        ("Warden.arrives=-1", "seconds from 0"),
    ] {
        assert_has(changed(&[change]).unwrap_err(), help);
    }
}

#[test]
fn swept_words_are_shown_as_words() {
    let scenario = swept(duel(["Warden", "Cutpurse"], 1), &["Warden.armor=light,heavy"]);
    let results = run(&scenario, &Options::default()).unwrap();
    let shown: Vec<_> = rows(&results.summary).iter().map(|row| row["Warden.armor"].clone()).collect();
    assert_eq!(shown, ["light", "light", "heavy", "heavy"]);
    assert_eq!(model(&results.plan.point(1).unwrap().0, "Warden").hull.armor, Armor::Heavy);
}

#[test]
fn a_path_moves_only_those_who_come_late() {
    let scenario = duel(["Wren@expert@1.5s", "Cutpurse+2*Cutpurse:9@4s+Warden"], 1);
    let at = |changes: &[&str]| arrivals(&Plan::new(&with(scenario.clone(), changes)).unwrap().point(0).unwrap().1);
    assert_eq!(at(&[]), [vec![300], vec![0, 800, 800, 0]]);
    assert_eq!(at(&["team2.arrives=0.5"]), [vec![300], vec![0, 100, 100, 0]]);
    assert_eq!(at(&["Cutpurse.arrives=0", "Warden.arrives=2"]), [vec![300], vec![0, 0, 0, 400]]);
    assert_eq!(at(&["*.arrives*=2"]), [vec![600], vec![0, 1600, 1600, 0]]);
}

const SIEGE: &str = r#"
fights = 3
time_limit = 5
[effects]
gibs = 12
total = 90
[[scenery]]
x = [150, 170]
y = [0, 40]
[[team]]
members = [{ model = "Warden" }, { model = "Fletcher", arrives = 2.5 }]
[[team]]
members = "Cutpurse"
[set]
"Cutpurse.body" = "bone"
"*.morale" = true
[[sweep]]
path = "Warden.armor"
values = ["wood", 3]
[[trigger]]
model = "Cutpurse"
on = "time"
seconds = 1
do = [{ set = "depth", value = 10 }, { add = "morale", value = -100 }]
[[trigger]]
model = "Fletcher"
on = "impact"
do = [{ add = "health", value = 1 }]
[[trigger]]
model = "Fletcher"
on = "pass"
do = [{ add = "health", value = 1 }]
[[trigger]]
model = "Warden"
on = "didhit"
do = [{ add = "health", value = 1 }]
"#;

#[test]
fn a_file_reaches_the_fight_and_comes_back_from_the_manifest() {
    let (scenario, folder) = (parsed(SIEGE).unwrap(), tempfile::tempdir().unwrap());
    let results = run(&scenario, &Options { out: Some(folder.path().into()), ..Options::default() }).unwrap();
    let (stored, roster) = Scenario::of_result(folder.path(), Vec::new()).unwrap();
    assert_eq!(Vec::from_iter(stored.budget.clone()), [("gibs", 12), ("total", 90)]);
    let again = Plan::on(roster, &stored).unwrap();
    for point in 0..2 {
        let [(game, setup), (stored_game, stored_setup)] = [&results.plan, &again].map(|it| it.point(point).unwrap());
        assert!(game.rules() == stored_game.rules() && setup == stored_setup);
        assert_eq!(arrivals(&setup), [vec![0, 500], vec![0]]);
        assert_eq!((setup.scenery[0].x, setup.scenery[0].y), ([150.0, 170.0], [0.0, 40.0]));
        assert_eq!(model(&game, "Warden").hull.armor, [Armor::Wood, Armor::Heavy][point as usize]);
        let burrow = &model(&game, "Cutpurse").triggers[0];
        assert_eq!((burrow.when, burrow.effects[0]), (When::Tick(200), Effect::Set(Who::Itself, Property::Depth, 10)));
        let conditions = model(&game, "Fletcher").triggers.iter().map(|trigger| trigger.when);
        assert!(conditions.eq([When::Impact, When::PassThrough]));
    }
}

#[test]
fn a_mistake_in_a_file_is_given_its_line() {
    for (right, wrong, message) in [
        ("gibs = 12", "gib = 12", "s.toml:5: no key here is called `gib`"),
        ("x = [150, 170]", "x = [170, 150]", "s.toml:8: `x` must be two numbers"),
        ("arrives = 2.5", "arrives = -2", "s.toml:11: `arrives` must be from 0"),
        ("\"bone\"", "\"wood\"", "s.toml:15: `Cutpurse.body` cannot be `wood`"),
        ("seconds = 1", "", "needs `seconds`"),
    ] {
        assert_has(parsed(&SIEGE.replace(right, wrong)).and_then(|it| Plan::new(&it)).unwrap_err(), message);
    }
}
