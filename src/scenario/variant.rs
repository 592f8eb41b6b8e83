//! A match-up with one number changed, made once and played many times.

use std::sync::Arc;

use super::knob::Knob;
use super::sampling::Scale;
use super::{Plan, Vary, axes};
use crate::kernels::Setup;
use crate::kernels::model::ModelId;
use crate::roster::{Parameter, Roster};
use crate::{Place, Result};

/// A point that has been made. Two are equal if their fights are played with the same numbers.
#[derive(Clone, Debug)]
pub(crate) struct Variant(pub(super) Roster, pub(super) Setup);

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.0.rules());
        let mut models = own.models.iter().zip(&others.models);
        self.1 == other.1 && own.globals == others.globals && models.all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

/// These are for a plan of one point.
impl Plan {
    /// The match-up as it stands.
    pub(crate) fn unchanged(&self) -> Result<Variant> {
        self.point(0).map(|(roster, setup)| Variant(roster, setup))
    }

    /// The match-up with a number set to a value, or with `scales` multiplied by it.
    pub(crate) fn variant(&self, parameter: &Parameter, value: f64, scales: bool) -> Result<Variant> {
        let mut draft = self.draft(0)?;
        Knob::Game(parameter.clone()).turn(&mut draft, value, scales)?;
        self.stage(draft, 0).map(|(roster, setup)| Variant(roster, setup))
    }

    /// The values that a number has in these fights, each with its line. A team's own health stands in for the game's.
    pub(crate) fn values_of(&self, parameter: &Parameter) -> Vec<(f64, Option<Place>)> {
        let of_game = self.roster().get(parameter).into_iter().map(|it| (it.value, it.place));
        let Some(draft) = parameter.is_health().then(|| self.draft(0).ok()).flatten() else { return of_game.collect() };
        let written = self.scenario().teams.iter().flat_map(|team| &team.members);
        let places = written.flat_map(|member| std::iter::repeat_n(&member.place, member.count as usize));
        let (members, models) = (draft.teams.iter().flat_map(|team| &team.1).zip(places), parameter.models());
        let named: Vec<_> = members.filter(|(member, _)| models.contains(&member.model)).collect();
        let uses_the_games = named.is_empty() || named.iter().any(|(member, _)| member.health.is_none());
        let own = named.iter().filter_map(|(member, place)| Some((member.health?.into(), (*place).clone())));
        of_game.filter(|_| uses_the_games).chain(own).collect()
    }

    /// The values that a design may give to these paths.
    pub(crate) fn scale_of(&self, vary: &Vary) -> Result<Scale> {
        axes::scale(vary, |target, place| {
            let knob = Knob::find(&target.path, self.scenario(), self.roster(), self.lineups());
            Ok(knob.map_err(super::at(place))?.grain(target.scales))
        })
    }

    /// The teams' models and all that they can bring into a fight.
    pub(crate) fn cast(&self) -> Vec<ModelId> {
        self.roster().cast(&Vec::from_iter(self.lineups().iter().flat_map(|lineup| lineup.models.iter().copied())))
    }
}
