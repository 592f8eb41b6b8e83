//! A table of the long form: settings laid over a model, an animation, an attack or the game's own.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::names::{Names, damage_name};
use super::shape::{ENDLESS, Field, NONE, Named, Numeric, Shape, Shaped};
use crate::import::document::Item;
use crate::roster::{Edits, Owner, Slot};
use crate::{Error, Place, Result};

/// A slot's low bits are a hash of its path, and the rest say which table it is in.
const PATH_BITS: u32 = 46;

/// One of an owner's tables.
#[derive(Clone, Copy)]
pub struct Address {
    pub owner: Owner,
    pub table: u64,
}

impl Address {
    pub fn slot(self, path: &str) -> Slot {
        Slot(self.table << PATH_BITS | xxhash_rust::xxh3::xxh3_64(path.as_bytes()) >> (u64::BITS - PATH_BITS))
    }

    pub fn edit(self, path: &str, edits: &Edits) -> Option<f64> {
        edits.get(&(self.owner, self.slot(path))).copied()
    }

    pub fn is_edited(self, edits: &Edits) -> bool {
        let [first, end] = [self.table, self.table + 1].map(|table| (self.owner, Slot(table << PATH_BITS)));
        edits.range(first..end).next().is_some()
    }
}

/// What a file says of one thing.
pub struct Section {
    pub address: Address,
    /// Each value with the JSON pointer to where it goes.
    patches: Vec<(String, Value)>,
    places: BTreeMap<Slot, Place>,
}

/// A number or a switch of a section.
pub struct Leaf<'a> {
    /// Its keys and its places in lists, each after a dot.
    pub path: &'a str,
    /// Unset, it is a switch.
    pub numeric: Option<&'a Numeric>,
    pub value: &'a mut Value,
}

impl Section {
    /// Reads entries whose keys are known to be `T`'s, to be laid over `base`.
    pub fn read<T: Shaped>(address: Address, base: &T, entries: &[Item], names: &mut Names) -> Result<Self> {
        let section = Self { address, patches: Vec::new(), places: BTreeMap::new() };
        let mut reader = Reader { section, names, path: String::new() };
        if !entries.is_empty() {
            reader.patch(T::shape().fields(), entries, &base.json())?;
        }
        Ok(reader.section)
    }

    /// `base` with this section over it, which from then on holds only the lines. For a base that never changes.
    pub fn bake<T: Shaped>(&mut self, base: T) -> Result<T> {
        let baked = self.over(base, &Edits::new());
        self.patches = Vec::new();
        baked
    }

    /// Whether [`Self::over`] would change nothing.
    pub fn is_idle(&self, edits: &Edits) -> bool {
        self.patches.is_empty() && !self.address.is_edited(edits)
    }

    /// `base` with this section and the edits over it.
    pub fn over<T: Shaped>(&self, base: T, edits: &Edits) -> Result<T> {
        if self.is_idle(edits) {
            return Ok(base);
        }
        let mut json = base.json();
        for (pointer, value) in &self.patches {
            json.pointer_mut(pointer).into_iter().for_each(|old| old.clone_from(value));
        }
        if self.address.is_edited(edits) {
            walk(T::shape(), &mut json, &mut String::new(), &mut |leaf| {
                if let Some(number) = self.address.edit(leaf.path, edits) {
                    *leaf.value = leaf.numeric.map_or(json!(number != 0.0), |numeric| numeric.store(number));
                }
            });
        }
        serde_json::from_value(json).map_err(|cause| Error::new(format!("a setting is out of range: {cause}")))
    }

    /// Says which line gives a leaf.
    pub fn locate(&mut self, path: &str, place: Place) {
        self.places.insert(self.address.slot(path), place);
    }

    /// The line that gives a leaf.
    pub fn place(&self, path: &str) -> Option<&Place> {
        self.places.get(&self.address.slot(path))
    }
}

/// Visits every number and switch, those that are not set too.
pub fn walk(shape: &Shape, value: &mut Value, path: &mut String, visit: &mut dyn FnMut(Leaf)) {
    let mut enter = |step: &dyn Display, shape: &Shape, value: &mut Value| {
        let length = path.len();
        *path += &format!(".{step}");
        walk(shape, value, path, visit);
        path.truncate(length);
    };
    match (shape, value) {
        (Shape::Table(_, fields) | Shape::Choice(_, fields), Value::Object(table)) => {
            for field in fields {
                table.get_mut(&field.key).into_iter().for_each(|value| enter(&field.key, &field.shape, value));
            }
        }
        (Shape::List(shape), Value::Array(list)) => {
            list.iter_mut().enumerate().for_each(|(index, value)| enter(&index, shape, value));
        }
        (Shape::Tuple(shapes), Value::Array(list)) => {
            list.iter_mut().zip(shapes).enumerate().for_each(|(index, (value, shape))| enter(&index, shape, value));
        }
        (Shape::ByDamage(shape), Value::Array(pairs)) => {
            pairs.iter_mut().for_each(|pair| enter(&damage_name(&pair[0]), shape, &mut pair[1]));
        }
        (Shape::Optional(shape), value) => walk(shape, value, path, visit),
        (Shape::Number(numeric), value) => visit(Leaf { path, numeric: Some(numeric), value }),
        (Shape::Flag, value) => visit(Leaf { path, numeric: None, value }),
        _ => {}
    }
}

