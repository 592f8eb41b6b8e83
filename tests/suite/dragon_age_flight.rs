//! The three stages of a projectile, played in the kernel and held against closed forms.

use std::sync::Arc;

use guardbreak::kernels::FlightEnd::{Blocked, Ground, Hit, Scenery, Spent};
use guardbreak::kernels::What;
use guardbreak::kernels::model::{
    self, Anim, BlockConfig, BlockState, DamageType, Effect, Property, Reaction, Role, Trigger, When, Who,
};

use crate::dragon_age_range::{
    CHEST, FORCE, HEALTH, METRE, ORIGIN, Played, Range, SHOOTER, TARGET, animation, down_range, fighter,
};
use crate::dragon_age_tables::draws;

const ARROW: &str = "InitialSpeed=60 MinSpeed=60 TopSpeed=60 StaticCollisions=1 ImpactTimeout=3 AlphaFade=1";

fn speeds([initial, acceleration, least, most]: [f32; 4]) -> String {
    format!("InitialSpeed={initial} Acceleration={acceleration} MinSpeed={least} TopSpeed={most}")
}

/// The seconds to a still target.
fn closed_form([initial, a, least, most]: [f32; 4], d: f32) -> f32 {
    let (v, w) = (initial.clamp(least, most), if a < 0.0 { least } else { most });
    let ramp = (w * w - v * v) / (2.0 * a);
    if a == 0.0 {
        d / v
    } else if d <= ramp {
        ((v * v + 2.0 * a * d).sqrt() - v) / a
    } else {
        (w - v) / a + (d - ramp) / w
    }
}

/// A wall across the range, a tenth of a pixel thick.
fn screen(metres: f32, height: f32) -> model::Scenery {
    let x = down_range(metres)[0];
    model::Scenery { x: [x, x + 0.1], y: [0.0, height * METRE], z: [0.0, 1000.0] }
}

#[test]
fn flight_times_are_the_published_ones() {
    for (row, metres, ticks) in [
        ([60.0, 0.0, 60.0, 60.0], 30.0, 100),
        ([60.0, 0.0, 60.0, 60.0], 10.0, 34),
        ([5.0, 10.0, 15.0, 40.0], 20.0, 200),
        ([5.0, 10.0, 15.0, 40.0], 100.0, 656),
        ([10.0, 10.0, 0.0, 20.0], 10.0, 147),
        ([10.0, 10.0, 0.0, 20.0], 25.0, 300),
        ([30.0, -20.0, 10.0, 30.0], 30.0, 401),
        ([0.0, 10.0, 0.0, 50.0], 20.0, 400),
    ] {
        for simulation in [0, 1] {
            let mut range = Range::new(&format!("{} Simulation={simulation}", speeds(row)), metres);
            range.shot.release_frame = 1;
            let played = range.fire();
            played.took(Hit, ticks as f32 / 200.0);
            assert!(simulation == 1 || played.flight().1 == ticks);
            played.took(Hit, closed_form(row, metres));
            assert_eq!(played.damage, [0, FORCE]);
        }
    }
}

#[test]
fn any_row_takes_the_time_of_the_closed_form() {
    let mut draw = draws(4);
    for _ in 0..100 {
        let least = 15 + draw(20);
        let row = [draw(80) as f32, draw(61) as f32 - 30.0, least as f32, (least + draw(50)) as f32];
        let (metres, cells) =
            (2.0 + draw(40) as f32, format!("{} Simulation={} Mass={}", speeds(row), draw(2), draw(3)));
        Range::new(&cells, metres).fire().took(Hit, closed_form(row, metres));
    }
}

#[test]
fn homing_follows_its_target_without_overshooting() {
    let arrow = Range::new(ARROW, 30.0);
    arrow.fire_at_runner(5.0, 0.0).took(Hit, 30.0 / (60.0 - 5.0));
    assert!(arrow.fire().path.iter().all(|at| at[0] <= down_range(30.0)[0] && at[1] == CHEST));
    // The pursuit curve of a target that crosses at u takes d v / (v² - u²).
    Range::new("InitialSpeed=20", 20.0).fire_at_runner(0.0, 10.0).took(Hit, 20.0 * 20.0 / (400.0 - 100.0));
    // It has no limit on its turn.
    let vanishing =
        arrow.play(|world| fighter(world, TARGET).place(down_range(if world.tick() < 50 { 30.0 } else { 3.0 }), false));
    vanishing.took(Hit, 0.25 + 12.0 / 60.0);
}

