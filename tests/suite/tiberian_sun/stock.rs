//! The game's own files and a large mod, with figures that were worked out from the rules by hand.

use std::sync::OnceLock;

use guardbreak::import::{Source, load};
use guardbreak::kernels::What;
use guardbreak::kernels::model::Property::{Depth, Health};
use guardbreak::roster::{Grade, Level, Roster};
use guardbreak::{Options, Scenario, matrix, run};

use super::field::{Field, duty, extremes, fires_at, lengths, mean, sparking, splash};
use super::{assert_near, with};
use crate::openbor_support::{assert_has, model, notes};

const FILES: [&str; 3] = ["ts-2.03/RULES.INI", "ts-2.03", "twisted-insurrection/Rules.ini"];

fn source(index: usize) -> Option<Source> {
    Some(Source::path(crate::shared(&format!("corpus/tiberian-sun/{}", FILES[index]))?))
}

fn roster(index: usize) -> Option<&'static Roster> {
    static ROSTERS: [OnceLock<Roster>; 3] = [const { OnceLock::new() }; 3];
    let source = source(index)?;
    Some(ROSTERS[index].get_or_init(|| load(&[source], None).unwrap()))
}

#[test]
fn every_registered_unit_is_read_and_none_is_broken() {
    let expected = [
        ([24, 35, 8, 170], 2, [0.5, 0.25]),
        ([29, 46, 8, 182], 3, [0.5, 0.25]),
        ([119, 170, 21, 653], 5, [0.66, 0.33]),
    ];
    for (index, (classes, cyborgs, lines)) in expected.into_iter().enumerate() {
        let Some(roster) = roster(index) else { return };
        let of_class = |class| roster.models().filter(|entry| entry.kind == class).count();
        assert_eq!(["infantry", "vehicle", "aircraft", "building"].map(of_class), classes);
        assert_eq!(roster.rules().models.iter().filter(|model| model.hull.cyborg).count(), cyborgs);
        let warfare = roster.rules().globals.warfare;
        assert_eq!(([warfare.yellow, warfare.red], warfare.yellow_sparking, warfare.red_sparking), (lines, 0.01, 0.02));
        assert_eq!(roster.notes().iter().find(|note| note.level == Level::Error), None);
    }
}

#[test]
fn the_files_oddities_are_survived_and_named() {
    let (Some(stock), Some(twisted)) = (roster(0), roster(2)) else { return };
    assert_has(notes(stock), "`JEEP` has no section");
    assert_has(notes(stock), "`SmallGreySmokeSys` has no section");
    assert!(stock.parameter("GHUNTER.Super.Spread").is_ok() && !notes(stock).contains("`SUPER`"));
    let sparks_cost_shots = |roster: &Roster| {
        let both = roster.rules().models.iter().filter(|model| {
            let sprays = model.guns.iter().flat_map(|guns| guns.weapons()).any(|weapon| weapon.spray.is_some());
            sprays && model.damage_particles.as_ref().is_some_and(|it| !it.sparks.is_empty())
        });
        both.count()
    };
    // Four upgrades of a tower spark with it.
    assert_eq!([stock, twisted].map(sparks_cost_shots), [0, 16 + 4]);
    let grades = ["MMCH", "E1", "HMEC", "STNK", "SONIC", "SUBTANK", "NAPULS", "ORCA", "GHUNTER"];
    let expected = [[Grade::Full; 3].as_slice(), &[Grade::Partial], &[Grade::None; 5]].concat();
    assert_eq!(grades.map(|name| stock.entry(stock.find(name).unwrap()).coverage), *expected);
}

#[test]
fn a_matrix_takes_every_armed_unit() {
    for index in 0..3 {
        let (Some(source), Some(roster)) = (source(index), roster(index)) else { return };
        // The mod's 25,000 pairs are left at the start, where each unit has met every other.
        let time_limit = if index < 2 { 40.0 } else { 0.1 };
        let scenario = Scenario { sources: vec![source], fights: Some(1), time_limit, ..Scenario::default() };
        let armed = roster.rules().models.iter().filter(|model| model.guns.is_some()).count();
        assert_eq!(matrix(&scenario, &Options::default()).unwrap().ranking.len(), armed);
    }
}

