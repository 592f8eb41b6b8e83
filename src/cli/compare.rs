//! `guardbreak compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::flags::{Contest, Fights, Output};
use super::print::{self, mark, paragraph};
use crate::Place;
use crate::import::{Engine, Source};
use crate::output::terminal::{Grid, WIDTH, clipped, counted, grouped, percent};
use crate::scenario::Change;
use crate::study::{CompareQuery, Comparison, PairedFigure, Parting, Shift, Version};

/// The most rows of any one table. `--format json` has them all.
const ROWS: usize = 16;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Before the edit: a scenario, a game or a result folder
    old: PathBuf,
    /// After it, in any of those forms. A game takes the other side's scenario [default: OLD's game as it
    /// now is]
    new: Option<PathBuf>,
    /// Exits with status 1 if a win share, or the share of undecided fights, surely changed and by more than this
    #[arg(long, value_name = "POINTS")]
    max_shift: Option<f64>,
    /// Plays every match-up of two games, even those that no edit can touch
    #[arg(long)]
    all: bool,
    /// The match-up whose fights are followed until they part [default: the one that shifted most]
    #[arg(long, value_name = "N")]
    point: Option<u64>,
    /// The pair of fights that is followed [default: the first with another winner]
    #[arg(long, value_name = "N")]
    fight: Option<u64>,
    /// As --set, for the old side alone
    #[arg(long, value_name = "PATH=VALUE")]
    old_set: Vec<Change>,
    /// As --set, for the new side alone
    #[arg(long, value_name = "PATH=VALUE")]
    new_set: Vec<Change>,
    /// The old side's game, in place of its own; for a result folder, a copy of the files as they were. It repeats
    #[arg(long, value_name = "PATH")]
    old_source: Vec<PathBuf>,
    /// The same for the new side
    #[arg(long, value_name = "PATH")]
    new_source: Vec<PathBuf>,
    /// In place of --fights: plays each match-up until its shift's 95% interval reaches this many points to each side
    #[arg(long, value_name = "POINTS", conflicts_with = "fights")]
    precision: Option<f64>,
    /// Which OpenBOR's reading of the files [default: as the files suggest]
    #[arg(long, value_name = "3.0|4.0")]
    engine: Option<Engine>,
    #[command(flatten)]
    contest: Contest,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    output: Output,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let old = Version::open(&args.old)?;
    let new = args.new.map_or_else(|| old.replayed(), Version::open)?;
    let mut versions = Version::paired(old, new);
    for (version, (changes, sources)) in
        versions.iter_mut().zip([(args.old_set, args.old_source), (args.new_set, args.new_source)])
    {
        args.contest.clone().overlay(&mut version.scenario, args.fights.clone());
        version.change(changes)?;
        let scenario = &mut version.scenario;
        scenario.precision = args.precision.or(scenario.precision);
        scenario.engine = args.engine.or(scenario.engine);
        if !sources.is_empty() {
            scenario.sources = sources.iter().map(Source::path).collect();
        }
    }
    let query = CompareQuery { all: args.all, max_shift: args.max_shift, point: args.point, fight: args.fight };
    let comparison = args.output.play(|options| crate::compare(&versions[0], &versions[1], &query, options))?;
    let answer = comparison.answer();
    let printed = print::answer(&answer, args.output.format, out, |out| {
        tables(&comparison, out)?;
        comparison.run.iter().filter(|run| run.fights > 0).try_for_each(|run| print::speed(run, None, out))?;
        args.output.folder().map_or(Ok(()), |it| paragraph(&format!("The tables are in {}.", it.display()), out))?;
        writeln!(out)?;
        answer.findings.iter().skip(1).chain(answer.findings.first()).try_for_each(|finding| paragraph(finding, out))
    });
    // A failed check counts even where the output was cut short.
    let printed = printed.and_then(|()| out.flush());
    comparison.failure().map_or_else(|| Ok(printed?), |failure| Err(Failure::Check(failure)))
}

