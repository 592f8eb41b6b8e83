//! Scripted scenes: entities put in their places, and what they are told to do when.

use std::path::Path;

use super::document::{Document, Item, Table};
use super::text::read_text;
use super::words::{Words, choose};
use crate::import::{self, Engine, Source};
use crate::kernels::model::{Anim, Keys, Kind, Property, Ticks};
use crate::kernels::{self, Actor, Control, MAX_ENTITIES, Member};
use crate::roster::Roster;
use crate::world::KEYS;
use crate::{Error, Result};

/// Ten hours of game time, as for a fight.
const MAX_TICKS: Ticks = 7_200_000;

const CONTROLS: Words<Control> = &[("passive", Control::Passive), ("keys", Control::Keys), ("ai", Control::Ai)];

/// A scene, checked against its game.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The game.
    pub roster: Roster,
    /// How many ticks it runs for.
    pub ticks: Ticks,
    /// Each entity's name and set-up, in the order of spawning.
    pub cast: Vec<(String, Actor)>,
    /// In the order of their ticks.
    pub cues: Vec<Cue>,
}

/// Something that an entity is told to do as a tick begins.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// When.
    pub tick: Ticks,
    /// A place in [`Scene::cast`].
    pub entity: usize,
    /// What.
    pub order: Direction,
}

/// What a cue asks for.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// Restart an animation, whatever the entity is doing.
    Play(Anim),
    /// Press a key.
    Press(Keys),
    /// Let go of a key.
    Release(Keys),
    /// Set a property.
    Set(Property, i32),
}

impl Scene {
    /// Reads one scene of a file. With no `sources`, here or in the file, the game is the `models` folder beside it.
    pub fn open(path: &Path, name: &str, sources: &[Source], engine: Option<Engine>) -> Result<Self> {
        let text = read_text(path)?;
        let document = Document::parse(&text, &path.to_string_lossy())?;
        let top = document.root().table(&["sources", "scene"])?;
        let scenes = top.each("scene", |it| it.table(&["name", "about", "ticks", "globals", "entities", "events"]))?;
        let names = scenes.iter().map(|scene| scene.need("name")?.text()).collect::<Result<Vec<_>>>()?;
        let place = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let scene = &scenes[place.ok_or_else(|| Error::unknown("scene", name, &names))?];

        let folder = path.parent().unwrap_or(path);
        let mut sources = match sources {
            [] => top.each("sources", |item| Ok(Source::path(folder.join(item.text()?))))?,
            given => given.to_vec(),
        };
        let mut last = sources.pop().unwrap_or_else(|| Source::path(folder.join("models")));
        for setting in scene.get("globals").and_then(Item::entries).into_iter().flatten() {
            last = last.with_setting(setting.key, setting.number()?);
        }
        sources.push(last);
        Self::read(scene, import::load(&sources, engine)?)
    }

    fn read(table: &Table, roster: Roster) -> Result<Self> {
        let mut scene = Self { roster, ticks: table.need("ticks")?.whole(1..=MAX_TICKS)?, cast: vec![], cues: vec![] };
        table.each("entities", |item| scene.add_entity(item))?;
        table.each("events", |item| scene.add_event(item))?;
        scene.cues.sort_by_key(|cue| cue.tick);
        Ok(scene)
    }

    fn add_entity(&mut self, item: Item) -> Result<()> {
        let entity =
            item.table(&["id", "model", "x", "z", "facing", "team", "control", "weapon", "hp", "mp", "guard"])?;
        let id = entity.need("id")?;
        if self.cast.iter().any(|(known, _)| id.text() == Ok(known)) || self.cast.len() == MAX_ENTITIES {
            return Err(id.must_be(format!("a new name, in a scene of at most {MAX_ENTITIES} entities")));
        }
        let model = entity.need("model")?.read(|name| self.roster.find(name))?;
        self.roster.require(model)?;
        let kind = self.roster.model(model).kind;
        let control = entity.optional("control", |item| item.read(|word| choose("control", word, CONTROLS)))?;
        let coordinate = |key| entity.need(key)?.number_in(-1e6..=1e6).map(|value| value as f32);
        let right = entity.need("facing")?.read(|word| choose("facing", word, &[("left", false), ("right", true)]))?;
        let actor = Actor {
            member: Member {
                control: control.unwrap_or(if kind == Kind::Player { Control::Keys } else { Control::Passive }),
                weapon: entity.optional("weapon", |item| item.whole(0..=u16::MAX))?.unwrap_or(0),
                ..Member::new(model)
            },
            team: match entity.optional("team", |item| item.whole(1..=2u8))? {
                Some(team) => team - 1,
                None => u8::from(!matches!(kind, Kind::Player | Kind::Npc)),
            },
            place: kernels::Place { x: coordinate("x")?, z: coordinate("z")?, right },
        };
        for (key, property) in [("hp", Property::Health), ("mp", Property::Mp), ("guard", Property::GuardPoints)] {
            let order = entity.optional(key, |item| Ok(Direction::Set(property, item.whole(i32::MIN..=i32::MAX)?)))?;
            self.cues.extend(order.map(|order| Cue { tick: 0, entity: self.cast.len(), order }));
        }
        self.cast.push((id.text()?.to_owned(), actor));
        Ok(())
    }

    fn add_event(&mut self, item: Item) -> Result<()> {
        let event = item.table(&["tick", "entity", "attack", "press", "release"])?;
        let tick = event.need("tick")?.whole(0..=self.ticks - 1)?;
        let ids = || self.cast.iter().map(|(id, _)| id);
        let find = |id: &str| ids().position(|known| known == id).ok_or_else(|| Error::unknown("entity", id, ids()));
        let entity = event.need("entity")?.read(find)?;
        let member = self.cast[entity].1.member;
        let key = |item: Item| match member.control {
            Control::Keys => item.read(|word| choose("key", word, KEYS)),
            _ => Err(item.must_be("given to a player, or to an entity with control = \"keys\"")),
        };
        let orders = [
            event
                .optional("attack", |it| it.read(|name| self.roster.find_anim(member.model, name)))?
                .map(Direction::Play),
            event.optional("press", key)?.map(Direction::Press),
            event.optional("release", key)?.map(Direction::Release),
        ];
        if orders.iter().all(Option::is_none) {
            return Err(item.must_be("an event with `attack`, `press` or `release`"));
        }
        self.cues.extend(orders.into_iter().flatten().map(|order| Cue { tick, entity, order }));
        Ok(())
    }
}
