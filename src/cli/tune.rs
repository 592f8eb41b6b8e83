//! `guardbreak tune`.

use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use super::flags::{Asked, Contest, Fights, Output};
use super::print::{self, mark, paragraph};
use crate::output::terminal::{Grid, WIDTH, clipped, command_line, counted};
use crate::patch::{Edit, Method};
use crate::printable;
use crate::scenario::{Team, Vary};
use crate::study::{Aim, Confirmed, TUNED_PATCH, TUNED_SCENARIO, TuneQuery, Tuning};

/// Of more targets than this, only those that fare worst are shown.
const TARGETS_SHOWN: usize = 30;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    asked: Asked,
    /// Each side, as in `run`; give it twice or more [default: every fighter against every other]
    #[arg(long = "team", value_name = "SPEC")]
    teams: Vec<Team>,
    /// Several teams at once
    #[arg(long, value_name = "SPEC,SPEC...", value_delimiter = ',')]
    fighters: Vec<Team>,
    /// A number that may change; repeat it for more. PATH*= gives factors, A,B= moves both alike, and each.PATH moves
    /// each fighter's on its own [default: the scenario's sweeps]
    #[arg(long, value_name = "PATH=LOW..HIGH")]
    vary: Vec<Vary>,
    /// What to reach; repeat it for more. As in win_share=0.5, Ralf.win_share=60..70% or seconds=20+-2. Also win_rate,
    /// timeouts and ticks_mean [default: win_share=0.5, or for more than two teams 45..55%]
    #[arg(long = "target", value_name = "FIGURE=VALUE")]
    targets: Vec<Aim>,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    output: Output,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { mut asked, teams, fighters, vary, targets, fights, output } = args;
    let mut scenario = asked.scenario()?;
    Contest::field([teams, fighters].concat(), &mut scenario);
    fights.overlay(&mut scenario, Vec::new());
    let tuning = output.play(|options| crate::tune(&scenario, &TuneQuery { vary, targets }, options))?;
    Ok(print::answer(&tuning.answer(), output.format, out, |out| table(&tuning, output.folder(), out))?)
}

fn table(tuning: &Tuning, folder: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    let (plan, run) = (&tuning.plan, &tuning.run);
    let each = if plan.points() > 1 { " of each match-up" } else { "" };
    let heading = format!(
        "{} tried in {} and {:.2} s; the best confirmed in {}{each}, seed {}, {}.",
        counted(tuning.candidates.num_rows() as u64, "candidate"),
        counted(run.fights, "fight"),
        run.seconds,
        counted(plan.fights(), "fresh fight"),
        run.seed,
        run.rules
    );
    paragraph(&heading, out)?;
    let grid = Some(targets(tuning, 24)).filter(|grid| grid.width() <= WIDTH);
    write!(out, "\n{}", grid.unwrap_or_else(|| targets(tuning, 12)))?;
    if tuning.goals.len() > TARGETS_SHOWN {
        writeln!(out, "... and {} more; --format json has them all.", tuning.goals.len() - TARGETS_SHOWN)?;
    }
    print::legend(tuning.goals.iter().map(|it| plan.coverage_at(it.goal.pair)), out)?;
    if !tuning.edits.is_empty() {
        writeln!(out)?;
        changes(&tuning.edits, out)?;
        writeln!(out)?;
        ways_to_use(tuning, folder, out)?;
    }
    writeln!(out)?;
    paragraph(&tuning.findings().join(" "), out)
}

fn targets(tuning: &Tuning, longest_name: usize) -> Grid {
    let mut goals = Vec::from_iter(&tuning.goals);
    if goals.len() > TARGETS_SHOWN {
        goals.sort_by_key(|it| std::cmp::Reverse(it.reached()));
    }
    let mut grid = Grid::new(["<match-up", "<figure", "target", "before", "after", "95% interval", "<"]);
    for confirmed @ Confirmed { goal, before, after, .. } in goals.into_iter().take(TARGETS_SHOWN) {
        let [team, opponent] = [goal.side, 1 - goal.side].map(|side| &tuning.plan.teams_at(goal.pair)[side].name);
        let (metric, marked) = (goal.aim.metric, mark(tuning.plan.coverage_at(goal.pair)));
        let span = |low: f64, high| {
            format!("{} to {}", metric.show(low).trim_end_matches(|it: char| !it.is_ascii_digit()), metric.show(high))
        };
        grid.row([
            format!("{} v {}", clipped(team, longest_name), clipped(opponent, longest_name)),
            metric.name().to_owned(),
            span(goal.aim.low, goal.aim.high),
            before.map_or("-".to_owned(), |it| metric.show(it.value)),
            after.map_or("-".to_owned(), |it| metric.show(it.value) + marked),
            after.map(|it| span(it.low, it.high)).unwrap_or_default(),
            confirmed.reached().name().to_owned(),
        ]);
    }
    grid
}

fn changes(edits: &[Edit], out: &mut dyn Write) -> io::Result<()> {
    let place = |edit: &Edit| {
        let place = match (&edit.place, &edit.cell) {
            (Some(place), Some(cell)) => format!("{} cell {cell}", printable(&place.file)),
            (Some(place), None) => place.to_string(),
            (None, _) => "no line".to_owned(),
        };
        match edit.method {
            Method::Changed => place,
            Method::Added => format!("{place}, adding `{}`", printable(&edit.text.replace('\n', "; "))),
            Method::Layered => format!("{place}, by a layer"),
            Method::Unwritten => format!("{place}, not in the patch"),
        }
    };
    let mut grid = Grid::new(["<path", "old", "new", "<where"]);
    edits.iter().for_each(|it| grid.row([it.path.clone(), it.old.to_string(), it.new.to_string(), place(it)]));
    if grid.width() <= WIDTH {
        return write!(out, "{grid}");
    }
    // A file's path is never cut, so that it can be opened.
    edits
        .iter()
        .try_for_each(|it| writeln!(out, "{}: {} to {}\n    {}", printable(&it.path), it.old, it.new, place(it)))
}

fn ways_to_use(tuning: &Tuning, folder: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    let Some(folder) = folder else { return writeln!(out, "Add --out FOLDER for a patch and edited copies.") };
    let (copies, plan) = (tuning.patch.copies(), &tuning.plan);
    let within = |name: &str| word(&folder.join(name).to_string_lossy());
    paragraph(&format!("Your own files are unchanged. What is tuned is in {}.", folder.display()), out)?;
    let command = if plan.points() > 1 { "matrix" } else { "run" };
    writeln!(out, "To play the tuned game:\n    guardbreak {command} {}", within(TUNED_SCENARIO))?;
    let is_edited = copies.files.iter().any(|(name, _)| name.starts_with("edited/"));
    if !is_edited || !copies.root.is_absolute() || !plan.scenario().sources.iter().all(|source| source.is_on_disk()) {
        return Ok(());
    }
    let root = word(&copies.root.to_string_lossy());
    writeln!(out, "To make the change, copy what is in {} over\n    {root}", within("edited"))?;
    if copies.diff.is_empty() {
        Ok(())
    } else {
        writeln!(out, "or apply the patch:\n    patch --binary -p1 -d {root} < {}", within(TUNED_PATCH))
    }
}

/// The text as one word of a shell's command.
fn word(text: &str) -> String {
    command_line([printable(text)])
}
