//! The questions that can be put to a game: one function, and one file, for each command.

mod answer;
mod batch;
mod bench;
mod budget;
mod check;
mod compare;
mod entrants;
mod exploits;
mod export;
mod film;
mod flight;
mod hit;
mod init;
mod interval;
mod levels;
mod lock;
mod matrix;
mod moves;
mod options;
mod paired;
mod precision;
mod run;
mod sample;
mod sensitivity;
mod sparring;
mod summary;
mod trace;
mod trend;
mod tune;

pub(crate) use answer::as_typed;
pub use answer::{Answer, open};
pub use batch::{Cluster, Partial, Results, RunFacts, Shard, merge, play_shard};
pub use bench::{BENCH_SCALES, Bench, Speed, bench};
pub use budget::{Demand, budget_verdict, demands};
pub use check::{Check, check};
pub use compare::{
    CompareQuery, Comparison, Edit, EditKind, Moment, PairedFigure, Parting, Shift, Split, Version, compare,
};
pub(crate) use exploits::listed;
pub use exploits::{Exploit, ExploitKind, ExploitQuery, Exploits, Mend, Severity, Witness, exploits, trace_drill};
pub use export::export;
pub use film::Film;
pub(crate) use film::TABLES as FILM_TABLES;
pub use flight::{Course, Flights, Volley, flights, is_flight_study};
pub(crate) use hit::chance;
pub use hit::{AttackBox, Explanation, Hit, HitQuery, HitTable, Input, Origin, Posture, Step, explain, hit, hit_table};
pub use init::{Template, init};
pub use interval::Share;
pub use levels::{Figures, LeftOut, Levels, LevelsQuery, RUNS, Spawned, Spike, Stretch, WaveQuery, levels, trace_wave};
pub use matrix::{
    Counter, Division, Fit, Matrix, Meeting, Pick, Rating, Standing, Strength, Tournament, matrix, matrix_on_budget,
};
pub use moves::{Contact, FighterMoves, Frames, Guarded, Gunnery, MoveData, Moves, Remark, Timing, moves};
pub use options::{Options, Sink};
pub use paired::{Confidence, Difference, PairedMeans, PairedShares};
pub use precision::Precision;
pub use run::{run, run_plan, verdict};
pub use sample::{Sample, sample, sample_each};
pub use sensitivity::{
    Estimate, Evidence, Influence, NumberKind, Ranking, Sensitivities, Sensitivity, SensitivityQuery, Slice,
    SobolIndices, SobolSample, Variance, Yardstick, sensitivity,
};
pub use summary::{by_evenness, share_of, undecided_caveat, win_rate, win_share, win_share_at};
pub(crate) use trace::{Pose, Recording};
pub use trace::{Replay, Trace, change_scene, film, trace, trace_scene};
pub use trend::{Trend, trends};
pub use tune::{Aim, Confirmed, Figure, Goal, Metric, Reached, TUNED_PATCH, TUNED_SCENARIO, TuneQuery, Tuning, tune};
