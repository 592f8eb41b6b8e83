//! Plays a batch on other machines. Whoever connects them only maps bytes to bytes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::ArrowError;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::chunk::{Chunk, ChunkRows, by_fight};
use super::collector::Collector;
use super::job;
use super::seal::{seal, unseal};
use crate::output::{Names, Table};
use crate::scenario::{Order, Plan};
use crate::sim::{Lot, Player, PointResult, Record};
use crate::study::Options;
use crate::{Error, Result};

/// A round has so many shards for each thread, so that few threads wait at its end.
const SHARDS_FOR_A_THREAD: u64 = 24;
/// Fewer fights in spawn order would leave lanes empty.
const FEWEST_FIGHTS: u64 = 256;
/// A shard without rows may be so many waves long.
const MOST_WAVES: u64 = 8;

/// Machines that can call [`play_shard`].
pub trait Cluster: Sync {
    /// The threads of all workers together.
    fn threads(&self) -> usize;

    /// Has `play_shard(job, shard)` called for each shard, and gives each result to `done`, in any order. One that
    /// comes twice counts once. It is called once a round, always with the same job. If `done` gives an error, it should
    /// cancel the rest and pass that on; if it is told to stop, it should give [`Error::stopped`].
    fn map(&self, job: &[u8], shards: Vec<Vec<u8>>, done: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;
}

/// A shard, as a worker gets it.
#[derive(Serialize, Deserialize)]
struct Task {
    job: u128,
    record: Record,
    /// As in [`Chunk::of`].
    apart: bool,
    lots: Vec<Lot>,
}

/// What a worker sends back.
#[derive(Serialize, Deserialize)]
struct Delivery {
    /// The digest of the shard.
    shard: u128,
    chunks: Vec<SentChunk>,
}

#[derive(Serialize, Deserialize)]
struct SentChunk {
    sums: Vec<PointResult>,
    /// Batches of rows in Arrow's stream format, each with its table's name.
    rows: Vec<(String, Vec<u8>)>,
}

/// Plays one shard of a job that a [`Cluster`] was given. It reads no file. Of the options it heeds `machine`,
/// `progress` and `stop`.
pub fn play_shard(job: &[u8], shard: &[u8], options: &Options) -> Result<Vec<u8>> {
    let (Task { job: digest, record, apart, lots }, _) = unseal(shard).map_err(unreadable)?;
    let plan = plan_of(job, digest)?;
    let player = options.player(&plan, record);
    let (mut names, mut chunks) = (Names::new(&plan, player.watch), Vec::new());
    player.play(lots, |wave| {
        Chunk::of(wave, apart).into_iter().try_for_each(|chunk| {
            let mut rows = Vec::new();
            chunk.rows.tabulate(&mut names, record, |table, batch| {
                rows.push((table.to_owned(), streamed(&batch).map_err(unreadable)?));
                Ok(())
            })?;
            chunks.push(SentChunk { sums: chunk.sums, rows });
            Ok(())
        })
    })?;
    Ok(seal(&Delivery { shard: xxh3_128(shard), chunks }))
}

/// A worker plays many shards of one job, so it keeps the last plan.
fn plan_of(job: &[u8], digest: u128) -> Result<Arc<Plan>> {
    static LAST: Mutex<Option<(u128, Arc<Plan>)>> = Mutex::new(None);
    let last = || LAST.lock().expect("no thread panics while it holds the lock");
    if xxh3_128(job) != digest {
        return Err(Error::new("this shard is of another job"));
    }
    if let Some((_, plan)) = last().as_ref().filter(|(known, _)| *known == digest) {
        return Ok(plan.clone());
    }
    let scenario = job::unpack(job)?;
    let plan = Arc::new(Plan::on(scenario.load()?, &scenario)?);
    *last() = Some((digest, plan.clone()));
    Ok(plan)
}

fn streamed(rows: &Table) -> Result<Vec<u8>, ArrowError> {
    let mut writer = StreamWriter::try_new(Vec::new(), rows.schema_ref())?;
    writer.write(rows)?;
    writer.into_inner()
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read a shard: {cause}")).help("install the same release on every machine")
}

/// A cluster and the job that it is playing.
pub(super) struct Remote<'r> {
    cluster: &'r dyn Cluster,
    job: Vec<u8>,
}

impl<'r> Remote<'r> {
    pub fn new(cluster: &'r dyn Cluster, plan: &Plan) -> Result<Self> {
        Ok(Self { cluster, job: job::pack(plan)? })
    }

    /// Plays the first so many fights of these lots, and says how many that was.
    pub fn play(&self, player: &Player, lots: Vec<Lot>, collector: &mut Collector) -> Result<u64> {
        let (job, record, apart) = (xxh3_128(&self.job), player.record, collector.goal.precision().is_some());
        let shards = cut(player, lots, self.cluster.threads().max(1) as u64);
        let shards: Vec<_> = shards.into_iter().map(|lots| seal(&Task { job, record, apart, lots })).collect();
        let (mut awaited, mut played) = (HashSet::<_>::from_iter(shards.iter().map(|shard| xxh3_128(shard))), 0);
        self.cluster.map(&self.job, shards, &mut |bytes| {
            let (Delivery { shard, chunks }, _) = unseal(bytes).map_err(unreadable)?;
            for SentChunk { sums, rows } in if awaited.remove(&shard) { chunks } else { Vec::new() } {
                played += sums.iter().map(|sums| sums.totals.fights).sum::<u64>();
                collector.add(Chunk { sums, rows: ChunkRows::Tabled(received(rows, record)?) })?;
            }
            player.progress.inspect(|progress| progress(played as f64, played));
            if player.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
        })?;
        match awaited.len() {
            0 => Ok(played),
            lost => Err(Error::new(format!("the cluster did not return {lost} of its shards"))),
        }
    }
}

fn received(rows: Vec<(String, Vec<u8>)>, record: Record) -> Result<Vec<(&'static str, Table)>> {
    let mut tables = Vec::new();
    for (name, bytes) in rows {
        let (table, _) = by_fight(record).find(|(table, _)| *table == name).ok_or_else(|| unreadable(&name))?;
        for batch in StreamReader::try_new(&bytes[..], None).map_err(unreadable)? {
            tables.push((table, batch.map_err(unreadable)?));
        }
    }
    Ok(tables)
}

/// The shards of one round, each a list of lots. A round is bounded, since shards that come early wait in memory.
fn cut(player: &Player, lots: Vec<Lot>, threads: u64) -> Vec<Vec<Lot>> {
    let (fights, most_shards) = (lots.iter().map(Lot::fights).sum::<u64>(), SHARDS_FOR_A_THREAD * threads);
    let longest = player.wave_size() * if player.record.has_rows() { 1 } else { MOST_WAVES };
    let shortest = if player.plan.order() == Some(Order::Spawn) { FEWEST_FIGHTS } else { 1 };
    let size = fights.div_ceil(most_shards).max(shortest).min(longest);
    let (mut shards, mut room) = (Vec::<Vec<_>>::new(), 0);
    for mut lot in lots {
        while lot.fights() > 0 {
            if room == 0 && shards.len() as u64 == most_shards {
                return shards;
            } else if room == 0 {
                shards.push(Vec::new());
                room = size;
            }
            let piece = lot.take(room);
            room -= piece.fights();
            shards.last_mut().expect("one was just begun").push(piece);
        }
    }
    shards
}
