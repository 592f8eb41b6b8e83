//! The computer fighter's walk.

use super::Pass;
use super::target::Target;
use crate::buffers::{At, LaneSet, Mark, sparse_vectors, vectors};
use crate::lanes::{Int, Lanes};
use crate::rules::walk;

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub(super) fn walk(self, free: LaneSet, target: Target<'b, 't>, to_the_right: LaneSet) {
        use Mark::*;
        let me = self.slot;
        let (mut still, mut straying, mut aimless) = (0, 0, 0);
        for at in vectors(self.lanes, free) {
            still |= at.set(me.vx.get(at).eq(0.0));
            straying |= at.set((me.z.get(at) + me.vz.get(at)).outside(me.z_min.get(at), me.z_max.get(at)));
            aimless |= at.set(me.stall.get(at).lt(self.now()));
        }
        me.clear(Running, free & still);
        let walkers = free & !self.face(free & target.found & !self.get(Running), to_the_right) & !self.get(Stays);

        let at_edge = walkers & !aimless & still & straying;
        let jammed = walkers & !aimless & self.get(Jammed) & !at_edge;
        if at_edge | jammed != 0 {
            self.each(at_edge).for_each(|entity| entity.turn_from_edge());
            self.each(jammed).for_each(|entity| entity.sidestep());
        }
        for entity in self.each(walkers & aimless) {
            entity.choose_goal((target.found & entity.bit() != 0).then_some(&target.of(&entity)));
        }
        self.head_for_goal(walkers & !at_edge & !jammed, target, aimless);
    }

    #[inline(always)]
    fn head_for_goal(self, walkers: LaneSet, target: Target, aimless: LaneSet) {
        use Mark::*;
        let (me, now) = (self.slot, self.lanes.int(self.now()));
        let (runners, mut running) = (walkers & self.get(Running), 0);
        for at in sparse_vectors(self.lanes, runners) {
            running |= at.set(me.goal_x.get(at).lt(me.x.get(at)) ^ at.mask(self.get(Right)));
        }
        running &= runners;
        me.put(Running, walkers, running);

        let (mut standing, mut retreating, straight) = (0, 0, running & self.get(RunsStraight));
        for at in vectors(self.lanes, walkers) {
            let these = at.mask(walkers);
            let (x, z, goal_x) = (me.x.get(at), me.z.get(at), me.goal_x.get(at));
            let goal_z = me.goal_z.get(at).max(me.z_min.get(at)).min(me.z_max.get(at));
            let speed = me.speed.get(at).replace(at.mask(running), me.run_speed.get(at));
            let heading = walk::aim(goal_x - x, goal_z - z, speed, at.mask(straight));
            me.vx.put(at, these, heading.vx);
            me.vz.put(at, these, heading.vz);
            me.goal_x.put(at, these & heading.reached_x, x);
            me.goal_z.put(at, these, goal_z.replace(heading.reached_z, z));
            standing |= at.set(heading.stands);
            let stall = me.stall.get(at);
            let stall =
                self.hastened(at, stall, target, walkers & target.found, running).replace(heading.stands, stall);
            me.stall.set(at, stall.replace(these & heading.arrived, now + me.rest.get(at)));
            retreating |= at.set(heading.vx.negate_if(at.mask(!self.get(Right))).lt(0.0));
        }
        let moving = walkers & !standing;
        for at in sparse_vectors(self.lanes, moving & aimless) {
            let way = [me.goal_x.get(at) - me.x.get(at), me.goal_z.get(at) - me.z.get(at)];
            let stall = now + walk::ticks_left(way, [me.vx.get(at), me.vz.get(at)]);
            me.stall.put(at, at.mask(moving & aimless), self.hastened(at, stall, target, target.found, running));
        }
        for entity in self.each(walkers & standing & (!self.get(Standing) | self.get(Attacking))) {
            entity.go_idle();
        }
        self.show_gaits(moving, target, retreating);
    }

    /// A goal is chosen anew soon if the target moves, and otherwise walked to the end.
    #[inline(always)]
    fn hastened(self, at: At<L>, stall: Int<L>, target: Target, set: LaneSet, running: LaneSet) -> Int<L> {
        let restless = (target.slot.vx.get(at).abs() + target.slot.vz.get(at).abs()).gt(0.0);
        let soon = self.lanes.int(self.now() + 40).replace(at.mask(running), self.now() + 100);
        stall.replace(restless & at.mask(set), stall.min(soon))
    }

    /// Picks among `run`, `up`, `down`, `backwalk` and `walk`, and runs the frames backwards in a retreat.
    #[inline(always)]
    fn show_gaits(self, moving: LaneSet, target: Target, retreating: LaneSet) {
        use Mark::*;
        let me = self.slot;
        let (run, walking) = (moving & self.get(Running), moving & !self.get(Running));
        let (mut up, mut down, mut against) = (0, 0, 0);
        for at in sparse_vectors(self.lanes, walking & (self.get(HasUp) | self.get(HasDown))) {
            let (found, vz) = (at.mask(target.found), me.vz.get(at));
            let dx = me.vx.get(at).replace(found, target.slot.x.get(at) - me.x.get(at));
            let dz = vz.replace(found, target.slot.z.get(at) - me.z.get(at));
            up |= at.set(walk::steep(dx, dz) & dz.lt(0.0));
            down |= at.set(walk::steep(dx, dz) & dz.gt(0.0));
            against |= at.set((dz * vz).lt(0.0));
        }
        let (up, down) = (up & walking & self.get(HasUp), down & walking & self.get(HasDown));
        let back = walking & !(up | down) & retreating & self.get(HasBackWalk);
        let plain = walking & !(up | down | back);
        let gaits = [(plain, ShowsWalk), (run, ShowsRun), (up, ShowsUp), (down, ShowsDown), (back, ShowsBackWalk)];
        let changed = gaits.iter().fold(0, |changed, &(set, gait)| changed | set & !self.get(gait));
        for entity in self.each(changed) {
            entity.show_gait(gaits.iter().find(|(set, _)| set & entity.bit() != 0).map_or(ShowsWalk, |gait| gait.1));
        }
        me.put(Backward, walking, plain & retreating & self.get(HasWalk) | (up | down) & against);
    }
}
