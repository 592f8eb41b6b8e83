//! Shards played elsewhere. The package's `Cluster` talks to Dask.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use guardbreak::sim::Machine;
use guardbreak::study::Cluster;
use guardbreak::{Error, Options};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::Result;
use crate::keywords::Object;

pub struct Remote {
    cluster: Py<PyAny>,
    threads: usize,
    /// What the cluster raised, which the library's errors cannot carry.
    pub exception: OnceLock<PyErr>,
}

/// A cluster for one call.
pub struct Session<'s> {
    pub remote: &'s Remote,
    pub stop: &'s AtomicBool,
}

impl Remote {
    pub fn new(client: Object) -> Result<Self> {
        let cluster = client.py().import("guardbreak._dask")?.call_method1("Cluster", (client,))?;
        Ok(Self {
            threads: cluster.getattr("threads")?.extract()?,
            cluster: cluster.unbind(),
            exception: OnceLock::new(),
        })
    }
}

impl Session<'_> {
    fn with<T>(&self, act: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> guardbreak::Result<T> {
        Python::attach(|py| act(self.remote.cluster.bind(py))).map_err(|exception| {
            self.remote.exception.set(exception).ok();
            Error::new("the cluster failed")
        })
    }
}

impl Cluster for Session<'_> {
    fn threads(&self) -> usize {
        self.remote.threads
    }

    fn map(
        &self,
        job: &[u8],
        shards: Vec<Vec<u8>>,
        done: &mut dyn FnMut(&[u8]) -> guardbreak::Result<()>,
    ) -> guardbreak::Result<()> {
        let play = || {
            self.with(|cluster| cluster.call_method1("submit", (job, shards)).map(drop))?;
            while !self.stop.load(Ordering::Relaxed) {
                match self.with(|cluster| cluster.call_method0("gather")?.extract::<Option<Vec<PyBackedBytes>>>())? {
                    Some(results) => results.iter().try_for_each(|result| done(result))?,
                    None => return Ok(()),
                }
            }
            Err(Error::stopped())
        };
        play().and(self.with(|cluster| cluster.call_method0("cancel").map(drop)))
    }
}

/// Plays a shard on one thread, which is what a worker gives a task.
#[pyfunction]
pub fn play_shard(py: Python, job: &[u8], shard: &[u8]) -> Result<Vec<u8>> {
    let options = Options { machine: Machine { threads: 1, ..Machine::default() }, ..Options::default() };
    Ok(py.detach(|| crate::wait::with_own_threads(|| guardbreak::study::play_shard(job, shard, &options)))?)
}
