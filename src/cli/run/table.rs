//! The terminal's form of a run.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::{course, design, mechanisms, sweep};
use crate::cli::print::{self, interval, mark, paragraph};

use crate::output::terminal::{Grid, bar, clipped, grouped, percent};
use crate::roster::Grade;
use crate::scenario::{Plan, SweptPath};
use crate::sim::Totals;
use crate::study::wording::duration;
use crate::study::{Results, share_of};

const MOVES_SHOWN: usize = 4;

pub(super) fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let plan = &results.plan;
    if let Some(question) = &plan.scenario().question {
        paragraph(question, out)?;
        writeln!(out)?;
    }
    paragraph(&format!("{} against {}", describe(plan, 0), describe(plan, 1)), out)?;
    paragraph(&print::settings(results, "point"), out)?;
    if plan.swept().is_empty() {
        writeln!(out, "\n{}", outcomes(results))?;
    } else {
        design::print(results, out)?;
        sweep::print(results, out)?;
    }
    writeln!(out, "{}", tallies(results))?;
    course::print(results, out)?;
    mechanisms::print(results, out)?;
    let mut grades: Vec<_> = plan.lineups().iter().map(|team| team.coverage).collect();
    if !results.closest.moves.is_empty() {
        write!(out, "{}", moves(results, &mut grades))?;
    }
    print::legend(grades.into_iter(), out)?;
    writeln!(out)
}

/// A team's members. Health that a sweep changes is left out.
fn describe(plan: &Plan, team: usize) -> String {
    let extremes = plan.swept().iter().flat_map(SweptPath::extremes);
    let ends: Vec<_> = [0].into_iter().chain(extremes).filter_map(|point| plan.point(point).ok()).collect();
    let mut index = 0;
    let members = plan.scenario().teams[team].members.iter().map(|member| {
        let healths = Vec::from_iter(ends.iter().map(|(roster, setup)| {
            let fighter = setup.teams[team][index];
            fighter.health.unwrap_or(roster.model(fighter.model).health)
        }));
        index += member.count as usize;
        let health = healths.first().filter(|first| healths.iter().all(|it| it == *first));
        let health = health.map(|health| format!("{health} health"));
        let weapon = (member.weapon > 0).then(|| format!("weapon {}", member.weapon));
        let details: Vec<_> = [health, weapon, member.control.map(|it| it.to_string())].into_iter().flatten().collect();
        let count = if member.count > 1 { format!("{} x ", grouped(member.count.into())) } else { String::new() };
        format!("{count}{} ({})", member.model, details.join(", "))
    });
    members.collect::<Vec<_>>().join(" + ")
}

/// The figure of a share of all fights, marked by what it rests on.
pub(super) fn figure(plan: &Plan, share: f64) -> String {
    percent(share) + mark(plan.coverage_at(0))
}

fn outcomes(results: &Results) -> Grid {
    let (plan, totals) = (&results.plan, &results.closest.totals);
    let wins =
        [0, 1].map(|team| (format!("{} wins", clipped(&plan.lineups()[team].name, 26)), totals.teams[team].wins));
    let limit = plan.scenario().time_limit;
    let undecided = [("draw".to_owned(), totals.draws), (format!("time-out at {limit} s"), totals.timeouts)];
    let mut grid = Grid::new(["<outcome", "<", "share", "95% interval"]);
    for (outcome, count) in wins.into_iter().chain(undecided.into_iter().filter(|(_, count)| *count > 0)) {
        if let Some(share) = share_of(totals, count) {
            grid.row([outcome, bar(share.value, 36), figure(plan, share.value), interval(share)]);
        }
    }
    grid
}

pub(super) fn length(totals: &Totals) -> String {
    duration(totals.mean(totals.ticks), 1)
}

fn tallies(results: &Results) -> Grid {
    let totals = &results.closest.totals;
    let heading = format!("<in a mean fight of {}", length(totals));
    let mut grid =
        Grid::new([&heading, "damage", "hits", "knockdowns", "grabs", "blocks", "broke guards", "health left"]);
    for (lineup, team) in results.plan.lineups().iter().zip(&totals.teams) {
        let counts = [team.hits, team.knockdowns, team.grabs, team.blocks, team.guardbreaks];
        let [damage, health] = [team.damage, team.health_left].map(|sum| print::mean(totals.mean(sum), 1));
        let counts = counts.map(|sum| print::mean(totals.mean(sum), 2));
        grid.row([print::team(lineup, 25), damage].into_iter().chain(counts).chain([health]));
    }
    grid
}

/// Each team's most damaging moves. Their grades are added to `grades`.
fn moves(results: &Results, grades: &mut Vec<Grade>) -> Grid {
    let (roster, totals) = (results.plan.roster(), &results.closest.totals);
    let mut grid = Grid::new(["<top moves", "damage", "<", "uses", "hits", "blocked", "broke guards", "kills"]);
    let most = results.closest.moves.values().map(|sums| sums.damage).max().unwrap_or(0).max(1);
    for team in [0, 1] {
        let mut moves: Vec<_> = results.closest.moves.iter().filter(|(key, _)| key.team == team).collect();
        moves.sort_by_key(|(_, sums)| Reverse((sums.damage, sums.blocks, sums.uses)));
        for (key, sums) in moves.into_iter().take(MOVES_SHOWN) {
            let grade = roster.move_coverage(key.model, key.anim).grade;
            let lineups = results.plan.lineups();
            let shared = lineups.iter().all(|lineup| lineup.models.contains(&key.model));
            let owner = if shared {
                format!("{} #{}", roster.name(key.model), team + 1)
            } else {
                roster.name(key.model).into()
            };
            let name = format!(
                "{} {}{}",
                clipped(&owner, 16),
                clipped(&roster.anim_name(key.model, key.anim), 16),
                mark(grade)
            );
            let counts = [sums.uses, sums.hits, sums.blocks, sums.guardbreaks, sums.kills];
            let damage = [print::mean(totals.mean(sums.damage), 1), bar(sums.damage as f64 / most as f64, 10)];
            grid.row([name].into_iter().chain(damage).chain(counts.map(|sum| print::mean(totals.mean(sum), 2))));
            grades.push(grade);
        }
    }
    grid
}
