//! Being hurt, morale, and the responses of the critically hurt.

use guardbreak::kernels::model::{
    Anim, Attack, Critical, Healer, Hurt, Model, Morale, Nerves, Property, Reaction, Role,
};
use guardbreak::kernels::rules::nerves::{hurts, hurts_critically};
use guardbreak::kernels::{BlowResult, Control, Ending, Response, What};

use crate::drill::{Drill, Part, against, armed, assert_chance, blow, cast, dummy, guarding};

const SURE: i32 = 1 << 30;

fn hurtable(health: i32) -> Model {
    Model { nerves: Nerves { hurt: Some(Hurt::default()), ..Nerves::default() }, ..dummy(health) }
}

fn coward(cowardice: i32) -> Model {
    let morale = Some(Morale { cowardice, ..Morale::default() });
    Model { nerves: Nerves { morale, ..Nerves::default() }, ..dummy(1000) }
}

fn frail(max: i32, intelligence: u8) -> Model {
    Model { nerves: Nerves { critical: Some(Critical { max, intelligence }), ..Nerves::default() }, ..dummy(1000) }
}

fn is_hurt(what: What) -> bool {
    matches!(what, What::Hurt { .. })
}

fn is_response(what: What) -> bool {
    matches!(what, What::Response(_))
}

#[test]
fn the_hurt_chance_is_twice_the_share_of_health_taken() {
    let chance = |damage, health| (0..4096).filter(|draw| hurts(*draw, Hurt::default().gain, damage, health)).count();
    assert_eq!([100, 50, 20].map(|health| chance(10, health)), [820, 1639, 4096]);
    for health in [2, 21, 100, 999, 65_535] {
        let steps = [1, 2, 3, 10, 11, 500, 65_535];
        assert!(steps.map(|damage| chance(damage, health)).is_sorted());
        assert!(steps.iter().all(|damage| chance(*damage, health - 1) >= chance(*damage, health)));
    }
    for (health, chance) in [(100, 820.0), (50, 1639.0), (20, 4096.0)] {
        let matchup = against(&[blow(10)], [hurtable(health)]);
        let mut drill = Drill::new(&matchup, 4096);
        drill.hit(1, 1);
        assert_eq!(drill.count(What::Wounded), 4096);
        assert_chance(drill.log(is_hurt).len(), 4096, chance / 4096.0);
    }
}

#[test]
fn the_share_of_time_hurt_is_the_chance_times_the_length_over_the_period() {
    let (matchup, hits, period) = (against(&[blow(10)], [hurtable(100)]), 20, 80);
    let mut drill = Drill::new(&matchup, 128);
    for _ in 0..hits {
        drill.pound(1, 1, 1, period);
        drill.each(1, |victim| victim.set(Property::Health, 100));
    }
    let ticks_hurt: i32 = drill.log(is_hurt).iter().map(|it| it.until - it.from).sum();
    assert_eq!(ticks_hurt % 60, 0);
    assert_chance(ticks_hurt as usize / 60, 128 * hits, 820.0 / 4096.0);
}

#[test]
fn a_hurt_stops_an_attack_for_its_length_and_another_restarts_it() {
    let matchup = against(&[blow(40)], [armed(hurtable(100), &[blow(0)], 500)]);
    let mut drill = Drill::new(&matchup, 1);
    drill.each(1, |victim| victim.set(Property::Health, 80));
    drill.each(1, |victim| victim.play(Anim::Attack(1)));
    drill.wait(10);
    let (start, place) = (drill.world.tick(), drill.look(1).position);
    drill.pound(1, 1, 1, 30);
    assert_eq!(drill.look(1).anim, Anim::plain(Reaction::Pain));
    drill.each(1, |victim| victim.set(Property::Health, 80));
    drill.pound(1, 1, 1, 59);
    assert!(!drill.look(1).idle && drill.look(1).position == place);
    drill.wait(4);
    assert!(drill.look(1).idle);
    let hurts: Vec<_> = drill.log(is_hurt).iter().map(|it| (it.what, it.from - start, it.until - start)).collect();
    assert_eq!(hurts, [(What::Hurt { interrupted: true }, 0, 30), (What::Hurt { interrupted: false }, 30, 90)]);
}

