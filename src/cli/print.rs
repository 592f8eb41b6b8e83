//! What several commands print alike.

use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use super::flags::{Format, Output};
use crate::output::terminal::{clipped, counted, grouped, percent, wrapped};
use crate::output::{write_csv, write_json};
use crate::roster::{Grade, Note};
use crate::scenario::{LARGEST_BRAWL, Lineup, Sides};
use crate::study::{Answer, Results, RunFacts, Share};

/// Notes on more models than this would bury the table, which marks them all.
const NOTES_SHOWN: usize = 5;

pub(super) fn paragraph(text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", wrapped(text, ""))
}

/// Prints an answer in the format asked for, with its notes on standard error. `table` prints the terminal's form.
pub(super) fn answer(
    answer: &Answer,
    format: Format,
    out: &mut dyn Write,
    table: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if format != Format::Json {
        notes(&answer.notes, format == Format::Table).ok();
    }
    match format {
        Format::Table => table(out),
        Format::Csv => write_csv(&answer.tables[0].1, out),
        Format::Json => write_json(answer, out),
    }
}

/// Writes notes to standard error. To `condense` them keeps every note that is about no one model.
pub(super) fn notes(notes: &[Note], condense: bool) -> io::Result<()> {
    let mut err = io::BufWriter::new(io::stderr().lock());
    let (mut about_models, mut hidden) = (0, 0);
    for note in notes {
        about_models += usize::from(note.model.is_some());
        if condense && note.model.is_some() && about_models > NOTES_SHOWN {
            hidden += 1;
        } else {
            writeln!(err, "{}", wrapped(&note.to_string(), "    "))?;
        }
    }
    if hidden > 0 {
        writeln!(err, "... and {} like these; --format json has them all.", counted(hidden, "more note"))?;
    }
    if !notes.is_empty() {
        writeln!(err)?;
    }
    err.flush()
}

/// How the fights were set up. `noun` is what a point is called.
pub(super) fn settings(results: &Results, noun: &str) -> String {
    let (plan, RunFacts { seed, .. }) = (&results.plan, &results.run);
    let points = if plan.points() > 1 { format!("{} of ", counted(plan.points(), noun)) } else { String::new() };
    let sides = if plan.scenario().arena.sides == Sides::Fixed { "fixed" } else { "alternating" };
    let order = match plan.order() {
        Some(order) => format!("{} order", order.name()),
        None => format!("spawn order up to {LARGEST_BRAWL} fighters and simultaneous above"),
    };
    format!("{points}{}; {sides} sides, {order}, seed {seed}, {}.", fights(results), plan.roster().rule_set())
}

/// How many fights the points have.
fn fights(results: &Results) -> String {
    let counts = || results.totals.iter().map(|totals| totals.fights);
    let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
    let from = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
    let sought = results.plan.scenario().precision.map(|points| format!(", for a precision of {points}"));
    format!("{from}{}{}", counted(most, "fight"), sought.unwrap_or_default())
}

/// Says that a result is partial, if it is, and after Ctrl-C gives the failure to end with.
pub(super) fn ending(results: &Results, output: &Output, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(partial) = results.partial else { return Ok(()) };
    let way_on = match (partial.stopped, output.folder()) {
        (false, _) => String::new(),
        (true, None) => " With --out, a stopped run can be resumed.".to_owned(),
        (true, Some(_)) if partial.stored => " To go on, repeat the command with --resume.".to_owned(),
        (true, Some(folder)) => format!(
            " {} keeps its earlier result, and these fights as a checkpoint. To go on, repeat the command with --resume.",
            folder.display()
        ),
    };
    let flushed = out.flush();
    // The terminal's form has said it among its findings.
    let text = if output.format == Format::Table { way_on } else { format!("{partial}{way_on}") };
    if !text.is_empty() {
        paragraph(text.trim(), &mut io::stderr()).ok();
    }
    if partial.stopped { Err(Failure::Interrupted) } else { Ok(flushed?) }
}

/// The speed, the hash, and where the tables are.
pub(super) fn footer(results: &Results, folder: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    let folder = folder.filter(|_| results.partial.is_none_or(|partial| partial.stored));
    if results.earlier > 0 {
        paragraph(&format!("It went on from {} in the folder.", counted(results.earlier, "fight")), out)?;
    }
    speed(&results.run, folder, out)
}

/// The same for a study that has no [`Results`].
pub(super) fn speed(run: &RunFacts, folder: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    let RunFacts { fights, seconds, simd, threads, hash, .. } = run;
    let rate = match *fights as f64 / seconds {
        rate @ ..10.0 => format!("{rate:.2}"),
        rate => grouped(rate as u64),
    };
    let threads = counted(*threads as u64, "thread");
    let fights = counted(*fights, "fight");
    paragraph(&format!("{fights} in {seconds:.2} s ({rate} a second; {threads}, {simd}). Hash {hash}."), out)?;
    folder.map_or(Ok(()), |folder| paragraph(&format!("The tables are in {}.", folder.display()), out))
}

/// What follows a name or figure that rests on something not simulated.
pub(super) fn mark(grade: Grade) -> &'static str {
    match grade {
        Grade::Full => "",
        Grade::Partial => "~",
        Grade::None => "?",
    }
}

/// Explains the marks of these grades.
pub(super) fn legend(grades: impl Iterator<Item = Grade> + Clone, out: &mut dyn Write) -> io::Result<()> {
    let meanings = [
        (Grade::Partial, "rests on scripts or commands that are not simulated"),
        (Grade::None, "rests on a fighter or move whose damage may all come from what is not simulated"),
    ];
    let mut used = meanings.into_iter().filter(|(grade, _)| grades.clone().any(|other| other == *grade));
    used.try_for_each(|(grade, meaning)| writeln!(out, "{} {meaning}", mark(grade)))
}

/// A team's name in at most `width` columns, and its mark.
pub(super) fn team(lineup: &Lineup, width: usize) -> String {
    clipped(&lineup.name, width) + mark(lineup.coverage)
}

/// A mean to this many decimal places, which one in the thousands does without.
pub(super) fn mean(value: f64, places: usize) -> String {
    if value < 1000.0 { format!("{value:.places$}") } else { grouped(value.round() as u64) }
}

pub(super) fn interval(share: Share) -> String {
    format!("{} to {:>5}", percent(share.low).trim_end_matches('%'), percent(share.high))
}
