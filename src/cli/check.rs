//! `guardbreak check`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use serde_json::json;

use super::Failure;
use super::flags::{Format, WholeGame};
use super::print::{self, paragraph};
use crate::output::terminal::{Grid, clipped, counted, grouped, wrapped};
use crate::output::{self, Rows, write_csv, write_json};
use crate::roster::{Entry, Level, Note, Role};
use crate::study::Check;

const FIGHTERS_SHOWN: usize = 30;
const NOTES_SHOWN: usize = 15;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: WholeGame,
    /// Looks only at this model and what it throws or spawns, in full
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Lists every model and every note
    #[arg(long)]
    all: bool,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let check = crate::check(&args.game.scenario()?, args.model.as_deref())?;
    Ok(match args.format {
        Format::Table => table(&check, args.all || args.model.is_some(), out),
        Format::Json => {
            write_json(&json!({ "models": Rows(&check.models), "notes": Rows(&output::notes(&check.notes)) }), out)
        }
        Format::Csv => {
            print::notes(&check.notes, false).ok();
            write_csv(&check.models, out)
        }
    }?)
}

fn table(check: &Check, in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    let entries: Vec<_> = check.ids.iter().map(|id| check.roster.entry(*id)).collect();
    let fighters: Vec<_> = entries.iter().copied().filter(|entry| entry.role == Role::Fighter).collect();
    let listed = if in_full { &entries[..] } else { &fighters[..fighters.len().min(FIGHTERS_SHOWN)] };
    if !listed.is_empty() {
        write!(out, "{}", models(check, listed))?;
    }
    projectiles(check, out)?;
    let mut hidden = listed.len() < fighters.len();
    if hidden {
        writeln!(out, "... and {} more", fighters.len() - listed.len())?;
    }
    writeln!(out)?;

    let kinds = if in_full { check.notes.iter().map(|note| (note, 0)).collect() } else { kinds(&check.notes) };
    let shown = if in_full { kinds.len() } else { kinds.len().min(NOTES_SHOWN) };
    for (note, repeats) in &kinds[..shown] {
        let more = if *repeats > 0 { format!(" (and {} more like it)", grouped(*repeats)) } else { String::new() };
        writeln!(out, "{}", wrapped(&format!("{note}{more}"), "    "))?;
    }
    hidden |= shown < check.notes.len();
    if shown < kinds.len() {
        writeln!(out, "... and {} of note", counted((kinds.len() - shown) as u64, "other kind"))?;
    }
    if shown > 0 {
        writeln!(out)?;
    }
    paragraph(&check.verdict(), out)?;
    if hidden { paragraph("Add --all for every model and note, or --model NAME for one model's.", out) } else { Ok(()) }
}

fn models(check: &Check, entries: &[&Entry]) -> Grid {
    let mut grid = Grid::new(["<model", "<type", "<role", "health", "<coverage", "<not simulated"]);
    for entry in entries {
        let why = entry.fault.as_ref().map_or_else(|| gaps(check, entry), |fault| fault.cause.clone());
        let health = check.roster.model(entry.id).health.to_string();
        let (name, kind) = (clipped(&entry.name, 20), clipped(&entry.kind, 10));
        grid.row([name, kind, entry.role.to_string(), health, entry.coverage.to_string(), clipped(&why, 36)]);
    }
    grid
}

/// Lists those of the checked models that are rows of a table of projectiles.
fn projectiles(check: &Check, out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<_> =
        check.ids.iter().filter_map(|id| Some((check.roster.entry(*id), check.roster.projectile(*id)?))).collect();
    let mut grid = Grid::new(["<projectile", "<label", "<flight", "cooldown", "<fired by"]);
    for (entry, about) in &rows {
        let kind = if entry.fault.is_some() { "broken" } else { &entry.kind }.to_owned();
        let cooldown = about.cooldown().map(|seconds| format!("{seconds} s")).unwrap_or_default();
        grid.row([entry.name.clone(), clipped(&about.label, 22), kind, cooldown, clipped(&about.fired_by(), 38)]);
    }
    if rows.is_empty() { Ok(()) } else { write!(out, "{grid}") }
}

/// How many scripts and script calls lower a model's grade, and which commands.
fn gaps(check: &Check, entry: &Entry) -> String {
    let reasons = check.roster.coverage(entry.id).reasons;
    let named = |script| reasons.iter().filter(|gap| gap.script == script).map(|gap| gap.what.clone()).collect();
    let [scripts, commands]: [BTreeSet<_>; 2] = [true, false].map(named);
    let scripts = (!scripts.is_empty()).then(|| counted(scripts.len() as u64, "script"));
    scripts.into_iter().chain(commands).collect::<Vec<_>>().join(", ")
}

/// The first of each set of notes that differ only in their numbers and `quoted` words, with how many more there are.
/// Errors come first, then what is said of the whole game, then the most common.
fn kinds(notes: &[Note]) -> Vec<(&Note, u64)> {
    let (mut kinds, mut places) = (Vec::<(&Note, u64)>::new(), HashMap::new());
    for note in notes {
        let unquoted: String = note.message.split('`').step_by(2).collect();
        let pattern = unquoted.replace(|letter: char| letter.is_ascii_digit() || letter == '.', "");
        let place = *places.entry(pattern).or_insert(kinds.len());
        match kinds.get_mut(place) {
            Some((_, repeats)) => *repeats += 1,
            None => kinds.push((note, 0)),
        }
    }
    kinds.sort_by_key(|(note, repeats)| {
        (note.level != Level::Error, note.model.is_some(), Reverse((note.level, *repeats)))
    });
    kinds
}
