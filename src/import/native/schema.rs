//! The JSON Schema of a TOML roster, for editors.

use serde_json::{Map, Value, json};

use super::facts::HARMS;
use super::file::{MADE, ROLES, SCALES};
use super::keys::{Key, Scope, Unit};
use super::shape::{ENDLESS, Field, NONE, Shape, Shaped};
use crate::import::FORMAT_VERSION;
use crate::kernels::model::{Animation, Attack, Globals, Model};
use crate::roster::MAX_PIXELS;

/// The JSON Schema of a roster in TOML.
pub fn roster_schema() -> Value {
    let mut defs = Definitions::default();
    let by_name = |name: &str| json!({ "type": "object", "additionalProperties": reference(name) });
    let text = |about: &str| json!({ "type": "string", "description": about });
    let texts = |about: &str| json!({ "type": "array", "items": { "type": "string" }, "description": about });
    let pixels = json!({ "type": "integer", "minimum": 0, "maximum": MAX_PIXELS });
    let span = json!({ "type": "array", "items": pixels, "minItems": 2, "maxItems": 2 });

    let mut action = defs.properties(Animation::shape().fields());
    action.retain(|key, _| !MADE.contains(&key.as_str()));
    action.insert("attack".into(), defs.schema(Attack::shape()));
    let action = figures(Scope::Move).chain(action.into_iter().filter(|it| Key::headed(&it.0).is_none()));
    let action = closed(action.collect::<Map<_, _>>().into());
    let gap = closed(json!({
        "what": text("The script or command."),
        "why": text("Why it counts."),
        "animation": text("The animation that has it. Left out, it touches them all."),
        "script": { "type": "boolean" },
        "damages": { "enum": Vec::from_iter(HARMS.iter().map(|it| it.0)) },
        "file": text("Where the game has it."),
        "line": { "type": "integer" },
    }));
    let mut model = json!({
        "moves": by_name("Move"),
        "animations": { "type": "object", "additionalProperties": defs.schema(Animation::shape()) },
        "type": text("Its type in the game's own word."),
        "price": { "type": "integer", "description": "What it costs in an army with a budget." },
        "row": { "type": "object", "description": "What a table of projectiles calls it, and who fires it." },
        "fault": text("Why it cannot be used."),
        "not_simulated": { "type": "array", "items": gap, "description": "What lowers its coverage." },
    });
    figures(Scope::Fighter).chain(defs.properties(Model::shape().fields())).for_each(|(key, it)| model[key] = it);
    let mut top = json!({
        "version": { "type": "integer", "minimum": 1, "maximum": FORMAT_VERSION },
        "frame_rate": figure(Key::FrameRate),
        "pixels_per_unit": {
            "type": "number", "minimum": SCALES.start(), "maximum": SCALES.end(),
            "description": "The pixels in the unit of `reach` and `speed`. A fighter is 80 pixels tall.",
        },
        "rules": text("What results call its rules."),
        "notes": texts("What every result must be read with."),
        "sheets": texts("Spreadsheets of fighters and moves, relative to this file."),
        "columns": { "type": "object", "additionalProperties": text("The key that this heading stands for.") },
        "arena": closed(json!({
            "line": { "type": "boolean", "description": "It has no depth, as in a fighting game." },
            "width": pixels, "height": pixels, "depth": span, "starts": span, "spacing": pixels,
        })),
        "global": defs.schema(Globals::shape()),
    });
    ROLES.iter().for_each(|(word, _)| top[word] = by_name("Model"));
    defs.0.extend([("Model".into(), closed(model)), ("Move".into(), action)]);
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "guardbreak roster",
        "type": "object",
        "additionalProperties": false,
        "properties": top,
        "definitions": defs.0,
    })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn closed(properties: Value) -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn figures(scope: Scope) -> impl Iterator<Item = (String, Value)> {
    Key::of(scope).map(|key| (key.name().to_owned(), figure(key)))
}

/// Text stands for a figure with a unit, such as `40%`.
fn figure(key: Key) -> Value {
    let (range, description) = (key.unit().range(), key.spec().about);
    let types = match key.unit() {
        Unit::Switch => return json!({ "type": "boolean", "description": description }),
        Unit::Points if key == Key::Damage => json!(["integer", "string", "array"]),
        Unit::Points => json!(["integer", "string"]),
        _ => json!(["number", "string"]),
    };
    json!({ "type": types, "minimum": range.start(), "maximum": range.end(), "description": description })
}

/// The schemas of the tables that have a name.
#[derive(Default)]
struct Definitions(Map<String, Value>);

impl Definitions {
    fn properties(&mut self, fields: &[Field]) -> Map<String, Value> {
        let property = |field: &Field| {
            let mut schema = self.schema(&field.shape);
            if !field.about.is_empty() {
                schema["description"] = field.about.as_str().into();
            }
            match (&field.shape, &field.usual) {
                (Shape::Number(numeric), Some(usual)) if !numeric.limit => {
                    schema["default"] = if numeric.whole { usual.clone() } else { numeric.show(usual).into() };
                }
                (Shape::Flag | Shape::Choice(..), Some(usual)) => schema["default"] = usual.clone(),
                _ => {}
            }
            (field.key.clone(), schema)
        };
        fields.iter().map(property).collect()
    }

    fn schema(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Number(numeric) => {
                let [least, most] = [numeric.range.start(), numeric.range.end()].map(|end| numeric.store(*end));
                let kind = if numeric.whole { "integer" } else { "number" };
                let number = json!({ "type": kind, "minimum": least, "maximum": most });
                if numeric.limit { json!({ "anyOf": [number, { "enum": ENDLESS }] }) } else { number }
            }
            Shape::Name(_) => json!({ "type": "string" }),
            Shape::Optional(shape) => json!({ "anyOf": [self.schema(shape), { "const": NONE }] }),
            Shape::List(shape) => json!({ "type": "array", "items": self.schema(shape) }),
            Shape::Tuple(shapes) => {
                let items = Vec::from_iter(shapes.iter().map(|shape| self.schema(shape)));
                json!({ "type": "array", "items": items, "minItems": shapes.len(), "maxItems": shapes.len() })
            }
            Shape::ByDamage(shape) => json!({ "type": "object", "additionalProperties": self.schema(shape) }),
            Shape::Table(name, fields) => {
                let mut table = closed(self.properties(fields).into());
                let required = Vec::from_iter(fields.iter().filter(|it| it.usual.is_none()).map(|it| it.key.as_str()));
                if !required.is_empty() {
                    table["required"] = required.into();
                }
                if name.is_empty() {
                    return table;
                }
                self.0.insert(name.clone(), table);
                reference(name)
            }
            Shape::Choice(words, tagged) if tagged.is_empty() => json!({ "enum": words }),
            Shape::Choice(words, tagged) => {
                let mut table = closed(self.properties(tagged).into());
                (table["minProperties"], table["maxProperties"]) = (1.into(), 1.into());
                if words.is_empty() { table } else { json!({ "anyOf": [{ "enum": words }, table] }) }
            }
        }
    }
}
