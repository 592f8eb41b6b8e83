//! Choosing a weapon, firing and reloading, lying prone, and healing oneself.

use super::Entity;
use super::shell::Shell;
use crate::buffers::{Event, Mark};
use crate::model::{TICKS_PER_FRAME, Weapon};
use crate::rules::draw::Purpose;
use crate::{MAX_TICKS, What};

/// What a unit that is reloaded does about its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    Stand,
    Advance,
    Retreat,
}

/// A soldier lies down at this much fear, which falls by 1 a frame.
const PRONE_FEAR: i32 = 10;

impl<'t> Entity<'_, 't> {
    /// The logic frame of its fight.
    pub(super) fn logic_frame(&self) -> i32 {
        self.tick() / TICKS_PER_FRAME
    }

    /// The clock's reading that many frames on.
    pub(super) fn after_frames(&self, frames: i32) -> i32 {
        self.after(frames.saturating_mul(TICKS_PER_FRAME))
    }

    /// Its share of full health.
    pub(super) fn ratio(&self) -> f64 {
        f64::from(self.health()) / f64::from(self.max_health())
    }

    pub(super) fn is_allied_with(&self, other: &Self) -> bool {
        self.is(Mark::SecondTeam) == other.is(Mark::SecondTeam)
    }

    /// Fires at a target `distance` leptons away if the better weapon can.
    pub fn engage(&self, target: &Self, distance: i32) -> Footing {
        let (Some(guns), warfare) = (&self.model().guns, &self.globals().warfare) else { return Footing::Stand };
        let footing = |weapon: &Weapon| match distance {
            _ if distance > weapon.reach(warfare) => Footing::Advance,
            _ if distance < weapon.minimum_range => Footing::Retreat,
            _ => Footing::Stand,
        };
        let suits = |weapon: &&Weapon| {
            let aims = if target.is(Mark::Flies) { weapon.hits_air } else { weapon.hits_ground };
            if weapon.damage < 0 { self.is_allied_with(target) } else { aims && self.seeks(target) }
        };
        let score = |weapon: &Weapon| {
            let merit = (1000.0 * f64::from(weapon.warhead.verses[target.model().hull.armor as usize])) as i64;
            merit.saturating_mul(if footing(weapon) == Footing::Stand { 2 } else { 1 })
        };
        let best =
            guns.weapons().filter(suits).reduce(|first, next| if score(next) > score(first) { next } else { first });
        let Some(weapon) = best else { return Footing::Stand };
        let slot_taken = self.sparks_until() > self.now() && guns.weapons().any(|weapon| weapon.spray.is_some());
        match footing(weapon) {
            Footing::Stand if slot_taken && self.sprayed() => {}
            Footing::Stand if slot_taken => self.note(What::ShotsLost(1.0 / self.frames_per_shot(weapon)), 0),
            Footing::Stand => self.shoot(weapon, target),
            moving => return moving,
        }
        Footing::Stand
    }

    /// The mean, were it not for damage sparks.
    fn frames_per_shot(&self, weapon: &Weapon) -> f32 {
        let burst = weapon.burst.max(1) as f32;
        let cycle =
            if weapon.steady { weapon.reload as f32 } else { (weapon.reload as f32 + 4.0 * burst - 3.0) / burst };
        cycle.max(self.last_spray() as f32).max(1.0)
    }

    fn shoot(&self, weapon: &'t Weapon, target: &Self) {
        let mut dice = self.dice(Purpose::Reload, 0);
        let shot = self.burst_shots();
        let last = shot + 1 >= weapon.burst;
        self.set_burst_shots(if last { 0 } else { shot + 1 });
        let frames = match weapon.burst_delays.get(shot as usize).copied().flatten() {
            _ if weapon.steady => weapon.reload,
            _ if last => weapon.reload.saturating_add(dice.below(3)),
            delay => delay.unwrap_or(3 + dice.below(3)),
        };
        self.set_reloaded_at(self.after_frames(frames));

        let own_move = self.first_move().zip(self.model().find(weapon.anim));
        let credit = own_move.map_or(self.credit(), |(first, it)| first.plus(it.index));
        if own_move.is_some() && self.is_watched() {
            self.report(Event::MoveUsed(credit));
        }
        self.note(What::GunShot, 0);
        if let Some(spray) = &weapon.spray {
            self.spray(spray);
        }
        Shell::fire(self, weapon, target, credit, &mut dice);
    }

    /// A soldier lies down in its own turn, so all the blasts of one frame find it alike.
    pub(super) fn is_prone(&self) -> bool {
        self.is(Mark::Prone) && self.prone_since() < self.now()
    }

    pub(super) fn lie_prone(&self, until: i32) {
        if !self.is(Mark::Prone) {
            self.set([Mark::Prone]);
            self.set_prone_since(self.now());
            self.note_lasting(What::Prone, MAX_TICKS);
        }
        self.set_stands_at(until);
    }

    pub fn stand_up(&self) {
        self.clear([Mark::Prone]);
        self.cut(|what| *what == What::Prone);
    }

    pub(super) fn take_fright(&self) {
        let (hull, warfare) = (&self.model().hull, &self.globals().warfare);
        if hull.infantry && !hull.fearless {
            // Its fear is told by how long it has still to lie.
            let left = (self.stands_at() - self.now()) / TICKS_PER_FRAME;
            let fear = if self.is(Mark::Prone) { left + PRONE_FEAR } else { 0 };
            let fear = match self.ratio() {
                _ if fear < 100 => 100,
                ratio if ratio > warfare.yellow => fear + 2,
                ratio if ratio > warfare.red => fear + 5,
                _ => fear + 10,
            };
            self.lie_prone(self.after_frames(fear.min(255) - PRONE_FEAR));
        }
    }

    pub fn heal_itself(&self) {
        if self.logic_frame().checked_rem(self.globals().warfare.repair_frames) == Some(0) {
            self.be_healed(1, false);
        }
    }

    pub fn burrow(&self, depth: i32) {
        self.set_depth(depth.max(0));
        self.mark(Mark::Buried, depth >= 10);
        if depth > 10 {
            self.stop_smoking();
        }
        // Nothing reaches it, and the computer fighter prefers any other target.
        self.set_invincible_until(if depth >= 10 { self.now() + crate::NEVER } else { self.now() });
        self.mark(Mark::Invincible, depth >= 10);
    }
}