#[test]
fn shots_to_kill() {
    let Some(stock) = roster(0) else { return };
    let table = [
        ("MMCH", "MMCH", 70, 6),
        ("MMCH", "TTNK", 52, 7),
        ("TTNK", "MMCH", 36, 12),
        ("E1", "MMCH", 2, 200),
        ("SMECH", "BGGY", 16, 14),
        ("BGGY", "SMECH", 16, 11),
        ("BIKE", "HVR", 25, 10),
        ("E2", "BGGY", 27, 9),
        ("E1", "E1", 8, 25),
        ("ART2", "E1", 125, 1),
        ("MMCH", "CYBORG", 52, 9),
    ];
    let hits = |roster, attacker, target| {
        Field::range(roster, attacker, target, if attacker == "ART2" { 2000 } else { 900 }).play(5000)
    };
    for (attacker, target, damage, shots) in table {
        let log = hits(stock, attacker, target);
        assert_eq!(
            (log.hits[0].damage, log.hits.len(), log.health(1, 4999)),
            (damage, shots, 0),
            "{attacker} {target}"
        );
    }
    let changed = with(stock, &[("E1.Fearless", 1.0)]);
    assert_eq!((hits(stock, "E1", "E1").damages(1)[1], hits(&changed, "E1", "E1").hits.len()), (5, 16));
    let sturdy = with(stock, &[("E1.Strength", 1000.0), ("155mm.ROF", 60.0)]);
    assert_eq!(hits(&sturdy, "ART2", "E1").damages(1)[..2], [150, 225]);
    let cyborg = hits(stock, "MMCH", "CYBORG").hits;
    assert_eq!((cyborg[5].left, cyborg[6].damage), (75, 26));
}

#[test]
fn falloff_reach_burst_and_weapon_choice() {
    let Some(stock) = roster(0) else { return };
    let instant = with(stock, &[("Ballistic.Inviso", 1.0)]);
    let falloff = [0, 35, 36, 54, 72, 128, 288].map(|distance| splash(&instant, "ART2", "MMCH", distance));
    assert_eq!(falloff, [52, 52, 26, 17, 13, 7, 3]);
    for (unit, reach) in [("MMCH", 1643), ("TTNK", 2053), ("ART2", 5520)] {
        assert_eq!([reach, reach + 1].map(|distance| fires_at(stock, unit, "MMCH", distance)), [true, false], "{unit}");
    }
    let reloads = Field::range(&with(stock, &[("MMCH.Immune", 1.0)]), "HVR", "MMCH", 1000).play(15_000).reloads(0);
    let cycles: Vec<_> = reloads.chunks_exact(2).map(|burst| burst[0] + burst[1]).collect();
    assert_eq!(extremes(&cycles), [71, 75]);
    assert_near(mean(&cycles), 73.0, 0.3);
    assert_eq!(Field::range(stock, "4TNK", "E1", 1000).play(30).hits[0].weapon, "120mmx");
    let rail = Field::range(stock, "HMEC", "MMCH", 1000).play(5).hits;
    assert_eq!((rail.len(), &*rail[0].weapon), (1, "MechRailgun"));
}

#[test]
fn the_two_duels() {
    let Some(stock) = roster(0) else { return };
    let duel = |first, second| Field::new(stock).fighter(first, 0, 0).fighter(second, 1, 900).play_many(256, 600);
    for log in duel("BGGY", "SMECH") {
        let left = [0, 1].map(|unit| log.hits.iter().rfind(|hit| hit.unit == unit).unwrap().left);
        assert!(matches!(left, [44 | 28, 0]) && (550..=570).contains(log.starts(0, What::GunShot).last().unwrap()));
    }
    for log in duel("MMCH", "MMCH") {
        assert!((400..=410).contains(&(log.hits.iter().find(|hit| hit.left == 0).unwrap().frame - 1)));
    }
    let teams = ["MMCH"; 2].map(|name| name.parse().unwrap()).into();
    let mut scenario =
        Scenario { sources: vec![source(0).unwrap()], teams, fights: Some(40_000), ..Scenario::default() };
    scenario.arena.starts = Some([400, 500]);
    let summary = crate::tollgate::rows(&run(&scenario, &Options::default()).unwrap().summary);
    for row in summary {
        // Three standard errors.
        assert_near(row["draws"].as_f64().unwrap() / 40_000.0, 8953.0 / 59049.0, 0.0054);
        assert_near(row["win_rate"].as_f64().unwrap(), 0.4242, 0.0074);
    }
}

