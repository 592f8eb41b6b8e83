//! A trace's tables.

use super::recording::{Pose, Recording};
use crate::kernels::model::Ticks;
use crate::kernels::{BlowRecord, Move};
use crate::output::{Columns, Table, result_name};

/// Nine significant digits, which is enough to give a 32-bit float back exactly.
fn pixels(value: f32) -> f64 {
    format!("{:.8e}", value + 0.0).parse().unwrap_or(f64::NAN)
}

pub(super) fn timeline(recording: &Recording) -> Table {
    type Row = (Ticks, u32, Option<Pose>);
    let axis = |axis: usize| move |row: &Row| row.2.map(|pose| pixels(pose.position[axis]));
    let gauge = |gauge: usize| move |row: &Row| row.2.map(|pose| pose.gauges[gauge]);
    let animation = |pose: Pose| recording.roster.anim_name(pose.model, pose.anim);
    Columns::of(&recording.changes)
        .add("tick", "ticks", "The tick at whose end this held", |row| row.0)
        .add("entity", "", "Who", |row| recording.names[row.1 as usize].as_str())
        .add("x", "pixels", "Along the stage", axis(0))
        .add("y", "pixels", "Height", axis(1))
        .add("z", "pixels", "Depth", axis(2))
        .add("facing", "", "left or right", |row| row.2.map(|pose| if pose.right { "right" } else { "left" }))
        .add("animation", "", "Its name, or removed", |row| row.2.map_or("removed".to_owned(), animation))
        .add("frame", "", "Counts from 0", |row| row.2.map(|pose| i32::from(pose.frame)))
        .add("hp", "points", "Health, which may be below 0", gauge(0))
        .add("mp", "points", "MP", gauge(1))
        .add("guard", "points", "The guard gauge", gauge(2))
        .finish()
}

pub(super) fn blows(recording: &Recording) -> Table {
    let (roster, name) = (recording.roster, |serial: u32| recording.names.get(serial as usize).map(String::as_str));
    let by = |row: &BlowRecord| recording.matchup.made(row.event.by);
    Columns::of(&recording.blows)
        .add("tick", "ticks", "When", |row| row.event.tick)
        .add("attacker", "", "Who or what dealt it", |row| row.attacker.and_then(name))
        .add("move", "", "The move that it came from", |row| roster.anim_name(by(row).model, by(row).anim))
        .add("target", "", "Whom it reached", |row| name(row.target))
        .add("result", "", "What became of it", |row| result_name(row.event.result))
        .add("damage", "points", "Health lost, without overkill", |row| row.event.damage)
        .add("hp", "points", "The target's health afterwards", |row| row.event.health_after)
        .add("flash", "", "The flash's model", |row| row.event.flash.map(|it| roster.effect_name(it.effect)))
        .add("flash_x", "pixels", "The contact point along the stage", |row| row.event.flash.map(|it| it.x))
        .add("flash_y", "pixels", "The contact point's height", |row| row.event.flash.map(|it| it.y))
        .add("flash_z", "pixels", "The flash's depth", |row| row.event.flash.map(|it| pixels(it.z)))
        .add("flash_layer", "", "Its drawing layer", |row| row.event.flash.map(|it| it.layer))
        .add("z_source", "", "The summed Z sources", |row| row.event.flash.map(|it| it.sources.z_source))
        .add("layer_source", "", "The summed layer sources", |row| row.event.flash.map(|it| it.sources.layer_source))
        .add("layer_adjust", "", "The summed adjustments", |row| row.event.flash.map(|it| it.sources.layer_adjust))
        .add("sound", "", "The sound's file", |row| row.event.sound.map(|sound| roster.effect_name(sound)))
        .finish()
}

pub(super) fn locks(recording: &Recording) -> Table {
    let name = |by: Move| recording.roster.anim_name(by.model, by.anim);
    Columns::of(&recording.locks)
        .add("tick", "ticks", "When it lost control", |(_, lock)| lock.from)
        .add("entity", "", "Who", |(member, _)| recording.names[recording.members[member] as usize].as_str())
        .add("ticks", "ticks", "How long it could not act", |(_, lock)| lock.ticks())
        .add("blows", "count", "Blows that it took meanwhile", |(_, lock)| u64::from(lock.blows))
        .add("damage", "points", "Health that it lost meanwhile", |(_, lock)| lock.damage)
        .add("move", "", "The move that dealt most of those blows", |(_, lock)| lock.main_move().map(name))
        .add("end", "", "freed, died, or never if the trace ends first", |(_, lock)| match lock {
            _ if lock.escaped => "freed",
            _ if lock.fatal => "died",
            _ => "never",
        })
        .finish()
}
