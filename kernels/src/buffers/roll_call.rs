//! Going through some of a fight's entities, in order.

use super::{Block, LANES, Mark, Ref};
use crate::entity::Entity;

/// Where to look.
pub(crate) enum Places {
    /// This place, and the same lane of each later slot.
    From(u32),
    Only(Ref),
    Listed(std::vec::IntoIter<u32>),
}

/// Gives those who are in some places and have arrived. It is written out because a chain of adapters is not inlined.
pub(crate) struct RollCall<'b, 't> {
    pub block: &'b Block<'t>,
    pub places: Places,
    pub except: Ref,
}

impl<'b, 't> Iterator for RollCall<'b, 't> {
    type Item = Entity<'b, 't>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let place = match &mut self.places {
                Places::From(next) => std::mem::replace(next, *next + LANES as u32),
                Places::Only(place) => place.take()?,
                Places::Listed(places) => places.next()?,
            };
            let entity = self.block.at(place)?;
            if entity.is(Mark::Present) && !entity.is(Mark::Waiting) && self.except != Some(place) {
                return Some(entity);
            }
        }
    }
}
