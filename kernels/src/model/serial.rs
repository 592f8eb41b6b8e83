//! What the derives cannot say about how a model is written down.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AirControl, Anim, Animation, BlockConfig, DamageType, EffectId, Keys, Kinds, ModelId, MoveStyles, Role};

pub(super) fn blank_animation() -> Animation {
    Animation::new(Anim::Role(Role::Idle))
}

macro_rules! schema {
    ($type:ty, $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

// A file gives these by name, and its reader looks them up.
schema!(ModelId, { "type": "string" });
schema!(EffectId, { "type": "string" });
schema!(Anim, { "type": "string" });
schema!(DamageType, { "type": "string" });

/// A set of flags is a list of their names, in lower case.
macro_rules! listed_by_name {
    ($($flags:ty),+) => {$(
        impl Serialize for $flags {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter_names().map(|(name, _)| name.to_lowercase()))
            }
        }

        impl<'de> Deserialize<'de> for $flags {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let flag = |name: String| Self::from_name(&name.to_uppercase()).ok_or_else(|| Error::custom(name));
                Vec::deserialize(deserializer)?.into_iter().map(flag).collect()
            }
        }

        schema!($flags, { "type": "array", "items": { "enum": Self::all() } });
    )+};
}

listed_by_name!(AirControl, BlockConfig, Keys, Kinds, MoveStyles);
