//! The settings that change a run's speed and nothing else.

use std::num::NonZero;

use crate::kernels::Simd;
use crate::scenario::words::{Words, choose};
use crate::{Error, Result};

/// The most threads that a run may ask for.
pub const MAX_THREADS: usize = 1024;

const LEVELS: Words<Option<Simd>> = &[
    ("auto", None),
    ("avx512", Some(Simd::Avx512)),
    ("avx2", Some(Simd::Avx2)),
    ("portable", Some(Simd::Portable)),
    ("scalar", Some(Simd::Scalar)),
];

/// The instruction set that `--simd` calls by this word.
pub fn simd_named(word: &str) -> Result<Simd> {
    Ok(choose("instruction set", word, LEVELS)?.unwrap_or_else(Simd::best))
}

/// The word for an instruction set.
pub fn simd_name(simd: Simd) -> &'static str {
    LEVELS.iter().find(|(_, level)| *level == Some(simd)).map_or("", |(word, _)| word)
}

/// What plays the fights. The default is every core, at the widest vectors that the CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    /// How many threads.
    pub threads: usize,
    /// Which instruction set.
    pub simd: Simd,
}

impl Default for Machine {
    fn default() -> Self {
        Self { threads: std::thread::available_parallelism().map_or(1, NonZero::get), simd: Simd::best() }
    }
}

impl Machine {
    pub(crate) fn pool(self) -> Result<rayon::ThreadPool> {
        let available = Simd::available();
        if !available.contains(&self.simd) {
            let names: Vec<_> = available.into_iter().map(simd_name).collect();
            return Err(Error::new(format!("this CPU does not have {}", simd_name(self.simd)))
                .help(format!("it has {}, and each gives the same result", names.join(", "))));
        }
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(Error::new(format!("the number of threads must be from 1 to {MAX_THREADS}")));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(|cause| {
            Error::new(format!("cannot start {} threads: {cause}", self.threads)).help("ask for fewer")
        })
    }
}
