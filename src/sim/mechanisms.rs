//! Which of the mechanisms that log incidents a plan uses.

use super::Record;
use crate::kernels::model::{Attack, Model};
use crate::roster::Roster;
use crate::scenario::Plan;

/// A mechanism that has statistics of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Mechanism {
    Guns,
    DamageParticles,
    Healing,
    Missiles,
    Luck,
    Hurt,
    Morale,
    Critical,
    Cosmetics,
}

/// A set of mechanisms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mechanisms(u16);

impl Mechanisms {
    /// Those that any fighter has at any point. A sweep can turn one on, so each is tried at its least and greatest.
    pub fn of(plan: &Plan) -> Self {
        let fighters: Vec<_> = plan.lineups().iter().flat_map(|lineup| lineup.models.iter().copied()).collect();
        let in_roster = |roster: &Roster| {
            roster.cast(&fighters).into_iter().fold(0, |found, id| found | Self::in_model(roster.model(id)))
        };
        let extremes = plan.swept().iter().flat_map(|path| path.extremes());
        let rosters = extremes.chain([0]).filter_map(|point| plan.point(point).ok());
        Self(rosters.fold(0, |found, (roster, _)| found | in_roster(&roster)))
    }

    fn in_model(model: &Model) -> u16 {
        use Mechanism::*;
        let weapons = || model.guns.iter().flat_map(|guns| guns.weapons());
        let shots = || model.animations.iter().filter_map(|animation| animation.shot.as_ref());
        let mut attacks = model.animations.iter().flat_map(|it| &it.attacks).chain(shots().map(|shot| &shot.attack));
        let is_lucky = |attack: &Attack| attack.luck.critical_chance > 0.0 || attack.luck.miss_chance > 0.0;
        let found = [
            (Guns, model.guns.is_some()),
            (DamageParticles, model.damage_particles.is_some() || weapons().any(|weapon| weapon.spray.is_some())),
            (Healing, model.healer.is_some() || model.hull.self_healing || weapons().any(|weapon| weapon.damage < 0)),
            (Missiles, shots().next().is_some()),
            (Luck, attacks.any(is_lucky)),
            (Hurt, model.nerves.hurt.is_some()),
            (Morale, model.nerves.morale.is_some()),
            (Critical, model.nerves.critical.is_some()),
            (Cosmetics, model.cosmetics.is_some()),
        ];
        found.into_iter().map(|(mechanism, used)| u16::from(used) << mechanism as u16).sum()
    }

    /// Whether it has this one.
    pub fn has(self, mechanism: Mechanism) -> bool {
        self.0 >> mechanism as u16 & 1 == 1
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What a plan's fights are watched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    /// Those that get statistics.
    pub mechanisms: Mechanisms,
    /// Live effects are counted: a budget was given, or a mechanism shows some.
    pub census: bool,
    /// Losses, damage and live effects are followed over time.
    pub timeline: bool,
}

impl Watch {
    /// What this plan and record call for.
    pub fn of(plan: &Plan, record: Record) -> Self {
        let mechanisms = Mechanisms::of(plan);
        let showy = [Mechanism::DamageParticles, Mechanism::Missiles, Mechanism::Cosmetics];
        Self {
            mechanisms,
            census: !plan.scenario().budget.is_empty() || showy.into_iter().any(|it| mechanisms.has(it)),
            timeline: record.timeline,
        }
    }

    /// Whether there is anything to watch for.
    pub fn is_on(self) -> bool {
        self.census || self.timeline || !self.mechanisms.is_empty()
    }
}
