//! The second pass of a tick: gravity, then the pending move.

use super::Pass;
use crate::buffers::{LaneSet, Mark, vectors};
use crate::entity::Entity;
use crate::lanes::Lanes;
use crate::rules::flight;

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub(super) fn travel(self, stalled: LaneSet) {
        use Mark::*;
        let moving = self.get(Present) & !stalled & !self.get(Frozen);
        if self.get(Present) & stalled | self.get(Rebase) != 0 {
            self.each(self.get(Present) & stalled).for_each(|entity| entity.miss_motion());
            self.each(moving & self.get(Rebase)).for_each(|entity| entity.rebase());
            self.slot.clear(Rebase, moving);
        }
        if moving & self.get(Aloft) != 0 {
            self.fall(moving & self.get(Aloft));
        }
        let grapplers = moving & self.get(Player) & self.get(Grabs) & self.get(Idle) & !self.get(Standing);
        let grabbed = if grapplers == 0 { 0 } else { self.grab(grapplers, Entity::is_about_to_move) };
        self.advance(moving & !grabbed & (self.get(Owing) | self.get(Nudged)));
        self.slot.clear(Owing, LaneSet::MAX);
        self.slot.clear(Nudged, LaneSet::MAX);
    }

    #[inline(always)]
    fn fall(self, aloft: LaneSet) {
        use Mark::*;
        let me = self.slot;
        let (mut due, mut airborne, mut lands, mut sinking, mut hovering) = (0, 0, 0, 0, 0);
        for at in vectors(self.lanes, aloft) {
            let (these, gravity) = (at.mask(aloft) & me.gravity_at.get(at).le(self.now), me.gravity.get(at));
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
        let (mut moved, mut strayed) = (0, 0);
        for at in vectors(self.lanes, set) {
            let share = self.lanes.float(0.5).replace(at.mask(self.get(Swift)), 1.0);
            let share = self.lanes.float(0.0).replace(at.mask(self.get(Owing)), share);
            let (mut dx, mut dz) = (me.vx.get(at) * share, me.vz.get(at) * share);
            if self.get(Nudged) != 0 {
                dx = dx.replace(at.mask(self.get(Nudged)), me.pending_x.get(at) + dx);
                dz = dz.replace(at.mask(self.get(Nudged)), me.pending_z.get(at) + dz);
            }
            let moves = at.mask(set) & me.move_at.get(at).le(self.now) & (dx.ne(0.0) | dz.ne(0.0));
            let (x, z) = (me.x.get(at) + dx, me.z.get(at) + dz);
            me.x.put(at, moves, x);
            me.z.put(at, moves, z);
            moved |= at.set(moves);
            strayed |=
                at.set(x.outside(me.x_min.get(at), me.x_max.get(at)) | z.outside(me.z_min.get(at), me.z_max.get(at)));
        }
        for entity in self.each(moved & (strayed | self.get(Stuck))) {
            entity.confine();
        }
    }
}
