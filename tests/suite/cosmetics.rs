//! Blinks, damage numbers, particles, gibs, dissolves, decals and death variants.

use std::sync::Arc;

use guardbreak::kernels::model::{Attack, Cosmetics, GibPart, Guns, Healer, Model, Remains, Tissue, Weapon};
use guardbreak::kernels::rules::fade;
use guardbreak::kernels::{Control, Incident, MAX_TICKS, What};
use guardbreak::run;

use crate::drill::{Drill, Part, against, armed, assert_chance, blow, cast, dummy, guarding};
use crate::mechanisms::with;
use crate::tollgate::{duel, everything, rows};

fn showy(health: i32, change: impl FnOnce(&mut Cosmetics)) -> Model {
    let mut cosmetics = Cosmetics::default();
    change(&mut cosmetics);
    Model { cosmetics: Some(Arc::new(cosmetics)), ..dummy(health) }
}

fn explosive(force: i32) -> Attack {
    Attack { explosive: true, ..blow(force) }
}

fn lives(log: &[Incident]) -> Vec<i32> {
    log.iter().map(|it| it.until - it.from).collect()
}

fn most_alive(log: &[Incident]) -> usize {
    log.iter().map(|new| log.iter().filter(|it| (it.from..it.until).contains(&new.from)).count()).max().unwrap_or(0)
}

fn is_number(what: What) -> bool {
    matches!(what, What::Number { .. })
}

fn is_gib(what: What) -> bool {
    matches!(what, What::Gib { .. })
}

fn is_decal(what: What) -> bool {
    matches!(what, What::Decal { .. })
}

fn is_corpse(what: What) -> bool {
    matches!(what, What::Corpse { .. })
}

#[test]
fn a_blink_is_full_at_the_hit_fades_to_nothing_and_starts_again_at_the_next() {
    let strengths: Vec<_> = (0..40).map(|age| fade::blink_strength(age, 30)).collect();
    assert!((0..=30).all(|age| strengths[age as usize] == 256 - 256 * age / 30));
    assert!(strengths.iter().rev().is_sorted() && strengths[30..] == [0; 10]);
    let matchup = against(&[blow(1)], [showy(100, |_| ())]);
    let mut drill = Drill::new(&matchup, 1);
    [10, 50, 50].into_iter().for_each(|period| drill.pound(1, 1, 1, period));
    assert_eq!(lives(&drill.log(|what| what == What::Blink)), [10, 30, 30]);
}

#[test]
fn nothing_is_shown_by_default_or_for_a_block_that_takes_no_health() {
    let matchup = against(&[explosive(10)], [dummy(10), guarding(showy(10, |_| ()))]);
    let mut drill = Drill::new(&matchup, 1);
    [1, 2].into_iter().for_each(|victim| drill.pound(victim, 1, 1, 10));
    assert!(drill.look(1).dead && drill.world.tallies(0)[2].blocks == 1 && drill.log(|_| true).is_empty());
}

#[test]
fn numbers_add_up_to_the_health_lost_and_healed() {
    let healer = Model { healer: Some(Healer { amount: 25, interval: 100, reach: 500.0 }), ..dummy(10) };
    let matchup = against(&[blow(7), blow(40), blow(500)], [showy(100, |it| it.big_hit_scale = 2.0), healer]);
    let mut drill = Drill::new(&matchup, 1);
    [1, 2, 3].into_iter().for_each(|attack| drill.pound(1, attack, 1, 400));
    let numbers = drill.log(is_number);
    let shown = [(7, 1.0), (-7, 1.0), (40, 2.0), (-25, 1.0), (-15, 1.0), (100, 2.0)];
    let shown = shown.map(|(damage, scale)| What::Number { damage, scale, dropped: false });
    assert_eq!(Vec::from_iter(numbers.iter().map(|it| it.what)), shown);
    assert_eq!((drill.world.tallies(0)[0].damage, lives(&numbers)), (7 + 40 + 100, vec![160; 6]));
}

#[test]
fn a_number_flies_under_gravity_and_fades_evenly() {
    let heights: Vec<_> = (0..=160).map(|age| fade::number_height(age, 160)).collect();
    let pull = |three: &[f32]| three[0] - 2.0 * three[1] + three[2];
    assert!(heights[0] == 0.0 && heights[1] > 0.0 && pull(&heights) < 0.0);
    assert!(heights.windows(3).all(|three| (pull(three) - pull(&heights)).abs() < 1e-3));
    assert_eq!([0, 40, 80, 160].map(|age| fade::number_presence(age, 160)), [1.0, 0.75, 0.5, 0.0]);
}

