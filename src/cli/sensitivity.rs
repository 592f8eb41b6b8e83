//! `guardbreak sensitivity`.

use std::io::{self, Write};

use super::Failure;
use super::flags::{Asked, Contest, Fights, Output, count};
use super::print::{self, interval, mark, paragraph};
use crate::Place;
use crate::output::terminal::{Grid, WIDTH, bar, clipped, counted, grouped, percent};
use crate::scenario::{Team, Vary};
use crate::study::{
    Estimate, Evidence, Influence, NumberKind, Ranking, Sensitivities, Sensitivity, SensitivityQuery, Variance,
    Yardstick,
};

const PAIRS_SHOWN: usize = 6;

#[derive(clap::Args)]
#[command(mut_arg("scenario", |it| it.required_unless_present_any(["sources", "example"])))]
pub(super) struct Args {
    #[command(flatten)]
    asked: Asked,
    /// Give it twice. Members joined by +, each [COUNT*]NAME[:HEALTH][@ai|masher|casual|expert]
    #[arg(long = "team", value_name = "SPEC")]
    teams: Vec<Team>,
    /// The figure to watch: the first team's win share, a fight's length, or the first team's lead in health
    #[arg(long, value_name = "win_share|length|lead", default_value = "win_share")]
    measure: Yardstick,
    /// Ranks only these numbers, as in Ralf,*.damage [default: all of the fighters, what they throw, and the game]
    #[arg(long, value_name = "PATHS", value_delimiter = ',')]
    only: Vec<String>,
    /// How far each number is moved down and up
    #[arg(long, value_name = "PERCENT", default_value_t = SensitivityQuery::default().step)]
    step: f64,
    /// How many leaders get all of --fights
    #[arg(long, value_name = "N", default_value_t = SensitivityQuery::default().top)]
    top: usize,
    /// Gives Sobol indices over these ranges, in place of a ranking. Repeat it for each number
    #[arg(long, value_name = "PATH=LOW..HIGH", conflicts_with_all = ["only", "step", "top"])]
    vary: Vec<Vary>,
    /// The base points of the Sobol indices, among which --fights is shared [default: 1024]
    #[arg(long, value_name = "N", value_parser = count, requires = "vary")]
    points: Option<u64>,
    /// In place of --fights: enough of them for each leader's interval to reach about this many points to each side
    #[arg(long, value_name = "POINTS", conflicts_with = "fights")]
    precision: Option<f64>,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    output: Output,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { mut asked, teams, measure, only, step, top, vary, points, precision, fights, output } = args;
    let mut scenario = asked.scenario()?;
    Contest::field(teams, &mut scenario);
    fights.overlay(&mut scenario, Vec::new());
    scenario.precision = precision.or(scenario.precision);
    asked.require_teams(&scenario)?;
    let query = SensitivityQuery { measure, only, step, top, vary, points };
    let result = output.play(|options| crate::sensitivity(&scenario, &query, options))?;
    Ok(print::answer(&result.answer(), output.format, out, |out| {
        match &result.found {
            Sensitivities::Ranking(ranking) => ranked(&result, ranking, out)?,
            Sensitivities::Variance(variance) => apportioned(&result, variance, out)?,
        }
        print::legend([result.plan.coverage_at(0)].into_iter(), out)?;
        print::speed(&result.run, output.folder(), out)?;
        writeln!(out)?;
        paragraph(&result.findings().join(" "), out)
    })?)
}

fn heading(result: &Sensitivity, how: &str, out: &mut dyn Write) -> io::Result<()> {
    let [first, second] = result.plan.teams_at(0).map(|team| print::team(team, 45));
    paragraph(&format!("{first} against {second}; seed {}, {}.", result.run.seed, result.run.rules), out)?;
    paragraph(how, out)
}