#[test]
fn smoke_and_sparks_start_at_the_right_hit() {
    let Some(stock) = roster(0) else { return };
    let [yellow, red] = [[1.0, 0.0], [0.0, 1.0]].map(|[yellow, red]| {
        with(
            stock,
            &[("global.ConditionYellowSparkingProbability", yellow), ("global.ConditionRedSparkingProbability", red)],
        )
    });
    let health_at = |roster, attacker, target, what| {
        let log = Field::range(roster, attacker, target, 900).play(1000);
        log.starts(1, what).first().map(|frame| log.health(1, *frame as usize))
    };
    assert_eq!(health_at(stock, "TTNK", "MMCH", What::Smoking), Some(184));
    assert_eq!(health_at(&red, "TTNK", "MMCH", What::Sparking), Some(76));
    assert_eq!([What::Smoking, What::Sparking].map(|what| health_at(&yellow, "4TNK", "MMCH", what)), [Some(150); 2]);
    assert_eq!(health_at(&red, "4TNK", "MMCH", What::Sparking), Some(50));
    let reprieved =
        |roster| Field::range(roster, "MMCH", "CYBORG", 900).wounded(1, 50).play(80).starts(1, What::Sparking);
    assert!(reprieved(&yellow).len() > 2 && reprieved(&red) == [0]);
}

#[test]
fn a_self_healing_tank_stops_sparking_and_then_smoking() {
    let Some(stock) = roster(0) else { return };
    let sure = with(stock, &[("global.ConditionYellowSparkingProbability", 1.0), ("4TNK.SmallGreySSys.Slowdown", 0.0)]);
    let log = Field::range(&sure, "MMCH", "4TNK", 900).cue(1, 1, Health, 170).cue(1, 0, Depth, 99).play(3000);
    assert_eq!(
        [1, 200 * 14 - 1, 200 * 14, 201 * 14, 2999].map(|frame| log.health(1, frame)),
        [100, 299, 300, 301, 301]
    );
    assert!((200 * 14 - 20..200 * 14).contains(log.starts(1, What::Sparking).last().unwrap()));
    assert_eq!(log.spans(1, What::Smoking), [[1, 201 * 14]]);
}

#[test]
fn spark_duty_cycles() {
    let (Some(stock), Some(twisted)) = (roster(0), roster(2)) else { return };
    for (unit, full, lives, held, shares) in
        [("BGGY", 220, [11, 16], 15.35, [0.134, 0.239]), ("MMCH", 400, [17, 20], 19.83, [0.167, 0.288])]
    {
        for (health, share) in [full * 2 / 5, full / 5].into_iter().zip(shares) {
            let logs = sparking(stock, unit, health);
            let (sparks, systems) = (lengths(&logs, What::Spark), lengths(&logs, What::Sparking));
            assert_eq!(extremes(&sparks), lives);
            assert_near(mean(&systems), held, 0.1);
            assert_near(sparks.len() as f64 / systems.len() as f64, 8.5, 0.15);
            assert_near(duty(&logs), share, 0.012);
        }
    }
    let full = model(twisted, "RLTNK").health;
    for (health, share) in [(full / 2, 0.12), (full / 5, 0.22)] {
        let logs = sparking(twisted, "RLTNK", health);
        assert!(lengths(&logs, What::Spark).iter().all(|life| matches!(life, 7 | 13 | 14)));
        assert_near(mean(&lengths(&logs, What::Sparking)), 13.5, 0.5);
        assert_near(duty(&logs), share, 0.012);
    }
}

/// The stock rules, in which `BGGY` has this one system.
fn with_only(system: &str) -> Option<Roster> {
    let layer = Source::file("map.ini", format!("[BGGY]\nDamageParticleSystems={system}"));
    Some(load(&[source(0)?, layer], None).unwrap())
}

#[test]
fn a_large_spark_system_makes_18_sparks() {
    let Some(roster) = with_only("LGSparkSys") else { return };
    let logs = sparking(&roster, "BGGY", 20);
    assert_near(lengths(&logs, What::Spark).len() as f64 / lengths(&logs, What::Sparking).len() as f64, 18.0, 0.5);
}

#[test]
fn smoke_totals() {
    for (system, frames, puffs, settled) in [("SmallGreySSys", 3201, 408, 17.0), ("BigGreySmokeSys", 2001, 169, 8.7)] {
        let Some(roster) = with_only(system) else { return };
        let log = Field::range(&roster, "MMCH", "BGGY", 900).wounded(1, 120).cue(1, 0, Depth, 99).play(3400);
        let lives = log.lengths(1, What::Puff);
        assert_near(log.lengths(1, What::Smoking)[0].into(), frames.into(), 3.0);
        assert_near(lives.len() as f64, puffs.into(), 3.0);
        assert_eq!(extremes(&lives), [77, 100]);
        assert_near(mean(&lives), 87.0, 1.5);
        let alive = |frame| {
            log.spans(1, What::Puff).iter().filter(|[from, until]| (*from..*until).contains(&frame)).count() as i32
        };
        assert_near(mean(&Vec::from_iter((150..350).map(alive))), settled, 1.0);
    }
}
