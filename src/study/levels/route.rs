//! Which levels are played, and where one wave ends and the next begins.

use super::LevelsQuery;
use crate::import::campaigns::{Campaigns, Difficulty, Entry, Level, Listed, Omission, Spawn, What};
use crate::kernels::wave::Scroll;
use crate::roster::{Level as Severity, Note};
use crate::{Error, Result};

/// The levels of one difficulty that are played.
pub(super) struct Route<'c> {
    pub difficulty: &'c Difficulty,
    pub legs: Vec<Leg<'c>>,
}

/// A level of a route.
pub(super) struct Leg<'c> {
    /// Its place in its set, from 1.
    pub number: u64,
    pub listed: &'c Listed,
    pub level: &'c Level,
    /// The hero starts it with full health.
    pub fresh: bool,
    /// It was asked for. Otherwise it is played only for the health that it leaves him.
    pub shown: bool,
    pub parts: Vec<Part<'c>>,
}

/// A wave, or what follows a level's last one.
pub(super) struct Part<'c> {
    /// Its place in its level, from 1.
    pub number: u64,
    pub entries: &'c [Entry],
    /// The scroll positions between which it is played.
    pub stretch: [i32; 2],
    pub group: [u32; 2],
    pub last_bosses: Option<u32>,
    /// Its entries' own, and those of the level that reach it.
    pub omissions: Vec<&'c Omission>,
}

impl Route<'_> {
    pub fn parts(&self) -> impl Iterator<Item = (&Leg<'_>, &Part<'_>)> {
        self.legs.iter().flat_map(|leg| leg.parts.iter().map(move |part| (leg, part)))
    }
}

impl<'c> Part<'c> {
    pub fn spawns(&self) -> impl Iterator<Item = (&'c Entry, &'c Spawn)> + use<'c> {
        self.entries.iter().filter_map(|entry| Some((entry, spawn_of(entry)?)))
    }

    /// Those who are put into the fight, in the order of their seats after the hero's.
    pub fn actors(&self) -> impl Iterator<Item = (&'c Entry, &'c Spawn)> + use<'c> {
        self.spawns().filter(|(_, spawn)| spawn.actor.is_some())
    }

    pub fn is_wave(&self) -> bool {
        self.entries.iter().any(is_hostile)
    }
}

fn spawn_of(entry: &Entry) -> Option<&Spawn> {
    if let What::Spawn(spawn) = &entry.what { Some(spawn) } else { None }
}

fn is_hostile(entry: &Entry) -> bool {
    spawn_of(entry).is_some_and(|spawn| spawn.is_enemy() || spawn.unplayable)
}

/// The routes that a query asks for, and what there is to say of their files.
pub(super) fn choose<'c>(campaigns: &'c Campaigns, query: &LevelsQuery) -> Result<(Vec<Route<'c>>, Vec<Note>)> {
    let all = &campaigns.difficulties;
    let is_named =
        |difficulty: &Difficulty, name: &String| difficulty.name.to_lowercase() == name.trim().to_lowercase();
    if let Some(name) =
        query.difficulties.iter().find(|name| !all.is_empty() && !all.iter().any(|it| is_named(it, name)))
    {
        return Err(Error::unknown("difficulty", name, all.iter().map(|it| &it.name)));
    }
    let wanted =
        |it: &&Difficulty| query.difficulties.is_empty() || query.difficulties.iter().any(|name| is_named(it, name));
    let listed = || all.iter().filter(wanted).flat_map(|it| (1..).zip(&it.levels));
    for name in &query.levels {
        let named: Vec<_> = listed().filter(|(number, listed)| is_meant(name, *number, listed)).collect();
        let first = named.first().ok_or_else(|| {
            let unknown = Error::unknown("level", name, listed().map(|(_, it)| it.name()));
            Error { help: unknown.help.or(Some("give its path in the mod, from `data`".into())), ..unknown }
        })?;
        if named.iter().all(|(_, listed)| read(listed).is_err()) {
            read(first.1)?;
        }
    }

    let mut notes = campaigns.notes.clone();
    let routes = all.iter().filter(wanted).map(|difficulty| route(difficulty, query, campaigns.screen[0], &mut notes));
    let routes: Vec<_> = routes.filter(|route| !route.legs.is_empty()).collect();
    if routes.is_empty() {
        let none = Error::new("this game lists no levels").help("list them in data/levels.txt, or give --level PATH");
        return Err(listed().find_map(|(_, listed)| read(listed).err()).unwrap_or(none));
    }
    // Difficulties may share a file.
    let mut seen = std::collections::HashSet::new();
    notes.retain(|note| seen.insert((note.place.clone(), note.message.clone())));
    Ok((routes, notes))
}

