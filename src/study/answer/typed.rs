//! The command line that a stored answer records.
//!
//! It belongs to the thread, since no study has a use for it and a program may carry out several command lines at once.

use std::cell::RefCell;

use super::Answer;

thread_local! {
    /// The command line that this thread is carrying out, if it is.
    static COMMAND_LINE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Does some work, and has each answer that it stores record this `command_line`.
pub(crate) fn as_typed<T>(command_line: String, work: impl FnOnce() -> T) -> T {
    COMMAND_LINE.set(Some(command_line));
    let done = work();
    COMMAND_LINE.set(None);
    done
}

impl Answer {
    /// Records the command line that this thread is carrying out, if it is.
    pub(crate) fn with_command_line(self) -> Self {
        COMMAND_LINE.with_borrow(|line| line.iter().fold(self, |answer, line| answer.with("command_line", line)))
    }
}
