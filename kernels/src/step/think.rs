//! A think: the action, then the computer fighter's decision.

use super::Pass;
use super::target::Target;
use crate::buffers::{Aim, LaneSet, Mark, sparse_vectors, vectors};
use crate::lanes::{Lanes, apart};
use crate::model::Role;
use crate::rules::draw::{self, Purpose};

impl<L: Lanes> Pass<'_, '_, L> {
    #[inline(always)]
    pub(super) fn think(self, active: LaneSet) {
        use Mark::*;
        let due = self.due(active, &self.slot.think_at);
        if due == 0 {
            return;
        }
        let mut asleep = 0;
        for at in vectors(self.lanes, due) {
            self.slot.think_at.put(at, at.mask(due), self.lanes.int(self.now() + 2));
            asleep |= at.set(self.slot.wake_at.get(at).gt(self.now()));
        }
        let ended = self.those(due & !asleep, |entity| entity.wake());
        let deciding = due & !ended & self.get(Computer) & !self.get(Dead);

        let grounded = deciding & self.get(Lying) & self.get(HasRiseAttack);
        if grounded != 0 {
            apart!(self.lanes, self.attack_from_floor(grounded));
        }
        let waiting = deciding & self.get(AwaitsJump);
        if waiting != 0 {
            apart!(self.lanes, self.await_jump(waiting));
        }
        let winding = deciding & self.get(WindingUp);
        let seekers = winding | self.free(deciding);
        if seekers == 0 {
            return;
        }
        let target = self.find_target(seekers, None);
        let to_the_right = self.to_the_right(seekers, target);
        if winding != 0 {
            let ripe = self.wind_up(winding, target, to_the_right);
            for entity in self.each(ripe) {
                entity.unleash(&target.of(&entity));
            }
        }
        let mut free = self.free(seekers);
        // One think in four never attacks.
        if self.now() / 2 % 4 != 0 {
            free &= !self.attempt(free & !self.get(NeverAttacks), target);
        }
        if free & !self.get(NeverMoves) != 0 {
            self.walk(free & !self.get(NeverMoves), target, to_the_right);
        }
    }

    #[inline(always)]
    fn free(self, set: LaneSet) -> LaneSet {
        set & self.get(Mark::Idle) & !self.get(Mark::Linked) & !self.get(Mark::Airborne)
    }

    #[inline(always)]
    fn to_the_right(self, set: LaneSet, target: Target) -> LaneSet {
        let mut right = 0;
        for at in vectors(self.lanes, set) {
            right |= at.set(self.slot.x.get(at).lt(target.slot.x.get(at)));
        }
        right
    }

    /// Faces the target. Gives the lanes that play `turn` instead, which ends their think.
    #[inline(always)]
    pub(super) fn face(self, set: LaneSet, to_the_right: LaneSet) -> LaneSet {
        let flips = set & (to_the_right ^ self.get(Mark::Right)) & !self.get(Mark::NeverTurns);
        let turns = flips & self.get(Mark::HasTurn);
        self.slot.put(Mark::Right, flips & !turns, to_the_right);
        for entity in self.each(turns & !self.get(Mark::ShowsTurn)) {
            entity.start_turn();
        }
        turns
    }

    /// One think of a wind-up. Gives the lanes whose time is up.
    #[inline(always)]
    fn wind_up(self, winding: LaneSet, target: Target, to_the_right: LaneSet) -> LaneSet {
        for entity in self.each(winding & !target.found) {
            entity.give_up();
        }
        let watching = winding & target.found;
        self.due(watching & !self.face(watching, to_the_right), &self.slot.stall)
    }

    #[inline(always)]
    fn await_jump(self, waiting: LaneSet) {
        let target = self.find_target(waiting, Some(Aim::Upper));
        let ripe = self.wind_up(waiting, target, self.to_the_right(waiting, target));
        for entity in self.each(ripe & target.get(Mark::Jumping)) {
            entity.strike(entity.model().role(Role::Upper));
        }
    }

    /// The chance of a rise attack is 3 in the ticks that it has left to lie.
    #[inline(always)]
    fn attack_from_floor(self, lying: LaneSet) {
        let mut tempted = 0;
        for at in sparse_vectors(self.lanes, lying) {
            let left = (self.slot.stall.get(at) - (self.now() - 1)).to_float();
            let draw = draw::uniform(self.block.draw(self.slot.keys(at), Purpose::RiseAttack));
            tempted |= at.set((draw * left).lt(3.0) & self.slot.rise_attack_at.get(at).lt(self.now()));
        }
        for entity in self.each(tempted & lying) {
            entity.try_rise_attack();
        }
    }
}
