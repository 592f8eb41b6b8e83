//! What is reported of each wave, level and spawn.

use std::collections::BTreeMap;

use super::cast::Cast;
use super::figures::{Figures, Sums};
use super::play::Totals;
use super::route::{Leg, Part, Route};
use super::{Levels, Spike};
use crate::Place;
use crate::import::campaigns::Omission;
use crate::kernels::wave::Item;
use crate::output::terminal::counted;
use crate::roster::Grade;
use crate::scenario::Control;

/// A wave, a level or a whole difficulty, as one player meets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// The name of its set.
    pub difficulty: String,
    /// Who played.
    pub player: Control,
    /// Its level's name; empty for a difficulty.
    pub level: String,
    /// That level's place in its set, from 1; 0 for a difficulty.
    pub level_number: u64,
    /// A wave's place in its level, from 1; otherwise how many waves it has.
    pub wave: u64,
    /// A wave's first enemy, a level's file or a difficulty's `set` line.
    pub place: Place,
    /// The enemies that it can bring on and that are played.
    pub enemies: u64,
    /// Their health together.
    pub enemy_health: i64,
    /// One of them is a boss.
    pub boss: bool,
    /// The lives of a credit, and the credits.
    pub allowance: [i32; 2],
    /// The worst grade of its fighters and of what it leaves out. It is `none` if an enemy is missing.
    pub coverage: Grade,
    /// What it leaves out, as in `2 holes, 1 script`.
    pub left_out: String,
    /// Unset if it has enemies and none of them can be played.
    pub figures: Option<Figures>,
    /// How a wave compares with those around it, unless its figures or theirs cannot be trusted.
    pub spike: Option<Spike>,
}

impl Stretch {
    /// The mean health lost, or 0 without figures.
    pub(super) fn cost(&self) -> f64 {
        self.figures.map_or(0.0, |it| it.health_lost.value)
    }

    /// Whether its figures stand for what the game does.
    pub fn is_sound(&self) -> bool {
        self.coverage != Grade::None && self.figures.is_some_and(|it| it.given_up <= 0.5)
    }
}

/// A fighter or a useful item of a wave.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawned {
    /// Its wave's place in [`Levels::waves`].
    pub wave: usize,
    /// Its `spawn` line.
    pub place: Place,
    /// The scroll position from which it comes on.
    pub at: i32,
    /// Its model's name.
    pub model: String,
    /// What the level calls it.
    pub alias: Option<String>,
    /// `enemy`, `boss`, `ally` or `item`.
    pub role: &'static str,
    /// The health that it fights with.
    pub health: Option<i32>,
    /// The line of the level that gives its health, if one does.
    pub health_line: Option<u32>,
    /// The name of the item that it is, holds or drops, and what that gives.
    pub item: Option<(String, Item)>,
    /// The mean health that its blows take from the hero.
    pub harm: f64,
    /// Its model's grade.
    pub coverage: Grade,
}

/// Something of a level that is not simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// The name of the level's set.
    pub difficulty: String,
    /// The level's name.
    pub level: String,
    /// Its place in its set, from 1.
    pub level_number: u64,
    /// The first and the last of the waves that it touches, if it touches any.
    pub waves: Option<[u64; 2]>,
    /// `hole`, `wall`, `obstacle`, `trap`, `weapon`, `item`, `exit`, `script`, `setting` or `spawn`.
    pub kind: &'static str,
    /// What it is.
    pub what: String,
    /// Its line.
    pub place: Place,
    /// The best grade that those waves can have.
    pub coverage: Grade,
}

/// Each omission of a level once, in the order of its lines, with the waves that it touches.
fn omissions<'c>(leg: &Leg<'c>) -> impl Iterator<Item = (&'c Omission, Option<[u64; 2]>)> {
    let key = |it: &'c Omission| (&it.place, &it.what);
    let mut all: BTreeMap<_, _> = leg.level.omissions.iter().map(|it| (key(it), (it, None::<[u64; 2]>))).collect();
    for part in &leg.parts {
        for omission in &part.omissions {
            let (_, waves) = all.entry(key(omission)).or_insert((omission, None));
            if part.is_wave() {
                *waves = Some([waves.map_or(part.number, |[first, _]| first), part.number]);
            }
        }
    }
    all.into_values()
}

pub(super) fn left_out(route: &Route) -> Vec<LeftOut> {
    let of_leg = |leg: &Leg| {
        let row = |(omission, waves): (&Omission, _)| LeftOut {
            difficulty: route.difficulty.name.clone(),
            level: leg.listed.name().to_owned(),
            level_number: leg.number,
            waves,
            kind: omission.kind,
            what: omission.what.clone(),
            place: omission.place.clone(),
            coverage: omission.grade,
        };
        omissions(leg).map(row).collect::<Vec<_>>()
    };
    route.legs.iter().filter(|leg| leg.shown).flat_map(of_leg).collect()
}

