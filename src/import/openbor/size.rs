//! How large a mod may be. All of it is counted before any model is built.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::game::Mod;
use super::header::MAX_ANCESTORS;
use crate::error::{Error, Result};

pub const MAX_FILE_MIB: u64 = 16;
const MAX_SOURCE_MIB: usize = 64;
const MAX_LINES: usize = 3_000_000;
const MAX_FRAMES: usize = 1_000_000;

/// The text that has been read from one source.
#[derive(Default)]
pub struct Intake {
    bytes: AtomicUsize,
    lines: AtomicUsize,
}

impl Intake {
    pub fn add(&self, text: &[u8]) {
        let count = |end| text.iter().filter(|byte| **byte == end).count();
        self.bytes.fetch_add(text.len(), Relaxed);
        self.lines.fetch_add(count(b'\n').max(count(b'\r')), Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.bytes.load(Relaxed) <= MAX_SOURCE_MIB << 20 && self.lines.load(Relaxed) <= MAX_LINES {
            return Ok(());
        }
        Err(too_large(format!("{MAX_SOURCE_MIB} MB of text, in {MAX_LINES} lines")))
    }
}

/// A model reads the lines of its ancestors as its own, so a few small files can make a great many.
pub fn check_models(game: &Mod) -> Result<()> {
    let own = Vec::from_iter(game.models.iter().map(|model| {
        model.listing.as_ref().map_or((0, 0, Vec::new()), |listing| {
            let parents = listing.lines("subclass").take(MAX_ANCESTORS).filter_map(|line| game.find(line.word(1)));
            (listing.steps().count(), listing.count("frame"), parents.map(|id| id.0 as usize).collect())
        })
    }));
    let (mut lines, mut frames) = (0, 0);
    for model in 0..own.len() {
        let mut waiting = vec![model];
        for _ in 0..=MAX_ANCESTORS {
            let Some((own_lines, own_frames, parents)) = waiting.pop().map(|it| &own[it]) else { break };
            (lines, frames) = (lines + own_lines, frames + own_frames);
            waiting.extend(parents.iter().rev());
        }
    }
    if lines > MAX_LINES || frames > MAX_FRAMES {
        return Err(too_large(format!(
            "{MAX_FRAMES} frames and {MAX_LINES} lines, with those that `subclass` repeats"
        )));
    }
    Ok(())
}

fn too_large(limit: String) -> Error {
    Error::new(format!("the limit of a mod is {limit}")).help("list only the models and levels that you are studying")
}
