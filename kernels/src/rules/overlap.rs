//! Boxes that touch, and targets in range.

use crate::lanes::{Int, Lanes, Mask, One, record};
use crate::model::Area;

record! {
    /// The ends of a box on one axis. Both count.
    pub struct Span {
        /// The lesser end.
        least: Int,
        /// The greater end.
        most: Int,
    }
}

record! {
    /// A box, with y up.
    pub struct Extent {
        /// Along the stage.
        x: Span,
        /// Height.
        y: Span,
        /// Depth.
        z: Span,
    }
}

record! {
    /// Where an entity stands, in whole pixels, and which way it faces.
    pub struct Stance {
        /// Along the stage.
        x: Int,
        /// Height.
        y: Int,
        /// Depth.
        z: Int,
        /// It faces right.
        right: Mask,
    }
}

impl<L: Lanes> Span<L> {
    #[inline(always)]
    fn shifted(self, by: Int<L>) -> Self {
        Self { least: self.least + by, most: self.most + by }
    }

    #[inline(always)]
    pub(crate) fn misses(self, other: Self) -> Mask<L> {
        self.least.gt(other.most) | other.least.gt(self.most)
    }

    /// The middle of what two spans share.
    #[inline(always)]
    pub fn shared_middle(self, other: Self) -> Int<L> {
        (self.least.max(other.least) + self.most.min(other.most)).half()
    }

    /// Whether a distance is beyond either end.
    #[inline(always)]
    pub fn excludes(self, distance: Int<L>) -> Mask<L> {
        distance.outside(self.least, self.most)
    }
}

impl From<[i32; 2]> for Span<One> {
    fn from([least, most]: [i32; 2]) -> Self {
        Self { least: least.into(), most: most.into() }
    }
}

impl From<Area> for Extent<One> {
    fn from(area: Area) -> Self {
        Self {
            x: [area.x, area.x.wrapping_add(area.width)].into(),
            y: [area.y.wrapping_add(area.height).wrapping_neg(), area.y.wrapping_neg()].into(),
            z: [area.back.wrapping_neg(), area.front].into(),
        }
    }
}

impl<L: Lanes> Extent<L> {
    /// Takes a box from a frame, which faces right from the origin, to the stage.
    #[inline(always)]
    pub fn placed(self, stance: Stance<L>) -> Self {
        let x = Span {
            least: (-self.x.most).replace(stance.right, self.x.least),
            most: (-self.x.least).replace(stance.right, self.x.most),
        };
        Self { x: x.shifted(stance.x), y: self.y.shifted(stance.y), z: self.z.shifted(stance.z) }
    }

    /// Whether two boxes overlap. Touching counts.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> Mask<L> {
        !(self.x.misses(other.x) | self.y.misses(other.y) | self.z.misses(other.z))
    }

    /// Whether `target` stands within this range of `viewer`, with x measured ahead.
    #[inline(always)]
    pub fn reaches(self, viewer: Stance<L>, target: Stance<L>) -> Mask<L> {
        let ahead = (viewer.x - target.x).negate_if(viewer.right);
        !(self.x.excludes(ahead) | self.y.excludes(target.y - viewer.y) | self.z.excludes(target.z - viewer.z))
    }
}
