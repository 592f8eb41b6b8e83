//! Any roster as TOML in the long form, with its defaults left out.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, from_value, json};
use toml::{Table, Value};

use super::facts::{self, filled};
use super::file::ROLES;
use super::names::{self, anim_name, damage_name, unique};
use super::shape::{ENDLESS, Field, NONE, Named, Shape, Shaped, items};
use crate::import::FORMAT_VERSION;
use crate::kernels::model::{Anim, Animation, EffectId, Globals, Model, ModelId};
use crate::roster::{Role, Roster};

/// A longer table or list is spread over lines.
const LINE: usize = 100;

/// The text of a roster that plays the same fights as this one.
pub fn to_toml(roster: &Roster) -> String {
    let ids = Vec::from_iter((0..roster.rules().models.len() as u32).map(ModelId));
    let mut writer = Writer::new(roster);

    let mut text = "# Times are ticks (200 a second), distances are pixels, and defaults are left out.\n".to_owned();
    print(&mut text, "", writer.settings());
    let fighters = roster.fighters();
    for (word, role) in ROLES {
        for &id in &ids {
            let own = roster.entry(id).role;
            if role == if own == Role::Fighter && !fighters.contains(&id) { Role::Other } else { own } {
                writer.model(&mut text, word, id);
            }
        }
    }
    text
}

/// One model, or with none the settings of the whole game, as the long form has it but with its defaults. It says
/// nothing of where anything stands in the files.
pub(crate) fn described(roster: &Roster, model: Option<ModelId>) -> Json {
    let mut writer = Writer { in_full: true, ..Writer::new(roster) };
    let Some(id) = model else {
        return json!(Table::from_iter(writer.settings().into_iter().filter(|it| it.0 != "notes")));
    };
    let (table, animations) = writer.tables(id);
    let gaps =
        roster.entry(id).gaps.iter().map(|gap| json!({ "what": gap.what, "in": gap.anim.map(|it| writer.anim(it)) }));
    let mut tree = json!(table);
    tree["not_simulated"] = gaps.collect();
    tree["animations"] = animations.into_iter().map(|(name, table)| (name, json!(table))).collect();
    tree
}

struct Writer<'a> {
    roster: &'a Roster,
    models: Vec<String>,
    /// The names of the present model's.
    animations: HashMap<Anim, String>,
    /// Defaults are written too.
    in_full: bool,
}

impl<'a> Writer<'a> {
    fn new(roster: &'a Roster) -> Self {
        let ids = Vec::from_iter((0..roster.rules().models.len() as u32).map(ModelId));
        // A model whose name finds another keeps its place in the game under a new name.
        let mut taken = HashSet::from([NONE.to_owned()]);
        let mut models = vec![String::new(); ids.len()];
        let is_found = |id: &ModelId| roster.lookup(roster.name(*id)) == Some(*id);
        for id in ids.iter().copied().filter(is_found).chain(ids.iter().copied().filter(|id| !is_found(id))) {
            models[id.0 as usize] = unique(roster.name(id).trim(), &mut taken);
        }
        Self { roster, models, animations: HashMap::new(), in_full: false }
    }

    fn settings(&self) -> Table {
        let (roster, screen) = (self.roster, self.roster.screen());
        let pair = |pair: Option<[i32; 2]>| pair.map(|it| Value::from(it.to_vec()));
        let arena = filled([
            ("width", screen.map(|it| it[0].into())),
            ("height", screen.map(|it| it[1].into())),
            ("depth", pair(roster.depth())),
            ("starts", pair(roster.starts())),
            ("spacing", roster.spacing().map(Value::from)),
        ]);
        let notes = roster.notes_for(&[]).into_iter().map(|note| note.message);
        let global = self.changes(&roster.rules().globals, &Globals::default());
        filled([
            ("version", Some(FORMAT_VERSION.into())),
            ("rules", Some(roster.rule_set().into())),
            ("notes", facts::list(notes)),
            ("arena", (!arena.is_empty()).then(|| arena.into())),
            ("global", (!global.is_empty()).then(|| global.into())),
        ])
    }

    fn model(&mut self, text: &mut String, group: &str, id: ModelId) {
        let (table, animations) = self.tables(id);
        let heading = format!("{group}.{}", key(&self.models[id.0 as usize]));
        print(text, &heading, table);
        for (name, table) in animations {
            print(text, &format!("{heading}.animations.{}", key(&name)), table);
        }
    }

