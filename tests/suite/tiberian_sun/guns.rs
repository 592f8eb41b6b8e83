//! Firing, flight and damage, on small rules of our own. Each figure is worked out from the rule.

use guardbreak::kernels::What;
use guardbreak::kernels::model::Property;

use super::field::{Field, extremes, fires_at, mean, splash};
use super::{assert_near, game};

const SHELL: &str = "[Pop]|Projectile=Shell|[Shell]|Arcing=yes|";
const DRIVES: &str = "Locomotor={4A582741-9839-11d1-B709-00A024DDAFD1}";

fn first_hit(layer: &str, target: &str) -> i32 {
    Field::range(&game(layer), "GUN", target, 1000).play(2).damages(1)[0]
}

fn flight(layer: &str, distance: i32) -> i32 {
    Field::range(&game(&format!("{layer}|[Pop]|ROF=500")), "GUN", "BOX", distance).play(200).hits[0].frame
}

#[test]
fn damage_goes_by_armor_in_32_bit_floats_and_between_the_limits() {
    for (armor, damage) in [("none", 40), ("WOOD", 25), ("Light", 27), ("heavy", 1), ("concrete", 60), ("paper", 40)] {
        let layer = format!("[Pop]|Damage=40|[Bang]|Verses=100%,65%,70%,0%,1.5|[BOX]|Armor={armor}");
        assert_eq!(first_hit(&layer, "BOX"), damage, "{armor}");
    }
    assert_eq!(first_hit("[CombatDamage]|MaxDamage=30", "BOX"), 30);
    assert_eq!(first_hit("[CombatDamage]|MinDamage=130", "BOX"), 130);
    assert_eq!(Field::range(&game("[Pop]|Damage=300"), "GUN", "BOX", 1000).play(200).damages(1), [300, 300, 300, 100]);
}

#[test]
fn a_blast_falls_off_in_steps_and_ends_at_a_cell_and_a_half() {
    let wide = game("[Bang]|Spread=10");
    let got = [59, 60, 89, 90, 300, 383, 384].map(|distance| splash(&wide, "GUN", "BOX", distance));
    assert_eq!(got, [100, 50, 50, 33, 10, 8, 0]);
    let narrow = game("[Bang]|Spread=0");
    assert_eq!([3, 4, 31, 32, 300].map(|distance| splash(&narrow, "GUN", "BOX", distance)), [100, 50, 6, 6, 6]);
    let weak = game("[Pop]|Damage=2|[Bang]|Spread=10");
    assert_eq!([119, 120].map(|distance| splash(&weak, "GUN", "BOX", distance)), [1, 0]);
}

#[test]
fn a_blast_hurts_allies_but_not_the_firer_or_the_immune() {
    let hurt = |layer: &str| {
        let roster = game(&format!("[Bang]|Spread=200|{layer}"));
        let log = Field::range(&roster, "GUN", "BOX", 100).dummy("GUN", 0, [0, 50]).dummy("GUN", 1, [200, 0]).play(2);
        [0, 1, 2, 3].map(|unit| !log.damages(unit).is_empty())
    };
    assert_eq!(hurt(""), [false, true, true, true]);
    assert_eq!(hurt("[GUN]|TypeImmune=yes"), [false, true, false, true]);
    assert_eq!(hurt("[GUN]|Immune=yes"), [false, true, false, false]);
}

#[test]
fn reach_is_the_range_less_85_or_that_of_the_arc() {
    // The shell leaves at trunc(sqrt(1.2 * 2560 * 6)) = 135, and a floater at 96.
    for (layer, reach) in [("", 2475), (SHELL, 135 * 135 / 6), (&format!("{SHELL}Floater=yes"), 96 * 96 / 3)] {
        assert_eq!([reach, reach + 1].map(|distance| fires_at(&game(layer), "GUN", "BOX", distance)), [true, false]);
    }
    assert_eq!(
        [511, 512].map(|distance| fires_at(&game("[Pop]|MinimumRange=2"), "GUN", "BOX", distance)),
        [false, true]
    );
}

