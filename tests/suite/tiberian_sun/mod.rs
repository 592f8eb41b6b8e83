//! Tiberian Sun: its files, its guns, its damage particles, and armies of equal cost.
//!
//! `stock` has the figures that were worked out for the game's own files. The rest need no files but their own.

mod armies;
mod dialect;
mod field;
mod guns;
mod moves;
mod particles;
mod stock;
mod units;

use guardbreak::import::{Source, load};
use guardbreak::kernels::model::Weapon;
use guardbreak::roster::Roster;

/// Two plain vehicles, and a soldier. `GUN` deals 100 at once, as far as 10 cells less 85 leptons.
const BASE: &str = "\
[AudioVisual]\nConditionRed=25%\nGravity=6\n\
[VehicleTypes]\n1=GUN\n2=BOX\n\
[InfantryTypes]\n1=MAN\n\
[GUN]\nStrength=400\nArmor=heavy\nPrimary=Pop\nCost=500\n\
[BOX]\nStrength=1000\nArmor=light\n\
[MAN]\nStrength=1000\n\
[Pop]\nDamage=100\nROF=20\nRange=10\nProjectile=Ray\nWarhead=Bang\n\
[Ray]\nInviso=yes\n\
[Bang]\nSpread=1\n";

/// The base with a layer on top, in which `|` ends a line.
fn sources(layer: &str) -> Vec<Source> {
    vec![Source::file("rules.ini", BASE), Source::file("layer.ini", layer.replace('|', "\n"))]
}

fn game(layer: &str) -> Roster {
    load(&sources(layer), None).unwrap()
}

fn with(roster: &Roster, changes: &[(&str, f64)]) -> Roster {
    let mut changed = roster.clone();
    for (path, value) in changes {
        changed.set(&roster.parameter(path).unwrap(), *value).unwrap();
    }
    changed
}

fn primary<'r>(roster: &'r Roster, unit: &str) -> &'r Weapon {
    crate::openbor_support::model(roster, unit).guns.as_ref().unwrap().primary.as_ref().unwrap()
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}
