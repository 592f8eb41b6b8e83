//! A team with its names looked up.

use super::knob::{health_from, set_skill};
use super::{Control, MAX_TEAM, Member, Team, at, moment};
use crate::kernels::model::{Kind, ModelId};
use crate::kernels::{self, Skill, Style};
use crate::roster::{Grade, Loan, Roster};
use crate::{Error, Result};

/// A team that is ready to fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    /// What results call it. No other team of the plan has this name.
    pub name: String,
    /// One for each fighter.
    pub members: Vec<kernels::Member>,
    /// Its members' models and the armed forms that they start in, each once.
    pub models: Vec<ModelId>,
    /// The worst grade among those.
    pub coverage: Grade,
}

impl Lineup {
    /// Looks the team up, and fills in each control that it left unset.
    pub(super) fn new(team: &mut Team, roster: &Roster) -> Result<Self> {
        let size = team.size();
        if size > MAX_TEAM as u64 {
            let error = Error::new(format!("{size} fighters are too many")).help(format!("a team holds {MAX_TEAM}"));
            return Err(at(&team.members[0].place)(error));
        }
        if team.members.is_empty() || team.members.iter().any(|member| member.count == 0) {
            return Err(Error::new("a team needs at least one of each of its members"));
        }
        let (mut members, mut models) = (Vec::new(), Vec::new());
        for member in &mut team.members {
            let (fighter, form) = look_up(member, roster).map_err(at(&member.place))?;
            members.extend(std::iter::repeat_n(fighter, member.count as usize));
            models.extend([fighter.model, form]);
        }
        models.sort_unstable();
        models.dedup();
        let coverage = models.iter().map(|id| roster.entry(*id).coverage).max().unwrap_or_default();
        Ok(Self { name: team.name.clone().unwrap_or_else(|| label(team, false)), members, models, coverage })
    }

    /// Lowers its coverage to that of the models whose weapons it is lent.
    pub(super) fn borrow(&mut self, loans: &[Loan], roster: &Roster) {
        let taken = loans.iter().filter(|loan| loan.harms && loan.borrowers.iter().any(|id| self.models.contains(id)));
        self.coverage = taken.map(|loan| roster.entry(loan.lender).coverage).fold(self.coverage, Grade::max);
    }

    /// Tells teams of one name apart, by their controls if that is enough and otherwise by number.
    pub(super) fn name_apart(lineups: &mut [Self], teams: &[Team]) {
        let shared = |lineups: &[Self]| -> Vec<usize> {
            let twins = |name: &str| lineups.iter().filter(|other| other.name == name).count();
            (0..lineups.len()).filter(|index| twins(&lineups[*index].name) > 1).collect()
        };
        let plain: Vec<_> = lineups.iter().map(|lineup| lineup.name.clone()).collect();
        for index in shared(lineups) {
            lineups[index].name = label(&teams[index], true);
        }
        for index in shared(lineups) {
            lineups[index].name = format!("{} #{}", plain[index], index + 1);
        }
    }
}

/// The member as the kernels take it, and the model that it starts as.
fn look_up(member: &mut Member, roster: &Roster) -> Result<(kernels::Member, ModelId)> {
    let id = roster.find(&member.model)?;
    roster.require(id)?;
    let (name, model) = (roster.name(id), roster.model(id));
    let form = match member.weapon {
        0 => id,
        weapon => model.weapons.form(weapon).ok_or_else(|| {
            Error::new(format!("{name} has no weapon {weapon}")).help("count from 1 along the model's `weapons` line")
        })?,
    };
    roster.require(form)?;
    name.clone_into(&mut member.model);
    let usual = if model.kind == Kind::Player { Control::Casual } else { Control::Ai };
    let person = |style| kernels::Control::Person(Skill::of(style));
    let mut control = match *member.control.get_or_insert(usual) {
        Control::Ai => kernels::Control::Ai,
        Control::Masher => person(Style::Masher),
        Control::Casual => person(Style::Casual),
        Control::Expert => person(Style::Expert),
        Control::Keys => kernels::Control::Keys,
    };
    for (setting, value) in &member.skill {
        let kernels::Control::Person(skill) = &mut control else {
            return Err(Error::new(format!("{name} is played by the computer, which has no skill to set"))
                .help("give it the control masher, casual or expert"));
        };
        set_skill(skill, *setting, |_| *value)?;
    }
    let health = member.health.map(|health| health_from(health.into())).transpose()?;
    Ok((kernels::Member { model: id, health, control, weapon: member.weapon, arrives: moment(member.arrives)? }, form))
}

fn label(team: &Team, with_controls: bool) -> String {
    let labels = team.members.iter().map(|member| {
        let count = if member.count > 1 { format!("{}*", member.count) } else { String::new() };
        let control = member.control.filter(|_| with_controls).map(|control| format!("@{control}"));
        format!("{count}{}{}", member.model, control.unwrap_or_default())
    });
    labels.collect::<Vec<_>>().join("+")
}