#[test]
fn a_full_ring_drops_its_oldest_number_or_decal() {
    let matchup = against(&[blow(1)], vec![showy(1000, |it| (it.number_cap, it.decal_cap) = (4, 6)); 2]);
    let mut drill = Drill::new(&matchup, 1);
    (0..10).for_each(|nth| drill.pound(1 + nth % 2, 1, 1, 10));
    let (numbers, decals) = (drill.log(is_number), drill.log(is_decal));
    assert_eq!(lives(&numbers), [vec![40; 6], vec![160; 4]].concat());
    assert_eq!(lives(&decals), [vec![60; 4], vec![6000; 6]].concat());
    let dropped = drill.log(|it| matches!(it, What::Number { dropped: true, .. } | What::Decal { dropped: true, .. }));
    assert_eq!((most_alive(&numbers), most_alive(&decals), dropped.len()), (4, 6, 6 + 4));
}

#[test]
fn a_ring_keeps_its_cap_when_lives_differ_and_drops_nothing_while_it_has_room() {
    let lasting = |ticks| showy(1000, |it| (it.number_ticks, it.number_cap) = (ticks, 3));
    let matchup = against(&[blow(1)], [lasting(1000), lasting(5)]);
    let mut drill = Drill::new(&matchup, 1);
    [1, 2, 2, 2, 2, 1, 1, 1].into_iter().for_each(|victim| drill.pound(victim, 1, 1, 10));
    assert_eq!(lives(&drill.log(is_number)), [70, 5, 5, 5, 5, 1000, 1000, 1000]);
}

#[test]
fn each_hit_gives_eight_particles_for_80_ticks() {
    let matchup = against(&[blow(1)], [showy(100, |_| ())]);
    let mut drill = Drill::new(&matchup, 1);
    drill.pound(1, 1, 5, 10);
    assert_eq!(lives(&drill.log(|what| what == What::Particles(8))), [80; 5]);
}

#[test]
fn flesh_throws_gibs_only_when_it_explodes_and_bone_at_every_hit() {
    let gibs = |body, attack| {
        let matchup = against(&[attack], [showy(30, |it| it.body = body)]);
        let mut drill = Drill::new(&matchup, 1);
        [(); 3].map(|()| {
            drill.pound(1, 1, 1, 10);
            drill.log(is_gib).len()
        })
    };
    assert_eq!(gibs(Tissue::Flesh, blow(10)), [0, 0, 0]);
    assert_eq!(gibs(Tissue::Flesh, explosive(10)), [0, 0, 6]);
    assert_eq!(gibs(Tissue::Bone, blow(10)), [1, 2, 3]);
    assert_eq!(gibs(Tissue::None, explosive(10)), [0, 0, 0]);
}

#[test]
fn gibs_are_drawn_evenly_from_their_parts_and_move_until_they_have_bounced_and_rolled() {
    let parts = [GibPart { scale: [0.5, 1.0], force: [1.0, 2.0] }, GibPart { scale: [2.0, 4.0], force: [3.0, 5.0] }];
    let matchup = against(&[explosive(10)], [showy(10, |it| it.gib_parts = parts.into())]);
    let mut drill = Drill::new(&matchup, 512);
    drill.hit(1, 1);
    let (gibs, mut low) = (drill.log(is_gib), [0; 3]);
    for gib in &gibs {
        let What::Gib { part, scale, force, moving } = gib.what else { unreachable!() };
        let ranges = parts[usize::from(part)];
        for (count, (value, [least, most])) in low.iter_mut().zip([(scale, ranges.scale), (force, ranges.force)]) {
            assert!((least..=most).contains(&value));
            *count += usize::from(value < least + (most - least) / 4.0);
        }
        low[2] += usize::from(part == 0);
        // Gravity takes 0.05 from a velocity in each tick.
        assert!((f64::from(moving) - (2.0 * f64::from(force) / (0.05 * 0.5) + 100.0)).abs() <= 1.0, "{gib:?}");
    }
    assert_eq!(lives(&gibs), [1000; 6 * 512]);
    low.into_iter().zip([0.25, 0.25, 0.5]).for_each(|(count, chance)| assert_chance(count, gibs.len(), chance));
}

#[test]
fn a_dissolving_body_is_half_gone_at_half_time_and_other_bodies_stay() {
    let shares: Vec<_> = (0..=300).map(|age| fade::visible_share(age, 300)).collect();
    assert!(shares.iter().rev().is_sorted() && [shares[0], shares[150], shares[300]] == [256, 128, 0]);
    let kinds = [Remains::Keep, Remains::Bloody, Remains::Dissolve];
    let matchup = against(&[blow(10)], kinds.map(|remains| showy(10, |it| it.on_death = remains)));
    let mut drill = Drill::new(&matchup, 1);
    (1..=3).for_each(|victim| drill.pound(victim, 1, 1, 10));
    let corpses = drill.log(is_corpse);
    assert_eq!(lives(&corpses), [MAX_TICKS, MAX_TICKS, 300]);
    assert!(
        corpses.iter().zip(kinds).all(|(it, kind)| matches!(it.what, What::Corpse { remains, .. } if remains == kind))
    );
}

