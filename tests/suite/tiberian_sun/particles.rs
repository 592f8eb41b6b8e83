//! Sparks and smoke, on small rules of our own.

use guardbreak::kernels::What;
use guardbreak::kernels::model::Property::{Depth, Health};
use guardbreak::roster::Roster;

use super::field::{Field, Log, duty, extremes, lengths, mean, sparking};
use super::{assert_near, game};

/// A burst has 4 to 7 sparks, and each is below the ground on frame 8: 8 * 30 < 6 * 8 * 11 / 2.
const SYSTEMS: &str = "\
    [BOX]|DamageParticleSystems=Fizz,Fume|[MAN]|DamageParticleSystems=Fizz,Fume|\
    [Fizz]|BehavesLike=Spark|HoldsWhat=Mote|ParticleCap=8|SparkSpawnFrames=1|\
    [Mote]|BehavesLike=Spark|MaxEC=100|MinZVelocity=30|\
    [Fume]|BehavesLike=Smoke|HoldsWhat=Wisp|SpawnFrames=4|Slowdown=.01|SpawnCutoff=8|ParticleCap=2|\
    [Wisp]|BehavesLike=Smoke|MaxEC=60|DeleteOnStateLimit=yes|EndStateAI=10|StateAIAdvance=3|";
const ALWAYS: &str = "[General]|ConditionYellowSparkingProbability=1|ConditionRedSparkingProbability=1|";
/// `Pop` puts `Fizz` in the slot.
const SPRAYS: &str = "[Pop]|UseSparkParticles=yes|AttachedParticleSystem=Fizz|[BOX]|Immune=yes|\
    [GUN]|DamageParticleSystems=Fizz|";

fn rules(layer: &str) -> Roster {
    game(&format!("{SYSTEMS}{layer}"))
}

fn alone<'r>(roster: &'r Roster, unit: &str, health: i32) -> Field<'r> {
    Field::new(roster).dummy(unit, 0, [0, 0]).wounded(0, health)
}

/// `BOX`, which is unit 1, takes one hit of 100 in frame 1.
fn hit_once(roster: &Roster, health: i32) -> Field<'_> {
    Field::range(roster, "GUN", "BOX", 1000).wounded(1, health).cue(2, 0, Depth, 99)
}

fn smokes(field: &Field) -> bool {
    !field.play(5).starts(1, What::Smoking).is_empty()
}

#[test]
fn sparks_take_the_yellow_or_the_red_chance_strictly_below_each_line() {
    let roster = rules("[General]|ConditionYellowSparkingProbability=.05|ConditionRedSparkingProbability=20%");
    for (health, chance) in [(500, 0.0), (499, 0.05), (250, 0.05), (249, 0.2)] {
        assert_near(duty(&sparking(&roster, "BOX", health)), 8.0 * chance / (8.0 * chance + 1.0 - chance), 0.01);
    }
}

#[test]
fn sparks_that_last_one_frame_show_the_usual_chances_themselves() {
    let roster = rules("[Mote]|MaxEC=1");
    assert_near(duty(&sparking(&roster, "BOX", 400)), 0.01, 0.001);
    assert_near(duty(&sparking(&roster, "BOX", 200)), 0.02, 0.001);
}

#[test]
fn any_class_sparks_and_smokes_but_a_soldier_sparks_only_as_a_cyborg() {
    let classes = "[AircraftTypes]|1=KITE|[BuildingTypes]|1=HUT|[Ray]|AA=yes|\
                   [KITE]|Strength=1000|DamageParticleSystems=Fizz,Fume|[HUT]|Strength=1000|DamageParticleSystems=Fizz,Fume|";
    let gives_off = |unit, more: &str| {
        let roster = rules(&format!("{ALWAYS}{classes}{more}"));
        let log = Field::range(&roster, "GUN", unit, 1000).wounded(1, 550).play(5);
        [What::Sparking, What::Smoking].map(|what| !log.starts(1, what).is_empty())
    };
    assert_eq!(["BOX", "KITE", "HUT"].map(|unit| gives_off(unit, "")), [[true; 2]; 3]);
    assert_eq!([gives_off("MAN", ""), gives_off("MAN", "[MAN]|Cyborg=yes")], [[false, true], [true, true]]);
    assert_eq!(gives_off("GUN", "[GUN]|Strength=1000"), [false; 2]);
    assert_eq!(gives_off("BOX", "[Fizz]|BehavesLike=Fire|[Fume]|BehavesLike=Gas"), [false; 2]);
}

