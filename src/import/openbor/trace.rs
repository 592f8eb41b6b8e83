//! Which line gives each number of a model, found while the model is read.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{self, Draft};
use super::fields::{Field, Offered, Scope};
use super::names;
use super::text::Line;
use crate::kernels::model::{Anim, Role};
use crate::roster::{Engine, Meaning, Number, Owner, Slot, Value};

/// The steps at which a line that a file lacks is added. An animation's goes after its `anim`, and a frame's or a
/// box's before the first `frame` that needs it.
pub const START: u32 = 0;
pub const END: u32 = u32::MAX;

/// `subject` is a box's index or a type of damage.
pub fn slot(step: u32, subject: u16, field: Field) -> Slot {
    Slot(u64::from(step) << 32 | u64::from(subject) << 16 | field as u64)
}

pub fn unpack(slot: Slot) -> (u32, u16, Field) {
    ((slot.0 >> 32) as u32, (slot.0 >> 16) as u16, Field::ALL[usize::from(slot.0 as u16)])
}

type Values = BTreeMap<Field, Vec<Value>>;

pub struct Trace {
    owner: Owner,
    /// The one path that is wanted. Unset, all that are worth listing are.
    only: Option<String>,
    /// The fields that can give it.
    fields: Vec<Field>,
    /// What each field and subject last got.
    written: BTreeMap<(Field, u16), Value>,
    /// The step of the current `anim`.
    opened: u32,
    current: Values,
    animations: Vec<(Anim, Values)>,
}

impl Trace {
    pub fn new(owner: Owner, only: Option<&str>) -> Self {
        let fields = Field::ALL.iter().copied().filter(|it| only.is_none_or(|path| path.ends_with(it.spec().name)));
        let (written, current, animations) = Default::default();
        Self { owner, only: only.map(str::to_owned), fields: fields.collect(), written, opened: 0, current, animations }
    }

    pub fn write(&mut self, slot: Slot, value: f64, line: Line, word: Option<usize>) {
        let (_, subject, field) = unpack(slot);
        for rivals in Field::RIVALS.iter().filter(|rivals| rivals.contains(&field)) {
            self.written.retain(|key, _| key.1 != subject || !rivals.contains(&key.0));
        }
        if self.fields.binary_search(&field).is_ok() {
            if subject == 0 && matches!(field.spec().scope, Scope::Defense | Scope::Offense) {
                let special = |code| names::damage_types_of(code).is_some_and(|it| it.is_special());
                self.written.retain(|key, _| key.0 != field || special(key.1));
            }
            let value = if field.spec().unit.is_whole() { value } else { super::unit::Unit::Float.to_game(value) };
            self.written
                .insert((field, subject), Value { value, place: Some(line.place()), word, owner: self.owner, slot });
        }
    }

    /// The lines that gave these fields no longer count.
    pub fn forget(&mut self, fields: &[Field]) {
        self.written.retain(|key, _| !fields.contains(&key.0));
    }

    pub fn open(&mut self, step: u32) {
        let header = |scope| matches!(scope, Scope::Model | Scope::Defense | Scope::Offense);
        self.written.retain(|key, _| header(key.0.spec().scope));
        self.opened = step;
    }

    pub fn frame(&mut self, draft: &mut Draft, step: u32) {
        self.gather(draft, Scope::Frame, step);
        for index in 0..draft.blows.len().max(draft.bodies.len()) {
            draft.box_index = index;
            if draft.blows.get(index).is_some_and(|blow| draft::is_on(&blow.area)) {
                self.gather(draft, Scope::Attack, step);
            }
            if draft.bodies.get(index).is_some_and(|body| draft::is_on(&body.area)) {
                self.gather(draft, Scope::Body, step);
            }
        }
    }

    pub fn close(&mut self, draft: &mut Draft) {
        self.gather(draft, Scope::Animation, self.opened);
        let (animation, mut values) = (&draft.current.animation, std::mem::take(&mut self.current));
        // A frame that waits for a landing has no length to change.
        values.entry(Field::Delay).or_default().retain(|delay| delay.value >= 0.0);
        self.animations.retain(|earlier| earlier.0 != animation.id);
        if !animation.frames.is_empty() {
            self.animations.push((animation.id, values));
        }
    }

