//! `guardbreak bench`

use std::io::{self, Write};
use std::time::Duration;

use indicatif::ProgressBar;
use serde_json::json;

use super::flags::Format;
use super::{Failure, print};
use crate::output::terminal::{Grid, grouped};
use crate::output::{Rows, write_csv, write_json};
use crate::sim::{MAX_THREADS, Machine};
use crate::study::{BENCH_SCALES, Bench, bench};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The most threads to try [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS as u64))]
    threads: Option<u64>,
    /// Multiplies the work: more gives steadier figures
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = scale)]
    scale: f64,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
}

fn scale(text: &str) -> Result<f64, String> {
    let help = || format!("give a number from {} to {}", BENCH_SCALES.start(), BENCH_SCALES.end());
    text.parse().ok().filter(|scale| BENCH_SCALES.contains(scale)).ok_or_else(help)
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let spinner = ProgressBar::new_spinner().with_message("timing each width and thread count");
    spinner.enable_steady_tick(Duration::from_millis(250));
    let bench = bench(args.threads.map_or(Machine::default().threads, |threads| threads as usize), args.scale);
    spinner.finish_and_clear();
    let bench = bench.map_err(Failure::Check)?;
    Ok(match args.format {
        Format::Table => table(&bench, out),
        Format::Csv => write_csv(&bench.table(), out),
        Format::Json => {
            write_json(&json!({ "speeds": Rows(&bench.table()), "version": env!("CARGO_PKG_VERSION") }), out)
        }
    }?)
}

fn table(bench: &Bench, out: &mut dyn Write) -> io::Result<()> {
    let mut grid =
        Grid::new(["<work", "threads", "<simd", "fights", "fights/s", "M entity-ticks/s", "speed-up", "<hash"]);
    for speeds in bench.speeds.chunk_by(|a, b| a.work == b.work) {
        for speed in speeds {
            let (run, fights, ticks) = (&speed.run, speed.fights_per_second(), speed.entity_ticks_per_second());
            grid.row([
                speed.work.to_owned(),
                run.threads.to_string(),
                run.simd.to_owned(),
                grouped(run.fights),
                if fights < 100.0 { format!("{fights:.2}") } else { grouped(fights as u64) },
                format!("{:.1}", ticks / 1e6),
                format!("{:.1}x", ticks / speeds[0].entity_ticks_per_second()),
                run.hash.clone(),
            ]);
        }
    }
    writeln!(out, "{grid}")?;
    print::paragraph(
        "An entity-tick is one fighter for 1/200 s of game time. The speed-up is over one thread and one lane. \
         The same fights gave the same hash at every width and thread count.",
        out,
    )
}
