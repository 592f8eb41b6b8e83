//! The computer fighter's attempts to attack, in the order in which it makes them.

use super::Pass;
use super::target::{Target, hostile};
use crate::buffers::{Aim, LaneSet, Mark, sparse_vectors, vectors};
use crate::entity::Entity;
use crate::lanes::{Lanes, apart};
use crate::model::Role;
use crate::rules::block;
use crate::rules::draw::{self, Purpose};

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    /// Gives the lanes in which an attempt succeeded.
    #[inline(always)]
    pub(super) fn attempt(self, free: LaneSet, target: Target<'b, 't>) -> LaneSet {
        use Mark::*;
        let mut left = free;
        if left & self.get(Grabs) != 0 {
            left &= !apart!(self.lanes, self.grab(left & self.get(Grabs), |_| true));
        }
        if left & self.get(HasUpper) != 0 {
            left &= !apart!(self.lanes, self.anti_air(left & self.get(HasUpper)));
        }
        if left & self.get(Anticipates) != 0 {
            left &= !apart!(self.lanes, self.anticipate(left & self.get(Anticipates)));
        }
        if left & self.get(Running) & self.get(HasRunAttack) != 0 {
            left &= !apart!(self.lanes, self.running_attack(left & self.get(Running) & self.get(HasRunAttack)));
        }
        left &= !self.ordinary_attack(left, target);
        if left & (self.get(HasJumpAttack) | self.get(HasJumpAttack2)) != 0 {
            left &= !apart!(self.lanes, self.jump_attack(left));
        }
        self.slot.clear(Running, free & !left);
        free & !left
    }

    /// One time in eight, takes the first exposed entity within reach. A player passes over its friends, and the
    /// computer's attempt is spoilt by them.
    #[inline(always)]
    pub(super) fn grab(self, mut seeking: LaneSet, willing: impl Fn(&Entity<'b, 't>) -> bool) -> LaneSet {
        let (me, mut grabbed) = (self.slot, 0);
        for other in self.others() {
            let exposed = seeking & other.get(Mark::Exposed);
            let considered = exposed & !self.get(Mark::Player) | hostile(me, other, exposed & self.get(Mark::Player));
            let mut near = 0;
            for at in sparse_vectors(self.lanes, considered) {
                let (dx, dz) = (other.x.get(at) - me.x.get(at), other.z.get(at) - me.z.get(at));
                near |= at.set(dx.abs().lt(me.grab_x.get(at)) & dz.abs().lt(me.grab_z.get(at)));
            }
            near &= considered;
            seeking &= !near;
            let mut lucky = 0;
            for at in sparse_vectors(self.lanes, near) {
                lucky |= at.set(!self.block.draw(me.keys(at), Purpose::Grab).has(7));
            }
            grabbed |= self
                .those(near & lucky, |it| willing(it) && self.meet(it, other).is_some_and(|other| it.try_grab(&other)));
        }
        grabbed
    }

    #[inline(always)]
    fn anti_air(self, set: LaneSet) -> LaneSet {
        let set = set & self.others().fold(0, |jumping, other| jumping | other.get(Mark::Jumping));
        if set == 0 {
            return 0;
        }
        self.those(self.find_target(set, Some(Aim::Upper)).get(Mark::Jumping), Entity::try_anti_air)
    }

    #[inline(always)]
    fn anticipate(self, set: LaneSet) -> LaneSet {
        let mut guarding = 0;
        if let Some(field) = &self.block.field {
            guarding = self.those(self.alert(set), |it| field.threatens(it));
        } else {
            for other in self.others() {
                let swinging = set & !guarding & other.looming();
                let alert = self.alert(self.reaching(swinging, Aim::Block, other));
                guarding |= self.those(alert, |it| Entity { slot: other, ..*it }.may_damage(it, false));
            }
        }
        for entity in self.each(guarding) {
            entity.raise_guard();
        }
        guarding
    }

    /// The lanes of a set whose odds of blocking pass.
    #[inline(always)]
    fn alert(self, set: LaneSet) -> LaneSet {
        let (me, mut alert) = (self.slot, 0);
        for at in sparse_vectors(self.lanes, set) {
            let roll = self.block.draw(me.keys(at), Purpose::Anticipation);
            alert |=
                at.set(block::odds_pass(roll, me.block_odds.get(at), me.block_chance.get(at), me.block_state.get(at)));
        }
        alert & set
    }

    #[inline(always)]
    fn running_attack(self, set: LaneSet) -> LaneSet {
        let target = self.find_target(set, Some(Aim::RunAttack));
        let striking = target.found & !target.untouchable();
        for entity in self.each(striking) {
            entity.strike(entity.model().role(Role::RunAttack));
        }
        striking
    }

    #[inline(always)]
    fn ordinary_attack(self, set: LaneSet, target: Target<'b, 't>) -> LaneSet {
        let getting_up = target.get(Mark::Rising) & !target.get(Mark::Exposed);
        let ready = self.ready(set & target.found, target, 2) & !target.untouchable() & !getting_up;
        let near = self.reaching(ready & self.get(Mark::HasMelee), Aim::Melee, target.slot);
        self.those(near & !self.daunted(near), |entity| entity.try_attack(&target.of(entity)))
    }

    /// The lanes of a set whose nerve is sure to fail. The timid roll at every think, and seldom pass.
    #[inline(always)]
    fn daunted(self, set: LaneSet) -> LaneSet {
        let (timid, mut daunted) = (set & self.get(Mark::Timid) & !self.get(Mark::Chaining), 0);
        if self.get(Mark::Timid) == 0 {
            return 0;
        }
        for at in vectors(self.lanes, timid) {
            let roll = draw::uniform(self.block.draw(self.slot.keys(at), Purpose::AttackNerve));
            daunted |= at.set(roll.ge(self.slot.nerve.get(at)));
        }
        daunted & timid
    }

    #[inline(always)]
    fn jump_attack(self, set: LaneSet) -> LaneSet {
        let (first, second) = (set & self.get(Mark::HasJumpAttack), set & self.get(Mark::HasJumpAttack2));
        let mut tails = 0;
        for at in sparse_vectors(self.lanes, first & second) {
            tails |= at.set(self.block.draw(self.slot.keys(at), Purpose::JumpCoin).has(1));
        }
        let second = second & (tails | !first);
        let mut jumped = 0;
        for (set, aim, role) in
            [(first & !second, Aim::JumpAttack, Role::JumpAttack), (second, Aim::JumpAttack2, Role::JumpAttack2)]
        {
            if set != 0 {
                let target = self.find_target(set, Some(aim));
                let ready = self.ready(target.found, target, 1) & !target.untouchable();
                jumped |= self.those(ready, |entity| entity.try_jump_attack(role));
            }
        }
        jumped
    }

    /// The lanes whose hesitation is over. Each look at a target that blocks, attacks or jumps shortens it.
    #[inline(always)]
    fn ready(self, set: LaneSet, target: Target, looks: usize) -> LaneSet {
        let (wary, mut waiting) = (set & self.get(Mark::Wary) & !target.get(Mark::Blocking), 0);
        for at in sparse_vectors(self.lanes, wary) {
            let (mut next, start) = (self.slot.next.get(at), self.slot.start.get(at));
            for _ in 0..looks {
                let hurried = at.mask(target.get(Mark::Attacking)) & next.gt(start + 4);
                let leapt_at = at.mask(target.get(Mark::Jumping)) & next.gt(start + 16);
                next = next.replace(leapt_at, next - 16).replace(hurried, next - 4);
            }
            self.slot.next.put(at, at.mask(wary), next);
            waiting |= at.set(next.gt(self.now()));
        }
        self.slot.put(Mark::Wary, set, waiting & wary);
        set & !(waiting & wary)
    }
}
