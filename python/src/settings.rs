//! The keywords that say how to play and what to keep. None of them changes a result.

use guardbreak::Options;
use guardbreak::kernels::Simd;
use guardbreak::sim::{Record, simd_named};

use crate::error::Result;
use crate::keywords::{Keywords, one_of};

type Switch = fn(&mut Record) -> &mut bool;

/// The tables that a run makes only when it is asked to.
pub const RECORDS: [(&str, Switch); 7] = [
    ("fights", |record| &mut record.fights),
    ("fighters", |record| &mut record.fighters),
    ("events", |record| &mut record.events),
    ("incidents", |record| &mut record.incidents),
    ("moves", |record| &mut record.moves),
    ("effects", |record| &mut record.effects),
    ("timeline", |record| &mut record.timeline),
];

/// Reads `out` and `tables`.
pub fn folder(keywords: &mut Keywords) -> Result<Options<'static>> {
    let (out, tables) = (keywords.take("out")?, keywords.choice("tables")?.unwrap_or_default());
    Ok(Options { out, tables, ..Options::default() })
}

/// Reads `threads` and `simd` too.
pub fn stored(keywords: &mut Keywords) -> Result<Options<'static>> {
    let mut options = folder(keywords)?;
    options.machine.threads = keywords.take("threads")?.unwrap_or(options.machine.threads);
    options.machine.simd = simd(keywords)?;
    Ok(options)
}

pub fn simd(keywords: &mut Keywords) -> Result<Simd> {
    Ok(keywords.take::<String>("simd")?.map_or(Ok(Simd::best()), |word| simd_named(&word))?)
}

pub fn record(names: impl IntoIterator<Item = impl AsRef<str>>) -> guardbreak::Result<Record> {
    let mut record = Record::default();
    for name in names {
        let found = RECORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.as_ref()));
        *found.ok_or_else(|| one_of("record", name.as_ref(), RECORDS.map(|it| it.0)))?.1(&mut record) = true;
    }
    Ok(record)
}
