//! Teams, and the short way to write one.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::words::{Words, choose};
use crate::{Error, Place, Result};

/// One side of a fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Team {
    /// What results call it. Unset, it is named for its members.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// In the order in which they are spawned.
    pub members: Vec<Member>,
}

impl Team {
    /// How many fighters it has.
    pub(super) fn size(&self) -> u64 {
        self.members.iter().map(|member| u64::from(member.count)).sum()
    }
}

/// One or more like fighters of a team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    /// The model's name.
    pub model: String,
    /// How many.
    pub count: u32,
    /// Replaces the model's health.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<i32>,
    /// Who plays it. Unset, it is `casual` for a `type player` model and `ai` for any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    /// The form that it starts in, counting from 1 in the model's `weapons`; 0 is bare hands.
    pub weapon: u16,
    /// The seconds after which it joins the fight.
    pub arrives: f64,
    /// What differs from the control's usual skill.
    #[serde(flatten)]
    pub skill: BTreeMap<SkillSetting, f64>,
    /// Where it was written.
    #[serde(skip)]
    pub place: Option<Place>,
}

impl Member {
    /// One of this model, as the game has it.
    pub fn new(model: impl Into<String>) -> Self {
        let skill = BTreeMap::new();
        Self { model: model.into(), count: 1, health: None, control: None, weapon: 0, arrives: 0.0, skill, place: None }
    }
}

/// Who plays a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// The game's own computer fighter.
    Ai,
    /// A person who hammers the keys.
    Masher,
    /// A person who knows the basics.
    Casual,
    /// A person who knows every move.
    Expert,
    /// The keys that the caller of a [`World`](crate::World) presses. In a run nobody presses any.
    Keys,
}

impl Control {
    pub(super) const WORDS: Words<Self> = &[
        ("ai", Self::Ai),
        ("masher", Self::Masher),
        ("casual", Self::Casual),
        ("expert", Self::Expert),
        ("keys", Self::Keys),
    ];
}

impl FromStr for Control {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose("control", word, Self::WORDS)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].0)
    }
}

/// A number that says how a modelled person plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillSetting {
    /// Seconds taken to answer what they see.
    Reaction,
    /// The share of their decisions that go wrong.
    ErrorRate,
    /// The share of blows seen coming that they try to block.
    BlockLiking,
}

impl SkillSetting {
    pub(super) const WORDS: Words<Self> =
        &[("reaction", Self::Reaction), ("error_rate", Self::ErrorRate), ("block_liking", Self::BlockLiking)];
}

/// Reads members joined by `+`, each `[COUNT*]NAME[:HEALTH][@CONTROL][@SECONDSs]`. A `\` makes the next sign part of
/// the name.
impl FromStr for Team {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        let members = split(spec, '+').into_iter().map(read_member).collect::<Result<_>>()?;
        Ok(Self { name: None, members })
    }
}

fn read_member(spec: &str) -> Result<Member> {
    let malformed = |cause: &str| {
        Error::new(format!("{cause} in `{spec}`")).help(
            "write [COUNT*]NAME[:HEALTH][@CONTROL], then @30s if it is late; put \\ before a + * : or @ in a name",
        )
    };
    let cut = |text, sign| match split(text, sign)[..] {
        [whole] => Ok((whole, None)),
        [before, after] => Ok((before, Some(after))),
        _ => Err(malformed(&format!("there is more than one `{sign}`"))),
    };
    let late = spec.rsplit_once('@').filter(|(rest, _)| split(rest, '@').len() < split(spec, '@').len());
    let late = late.and_then(|(rest, time)| Some((rest, time.strip_suffix(['s', 'S'])?.trim().parse().ok()?)));
    let (rest, arrives) = late.unwrap_or((spec, 0.0));
    let (rest, control) = cut(rest, '@')?;
    let (rest, health) = cut(rest, ':')?;
    let (count, name) = match cut(rest, '*')? {
        (count, Some(name)) => (count.parse().map_err(|_| malformed("the count is not a whole number"))?, name),
        (name, None) => (1, name),
    };
    if name.is_empty() {
        return Err(malformed("a name is missing"));
    }
    let health = health.map(str::parse).transpose().map_err(|_| malformed("the health is not a whole number"))?;
    let mut letters = name.chars();
    let name = std::iter::from_fn(|| letters.next().and_then(|c| if c == '\\' { letters.next() } else { Some(c) }));
    Ok(Member {
        count,
        health,
        arrives,
        control: control.map(str::parse).transpose()?,
        ..Member::new(String::from_iter(name))
    })
}

/// The trimmed parts between each `sign` that no `\` comes before.
fn split(text: &str, sign: char) -> Vec<&str> {
    let mut escaped = false;
    let is_sign = |letter| {
        let found = letter == sign && !escaped;
        escaped = letter == '\\' && !escaped;
        found
    };
    text.split(is_sign).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_can_be_written() {
        let team: Team = r"K' + 2*Mr.Big:80+biker-K'@Expert+3 * a\+b\:\\:5@ai".parse().unwrap();
        let read: Vec<_> = team.members.iter().map(|it| (it.count, it.model.as_str(), it.health, it.control)).collect();
        let expected = [
            (1, "K'", None, None),
            (2, "Mr.Big", Some(80), None),
            (1, "biker-K'", None, Some(Control::Expert)),
            (3, r"a+b:\", Some(5), Some(Control::Ai)),
        ];
        assert_eq!(read, expected);
    }

    #[test]
    fn a_malformed_spec_is_refused() {
        for spec in ["", "Ralf+", "Ralf*2", "Ralf:", "Ralf:5.5", "Ralf:1:2", "Ralf@pro", "Ralf@ai:55", "-1*Ralf"] {
            assert!(spec.parse::<Team>().is_err(), "{spec}");
        }
    }
}
