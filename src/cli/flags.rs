//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use crate::import::{Engine, Source};
use crate::kernels::Simd;
use crate::output::TableFormat;
use crate::output::terminal::counted;
use crate::scenario::{Change, EXAMPLES, Formation, Order, Scenario, Sides, Sweep, Team};
use crate::sim::{Machine, Record, simd_named};
use crate::{Error, Options, Result};

const BAR_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Args)]
pub(super) struct Game {
    /// The game: an OpenBOR folder or .pak, a rules.ini, a PRJ table or a roster. Repeat it to layer or to mix games
    #[arg(long = "source", value_name = "PATH")]
    pub sources: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", help = example_help())]
    pub example: Option<String>,
    /// Which OpenBOR's reading of the files [default: as the files suggest]
    #[arg(long, value_name = "3.0|4.0")]
    engine: Option<Engine>,
}

fn example_help() -> String {
    format!("A built-in example: {}", Vec::from_iter(EXAMPLES.iter().map(|example| example.name)).join(", "))
}

impl Game {
    /// The scenario file or example, if one is named, with these flags over it.
    pub fn scenario(&self, file: Option<&Path>) -> Result<Scenario> {
        let mut scenario = match (file, &self.example) {
            (Some(file), _) => Scenario::open(file)?,
            (None, Some(example)) => Scenario::example(example)?,
            (None, None) => Scenario::default(),
        };
        if !self.sources.is_empty() {
            scenario.sources = self.sources.iter().map(Source::path).collect();
        }
        scenario.engine = self.engine.or(scenario.engine);
        Ok(scenario)
    }
}

#[derive(Args)]
pub(super) struct WholeGame {
    /// The game: an OpenBOR folder or .pak
    #[arg(required_unless_present_any = ["sources", "example"])]
    source: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
}

impl WholeGame {
    /// A scenario of nothing but the game.
    pub fn scenario(mut self) -> Result<Scenario> {
        self.game.sources.splice(..0, self.source);
        let Scenario { sources, engine, .. } = self.game.scenario(None)?;
        Ok(Scenario { sources, engine, ..Scenario::default() })
    }
}

#[derive(Args, Clone)]
pub(super) struct Contest {
    /// Give it twice. Members joined by +, each [COUNT*]NAME[:HEALTH][@ai|masher|casual|expert]
    #[arg(long = "team", value_name = "SPEC")]
    pub teams: Vec<Team>,
    /// Tries 1,3,7 or LOW..HIGH:STEP. Several sweeps make a grid; PATH*= scales; A,B= drives both
    #[arg(long = "sweep", value_name = "PATH=VALUES")]
    sweeps: Vec<Sweep>,
}

impl Contest {
    pub fn overlay(self, scenario: &mut Scenario, fights: Fights) {
        if !self.teams.is_empty() {
            (scenario.teams, scenario.question) = (self.teams, None);
        }
        fights.overlay(scenario, self.sweeps);
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Fights")]
pub(super) struct Fights {
    /// Fights for each point or pair [default: 10000, or in a matrix 1000; fewer for large teams or many]
    #[arg(long, value_name = "N", value_parser = count)]
    fights: Option<u64>,
    /// Changes a number, as in Ralf.attack1.damage=12; PATH*=1.1 scales it
    #[arg(long = "set", value_name = "PATH=VALUE")]
    changes: Vec<Change>,
    /// Whether the teams swap places and spawn order in odd fights [default: alternate]
    #[arg(long, value_name = "alternate|fixed")]
    sides: Option<Sides>,
    /// How fighters act within a tick [default: spawn up to 64 fighters in a fight, and simultaneous above]
    #[arg(long, value_name = "spawn|simultaneous")]
    order: Option<Order>,
    /// How the teams are drawn up: line, block, column or a number of ranks [default: line, above 64 fighters]
    #[arg(long, value_name = "SHAPE")]
    formation: Option<Formation>,
    /// The distance between neighbours and between ranks [default: the game's, or 16]
    #[arg(long, value_name = "PIXELS")]
    spacing: Option<i32>,
    /// Decides every random draw [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Game time after which a fight is a time-out [default: 180]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
}

impl Fights {
    pub fn overlay(self, scenario: &mut Scenario, sweeps: Vec<Sweep>) {
        scenario.overlay(self.changes, sweeps);
        scenario.precision = scenario.precision.filter(|_| self.fights.is_none());
        scenario.fights = self.fights.or(scenario.fights);
        scenario.arena.sides = self.sides.unwrap_or(scenario.arena.sides);
        scenario.arena.order = self.order.or(scenario.arena.order);
        scenario.arena.formation = self.formation.or(scenario.arena.formation);
        scenario.arena.spacing = self.spacing.or(scenario.arena.spacing);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.time_limit = self.time_limit.unwrap_or(scenario.time_limit);
    }
}

/// Takes `100_000`, as a scenario file does.
pub(super) fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace('_', "").parse()
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
    Fighters,
    Events,
    Incidents,
    Timeline,
}

#[derive(Args)]
#[command(next_help_heading = "Output and speed")]
pub(super) struct Output {
    /// How the result is printed
    #[arg(long, default_value = "table")]
    pub format: Format,
    /// Writes the summary, the moves and every fight to this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How the folder's tables are stored
    #[arg(long, default_value = "parquet", requires = "out")]
    tables: TableFormat,
    /// Adds to the folder a row for each fighter in each fight, for each blow, or for each incident. The timeline of
    /// survivors, damage and live effects needs no folder, and a run of over 64 fighters always has it
    #[arg(long, value_delimiter = ',')]
    record: Vec<Extra>,
    /// Changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// auto, avx512, avx2, portable or scalar. Changes the speed and nothing else
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = simd_named)]
    simd: Simd,
}

impl Output {
    /// Calls a study with these options, stops it on Ctrl-C, and shows its progress if standard error is a terminal.
    pub fn play<T>(&self, explain: bool, study: impl FnOnce(&Options) -> Result<T>) -> Result<T> {
        let [fighters, events, incidents, timeline] =
            [Extra::Fighters, Extra::Events, Extra::Incidents, Extra::Timeline].map(|it| self.record.contains(&it));
        if (fighters || events || incidents) && self.out.is_none() {
            return Err(Error::new("the rows that --record asks for need a folder").help("add --out FOLDER"));
        }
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
            record: Record { fighters, events, incidents, timeline, ..Record::default() },
            explain,
            out: self.out.clone(),
            tables: self.tables,
            progress: (!bar.is_hidden()).then_some(&progress),
            ..Options::default()
        };
        let result = super::interrupt::listening(|stop| study(&Options { stop: Some(stop), ..options }));
        bar.finish_and_clear();
        result
    }

    pub fn folder(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}