/// As in `2 holes, 1 script`.
pub(super) fn tally<'k>(kinds: impl IntoIterator<Item = &'k str>) -> String {
    let mut counts = BTreeMap::new();
    kinds.into_iter().for_each(|kind| *counts.entry(kind).or_insert(0) += 1);
    Vec::from_iter(counts.into_iter().map(|(kind, count)| counted(count, kind))).join(", ")
}

impl Levels {
    pub(super) fn add_rows(&mut self, route: &Route, cast: &Cast, totals: &Totals) {
        let stretch = |parts: &[(&Leg, &Part)], omissions: &[&Omission], sums: &Sums, on_one_life| {
            let spawns = || parts.iter().flat_map(|(_, part)| part.spawns()).map(|it| it.1);
            let enemies = || spawns().filter(|spawn| spawn.is_enemy());
            let actors = spawns().filter_map(|spawn| Some(cast.coverage(spawn.actor?, spawn.weapon)));
            let hero = parts.iter().map(|(leg, _)| cast.coverage(cast.hero, leg.level.weapon));
            let played = enemies().next().is_some() || !parts.is_empty() && !spawns().any(|spawn| spawn.unplayable);
            Stretch {
                difficulty: route.difficulty.name.clone(),
                player: cast.players[totals.player],
                level: String::new(),
                level_number: 0,
                wave: parts.iter().filter(|(_, part)| part.is_wave()).count() as u64,
                place: route.difficulty.place.clone(),
                enemies: enemies().count() as u64,
                enemy_health: enemies().filter_map(|spawn| cast.health_of(spawn)).map(i64::from).sum(),
                boss: enemies().any(|spawn| spawn.boss),
                allowance: [route.difficulty.lives, route.difficulty.credits],
                coverage: omissions.iter().map(|it| it.grade).chain(actors).chain(hero).max().unwrap_or_default(),
                left_out: tally(omissions.iter().map(|it| it.kind)),
                figures: played.then(|| sums.figures(cast.health, on_one_life)),
                spike: None,
            }
        };
        let of_level =
            |leg: &Leg, row| Stretch { level: leg.listed.name().to_owned(), level_number: leg.number, ..row };

        for ((leg, part), (sums, harm)) in route.parts().zip(&totals.parts).filter(|((leg, _), _)| leg.shown) {
            let Some((first, _)) = part.spawns().find(|(_, spawn)| spawn.is_enemy() || spawn.unplayable) else {
                continue;
            };
            self.add_spawns(part, cast, harm);
            let row = of_level(leg, stretch(&[(leg, part)], &part.omissions, sums, true));
            self.waves.push(Stretch { wave: part.number, place: first.place.clone(), ..row });
        }
        let (mut all_parts, mut all_omissions) = (Vec::new(), Vec::new());
        for (leg, sums) in route.legs.iter().zip(&totals.legs).filter(|(leg, _)| leg.shown) {
            let parts: Vec<_> = leg.parts.iter().map(|part| (leg, part)).collect();
            let omissions: Vec<_> = omissions(leg).map(|it| it.0).collect();
            let row = of_level(leg, stretch(&parts, &omissions, sums, false));
            self.levels.push(Stretch { place: Place::file(leg.level.file.clone()), ..row });
            all_parts.extend(parts);
            all_omissions.extend(omissions);
        }
        self.difficulties.push(stretch(&all_parts, &all_omissions, &totals.whole, false));
    }

    /// Those of the wave that is about to be added.
    fn add_spawns(&mut self, part: &Part, cast: &Cast, harm: &[i64]) {
        let mut harm = harm.iter().skip(1);
        for (entry, spawn) in part.spawns().filter(|(_, spawn)| spawn.actor.is_some() || spawn.loot.is_some()) {
            self.spawns.push(Spawned {
                wave: self.waves.len(),
                place: entry.place.clone(),
                at: entry.at,
                model: spawn.name.clone(),
                alias: spawn.alias.clone(),
                role: match spawn.actor {
                    None => "item",
                    Some(_) if spawn.ally => "ally",
                    Some(_) if spawn.boss => "boss",
                    Some(_) => "enemy",
                },
                health: cast.health_of(spawn),
                health_line: spawn.health.as_ref().and_then(|(_, place)| place.line),
                item: spawn.loot.map(|(id, _)| cast.roster.name(id).to_owned()).zip(cast.item_of(spawn)),
                harm: spawn.actor.and_then(|_| harm.next()).map_or(0.0, |harm| *harm as f64 / self.runs as f64),
                coverage: spawn.actor.map_or(Grade::Full, |id| cast.coverage(id, spawn.weapon)),
            });
        }
    }

    /// The spawns of one of [`waves`](Self::waves) that hurt the hero, the worst first.
    pub fn culprits(&self, wave: &Stretch) -> Vec<&Spawned> {
        let index = self.waves.element_offset(wave);
        let first = self.spawns.partition_point(|spawn| Some(spawn.wave) < index);
        let own = self.spawns[first..].iter().take_while(|spawn| Some(spawn.wave) == index);
        let mut culprits: Vec<_> = own.filter(|spawn| spawn.harm > 0.0).collect();
        culprits.sort_by(|a, b| b.harm.total_cmp(&a.harm));
        culprits
    }
}
