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
    let longer = along.max(across).max(f32::MIN_POSITIVE);
    let (push_x, push_z) = (speed * dx, (speed * dz).replace(straight, 0.0));
    let (vx, vz) = (push_x / longer, push_z / longer);
    let reached_x = along.lt(vx.abs().max(1.0));
    let reached_z = dz.abs().lt(vz.abs().max(1.0)) | straight;
    let (reached, inert) = (reached_x & reached_z, (push_x.abs() + push_z.abs()).eq(0.0));
    Heading {
        vx: vx.replace(reached_x, 0.0),
        vz: vz.replace(reached_z, 0.0),
        reached_x,
        reached_z,
        arrived: reached & !inert,
        stands: reached | inert,
    }
}

/// The ticks that the walk will take, judged on the faster axis.
#[inline(always)]
pub fn ticks_left<L: Lanes>([dx, dz]: [Float<L>; 2], [vx, vz]: [Float<L>; 2]) -> Int<L> {
    let on_x = vx.abs().gt(vz.abs());
    ((dz.replace(on_x, dx) / vz.replace(on_x, vx)).abs() * 2.0).min(crate::MAX_TICKS as f32).trunc()
}

/// Whether a target `dx` and `dz` away lies at a slope above 1/2, which calls for `up` or `down`.
#[inline(always)]
pub fn steep<L: Lanes>(dx: Float<L>, dz: Float<L>) -> Mask<L> {
    (dz.abs() * 2.0).gt(dx.abs())
}