#[test]
fn the_slot_is_taken_until_the_last_spark_dies_and_repair_does_not_free_it() {
    let roster = rules(ALWAYS);
    let log = alone(&roster, "BOX", 100).cue(18, 0, Health, 1000).play(60);
    assert_eq!(log.spans(0, What::Sparking), [[0, 8], [8, 16], [16, 24]]);
    // From 120 leptons up: 120 + 11 * 30 < 6 * 11 * 14 / 2.
    let high = rules(&format!("{ALWAYS}[BOX]|DamageSmokeOffset=5, 5, 120"));
    assert_eq!(alone(&high, "BOX", 100).play(20).spans(0, What::Sparking), [[0, 11], [11, 22]]);
    let brief = rules(&format!("{ALWAYS}[Mote]|MaxEC=3"));
    assert_eq!(extremes(&alone(&brief, "BOX", 100).play(500).lengths(0, What::Spark)), [3, 5]);
}

#[test]
fn a_burst_has_from_half_the_cap_to_one_less_than_it_and_the_last_frame_always_bursts() {
    let roster = rules(&format!("{ALWAYS}[Fizz]|SparkSpawnFrames=5|SpawnSparkPercentage=.25"));
    let logs = alone(&roster, "BOX", 100).play_many(1024, 5);
    let made = |frame| {
        Vec::from_iter(
            logs.iter().map(|log| log.starts(0, What::Spark).iter().filter(|it| **it == frame).count() as i32),
        )
    };
    assert_eq!(extremes(&made(4)), [4, 7]);
    assert_near(mean(&made(4)), 5.5, 0.15);
    assert_near(mean(&[0, 1, 2, 3].map(made).concat()), 5.5 / 4.0, 0.15);
    assert_eq!(extremes(&lengths(&logs, What::Sparking)), [4 + 8; 2]);
}

#[test]
fn a_longer_list_widens_the_choice_and_not_the_count() {
    let roster = rules(&format!(
        "{ALWAYS}[BOX]|DamageParticleSystems=Fizz,Fume,Long,Short|[Short]|BehavesLike=Smoke|HoldsWhat=Wisp|\
         SpawnFrames=1|Slowdown=1|SpawnCutoff=2|[Long]|BehavesLike=Spark|HoldsWhat=Mote|SparkSpawnFrames=3"
    ));
    let logs = hit_once(&roster, 550).play_many(1024, 8);
    for (what, shortest) in [(What::Sparking, 8), (What::Smoking, 3)] {
        assert!(logs.iter().all(|log| log.spans(1, what).len() == 1));
        assert_near(logs.iter().filter(|log| log.lengths(1, what)[0] <= shortest).count() as f64, 512.0, 55.0);
    }
}

#[test]
fn nothing_starts_from_ten_leptons_underground_and_deeper_still_smoke_stops() {
    let roster = rules(ALWAYS);
    let sparks = |depth| alone(&roster, "BOX", 100).cue(0, 0, Depth, depth).play(5).starts(0, What::Sparking).len();
    assert_eq!([9, 10].map(sparks), [1, 0]);
    assert_eq!([9, 10].map(|depth| smokes(&hit_once(&roster, 550).cue(1, 1, Depth, depth))), [true, false]);
    let stops = |depth| hit_once(&roster, 550).cue(30, 1, Depth, depth).play(60).spans(1, What::Smoking)[0][1] == 30;
    assert_eq!([10, 11].map(stops), [false, true]);
}

#[test]
fn smoke_starts_on_a_survived_hit_that_crosses_half_or_the_red_line() {
    let roster = rules("");
    let crossings = [(601, false), (600, false), (599, true), (500, true), (499, false), (350, false), (349, true)];
    for (before, expected) in crossings.into_iter().chain([(251, true), (250, false), (100, false)]) {
        assert_eq!(smokes(&hit_once(&roster, before)), expected, "{before}");
    }
    // Half does not follow the yellow line, but the unit must be at or below that line.
    let [high, low] = ["66%", "42%"].map(|line| rules(&format!("[AudioVisual]|ConditionYellow={line}")));
    assert_eq!([700, 550].map(|before| smokes(&hit_once(&high, before))), [false, true]);
    assert_eq!([521, 520].map(|before| smokes(&hit_once(&low, before))), [false, true]);
    assert!(!smokes(&hit_once(&rules("[Pop]|Damage=600"), 600)));
}

#[test]
fn a_cyborg_s_reprieve_starts_smoke() {
    let roster = rules("[MAN]|Cyborg=yes");
    assert!(smokes(&Field::range(&roster, "GUN", "MAN", 1000).wounded(1, 50)));
}

