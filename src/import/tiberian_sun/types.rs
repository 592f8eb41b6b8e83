//! The layered files, and the types that they bring into being.

use std::collections::HashMap;

use super::ini::{self, Entry, Ini};
use crate::error::{Error, Place, Result};

const MAX_UNITS: usize = 10_000;

/// The four kinds of unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Infantry,
    Vehicle,
    Aircraft,
    Building,
}

impl Class {
    const ALL: [Self; 4] = [Self::Infantry, Self::Vehicle, Self::Aircraft, Self::Building];

    fn list(self) -> &'static str {
        ["InfantryTypes", "VehicleTypes", "AircraftTypes", "BuildingTypes"][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["infantry", "vehicle", "aircraft", "building"][self as usize]
    }
}

/// What a key can name. Each family has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    Unit,
    Weapon,
    Projectile,
    Warhead,
    System,
    Particle,
}

/// Which keys of which family name a type of which, in the order in which the game meets them.
const MENTIONS: [(Family, &[&str], Family); 7] = [
    (Family::Unit, &["Primary", "Secondary", "Elite"], Family::Weapon),
    (Family::Unit, &["DamageParticleSystems"], Family::System),
    (Family::Weapon, &["Projectile"], Family::Projectile),
    (Family::Weapon, &["Warhead"], Family::Warhead),
    (Family::Weapon, &["AttachedParticleSystem"], Family::System),
    (Family::System, &["HoldsWhat"], Family::Particle),
    (Family::Particle, &["NextParticle"], Family::Particle),
];

/// A registered unit.
pub struct Unit {
    pub name: String,
    pub class: Class,
    /// The line that registers it.
    pub place: Place,
}

/// The files, later ones on top.
pub struct Rulebook {
    pub layers: Vec<Ini>,
    pub units: Vec<Unit>,
    names: Names,
    /// The first in order of the sections of each name in lower case.
    sections: HashMap<String, String>,
}

/// A name finds a type in any letter case, but the type reads only the section that is spelled as it first was.
#[derive(Default)]
struct Names {
    in_order: HashMap<Family, Vec<String>>,
    by_folded: HashMap<(Family, String), String>,
}

impl Names {
    /// Says whether the type is new.
    fn add(&mut self, family: Family, name: &str) -> bool {
        let key = (family, name.to_ascii_lowercase());
        let new = !ini::is_none(name) && !self.by_folded.contains_key(&key);
        if new {
            self.by_folded.insert(key, name.into());
            self.in_order.entry(family).or_default().push(name.into());
        }
        new
    }
}

impl Rulebook {
    pub fn new(layers: Vec<Ini>) -> Result<Self> {
        let (mut units, mut names) = (Vec::new(), Names::default());
        for layer in &layers {
            for class in Class::ALL {
                let new = layer.list(class.list()).into_iter().filter(|entry| names.add(Family::Unit, &entry.value));
                let new = new.map(|entry| Unit { name: entry.value.clone(), class, place: layer.place(entry) });
                units.extend(new.take(MAX_UNITS + 1));
                if let Some(Unit { place, .. }) = units.get(MAX_UNITS) {
                    let error = Error::new(format!("more than {MAX_UNITS} units are registered"));
                    return Err(error.at(place.clone()).help("list fewer"));
                }
            }
            for (family, list) in
                [(Family::Warhead, "Warheads"), (Family::System, "ParticleSystems"), (Family::Particle, "Particles")]
            {
                for entry in layer.list(list) {
                    names.add(family, &entry.value);
                }
            }
            for (from, keys, to) in MENTIONS {
                for owner in names.in_order.get(&from).cloned().unwrap_or_default() {
                    for name in
                        keys.iter().filter_map(|key| layer.entry(&owner, key)).flat_map(|it| ini::items(&it.value))
                    {
                        names.add(to, name);
                    }
                }
            }
        }
        let mut sections = Vec::from_iter(layers.iter().flat_map(Ini::section_names));
        sections.sort_unstable();
        let sections = sections.into_iter().rev().map(|name| (name.to_ascii_lowercase(), name.to_owned())).collect();
        Ok(Self { layers, units, names, sections })
    }

    /// The section that the type of this name reads.
    pub fn spelling<'a>(&'a self, family: Family, name: &'a str) -> &'a str {
        self.names.by_folded.get(&(family, name.to_ascii_lowercase())).map_or(name, String::as_str)
    }

    /// A section that a type would read but for its letter case.
    pub fn twin(&self, name: &str) -> Option<&str> {
        self.having(name).next().is_none().then(|| self.sections.get(&name.to_ascii_lowercase()))?.map(String::as_str)
    }

    /// The layers that have a section, from the top down.
    pub fn having<'a>(&'a self, section: &'a str) -> impl Iterator<Item = &'a Ini> {
        self.layers.iter().rev().filter(move |layer| layer.section(section).is_some())
    }

    /// Each line that gives a key, from the top layer down.
    pub fn entries<'a>(&'a self, section: &'a str, key: &str) -> impl Iterator<Item = (&'a Ini, &'a Entry)> {
        self.layers.iter().rev().filter_map(move |layer| Some((layer, layer.entry(section, key)?)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// The counts that a roster does not keep, of the game's two files and of a large mod.
    #[test]
    fn real_files_have_the_sections_and_types_that_were_counted() {
        let corpus = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/tiberian-sun");
        if !corpus.is_dir() {
            use std::io::Write;
            writeln!(std::io::stderr(), "skipped: needs ../shared/corpus/tiberian-sun").ok();
            return;
        }
        let expected: [(&[&str], _); 3] = [
            (&["ts-2.03/RULES.INI"], [667, 46, 168, 41, 1, 24, 12, 16]),
            (&["ts-2.03/RULES.INI", "ts-2.03/FIRESTRM.INI"], [137, 57, 186, 51, 1, 27, 15, 21]),
            (&["twisted-insurrection/Rules.ini"], [2601, 235, 541, 281, 36, 158, 53, 75]),
        ];
        for (files, counts) in expected {
            let parse = |file: &&str| Ini::parse(file, &std::fs::read_to_string(corpus.join(file)).unwrap());
            let book = Rulebook::new(files.iter().map(parse).collect()).unwrap();
            let value = |section, key| book.entries(section, key).next().map(|(_, entry)| entry.value.as_str());
            let given = |key: &'static str| book.units.iter().filter_map(move |unit| value(&unit.name, key));
            let named = |key| given(key).filter(|name| !ini::is_none(name));
            let slots = ["Primary", "Secondary", "Elite"].into_iter().flat_map(named);
            let weapons: HashSet<_> = slots.map(|name| book.spelling(Family::Weapon, name)).collect();
            let listed = |list| {
                let entries = book.layers.iter().flat_map(|layer| layer.list(list));
                entries.map(|entry| entry.value.to_lowercase()).collect::<HashSet<_>>().len()
            };
            let found = [
                book.layers.last().unwrap().section_names().count(),
                named("Primary").count(),
                given("DamageParticleSystems").count(),
                weapons.len(),
                weapons.iter().filter(|name| value(name, "UseSparkParticles") == Some("yes")).count(),
                listed("Warheads"),
                listed("ParticleSystems"),
                listed("Particles"),
            ];
            assert_eq!(found, counts, "{files:?}");
        }
    }
}
