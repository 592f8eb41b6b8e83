//! Where a path stands in a plan, for a search that is to move it.

use super::knob::Knob;
use super::sampling::Grain;
use super::{Given, Plan, SkillSetting, Target};
use crate::Result;
use crate::kernels::model::{ModelId, TICKS_PER_SECOND};
use crate::kernels::{Control, Member};
use crate::roster::Parameter;

/// A path of a plan that has no sweeps.
#[derive(Clone, Debug)]
pub(crate) struct Dial {
    pub target: Target,
    /// Its values as they are played.
    pub now: Vec<f64>,
    /// Whether it can change the fights of each team.
    pub moves: Vec<bool>,
    knob: Knob,
}

impl Dial {
    pub fn new(plan: &Plan, target: &Target) -> Result<Self> {
        let (roster, lineups) = (plan.roster(), plan.lineups());
        let knob = Knob::find(&target.path, plan.scenario(), roster, lineups)?;
        // The first points set the first team against each of the others.
        let members = |team: usize| Ok(plan.point(team.max(1) as u64 - 1)?.1.teams[team.min(1)].clone());
        let teams = (0..lineups.len()).map(members).collect::<Result<Vec<Vec<Member>>>>()?;
        let all = || teams.iter().enumerate().flat_map(|(team, members)| members.iter().map(move |it| (team, it)));
        let health = |member: &Member| f64::from(member.health.unwrap_or(roster.model(member.model).health));
        let seconds = |ticks| f64::from(ticks) / f64::from(TICKS_PER_SECOND);

        let (mut moves, mut knob) = (vec![true; lineups.len()], knob);
        let now = match &mut knob {
            Knob::Game(parameter) => {
                let models = parameter.models();
                let has = |ids: &[ModelId]| roster.cast(ids).iter().any(|id| models.contains(id));
                if lineups.iter().any(|team| has(&team.models)) {
                    moves = lineups.iter().map(|team| has(&team.models)).collect();
                    *parameter = parameter.clone().within(&plan.cast());
                }
                let own = all().filter(|(_, member)| parameter.is_health() && models.contains(&member.model));
                match Vec::from_iter(own.map(|(_, member)| health(member))) {
                    healths if healths.is_empty() => roster.get(parameter).iter().map(|it| it.value).collect(),
                    healths => healths,
                }
            }
            Knob::TeamHealth(team) => {
                moves = (0..lineups.len()).map(|other| other == *team).collect();
                teams[*team].iter().map(health).collect()
            }
            Knob::Arrival(late) => late.iter().map(|(team, at)| seconds(teams[*team][*at].arrives)).collect(),
            Knob::Skill(whose, setting) => {
                let skill = |(_, member): (_, &Member)| match (&member.control, *setting) {
                    (Control::Person(skill), SkillSetting::Reaction) => Some(seconds(skill.reaction)),
                    (Control::Person(skill), SkillSetting::ErrorRate) => skill.error_rate.to_string().parse().ok(),
                    (Control::Person(skill), SkillSetting::BlockLiking) => skill.block_liking.to_string().parse().ok(),
                    _ => None,
                };
                all().filter(|(team, member)| whose.covers(*team, member)).filter_map(skill).collect()
            }
            Knob::Triggers(_) => vec![1.0],
        };
        Ok(Self { target: target.clone(), now, moves, knob })
    }

    /// The game's parameter, unless the path is the scenario's own.
    pub fn parameter(&self) -> Option<&Parameter> {
        if let Knob::Game(parameter) = &self.knob { Some(parameter) } else { None }
    }

    /// What kind of number the path holds, whether it is set or scaled.
    pub fn grain(&self) -> Grain {
        self.knob.grain(false)
    }

    /// The number that a value stands for.
    pub fn read(&self, plan: &Plan, value: &Given) -> Result<f64> {
        self.knob.read(&self.target, value, plan.roster())
    }

    /// Its values once it is given this value or factor.
    pub fn turned(&self, value: f64) -> impl Iterator<Item = f64> {
        self.now.iter().map(move |now| match (self.target.scales, self.grain()) {
            (false, _) => value,
            (true, _) if now.is_infinite() => *now,
            (true, Grain::Real) => now * value,
            (true, _) => (now * value).round(),
        })
    }
}
