//! Plays a plan, and keeps or stores what comes of it.

use std::collections::BTreeMap;
use std::time::Instant;

use arrow_select::concat::concat_batches;
use serde::Serialize;

use super::budget::budget;
use super::summary::{by_evenness, summary};
use super::{Answer, Options, budget_verdict, verdict};
use crate::Result;
use crate::output::{self, Folder, Layout, Names, Table};
use crate::roster::Note;
use crate::scenario::{Order, Plan};
use crate::sim::{self, GROUPS, Machine, PointResult, Record, Rows, Totals, Watch, Wave};

/// Rows are turned into columns a few thousand fights at a time, which stay in the cache meanwhile.
const STINTS_IN_A_BATCH: usize = 64;

/// What a batch of fights gave.
#[derive(Clone, Debug)]
pub struct Results {
    /// What was played.
    pub plan: Plan,
    /// A row for each point and team.
    pub summary: Table,
    /// A row for each point, team and model, if the plan uses mechanisms that have statistics.
    pub mechanisms: Option<Table>,
    /// A row for each point and kind of effect, if the plan has a budget or mechanisms that show effects.
    pub budget: Option<Table>,
    /// A row for each point, team and bin of game time, if it was asked for or the run is of a battle.
    pub timeline: Option<Table>,
    /// What the fights were watched for.
    pub watch: Watch,
    /// The integer sums behind the summary, by point.
    pub totals: Vec<Totals>,
    /// By point, each team's wins in each of the [`GROUPS`], if they were recorded.
    pub groups: Vec<[[u64; 2]; GROUPS]>,
    /// `moves`, `effects`, `fights`, `fighters`, `events` and `incidents`, if asked for and no folder took them.
    pub tables: BTreeMap<&'static str, Table>,
    /// The point whose win share is nearest to even. It has its moves if any were collected.
    pub closest: PointResult,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// How it was played.
    pub run: RunFacts,
}

/// How a batch was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunFacts {
    /// guardbreak's version.
    pub version: &'static str,
    /// The seed.
    pub seed: u64,
    /// The order in which fighters acted: `spawn`, `simultaneous`, or `mixed` if the points differ.
    pub order: &'static str,
    /// The instruction set.
    pub simd: &'static str,
    /// How many threads.
    pub threads: usize,
    /// Wall time for playing and recording the fights.
    pub seconds: f64,
    /// Fights at all points together.
    pub fights: u64,
    /// The ticks for which each fighter was present, added up.
    pub entity_ticks: u64,
    /// Covers every fight's outcome and tallies, in 16 hexadecimal digits.
    pub hash: String,
    /// Whose reading of the game's files.
    pub engine: String,
    /// The games whose rules were played.
    pub rules: String,
}

type ByPoint = fn(&mut Names, &[PointResult]) -> Table;

/// Where a table's rows come from.
#[derive(Clone, Copy)]
enum Maker {
    Points(ByPoint),
    Rows(fn(&mut Names, &[Rows]) -> Table),
}

/// A played batch whose folder, if it has one, still takes the command's own tables.
pub(super) struct Played {
    pub results: Results,
    folder: Option<Folder>,
}