fn tables(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let Comparison { names: [old, new], shifts, untouched, edits, .. } = comparison;
    let pairs = counted(shifts.iter().map(|shift| shift.fights).sum(), "pair");
    let draws = if comparison.shares_draws { "the same draws" } else { "other draws" };
    let spared =
        if *untouched > 0 { format!("; no edit touches the other {}", grouped(*untouched)) } else { String::new() };
    let match_ups = counted(shifts.len() as u64, "match-up");
    paragraph(&format!("From {old} to {new}: {pairs} of fights on {draws}, in {match_ups}{spared}."), out)?;
    if !edits.is_empty() {
        let grid = Some(changes(comparison, 40)).filter(|grid| grid.width() <= WIDTH);
        write!(out, "\n{}", grid.unwrap_or_else(|| changes(comparison, 14)))?;
        more(edits.len(), "edit", out)?;
    }
    match &shifts[..] {
        [] => {}
        [only] => write!(out, "\n{}", figures(only))?,
        _ => {
            write!(out, "\n{}", shares(comparison))?;
            more(shifts.len(), "match-up", out)?;
        }
    }
    if comparison.changed() {
        writeln!(out, "* surely changed, allowing for all the figures that were compared")?;
    }
    print::legend(shifts.iter().map(|shift| shift.coverage), out)?;
    if let Some(parting) = comparison.parting.as_ref().filter(|parting| !parting.moments.is_empty()) {
        let point = shifts[parting.shift].point;
        write!(out, "\nWhere fight {} of point {point} parts:\n{}", parting.fight, splits(parting))?;
    }
    writeln!(out)
}

fn more(rows: usize, noun: &str, out: &mut dyn Write) -> io::Result<()> {
    let hidden = counted(rows.saturating_sub(ROWS) as u64, &format!("more {noun}"));
    if rows > ROWS { writeln!(out, "... and {hidden}; --format json has them all.") } else { Ok(()) }
}

fn value(value: &Option<String>, width: usize) -> String {
    clipped(value.as_deref().unwrap_or("-"), width)
}

fn changes(comparison: &Comparison, longest_value: usize) -> Grid {
    let mut grid = Grid::new(["<edit", "old", "new", "<where"]);
    for edit in comparison.edits.iter().take(ROWS) {
        // The finding and the tables have the whole path.
        let short =
            |place: &Place| Place { file: place.file.rsplit(['/', '\\']).next().unwrap_or_default().into(), ..*place };
        let place = edit.places.iter().rev().flatten().next().map(|place| clipped(&short(place).to_string(), 22));
        let [old, new] = edit.values.each_ref().map(|it| value(it, longest_value));
        grid.row([clipped(&edit.path, 44), old, new, place.unwrap_or_default()]);
    }
    grid
}

fn cells(figure: &PairedFigure, shift: &Shift) -> [String; 5] {
    let (it, flag) = (figure.difference, if figure.changed { "*" } else { "" });
    [
        figure.show(it.old),
        figure.show(it.new),
        figure.signed(it.value),
        figure.interval(),
        flag.to_owned() + mark(shift.coverage),
    ]
}

fn figures(shift: &Shift) -> Grid {
    let mut grid = Grid::new(["<", "<", "old", "new", "change", "95% interval", "<"]);
    let happens =
        |it: &&PairedFigure| it.measure == "win_share" || it.difference.old != 0.0 || it.difference.new != 0.0;
    for figure in shift.figures.iter().filter(happens) {
        let team = figure.team.map(|team| clipped(&shift.teams[team], 20)).unwrap_or_default();
        grid.row(
            [team, figure.measure.replace("ticks", "length").replace('_', " ")].into_iter().chain(cells(figure, shift)),
        );
    }
    grid
}

fn shares(comparison: &Comparison) -> Grid {
    let mut grid = Grid::new(["point", "<win share of", "old", "new", "points", "95% interval", "<", "fights changed"]);
    for shift in comparison.by_interest().into_iter().take(ROWS) {
        let title = match &shift.swept[..] {
            [] => shift.teams.each_ref().map(|team| clipped(team, 15)).join(" against "),
            swept => clipped(&swept.join(", "), 39),
        };
        let none = || ["-", "-", "", "", mark(shift.coverage)].map(String::from);
        let changed = percent(shift.fights_changed as f64 / shift.fights as f64);
        let figures = shift.share().map_or_else(none, |share| cells(share, shift));
        grid.row([shift.point.to_string(), title].into_iter().chain(figures).chain([changed]));
    }
    if grid.width() > WIDTH {
        grid.hide(7);
    }
    grid
}

fn splits(parting: &Parting) -> Grid {
    let mut grid = Grid::new(["tick", "<who", "<what", "<old", "<new"]);
    for moment in &parting.moments {
        for split in moment.splits.iter().take(ROWS / 2) {
            let [old, new] = split.values.each_ref().map(|it| value(it, 32));
            grid.row([moment.tick.to_string(), clipped(&split.entity, 14), split.field.to_owned(), old, new]);
        }
    }
    grid
}
