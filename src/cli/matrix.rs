//! `guardbreak matrix`.

use std::io::{self, Write};

use super::Failure;
use super::flags::{Fights, Output, WholeGame};
use super::print::{self, interval, mark, paragraph};
use crate::output::terminal::{Grid, bar, clipped, counted, grouped, percent};
use crate::printable;
use crate::roster::Grade;
use crate::scenario::Team;
use crate::study::{Matrix, Share, matrix_on_budget};

/// The most fighters whose pairs fit across the terminal.
const GRID_FIGHTERS: usize = 27;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: WholeGame,
    /// Only these, each written as a --team of `run` [default: every fighter]
    #[arg(long, alias = "team", value_name = "SPEC,SPEC...", value_delimiter = ',')]
    fighters: Vec<Team>,
    /// Sets armies of equal cost against each other: as many of each as this pays for. It plays up to 100 fights a pair
    #[arg(long, value_name = "CREDITS")]
    budget: Option<u32>,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    output: Output,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut scenario = args.game.scenario()?;
    scenario.teams = args.fighters;
    args.fights.overlay(&mut scenario, Vec::new());
    let matrix = args.output.play(false, |options| match args.budget {
        Some(credits) => matrix_on_budget(&scenario, credits, options),
        None => crate::matrix(&scenario, options),
    })?;
    Ok(print::answer(&matrix.answer(), args.output.format, out, |out| {
        table(&matrix, out)?;
        print::footer(&matrix.results, args.output.folder(), out)
    })?)
}

fn table(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let fighters = match (matrix.ranking.len() as u64, matrix.budget) {
        (count, Some(credits)) => format!("{count} armies of at most {} credits", grouped(credits.into())),
        (count, None) => counted(count, "fighter"),
    };
    paragraph(&format!("{fighters}: {}", print::settings(&matrix.results, "pair")), out)?;
    write!(out, "\n{}", ranking(matrix))?;
    print::legend(matrix.results.plan.lineups().iter().map(|team| team.coverage), out)?;
    if !matrix.unbought.is_empty() {
        let names: Vec<_> =
            matrix.unbought.iter().map(|id| printable(matrix.results.plan.roster().name(*id))).collect();
        paragraph(&format!("No army at this budget: {}.", names.join(", ")), out)?;
    }
    if matrix.ranking.len() <= GRID_FIGHTERS {
        writeln!(
            out,
            "\nThe row's win share against the column, in percent (++ is over 99.5, and - is never decided):"
        )?;
        writeln!(out, "{}", pairs(matrix))?;
    } else {
        writeln!(out, "\nFor each pair's share, add --format csv, or pick up to {GRID_FIGHTERS} with --fighters.\n")?;
    }
    paragraph(&matrix.verdict(), out)
}

fn ranking(matrix: &Matrix) -> Grid {
    let teams = matrix.results.plan.lineups();
    let any_undecided = matrix.ranking.iter().any(|rating| rating.undecided >= 0.0005);
    let undecided = if any_undecided { "undecided" } else { "" };
    // An army's name gives its size.
    let (who, bar_width) = if matrix.budget.is_some() { ("<army", 6) } else { ("<fighter", 14) };
    let mut grid = Grid::new(["rank", who, "cost", "<", "win share", "95% interval", undecided, "<worst match-up"]);
    for rating in &matrix.ranking {
        let name = print::team(&teams[rating.team], 16);
        let cost = rating.cost.map(|cost| grouped(cost as u64)).unwrap_or_default();
        let undecided = if any_undecided { percent(rating.undecided) } else { String::new() };
        let Some((rank, share)) = rating.rank.zip(rating.share) else {
            let why = if teams[rating.team].coverage == Grade::None { "not simulated" } else { "undecided" };
            grid.row(["-".into(), name, cost, why.into(), String::new(), String::new(), undecided]);
            continue;
        };
        let worst = rating.worst.and_then(|team| Some((clipped(&teams[team].name, 12), rating.against[team]?)));
        grid.row([
            rank.to_string(),
            name,
            cost,
            bar(share.value, bar_width),
            percent(share.value) + mark(rating.coverage),
            interval(share),
            undecided,
            worst.map(|(name, share)| format!("{:>6} {name}", percent(share.value))).unwrap_or_default(),
        ]);
    }
    if matrix.budget.is_none() {
        grid.hide(2);
    }
    grid
}

fn pairs(matrix: &Matrix) -> Grid {
    let teams = matrix.results.plan.lineups();
    let numbers = (1..=teams.len()).map(|number| format!("{number:>2}"));
    let mut grid = Grid::new([String::new(), "<".to_owned()].into_iter().chain(numbers)).tight();
    for (number, rating) in (1..).zip(&matrix.ranking) {
        let cells = matrix.ranking.iter().map(|other| match rating.against[other.team] {
            _ if other.team == rating.team => "·".to_owned(),
            Some(Share { value: 0.995.., .. }) => "++".to_owned(),
            Some(share) => format!("{:.0}", 100.0 * share.value),
            None => "-".to_owned(),
        });
        grid.row([u32::to_string(&number), print::team(&teams[rating.team], 14)].into_iter().chain(cells));
    }
    grid
}