/// Plays every fight. `own_tables` are those that the command's answer adds.
pub(super) fn play(plan: Plan, options: &Options, own_tables: &[&'static str]) -> Result<Played> {
    let started = Instant::now();
    let mut record = options.record;
    if options.out.is_some() {
        record = Record { moves: true, effects: true, fights: true, ..record };
    }
    let mut names = Names::new(&plan, Watch::of(&plan, record));
    let (watch, makers) = (names.watch, makers(record));
    let overviews = overviews(watch);
    let single_files = overviews.iter().map(|(table, _)| *table).chain(own_tables.iter().copied());
    let mut folder = open_folder(options, single_files, &makers)?;
    record.moves |= options.explain;

    let mut kept = BTreeMap::<_, Vec<_>>::new();
    let mut totals = Vec::with_capacity(plan.points() as usize);
    let mut groups = Vec::new();
    let mut closest: Option<PointResult> = None;
    options.player(&plan, record).play_all(|Wave { points, rows }| {
        for &(table, make) in overviews.iter().filter(|_| !points.is_empty()) {
            kept.entry(table).or_default().push(make(&mut names, &points));
        }
        let mut store = |table, rows| {
            match &mut folder {
                Some(folder) => return folder.write(table, &rows),
                None => kept.entry(table).or_default().push(rows),
            }
            Ok(())
        };
        for &(table, maker) in &makers {
            match maker {
                Maker::Points(make) => store(table, make(&mut names, &points))?,
                Maker::Rows(make) => {
                    let mut store = |table, rows| match options.sink {
                        Some(sink) if options.out.is_none() => sink(table, rows),
                        _ => store(table, rows),
                    };
                    rows.chunks(STINTS_IN_A_BATCH).try_for_each(|rows| store(table, make(&mut names, rows)))?;
                }
            }
        }
        totals.extend(points.iter().map(|point| point.totals));
        groups.extend(points.iter().filter_map(|point| point.groups.first_chunk().copied()));
        closest = closest.take().into_iter().chain(points).min_by(|a, b| by_evenness(&a.totals, &b.totals));
        Ok(())
    })?;

    let joined = |parts: Vec<Table>| {
        concat_batches(parts[0].schema_ref(), &parts).map_err(|cause| {
            crate::Error::new(format!("the rows do not fit one table: {cause}")).help("write them to a folder")
        })
    };
    let tables = kept.into_iter().map(|(table, parts)| Ok((table, joined(parts)?)));
    let mut tables = tables.collect::<Result<BTreeMap<_, _>>>()?;
    let results = Results {
        summary: tables.remove("summary").expect("a plan has a point"),
        mechanisms: tables.remove("mechanisms"),
        budget: tables.remove("budget"),
        timeline: tables.remove("timeline"),
        watch,
        tables,
        closest: closest.expect("a plan has a point"),
        notes: plan.notes().to_vec(),
        run: facts(&plan, options.machine, &totals, started),
        totals,
        groups,
        plan,
    };
    Ok(Played { results, folder })
}

impl Played {
    /// Completes the folder with the command's answer.
    pub fn finish(self, answer: impl FnOnce(&Results) -> Answer) -> Result<Results> {
        self.folder.map_or(Ok(()), |folder| answer(&self.results).complete(folder))?;
        Ok(self.results)
    }
}

impl Results {
    /// As the answer of `run`.
    pub fn answer(&self) -> Answer {
        self.answer_to("run", [verdict(self)].into_iter().chain(budget_verdict(self)))
    }

    /// As the answer of a command that may add tables of its own.
    pub(super) fn answer_to(&self, command: &str, findings: impl IntoIterator<Item = String>) -> Answer {
        let answer = Answer::new(command, findings, &self.notes);
        let tables = self.overviews().chain(self.tables.iter().map(|(name, table)| (*name, table)));
        let answer = tables.fold(answer, |answer, (name, table)| answer.with_table(name, table));
        answer.played(self.plan.scenario(), self.plan.roster(), &self.run)
    }

    /// The summary, and the tables of mechanisms, the budget and the timeline where there are any, each with its name.
    pub fn overviews(&self) -> impl Iterator<Item = (&str, &Table)> {
        let optional = [("mechanisms", &self.mechanisms), ("budget", &self.budget), ("timeline", &self.timeline)];
        let optional = optional.into_iter().filter_map(|(name, table)| Some((name, table.as_ref()?)));
        [("summary", &self.summary)].into_iter().chain(optional)
    }

    /// The sums over all points.
    pub fn overall(&self) -> Totals {
        overall(&self.totals)
    }
}

/// The tables that stay in memory even when there is a folder.
fn overviews(watch: Watch) -> Vec<(&'static str, ByPoint)> {
    let all: [(_, _, ByPoint); _] = [
        (true, "summary", summary),
        (!watch.mechanisms.is_empty(), "mechanisms", output::mechanisms),
        (watch.census, "budget", budget),
        (watch.timeline, "timeline", output::course),
    ];
    wanted(all)
}

fn wanted<T>(all: impl IntoIterator<Item = (bool, &'static str, T)>) -> Vec<(&'static str, T)> {
    all.into_iter().filter(|(wanted, ..)| *wanted).map(|(_, table, maker)| (table, maker)).collect()
}

fn makers(record: Record) -> Vec<(&'static str, Maker)> {
    wanted([
        (record.moves, "moves", Maker::Points(output::moves)),
        (record.effects, "effects", Maker::Points(output::effects)),
        (record.fights, "fights", Maker::Rows(output::fights)),
        (record.fighters, "fighters", Maker::Rows(output::fighters)),
        (record.events, "events", Maker::Rows(output::events)),
        (record.incidents, "incidents", Maker::Rows(output::incidents)),
    ])
}

fn open_folder(
    options: &Options,
    single_files: impl Iterator<Item = &'static str>,
    makers: &[(&'static str, Maker)],
) -> Result<Option<Folder>> {
    let recorded = makers.iter().map(|(table, maker)| match maker {
        Maker::Points(_) => (*table, Layout::File),
        Maker::Rows(_) => (*table, Layout::Parts),
    });
    let tables: Vec<_> = single_files.map(|table| (table, Layout::File)).chain(recorded).collect();
    options.out.as_ref().map(|path| Folder::open(path, options.tables, &tables)).transpose()
}

fn overall(totals: &[Totals]) -> Totals {
    let mut all = Totals::default();
    totals.iter().for_each(|point| all.merge(point));
    all
}

pub(super) fn facts(plan: &Plan, machine: Machine, totals: &[Totals], started: Instant) -> RunFacts {
    let all = overall(totals);
    RunFacts {
        version: env!("CARGO_PKG_VERSION"),
        seed: plan.scenario().seed,
        order: plan.order().map_or("mixed", Order::name),
        simd: sim::simd_name(machine.simd),
        threads: machine.threads,
        seconds: started.elapsed().as_secs_f64(),
        fights: all.fights,
        entity_ticks: all.entity_ticks,
        hash: format!("{:016x}", all.hash),
        engine: plan.roster().engine().to_string(),
        rules: plan.roster().rule_set(),
    }
}
