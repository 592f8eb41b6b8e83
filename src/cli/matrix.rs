//! `guardbreak matrix`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::flags::{Contest, Fights, Game, Output, Recorded};
use super::print::{self, interval, mark, paragraph};
use crate::import::{Source, is_scenario};
use crate::output::terminal::{Grid, WIDTH, bar, clipped, counted, grouped, percent};
use crate::roster::Grade;
use crate::scenario::Team;
use crate::study::{Matrix, Rating, Share, Standing, matrix_on_budget};

/// The most fighters whose pairs fit across the terminal.
const GRID_FIGHTERS: usize = 27;

/// A team, with its rank and standing in its division.
type Row<'m> = (&'m Rating, Option<(usize, &'m Standing)>);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game: an OpenBOR folder or .pak, a rules.ini, a PRJ table or a roster. Or a scenario, whose teams meet
    #[arg(required_unless_present_any = ["sources", "example"])]
    source: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
    /// Only these, each written as a --team of `run` [default: every fighter]
    #[arg(long, alias = "team", value_name = "SPEC,SPEC...", value_delimiter = ',')]
    fighters: Vec<Team>,
    /// Sets armies of equal cost against each other: as many of each as this pays for. It plays up to 100 fights a pair
    #[arg(long, value_name = "CREDITS")]
    budget: Option<u32>,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    long: super::long::LongRun,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    recorded: Recorded,
}

pub(super) fn main(mut args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let file = args.source.take_if(|path| is_scenario(&Source::path(&*path)));
    args.game.lead_with(args.source);
    let mut scenario = if file.is_some() { args.game.scenario(file.as_deref())? } else { args.game.alone()? };
    Contest::field(args.fighters, &mut scenario);
    args.fights.overlay(&mut scenario, Vec::new());
    args.long.overlay(&mut scenario);
    let matrix = args.output.play(|options| {
        let options = args.recorded.options(args.long.options(options))?;
        args.budget.map_or_else(
            || crate::matrix(&scenario, &options),
            |credits| matrix_on_budget(&scenario, credits, &options),
        )
    })?;
    let answer = matrix.answer();
    print::answer(&answer, args.output.format, out, |out| {
        table(&matrix, out)?;
        print::footer(&matrix.results, args.output.folder(), out)?;
        writeln!(out)?;
        // The main finding comes last, where the eye rests.
        answer.findings.iter().rev().try_for_each(|finding| paragraph(finding, out))
    })?;
    print::ending(&matrix.results, &args.output, out)
}

fn table(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let fighters = match (matrix.ranking.len() as u64, matrix.budget) {
        (count, Some(credits)) => format!("{count} armies of at most {} credits", grouped(credits.into())),
        (count, None) => counted(count, "fighter"),
    };
    paragraph(&format!("{fighters}: {}", print::settings(&matrix.results, "pair")), out)?;
    let mut order = Vec::new();
    for (at_keys, title) in [(false, "Computer fighters"), (true, "Players at the keys")] {
        let rows = rows(matrix, at_keys);
        // One ranked team alone is in the table of heroes, or is what they fought.
        if rows.len() > 1 || rows.iter().any(|(rating, _)| rating.rank.is_none()) {
            let title = if matrix.is_mixed() { format!("{title}, against each other:\n") } else { String::new() };
            write!(out, "\n{title}{}", ranking(matrix, &rows))?;
        }
        order.extend(rows.into_iter().map(|(rating, _)| rating));
    }
    if !matrix.heroes_by_share().is_empty() {
        write!(out, "\nPlayers at the keys, against the computer:\n{}", heroes(matrix))?;
    }
    print::legend(matrix.results.plan.lineups().iter().map(|team| team.coverage), out)?;
    if !matrix.unbought.is_empty() {
        let names: Vec<_> = matrix.unbought.iter().map(|id| matrix.results.plan.roster().name(*id)).collect();
        paragraph(&format!("No army at this budget: {}.", names.join(", ")), out)?;
    }
    if matrix.ranking.len() <= GRID_FIGHTERS {
        writeln!(
            out,
            "\nThe row's win share against the column, in percent (++ is over 99.5, and - is never decided):"
        )?;
        writeln!(out, "{}", pairs(matrix, &order))
    } else {
        writeln!(out, "\nFor each pair's share, add --format csv, or pick up to {GRID_FIGHTERS} with --fighters.\n")
    }
}

