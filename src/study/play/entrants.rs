//! Who takes part in a matrix: each fighter alone, or as many of each as a budget buys.

use crate::kernels::model::ModelId;
use crate::roster::{Level, Note, Roster};
use crate::scenario::{Change, MAX_FIGHTERS, MAX_TEAM, Member, Order, Scenario, Team, usual_fights};
use crate::{Error, Result};

/// One unit that costs next to nothing would take most of the time, and cut every pair's fights to a handful.
const LARGEST_UNASKED: usize = 1000;

/// Any two armies must fit in one fight.
fn largest_army(scenario: &Scenario) -> u64 {
    (match scenario.arena.order {
        Some(Order::Spawn) => MAX_FIGHTERS / 2,
        _ if scenario.teams.is_empty() => LARGEST_UNASKED,
        _ => MAX_TEAM,
    }) as u64
}

/// The scenario's teams, or with none a team for each fighter that can take part, and a note for each that cannot.
/// With a budget, each is taken as many times as that pays for.
pub(crate) fn entrants(roster: &Roster, scenario: &Scenario, budget: Option<u32>) -> Result<(Vec<Team>, Vec<Note>)> {
    let (roster, largest) = (changed(roster, &scenario.changes), largest_army(scenario));
    let muster = |team: Team| budget.map_or(Ok(team.clone()), |credits| army(team, &roster, credits.into(), largest));
    if !scenario.teams.is_empty() {
        return Ok((scenario.teams.iter().cloned().map(muster).collect::<Result<_>>()?, Vec::new()));
    }
    if roster.fighters().is_empty() && roster.models().any(|entry| roster.model(entry.id).flight.is_some()) {
        let help =
            "`guardbreak run` fires them, and takes --sweep; for fights, add a game with fighters as another source";
        return Err(Error::new("this game has projectiles and no fighters").help(help));
    }
    let alone = |id| muster(Team { name: None, members: vec![Member::new(roster.name(id))] });
    let (ids, mut notes) = sift(&roster, "left out", |id| {
        roster.require(id)?;
        if roster.model(id).health <= 0 {
            return Err(Error::new(format!(
                "it has no health, unless you add --set \"{}.health=100\"",
                roster.name(id)
            )));
        }
        alone(id).map(drop)
    });
    // A terminal shows only a few of the notes on single models, and without a budget nothing else names who is missing.
    notes.iter_mut().for_each(|note| note.model = budget.and(note.model));
    let teams = ids.into_iter().map(alone).collect::<Result<Vec<_>>>()?;
    match budget {
        Some(credits) if teams.len() < 2 => Err(no_armies(&roster, credits, largest)),
        _ => Ok((teams, notes)),
    }
}

/// The fighters that pass a `test`, and for each other a note that it `is` left out, say.
pub(crate) fn sift(roster: &Roster, is: &str, test: impl Fn(ModelId) -> Result<()>) -> (Vec<ModelId>, Vec<Note>) {
    let (mut ids, mut notes) = (roster.fighters(), Vec::new());
    ids.retain(|&id| {
        let Err(Error { cause, place, .. }) = test(id) else { return true };
        let message = format!("{} is {is}: {cause}", roster.name(id));
        notes.push(Note { level: Level::Warning, place, message, model: Some(id) });
        false
    });
    (ids, notes)
}

pub(crate) fn no_fighters() -> Error {
    Error::new("the game has no fighters").help("`guardbreak check` says why")
}

/// The fights that each pair of these teams has by default.
pub(crate) fn usual_for_each_pair(teams: &[Team], on_budget: bool) -> u64 {
    let size = |team: &Team| team.members.iter().map(|member| member.count as usize).sum::<usize>();
    let usual = if teams.len() <= 64 && !on_budget { 1000 } else { 100 };
    usual_fights(2 * teams.iter().map(size).max().unwrap_or(0)).min(usual)
}

fn changed(roster: &Roster, changes: &[Change]) -> Roster {
    let mut changed = roster.clone();
    for Change { target, value, .. } in changes {
        let change = if target.scales { Roster::scale } else { Roster::set };
        // The plan reports a change that cannot be made.
        if let Some((parameter, value)) = roster.parameter(&target.path).ok().zip(value.number()) {
            change(&mut changed, &parameter, value).ok();
        }
    }
    changed
}

/// The team, as many times over as the credits pay for in full.
fn army(mut team: Team, roster: &Roster, credits: u64, largest: u64) -> Result<Team> {
    let (mut size, mut cost) = (0, 0);
    for member in &team.members {
        let id = roster.find(&member.model)?;
        let name = roster.name(id);
        let free = || Error::new(format!("{name} costs nothing")).help(format!("add --set \"{name}.Cost=500\""));
        let each = roster.cost(id).filter(|cost| *cost > 0).ok_or_else(free)?;
        size += u64::from(member.count);
        cost += u64::from(member.count) * each as u64;
    }
    // The plan refuses a team of nobody.
    let Some(times) = credits.checked_div(cost) else { return Ok(team) };
    let names = team.members.iter().map(|member| &*member.model).collect::<Vec<_>>().join("+");
    if times == 0 {
        return Err(Error::new(format!("{names} costs {cost}, which is over the budget")).help("raise --budget"));
    }
    if times * size > largest {
        let cause = format!("the budget buys {} of {names}, and an army holds {largest}", times * size);
        return Err(Error::new(cause).help("lower --budget"));
    }
    team.members.iter_mut().for_each(|member| member.count *= times as u32);
    Ok(team)
}

fn no_armies(roster: &Roster, credits: u32, largest: u64) -> Error {
    let costs = roster.fighters().into_iter().filter_map(|id| roster.cost(id)).filter(|cost| *cost > 0);
    let help = match costs.clone().min().zip(costs.max()) {
        Some((least, most)) => format!("the fighters cost from {least} to {most}, and an army holds {largest}"),
        None => "no fighter of this game has a cost; `guardbreak check` says what was read".to_owned(),
    };
    Error::new(format!("a budget of {credits} buys fewer than two armies")).help(help)
}
