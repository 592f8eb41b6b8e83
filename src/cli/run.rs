//! `guardbreak run`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;

use super::flags::{Contest, Fights, Format, Game, Output, count};
use super::long::LongRun;
use super::print::{self, interval, mark, paragraph};
use super::{Failure, course, design, mechanisms};
use crate::Error;
use crate::kernels::model::TICKS_PER_SECOND;
use crate::output::terminal::{Grid, WIDTH, bar, clipped, grouped, percent};
use crate::roster::{Grade, Level};
use crate::scenario::{EFFECT_KINDS, EXAMPLES, Plan, SweptPath};
use crate::sim::Totals;
use crate::study::{Results, by_evenness, share_of, win_rate};

/// A longer sweep shows only its most even points.
const POINTS_SHOWN: usize = 50;
const MOST_EVEN_SHOWN: usize = 20;
const MOVES_SHOWN: usize = 4;

const INVITATION: &str = "
That was Tollgate, a small game built into the program. To ask about your own:
    guardbreak init --as xlsx    # a spreadsheet to fill in, for any game
    guardbreak matrix mymod      # that, an OpenBOR mod or a rules.ini
    guardbreak run --source mymod --team Hero --team \"2*Thug\" --sweep \"Thug.health=40..120:10\"";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario file. Flags override it, or stand in for it
    #[arg(conflicts_with = "example")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    contest: Contest,
    /// The most effects of a kind that should be alive at once, as in particles=200,total=500
    #[arg(long, value_name = "KIND=N", value_delimiter = ',', value_parser = limit)]
    budget: Vec<(&'static str, u32)>,
    #[command(flatten)]
    designs: design::Designs,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    long: LongRun,
    #[command(flatten)]
    output: Output,
}

fn limit(text: &str) -> crate::Result<(&'static str, u32)> {
    let parts = text.split_once('=').and_then(|(kind, most)| Some((kind, count(most.trim()).ok()?.try_into().ok()?)));
    let (kind, most) = parts.ok_or_else(|| {
        Error::new(format!("write KIND=N, with a whole number from 0 to {}", u32::MAX)).help("for example, total=500")
    })?;
    let known = EFFECT_KINDS.into_iter().find(|known| known.eq_ignore_ascii_case(kind.trim()));
    Ok((known.ok_or_else(|| Error::unknown("kind of effect", kind, EFFECT_KINDS))?, most))
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { scenario: file, mut game, contest, budget, designs, fights, long, output } = args;
    let file = super::game::unless_game(file, &mut game.sources);
    let first_try = file.is_none() && game.example.is_none() && game.sources.is_empty() && contest.teams.is_empty();
    if first_try {
        game.example = Some(EXAMPLES[0].name.to_owned());
    }
    let mut scenario = game.scenario(file.as_deref())?;
    contest.overlay(&mut scenario, fights);
    designs.overlay(&mut scenario)?;
    long.overlay(&mut scenario);
    scenario.budget.extend(budget);
    if crate::study::is_flight_study(&scenario) {
        if !scenario.budget.is_empty() {
            return Err(Error::new("a budget for effects needs a fight").help("give --team twice").into());
        }
        if long.is_asked_for() || scenario.precision.is_some() {
            return Err(Error::new("a precision, a shard and --resume need a fight").help("give --team twice").into());
        }
        return super::flight::main(&scenario, &output, out);
    }
    file.as_ref().map_or_else(|| super::game::require_teams(&scenario), |_| Ok(()))?;
    let mut results =
        output.play(output.format == Format::Table, |options| crate::run(&scenario, &long.options(options)))?;
    if game.example.is_some() && game.sources.is_empty() && output.format == Format::Table {
        // An example is played in no other engine, so how ours differs would only bury the answer.
        results.notes.retain(|note| note.level > Level::Info);
    }
    let answer = results.answer();
    print::answer(&answer, output.format, out, |out| {
        table(&results, out)?;
        answer.findings.iter().try_for_each(|finding| paragraph(finding, out))?;
        print::footer(&results, output.folder(), out)?;
        if first_try { writeln!(out, "{INVITATION}") } else { Ok(()) }
    })?;
    print::ending(&results, &output, out)
}

