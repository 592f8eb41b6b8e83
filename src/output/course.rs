//! The table of how fights went over time.

use super::{Columns, Names, Table};
use crate::kernels::model::TICKS_PER_SECOND;
use crate::sim::PointResult;

/// A row for each point, team and bin of game time, after one for the start.
pub(crate) fn course(names: &mut Names, points: &[PointResult]) -> Table {
    let (plan, mut rows) = (names.plan, Vec::new());
    for result in points {
        let moments = result.moments(plan);
        rows.extend([0, 1].into_iter().flat_map(|team| moments.iter().map(move |it| (result.point, team, *it))));
    }
    Columns::of(&rows)
        .point(|row| row.0)
        .swept(plan, |row| row.0)
        .team("team", "The team that the row is about", names, |row| Some((row.0, row.1 as u8)))
        .add("seconds", "seconds", "Game time at the end of the bin", |row| row.2.tick / TICKS_PER_SECOND)
        .add("going", "share", "Fights that reached the bin", |row| row.2.going)
        .add("survivors", "per fight", "Its fighters that have neither died nor fled", |row| row.2.survivors[row.1])
        .add("damage", "health per fight", "Health that the other side has lost so far", |row| row.2.damage[row.1])
        .add("effects", "count", "Its effects alive at once, in a mean tick played in the bin", |row| {
            row.2.effects[row.1]
        })
        .add("coverage", "", "The worse coverage of the point's teams", |row| plan.coverage_at(row.0).to_string())
        .finish()
}