/// The decal that one blow from this offset leaves, and where it lies from the victim.
fn decal(model: Model, attack: Attack, from: [f32; 2]) -> Option<(What, [f32; 2])> {
    let matchup = against(&[attack], [model]);
    let mut drill = Drill::new(&matchup, 1);
    let [x, _, z] = drill.look(1).position;
    drill.hit_from(from, 1, 1);
    assert_eq!(drill.look(1).health, 100 - attack.force);
    drill.log(is_decal).first().map(|it| (it.what, [it.at[0] - x, it.at[2] - z]))
}

#[test]
fn a_decal_lies_half_its_size_along_the_blow_and_mirrors_with_it() {
    let blows = [([-20.0, 0.0], 0), ([-16.0, -12.0], 1), ([-5.0, -20.0], 2), ([-16.0, 12.0], 7), ([-5.0, 20.0], 6)];
    for ((scale, size), ([dx, dz], heading)) in
        [(1.0, 24.0), (2.0, 48.0)].into_iter().flat_map(|it| blows.map(|b| (it, b)))
    {
        for (dx, direction) in [(dx, heading), (-dx, (12 - heading) % 8)] {
            let (what, [x, z]) = decal(showy(100, |it| it.scale = scale), blow(1), [dx, dz]).unwrap();
            assert_eq!(what, What::Decal { scorch: false, blow: 0, direction, size, smear: 40, dropped: false });
            let along = -size / 2.0 / f32::hypot(dx, dz);
            assert!(f32::hypot(x - dx * along, z - dz * along) < 1e-3, "{x}, {z} from {dx}, {dz}");
        }
    }
}

#[test]
fn a_blade_an_arrow_and_a_blast_smear_differently() {
    let scenario = with(duel(["Warden", "Fletcher"], 4), &["*.effects=on"]);
    let incidents = rows(&run(&scenario, &everything()).unwrap().tables["incidents"]);
    let splats = |victim| incidents.iter().filter(move |it| it["what"] == "splat" && it["fighter"] == victim);
    assert!(splats("Fletcher").count() > 0 && splats("Fletcher").all(|it| it["detail"] == "hand"));
    assert!(splats("Warden").any(|it| it["detail"] == "projectile"));

    let gun = Weapon { damage: 1, reload: 100, range: 2000, ..Weapon::default() };
    let guns = Some(Arc::new(Guns { primary: Some(gun), secondary: None }));
    let gunner = Part { control: Control::Ai, ..Part::on(0, Model { guns, ..armed(dummy(10), &[blow(0)], 2) }) };
    let matchup = cast(&[], [gunner, Part::on(1, showy(100, |_| ()))]);
    let mut drill = Drill::new(&matchup, 1);
    drill.wait(40);
    assert!(matches!(drill.log(is_decal)[0].what, What::Decal { blow: 2, .. }));
}

#[test]
fn only_flesh_leaves_a_splat_and_any_explosion_a_scorch() {
    for (body, splat) in [(Tissue::Flesh, Some(false)), (Tissue::Bone, None), (Tissue::None, None)] {
        let marks = [blow(1), explosive(1)].map(|attack| decal(showy(100, |it| it.body = body), attack, [-20.0, 0.0]));
        let scorches = marks.map(|mark| mark.map(|(what, _)| matches!(what, What::Decal { scorch: true, .. })));
        assert_eq!(scorches, [splat, Some(true)], "{body:?}");
    }
}

#[test]
fn two_bodies_lie_alike_once_in_as_many_times_as_there_are_deaths() {
    for variants in 1..=4 {
        let matchup = against(&[blow(10)], vec![showy(10, |it| it.death_variants = variants); 2]);
        let mut drill = Drill::new(&matchup, 1024);
        [1, 2].into_iter().for_each(|victim| drill.pound(victim, 1, 1, 8));
        let corpses = drill.log(is_corpse);
        assert!(corpses.iter().all(|it| matches!(it.what, What::Corpse { variant, .. } if variant < variants)));
        let alike = corpses.chunks(2).filter(|pair| pair[0].what == pair[1].what).count();
        assert_chance(alike, 1024, 1.0 / f64::from(variants));
    }
}

#[test]
fn a_denied_kill_is_nobodys_and_changes_no_outcome() {
    let [plain, proud] = [0, 1024].map(|chance| against(&[blow(10)], [showy(10, |it| it.deny_kill = chance)]));
    let [mut plain, mut proud] = [&plain, &proud].map(|matchup| Drill::new(matchup, 2048));
    plain.hit(1, 1);
    proud.hit(1, 1);
    let credited = |drill: &Drill| drill.world.blows().iter().filter(|blow| blow.event.killed).count();
    let denied = proud.count(What::Corpse { variant: 3, denied: true, remains: Remains::Keep });
    assert_chance(denied, 2048, 0.25);
    assert_eq!((credited(&plain), credited(&proud) + denied), (2048, 2048));
    assert!((0..2048).all(|fight| proud.world.outcome(fight).is_some_and(|it| Some(it) == plain.world.outcome(fight))));
}
