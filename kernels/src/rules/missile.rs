//! A missile's flight. Distances are pixels, and speeds are pixels a tick.

use std::array::from_fn;

use crate::lanes::{Float, Lanes, Mask};
use crate::model::Flight;

/// A missile in each lane.
#[derive(Clone, Copy)]
pub struct Course<L: Lanes> {
    /// Where it is.
    pub position: [Float<L>; 3],
    /// The line that it flies along, as a unit vector.
    pub heading: [Float<L>; 3],
    /// Its speed along that line.
    pub speed: Float<L>,
    /// Its upward speed apart from that.
    pub lift: Float<L>,
}

/// What acts on it.
#[derive(Clone, Copy)]
pub struct Forces<L: Lanes> {
    /// Added to its speed each tick.
    pub acceleration: Float<L>,
    /// The least and the greatest speed.
    pub limits: [Float<L>; 2],
    /// Taken off its lift each tick.
    pub weight: Float<L>,
    /// It turns to `aim` each tick.
    pub homes: Mask<L>,
    /// Where its target's chest is.
    pub aim: [Float<L>; 3],
    /// How near counts as there.
    pub tolerance: Float<L>,
}

/// One tick: accelerate, clamp, then move. Also gives the lanes in which a homing missile arrives.
#[inline(always)]
pub fn fly<L: Lanes>(course: Course<L>, forces: Forces<L>) -> (Course<L>, Mask<L>) {
    let speed = (course.speed + forces.acceleration).max(forces.limits[0]).min(forces.limits[1]);
    let ([x, y, z], [aim_x, aim_y, aim_z], [along, up, across]) = (course.position, forces.aim, course.heading);
    let (dx, dy, dz) = (aim_x - x, aim_y - y, aim_z - z);
    let distance = (dx * dx + dy * dy + dz * dz).sqrt().max(1e-6);
    let along = along.replace(forces.homes, dx / distance);
    let up = up.replace(forces.homes, dy / distance);
    let across = across.replace(forces.homes, dz / distance);
    let step = speed.replace(forces.homes, speed.min(distance));
    // The mean of the lift over the tick, so that it follows the parabola exactly.
    let position = [x + along * step, y + up * step + (course.lift - forces.weight * 0.5), z + across * step];
    let arrives = forces.homes & distance.le(speed + forces.tolerance);
    (Course { position, heading: [along, up, across], speed, lift: course.lift - forces.weight }, arrives)
}

/// A missile's speed as it is released.
pub fn release_speed(flight: &Flight) -> f32 {
    flight.initial_speed.max(flight.min_speed).min(flight.top_speed)
}

/// A force with `DamageBonus`, which counts in ten-thousandths so that a whole result is not cut to the one below.
pub fn with_bonus(force: i32, flight: &Flight) -> i32 {
    let factor = ((1.0 + f64::from(flight.damage_bonus)) * 1e4).round();
    (f64::from(force) * factor / 1e4) as i32
}

/// How long it takes to cover a distance, or to stop short of it.
pub fn ticks_to_cover(distance: f32, flight: &Flight) -> f32 {
    let (speed, gain) = (release_speed(flight), flight.acceleration);
    let limit = if gain < 0.0 { flight.min_speed.max(0.0) } else { flight.top_speed };
    let ramp = if gain == 0.0 { f32::INFINITY } else { (limit * limit - speed * speed) / (2.0 * gain) };
    let on_ramp =
        2.0 * distance.min(ramp) / (speed + (speed * speed + 2.0 * gain * distance.min(ramp)).max(0.0).sqrt());
    let ticks = if distance > ramp && limit > 0.0 { on_ramp.max(0.0) + (distance - ramp) / limit } else { on_ramp };
    if ticks.is_finite() { ticks } else { 0.0 }
}

/// How far along the step from `from` to `to`, from 0 to 1, it first is inside a box.
pub fn entry(from: [f32; 3], to: [f32; 3], sides: [[f32; 2]; 3]) -> Option<f32> {
    let slabs: [_; 3] = from_fn(|axis| {
        let (start, step, [least, most]) = (from[axis], to[axis] - from[axis], sides[axis]);
        if step == 0.0 {
            return if (least..=most).contains(&start) { (0.0, 1.0) } else { (1.0, 0.0) };
        }
        let (a, b) = ((least - start) / step, (most - start) / step);
        (a.min(b), a.max(b))
    });
    let (enters, leaves) =
        slabs.iter().fold((0.0f32, 1.0f32), |(first, last), slab| (first.max(slab.0), last.min(slab.1)));
    (enters <= leaves).then_some(enters)
}
