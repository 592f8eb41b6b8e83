//! Grabs, grab attacks and throws.

use super::Entity;
use crate::buffers::{Action, Event, Mark};
use crate::model::{Anim, AutoLand, BlockState, GrabIn, Reaction, Role};
use crate::rules::draw::Purpose;
use crate::tables::{AnimationTable, Class};

/// How long a holder waits before it thinks of letting go.
pub(super) const HOLD_TICKS: i32 = 100;
/// How long a victim waits before it breaks out.
pub(super) const STRUGGLE_TICKS: i32 = 160;

/// The kinds of grab attack, in the order of their counts of uses.
#[derive(Clone, Copy)]
pub(super) enum GrabMove {
    Plain,
    Backward,
    Forward,
    Down,
    Up,
}

impl GrabMove {
    const ALL: [Self; 5] = [Self::Plain, Self::Backward, Self::Forward, Self::Down, Self::Up];

    /// Its animation, and its finisher.
    pub fn roles(self) -> [Role; 2] {
        match self {
            Self::Plain => [Role::GrabAttack, Role::GrabAttack2],
            Self::Backward => [Role::GrabBackward, Role::GrabBackward2],
            Self::Forward => [Role::GrabForward, Role::GrabForward2],
            Self::Down => [Role::GrabDown, Role::GrabDown2],
            Self::Up => [Role::GrabUp, Role::GrabUp2],
        }
    }
}