#[test]
fn the_roll_replaces_the_flinch_but_not_a_knockdown() {
    let mut tough = hurtable(100);
    tough.nerves.hurt = Some(Hurt { gain: 0, ticks: 60 });
    let matchup = against(&[blow(10), Attack { knockdown: 1, ..blow(10) }], [dummy(100), tough]);
    let mut drill = Drill::new(&matchup, 1);
    drill.pound(1, 1, 1, 8);
    drill.pound(2, 1, 1, 8);
    assert!(!drill.look(1).idle && drill.look(2).idle && drill.look(2).health == 90);
    drill.hit(2, 2);
    assert!(drill.look(2).down);
}

#[test]
fn a_block_for_no_damage_and_a_killing_hit_roll_nothing() {
    let matchup = against(&[blow(10)], [guarding(hurtable(20)), hurtable(10)]);
    let mut drill = Drill::new(&matchup, 1);
    drill.hit(1, 1);
    assert_eq!(drill.world.blows()[0].event.result, BlowResult::Blocked);
    drill.wait(8);
    drill.hit(2, 1);
    assert!(drill.look(2).dead && drill.log(|_| true).is_empty());
}

/// Kills six allies, ten ticks apart, with blows too small to frighten. Gives the death at which entity 1 panics.
fn deaths_until_panic(cowardice: i32) -> Option<i32> {
    let matchup = against(&[blow(1)], [coward(cowardice)].into_iter().chain(vec![dummy(100); 6]));
    let mut drill = Drill::new(&matchup, 1);
    let start = drill.world.tick();
    for ally in 2..8 {
        drill.each(ally, |ally| ally.set(Property::Health, 1));
        drill.pound(ally, 1, 1, 10);
    }
    drill.log(|what| what == What::Panic).first().map(|panic| (panic.from - start) / 10 + 1)
}

#[test]
fn deaths_of_allies_bring_panic_by_cowardice() {
    assert_eq!([0, 64, 128, 256, 512].map(deaths_until_panic), [None, Some(6), Some(3), Some(2), Some(1)]);
}

#[test]
fn a_quarter_of_full_health_in_one_hit_frightens_the_victim_and_its_allies() {
    for (force, panics) in [(249, 0), (250, 2)] {
        let matchup = against(&[blow(force)], [coward(256), coward(256), coward(128)]);
        let mut drill = Drill::new(&matchup, 1);
        drill.pound(1, 1, 1, 10);
        assert_eq!(drill.count(What::Panic), 0, "400 is lost");
        drill.pound(1, 1, 1, 10);
        assert_eq!(drill.count(What::Panic), panics, "800 is lost");
    }
}

#[test]
fn each_enemy_beyond_ones_own_number_costs_20_every_100_ticks_up_to_five() {
    for (enemies, tick) in [(1, None), (3, Some(1800)), (6, Some(800)), (9, Some(800))] {
        let crowd = vec![Part::on(0, dummy(10)); enemies - 1];
        let matchup = cast(&[], [Part::on(1, coward(128))].into_iter().chain(crowd));
        let mut drill = Drill::new(&matchup, 1);
        drill.wait(2000);
        assert_eq!(drill.log(|what| what == What::Panic).first().map(|it| it.from), tick, "{enemies} enemies");
    }
}

#[test]
fn on_the_same_events_more_cowardice_never_panics_later() {
    let levels = [0, 1, 40, 100, 127, 128, 129, 200, 256, 1000];
    for seed in 1..20u32 {
        let victims = vec![dummy(1000); 8];
        let matchup = against(&[blow(100), blow(300), blow(600)], victims.into_iter().chain(levels.map(coward)));
        let mut drill = Drill::new(&matchup, 1);
        for step in 0..12 {
            let bits = (seed * 12 + step).wrapping_mul(0x9e37_79b9) >> 16;
            drill.pound(1 + bits % 8, 1 + (bits / 8 % 3) as u16, 1, 10);
        }
        let panics = drill.log(|what| what == What::Panic);
        let first = |index| panics.iter().find(|it| it.who.index == index).map_or(i32::MAX, |it| it.from);
        let ticks: Vec<_> = (8..18).map(first).collect();
        assert!(ticks[0] == i32::MAX && ticks[9] < i32::MAX && ticks.iter().rev().is_sorted(), "{ticks:?}");
    }
}

