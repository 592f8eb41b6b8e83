//! Sources that remember the game that was read from them.

use std::sync::Arc;

use super::{Engine, Source};
use crate::Result;
use crate::roster::Roster;

#[derive(Debug)]
pub(super) struct Kept {
    roster: Roster,
    engine: Option<Engine>,
    sources: usize,
}

/// Reads the game now. From then on [`load`](super::load) gives it at once for these sources and their clones, in this
/// order and with this engine, whatever becomes of the files.
pub fn keep(sources: &mut [Source], engine: Option<Engine>) -> Result<Roster> {
    let roster = super::load(sources, engine)?;
    let kept = Arc::new(Kept { roster: roster.clone(), engine, sources: sources.len() });
    sources.iter_mut().zip(0..).for_each(|(source, place)| source.kept = Some((kept.clone(), place)));
    Ok(roster)
}

pub(super) fn recall(sources: &[Source], engine: Option<Engine>) -> Option<Roster> {
    let (kept, _) = sources.first()?.kept.as_ref()?;
    let in_place = |(source, place): (&Source, usize)| {
        source.kept.as_ref().is_some_and(|(own, own_place)| Arc::ptr_eq(own, kept) && *own_place == place)
    };
    let same = kept.engine == engine && kept.sources == sources.len() && sources.iter().zip(0..).all(in_place);
    same.then(|| kept.roster.clone())
}
