//! The questions that can be put to a game: a function, and a file or folder, for each command.
//!
//! Beside those, `play` stages fights, `batch` plays and stores many, `stats` draws intervals and `film` records replays.

mod answer;
mod batch;
mod bench;
mod check;
mod compare;
mod exploits;
mod export;
mod film;
mod flight;
mod hit;
mod init;
mod levels;
mod lock;
mod matrix;
mod moves;
mod play;
mod run;
mod sensitivity;
mod stats;
mod trace;
mod tune;
pub(crate) mod wording;

pub(crate) use answer::as_typed;
pub use answer::{Answer, open};
pub use batch::{Cluster, Partial, Results, RunFacts, Shard, merge, play_shard};
pub use bench::{BENCH_SCALES, Bench, Speed, bench};
pub use check::{Check, check};
pub use compare::{
    CompareQuery, Comparison, Edit, EditKind, Moment, PairedFigure, Parting, Shift, Split, Version, compare,
};
pub use exploits::{Exploit, ExploitKind, ExploitQuery, Exploits, Mend, Severity, Witness, exploits, trace_drill};
pub use export::export;
pub use film::Film;
pub(crate) use film::TABLES as FILM_TABLES;
pub use flight::{Course, Flights, Volley, flights, is_flight_study};
pub(crate) use hit::chance;
pub use hit::{AttackBox, Explanation, Hit, HitQuery, HitTable, Input, Origin, Posture, Step, explain, hit, hit_table};
pub use init::{Template, init};
pub use levels::{Figures, LeftOut, Levels, LevelsQuery, Spawned, Spike, Stretch, WaveQuery, levels, trace_wave};
pub use matrix::{
    Counter, Division, Fit, Matrix, Meeting, Pick, Rating, Standing, Strength, Tournament, matrix, matrix_on_budget,
};
pub use moves::{Contact, FighterMoves, Frames, Guarded, Gunnery, MoveData, Moves, Remark, Timing, moves};
pub use play::{Options, Sample, Sink, sample, sample_each};
use play::{entrants, sparring};
pub use run::{Demand, Trend, budget_verdict, demands, run, run_plan, trends, verdict};
pub use sensitivity::{
    Evidence, Influence, NumberKind, Ranking, Sensitivities, Sensitivity, SensitivityQuery, Slice, SobolIndices,
    SobolSample, Variance, Yardstick, sensitivity,
};
pub use stats::{
    Confidence, Difference, Estimate, PairedMeans, PairedShares, Precision, Share, by_evenness, share_of,
    undecided_caveat, win_rate, win_share, win_share_at,
};
pub(crate) use trace::{Keep, Recorder, Recording};
pub use trace::{Replay, Trace, change_scene, film, trace, trace_scene};
pub use tune::{Aim, Confirmed, Goal, Metric, Reached, TUNED_PATCH, TUNED_SCENARIO, TuneQuery, Tuning, tune};