#[test]
fn homing_ends_without_impact_if_it_stops_or_has_flown_1000_metres() {
    let stalled = Range::new("InitialSpeed=10 Acceleration=-10 ImpactTimeout=1", 20.0).fire();
    let outrun =
        Range { wall: 1500.0, ..Range::new("InitialSpeed=100 ImpactTimeout=1", 20.0) }.fire_at_runner(110.0, 0.0);
    for (played, seconds) in [(stalled, 1.0), (outrun, 10.0)] {
        played.took(Spent, seconds);
        assert!(played.damage == [0, 0] && played.lengths(What::Lingering(Spent)).is_empty());
    }
}

#[test]
fn mass_lofts_a_simulated_shot_and_leaves_its_time_alone() {
    let peak = |played: &Played| played.path.iter().map(|at| (at[1] - CHEST) / METRE).fold(0.0, f32::max);
    for mass in [0.0, 1.0, 2.0] {
        let played = Range::new(&format!("Simulation=1 InitialSpeed=20 Mass={mass}"), 20.0).fire();
        played.took(Hit, 1.0);
        // The first tick's rise is that of the loft less half a tick's fall.
        let loft = (played.path[0][1] - CHEST) / METRE * 200.0 + mass * 9.81 / 400.0;
        assert!((loft - mass * 4.905).abs() < 0.01 && (peak(&played) - mass * 1.226).abs() < 0.005, "{loft}");
    }
    let [light, heavy] = [0, 50].map(|mass| Range::new(&format!("InitialSpeed=20 Mass={mass}"), 20.0).fire());
    assert!(light.path == heavy.path && peak(&heavy) == 0.0);
}

#[test]
fn a_simulated_shot_can_be_dodged_and_ends_in_the_ground() {
    let played = Range::new("Simulation=1 InitialSpeed=20 Mass=1 ImpactTimeout=1", 20.0).fire_at_runner(0.0, 1.0);
    // It falls a metre, from the chest: 1 + 4.905 t - 4.905 t² = 0.
    played.took(Ground, 0.5 + (0.25_f32 + 1.0 / 4.905).sqrt());
    assert!(played.damage == [0, 0] && played.path.iter().all(|at| at[2] == ORIGIN[2]));
    assert_eq!(played.lengths(What::Lingering(Ground)), [200]);
}

#[test]
fn nothing_tunnels_at_any_speed() {
    for (speed, simulation) in [7, 60, 333, 5000, 1_000_000].into_iter().flat_map(|speed| [(speed, 0), (speed, 1)]) {
        let cells = format!("InitialSpeed={speed} Simulation={simulation} StaticCollisions=1 DynamicCollisions=1");
        let open = Range { bystanders: vec![3.01, 7.77], ..Range::new(&cells, 10.03) };
        let played = open.fire();
        played.took(Hit, 10.03 / speed as f32);
        assert!(played.damage == [0, FORCE, 0, 0] && played.lengths(What::PassedThrough).len() == 2, "{cells}");
        let played = Range { scenery: vec![screen(5.11, 3.0)], ..open }.fire();
        played.took(Scenery, 5.11 / speed as f32);
        assert!(played.damage == [0; 4] && played.lengths(What::PassedThrough).len() == 1, "{cells}");
    }
}

#[test]
fn scenery_stops_only_what_has_static_collisions_and_does_not_clear_it() {
    let behind = |cells: &str| Range { scenery: vec![screen(10.0, 2.0)], ..Range::new(cells, 20.0) }.fire();
    let stopped = behind(ARROW);
    assert_eq!(
        (stopped.flight().0, stopped.lengths(What::Lingering(Scenery)), stopped.damage),
        (Scenery, vec![750], vec![0, 0])
    );
    behind("InitialSpeed=20").took(Hit, 1.0);
    // From a chest a metre up, the peak is 2.226 m at Mass 1 and 1.613 m at a half.
    behind("InitialSpeed=20 Simulation=1 StaticCollisions=1 Mass=1").took(Hit, 1.0);
    behind("InitialSpeed=20 Simulation=1 StaticCollisions=1 Mass=0.5").took(Scenery, 0.5);
}

