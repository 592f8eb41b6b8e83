//! Attack boxes against body boxes.

use super::Pass;
use crate::buffers::{LaneSet, Mark, Slot, sparse_vectors, vectors};
use crate::entity::{Contact, Entity};
use crate::lanes::{Lanes, One, Record, apart};
use crate::rules::blow::{Blow, Verdict};

/// Packing blows into a vector pays only when there are this many.
const DENSE: u32 = 8;

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    /// The lanes of a set whose attack boxes count.
    #[inline(always)]
    pub(crate) fn striking(self, set: LaneSet) -> LaneSet {
        use Mark::*;
        let limp = self.get(Falling) & !self.get(Blasted) | self.get(Down) & !self.get(Falling);
        set & self.get(Striking) & !limp
    }

    #[inline(always)]
    pub(crate) fn strike(self, active: LaneSet) {
        use Mark::*;
        let striking = self.striking(active);
        // Boxes on adjacent ticks are one blow, which reaches a target once.
        let starting = striking & !self.get(Swinging);
        self.slot.put(Swinging, active, striking);
        if striking == 0 {
            return;
        }
        for entity in self.each(starting) {
            entity.start_swing();
        }
        // A battle finds everyone's contacts at once.
        if self.block.field.is_some() {
            return;
        }
        let (mut searching, mut touched) = (striking, 0);
        for other in self.others() {
            let foes = self.get(SecondTeam) ^ other.get(SecondTeam);
            let in_danger = foes | self.get(Reckless) | self.get(Blasted) | !(other.get(IsFighter) | other.get(IsNpc));
            let vulnerable = other.get(Exposed) & !other.get(Dead) & !other.get(Invincible);
            let near = self.touching(searching & in_danger & vulnerable, other);
            if near != 0 {
                let (connected, moved_on) = match L::WIDTH > 1 && near.count_ones() >= DENSE {
                    true => apart!(self.lanes, self.connect_packed(near, other)),
                    false => apart!(self.lanes, self.connect_singly(near, other)),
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
        if set == 0 {
            return 0;
        }
        let (me, mut open, mut touching) = (self.slot, 0, 0);
        for at in vectors(self.lanes, set) {
            let fresh = other.last_attack_id.get(at).ne(me.attack_id.get(at));
            open |= at.set(other.immune_until.get(at).lt(self.now()) & fresh);
        }
        for at in sparse_vectors(self.lanes, open & set) {
            let (strike, body) =
                (me.strike.extent(at).placed(me.stance(at)), other.body.extent(at).placed(other.stance(at)));
            touching |= at.set(strike.overlaps(body));
        }
        touching & open & set
    }

    fn contacts(self, near: LaneSet, other: &'b Slot<'t>) -> impl Iterator<Item = Contact<'b, 't>> {
        self.each(near).filter_map(move |me| me.contact_with(&Entity { slot: other, ..me })?.with_luck())
    }

    #[inline(always)]
    fn connect_singly(self, near: LaneSet, other: &'b Slot<'t>) -> Connections {
        let mut so_far = (0, 0);
        // A contact is large, and an iterator would copy it.
        for me in self.each(near) {
            if let Some(contact) = &mut me.contact_with(&Entity { slot: other, ..me })
                && contact.try_luck()
            {
                let blow = contact.blow();
                so_far = connect(so_far, contact, &blow, &blow.judge());
            }
        }
        so_far
    }

    /// Judges the blows a vector at a time.
    #[inline(always)]
    fn connect_packed(self, near: LaneSet, other: &'b Slot<'t>) -> Connections {
        let queue: Vec<_> = self.contacts(near, other).map(|contact| (contact, contact.blow())).collect();
        let mut so_far = (0, 0);
        for blows in queue.chunks(L::WIDTH) {
            let verdicts = Blow::pack(self.lanes, blows.iter().map(|(_, blow)| blow)).judge();
            for (lane, (contact, blow)) in blows.iter().enumerate() {
                so_far = connect(so_far, contact, blow, &verdicts.lane(lane));
            }
        }
        so_far
    }
}

/// The lanes in which a blow connected, and those in which it changed the attacker's animation, which ends its search.
type Connections = (LaneSet, LaneSet);

#[inline(always)]
fn connect(
    (connected, moved_on): Connections,
    contact: &Contact,
    blow: &Blow<One>,
    verdict: &Verdict<One>,
) -> Connections {
    let (attacker, animation) = (contact.attacker, contact.attacker.animation());
    contact.apply(blow, verdict);
    (connected | attacker.bit(), moved_on | LaneSet::from(!attacker.shows(animation)) << attacker.lane)
}
