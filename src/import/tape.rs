//! What the importers asked of a source and were told, so that they can be told the same where the files are not.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::Location;
use super::{Engine, Source};
use crate::Result;
use crate::roster::Roster;

/// Answers by question. A question is a word, the name of the source that it is put to, and a path within that.
type Answers = BTreeMap<[String; 3], Vec<u8>>;

#[derive(Debug, Default)]
pub(super) struct Tape(Mutex<Answers>);

impl Tape {
    fn answers(&self) -> MutexGuard<'_, Answers> {
        self.0.lock().expect("no thread panics while it holds the lock")
    }
}

impl Source {
    /// Keeps an answer, if the source is being packed.
    pub(super) fn note<T: Serialize>(&self, word: &str, path: &str, answer: T) -> T {
        if let (Some(tape), Location::Disk(_) | Location::Memory { .. }) = (&self.tape, &self.location) {
            let bytes = postcard::to_allocvec(&answer).expect("an answer is plain data");
            tape.answers().insert([word.into(), self.name(), path.into()], bytes);
        }
        answer
    }

    /// The answer that a packed source gave.
    pub(super) fn recall<T: DeserializeOwned>(&self, word: &str, path: &str) -> Option<T> {
        postcard::from_bytes(self.tape.as_ref()?.answers().get(&[word.into(), self.name(), path.into()])?).ok()
    }
}

/// A source as plain data. It holds the files that were read, and no others.
#[derive(Serialize, Deserialize)]
pub(crate) struct Packed {
    name: String,
    settings: String,
    answers: Answers,
}

/// Reads a game afresh, and packs what that took.
pub(crate) fn pack(sources: &[Source], engine: Option<Engine>) -> Result<(Roster, Vec<Packed>)> {
    let taped = |source: &Source| Source { tape: Some(Arc::default()), kept: None, ..source.clone() };
    let sources: Vec<_> = sources.iter().map(taped).collect();
    let roster = super::load(&sources, engine)?;
    let packed = sources.into_iter().map(|source| {
        let answers = source.tape.as_ref().map(|tape| std::mem::take(&mut *tape.answers())).unwrap_or_default();
        Packed { name: source.name(), settings: source.settings, answers }
    });
    Ok((roster, packed.collect()))
}

impl From<Packed> for Source {
    fn from(Packed { name, settings, answers }: Packed) -> Self {
        Self { settings, tape: Some(Arc::new(Tape(Mutex::new(answers)))), ..Self::at(Location::Packed(name)) }
    }
}
