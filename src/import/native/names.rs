//! The names of models, effects, animations and types of damage in a roster.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::shape::Named;
use crate::import::openbor;
use crate::kernels::model::{Anim, DamageType, EffectId, ModelId};
use crate::{Error, Result};

/// What the names in one model's tables can stand for.
#[derive(Default)]
pub struct Names {
    /// By their names in lower case.
    pub models: HashMap<String, ModelId>,
    /// The model's own.
    pub animations: Vec<(String, Anim)>,
    /// Those met so far. Any name makes one.
    pub effects: BTreeMap<EffectId, String>,
}

impl Names {
    /// What the kernels keep for a name.
    pub fn look_up(&mut self, named: Named, name: &str) -> Result<Value> {
        Ok(match named {
            Named::Model => {
                let found = self.models.get(&folded(name));
                json!(found.ok_or_else(|| Error::unknown("model", name, self.models.keys()))?)
            }
            Named::Effect => {
                self.effects.entry(openbor::effect(name)).or_insert_with(|| name.to_owned());
                json!(openbor::effect(name))
            }
            Named::Anim => {
                let wanted = folded(name);
                let own = self.animations.iter().find(|own| folded(&own.0) == wanted).map(|own| own.1);
                json!(own.or_else(|| anim(name)).ok_or_else(|| {
                    let own = self.animations.iter().map(|own| own.0.as_str());
                    Error::unknown(
                        "animation",
                        name,
                        own.map(String::from).chain(openbor::anim_names().map(String::from)),
                    )
                })?)
            }
            Named::Damage => json!(openbor::damage_type(name).ok_or_else(|| {
                Error::new(format!("no type of damage is called `{name}`"))
                    .help("give normal, normal2 and so on, blast, steal, burn, shock, freeze or land")
            })?),
        })
    }
}

/// A name as it is compared with others.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

/// The name, or if it is `taken` the name with a number. It is taken from then on.
pub fn unique(name: &str, taken: &mut HashSet<String>) -> String {
    let mut numbered = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    numbered.find(|it| !it.trim().is_empty() && taken.insert(folded(it))).unwrap_or_default()
}

/// The animation that has this standard name: OpenBOR's, or `other7` or `pain_blast` where OpenBOR has none.
pub fn anim(name: &str) -> Option<Anim> {
    let name = folded(name);
    let typed = || match name.split_once('_').map(|(plain, to)| (openbor::anim(plain), openbor::damage_type(to)))? {
        (Some(Anim::Reaction { reaction, back, .. }), Some(to)) => Some(Anim::Reaction { reaction, to, back }),
        _ => None,
    };
    openbor::anim(&name).or_else(|| name.strip_prefix("other")?.parse().ok().map(Anim::Other)).or_else(typed)
}

/// As [`anim`], failing with the nearest names.
pub fn standard(name: &str) -> Result<Anim> {
    anim(name).ok_or_else(|| {
        let error = Error::unknown("standard animation", name, openbor::anim_names());
        let help = error.help.clone().unwrap_or_default();
        error.help(help + "; for a name of your own, say what it is for, as in id = \"attack2\"")
    })
}

/// The reverse of [`anim`].
pub fn anim_name(anim: Anim) -> String {
    let name = openbor::anim_name(anim);
    match anim {
        _ if openbor::anim(&name) == Some(anim) => name,
        Anim::Other(number) => format!("other{number}"),
        Anim::Reaction { to, .. } => format!("{name}_{}", openbor::damage_types_name(Some(to))),
        _ => name,
    }
}

/// The name of a type of damage, as the kernels keep it.
pub fn damage_name(stored: &Value) -> String {
    openbor::damage_types_name(serde_json::from_value::<DamageType>(stored.clone()).ok())
}
