//! A `spawn` entry: who or what comes on, and whether it can be played.

use super::super::reader::brief;
use super::super::text::{self, Line};
use super::{Context, Omission, Spawn, file, fraction, whole};
use crate::kernels::model::{Kind, ModelId, Subtype};
use crate::kernels::wave::Item;
use crate::roster::{Grade, Harm, Note, Role};

/// Reads an entry's lines, its `spawn` first. One that is only for further players gives nothing.
pub fn read(lines: &[Line], context: &Context, omissions: &mut Vec<Omission>, notes: &mut Vec<Note>) -> Option<Spawn> {
    let last = |command: &str| lines.iter().rev().find(|line| line.has(0, command)).copied();
    if ["2pspawn", "3pspawn", "4pspawn"].into_iter().any(|command| last(command).is_some()) {
        return None;
    }
    let mut given = |command| last(command).map(|line| (whole(line, 1, notes), line.place())).filter(|it| it.0 != 0);
    let [mp, aggression, boss, flip, item_health] =
        ["mp", "aggression", "boss", "flip", "itemhealth"].map(|command| given(command).map(|it| it.0));
    let health = given("health");
    let mut spawn = Spawn {
        name: brief(lines[0].word(1)).to_owned(),
        alias: last("alias").map(|line| brief(line.word(1)).to_owned()).filter(|alias| !alias.is_empty()),
        position: last("coords").map_or([0.0; 3], |line| [1, 3, 2].map(|index| fraction(line, index, notes))),
        right: flip.is_some(),
        boss: boss.is_some(),
        health,
        mp,
        aggression,
        ..Spawn::default()
    };
    let mut reader = Reader { context, omissions };
    reader.cast(lines[0], &mut spawn);
    if let Some(line) = last("item") {
        spawn.loot = reader.find(line).and_then(|id| reader.loot(id, item_health, line)).or(spawn.loot);
    }
    if let Some(line) = last("weapon").filter(|_| spawn.actor.is_some()) {
        spawn.weapon = reader.weapon(line, spawn.actor?).unwrap_or(0);
    }
    for line in lines {
        if line.has(0, "spawnscript") || line.has(0, "@script") {
            omissions.extend(file::script(*line, context));
        } else if line.word(0).to_ascii_lowercase().starts_with("faction_") {
            omissions.push(Omission::new("setting", format!("`{}` is not simulated", line.word(0)), line.place()));
        }
    }
    spawn.unplayable = spawn.actor.is_none() && omissions.iter().any(|it| it.grade == Grade::None);
    Some(spawn)
}

struct Reader<'a> {
    context: &'a Context<'a>,
    omissions: &'a mut Vec<Omission>,
}

