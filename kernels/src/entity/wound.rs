//! What follows any loss or gain of health, whatever dealt it.

use super::Entity;
use crate::What;
use crate::buffers::Mark;

/// What took the health.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Hand,
    Projectile,
    Blast { reprieved: bool },
}

pub(super) struct Wound {
    /// Its health before.
    pub before: i32,
    /// The x and z that the blow came from.
    pub from: [f32; 2],
    pub cause: Cause,
    pub explosive: bool,
    pub critical: bool,
    /// It is reeling from that already.
    pub guard_broke: bool,
}

impl Wound {
    /// One that comes with no blow: a landing, or a pulse of damage over time.
    pub fn inward(entity: &Entity, before: i32) -> Self {
        let from = [entity.x(), entity.z()];
        Self { before, from, cause: Cause::Hand, explosive: false, critical: false, guard_broke: false }
    }
}

impl Entity<'_, '_> {
    #[inline]
    pub(super) fn feel(&self, wound: &Wound) {
        if self.matchup().uses.extras && self.is(Mark::Present) {
            self.feel_fully(wound);
        }
    }

    #[inline(never)]
    fn feel_fully(&self, wound: &Wound) {
        let damage = wound.before.max(0) - self.health().max(0);
        let reprieved = wound.cause == Cause::Blast { reprieved: true };
        if !self.is(Mark::Dead) && (damage > 0 || reprieved) {
            self.smoke_if_crossed(wound.before, reprieved);
        }
        if damage > 0 {
            self.set_wounds(self.wounds() + 1);
            self.show_wound(wound, damage);
            self.react_to_wound(wound, damage);
        }
    }

    /// Regains health, up to its full health.
    pub fn be_healed(&self, amount: i32, by_ally: bool) {
        let healed = amount.min(self.max_health() - self.health());
        if healed > 0 {
            self.set_health(self.health() + healed);
            self.note(What::Healed(healed), 0);
            self.show_number(-healed, false);
            if by_ally {
                self.shift_morale((1000 * i64::from(healed) / i64::from(self.max_health().max(1))) as i32);
            }
        }
    }

    /// Its health has been set.
    #[inline]
    pub(super) fn check_smoke(&self) {
        if self.is(Mark::Smoking) && self.ratio() > self.globals().warfare.yellow {
            self.stop_smoking();
        }
    }

    /// It has died.
    pub(super) fn be_mourned(&self) {
        if self.matchup().uses.extras {
            if self.response().is_some_and(|(_, until)| until > self.now()) {
                self.note(What::DiedInResponse, 0);
            }
            self.leave_the_living();
            self.dismay_allies(250);
        }
    }

    pub(super) fn leave_the_living(&self) {
        self.clear([Mark::Smoking, Mark::Shaken, Mark::Prone]);
        self.cut(|what| {
            matches!(what, What::Smoking | What::Prone | What::Hurt { .. } | What::Response(_) | What::Panic)
        });
    }
}
