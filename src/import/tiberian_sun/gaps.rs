//! What a stand-up fight on flat ground leaves out, by the keys that ask for it.

use super::reader::Section;
use super::types::{Class, Family};
use super::unit::{BURROWS, moves_by};
use super::weapon::SLOTS;
use crate::kernels::model::{Anim, Model, ModelId};
use crate::roster::{Gap, Harm};

/// The keys of a unit that change how much damage it can deal at all.
const DECISIVE: [&str; 3] = ["Ammo", "HunterSeeker", "Jellyfish"];
/// Those that give it another way to fight.
const ABILITIES: [&str; 4] = ["Cloakable", "DeployToFire", "Explodes", "JumpJet"];
/// Those that so many units have that they lower no grade. Each result names them.
const COMMON: [&str; 5] = ["ROT", "Crusher", "C4", "Elite", "Sight"];

/// The keys of a weapon, its projectile and its warhead that put something else in the place of a blast.
const IN_PLACE_OF_BLAST: [&[&str]; 3] =
    [&["IsSonic", "UseFireParticles"], &["Airburst", "Splits"], &["EMEffect", "Webby", "LimpetFactor"]];

/// Whether a weapon's `Damage` is not that of a blast.
pub fn takes_over(weapon: Section) -> bool {
    !in_place_of_blast(weapon).is_empty()
}

/// The weapon, its projectile and its warhead.
fn parts(weapon: Section) -> [Option<Section>; 3] {
    [Some(weapon), weapon.named("Projectile", Family::Projectile), weapon.named("Warhead", Family::Warhead)]
}

fn in_place_of_blast(weapon: Section<'_>) -> Vec<(Section<'_>, &'static str)> {
    let keys = parts(weapon).into_iter().zip(IN_PLACE_OF_BLAST).filter_map(|(part, keys)| Some((part?, keys)));
    keys.flat_map(|(part, keys)| keys.iter().filter(move |key| part.has(key)).map(move |key| (part, *key))).collect()
}

fn beside_blast(weapon: Section<'_>) -> impl Iterator<Item = (Section<'_>, &'static str)> {
    let [_, projectile, warhead] = parts(weapon);
    let keys = [
        (weapon.has("Charges").then_some(weapon), "Charges"),
        (projectile.filter(|it| it.has("AV")), "AV"),
        (projectile.filter(|it| it.has("Cluster") && it.text("Cluster") != Some("1")), "Cluster"),
        (warhead.filter(|it| it.text("Particle").is_some()), "Particle"),
    ];
    keys.into_iter().filter_map(|(part, key)| Some((part?, key)))
}

/// All that lowers a unit's grade. A gap deals damage only if the unit's damage comes from it.
pub fn of_unit(id: ModelId, unit: Section, class: Class, model: &Model) -> Vec<Gap> {
    let Some(guns) = &model.guns else { return Vec::new() };
    let harmless = guns.weapons().all(|weapon| weapon.damage == 0 && weapon.ambient_damage == 0);
    let gap = |(section, key): (Section, &str), anim: Option<Anim>, decisive: bool| Gap {
        what: key.to_owned(),
        why: String::new(),
        place: section.place(key),
        model: id,
        anim,
        script: false,
        harm: if decisive { Harm::Damage } else { Harm::Other },
    };
    let mut gaps: Vec<_> =
        DECISIVE.into_iter().filter(|key| unit.has(key)).map(|key| gap((unit, key), None, true)).collect();
    for (weapon, anim) in SLOTS.into_iter().filter_map(|(key, anim)| Some((unit.named(key, Family::Weapon)?, anim))) {
        let others = in_place_of_blast(weapon);
        // Such a weapon hurts through an animation of art.ini, or sets something off.
        let idle = (harmless && others.is_empty())
            .then(|| Gap { what: "Damage=0".into(), ..gap((weapon, "Damage"), None, true) });
        gaps.extend(others.into_iter().map(|key| gap(key, Some(anim), harmless)).chain(idle));
        gaps.extend(beside_blast(weapon).map(|key| gap(key, Some(anim), false)));
    }
    let abilities = ABILITIES.into_iter().filter(|key| unit.has(key));
    let deploys = unit.named("DeploysInto", Family::Unit).map(|_| "DeploysInto");
    let locomotor = (class == Class::Aircraft || moves_by(unit, BURROWS)).then_some("Locomotor");
    gaps.extend(abilities.chain(deploys).chain(locomotor).map(|key| gap((unit, key), None, false)));
    gaps
}

/// The keys of these units that are left out of every fight.
pub fn common<'a>(units: impl Iterator<Item = Section<'a>> + Clone) -> Vec<&'static str> {
    let uses = |unit: Section, key| unit.has(key) || key == "Elite" && unit.text(key).is_some();
    COMMON.into_iter().filter(|key| units.clone().any(|unit| uses(unit, key))).collect()
}