fn table(results: &Results, out: &mut dyn Write) -> io::Result<()> {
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
        sweep(results, out)?;
        let values =
            plan.swept().iter().map(|path| format!("{}={}", path.target.name(), value(path, results.closest.point)));
        paragraph(&format!("At {}:", values.collect::<Vec<_>>().join(", ")), out)?;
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
fn figure(plan: &Plan, share: f64) -> String {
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

fn value(path: &SweptPath, point: u64) -> String {
    let chance = path.block_chance(point).map(|chance| format!(" (1 in {})", chance.recip()));
    format!("{}{}", path.given(point), chance.unwrap_or_default())
}

fn sweep(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut shown: Vec<_> = (0..).zip(&results.totals).filter(|(_, totals)| totals.fights > 0).collect();
    if shown.len() > POINTS_SHOWN {
        shown.sort_by(|a, b| by_evenness(a.1, b.1));
        shown.truncate(MOST_EVEN_SHOWN);
        shown.sort_by_key(|(point, _)| *point);
        writeln!(out, "These are the {MOST_EVEN_SHOWN} most even points; --format csv has them all.")?;
    }
    let room = WIDTH.saturating_sub(points(results, &shown, 0).width() + 2);
    let mut grid = points(results, &shown, if room < 5 { 0 } else { room.min(30) });
    // Where the swept values leave no room, the length goes first, and then what the other columns imply.
    for column in [LENGTH_COLUMN, SECOND_TEAM_COLUMN] {
        if grid.width() > WIDTH {
            grid.hide(results.plan.swept().len() + column);
        }
    }
    // The line that follows the table has every value of the most even point.
    for column in (1..results.plan.swept().len()).rev() {
        if grid.width() > WIDTH {
            grid.hide(column);
        }
    }
    writeln!(out, "\n{grid}")
}

/// Places among the columns that follow the swept values in [`points`].
const SECOND_TEAM_COLUMN: usize = 3;
const LENGTH_COLUMN: usize = 6;

fn points(results: &Results, shown: &[(u64, &Totals)], bar_width: usize) -> Grid {
    let (plan, all) = (&results.plan, results.overall());
    let paths = plan.swept().iter().map(|path| {
        let name = path.target.name();
        let (owner, number) = name.split_once('.').unwrap_or(("", &name));
        [clipped(owner, 14), clipped(number, 20)]
    });
    let [first, second] = [0, 1].map(|team| clipped(&plan.lineups()[team].name, 12));
    let undecided = |name, count| ["", if count > 0 { name } else { "" }];
    let budgeted = !plan.scenario().budget.is_empty();
    let rest = [
        ["<", ""],
        [&first, "wins"],
        ["", "95% interval"],
        [&second, "wins"],
        undecided("draws", all.draws),
        undecided("time-outs", all.timeouts),
        ["mean", "length"],
        if budgeted { ["over", "budget"] } else { ["", ""] },
        ["<", ""],
    ];
    let (upper, lower): (Vec<_>, Vec<_>) =
        paths.chain(rest.map(|it| it.map(str::to_owned))).map(<(_, _)>::from).unzip();
    let mut grid = Grid::new(upper);
    grid.row(lower);
    for &(point, totals) in shown {
        let [Some(first), Some(second)] = [0, 1].map(|team| win_rate(totals, team)) else { continue };
        let share = |count, anywhere| if anywhere > 0 { percent(totals.mean(count)) } else { String::new() };
        let cells = [
            bar(first.value, bar_width),
            figure(plan, first.value),
            interval(first),
            figure(plan, second.value),
            share(totals.draws, all.draws),
            share(totals.timeouts, all.timeouts),
            length(totals),
            share(totals.over_budget, budgeted.into()),
            if point == results.closest.point { "<" } else { "" }.to_owned(),
        ];
        grid.row(plan.swept().iter().map(|path| value(path, point)).chain(cells));
    }
    grid
}

fn length(totals: &Totals) -> String {
    format!("{:.1} s", totals.mean(totals.ticks) / f64::from(TICKS_PER_SECOND))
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
