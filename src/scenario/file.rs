//! Scenario files.

use std::path::Path;

use super::points_file::{changes, design, sweep};
use super::trigger::{Action, Effect, Trigger, When};
use super::{
    Arena, Budget, EFFECT_KINDS, FIGHTS, Formation, MAX_PIXELS, MAX_TEAM, MOMENTS, Member, Scenario, Scenery,
    SkillSetting, TIME_LIMITS, Team, property,
};
use crate::import::document::{Document, Item, read_text};
use crate::import::{Engine, Source};
use crate::kernels::model::Who;
use crate::words::choose;
use crate::{Error, Result};

impl Scenario {
    /// Reads a scenario file. Its sources are relative to it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let not_a_game = "a scenario is a TOML file; to name a game, write --source before it";
        Self::parse(&read_text(&Source::path(path)).map_err(|error| error.help(not_a_game))?, path)
    }

    /// Reads the text of a scenario file that is at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        Self::read(text, &path.to_string_lossy(), |relative| Source::path(folder.join(relative.replace('\\', "/"))))
    }

    /// Reads the text of a scenario whose sources `locate` finds.
    pub(super) fn read(text: &str, file: &str, locate: impl Fn(&str) -> Source) -> Result<Self> {
        let document = Document::parse(text, file)?;
        document.root().check_version("scenario")?;
        let top = document.root().table(&[
            "version",
            "question",
            "sources",
            "engine",
            "fights",
            "precision",
            "seed",
            "time_limit",
            "arena",
            "scenery",
            "team",
            "set",
            "sweep",
            "design",
            "independent",
            "trigger",
            "effects",
        ])?;
        let usual = Self::default();
        Ok(Self {
            question: top.text("question")?,
            sources: top.each("sources", |item| item.text().map(&locate))?,
            engine: top.optional("engine", engine)?,
            fights: top.optional("fights", |item| item.whole(FIGHTS))?,
            precision: top.optional("precision", |item| match top.get("fights") {
                Some(_) => Err(Error::new("give `fights` or `precision`, not both").at(item.place())),
                None => item.number_in(super::PRECISIONS),
            })?,
            seed: top.optional("seed", |item| item.whole(0..=u64::MAX))?.unwrap_or(usual.seed),
            time_limit: top.optional("time_limit", |item| item.number_in(TIME_LIMITS))?.unwrap_or(usual.time_limit),
            arena: top.optional("arena", arena)?.unwrap_or(usual.arena),
            scenery: top.each("scenery", scenery)?,
            teams: top.each("team", team)?,
            changes: top.each("set", |item| changes(item, ""))?.concat(),
            sweeps: top.each("sweep", sweep)?,
            design: top.optional("design", design)?,
            independent: top.optional("independent", Item::flag)?.unwrap_or(usual.independent),
            triggers: top.each("trigger", trigger)?,
            budget: top.optional("effects", budget)?.unwrap_or_default(),
        })
    }
}

pub(super) fn engine(item: Item) -> Result<Engine> {
    let text = item.number().map(|number| number.to_string()).or_else(|_| item.text().map(str::to_owned))?;
    text.parse().map_err(|error: Error| error.at(item.place()))
}

fn arena(item: Item) -> Result<Arena> {
    let table = item.table(&["sides", "order", "formation", "width", "height", "depth", "starts", "spacing"])?;
    let pixels = |key, least| table.optional(key, |item| item.whole(least..=MAX_PIXELS));
    Ok(Arena {
        sides: table.optional("sides", Item::parse)?.unwrap_or_default(),
        order: table.optional("order", Item::parse)?,
        formation: table.optional("formation", formation)?,
        width: pixels("width", 16)?,
        height: pixels("height", 16)?,
        depth: table.optional("depth", pair)?,
        starts: table.optional("starts", pair)?,
        spacing: pixels("spacing", 1)?,
    })
}

fn formation(item: Item) -> Result<Formation> {
    match item.text() {
        Ok(_) => item.parse(),
        Err(_) => item.whole(1..=MAX_TEAM as u32)?.to_string().parse(),
    }
}

fn scenery(item: Item) -> Result<Scenery> {
    let table = item.table(&["x", "y", "z"])?;
    Ok(Scenery { x: pair(table.need("x")?)?, y: table.optional("y", pair)?, z: table.optional("z", pair)? })
}

fn pair(item: Item) -> Result<[i32; 2]> {
    item.span(0..=MAX_PIXELS)
}

fn budget(item: Item) -> Result<Budget> {
    let table = item.table(&EFFECT_KINDS)?;
    let given = EFFECT_KINDS.into_iter().filter_map(|kind| Some((kind, table.get(kind)?)));
    given.map(|(kind, item)| Ok((kind, item.whole(0..=u32::MAX)?))).collect()
}

