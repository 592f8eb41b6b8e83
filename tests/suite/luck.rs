//! Misses, critical hits and damage ranges.

use guardbreak::kernels::What;
use guardbreak::kernels::model::{Attack, Luck};

use crate::drill::{Drill, against, assert_chance, blow, dummy};

#[test]
fn a_blow_rolls_once_to_miss_then_for_its_damage_and_for_a_critical_hit() {
    let luck = Luck { spread: 3, critical_chance: 0.2, critical_factor: 3.0, miss_chance: 0.25 };
    let matchup = against(&[Attack { luck, ..blow(10) }], [dummy(100)]);
    let mut drill = Drill::new(&matchup, 4096);
    drill.pound(1, 1, 1, 10);
    let lost: Vec<_> = (0..4096).map(|fight| drill.world.tallies(fight)[0].damage).collect();
    let count = |damage| lost.iter().filter(|lost| **lost == damage).count();
    for force in 10..=13 {
        assert_chance(count(force), 4096, 0.75 * 0.8 / 4.0);
        assert_chance(count(3 * force), 4096, 0.75 * 0.2 / 4.0);
    }
    assert_chance(count(0), 4096, 0.25);
    assert_eq!(
        [What::Miss, What::CriticalHit].map(|it| drill.count(it)),
        [count(0), [30, 33, 36, 39].map(count).iter().sum()]
    );
}
