//! Triggers as a scenario writes them, by name.

use serde::{Serialize, Serializer};

use super::{moment, property};
use crate::kernels::model::{self, ModelId, Property, Who};
use crate::roster::Roster;
use crate::{Error, Place, Result};

/// Something that a model does whenever a condition is met, in place of a script.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trigger {
    /// With a name, the path `trigger.NAME` turns it off (0) and on (1).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The model that has it.
    pub model: String,
    /// The condition.
    #[serde(flatten)]
    pub when: When,
    /// Carried out in order.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// A [`model::When`] with its animation still a name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "on", rename_all = "lowercase")]
#[expect(missing_docs, reason = "as in the kernels' type")]
pub enum When {
    Frame {
        during: String,
        frame: u16,
    },
    DidHit {
        #[serde(skip_serializing_if = "Option::is_none")]
        during: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        blocked: Option<bool>,
    },
    DidBlock {
        #[serde(skip_serializing_if = "Option::is_none")]
        during: Option<String>,
    },
    #[serde(rename = "health_below")]
    HealthBelow {
        health: i32,
    },
    Time {
        seconds: f64,
    },
    Impact,
    Pass,
}

/// What a trigger does, and to whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Effect {
    /// Whom it touches.
    #[serde(serialize_with = "who_by_name")]
    pub who: Who,
    /// What it does.
    #[serde(flatten)]
    pub action: Action,
}

/// Sets a property, adds to one, or starts an animation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the fields are the keys of a scenario file")]
pub enum Action {
    Set {
        #[serde(serialize_with = "property_by_name")]
        set: Property,
        value: i32,
    },
    Add {
        #[serde(serialize_with = "property_by_name")]
        add: Property,
        value: i32,
    },
    Play {
        play: String,
    },
}

fn who_by_name<S: Serializer>(who: &Who, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if *who == Who::Itself { "self" } else { "other" })
}

fn property_by_name<S: Serializer>(property: &Property, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(property::name(*property))
}

impl Trigger {
    /// Looks its names up. An animation for the other party must be one that some model of the `cast` has.
    pub fn compile(&self, roster: &Roster, cast: &[ModelId]) -> Result<(ModelId, model::Trigger)> {
        let id = roster.find(&self.model)?;
        let optional = |name: &Option<String>| name.as_ref().map(|name| roster.find_anim(id, name)).transpose();
        let when = match &self.when {
            When::Frame { during, frame } => {
                let anim = roster.find_anim(id, during)?;
                let frames = roster.model(id).animation(anim).map_or(0, |animation| animation.frames.len());
                if usize::from(*frame) >= frames {
                    return Err(Error::new(format!("`{during}` of {} has no frame {frame}", self.model))
                        .help(format!("its frames are numbered from 0 to {}", frames - 1)));
                }
                model::When::Frame(anim, *frame)
            }
            When::DidHit { during, blocked } => model::When::DidHit { during: optional(during)?, blocked: *blocked },
            When::DidBlock { during } => model::When::DidBlock { during: optional(during)? },
            When::HealthBelow { health } => model::When::HealthBelow(*health),
            When::Time { seconds } => model::When::Tick(moment(*seconds)?),
            When::Impact => model::When::Impact,
            When::Pass => model::When::PassThrough,
        };
        let effects = self.effects.iter().map(|Effect { who, action }| match action {
            Action::Set { set, value } => Ok(model::Effect::Set(*who, *set, *value)),
            Action::Add { add, value } => Ok(model::Effect::Add(*who, *add, *value)),
            Action::Play { play } => {
                let others = cast.iter().filter(|_| *who == Who::Other);
                let found = others.map(|other| roster.find_anim(*other, play)).find(Result::is_ok);
                Ok(model::Effect::Play(*who, found.unwrap_or_else(|| roster.find_anim(id, play))?))
            }
        });
        Ok((id, model::Trigger { when, effects: effects.collect::<Result<_>>()? }))
    }
}
