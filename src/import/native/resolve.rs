//! From a model's draft to its recipe: names are looked up, and whatever is missing or out of range is refused.

use std::collections::HashSet;

use super::draft::{Figures, ModelDraft, Part};
use super::facts;
use super::keys::{Key, Unit};
use super::names::{self, Names, folded, unique};
use super::recipe::{Base, Header, Move, Piece, Recipe, Short, checked};
use super::section::{Address, Section};
use super::shape::Shaped;
use super::short::{POSES, Units};
use crate::import::document::Item;
use crate::kernels::model::{Anim, Animation, Attack, Model, ModelId, Role};
use crate::roster::{self, Edits, Entry, Grade, Level, Note, Owner};
use crate::{Error, Place, Result, nearest};

/// A fighter that walks fewer pixels than this in a second was probably given a speed for each frame.
const CRAWL: f64 = 15.0;

/// Resolves the models of one roster in turn.
pub struct Resolver<'a, 'd> {
    pub drafts: &'a [ModelDraft<'d>],
    pub units: Units,
    pub names: Names,
    /// The fighter and the piece that throw each projectile. Their models follow the drafts'.
    pub thrown: Vec<(ModelId, usize)>,
    pub notes: Vec<Note>,
}

/// The tables of one part of a model: its figures, its long form and its attack.
fn addresses(id: ModelId, part: usize) -> [Address; 3] {
    [0, 1, 2].map(|table| Address { owner: Owner::Model(id), table: 3 * part as u64 + table })
}

impl Resolver<'_, '_> {
    pub fn resolve(&mut self, id: ModelId) -> Result<(Recipe, Entry)> {
        let ModelDraft { role, own, moves, animations } = &self.drafts[id.0 as usize];
        let ids = anim_ids(moves, animations)?;
        let fault = own.last("fault", |item| Ok(Error::new(item.text()?).at(item.place())))?;
        let is_short = *role == roster::Role::Fighter && fault.is_none() && !ids.contains(&Anim::Role(Role::Idle));
        let poses = Vec::from_iter(POSES.into_iter().filter(|pose| is_short && !ids.contains(pose)));
        let mut taken = HashSet::new();
        self.names.animations.clear();
        for (part, id) in moves.iter().chain(animations).zip(ids) {
            if !taken.insert(folded(&part.name)) {
                let error = Error::new(format!("{} has both a move and an animation called `{}`", own.name, part.name));
                return Err(error.at(part.place.clone()).help("a move takes an animation's keys, so put them there"));
            }
            self.names.animations.push((part.name.clone(), id));
        }
        self.names.animations.extend(poses.iter().map(|pose| (unique(&names::anim_name(*pose), &mut taken), *pose)));

        let own_rate = own.figures.0.get(&Key::FrameRate).map(|given| given.amount.value);
        let units = Units { frame_rate: own_rate.unwrap_or(self.units.frame_rate), ..self.units };
        let (header, section) = self.header(id, units, is_short)?;
        let parts = moves.iter().chain(animations).map(Some).chain(poses.iter().map(|_| None));
        let mut pieces = Vec::new();
        for (index, (part, (name, anim))) in parts.zip(self.names.animations.clone()).enumerate() {
            let addresses = addresses(id, index + 1);
            let (base, section) = match part {
                Some(part) if index < moves.len() => self.action((id, index), part, anim, units)?,
                Some(part) => self.animation(addresses[1], part, anim)?,
                None => (Base::Pose, Section::read(addresses[1], &Animation::new(anim), &[], &mut self.names)?),
            };
            pieces.push(Piece { name, id: anim, place: part.unwrap_or(own).place.clone(), base, section });
        }
        let recipe = Recipe {
            name: own.name.clone(),
            place: own.place.clone(),
            header,
            section,
            pieces,
            frame_rate: own_rate.or((is_short || !moves.is_empty()).then_some(units.frame_rate)),
            row: own.last("row", facts::read_row)?,
            price: own.last("price", |item| item.whole(i32::MIN..=i32::MAX))?,
        };
        let gaps =
            own.entries("not_simulated").flat_map(Item::list).map(|item| facts::read_gap(id, item, &mut self.names));
        let entry = Entry {
            kind: own.last("type", Item::text)?.unwrap_or_default().to_owned(),
            fault,
            gaps: gaps.collect::<Result<_>>()?,
            anim_lines: moves.len() + animations.len(),
            frame_lines: animations.iter().flat_map(|it| it.entries("frames")).map(|it| it.list().len()).sum(),
            ..entry(id, own.name.clone(), &own.place, *role)
        };
        Ok((recipe, entry))
    }