/// A division's teams by rating, and then those of its kind that have none.
fn rows(matrix: &Matrix, at_keys: bool) -> Vec<Row<'_>> {
    let standings = matrix.divisions.iter().flat_map(|division| (1..).zip(&division.standings));
    let standing = |rating: &Rating| standings.clone().find(|it| it.1.team == rating.team);
    let mut rows =
        Vec::from_iter(matrix.ranking.iter().filter(|it| it.at_keys == at_keys).map(|it| (it, standing(it))));
    rows.sort_by_key(|(_, standing)| standing.map_or(usize::MAX, |it| it.0));
    rows
}

fn ranking(matrix: &Matrix, rows: &[Row]) -> Grid {
    let teams = matrix.results.plan.lineups();
    let coverage = rows.iter().filter_map(|row| Some(teams[row.1?.1.team].coverage)).max().unwrap_or_default();
    // An army's name gives its size.
    let who = if matrix.budget.is_some() { "<army" } else { "<fighter" };
    let headings =
        ["rank", who, "cost", "<", "win share", "rating", "95% interval", "pick", "undecided", "<worst match-up"];
    let mut grid = Grid::new(headings);
    for (rating, standing) in rows {
        let (name, undecided) = (print::team(&teams[rating.team], 16), percent(rating.undecided));
        let cost = rating.cost.map(|cost| grouped(cost as u64)).unwrap_or_default();
        let Some((rank, Standing { share, strength, pick, worst, .. })) = standing else {
            let why = if teams[rating.team].coverage == Grade::None { "not simulated" } else { "undecided" };
            grid.row(["-", &name, &cost, "", why, "", "", "", &undecided].map(String::from));
            continue;
        };
        let points = |points: f64| format!("{:+}", points.round() as i64);
        grid.row([
            rank.to_string(),
            name,
            cost,
            bar(share.value, 8),
            percent(share.value) + mark(coverage),
            points(strength.value),
            match [strength.low, strength.high].map(|end| end.map(points)) {
                [Some(low), Some(high)] => format!("{low} to {high}"),
                [Some(low), None] => format!("over {low}"),
                [None, Some(high)] => format!("under {high}"),
                [None, None] => String::new(),
            },
            if pick.never_worth { "never".to_owned() } else { format!("{:.0}%", 100.0 * pick.share.value) },
            undecided,
            match_up(matrix, rating, *worst),
        ]);
    }
    let unwanted = [(2, matrix.budget.is_none()), (8, rows.iter().all(|row| row.0.undecided < 0.0005))];
    unwanted.into_iter().filter(|it| it.1).for_each(|(column, _)| grid.hide(column));
    for spare in [3, 9] {
        if grid.width() > WIDTH {
            grid.hide(spare);
        }
    }
    grid
}

fn heroes(matrix: &Matrix) -> Grid {
    let mut grid = Grid::new(["<hero", "<", "win share", "95% interval", "<hardest enemy"]);
    for (hero, share) in matrix.heroes_by_share() {
        let enemies = matrix.ranking.iter().filter(|it| !it.at_keys && it.rank.is_some());
        let met = enemies.filter_map(|enemy| Some((enemy.team, hero.against[enemy.team]?.value)));
        grid.row([
            print::team(&matrix.results.plan.lineups()[hero.team], 24),
            bar(share.value, 8),
            percent(share.value) + mark(hero.coverage),
            interval(share),
            met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| match_up(matrix, hero, it.0)).unwrap_or_default(),
        ]);
    }
    grid
}

fn match_up(matrix: &Matrix, rating: &Rating, other: usize) -> String {
    let share = rating.against[other].map(|share| percent(share.value)).unwrap_or_default();
    format!("{share:>6} {}", clipped(matrix.name(other), 12))
}

fn pairs(matrix: &Matrix, order: &[&Rating]) -> Grid {
    let teams = matrix.results.plan.lineups();
    let numbers = (1..=teams.len()).map(|number| format!("{number:>2}"));
    let mut grid = Grid::new([String::new(), "<".to_owned()].into_iter().chain(numbers)).tight();
    for (number, rating) in (1..).zip(order) {
        let cells = order.iter().map(|other| match rating.against[other.team] {
            _ if other.team == rating.team => "·".to_owned(),
            Some(Share { value: 0.995.., .. }) => "++".to_owned(),
            Some(share) => format!("{:.0}", 100.0 * share.value),
            None => "-".to_owned(),
        });
        grid.row([u32::to_string(&number), print::team(&teams[rating.team], 14)].into_iter().chain(cells));
    }
    grid
}
