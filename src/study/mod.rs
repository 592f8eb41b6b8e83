//! The questions that can be put to a game: one function, and one file, for each command.

mod answer;
mod batch;
mod bench;
mod budget;
mod check;
mod entrants;
mod export;
mod flight;
mod hit;
mod init;
mod interval;
mod matrix;
mod moves;
mod paired;
mod run;
mod sparring;
mod summary;
mod trace;

pub use answer::{Answer, open};
pub use batch::{Options, Results, RunFacts};
pub use bench::{BENCH_SCALES, Bench, Speed, bench};
pub use budget::{Demand, budget_verdict, demands};
pub use check::{Check, check};
pub use export::export;
pub use flight::{Course, Flights, Volley, flights, is_flight_study};
pub(crate) use hit::chance;
pub use hit::{AttackBox, Explanation, Hit, HitQuery, HitTable, Input, Origin, Posture, Step, explain, hit, hit_table};
pub use init::{Template, init};
pub use interval::Share;
pub use matrix::{Matrix, Rating, matrix, matrix_on_budget};
pub use moves::{Contact, FighterMoves, Frames, Guarded, Gunnery, MoveData, Moves, Remark, Timing, moves};
pub use paired::{Confidence, Difference, PairedMeans, PairedShares};
pub use run::{run, run_plan, verdict};
pub use summary::{by_evenness, undecided_caveat, win_rate, win_share};
pub(crate) use trace::{Pose, Recording};
pub use trace::{Replay, Trace, trace, trace_scene};
