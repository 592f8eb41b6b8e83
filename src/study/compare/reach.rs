//! Which fights an edit can tell on.

use std::collections::BTreeSet;

use super::edits::{self, Edit};
use super::pairing::Match;
use super::side::Side;
use crate::kernels::Member;
use crate::kernels::model::ModelId;
use crate::scenario::{Lineup, Plan};

/// The names in lower case of a team's models, and of all that they can bring into a fight.
fn models<'p>(plan: &'p Plan, team: &Lineup) -> impl Iterator<Item = String> + use<'p> {
    plan.roster().cast(&team.models).into_iter().map(|id| plan.roster().name(id).to_lowercase())
}

/// The models that are in the fights of these matches.
pub(super) fn cast(sides: &[Side; 2], matches: &[Match]) -> BTreeSet<String> {
    let mut cast = BTreeSet::new();
    for (side, plan) in (0..).zip(sides).filter_map(|(side, it)| Some((side, it.plan()?))) {
        let teams = matches.iter().flat_map(|it| plan.pair_at(sides[side].points[it.places[side]].number));
        cast.extend(BTreeSet::from_iter(teams).into_iter().flat_map(|team| models(plan, &plan.lineups()[team])));
    }
    cast
}

/// The old names of the teams of a roster that the edits can touch. Unset, any fight may differ.
pub(super) fn touched(sides: &[Side; 2], settings: &[Edit]) -> Option<BTreeSet<String>> {
    let [old, new] = sides.each_ref().map(|side| side.plan().filter(|_| side.stored.is_none()));
    let is_plain =
        |plan: &&Plan| plan.lineups().len() > 2 && plan.swept().is_empty() && plan.scenario().triggers.is_empty();
    let (old, new) = (old.filter(is_plain)?, new.filter(is_plain)?);
    // What a `set` does shows in the models and the members. Teams in another order have other draws.
    let names = |plan: &Plan| Vec::from_iter(plan.lineups().iter().map(|team| team.name.to_lowercase()));
    if settings.iter().any(|edit| !edit.path.starts_with("set ")) || names(old) != names(new) {
        return None;
    }
    let changed = edits::changed_models([old.roster(), new.roster()])?;
    let members = |plan: &Plan, team: &Lineup| {
        let named = |it: &Member| (plan.roster().name(it.model).to_lowercase(), Member { model: ModelId(0), ..*it });
        Vec::from_iter(team.members.iter().map(named))
    };
    let is_touched = |(own, twin): &(&Lineup, &Lineup)| {
        members(old, own) != members(new, twin)
            || models(old, own).chain(models(new, twin)).any(|it| changed.contains(&it))
    };
    Some(old.lineups().iter().zip(new.lineups()).filter(is_touched).map(|(team, _)| team.name.clone()).collect())
}
