//! The second pass of a tick: gravity, then the pending move.

use super::Pass;
use crate::buffers::{LaneSet, Mark, sparse_vectors, vectors};
use crate::entity::Entity;
use crate::lanes::{Lanes, apart};
use crate::rules::flight;

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub(super) fn travel(self, stalled: LaneSet) {
        use Mark::*;
        let moving = self.get(Present) & !(stalled | self.get(Frozen) | self.get(Dormant));
        if self.get(Present) & stalled | self.get(Rebase) != 0 {
            self.each(self.get(Present) & stalled).for_each(|entity| entity.miss_motion());
            self.each(moving & self.get(Rebase)).for_each(|entity| entity.rebase());
            self.slot.clear(Rebase, moving);
        }
        if moving & self.get(Aloft) != 0 {
            self.fall(moving & self.get(Aloft));
        }
        let grapplers = moving & self.get(Player) & self.get(Grabs) & self.get(Idle) & !self.get(Standing);
        let grabbed =
            if grapplers == 0 { 0 } else { apart!(self.lanes, self.grab(grapplers, Entity::is_about_to_move)) };
        self.advance(moving & !grabbed);
        self.slot.clear(Owing, LaneSet::MAX);
        self.slot.clear(Nudged, LaneSet::MAX);
    }

    #[inline(always)]
    fn fall(self, aloft: LaneSet) {
        use Mark::*;
        let me = self.slot;
        let (mut due, mut airborne, mut lands, mut sinking, mut hovering) = (0, 0, 0, 0, 0);
        for at in sparse_vectors(self.lanes, aloft) {
            let (these, gravity) = (at.mask(aloft) & me.gravity_at.get(at).le(self.now()), me.gravity.get(at));
            let fall = flight::fall(me.y.get(at), me.vy.get(at), me.base.get(at), gravity);
            me.y.put(at, these, fall.y);
            me.vy.put(at, these, fall.vy);
            due |= at.set(these);
            airborne |= at.set(fall.airborne);
            lands |= at.set(fall.lands);
            sinking |= at.set(fall.vy.le(0.0));
            hovering |= at.set((fall.vy.abs() + gravity.abs()).eq(0.0));
        }
        me.put(Airborne, due, airborne);
        me.clear(Aloft, due & hovering & !self.get(AwaitsApex));
        for entity in self.each(due & sinking & self.get(AwaitsApex)) {
            entity.skip_to(entity.animation().drop_frame);
        }
        for entity in self.each(due & lands) {
            entity.land();
        }
    }

    #[inline(always)]
    fn advance(self, set: LaneSet) {
        use Mark::*;
        let me = self.slot;
        let (owing, nudged) = (set & self.get(Owing), set & self.get(Nudged));
        let free = (owing | nudged) & !self.get(Paused) | self.due((owing | nudged) & self.get(Paused), &me.move_at);
        me.clear(Paused, free);
        if free == 0 {
            return;
        }
        let (mut moved, mut strayed) = (0, 0);
        for at in vectors(self.lanes, free) {
            let share = self.lanes.float(0.0).replace(at.mask(owing), me.share.get(at));
            let (dx, dz) = (me.vx.get(at) * share, me.vz.get(at) * share);
            let dx = dx.replace(at.mask(nudged), me.pending_x.get(at) + dx);
            let dz = dz.replace(at.mask(nudged), me.pending_z.get(at) + dz);
            let (x, z) = (me.x.get(at) + dx, me.z.get(at) + dz);
            me.x.put(at, at.mask(free), x);
            me.z.put(at, at.mask(free), z);
            let outside = x.outside(me.x_min.get(at), me.x_max.get(at)) | z.outside(me.z_min.get(at), me.z_max.get(at));
            strayed |= at.set(outside);
            moved |= at.set((dx.to_bits() | dz.to_bits()).has(i32::MAX));
        }
        for entity in self.each(free & moved & (strayed | self.get(Stuck))) {
            entity.confine();
        }
    }
}
