//! What the long form may hold, learnt from the JSON Schema of the kernels' own types.
//!
//! A setting added to a model is thereby read, checked, written and given a parameter path with no more code.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::kernels::model::{Animation, Attack, Globals, Model};

/// How a setting that is not set is spelled.
pub const NONE: &str = "none";
/// How the two ends of a limit that limits nothing are spelled.
pub const ENDLESS: [&str; 2] = ["-infinite", "infinite"];
/// No sum or product of two numbers this large overflows a 32-bit float.
const MAX_FLOAT: f64 = 1e12;

/// The values that one setting takes.
pub enum Shape {
    Flag,
    Number(Numeric),
    Name(Named),
    Optional(Box<Shape>),
    List(Box<Shape>),
    /// A list of a fixed length.
    Tuple(Vec<Shape>),
    /// A table whose keys are types of damage. The kernels keep it as a list of pairs.
    ByDamage(Box<Shape>),
    /// Its type's name, and its settings.
    Table(String, Vec<Field>),
    /// One of some words, or a table with one of some keys.
    Choice(Vec<String>, Vec<Field>),
}

/// A kind of number.
pub struct Numeric {
    pub whole: bool,
    /// It is kept in 32 bits.
    pub single: bool,
    pub range: RangeInclusive<f64>,
    /// It is a limit, which may be [`ENDLESS`].
    pub limit: bool,
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Model,
    Effect,
    Anim,
    Damage,
}

/// One key of a table.
pub struct Field {
    pub key: String,
    pub about: String,
    pub shape: Shape,
    /// What holds if it is left out. Without one, it must be given.
    pub usual: Option<Value>,
}

/// A type that a table of the long form sets.
pub trait Shaped: Serialize + DeserializeOwned {
    fn shape() -> &'static Shape;

    fn json(&self) -> Value {
        serde_json::to_value(self).expect("a model has only text for keys")
    }
}

macro_rules! shaped {
    ($($type:ty),+) => {$(
        impl Shaped for $type {
            fn shape() -> &'static Shape {
                static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<$type>);
                &SHAPE
            }
        }
    )+};
}

shaped!(Model, Animation, Attack, Globals);

impl Shape {
    fn of<T: JsonSchema>() -> Self {
        let schema = schemars::schema_for!(T).to_value();
        Self::parse(&schema, &T::schema_name(), &schema["$defs"])
    }

    fn parse(schema: &Value, name: &str, defs: &Value) -> Self {
        let inner = |schema: &Value| Self::parse(schema, "", defs);
        if let Some(name) = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
            return match name {
                "ModelId" => Self::Name(Named::Model),
                "EffectId" => Self::Name(Named::Effect),
                "Anim" => Self::Name(Named::Anim),
                "DamageType" => Self::Name(Named::Damage),
                _ => Self::parse(&defs[name], name, defs),
            };
        }
        if schema["anyOf"].is_array() {
            return Self::Optional(inner(&schema["anyOf"][0]).into());
        }
        if schema["oneOf"].is_array() || schema["enum"].is_array() {
            let options = || items(&schema["oneOf"]).iter().chain([schema]);
            let words = options().flat_map(|it| items(&it["enum"]).iter().chain([&it["const"]]));
            let tagged = options().flat_map(|it| fields(it, defs));
            return Self::Choice(words.filter_map(Value::as_str).map(String::from).collect(), tagged.collect());
        }
        let shape = match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => Self::Flag,
            Some("integer" | "number") => Self::Number(Numeric::parse(schema)),
            Some("object") => Self::Table(name.to_owned(), fields(schema, defs)),
            _ if schema["prefixItems"].is_array() => {
                Self::Tuple(items(&schema["prefixItems"]).iter().map(inner).collect())
            }
            _ => match (schema["maxItems"].as_u64(), inner(&schema["items"])) {
                (Some(length), _) => Self::Tuple((0..length).map(|_| inner(&schema["items"])).collect()),
                (_, Self::Tuple(mut pair)) if matches!(pair[..], [Self::Name(Named::Damage), _]) => {
                    Self::ByDamage(pair.remove(1).into())
                }
                (_, item) => Self::List(item.into()),
            },
        };
        if schema["type"].is_array() { Self::Optional(shape.into()) } else { shape }
    }

    /// The settings of a table, be it optional or not. Anything else has none.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Table(_, fields) => fields,
            Self::Optional(inner) => inner.fields(),
            _ => &[],
        }
    }

    /// The keys of [`Self::fields`].
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.fields().iter().map(|field| field.key.as_str())
    }
}

impl Field {
    /// What holds if it is left out of a table that would otherwise be `table`.
    pub fn usual_in<'a>(&'a self, table: &'a Value) -> Option<&'a Value> {
        table.get(&self.key).or(self.usual.as_ref())
    }
}

impl Numeric {
    fn parse(schema: &Value) -> Self {
        let format = schema["format"].as_str().unwrap_or_default();
        let (least, most) = match format {
            "float" | "double" => (-MAX_FLOAT, MAX_FLOAT),
            "uint32" => (0.0, u32::MAX.into()),
            _ => (i32::MIN.into(), i32::MAX.into()),
        };
        let range = schema["minimum"].as_f64().unwrap_or(least)..=schema["maximum"].as_f64().unwrap_or(most);
        let limit = schema["default"].as_f64().is_some_and(|usual| usual.abs() >= i32::MAX.into());
        Self { whole: format.contains("int"), single: format == "float", range, limit }
    }

    /// A number as the kernels keep it. An infinite one is the most that they can.
    pub fn store(&self, number: f64) -> Value {
        match self.whole {
            true => (number.clamp(*self.range.start(), *self.range.end()) as i64).into(),
            false => number.clamp(f32::MIN.into(), f32::MAX.into()).into(),
        }
    }

    /// The reverse of [`Self::store`], with no more digits than were stored.
    pub fn show(&self, value: &Value) -> f64 {
        match value.as_f64() {
            None => f64::INFINITY,
            Some(least) if self.limit && least <= *self.range.start() => f64::NEG_INFINITY,
            Some(most) if self.limit && most >= *self.range.end() => f64::INFINITY,
            Some(number) if self.single => (number as f32).to_string().parse().unwrap_or(number),
            Some(number) => number,
        }
    }
}

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn fields(schema: &Value, defs: &Value) -> Vec<Field> {
    let field = |(key, property): (&String, &Value)| Field {
        key: key.clone(),
        about: property["description"].as_str().unwrap_or_default().replace('\n', " "),
        shape: Shape::parse(property, "", defs),
        usual: items(&schema["required"]).iter().all(|it| it != key).then(|| property["default"].clone()),
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}
