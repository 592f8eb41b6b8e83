//! What has no fixed shape in a [`World`], as tables.

use super::World;
use crate::kernels::{BlowRecord, MemberId, Snapshot};
use crate::output::{Columns, Table, result_name};

const FIGHT: &str = "The fight's place in the world, from 0";

impl World {
    /// A row for each entity of each fight, projectiles and the summoned too.
    pub fn entity_table(&self) -> Table {
        type Row = (usize, Snapshot);
        let rows: Vec<Row> = self.tables.with_dependent(|_, world| {
            (0..self.fights).flat_map(|fight| world.entities(fight).map(move |it| (fight, it.snapshot()))).collect()
        });
        let position = |axis: usize| move |row: &Row| f64::from(row.1.position[axis]);
        let velocity = |axis: usize| move |row: &Row| f64::from(row.1.velocity[axis]);
        Columns::of(&rows)
            .add("fight", "", FIGHT, |row| row.0 as u64)
            .add("entity", "", "Counts its fight's entities from 0, in order of spawning", |row| {
                i64::from(row.1.serial)
            })
            .add("member", "", "Its place among both teams' members, if it is one", |row| self.seat(row.1.member))
            .add("team", "", "The team that it fights for: 0 or 1", |row| i32::from(row.1.team))
            .add("model", "", "Its model, or its armed form", |row| self.roster.name(row.1.model))
            .add("x", "pixels", "Along the stage", position(0))
            .add("y", "pixels", "Height", position(1))
            .add("z", "pixels", "Depth", position(2))
            .add("vx", "pixels", "Velocity along the stage", velocity(0))
            .add("vy", "pixels", "Velocity upwards", velocity(1))
            .add("vz", "pixels", "Velocity in depth", velocity(2))
            .add("faces_right", "", "Whether it faces right", |row| row.1.right)
            .add("animation", "", "Its name", |row| self.roster.anim_name(row.1.model, row.1.anim))
            .add("frame", "", "Counts from 0", |row| i32::from(row.1.frame))
            .add("health", "health", "It may be below 0", |row| row.1.health)
            .finish()
    }

    /// A row for each of these blows, which [`Self::blows`] gave.
    pub fn blow_table(&self, blows: &[BlowRecord]) -> Table {
        let by = |row: &BlowRecord| self.tables.borrow_owner().made(row.event.by);
        Columns::of(blows)
            .add("fight", "", FIGHT, |row| row.fight as u64)
            .add("tick", "ticks", "When it connected", |row| row.event.tick)
            .add("attacker", "", "The member whose move it was", |row| self.seat(Some(by(row).member)))
            .add("move", "", "That move", |row| self.roster.anim_name(by(row).model, by(row).anim))
            .add("target", "", "The member that it reached, if it reached one", |row| self.seat(row.event.target))
            .add("result", "", "What became of it", |row| result_name(row.event.result))
            .add("damage", "health", "Health lost, without overkill", |row| row.event.damage)
            .add("health_after", "health", "The target's health afterwards", |row| row.event.health_after)
            .finish()
    }

    fn seat(&self, member: Option<MemberId>) -> Option<i32> {
        member.map(|id| self.seat_of(id) as i32)
    }
}
