//! What runs out, and what recovers.

use super::Pass;
use crate::buffers::{LaneSet, Mark, sparse_vectors};
use crate::lanes::Lanes;
use crate::model::TICKS_PER_SECOND;
use crate::rules::block;
use crate::rules::recovery::{self, Drift};

impl<L: Lanes> Pass<'_, '_, L> {
    #[inline(always)]
    pub(super) fn lapse(self, active: LaneSet) {
        use Mark::*;
        let fixed = self.get(FacesRight) | self.get(FacesLeft);
        if fixed | self.get(Invincible) | self.get(Provoked) == 0 {
            return;
        }
        self.slot.put(Right, active & fixed, self.get(FacesRight));
        self.slot.clear(Invincible, self.due(active & self.get(Invincible), &self.slot.invincible_until));
        self.slot.clear(Provoked, active & !self.get(Stunned) & !self.get(BlockStunned));
    }

    #[inline(always)]
    pub(super) fn recover(self, active: LaneSet) {
        use Mark::*;
        let me = self.slot;
        if self.get(Guarded) | self.get(Afflicted) | self.get(Magical) | self.get(Overcharged) == 0 {
            return;
        }
        let in_a_second = self.lanes.int(self.now() + TICKS_PER_SECOND);
        let due = self.due(active & self.get(Guarded), &me.guard_at);
        for at in sparse_vectors(self.lanes, due) {
            let straining = at.mask(self.get(Blocking)) & block::uses_gauge(me.block_state.get(at));
            let points = recovery::guard(me.guard.get(at), me.max_guard.get(at), me.guard_rate.get(at), straining);
            me.guard.put(at, at.mask(due), points);
            me.guard_at.put(at, at.mask(due), in_a_second);
        }
        for entity in self.each(active & self.get(Afflicted)) {
            entity.suffer_afflictions();
        }
        let due = self.due(active & self.get(Magical) & !self.get(Charging), &me.mp_at);
        for at in sparse_vectors(self.lanes, due) {
            let drift = Drift {
                max: me.max_mp.get(at),
                rate: me.mp_rate.get(at),
                gain_below: me.mp_gain_below.get(at),
                drop_above: me.mp_drop_above.get(at),
                drop_rate: me.mp_drop_rate.get(at),
            };
            me.mp.put(at, at.mask(due), recovery::mp(me.mp.get(at), drift));
            me.mp_at.put(at, at.mask(due), in_a_second);
            // A command that a player could not pay for may now go through.
            me.wake_at.put(at, at.mask(due & self.get(Player)), self.lanes.int(0));
        }
        for entity in self.each(active & self.get(Overcharged)) {
            entity.set_mp(entity.mp().min(entity.max_mp()));
        }
        me.clear(Overcharged, active);
    }
}
