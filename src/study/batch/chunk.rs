//! Played fights on their way into a result.

use crate::Result;
use crate::output::{self, Names, Table};
use crate::sim::{PointResult, Record, Rows, Wave};

/// Rows are turned into columns a few thousand fights at a time, which stay in the cache meanwhile.
const STINTS_IN_A_BATCH: usize = 64;

type ByFight = fn(&mut Names, &[Rows]) -> Table;

/// Fights that follow each other in a result, by point and number. It has at least one.
pub(super) struct Chunk {
    pub sums: Vec<PointResult>,
    pub rows: ChunkRows,
}

pub(super) enum ChunkRows {
    Played(Vec<Rows>),
    /// Another machine made the tables.
    Tabled(Vec<(&'static str, Table)>),
}

impl Chunk {
    /// A wave is one chunk unless its lots are `apart`, with fights between them that are yet to be played.
    pub fn of(Wave { points, rows }: Wave, apart: bool) -> Vec<Self> {
        if !apart {
            return vec![Self { sums: points, rows: ChunkRows::Played(rows) }];
        }
        let mut rows = rows.into_iter().peekable();
        let chunk = |sums: PointResult| {
            let own = std::iter::from_fn(|| rows.next_if(|rows| rows.point == sums.point)).collect();
            Self { sums: vec![sums], rows: ChunkRows::Played(own) }
        };
        points.into_iter().map(chunk).collect()
    }
}

impl ChunkRows {
    /// Hands each batch of each recorded table to `take`.
    pub fn tabulate(
        self,
        names: &mut Names,
        record: Record,
        mut take: impl FnMut(&'static str, Table) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Tabled(tables) => tables.into_iter().try_for_each(|(table, rows)| take(table, rows)),
            Self::Played(rows) => by_fight(record).try_for_each(|(table, make)| {
                rows.chunks(STINTS_IN_A_BATCH).try_for_each(|rows| take(table, make(names, rows)))
            }),
        }
    }
}

/// The recorded tables that have rows for each fight.
pub(super) fn by_fight(record: Record) -> impl Iterator<Item = (&'static str, ByFight)> {
    let all: [(_, _, ByFight); _] = [
        (record.fights, "fights", output::fights),
        (record.fighters, "fighters", output::fighters),
        (record.events, "events", output::events),
        (record.incidents, "incidents", output::incidents),
    ];
    all.into_iter().filter_map(|(wanted, table, make)| wanted.then_some((table, make)))
}