#[test]
fn smoke_thins_out_and_stops_by_itself_whatever_its_cap() {
    let log = hit_once(&rules(""), 550).play(500);
    assert_near(log.lengths(1, What::Smoking)[0].into(), (8.0 - 4.0) / 0.01, 2.0);
    let lives = log.lengths(1, What::Puff);
    assert_near(lives.len() as f64, 100.0 * (1.0 / 4.0 + 1.0 / 5.0 + 1.0 / 6.0 + 1.0 / 7.0), 3.0);
    assert_eq!(log.starts(1, What::Puff)[..3], [4, 8, 12]);
    // Ten states of 3 frames, or of 4 for every other puff, of which the first may be cut short.
    assert_eq!(extremes(&lives), [28, 40]);
}

#[test]
fn repair_or_death_stops_smoke_and_the_slot_is_free_once_the_last_puff_is_gone() {
    let roster = rules("");
    let end = |health| hit_once(&roster, 550).cue(30, 1, Health, health).play(99);
    assert_eq!([500, 501, 0].map(|health| end(health).spans(1, What::Smoking)[0][1] == 30), [false, true, true]);
    assert!(end(501).spans(1, What::Puff).iter().all(|[from, until]| *from < 30 && until - from >= 28));
    let again = |frame| {
        let field = hit_once(&roster, 550).cue(30, 1, Health, 550).cue(frame, 0, Depth, 0);
        field.play(frame + 5).starts(1, What::Smoking).len()
    };
    assert_eq!([40, 70].map(again), [1, 2]);
}

#[test]
fn a_dying_puff_is_replaced_by_two_of_the_next() {
    let puffs = |more| hit_once(&rules(more), 550).play(600).starts(1, What::Puff).len();
    assert_eq!(puffs("[Wisp]|NextParticle=Haze|[Haze]|MaxEC=5"), 3 * puffs(""));
    assert!(puffs("[Wisp]|NextParticle=Wisp|[Fume]|SpawnCutoff=4.1") > 100);
}

#[test]
fn a_spray_holds_off_the_next_shot_and_damage_sparks() {
    let play = |more: &str, health| {
        Field::range(&rules(&format!("{SPRAYS}{more}")), "GUN", "BOX", 1000).wounded(0, health).play(2000)
    };
    let healthy = play("", 400);
    assert_eq!((extremes(&healthy.reloads(0)), healthy.shots_lost()), ([20; 2], 0.0));
    let long = play("[Fizz]|SparkSpawnFrames=30", 400);
    assert_eq!((extremes(&long.reloads(0)), long.shots_lost()), ([29 + 8; 2], 0.0));
    let damaged = play("", 50);
    let (shots, sparks) = (damaged.starts(0, What::GunShot), damaged.starts(0, What::Sparking));
    assert!(
        sparks.len() > 10 && sparks.iter().all(|spark| shots.iter().all(|shot| !(*shot..shot + 8).contains(spark)))
    );
}

#[test]
fn damage_sparks_hold_off_both_weapons_and_cost_the_shots_that_are_reported() {
    let often = "[General]|ConditionRedSparkingProbability=.2|";
    let play = |more: &str| {
        Field::range(&rules(&format!("{often}{SPRAYS}{more}")), "GUN", "BOX", 1000).wounded(0, 50).play(4000)
    };
    let fires_in_sparks = |log: &Log| {
        let shots = log.starts(0, What::GunShot);
        log.spans(0, What::Sparking).iter().any(|[from, until]| shots.iter().any(|shot| (from..until).contains(&shot)))
    };
    let log = play("");
    assert!(!fires_in_sparks(&log) && log.shots_lost() > 20.0);
    assert_near(log.starts(0, What::GunShot).len() as f64 + log.shots_lost(), 4000.0 / 20.0, 1.0);
    let other = "[GUN]|Secondary=Alt|[Alt]|ROF=20|Range=10|Projectile=Ray|Warhead=Keen|[Keen]|Verses=2,2,2,2,2";
    assert!(!fires_in_sparks(&play(other)));
    let plain = play("[Pop]|UseSparkParticles=no");
    assert!(fires_in_sparks(&plain) && plain.shots_lost() == 0.0);
}

#[test]
fn sparks_stay_where_they_began_and_smoke_follows_its_owner() {
    let roster = rules(&format!(
        "{ALWAYS}[BOX]|Speed=4|Primary=Stub|[Stub]|Range=1|[Fizz]|SparkSpawnFrames=60|SpawnSparkPercentage=1"
    ));
    let field = Field::new(&roster).fighter("BOX", 1, 0).fighter("GUN", 0, 2000).wounded(0, 550);
    let log = field.play(40);
    let [sparks, puffs] = [What::Spark, What::Puff].map(|what| log.places(0, what));
    assert!(sparks.len() > 100 && sparks.iter().all(|x| *x == sparks[0]));
    assert!(puffs.len() > 5 && puffs.is_sorted_by(|a, b| a < b));
}