fn team(item: Item) -> Result<Team> {
    let table = item.table(&["name", "members"])?;
    let members = table.each("members", |item| match item.text() {
        Ok(_) => {
            Ok(item.parse::<Team>()?.members.into_iter().map(|it| Member { place: Some(item.place()), ..it }).collect())
        }
        Err(_) => Ok(vec![member(item)?]),
    })?;
    if members.is_empty() {
        return Err(table.need("members")?.must_be("a list of at least one fighter"));
    }
    Ok(Team { name: table.text("name")?.filter(|name| !name.trim().is_empty()), members: members.concat() })
}

fn member(item: Item) -> Result<Member> {
    let table = item.table(&[
        "model",
        "count",
        "health",
        "control",
        "weapon",
        "arrives",
        "reaction",
        "error_rate",
        "block_liking",
    ])?;
    let skill = SkillSetting::WORDS.iter().filter_map(|(key, setting)| Some((*setting, table.get(key)?)));
    Ok(Member {
        model: table.need("model")?.text()?.to_owned(),
        count: table.optional("count", |item| item.whole(1..=MAX_TEAM as u32))?.unwrap_or(1),
        health: table.optional("health", |item| item.whole(1..=i32::MAX))?,
        control: table.optional("control", Item::parse)?,
        weapon: table.optional("weapon", |item| item.whole(0..=u16::MAX))?.unwrap_or(0),
        arrives: table.optional("arrives", |item| item.number_in(MOMENTS))?.unwrap_or(0.0),
        skill: skill.map(|(setting, item)| Ok((setting, item.number()?))).collect::<Result<_>>()?,
        place: Some(item.place()),
    })
}

fn trigger(item: Item) -> Result<Trigger> {
    const COMMON: &[&str] = &["name", "model", "on", "do"];
    const CONDITIONS: &[(&str, &[&str])] = &[
        ("frame", &["during", "frame"]),
        ("didhit", &["during", "blocked"]),
        ("didblock", &["during"]),
        ("health_below", &["health"]),
        ("time", &["seconds"]),
        ("impact", &[]),
        ("pass", &[]),
    ];
    let on = item.table(&[COMMON, &["during", "frame", "blocked", "health", "seconds"]].concat())?.need("on")?;
    let table = item.table(&[COMMON, on.read(|word| choose("condition", word, CONDITIONS))?].concat())?;
    let when = match on.text()?.trim().to_ascii_lowercase().as_str() {
        "frame" => When::Frame {
            during: table.need("during")?.text()?.to_owned(),
            frame: table.need("frame")?.whole(0..=u16::MAX)?,
        },
        "didhit" => When::DidHit { during: table.text("during")?, blocked: table.optional("blocked", Item::flag)? },
        "didblock" => When::DidBlock { during: table.text("during")? },
        "time" => When::Time { seconds: table.need("seconds")?.number_in(MOMENTS)? },
        "impact" => When::Impact,
        "pass" => When::Pass,
        _ => When::HealthBelow { health: table.need("health")?.whole(1..=i32::MAX)? },
    };
    Ok(Trigger {
        name: table.text("name")?,
        model: table.need("model")?.text()?.to_owned(),
        when,
        effects: table.need("do")?.list().into_iter().map(effect).collect::<Result<_>>()?,
        place: Some(item.place()),
    })
}

fn effect(item: Item) -> Result<Effect> {
    let table = item.table(&["set", "add", "play", "value", "who"])?;
    let with_value = |name: Item| {
        let (property, value) = (name.read(property::named)?, table.need("value")?);
        let flags = |words: &str| property::flags(property, words);
        Ok((property, if value.text().is_ok() { value.read(flags) } else { value.whole(i32::MIN..=i32::MAX) }?))
    };
    let action = match ["set", "add", "play"].map(|key| table.get(key)) {
        [Some(name), None, None] => with_value(name).map(|(set, value)| Action::Set { set, value })?,
        [None, Some(name), None] => with_value(name).map(|(add, value)| Action::Add { add, value })?,
        [None, None, Some(name)] if table.get("value").is_none() => Action::Play { play: name.text()?.to_owned() },
        _ => return Err(item.must_be("a list of tables, each with `set` and `value`, `add` and `value`, or `play`")),
    };
    let party = |word: &str| choose("party", word, &[("self", Who::Itself), ("other", Who::Other)]);
    Ok(Effect { who: table.optional("who", |item| item.read(party))?.unwrap_or(Who::Itself), action })
}