#[test]
fn a_unit_marches_into_reach_and_backs_off_inside_its_minimum() {
    let roster = game("[GUN]|Speed=25|[Pop]|MinimumRange=2");
    let log = Field::range(&roster, "GUN", "BOX", 2475 + 10 * 64).play(20);
    assert_eq!((log.x(0, 19), log.starts(0, What::GunShot)), (640.0, vec![10]));
    let log = Field::range(&roster, "GUN", "BOX", 512 - 3 * 64).play(20);
    assert_eq!((log.x(0, 19), log.starts(0, What::GunShot)), (-192.0, vec![3]));
}

#[test]
fn a_driving_vehicle_is_slowed_by_the_ground_and_by_damage() {
    let speed = |unit: &str, health| {
        let roster = game(&format!("[Clear]|Track=50%|Wheel=75%|[GUN]|Speed=25|{unit}"));
        Field::range(&roster, "GUN", "BOX", 9000).wounded(0, health).play(10).x(0, 9) / 10.0
    };
    assert_eq!(
        [speed("", 400), speed("", 100), speed("Speed=4", 400), speed("Speed=150", 400)],
        [64.0, 64.0, 10.0, 255.0]
    );
    assert_eq!([speed(DRIVES, 201), speed(DRIVES, 200)], [48.0, 36.0]);
    assert_eq!(["SpeedType=track", "Crusher=yes"].map(|key| speed(&format!("{DRIVES}|{key}"), 400)), [32.0; 2]);
}

#[test]
fn reloads_are_drawn_within_a_burst_and_after_it() {
    let roster = game("[Pop]|Burst=3|BurstDelay1=9|[BOX]|Immune=yes");
    let reloads = Field::range(&roster, "GUN", "BOX", 1000).play(10_000).reloads(0);
    let [first, second, last] = [0, 1, 2].map(|shot| Vec::from_iter(reloads.iter().copied().skip(shot).step_by(3)));
    assert_eq!([&first, &second, &last].map(|it| extremes(it)), [[3, 5], [9, 9], [20, 22]]);
    assert_near(mean(&first), 4.0, 0.2);
    assert_near(mean(&last), 21.0, 0.2);
}

#[test]
fn the_secondary_needs_a_strictly_higher_score_in_which_damage_has_no_part() {
    let used = |verses: &str, more: &str| {
        let layer = format!(
            "[GUN]|Secondary=Alt|[Alt]|Damage=900|ROF=20|Range=10|Projectile=Jet|Warhead=Other|[Jet]|Inviso=yes|\
             [Other]|Verses=1,1,{verses},1,1|{more}"
        );
        Field::range(&game(&layer), "GUN", "BOX", 1000).play(2).hits[0].weapon.clone()
    };
    assert_eq!(["99%", "100%", "101%"].map(|verses| used(verses, "")), ["Pop", "Pop", "Alt"]);
    assert_eq!(used("150%", "[Jet]|AG=no"), "Pop");
    // Being in range doubles a score.
    assert_eq!([used("150%", "[Alt]|Range=2"), used("60%", "[Pop]|Range=2")], ["Pop", "Alt"]);
}

#[test]
fn both_weapons_share_one_reload() {
    let log = Field::range(&game("[GUN]|Secondary=Pop|[BOX]|Immune=yes"), "GUN", "BOX", 1000).play(500);
    assert_eq!(extremes(&log.reloads(0)), [20, 22]);
}

#[test]
fn only_anti_air_aims_at_what_flies() {
    let aims = |projectile: &str| {
        let roster = game(&format!("[AircraftTypes]|1=KITE|[KITE]|Strength=100|[Ray]|{projectile}"));
        ["BOX", "KITE"].map(|target| fires_at(&roster, "GUN", target, 1000))
    };
    assert_eq!(["", "AA=yes", "AA=yes|AG=no"].map(aims), [[true, false], [true, true], [false, true]]);
}

#[test]
fn an_invisible_shot_lands_in_the_next_frame() {
    assert_eq!([300, 2400].map(|distance| flight("", distance)), [1, 1]);
}

