//! `moves` gives a unit's weapons.

use guardbreak::import::Source;
use guardbreak::study::{MoveData, Remark};
use guardbreak::{Scenario, moves};

use super::{assert_near, sources};

fn fired(sources: Vec<Source>, unit: &str, against: &str) -> Vec<MoveData> {
    moves(&Scenario { sources, ..Scenario::default() }, Some(unit), Some(against)).unwrap().fighters.remove(0).moves
}

#[test]
fn a_weapon_has_the_figures_of_its_lines() {
    let [pop] = &fired(sources("[Pop]|Burst=2|MinimumRange=2|[Bang]|Verses=100%,100%,30%,100%,100%"), "GUN", "BOX")[..]
    else {
        panic!("it has one weapon")
    };
    let gun = pop.gun.unwrap();
    assert_eq!((gun.force, gun.burst, gun.range, gun.flight), (100, 2, [2.0, 10.0 - 85.0 / 256.0], Some(1.0)));
    assert_eq!((gun.damage, gun.shots_to_kill, pop.remarks.len()), (Some(30.0), Some(34.0), 0));
    // ROF and 0 to 2 between 17 bursts, 3 to 5 within each, and a frame of flight.
    assert_near(gun.reload.unwrap(), 21.0, 0.5);
    assert_near(gun.seconds_to_kill.unwrap(), (16.0 * 21.0 + 17.0 * 4.0 + 1.0) / 20.0, 0.2);
}

#[test]
fn shots_still_in_flight_are_not_needed_for_the_kill() {
    let gun = fired(sources("[Pop]|ROF=5|Speed=10|[Ray]|Inviso=no|ROT=5"), "GUN", "BOX")[0].gun.unwrap();
    assert!(gun.flight.unwrap() > 50.0);
    assert_eq!((gun.damage, gun.shots_to_kill), (Some(100.0), Some(10.0)));
}

#[test]
fn a_weapon_that_cannot_kill_says_why() {
    for (layer, remark) in [
        ("[Ray]|AG=no|AA=yes", Remark::Unaimed),
        ("[Pop]|Damage=-5", Remark::Heals),
        ("[BOX]|Immune=yes", Remark::Misses),
        ("[Pop]|Damage=1|ROF=500", Remark::Outlasted),
    ] {
        let pop = fired(sources(layer), "GUN", "BOX").remove(0);
        assert!(pop.gun.unwrap().damage.is_none_or(f64::is_sign_positive), "no damage is not -0");
        assert_eq!((pop.remarks, pop.gun.unwrap().shots_to_kill), (vec![remark], None), "{layer}");
    }
}

#[test]
fn the_stock_game_has_its_shots_to_kill() {
    let Some(rules) = crate::shared("corpus/tiberian-sun/ts-2.03/RULES.INI") else { return };
    for (unit, target, damage, shots) in
        [("MMCH", "TTNK", 52, 7), ("BIKE", "HVR", 25, 10), ("E1", "E1", 8, 25), ("MMCH", "CYBORG", 52, 9)]
    {
        let gun = fired(vec![Source::path(&rules)], unit, target)[0].gun.unwrap();
        assert_eq!((gun.damage, gun.shots_to_kill), (Some(damage.into()), Some(shots.into())), "{unit} at {target}");
    }
}