impl Reader<'_> {
    fn omit(&mut self, kind: &'static str, what: String, line: Line) {
        self.omissions.push(Omission::new(kind, what, line.place()));
    }

    /// Leaves out what may be an enemy, so that its wave's figures cannot be trusted.
    fn lose(&mut self, what: String, line: Line) {
        self.omissions.push(Omission { grade: Grade::None, ..Omission::new("spawn", what, line.place()) });
    }

    /// The model that a line names, by its own name or by the one in the list, if it could be read.
    fn find(&mut self, line: Line) -> Option<ModelId> {
        let Context { roster, by_listed_name, .. } = self.context;
        let name = brief(line.word(1));
        let listed = || by_listed_name.get(&line.word(1).to_ascii_lowercase()).map_or(name, |it| &it.name);
        let found = roster.lookup(name).map_or_else(|| roster.find(listed()), Ok);
        let usable = found.and_then(|id| roster.entry(id).fault.clone().map_or(Ok(id), Err));
        usable.map_err(|error| self.lose(Note::from(error).message, line)).ok()
    }

    /// The last line of a model's file with this command.
    fn fact(&self, id: ModelId, command: &str) -> Option<Line<'_>> {
        let file = &self.context.roster.entry(id).file;
        self.context.by_file.get(&**file)?.listing.as_ref().ok()?.last(command)
    }

    fn count(&self, id: ModelId, command: &str) -> i32 {
        self.fact(id, command).and_then(|line| text::whole(line.word(1))).unwrap_or(0.0) as i32
    }

    fn cast(&mut self, line: Line, spawn: &mut Spawn) {
        let (Some(id), roster) = (self.find(line), self.context.roster) else { return };
        let (entry, model, name) = (roster.entry(id), roster.model(id), roster.name(id));
        name.clone_into(&mut spawn.name);
        let cast = roster.cast(&[id]);
        let strikes = cast.iter().flat_map(|id| &roster.model(*id).animations).any(|it| !it.attacks.is_empty());
        let brings_enemy =
            cast[1..].iter().any(|id| roster.model(*id).kind == Kind::Enemy && roster.entry(*id).role == Role::Fighter);
        let scripted = roster.coverage(id).reasons.iter().any(|gap| gap.harm != Harm::Other);
        let plays = entry.role == Role::Fighter || model.subtype == Subtype::Arrow;
        match (model.kind, &*entry.kind) {
            (Kind::Enemy | Kind::Npc, _) if plays => match roster.require(id) {
                Ok(()) => (spawn.actor, spawn.ally) = (Some(id), model.kind == Kind::Npc),
                Err(error) => self.lose(error.cause, line),
            },
            (_, "item") => spawn.loot = self.loot(id, spawn.health.as_ref().map(|it| it.0), line),
            (_, "endlevel") => self.omit("exit", format!("{name} ends the level early when he touches it"), line),
            (Kind::Obstacle, _) if !brings_enemy && !strikes => self.omit("obstacle", name.to_owned(), line),
            (Kind::Obstacle | Kind::Trap, _) if !brings_enemy => self.omit("trap", name.to_owned(), line),
            _ if brings_enemy => self.lose(format!("{name} is no fighter, and brings on enemies"), line),
            (_, "panel" | "text") if scripted => {
                self.omit("script", format!("{name} has scripts that are not run"), line)
            }
            _ if scripted => {
                self.lose(format!("{name} is no fighter, and its scripts may hurt or bring on enemies"), line)
            }
            (Kind::Enemy, _) if strikes => self.lose(format!("{name} has attacks, and cannot be put in a fight"), line),
            _ if strikes => self.omit("trap", format!("{name}, which is no fighter and has attack boxes"), line),
            (Kind::Enemy | Kind::Npc | Kind::Player, _) => self.omit("spawn", format!("{name} cannot fight"), line),
            _ => {}
        }
        if spawn.ally {
            self.omit("spawn", format!("{name} is an npc, and stays only until its wave ends"), line);
        }
    }

    /// What picking a model up gives. The game takes the first of these that it has.
    fn loot(&mut self, id: ModelId, health: Option<i32>, line: Line) -> Option<(ModelId, Item)> {
        let roster = self.context.roster;
        let (model, name) = (roster.model(id), roster.name(id));
        if roster.entry(id).kind != "item" {
            let mut dropped = Spawn::default();
            self.cast(line, &mut dropped);
            if dropped.actor.is_some() {
                self.lose(format!("{name} is dropped as an item, and fights"), line);
            }
            return None;
        }
        if roster.entry(id).coverage != Grade::Full {
            self.omit("item", format!("{name} has scripts that are not run"), line);
        }
        let health = health.unwrap_or(model.health);
        let subtype = self.fact(id, "subtype");
        let is_weapon = subtype.is_some_and(|line| line.has(1, "weapon") || line.has(1, "project"));
        let item = match () {
            _ if self.count(id, "reload") != 0 || is_weapon && health == 0 => Err("weapon"),
            _ if self.count(id, "score") != 0 => return None,
            _ if health > 0 => Ok(Item::Health(health)),
            _ if health < 0 => Err("item"),
            _ if model.magic.max != 0 => Ok(Item::Mp(model.magic.max)),
            _ if name.eq_ignore_ascii_case("time") => Ok(Item::Time),
            _ if model.spawn_invincibility != 0 => Ok(Item::Shield(model.spawn_invincibility)),
            _ if self.fact(id, "smartbomb").is_some() => Err("item"),
            _ if self.count(id, "credit") != 0 => Ok(Item::Credit),
            _ => Ok(Item::Life),
        };
        Some((id, item.map_err(|kind| self.omit(kind, format!("{name} is never picked up"), line)).ok()?))
    }

    /// The form that a `weapon` line gives its holder.
    fn weapon(&mut self, line: Line, holder: ModelId) -> Option<u16> {
        let (id, roster) = (self.find(line)?, self.context.roster);
        let playable =
            |weapon: &u16| roster.model(holder).weapons.form(*weapon).is_some_and(|it| roster.require(it).is_ok());
        let weapon = u16::try_from(self.count(id, "weapnum")).ok().filter(playable);
        let (name, holder) = (roster.name(id), roster.name(holder));
        let fate =
            if weapon.is_some() { "is never picked up once dropped by" } else { "has no form that can be played for" };
        self.omit("weapon", format!("{name} {fate} {holder}"), line);
        weapon
    }
}