/// A level goes by its name, its path, or `#` and its number.
fn is_meant(name: &str, number: u64, listed: &Listed) -> bool {
    listed.is_called(name.trim()) || name.trim().strip_prefix('#').and_then(|it| it.parse().ok()) == Some(number)
}

fn read(listed: &Listed) -> Result<&Level> {
    let missing = || {
        let error = Error::new(format!("the level `{}` is not in the mod", listed.path));
        error.at(listed.place.clone()).help("correct the path, or take the line out")
    };
    listed.level.as_ref().ok_or_else(missing)?.as_deref().map_err(Clone::clone)
}

fn route<'c>(difficulty: &'c Difficulty, query: &LevelsQuery, screen: i32, notes: &mut Vec<Note>) -> Route<'c> {
    let (mut legs, mut missing, mut broken_off) = (Vec::<Leg>::new(), Vec::new(), true);
    for (number, listed) in (1..).zip(&difficulty.levels) {
        let shown = query.levels.is_empty() || query.levels.iter().any(|name| is_meant(name, number, listed));
        let fresh = std::mem::replace(&mut broken_off, read(listed).is_err()) || listed.opens_stage;
        match read(listed) {
            Ok(level) => legs.push(Leg { number, listed, level, fresh, shown, parts: cut(level, screen) }),
            Err(_) if !shown => {}
            Err(_) if listed.level.is_none() => missing.push(listed),
            Err(error) => notes.push(error.into()),
        }
    }
    // A level that was not asked for matters only to the later ones of its stage.
    let mut needed = false;
    for index in (0..legs.len()).rev() {
        let kept = needed || legs[index].shown;
        needed = kept && !legs[index].fresh;
        if !kept {
            legs.remove(index);
        }
    }
    if let Some(first) = missing.first() {
        let (name, path, count, all) = (&difficulty.name, &first.path, missing.len(), difficulty.levels.len());
        let message = format!(
            "{name} is played without the levels whose files are missing ({count} of {all}, first `{path}`); after a gap the hero has full health"
        );
        notes.push(Note::new(Severity::Warning, message).at(first.place.clone()));
    }
    for leg in &legs {
        notes.extend(leg.level.notes.iter().cloned());
        let played = leg.parts.iter().map(|part| part.entries.len()).sum();
        if let Some(entry) = leg.level.entries[played..].iter().find(|entry| is_hostile(entry)) {
            let message = "the level ends with its last boss, so nothing from here on happens";
            notes.push(Note::new(Severity::Warning, message).at(entry.place.clone()));
        }
    }
    Route { difficulty, legs }
}

/// A wave runs to a `wait`, and takes in the entries after it that need no more scrolling. A halt with nobody to
/// fight ends none.
fn cut(level: &Level, screen: i32) -> Vec<Part<'_>> {
    let is_boss = |entry: &&Entry| spawn_of(entry).is_some_and(|spawn| spawn.boss);
    let bosses = || level.entries.iter().filter(is_boss);
    // One that cannot be played never dies.
    let mortal = bosses().all(|entry| spawn_of(entry).is_some_and(Spawn::is_enemy));
    let (mut parts, mut rest, mut bosses_left) = (Vec::new(), &level.entries[..], bosses().count());
    let (mut from, mut group) = (0, [100, 100]);
    while !rest.is_empty() {
        let (mut reach, mut halted, mut hostile) = (from, false, false);
        let ends_before = |entry: &Entry| {
            if entry.at > reach && halted && hostile {
                return true;
            }
            halted = halted && entry.at <= reach || matches!(entry.what, What::Wait);
            (reach, hostile) = (reach.max(entry.at), hostile || is_hostile(entry));
            false
        };
        let entries;
        (entries, rest) = rest.split_at(rest.iter().position(ends_before).unwrap_or(rest.len()));

        let own_bosses = entries.iter().filter(is_boss).count();
        bosses_left -= own_bosses;
        let last_bosses = (mortal && own_bosses > 0 && bosses_left == 0).then_some(own_bosses as u32);
        let in_sight = |[left, right]: [f32; 2]| right >= from as f32 && (!halted || left <= (reach + screen) as f32);
        let reaches = |omission: &&Omission| level.scroll != Scroll::Right || omission.span.is_none_or(in_sight);
        let omissions =
            level.omissions.iter().filter(reaches).chain(entries.iter().flat_map(|it| &it.omissions)).collect();
        let (number, stretch) = (parts.len() as u64 + 1, [from, if halted { reach } else { i32::MAX }]);
        parts.push(Part { number, entries, stretch, group, last_bosses, omissions });
        if last_bosses.is_some() {
            break;
        }
        let limits = |entry: &Entry| if let What::Group(limits) = entry.what { Some(limits) } else { None };
        (from, group) = (reach, entries.iter().rev().find_map(limits).unwrap_or(group));
    }
    parts
}
