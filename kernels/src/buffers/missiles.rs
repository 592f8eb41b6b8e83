//! The columns that only missiles need. A slot gets them when it first holds one.

use super::{At, Column};
use crate::lanes::{Float, Lanes};
use crate::model::Flight;
use crate::rules::missile;

/// In metres: when a missile is dropped, and how near counts as there.
const FARTHEST: f32 = 1000.0;
const TOLERANCE: f32 = 0.01;

#[derive(Default)]
pub(crate) struct MissileColumns {
    pub heading: [Column<f32>; 3],
    pub aim: [Column<f32>; 3],
    /// Where its last step began.
    pub from: [Column<f32>; 3],
    pub limits: [Column<f32>; 2],
    pub acceleration: Column<f32>,
    pub weight: Column<f32>,
    pub lift: Column<f32>,
    pub tolerance: Column<f32>,
    /// How much further it may fly.
    pub range_left: Column<f32>,
}

/// One vector of each of three columns.
#[inline(always)]
pub(crate) fn triple<L: Lanes>(columns: [&Column<f32>; 3], at: At<L>) -> [Float<L>; 3] {
    [columns[0].get(at), columns[1].get(at), columns[2].get(at)]
}

impl MissileColumns {
    /// Sends one off at a point `distance` away.
    pub fn write(&self, lane: usize, flight: &Flight, heading: [f32; 3], aim: [f32; 3], distance: f32) {
        let weight = if flight.simulated { flight.weight } else { 0.0 };
        let lift = weight * missile::ticks_to_cover(distance, flight) / 2.0;
        let singles = [flight.acceleration, weight, lift, flight.metre * TOLERANCE, flight.metre * FARTHEST];
        let values = [&heading[..], &aim, &aim, &[flight.min_speed, flight.top_speed], &singles];
        self.all().zip(values.into_iter().flatten()).for_each(|(column, value)| column.lane(lane).set(*value));
    }

    pub fn last_position(&self, lane: usize) -> [f32; 3] {
        self.from.each_ref().map(|column| column.lane(lane).get())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Column<f32>> {
        let singles = [&self.acceleration, &self.weight, &self.lift, &self.tolerance, &self.range_left];
        self.heading.iter().chain(&self.aim).chain(&self.from).chain(&self.limits).chain(singles)
    }
}
