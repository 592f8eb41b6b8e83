//! The enemies within a move's range, in a battle.

use super::Field;
use crate::buffers::Mark;
use crate::entity::Entity;
use crate::lanes::Portable;
use crate::model::Range;

impl Entity<'_, '_> {
    /// Goes through the enemies within a range until one is `enough`, and says whether one was. One may come twice. They
    /// must have been within 8 pixels of it at the last logic frame.
    #[inline(always)]
    fn any_in_range(&self, field: &Field, range: &Range, mut enough: impl FnMut(Self) -> bool) -> bool {
        let around = |at: f32, [a, b]: [f32; 2]| [at + a.min(b) - 8.0, at + a.max(b) + 8.0];
        let x = around(self.x(), range.x.map(|end| end as f32 * self.ahead()));
        let z = around(self.z(), range.z.map(|end| end as f32));
        let team = usize::from(self.is(Mark::SecondTeam));
        let fits = |other: &Self| !self.same_as(other) && self.wants(other) && self.in_range(other, range);
        // Its own target is the likeliest.
        let inside = |[along, across]: [f32; 2]| (x[0]..=x[1]).contains(&along) && (z[0]..=z[1]).contains(&across);
        if self.focus().filter(|it| fits(it) && it.is(Mark::Mapped) && inside(it.mapped())).is_some_and(&mut enough) {
            return true;
        }
        [1 - team, team].into_iter().take(1 + usize::from(self.hunts_friends())).any(|grid| {
            let enough = |place| self.block.at(place).filter(fits).is_some_and(&mut enough);
            field.grids.borrow()[grid].any_within(Portable, x, z, enough)
        })
    }

    /// Whether any enemy is within a range.
    #[inline(never)]
    pub fn has_in_range(&self, field: &Field, range: &Range) -> bool {
        self.any_in_range(field, range, |other| other.is(Mark::Present))
    }

    /// The nearest enemy within a range.
    #[inline(never)]
    pub fn nearest_in_range(&self, field: &Field, range: &Range) -> Option<Self> {
        let mut best = None::<(f32, u32)>;
        self.any_in_range(field, range, |other| {
            let key = (self.distance_to(&other), other.place());
            best = best.filter(|best| *best < key).or(Some(key));
            false
        });
        self.follow(best.map(|(_, place)| place))
    }
}
