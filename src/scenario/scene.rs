//! Scripted scenes: entities put in their places, and what they are told to do when.

use std::path::Path;

use super::MAX_PIXELS;
use crate::import::document::{Document, Item, Table, read_text};
use crate::import::{self, Engine, Source};
use crate::kernels::model::{Anim, Keys, Kind, Property, Ticks};
use crate::kernels::{self, Actor, Arena, Control, MAX_ENTITIES, Member, Puppet, Skill, Style};
use crate::roster::Roster;
use crate::words::{Words, choose};
use crate::{Error, Result};

/// The keys by name.
pub const KEYS: &[(&str, Keys)] = &[
    ("up", Keys::UP),
    ("down", Keys::DOWN),
    ("left", Keys::LEFT),
    ("right", Keys::RIGHT),
    ("attack", Keys::ATTACK),
    ("attack2", Keys::ATTACK2),
    ("attack3", Keys::ATTACK3),
    ("attack4", Keys::ATTACK4),
    ("jump", Keys::JUMP),
    ("special", Keys::SPECIAL),
];

/// Ten hours of game time, as for a fight.
const MAX_TICKS: Ticks = 7_200_000;

const CONTROLS: Words<Control> = &[
    ("passive", Control::Passive),
    ("keys", Control::Keys),
    ("ai", Control::Ai),
    ("masher", Control::Person(Skill::of(Style::Masher))),
    ("casual", Control::Person(Skill::of(Style::Casual))),
    ("expert", Control::Person(Skill::of(Style::Expert))),
];

/// A scene, checked against its game.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The game.
    pub roster: Roster,
    /// How many ticks it runs for.
    pub ticks: Ticks,
    /// The stage.
    pub arena: Arena,
    /// It has the random draws of the fight of this number.
    pub fight: u64,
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
    /// Stand on the floor at this x, facing right or left.
    Place(f32, bool),
}

impl Direction {
    /// Carries it out.
    pub(crate) fn give(self, puppet: &Puppet) {
        match self {
            Self::Play(anim) => puppet.play(anim),
            Self::Press(keys) => puppet.hold(puppet.held() | keys),
            Self::Release(keys) => puppet.hold(puppet.held() - keys),
            Self::Set(property, value) => puppet.set(property, value),
            Self::Place(x, right) => puppet.place([x, 0.0, puppet.snapshot().position[2]], right),
        }
    }
}

impl Scene {
    /// Reads one scene of a file. With no `sources`, here or in the file, the game is the `models` folder beside it.
    pub fn open(path: &Path, name: &str, sources: &[Source], engine: Option<Engine>) -> Result<Self> {
        let text = read_text(&Source::path(path))?;
        let document = Document::parse(&text, &path.to_string_lossy())?;
        document.root().check_version("file of scenes")?;
        let top = document.root().table(&["version", "sources", "engine", "scene"])?;
        let keys = ["name", "about", "ticks", "arena", "fight", "globals", "entities", "events"];
        let scenes = top.each("scene", |it| it.table(&keys))?;
        let names = scenes.iter().map(|scene| scene.need("name")?.text()).collect::<Result<Vec<_>>>()?;
        let place = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let scene = &scenes[place.ok_or_else(|| Error::unknown("scene", name, &names))?];

        let mut sources = match sources {
            [] => top.each("sources", |item| Ok(Source::path(path).join(item.text()?)))?,
            given => given.to_vec(),
        };
        let mut last = sources.pop().unwrap_or_else(|| Source::path(path).join("models"));
        for setting in scene.get("globals").and_then(Item::entries).into_iter().flatten() {
            last = last.with_setting(setting.key, setting.number()?);
        }
        sources.push(last);
        Self::read(scene, import::load(&sources, engine.or(top.optional("engine", super::file::engine)?))?)
    }

    /// A `[[scene]]` table that reads back as this scene. Its cues are of one key each, and set no property.
    pub(crate) fn written(&self, name: &str, about: &str) -> String {
        let text = |text: &str| toml::Value::from(text).to_string();
        let facing = |right| if right { "right" } else { "left" };
        let entities = self.cast.iter().map(|(id, Actor { member, team, place })| {
            let (id, model, control) = (text(id), text(self.roster.name(member.model)), word(CONTROLS, member.control));
            let health = member.health.map(|health| format!(", health = {health}")).unwrap_or_default();
            let place = format!("x = {}, z = {}, facing = \"{}\"", place.x, place.z, facing(place.right));
            format!(
                "    {{ id = {id}, model = {model}, team = {}, control = \"{control}\"{health}, {place} }},\n",
                team + 1
            )
        });
        let events = self.cues.iter().filter_map(|cue| {
            let (id, Actor { member, .. }) = &self.cast[cue.entity];
            let order = match cue.order {
                Direction::Play(anim) => format!("attack = {}", text(&self.roster.anim_name(member.model, anim))),
                Direction::Press(key) => format!("press = \"{}\"", word(KEYS, key)),
                Direction::Release(key) => format!("release = \"{}\"", word(KEYS, key)),
                Direction::Place(x, right) => format!("x = {x}, facing = \"{}\"", facing(right)),
                Direction::Set(..) => return None,
            };
            Some(format!("    {{ tick = {}, entity = {}, {order} }},\n", cue.tick, text(id)))
        });
        let Arena { width, height, depth, .. } = self.arena;
        format!(
            "[[scene]]\nname = {}\nabout = {}\nticks = {}\nfight = {}\n\
             arena = {{ width = {width}, height = {height}, depth = {depth:?} }}\nentities = [\n{}]\nevents = [\n{}]\n",
            text(name),
            text(about),
            self.ticks,
            self.fight,
            String::from_iter(entities),
            String::from_iter(events),
        )
    }

