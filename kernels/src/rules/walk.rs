//! How the computer fighter heads for its goal.

use crate::lanes::{Float, Int, Lanes, Mask};

/// A fighter's heading for one think.
pub struct Heading<L: Lanes> {
    /// X velocity; 0 if that axis is reached.
    pub vx: Float<L>,
    /// Z velocity, likewise.
    pub vz: Float<L>,
    /// It is at the goal's x.
    pub reached_x: Mask<L>,
    /// It is at the goal's z.
    pub reached_z: Mask<L>,
    /// It has just come to the goal, and was not there already.
    pub arrived: Mask<L>,
    /// It has no velocity.
    pub stands: Mask<L>,
}

/// Aims at a goal `dx` and `dz` away. Depth is walked at half speed. A `straight` runner keeps its depth.
#[inline(always)]
pub fn aim<L: Lanes>(dx: Float<L>, dz: Float<L>, speed: Float<L>, straight: Mask<L>) -> Heading<L> {
    let (along, across) = (dx.abs(), dz.abs() * 2.0);
    let longer = along.max(across);
    let longer = longer.replace(longer.eq(0.0), 1.0);
    let vx = speed * dx / longer;
    let vz = (speed * dz / longer).replace(straight, 0.0);
    let reached_x = along.lt(vx.abs().max(1.0));
    let reached_z = dz.abs().lt(vz.abs().max(1.0)) | straight;
    let arrived = reached_x & reached_z & !(vx.eq(0.0) & vz.eq(0.0));
    let (vx, vz) = (vx.replace(reached_x, 0.0), vz.replace(reached_z, 0.0));
    Heading { vx, vz, reached_x, reached_z, arrived, stands: vx.eq(0.0) & vz.eq(0.0) }
}

/// The ticks that the walk will take, judged on the faster axis.
#[inline(always)]
pub fn ticks_left<L: Lanes>(dx: Float<L>, dz: Float<L>, heading: &Heading<L>) -> Int<L> {
    let on_x = heading.vx.abs().gt(heading.vz.abs());
    let ticks = (dz.replace(on_x, dx) / heading.vz.replace(on_x, heading.vx)).abs() * 2.0;
    ticks.min(crate::MAX_TICKS as f32).trunc()
}

/// Whether a target `dx` and `dz` away lies at a slope above 1/2, which calls for `up` or `down`.
#[inline(always)]
pub fn steep<L: Lanes>(dx: Float<L>, dz: Float<L>) -> Mask<L> {
    (dz.abs() * 2.0).gt(dx.abs())
}
