//! Missiles in flight.

use super::Pass;
use crate::buffers::{LaneSet, Mark, sparse_vectors, triple};
use crate::lanes::Lanes;
use crate::rules::missile::{self, Course, Forces};
use crate::rules::overlap::{Extent, Span};

impl<L: Lanes> Pass<'_, '_, L> {
    #[inline(always)]
    pub(super) fn fly_missiles(self) {
        use Mark::*;
        for entity in self.each(self.get(Launching) & !self.get(Nocked)) {
            entity.end_launch(true);
        }
        let flying = self.get(Missile);
        if flying == 0 {
            return;
        }
        self.track(flying & self.get(Homes));
        let (me, own) = (self.slot, self.slot.missiles());
        let (mut arrived, mut exhausted, mut stopped) = (0, 0, 0);
        for at in sparse_vectors(self.lanes, flying) {
            let (these, place) = (at.mask(flying), [&me.x, &me.y, &me.z]);
            let before = Course {
                position: triple(place, at),
                heading: triple(own.heading.each_ref(), at),
                speed: me.speed.get(at),
                lift: own.lift.get(at),
            };
            let forces = Forces {
                acceleration: own.acceleration.get(at),
                limits: [own.limits[0].get(at), own.limits[1].get(at)],
                weight: own.weight.get(at),
                homes: at.mask(self.get(Homes)),
                aim: triple(own.aim.each_ref(), at),
                tolerance: own.tolerance.get(at),
            };
            let (after, arrives) = missile::fly(before, forces);
            for (axis, place) in place.into_iter().enumerate() {
                own.from[axis].put(at, these, before.position[axis]);
                own.heading[axis].put(at, these, after.heading[axis]);
                place.put(at, these, after.position[axis]);
            }
            let range_left = own.range_left.get(at) - after.speed;
            me.speed.put(at, these, after.speed);
            own.lift.put(at, these, after.lift);
            own.range_left.put(at, these, range_left);

            let at_rest = after.speed.le(0.0) & forces.acceleration.le(0.0) & forces.weight.le(0.0);
            let [x, y, _] = after.position;
            arrived |= at.set(arrives);
            exhausted |= at.set(range_left.lt(0.0) | at_rest);
            stopped |= at.set(!forces.homes & (y.lt(0.0) | x.outside(me.x_min.get(at), me.x_max.get(at))));
        }
        let near = self.brushing(flying & self.get(Sweeps));
        for entity in self.each(flying & (arrived | exhausted | stopped | near | self.get(MindsScenery))) {
            entity.resolve_step(arrived & entity.bit() != 0, exhausted & entity.bit() != 0);
        }
    }

    /// Aims at where each target's chest is now. A dead one leaves the aim where it was.
    #[inline(always)]
    fn track(self, homing: LaneSet) {
        let (me, aim) = (self.slot, &self.slot.missiles().aim);
        for other in self.others() {
            let alive = homing & (other.get(Mark::IsFighter) | other.get(Mark::IsNpc)) & !other.get(Mark::Dead);
            for at in sparse_vectors(self.lanes, alive) {
                let wanted = at.mask(alive) & me.quarry.get(at).eq(other.identity.get(at));
                aim[0].put(at, wanted, other.x.get(at));
                aim[1].put(at, wanted, other.y.get(at) + me.aim_height.get(at));
                aim[2].put(at, wanted, other.z.get(at));
            }
        }
    }

    /// The lanes in which the whole of the last step comes near a body, as seen from the side. In a battle, the
    /// body may be anywhere.
    #[inline(always)]
    fn brushing(self, set: LaneSet) -> LaneSet {
        let (me, from, mut near) = (self.slot, &self.slot.missiles().from, 0);
        if let Some(field) = &self.block.field {
            for at in sparse_vectors(self.lanes, set) {
                near |= at.set(from[1].get(at).min(me.y.get(at)).le(field.ceiling()));
            }
            return near & set;
        }
        for other in self.others() {
            let exposed = set & other.get(Mark::Exposed);
            for at in sparse_vectors(self.lanes, exposed) {
                let (x, y) = ([from[0].get(at), me.x.get(at)], [from[1].get(at), me.y.get(at)]);
                let body = other.body.extent(at).placed(other.stance(at));
                let step = Extent {
                    x: Span { least: x[0].min(x[1]).trunc() - 1, most: x[0].max(x[1]).trunc() + 1 },
                    y: Span { least: y[0].min(y[1]).trunc() - 1, most: y[0].max(y[1]).trunc() + 1 },
                    z: body.z,
                };
                near |= at.set(step.overlaps(body)) & exposed;
            }
        }
        near
    }
}
