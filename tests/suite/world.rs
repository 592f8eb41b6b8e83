//! A `World` plays the fights of `run`, and each property that it sets does what the rules say.

use guardbreak::import::{self, Source};
use guardbreak::kernels::{BlowResult, Ending};
use guardbreak::scenario::property::PROPERTIES;
use guardbreak::{Options, Scenario, World};

#[test]
fn a_world_plays_the_fights_of_a_run() {
    let scenario = Scenario { fights: Some(70), sweeps: Vec::new(), ..Scenario::example("parry").unwrap() };
    let totals = guardbreak::run(&scenario, &Options::default()).unwrap().totals[0];
    let mut world = World::new(&scenario, 0..70).unwrap();
    world.finish();
    let outcomes: Vec<_> = (0..70).map(|fight| world.outcome(fight).unwrap().unwrap()).collect();
    assert_eq!(outcomes.iter().map(|it| (it.ticks as u128).pow(2)).sum::<u128>(), totals.ticks_squared);
    for (team, totals) in totals.teams.iter().enumerate() {
        assert_eq!(outcomes.iter().filter(|it| it.ending == Ending::Won(team as u8)).count() as u64, totals.wins);
        assert_eq!(outcomes.iter().map(|it| i128::from(it.teams[team].damage)).sum::<i128>(), totals.damage);
    }
    let mut alone = World::new(&scenario, 67..68).unwrap();
    alone.finish();
    assert_eq!(alone.outcome(0).unwrap(), Some(outcomes[67]));
}

/// Two fights in which `A`, at the keys, stands within reach of `B`, who blocks and does nothing else.
fn duel() -> World {
    let pose = |name| format!("anim {name}\nbbox -12 -70 24 70\ndelay 20\nframe none\n");
    let poses = ["idle", "walk", "pain", "block", "blockpain", "guardbreak", "fall"].map(pose).concat();
    let jab = "anim attack1\nattack 6 -60 50 16 20\nguardcost 3\ndelay 5\nframe none";
    let files = [
        ("a.txt", format!("name A\ntype player\nhealth 100\nspeed 10\n{poses}{jab}")),
        ("b.txt", format!("name B\ntype enemy\nhealth 100\nmp 50\nmprate 0\nguardpoints 10\naimove nomove\n{poses}")),
    ];
    let roster = import::load(&[Source::memory("game", files)], None).unwrap();
    let world = World::of_teams(roster, ["A@keys".parse().unwrap(), "B".parse().unwrap()], 0..2).unwrap();
    for (fight, team) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        world.member(fight, team, 0).unwrap().place([100.0 + 40.0 * f32::from(team), 0.0, 200.0], team == 0).unwrap();
    }
    world
}

#[test]
fn each_property_changes_a_blow_as_the_rules_say() {
    use BlowResult::*;
    type Settings = &'static [(u8, &'static str, i32)];
    let cases: &[(Settings, BlowResult, [i32; 3], &str)] = &[
        (&[], Blocked, [100, 50, 7], "blockpain"),
        (&[(1, "GLOBAL_CONFIG_PROPERTY_BLOCK_RATIO", 1)], Blocked, [95, 50, 7], "blockpain"),
        (&[(0, "blockratio", 1), (0, "GLOBAL_CONFIG_PROPERTY_BLOCK_TYPE", 1)], Blocked, [100, 45, 7], "blockpain"),
        (&[(1, "MODEL_PROPERTY_BLOCK_CONFIG_FLAGS", 4)], Hit, [80, 50, 10], "pain"),
        (&[(1, "MODEL_PROPERTY_BLOCK_ODDS", i32::MAX)], Hit, [80, 50, 10], "pain"),
        (&[(1, "MODEL_PROPERTY_BLOCK_PAIN", 21)], Blocked, [100, 50, 7], "block"),
        (&[(1, "MODEL_PROPERTY_BLOCK_THRESHOLD", 20)], Hit, [80, 50, 10], "pain"),
        (&[(1, "ENTITY_PROPERTY_GUARD_POINTS", 0)], GuardBreak, [100, 50, 10], "guardbreak"),
        (&[(1, "MODEL_PROPERTY_GUARD_POINTS", 30), (1, "guard_points", 0)], GuardBreak, [100, 50, 30], "guardbreak"),
        (&[(1, "ENTITY_PROPERTY_BLOCK_STATE", 1)], Blocked, [100, 50, 10], "idle"),
        (&[(0, "ATTACK_PROPERTY_BLOCK_COST", 9)], Blocked, [100, 50, 1], "blockpain"),
        (&[(0, "ATTACK_PROPERTY_BLOCK_PENETRATE", 1)], Hit, [80, 50, 10], "pain"),
        (&[(1, "health", 60), (1, "mp", 5)], Blocked, [60, 5, 7], "blockpain"),
    ];
    for (settings, result, gauges, anim) in cases {
        let mut world = duel();
        (0..3).for_each(|_| world.step());
        (0..2).for_each(|fight| world.member(fight, 0, 0).unwrap().play("Attack1").unwrap());
        for (team, name, value) in *settings {
            world.member(0, *team, 0).unwrap().set(name, *value).unwrap();
        }
        world.step();
        let (changed, other) = (world.member(0, 1, 0).unwrap().snapshot().unwrap(), world.member(1, 1, 0).unwrap());
        let blow = world.blows().iter().find(|it| it.fight == 0).unwrap().event.result;
        let shown = world.roster().anim_name(changed.model, changed.anim);
        assert_eq!(
            (blow, [changed.health, changed.mp, changed.guard], &*shown),
            (*result, *gauges, *anim),
            "{settings:?}"
        );
        assert_eq!((other.get("health"), other.get("guard_points")), (Ok(100), Ok(7)), "{settings:?}");
    }
}