struct Reader<'a> {
    section: Section,
    names: &'a mut Names,
    /// As a [`Leaf`] has it.
    path: String,
}

impl Reader<'_> {
    fn enter<T>(&mut self, step: impl Display, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let length = self.path.len();
        self.path += &format!(".{step}");
        let value = read(self);
        self.path.truncate(length);
        value
    }

    /// A table that the base has is patched key by key, so that the rest of it still follows the short form.
    fn patch(&mut self, fields: &[Field], entries: &[Item], base: &Value) -> Result<()> {
        for entry in entries {
            let Some(field) = fields.iter().find(|field| field.key.eq_ignore_ascii_case(entry.key)) else { continue };
            let (shape, base) = (&field.shape, &base[&field.key]);
            self.enter(&field.key, |reader| {
                if base.is_object() && !shape.fields().is_empty() && entry.text().is_err() {
                    entry.table(&Vec::from_iter(shape.keys()))?;
                    return reader.patch(shape.fields(), &entry.entries().unwrap_or_default(), base);
                }
                let value = reader.value(shape, *entry, &Value::Null)?;
                reader.section.patches.push((reader.path.replace('.', "/"), value));
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The whole of a value. What a table leaves out is as in `usual`.
    fn value(&mut self, shape: &Shape, item: Item, usual: &Value) -> Result<Value> {
        let says = |word: &str| item.text().is_ok_and(|text| text.eq_ignore_ascii_case(word));
        if matches!(shape, Shape::Flag | Shape::Number(_)) {
            self.section.locate(&self.path, item.place());
        }
        Ok(match shape {
            Shape::Flag => item.flag()?.into(),
            Shape::Number(numeric) => numeric.store(match (*numeric.range.start(), *numeric.range.end()) {
                _ if numeric.limit && says(ENDLESS[0]) => f64::NEG_INFINITY,
                _ if numeric.limit && says(ENDLESS[1]) => f64::INFINITY,
                (least, most) if numeric.whole => item.whole(least as i64..=most as i64)? as f64,
                (least, most) => item.number_in(least..=most)?,
            }),
            Shape::Name(named) => self.name(*named, item.text()?, item)?,
            Shape::Optional(_) if says(NONE) => Value::Null,
            Shape::Optional(shape) => self.value(shape, item, usual)?,
            Shape::List(shape) => self.list(item, std::iter::repeat(&**shape))?,
            Shape::Tuple(shapes) if item.list().len() == shapes.len() => self.list(item, shapes.iter())?,
            Shape::Tuple(shapes) => return Err(item.must_be(format!("a list of {} values", shapes.len()))),
            Shape::ByDamage(shape) => self.by_damage(shape, item)?,
            Shape::Table(_, fields) => {
                let (given, mut table) = (item.table(&Vec::from_iter(shape.keys()))?, Map::new());
                for field in fields {
                    let value = match (given.get(&field.key), field.usual_in(usual)) {
                        (None, Some(usual)) => usual.clone(),
                        (_, usual) => self.field(field, given.need(&field.key)?, usual.unwrap_or(&Value::Null))?,
                    };
                    table.insert(field.key.clone(), value);
                }
                table.into()
            }
            Shape::Choice(words, tagged) => {
                let tag = |entry: Item| tagged.iter().find(|field| field.key.eq_ignore_ascii_case(entry.key));
                match (words.iter().find(|word| says(word)), item.entries().as_deref()) {
                    (Some(word), _) => word.as_str().into(),
                    (_, Some(&[entry])) if let Some(field) = tag(entry) => {
                        json!({ &field.key: self.field(field, entry, &Value::Null)? })
                    }
                    _ => {
                        let tables = tagged.iter().map(|field| format!("{{ {} = ... }}", field.key));
                        let options = Vec::from_iter(words.iter().map(|word| format!("\"{word}\"")).chain(tables));
                        return Err(item.must_be(format!("one of {}", options.join(", "))));
                    }
                }
            }
        })
    }

    fn field(&mut self, field: &Field, item: Item, usual: &Value) -> Result<Value> {
        self.enter(&field.key, |reader| reader.value(&field.shape, item, usual))
    }

    fn name(&mut self, named: Named, name: &str, item: Item) -> Result<Value> {
        self.names.look_up(named, name).map_err(|error| error.at(item.place()))
    }

    fn list<'s>(&mut self, list: Item, shapes: impl Iterator<Item = &'s Shape>) -> Result<Value> {
        let items = list.list().into_iter().zip(shapes).enumerate();
        items.map(|(index, (item, shape))| self.enter(index, |it| it.value(shape, item, &Value::Null))).collect()
    }

    fn by_damage(&mut self, shape: &Shape, table: Item) -> Result<Value> {
        let mut pairs = Vec::<Value>::new();
        for entry in table.entries().ok_or_else(|| table.must_be("a table with types of damage for keys"))? {
            let damage = self.name(Named::Damage, entry.key, entry)?;
            if pairs.iter().any(|pair| pair[0] == damage) {
                return Err(entry.must_be("given only once"));
            }
            pairs.push(json!([damage, self.enter(damage_name(&damage), |it| it.value(shape, entry, &Value::Null))?]));
        }
        Ok(pairs.into())
    }
}