#[test]
fn a_miss_flies_wide_and_straight_on_to_the_wall() {
    let mut range = Range { wall: 15.0, ..Range::new(ARROW, 12.0) };
    range.shot.attack.luck.miss_chance = 0.25;
    let shots: Vec<_> = (0..400).map(|number| Range { number, ..range.clone() }.play_for(1, |_| ())).collect();
    let misses: Vec<_> = shots.iter().filter(|played| played.flight().0 != Hit).collect();
    // Three standard errors are 26.
    assert!(misses.len().abs_diff(100) <= 26, "{}", misses.len());
    for miss in misses {
        miss.took(Scenery, 15.0 / 60.0);
        let widths = miss.path.iter().map(|at| 12.0 * (at[2] - ORIGIN[2]).abs() / (at[0] - ORIGIN[0]));
        assert!(widths.clone().all(|width| (0.199..=1.001).contains(&width)) && miss.damage == [0, 0]);
    }
}

#[test]
fn n_creatures_on_the_line_give_n_reports_and_the_same_flight() {
    for count in 0..6 {
        let bystanders: Vec<_> = (1..=count).map(|place| 2.0 * place as f32).collect();
        for (cells, pierces, reports, damage) in [
            ("DynamicCollisions=0", true, 0, 0),
            ("DynamicCollisions=1", false, count, 0),
            ("DynamicCollisions=1", true, count, FORCE),
            ("DynamicCollisions=1 Simulation=1", true, count, FORCE),
        ] {
            // It is slow enough to be inside each body for several ticks.
            let mut range =
                Range { bystanders: bystanders.clone(), ..Range::new(&format!("InitialSpeed=4 {cells}"), 12.0) };
            range.shot.pierces = pierces;
            let played = range.fire();
            played.took(Hit, 2.995);
            assert_eq!(played.lengths(What::PassedThrough).len(), reports, "{cells}");
            assert_eq!(played.damage, [vec![0, FORCE], vec![damage; count]].concat(), "{cells}");
        }
    }
}

#[test]
fn a_shot_whose_target_dies_flies_to_its_last_place_and_does_nothing() {
    let range = Range { bystanders: vec![25.0], ..Range::new("InitialSpeed=20 ImpactTimeout=1", 20.0) };
    let played = range.play(|world| {
        if world.tick() == 50 {
            fighter(world, TARGET).set(Property::Health, 0);
        }
    });
    played.took(Spent, 1.0);
    assert_eq!(played.damage, [0, HEALTH, 0]);
}

#[test]
fn a_shot_is_in_the_hand_from_launch_to_release_and_an_interruption_cancels_it() {
    for hidden in [false, true] {
        let mut range = Range::new(&format!("InitialSpeed=20 HideLaunch={hidden}"), 10.0);
        (range.shot.launch_frame, range.shot.release_frame) = (1, 3);
        let hurt_at = |tick| {
            range.play(|world| {
                if world.tick() == tick {
                    fighter(world, SHOOTER).play(Anim::plain(Reaction::Pain));
                }
            })
        };
        let [early, midway, late] = [10, 45, 70].map(hurt_at);
        assert!(early.incidents.is_empty() && early.damage == [0, 0]);
        assert_eq!(midway.lengths(What::Launch { hidden, cancelled: true }), [25]);
        assert!(midway.incidents.len() == 1 && midway.path.is_empty() && midway.damage == [0, 0]);
        assert_eq!(late.lengths(What::Launch { hidden, cancelled: false }), [40]);
        late.took(Hit, 0.5);
    }
}

#[test]
fn an_impact_goes_through_the_block_rule_and_leaves_the_arrow_in_the_shield() {
    let mut range = Range::new(ARROW, 10.0);
    range.target.animations.push(Arc::new(animation(Anim::Role(Role::Block), 1)));
    (range.target.guard.config, range.target.guard.block_chance) = (BlockConfig::empty(), Some(1.0));
    let blocked = range.fire();
    blocked.took(Blocked, 10.0 / 60.0);
    assert_eq!((blocked.lengths(What::Lingering(Blocked)), blocked.damage), (vec![750], vec![0, 0]));

    let from_behind = range.play(|world| {
        fighter(world, TARGET).set(Property::BlockState, BlockState::ACTIVE.bits().into());
        fighter(world, TARGET).place(down_range(10.0), true);
    });
    range.shot.attack.penetration = 1;
    for played in [from_behind, range.fire()] {
        assert_eq!((played.lengths(What::Lingering(Hit)), played.damage), (vec![750], vec![0, FORCE]));
    }
}