#[test]
fn a_missile_gathers_speed_up_to_the_weapon_s() {
    let missile = "[Pop]|Projectile=Dart|Speed=25|[Dart]|ROT=5|";
    // Steps of 4, 7 ... 64 cover 714 in 21 frames, and 20 more of 64 leave 6.
    assert_eq!(flight(missile, 2000), 41);
    // Steps of 22, 43 and 64 cover 129, and 29 more leave 15.
    assert_eq!(flight(&format!("{missile}Acceleration=21"), 2000), 32);
    // At 10 a frame it gains 1 every other frame: 19 frames cover 109, and 39 more leave 1.
    assert_eq!(flight(&format!("{missile}[Pop]|Speed=4"), 500), 58);
}

#[test]
fn a_shell_flies_its_arc_whatever_the_weapon_s_speed() {
    // At 135 a frame, 2000 leptons need sin(2a) = 6 * 2000 / 135^2.
    let flat = (6.0 * 2000.0 / 135_f64.powi(2)).asin() / 2.0;
    for (keys, angle) in [("Speed=1", flat), ("Speed=90", flat), ("Lobber=yes", 90_f64.to_radians() - flat)] {
        let frames = flight(&format!("{SHELL}[Pop]|{keys}"), 2000);
        assert_near(frames.into(), 2000.0 / (135.0 * angle.cos()), 1.0);
    }
}

#[test]
fn a_shell_goes_off_on_an_enemy_that_it_passes() {
    let roster = game(&format!("{SHELL}Arcing=no|[MAN]|Immune=yes"));
    // The nearer one comes up once the shot is on its way.
    let field = Field::range(&roster, "GUN", "MAN", 2000).dummy("BOX", 1, [1000, 100]);
    let log = field.cue(0, 2, Property::Depth, 50).cue(1, 2, Property::Depth, 0).play(19);
    assert_eq!(log.damages(2), [100]);
}

#[test]
fn an_arcing_shell_is_aimed_at_where_the_target_will_be() {
    let roster = game(&format!("{SHELL}[Pop]|Lobber=yes|[BOX]|Speed=8|Primary=Stub|[Stub]|Range=1"));
    let log = Field::new(&roster).fighter("BOX", 1, 3000).fighter("GUN", 0, 0).play(45);
    assert!(log.x(0, 40) < 2300.0 && log.damages(0) == [100], "{:?}", log.hits);
}

#[test]
fn an_inaccurate_shell_lands_from_half_the_scatter_to_all_of_it_away() {
    let layer = format!(
        "{SHELL}Inaccurate=yes|[Pop]|Lobber=yes|ROF=500|Damage=720|[Bang]|Spread=12|[CombatDamage]|BallisticScatter=1.25"
    );
    let logs = Field::range(&game(&layer), "GUN", "BOX", 2048).play_many(128, 60);
    // From 160 to 320 leptons the damage is divided by 4 to 8. One that comes down past the target goes off on it.
    let misses: Vec<_> = logs.iter().flat_map(|log| log.damages(1)).filter(|damage| *damage < 720).collect();
    assert!(misses.len() > 100 && extremes(&misses) == [720 / 8, 720 / 4], "{misses:?}");
}

#[test]
fn a_railgun_hurts_all_on_its_line_and_waits_exactly_its_rof_or_for_its_trail() {
    let rail = "[Pop]|Damage=0|AmbientDamage=30|IsRailgun=yes|Burst=2|AttachedParticleSystem=Coil|\
                [Coil]|BehavesLike=Railgun|HoldsWhat=Ion|ParticlesPerCoord=.1|[Ion]|BehavesLike=Railgun|MaxEC=5|";
    let roster = game(rail);
    let log = Field::range(&roster, "GUN", "BOX", 2000).dummy("BOX", 0, [900, 0]).dummy("BOX", 0, [900, 300]).play(70);
    assert_eq!([0, 1, 2, 3].map(|unit| log.damages(unit)), [vec![], vec![30; 4], vec![30; 4], vec![]]);
    assert_eq!(log.reloads(0), [20; 3]);
    assert_eq!(Field::range(&game(&format!("{rail}MaxEC=40")), "GUN", "BOX", 2000).play(100).reloads(0), [49; 2]);
}