/// Entity 1 is played by the computer, guards, and would attack.
fn fighter(model: Model) -> Part {
    Part { control: Control::Ai, ..Part::on(1, guarding(armed(model, &[blow(1)], 20))) }
}

fn piercing(force: i32) -> Attack {
    Attack { penetration: 1, ..blow(force) }
}

/// Waits, and gives the blows that entity 1 dealt meanwhile, with the striker always in its reach.
fn blows_dealt(drill: &mut Drill, ticks: i32) -> usize {
    let dealt = (0..ticks).map(|_| {
        let [x, _, z] = drill.look(1).position;
        drill.each(0, |striker| striker.place([x - 30.0, 0.0, z], true));
        drill.wait(1);
        drill.world.blows().iter().filter(|blow| blow.attacker == Some(1)).count()
    });
    dealt.sum()
}

#[test]
fn one_in_panic_runs_neither_attacks_nor_blocks_and_at_last_routs_alive() {
    let matchup = cast(&[piercing(250), blow(1)], [fighter(coward(512))]);
    let mut drill = Drill::new(&matchup, 1);
    assert!(blows_dealt(&mut drill, 1000) > 0);
    drill.each(1, |it| it.play(Anim::Role(Role::Idle)));
    drill.hit(1, 1);
    let (panic, x) = (drill.log(|what| what == What::Panic)[0].from, drill.look(1).position[0]);
    assert_eq!(blows_dealt(&mut drill, 1000), 0);
    assert!(drill.look(1).position[0] > x + 450.0, "it runs at half a pixel a tick");
    drill.hit_from([20.0, 0.0], 1, 2);
    assert_eq!(drill.world.blows()[0].event.result, BlowResult::Hit);
    assert_eq!(drill.world.outcome(0), None);
    drill.wait(1100);
    assert_eq!(drill.log(|what| what == What::Routed)[0].from, panic + 2000);
    let outcome = drill.world.outcome(0).unwrap();
    assert_eq!((outcome.ending, outcome.ticks, outcome.teams[0].damage), (Ending::Won(0), panic + 2001, 251));
}

#[test]
fn healing_by_an_ally_restores_morale_in_proportion() {
    let healer = Some(Healer { amount: 100, interval: 200, reach: 2000.0 });
    let matchup = against(&[blow(500)], [coward(512), Model { healer, ..dummy(1000) }]);
    let mut drill = Drill::new(&matchup, 1);
    drill.pound(1, 1, 1, 3000);
    let heals = drill.log(|what| matches!(what, What::Healed(_)));
    assert!(heals.iter().map(|it| it.what).eq([What::Healed(100); 5]));
    assert!(heals.windows(2).all(|pair| pair[1].from - pair[0].from == 200));
    let regroups = drill.log(|what| what == What::Regrouped);
    assert_eq!(Vec::from_iter(regroups.iter().map(|it| it.from)), [heals[3].from], "200 and four times 100");
    assert!(drill.count(What::Routed) == 0 && drill.look(1).idle && drill.look(1).health == 1000);
}

#[test]
fn each_reinforcement_restores_200_and_time_alone_nothing() {
    for (reinforcements, regrouped) in [(0, None), (1, None), (2, Some(1000))] {
        let late = (1..=reinforcements).map(|nth| Part { arrives: 500 * nth, ..Part::on(1, dummy(10)) });
        let matchup = cast(&[blow(250)], [Part::on(1, coward(512))].into_iter().chain(late));
        let mut drill = Drill::new(&matchup, 1);
        drill.pound(1, 1, 1, 2100);
        assert_eq!(drill.count(What::Arrived), reinforcements as usize);
        assert_eq!(drill.log(|what| what == What::Regrouped).first().map(|it| it.from), regrouped);
        assert_eq!(drill.count(What::Routed), usize::from(regrouped.is_none()));
    }
}

