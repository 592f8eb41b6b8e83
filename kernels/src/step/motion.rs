//! The second pass of a tick: gravity, then the pending move.

use super::Pass;
use crate::buffers::{At, LaneSet, Mark, sparse_vectors, vectors};
use crate::entity::Entity;
use crate::lanes::{Float, Lanes, apart};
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
        let (plain, mut strayed) = (free & !nudged, 0);
        for at in vectors(self.lanes, plain) {
            strayed |= self.shift(at, plain, self.stride(at, LaneSet::MAX, 0));
        }
        strayed &= plain;
        for at in sparse_vectors(self.lanes, free & nudged) {
            strayed |= self.shift(at, free & nudged, self.stride(at, owing, nudged)) & nudged;
        }
        let (doubtful, mut moved) = (free & (strayed | self.get(Stuck)), 0);
        if doubtful != 0 {
            for at in sparse_vectors(self.lanes, doubtful) {
                let [dx, dz] = self.stride(at, owing, nudged);
                moved |= at.set((dx.to_bits() | dz.to_bits()).has(i32::MAX));
            }
            self.each(doubtful & moved).for_each(|entity| entity.confine());
        }
    }

    /// This tick's move on X and on Z.
    #[inline(always)]
    fn stride(self, at: At<L>, owing: LaneSet, nudged: LaneSet) -> [Float<L>; 2] {
        let (me, mut share) = (self.slot, self.slot.share.get(at));
        if owing != LaneSet::MAX {
            share = self.lanes.float(0.0).replace(at.mask(owing), share);
        }
        let (dx, dz) = (me.vx.get(at) * share, me.vz.get(at) * share);
        if nudged == 0 {
            return [dx, dz];
        }
        let nudged = at.mask(nudged);
        [dx.replace(nudged, me.pending_x.get(at) + dx), dz.replace(nudged, me.pending_z.get(at) + dz)]
    }

    /// Moves a set. Gives the lanes, in it or not, that the move would take past a limit.
    #[inline(always)]
    fn shift(self, at: At<L>, set: LaneSet, [dx, dz]: [Float<L>; 2]) -> LaneSet {
        let me = self.slot;
        let (x, z) = (me.x.get(at) + dx, me.z.get(at) + dz);
        me.x.put(at, at.mask(set), x);
        me.z.put(at, at.mask(set), z);
        at.set(x.outside(me.x_min.get(at), me.x_max.get(at)) | z.outside(me.z_min.get(at), me.z_max.get(at)))
    }
}