    fn read(table: &Table, roster: Roster) -> Result<Self> {
        let mut scene = Self {
            roster,
            ticks: table.need("ticks")?.whole(1..=MAX_TICKS)?,
            arena: table.optional("arena", stage)?.unwrap_or_default(),
            fight: table.optional("fight", |item| item.whole(0..=u64::MAX))?.unwrap_or(0),
            cast: Vec::new(),
            cues: Vec::new(),
        };
        table.each("entities", |item| scene.add_entity(item))?;
        table.each("events", |item| scene.add_event(item))?;
        scene.cues.sort_by_key(|cue| cue.tick);
        Ok(scene)
    }

    fn add_entity(&mut self, item: Item) -> Result<()> {
        let keys = ["id", "model", "x", "z", "facing", "team", "control", "weapon", "health", "hp", "mp", "guard"];
        let entity = item.table(&keys)?;
        let id = entity.need("id")?;
        if self.cast.iter().any(|(known, _)| id.text() == Ok(known)) || self.cast.len() == MAX_ENTITIES {
            return Err(id.must_be(format!("a new name, in a scene of at most {MAX_ENTITIES} entities")));
        }
        let model = entity.need("model")?.read(|name| self.roster.find(name))?;
        self.roster.require(model)?;
        let kind = self.roster.model(model).kind;
        let control = entity.optional("control", |item| item.read(|word| choose("control", word, CONTROLS)))?;
        let (x, z, right) = (coordinate(&entity, "x")?, coordinate(&entity, "z")?, faces_right(&entity)?);
        let actor = Actor {
            member: Member {
                control: control.unwrap_or(if kind == Kind::Player { Control::Keys } else { Control::Passive }),
                weapon: entity.optional("weapon", |item| item.whole(0..=u16::MAX))?.unwrap_or(0),
                health: entity.optional("health", |item| item.whole(1..=i32::MAX))?,
                ..Member::new(model)
            },
            team: match entity.optional("team", |item| item.whole(1..=2u8))? {
                Some(team) => team - 1,
                None => u8::from(!matches!(kind, Kind::Player | Kind::Npc)),
            },
            place: kernels::Place { x, z, right },
        };
        for (key, property) in [("hp", Property::Health), ("mp", Property::Mp), ("guard", Property::GuardPoints)] {
            let order = entity.optional(key, |item| Ok(Direction::Set(property, item.whole(i32::MIN..=i32::MAX)?)))?;
            self.cues.extend(order.map(|order| Cue { tick: 0, entity: self.cast.len(), order }));
        }
        self.cast.push((id.text()?.to_owned(), actor));
        Ok(())
    }

    fn add_event(&mut self, item: Item) -> Result<()> {
        let event = item.table(&["tick", "entity", "x", "facing", "attack", "press", "release"])?;
        let tick = event.need("tick")?.whole(0..=self.ticks - 1)?;
        let ids = || self.cast.iter().map(|(id, _)| id);
        let find = |id: &str| ids().position(|known| known == id).ok_or_else(|| Error::unknown("entity", id, ids()));
        let entity = event.need("entity")?.read(find)?;
        let member = self.cast[entity].1.member;
        let key = |item: Item| match member.control {
            Control::Keys => item.read(|word| choose("key", word, KEYS)),
            _ => Err(item.must_be("given to a player, or to an entity with control = \"keys\"")),
        };
        let place = || Ok(Direction::Place(coordinate(&event, "x")?, faces_right(&event)?));
        let orders = [
            event.get("x").or(event.get("facing")).map(|_| place()).transpose()?,
            event
                .optional("attack", |it| it.read(|name| self.roster.find_anim(member.model, name)))?
                .map(Direction::Play),
            event.optional("press", key)?.map(Direction::Press),
            event.optional("release", key)?.map(Direction::Release),
        ];
        if orders.iter().all(Option::is_none) {
            return Err(item.must_be("an event with `attack`, `press`, `release` or `x`"));
        }
        self.cues.extend(orders.into_iter().flatten().map(|order| Cue { tick, entity, order }));
        Ok(())
    }
}

fn stage(item: Item) -> Result<Arena> {
    let (table, usual) = (item.table(&["width", "height", "depth"])?, Arena::default());
    let pixels = |key| table.optional(key, |item| item.whole(16..=MAX_PIXELS));
    Ok(Arena {
        width: pixels("width")?.unwrap_or(usual.width),
        height: pixels("height")?.unwrap_or(usual.height),
        depth: table.optional("depth", |item| item.span(0..=MAX_PIXELS))?.unwrap_or(usual.depth),
        ..usual
    })
}

fn coordinate(table: &Table, key: &str) -> Result<f32> {
    table.need(key)?.number_in(-1e6..=1e6).map(|value| value as f32)
}

fn faces_right(table: &Table) -> Result<bool> {
    table.need("facing")?.read(|word| choose("facing", word, &[("left", false), ("right", true)]))
}

fn word<T: PartialEq>(words: Words<T>, meaning: T) -> &'static str {
    words.iter().find(|(_, known)| *known == meaning).map_or("", |(word, _)| word)
}
