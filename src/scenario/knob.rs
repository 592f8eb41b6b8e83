//! What a path changes: a number of the game, or one of the scenario's own.

use super::sampling::Grain;
use super::{Given, Lineup, Scenario, SkillSetting, Target, moment, property};
use crate::kernels::model::{ModelId, Property, TICKS_PER_SECOND, Ticks};
use crate::kernels::{Control, Member, Skill};
use crate::roster::{Parameter, Roster, SWITCH};
use crate::words::{choose, lookup};
use crate::{Error, Result};

/// The longest reaction time, in seconds.
const SLOWEST: f64 = 2.0;

/// All that a path can change.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub roster: Roster,
    /// Each team's place in the plan, and its members.
    pub teams: Vec<(usize, Vec<Member>)>,
    pub triggers_on: Vec<bool>,
}

/// A resolved path.
#[derive(Clone, Debug)]
pub(super) enum Knob {
    Game(Parameter),
    TeamHealth(usize),
    /// Each member by its team and its place there, in order.
    Arrival(Vec<(usize, usize)>),
    Skill(Whose, SkillSetting),
    Triggers(Vec<usize>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Whose {
    Everyone,
    Model(ModelId),
    Team(usize),
}

impl Whose {
    pub fn covers(self, team: usize, member: &Member) -> bool {
        match self {
            Self::Everyone => true,
            Self::Model(id) => member.model == id,
            Self::Team(index) => team == index,
        }
    }
}

impl Knob {
    /// A model's name wins over a team's.
    pub fn find(path: &str, scenario: &Scenario, roster: &Roster, lineups: &[Lineup]) -> Result<Self> {
        let (owner, last) = path.rsplit_once('.').unwrap_or(("", path));
        let is_named = |(index, lineup): (usize, &Lineup)| {
            [&lineup.name, &format!("team{}", index + 1)].iter().any(|name| name.eq_ignore_ascii_case(owner))
        };
        let whose = match roster.find(owner) {
            Ok(id) => Ok(Whose::Model(id)),
            Err(_) if owner == "*" => Ok(Whose::Everyone),
            Err(unknown) => lineups.iter().enumerate().position(is_named).map(Whose::Team).ok_or(unknown),
        };
        match (whose, lookup(last, SkillSetting::WORDS)) {
            (Err(_), _) if owner.eq_ignore_ascii_case("trigger") => Self::triggers(last, scenario),
            (whose, Some(setting)) if !owner.is_empty() => Self::skill(path, whose?, setting, lineups),
            (whose, _) if !owner.is_empty() && last.eq_ignore_ascii_case("arrives") => {
                Self::arrival(path, whose?, lineups)
            }
            (Ok(Whose::Team(team)), _) if last.eq_ignore_ascii_case("health") => Ok(Self::TeamHealth(team)),
            (Ok(Whose::Team(_)), _) => Err(Error::new(format!("a team has no `{last}`")).help(
                "a team has health, arrives, reaction, error_rate and block_liking; for any other number, name a model",
            )),
            _ => Ok(Self::Game(roster.parameter(path)?)),
        }
    }

    /// The same with a game's parameter narrowed to the `cast`.
    pub fn within(self, cast: &[ModelId]) -> Self {
        if let Self::Game(parameter) = self { Self::Game(parameter.within(cast)) } else { self }
    }

    /// The number that a value stands for.
    pub fn read(&self, target: &Target, value: &Given, roster: &Roster) -> Result<f64> {
        let refusal = |help| Err(Error::new(format!("`{}` cannot be `{value}`", target.name())).help(help));
        match (self, value) {
            (Self::Game(parameter), Given::Number(_)) if roster.takes_a_lender(parameter) => {
                refusal("give the name of the model that lends them, or `none`")
            }
            (_, Given::Number(number)) => Ok(*number),
            (Self::Game(parameter), Given::Word(word)) if !target.scales => match parameter.path() {
                path if path.ends_with(".block_config") => property::flags(Property::BlockConfig, word).map(f64::from),
                _ => roster.word(parameter, word),
            },
            (Self::Triggers(_), Given::Word(word)) => choose("switch", word, SWITCH).map(f64::from),
            _ => refusal("give a number: digits, with a point for a fraction"),
        }
    }

    /// Where some of those named come late, it is only their time that changes.
    fn arrival(path: &str, whose: Whose, lineups: &[Lineup]) -> Result<Self> {
        let members = lineups.iter().enumerate().flat_map(|(team, it)| (0..it.members.len()).map(move |at| (team, at)));
        let named = members.filter(|(team, at)| whose.covers(*team, &lineups[*team].members[*at]));
        let (late, prompt): (Vec<_>, Vec<_>) = named.partition(|(team, at)| lineups[*team].members[*at].arrives > 0);
        let found = [late, prompt].into_iter().find(|members| !members.is_empty());
        found.map(Self::Arrival).ok_or_else(|| Error::new(format!("`{path}` names no member of a team")))
    }

    fn triggers(name: &str, scenario: &Scenario) -> Result<Self> {
        let names = scenario.triggers.iter().enumerate().filter_map(|(index, it)| Some((index, it.name.as_ref()?)));
        let found: Vec<_> = names.clone().filter(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0).collect();
        if found.is_empty() {
            Err(Error::unknown("trigger", name, names.map(|it| it.1)))
        } else {
            Ok(Self::Triggers(found))
        }
    }

    fn skill(path: &str, whose: Whose, setting: SkillSetting, lineups: &[Lineup]) -> Result<Self> {
        let has_person = |(team, lineup): (usize, &Lineup)| {
            lineup
                .members
                .iter()
                .any(|member| whose.covers(team, member) && matches!(member.control, Control::Person(_)))
        };
        if lineups.iter().enumerate().any(has_person) {
            return Ok(Self::Skill(whose, setting));
        }
        Err(Error::new(format!("`{path}` names nobody who is played at the keys"))
            .help("put the fighter in a team with the control masher, casual or expert"))
    }

    /// Sets the value, or with `scales` multiplies by it.
    pub fn turn(&self, draft: &mut Draft, value: f64, scales: bool) -> Result<()> {
        let new = |old: f64| if scales { old * value } else { value };
        let new_health = |old: i32| health_from(if scales { new(old.into()).round() } else { value });
        let Draft { roster, teams, triggers_on } = draft;
        let members = teams.iter_mut().flat_map(|(team, members)| members.iter_mut().map(|member| (*team, member)));
        match self {
            Self::Game(parameter) => {
                if scales { roster.scale(parameter, value) } else { roster.set(parameter, value) }?;
                // The path wins over the health that a team gives its member.
                let models = if parameter.is_health() { parameter.models() } else { Vec::new() };
                for (_, member) in members.filter(|(_, member)| models.contains(&member.model)) {
                    member.health = member.health.map(new_health).transpose()?;
                }
            }
            Self::TeamHealth(index) => {
                for (_, member) in members.filter(|(team, _)| team == index) {
                    member.health = Some(new_health(member.health.unwrap_or(roster.model(member.model).health))?);
                }
            }
            Self::Arrival(late) => {
                let named = |team, at| late.binary_search(&(team, at)).is_ok();
                for (team, members) in teams {
                    for (_, member) in members.iter_mut().enumerate().filter(|(at, _)| named(*team, *at)) {
                        member.arrives = moment(new(f64::from(member.arrives) / f64::from(TICKS_PER_SECOND)))?;
                    }
                }
            }
            Self::Skill(whose, setting) => {
                for (_, member) in members.filter(|(team, member)| whose.covers(*team, member)) {
                    if let Control::Person(skill) = &mut member.control {
                        set_skill(skill, *setting, new)?;
                    }
                }
            }
            Self::Triggers(_) if scales || ![0.0, 1.0].contains(&value) => {
                return Err(Error::new("a trigger can only be set to 0 (off) or 1 (on)"));
            }
            Self::Triggers(triggers) => triggers.iter().for_each(|index| triggers_on[*index] = value == 1.0),
        }
        Ok(())
    }

    /// What kind of number it takes, or with `scales` what kind of factor.
    pub fn grain(&self, scales: bool) -> Grain {
        match self {
            _ if scales => Grain::Real,
            Self::Game(parameter) if parameter.is_block_odds() => Grain::Mask,
            Self::Game(parameter) if !parameter.is_whole() => Grain::Real,
            Self::Skill(..) | Self::Arrival(_) => Grain::Real,
            _ => Grain::Whole,
        }
    }
}

pub(super) fn health_from(value: f64) -> Result<i32> {
    let health = Some(value as i32).filter(|health| *health > 0 && f64::from(*health) == value);
    health
        .ok_or_else(|| Error::new(format!("a fighter's health cannot be {value}")).help("give a whole number above 0"))
}

/// Gives a setting the value that `new` makes of its old one.
pub(super) fn set_skill(skill: &mut Skill, setting: SkillSetting, new: impl Fn(f64) -> f64) -> Result<()> {
    let checked = |old: f64, most: f64, kind: &str| match new(old) {
        value if (0.0..=most).contains(&value) => Ok(value),
        value => Err(Error::new(format!("`{}` cannot be {value}", SkillSetting::WORDS[setting as usize].0))
            .help(format!("give {kind} from 0 to {most}"))),
    };
    let second = f64::from(TICKS_PER_SECOND);
    match setting {
        SkillSetting::Reaction => {
            skill.reaction =
                (checked(f64::from(skill.reaction) / second, SLOWEST, "seconds")? * second).round() as Ticks;
        }
        SkillSetting::ErrorRate => skill.error_rate = checked(skill.error_rate.into(), 1.0, "a share")? as f32,
        SkillSetting::BlockLiking => skill.block_liking = checked(skill.block_liking.into(), 1.0, "a share")? as f32,
    }
    Ok(())
}