#[test]
fn the_gauge_recovers_at_the_rate_and_time_that_are_set() {
    let mut world = duel();
    for (name, value) in [("guard_points", 1), ("MODEL_PROPERTY_GUARD_RATE", 5), ("ENTITY_PROPERTY_GUARD_TIME", 30)] {
        world.member(0, 1, 0).unwrap().set(name, value).unwrap();
    }
    let mut after = |ticks| {
        (0..ticks).for_each(|_| world.step());
        ["guard_points", "guard_time"].map(|name| world.member(0, 1, 0).unwrap().get(name).unwrap())
    };
    assert_eq!([after(30), after(1), after(200)], [[1, 30], [6, 230], [10, 430]]);
}

#[test]
fn every_property_reads_back() {
    let world = duel();
    let entity = world.member(0, 1, 0).unwrap();
    for (_, name, constant) in PROPERTIES {
        entity.set(name, 1).unwrap();
        assert_eq!(entity.get(constant.unwrap_or(name)), Ok(1), "{name}");
    }
    entity.set_flags("block_state", "active | ignore_direction").unwrap();
    assert_eq!(entity.get("block_state"), Ok(17));
}

#[test]
fn keys_walk_and_attack() {
    let mut world = duel();
    world.member(0, 0, 0).unwrap().press("Left").unwrap();
    world.member(1, 0, 0).unwrap().press("attack").unwrap();
    (0..21).for_each(|_| world.step());
    world.member(0, 0, 0).unwrap().release("left").unwrap();
    (0..21).for_each(|_| world.step());
    // Half a pixel a tick, from the think of tick 1 to that of tick 21.
    assert_eq!(world.entities(0).unwrap()[0].position, [90.0, 0.0, 200.0]);
    assert_eq!(world.tallies(1).unwrap()[1].blocks, 1);
}

#[test]
fn a_wrong_name_or_number_is_an_error() {
    let world = duel();
    let entity = world.member(0, 1, 0).unwrap();
    assert!(entity.get("blokodds").unwrap_err().to_string().contains("blockodds"));
    assert!(entity.press("attack").unwrap_err().to_string().contains("B@keys"));
    assert!(entity.play("attack1").is_err() && [f32::NAN, 1e30].iter().all(|it| entity.place([*it; 3], true).is_err()));
    assert!(world.outcome(2).is_err() && world.entity(0, 9).is_err() && world.member(0, 0, 1).is_err());
    assert!(World::new(&Scenario::example("tollgate").unwrap(), 0..u64::MAX).is_err());
    let teams = ["2048*Warden", "2048*Mauler"].map(|team| team.parse().unwrap()).into();
    let battle = Scenario { teams, ..Scenario::example("tollgate").unwrap().unswept() };
    assert!(World::new(&battle, 0..1025).is_err_and(|error| error.cause.contains("from 1 to 1024 fights")));
}

#[test]
fn kept_sources_are_read_once_and_only_for_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, health: i32| {
        let rows = format!("fighter,health\nAda,{health}\n\nfighter,move,startup,recovery,damage\nAda,jab,4,8,5\n");
        std::fs::write(folder.path().join(name), rows).unwrap();
        Source::path(folder.path().join(name))
    };
    let health = |sources: &[Source]| {
        let roster = import::load(sources, None).unwrap();
        roster.model(roster.find("Ada").unwrap()).health
    };
    let mut sources = [write("a.csv", 10), write("b.csv", 20)];
    import::keep(&mut sources, None).unwrap();
    write("a.csv", 11);
    write("b.csv", 21);
    assert_eq!(health(&sources.clone()), 20);
    assert_eq!(health(&sources[..1]), 11);
    assert_eq!(health(&[sources[1].clone(), sources[0].clone()]), 11);
}
