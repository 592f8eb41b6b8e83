//! How a study is played, printed and stored.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::interrupt;
use crate::kernels::Simd;
use crate::output::TableFormat;
use crate::output::terminal::counted;
use crate::sim::{Machine, Record, simd_named};
use crate::{Error, Options, Result};

const BAR_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Output and speed")]
pub(in crate::cli) struct Output {
    /// How the result is printed
    #[arg(long, default_value = "table")]
    pub format: Format,
    /// Writes the tables, and a page with their charts, to this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How the folder's tables are stored
    #[arg(long, default_value = "parquet", requires = "out")]
    tables: TableFormat,
    /// Changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// auto, avx512, avx2, portable or scalar. Changes the speed and nothing else
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = simd_named)]
    simd: Simd,
}

impl Output {
    /// Calls a study with these options, stops it on Ctrl-C, and shows its progress if standard error is a terminal.
    pub fn play<T>(&self, study: impl FnOnce(&Options) -> Result<T>) -> Result<T> {
        let style = ProgressStyle::with_template("{bar:40} {percent}% of {msg}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let announced = AtomicU64::new(0);
        let progress = |done: f64, all| {
            if announced.swap(all, Ordering::Relaxed) != all {
                bar.set_message(counted(all, "fight"));
                bar.set_length(BAR_STEPS);
            }
            // Threads report out of order, and a step back would reset the estimate.
            bar.inc(((done / all as f64 * BAR_STEPS as f64) as u64).saturating_sub(bar.position()));
        };
        let options = Options {
            machine: Machine { threads: self.threads.unwrap_or_else(|| Machine::default().threads), simd: self.simd },

            out: self.out.clone(),
            tables: self.tables,
            progress: (!bar.is_hidden()).then_some(&progress),
            ..Options::default()
        };
        let result = interrupt::listening(|stop| study(&Options { stop: Some(stop), ..options }));
        bar.finish_and_clear();
        result
    }

    pub fn folder(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
    Fighters,
    Events,
    Incidents,
    Timeline,
}

// What `run` and `matrix` can keep besides their usual tables.
#[derive(Args)]
pub(in crate::cli) struct Recorded {
    /// Adds to the folder a row for each fighter in each fight, for each blow, or for each incident. The timeline of
    /// survivors, damage and live effects needs no folder, and a run of over 64 fighters always has it
    #[arg(long, value_delimiter = ',')]
    record: Vec<Extra>,
}

impl Recorded {
    /// The options with this flag added.
    pub fn options<'o>(&self, options: Options<'o>) -> Result<Options<'o>> {
        let [fighters, events, incidents, timeline] =
            [Extra::Fighters, Extra::Events, Extra::Incidents, Extra::Timeline].map(|it| self.record.contains(&it));
        let record = Record { fighters, events, incidents, timeline, ..Record::default() };
        if record.has_rows() && options.out.is_none() {
            return Err(Error::new("the rows that --record asks for need a folder").help("add --out FOLDER"));
        }
        Ok(Options { record, ..options })
    }
}
