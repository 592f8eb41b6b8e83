//! Work on another thread, while the caller's thread lets go of the interpreter and listens for interrupts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use guardbreak::Options;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::cluster::{Remote, Session};
use crate::error::Result;

/// How often a wait looks for an interrupt and shows progress. A message ends the wait at once.
const GLANCE: Duration = Duration::from_millis(100);
/// As much as the main thread of the command line has.
const STACK_BYTES: usize = 8 << 20;

/// The process that imported the module.
pub static FIRST_PROCESS: LazyLock<u32> = LazyLock::new(std::process::id);

/// A forked process inherits rayon's global pool without its threads, and would wait for them for ever.
pub fn with_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if std::process::id() == *FIRST_PROCESS {
        return work();
    }
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().expect("threads can be started").install(work)
}

/// A thread that sends messages. Dropping this asks it to stop.
pub struct Task<T> {
    messages: Receiver<T>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    /// The thread runs at most one message ahead of the reader.
    pub fn start(work: impl FnOnce(&SyncSender<T>, &AtomicBool) + Send + 'static) -> PyResult<Self> {
        let ((sender, messages), stop) = (sync_channel(1), Arc::new(AtomicBool::new(false)));
        let own_stop = stop.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || with_own_threads(|| work(&sender, &own_stop)))?;
        Ok(Self { messages, stop })
    }

    /// The next message, or none if the thread has ended. `glance` can end the wait with an error.
    pub fn next(&mut self, mut glance: impl FnMut() -> PyResult<()>) -> PyResult<Option<T>> {
        loop {
            match self.messages.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => glance()?,
                received => return Ok(received.ok()),
            }
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

pub fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}

pub fn lost() -> PyErr {
    PyRuntimeError::new_err("guardbreak is at fault here; please report the message on standard error")
}

/// Does a study's work. `show` is called with the fights that are done, and how many there are in all.
pub fn play<T: Send + 'static>(
    py: Python,
    options: Options<'static>,
    cluster: Option<Arc<Remote>>,
    show: Option<&Py<PyAny>>,
    work: impl FnOnce(&Options) -> guardbreak::Result<T> + Send + 'static,
) -> Result<T> {
    let (must_tidy_up, is_shown) = (options.out.is_some() || cluster.is_some(), show.is_some());
    let heard = Arc::new(Mutex::new((0.0, 0)));
    let (told, remote) = (heard.clone(), cluster.clone());
    let mut task = Task::start(move |sender, stop| {
        // Threads report out of order, and none should wait for another.
        let tell = |done: f64, all: u64| match told.try_lock() {
            Ok(mut last) if done > last.0 || all != last.1 => *last = (done, all),
            _ => {}
        };
        let session = remote.as_deref().map(|remote| Session { remote, stop });
        let cluster = session.as_ref().map(|session| session as _);
        let done = work(&Options { stop: Some(stop), progress: is_shown.then_some(&tell), cluster, ..options });
        sender.send(done).ok();
    })?;
    let glance = || {
        check_signals()?;
        let (done, all) = heard.lock().map_or((0.0, 0), |last| *last);
        show.filter(|_| all > 0).map_or(Ok(()), |show| Python::attach(|py| show.call1(py, (done, all)).map(drop)))
    };
    let done = py.detach(move || {
        task.next(glance).or_else(|interrupt| {
            task.stop.store(true, Ordering::Relaxed);
            if must_tidy_up {
                // The caller may resume the partial result next, or close the client.
                task.next(check_signals)?;
            }
            Err(interrupt)
        })
    });
    let done = done?.ok_or_else(lost)?;
    match cluster.as_ref().and_then(|remote| remote.exception.get()) {
        Some(exception) if done.is_err() => Err(exception.clone_ref(py).into()),
        _ => Ok(done?),
    }
}

/// Does work that takes no options. After an interrupt it runs to its end unheard.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> guardbreak::Result<T> + Send + 'static,
) -> Result<T> {
    play(py, Options::default(), None, None, |_| work())
}