    fn header(&mut self, id: ModelId, units: Units, is_short: bool) -> Result<(Header, Section)> {
        let (ModelDraft { own, moves, animations, .. }, [figures, long, _]) =
            (&self.drafts[id.0 as usize], addresses(id, 0));
        let short = Short { address: figures, figures: in_frames(&own.figures, units)?, rows: own.rows.clone(), units };
        let health = short.figures.0.get(&Key::Health);
        if is_short {
            if health.is_none() && own.entries("health").next().is_none() {
                return Err(self.no_health(own));
            }
            let data = short.data(&Edits::new());
            if (0.0..CRAWL).contains(&data.pixels(Key::Speed)) && data.is(Key::Speed) {
                let speed = data.pixels(Key::Speed);
                self.warn(id, &own.place, format!("walks only {speed} pixels a second; `speed` is not per frame"));
            }
            if moves.is_empty() && animations.is_empty() && own.long.is_empty() {
                self.warn(id, &own.place, "has no moves".to_owned());
            }
            let section = Section::read(long, &data.fighter(), &own.long, &mut self.names)?;
            return Ok((Header::Short(short), section));
        }
        if let Some((key, given)) = short.figures.0.iter().find(|it| !matches!(it.0, Key::Health | Key::FrameRate)) {
            let cause =
                format!("`{}` is for a fighter with no `idle` of its own, which {} is not", key.name(), own.name);
            let help = "use the long form's tables, such as `guard`, `motion` and `defense`";
            return Err(Error::new(cause).at(given.place.clone()).help(help));
        }
        let base = Model { health: health.map_or(0, |given| given.amount.value as i32), ..Model::default() };
        let mut section = Section::read(long, &base, &own.long, &mut self.names)?;
        health.into_iter().for_each(|given| section.locate(".health", given.place.clone()));
        Ok((Header::Long(section.bake(base)?.into()), section))
    }

    /// Most often, a table of moves has misspelled a name.
    fn no_health(&self, own: &Part) -> Error {
        let complete = self.drafts.iter().filter(|it| it.own.figures.0.contains_key(&Key::Health));
        let help = match &nearest(&own.name, complete.map(|it| &it.own.name))[..] {
            [] => "give `health`; if the fighters are in another file, add it with --source".to_owned(),
            near => format!("give `health`, or spell the name as elsewhere: the nearest are `{}`", near.join("`, `")),
        };
        Error::new(format!("`{}` has no health", own.name)).at(own.place.clone()).help(help)
    }

    fn action(
        &mut self,
        (id, index): (ModelId, usize),
        part: &Part,
        anim: Anim,
        units: Units,
    ) -> Result<(Base, Section)> {
        let [figures, long, attack] = addresses(id, index + 1);
        let given = |key| part.figures.0.get(&key).map(|given| given.amount.value);
        if let Some(key) = [Key::Startup, Key::Recovery, Key::Damage].into_iter().find(|key| given(*key).is_none()) {
            let help = "give it, be it 0; in a sheet, check the column's heading or map it under [columns]";
            return Err(Error::new(format!("`{}` has no `{}`", part.name, key.name()))
                .at(part.place.clone())
                .help(help));
        }
        let short =
            Short { address: figures, figures: in_frames(&part.figures, units)?, rows: part.rows.clone(), units };
        let data = short.data(&Edits::new());
        for (stun, advantage) in [(Key::Hitstun, Key::OnHit), (Key::Blockstun, Key::OnBlock)] {
            if short.figures.0.get(&stun).is_some_and(|it| (it.amount.value - data.get(stun)).abs() > 1e-6) {
                let (name, wanted, [stun, advantage]) = (&part.name, data.get(stun), [stun, advantage].map(Key::name));
                self.warn(id, &part.place, format!("gets a {stun} of {wanted} for {name}, to match its `{advantage}`"));
            }
        }
        let mut entries = Vec::new();
        for table in part.entries("attack") {
            table.table(&Vec::from_iter(Attack::shape().keys()))?;
            entries.extend(table.entries().unwrap_or_default());
        }
        let attack = Section::read(attack, &data.attack(), &entries, &mut self.names)?;
        let projectile = data.is(Key::Projectile).then(|| {
            self.thrown.push((id, index));
            ModelId((self.drafts.len() + self.thrown.len() - 1) as u32)
        });
        let base = data.animation(anim, data.attack(), projectile);
        Ok((
            Base::Move(Move { short, attack, projectile }),
            Section::read(long, &base, &settings(part), &mut self.names)?,
        ))
    }

