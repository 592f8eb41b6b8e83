//! The tables that have a row for each fight, fighter or blow.

use std::sync::LazyLock;

use arrow_array::ArrayRef;

use super::keys::labels;
use super::{Columns, Names, Table};
use crate::kernels::{BlowResult, Ending, MemberId, Tally};
use crate::scenario::Plan;
use crate::sim::Rows;

static ENDINGS: LazyLock<ArrayRef> = LazyLock::new(|| labels(["win", "draw", "timeout"]));
pub(super) const NUMBER: &str = "The fight's number within its point, counting from 0";

/// A row for each fight. Team `a` is the point's first team, whichever side it started on.
pub(crate) fn fights(names: &mut Names, stints: &[Rows]) -> Table {
    let numbered =
        stints.iter().flat_map(|it| (it.first..).zip(&it.outcomes).map(|(fight, end)| (it.point, fight, end)));
    let rows: Vec<_> = numbered.collect();
    let plan = names.plan;
    Columns::of(&rows)
        .point(|row| row.0)
        .add("fight", "", NUMBER, |row| row.1)
        .swept(plan, |row| row.0)
        .team("first", "The team that started on the left and was spawned first", names, |row| {
            Some((row.0, plan.swapped(row.1).into()))
        })
        .team("winner", "The team that won, if one did", names, |row| match row.2.ending {
            Ending::Won(team) => Some((row.0, team)),
            _ => None,
        })
        .labels("ending", "win, draw or timeout", &ENDINGS, |row| match row.2.ending {
            Ending::Won(_) => Some(0),
            Ending::Draw => Some(1),
            Ending::TimeOut => Some(2),
            Ending::Overcrowded => None,
        })
        .add("ticks", "ticks", "The fight's length; a second has 200", |row| row.2.ticks)
        .tally("_a", |row| &row.2.teams[0])
        .tally("_b", |row| &row.2.teams[1])
        .finish()
}

/// A row for each fighter in each fight.
pub(crate) fn fighters(names: &mut Names, stints: &[Rows]) -> Table {
    let plan = names.plan;
    let mut rows = Vec::new();
    for stint in stints {
        let teams = (0..).zip(plan.teams_at(stint.point));
        let ids = teams.flat_map(|(team, it)| (0..it.members.len() as u16).map(move |index| MemberId { team, index }));
        for (fight, tallies) in (stint.first..).zip(stint.members.chunks(plan.fighters_at(stint.point))) {
            rows.extend(ids.clone().zip(tallies).map(|(id, tally)| (stint.point, fight, id, tally)));
        }
    }
    Columns::of(&rows)
        .point(|row| row.0)
        .add("fight", "", NUMBER, |row| row.1)
        .team("team", "The fighter's team", names, |row| Some((row.0, row.2.team)))
        .add("member", "", "Its place in the team, counting from 0", |row| i32::from(row.2.index))
        .add("fighter", "", "Its model", |row| model_name(plan, row.0, row.2))
        .tally("", |row| row.3)
        .finish()
}

/// A row for each blow.
pub(crate) fn events(names: &mut Names, stints: &[Rows]) -> Table {
    let rows: Vec<_> =
        stints.iter().flat_map(|it| it.events.iter().map(|event| (it.point, event, &event.blow))).collect();
    let (plan, roster) = (names.plan, names.plan.roster());
    Columns::of(&rows)
        .point(|row| row.0)
        .add("fight", "", NUMBER, |row| row.1.fight)
        .add("tick", "ticks", "When it connected", |row| row.2.tick)
        .team("team", "The attacker's team", names, |row| Some((row.0, row.1.by.member.team)))
        .add("member", "", "The attacker's place in its team", |row| i32::from(row.1.by.member.index))
        .add("fighter", "", "The attacker's model, or its armed form", |row| roster.name(row.1.by.model))
        .add("move", "", "The attacker's animation", |row| names.of_move(row.1.by.model, row.1.by.anim).0)
        .team("target_team", "Empty if the target was thrown or summoned", names, |row| {
            Some((row.0, row.2.target?.team))
        })
        .add("target_member", "", "The target's place in its team", |row| row.2.target.map(|id| i32::from(id.index)))
        .add("target", "", "The target's model", |row| row.2.target.map(|id| model_name(plan, row.0, id)))
        .add("result", "", "hit, knockdown, guardbreak, blocked, countered, landing or pulse", |row| {
            result_name(row.2.result)
        })
        .add("damage", "health", "Health lost, without overkill", |row| row.2.damage)
        .add("health_after", "health", "The target's health afterwards", |row| row.2.health_after)
        .add("killed", "", "Whether it killed the target", |row| row.2.killed)
        .add("flash", "", "The flash that was seen", |row| row.2.flash.map(|flash| roster.effect_name(flash.effect)))
        .add("sound", "", "The sound that was heard", |row| row.2.sound.map(|sound| roster.effect_name(sound)))
        .finish()
}

pub(crate) fn result_name(result: BlowResult) -> &'static str {
    match result {
        BlowResult::Hit => "hit",
        BlowResult::Knockdown => "knockdown",
        BlowResult::GuardBreak => "guardbreak",
        BlowResult::Blocked => "blocked",
        BlowResult::Countered => "countered",
        BlowResult::Landing => "landing",
        BlowResult::Pulse => "pulse",
    }
}

pub(super) fn model_name(plan: &Plan, point: u64, id: MemberId) -> &str {
    plan.roster().name(plan.teams_at(point)[usize::from(id.team)].members[usize::from(id.index)].model)
}

impl<Row> Columns<'_, Row> {
    fn tally(self, suffix: &str, tally: impl Fn(&Row) -> &Tally) -> Self {
        let name = |name: &str| format!("{name}{suffix}");
        let count = |count: u32| count.cast_signed();
        self.add(&name("health_left"), "health", "Health at the end; the dead have 0", |row| tally(row).health_left)
            .add(&name("hits"), "count", "Unblocked hits that the other side took", |row| count(tally(row).hits))
            .add(&name("blocks"), "count", "Blows that it blocked", |row| count(tally(row).blocks))
            .add(&name("knockdowns"), "count", "Launches and throws of the other side", |row| {
                count(tally(row).knockdowns)
            })
            .add(&name("damage"), "health", "Health that the other side lost, without overkill", |row| {
                tally(row).damage
            })
            .add(&name("grabs"), "count", "Grabs that it made", |row| count(tally(row).grabs))
            .add(&name("guardbreaks"), "count", "Guards of the other side that broke", |row| {
                count(tally(row).guardbreaks)
            })
    }
}
