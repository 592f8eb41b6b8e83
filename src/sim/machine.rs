//! The settings that change a run's speed and nothing else.

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use rayon::ThreadPool;

use crate::kernels::Simd;
use crate::words::{Words, choose};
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

/// Refuses an instruction set that this CPU lacks.
pub(crate) fn usable(simd: Simd) -> Result<Simd> {
    let names: Vec<_> = Simd::available().into_iter().map(simd_name).collect();
    let help = format!("it has {}, and each gives the same result", names.join(", "));
    let lacking = || Error::new(format!("this CPU does not have {}", simd_name(simd))).help(help);
    Simd::available().contains(&simd).then_some(simd).ok_or_else(lacking)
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
    pub(crate) fn pool(self) -> Result<Pool> {
        usable(self.simd)?;
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(Error::new(format!("the number of threads must be from 1 to {MAX_THREADS}")));
        }
        let idle = IDLE.try_lock().ok().and_then(|mut idle| idle.take());
        let own = idle.filter(|(process, _)| *process == std::process::id()).map(|it| ManuallyDrop::into_inner(it.1));
        if let Some(pool) = own.filter(|pool| pool.current_num_threads() == self.threads) {
            return Ok(Pool(pool));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map(|pool| Pool(Arc::new(pool))).map_err(|cause| {
            Error::new(format!("cannot start {} threads: {cause}", self.threads)).help("ask for fewer")
        })
    }
}

/// The threads of the last call, kept for the next, and their process. A forked child must not touch its parent's.
static IDLE: Mutex<Option<(u32, ManuallyDrop<Arc<ThreadPool>>)>> = Mutex::new(None);

/// Threads that one caller has to itself.
pub(crate) struct Pool(Arc<ThreadPool>);

impl Deref for Pool {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.0
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if let Ok(mut idle) = IDLE.try_lock() {
            idle.get_or_insert_with(|| (std::process::id(), ManuallyDrop::new(self.0.clone())));
        }
    }
}
