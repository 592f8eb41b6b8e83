//! The questions that can be put to a game: one function, and one file, for each command.

mod batch;
mod check;
mod interval;
mod matrix;
mod run;
mod summary;
mod trace;

pub use batch::{Options, Results, RunFacts};
pub use check::{Check, check};
pub use interval::Share;
pub use matrix::{Matrix, Rating, matrix};
pub use run::{run, run_plan, verdict};
pub use summary::{by_evenness, undecided_caveat, win_rate, win_share};
pub(crate) use trace::{Pose, Recording};
pub use trace::{Replay, Trace, trace, trace_scene};
