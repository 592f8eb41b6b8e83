//! The rows of a run, made when they are read. The same inputs give the same fights, so none need be kept.

use std::sync::Arc;
use std::thread::{self, ThreadId};

use guardbreak::output::Table;
use guardbreak::{Answer, Error, Options};

use crate::error::Result;
use crate::settings::record;
use crate::table::Batches;
use crate::wait::{Task, check_signals, lost};

/// A study with all its inputs.
pub type Study = Arc<dyn Fn(&Options) -> guardbreak::Result<Answer> + Send + Sync>;

/// A batch of rows, or with `None` their end.
type Message = guardbreak::Result<Option<Table>>;

struct Replay {
    task: Option<Task<Message>>,
    /// Another thread of a reader must not ask for the interpreter, which this one may be holding as it waits.
    caller: ThreadId,
}

/// Plays a study again for one of its [`RECORDS`](crate::settings::RECORDS), no faster than the rows are read.
pub fn replay(study: Study, options: Options<'static>, table: &'static str) -> Result<Batches> {
    let options = Options { record: record([table])?, ..options };
    let task = Task::start(move |sender, stop| {
        let sink = |_, rows| sender.send(Ok(Some(rows))).map_err(|_| Error::stopped());
        let answer = study(&Options { sink: Some(&sink), stop: Some(stop), ..options });
        let whole = answer.and_then(|answer| answer.table(table).map_or(Ok(()), |rows| sink(table, rows.clone())));
        sender.send(whole.map(|()| None)).ok();
    })?;
    Ok(Box::new(Replay { task: Some(task), caller: thread::current().id() }))
}

impl Iterator for Replay {
    type Item = Result<Table>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut task, is_caller) = (self.task.take()?, thread::current().id() == self.caller);
        let mut receive = || Ok(task.next(|| if is_caller { check_signals() } else { Ok(()) })?.ok_or_else(lost)??);
        let rows = receive().transpose();
        self.task = matches!(rows, Some(Ok(_))).then_some(task);
        rows
    }
}