    /// Adds the values that now hold for a scope to `current`.
    fn gather(&mut self, draft: &mut Draft, scope: Scope, step: u32) {
        let subject = draft.subject(scope);
        for &field in self.fields.iter().filter(|field| field.spec().scope == scope) {
            if field.spec().offered == Offered::Written && !self.written.contains_key(&(field, subject)) {
                continue;
            }
            let typed = matches!(scope, Scope::Defense | Scope::Offense);
            let first = if typed { subject == 0 } else { field.is_inherited() };
            let value = self.written.entry((field, subject)).or_insert_with(|| {
                let slot = slot(if first { START } else { step }, subject, field);
                Value { value: draft.get(field), place: None, word: None, owner: self.owner, slot }
            });
            let values = self.current.entry(field).or_default();
            if values.iter().rev().all(|known| known.slot != value.slot) {
                values.push(value.clone());
            }
        }
    }

    pub fn numbers(mut self, draft: &mut Draft, engine: Engine) -> Vec<Number> {
        let mut groups = Vec::new();
        self.gather(draft, if self.owner == Owner::Global { Scope::Global } else { Scope::Model }, END);
        groups.push((String::new(), false, std::mem::take(&mut self.current)));
        let tables = [(Scope::Defense, "defense"), (Scope::Offense, "offense")];
        for (scope, table) in tables.into_iter().filter(|_| self.owner != Owner::Global).collect::<Vec<_>>() {
            let asked = self.only.as_ref().and_then(|path| names::damage_types(path.split('.').nth(1)?));
            let named = self.written.keys().filter(|key| key.0.spec().scope == scope).map(|key| key.1);
            for code in named.chain([0, names::damage_types_code(asked.flatten())]).collect::<BTreeSet<_>>() {
                draft.select(scope, code);
                self.gather(draft, scope, END);
                let prefix = format!("{table}.{}.", names::damage_types_name(draft.damage_types));
                groups.push((prefix, false, std::mem::take(&mut self.current)));
            }
        }
        let animations = std::mem::take(&mut self.animations).into_iter();
        groups
            .extend(animations.map(|(anim, values)| (names::anim_name(anim) + ".", is_chosen_by_range(anim), values)));

        let mut numbers = Vec::new();
        for (prefix, ranged, group) in groups {
            for (field, values) in group.into_iter().filter(|(_, values)| !values.is_empty()) {
                let path = prefix.clone() + field.spec().name;
                let listed = field.spec().offered == Offered::Always
                    || (ranged && matches!(field, Field::RangeMin | Field::RangeMax))
                    || values.iter().any(|value| value.word.is_some() && (value.value != 0.0 || prefix.is_empty()));
                if self.only.as_ref().map_or(listed, |only| *only == path) {
                    numbers.push(number(path, field, values, engine));
                }
            }
        }
        numbers
    }
}

fn is_chosen_by_range(anim: Anim) -> bool {
    use Role::{Block, JumpAttack, JumpAttack2, RunAttack, Upper};
    matches!(
        anim,
        Anim::Attack(_) | Anim::FreeSpecial(_) | Anim::Role(Block | JumpAttack | JumpAttack2 | RunAttack | Upper)
    )
}

fn number(path: String, field: Field, values: Vec<Value>, engine: Engine) -> Number {
    let unit = field.spec().unit;
    let meaning = match field {
        Field::Health => Meaning::Health,
        Field::BlockOdds => Meaning::BlockOdds,
        _ if unit.is_choice() => Meaning::Choice,
        _ => Meaning::Amount,
    };
    let cut = field == Field::OffenseFactor && engine == Engine::V4;
    Number {
        path,
        whole: unit.is_whole() || cut,
        range: unit.range(),
        advice: cut.then_some("4.0 reads a whole factor, and `--engine 3.0` a fraction"),
        meaning,
        values,
        inherited: field.spec().scope == Scope::Global && field.is_inherited(),
    }
}

/// The usual spelling of a path that follows an owner's name.
pub fn canonical(path: &str) -> String {
    let path = path.to_ascii_lowercase();
    let field = |scopes: &[Scope], name: &str| {
        scopes
            .iter()
            .flat_map(|scope| Field::of(*scope))
            .map(Field::spec)
            .find(|it| it.is_called(name))
            .map(|it| it.name)
    };
    let within = || {
        let (first, rest) = path.split_once('.')?;
        if let "defense" | "offense" = first {
            let (types, name) = rest.split_once('.').unwrap_or((rest, "factor"));
            return Some(match names::damage_types(types) {
                Some(types) => format!("{first}.{}.{name}", names::damage_types_name(types)),
                None => format!("{first}.all.{rest}"),
            });
        }
        let name = field(&[Scope::Animation, Scope::Frame, Scope::Attack, Scope::Body], rest).unwrap_or(rest);
        Some(format!("{}.{name}", names::anim_name(names::anim(first)?)))
    };
    field(&[Scope::Model, Scope::Global], &path).map(str::to_owned).or_else(within).unwrap_or(path)
}
