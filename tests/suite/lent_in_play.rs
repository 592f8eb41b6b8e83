//! What paths, scenery and triggers give a fighter, seen in play.

use std::path::Path;

use guardbreak::import::Source;
use guardbreak::kernels::BlowResult;
use guardbreak::{Scenario, World, run};

use crate::mechanisms::with;
use crate::tollgate::{duel, everything, rows};

/// An archer who shoots at posts that stand still. A shot that reaches its target takes 1 health.
const RANGE: &str = "
frame_rate = 60
[arena]
line = true
[fighter.Archer]
health = 50
speed = 0
moves.shoot = { startup = 6, recovery = 30, damage = 1, reach = 300 }
[fighter.Post]
health = 1000
speed = 0
";
const ARROWS: &str = "ID,InitialSpeed,StaticCollisions,DynamicCollisions\n1,30,1,1\n2,30,0,0\n";

/// The blows that the archer lands in five seconds, and then the health of each member.
fn shoot(row: u32, archers: &str, more: &str) -> (i32, Vec<i32>) {
    let text = format!("[set]\n'Archer.shoot.projectile' = {row}\n[arena]\nstarts = [40, 280]\n{more}");
    let mut world = World::new(
        &Scenario {
            sources: vec![Source::file("PRJ_test.csv", ARROWS), Source::file("range.toml", RANGE)],
            teams: [archers, "Post"].map(|team| team.parse().unwrap()).into(),
            ..Scenario::parse(&text, Path::new("s.toml")).unwrap()
        },
        0..1,
    )
    .unwrap();
    if archers.contains('+') {
        let [_, y, z] = world.member(0, 0, 0).unwrap().snapshot().unwrap().position;
        world.member(0, 0, 1).unwrap().place([160.0, y, z], true).unwrap();
    }
    let mut hits = 0;
    while world.tick() < 1000 {
        world.step();
        hits += world.blows().iter().filter(|blow| blow.event.result == BlowResult::Hit).count() as i32;
    }
    (hits, world.entities(0).unwrap().iter().filter(|it| it.member.is_some()).map(|it| it.health).collect())
}

#[test]
fn scenery_stops_only_the_projectiles_that_collide_with_it() {
    let (open, _) = shoot(1, "Archer", "");
    assert!(open >= 4);
    let wall = "[[scenery]]\nx = [150, 170]\n";
    assert_eq!(shoot(1, "Archer", wall), (0, vec![50, 1000]));
    assert_eq!(shoot(2, "Archer", wall).0, open);
    assert_eq!(shoot(1, "Archer", &format!("{wall}y = [0, 5]")).0, open, "they fly over a low one");
}

#[test]
fn an_impact_trigger_acts_on_the_target_at_each_hit() {
    for model in ["Archer", "prj.1"] {
        let trigger = format!(
            "[[trigger]]\nmodel = '{model}'\non = 'impact'\ndo = [{{ add = 'health', value = -10, who = 'other' }}]"
        );
        let (hits, health) = shoot(1, "Archer", &trigger);
        assert!(hits >= 4);
        assert_eq!(health, [50, 1000 - 11 * hits], "{model}");
    }
}

#[test]
fn a_pass_trigger_acts_on_who_is_in_the_way() {
    let trigger = "[[trigger]]\nmodel = 'Archer'\non = 'pass'\ndo = [{ add = 'health', value = -10, who = 'other' }]";
    let (hits, health) = shoot(1, "Archer+Post", trigger);
    // The last arrow may be between the two.
    assert!(hits >= 4 && [hits, hits + 1].contains(&((1000 - health[1]) / 10)), "{hits} {health:?}");
    assert_eq!(health[2], 1000 - hits);
    assert_eq!(shoot(2, "Archer+Post", trigger).1[1], 1000, "a row without DynamicCollisions reports nobody");
}

#[test]
fn a_block_chance_is_one_roll_for_each_blow_that_finds_a_fighter_free() {
    let scenario = with(duel(["Cutpurse", "Warden"], 200), &["Warden.block_chance=0.5", "Warden.aggression=-300"]);
    let mut world = World::new(&scenario, 0..200).unwrap();
    let (mut rolled, mut blocked, mut hesitating) = (0, 0, 0);
    while world.tick() < 3000 {
        let idle = |fight| world.member(fight, 1, 0).and_then(|it| it.snapshot()).is_ok_and(|it| it.idle);
        let was_idle: Vec<_> = (0..200).map(idle).collect();
        world.step();
        for blow in world.blows().iter().filter(|it| it.event.target.is_some_and(|member| member.team == 1)) {
            let Some(facts) = blow.evidence.filter(|it| it.poised.get() && !it.from_behind.get() && it.guard.get() > 0)
            else {
                continue;
            };
            assert_eq!(facts.block_state.get(), 0, "it sees no blow coming");
            rolled += 1;
            blocked += i32::from(blow.event.result == BlowResult::Blocked);
            hesitating += i32::from(!was_idle[blow.fight]);
        }
    }
    assert!(rolled > 300 && hesitating * 4 > rolled, "{hesitating} of {rolled}");
    assert!((f64::from(blocked) / f64::from(rolled) - 0.5).abs() < 0.08, "{blocked} of {rolled}");
}

#[test]
fn a_block_chance_needs_no_block_animation() {
    let scenario = with(duel(["Cutpurse", "Mauler"], 1), &["Mauler.block_chance=0.25"]);
    let found = guardbreak::moves(&scenario, Some("Cutpurse"), Some("Mauler")).unwrap();
    assert!((found.fighters[0].moves[0].guarded.unwrap().rate.unwrap() - 0.25).abs() < 0.05);
}

#[test]
fn explosive_reaches_a_gun() {
    let sources = Scenario::example("emberline").unwrap().sources;
    for (path, firer) in [("JACKAL.Recoilless", "JACKAL"), ("ONAGER.Mortar", "ONAGER"), ("JACKAL.Recoilless", "HUSK")] {
        let teams = [firer, "PICKET"];
        let gibs = |switch: &str| {
            let scenario = Scenario { sources: sources.clone(), ..duel(teams, 10) };
            let scenario = with(
                scenario,
                &["HUSK.guns=JACKAL", "PICKET.gibs=6", "PICKET.Strength=10", &format!("{path}.explosive={switch}")],
            );
            let options = everything();
            let incidents = rows(&run(&scenario, &options).unwrap().tables["incidents"]);
            incidents.iter().filter(|row| row["what"] == "gib").count()
        };
        assert_eq!([gibs("off"), gibs("on")], [0, 60], "{path}");
    }
}
