//! What the importers asked of a source and were told, so that they can be told the same where the files are not.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::Location;
use super::{Engine, Source};
use crate::Result;
use crate::roster::{Files, Roster};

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
            tape.answers().insert([word.into(), self.name(), path.into()], encoded(&answer));
        }
        answer
    }

    /// The answer that a packed source gave.
    pub(super) fn recall<T: DeserializeOwned>(&self, word: &str, path: &str) -> Option<T> {
        postcard::from_bytes(self.tape.as_ref()?.answers().get(&[word.into(), self.name(), path.into()])?).ok()
    }
}

/// A source as plain data. It holds the files that were read, and no others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packed {
    name: String,
    settings: String,
    answers: Answers,
}

impl Packed {
    /// The files that were read.
    pub fn files(&self) -> Files {
        self.answers.iter().filter_map(file).map(|(name, bytes)| (name.to_owned(), bytes.into())).collect()
    }

    /// The same source, with these files in place of its own of their names.
    pub fn with_files(&self, files: &Files) -> Source {
        let mut packed = self.clone();
        for (question, answer) in &self.answers {
            if let Some((name, bytes)) = file((question, answer)).and_then(|(name, _)| files.get_key_value(name)) {
                let answer = if question[0] == "text" { encoded((name, &bytes[..])) } else { encoded(&bytes[..]) };
                packed.answers.insert(question.clone(), answer);
            }
        }
        packed.into()
    }
}

/// The name and the bytes of the file that an answer holds, if it holds one.
fn file<'a>(([word, name, _], answer): (&'a [String; 3], &'a Vec<u8>)) -> Option<(&'a str, &'a [u8])> {
    match &**word {
        "bytes" => Some((name, postcard::from_bytes(answer).ok()?)),
        "text" => postcard::from_bytes(answer).ok(),
        _ => None,
    }
}

fn encoded(answer: impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(&answer).expect("an answer is plain data")
}

/// Reads a game afresh, and packs what that took.
pub(crate) fn pack(sources: &[Source], engine: Option<Engine>) -> Result<(Roster, Vec<Packed>)> {
    let taped = |source: &Source| {
        // One that is packed already has nothing but its answers.
        let known = source.tape.as_ref().map(|tape| tape.answers().clone()).unwrap_or_default();
        Source { tape: Some(Arc::new(Tape(Mutex::new(known)))), kept: None, ..source.clone() }
    };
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
