//! `guardbreak hit`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::Failure;
use super::flags::{Changes, Format, Game};
use super::print::{self, mark, paragraph};
use crate::kernels::Simd;
use crate::output::terminal::wrapped;
use crate::output::{self, Rows, write_csv, write_grid, write_json};
use crate::printable;
use crate::scenario::Scenario;
use crate::sim::simd_named;
use crate::study::{Hit, HitQuery, Posture};

const BOXES_SHOWN: usize = 12;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A model and one of its moves, as in Ralf.attack1
    #[arg(value_name = "MODEL.MOVE", required_unless_present = "table")]
    attack: Option<String>,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    set: Changes,
    /// Only the boxes of this frame, counting from 0
    #[arg(long, value_name = "N")]
    frame: Option<u16>,
    /// Which of the move's attack boxes, counting from 1 [default: 1]
    #[arg(long = "box", value_name = "N")]
    attack_box: Option<usize>,
    /// How the result is printed [default: table; with --table, csv]
    #[arg(long)]
    format: Option<Format>,

    /// The defender [default: another of the attacker's kind]
    #[arg(long, alias = "against", value_name = "NAME", help_heading = "Defender")]
    on: Option<String>,
    /// What it is doing
    #[arg(long, default_value = "idle", help_heading = "Defender")]
    state: Posture,
    /// It has its back to the blow
    #[arg(long, help_heading = "Defender")]
    facing_away: bool,
    /// Its health [default: full]
    #[arg(long, value_name = "N", help_heading = "Defender")]
    health: Option<i32>,
    /// Its MP [default: full]
    #[arg(long, value_name = "N", help_heading = "Defender")]
    mp: Option<i32>,
    /// Its guard points [default: full]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Defender")]
    guard: Option<i32>,
    /// The random bits that meet its blockodds; 0 passes any odds
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Defender")]
    roll: u32,

    /// Strikes a blow for each row of a CSV file, with no game
    #[arg(long, value_name = "FILE", help_heading = "Many blows", conflicts_with_all = [
        "attack", "sources", "example", "engine", "changes", "frame", "attack_box", "on", "state", "facing_away",
        "health", "mp", "guard", "roll",
    ])]
    table: Option<PathBuf>,
    /// auto, avx512, avx2, portable or scalar. Changes the speed and nothing else
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = simd_named, help_heading = "Many blows")]
    simd: Simd,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(file) = &args.table {
        let hits = crate::hit_table(file, args.simd)?;
        if args.format == Some(Format::Json) {
            let notes = output::notes(&hits.notes);
            return Ok(write_json(&json!({ "hits": Rows(&hits.results), "notes": Rows(&notes) }), out)?);
        }
        print::notes(&hits.notes, false).ok();
        let write = if args.format == Some(Format::Table) { write_grid } else { write_csv };
        return Ok(write(&hits.results, out)?);
    }
    let Args { on, state: posture, facing_away, health, mp, guard, roll, frame, attack_box, .. } = args;
    let attack = args.attack.unwrap_or_default();
    let query = HitQuery { attack, on, posture, facing_away, health, mp, guard, roll, frame, attack_box };
    let scenario = Scenario { changes: args.set.changes, ..args.game.alone()? };
    let hit = crate::hit(&scenario, &query)?;
    if args.format != Some(Format::Json) {
        print::notes(&hit.notes, false).ok();
    }
    Ok(match args.format.unwrap_or(Format::Table) {
        Format::Table => table(&hit, out),
        Format::Csv => write_csv(&hit.explanation.table(), out),
        Format::Json => {
            let (explanation, notes) = (&hit.explanation, output::notes(&hit.notes));
            let whole = json!({
                "summary": explanation.summary,
                "result": output::result_name(explanation.event.result),
                "damage": explanation.event.damage,
                "health_after": explanation.event.health_after,
                "coverage": hit.coverage.grade.to_string(),
                "steps": Rows(&explanation.table()),
                "notes": Rows(&notes),
            });
            write_json(&whole, out)
        }
    }?)
}

fn table(hit: &Hit, out: &mut dyn Write) -> io::Result<()> {
    let indent = " ".repeat(22);
    paragraph(format!("{} {}", hit.explanation.summary, mark(hit.coverage.grade)).trim_end(), out)?;
    writeln!(out)?;
    for step in &hit.explanation.steps {
        let verdict = step.passed.map_or("", |passed| if passed { "passes" } else { "REFUSES" });
        let head = format!("{:<13}{verdict:<9}", step.topic);
        // The filler takes the head's place while the line is broken, since its spaces would not last.
        let line = wrapped(&format!("{}{}", "_".repeat(head.len()), step.finding), &indent);
        writeln!(out, "{head}{}", &line[head.len()..])?;
        for input in &step.inputs {
            writeln!(out, "{indent}  {} = {}  ({})", printable(&input.path), input.value, input.origin)?;
        }
    }
    print::legend([hit.coverage.grade].into_iter(), out)?;
    if hit.boxes.len() > 1 {
        writeln!(out, "\nThis is box {} of {}; --box N picks another:", hit.chosen + 1, hit.boxes.len())?;
        for (number, it) in (1..).zip(&hit.boxes).take(BOXES_SHOWN) {
            let owner =
                printable(&format!("{}.{}", hit.roster.name(it.model), hit.roster.anim_name(it.model, it.anim)));
            writeln!(out, "{number:>4}  {owner}, frame {}, tick {}, force {}", it.frames[0], it.tick, it.attack.force)?;
        }
    }
    Ok(())
}