    fn animation(&mut self, address: Address, part: &Part, anim: Anim) -> Result<(Base, Section)> {
        let mut section = Section::read(address, &Animation::new(anim), &settings(part), &mut self.names)?;
        let animation = section.bake(Animation::new(anim)).and_then(checked).map_err(|it| it.at(part.place.clone()))?;
        Ok((Base::Long(animation.into()), section))
    }

    fn warn(&mut self, id: ModelId, place: &Place, predicate: String) {
        let message = format!("{} {predicate}", self.drafts[id.0 as usize].own.name);
        self.notes.push(Note { model: Some(id), ..Note::new(Level::Warning, message).at(place.clone()) });
    }
}

/// The entry of a model of which nothing more is known.
pub fn entry(id: ModelId, name: String, place: &Place, role: roster::Role) -> Entry {
    Entry {
        id,
        name,
        kind: String::new(),
        file: place.file.clone(),
        role,
        coverage: Grade::Full,
        anim_lines: 0,
        frame_lines: 0,
        present: true,
        fault: None,
        gaps: Vec::new(),
    }
}

/// A part's long-form entries, but for `id`, which has been read.
fn settings<'d>(part: &Part<'d>) -> Vec<Item<'d>> {
    part.long.iter().copied().filter(|entry| !entry.key.eq_ignore_ascii_case("id")).collect()
}

/// What each move and then each animation is for. A move with no `id` is the first `attackN` that is free.
fn anim_ids(moves: &[Part], animations: &[Part]) -> Result<Vec<Anim>> {
    let (mut ids, mut taken) = (Vec::new(), HashSet::new());
    for (index, part) in moves.iter().chain(animations).enumerate() {
        let name = part.last("id", Item::text)?.or((index >= moves.len()).then_some(&part.name));
        let id = name.map(|name| names::standard(name).map_err(|error| error.at(part.place.clone()))).transpose()?;
        if let Some(id) = id.filter(|id| !taken.insert(*id)) {
            let error = Error::new(format!("`{}` is a second `{}`", part.name, names::anim_name(id)));
            return Err(error.at(part.place.clone()).help("give it another `id`"));
        }
        ids.push(id);
    }
    let mut free = (1..).map(Anim::Attack).filter(|id| !taken.contains(id));
    Ok(ids.into_iter().filter_map(|id| id.or_else(|| free.next())).collect())
}

/// The figures with their times in frames, if each is within its range.
fn in_frames(figures: &Figures, units: Units) -> Result<Figures> {
    let mut figures = figures.clone();
    for (key, given) in &mut figures.0 {
        let (amount, unit, range) = (&mut given.amount, key.unit(), key.unit().range());
        if std::mem::take(&mut amount.seconds) {
            amount.value = (amount.value * units.frame_rate * 1e6).round() / 1e6;
        }
        if !range.contains(&amount.value) || unit.is_whole() && amount.value.fract() != 0.0 {
            let kind = if unit.is_whole() { "a whole number" } else { "a number" };
            let percent =
                if matches!(unit, Unit::Share | Unit::Factor) { ", or a percentage such as \"40%\"" } else { "" };
            let error = Error::new(format!("`{}` cannot be {}", key.name(), amount.value)).at(given.place.clone());
            return Err(error.help(format!("give {kind} from {} to {}{percent}", range.start(), range.end())));
        }
    }
    Ok(figures)
}