#[test]
fn a_spent_shot_stays_for_its_timeout_and_its_fade_and_does_no_more_harm() {
    for (cells, ticks) in [
        ("AlphaFade=0", vec![]),
        ("ImpactTimeout=3", vec![600]),
        ("AlphaFade=1", vec![150]),
        ("ImpactTimeout=3 AlphaFade=1", vec![750]),
    ] {
        let played = Range::new(&format!("InitialSpeed=60 {cells}"), 10.0).play_for(900, |_| ());
        assert_eq!((played.lengths(What::Lingering(Hit)), played.damage), (ticks, vec![0, FORCE]));
    }
}

#[test]
fn at_a_hit_every_one_and_a_half_seconds_two_and_a_half_arrows_are_stuck() {
    let played = Range::new(ARROW, 10.0).play_for(3000, |world| {
        if world.tick() > 0 && world.tick() % 300 == 0 {
            fighter(world, SHOOTER).play(Anim::Attack(1));
        }
    });
    let stuck = || played.incidents.iter().filter(|it| it.what == What::Lingering(Hit));
    let seen: usize = (1500..3000).map(|tick| stuck().filter(|it| (it.from..it.until).contains(&tick)).count()).sum();
    assert_eq!(seen as f64 / 1500.0, 2.5);
}

#[test]
fn the_damage_type_picks_the_defense_and_the_bonus_scales_all_of_the_damage() {
    for (cells, damage) in
        [("DamageType=0", 20), ("DamageType=2", 5), ("DamageType=3", 20), ("DamageType=2 DamageBonus=1", 10)]
    {
        let mut range = Range::new(&format!("InitialSpeed=60 {cells}"), 5.0);
        range.target.defense.change(Some(DamageType::Normal(2)), |defense| defense.damage.factor = 0.25);
        assert_eq!(range.fire().damage, [0, damage], "{cells}");
    }
    for percent in (-95..=200).step_by(5) {
        let range = Range::new(&format!("InitialSpeed=60 DamageBonus={}", f64::from(percent) / 100.0), 1.0);
        assert_eq!(range.play_for(1, |_| ()).damage, [0, FORCE * (100 + percent) / 100], "{percent}%");
    }
    let mut range = Range::new("InitialSpeed=60 DamageBonus=2", 1.0);
    range.shot.attack.luck.spread = 1;
    let dealt = (0..20).map(|number| Range { number, ..range.clone() }.play_for(1, |_| ()).damage[1]);
    assert_eq!(dealt.collect::<std::collections::BTreeSet<_>>(), [60, 63].into());
}

#[test]
fn a_flying_sound_lasts_as_long_as_the_flight() {
    for (cell, hums) in [("****", false), ("whirr", true)] {
        let played = Range::new(&format!("InitialSpeed=20 SoundFlying={cell}"), 10.0).fire();
        assert_eq!(played.lengths(What::Flight { hums, end: Hit }), [played.flight().1]);
    }
}

#[test]
fn triggers_stand_in_for_the_impact_script() {
    let drain = |when, amount: i32| Trigger { when, effects: vec![Effect::Add(Who::Other, Property::Health, -amount)] };
    let triggers = vec![drain(When::Impact, 100), drain(When::PassThrough, 7)];
    let plain = Range {
        bystanders: vec![3.0, 6.0],
        ..Range::new("InitialSpeed=20 DynamicCollisions=1 StaticCollisions=1", 10.0)
    };
    let [mut on_shooter, mut on_missile] = [plain.clone(), plain];
    (on_shooter.shooter.triggers, on_missile.missile.triggers) = (triggers.clone(), triggers);
    for range in [on_shooter, on_missile] {
        assert_eq!(range.fire().damage, [0, FORCE + 100, 7, 7]);
        assert_eq!(Range { scenery: vec![screen(5.0, 3.0)], ..range }.fire().damage, [0, 0, 7, 0]);
    }
}

#[test]
fn each_of_many_shots_inside_one_creature_meets_it_once() {
    for (pierces, damage) in [(false, 0), (true, 8 * FORCE)] {
        let mut range = Range { bystanders: vec![1.0], ..Range::new("InitialSpeed=1 DynamicCollisions=1", 2.0) };
        range.shot.pierces = pierces;
        // The eight shots are within 1.4 pixels of each other, and a body is 2 wide.
        let played = range.play(|world| {
            fighter(world, TARGET + 1).place(down_range(if world.tick() < 8 { 9.0 } else { 1.0 }), false);
            if (1..8).contains(&world.tick()) {
                fighter(world, SHOOTER).play(Anim::Attack(1));
            }
        });
        assert_eq!(played.lengths(What::PassedThrough).len(), 8);
        assert_eq!(played.damage, [0, 8 * FORCE, damage]);
    }
}
