//! `guardbreak._native`: keywords in, answers out. The package around it holds the signatures and docstrings.
#![forbid(unsafe_code)]

mod answer;
mod cell;
mod cluster;
mod commands;
mod error;
mod frame;
mod game;
mod keywords;
mod replay;
mod scenario;
mod settings;
mod table;
mod wait;
mod world;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answer::{Answer, open, report},
        cluster::play_shard,
        commands::ask,
        commands::quick::{export, init, roster_schema},
        game::Game,
        table::{Batch, Reader, Table},
        world::World,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn start(_: &Bound<PyModule>) -> PyResult<()> {
        std::sync::LazyLock::force(&crate::wait::FIRST_PROCESS);
        Ok(())
    }

    /// The text without control characters.
    #[pyfunction]
    fn printable(text: &str) -> String {
        guardbreak::printable(text)
    }

    /// Runs a command line, and gives the exit status.
    #[pyfunction]
    fn main(py: Python, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| guardbreak::cli::main(words))
    }
}