    /// A model's own table, and its animations' by name.
    fn tables(&mut self, id: ModelId) -> (Table, Vec<(String, Table)>) {
        let (roster, mut taken) = (self.roster, HashSet::new());
        let (entry, model) = (roster.entry(id), roster.model(id));
        let named = model.animations.iter().map(|it| (it.id, unique(roster.anim_name(id, it.id).trim(), &mut taken)));
        self.animations = named.collect();
        let gaps = entry.gaps.iter().map(|gap| facts::write_gap(gap, gap.anim.map(|anim| self.anim(anim))));
        let mut table = filled([
            ("type", facts::text(&entry.kind)),
            ("row", roster.projectile(id).map(|row| facts::write_row(row).into())),
            ("price", roster.cost(id).map(Value::from)),
            ("frame_rate", roster.frame_rate(id).map(Value::from)),
            ("fault", entry.fault.as_ref().map(|fault| fault.cause.as_str().into())),
        ]);
        table.extend(self.changes(model, &Model::default()));
        table.extend(filled([("not_simulated", facts::list(gaps))]));
        let animations = model.animations.iter().map(|animation| {
            let name = &self.animations[&animation.id];
            let id = (names::anim(name) != Some(animation.id)).then(|| anim_name(animation.id).into());
            let mut table = filled([("id", id)]);
            table.extend(self.changes(&**animation, &Animation::new(animation.id)));
            (name.clone(), table)
        });
        (table, animations.collect())
    }

    fn anim(&self, anim: Anim) -> String {
        self.animations.get(&anim).cloned().unwrap_or_else(|| anim_name(anim))
    }

    /// The settings in which a thing differs from `usual`.
    fn changes<T: Shaped>(&self, thing: &T, usual: &T) -> Table {
        self.table(T::shape().fields(), &thing.json(), &usual.json())
    }

    fn table(&self, fields: &[Field], json: &Json, usual: &Json) -> Table {
        let entry = |field: &Field| {
            let (value, usual) = (json.get(&field.key)?, field.usual_in(usual));
            (self.in_full || Some(value) != usual)
                .then(|| (field.key.clone(), self.value(&field.shape, value, usual.unwrap_or(&Json::Null))))
        };
        fields.iter().filter_map(entry).collect()
    }

    fn value(&self, shape: &Shape, json: &Json, usual: &Json) -> Value {
        let whole = |shape, json| self.value(shape, json, &Json::Null);
        match shape {
            Shape::Flag => (*json == true).into(),
            Shape::Number(numeric) => match numeric.show(json) {
                endless if endless.is_infinite() => ENDLESS[usize::from(endless > 0.0)].into(),
                number if numeric.whole => (number as i64).into(),
                number => number.into(),
            },
            Shape::Name(named) => self.name(*named, json.clone()).unwrap_or_default().into(),
            Shape::Optional(_) if json.is_null() => NONE.into(),
            Shape::Optional(shape) => self.value(shape, json, usual),
            Shape::List(shape) => Value::Array(items(json).iter().map(|it| whole(shape, it)).collect()),
            Shape::Tuple(shapes) => {
                Value::Array(shapes.iter().zip(items(json)).map(|(shape, it)| whole(shape, it)).collect())
            }
            Shape::ByDamage(shape) => {
                Value::Table(items(json).iter().map(|pair| (damage_name(&pair[0]), whole(shape, &pair[1]))).collect())
            }
            Shape::Table(_, fields) => self.table(fields, json, usual).into(),
            Shape::Choice(_, tagged) => {
                json.as_str().map_or_else(|| self.table(tagged, json, &Json::Null).into(), Value::from)
            }
        }
    }

    fn name(&self, named: Named, json: Json) -> serde_json::Result<String> {
        Ok(match named {
            Named::Model => self.models[from_value::<ModelId>(json)?.0 as usize].clone(),
            Named::Effect => match from_value::<EffectId>(json).map(|id| (id, self.roster.effect_name(id)))? {
                (EffectId(number), "") => format!("effect{number}"),
                (_, name) => name.to_owned(),
            },
            Named::Anim => self.anim(from_value(json)?),
            Named::Damage => damage_name(&json),
        })
    }
}

fn key(name: &str) -> String {
    let line = Table::from_iter([(name.to_owned(), true.into())]).to_string();
    line.trim_end_matches(" = true\n").to_owned()
}

/// Prints a table under its heading. What does not fit a line gets a heading of its own, or a line for each item.
fn print(text: &mut String, heading: &str, table: Table) {
    if !heading.is_empty() {
        *text += &format!("\n[{heading}]\n");
    }
    let mut later = Vec::new();
    for (name, value) in table {
        let name = key(&name);
        match (format!("{name} = {value}\n"), value) {
            (line, Value::Table(table)) if line.len() > LINE || heading.is_empty() => later.push((name, table)),
            (line, Value::Array(list)) if line.len() > LINE => {
                *text += &format!("{name} = [\n{}]\n", String::from_iter(list.iter().map(|it| format!("    {it},\n"))));
            }
            (line, _) => *text += &line,
        }
    }
    for (name, table) in later {
        print(text, format!("{heading}.{name}").trim_start_matches('.'), table);
    }
}
