//! What a roster says of a model beyond its numbers, both read and written.

use toml::{Table, Value};

use super::names::Names;
use super::shape::Named;
use crate::import::document::Item;
use crate::kernels::model::ModelId;
use crate::roster::{Ability, Gap, Harm, Projectile};
use crate::words::{Words, choose};
use crate::{Place, Result};

/// The keys of a model that the kernels know nothing of.
pub const FACTS: [&str; 5] = ["type", "price", "fault", "not_simulated", "row"];
/// The words for whether something that is not simulated deals damage.
pub const HARMS: Words<Harm> = &[("no", Harm::Other), ("maybe", Harm::Possible), ("yes", Harm::Damage)];

/// One item of `not_simulated`.
pub fn read_gap(model: ModelId, item: Item, names: &mut Names) -> Result<Gap> {
    let table = item.table(&["what", "why", "file", "line", "animation", "script", "damages"])?;
    let line = table.optional("line", |item| item.whole(0..=u32::MAX))?;
    let anim = table.optional("animation", |item| item.read(|name| names.look_up(Named::Anim, name)))?;
    Ok(Gap {
        what: table.need("what")?.text()?.to_owned(),
        why: table.text("why")?.unwrap_or_default(),
        place: table.text("file")?.map_or(item.place(), |file| Place { file: file.into(), line }),
        model,
        anim: anim.and_then(|anim| serde_json::from_value(anim).ok()),
        script: table.optional("script", Item::flag)?.unwrap_or_default(),
        harm: table.optional("damages", |it| it.read(|word| choose("answer", word, HARMS)))?.unwrap_or(Harm::Other),
    })
}

pub fn write_gap(gap: &Gap, animation: Option<String>) -> Table {
    let harm = HARMS.iter().find(|it| it.1 == gap.harm && it.1 != Harm::Other);
    filled([
        ("what", Some(gap.what.as_str().into())),
        ("why", text(&gap.why)),
        ("animation", animation.map(Value::from)),
        ("script", gap.script.then_some(true.into())),
        ("damages", harm.map(|it| it.0.into())),
        ("file", Some((*gap.place.file).into())),
        ("line", gap.place.line.map(Value::from)),
    ])
}

/// `row`: what a table of projectiles calls a missile, and who fires it.
pub fn read_row(item: Item) -> Result<Projectile> {
    let ability = |item: Item| {
        let table = item.table(&["id", "label", "cooldown", "uses_weapon"])?;
        Ok(Ability {
            id: table.need("id")?.whole(0..=u32::MAX)?,
            label: table.text("label")?.unwrap_or_default(),
            cooldown: table.need("cooldown")?.number()?,
            uses_weapon: table.optional("uses_weapon", Item::flag)?.unwrap_or_default(),
        })
    };
    let table = item.table(&["id", "label", "model_name", "sound", "abilities"])?;
    Ok(Projectile {
        id: table.need("id")?.whole(0..=u32::MAX)?,
        label: table.text("label")?.unwrap_or_default(),
        model_name: table.text("model_name")?.unwrap_or_default(),
        sound: table.text("sound")?.unwrap_or_default(),
        abilities: table.each("abilities", ability)?,
    })
}

pub fn write_row(row: &Projectile) -> Table {
    let ability = |it: &Ability| {
        filled([
            ("id", Some(it.id.into())),
            ("label", text(&it.label)),
            ("cooldown", Some(it.cooldown.into())),
            ("uses_weapon", it.uses_weapon.then_some(true.into())),
        ])
    };
    filled([
        ("id", Some(row.id.into())),
        ("label", text(&row.label)),
        ("model_name", text(&row.model_name)),
        ("sound", text(&row.sound)),
        ("abilities", list(row.abilities.iter().map(ability))),
    ])
}

/// A table of the entries that have a value.
pub fn filled<const N: usize>(entries: [(&str, Option<Value>); N]) -> Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// The text, unless it is empty.
pub fn text(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}

/// The list, unless it is empty.
pub fn list(items: impl Iterator<Item: Into<Value>>) -> Option<Value> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty()).map(Value::from)
}