impl<'t> Entity<'_, 't> {
    pub fn seeks(&self, other: &Self) -> bool {
        let (own, theirs) = (self.allegiance(), other.allegiance());
        let creature = other.is(Mark::IsFighter) || other.is(Mark::IsNpc);
        creature
            && own.seeks.includes(other.class(), own.team == theirs.team)
            && own.factions.hostile_groups & theirs.factions.groups != 0
    }

    pub fn can_grab(&self, target: &Self) -> bool {
        use Mark::*;
        let (frame, theirs) = (self.current_frame(), &target.model().grappling);
        let unhurt = if target.is(Stunned) { 0 } else { theirs.resistance_unhurt };
        target.is(Exposed)
            && matches!(target.class(), Class::Fighter | Class::Npc)
            && ![Down, Dead, Airborne, Invincible, Linked, Swift].iter().any(|&mark| target.is(mark))
            && frame.move_x | frame.move_z == 0
            && (self.y() - self.base()).abs() <= 2.0
            && (self.y() - target.y()).abs() <= 2.0
            && theirs.resistance.saturating_add(unhurt) <= self.model().grappling.force
    }

    /// Puts the two at grabbing distance, unless that would push a player off the screen.
    fn close_in(&self, target: &Self, GrabIn { meet, distance }: GrabIn) -> bool {
        let away = if target.x() > self.x() { distance } else { -distance };
        let (own, z) = match meet {
            true => ((self.x() + target.x()) / 2.0 - away / 2.0, (self.z() + target.z()) / 2.0),
            false => (self.x(), self.z()),
        };
        let theirs = if meet { (self.x() + target.x()) / 2.0 + away / 2.0 } else { own + away };
        let fits = |it: &Self, x: f32| !it.on_screen() || (5.0..=self.arena().width as f32 - 5.0).contains(&x);
        let placed = [(self, own), (target, theirs)];
        let room = placed.iter().all(|&(entity, x)| fits(entity, x));
        for (entity, x) in placed.into_iter().filter(|_| room) {
            entity.set_x(x);
            entity.set_z(z);
        }
        room
    }

    fn link_with(&self, target: &Self) {
        for (one, other) in [(self, target), (target, self)] {
            one.unlink();
            one.set_link(other.reference());
            one.set_opponent(other.reference());
            one.set([Mark::Linked]);
        }
        self.set([Mark::Holding]);
        self.report(Event::Grab { seat: self.seat() });
    }

    pub fn unlink(&self) {
        if let Some(other) = self.follow(self.link()) {
            for end in [self, &other] {
                end.set_link(None);
                end.clear([Mark::Linked, Mark::Holding]);
                end.wake_soon();
            }
        }
    }

    /// A blow with `grabin` takes hold of its target.
    pub fn pull_in(&self, target: &Self, how: GrabIn) {
        if self.can_grab(target) && self.close_in(target, how) {
            self.link_with(target);
            target.move_to_height(self.y());
        }
    }

    pub fn try_grab(&self, target: &Self) -> bool {
        let meeting = GrabIn { meet: true, distance: self.model().grappling.distance };
        if !(self.seeks(target) && self.can_grab(target) && self.close_in(target, meeting)) {
            return false;
        }
        self.link_with(target);
        self.mark(Mark::Right, self.x() < target.x());
        target.mark(Mark::Right, !self.is(Mark::Right));
        for end in [self, target] {
            end.stop();
            end.clear([Mark::Idle, Mark::Attacking, Mark::Running, Mark::BackPain]);
        }
        self.set_steps([0; 5]);
        self.set_release_at(self.now() + HOLD_TICKS);
        target.set_stall(self.now() + STRUGGLE_TICKS);
        target.be_held();
        if self.model().has(Role::Grab) {
            self.begin(Action::Hold);
            self.play_role(Role::Grab);
        } else {
            self.start_throw();
        }
        true
    }

    fn be_held(&self) {
        let model = self.model();
        self.halt();
        self.clear([Mark::Stunned, Mark::BlockStunned, Mark::Jumping, Mark::Frozen]);
        self.set_block_state(BlockState::empty());
        self.begin(Action::Held);
        self.play(model.role(Role::Grabbed).or(model.plain(Reaction::Pain)).or(model.role(Role::Idle)));
    }

    pub fn is_being_thrown(&self) -> bool {
        self.follow(self.link()).is_some_and(|holder| holder.action() == Action::ThrowWait)
    }

    pub fn let_go(&self) {
        self.unlink();
        self.go_idle();
    }

    pub fn is_finishing_grab(&self) -> bool {
        self.model().grappling.finishes && !self.is(Mark::Finished)
    }

    /// The computer's think while it holds someone.
    pub fn decide_in_hold(&self) {
        if self.is_finishing_grab() {
            return;
        }
        let (model, roll) = (self.model(), self.roll(Purpose::Hold) & 31);
        if self.now() > self.release_at() {
            if roll < 12 {
                return self.let_go();
            }
            self.set_release_at(self.now() + HOLD_TICKS);
        }
        let kind = GrabMove::ALL[roll as usize % 5];
        match roll {
            ..7 if model.has(Role::Throw) => self.start_throw(),
            ..6 if model.has(Role::Vault) => self.finish_hold(model.role(Role::Vault)),
            ..4 => self.finish_hold(self.finisher(GrabMove::Plain)),
            13.. if model.has(kind.roles()[0]) => self.grab_attack(kind),
            _ => {}
        }
    }

    pub(super) fn finisher(&self, kind: GrabMove) -> Option<&'t AnimationTable> {
        self.model().role(kind.roles()[1]).or_else(|| self.model().find(Anim::Attack(3)))
    }

    /// Every third use is the finisher.
    pub(super) fn grab_attack(&self, kind: GrabMove) {
        let mut uses = self.steps();
        uses[kind as usize] = uses[kind as usize].saturating_add(1);
        self.set_steps(uses);
        match self.model().role(kind.roles()[0]).filter(|_| uses[kind as usize] < 3) {
            Some(attack) => self.attack_held(Some(attack)),
            None => self.finish_hold(self.finisher(kind)),
        }
    }

    /// With no animation to finish with, it lets go once the current one has played out.
    pub fn finish_hold(&self, animation: Option<&'t AnimationTable>) {
        self.set_steps([0; 5]);
        self.attack_held(animation);
    }

    fn attack_held(&self, animation: Option<&'t AnimationTable>) {
        self.stop();
        self.begin(Action::GrabAttack);
        self.set([Mark::Attacking]);
        self.play(animation);
    }

    pub fn end_grab_attack(&self) {
        self.clear([Mark::Attacking]);
        let Some(victim) = self.follow(self.link()).filter(|_| self.steps() != [0; 5]) else {
            self.set_steps([0; 5]);
            return self.let_go();
        };
        self.begin(Action::Hold);
        self.resume(self.model().role(Role::Grab));
        victim.be_held();
        for end in [self, &victim] {
            end.enter_frame(end.animation().rows.len() as u16 - 1);
        }
    }

    pub fn start_throw(&self) {
        if self.model().grappling.throw_frame.is_some() {
            self.begin(Action::ThrowWait);
            self.play_role(Role::Throw);
        } else {
            self.throw();
        }
    }

    pub fn wait_to_throw(&self) {
        if !self.is(Mark::Linked) {
            self.go_idle();
        } else if Some(self.frame()) == self.model().grappling.throw_frame {
            self.throw();
        } else {
            self.wake_soon();
        }
    }

    fn throw(&self) {
        let Some(victim) = self.follow(self.link()) else { return self.go_idle() };
        self.unlink();
        self.stop();
        self.begin(Action::Recover);
        self.play_role(Role::Throw);

        let (model, theirs) = (victim.model(), &victim.model().grappling);
        let braced = self.globals().auto_land == AutoLand::Always && model.has(Role::Land);
        victim.mark(Mark::Right, self.is(Mark::Right));
        victim.set_blame(self.credit());
        victim.set([Mark::Blasted, Mark::Thrown]);
        victim.drive(-theirs.thrown_speed * victim.ahead(), 0.0);
        victim.toss(if theirs.thrown_height == 0.0 { model.motion.jump_height } else { theirs.thrown_height });
        victim.topple(model.plain(Reaction::Fall));
        victim.mark(Mark::Braced, braced);
        victim.set_landing_damage(if braced { 0 } else { self.model().grappling.throw_damage });
    }
}
