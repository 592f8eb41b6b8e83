//! Attack boxes against body boxes.

use super::Pass;
use crate::MAX_ENTITIES;
use crate::buffers::{LaneSet, Mark, Slot, vectors};
use crate::entity::{Contact, Entity};
use crate::lanes::{Lanes, MAX_WIDTH, One, Record};
use crate::rules::blow::Blow;

/// Packing blows into a vector pays only when there are this many.
const DENSE: u32 = 8;

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub(crate) fn strike(self, active: LaneSet) {
        use Mark::*;
        let limp = self.get(Falling) & !self.get(Blasted) | self.get(Down) & !self.get(Falling);
        let striking = active & self.get(Striking) & !limp;
        // Boxes on adjacent ticks are one blow, which reaches a target once.
        let starting = striking & !self.get(Swinging);
        self.slot.put(Swinging, active, striking);
        if striking == 0 {
            return;
        }
        for entity in self.each(starting) {
            entity.set_attack_id(entity.tick().wrapping_mul(MAX_ENTITIES as i32) | self.slot.index as i32);
        }
        let (mut searching, mut touched) = (striking, 0);
        for other in self.others() {
            let foes = self.get(SecondTeam) ^ other.get(SecondTeam);
            let in_danger = foes | self.get(Reckless) | self.get(Blasted) | !(other.get(IsFighter) | other.get(IsNpc));
            let vulnerable = other.get(Exposed) & !other.get(Dead) & !other.get(Invincible);
            let near = self.touching(searching & in_danger & vulnerable, other);
            if near != 0 {
                let (connected, moved_on) = match L::WIDTH > 1 && near.count_ones() >= DENSE {
                    true => self.connect(near, other),
                    false => Pass::new(One, self.block, self.slot).connect_few(near, other),
                };
                touched |= connected;
                searching &= !moved_on;
            }
        }
        for entity in self.each(touched & self.get(Swift)) {
            entity.after_touching();
        }
    }

    /// The lanes in which the boxes overlap, and `other` is not immune and was not the last to feel this blow.
    #[inline(always)]
    fn touching(self, set: LaneSet, other: &Slot) -> LaneSet {
        let (me, mut touching) = (self.slot, 0);
        for at in vectors(self.lanes, set) {
            let overlap =
                me.strike.extent(at).placed(me.stance(at)).overlaps(other.body.extent(at).placed(other.stance(at)));
            let open = other.immune_until.get(at).lt(self.now) & other.last_attack_id.get(at).ne(me.attack_id.get(at));
            touching |= at.set(overlap & open);
        }
        touching & set
    }

    #[inline(never)]
    fn connect_few(self, near: LaneSet, other: &'b Slot<'t>) -> (LaneSet, LaneSet) {
        self.connect(near, other)
    }

    /// Judges the blows a vector at a time, and carries them out. Gives the lanes in which one connected, and those
    /// in which it changed the attacker's animation, which ends its search.
    #[inline(always)]
    fn connect(self, near: LaneSet, other: &'b Slot<'t>) -> (LaneSet, LaneSet) {
        let mut contacts = self.each(near).filter_map(|me| me.contact_with(&Entity { slot: other, ..me }));
        let (mut connected, mut moved_on) = (0, 0);
        while let Some(first) = contacts.next() {
            let mut queue: [Option<(Contact, Blow<One>)>; MAX_WIDTH] = [const { None }; MAX_WIDTH];
            let padding = first.blow();
            queue[0] = Some((first, padding));
            for (place, contact) in queue[1..L::WIDTH].iter_mut().zip(&mut contacts) {
                *place = Some((contact, contact.blow()));
            }
            let verdicts = Blow::pack(self.lanes, |lane| queue[lane].as_ref().map_or(padding, |it| it.1)).judge();
            for (lane, (contact, blow)) in queue[..L::WIDTH].iter().flatten().enumerate() {
                let (attacker, animation) = (contact.attacker, contact.attacker.animation());
                contact.apply(blow, &verdicts.lane(lane));
                connected |= attacker.bit();
                moved_on |= LaneSet::from(!attacker.shows(animation)) << attacker.lane;
            }
        }
        (connected, moved_on)
    }
}