fn ranked(result: &Sensitivity, ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    let SensitivityQuery { measure, step, .. } = result.query;
    let (subject, now) = (result.subject(), ranking.base.map_or("unknown".to_owned(), |base| measure.level(base)));
    let how = format!(
        "The effect on {subject}, now {now}, of taking each number from {step}% down to {step}% up, in {}. The \
         leaders had {} each way. The intervals hold all together.",
        measure.change_unit(),
        counted(ranking.fights, "fight")
    );
    heading(result, &how, out)?;
    let leaders: Vec<_> = ranking.numbers.iter().filter(|it| it.leader).collect();
    for group in leaders.chunk_by(|a, b| a.kind.jumps() == b.kind.jumps()) {
        let fitting =
            (8..=36).rev().map(|room| leaders_grid(result, ranking, group, room)).find(|it| it.width() <= WIDTH);
        write!(out, "\n{}", fitting.unwrap_or_else(|| leaders_grid(result, ranking, group, 8)))?;
    }
    writeln!(out)?;
    if leaders.iter().any(|it| it.kind == NumberKind::Stepped) {
        writeln!(out, "* a whole number whose least change is well over {step}%")?;
    }
    if leaders.iter().any(|it| ranking.twins(it).next().is_some()) {
        writeln!(out, "+N so many other numbers give the very same fights; --format csv names them")?;
    }
    if leaders.iter().any(|it| it.evidence != Evidence::Clear) {
        writeln!(out, "A row with no bar has no clear effect from down to up.")?;
    }
    Ok(())
}

/// `room` is the most that a path may take.
fn leaders_grid(result: &Sensitivity, ranking: &Ranking, group: &[&Influence], room: usize) -> Grid {
    let (measure, grade) = (result.query.measure, mark(result.plan.coverage_at(0)));
    let title = if group[0].kind.jumps() { "<switches, zeros, masks" } else { "<number" };
    let mut grid = Grid::new([title, "<tried", "effect", "95% interval", "<", "<line"]);
    let largest = group.iter().filter_map(|it| it.effect).map(|it| it.value.abs()).fold(0.0, f64::max);
    for number in group {
        let stepped = if number.kind == NumberKind::Stepped { "*" } else { "" };
        let tried = format!("{} → {}{stepped}", number.value_text(0), number.value_text(2));
        let figures = number.effect.map_or(["no wins".to_owned(), String::new(), String::new()], |effect| {
            let [value, low, high] = [effect.value, effect.low, effect.high].map(|it| measure.change(it));
            let size = if effect.is_clear() { bar(effect.value.abs() / largest, 8) } else { String::new() };
            [value + grade, format!("{low} to {high:>5}"), size]
        });
        let twins = Some(ranking.twins(number).count()).filter(|it| *it > 0).map(|it| format!(" +{it}"));
        let names = [clipped(&number.path, room) + &twins.unwrap_or_default(), clipped(&tried, 20)];
        grid.row(names.into_iter().chain(figures).chain([line(number.place.as_ref())]));
    }
    grid
}

/// A file's name without its folder, and the line.
fn line(place: Option<&Place>) -> String {
    place.map_or_else(String::new, |Place { file, line }| {
        let name = clipped(file.rsplit(['/', '\\']).next().unwrap_or(file), 16);
        line.map_or(name.clone(), |line| format!("{name}:{line}"))
    })
}

fn apportioned(result: &Sensitivity, found: &Variance, out: &mut dyn Write) -> io::Result<()> {
    let vary = &result.query.vary;
    let how = format!(
        "The shares of the variance in {} that each number explains (Sobol indices), from {} base points in {} \
         variants of {}. The intervals of a column hold all together.",
        result.subject(),
        grouped(found.points),
        2 * vary.len() + 2,
        counted(found.fights, "fight")
    );
    heading(result, &how, out)?;
    let Some(indices) = &found.indices else { return writeln!(out) };
    let figures =
        |it: Estimate| [percent(it.as_share().value) + mark(result.plan.coverage_at(0)), interval(it.as_share())];
    let mut order = Vec::from_iter(0..vary.len());
    order.sort_by(|a, b| indices.total[*b].value.total_cmp(&indices.total[*a].value));
    let mut grid = Grid::new(["<number", "<over", "alone", "95% interval", "in all", "95% interval", "<line"]);
    for input in order {
        let names = [clipped(&vary[input].name(), 30), clipped(&vary[input].span.to_string(), 14)];
        let shares = [indices.first[input], indices.total[input]].into_iter().flat_map(figures);
        grid.row(names.into_iter().chain(shares).chain([line(found.places[input].as_ref())]));
    }
    if grid.width() > WIDTH {
        grid.hide(6);
    }
    writeln!(out, "\n{grid}")?;
    let mut pairs = indices.pairs.clone();
    pairs.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let mut grid = Grid::new(["<interaction of", "<with", "share", "95% interval"]);
    for (inputs, share) in pairs.iter().take(PAIRS_SHOWN) {
        grid.row(inputs.map(|input| clipped(&vary[input].name(), 34)).into_iter().chain(figures(*share)));
    }
    if pairs.is_empty() { Ok(()) } else { writeln!(out, "{grid}") }
}