#[test]
fn a_soldier_lies_prone_from_its_first_hit_until_its_fear_is_gone() {
    let rules = "[Pop]|Damage=90|[Bang]|ProneDamage=70%|";
    let hits = |more: &str| Field::range(&game(&format!("{rules}{more}")), "GUN", "MAN", 1000).play(50).damages(1);
    assert_eq!([hits(""), hits("[MAN]|Fearless=yes"), hits("ProneDamage=0%")], [[90, 62, 62], [90; 3], [90, 1, 1]]);
    // Fear falls from 100 to 9.
    let log = Field::range(&game(&format!("{rules}[Pop]|ROF=200")), "GUN", "MAN", 1000).play(300);
    assert_eq!(log.damages(1), [90, 90]);
    assert_near(log.lengths(1, What::Prone)[0].into(), 90.5, 0.5);
}

#[test]
fn hits_on_a_terrified_soldier_add_more_fear_the_worse_its_wounds() {
    // Five hits in one frame: the first gives 100, and each other 2, 5 or 10.
    let roster = game("[Pop]|Damage=1|ROF=900");
    let prone = |guns, health| {
        let field = (0..guns).fold(Field::new(&roster).dummy("MAN", 1, [1000, 0]), |it, _| it.fighter("GUN", 0, 0));
        field.wounded(0, health).play(200).lengths(0, What::Prone)[0]
    };
    assert_eq!([1000, 400, 200].map(|health| prone(5, health) - prone(1, health)), [8, 20, 40]);
}

#[test]
fn a_prone_soldier_crawls_at_two_thirds_of_its_speed() {
    let roster = game("[MAN]|Speed=6|Primary=Stub|[Stub]|Range=1");
    let log = Field::new(&roster).fighter("MAN", 0, 0).fighter("GUN", 1, 2400).play(16);
    assert_near(log.x(0, 0), 15.0, 0.01);
    assert_near(log.x(0, 15) - log.x(0, 5), 100.0, 0.01);
}

#[test]
fn a_cyborg_outlives_one_killing_hit_if_it_is_standing() {
    let left = |keys: &str| {
        let log = Field::range(&game(&format!("[MAN]|Strength=190|Cyborg=yes|{keys}")), "GUN", "MAN", 1000).play(200);
        (Vec::from_iter(log.hits.iter().map(|hit| hit.left)), log.starts(1, What::Reprieve).len())
    };
    assert_eq!(left("Fearless=yes"), (vec![90, 47, 0], 1));
    assert_eq!(left(""), (vec![90, 0], 0));
}

#[test]
fn a_healer_mends_its_own_kind_up_to_full_strength_whatever_the_armor() {
    let roster = game("[Pop]|Damage=-60|[Bang]|Verses=0,0,0,0,0|Spread=100");
    let field = Field::new(&roster).fighter("GUN", 0, 0).dummy("BOX", 0, [900, 0]).dummy("MAN", 0, [400, 0]);
    let field = field.dummy("BOX", 0, [908, 0]).dummy("BOX", 1, [600, 0]);
    let log = (1..5).fold(field, |field, unit| field.wounded(unit, 900)).play(30);
    assert_eq!([10, 29].map(|frame| log.health(1, frame)), [960, 1000]);
    assert_eq!([2, 3, 4].map(|unit| log.health(unit, 29)), [900; 3]);
}

#[test]
fn self_healing_stops_one_point_above_the_yellow_line() {
    let roster = game("[General]|RepairRate=.01|[BOX]|SelfHealing=yes");
    let log = Field::new(&roster).dummy("BOX", 0, [0, 0]).cue(1, 0, Property::Health, 497).play(100);
    // As a 32-bit float, .01 is a little less, and so gives 8 frames.
    assert_eq!((log.starts(0, What::Healed(1)), log.health(0, 99)), (vec![8, 16, 24, 32], 501));
}

#[test]
fn a_burrowed_unit_neither_fights_nor_is_fought() {
    let roster = game("[GUN]|Strength=9000");
    let field = Field::new(&roster).fighter("GUN", 0, 0).fighter("GUN", 1, 1000);
    let log = field.cue(0, 1, Property::Depth, 256).cue(50, 1, Property::Depth, 0).play(60);
    assert_eq!([0, 1].map(|unit| log.starts(unit, What::GunShot)), [[50], [50]]);
}
