//! Frame data as an Arrow table.

use super::{FighterMoves, MoveData};
use crate::kernels::model::Payment;
use crate::kernels::rules::block::Refusal;
use crate::output::{Columns, Table};
use crate::roster::{Gap, Roster};

pub(super) fn table(roster: &Roster, fighters: &[FighterMoves]) -> Table {
    let rows: Vec<_> = fighters.iter().flat_map(|of| of.moves.iter().map(move |data| (of, data))).collect();
    let guard = |of: &FighterMoves| roster.model(of.defender).guard;
    let frames = |(of, it): &(&FighterMoves, &MoveData)| Some(it.in_frames(of.frame_rate?));
    Columns::of(&rows)
        .add("fighter", "", "Whose move it is", |(of, _)| roster.name(of.fighter))
        .add("move", "", "Its animation", |(of, it)| roster.anim_name(of.fighter, it.anim))
        .add("against", "", "The defender", |(of, _)| roster.name(of.defender))
        .add("startup", "ticks", "Before its first box, projectile or throw", |(_, it)| it.timing.startup)
        .add("active", "ticks", "From then to the end of its own last box", |(_, it)| it.timing.active)
        .add("recovery", "ticks", "From then until it can act", |(_, it)| it.timing.recovery)
        .add("total", "ticks", "From its start until it can act, on a miss", |(_, it)| it.timing.total)
        .add("damage", "health", "Health lost, with that on landing and over time", |(_, it)| Some(it.hit?.damage))
        .add("hits", "count", "Blows that connect", |(_, it)| Some(i64::from(it.hit?.hits)))
        .add("reach", "pixels", "The greatest distance at which it connects; below 0, behind", |(_, it)| it.hit?.reach)
        .add("distance", "pixels", "The distance at which it was measured", |(_, it)| Some(it.hit?.distance))
        .add("knockdown", "", "The defender falls", |(_, it)| Some(it.hit?.knocks_down))
        .add("cost", "points", "Its energycost", |(_, it)| it.cost.amount)
        .add("paid_in", "", "mp, health or either", |(_, it)| it.paid_in())
        .add("on_hit", "ticks", "How much sooner the attacker can act after a hit", |(_, it)| it.hit?.advantage)
        .add("on_block", "ticks", "The same after a block", |(_, it)| it.guarded?.advantage)
        .add("frame_rate", "", "Frames a second, if the game counts in frames", |(of, _)| of.frame_rate)
        .add("startup_frames", "frames", "startup, in those", |row| frames(row)?.timing.startup)
        .add("active_frames", "frames", "active, in those", |row| frames(row)?.timing.active)
        .add("recovery_frames", "frames", "recovery, in those", |row| frames(row)?.timing.recovery)
        .add("on_hit_frames", "frames", "on_hit, in those", |row| frames(row)?.on_hit)
        .add("on_block_frames", "frames", "on_block, in those", |row| frames(row)?.on_block)
        .add("block_rate", "share", "Plays whose first blow the defender blocks", |(_, it)| it.guarded?.rate)
        .add("block_trials", "count", "The plays behind block_rate", |(_, it)| Some(it.guarded?.trials as i64))
        .add("blockodds", "", "The defender's blockodds, a bit mask", |(of, _)| guard(of).odds)
        .add("blockodds_chance", "share", "The chance that this mask gives each decision", |(of, _)| guard(of).chance())
        .add("force", "", "The greatest raw damage of one blow", |(_, it)| it.hit?.force)
        .add("penetration", "", "The greatest penetration of one blow", |(_, it)| it.hit?.penetration)
        .add("guard_cost", "guard", "The sum of its blows' guard costs", |(_, it)| Some(it.hit?.guard_cost))
        .add("blocks", "count", "Blows that a ready guard blocks", |(_, it)| Some(i64::from(it.guarded?.blocks)))
        .add("gets_through", "", "Why a blow passes a ready guard", |(_, it)| it.gets_through())
        .add("chip", "health", "Health lost to blocked blows", |(_, it)| Some(it.guarded?.chip))
        .add("chip_mp", "mp", "MP lost to blocked blows", |(_, it)| Some(it.guarded?.chip_mp))
        .add("guard_lost", "guard", "Guard points lost to blocked blows", |(_, it)| Some(it.guarded?.guard_lost))
        .add("uses_to_empty", "count", "Blocked uses that empty a full gauge", |(_, it)| {
            it.guarded?.uses_to_empty.map(u64::cast_signed)
        })
        .add("shot_force", "", "A gun's raw damage; below 0 it heals", |(_, it)| Some(it.gun?.force))
        .add("shot_damage", "health", "What its first shot takes from the defender", |(_, it)| it.gun?.damage)
        .add("min_range", "cells", "The least distance at which it fires", |(_, it)| Some(it.gun?.range[0]))
        .add("max_range", "cells", "The greatest", |(_, it)| Some(it.gun?.range[1]))
        .add("burst", "count", "The shots in a burst", |(_, it)| Some(it.gun?.burst))
        .add("reload", "logic frames", "The mean wait between bursts", |(_, it)| it.gun?.reload)
        .add("flight", "logic frames", "From a shot at max_range to its damage", |(_, it)| it.gun?.flight)
        .add("shots_to_kill", "count", "The mean shots up to the one that kills", |(_, it)| it.gun?.shots_to_kill)
        .add("seconds_to_kill", "seconds", "From the first shot to the kill", |(_, it)| it.gun?.seconds_to_kill)
        .add("remarks", "", "What is unusual about it", |(_, it)| {
            it.remarks.iter().map(|remark| remark.word()).collect::<Vec<_>>().join(" ")
        })
        .add("coverage", "", "How much of it is simulated", |(_, it)| it.coverage.grade.to_string())
        .add("not_simulated", "", "The script or command that most lowers that", |(_, it)| {
            Some(it.gap()?.what.as_str())
        })
        .add("file", "", "That one's file", |(_, it)| Some(&*it.gap()?.place.file))
        .add("line", "", "Its line", |(_, it)| it.gap()?.place.line.map(i64::from))
        .finish()
}

impl MoveData {
    /// What pays its cost, if it has one: `mp`, `health` or `either`.
    pub fn paid_in(&self) -> Option<&'static str> {
        (self.cost.amount != 0).then_some(match self.cost.payment {
            Payment::MpThenHealth => "either",
            Payment::Mp => "mp",
            Payment::Health => "health",
        })
    }

    /// Why one of its blows passes a ready guard, in a word or two.
    pub fn gets_through(&self) -> Option<&'static str> {
        Some(match self.guarded?.refusal? {
            Refusal::Disabled => "disabled",
            Refusal::GuardDown | Refusal::Odds => "no guard",
            Refusal::GuardSpent => "guard spent",
            Refusal::FromBehind => "behind",
            Refusal::Penetration => "penetration",
            Refusal::Threshold => "threshold",
        })
    }

    /// What most lowers its grade: what deals damage before what does not, and its own before its model's.
    pub fn gap(&self) -> Option<&Gap> {
        self.coverage.reasons.iter().rev().max_by_key(|gap| (gap.anim.is_some(), gap.harm))
    }
}
