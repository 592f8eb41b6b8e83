//! Each command: its keywords, and the library's function.

mod batch;
mod compare;
pub mod quick;
mod studies;
mod trace;

use std::sync::Arc;

use guardbreak::{Error, Options};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::cluster::Remote;
use crate::error::Result;
use crate::keywords::Keywords;
use crate::wait::play;

type Found = guardbreak::Result<Answer>;

/// A command whose keywords have been read. Its work needs no interpreter.
pub struct Call {
    options: Options<'static>,
    cluster: Option<Arc<Remote>>,
    work: Box<dyn FnOnce(&Options) -> Found + Send>,
}

fn call(options: Options<'static>, work: impl FnOnce(&Options) -> Found + Send + 'static) -> Result<Call> {
    Ok(Call { options, cluster: None, work: Box::new(work) })
}

type Command = fn(&mut Keywords) -> Result<Call>;

const COMMANDS: &[(&str, Command)] = &[
    ("run", batch::run),
    ("matrix", batch::matrix),
    ("merge", batch::merge),
    ("compare", compare::compare),
    ("sensitivity", studies::sensitivity),
    ("tune", studies::tune),
    ("exploits", studies::exploits),
    ("levels", studies::levels),
    ("trace", trace::trace),
    ("check", quick::check),
    ("moves", quick::moves),
    ("hit", quick::hit),
    ("bench", quick::bench),
];

#[pyfunction]
pub fn ask(command: &str, keywords: &Bound<PyDict>, show: Option<Py<PyAny>>) -> Result<Answer> {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
    let found = COMMANDS.iter().find(|(name, _)| *name == command);
    let (_, read) = found.ok_or_else(|| Error::unknown("command", command, COMMANDS.iter().map(|it| it.0)))?;
    let Call { options, cluster, work } = read(&mut keywords)?;
    keywords.finish()?;
    let folder = options.out.as_ref().and_then(|folder| std::path::absolute(folder).ok());
    Ok(play(py, options, cluster, show.as_ref(), work)?.in_folder(folder))
}