#[test]
fn every_survived_hit_rolls_for_a_critical_hurt_by_the_health_that_is_gone() {
    let chance =
        |health| (0..4096).filter(|draw| hurts_critically(*draw, Critical::default().max, health, 1000)).count();
    assert_eq!([1000, 500, 1].map(chance), [0, 205, 410]);
    let matchup = against(&[blow(499)], [frail(410, 2)]);
    let mut drill = Drill::new(&matchup, 4096);
    drill.pound(1, 1, 1, 8);
    let at_half = drill.count(What::CriticallyHurt);
    drill.pound(1, 1, 2, 8);
    assert_eq!(drill.count(What::Wounded), 2 * 4096, "the third hit kills");
    assert_chance(at_half, 4096, 205.0 / 4096.0);
    assert_chance(drill.count(What::CriticallyHurt) - at_half, 4096, 410.0 / 4096.0);
    assert_eq!(drill.count(What::DiedInResponse), drill.log(is_response).len());
}

#[test]
fn responses_follow_the_weights_of_each_intelligence() {
    let kinds = [(Response::Crawl, 600), (Response::HoldLimb, 300), (Response::Confusion, 400), (Response::Beg, 600)];
    for (intelligence, weights) in (0..).zip([[0, 0, 16, 0], [10, 0, 6, 0], [6, 5, 3, 2], [4, 4, 1, 7]]) {
        let matchup = against(&[blow(10)], [frail(SURE, intelligence)]);
        let mut drill = Drill::new(&matchup, 4096);
        drill.hit(1, 1);
        for ((response, ticks), weight) in kinds.into_iter().zip(weights) {
            let seen = drill.log(|what| what == What::Response(response));
            assert_chance(seen.len(), 4096, f64::from(weight) / 16.0);
            assert!(seen.iter().all(|it| it.until - it.from == ticks));
        }
    }
}

#[test]
fn a_crawler_retreats_at_quarter_speed_the_confused_wander_and_the_rest_stand() {
    let matchup = against(&[blow(10)], [frail(SURE, 2)]);
    let mut drill = Drill::new(&matchup, 64);
    drill.pound(1, 1, 1, 40);
    let places =
        |drill: &Drill| Vec::from_iter((0..64).map(|it| drill.world.entity(it, 1).unwrap().snapshot().position));
    let before = places(&drill);
    drill.wait(240);
    let mut wanderings = Vec::new();
    for ((from, to), response) in before.into_iter().zip(places(&drill)).zip(drill.log(is_response)) {
        match response.what {
            What::Response(Response::Crawl) => assert!((to[0] - from[0] - 30.0).abs() < 0.5, "{from:?} to {to:?}"),
            What::Response(Response::Confusion) => wanderings.push(to[0] - from[0]),
            _ => assert_eq!(from, to),
        }
    }
    assert!(wanderings.iter().any(|way| *way < 0.0) && wanderings.iter().any(|way| *way > 0.0));
}

#[test]
fn a_response_outranks_hurt_is_not_restarted_and_allows_no_attack_or_block() {
    let mut model = frail(SURE, 0);
    model.nerves.hurt = Some(Hurt { gain: SURE, ticks: 60 });
    let matchup = cast(&[piercing(10), blow(10)], [fighter(model)]);
    let mut drill = Drill::new(&matchup, 1);
    drill.hit(1, 1);
    assert_eq!(blows_dealt(&mut drill, 200), 0);
    let facing = if drill.look(1).right { 20.0 } else { -20.0 };
    drill.hit_from([facing, 0.0], 1, 2);
    assert_eq!(drill.world.blows()[0].event.result, BlowResult::Hit);
    assert_eq!(blows_dealt(&mut drill, 195), 0);
    assert_eq!((drill.count(What::CriticallyHurt), drill.log(is_response).len(), drill.log(is_hurt).len()), (2, 1, 0));
    assert!(blows_dealt(&mut drill, 1000) > 0);
}

#[test]
fn hurt_outranks_panic() {
    let mut model = coward(512);
    model.nerves.hurt = Some(Hurt { gain: SURE, ticks: 60 });
    let matchup = against(&[blow(250)], [model]);
    let mut drill = Drill::new(&matchup, 1);
    let x = drill.look(1).position[0];
    drill.pound(1, 1, 1, 59);
    assert!(drill.count(What::Panic) == 1 && drill.look(1).position[0] == x);
    drill.wait(40);
    assert!(drill.look(1).position[0] > x + 15.0);
}
